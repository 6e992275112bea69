import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from scipy.special import expit

from tools.page_parts import go_to_lesson
from tools.servers import LAB, free_port, hosting, lab_command, running

OPTION = "--add-lesson", str(Path(__file__).parents[2] / "examples" / "dose_response.py")


@contextmanager
def served(_):
    port = free_port()
    with running(lab_command(port, *OPTION), port):
        yield f"http://127.0.0.1:{port}/"


def exported(folder):
    subprocess.run([LAB, "export", folder, *OPTION], check=True)
    return hosting(folder)


@pytest.mark.parametrize("host", [served, exported])
def test_a_lesson_from_outside_the_package_joins_the_course(visit, tmp_path, host):
    with host(tmp_path) as address:
        page = visit("", address, guided=True)
        go_to_lesson(page, "dose-response")
        page.wait_for_selector("html[data-ready=dose-response]")
        page.get_by_role("slider", name="dose, mg").fill("40")
        expect(page.locator("[data-readout=share]")).to_have_text("50%")
        expect(page.locator(".prose")).to_contain_text("Here it is 40 mg")
        dose = int(re.search(r"to (\d+) mg", page.locator(".asking").inner_text())[1])
        page.get_by_label("Your answer").fill(f"{expit((dose - 40) / 10):.2f}")
        page.get_by_role("button", name="Check").click()
        expect(page.locator(".verdict")).to_contain_text("Right.")
        expect(page).to_have_url(f"{address}?lesson=dose-response&dose=40&guide=2")
