"""`readability predict`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from readability.cli import EXIT_FAILED, options
from readability.cli.applying import Record, Results, batches, check_language, open_model
from readability.reports.records import write_records
from readability.reports.terminal import table, warn

COLUMNS = ("id", "label", "confidence", "error")


def predict(
    model_file: Annotated[
        Path, typer.Argument(metavar="MODEL", help="A file that `readability train` wrote.")
    ],
    inputs: options.Inputs,
    format: options.OutputFormat = options.Format.TEXT,
    language: options.Language = None,
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = "id",
) -> None:
    """Label texts with a trained model, and say how sure it is of each."""
    from readability.inputs import Document, read_documents

    model = open_model(model_file, language)
    seen: list[int] = []

    def label(documents: list[Document]) -> list[Record]:
        texts = [document.text for document in documents]
        if not seen and not language:
            check_language(model, texts)
        seen.append(int(model.was_trained_on(texts).sum()))
        return [
            {"label": found.label, "confidence": round(found.confidence, 4)}
            for found in model.predict(texts)
        ]

    encodings = model.analyzer.pack.legacy_encodings
    documents = read_documents(
        inputs, encodings=encodings, text_column=text_column, id_column=id_column
    )
    results = Results(batches(documents), label)
    if format != options.Format.TEXT:
        write_records(results, format, sys.stdout, COLUMNS)
    elif rows := [_cells(record, bool(model.labels)) for record in results if "label" in record]:
        print(table([COLUMNS[:3], *rows], right=[2]))
    if sum(seen):
        warn(f"The model was trained on {sum(seen):,} of these texts, so they are no test of it.")
    if results.failures:
        raise typer.Exit(EXIT_FAILED)


def _cells(record: Record, has_labels: bool) -> list[Any]:
    label = record["label"] if has_labels else f"{record['label']:.2f}"
    return [record["id"], label, f"{record['confidence']:.0%}"]


COMMAND = predict
