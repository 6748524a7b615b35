"""What counts as prose, in whichever format."""

import re

_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’»«“)\]]*\Z")
_NOTE_MARK = re.compile(r"[\d\s,*†‡§\[\]()–-]*|\[[^\]]{1,30}\]")
_LONGEST_LABEL = 40


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text.rstrip()[-8:]) is not None


def is_note_mark(superscript: str) -> bool:
    """True of 12 and [3], but not of the "th" in 4th."""
    return _NOTE_MARK.fullmatch(superscript) is not None


def is_prose_cell(text: str) -> bool:
    """Tables lay out passages as well as figures and labels."""
    return has_letters(text) and (len(text) > _LONGEST_LABEL or ends_sentence(text))


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
