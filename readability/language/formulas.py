"""What a classic formula is, and the two that serve any alphabetic language."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from readability.arrays import Floats


class Counts(Protocol):
    """Totals for many texts at once, one array element a text."""

    words: Floats
    sentences: Floats
    syllables: Floats
    letters: Floats
    characters: Floats
    """Letters and digits."""
    monosyllables: Floats
    polysyllables: Floats
    """Words of three or more syllables."""
    long_words: Floats
    """Words of seven or more letters."""

    def unfamiliar(self, word_list: str, *, distinct: bool = False) -> Floats:
        """Words that are not on one of the lexicon's graded lists."""


@dataclass(frozen=True)
class Formula:
    name: str
    title: str
    compute: Callable[[Counts], Floats]
    higher_is_easier: bool = False
    bands: tuple[tuple[float, str], ...] = ()
    """Names for ranges of the score, each with the value at which it starts, in rising order."""

    def band(self, score: float) -> str | None:
        return next((name for start, name in reversed(self.bands) if score >= start), None)


def sentence_length(counts: Counts) -> Floats:
    return counts.words / counts.sentences


def per_word(total: Floats, counts: Counts) -> Floats:
    return total / counts.words


def percent(total: Floats, counts: Counts) -> Floats:
    return 100 * total / counts.words


LIX = Formula("lix", "LIX", lambda c: sentence_length(c) + percent(c.long_words, c))
RIX = Formula("rix", "RIX", lambda c: c.long_words / c.sentences)
