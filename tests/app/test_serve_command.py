import socket

import pytest

from logreg_app.cli import main


@pytest.mark.parametrize(
    ("option", "words"), [("--port=70000", "0 to 65535"), ("--address=::1", "IPv4 address")]
)
def test_a_bad_option_is_named(capsys, option, words):
    with pytest.raises(SystemExit, match="2"):
        main([option])
    assert words in capsys.readouterr().err


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "in use" in capsys.readouterr().err
