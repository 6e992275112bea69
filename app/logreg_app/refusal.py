"""The one kind of error that a visitor is meant to see."""


class Refusal(ValueError):
    """Something that cannot be done, with a reason fit to show as plain text."""

    @property
    def reason(self) -> str:
        """As the page says it, with no final period."""
        return str(self).rstrip(".")
