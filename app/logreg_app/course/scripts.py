"""The page's ES modules, carried inside it: a page on a disk or in a frame cannot fetch them."""

import re
import string
from functools import cache
from urllib.parse import quote

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from logreg_assets import read_text

_IMPORT = re.compile(r'\b(import|from) "\./([^"]+)"')
_SAFE_IN_AN_ADDRESS = " " + re.sub("[%#]", "", string.punctuation)


@cache
def import_map(entry: str) -> Markup:
    """Gives `entry`, and every module that it needs, a name such as `js/stage.js`."""
    addresses, waiting = {}, [entry]
    while waiting:
        name = waiting.pop()
        if f"js/{name}" in addresses:
            continue
        source = read_text(f"js/{name}")
        waiting += [imported for _, imported in _IMPORT.findall(source)]
        # Nothing is relative to a data: address. The last line names the file in stack traces.
        source = _IMPORT.sub(r'\1 "js/\2"', source) + f"//# sourceURL=js/{name}"
        encoded = quote(source, _SAFE_IN_AN_ADDRESS)
        addresses[f"js/{name}"] = f"data:text/javascript;charset=utf-8,{encoded}"
    return htmlsafe_json_dumps({"imports": addresses})
