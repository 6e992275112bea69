"""A question on the page, and how far the student has got with it."""

from typing import Any
from unicodedata import normalize

from logreg_app.kit import Button, Dice, Predict, Reach, Slot, Verdict, join, tag
from logreg_app.kit.controls import text_input
from logreg_app.kit.markup import Html, phrase
from logreg_app.kit.question import Question, Template, Typed
from logreg_app.kit.screen import Handle

PREFIX = "q-"  # of every event that belongs to a question
_LONGEST_ANSWER = 200
_FOR_PRACTICE = "These numbers are now for practice. To have it count as done, press New numbers."
# What the browser stores of each question. docs/links.md gives the format.
_BLANK: dict[str, Any] = {
    "round": 0,
    "answer": "",
    "checked": False,
    "shown": False,
    "right": False,
    "done": False,
    "missed": False,
    "earned": [],
}


def folded(student: str) -> str:
    """The same however the name was typed. Capitals come first so that a dotless i folds too."""
    return " ".join(normalize("NFKC", normalize("NFKC", student).upper().casefold()).split())


def posed(question: Question) -> Html:
    """The setup comes first, because until it is pressed the picture shows other numbers."""
    setup = [phrase("Set it up", question.setup), ". "] if question.setup else []
    return tag("p", *setup, join([question.text]).replace(" = ", "\u00a0=\u00a0"))


class Exercise(Handle):
    """A verdict goes when the answer changes, or is no longer true. Its tick stays."""

    def __init__(self, key: str, template: Template, student: str = "") -> None:
        super().__init__(name := f"{PREFIX}{key}")
        self.key, self._template, self._student = key, template, folded(student)
        self._asking = Slot(f"{name}-text", "div.asking")
        self._said = Slot(f"{name}-verdict", "div.verdict", role="status")
        self._buttons = (
            Button(f"{name}-check", "Check", self._check),
            Button(f"{name}-show", "Show the answer", lambda: self._note(shown=True)),
            Button(f"{name}-again", "New numbers", self._again),
        )
        self.inside = [self._asking, self._said, *self._buttons]
        self.recall(_BLANK)

    def render(self, wording: object) -> Html:
        check, *others = self._buttons
        redrawn = self.question.working or isinstance(self.question, Predict)
        buttons = tag("div.row", check, *(others if redrawn else ()))
        kind = "Calculate" if isinstance(self.question, Typed) else type(self.question).__name__
        heading = tag("h2", "Your turn", tag("span.aside", f" · {kind.lower()}"))
        parts = heading, wording, self._asking, buttons, self._said
        return tag("div.question", *parts, data_question=self.key, data_bind=self.name)

    def in_round(self, number: int) -> Question:
        return self._template(Dice(f"{self.key} {number} {self._student}".rstrip()))

    def recall(self, memo: Any) -> None:
        stored = memo if isinstance(memo, dict) else {}
        self.state = {
            key: stored[key] if type(stored.get(key)) is type(blank) else blank
            for key, blank in _BLANK.items()
        }
        if list(map(type, earned := self.state["earned"])) != [int, str] or earned[0] < 0:
            self._note(earned=[])
        self._note(round=max(self.state["round"], 0), answer=self.state["answer"][:_LONGEST_ANSWER])
        self.question = self.in_round(self.state["round"])
        self._drawn: object = None
        verdict = self._judged() if self.state["checked"] else None
        # The widget may since have left a goal that was reached.
        self.verdict = verdict if verdict and verdict.right >= self.state["right"] else None

    def _note(self, **changes: object) -> None:
        self.state = self.state | changes

    def _again(self) -> None:
        kept = {key: self.state[key] for key in ("done", "earned")}
        self.recall(kept | {"round": self.state["round"] + 1})

    @property
    def earned(self) -> tuple[int, str] | None:
        """The round and the answer that earned the tick, if they are known."""
        state = self.state
        match state["earned"]:
            case [int(number), str(answer)] if state["done"]:
                return number, answer
        if state["done"] and state["right"] and state["checked"] and not self._forfeited:
            return state["round"], state["answer"]  # all that version 1 of the format tells
        return None

    @property
    def _forfeited(self) -> bool:
        return bool(self.state["shown"] or self.state["missed"])

    def _judged(self) -> Verdict:
        right, words = self.question.judge(self.state["answer"])
        return Verdict(bool(right), words)

    def _check(self) -> None:
        self.verdict, state = self._judged(), self.state
        if self.verdict.right:
            self._note(right=True)
            if not (state["done"] or self._forfeited):
                self._note(done=True, earned=[state["round"], state["answer"]])
        elif isinstance(self.question, Predict) and state["answer"] in self.question.wrong:
            self._note(missed=True)  # or each option could be tried in turn

    def receive(self, value: Any) -> None:
        if (answer := str(value)[:_LONGEST_ANSWER]) != self.state["answer"]:
            self._note(answer=answer)
            self.verdict = None

    def refresh(self) -> None:
        if self.verdict and self.verdict != self._judged():
            self.verdict = None
        if self._drawn == (self.state, self.verdict):
            return
        if self._drawn is None:
            self._asking.show(self._asked())
        self._note(checked=self.verdict is not None)
        self._drawn = state, _ = self.state, self.verdict
        self._said.show(self._outcome())
        self.set_attributes(data_right=state["right"], data_done=state["done"])
        self.put("control", {"value": state["answer"], "verbatim": True})
        self.put("progress", state)

    def _asked(self) -> Html:
        question, name = self.question, self.name
        parts = [posed(question)]
        if isinstance(question, Predict):
            radios = (
                tag("label.switch", tag("input", type="radio", name=name, value=text), text)
                for text in question.options
            )
            parts.append(tag("div", *radios, role="radiogroup", aria_label="Your prediction"))
        elif isinstance(question, Typed):
            title = "Your answer"
            parts.append(tag("label.field", tag("span", title), text_input(name, title)))
        return join(parts)

    def _outcome(self) -> Html:
        question, verdict, state, parts = self.question, self.verdict, self.state, []
        if verdict:
            opening = (
                tag("strong.right", "Right. ") if verdict.right else tag("strong", "Not yet. ")
            )
            working = [" ", question.working] if verdict.right and not state["shown"] else []
            parts.append(tag("p", opening, verdict.explanation, *working))
        if state["shown"]:
            answer = f"{question.answer}. " if isinstance(question, Predict) else ""
            parts.append(tag("p", tag("b", "The answer. "), answer, question.working))
        title, events = "", ""
        if isinstance(question, Predict) and (state["shown"] or (verdict and state["answer"])):
            title, events = "See it happen", question.proof
        elif isinstance(question, Reach) and state["shown"]:
            title, events = "Show me", question.solution
        if events:
            parts.append(tag("p", phrase(title, "&".join(filter(None, [question.setup, events])))))
        if self._forfeited and not state["done"]:
            parts.append(tag("p.hint", _FOR_PRACTICE))
        return join(parts)
