"""The code that goes to a browser, checked without one."""

import ast
import json
from urllib.parse import unquote

from logreg_app.course import scripts
from logreg_app.hosts.export.packages import site_packages


def test_every_python_file_in_an_export_compiles():
    sources = {path: text for path, text in site_packages({}, {}).items() if path.endswith(".py")}
    assert "olefile/olefile.py" in sources
    for path, text in sources.items():
        ast.parse(text, path)


def test_a_module_is_carried_whatever_its_name(monkeypatch):
    modules = {
        "js/first-one.js": 'import { x } from "./two-words.min.js";',
        "js/two-words.min.js": "",
    }
    monkeypatch.setattr(scripts, "read_text", modules.__getitem__)
    carried = json.loads(scripts.import_map.__wrapped__("first-one.js"))["imports"]
    assert carried.keys() == modules.keys()
    assert 'from "js/two-words.min.js"' in unquote(carried["js/first-one.js"])
