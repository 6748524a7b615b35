"""Small seeded corpora that no classifier gets wholly right, and readers for the reports."""

import csv
import random

WORDS = [start + end for start in ("ba", "do", "ki", "lu", "me", "no") for end in "pqrstvwxyz"]


def corpus_rows(count=90, labels=("cats", "dogs", "fish"), seed=0):
    chance = random.Random(seed)
    rows = []
    for number in range(count):
        place = number % len(labels)
        words = chance.choices(WORDS, k=9) + chance.choices(WORDS[place * 9 :][:12], k=4)
        rows.append({"id": f"t{number}", "text": " ".join(words) + ".", "label": labels[place]})
    return rows


def write_corpus(path, rows=None):
    rows = rows or corpus_rows()
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def read_csv(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def outcome(folder):
    """All that a run found, without its timings."""
    scores = [row | {"seconds": None} for row in read_csv(folder / "results.csv")]
    others = ("predictions.csv", "mcnemar.csv", "folds.csv")
    return scores, [(folder / name).read_bytes() for name in others]
