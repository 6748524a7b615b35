"""Scores as JSON, JSON Lines or CSV."""

from collections.abc import Iterable
from typing import TextIO

from readability.analysis.counts import NAMES
from readability.grading.documents import Scored
from readability.grading.scoring import Scorer
from readability.language import get_pack, installed_packs
from readability.reports.records import Record, write_records


def write_scores(
    results: Iterable[Scored],
    format: str,
    out: TextIO,
    scorer: Scorer,
    target: float | None,
    *,
    explained: bool,
) -> None:
    # Rows stream, so the heading must have the formulas of any language that may turn up.
    packs = [get_pack(scorer.lang)] if scorer.lang else installed_packs().values()
    columns = [
        *("id", "language", "grade", "grade_low", "grade_high", "difficulty"),
        *(("target", "fits") if target is not None else ()),
        *(("label", "confidence") if scorer.model else ()),
        *NAMES,
        *dict.fromkeys(formula.name for pack in packs for formula in pack.formulas),
        *(("hardest_sentence", "hard_words") if explained else ()),
        *("note", "error"),
    ]
    records: Iterable[Record] = (result.to_dict(target, explained=explained) for result in results)
    if explained and format == "csv":
        records = map(_in_cells, records)
    write_records(records, format, out, columns)


def _in_cells(record: Record) -> Record:
    return {
        **record,
        "hardest_sentence": next((s["text"] for s in record.get("hard_sentences", ())), None),
        "hard_words": ", ".join(word["word"] for word in record.get("hard_words", ())[:30]),
    }
