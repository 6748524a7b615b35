"""The analysis of a set of answers, item by item. It needs no marks, and uses any there are."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from readability.answers import flags, response_types
from readability.answers.contrasts import Contrast, Groups, GroupShare, contrasts, group_shares
from readability.answers.marks import Marks
from readability.answers.response_types import NO_TYPE, Agreement
from readability.answers.statistics import Anova, anova
from readability.arrays import Floats, Ints
from readability.errors import LanguageError, UsageError
from readability.features.block import Block
from readability.features.connectives import Connectives
from readability.features.entities import entities
from readability.features.lsa import balance, lsaf
from readability.features.overlap import Overlap
from readability.features.propositions import Propositions
from readability.features.rows import Rows
from readability.features.space import Semantics, Space, directions
from readability.features.spelling import corrected
from readability.features.tasks import by_item, given_rows
from readability.inputs.items import Item


@dataclass(frozen=True)
class Choices:
    semantics: Semantics = field(default_factory=Semantics)
    types: int | None = None
    propositions: bool = True
    seed: int = 0


@dataclass(frozen=True)
class ResponseType:
    number: int
    size: int
    key_words: list[str]
    typical: list[int]
    """Rows of the whole study."""
    marks: dict[str, int]
    groups: list[GroupShare]


@dataclass(frozen=True)
class ItemStudy:
    item: Item
    rows: Ints
    """Its answers that are not blank."""
    blank: Ints
    dimensions: int = 0
    types: list[ResponseType] = field(default_factory=list)
    vectors: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    source_vectors: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    micro_share: float | None = None
    """Of all entities. Ties at the cut make it more than a quarter."""
    levels: list[str] = field(default_factory=list)
    agreement: Agreement | None = None
    anova: list[Anova] = field(default_factory=list)


class Study:
    """Arrays have a value for every answer. That of a measure is NaN where there is none."""

    def __init__(
        self,
        rows: Rows,
        marks: Marks | None = None,
        groups: Groups | None = None,
        choices: Choices | None = None,
    ) -> None:
        self.rows, self.marks, self.groups = rows, marks, groups
        self.choices = choices or Choices()
        self.notes: list[str] = []
        self.measures: dict[str, Floats] = {"words": rows.word_counts.astype(float)}
        self.types = np.full(len(rows), NO_TYPE)
        self.leaning = np.zeros(len(rows), np.intp)
        self.off_topic = np.zeros(len(rows), bool)
        self._strata, self._sides = np.full((2, len(rows)), -1)
        self._spaces: dict[int, Space] = {}
        self._has_entities = self.choices.propositions and self._can_tag()
        self.items = [self._study(item, members) for item, members in by_item(rows)]
        known = {name: one for name, one in self.measures.items() if not np.isnan(one).all()}
        self.measures = known
        self.contrasts: list[Contrast] = []
        if groups:
            for between, sides in ("groups", groups.values), ("types", self._sides):
                self.contrasts += contrasts(known, sides, self._strata, groups.names, between)

    def flags(self, row: int) -> list[str]:
        copied = self.measures["copied_share"][row] if "copied_share" in self.measures else 0
        found = {
            "blank": not self.measures["words"][row],
            "copies": copied >= flags.COPIED_SHARE,
            "one_source": self.leaning[row],
            "off_topic": self.off_topic[row],
        }
        return [name for name, applies in found.items() if applies]

    def _can_tag(self) -> bool:
        try:
            entities(self.rows)
        except (UsageError, LanguageError) as error:
            self.notes.append(f"Propositions are left out. {error}")
            return False
        return True

    def _space(self, rows: Rows, length: int) -> Space:
        """An item has a space of its own, unless a background makes one worth sharing."""
        semantics = self.choices.semantics
        if not semantics.background:
            return semantics.fit(rows, length)
        if length not in self._spaces:
            self._spaces[length] = semantics.fit(self.rows, length)
        return self._spaces[length]

    def _note(self, members: Ints, name: str, values: Floats) -> None:
        if name not in self.measures:
            self.measures[name] = np.full(len(self.rows), np.nan)
        self.measures[name][members] = values

    def _note_block(self, members: Ints, block: Block, matrix: Floats) -> None:
        for name, values in zip(block.names, matrix.T, strict=True):
            if not name.startswith("log_"):  # Those are for models, and say little to people.
                self._note(members, name, values)

    def _study(self, item: Item, everyone: Ints) -> ItemStudy:
        is_blank = self.rows.word_counts[everyone] == 0
        members, blank = everyone[~is_blank], everyone[is_blank]
        if not len(members):
            return ItemStudy(item, members, blank)
        rows, marks = self.rows.take(members), self.marks and self.marks.take(members)
        words, space = corrected(rows), self._space(rows, 1)
        vectors = directions(space, words)
        sources = directions(space, given_rows(rows.analyzer, *item.sources))
        self._measure(item, members, rows, vectors @ sources.T)
        micro_share = self._count_propositions(members, rows, marks, space)
        self.leaning[members] = flags.leaning(words, item)
        self.off_topic[members] = flags.off_topic(words, item)
        types = response_types.cluster(vectors, marks, self.choices.types, self.choices.seed)
        self.types[members] = types
        levels = marks.levels if marks else np.full(len(members), -1 if self.marks else 0)
        self._strata[members] = np.where(levels < 0, -1, self._strata.max() + 1 + levels)
        names = marks.target.class_names if marks else []
        described = [
            ResponseType(
                number + 1,
                len(own := np.flatnonzero(types == number)),
                key_words,
                members[response_types.typical(vectors, own, words)].tolist(),
                {
                    names[at]: n
                    for at, n in sorted(Counter(levels[own]).items())
                    if marks and at >= 0
                },
                self._group_shares(members[own], members),
            )
            for number, key_words in enumerate(response_types.key_words(words, types))
        ]
        agreement, tests = None, []
        if marks and names[1:]:
            agreement = response_types.agreement(types[marks.known], marks.target)
            for name, values in self.measures.items():
                test = anova(name, values[members[marks.known]], marks.target.classes, len(names))
                tests += [test] if test else []
        return ItemStudy(
            *(item, members, blank, space.width, described, vectors, sources, micro_share),
            *(names, agreement, tests),
        )

    def _measure(self, item: Item, members: Ints, rows: Rows, cosines: Floats) -> None:
        if item.sources:
            self._note(members, "lsaf_1", lsaf(cosines))
            if self.choices.semantics.kind == "lsa":
                pairs, sources = self._space(rows, 2), given_rows(rows.analyzer, *item.sources)
                of_pairs = directions(pairs, corrected(rows)) @ directions(pairs, sources).T
                self._note(members, "lsaf_2", lsaf(of_pairs))
        if item.sources[1:]:
            self._note(members, "balance", balance(cosines))
        if item.sources or item.question or item.references:
            self._note_block(members, *Overlap().fit(rows, None))
        if rows.pack.lexicon.connectives:
            self._note_block(members, *Connectives().fit(rows, None))

    def _count_propositions(
        self, members: Ints, rows: Rows, marks: Marks | None, space: Space
    ) -> float | None:
        if not self._has_entities:
            return None
        block, matrix = Propositions().fit(rows, marks.unmarked_as_lowest if marks else None, space)
        self._note_block(members, block, matrix)
        counts, micro = matrix[matrix[:, 0] > 0, :2].T
        return float(counts @ micro / counts.sum()) if np.isfinite(micro).any() else None

    def _group_shares(self, own: Ints, members: Ints) -> list[GroupShare]:
        if self.groups is None:
            return []
        values, names = self.groups.values, self.groups.names
        shares = group_shares(values[own], values[members], names)
        if specific := [one for one in shares if one.specific]:
            self._sides[own] = names.index(max(specific, key=lambda s: s.low - s.expected).group)
        return shares
