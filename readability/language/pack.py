"""The contract between the engine and a language."""

import codecs
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from readability.errors import UsageError
from readability.language import alphabetic
from readability.language.formulas import Formula
from readability.language.lexicon import Lexicon
from readability.language.sentences import SentenceRules

CONTRACT_VERSION = 1
LEVELS = 13

Tokenizer = Callable[[str], Sequence[str]]
"""Splits a normalized stretch of text without spaces. Tokens that are not words are dropped."""

TokenizerFactory = Callable[[Sequence[str]], Tokenizer]
"""Makes a tokenizer that also knows the words of a user's dictionary."""


@dataclass(frozen=True, eq=False, kw_only=True)
class LanguagePack:
    """All that is particular to one language. Only the first three fields are required."""

    code: str
    name: str
    tokenizers: Mapping[str, TokenizerFactory]
    """By name; the first is the default."""
    contract: int = CONTRACT_VERSION

    letters: str = alphabetic.LATIN_LETTERS
    """The script, as the inside of a regular expression's character class."""
    needed_letters: str = ""
    """Where languages share a script: letters that no text in this one is without."""
    foreign_letters: str = ""
    """Likewise, letters which show that a text is in the other language."""
    spaced: bool = True
    """Whether spaces separate words. If not, a wrapped line may break anywhere."""
    normalize: Callable[[str], str] = alphabetic.normalize
    """Must be idempotent and keep line feeds as they are."""
    is_word: Callable[[str], bool] = alphabetic.is_word
    sentences: SentenceRules = field(default_factory=SentenceRules)

    # These take one word in lower case.
    syllables: Callable[[str], int] | None = None
    parts: Callable[[str], Sequence[str]] = alphabetic.parts
    """The words to look up in place of one that the lexicon lacks."""
    stem: Callable[[str], str] | None = None
    lemma: Callable[[str], str] | None = None
    capitalizes_nouns: bool = False
    common_endings: tuple[str, ...] = ()
    """Endings which show that an unknown word is no name, though it has a capital."""

    lexicon: Lexicon = field(default_factory=Lexicon)
    """Frequencies, stop words, connectives, graded word lists, messages and the grade model."""
    formulas: Sequence[Formula] = ()
    """The best known comes first."""
    features: Mapping[str, Callable[[str], float]] = field(default_factory=dict)
    """By name, a number for a word in lower case. Its mean joins the shallow features."""

    parts_of_speech: Callable[[Sequence[str]], Sequence[str]] | None = None
    """Universal tags for the words of one sentence, where there is no `parser_model`."""
    parser_model: str | None = None
    """The name of a spaCy pipeline."""
    embedding_model: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    legacy_encodings: tuple[str, ...] = ()
    level_names: tuple[str, ...] = ()
    """What schools call grades 1 to 13."""

    def __post_init__(self) -> None:
        # These would otherwise fail later, in the work on other languages' texts too.
        if not isinstance(self.tokenizers, Mapping) or not self.tokenizers:
            raise ValueError("tokenizers must be a dict that names at least one")
        if len(self.level_names) not in (0, LEVELS):
            raise ValueError(f"level_names must have {LEVELS} names, or none")
        for letters in (self.letters, *filter(None, (self.needed_letters, self.foreign_letters))):
            re.compile(f"[{letters}]+")
        for encoding in self.legacy_encodings:
            codecs.lookup(encoding)

    def tokenizer_name(self, name: str | None = None) -> str:
        """The given name if the pack has such a tokenizer, or the default's."""
        if name is not None and name not in self.tokenizers:
            raise UsageError(
                f"{self.name} has no tokenizer called {name!r}. "
                f"Choose from: {', '.join(self.tokenizers)}."
            )
        return name or next(iter(self.tokenizers))
