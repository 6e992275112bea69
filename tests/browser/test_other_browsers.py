"""The exported site in Firefox, and in WebKit, which is Safari's engine."""

import time

import pytest
from selenium.webdriver import Keys
from statsmodels.datasets import spector

from logreg_app.course.catalog import TITLES
from tools import engines
from tools.page_parts import go_to_lesson

SLIDER = ".slider input[type=range]"
COLLECT_ERRORS = """
const note = (error) => (document.body.dataset.errors += ` ${error}`);
document.body.dataset.errors = "";
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
"""
IS_DRAWN = """
const canvases = (root) => [...root.querySelectorAll("*")].flatMap((it) =>
    it.shadowRoot ? canvases(it.shadowRoot) : it.matches("canvas") ? [it] : []);
const shades = (it) => new Set(it.getContext("2d").getImageData(0, 0, it.width, it.height).data);
return canvases(document.querySelector("[data-chart]"))
    .some((it) => it.width > 100 && shades(it).size > 50);
"""
# Takes away, in the page and its worker, what Chrome 112, Firefox 121 or Safari 16.4 does not have.
OLD_BROWSER = """
function forget() {
    for (const [owner, names] of [
        [globalThis, "Iterator Float16Array Temporal requestIdleCallback scheduler"],
        [Object.getPrototypeOf(Object.getPrototypeOf([].keys())), "map filter find some toArray"],
        [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"], [RegExp, "escape"],
        [Map.prototype, "getOrInsert getOrInsertComputed"], [URL, "parse canParse"],
        [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
        [Uint8Array, "fromBase64"], [Uint8Array.prototype, "toBase64"], [Array, "fromAsync"],
        [Blob.prototype, "bytes"], [Response.prototype, "bytes"], [AbortSignal, "any"],
        [ArrayBuffer.prototype, "transfer"], [URLSearchParams.prototype, "size"],
        [WebAssembly, "Suspending promising"], [ReadableStream, "from"],
        [globalThis.Element?.prototype ?? {}, "checkVisibility setHTMLUnsafe"],
    ]) for (const name of names.split(" ")) delete owner[name];
}
forget();
window.Worker = class extends Worker {
    constructor(address, options) {
        super(address.replace(",", "," + encodeURIComponent(`(${forget})();`)), options);
    }
};
"""


class Tab:
    def __init__(self, engine):
        self.run, self._find_element = engine.run, engine.find_element

    def text(self, selector):
        return self.run(f"return document.querySelector({selector!r})?.textContent ?? null")

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert "could not start" not in self.text("#activity")
            assert time.monotonic() < deadline, self.text(".messages")
            time.sleep(0.05)

    def find(self, selector):
        self.wait_until(lambda: self.text(selector) is not None)
        return self._find_element("css selector", selector)

    def open_lesson(self, slug):
        self.run(f"document.querySelector('#contents-dialog [data-lesson={slug}]').click()")
        self.find(f"html[data-ready={slug}]")
        if self.text(".guided") is not None:
            self.find(".guided .show-whole").click()

    def move_slider(self):
        """Returns when Python has answered with new words and a new link."""
        words, link = self.text("main"), self.run("return location.search")
        slider = self.find(SLIDER)
        self.run(f"document.querySelector({SLIDER!r}).closest('details')?.setAttribute('open', '')")
        at_the_bottom = slider.get_property("value") == slider.get_property("min")
        slider.send_keys(Keys.END if at_the_bottom else Keys.PAGE_DOWN)
        self.wait_until(lambda: self.text("main") != words)
        self.wait_until(lambda: self.run("return location.search") != link)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as engine:
        yield engine


@pytest.fixture(scope="module", params=["host", "disk"])
def tab(request, engine, static_host, exported_dir):
    engine.open(static_host if request.param == "host" else (exported_dir / "index.html").as_uri())
    tab = Tab(engine)
    tab.run(COLLECT_ERRORS)
    tab.find("html[data-ready]")
    yield tab
    assert tab.run("return document.body.dataset.errors") == ""


def test_every_lesson_opens_draws_and_answers_its_slider(tab):
    moved = set()
    for slug in TITLES:
        tab.open_lesson(slug)
        tab.wait_until(lambda: tab.run(IS_DRAWN))
        if tab.text(SLIDER) is not None:
            tab.move_slider()
            moved.add(slug)
    assert moved >= set(TITLES)


def test_a_plot_opens_as_a_table(tab):
    tab.open_lesson("boundary")
    tab.find(".figure .caption button").click()
    assert tab.find("dialog[open] tbody tr").text
    tab.find("dialog[open] [data-close]").click()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_visitors_table_is_read_and_fitted(tab, kind, tmp_path):
    column, path = f"Größe in {kind}", tmp_path / f"grades.{kind}"
    table = spector.load_pandas().data.rename(columns={"GPA": column})
    (table.to_csv if kind == "csv" else table.to_excel)(path, index=False)
    tab.open_lesson("your-data")
    tab.find("input[type=file]").send_keys(str(path))
    tab.wait_until(lambda: column in tab.text(".sliders"))


def test_it_needs_no_function_that_the_oldest_browsers_lack(new_page, static_host):
    page = new_page()
    page.add_init_script(OLD_BROWSER)
    page.goto(static_host)
    for slug in TITLES:
        go_to_lesson(page, slug)
        page.wait_for_selector(f"html[data-ready={slug}]")
    table = spector.load_pandas().data.to_csv(index=False).encode()
    page.locator("input[type=file]").first.set_input_files(
        {"name": "grades.csv", "mimeType": "text/csv", "buffer": table}
    )
    page.locator(".sliders", has_text="GPA").first.wait_for(state="attached")
    for place in page, *page.workers:
        assert place.evaluate("typeof Promise.withResolvers") == "undefined"
    assert page.workers
