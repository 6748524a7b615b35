"""Where in a text its difficulty lies, and what rewriting each part would gain."""

from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import Any

import numpy as np

from readability.analysis import Analysis, columns
from readability.analysis.offsets import Span, sentence_spans, word_spans
from readability.arrays import Array, Bools, Floats, Ints
from readability.errors import UsageError
from readability.features.reading_load import WORD_FEATURES, in_prose
from readability.grading.grader import GradeModel, Grader
from readability.grading.reasons import Reason, at_grade, reasons
from readability.grading.score import Score
from readability.language import installed_packs
from readability.language.layout import GLUE, mend_lines
from readability.models.grade_scale import HIGHEST_GRADE, LOWEST_GRADE, bounded

HARD_MARGIN = 2.0
"""How many grades above the reference make a sentence hard. Any text's sentences vary by less."""
SHORTEST_HARD_SENTENCE = 6
SECTION_WORDS = 250
MOST_SECTIONS = 20


@dataclass(frozen=True)
class Passage:
    """A sentence or a section: text[start:end]."""

    start: int
    end: int
    words: int
    grade: float
    gain: float = 0.0
    """How far the text's grade would fall if this were rewritten for the reference grade."""


@dataclass(frozen=True)
class HardWord:
    word: str
    count: int
    gain: float
    """How far the text's grade would fall with an everyday word in its place each time."""
    spans: list[Span]


@dataclass(frozen=True)
class Explanation:
    text: str
    score: Score
    target: float | None
    reference: float = 0
    """The grade compared with: the target, or else the text's own, rounded."""
    reasons: list[Reason] = field(default_factory=list)
    hard_sentences: list[Passage] = field(default_factory=list)
    """By gain, the greatest first, as are the words."""
    hard_words: list[HardWord] = field(default_factory=list)
    sections: list[Passage] = field(default_factory=list)
    """Empty for a text too short to divide."""
    sentences: list[Passage] = field(default_factory=list)
    mended: str = field(default="", repr=False)
    """The text, at the same offsets, with the words that line ends had cut glued together."""

    def excerpt(self, passage: Passage) -> str:
        return " ".join(self.mended[passage.start : passage.end].replace(GLUE, "").split())

    def to_dict(self) -> dict[str, Any]:
        return {
            "reasons": [asdict(reason) for reason in self.reasons],
            "hard_sentences": [{"text": self.excerpt(s), **asdict(s)} for s in self.hard_sentences],
            "hard_words": [
                {"word": word.word, "count": word.count, "gain": word.gain}
                for word in self.hard_words
            ],
            "sections": [
                {"start": part.start, "end": part.end, "words": part.words, "grade": part.grade}
                for part in self.sections
            ],
        }


def parse_target(written: str) -> float:
    """A number, or a level as some pack's schools name it."""
    squeezed = "".join(written.lower().split())
    for pack in installed_packs().values():
        for grade, name in enumerate(pack.level_names, LOWEST_GRADE):
            if "".join(name.lower().split()) == squeezed:
                return grade
    try:
        return check_target(float(squeezed.replace(",", ".")))
    except ValueError:
        return check_target(0)


def check_target(target: float) -> float:
    if not LOWEST_GRADE <= target <= HIGHEST_GRADE:
        raise UsageError(f"The target must be a grade from {LOWEST_GRADE} to {HIGHEST_GRADE}.")
    return target


def explain(grader: Grader, text: str, score: Score, target: float | None) -> Explanation:
    model = grader.model
    assert model is not None
    assert score.grade is not None
    reference = int(round(score.grade, 1) + 0.5) if target is None else check_target(target)
    analysis = grader.analyzer.analyze([text])
    features = model.load.transform(analysis)[0]
    words = word_spans(grader.analyzer, text)
    text_load = _TextLoad(model, analysis, features, reference)
    spans = sentence_spans(analysis, words)
    sentences, is_hard = text_load.sentences(spans)
    hard = [sentence for sentence, chosen in zip(sentences, is_hard, strict=True) if chosen]
    return Explanation(
        text=text,
        score=score,
        target=target,
        reference=reference,
        mended=mend_lines(text, analysis.pack),
        reasons=reasons(model.scale, features, score.grade, reference),
        hard_sentences=sorted(hard, key=lambda sentence: -sentence.gain),
        hard_words=text_load.hard_words(words),
        sections=text_load.sections(spans),
        sentences=sentences,
    )


class _TextLoad:
    """A text's score is the mean of its words' scores, so each part's share of it is exact."""

    def __init__(
        self, model: GradeModel, analysis: Analysis, features: Floats, reference: float
    ) -> None:
        self._load, self._scale = model.load, model.scale
        self._analysis = analysis
        self._reference = reference
        self._score = float(features @ model.scale.weights)
        self._in_prose = in_prose(analysis)
        self._words = int(analysis.sentence_lengths[self._in_prose].sum())

    def _gains(self, excess: Array) -> list[float]:
        """What the grade would fall by if each of these sums of word scores were taken out."""
        scores = np.append([self._score], self._score - excess / self._words)
        grades = self._scale.unbounded(scores)
        return list((grades[0] - grades[1:]).round(6).tolist())

    def _scores_of_parts(self, sentence_bounds: Ints) -> Floats:
        parts = replace(self._analysis, text_sentences=sentence_bounds)
        return self._load.transform(parts) @ self._scale.weights

    def sentences(self, spans: list[Span]) -> tuple[list[Passage], Bools]:
        lengths = self._analysis.sentence_lengths
        scores = self._scores_of_parts(np.arange(len(spans) + 1))
        grades = self._scale.unbounded(scores)
        excess = np.maximum(scores - at_grade(self._scale.knots, self._reference), 0)
        gains = self._gains(lengths * excess * self._in_prose)
        is_hard = (grades >= self._reference + HARD_MARGIN) & (lengths >= SHORTEST_HARD_SENTENCE)
        rows = zip(spans, lengths.tolist(), bounded(grades).round(1).tolist(), gains, strict=True)
        passages = [Passage(*span, words, grade, gain) for span, words, grade, gain in rows]
        return passages, is_hard & self._in_prose

    def hard_words(self, spans: list[Span]) -> list[HardWord]:
        analysis, table = self._analysis, self._analysis.table
        values = self._load.token_values(analysis)
        excess = (values - self._load.name_values) @ self._scale.weights[: len(WORD_FEATURES)]
        least = at_grade(self._scale.hard_levels, self._reference)
        is_hard = (analysis.values(self._load.hardness) >= least) & (excess > 0)
        is_hard &= self._in_prose.repeat(analysis.sentence_lengths) & ~_seem_names(analysis)
        stem = analysis.pack.stem or str
        by_stem: dict[str, list[int]] = {}
        for place in np.flatnonzero(is_hard).tolist():
            by_stem.setdefault(stem(table.lower[analysis.tokens[place]]), []).append(place)
        gains = self._gains(np.array([excess[places].sum() for places in by_stem.values()]))
        found = [
            HardWord(self._usual_spelling(places), len(places), gain, [spans[p] for p in places])
            for places, gain in zip(by_stem.values(), gains, strict=True)
        ]
        return sorted(found, key=lambda word: -word.gain)

    def _usual_spelling(self, places: list[int]) -> str:
        spellings = self._analysis.table.spellings.strings
        counts: Counter[str] = Counter(
            spellings[token] for token in self._analysis.tokens[places].tolist()
        )
        return max(counts, key=lambda spelling: (spelling.islower(), counts[spelling]))

    def sections(self, spans: list[Span]) -> list[Passage]:
        starts = self._analysis.sentence_bounds
        count = min(int(starts[-1]) // SECTION_WORDS, MOST_SECTIONS)
        if count < 2:
            return []
        size = starts[-1] / count
        # A heading or a paragraph draws a cut that would fall near it.
        text = self._analysis.texts[0]
        gaps = (text[before[1] : after[0]] for before, after in pairwise(spans))
        pull = np.array([0, *("\n" in gap for gap in gaps)]) * 0.2 + ~self._in_prose * 0.25
        cuts = [np.argmin(abs(starts[:-1] / size - part) - pull) for part in range(1, count)]
        bounds = np.unique([0, *cuts, len(spans)])
        grades = bounded(self._scale.unbounded(self._scores_of_parts(bounds))).round(1).tolist()
        return [
            Passage(spans[first][0], spans[after - 1][1], int(starts[after] - starts[first]), grade)
            for first, after, grade in zip(bounds, bounds[1:], grades, strict=False)
        ]


def _seem_names(analysis: Analysis) -> Bools:
    """Words that have a capital inside a sentence, in a language whose nouns have none."""
    if analysis.pack.capitalizes_nouns:
        return np.zeros(len(analysis.tokens), bool)
    inside = analysis.values(columns.is_capitalized)
    inside[analysis.sentence_bounds[:-1]] = False
    return np.isin(analysis.tokens, analysis.tokens[inside])
