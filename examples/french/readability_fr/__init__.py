"""French for readability-engine."""

import re
from pathlib import Path

from readability.language import Formula, LanguagePack, Lexicon, SentenceRules, alphabetic
from readability.language.formulas import LIX, RIX, per_word, sentence_length
from readability.language.lexicon import wordfreq

ELIDED = re.compile(r"^(?:[cdjlmnst]|(?:jus|lors|puis)?qu)'(?=\w)")
VOWELS = "aeiouyàâæéèêîôœùû"
# A diaeresis, or an é before a vowel, parts two syllables: "na-ïf", "ré-el".
NUCLEUS = re.compile(f"[iu]?ée(?=s?$)|[iu]?é|[ëïü][{VOWELS}]*|[{VOWELS}]+")
MUTE_ENDING = re.compile(f"(?<=[^{VOWELS}])es?$|(?<=[gq])ues?$")


def syllables(word):
    """As spoken, so that the mute e of "table" makes none."""
    return len(NUCLEUS.findall(MUTE_ENDING.sub("", word)))


def unelided(function):
    """Have "l'école" counted as one word, but looked up as "école"."""
    return lambda word: function(ELIDED.sub("", word))


KANDEL_MOLES = Formula(
    "kandel_moles",
    "Kandel-Moles",
    lambda c: 207 - 1.015 * sentence_length(c) - 73.6 * per_word(c.syllables, c),
    higher_is_easier=True,
)

pack = LanguagePack(
    code="fr",
    name="French",
    contract=1,
    tokenizers={"words": alphabetic.tokenizer},
    sentences=SentenceRules(
        titles="m mm mme mmes mlle dr pr st ste cf ex",
        abbreviations="av apr bd env janv févr oct nov déc",
        trailing="etc",
        before_numbers="art chap fig vol",
    ),
    syllables=unelided(alphabetic.syllables_by_part(syllables)),
    parts=unelided(alphabetic.parts),
    stem=unelided(alphabetic.snowball("french")),
    lemma=unelided(alphabetic.simplemma("fr")),
    lexicon=Lexicon(Path(__file__).parent / "lexicon", wordfreq("fr")),
    formulas=(KANDEL_MOLES, LIX, RIX),
    features={"abstract_nouns": lambda word: word.rstrip("s").endswith(("tion", "ité", "isme"))},
    parser_model="fr_core_news_sm",
    legacy_encodings=("cp1252",),
    level_names=(
        *("CP", "CE1", "CE2", "CM1", "CM2", "sixième", "cinquième", "quatrième", "troisième"),
        *("seconde", "première", "terminale", "université"),
    ),
)
