"""Choosing features and a classifier by how they do on held-out training texts."""

from dataclasses import replace

from readability.features.block import Feature
from readability.features.shallow import Length, Shallow
from readability.features.terms import Terms
from readability.models.fitting import Fitter
from readability.models.ridge import Ridge
from readability.models.setup import Setup
from readability.models.svm import Svm
from readability.models.trials import Fitted, try_setups

WORDS = Terms(ngrams=(1, 2), min_texts=2)
CHARACTERS = Terms(unit="character", ngrams=(2, 5), min_texts=2)


def choose(fitter: Fitter, setup: Setup) -> Fitted:
    ordered = fitter.target.kind != "nominal"
    features: tuple[Feature, ...] = (WORDS, CHARACTERS)
    features += (Shallow(), Length()) if ordered else ()
    base = replace(setup, features=setup.features or features, dense_weight=0.3)
    classifiers = [Ridge(1), Ridge(3)] if ordered else [Svm(0.3), Svm(1)]
    setups = [replace(base, classifier=classifier) for classifier in classifiers]
    trials = try_setups(fitter, setups)
    best = max(range(len(trials)), key=lambda index: trials[index].merit, default=0)
    chosen = trials[best] if trials else None
    return Fitted(*fitter.fit(setups[best]), str(setups[best]), chosen, tuple(trials))
