"""How deep the sentences' dependency trees are. It needs the `syntax` extra."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from readability.arrays import Floats, bounds_of
from readability.features.parsing import parsing
from readability.features.rows import Rows
from readability.features.spread import spread, spread_names
from readability.features.target import Target
from readability.language import LanguagePack
from readability.language.layout import GLUE, blocks, mend_lines

LONGEST_PIECE = 20_000
"""In characters. The parser needs about 1 GB for each 100,000 that it is given at once."""


@dataclass(frozen=True)
class Syntax:
    learns = False

    def __str__(self) -> str:
        return "syntax"

    def fit(self, rows: Rows, target: Target | None) -> tuple["ParseDepths", Floats]:
        block = ParseDepths()
        return block, block.transform(rows)


@dataclass(frozen=True, eq=False)
class ParseDepths:
    @property
    def names(self) -> list[str]:
        return spread_names("parse_depth")

    def transform(self, rows: Rows) -> Floats:
        return rows.once("parse depths", _measure)


def _measure(rows: Rows) -> Floats:
    depths: dict[str, list[int]] = {text: [] for text in rows.texts}
    pieces = ((piece, text) for text in depths for piece in _pieces(text, rows.pack))
    with parsing(rows.pack) as parser:
        unused = [name for name in parser.pipe_names if name not in ("tok2vec", "parser")]
        for parsed, text in parser.pipe(pieces, as_tuples=True, disable=unused, batch_size=32):
            depths[text] += filter(None, map(tree_depth, parsed.sents))
    values = np.array([depth for text in rows.texts for depth in depths[text]], float)
    return spread(values, bounds_of([len(depths[text]) for text in rows.texts]))


def _pieces(text: str, pack: LanguagePack) -> Iterator[str]:
    """Paragraphs with single spaces, since the parser would hang other white space on the tree."""
    mended = mend_lines(text.encode(errors="replace").decode(), pack)
    for first, last in blocks(mended, pack):
        paragraph, start = " ".join(mended[first:last].replace(GLUE, "").split()), 0
        while start < len(paragraph):
            end = start + LONGEST_PIECE
            if end < len(paragraph):
                end = paragraph.rfind(". ", start, end) + 2 if ". " in paragraph[start:end] else end
            yield paragraph[start:end]
            start = end


def tree_depth(sentence: Any) -> int:
    """The words on the longest path down from the root; 0 if there is only punctuation."""
    deepest, depth, level = 0, 0, [sentence.root]
    while level:
        depth += 1
        deepest = deepest if all(token.is_punct for token in level) else depth
        level = [child for token in level for child in token.children]
    return deepest
