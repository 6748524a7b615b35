"""The Thai pack."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from readability.errors import LanguageError
from readability.language import LanguagePack, Lexicon, SentenceRules, Tokenizer, alphabetic
from readability_lexicons import FOLDER

lexicon = Lexicon(FOLDER / "th")
DICTIONARY = FOLDER / "th" / "dictionary.txt"

REPEAT = "ๆ"
_CONSONANT = "[ก-ฮ]"
_STACKED = "ัิ-ฺ็"  # vowels above and below a consonant
_TONES = "่-๋"
_MARKS = f"{_STACKED}่-๎"

# NFKC would break sara am, so each way of mistyping a syllable is mended by name.
_MARK_RUN = re.compile(f"[{_MARKS}][{_MARKS}]++")
_RESPELLINGS = (
    (re.compile(f"ํ([{_TONES}]?)า"), r"\1ำ"),  # sara am typed as its two shapes
    (re.compile(f"([าำ])([{_TONES}]+)"), r"\2\1"),  # a tone mark typed after its vowel
    (re.compile("เเ"), "แ"),
)
_LONG_RUN = re.compile(r"([ก-๛])\1\1++")


def _order_marks(run: re.Match[str]) -> str:
    """Each mark once, vowels before tones, and of two tones the later."""
    marks = dict.fromkeys(run[0])
    tones = [mark for mark in marks if "่" <= mark <= "๋"]
    others = [mark for mark in marks if mark not in tones]
    return "".join(sorted(others + tones[-1:], key=lambda mark: mark >= "่" and mark != "ํ"))


def normalize(text: str) -> str:
    text = alphabetic.normalize(text.replace("\u200b", ""))
    for _ in range(3):  # One mend can bring the next slip to light.
        before = text
        text = _MARK_RUN.sub(_order_marks, text)
        for slip, spelling in _RESPELLINGS:
            text = slip.sub(spelling, text)
        if text == before:
            break
    return text


LONGEST_CLAUSE = 240
_CLAUSE_PART = re.compile(
    f".{{1,{LONGEST_CLAUSE}}}$|.{{{LONGEST_CLAUSE // 2},{LONGEST_CLAUSE}}}(?=[เ-ไ])"
    f"|.{{{LONGEST_CLAUSE}}}[{_MARKS}ะาำ]{{0,3}}"
)
_NOT_THAI = re.compile("[^ก-ฺเ-๎]")
_THAI_OR_OTHER = re.compile("([ก-ฺเ-๎][ก-ฺเ-๎.]*)|[^ก-ฺเ-๎]+")


def _whole_clauses(segment: Tokenizer) -> Tokenizer:
    """Give a segmenter only short runs of Thai, and keep ๆ with the word that it repeats."""

    def thai_words(run: str) -> Sequence[str]:
        if len(run) <= LONGEST_CLAUSE:
            return segment(run) if run else ()
        # nlpo3 tries every path through a stretch of overlapping words, as a repeated one is.
        return [word for words in map(cache(segment), _CLAUSE_PART.findall(run)) for word in words]

    def tokenize(clause: str) -> Sequence[str]:
        if _NOT_THAI.search(clause) is None:
            words = thai_words(clause)
        else:
            words = [
                word
                for run in _THAI_OR_OTHER.finditer(clause)
                for word in (thai_words if run[1] else alphabetic.words)(run[0])
            ]
        if REPEAT not in clause:
            return words
        joined: list[str] = []
        for word in words:
            if joined and word.startswith(REPEAT):
                joined[-1] += "" if joined[-1].endswith(REPEAT) else REPEAT
                word = word.lstrip(REPEAT)
            if word:
                joined.append(word)
        return joined

    return tokenize


def _all_words(dictionary: Sequence[str]) -> list[str]:
    return [*DICTIONARY.read_text(encoding="utf-8").split("\n"), *map(normalize, dictionary)]


@cache
def _load_dictionary(dictionary: tuple[str, ...]) -> str:
    """The name under which nlpo3 holds it. nlpo3 reads only files, and never forgets one."""
    import nlpo3

    name = f"readability-{hash(dictionary)}"
    if not dictionary:
        nlpo3.load_dict(str(DICTIONARY), name)
        return name
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dictionary.txt")
        path.write_bytes("\n".join(filter(None, _all_words(dictionary))).encode())
        nlpo3.load_dict(str(path), name)
    return name


def maximal_matching(dictionary: Sequence[str]) -> Tokenizer:
    """The fewest dictionary words that cover the text: PyThaiNLP's newmm, by way of nlpo3."""
    from nlpo3 import segment

    name = _load_dictionary(tuple(dictionary))
    return _whole_clauses(lambda run: segment(run, name))


# No word starts with a mark or a following vowel, nor ends in a leading vowel.
_CLUSTER = re.compile(f"[เ-ไ]?.[{_MARKS}ะาำๅ]*(?:{_CONSONANT}[ิุ]?์)?")


def longest_matching(dictionary: Sequence[str]) -> Tokenizer:
    """From left to right, the longest dictionary word each time."""
    words = frozenset(_all_words(dictionary))
    longest = max(map(len, words))

    def segment(run: str) -> list[str]:
        cuts = [0, *(cluster.end() for cluster in _CLUSTER.finditer(run))]
        found: list[str] = []
        here, after_unknown = 0, False
        while here < len(cuts) - 1:
            ends = range(min(here + longest, len(cuts) - 1), here, -1)
            end = next((end for end in ends if run[cuts[here] : cuts[end]] in words), None)
            piece = run[cuts[here] : cuts[end or here + 1]]
            if end is None and after_unknown:
                found[-1] += piece
            else:
                found.append(piece)
            here, after_unknown = end or here + 1, end is None
        return found

    return _whole_clauses(segment)


_SYLLABLE = re.compile(
    f"[เ-ไ]{_CONSONANT}{{1,2}}?[ั็ิีื]?[{_TONES}]?(?:าะ?|อะ?|ะ|ย)?(?:{_CONSONANT}(?![{_MARKS}ะาำ]))?"
    f"|{_CONSONANT}[รลว]?(?:[{_STACKED}][{_TONES}]?[อว]?|[{_TONES}]?[ะาำอ])"
    f"(?:{_CONSONANT}(?![{_MARKS}ะาำ]))?"
    f"|{_CONSONANT}(?:[{_TONES}]?ว?{_CONSONANT}(?![{_MARKS}ะาำ]))?"
)
_SILENT = re.compile(f"{_CONSONANT}[ิุ]?์|ห(?=[งญนมยรลว][{_MARKS}ะาำอ])")
_foreign_syllables = alphabetic.vowel_groups("[aeiouy]+")


def syllables_by_spelling(word: str) -> int:
    """For words that the lexicon lacks. A letter held for emphasis adds nothing."""
    return len(_SYLLABLE.findall(_SILENT.sub("", _LONG_RUN.sub(r"\1", word)))) or 1


_listed_syllables = lexicon.syllables_or(syllables_by_spelling)


def _syllables(word: str) -> int:
    if not "ก" <= word[:1] <= "๛":
        return _foreign_syllables(word)
    if word.endswith(REPEAT):
        return 2 * _listed_syllables(word.rstrip(REPEAT))
    return _listed_syllables(word)


def _parts(word: str) -> Sequence[str]:
    return (word.rstrip(REPEAT) or word,)


_LETTER = re.compile(r"[^\W\d_ๆฯ]")


def _is_word(token: str) -> bool:
    """Numbers are not words in Thai counts, whichever digits they are written in."""
    return _LETTER.search(token) is not None


@lru_cache(maxsize=1)
def _tagger() -> Callable[..., list[tuple[str, str]]]:
    try:
        from pythainlp.tag import pos_tag
    except ImportError as error:
        raise LanguageError(
            "Thai parts of speech need PyThaiNLP. Install it with: pip install pythainlp"
        ) from error
    tagger: Callable[..., list[tuple[str, str]]] = pos_tag
    return tagger


def _parts_of_speech(words: Sequence[str]) -> Sequence[str]:
    return [tag for _, tag in _tagger()(list(words), engine="perceptron", corpus="tud")]


pack = LanguagePack(
    code="th",
    name="Thai",
    tokenizers={"maximal": maximal_matching, "longest": longest_matching},
    letters="ก-๛",
    spaced=False,
    normalize=normalize,
    is_word=_is_word,
    sentences=SentenceRules(terminals="", end_at_spaces=True, attached=REPEAT),
    syllables=lexicon.syllables_or(_syllables),
    parts=_parts,
    # Thai words do not inflect.
    stem=lambda word: _parts(word)[0],
    lemma=lambda word: _parts(word)[0],
    lexicon=lexicon,
    parts_of_speech=_parts_of_speech,
    legacy_encodings=("cp874",),
    level_names=(
        *(f"ป.{year}" for year in range(1, 7)),
        *(f"ม.{year}" for year in range(1, 7)),
        "อุดมศึกษา",
    ),
)
