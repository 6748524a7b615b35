"""Fitting a pack's grade model from as few as some dozens of texts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from readability.analysis import Analysis, Analyzer
from readability.arrays import Floats, Ints
from readability.errors import InputError, LanguageError
from readability.features.reading_load import NAMES, WORD_FEATURES, ReadingLoad
from readability.grading.calibration import calibrate, fit_weights
from readability.grading.grader import bundled_model
from readability.grading.word_levels import fit_levels, word_shares
from readability.language import LanguagePack, get_pack
from readability.language.lexicon import WordIndex
from readability.models.grade_scale import GRADES, bounded
from readability.models.model import Model
from readability.models.provenance import Probe
from readability_lexicons import DEFAULT_LANGUAGE

FEWEST_TEXTS = 20
FOLDS = 5
FEWEST_USES = 3
"""In how many texts a word that the lexicon lacks must occur to get a level of its own."""
WORD_FREEDOMS = (0, 4, 8, 16)
"""How far single words' levels may stray from their first guess; held-out texts choose."""
HARD_SHARE = 0.1
_WEIGHED = ("syllables", "long_words", "rare_words", "word_level", "log_sentence_length")
_LEVEL = NAMES.index("word_level")


def grades_of_originals(originals: Sequence[str], pack: LanguagePack) -> tuple[Floats, float]:
    """The grades for their translations to learn, and the standard error that those carry."""
    model = bundled_model(pack)
    if model is None:
        raise LanguageError(
            f"The originals are in {pack.name}, which has no grade model. "
            "Use originals in a language for which `readability languages` lists one."
        )
    grades = model.scale.grades(model.load.transform(Analyzer.shared(pack).analyze(originals)))
    return grades, float(np.interp(grades, GRADES, model.scale.errors).mean())


def _first_guess(texts: Analysis) -> ReadingLoad:
    """Before any label is seen: a word is the harder the rarer and the longer it is."""
    lexicon = texts.pack.lexicon
    uses = Counter(w for at in range(len(texts)) for w in set(map(str.lower, texts.words(at))))
    recurring = sorted(word for word, count in uses.items() if count >= FEWEST_USES)
    words = list(dict.fromkeys([*lexicon.index.words, *recurring]))
    rarity = np.clip(6 - np.append(lexicon.zipf[lexicon.index.rows(words)], [0]), 0, 4)
    usual_length = np.mean([len(word) for word in uses])
    lengths = np.append([len(word) for word in words], 1.3 * usual_length) / usual_length
    levels = rarity * bool(lexicon.index.words) + 2 * np.minimum(lengths, 2)
    load = ReadingLoad(words, levels, np.inf, np.zeros(len(WORD_FEATURES)))
    return replace(load, name_values=np.median(load.token_values(texts), axis=0))


@dataclass(frozen=True)
class _Fit:
    weights: Floats
    intercept: float
    shifts: Floats
    """In grades, for each column of the word shares."""


def _fit(features: Floats, shares: sparse.csr_array, grades: Floats, freedom: float) -> _Fit:
    weights, intercept = fit_weights(features, grades, _WEIGHED, penalty=0.01 + 3 / len(grades))
    shifts = np.zeros(shares.shape[1])
    if freedom and weights[_LEVEL]:
        left = grades - features @ weights - intercept
        own = sparse.eye_array(len(shifts), format="csr") * float(freedom)
        nothing = np.zeros((len(left), 1))
        shifts = fit_levels(shares, nothing, left, np.ones(len(left)), [(own, None)])[0]
        intercept -= float((shares @ shifts).mean())
    return _Fit(weights, intercept, shifts)


def _folds(groups: Sequence[object], seed: int) -> Ints:
    names, group_of = np.unique(list(map(str, groups)), return_inverse=True)
    if len(names) < FOLDS:
        raise InputError(f"The texts are in {len(names)} groups. At least {FOLDS} are needed.")
    folds: Ints = np.random.default_rng(seed).permutation(len(names))[group_of] % FOLDS
    return folds


def _difficulty_line() -> tuple[float, float]:
    """Difficulty's slope and offset against the grade, so that its unit is the same everywhere."""
    model = bundled_model(get_pack(DEFAULT_LANGUAGE))
    typical = model.scale.difficulties(model.scale.typical) if model else GRADES
    slope, offset = np.polyfit(GRADES, typical, 1)
    return float(slope), float(offset)


def fit_grade_model(
    analyzer: Analyzer,
    texts: Sequence[str],
    grades: Floats,
    groups: Sequence[object] | None = None,
    *,
    label_error: float = 0,
    seed: int = 0,
) -> Model:
    """`label_error` is the standard error of grades that are themselves a model's estimates."""
    if len(texts) < FEWEST_TEXTS:
        raise InputError(f"There are {len(texts)} texts. At least {FEWEST_TEXTS} are needed.")
    analysis = analyzer.analyze(texts)
    if not analysis.word_counts.all():
        raise InputError(f"Text {analysis.word_counts.argmin() + 1} has no words. Take it out.")
    load = _first_guess(analysis)
    features, shares = load.transform(analysis), word_shares(analysis, WordIndex(load.words))
    folds = _folds(groups or texts, seed)

    def held_out_misses(freedom: float) -> Floats:
        guesses = np.zeros(len(grades))
        for fold in range(FOLDS):
            known, new = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
            fit = _fit(features[known], shares[known], grades[known], freedom)
            guesses[new] = features[new] @ fit.weights + shares[new] @ fit.shifts + fit.intercept
        return bounded(guesses) - grades

    tried = {freedom: held_out_misses(freedom) for freedom in WORD_FREEDOMS}
    freedom, misses = min(tried.items(), key=lambda pair: float(pair[1] @ pair[1]))
    error = float(np.sqrt(np.mean(misses**2)))
    fit = _fit(features, shares, grades, freedom)
    if error >= grades.std() or not fit.weights.any():
        raise InputError(
            "These texts teach nothing: giving each the mean grade does as well as a model. "
            "Use texts from easy to hard, and see that a higher label means a harder text."
        )
    load = _with_shifts(load, fit, analysis)
    slope, offset = _difficulty_line()
    scale = calibrate(
        load,
        analysis,
        weights=fit.weights,
        knots=GRADES - fit.intercept,
        errors=np.full(len(GRADES), np.hypot(error, label_error)),
        difficulty=(slope * fit.weights, slope * fit.intercept + offset),
        checked=not label_error,
    )
    return Model(
        language=analyzer.pack.code,
        tokenizer=str(analyzer.tokenizer),
        blocks=[load],
        predictor=scale,
        label_kind="continuous",
        training={
            "setup": "grade model",
            "texts": len(texts),
            "grade_range": [float(grades.min()), float(grades.max())],
            "mean_error": float(np.abs(misses).mean()),
            "mean_error_of_guessing": float(np.abs(grades - grades.mean()).mean()),
            "within_one_grade": float((np.abs(misses) <= 1).mean()),
        },
        probe=Probe.of(analyzer),
    )


def _with_shifts(load: ReadingLoad, fit: _Fit, texts: Analysis) -> ReadingLoad:
    shifts = fit.shifts / (fit.weights[_LEVEL] or 1)
    name_values = load.name_values.copy()
    name_values[_LEVEL] += shifts[-1]
    levels = (load.levels + shifts[:-1]).astype(np.float32)
    load = replace(load, levels=levels, name_values=name_values)
    hard_level = np.quantile(load.token_values(texts)[:, _LEVEL], 1 - HARD_SHARE)
    return replace(load, hard_level=float(hard_level))
