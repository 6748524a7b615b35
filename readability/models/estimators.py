"""The engine as scikit-learn estimators that take raw strings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, TransformerMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from readability.analysis import Analyzer
from readability.arrays import Array, Floats
from readability.features.block import Feature, Matrix, side_by_side
from readability.features.language import common_language
from readability.features.rows import Rows
from readability.features.scaling import scale
from readability.features.target import Target
from readability.language import LanguagePack, Tokenizer, get_pack
from readability.models.predictor import Classifier, Predictions
from readability.models.setup import Options, Setup
from readability.models.training import train


def _texts(X: Iterable[str]) -> list[str]:
    if isinstance(X, str):
        raise TypeError("Give a list of texts, not one string.")
    return list(X if getattr(X, "ndim", 1) == 1 else column_or_1d(X))


@dataclass(eq=False, repr=False, kw_only=True)
class _OnTexts(BaseEstimator):  # type: ignore[misc]
    """The parameters are the command line's options, and None is an option left out."""

    lang: str | LanguagePack | None = None
    tokenizer: str | Tokenizer | None = None
    dictionary: Sequence[str] = ()
    features: str | Sequence[str | Feature] | None = None
    select: str | None = None
    terms: int | None = None
    ngrams: str | int | Sequence[int] | None = None
    char_ngrams: str | int | Sequence[int] | None = None
    form: str | None = None
    stop_words: bool | None = None
    whole_words: bool | None = None
    weighting: str | None = None
    min_texts: int | None = None
    reference: str | None = None
    scaling: str | None = None
    seed: int = 0

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _setup(self, **overrides: Any) -> Setup:
        known = {field.name: getattr(self, field.name, None) for field in fields(Options)}
        given: dict[str, Any] = {name: value for name, value in known.items() if value is not None}
        return Options(**given | overrides).setup()

    def _training_rows(self, X: Iterable[str]) -> Rows:
        texts = _texts(X)
        pack = get_pack(self.lang) if self.lang else common_language(texts)[0]
        # A pack's code pickles; the pack itself need not.
        self.language_ = pack if pack is self.lang else pack.code
        return self._rows(texts)

    def _rows(self, X: Iterable[str]) -> Rows:
        check_is_fitted(self)
        # Shared, so that each fit of a grid search finds the words already known.
        analyzer = Analyzer.shared(get_pack(self.language_), self.tokenizer, (*self.dictionary,))
        return Rows.of(analyzer, _texts(X))


@dataclass(eq=False, repr=False, kw_only=True)
class _Trained(_OnTexts):
    classifier: str | Classifier | None = None
    settings: Mapping[str, Any] | None = None
    recipe: str | None = None
    validate: bool = False
    """Whether to calibrate a named classifier on held-out texts, which takes more fits."""

    def _train(self, rows: Rows, target: Target) -> Self:
        check_consistent_length(rows.texts, target.values)
        self.model_ = train(rows, target, self._setup(), seed=self.seed, validate=self.validate)
        return self

    def _apply(self, X: Iterable[str]) -> Predictions:
        rows = self._rows(X)
        return self.model_.apply(rows)

    def save(self, path: str | PathLike[str]) -> None:
        """As a model file, for `readability.load` and the command line."""
        check_is_fitted(self)
        self.model_.save(path)


@dataclass(eq=False, repr=False, kw_only=True)
class TextClassifier(ClassifierMixin, _Trained):  # type: ignore[misc]
    labels: str | None = None
    """Overrules whether labels are taken as "nominal" or "ordinal"."""
    order: Sequence[Any] = ()

    def fit(self, X: Iterable[str], y: Any, groups: Any = None) -> Self:
        rows, given = self._training_rows(X), column_or_1d(y, warn=True)
        how: dict[str, Any] = {"order": list(self.order), "groups": groups}
        target = Target.of(given.tolist(), self.labels, **how)
        if target.kind == "continuous":
            target = Target.of(given.tolist(), "ordinal", **how)
        # scikit-learn's scorers expect sorted classes, whatever their natural order.
        self.classes_ = np.unique(given)
        self._columns = np.array([self.classes_.tolist().index(one) for one in target.labels])
        return self._train(rows, target)

    def predict(self, X: Iterable[str]) -> Array:
        values = self._apply(X).values
        labels: Array = self.classes_[self._columns[values]]
        return labels

    def predict_proba(self, X: Iterable[str]) -> Floats:
        found = self._apply(X)
        chances = np.zeros((len(found.values), len(self.classes_)))
        chances[:, self._columns] = found.chances
        return chances


@dataclass(eq=False, repr=False, kw_only=True)
class TextRegressor(RegressorMixin, _Trained):  # type: ignore[misc]
    def fit(self, X: Iterable[str], y: Any, groups: Any = None) -> Self:
        target = Target.of(column_or_1d(y, warn=True).tolist(), "continuous", groups=groups)
        return self._train(self._training_rows(X), target)

    def predict(self, X: Iterable[str]) -> Floats:
        return self._apply(X).values


@dataclass(eq=False, repr=False, kw_only=True)
class TextFeatures(TransformerMixin, _OnTexts):  # type: ignore[misc]
    """Terms unless `features` names others. Unscaled unless `scaling` is given.

    `fit_transform` is not `fit` and then `transform`: training texts get cross-fitted perplexities.
    """

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> Matrix:
        rows = self._training_rows(X)
        target = None
        if y is not None:
            given = column_or_1d(y)
            target = Target.of(given.tolist(), None if given.dtype.kind == "f" else "nominal")
        setup = self._setup(classifier="svm")  # Any but auto, so that the features are settled.
        fitted = [feature.fit(rows, target) for feature in setup.features]
        if setup.scaling:
            fitted = [scale(block, matrix, setup.scaling) for block, matrix in fitted]
        self.blocks_ = [block for block, _ in fitted]
        return side_by_side([matrix for _, matrix in fitted])

    def transform(self, X: Iterable[str]) -> Matrix:
        rows = self._rows(X)
        return side_by_side([block.transform(rows) for block in self.blocks_])

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        check_is_fitted(self)
        return np.array([name for block in self.blocks_ for name in block.names], object)
