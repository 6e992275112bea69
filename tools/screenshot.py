"""Takes the README's picture from the running lab."""

from pathlib import Path

from tools import chromium
from tools.servers import free_port, lab_command, running


def main() -> None:
    port = free_port()
    with running(lab_command(port), port), chromium.launch() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=1.5)
        page.goto(f"http://127.0.0.1:{port}/?pick=12")
        page.wait_for_selector("html[data-ready]")
        page.get_by_role("button", name="Train").click()
        page.locator(".status", has_text="Reached the optimum").wait_for()
        page.mouse.move(0, 0)
        page.screenshot(path=Path(__file__).resolve().parents[1] / "docs/screenshot.png")


if __name__ == "__main__":
    main()
