"""A study of answers as one page."""

from pathlib import Path

from readability.answers.study import Study
from readability.reports import answers_records
from readability.reports.answers_network import network
from readability.reports.answers_records import Record
from readability.reports.page import write_page
from readability.reports.terminal import shortened
from readability_lexicons import DEFAULT_LANGUAGE

MOST_LISTED = 3000
"""Answers in the tables of all items together."""
LISTED_MEASURES = {
    "words": "Words",
    "pec": "Things said",
    "lsaf_1": "Like the sources",
    "reference_coverage": "Reference covered",
    "copied_share": "Copied",
}
COLOURS = (
    *("#1f5f99", "#b3540a", "#2b7a3d", "#8a4a9e", "#b02a4a"),
    *("#0f7b82", "#7a6410", "#55616f", "#4b4fc4", "#7b4a35"),
)


def write_answers_page(path: Path, study: Study, record: Record) -> None:
    answers, room = record["answers"], max(MOST_LISTED // len(study.items), 30)
    items = []
    for one, item in zip(study.items, record["items"], strict=True):
        own = [answers[row] for row in sorted([*one.rows.tolist(), *one.blank.tolist()])]
        listed = own if len(own) <= room else sorted(own, key=lambda it: not it["flags"])[:room]
        columns = {
            name: title
            for name, title in LISTED_MEASURES.items()
            if any(answer["measures"].get(name) is not None for answer in listed)
        }
        sources = [shortened(" ".join(source.split()), 90) for source in one.item.sources]
        picture = network(one) if one.types else None
        items.append(
            item | {"listed": listed, "columns": columns, "network": picture, "sources": sources}
        )
    write_page(
        path,
        "answers.html",
        language=DEFAULT_LANGUAGE,
        study=record,
        sections=items,
        has_marks=study.marks is not None,
        colours=COLOURS,
        say=answers_records,
        shortened=shortened,
    )
