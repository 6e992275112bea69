"""The plot in Dash: sliders that follow the drag, and one callback that patches the figure."""

import logging
import sys

from dash import Dash, Input, Output, Patch, dcc, html

from benchmarks.peers.picture import CONFIG, SLIDERS, STEP, changes, figure

app = Dash(__name__, update_title=None)
app.layout = [
    dcc.Graph(
        id="map", figure=figure(changes(*(value for _, value in SLIDERS.values()))), config=CONFIG
    ),
    *(
        dcc.Slider(-reach, reach, STEP, value=value, id=name, marks=None, updatemode="drag")
        for name, (reach, value) in SLIDERS.items()
    ),
    html.P(id="readouts"),
]


@app.callback(
    Output("map", "figure"),
    Output("readouts", "children"),
    *(Input(name, "value") for name in SLIDERS),
)
def redraw(w1: float, w2: float, b: float) -> tuple[Patch, str]:
    changed, patch = changes(w1, w2, b), Patch()
    for place, columns in changed.traces.items():
        patch["data"][place].update(columns)
    return patch, changed.readouts


if __name__ == "__main__":
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    app.run(host="127.0.0.1", port=int(sys.argv[1]), debug=False)
