"""A question as it is put to a whole room. Nothing here is marked or stored."""

from logreg_app.course.exercise import Exercise, posed
from logreg_app.kit import Predict, Reach, join, tag
from logreg_app.kit.markup import phrase


def for_the_room(exercise: Exercise, draw: int) -> dict[str, str]:
    """The question and its answer, as HTML. Each `draw`, from 0, has numbers of its own."""
    question = exercise.in_round(-1 - draw)  # a round that no student is given
    asked = [posed(question)]
    answer, title, events = [question.working], "", ""
    if isinstance(question, Predict):
        options = question.options
        items = (tag("li", each, data_correct=each == question.answer) for each in options)
        asked.append(tag("ol.ballot", *items, type="A"))
        answer.insert(0, tag("b", f"{chr(ord('A') + options.index(question.answer))}. "))
        title, events = "See it happen", question.proof
    elif isinstance(question, Reach):
        title, events = "Show me", question.solution
    if events:
        answer += [" ", phrase(title, "&".join(filter(None, [question.setup, events])))]
    return {"asked": str(join(asked)), "answer": str(join(answer))}
