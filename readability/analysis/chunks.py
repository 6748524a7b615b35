"""The tokens and end marks of each distinct chunk, that is, stretch of text between spaces.

Running text repeats its chunks, so normalizing and tokenizing each only once is most of the speed.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from readability.analysis.interning import Interner
from readability.analysis.words import WordTable
from readability.arrays import GrowingArray, Ints, bounds_of, ranges
from readability.language import LanguagePack, Tokenizer
from readability.language.layout import GLUE
from readability.language.sentences import Ending

NORMALIZED_AT_ONCE = 32
# Measured, with the columns that scoring adds to a word.
BYTES_A_CHUNK, BYTES_A_WORD, BYTES_A_CHARACTER = 100, 400, 8
NO_TOKEN = ("",)
"""Holds the place of a chunk without tokens, such as a lone "?", whose mark still counts."""


def normalized(chunks: list[str], pack: LanguagePack) -> list[str]:
    """A few at a time: one odd character sends all that it is joined with down the slow path."""
    starts = range(0, len(chunks), NORMALIZED_AT_ONCE)
    joined = ("\n".join(chunks[at : at + NORMALIZED_AT_ONCE]).replace(GLUE, "") for at in starts)
    return "\n".join(map(pack.normalize, joined)).split("\n") if chunks else []


class ChunkTable:
    def __init__(self, pack: LanguagePack, tokenize: Tokenizer) -> None:
        self.words = WordTable(pack)
        self.estimated_bytes = 0
        self._pack = pack
        self._tokenize = tokenize
        self._chunks = Interner()
        self._bounds = GrowingArray(np.zeros(1, np.intp))
        self._tokens = GrowingArray(np.zeros(0, np.int32))
        self._endings = GrowingArray(np.zeros(0, np.int8))

    def __len__(self) -> int:
        return len(self._tokens.values)

    def expand(self, chunks: Sequence[str]) -> tuple[Ints, Ints, Ints]:
        """The chunks' tokens, the ending after each token, and how many tokens each chunk has."""
        ids = self._chunks.ids(chunks)
        if new := self._chunks.strings[len(self._bounds.values) - 1 :]:
            self._learn(new)
        starts = self._bounds.values.take(ids)
        sizes = self._bounds.values[1:].take(ids) - starts
        places = ranges(starts, sizes)
        return self._tokens.values.take(places), self._endings.values.take(places), sizes

    def _learn(self, chunks: list[str]) -> None:
        rules, tokenize = self._pack.sentences, self._tokenize
        characters = sum(map(len, chunks))
        chunks = normalized(chunks, self._pack)
        tokens = [tokenize(chunk) or NO_TOKEN for chunk in chunks]
        marks: list[tuple[int, int, Ending]] = []  # chunk, token within it, ending
        for row, found in enumerate(map(rules.end_marks.search, chunks)):
            if found is None:
                continue
            chunk = chunks[row]
            pieces = [chunk] if found.end() == len(chunk) else rules.pieces(chunk)
            if len(pieces) == 1:
                marks.append((row, len(tokens[row]) - 1, rules.ending(chunk)))
                continue
            joined: list[str] = []
            tokens[row] = joined
            for piece in pieces:
                joined += tokenize(piece) or NO_TOKEN
                marks.append((row, len(joined) - 1, rules.ending(piece)))
        bounds = bounds_of(list(map(len, tokens)))
        endings = np.zeros(bounds[-1], np.int8)
        if marks:
            rows, within, kinds = zip(*marks, strict=True)
            endings[bounds[list(rows)] + within] = kinds
        if rules.end_at_spaces:
            endings[bounds[1:] - 1] = Ending.CERTAIN
        words_before = len(self.words)
        ids = self.words.spellings.ids(list(chain.from_iterable(tokens)))
        self.estimated_bytes += (
            BYTES_A_CHUNK * len(chunks)
            + BYTES_A_WORD * (len(self.words) - words_before)
            + BYTES_A_CHARACTER * characters
        )
        self._bounds.extend(bounds[1:] + len(self))
        self._tokens.extend(ids)
        self._endings.extend(endings)
