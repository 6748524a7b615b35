"""The one language in which a whole corpus is analysed."""

from collections import Counter
from collections.abc import Sequence

from readability.errors import LanguageError
from readability.language import LanguagePack
from readability.language.detection import detect

VOTERS = 25
TEXTS_A_VOTER = 4
ONE_LANGUAGE = 0.8
"""The share of votes below which the texts are mixed, and not just misjudged here and there."""


def common_language(texts: Sequence[str]) -> tuple[LanguagePack, float]:
    """The language of most of a sample, and its share. Short texts vote together."""
    step = max(len(texts) // VOTERS, 1)
    votes: Counter[LanguagePack | None] = Counter()
    refusal = LanguageError("The texts have no words. Check the column of texts, or give --lang.")
    for start in range(0, len(texts), step):
        sample = texts[start]
        if len(sample) < 200:
            sample = " ".join(text[:200] for text in texts[start : start + TEXTS_A_VOTER])
        try:
            votes.update(filter(None, [detect(sample)]))
        except LanguageError as error:
            votes[None] += 1
            refusal = error
    pack, count = votes.most_common(1)[0] if votes else (None, 0)
    if pack is None:
        raise refusal
    return pack, count / votes.total()
