"""What the engine says to a teacher, in the teacher's language."""

import locale
import os
from functools import cache

from readability.errors import UsageError
from readability.language.pack import LanguagePack
from readability.language.registry import get_pack
from readability_lexicons import DEFAULT_LANGUAGE


class Messages:
    def __init__(self, pack: LanguagePack) -> None:
        default = get_pack(DEFAULT_LANGUAGE)
        own = pack.lexicon.toml("messages.toml")
        self.code = pack.code if own else default.code
        self._texts = own if pack is default else default.lexicon.toml("messages.toml") | own
        self._levels = pack.level_names or default.level_names

    def __call__(self, key: str, **values: object) -> str:
        return str(self._texts[key]).format(**values)

    def number(self, value: float, digits: int = 1) -> str:
        marks = {ord(","): self._texts["thousands_mark"], ord("."): self._texts["decimal_mark"]}
        return f"{round(value, digits) + 0:,.{digits}f}".translate(marks)

    def level(self, grade: float) -> str:
        """The school's name for the grade that a number, as it is printed, rounds to."""
        return self._levels[int(round(grade, 1) + 0.5) - 1]

    def language(self, pack: LanguagePack) -> str:
        return str(self._texts["languages"].get(pack.code, pack.name))


@cache
def messages_in(language: str = DEFAULT_LANGUAGE) -> Messages:
    return Messages(get_pack(language))


def local_messages() -> Messages:
    """In the first of the user's languages that has a pack."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, variables)), None) or locale.getlocale()[0]
    for name in (wanted or "").split(":"):
        try:
            return messages_in(get_pack(name.partition(".")[0]).code)
        except UsageError:
            continue
    return messages_in()
