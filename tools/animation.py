"""Films the README's animation from the running lab."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from tools import chromium
from tools.page_parts import button
from tools.servers import free_port, lab_command, running

_FILM = Path(__file__).resolve().parents[1] / "docs/training.webp"
_FRAME_MS = 110
_HOLDS_MS = 1200, 2500  # on the first frame and the last


def _picture(page: Page) -> Image.Image:
    page.wait_for_timeout(150)  # for Python's answer
    return Image.open(io.BytesIO(page.screenshot())).resize((960, 540), Image.Resampling.LANCZOS)


def _film(page: Page) -> list[Image.Image]:
    """The page's clock stands still between frames, so a slow machine makes the same film."""
    frames = [_picture(page)]
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    button(page, "Train").dispatch_event("click")
    while "Reached the optimum" not in page.locator(".status").inner_text():
        if len(frames) > 200:
            raise RuntimeError("Training did not end")
        page.clock.fast_forward(_FRAME_MS)
        frames.append(_picture(page))
    return frames


def main() -> None:
    port = free_port()
    with running(lab_command(port), port), chromium.launch() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.clock.install()
        page.goto(f"http://127.0.0.1:{port}/")
        page.wait_for_selector("html[data-ready]")
        first, *others = _film(page)
    times = [_HOLDS_MS[0], *[_FRAME_MS] * (len(others) - 1), _HOLDS_MS[1]]
    # Each frame is whole: patched from the last, the shading turns blocky.
    first.save(_FILM, save_all=True, append_images=others, duration=times, quality=72, kmax=1)


if __name__ == "__main__":
    main()
