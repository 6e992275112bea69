import re
import subprocess

import pytest
from playwright.sync_api import expect

from tools import chromium
from tools.servers import LAB, free_port, hosting, lab_command, running

PATIENCE = 30_000  # ms; generous, because a busy machine is no fault of the page
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with chromium.launch() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab_url(tmp_path_factory):
    port, log = free_port(), tmp_path_factory.mktemp("lab") / "log"
    with log.open("w") as output, running(lab_command(port), port, output):
        yield f"http://127.0.0.1:{port}/"
    assert "Traceback" not in log.read_text()
    assert "in a lesson" not in log.read_text()


@pytest.fixture(scope="session")
def exported_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "course" / "lab"
    folder.parent.mkdir()
    subprocess.run([LAB, "export", folder], check=True)
    return folder


@pytest.fixture(scope="session")
def static_host(exported_dir):
    """The exported site's address, under a sub-path."""
    with hosting(exported_dir.parents[1]) as url:
        yield f"{url}course/lab/"


@pytest.fixture
def new_page(browser):
    """Makes pages that fail the test on a script error or a request that leaves the machine."""
    contexts, faults = [], []

    def watch(request):
        if not re.match(r"https?://127\.0\.0\.1:|data:|blob:|file:", request.url):
            faults.append(f"outside request: {request.url}")

    def make(width=1280, height=720, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        contexts[-1].set_default_timeout(PATIENCE)
        contexts[-1].on("request", watch)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(f"{error.message} {error.stack}"))
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(new_page, lab_url):
    """Opens the served lab, or the one at `base`, and waits until Python answers.

    Lessons open on the whole widget, unless `guided`.
    """

    def open_page(query="", base=None, guided=False, **options):
        page, query = new_page(**options), query if guided else f"guide=0&{query}"
        page.goto(f"{base or lab_url}?{query}")
        page.wait_for_selector("html[data-ready]")
        return page

    return open_page
