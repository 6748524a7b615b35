"""What a language pack is made of, and how packs are found."""

from readability.language.formulas import Counts, Formula
from readability.language.lexicon import Lexicon
from readability.language.pack import CONTRACT_VERSION, LanguagePack, Tokenizer
from readability.language.registry import get_pack, installed_packs
from readability.language.sentences import SentenceRules

__all__ = [
    "CONTRACT_VERSION",
    "Counts",
    "Formula",
    "LanguagePack",
    "Lexicon",
    "SentenceRules",
    "Tokenizer",
    "get_pack",
    "installed_packs",
]
