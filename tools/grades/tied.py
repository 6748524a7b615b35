"""The Spanish, German and Thai grade models, tied to the English scale by translations."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readability.arrays import Bools, Floats, Ints
from readability.features.reading_load import NAMES, ReadingLoad
from readability.grading.calibration import calibrate, fit_weights
from readability.grading.reasons import at_grade
from readability.models.grade_scale import GradeScale
from tools.corpora import Corpora, Row, fold_of
from tools.grades.english import English
from tools.grades.table import LEVEL, LOG_LENGTH, Freedom, Table, Texts
from tools.grades.word_traits import Vocabulary, age_traits, carry_over, school_stages

FREEDOM = Freedom(shape=10, vector=1.5, word=1.5, lemma=1.5)
CARRIED_SHARE = 0.3
"""How much of a word's level comes straight from the English words that mean the like."""
STAGE_SHARE = 0.5
"""How much of a Thai word's level comes from the school stage of the books that use it."""
UNEDITED = ("th-wisesight-sentiment", "de-merlin")
"""Posts and learners' essays, whose misspellings are not typical of any grade."""
EXTRA_DOUBT = {"es": 1.25, "de": 1.15, "th": 1.5}


@dataclass(frozen=True)
class Rated:
    """A corpus whose labels people gave, as numbers that rise with difficulty."""

    name: str
    weight: float
    values: dict[object, float] | None = None
    are_grades: bool = False


RATED = {
    "de": (
        # The readers that each encyclopedia is written for: beginners, ages 6 to 12, adults.
        Rated("de-lexica", 1.0, {1: 2.2, 2: 5.0, 3: 12.5}, are_grades=True),
        Rated("de-textcomplexity", 1.5),
    ),
    "es": (Rated("es-cohmetrix", 12.0, {"simple": 0, "complex": 1}),),
    "th": (),
}


def translations(corpora: Corpora, code: str) -> list[Row]:
    """Texts in the language, each with the English text of the same work as `original`."""
    pairs = []
    for name in ("parallel-xquad", "parallel-lida"):
        rows = corpora.read_for_fitting(name)
        english = {row["work"]: row["text"] for row in rows if row["language"] == "en"}
        own = (row for row in rows if row["language"] == code)
        pairs += [{**row, "corpus": name, "original": english[row["work"]]} for row in own]
    if (corpora.folder / f"{code}-storybooks.jsonl.gz").exists():
        english = {row["id"][-4:]: row["text"] for row in corpora.read_for_fitting("en-storybooks")}
        pairs += [
            {**row, "corpus": f"{code}-storybooks", "original": english[row["id"][-4:]]}
            for row in corpora.read_for_fitting(f"{code}-storybooks")
        ]
    return pairs


def _equate(values: Floats, reference: Floats) -> tuple[float, float]:
    """The slope and offset that give values the reference's mean and spread."""
    slope = float(reference.std() / values.std())
    return slope, float(reference.mean() - slope * values.mean())


@dataclass(frozen=True)
class TiedFit:
    corpora: Corpora
    english: English
    vocabulary: Vocabulary
    passages: list[Row]

    @property
    def code(self) -> str:
        return self.vocabulary.pack.code

    @cached_property
    def carried(self) -> Floats:
        source = self.english.table.vocabulary
        levels = self.english.load.levels[:-1].astype(float)
        is_plain = ~source.pack.lexicon.proper[:-1] & (source.zipf >= 2.5)
        return carry_over(source, np.where(is_plain, levels, np.nan), self.vocabulary)

    @cached_property
    def table(self) -> Table:
        ages = carry_over(self.english.table.vocabulary, self.english.ages, self.vocabulary)
        traits = np.column_stack([age_traits(ages), self.carried / 3])
        if self.code == "th":
            ages = (ages + 3.5 * self.stages) / 2
        return Table(self.vocabulary, traits, ages, FREEDOM)

    @cached_property
    def stages(self) -> Floats:
        return school_stages(self.corpora, self.vocabulary)

    @cached_property
    def pairs(self) -> list[Row]:
        return translations(self.corpora, self.code)

    @cached_property
    def rated(self) -> list[Row]:
        return [
            {
                **row,
                "corpus": corpus.name,
                "value": (corpus.values or {}).get(row["label"], row["label"]),
            }
            for corpus in RATED[self.code]
            for row in self.corpora.read_for_fitting(corpus.name)
        ]

    @cached_property
    def rows(self) -> list[Row]:
        return self.pairs + self.rated + self.passages

    @cached_property
    def texts(self) -> Texts:
        return self.table.read([row["text"] for row in self.rows])

    @cached_property
    def originals(self) -> Floats:
        return self.english.features([pair["original"] for pair in self.pairs])

    def fit(self, held_out: int | None = None) -> tuple[ReadingLoad, GradeScale]:
        """With `held_out`, no row of that fold's groups takes any part."""
        used = np.array([fold_of(row["group"]) != held_out for row in self.rows])
        paired = np.flatnonzero(used[: len(self.pairs)])
        wanted = self.originals[paired] @ self.english.scale.weights
        features = self.texts.features
        has_sentences = not self.vocabulary.pack.sentences.end_at_spaces
        structure, _ = fit_weights(
            features[paired],
            self.originals[paired] @ self.english.structure,
            ["syllables", "log_sentence_length"] if has_sentences else ["syllables"],
        )

        # First what the teacher judged, put on the English scale beside the structure.
        is_passage = np.arange(len(self.rows)) >= len(self.pairs) + len(self.rated)
        judged = np.array([row.get("teacher", 0.0) for row in self.rows])
        levels, per_length = self.table.fit(self.texts, judged, 1.0 * (is_passage & used))
        levels = self._blend(levels, is_passage & used)
        guessed = self.texts.shares @ levels + per_length * features[:, LOG_LENGTH]
        slope, offset = _equate(guessed[paired], wanted - features[paired] @ structure)
        weights = structure.copy()
        weights[LOG_LENGTH] += slope * max(per_length, 0)
        levels = slope * levels + offset

        # Then what people rated, and the translations, correct that.
        if self.rated:
            scores = self.texts.shares @ levels + features @ weights
            misses, importance = self._misses(scores, used, paired, wanted)
            corrections, per_length = self.table.fit(self.texts, misses, importance)
            levels += corrections
            weights[LOG_LENGTH] = max(0, weights[LOG_LENGTH] + per_length)
        weights[LEVEL] = 1
        load = self.table.block(levels, self.texts)
        return load, self._scale(load, weights, paired, wanted, is_passage & used)

    def _blend(self, levels: Floats, passages: Bools) -> Floats:
        """Add what the passages are too few or too adult to show."""
        priors = [(CARRIED_SHARE, self.carried)]
        if self.code == "th":
            priors.append((STAGE_SHARE, self.stages))
        shares = self.texts.shares[passages]
        for share, prior in priors:
            rare, middling = (
                np.quantile(prior, 0.6),
                np.average(prior, weights=self.vocabulary.zipf**8),
            )
            padded = np.append(prior, [rare, middling])
            slope, offset = _equate(shares @ padded, shares @ levels)
            levels = (1 - share) * levels + share * (slope * padded + offset)
        return levels

    def _misses(
        self, scores: Floats, used: Bools, paired: Ints, wanted: Floats
    ) -> tuple[Floats, Floats]:
        """How far each text's score is from where its label puts it, and how much that matters."""
        misses, importance = np.zeros(len(scores)), np.full(len(scores), 0.05) * used
        misses[paired], importance[paired] = wanted - scores[paired], 2.0
        for corpus in RATED[self.code]:
            is_own = [row["corpus"] == corpus.name and "value" in row for row in self.rows]
            places = np.flatnonzero(used & is_own)
            values = np.array([self.rows[place]["value"] for place in places], float)
            if corpus.are_grades:
                targets = np.array([at_grade(self.english.scale.knots, grade) for grade in values])
            else:
                slope, offset = _equate(values, scores[places])
                targets = slope * values + offset
            misses[places], importance[places] = targets - scores[places], corpus.weight
        return misses, importance

    def _scale(
        self, load: ReadingLoad, weights: Floats, paired: Ints, wanted: Floats, passages: Bools
    ) -> GradeScale:
        features = load.transform(self.texts.analysis)
        slope, offset = _equate(features[paired] @ weights, wanted)
        difficulty, _ = fit_weights(
            features[paired],
            self.english.scale.difficulties(self.originals[paired]),
            [name for name, weight in zip(NAMES, weights, strict=True) if weight],
        )
        per_unit, shift = _equate(
            features[paired] @ difficulty, self.english.scale.difficulties(self.originals[paired])
        )
        is_edited = [row["corpus"] not in UNEDITED for row in self.rows]
        examples = np.append(paired, np.flatnonzero(passages & is_edited)[::2])
        return calibrate(
            load,
            self.texts.analysis.take(examples),
            weights=slope * weights,
            knots=self.english.scale.knots - offset,
            errors=self.english.scale.errors * EXTRA_DOUBT[self.code],
            difficulty=(per_unit * difficulty, shift),
            checked=False,
        )

    def out_of_fold(self) -> Iterator[Row]:
        """Each translation and rated text, graded by a model that saw nothing of its group."""
        labelled = self.pairs + self.rated
        for fold in range(5):
            load, scale = self.fit(fold)
            places = np.flatnonzero([fold_of(row["group"]) == fold for row in labelled])
            grades = scale.grades(load.transform(self.texts.analysis.take(places)))
            for place, grade in zip(places, grades.tolist(), strict=True):
                row = labelled[place]
                yield {"corpus": row["corpus"], "id": row["id"], "grade": round(grade, 2)}
