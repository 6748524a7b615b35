"""The command line. A module here that defines COMMAND, a function or a Typer, is a command."""

import importlib
import io
import os
import pkgutil
import sys
from typing import Annotated

import typer

from readability.errors import ReadabilityError, UsageError
from readability.reports.terminal import warn

EXIT_FAILED = 1
EXIT_USAGE = 2


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"readability {version('readability-engine')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Find a text's school grade, or train and compare text classifiers. Works offline.

    Start with: readability score story.txt
    """


def build_app(only: str | None = None) -> typer.Typer:
    """All commands, or just the named one, which starts faster."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    for name in [only] if only in names else names:
        command = getattr(importlib.import_module(f"{__name__}.{name}"), "COMMAND", None)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        elif command is not None:
            app.command(name)(command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would otherwise write redirected output in a code page of one script.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            build_app(sys.argv[1] if sys.argv[1:] else None)(prog_name="readability")
        finally:
            sys.stdout.flush()
    except ReadabilityError as error:
        warn(str(error))
        sys.exit(EXIT_USAGE if isinstance(error, UsageError) else EXIT_FAILED)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            warn(f"{error.filename or 'The output'} could not be used: {error.strerror}.")
        # Or Python would try to flush the rest again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(EXIT_FAILED)
