"""The one kind of error that a visitor is meant to see."""

OUT_OF_MEMORY = (
    "There is not enough memory for that. Use fewer rows or columns, or free some memory."
)


class Refusal(ValueError):
    """Something that cannot be done, with a reason fit to show as plain text."""

    @property
    def reason(self) -> str:
        """As the page says it, with no final period."""
        return str(self).rstrip(".")
