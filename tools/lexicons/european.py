"""words.npz for a language that wordfreq, simplemma and Faker all know."""

import importlib
import math
from collections.abc import Callable, Mapping

import numpy as np
import wordfreq
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from readability.language import alphabetic, get_pack
from readability.language.lexicon import Lexicon, save_word_arrays
from readability_lexicons import FOLDER

RAREST_ZIPF = 2.0
NAME_LOCALES = ("en_US", "en_GB", "es_ES", "es_MX", "de_DE", "de_AT")
COMMON_WORD_ZIPF = 4.6
"""A first name that is also a word this frequent ("Will", "Luz") is taken as the word."""


def zipfs(code: str) -> dict[str, float]:
    found = {
        word: math.log10(share) + 9
        for word, share in wordfreq.get_frequency_dict(code).items()
        if share >= 10 ** (RAREST_ZIPF - 9) and word.replace("'", "").isalpha()
    }
    # wordfreq folds case, which turns ß into ss; the engine only lowers it.
    sharp = (word.lower() for word in _dictionary(code) if "ß" in word)
    found |= {word: found[word.casefold()] for word in sharp if word.casefold() in found}
    return {word: zipf for word, zipf in found.items() if alphabetic.normalize(word) == word}


def _dictionary(code: str) -> Mapping[str, str]:
    return DefaultDictionaryFactory().get_dictionary(code)


def _first_names() -> set[str]:
    providers = (
        importlib.import_module(f"faker.providers.person.{locale}").Provider
        for locale in NAME_LOCALES
    )
    return {name.lower() for provider in providers for name in provider.first_names}


def _proper_words(code: str, zipf_of: Mapping[str, float]) -> set[str]:
    dictionary, first_names = _dictionary(code), _first_names()
    stop_words = Lexicon(FOLDER / code).stop_words
    capitalizes_nouns = get_pack(code).capitalizes_nouns

    def is_proper(word: str) -> bool:
        word = word.removesuffix("'s")
        if word in stop_words:
            return False
        lemma = dictionary.get(word)
        if capitalizes_nouns:
            known = lemma or dictionary.get(word.capitalize())
            if word in first_names or (not known and word.removesuffix("s") in first_names):
                return not known or zipf_of.get(word, 0) < 4.9
            # The dictionary lacks many compounds, but few of them are short.
            return not known and len(word) < 10
        if lemma is None or lemma[0].isupper():
            return "'" not in word
        return word in first_names and zipf_of.get(word, 0) < COMMON_WORD_ZIPF

    return set(filter(is_proper, zipf_of))


def build(
    code: str, rule: Callable[[str], int], syllables: Mapping[str, int] | None = None
) -> None:
    zipf_of = zipfs(code)
    words = sorted(zipf_of.keys() | (syllables or {}).keys())
    proper = _proper_words(code, dict.fromkeys(words, 0.0) | zipf_of)
    columns = {
        "centizipf": np.array([round(100 * zipf_of.get(word, 0)) for word in words], np.uint16),
        "proper": np.array([word in proper for word in words]),
    }
    # Counted now, so that scoring need not count them. Possessives are left to the pack.
    counted = [
        0 if word.endswith("'s") else (syllables or {}).get(word) or rule(word) for word in words
    ]
    columns["syllables"] = np.array(counted, np.uint8)
    save_word_arrays(FOLDER / code / "words.npz", words, **columns)
