from playwright.sync_api import expect


def test_the_threshold_follows_a_drag_and_the_arrow_keys_on_the_histograms(visit):
    page = visit("lesson=threshold&guide=0")
    page.get_by_label("Histograms", exact=True).check()
    plot, box = page.locator("[data-chart=histograms]"), page.get_by_label("threshold, typed")
    expect(page.locator("[data-chart=map]")).to_be_hidden()
    page.wait_for_function(
        "(it) => it.plot.view?.frame.bbox.width > 500", arg=plot.element_handle()
    )
    corner = plot.bounding_box()
    start, end = (
        corner["x"] + plot.evaluate("(it, p) => it.plot.view.frame.x_scale.compute(p)", p)
        for p in (0.3, 0.7)
    )
    page.mouse.move(start, corner["y"] + 100)
    page.mouse.down()
    page.mouse.move(end, corner["y"] + 100, steps=5)
    page.mouse.up()
    expect(box).to_have_value("0.7")
    plot.press("ArrowRight")
    expect(box).to_have_value("0.71")
