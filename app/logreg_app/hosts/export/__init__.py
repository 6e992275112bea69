"""The course as static files, with its Python running in the browser on Pyodide."""

from collections.abc import Callable

Files = dict[str, bytes]  # contents by relative path, with forward slashes
Report = Callable[[str], None]


class ExportError(Exception):
    """Its text is one line for the user, and names the fix."""
