import random

import pytest

from logreg_app.kit import formats
from logreg_app.parameters import parse_number, write_number
from logreg_app.refusal import Refusal


@pytest.mark.parametrize(
    "text",
    ["0.5", ".5", "0,5", ",5", "50%", " 50 % ", "1/2", "5e-1", "+0.50", "½", "p = 0.5", "≈0.5"],
)
def test_every_way_to_write_a_half(text):
    assert parse_number(text) == 0.5


@pytest.mark.parametrize(
    "text", ["", "abc", "nan", "inf", "1e999", "1/0", "1_0", "1.2.3", "٣", "--1"]
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(Refusal):
        parse_number(text)


def test_a_comma_that_could_group_thousands_is_not_guessed_at():
    with pytest.raises(Refusal, match="1000 or 1;"):
        parse_number("1,000")
    assert parse_number("0,125") == 0.125


@pytest.mark.parametrize("text", ["$1900", "1 900", "1\u202f900", "1'900", "1,900.0", "1900 €"])
def test_every_way_to_write_a_cost(text):
    assert parse_number(text) == 1900


def test_limits_can_leave_one_meaning():
    assert parse_number("2,000", 50, 5000, whole=True) == 2000
    assert parse_number("1,250", 0, 10) == 1.25


def test_written_numbers_read_back_exactly():
    dice = random.Random(0)
    for _ in range(2000):
        value = dice.gauss(0, 1) * 10 ** dice.randint(-60, 60)
        assert parse_number(write_number(value)) == value


def test_figures_as_shown():
    assert formats.number(-0.001) == "0.00"
    assert formats.number(-2.5) == "−2.50"
    assert formats.number(1.234e12) == "1.23e12"
    assert formats.chance(1.0) == "> 0.999"
    assert formats.weight(0.12345) == "0.12345"
    assert formats.weight(0.8132882867315043) == "0.81"
    assert formats.weight(-0.0001234567891) == "−1.2e−4"
