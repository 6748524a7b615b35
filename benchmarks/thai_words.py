"""Thai word segmentation against people's: F1 over words whose start and end are both right.

python -m benchmarks.thai_words CORPORA
"""

import sys
from pathlib import Path

from readability.analysis import Analyzer
from readability.analysis.offsets import Span, word_spans
from readability.language import get_pack
from tools.corpora import Corpora, Row


def gold_spans(row: Row) -> set[Span]:
    spans, end = set(), 0
    for word in row["label"]:
        if (start := row["text"].find(word, end)) >= 0:
            end = start + len(word)
            if get_pack("th").is_word(word):
                spans.add((start, end))
    return spans


def word_f1(rows: list[Row], tokenizer: str) -> float:
    analyzer = Analyzer("th", tokenizer)
    pairs = [(gold_spans(row), set(word_spans(analyzer, row["text"]))) for row in rows]
    right = sum(len(gold & found) for gold, found in pairs)
    return 2 * right / sum(len(gold) + len(found) for gold, found in pairs)


if __name__ == "__main__":
    for name in ("th-wisesight-1000", "th-ud-tud", "th-tdtb"):
        rows = Corpora(Path(sys.argv[1])).read(name)
        print(name, *(f"{t} {word_f1(rows, t):.3f}" for t in get_pack("th").tokenizers))
