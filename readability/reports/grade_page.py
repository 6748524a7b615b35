"""Grades as one printable page."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from markupsafe import Markup, escape

from readability.grading.documents import Scored
from readability.grading.explanation import Explanation, Passage
from readability.language.layout import GLUE
from readability.reports.grade_wording import Wording, by_grade, needs_rewriting
from readability.reports.page import write_page
from readability.reports.terminal import shortened

MOST_EXPLAINED = 500
SHORTEST_BAR = 12
"""In words. Single short sentences swing too widely to show a course."""

_BLANK_LINE = re.compile(r"\n\s*\n")
_LINE_IN_MID_SENTENCE = re.compile(r"[\w,] ?\n[a-z]")


def write_grade_page(path: Path, results: Sequence[Scored], wording: Wording) -> None:
    ordered = by_grade(_without_shared_folder(results))
    headings, rows = wording.overview(ordered)
    write_page(
        path,
        "grades.html",
        language=wording.say.code,
        say=wording.say,
        wording=wording,
        results=ordered,
        headings={"text": ""} | {key: name for key, name in headings.items() if key != "note"},
        rows=rows,
        most_explained=MOST_EXPLAINED,
        needs_rewriting=needs_rewriting,
        paragraphs=_paragraphs,
        bars=_bars,
        shortened=shortened,
    )


def _without_shared_folder(results: Sequence[Scored]) -> list[Scored]:
    """A dragged file brings its whole path, which a page to pass on has no use for."""
    paths = [path for result in results if (path := Path(str(result.id))).is_absolute()]
    shared = set.intersection(*(set(path.parents) for path in paths)) if paths else set()
    folder = os.path.join(max(shared), "") if shared else ""  # noqa: PTH118 (for the last slash)
    return [replace(result, id=str(result.id).removeprefix(folder)) for result in results]


def _paragraphs(explanation: Explanation) -> Iterator[Markup]:
    """The whole text, escaped, with its hard sentences and words marked."""
    text, hard = explanation.mended, set(explanation.hard_sentences)
    marked = sorted(span for word in explanation.hard_words for span in word.spans)
    # In wrapped text, a sentence that happens to end with its line does not end a paragraph.
    is_wrapped = bool(_BLANK_LINE.search(text) and _LINE_IN_MID_SENTENCE.search(text))
    pieces: list[str] = []
    done = 0
    for sentence in explanation.sentences:
        before, line_end, after = text[done : sentence.start].rpartition("\n")
        pieces.append(escape(before + line_end))
        if line_end and done and ("\n" in before or after.strip() or not is_wrapped):
            yield Markup("".join(pieces).replace(GLUE, ""))
            pieces = []
        pieces += [escape(after), '<span class="hard">' if sentence in hard else ""]
        done = sentence.start
        inside = slice(bisect_left(marked, (done, 0)), bisect_left(marked, (sentence.end, 0)))
        for start, end in marked[inside]:
            pieces += [escape(text[done:start]), "<mark>", escape(text[start:end]), "</mark>"]
            done = end
        pieces += [escape(text[done : sentence.end]), "</span>" if sentence in hard else ""]
        done = sentence.end
    yield Markup("".join([*pieces, escape(text[done:])]).replace(GLUE, ""))


@dataclass(frozen=True)
class _Bar:
    passage: Passage
    words: int
    grade: float


def _bars(explanation: Explanation) -> list[_Bar]:
    """Sections if there are enough for a chart, or else runs of sentences."""
    if len(explanation.sections) >= 6:
        return [_Bar(part, part.words, part.grade) for part in explanation.sections]
    least = max(SHORTEST_BAR, explanation.score.counts["words"] // 24)
    bars: list[_Bar] = []
    for sentence in explanation.sentences:
        if not bars or (bars[-1].words >= least and sentence is not explanation.sentences[-1]):
            bars.append(_Bar(sentence, sentence.words, sentence.grade))
        else:
            last, words = bars[-1], bars[-1].words + sentence.words
            grade = (last.grade * last.words + sentence.grade * sentence.words) / words
            bars[-1] = _Bar(last.passage, words, grade)
    return bars
