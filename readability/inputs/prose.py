"""What counts as prose, in whichever format."""

import re

_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’»«“)\]]*\Z")
_NOTE_MARK = re.compile(r"[\d\s,*†‡§\[\]()–-]*|\[[^\]]{1,30}\]")
_LONGEST_LABEL = 40
_MOST_LABEL_WORDS = 4


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text.rstrip()[-8:]) is not None


def is_note_mark(superscript: str) -> bool:
    """True of 12 and [3], but not of the "th" in 4th."""
    return _NOTE_MARK.fullmatch(superscript) is not None


def is_prose_cell(text: str) -> bool:
    """Tables lay out passages as well as figures and labels."""
    is_long = len(text) > _LONGEST_LABEL or text.count(" ") >= _MOST_LABEL_WORDS
    return has_letters(text) and (is_long or ends_sentence(text))


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
