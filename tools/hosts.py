"""JupyterLab and `panel serve`, each on a free loopback port."""

import json
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Frame, Page

from tools.servers import free_port, running


@contextmanager
def panel_serve(folder: Path, *arguments: str) -> Iterator[str]:
    """Gives the server's address. Its log is `panel.log` in the folder."""
    port = free_port()
    command = [sys.executable, "-m", "panel", "serve", *arguments, "--address", "127.0.0.1"]
    command += ["--port", str(port), "--allow-websocket-origin", f"127.0.0.1:{port}"]
    with (folder / "panel.log").open("w") as log, running(command, port, log, folder):
        yield f"http://127.0.0.1:{port}/"


def lab_frame(page: Page, index: int = 0) -> Frame:
    """One of the labs on a page, once it is drawn and Python answers."""
    element = page.locator("iframe[title='Logistic Regression Lab']").nth(index)
    element.content_frame.locator("html[data-ready]").wait_for()
    frame = element.element_handle().content_frame()
    assert frame is not None
    return frame


class Jupyter:
    def __init__(self, folder: Path, port: int, token: str) -> None:
        self.folder, self._port, self._token = folder, port, token

    def write(self, name: str, *sources: str) -> None:
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        notebook = {
            "cells": [cell | {"source": source} for source in sources],
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
            "nbformat": 4,
            "nbformat_minor": 4,
        }
        (self.folder / name).write_text(json.dumps(notebook))

    def open(self, page: Page, name: str) -> None:
        """In a workspace of its own, once its kernel is ready."""
        path = f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}"
        page.goto(f"http://127.0.0.1:{self._port}/{path}?token={self._token}")
        page.wait_for_function(
            """() => {
                const session = window.jupyterapp?.shell.currentWidget?.sessionContext?.session;
                return session?.kernel?.status === "idle"
                    && !document.querySelector("#jupyterlab-splash");
            }"""
        )


def command(page: Page, name: str) -> None:
    """Runs one of JupyterLab's commands, such as `notebook:run-all-cells`, to its end."""
    page.evaluate("async (name) => void (await jupyterapp.commands.execute(name))", name)


@contextmanager
def jupyter_lab(folder: Path) -> Iterator[Jupyter]:
    port, token = free_port(), secrets.token_hex(16)
    settings = folder / "settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": False,
        "IdentityProvider.token": token,
        "LabApp.expose_app_in_browser": True,
        "LabApp.user_settings_dir": folder / "settings",
        "LabApp.workspaces_dir": folder / "workspaces",
        # Each of these would ask the internet.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    start = [sys.executable, "-m", "jupyterlab", *(f"--{k}={v}" for k, v in options.items())]
    with (folder / "jupyter.log").open("w") as log, running(start, port, log, folder) as server:
        try:
            yield Jupyter(folder, port, token)
        finally:
            server.terminate()  # so that it stops its kernels
            server.wait(30)
