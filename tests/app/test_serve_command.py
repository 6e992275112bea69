import argparse
import socket

import pytest

from logreg_app.cli import main
from logreg_app.commands import serve


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--port=70000", "0 to 65535"),
        ("--address=::1", "IPv4 address"),
        ("--allow-websocket-origin=host:http", "a host name such as"),
        ("--allow-websocket-origin=", "a host name such as"),
    ],
)
def test_a_bad_option_is_named(capsys, option, words):
    with pytest.raises(SystemExit, match="2"):
        main([option])
    assert words in capsys.readouterr().err


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "in use" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("given", "host"),
    [
        ("lab.example.edu", "lab.example.edu"),
        ("https://Example.edu/lab/?lesson=odds", "example.edu"),
        ("https://example.edu:443", "example.edu"),
        ("http://example.edu:8080/", "example.edu:8080"),
        ("*.example.edu", "*.example.edu"),
    ],
)
def test_an_origin_may_be_a_host_or_a_whole_address(given, host):
    parser = argparse.ArgumentParser()
    serve.add_arguments(parser)
    assert parser.parse_args(["--allow-websocket-origin", given]).allow_websocket_origin == [host]
