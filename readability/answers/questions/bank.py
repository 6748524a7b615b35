"""The questions and their passages, as texts that are each measured once."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from readability.analysis import Analyzer
from readability.arrays import Array, Ints
from readability.features.rows import Rows
from readability.inputs.items import Item, item_key
from readability.models.provenance import fingerprints


def passage_text(item: Item) -> str:
    return "\n\n".join(item.sources)


def numbered(keys: Iterable[object]) -> Ints:
    """The same number for the same key, counting from 0 in the order of first appearance."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


class Bank:
    def __init__(self, items: Iterable[Item], analyzer: Analyzer) -> None:
        self.items, self.analyzer = list(items), analyzer
        self.passages = Rows.of(analyzer, list(map(passage_text, self.items)))
        self.questions = Rows.of(analyzer, [item.question for item in self.items])
        # A model knows a text by its words: next term's "q1" is not this term's.
        passages = [
            item_key(text) or f"\0{item_key(item.passage or item.name)}"
            for item, text in zip(self.items, self.passages.texts, strict=True)
        ]
        self.passage_keys: Array = fingerprints(passages)
        self.question_keys: Array = fingerprints(
            f"{passage}\0{item_key(item.name)}\0{item_key(item.question)}"
            for item, passage in zip(self.items, passages, strict=True)
        )

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def passage_numbers(self) -> Ints:
        """Questions share a passage if they share its text or its name."""
        from scipy import sparse

        texts = numbered(self.passage_keys.tolist())
        names = numbered(item_key(item.passage) or at for at, item in enumerate(self.items))
        size = 2 * len(self)
        links = sparse.coo_array((np.ones(len(self)), (texts, names + len(self))), (size, size))
        return numbered(sparse.csgraph.connected_components(links, directed=False)[1][texts])

    @cached_property
    def passage_names(self) -> list[str]:
        """By passage number. One without a name goes by its first question's."""
        firsts = np.unique(self.passage_numbers, return_index=True)[1]
        return [self.items[at].passage[:100] or self.items[at].name for at in firsts]
