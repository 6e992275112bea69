"""Data sets with the names, ranges and words that a lab needs to show them."""
