"""The options that mean the same in every command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"


_INPUTS = typer.Argument(
    metavar="INPUT...", help="Files, folders, tables with a text a row, or - for standard input."
)
Inputs = Annotated[list[str], _INPUTS]
OptionalInputs = Annotated[list[str] | None, _INPUTS]
Language = Annotated[
    str | None,
    typer.Option("--lang", metavar="CODE", help="The texts' language. Detected if left out."),
]
Tokenizer = Annotated[
    str | None,
    typer.Option("--tokenizer", metavar="NAME", help="One that `readability languages` lists."),
]
Dictionary = Annotated[
    Path | None,
    typer.Option("--dictionary", metavar="FILE", help="More words for the tokenizer, one a line."),
]
OutputFormat = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the results.")
]
Jobs = Annotated[int, typer.Option("--jobs", min=1, help="How many processes may work at once.")]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Send the texts to this Dask cluster, and work there."),
]
Seed = Annotated[int, typer.Option("--seed", min=0, help="The same seed gives the same result.")]
TextColumn = Annotated[str, typer.Option(metavar="NAME", help="A table's column of texts.")]
IdColumn = Annotated[str, typer.Option(metavar="NAME", help="A table's column of names.")]
