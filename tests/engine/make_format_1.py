"""How the models in format-1/ were made. They stand for users' files, so never make them again."""

import json
from pathlib import Path

from samples import LEVELS, read, rows_of

from readability.features.target import Target
from readability.models.setup import Options
from readability.models.training import train

FOLDER = Path(__file__).parent / "format-1"
TEXTS = ["The dog can run.", "Considerable evidence contradicts the prevailing interpretation.", ""]
MODELS = {
    "auto": {"features": "terms,characters,shallow,length", "char_ngrams": "2", "terms": 40},
    "rbf": {"classifier": "svm-rbf", "features": "formulas,terms", "form": "stem", "terms": 20},
    "perplexity": {"recipe": "thai-svm", "terms": 20},
    "knn": {"classifier": "knn", "ngrams": "1-2", "weighting": "binary", "min_texts": 3},
    "tree": {"classifier": "tree", "features": "shallow"},
    "rocchio": {"recipe": "verbal-level", "terms": 30, "stop_words": False},
    "scores": {"classifier": "ridge", "features": "shallow"},
}

if __name__ == "__main__":
    texts, labels = (column[::2] for column in read(LEVELS))
    expected = {}
    for name, options in MODELS.items():
        scores = [len(text) / 7 for text in texts]
        target = Target.of(scores if name == "scores" else labels)
        model = train(rows_of(texts), target, Options(**options).setup())
        model.save(FOLDER / f"{name}.model")
        expected[name] = model.predict(TEXTS)
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n")
