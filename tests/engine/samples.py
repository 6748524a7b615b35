"""Small corpora for the engine's tests."""

import csv
from pathlib import Path

import numpy as np

from readability.analysis import Analyzer
from readability.features.rows import Rows
from readability.features.target import Target

EXAMPLES = Path(__file__).parents[2] / "examples"
LEVELS = Path(__file__).with_name("levels.csv")  # The format-1 models were trained on this.
TOPICS = EXAMPLES / "topics.csv"


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file))
    return [row["text"] for row in table], [row["label"] for row in table]


def write(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def rows_of(texts, language="en"):
    return Rows.of(Analyzer(language), texts)


def levels():
    texts, labels = read(LEVELS)
    return rows_of(texts), Target.of(labels)


def invented(count, classes=3, signal=0.25, seed=0):
    """Texts of made-up words, of which a share comes from a stock that only their class uses."""
    random = np.random.default_rng(seed)
    stock = ["".join(random.choice(list("aeioubdgklmnprst"), 3 + n % 5)) for n in range(900)]
    labels = np.arange(count) % classes

    def word(label):
        is_own = random.random() < signal
        return stock[20 * label + random.integers(20) if is_own else random.integers(200, 900)]

    def sentence(label):
        return " ".join(word(label) for _ in range(random.integers(5, 12))).capitalize() + "."

    return [" ".join(sentence(label) for _ in range(3)) for label in labels], labels.tolist()
