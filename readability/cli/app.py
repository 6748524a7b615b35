"""Gathering the commands."""

import importlib
import pkgutil
from typing import Annotated

import typer

from readability import cli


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
    names = [module.name for module in pkgutil.iter_modules(cli.__path__)]
    for name in [only] if only in names else names:
        command = getattr(importlib.import_module(f"{cli.__name__}.{name}"), "COMMAND", None)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        elif command is not None:
            app.command(name)(command)
    return app
