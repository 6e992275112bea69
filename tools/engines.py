"""Debian's Firefox and WebKit. Playwright drives only its own builds of them, which are patched."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from marionette_driver.marionette import Marionette
from selenium import webdriver

from tools.servers import free_port
from tools.system import find


class Engine(NamedTuple):
    """What the two drivers have in common."""

    open: Callable[[str], None]
    run: Callable[[str], Any]  # the body of a JavaScript function
    find_element: Callable[[str, str], Any]


@contextmanager
def firefox(scratch: Path) -> Iterator[Engine]:
    driver = Marionette(
        bin=find("firefox"),
        app="fxdesktop",
        headless=True,
        port=free_port(),
        workspace=str(scratch),
        gecko_log=str(scratch / "log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=800)
        yield Engine(driver.navigate, driver.execute_script, driver.find_element)
    finally:
        driver.cleanup()


@contextmanager
def _virtual_screen() -> Iterator[str]:
    command = [find("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(scratch: Path) -> Iterator[Engine]:
    with _virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(
            find("WebKitWebDriver"), env=environment, log_output=str(scratch / "log")
        )
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(1280, 800)
            yield Engine(driver.get, driver.execute_script, driver.find_element)
