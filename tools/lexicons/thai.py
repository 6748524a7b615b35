"""The Thai dictionary, frequencies, spoken syllables, names and graded word lists."""

import bz2
import math
import pickle
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from pythainlp import corpus
from pythainlp.corpus import tnc, ttc

from readability.language.lexicon import save_word_arrays
from readability_lexicons import FOLDER
from readability_tokenizers.thai import DICTIONARY, REPEAT, normalize
from tools.lexicons.compounds import known_parts
from tools.lexicons.files import from_wheel, write_list

_THAI_WORD = re.compile(r"[ก-๎][ก-๎.]*")
_END = "<w>"
# The corpora were cut finer than the dictionary, so they lack its plain compounds, such as ลดลง.
COMMON_PART_ZIPF = 4.2
COMPOUND_ZIPF_DROP = 1.0
SPLIT_IN_CORPORA = 1.2


def textbook_table(wheels: Path) -> dict[str, dict[str, Any]]:
    """TLTK's facts about each word of the Thai Textbook Corpus, which it ships as a pickle."""
    return dict(pickle.loads(bz2.decompress(from_wheel(wheels, "tltk", "tltk/word.pklz"))))


class SpokenSyllables:
    """From TLTK's counts of how each written syllable is said: ราช is two in ราชการ."""

    def __init__(self, wheels: Path) -> None:
        self._said: defaultdict[tuple[str, ...], Counter[int]] = defaultdict(Counter)
        for line in from_wheel(wheels, "tltk", "tltk/PhSTrigram.sts").decode("cp874").splitlines():
            if found := re.fullmatch(r"[^-]+-([^-]+)-([^-/]+)/(\S+)\t(\d+)", line.strip()):
                written, following, sounds, times = found.groups()
                spoken = sum(map(str.isdigit, sounds))  # one tone number a syllable
                self._said[written, following][spoken] += int(times)
                self._said[written,][spoken] += int(times)

    def count(self, word: str) -> int:
        """0 if the word is not made of known syllables."""
        best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
        for end in range(1, len(word) + 1):
            options = [
                (
                    cost + 12 - math.log(self._said[word[start:end],].total()),
                    [*cut, word[start:end]],
                )
                for start, (cost, cut) in best.items()
                if (word[start:end],) in self._said
            ]
            if options:
                best[end] = min(options)
        if len(word) not in best:
            return 0
        cut = best[len(word)][1]
        pairs = zip(cut, [*cut[1:], _END], strict=True)
        return sum(
            (
                self._said.get(pair) or self._said.get((pair[0], _END)) or self._said[pair[:1]]
            ).most_common(1)[0][0]
            for pair in pairs
        )


def _zipfs() -> dict[str, float]:
    """The mean of a word's shares in the national corpus and in schoolbooks."""
    shares: defaultdict[str, float] = defaultdict(float)
    for counts in (tnc.word_freqs(), ttc.word_freqs()):
        total = sum(count for _, count in counts)
        for word, count in counts:
            if _THAI_WORD.fullmatch(word):
                shares[normalize(word)] += count / total / 2
    return {word: math.log10(share) + 9 for word, share in shares.items() if share > 5e-8}


def build(wheels: Path) -> None:
    dictionary = sorted({normalize(w) for w in corpus.thai_words() if _THAI_WORD.fullmatch(w)})
    DICTIONARY.write_bytes("\n".join(dictionary).encode())

    zipf_of, spoken, table = _zipfs(), SpokenSyllables(wheels), textbook_table(wheels)
    names = set(map(normalize, corpus.thai_female_names() | corpus.thai_male_names()))
    words = sorted({*dictionary, *zipf_of})
    common = {word for word, zipf in zipf_of.items() if zipf >= COMMON_PART_ZIPF}
    for word in dictionary:
        if parts := known_parts(word, common):
            expected = min(zipf_of[part] for part in parts) - COMPOUND_ZIPF_DROP
            if zipf_of.get(word, 0) < expected - SPLIT_IN_CORPORA:
                zipf_of[word] = expected
    # Most Thai names are ordinary words too; those that schoolbooks teach stay words.
    taught = {word for word, facts in table.items() if "llvocab" in facts or "level" in facts}
    save_word_arrays(
        FOLDER / "th" / "words.npz",
        words,
        centizipf=np.array([round(100 * zipf_of.get(word, 0)) for word in words], np.uint16),
        syllables=np.array(
            [0 if REPEAT in word else spoken.count(word) for word in words], np.uint8
        ),
        proper=np.array([word in names and word not in taught for word in words]),
    )
    for grade in range(1, 7):
        levels = ("P0", "P1") if grade == 1 else (f"P{grade}",)
        write_list(
            "th",
            f"grade_{grade}",
            f"Basic words of primary grade {grade}. Built from the tltk package (BSD-3-Clause).",
            {normalize(word) for word, facts in table.items() if facts.get("llvocab") in levels},
        )
