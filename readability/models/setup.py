"""What to train: features and a classifier, and the names by which users ask for them."""

import importlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from readability.errors import UsageError
from readability.features.block import Feature
from readability.features.familiarity import read_reference
from readability.features.scaling import SCALINGS
from readability.features.terms import Terms
from readability.language.registry import legacy_encodings
from readability.models.bayes import ComplementBayes, Logistic, NaiveBayes
from readability.models.kernel import KernelRidge
from readability.models.neighbours import Knn, Rocchio
from readability.models.predictor import Classifier
from readability.models.ridge import Ridge
from readability.models.svm import BayesSvm, OrdinalSvm, PairwiseSvm, RbfSvm, Svm
from readability.models.tree import Tree
from readability_lexicons import RECIPES

AUTO = "auto"
CLASSIFIERS = {
    family.name: family
    for family in (
        *(Svm, BayesSvm, PairwiseSvm, RbfSvm, OrdinalSvm, Ridge, NaiveBayes, ComplementBayes),
        *(Knn, Rocchio, Logistic, Tree, KernelRidge),
    )
}
# Besides `terms` and `characters`, which take the term options.
FEATURES = {
    "shallow": "readability.features.shallow.Shallow",
    "length": "readability.features.shallow.Length",
    "formulas": "readability.features.formulas.Formulas",
    "perplexity": "readability.features.perplexity.Perplexity",
    "embeddings": "readability.features.embeddings.Embeddings",
    "connectives": "readability.features.connectives.Connectives",
    "lsa": "readability.features.lsa.Lsa",
    "overlap": "readability.features.overlap.Overlap",
    "propositions": "readability.features.propositions.Propositions",
    "syntax": "readability.features.syntax.Syntax",
    "rare-words": "readability.features.familiarity.RareWords",
    "surprisal": "readability.features.familiarity.Surprisal",
}
REFERENCE_FEATURES = ("rare-words", "surprisal")


@dataclass(frozen=True)
class Setup:
    """`auto` chooses the classifier if there is none, and the features too if there are none."""

    features: tuple[Feature, ...] = ()
    classifier: Classifier | None = None
    scaling: str | None = None
    """Left out, it is the one that suits the classifier."""
    weights: tuple[float, ...] = ()
    """What the first blocks are multiplied by after scaling."""
    extra: tuple[Feature, ...] = ()
    """Blocks to add to `features`, or to whichever `auto` chooses."""

    @property
    def all_features(self) -> tuple[Feature, ...]:
        return (*self.features, *self.extra)

    def __str__(self) -> str:
        features = " + ".join(map(str, self.all_features))
        return f"{self.classifier or AUTO}{' on ' if features else ''}{features}"


@dataclass(frozen=True, kw_only=True)
class Options:
    """A set-up as the command line, a recipe or an estimator spells it. None means not given."""

    recipe: str | None = None
    features: str | Sequence[str | Feature] | None = None
    classifier: str | Classifier | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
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
    basic_shallow: bool | None = None
    seed: int = 0

    def setup(self) -> Setup:
        if self.recipe is not None:
            recipe = RECIPES[_known("recipe", self.recipe, RECIPES)]
            unset = {name: value for name, value in recipe.items() if getattr(self, name) is None}
            if self.classifier is None:
                unset["settings"] = {**recipe.get("settings", {}), **self.settings}
            return replace(self, recipe=None, **unset).setup()
        classifier = self._classifier()
        features = self.features
        if features is None:
            wants_terms = classifier or self._term_options() or self.ngrams
            features = ["terms"] * bool(wants_terms or self.char_ngrams)
            features += ["characters"] * bool(self.char_ngrams)
        elif isinstance(features, str):
            features = [name for name in features.replace("+", ",").split(",") if name.strip()]
            if not features:
                raise UsageError("--features is empty. Name some, such as terms,shallow.")
        scaling = self.scaling and _known("scaling", self.scaling, SCALINGS)
        blocks = tuple(dict.fromkeys(map(self._feature, features)))
        if self.reference and not set(REFERENCE_FEATURES).intersection(map(str, blocks)):
            raise UsageError("--reference is for rare-words and surprisal. Add one to --features.")
        return Setup(blocks, classifier, scaling)

    def _classifier(self) -> Classifier | None:
        if not isinstance(self.classifier, str | None):
            return self.classifier
        name = _known("classifier", self.classifier or AUTO, [AUTO, *CLASSIFIERS])
        if name == AUTO and self.settings:
            raise UsageError("auto chooses its own settings. Name a --classifier to set them.")
        return None if name == AUTO else CLASSIFIERS[name]().changed(dict(self.settings))

    def _term_options(self) -> dict[str, Any]:
        given = {
            "select": self.select or ("mi" if self.terms is not None else None),
            "limit": self.terms,
            "form": self.form,
            "stop_words": self.stop_words,
            "whole_words": self.whole_words,
            "weighting": self.weighting,
            "min_texts": self.min_texts,
        }
        return {
            name: value.lower() if isinstance(value, str) else value
            for name, value in given.items()
            if value is not None
        }

    def _feature(self, wanted: str | Feature) -> Feature:
        if not isinstance(wanted, str):
            return wanted
        name = _known("feature block", wanted, ["terms", "characters", *FEATURES])
        options = {**self._term_options(), "seed": self.seed}
        if name == "terms":
            return Terms(ngrams=_span(self.ngrams or 1), **options)
        if name == "characters":
            options = {"min_texts": 2, **options, "form": "surface", "stop_words": True}
            return Terms(unit="character", ngrams=_span(self.char_ngrams or "2-5"), **options)
        module, _, family = FEATURES[name].rpartition(".")
        special: dict[str, dict[str, Any]] = {
            "shallow": {"basic": bool(self.basic_shallow)},
            "perplexity": {"seed": self.seed},
            "lsa": {"ngrams": _span(self.ngrams or "1-2")},
        }
        if self.reference and name in REFERENCE_FEATURES:
            special[name] = {"reference": read_reference(self.reference, legacy_encodings(None))}
        feature: Feature = getattr(importlib.import_module(module), family)(**special.get(name, {}))
        return feature


def _known(what: str, name: str, choices: Sequence[str] | Mapping[str, Any]) -> str:
    tidy = name.strip().lower()
    if tidy not in choices:
        raise UsageError(f"There is no {what} {name!r}. Choose from: {', '.join(choices)}.")
    return tidy


def _span(lengths: str | int | Sequence[int]) -> tuple[int, int]:
    """From "1-2", (1, 2), or 2 for bigrams alone."""
    parts = str(lengths).replace(",", "-").split("-") if isinstance(lengths, str | int) else lengths
    try:
        low, high = map(int, [*parts, *parts] if len(parts) == 1 else parts)
    except ValueError:
        raise UsageError(f"{lengths!r} is no range of n-gram lengths. Say 1-2, or 3.") from None
    return low, high
