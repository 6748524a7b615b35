"""Scores as JSON, JSON Lines or CSV."""

from collections.abc import Iterable

from readability.analysis.counts import NAMES
from readability.grading.documents import Scored
from readability.grading.scoring import Scorer
from readability.language import get_pack, installed_packs
from readability.reports.records import Record, RecordFormat


def score_format(
    format: str, scorer: Scorer, target: float | None, explained: bool
) -> RecordFormat:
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
    return RecordFormat(format, columns)


def render_scores(
    form: RecordFormat, target: float | None, explained: bool, results: Iterable[Scored]
) -> str:
    records: Iterable[Record] = (result.to_dict(target, explained=explained) for result in results)
    return form.render(map(_in_cells, records) if explained and form.name == "csv" else records)


def _in_cells(record: Record) -> Record:
    return {
        **record,
        "hardest_sentence": next((s["text"] for s in record.get("hard_sentences", ())), None),
        "hard_words": ", ".join(word["word"] for word in record.get("hard_words", ())[:30]),
    }
