"""`readability answers`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from readability.cli import options
from readability.cli.corpus_options import CorpusOptions
from readability.cli.item_options import ItemOptions, answer_rows
from readability.cli.option_groups import with_option_groups
from readability.cli.progress import progress
from readability.reports.records import write_records
from readability.reports.terminal import warn


def answers(
    path: Annotated[
        str,
        typer.Argument(
            metavar="ANSWERS", help="A table with the column text, and perhaps item and label."
        ),
    ],
    contrast: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Compare the groups in this column.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a report to open in a browser.")
    ] = None,
    types: Annotated[
        int | None,
        typer.Option(min=1, max=500, metavar="N", help="Response types for each item, at most."),
    ] = None,
    propositions: Annotated[
        bool, typer.Option(help="Count propositions, which takes most of the time.")
    ] = True,
    *,
    given: ItemOptions,
    reading: CorpusOptions,
    seed: options.Seed = 0,
    format: options.OutputFormat = options.Format.TEXT,
) -> None:
    """Find the kinds of answer that students gave, and how each uses what they read.

    Marks are not needed. With csv or jsonl you get a line an answer, and with json everything.
    """
    from readability.answers.reading import groups_of, marks_of
    from readability.answers.study import Choices, Study
    from readability.evaluation.corpora import rows_of
    from readability.features.tasks import bare_items
    from readability.inputs import read_corpus
    from readability.reports import answers_records
    from readability.reports.answers_page import write_answers_page
    from readability.reports.answers_text import study_text
    from readability.reports.page import check_page_path

    if html:
        check_page_path(html, [one for one in (path, given.items, given.background) if one])
    encodings = reading.encodings
    corpus = read_corpus(path, encodings=encodings, columns=reading.columns, labels_required=False)
    items = given.read_items(encodings)
    sources = [source for item in items.values() for source in item.sources]
    analyzer = reading.analyzer(corpus.texts if any(corpus.texts) else sources)
    rows = answer_rows(corpus, rows_of(corpus, analyzer), items or bare_items(corpus.items or []))
    kind = reading.label_kind and reading.label_kind.lower()
    marks = marks_of(corpus, kind, reading.order.split(",") if reading.order else ())
    groups = groups_of(corpus, contrast) if contrast else None
    with progress("Analysing"):
        choices = Choices(given.semantics(encodings), types, propositions, seed)
        study = Study(rows, marks, groups, choices)
    for note in study.notes:
        warn(note)
    record = answers_records.study_record(study, corpus)
    if html:
        write_answers_page(html, study, record)
        warn(f"Wrote {html}")
    if format == options.Format.TEXT:
        print(study_text(record))
    elif format == options.Format.JSON:
        print(json.dumps(record, ensure_ascii=False, allow_nan=False))
    else:
        columns = [*answers_records.COLUMNS, *study.measures]
        lines = record["answers"]
        if format == options.Format.CSV:
            lines = ({**line, "flags": " ".join(line["flags"])} for line in lines)
        write_records(lines, format, sys.stdout, columns)


COMMAND = with_option_groups(answers)
