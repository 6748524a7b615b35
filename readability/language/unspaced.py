"""Shared defaults for scripts that put no spaces between words."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from readability.language import alphabetic
from readability.language.pack import Tokenizer, TokenizerFactory

LONGEST_RUN = 500


def tokenizer(letters: str, load: Callable[[], Callable[[str], Iterable[str]]]) -> TokenizerFactory:
    """Make a library's segmenter a tokenizer. `load` returns it, and runs once, at first use.

    It sees only runs of `letters`, and short ones, since many slow down on long input. Numbers and
    foreign words are split as in any other language, and a user's dictionary words stay whole.
    """
    segmenter = cache(load)
    runs = re.compile(f"([{letters}]{{1,{LONGEST_RUN}}})|[^{letters}]+")

    def make(dictionary: Sequence[str]) -> Tokenizer:
        segment, own = segmenter(), frozenset(map(alphabetic.normalize, dictionary)) - {""}
        longest_first = sorted(own, key=len, reverse=True)
        around_own = re.compile(f"({'|'.join(map(re.escape, longest_first))})").split

        def words(stretch: str) -> list[str]:
            if stretch in own:
                return [stretch]
            return [
                word
                for run in runs.finditer(stretch)
                for word in (segment if run[1] else alphabetic.words)(run[0])
            ]

        if not own:
            return words
        return lambda chunk: [word for stretch in around_own(chunk) for word in words(stretch)]

    return make
