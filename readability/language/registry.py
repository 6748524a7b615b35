"""Finding the installed language packs."""

from functools import cache
from importlib.metadata import entry_points

from readability.errors import UsageError
from readability.language.pack import LanguagePack

ENTRY_POINT_GROUP = "readability.languages"


@cache
def installed_packs() -> dict[str, LanguagePack]:
    packs = [entry.load() for entry in entry_points(group=ENTRY_POINT_GROUP)]
    return {pack.code: pack for pack in sorted(packs, key=lambda pack: pack.code)}


def get_pack(language: str | LanguagePack) -> LanguagePack:
    """The pack for a code, a locale such as "xx-YY" or a language's name, in any letter case."""
    if isinstance(language, LanguagePack):
        return language
    packs = installed_packs()
    wanted = language.strip().lower().replace("_", "-")
    for spelling in (wanted, wanted.partition("-")[0]):
        for pack in packs.values():
            if spelling in (pack.code.lower(), pack.name.lower()):
                return pack
    raise UsageError(f"No language pack is installed for {language!r}. Installed: {pack_names()}.")


def pack_names() -> str:
    return ", ".join(f"{pack.name} ({code})" for code, pack in installed_packs().items())


def legacy_encodings(language: str | None = None) -> list[str]:
    """Those of one language, or of all if it is not known yet."""
    packs = [get_pack(language)] if language else installed_packs().values()
    return list(dict.fromkeys(encoding for pack in packs for encoding in pack.legacy_encodings))
