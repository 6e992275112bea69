"""Runs the benchmarks, and prints their tables as Markdown."""

import argparse
import secrets
import subprocess
import sys
from importlib import import_module

from benchmarks.machine import describe_machine
from benchmarks.options import Options
from benchmarks.sites import ROOT

TITLES = {
    "repaint": "Input to repaint, beside Dash and Streamlit",
    "hosts": "In JupyterLab and in a Panel layout, beside their own widgets",
    "controls": "Every control of every lesson",
    "animation": "Training and dragging",
    "loading": "Loading",
    "classroom": "A whole class on one process",
    "tables": "Tables on a shared server",
    "fit": "Fitting in Python",
    "fit_command": "Fitting on the command line",
}
# These are programs of their own, each with its way to ask for a short run.
_PROGRAMS = {"fit": ["--quick"], "fit_command": ["--repeats", "1"]}


def run(name: str, options: Options) -> None:
    if name not in _PROGRAMS:
        import_module(f"benchmarks.{name}").run(options)
        return
    command = [sys.executable, "-m", f"benchmarks.{name}", "--seed", str(options.seed)]
    subprocess.run(command + (_PROGRAMS[name] if options.quick else []), check=True, cwd=ROOT)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(TITLES)}")
    parser.add_argument("--quick", action="store_true", help="short runs, to check the harness")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), metavar="N")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in TITLES]:
        parser.error(f"no benchmark is named {unknown[0]}; choose from {', '.join(TITLES)}")

    options = Options(arguments.quick, arguments.seed)
    print(f"{describe_machine()} Seed {options.seed}{', quick run' if options.quick else ''}.")
    for name in arguments.names or TITLES:
        print(f"\n## {TITLES[name]}", end="\n\n" if name in _PROGRAMS else "\n", flush=True)
        run(name, options)


if __name__ == "__main__":
    main()
