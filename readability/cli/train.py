"""`readability train`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from readability.cli import options
from readability.cli.corpus_options import CorpusOptions, CorpusPath
from readability.cli.item_options import MarkingOptions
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
    answers: MarkingOptions,
    validate: Annotated[
        bool,
        typer.Option(help="Also try a named classifier on held-out texts, to set its confidence."),
    ] = True,
    seed: options.Seed = 0,
    format: options.OutputFormat = options.Format.TEXT,
) -> None:
    """Train a model on texts that you have labelled with levels, scores or topics."""
    from readability.models import training
    from readability.models.setup import Setup
    from readability.reports.answers_marking import trained_parts_text
    from readability.reports.evaluation import training_text

    setup = what.setup(seed)
    check_output(
        output,
        Path(corpus),
        answers.items,
        answers.background,
        reading.dictionary,
        Path(what.reference or corpus),
    )
    labelled = reading.read_training_rows(corpus, answers.wanted)
    rows, target = reading.prepare(labelled)
    rows, plan = answers.prepare(labelled, rows, setup, what.recipe, reading.item_column)
    with progress("Training"):
        if isinstance(plan, Setup):
            model = training.train(rows, target, plan, seed=seed, validate=validate)
        else:
            model = plan.train(rows, target, seed=seed, validate=validate)
    model.save(output)
    if format == options.Format.TEXT:
        print(training_text(model))
        if "parts" in model.training:
            print(f"\n{trained_parts_text(model.training['parts'])}\n")
        print(f"Saved {plain(output)}")
        return
    about = {"language": model.language, "label_kind": model.label_kind, "labels": model.labels}
    record = {"model": str(output), **about, **model.training}
    write_records([record], format, sys.stdout, ["model", "language", "label_kind", "setup"])


def check_output(output: Path, *inputs: Path | None) -> None:
    """Before the work, so that none is lost."""
    from readability.models.file import is_model_file

    for path in filter(None, inputs):
        if output.exists() and path.exists() and output.samefile(path):
            raise UsageError(f"{output} is an input, and would be lost. Choose another name.")
        if path.is_dir() and output.resolve().is_relative_to(path.resolve()):
            raise UsageError(f"{output} is inside the corpus {path}. Write it somewhere else.")
    if output.is_dir():
        raise UsageError(f"{output} is a folder. Name a file, such as {output / 'levels.model'}.")
    if not output.parent.is_dir():
        raise UsageError(f"There is no folder {output.parent}. Make it, or choose another.")
    holds_data = output.is_file() and output.stat().st_size > 0
    if holds_data and output.suffix.lower() != ".model" and not is_model_file(output):
        raise UsageError(
            f"{output} is not a model, and would be lost. Give -o a new name, ending in .model."
        )


COMMAND = with_option_groups(train)
