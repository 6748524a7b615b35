"""The commonest words of every language that wordfreq has, for telling languages apart."""

import math

import numpy as np
import wordfreq
from langcodes import Language

from readability.language.detection import PROFILE_WORDS, RARE_ZIPF
from readability.language.lexicon import save_word_arrays
from readability_lexicons import FOLDER

# Without spaces, a language is told by its script.
UNSPACED = ("ja", "zh")


def build() -> None:
    codes = sorted(set(wordfreq.available_languages("small")) - set(UNSPACED))
    shares = [wordfreq.get_frequency_dict(code, "small") for code in codes]
    words = sorted(
        {word for table in shares for word in list(table)[:PROFILE_WORDS] if word.isalpha()}
    )
    # The extra last row is for words outside every profile.
    evidence = np.zeros((len(words) + 1, len(codes)), np.uint8)
    for column, table in enumerate(shares):
        for row, word in enumerate(words):
            if word in table:
                evidence[row, column] = round(10 * max(0, math.log10(table[word]) + 9 - RARE_ZIPF))
    names = [Language.get(code).language_name() for code in codes]
    save_word_arrays(
        FOLDER / "detection.npz",
        words,
        codes=np.array(codes),
        names=np.array(names),
        evidence=evidence,
    )
