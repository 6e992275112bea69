"""Controls that several lessons share."""

from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import formats, symbol, tag
from logreg_app.scenarios.logins import Logins
from logreg_app.training.penalties import PenaltyChoice
from logreg_core.penalty import Penalty


def data_picker(logins: Logins) -> Markup:
    kinds = kit.menu(logins.param.data)
    notice = "Your edits belonged to the other logins. Undo brings them back."
    logins.param.watch(lambda _: kinds.placed().notices.append(notice), "edits_dropped")
    return kit.row(kinds, kit.box(logins.param.seed))


class _Strength(kit.Slot):
    """C, which is grayed out while it would change nothing."""

    def __init__(self, chosen: PenaltyChoice) -> None:
        super().__init__("strength", "div", kit.slider(chosen.param.C, label=symbol("C"), log=True))
        self._chosen = chosen

    def refresh(self) -> None:
        self.set_attributes(inert=self._chosen.chosen.kind is None)


def penalty_controls(chosen: PenaltyChoice) -> Markup:
    return tag("div.stack.penalty", kit.choice(chosen.param.penalty), _Strength(chosen))


def penalty_words(penalty: Penalty) -> str:
    if penalty.kind is None:
        return "no penalty"
    return f"an {penalty.kind.upper()} penalty at C\u00a0=\u00a0{formats.plain(penalty.C)}"
