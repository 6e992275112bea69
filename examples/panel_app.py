"""Two labs in a Panel layout, each on its own. Run it with `panel serve examples/panel_app.py`."""

import panel as pn

from logreg_app import Lab

HALF = {"flex": "1 1 340px"}  # side by side, until the window is too narrow

slow, fast = Lab(rate=0.1), Lab(rate=3)


def race(_click):
    for _ in range(10):
        slow.step()
        fast.step()


def standing(slow_loss, fast_loss):
    return f"Log loss: **{slow_loss:.3f}** at the slow rate, **{fast_loss:.3f}** at the fast one."


button = pn.widgets.Button(label="Take 10 steps in both", color="primary", on_click=race)
readout = pn.bind(standing, slow.param.log_loss, fast.param.log_loss)

pn.Column(
    "## One start, two learning rates",
    pn.FlexBox(button, readout, align_items="center"),
    pn.FlexBox(
        pn.Column("### Slow: a rate of 0.1", slow, styles=HALF),
        pn.Column("### Fast: a rate of 3", fast, styles=HALF),
    ),
).servable(title="Two labs")
