"""The plot in Streamlit: one fragment, with a keyed chart so that it is updated in place."""

import streamlit as st

from benchmarks.peers.picture import CONFIG, SLIDERS, STEP, changes, figure


@st.fragment
def lab() -> None:
    picture, panel = st.columns([2, 1])
    weights = [
        panel.slider(name, -reach, reach, value, STEP) for name, (reach, value) in SLIDERS.items()
    ]
    changed = changes(*weights)
    picture.plotly_chart(figure(changed), key="map", theme=None, width="content", config=CONFIG)
    panel.text(changed.readouts)


st.set_page_config(layout="wide")
lab()
