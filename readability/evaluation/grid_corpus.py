"""A corpus of a benchmark: read, dealt into folds, and fingerprinted."""

import hashlib
import json
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from readability.analysis import Analyzer
from readability.arrays import Ints
from readability.errors import InputError
from readability.evaluation.corpora import part_of, rows_of, target_of
from readability.evaluation.grid_settings import Settings
from readability.evaluation.splits import Plan, plan_for
from readability.features.language import common_language
from readability.features.rows import Rows
from readability.features.target import Target, label_key
from readability.features.tasks import find_item, with_items
from readability.inputs import Columns, Corpus, read_corpus, read_word_list
from readability.inputs.items import Item, read_items
from readability.language import get_pack
from readability.language.registry import legacy_encodings
from readability.models.provenance import fingerprints


@dataclass(frozen=True, eq=False)
class Dataset:
    """Plain data, so that it can be sent to other machines."""

    name: str
    path: str
    corpus: Corpus
    target: Target
    plan: Plan
    language: str
    is_mixed: bool
    """Whether many of the texts look like another language."""
    tokenizer: str
    dictionary: list[str]
    items: dict[str, Item]

    def rows(self) -> Rows:
        rows = rows_of(self.corpus, Analyzer(self.language, self.tokenizer, self.dictionary))
        return with_items(rows, self.items) if self.items else rows

    @property
    def folds(self) -> list[tuple[int, int]]:
        """The number of each repeat, with that of each of its folds."""
        repeats = enumerate(self.plan.repeats)
        return [(repeat, fold) for repeat, splits in repeats for fold in range(len(splits))]

    @cached_property
    def tests(self) -> list[list[Ints]]:
        return [[test for _, test in splits] for splits in self.plan.repeats]

    @cached_property
    def sha256(self) -> str:
        """Of what was read, so that it is the same in whatever format the corpus is kept."""
        corpus = self.corpus
        labels = list(map(label_key, corpus.labels))
        groups = None if self.target.groups is None else self.target.groups.tolist()
        return digest([corpus.texts, labels, groups, corpus.splits, corpus.items, repr(self.items)])

    @cached_property
    def duplicates(self) -> list[tuple[int, int, int]]:
        """Each repeat's tested rows that have a copy among their training rows, and that copy."""
        texts = self.corpus.texts
        prints = fingerprints(" ".join(text.split()).casefold() for text in texts)
        _, kinds, counts = np.unique(prints, return_inverse=True, return_counts=True)
        recurs = (counts[kinds] > 1) & np.array([bool(text.strip()) for text in texts])
        found = []
        for repeat, fold in self.folds if recurs.any() else ():
            train, test = (rows[recurs[rows]].tolist() for rows in self.plan.repeats[repeat][fold])
            copies = {kinds[row]: row for row in reversed(train)}
            found += [(repeat, row, copies[kinds[row]]) for row in test if kinds[row] in copies]
        return found


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()


def load(settings: Settings, seed: int) -> Dataset:
    get = settings.get
    roles = [column.name for column in fields(Columns)]
    columns = Columns(*(get(f"{role}_column", role) for role in roles))
    corpus = read_corpus(settings["path"], encodings=legacy_encodings(get("lang")), columns=columns)
    if "keep" in settings:
        corpus = _with_labels(corpus, settings["keep"])
    pack, share = (get_pack(settings["lang"]), 1) if get("lang") else common_language(corpus.texts)
    target = target_of(corpus, get("labels", "").lower() or None, get("order", ()))
    target.check_learnable()
    one_out, repeats = get("leave_one_out", False), get("repeats", 1)
    plan = plan_for(
        target, corpus.splits, folds=get("folds"), repeats=repeats, one_out=one_out, seed=seed
    )
    words, legacy = get("dictionary"), pack.legacy_encodings
    items = read_items(settings["items"], encodings=legacy) if get("items") else {}
    for name in dict.fromkeys(corpus.items or [""]) if items else ():
        find_item(items, name)
    return Dataset(
        name=get("name", corpus.name),
        path=str(settings["path"]),
        corpus=replace(corpus, rows=[]),
        target=target,
        plan=plan,
        language=pack.code,
        is_mixed=share < 0.8,
        tokenizer=pack.tokenizer_name(get("tokenizer")),
        dictionary=read_word_list(words, legacy) if words else [],
        items=items,
    )


def _with_labels(corpus: Corpus, wanted: list[Any]) -> Corpus:
    keys = list(map(label_key, corpus.labels))
    for label in wanted:
        if label_key(label) not in keys:
            raise InputError(f"No text has the label {label!r}. Take it out of `keep`.")
    kept = set(map(label_key, wanted))
    return part_of(corpus, np.array([key in kept for key in keys]))
