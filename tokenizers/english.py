"""The English pack."""

import re
from collections.abc import Sequence

import numpy as np

from readability.arrays import Floats
from readability.language import Counts, Formula, LanguagePack, Lexicon, SentenceRules, alphabetic
from readability.language.formulas import LIX, RIX, per_word, percent, sentence_length
from readability_lexicons import FOLDER

lexicon = Lexicon(FOLDER / "en")

_VOWELS = re.compile(r"[aeiouyà-æè-êì-îò-öø-ü]+|[ëï][aeiou]*")
_SILENT = re.compile(
    r"[aeiouy][^aeiouy]*(?:[^aeiouyl]|(?<=[aeiouylr])l)"
    r"(?:e|(?<![td])ed|(?<![cgsxz])(?<![cs]h)es|e(?:ly|ments?|ful|less|ness))$|[gq]ues?$"
)
_SOUNDED_APART = re.compile(
    r"(?<![cgst])i[aou]|[cst]iat|(?<![gq])u[ao]|[aeiouy]ing|eo(?!p)|ie(?:st|ty|nt)|sms?$|^mc"
    r"|[^aeiou]n't$|(?:[sxz]|[cs]h)'s$"
)


def syllables_by_spelling(word: str) -> int:
    """For words that the pronouncing dictionary lacks."""
    silent = _SILENT.search(word[-12:]) is not None
    return max(1, len(_VOWELS.findall(word)) + len(_SOUNDED_APART.findall(word)) - silent)


_listed_syllables = lexicon.syllables_or(syllables_by_spelling)


def _syllables(word: str) -> int:
    if not word.endswith("'s"):
        return _listed_syllables(word)
    hisses = word.endswith(("s's", "x's", "z's", "ch's", "sh's", "se's", "ce's", "ge's", "ze's"))
    return _listed_syllables(word[:-2]) + hisses


def _parts(word: str) -> Sequence[str]:
    return alphabetic.parts(word.removesuffix("'s"))


def _dale_chall(counts: Counts) -> Floats:
    unfamiliar = percent(counts.unfamiliar("dale_chall"), counts)
    raw = 0.1579 * unfamiliar + 0.0496 * sentence_length(counts)
    return np.where(unfamiliar > 5, raw + 3.6365, raw)


def _spache(counts: Counts) -> Floats:
    unfamiliar = percent(counts.unfamiliar("spache", distinct=True), counts)
    return 0.121 * sentence_length(counts) + 0.082 * unfamiliar + 0.659


FORMULAS = (
    Formula(
        "flesch_kincaid_grade",
        "Flesch-Kincaid grade",
        lambda c: 0.39 * sentence_length(c) + 11.8 * per_word(c.syllables, c) - 15.59,
    ),
    Formula(
        "flesch_reading_ease",
        "Flesch reading ease",
        lambda c: 206.835 - 1.015 * sentence_length(c) - 84.6 * per_word(c.syllables, c),
        higher_is_easier=True,
    ),
    Formula("smog", "SMOG", lambda c: 1.043 * np.sqrt(30 * c.polysyllables / c.sentences) + 3.1291),
    Formula(
        "gunning_fog",
        "Gunning Fog",
        lambda c: 0.4 * (sentence_length(c) + percent(c.polysyllables, c)),
    ),
    Formula(
        "coleman_liau",
        "Coleman-Liau",
        lambda c: 0.0588 * percent(c.letters, c) - 0.296 * percent(c.sentences, c) - 15.8,
    ),
    Formula(
        "ari", "ARI", lambda c: 4.71 * per_word(c.characters, c) + 0.5 * sentence_length(c) - 21.43
    ),
    Formula("dale_chall", "Dale-Chall", _dale_chall),
    Formula("spache", "Spache", _spache),
    LIX,
    RIX,
)

pack = LanguagePack(
    code="en",
    name="English",
    tokenizers={"words": alphabetic.tokenizer},
    sentences=SentenceRules(
        titles="mr mrs ms mx messrs mme mlle prof rev hon capt lt sgt cpl pvt maj gov supt pres "
        "mt e.g i.e cf vs viz approx",
        abbreviations="dr st jr sr esq inc ltd co corp bros dept univ assn ave blvd rd ft lb "
        "lbs oz sq mi yd yds hr hrs mins sec tsp tbsp pt qt al ibid ph.d gen col adm cmdr sen rep "
        "fr govt est misc asst apt jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu "
        "thur thurs fri calif fla",
        trailing="etc a.m p.m b.c a.d",
        letter_words="i",
        before_numbers="no nos fig figs vol vols ch chap pp para art eq ex ed ca tel ext mar min "
        "max ref sect op",
    ),
    syllables=lexicon.syllables_or(alphabetic.syllables_by_part(_syllables)),
    parts=_parts,
    stem=alphabetic.snowball("english"),
    lemma=alphabetic.simplemma("en"),
    common_endings=("tion", "tions", "ism", "ology", "osis", "ity", "ally"),
    lexicon=lexicon,
    formulas=FORMULAS,
    parser_model="en_core_web_sm",
    embedding_model="sentence-transformers/all-mpnet-base-v2",
    legacy_encodings=("cp1252",),
    level_names=(*(f"grade {year}" for year in range(1, 13)), "college"),
)
