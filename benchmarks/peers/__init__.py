"""The login lab's plot, sliders and readouts, as they would be written in other frameworks."""
