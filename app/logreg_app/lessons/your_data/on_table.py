"""Your data, opening on the table of the course or of a link."""

from logreg_app.lessons.your_data import YourData


class YourDataOnTable(YourData):
    def numbers(self) -> dict[str, str]:
        return {
            "sample": "The sample is the table that came with this course or link.",
            "sample_penalty": "So does the sample.",
        }
