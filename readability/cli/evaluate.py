"""`readability evaluate`."""

import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from readability.cli import options
from readability.cli.applying import check_language, open_model
from readability.cli.corpus_options import CorpusOptions, CorpusPath
from readability.cli.item_options import MarkingOptions, answer_rows, given_items
from readability.cli.option_groups import with_option_groups
from readability.cli.progress import progress
from readability.cli.setup_options import SetupOptions
from readability.errors import UsageError
from readability.reports.records import write_records
from readability.reports.terminal import warn


@dataclass(frozen=True)
class ValidationOptions:
    folds: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="Cross-validate in N folds. Default: 5.")
    ] = None
    repeats: Annotated[
        int, typer.Option(min=1, max=1000, metavar="N", help="Deal the folds anew N times.")
    ] = 1
    one_out: Annotated[
        bool, typer.Option("--leave-one-out", help="Test on one text, or one group, at a time.")
    ] = False


def evaluate(
    corpus: CorpusPath,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Test this model, and train none.")
    ] = None,
    *,
    what: SetupOptions,
    reading: CorpusOptions,
    answers: MarkingOptions,
    validation: ValidationOptions,
    seed: options.Seed = 0,
    jobs: options.Jobs = 1,
    format: options.OutputFormat = options.Format.TEXT,
) -> None:
    """Measure how well a set-up, or a saved model, labels texts that it has not seen.

    A corpus with a split column is tested on its test rows; any other is cross-validated.
    """
    from readability.reports.answers_marking import by_part_text
    from readability.reports.evaluation import evaluation_text

    if model is None:
        record = _cross_validate(corpus, what, reading, answers, validation, seed, jobs)
    elif (
        what.any_given
        or replace(answers, items=None) != MarkingOptions()
        or validation != ValidationOptions()
        or any((reading.dictionary, reading.label_kind, reading.order))
    ):
        raise UsageError(
            "--model is tested as it is. Leave out the options for training and folds."
        )
    else:
        record = _test_saved(corpus, model, reading, answers.items)
    if seen := record["seen_in_training"]:
        warn(
            f"{seen:,} of the {record['texts']:,} tested texts were also among those the model was "
            "trained on, which flatters the figures."
        )
    if format == options.Format.TEXT:
        print(evaluation_text(record))
        if "parts" in record:
            print(f"\n{by_part_text(record)}")
    elif format == options.Format.JSON:
        print(json.dumps(record, ensure_ascii=False, indent=1))
    else:
        columns = ["validation", "texts", "label_kind", *record["baseline"]]
        flat = record if format == options.Format.JSONL else {key: record[key] for key in columns}
        write_records([flat], format, sys.stdout, columns)


def _cross_validate(
    path: str,
    what: SetupOptions,
    reading: CorpusOptions,
    answers: MarkingOptions,
    validation: ValidationOptions,
    seed: int,
    jobs: int,
) -> dict[str, Any]:
    from readability.evaluation.splits import plan_for, repeated_texts
    from readability.evaluation.validation import cross_validate
    from readability.models.marker import part_names
    from readability.reports.answers_marking import by_part_record
    from readability.reports.evaluation import evaluation_record

    setup = what.setup(seed)
    corpus = reading.read(path, answers.wanted)
    rows, target = reading.prepare(corpus)
    rows, trained = answers.prepare(corpus, rows, setup, what.recipe, reading.item_column)
    plan = plan_for(target, corpus.splits, **vars(validation), seed=seed)
    with progress("Evaluating", sum(map(len, plan.repeats))) as advance:
        (found,) = cross_validate(
            rows, target, [trained], plan, seed=seed, jobs=jobs, on_fold=advance
        )
    seen = repeated_texts(corpus.texts, plan.repeats[0])
    names = part_names(rows, getattr(trained, "by", None))
    record = evaluation_record(found, plan.description) | by_part_record(found, names)
    return {**record, "seen_in_training": seen}


def _test_saved(
    path: str, model_file: Path, reading: CorpusOptions, items: Path | None
) -> dict[str, Any]:
    from readability.evaluation.corpora import part_of, rows_of, tested_rows
    from readability.evaluation.saved import evaluate_model, unknown_labels
    from readability.models.marker import Marker, part_names
    from readability.reports.answers_marking import by_part_record
    from readability.reports.evaluation import evaluation_record

    model = given_items(open_model(model_file, reading.language, reading.tokenizer), items)
    corpus = replace(reading, language=model.language).read(path, isinstance(model, Marker))
    description = f"the model {model_file}"
    if (tested := tested_rows(corpus)).any():
        corpus, description = part_of(corpus, tested), f"{description}, on the test rows"
    if not reading.language:
        check_language(model, corpus.texts)
    if unknown := unknown_labels(model, corpus.labels):
        names = ", ".join(map(repr, unknown[:5]))
        warn(f"The model never gives these labels, so their texts count as misses: {names}.")
    rows = rows_of(corpus, model.analyzer)
    if isinstance(model, Marker):
        rows = answer_rows(corpus, rows, model.items, model.by)
    found = evaluate_model(model, rows, corpus.labels)
    parts = by_part_record(found, part_names(rows, getattr(model, "by", None)))
    seen = int(model.was_trained_on(corpus.texts).sum())
    return {**evaluation_record(found, description), **parts, "seen_in_training": seen}


COMMAND = with_option_groups(evaluate)
