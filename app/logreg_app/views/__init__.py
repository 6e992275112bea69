"""Plots and controls that lessons share: each lays itself out once, then fills in frames."""
