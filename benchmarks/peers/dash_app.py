"""The plot in Dash: sliders that follow the drag, and one callback that patches the figure."""

import logging
import sys
from typing import Any

import uvicorn
from dash import Dash, Input, Output, Patch, dcc, html

from benchmarks.peers.picture import CONFIG, SLIDERS, STEP, changes, figure

_TRANSPORTS: dict[str, dict[str, Any]] = {
    "http": {},
    "websocket": {"backend": "fastapi", "websocket_callbacks": True},
}
transport, port = sys.argv[1:]

app = Dash(__name__, update_title=None, **_TRANSPORTS[transport])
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


if transport == "websocket":
    # Here app.run would start a second process, which would outlive this one.
    uvicorn.run(app.server, host="127.0.0.1", port=int(port), log_level="error")
else:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    app.run(host="127.0.0.1", port=int(port), debug=False)
