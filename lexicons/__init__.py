"""Word data and grade models, a folder a language. LICENSES.md gives their origins and terms."""

from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
DEFAULT_LANGUAGE = "en"
"""The pack whose messages stand in for any that another pack lacks."""

# Papers' set-ups, kept out of the engine because some are named after a language.
# Each is a set of `Options`, which a user's own overrule.
RECIPES: dict[str, dict[str, Any]] = {
    "thai-svm": {
        "features": "terms,shallow,perplexity",
        "basic_shallow": True,
        "weighting": "tf",
        "select": "mi",
        "terms": 4000,
        "scaling": "range",
        "classifier": "svm-ovo",
    },
    "comprehension": {
        "features": "lsa,connectives",
        "scaling": "range",
        "classifier": "svm-rbf",
        "settings": {"c": 1000, "gamma": 0.9},
    },
    "verbal-level": {"features": "terms", "select": "mi", "terms": 500, "classifier": "rocchio"},
}
