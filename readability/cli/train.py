"""`readability train`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from readability.cli import options
from readability.cli.corpus_options import CorpusOptions, CorpusPath
from readability.cli.option_groups import with_option_groups
from readability.cli.progress import progress
from readability.cli.setup_options import SetupOptions
from readability.errors import UsageError
from readability.reports.records import write_records
from readability.reports.terminal import plain


def train(
    corpus: CorpusPath,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")
    ],
    *,
    what: SetupOptions,
    reading: CorpusOptions,
    validate: Annotated[
        bool,
        typer.Option(help="Also try a named classifier on held-out texts, to set its confidence."),
    ] = True,
    seed: options.Seed = 0,
    format: options.OutputFormat = options.Format.TEXT,
) -> None:
    """Train a model on texts that you have labelled with levels, scores or topics."""
    from readability.models import training
    from readability.reports.evaluation import training_text

    setup = what.setup(seed)
    check_output(output, Path(corpus), reading.dictionary, Path(what.reference or corpus))
    rows, target = reading.prepare(reading.read_training_rows(corpus))
    with progress("Training"):
        model = training.train(rows, target, setup, seed=seed, validate=validate)
    model.save(output)
    if format == options.Format.TEXT:
        print(f"{training_text(model)}\nSaved {plain(output)}")
        return
    about = {"language": model.language, "label_kind": model.label_kind, "labels": model.labels}
    record = {"model": str(output), **about, **model.training}
    write_records([record], format, sys.stdout, ["model", "language", "label_kind", "setup"])


def check_output(output: Path, *inputs: Path | None) -> None:
    """Before the work, so that none is lost."""
    for path in filter(None, inputs):
        if output.exists() and path.exists() and output.samefile(path):
            raise UsageError(f"{output} is an input, and would be lost. Choose another name.")
        if path.is_dir() and output.resolve().is_relative_to(path.resolve()):
            raise UsageError(f"{output} is inside the corpus {path}. Write it somewhere else.")
    if output.is_dir():
        raise UsageError(f"{output} is a folder. Name a file, such as {output / 'levels.model'}.")
    if not output.parent.is_dir():
        raise UsageError(f"There is no folder {output.parent}. Make it, or choose another.")


COMMAND = with_option_groups(train)
