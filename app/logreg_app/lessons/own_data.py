"""The login lab on data that is given from Python."""

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.plurals import counted
from logreg_app.scenarios.given import Given
from logreg_app.views.table_lab import TableLab, invitation, predicting


class OwnData(TableLab):
    def __init__(self, given: Given) -> None:
        super().__init__(given.scenario)
        self.given = given

    def scenes(self) -> list[kit.Scene]:
        bench, options = self.bench, self.training_options()
        title, lede = (
            predicting(self.given.target),
            "Training finds a set of weights for each class.",
        )
        if self.run.start.binary:
            options.append(kit.slider(bench.param.threshold, text=formats.exact))
            lede = invitation(len(self.run.start.w))
        panel = [*bench.panel(), kit.more_options(*options)]
        if notes := [tag("li", f"{note}.") for note in self.given.notes]:
            summary = tag("summary", f"{counted(len(notes), 'note')} on how the table was read")
            panel.append(tag("details.options", summary, tag("div.stack", tag("ul.notes", *notes))))
        return [kit.Scene(title, lede, [self.warning, *bench.picture], panel)]
