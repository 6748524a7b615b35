"""What a benchmark has finished, so that it can go on where it stopped."""

import hashlib
import json
import platform
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from readability.evaluation.grid_worker import Answer

_LIBRARIES = (
    *("readability-engine", "numpy", "scipy", "scikit-learn", "camel-kenlm", "nlpo3"),
    *("PyStemmer", "simplemma", "sentence-transformers", "torch", "spacy"),
)


def versions() -> dict[str, str]:
    """Of all that a prediction may depend on. The source's hash tells edited copies apart."""
    found = {"python": platform.python_version()}
    packs = metadata.entry_points(group="readability.languages")
    for library in (*_LIBRARIES, *(pack.dist.name for pack in packs if pack.dist)):
        with suppress(metadata.PackageNotFoundError):
            found[library] = metadata.version(library)
    source = sorted(Path(__file__).parents[1].rglob("*.py"))
    found["source"] = hashlib.sha256(b"".join(map(Path.read_bytes, source))).hexdigest()[:12]
    return found


class Journal:
    """A line an answer, under a key made of all that it depends on. Lines are only ever added."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.answers: dict[str, Answer] = {}
        with path.open("a+b") as file:
            file.seek(0)
            for line in file:
                with suppress(ValueError, TypeError):  # An interruption may have cut a line short.
                    key, *answer = json.loads(line)
                    self.answers[key] = Answer(*answer)

    def add(self, key: str, answer: Answer) -> None:
        line = json.dumps([key, answer.values, answer.description, answer.seconds])
        with self._path.open("a", encoding="utf-8") as file:
            file.write(f"\n{line}")
