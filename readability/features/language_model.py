"""Scoring sentences with KenLM."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from readability.arrays import Floats
from readability.errors import ModelError, UsageError

_HEADER = re.compile(r"\\data\\\n((?:ngram [1-6]=\d{1,10}\n){1,6})\n")


def is_arpa(text: str) -> bool:
    """KenLM would also take binary or packed data, and reserves what memory a header asks for."""
    header = _HEADER.match(text)
    return header is not None and (
        sum(map(int, re.findall(r"=(\d+)", header[1]))) <= text.count("\n")
    )


class LanguageModel:
    def __init__(self, arpa: str) -> None:
        try:
            import kenlm
        except ImportError as error:
            raise UsageError(
                "Perplexity features need KenLM, which is not installed. On Linux and macOS: "
                "pip install camel-kenlm. All other features work without it."
            ) from error
        if "\nngram 2=" not in arpa[:60]:
            # KenLM refuses order 1, and an empty second order changes no score.
            arpa = arpa.replace("\n\n", "\nngram 2=0\n\n", 1)
            arpa = arpa.replace("\n\\end\\", "\n\\2-grams:\n\n\\end\\")
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.arpa")
            path.write_bytes(arpa.encode())
            try:
                self._model = kenlm.Model(str(path), config)
            except OSError as error:
                raise ModelError(
                    "A language model in the model file is damaged. Copy or train it again."
                ) from error

    def log_chances(self, sentences: Sequence[str | bytes]) -> Floats:
        """log10 of the chance of each sentence, words between spaces, and of its end."""
        return np.fromiter(map(self._model.score, sentences), float, len(sentences))
