"""Finding the parts of a lab in a Playwright page."""

from playwright.sync_api import Locator, Page


def readout(page: Page, name: str) -> Locator:
    return page.locator(f"[data-readout={name}]")


def slider(page: Page, name: str) -> Locator:
    return page.locator(f"input[type=range][name={name}]")


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True)


def on_plot(page: Page, x: float, y: float) -> list[float]:
    """Where a point of the map is in the window."""
    return page.locator("[data-chart=map]").evaluate(
        """(element, [x, y]) => {
            const { left, top } = element.getBoundingClientRect(), { frame } = element.plot.view;
            return [left + frame.x_scale.compute(x), top + frame.y_scale.compute(y)];
        }""",
        [x, y],
    )


def go_to_lesson(page: Page, slug: str) -> None:
    """By way of the list of lessons."""
    page.locator("#contents").click()
    page.locator(f"#contents-dialog [data-lesson={slug}]").click()


def hide_steps(page: Page, hidden: bool = True) -> None:
    """With no steps to scroll to, each widget stays whole."""
    page.locator(".step").evaluate_all(
        """(steps, hidden) => {
            for (const step of steps) step.hidden = hidden;
            dispatchEvent(new Event("scroll"));
        }""",
        hidden,
    )
