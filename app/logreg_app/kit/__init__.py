"""All that a lesson's author imports. docs/lessons.md is the guide."""

from logreg_app.kit import formats, legend, palette
from logreg_app.kit.chart import Chart, Layer
from logreg_app.kit.controls import (
    Button,
    Control,
    box,
    choice,
    control,
    hideable,
    menu,
    more_options,
    row,
    slider,
)
from logreg_app.kit.dice import Dice
from logreg_app.kit.gesture import Gesture
from logreg_app.kit.lesson import Lesson
from logreg_app.kit.markup import join, scrolling, symbol, table, tag
from logreg_app.kit.question import Calculate, Predict, Question, Reach, Template, Verdict
from logreg_app.kit.scene import Scene
from logreg_app.kit.screen import Download, Readout, Slot, readouts
from logreg_app.parameters import Parameter, declared, derived
from logreg_app.refusal import Refusal
from logreg_core.boundary import Box

__all__ = [
    "Box",
    "Button",
    "Calculate",
    "Chart",
    "Control",
    "Dice",
    "Download",
    "Gesture",
    "Layer",
    "Lesson",
    "Parameter",
    "Predict",
    "Question",
    "Reach",
    "Readout",
    "Refusal",
    "Scene",
    "Slot",
    "Template",
    "Verdict",
    "box",
    "choice",
    "control",
    "declared",
    "derived",
    "formats",
    "hideable",
    "join",
    "legend",
    "menu",
    "more_options",
    "palette",
    "readouts",
    "row",
    "scrolling",
    "slider",
    "symbol",
    "table",
    "tag",
]
