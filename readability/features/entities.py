"""Proposition entities: the words that add something to what a text says."""

from collections.abc import Iterator
from itertools import compress, pairwise
from typing import Any

import numpy as np

from readability.errors import LanguageError
from readability.features.parsing import parsing
from readability.features.rows import Rows

UNIVERSAL_TAGS = frozenset({"NOUN", "PROPN", "PRON", "VERB", "ADJ", "ADV", "INTJ"})
# Where a tagger also gives STTS or Penn tags, these settle what the universal ones leave open.
_STTS_ENTITIES = (
    "ADJA ADJD ADV NE NN PDS PIS PPER PPOSS PRELS PWS PWAV PTKANT "
    "VVFIN VVIMP VVINF VVIZU VVPP VMFIN VMINF VMPP"
)
_STTS_OTHERS = (
    "PDAT PIAT PIDAT PPOSAT PRELAT PWAT PRF PROAV PAV ITJ TRUNC FM PTKVZ PTKNEG PTKA "
    "VAFIN VAIMP VAINF VAPP"
)
_FINE_TAGS = {
    **dict.fromkeys(f"{_STTS_ENTITIES} MD".split(), True),
    **dict.fromkeys(f"{_STTS_OTHERS} PRP$ WP$ EX".split(), False),
}
LONGEST_PIECE = 100_000


def is_entity(universal_tag: str, fine_tag: str = "") -> bool:
    return _FINE_TAGS.get(fine_tag, universal_tag in UNIVERSAL_TAGS)


def entities(rows: Rows) -> Rows:
    """Each text cut down to its entities."""
    texts = rows.once("entities", lambda whole: np.fromiter(map(" ".join, _find(whole)), object))
    return Rows.of(rows.analyzer, texts.tolist(), rows.fields)


def _find(rows: Rows) -> Iterator[list[str]]:
    pack = rows.pack
    if pack.parser_model:
        with parsing(pack) as pipeline:
            found = _from_pipeline(pipeline, rows)
        yield from found
        return
    if pack.parts_of_speech is None:
        raise LanguageError(f"The {pack.name} pack has no parts of speech, which PEC needs.")
    for text in range(len(rows)):
        words = rows.words(text)
        bounds = rows.sentence_bounds[rows.text_sentences[text] : rows.text_sentences[text + 1] + 1]
        spans = pairwise((bounds - bounds[0]).tolist())
        tags = [tag for start, end in spans for tag in pack.parts_of_speech(words[start:end])]
        yield list(compress(words, map(is_entity, tags)))


def _from_pipeline(pipeline: Any, rows: Rows) -> Iterator[list[str]]:
    found: dict[str, list[str]] = {text: [] for text in rows.texts}
    pieces = (
        (rows.pack.normalize(text[start : start + LONGEST_PIECE]), text)
        for text in found
        for start in range(0, len(text), LONGEST_PIECE)
    )
    tidy = ((" ".join(piece.encode(errors="replace").decode().split()), t) for piece, t in pieces)
    # The parser stays out: it takes half the time, and tags are all that is needed.
    unused = ["parser", "lemmatizer"]
    for document, text in pipeline.pipe(tidy, as_tuples=True, disable=unused, batch_size=32):
        found[text] += [word.text for word in document if is_entity(word.pos_, word.tag_)]
    return map(found.__getitem__, rows.texts)
