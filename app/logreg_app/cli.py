"""The `logreg-lab` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from contextlib import suppress

from logreg_app.commands import export, fit, serve
from logreg_app.refusal import OUT_OF_MEMORY


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="logreg-lab",
        description="An interactive course in logistic regression. With no command, it is served.",
    )
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)

    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command, purpose in [
        ("export", export, "write a static site that needs no server"),
        ("fit", fit, "fit a table and print the result"),
    ]:
        subparser = commands.add_parser(name, help=purpose, description=purpose.capitalize())
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)

    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every letter
    with suppress(MemoryError):  # leaving this block frees the memory that printing needs
        return int(arguments.run(arguments))
    print(f"logreg-lab: {OUT_OF_MEMORY}", file=sys.stderr)
    return 2
