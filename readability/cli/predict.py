"""`readability predict`."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from readability.cli import EXIT_FAILED, options
from readability.cli.applying import Record, Results, check_language, in_batches, open_model, peek
from readability.cli.item_options import ItemColumn, Items, fields_of, given_items, markable
from readability.reports.records import write_records
from readability.reports.terminal import table, warn

if TYPE_CHECKING:
    from readability.inputs import Document
    from readability.models.model import Model

COLUMNS = ("id", "label", "confidence", "error")


def predict(
    model_file: Annotated[
        Path, typer.Argument(metavar="MODEL", help="A file that `readability train` wrote.")
    ],
    inputs: options.Inputs,
    format: options.OutputFormat = options.Format.TEXT,
    language: options.Language = None,
    tokenizer: options.Tokenizer = None,
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = "id",
    items: Items = None,
    item_column: ItemColumn = "item",
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
) -> None:
    """Label texts with a trained model, and say how sure it is of each."""
    from readability.inputs import read_documents

    model = given_items(open_model(model_file, language, tokenizer), items)
    encodings = model.analyzer.pack.legacy_encodings
    first, documents = peek(
        read_documents(inputs, encodings=encodings, text_column=text_column, id_column=id_column)
    )
    if not language:
        check_language(model, [document.text for document in first])
    documents = markable(documents, model, item_column)
    results = Results(in_batches(documents), partial(_label, model, item_column), jobs, scheduler)
    seen = 0

    def records() -> Iterator[Record]:
        nonlocal seen
        for record in results:
            seen += record.pop("seen", False)
            yield record

    if format != options.Format.TEXT:
        write_records(records(), format, sys.stdout, COLUMNS)
    elif rows := [_cells(record, bool(model.labels)) for record in records() if "label" in record]:
        print(table([COLUMNS[:3], *rows], right=[2]))
    if seen:
        warn(f"The model was trained on {seen:,} of these texts, so they are no test of it.")
    if results.failures:
        raise typer.Exit(EXIT_FAILED)


def _label(model: "Model", item_column: str, documents: list["Document"]) -> list[Record]:
    texts = [document.text for document in documents]
    fields = fields_of(documents, item_column, getattr(model, "by", None))
    pairs = zip(model.predict(texts, fields), model.was_trained_on(texts).tolist(), strict=True)
    return [
        {"label": found.label, "confidence": round(found.confidence, 4), "seen": seen}
        for found, seen in pairs
    ]


def _cells(record: Record, has_labels: bool) -> list[Any]:
    label = record["label"] if has_labels else f"{record['label']:.2f}"
    return [record["id"], label, f"{record['confidence']:.0%}"]


COMMAND = predict
