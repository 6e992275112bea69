"""Work in a process of its own, because the workbook reader keeps the GIL while it runs.

A new process each time gives all of its memory back, and can be ended at any moment.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from logreg_app.machine import Abandoned, Report, Result
from logreg_app.refusal import Refusal


def run_apart(
    work: Callable[..., Result], progress: Report, is_wanted: Callable[[], bool]
) -> Result:
    paths = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with (
        suppress(BrokenPipeError, EOFError, pickle.UnpicklingError),
        subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | paths) as child,
    ):
        assert child.stdin and child.stdout
        Thread(target=_watch, args=(child, is_wanted), daemon=True).start()
        try:
            pickle.dump(work, child.stdin)
            child.stdin.flush()
            while (heard := pickle.load(child.stdout))[0] == "progress":
                progress(*heard[1])
        finally:
            child.kill()
        if heard[0] == "error":
            raise heard[1]
        result: Result = heard[1]
        return result
    if not is_wanted():
        raise Abandoned
    raise Refusal("the reader stopped before it had finished, perhaps for lack of memory")


def _watch(child: subprocess.Popen[bytes], is_wanted: Callable[[], bool]) -> None:
    while child.returncode is None and is_wanted():
        time.sleep(0.1)
    child.kill()


def _say(kind: str, what: Any) -> None:
    pickle.dump((kind, what), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it at once, with no traceback
    if sys.platform != "win32":
        os.nice(10)  # the server's own answers come first
    try:
        given = pickle.load(sys.stdin.buffer)
        _say("result", given(progress=lambda *progress: _say("progress", progress)))
    except (BrokenPipeError, EOFError):
        os._exit(1)  # the server has gone
    except Exception as error:
        _say("error", error)
