"""What a model remembers of its training, to tell when it is used on other terms."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from readability.analysis import Analyzer
from readability.analysis.counts import TextCounts
from readability.arrays import Array

OWN = "(own)"
"""Stands for the name of a tokenizer that was given as a function."""
PROBE_WORDS = 60
_PROBE_ENDING = "It's a well-known 3.5% (or 1,000), see www.example.org/a. OK?"


class ModelWarning(UserWarning):
    """The model still works, though perhaps less well than when it was trained."""


@dataclass(frozen=True, eq=False)
class Probe:
    """A short text from the pack's own lexicon, and what the pack made of it."""

    contract: int
    text: str
    tokens: list[str]
    stems: list[str]
    digests: dict[str, str] = field(default_factory=dict)
    """For each other part of the pack that features rest on, a digest of what it gave."""

    @classmethod
    def of(cls, analyzer: Analyzer, text: str | None = None) -> "Probe":
        pack = analyzer.pack
        if text is None:
            listed = [phrase for some in pack.lexicon.connectives.values() for phrase in some]
            words = [*listed, *sorted(pack.lexicon.stop_words)]
            words = words[:: len(words) // PROBE_WORDS + 1]
            words += pack.lexicon.index.words[:20_000:500]
            text = f"{(' ' if pack.spaced else '').join(words)} {_PROBE_ENDING}"
        chunks = pack.normalize(text).split()
        tokens = [
            word for chunk in chunks for word in analyzer.tokenize(chunk) if pack.is_word(word)
        ]
        stems = [pack.stem(token.lower()) for token in tokens] if pack.stem else []
        return cls(pack.contract, text, tokens, stems, _digests(analyzer, text, tokens))

    def change(self, analyzer: Analyzer) -> str | None:
        """How the installed pack differs from the one that was probed."""
        now = Probe.of(analyzer, self.text)
        if now.tokens != self.tokens:
            return "splits text into other words"
        if self.stems and now.stems != self.stems:
            return "gives other stems"
        for part, digest in self.digests.items():
            if now.digests.get(part) != digest:
                return f"has changed its {part}"
        return "follows another version of the contract" if now.contract != self.contract else None


def _digests(analyzer: Analyzer, text: str, tokens: list[str]) -> dict[str, str]:
    pack, lexicon = analyzer.pack, analyzer.pack.lexicon
    words = [token.lower() for token in tokens]
    counts = TextCounts(analyzer.analyze([text]))
    parts: dict[str, Iterable[object]] = {
        "sentence rules": counts.sentences.tolist(),
        "syllables": map(pack.syllables, words) if pack.syllables else [],
        "word frequencies": [f"{lexicon.zipf_of(word):.2f}" for word in words],
        "stop words": sorted(lexicon.stop_words),
        "connectives": sorted(phrase for some in lexicon.connectives.values() for phrase in some),
    }
    for name, listed in lexicon.graded_lists.items():
        parts[f"word list {name}"] = sorted(listed)
    for name, feature in pack.features.items():
        parts[f"feature {name}"] = [f"{feature(word):.3f}" for word in words]
    for formula, score in zip(pack.formulas, counts.formulas()[0].tolist(), strict=True):
        parts[f"formula {formula.name}"] = [f"{score:.3f}"]
    return {
        part: fingerprints(["\n".join(map(str, values))]).tobytes().hex()
        for part, values in parts.items()
    }


def fingerprints(texts: Iterable[str]) -> Array:
    """Eight bytes for each text, whatever white space is at its ends or how its lines end."""
    digests = b"".join(
        hashlib.sha256(text.strip().encode(errors="replace").replace(b"\r", b"")).digest()[:8]
        for text in texts
    )
    return np.frombuffer(digests, "<u8")
