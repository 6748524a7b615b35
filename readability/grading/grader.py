"""Counts, formulas and grades for texts in one language."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from readability.analysis import Analysis, Analyzer
from readability.analysis.counts import NAMES, TextCounts
from readability.features.reading_load import ReadingLoad
from readability.grading.prose import why_not_prose
from readability.grading.score import Score
from readability.language import LanguagePack
from readability.models import file
from readability.models.grade_scale import GradeScale
from readability.models.model import Model

GRADE_MODEL = "grade.model"


@dataclass(frozen=True)
class GradeModel:
    """The two parts of a model that speaks in school grades."""

    load: ReadingLoad
    scale: GradeScale

    @staticmethod
    def of(model: Model) -> "GradeModel | None":
        if isinstance(model.predictor, GradeScale) and isinstance(model.blocks[0], ReadingLoad):
            return GradeModel(model.blocks[0], model.predictor)
        return None


@cache
def bundled_model(pack: LanguagePack) -> GradeModel | None:
    path = pack.lexicon.path(GRADE_MODEL)
    return GradeModel.of(file.load(path)) if path else None


@dataclass(frozen=True)
class Grader:
    analyzer: Analyzer
    model: GradeModel | None

    def scores(self, analysis: Analysis) -> list[Score]:
        pack, counts = analysis.pack, TextCounts(analysis)
        counted = [name for name in NAMES if pack.syllables or "syllables" not in name]
        totals = np.array([getattr(counts, name) for name in counted], np.int64).T.tolist()
        formulas = [formula.name for formula in pack.formulas]
        results = counts.formulas().round(3)
        values = np.where(np.isfinite(results), results, None).tolist()  # type: ignore[call-overload]
        scores = []
        for total, value, grades, problem in zip(
            totals, values, self._grades(analysis), why_not_prose(analysis), strict=True
        ):
            score = Score(pack.code) if problem else Score(pack.code, *grades)
            score.counts = dict(zip(counted, total, strict=True))
            score.formulas = dict(zip(formulas, value, strict=True))
            score.ungraded = problem or (None if self.model else "no_grade_model")
            score.checked = self.model is not None and self.model.scale.checked
            scores.append(score)
        return scores

    def _grades(self, analysis: Analysis) -> list[tuple[float, float, float, float] | tuple[()]]:
        if self.model is None:
            return [()] * len(analysis)
        scale, features = self.model.scale, self.model.load.transform(analysis)
        grades = scale.grades(features)
        shown = np.array([grades, *scale.ranges(grades, analysis.word_counts)]).round(2)
        return list(
            zip(*shown.tolist(), scale.difficulties(features).round(3).tolist(), strict=True)
        )
