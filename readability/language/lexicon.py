"""A language's word data, read from its folder when first needed."""

import math
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

from readability.arrays import Array, Floats, Ints
from readability.errors import LanguageError

SEARCHES_BEFORE_HASHING = 4000


class _Search:
    """Finds words in a sorted list. For one short text that is quicker than hashing the list."""

    def __init__(self, index: "WordIndex") -> None:
        self._index, self._left = index, SEARCHES_BEFORE_HASHING

    def get(self, word: str, default: int, /) -> int:
        self._left -= 1
        if self._left == 0:
            self._index.hash_all()
        words = self._index.words
        row = bisect_left(words, word)
        return row if row < len(words) and words[row] == word else default


class WordIndex:
    """Words in a fixed order, to find their rows in the arrays that go with them."""

    def __init__(self, words: Sequence[str], *, is_sorted: bool = False) -> None:
        self.words = words
        self.row: Callable[[str, int], int] = _Search(self).get
        """A word's row, or the second argument."""
        self._is_hashed = False
        if not is_sorted:
            self.hash_all()

    def hash_all(self) -> None:
        if not self._is_hashed:
            self.row = dict(zip(self.words, range(len(self.words)), strict=True)).get
            self._is_hashed = True

    def rows(self, words: Sequence[str]) -> Ints:
        """-1 for an unknown word, so an array's extra last row can hold the default."""
        if len(words) > SEARCHES_BEFORE_HASHING:
            self.hash_all()
        return np.fromiter(map(self.row, words, repeat(-1)), np.intp, len(words))


def save_word_arrays(path: Path, words: Sequence[str], **columns: Array) -> None:
    """A column has a row a word, in the words' order, which must be sorted."""
    if list(words) != sorted(words):
        raise ValueError("the words must be sorted")
    packed = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez_compressed(path, allow_pickle=False, words=packed, **columns)


def load_word_arrays(path: Path) -> tuple[WordIndex, dict[str, Array]]:
    with np.load(path) as archive:
        columns = dict(archive)
    words = columns.pop("words").tobytes().decode().split("\n")
    return WordIndex(words, is_sorted=True), columns


def wordfreq(code: str) -> Callable[[], Mapping[str, float]]:
    """Frequencies from the package of that name, which the pack must then depend on."""

    def shares() -> Mapping[str, float]:
        try:
            from wordfreq import get_frequency_dict
        except ImportError as error:
            raise LanguageError(
                f"The pack for {code!r} needs wordfreq. Install it with: pip install wordfreq"
            ) from error
        return dict(get_frequency_dict(code, "small"))

    return shares


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Every file in the folder is optional; docs/languages.md describes each."""

    folder: Path | None = None
    frequencies: Callable[[], Mapping[str, float]] | None = None
    """Each word's share of running text, for a pack that has no file of frequencies."""

    def path(self, name: str) -> Path | None:
        return self.folder / name if self.folder and (self.folder / name).exists() else None

    def word_list(self, name: str) -> frozenset[str]:
        """A file of words between white space, in which # starts a comment."""
        lines = self.text(name).lower().splitlines()
        return frozenset(word for line in lines for word in line.partition("#")[0].split())

    def text(self, name: str) -> str:
        path = self.path(name)
        try:
            return path.read_text(encoding="utf-8-sig") if path else ""
        except UnicodeDecodeError as error:
            raise LanguageError(f"{path} is not in UTF-8. Save it in that encoding.") from error

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return self.word_list("stop_words.txt")

    @cached_property
    def graded_lists(self) -> dict[str, frozenset[str]]:
        folder = self.path("lists")
        files = sorted(folder.glob("*.txt")) if folder else []
        return {file.stem: self.word_list(f"lists/{file.name}") for file in files}

    @cached_property
    def connectives(self) -> dict[str, list[str]]:
        """Words and phrases by class: temporal, causal and contrastive."""
        return {kind: some for kind, some in self.toml("connectives.toml").items() if some}

    def toml(self, name: str) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text(name))
        except tomllib.TOMLDecodeError as error:
            raise LanguageError(f"{self.path(name)} is not valid TOML: {error}.") from error

    def _counted_shares(self) -> dict[str, float]:
        counts: dict[str, float] = {}
        for number, line in enumerate(self.text("frequencies.txt").lower().splitlines(), 1):
            if not (cells := line.partition("#")[0].split()):
                continue
            if len(cells) != 2 or not cells[1].isdecimal():
                raise LanguageError(
                    f"{self.path('frequencies.txt')}, line {number}: "
                    "write one word, a space and a whole number."
                )
            counts[cells[0]] = counts.get(cells[0], 0) + int(cells[1])
        total = sum(counts.values())
        return {word: count / total for word, count in counts.items() if count}

    @cached_property
    def _table(self) -> tuple[WordIndex, dict[str, Array]]:
        if path := self.path("words.npz"):
            return load_word_arrays(path)
        shares = self._counted_shares() or (self.frequencies() if self.frequencies else {})
        centizipf = np.array([100 * (math.log10(share) + 9) for share in shares.values()])
        return WordIndex(list(shares)), {"centizipf": centizipf}

    @property
    def index(self) -> WordIndex:
        return self._table[0]

    @cached_property
    def zipf(self) -> Floats:
        """By row of the index: log10 of uses per billion words, and 0 for an unknown word."""
        return np.append(self._table[1]["centizipf"] / 100, [0]).astype(np.float32)

    @cached_property
    def proper(self) -> Array:
        """By row of the index: whether the word is a name when it has a capital."""
        listed = self._table[1].get("proper", np.zeros(len(self.index.words), bool))
        return np.append(listed, len(self.index.words) > 0)

    def zipf_of(self, word: str) -> float:
        return float(self.zipf[self.index.row(word, -1)])

    def syllables_or(self, rule: Callable[[str], int]) -> "ListedSyllables":
        return ListedSyllables(self, rule)

    @cached_property
    def listed_syllables(self) -> Array:
        """By row of the index, and 0 where words.npz gives none."""
        listed = self._table[1].get("syllables", np.zeros(len(self.index.words)))
        return np.append(listed, [0]).astype(np.int32)


@dataclass(frozen=True)
class ListedSyllables:
    """The syllables that words.npz lists, and the rule's for any other word."""

    lexicon: Lexicon
    rule: Callable[[str], int]

    def __call__(self, word: str) -> int:
        row = self.lexicon.index.row(word, -1)
        return int(self.lexicon.listed_syllables[row]) or self.rule(word)
