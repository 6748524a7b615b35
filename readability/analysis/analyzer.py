"""Turning texts into an Analysis."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Self

import numpy as np

from readability.analysis import cache, columns
from readability.analysis.analysis import Analysis
from readability.analysis.chunks import ChunkTable
from readability.analysis.words import WordTable
from readability.arrays import Bools, Ints, bounds_of, sizes_of
from readability.errors import InputError, UsageError
from readability.language import LanguagePack, Tokenizer, get_pack
from readability.language.layout import blocks, mend_lines
from readability.language.sentences import ENDS_SENTENCE, Ending, Opening

MAX_TEXT_CHARACTERS = 50_000_000
LONGEST_DICTIONARY_WORD = 200
"""A segmenter may recurse once for each letter, and so crash on a whole text given as a word."""
CHUNKS_AT_ONCE = 16_000
COMMON_ZIPF = 3.5
LONGEST_ABBREVIATION = 6


class Analyzer:
    """A language with one way of tokenizing it. Safe to share between threads."""

    def __init__(
        self,
        language: str | LanguagePack,
        tokenizer: str | Tokenizer | None = None,
        dictionary: Iterable[str] = (),
    ) -> None:
        self.pack = get_pack(language)
        self.dictionary = tuple(dictionary)
        if max(map(len, self.dictionary), default=0) > LONGEST_DICTIONARY_WORD:
            raise UsageError(
                f"A word of the dictionary has more than {LONGEST_DICTIONARY_WORD} characters. "
                "Write one word a line."
            )
        self.tokenizer = tokenizer if callable(tokenizer) else self.pack.tokenizer_name(tokenizer)
        self.tokenize: Tokenizer = (
            self.pack.tokenizers[self.tokenizer](self.dictionary)
            if isinstance(self.tokenizer, str)
            else _listing(self.tokenizer)
        )
        self._lock = threading.Lock()

    @classmethod
    @lru_cache(maxsize=32)
    def shared(
        cls,
        pack: LanguagePack,
        tokenizer: str | Tokenizer | None = None,
        dictionary: tuple[str, ...] = (),
    ) -> Self:
        """An analyzer that keeps what it has learnt about words from call to call."""
        return cls(pack, tokenizer, dictionary)

    def analyze(self, texts: Sequence[str]) -> Analysis:
        block_sizes: list[int] = []
        text_blocks: list[int] = []
        with self._lock:
            known = cache.table_of(self, lambda: ChunkTable(self.pack, self.tokenize))
            batches = self._chunk_batches(texts, block_sizes, text_blocks)
            try:
                expanded = [known.expand(chunks) for chunks in batches]
            except BaseException:
                cache.forget(self)  # or a chunk that the tokenizer failed on would fail every call
                raise
        table = known.words
        tokens, endings, chunk_sizes = map(np.concatenate, zip(*expanded, strict=True))
        block_bounds = bounds_of(chunk_sizes)[bounds_of(block_sizes)]
        tokens, endings, block_bounds = _drop_non_words(table, tokens, endings, block_bounds)
        sentence_bounds = _sentence_bounds(table, tokens, endings, block_bounds)
        text_sentences = sentence_bounds.searchsorted(block_bounds[[*text_blocks, -1]])
        closed = endings[sentence_bounds[1:] - 1] > Ending.NONE
        if self.pack.sentences.end_at_spaces:
            # With no marks to go by, a title is a first clause that has its line to itself.
            firsts = text_sentences[:-1][sizes_of(text_sentences) > 1]
            closed[firsts] = ~np.isin(sentence_bounds[firsts + 1], block_bounds)
        return Analysis(
            table=table,
            texts=texts,
            tokens=tokens,
            sentence_bounds=sentence_bounds,
            text_sentences=text_sentences,
            closed=closed,
        )

    def _chunk_batches(
        self, texts: Sequence[str], block_sizes: list[int], text_blocks: list[int]
    ) -> Iterator[list[str]]:
        """Yield the chunks, and note each block's size and each text's first block."""
        chunks: list[str] = []
        for text in texts:
            check_text(text)
            text_blocks.append(len(block_sizes))
            mended = mend_lines(text, self.pack)
            for start, end in blocks(mended, self.pack):
                block = mended[start:end].split()
                block_sizes.append(len(block))
                chunks += block
                if len(chunks) >= CHUNKS_AT_ONCE:
                    yield chunks
                    chunks = []
        yield chunks


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise TypeError(f"A text must be a str, not {type(text).__name__}.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(
            f"The text has more than {MAX_TEXT_CHARACTERS:,} characters. Split it into parts."
        )


def _listing(tokenize: Tokenizer) -> Tokenizer:
    return lambda chunk: list(tokenize(chunk))  # A user's tokenizer may be a generator.


def _drop_non_words(
    table: WordTable, tokens: Ints, endings: Ints, block_bounds: Ints
) -> tuple[Ints, Ints, Ints]:
    """Drop punctuation, handing its end marks to the word before it in the same block."""
    kept: Bools = table[columns.is_word].take(tokens)
    dropped = np.flatnonzero(~kept)
    if not len(dropped):
        return tokens, endings, block_bounds
    new_bounds = block_bounds - dropped.searchsorted(block_bounds)
    word_before = dropped - np.arange(len(dropped)) - 1
    same_block = word_before >= new_bounds[block_bounds.searchsorted(dropped, "right") - 1]
    new_endings = endings[kept]
    np.maximum.at(new_endings, word_before[same_block], endings[dropped[same_block]])
    return tokens[kept], new_endings, new_bounds


def _sentence_bounds(table: WordTable, tokens: Ints, endings: Ints, block_bounds: Ints) -> Ints:
    marked = np.flatnonzero(endings[:-1])
    kinds, openings = endings[marked], marked
    if len(marked):  # Without marks there is no need to load the lexicon.
        openings = table[columns.opening][tokens[marked + 1]]
    ends = ENDS_SENTENCE[kinds, openings]
    ends[(kinds <= Ending.TRAILING) & (endings[marked + 1] == Ending.ABBREVIATION)] = False  # J. A.
    # "I like dogs. they bark" ends at its period; an unlisted abbreviation is short and rare.
    unsure = np.flatnonzero((kinds == Ending.PERIOD) & (openings == Opening.LOWER))
    if len(unsure):
        before = tokens[marked[unsure]]
        is_long = table[columns.letters][before] > LONGEST_ABBREVIATION
        ends[unsure] = is_long | (table[columns.zipf][before] >= COMMON_ZIPF)
    bounds: Ints = np.concatenate([marked[ends] + 1, block_bounds])
    bounds.sort()
    return bounds.compress(np.append(True, sizes_of(bounds) > 0))
