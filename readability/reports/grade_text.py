"""Grades as a teacher reads them in a terminal."""

from collections.abc import Iterator, Sequence

from readability.grading.documents import Scored
from readability.grading.explanation import Explanation
from readability.reports.grade_wording import Wording, by_grade, needs_rewriting
from readability.reports.terminal import hanging, plain, shortened, table

SENTENCES_SHOWN = 3
SENTENCES_TO_REWRITE = 5
WORDS_SHOWN = 12


def describe(results: Sequence[Scored], wording: Wording, *, explain: bool, is_alone: bool) -> str:
    """Failed inputs are left to standard error."""
    scored = by_grade([result for result in results if result.score])
    parts = [_many_texts(scored, wording)] if scored and not is_alone else []
    if explain or is_alone:
        parts += (_one_text(r.id, r.explanation, wording) for r in scored if r.explanation)
    return "\n\n\n".join(parts) + "\n" * bool(parts)


def _one_text(name: object, explanation: Explanation, wording: Wording) -> str:
    score = explanation.score
    about = " · ".join(filter(None, [plain(name).removeprefix("-"), wording.about(score)]))
    top = [*map(plain, wording.headlines(score)), about, *wording.cautions([score])]
    parts = ["\n".join(top)]
    if score.grade is not None:
        parts += ("\n".join(part) for part in _advice(explanation, wording))
    if formulas := wording.formulas(score):
        rows = table(formulas, right=[1]).split("\n")
        parts.append("\n".join([wording.say("formulas"), *(f"  {row}" for row in rows)]))
    return "\n\n".join(parts)


def _advice(explanation: Explanation, wording: Wording) -> Iterator[list[str]]:
    say, rewriting = wording.say, needs_rewriting(explanation)
    yield [
        say("why"),
        *(hanging(f"  {effect}  ", reason) for effect, reason in wording.reasons(explanation)),
        hanging("  ", say("effects", level=say.level(explanation.reference))),
    ]
    words = explanation.hard_words[:WORDS_SHOWN]
    if rewriting:
        if sentences := explanation.hard_sentences[:SENTENCES_TO_REWRITE]:
            lines = [
                hanging(f"  {wording.signed(-s.gain, 2)}  ", shortened(explanation.excerpt(s), 300))
                for s in sentences
            ]
            yield [say("rewrite_sentences"), *lines, hanging("  ", say("gains"))]
        if words:
            listed = (f"{word.word}\u00a0({wording.signed(-word.gain, 2)})" for word in words)
            yield [say("replace_words"), hanging("  ", ", ".join(listed))]
    else:
        if sentences := explanation.hard_sentences[:SENTENCES_SHOWN]:
            lines = [hanging("  • ", shortened(explanation.excerpt(s), 300)) for s in sentences]
            yield [say("hardest_sentences"), *lines]
        if words:
            yield [say("teach_words"), hanging("  ", ", ".join(word.word for word in words))]
    if explanation.sections:
        rows = [
            (
                say.number(part.grade),
                "█" * round(part.grade),
                shortened(explanation.excerpt(part), 50),
            )
            for part in explanation.sections
        ]
        yield [say("sections"), *(f"  {row}" for row in table(rows, right=[0]).split("\n"))]


def _many_texts(results: Sequence[Scored], wording: Wording) -> str:
    headings, rows = wording.overview(results)
    # A note follows its text's name, so that one long name does not push every note aside.
    shown = [column for column in headings if column != "note"]
    for row in rows:
        row["text"] = " · ".join(filter(None, [row["text"], row.get("note")]))
    cells = [[row.get(column, "") for column in shown] for row in [headings, *rows]]
    right = [place for place, column in enumerate(shown) if column in ("grade", "words")]
    return "\n".join([table(cells, right=right), "", *wording.summary(results)]).rstrip()
