"""Which line ends are real (paragraphs, headings, list items) and which only wrap a line.

Every edit here keeps the text's length, so that offsets still point into the original.
"""

import re
from collections.abc import Iterator
from functools import cache

from readability.language.pack import LanguagePack
from readability.language.sentences import CLOSERS

GLUE = "\u00ad"
"""Stands in for characters that were taken out to join two pieces of a word."""

_NUMBERING = r"\(?(?:\d{1,2}|[a-z]|I|[IVX]{2,4})[.)]"
_MARKER = rf"(?:[•◦▪‣●○■□·\uf0b7\uf0a7]|(?:[-*+–—>]|#{{1,6}}|{_NUMBERING})(?=\s))"
_LIST_MARKER = re.compile(rf"\s*+{_MARKER}")
# A line that starts in lower case just goes on, so it is not even looked at.
_DOUBTFUL_BREAK = re.compile(rf"\n(?![ \t]*+[a-z](?![.)]\s))\s*+(?=({_MARKER})?)")
_WRAPPED_LINE = re.compile(r"\n[a-z]")
_LINE_AFTER_A_BLANK = re.compile(r"\n ?\n(?=[a-z][^.)])")
_BLANK_LINE = re.compile(r"\n( ?)\n")
_FIRST_WORD = re.compile(r"\W{0,3}([^\W_]{0,40})\S{0,40}")
_HYPHEN_AT_LINE_END = re.compile(r"([-\u00ad‐])(?<=[^\W\d_].)[ \t]*+\n\s*+(?=([^\W\d_]{1,40}))")
# A pattern that starts with one fixed character is searched for several times faster.
_PLAIN_HYPHEN_AT_LINE_END = re.compile(r"-(?<=[^\W\d_]-)[ \t]*+\n")
_LAST_LETTERS = re.compile(r"[^\W\d_]*$")

NARROWEST_PAGE = 40
WIDEST_PAGE = 200
FULL_LINE = 0.8
DOUBLE_SPACED_WRAPS = 0.1
"""The share of lines that must be seen to break off inside a sentence."""
PRIMER_SPACES = 12
PRIMER_CHARACTERS_A_SPACE = 9


def mend_lines(text: str, pack: LanguagePack) -> str:
    """Make every line end a line feed, and rejoin words that a line end or a space cut."""
    if "\r" in text:
        text = text.replace("\r\n", " \n")
    for line_end in "\r\f\v\x85\u2028\u2029":
        if line_end in text:
            text = text.replace(line_end, "\n")
    for sign in pack.sentences.attached:
        text = text.replace(" " + sign, GLUE + sign)
    if not pack.spaced:
        return _join_spaced_words(_join_full_lines(text, pack) if "\n" in text else text, pack)
    if "\n" not in text:
        return text
    if _is_double_spaced(text):
        text = _BLANK_LINE.sub(r" \1\n", text)
    if _PLAIN_HYPHEN_AT_LINE_END.search(text) or "\u00ad" in text or "‐" in text:
        return _HYPHEN_AT_LINE_END.sub(lambda found: _rejoin(found, pack), text)
    return text


def _is_double_spaced(text: str) -> bool:
    """Whether a blank line follows every wrapped line, and so shows no paragraph's end."""
    wraps = 0
    for gap in _LINE_AFTER_A_BLANK.finditer(text):
        line = text[text.rfind("\n", 0, gap.start()) + 1 : gap.start()].rstrip()
        wraps += NARROWEST_PAGE < len(line) <= WIDEST_PAGE and line[-1].isalpha()
    return wraps > 0 and wraps >= DOUBLE_SPACED_WRAPS * text.count("\n") / 2


def _rejoin(found: re.Match[str], pack: LanguagePack) -> str:
    before = _LAST_LETTERS.search(found.string[max(0, found.start() - 40) : found.start()])
    head, tail, zipf = before[0].lower() if before else "", found[2], pack.lexicon.zipf_of
    size = len(found[0])
    if found[1] == GLUE:
        return GLUE * size
    joined = zipf(head + tail) if tail.islower() else 0
    if not joined and tail in pack.lexicon.stop_words and zipf(tail) > 6 and len(head) > 2:
        return found[0]  # "pre- and post-war"
    # "well-known" keeps its hyphen; "to-gether" and "in-side" lose theirs.
    is_compound = not tail.islower() or (joined < 2.6 and min(zipf(head), zipf(tail)) > 3.5)
    return "-" + GLUE * (size - 1) if is_compound else GLUE * size


@cache
def _letter(letters: str) -> re.Pattern[str]:
    return re.compile(f"[{letters}]")


@cache
def _space_between(letters: str) -> re.Pattern[str]:
    return re.compile(f" (?<=[{letters}] )(?=[{letters}])")


def _join_spaced_words(text: str, pack: LanguagePack) -> str:
    """Primers put a space after every word, and cut compounds where the dictionary would not."""
    if text.count(" ") * PRIMER_CHARACTERS_A_SPACE < len(text):
        return text
    joined, spaces = _space_between(pack.letters).subn(GLUE, text)
    is_primer = spaces >= max(PRIMER_SPACES, len(text) / PRIMER_CHARACTERS_A_SPACE)
    return joined if is_primer else text


def _join_full_lines(text: str, pack: LanguagePack) -> str:
    lines = text.split("\n")
    width = max(map(len, lines))
    full = [len(line) >= FULL_LINE * width for line in lines]
    if not NARROWEST_PAGE * 3 / 4 <= width <= WIDEST_PAGE or sum(full) * 2 < sum(map(bool, lines)):
        return text
    is_letter = _letter(pack.letters).match
    mended = []
    for line, is_full, following in zip(lines, full, lines[1:], strict=False):
        bare = line.removesuffix(" ")  # what is left of a Windows line end
        wraps = is_full and is_letter(bare[-1:]) and is_letter(following)
        mended.append(bare.ljust(len(line) + 1, GLUE) if wraps else line + "\n")
    return "".join(mended) + lines[-1]


def blocks(text: str, pack: LanguagePack) -> Iterator[tuple[int, int]]:
    """The spans of a mended text's paragraphs, headings and list items, without their markers."""
    marker = _LIST_MARKER.match(text)
    if marker and _is_abbreviation(text, marker.end()):
        marker = None
    start, in_list = (marker.end(), True) if marker else (0, False)
    is_wrapped, terminals = _WRAPPED_LINE.search(text) is not None, tuple(pack.sentences.terminals)
    for gap in _DOUBTFUL_BREAK.finditer(text, start):
        if gap.end() == len(text):
            break
        is_paragraph = gap[0].count("\n") > 1
        if is_paragraph and (gap[1] or not text[gap.end()].islower()):
            ends = True
        else:
            line_start = text.rfind("\n", 0, gap.start()) + 1
            line = text[line_start : gap.start()].rstrip()
            closed = line.rstrip(CLOSERS).endswith(terminals)
            if is_paragraph:
                ends = closed or not (len(line) > NARROWEST_PAGE or line.endswith(","))
            elif closed or (gap[1] and (in_list or line.endswith(":"))):
                ends = bool(gap[1])  # After an end mark, the rules for sentences decide.
            else:
                ends = not _runs_on(line, line_start, gap, pack, is_wrapped)
        if ends:
            yield start, gap.start()
            in_list = bool(gap[1]) and not _is_abbreviation(text, gap.end(1))
            start = gap.end(1) if in_list else gap.end()
    yield start, len(text)


def _is_abbreviation(text: str, marker_end: int) -> bool:
    """Whether what looks like a list's marker opens an abbreviation, as "z." does "z. B."."""
    return text[marker_end - 1] == "." and text[marker_end + 2 : marker_end + 3] == "."


def _runs_on(
    line: str, line_start: int, gap: re.Match[str], pack: LanguagePack, is_wrapped: bool
) -> bool:
    """Whether a line without an end mark was cut by the page's width."""
    text, stop_words = gap.string, pack.lexicon.stop_words
    first = _FIRST_WORD.match(text, gap.end())
    assert first is not None
    if not gap[1] and (first[1][:1].islower() or line.endswith((",", ";"))):
        return True
    if line.startswith("#") or len(line) > WIDEST_PAGE:
        return False
    if line.rpartition(" ")[2] in stop_words and (is_wrapped or not gap[1]):
        return True
    starts_sentence = len(first[1]) > 1 and first[0].istitle() and first[1].lower() in stop_words
    if not is_wrapped and (starts_sentence or len(line) < NARROWEST_PAGE):
        return False
    above = line_start - 1 - text.rfind("\n", 0, max(0, line_start - 1))
    below = len(text[gap.end() : gap.end() + 2 * WIDEST_PAGE].partition("\n")[0])
    return len(line) + 1 + len(first[0]) > FULL_LINE * max(above, below)
