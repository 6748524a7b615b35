"""Grade levels and text categorization in many languages, offline."""

import importlib
from typing import Any

# Each name is imported on first use, so that grading never waits for scikit-learn.
_HOMES = {
    "Score": "readability.grading.score",
    "explain": "readability.grading.scoring",
    "score": "readability.grading.scoring",
    "score_many": "readability.grading.scoring",
    "words": "readability.grading.scoring",
    "TextClassifier": "readability.models.estimators",
    "TextFeatures": "readability.models.estimators",
    "TextRegressor": "readability.models.estimators",
    "benchmark": "readability.reports.benchmark_folder",
    "load": "readability.models.file",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(_HOMES[name]), name)
    return value
