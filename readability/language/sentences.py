"""Whether the punctuation after a word ends its sentence."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from readability.language.alphabetic import address

CLOSERS = "\"'”“‘’»«›‹)]}」』）*_"
WIDE_MARKS = "。！？"
"""These need no space after them, and no abbreviation ends in one."""
_WIDE_CLOSERS = CLOSERS.replace("“", "").replace("‘", "")
_OPENERS = "\"'“‘„‚«»‹›([{¿¡—–-*_"
_SHORT_NUMBER = re.compile(r"(?:\d{1,3}[./–-])?\d{1,3}|[IVX]{1,5}")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)*[^\W\d_]")
_NOTES_OR_EMOJI = re.compile(
    r"(?>\[(?:\d{1,3}(?>[,–-]\d{1,3})*+|[a-z])\]"
    r"|[⁰¹²³⁴-⁹†‡\u2600-\u27bf\ufe0f\U0001f000-\U0001faff])++"
)
_LAST_WORD = re.compile(r"[\w.]{1,40}$")


class Ending(IntEnum):
    """What follows a word, from the weakest sign of a sentence's end to the strongest."""

    NONE = 0
    ABBREVIATION = 1  # "St.", an initial
    TRAILING = 2  # "etc." or an ordinal, which no name follows
    BEFORE_NUMBER = 3  # "No."
    MARK = 4  # ? ! … or any end inside quotes, after which a sentence may go on
    PERIOD = 5
    CERTAIN = 6


class Opening(IntEnum):
    """How the next word begins."""

    LOWER = 0
    DIGIT = 1
    CAPITAL = 2  # or a script without case
    NAME = 3
    STARTER = 4  # a stop word with a capital, which only a sentence's start explains


ENDS_SENTENCE = np.array(
    [
        # LOWER  DIGIT  CAPITAL  NAME  STARTER
        [False, False, False, False, False],  # NONE
        [False, False, False, False, True],  # ABBREVIATION
        [False, False, False, True, True],  # TRAILING
        [False, False, True, True, True],  # BEFORE_NUMBER
        [False, True, True, True, True],  # MARK
        [False, True, True, True, True],  # PERIOD; also before LOWER, if it follows a common word
        [True, True, True, True, True],  # CERTAIN
    ]
)


@dataclass(frozen=True, eq=False, kw_only=True)
class SentenceRules:
    """Abbreviations are in lower case between spaces, without their last period."""

    terminals: str = ".!?…。！？؟।"
    titles: str = ""
    """Abbreviations that never end a sentence, such as those before a name."""
    abbreviations: str = ""
    """Those that may end one."""
    trailing: str = ""
    """Those that may end one, and surely do if a name follows."""
    letter_words: str = ""
    """Single letters that are more often words than initials."""
    before_numbers: str = ""
    """Words that are abbreviations only when a number follows."""
    abbreviated_endings: tuple[str, ...] = ()
    ordinal_period: bool = False
    """Whether "4." can mean "fourth"."""
    end_at_spaces: bool = False
    """For scripts in which a space, not a mark, closes a clause."""
    attached: str = ""
    """Signs that belong to the word before them, even across a space."""

    @cached_property
    def _listed(self) -> dict[str, Ending]:
        return {
            **dict.fromkeys(self.before_numbers.split(), Ending.BEFORE_NUMBER),
            **dict.fromkeys(self.abbreviations.split(), Ending.ABBREVIATION),
            **dict.fromkeys(self.trailing.split(), Ending.TRAILING),
            **dict.fromkeys(self.letter_words.split(), Ending.MARK),
            **dict.fromkeys(self.titles.split(), Ending.NONE),
        }

    @cached_property
    def end_marks(self) -> re.Pattern[str]:
        marks = f"[{re.escape(self.terminals)}]" if self.terminals else "(?!)"
        closers = f"(?<=[{WIDE_MARKS}])[{re.escape(_WIDE_CLOSERS)}]*+|[{re.escape(CLOSERS)}]*+"
        return re.compile(f"{marks}{marks}*+(?:{closers})")

    def pieces(self, chunk: str) -> list[str]:
        """Cut a chunk where a space is missing after a sentence, as in "night.We"."""
        if address(chunk):
            return [chunk]
        pieces: list[str] = []
        start = 0
        for marks in self.end_marks.finditer(chunk):
            end = marks.end()
            if marks[0][0] not in WIDE_MARKS and _NOTES_OR_EMOJI.fullmatch(chunk, end):
                return [*pieces, chunk[start:end], ""]  # "ended.[1]" ends as "ended." does.
            before = chunk[max(start, marks.start() - 2) : marks.start()]
            after = chunk[end : end + 4].lstrip(_OPENERS)[:2]
            if marks[0][0] in WIDE_MARKS:
                # A quoted question or cry runs on into the words that say who spoke.
                runs_on = marks[0][0] != "。" and marks[0][-1] in CLOSERS
                cuts = end < len(chunk) and not (runs_on and chunk[end].isalpha())
            elif not after[:1].isalpha() or after[0].islower():
                continue
            elif not marks.start():  # "night .We", but not ".NET"
                cuts = marks[0] != "." or after.istitle()
            else:  # "Ph.D." and "ASP.NET" hold together.
                cuts = marks[0] != "." or (
                    len(before) == 2 and not before[0].isupper() and "." not in after
                )
            if cuts:
                pieces.append(chunk[start:end])
                start = end
        return [*pieces, chunk[start:]]

    def ending(self, piece: str) -> Ending:
        marked = piece.rstrip(CLOSERS)
        if not marked or marked[-1] not in self.terminals:
            return Ending.NONE
        if marked[-1] in WIDE_MARKS:
            return Ending.CERTAIN
        if marked[-1] != "." or marked.endswith(".."):
            return Ending.MARK
        word = marked[:-1]
        if not word.isalpha():
            found = _LAST_WORD.search(word[-40:])
            word = found[0].lstrip("._") if found else ""
        lower = word.lower()
        if (listed := self._listed.get(lower)) is not None:
            # In `said "no."` the quote shows that no number follows.
            return listed if marked == piece else max(listed, Ending.TRAILING)
        if self.ordinal_period and marked == piece and _SHORT_NUMBER.fullmatch(word):
            return Ending.TRAILING if word[0].isdigit() else Ending.ABBREVIATION
        is_dotted = (len(word) == 1 or "." in word) and _DOTTED.fullmatch(word)
        if is_dotted or lower.endswith(self.abbreviated_endings):
            return Ending.ABBREVIATION if marked == piece else Ending.TRAILING
        return Ending.PERIOD if marked == piece and word else Ending.MARK
