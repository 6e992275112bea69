"""The words that people use in tables, in the form that `key` and `name_key` give them."""

import re

OUTCOME_NAME = re.compile(
    r"y|target|label|class|outcome|result|response|species|diagnosis|default|churn(ed)?|survived"
    r"|admit(ted)?|pass(ed)?|fraud|spam|compromised"
)
COUNTS_NAME = re.compile(r"freq(uency)?|counts?|n|cases|wt|anzahl|häufigkeit|effectif|frecuencia")
TRIALS_NAME = re.compile(
    r"(n |(number|no\.?|num) (of )?)?(n|trials|tested|total|exposed|at risk|attempts|treated)"
)
SUCCESSES_NAME = re.compile(
    r"(n ?|(number|no\.?|num) (of )?)?(y|r|yes|success(es)?|respon(ded|ders|ses)|events|cases"
    r"|positive|dead|died|deaths|killed|passed|admitted|wins|won|conversions)"
)
FAILURES_NAME = re.compile(
    r"(n ?|(number|no\.?|num) (of )?)?(no|fail(ed|ures)?|negative|controls|alive|survived"
    r"|rejected|losses|lost|not .*|non.*)"
)
NEGATIVE = re.compile(
    r"no|n|false|neg(ative)?|normal|benign|healthy|control|absent|ham|legit(imate)?|stayed|retained"
    r"|rejected|denied|nein|non|nie|нет|否|(not?|non)[-_ ].*"
)

YES_OR_NO = dict.fromkeys(("yes", "y", "true", "t", "1"), "yes")
YES_OR_NO |= dict.fromkeys(("no", "n", "false", "f", "0"), "no")
_SHORTENED = ("yes", "no", "true", "false", "male", "female")


def meanings(labels: set[str]) -> dict[str, str]:
    """Which of one column's labels are other spellings, as "y" is beside "yes", and of what."""
    if set(map(YES_OR_NO.get, labels)) == {"yes", "no"}:
        return {label: YES_OR_NO[label] for label in labels}
    return {word[0]: word for word in _SHORTENED if word in labels}
