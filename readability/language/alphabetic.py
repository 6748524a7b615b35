"""Shared defaults for scripts that put spaces between words."""

import re
import threading
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from readability.errors import UsageError

LATIN_LETTERS = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"

_INVISIBLE = "\u00ad\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
_PLAIN_FORMS = {
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys("’ʼ´`′", "'"),
    **dict.fromkeys("‐‑", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"},
}
_FANCY_FORM = re.compile(f"[{''.join(_PLAIN_FORMS)}]")
MOST_MARKS = 30
"""In a row. It is the bound of Unicode's stream-safe format, which no real text comes near."""
_PILE = re.compile(rf"([^\w\s\0-\x7f]{{{MOST_MARKS}}})([^\w\s\0-\x7f]++)")

# Python's \w lacks the combining marks of Cyrillic, Hebrew, Arabic and the Indic scripts.
_MARKS = "\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0df3"
# A group that is repeated possessively must be atomic, or Python before 3.11.5 loses its place.
_RUN = rf"[^\W_]++(?>[{_MARKS}]++[^\W_]*+)*+"
_WORD = re.compile(
    rf"(?>[^\W\d_]\.){{2,}}+(?![a-z])|{_RUN}(?>(?:['-]|(?<=\d)[.,:/](?=\d)|\.(?=[ºª])){_RUN})*+"
)
_ADDRESS = re.compile(
    r"\W{0,3}((?:https?://|www\.).*\w|[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]*\w"
    r"|[\w.-]{1,64}\.(?:com|org|net|edu|gov)\b(?:/.*\w)?)"
)
_PART = re.compile(r"[^\W_]++(?>'[^\W_]++)*+")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def normalize(text: str) -> str:
    """Compose accents, straighten apostrophes and hyphens, and drop invisible characters."""
    if text.isascii():
        return text.replace("`", "'")
    plain = _FANCY_FORM.sub(lambda found: _PLAIN_FORMS[found[0]], composed(text))
    # Dropping an invisible character can bring a letter and its accent together.
    return composed(plain)


def composed(text: str) -> str:
    """NFC, whose time would grow with the square of the number of marks piled on one letter."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", _PILE.sub(_without_late_marks, text))


def _without_late_marks(pile: re.Match[str]) -> str:
    return pile[1] + "".join(sign for sign in pile[2] if unicodedata.category(sign)[0] != "M")


def is_word(token: str) -> bool:
    return token.isalnum() or _LETTER_OR_DIGIT.search(token) is not None


def address(chunk: str) -> str | None:
    """The web or mail address that a chunk of text holds."""
    found = _ADDRESS.match(chunk) if chunk.find(".", 0, -1) > 0 else None
    return found[1] if found else None


def words(chunk: str) -> Sequence[str]:
    """Hyphenated compounds, contractions, numbers, addresses and "U.S." are one word each."""
    if chunk.isalpha():
        return (chunk,)
    found = _WORD.findall(chunk)
    if len(found) > 1 and (whole := address(chunk)):
        return (whole,)
    return found


def tokenizer(dictionary: Sequence[str]) -> Callable[[str], Sequence[str]]:
    if dictionary:
        raise UsageError(
            "This language's tokenizer splits at spaces and takes no dictionary. "
            "Leave out --dictionary."
        )
    return words


def parts(word: str) -> Sequence[str]:
    return (word,) if word.isalpha() else _PART.findall(word)


def syllables_by_part(count: Callable[[str], int]) -> Callable[[str], int]:
    """Extend a rule for plain words to compounds. A number or an address is one syllable."""

    def syllables(word: str) -> int:
        if word.isalpha():
            return count(word) or 1
        if word.islower() and not address(word):
            return sum(count(part) or 1 for part in _PART.findall(word))
        return 1

    return syllables


def vowel_groups(nucleus: str) -> Callable[[str], int]:
    """Syllables as the matches of a regular expression for one syllable's vowels."""
    find = re.compile(nucleus).findall
    return syllables_by_part(lambda word: len(find(word)))


def snowball(algorithm: str) -> Callable[[str], str]:
    lock = threading.Lock()  # A Snowball stemmer keeps state while it works.

    @cache
    def stemmer() -> Any:
        import snowballstemmer

        return snowballstemmer.stemmer(algorithm)

    @lru_cache(maxsize=100_000)  # Several blocks ask for the stems of the same words.
    def stem(word: str) -> str:
        with lock:
            return str(stemmer().stemWord(word))

    return stem


def simplemma(code: str) -> Callable[[str], str]:
    @cache
    def lemmatize() -> Callable[[str, str], str]:
        from simplemma import Lemmatizer

        return Lemmatizer(cache_max_size=0).lemmatize

    return lambda word: lemmatize()(word, code).lower()
