"""The set-ups of a benchmark: every combination of its axes, each once and with a short name."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from readability.errors import UsageError
from readability.evaluation.grid_settings import AXES, TERM_AXES, Settings
from readability.evaluation.own_estimators import OwnEstimator
from readability.features.terms import DEFAULT_SELECTED, Terms
from readability.models.setup import AUTO, Options, Setup
from readability_lexicons import RECIPES

DEFAULT_CLASSIFIERS = ("svm", "nb", "knn", "rocchio", "logistic")
MOST_SETUPS = 1000


@dataclass(frozen=True)
class Entry:
    name: str
    classifier: str
    features: str
    """With the options in which it differs from other entries."""
    setup: Setup
    select: str | None = None
    terms: int | None = None

    @property
    def own(self) -> OwnEstimator | None:
        classifier = self.setup.classifier
        return classifier if isinstance(classifier, OwnEstimator) else None

    def suits(self, label_kind: str) -> bool:
        return label_kind in getattr(self.setup.classifier, "kinds", [label_kind])


def entries_of(grids: Sequence[Settings], seed: int, own: Sequence[OwnEstimator]) -> list[Entry]:
    found: dict[Setup, Settings] = {}
    for grid in grids:
        for choice in _choices(grid, [one for one in own if not one.takes_text]):
            found.setdefault(_setup(choice, seed), choice)
    if len(found) > MOST_SETUPS:
        raise _too_many(len(found))
    relevant = {setup: _relevant(setup, choice) for setup, choice in found.items()}
    varying = {
        axis
        for axis in ("recipe", *TERM_AXES, "scaling")
        if len({choice.get(axis) for choice in relevant.values() if axis in choice}) > 1
    }
    entries = [_entry(setup, choice, varying) for setup, choice in relevant.items()]
    entries += [Entry(one.name, one.name, "text", Setup((), one)) for one in own if one.takes_text]
    names = unique([entry.name for entry in entries])
    return [replace(entry, name=name) for entry, name in zip(entries, names, strict=True)]


def unique(names: Sequence[str]) -> list[str]:
    used: Counter[str] = Counter()
    result = []
    for name in names:
        while used[name]:
            used[name] += 1
            name = f"{name} #{used[name]}"
        used[name] = 1
        result.append(name)
    return result


def _choices(grid: Settings, own: Sequence[OwnEstimator]) -> Iterator[Settings]:
    named = grid.get("classifiers") or ([None] if "recipe" in grid else DEFAULT_CLASSIFIERS)
    axes = {axis: grid.get(axis, [None]) for axis in AXES} | {"classifiers": [*named, *own]}
    # Many combinations are one set-up, such as shallow features at each number of terms.
    if (count := math.prod(map(len, axes.values()))) > 20 * MOST_SETUPS:
        raise _too_many(count)
    return (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))


def _too_many(count: int) -> UsageError:
    return UsageError(f"The grid has {count:,} set-ups, and the most is {MOST_SETUPS:,}. Split it.")


def _setup(choice: Settings, seed: int) -> Setup:
    options = dict(choice)
    classifier, settings = options.pop("classifiers"), {}
    if isinstance(classifier, str):
        classifier, *pairs = re.split(r"[\s:]+", classifier)
        if "=" in classifier or not all("=" in pair for pair in pairs):
            raise UsageError(
                f"{choice['classifiers']!r} is no classifier. Part classifiers with commas, and "
                "add settings after colons: svm:c=0.5,knn:k=5."
            )
        settings = dict(pair.split("=", 1) for pair in pairs)
    if keeps_all := options["terms"] == "all":
        options |= {"terms": None, "select": None}
    setup = Options(**options, classifier=classifier, settings=settings, seed=seed).setup()
    if not keeps_all:
        return setup
    features = (
        replace(one, select=None, limit=DEFAULT_SELECTED) if isinstance(one, Terms) else one
        for one in setup.features
    )
    return replace(setup, features=tuple(features))


def _terms_of(setup: Setup) -> Terms | None:
    return next((one for one in setup.features if isinstance(one, Terms)), None)


def _relevant(setup: Setup, choice: Settings) -> Settings:
    if _terms_of(setup):
        return choice
    unused = [axis for axis in TERM_AXES if not any(hasattr(one, axis) for one in setup.features)]
    return {axis: value for axis, value in choice.items() if axis not in unused}


def _entry(setup: Setup, choice: Mapping[str, Any], varying: set[str]) -> Entry:
    classifier, terms = str(setup.classifier or AUTO), _terms_of(setup)
    recipe = RECIPES.get((choice["recipe"] or "").lower(), {})
    implied = "terms,characters" if choice.get("char_ngrams") else "terms" if terms else AUTO
    blocks = (choice["features"] or recipe.get("features", implied)).lower().replace("+", ",")
    notes = [
        f"{axis}={str(value).lower()}"
        for axis, value in choice.items()
        if axis in varying and value is not None
    ]
    features = "+".join(filter(None, map(str.strip, blocks.split(","))))
    features += f" ({', '.join(notes)})" if notes else ""
    name = classifier if features == AUTO else f"{classifier} on {features}"
    if terms and terms.select:
        name += f", {terms.limit} by {terms.select}"
        return Entry(name, classifier, features, setup, terms.select, terms.limit)
    return Entry(name, classifier, features, setup)
