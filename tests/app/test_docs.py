import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/lab.md"])
def test_the_python_in_the_manual_runs(page, capsys):
    for code in re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.DOTALL):
        exec(code, {})
    assert re.search(r"converged|0\.895", capsys.readouterr().out)
