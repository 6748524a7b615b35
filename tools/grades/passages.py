"""The passages that the teacher models label for the light models to learn from."""

import random
import re
from collections.abc import Iterator

from tools.corpora import Corpora, Row

PASSAGE_CHARACTERS = 420
SHINGLE_WORDS = 10

# The most passages to take from each corpus.
POOLS = {
    "en": {
        "en-clear": 5000,
        "en-readers": 4500,
        "en-openstax": 4000,
        "en-picture-books": 2200,
        "en-fairytales": 1000,
        "en-cefr-sp": 2000,
        "en-readme": 800,
    },
    "de": {
        "de-klexikon": 6000,
        "de-lexica": 3000,
        "de-deplain-web": 1200,
        "de-10kgnad": 1000,
        "de-merlin": 500,
        "de-sib200": 400,
        "de-storybooks": 200,
    },
    "es": {"es-cowsl2h": 4000, "es-cohmetrix": 900, "es-sib200": 400, "es-storybooks": 200},
    "th": {
        "th-thaigov-news": 1500,
        "th-anchor-constitution": 200,
        "th-wisesight-sentiment": 1200,
        "th-ud-tud": 900,
        "th-sib200": 400,
    },
}
# Corpora of single sentences, and the field on which like sentences are put together.
SENTENCE_CORPORA = {
    "en-cefr-sp": "label",
    "en-readme": "label",
    "de-sib200": "label",
    "es-sib200": "label",
    "th-sib200": "label",
    "th-ud-tud": "group",
    "th-wisesight-sentiment": "label",
}
_BREAK = re.compile(r"(?<=[a-zß-ÿ]{3}[.!?])\s+|\n\s*\n|(?<=[ก-๛])\s+(?=[ก-๛])")


def cut(text: str) -> Iterator[str]:
    """Passages of whole sentences; a short tail is dropped unless it is the whole text."""
    start = 0
    for gap in _BREAK.finditer(text):
        if gap.start() - start >= PASSAGE_CHARACTERS:
            yield text[start : gap.start()]
            start = gap.end()
    if start == 0 or len(text) - start >= PASSAGE_CHARACTERS / 2:
        yield text[start:]


def _shingles(text: str) -> set[int]:
    words = re.findall(r"[a-z]+", text.lower())
    return {hash(tuple(words[i : i + SHINGLE_WORDS])) for i in range(len(words) - SHINGLE_WORDS)}


def without_test_books(rows: list[Row], corpora: Corpora) -> list[Row]:
    """Drop every book that shares a run of words with one of CLEAR's test excerpts."""
    tested = set().union(
        *(_shingles(row["text"]) for row in corpora.read("en-clear") if row["split"] == "test")
    )
    books = {row["group"] for row in rows if len(_shingles(row["text"]) & tested) > 5}
    return [row for row in rows if row["group"] not in books]


def _fitting_rows(corpora: Corpora, name: str) -> list[Row]:
    rows = corpora.read_for_fitting(name)
    if name == "en-clear":
        return [row for row in rows if row["split"] == "train"]
    if name.startswith("en-"):
        rows = without_test_books(rows, corpora)
    if name not in SENTENCE_CORPORA:
        return rows
    alike: dict[str, list[str]] = {}
    for row in rows:
        alike.setdefault(str(row[SENTENCE_CORPORA[name]]), []).append(row["text"])
    return [
        {"id": key, "group": key, "label": key, "text": "\n\n".join(sentences)}
        for key, sentences in alike.items()
    ]


def pool(corpora: Corpora, language: str) -> list[Row]:
    """A seeded sample of passages, then the language's side of the parallel corpora."""
    passages: list[Row] = []
    for name, most in POOLS[language].items():
        found = [
            {"corpus": name, "id": r["id"], "group": r["group"], "label": r["label"], "text": text}
            for r in _fitting_rows(corpora, name)
            for text in cut(r["text"])
        ]
        passages += random.Random(0).sample(found, min(most, len(found)))
    for name in ("parallel-xquad", "parallel-lida"):
        passages += [
            {"corpus": name, "id": r["work"], "group": r["group"], "label": None, "text": r["text"]}
            for r in corpora.read_for_fitting(name)
            if r["language"] == language
        ]
    return passages
