"""Finding the installed language packs, and the tokenizers that other packages add to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from readability.errors import UsageError
from readability.language.pack import CONTRACT_VERSION, LanguagePack, Tokenizer

ENTRY_POINT_GROUP = "readability.languages"
TOKENIZER_GROUP = "readability.tokenizers"
_OWN_PACKAGE = "readability-engine"


@dataclass
class Plugins:
    packs: dict[str, LanguagePack] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=dict)
    """The package that each pack came from."""
    problems: list[str] = field(default_factory=list)
    """A message for each plug-in that was left out."""

    def add_pack(self, entry: EntryPoint) -> str | None:
        """Returns the reason if it cannot be added, as does `add_tokenizer`."""
        if entry.name in self.packs:
            return f"{self.packages[entry.name]} already has that code. Uninstall one of them"
        try:
            pack = entry.load()
        except (Exception, SystemExit) as error:
            return f"loading it raised {error!r}. Mend or uninstall it"
        if not isinstance(pack, LanguagePack):
            return f"{entry.value} is not a LanguagePack. Point the entry point at one"
        if pack.code != entry.name:
            return f"its code is {pack.code!r}. Give the entry point the same name"
        if pack.contract != CONTRACT_VERSION:
            return (
                f"it follows version {pack.contract} of the contract, and this release version "
                f"{CONTRACT_VERSION}. Upgrade the older of the two"
            )
        self.packs[pack.code], self.packages[pack.code] = pack, _package(entry)
        return None

    def add_tokenizer(self, entry: EntryPoint) -> str | None:
        code, _, name = entry.name.partition(".")
        if not name:
            return "its entry point is not named CODE.NAME. Rename it"
        if code not in self.packs:
            return f"there is no pack for {code!r}. Install one"
        pack = self.packs[code]
        if name in pack.tokenizers:
            return f"{pack.name} already has a tokenizer of that name. Rename it"
        self.packs[code] = replace(pack, tokenizers={**pack.tokenizers, name: _Added(entry)})
        return None


@dataclass(frozen=True)
class _Added:
    """Imported only when chosen, so that it can neither slow nor break the others."""

    entry: EntryPoint

    def __call__(self, dictionary: Sequence[str]) -> Tokenizer:
        try:
            tokenize: Tokenizer = self.entry.load()(dictionary)
        except (Exception, SystemExit) as error:
            raise UsageError(
                f"The tokenizer {self.entry.name!r} of {_package(self.entry)} could not start: "
                f"{error!r}. Mend it, or choose another."
            ) from error
        return tokenize


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module


def _in_order(entries: Iterable[EntryPoint]) -> list[EntryPoint]:
    """By name. Of two with one name, ours comes first, and so wins."""
    found = list(entries)
    if len({entry.name for entry in found}) < len(found):  # Reading a package's name is slow.
        found.sort(key=lambda entry: (_package(entry) != _OWN_PACKAGE, _package(entry)))
    return sorted(found, key=lambda entry: entry.name)


@cache
def plugins() -> Plugins:
    found, entries = Plugins(), entry_points()
    for kind, group, add in (
        ("language pack", ENTRY_POINT_GROUP, found.add_pack),
        ("tokenizer", TOKENIZER_GROUP, found.add_tokenizer),
    ):
        for entry in _in_order(entries.select(group=group)):
            if reason := add(entry):
                found.problems.append(
                    f"The {kind} {entry.name!r} of {_package(entry)} is left out: {reason}."
                )
    for problem in found.problems:
        import logging

        logging.getLogger("readability").warning(problem)
    return found


def installed_packs() -> dict[str, LanguagePack]:
    return plugins().packs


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
