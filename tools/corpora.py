"""The public corpora: one gzipped JSON Lines file each, in a folder outside the project."""

import gzip
import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]


@dataclass(frozen=True)
class Corpora:
    folder: Path

    def read(self, name: str) -> list[Row]:
        with gzip.open(self.folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    def read_for_fitting(self, name: str) -> list[Row]:
        """The rows of a corpus whose terms let a shipped model learn from it."""
        catalog = json.loads((self.folder / "catalog.json").read_text(encoding="utf-8"))
        if catalog[name]["use"] != "may fit a shipped model":
            raise ValueError(f"{name} is for evaluation only")
        return self.read(name)


def fold_of(group: str, folds: int = 5) -> int:
    """A fold that depends on the group's name alone, so corpora that share groups agree."""
    return zlib.crc32(group.encode()) % folds
