"""From the shapes that a PDF draws back to the characters that were typed."""

import re
import unicodedata

from readability.inputs.pdf_characters import Characters

# Scripts that put no spaces between words (Unicode's line-breaking classes SA and ID).
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u9fff\uf700-\uf71a]")

_MARKS = "\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\uf701-\uf70e\uf710-\uf71a"
_TONES = "\u0e48-\u0e4b"
# One vowel that is drawn as two shapes: a ring above, then the shape of another vowel.
_RINGED, _PLAIN = "\u0e33", "\u0e32"
STACKED = re.compile(f"[{_MARKS}{_RINGED}]")
# After any spaces: a letter with what is stacked on it, or a run of letters with nothing.
_CLUSTER = re.compile(
    f"( *+)(?:([^ ](?> *+{STACKED.pattern})++)|((?>[^ ](?! *+{STACKED.pattern}))++))"
)
# As shares of the type's size.
_SPACE = 0.22
_PLAIN_WIDTH = 0.5

# Windows fonts keep shifted forms of these in the private use area, from U+F700 on.
_SHIFTED = "10 34 35 36 37 48 49 4a 4b 4c 48 49 4a 4b 4c 0d 31 4d 47 48 49 4a 4b 4c 38 39 3a"
_SHAPES = {chr(0xF700 + at): chr(0xE00 + int(low, 16)) for at, low in enumerate(_SHIFTED.split())}
_SHAPES |= {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SHAPE = re.compile(f"[{''.join(_SHAPES)}]")


def mend_clusters(characters: Characters, text: str, start: int, size: float) -> tuple[str, float]:
    """A line with stacked marks, and its right edge.

    PDFium takes the step back to a mark for a space, loses the real space after one, and gives a
    whole cluster a second time for a mark that is drawn apart. Only the ink tells what is so.
    """
    mended: list[str] = []
    base = end = start
    was_stacked, spaces = False, range(0)
    for found in _CLUSTER.finditer(text):
        at, cluster, is_stacked = start + found.end(1), found[2] or found[3], bool(found[2])
        if found[1]:
            spaces = range(start + found.start(), at)
        if is_stacked and characters.ink_end(at) <= characters.origin(at)[0]:
            continue  # the second time: its ink is only the mark's, which hangs to the left
        if any(_is_typed_space(characters, space, base) for space in spaces):
            mended.append(" ")
        elif spaces or (was_stacked and characters.origin(base)[0] == characters.origin(end)[0]):
            gap = characters.origin(at)[0] - _cluster_end(characters, base, end, size)
            mended.append(" " * (gap > _SPACE * size))
        mended.append(
            _without_inferred_spaces(characters, cluster, at) if " " in cluster else cluster
        )
        end = at + len(cluster) - 1
        base, was_stacked, spaces = at if is_stacked else end, is_stacked, range(0)
    if text.endswith(" ") and _is_typed_space(characters, start + len(text) - 1, base):
        mended.append(" ")
    return "".join(mended), characters.ink_end(base)


def _is_typed_space(characters: Characters, at: int, after: int) -> bool:
    """Spaces in another font than the letters can come out in the wrong place."""
    is_in_place = characters.origin(at)[0] >= characters.origin(after)[0]
    return is_in_place and not characters.is_inferred(at)


def _cluster_end(characters: Characters, base: int, end: int, size: float) -> float:
    ink_end = max(characters.ink_end(base), characters.ink_end(end))
    is_whole = characters.origin(base)[0] == characters.origin(end)[0]
    # A cluster that is given whole has the ink of its first shape alone.
    return ink_end + _PLAIN_WIDTH * size * (is_whole and characters.text[end] == _RINGED)


def _without_inferred_spaces(characters: Characters, cluster: str, start: int) -> str:
    kept = (char for at, char in enumerate(cluster, start) if not characters.is_inferred(at))
    return "".join(kept)


def as_typed(text: str) -> str:
    text = _SHAPE.sub(lambda found: _SHAPES[found[0]], text)
    if not STACKED.search(text):
        return text
    # Word stores the ring as a space, and may then name every plain vowel after the ringed one.
    ring = f"(?<=[\u0e01-\u0e2e{_TONES}]) ([{_TONES}]?)[{_PLAIN}{_RINGED}]"
    if text.count(_RINGED) > max(10, text.count(_PLAIN)) and f" {_RINGED}" in text:
        text = text.replace(_RINGED, _PLAIN)
    text = re.sub(ring, rf"\1{_RINGED}", text).replace(_RINGED + _PLAIN, _RINGED)
    return re.sub(f" (?=[{_MARKS}])", "", text)
