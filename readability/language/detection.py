"""Telling a text's language from its script and its commonest words.

The packs compete with some forty languages that have no pack, so that a text in one of those is
refused and never graded as its nearest neighbour.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from readability.arrays import Array, Floats
from readability.errors import LanguageError
from readability.language.alphabetic import composed
from readability.language.lexicon import WordIndex, load_word_arrays
from readability.language.pack import LanguagePack
from readability.language.registry import installed_packs, pack_names
from readability_lexicons import FOLDER

PROFILE_WORDS = 2000
RARE_ZIPF = 3.0
"""What a word outside a language's profile is taken to have."""
CLEAR_LEAD = 8.0
"""The lead in log10 likelihood at which the profiles alone decide."""
PROFILE_ZIPF = 4.7
"""About that of the rarest word in a profile."""
TELLING_SHARE = 0.05
"""The share of a text's letters at which a pack's needed or foreign letters count as present."""
FEWEST_TELLING = 10
REFUSAL_LEAD = 3.0
"""The lead at which a language without a pack wins, even if a pack knows the words."""
STOP_WORD_ZIPF = 6.5
GLANCE_CHARACTERS = 64
LONGEST_MEAN_WORD = 9
SAMPLE_CHARACTERS = 160

_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class _Profiles:
    codes: list[str]
    names: list[str]
    index: WordIndex
    evidence: Array
    """A row a word and a column a language: tenths of a Zipf unit above RARE_ZIPF."""


@cache
def _profiles() -> _Profiles:
    index, columns = load_word_arrays(FOLDER / "detection.npz")
    return _Profiles(
        columns["codes"].tolist(), columns["names"].tolist(), index, columns["evidence"]
    )


def is_detected(pack: LanguagePack) -> bool:
    """A variety, such as xx-yy beside xx, is too like its language: it must be asked for."""
    language, _, variety = pack.code.partition("-")
    return not variety or language not in installed_packs()


@cache
def _scripts() -> list[tuple[re.Pattern[str], list[LanguagePack]]]:
    by_script: dict[str, list[LanguagePack]] = {}
    for pack in filter(is_detected, installed_packs().values()):
        by_script.setdefault(pack.letters, []).append(pack)
    return [(re.compile(f"[{letters}]+"), packs) for letters, packs in by_script.items()]


def _sample(text: str, size: int) -> str:
    """Three stretches, so that a title or a quotation in another language does not decide."""
    if len(text) <= 3 * size:
        return text
    step = (len(text) - size) // 6
    return " ".join(text[at : at + size] for at in (step, 3 * step, 5 * step))


def detect(text: str) -> LanguagePack | None:
    """The pack for a text, or None if it has no letters."""
    if plain := _at_a_glance(_sample(text, GLANCE_CHARACTERS)):
        return plain
    found: LanguagePack | LanguageError | None = None
    for size in (SAMPLE_CHARACTERS, 20 * SAMPLE_CHARACTERS):
        found, is_sure = _judge(composed(_sample(text, size)).lower())
        if is_sure or len(text) <= 3 * size:
            break
    if found is None and (first := _LETTERS.search(text)):
        found, _ = _judge(text[first.start() :][:SAMPLE_CHARACTERS].lower())
    if isinstance(found, LanguageError):
        raise found
    return found


@cache
def _packs_by_profile() -> list[LanguagePack | None]:
    """Empty if some pack with spaces has no profile, since a glance would then overlook it."""
    spaced = {p.code: p for p in installed_packs().values() if p.spaced and is_detected(p)}
    codes = _profiles().codes
    return [spaced.get(code) for code in codes] if spaced.keys() <= set(codes) else []


def _at_a_glance(sample: str) -> LanguagePack | None:
    """Most texts are told by a few dozen words, without even taking off their punctuation."""
    words = sample.lower().split()
    if len(words) * LONGEST_MEAN_WORD < len(sample) or not (packs := _packs_by_profile()):
        return None
    profiles = _profiles()
    totals = np.add.reduce(profiles.evidence.take(profiles.index.rows(list(set(words))), 0))
    second, first = totals.argsort()[-2:].tolist()
    return packs[first] if totals[first] - totals[second] >= 10 * CLEAR_LEAD else None


def _judge(sample: str) -> tuple[LanguagePack | LanguageError | None, bool]:
    words = _LETTERS.findall(sample)
    if not words:
        return None, False
    letters = "".join(words)
    shares = [
        (1 - len(script.sub("", letters)) / len(letters), packs) for script, packs in _scripts()
    ]
    # Text without spaces quotes long foreign names freely, so its script need not be the most.
    share, packs = max(shares, key=lambda pair: pair[0] * (1 if pair[1][0].spaced else 2.5))
    if share < (0.6 if packs[0].spaced else 0.25):
        return _no_pack(f"is in {_main_script(letters)} script"), False
    packs = [pack for other, group in shares if other >= 0.9 * share for pack in group]
    fitting = [pack for pack in packs if _has_its_letters(pack, letters)]
    if not fitting:
        return _no_pack(f"shares its script with {packs[0].name} but is in another language"), False
    packs = fitting
    if not packs[0].spaced:
        return max(packs, key=lambda pack: _coverage(pack, sample)) if packs[1:] else packs[0], True
    return _by_words(words, packs)


def _has_its_letters(pack: LanguagePack, letters: str) -> bool:
    def has(some: str) -> bool:
        return len(re.findall(f"[{some}]", letters)) >= TELLING_SHARE * len(letters)

    if pack.foreign_letters and has(pack.foreign_letters):
        return False
    return not pack.needed_letters or len(letters) < FEWEST_TELLING or has(pack.needed_letters)


def _by_words(
    words: list[str], packs: list[LanguagePack]
) -> tuple[LanguagePack | LanguageError, bool]:
    profiles = _profiles()
    distinct = list(set(words))  # or a repeated name would outvote the rest
    totals = profiles.evidence[profiles.index.rows(distinct)].sum(axis=0) / 10
    scores = dict(zip(profiles.codes, totals.tolist(), strict=True))
    for pack in packs:
        if pack.code not in scores:
            scores[pack.code] = _own_evidence(pack, distinct)
    best = max(packs, key=lambda pack: scores[pack.code])
    rival = max(scores.keys() - {best.code}, key=lambda code: (scores[code], code))
    if scores[best.code] - scores[rival] >= CLEAR_LEAD:
        return best, True
    # A short text: the packs' whole lexicons know more than the profiles do.
    best = max(packs, key=lambda pack: 2 * scores[pack.code] + _zipfs(pack, distinct).sum())
    lead = scores[rival] - scores[best.code]
    has_strange_words = (_zipfs(best, distinct) < RARE_ZIPF).mean() >= 0.25
    is_foreign = lead >= (1 if has_strange_words else REFUSAL_LEAD)
    if is_foreign and rival not in installed_packs():
        return _no_pack(f"looks like {profiles.names[profiles.codes.index(rival)]}"), False
    return best, False


def _zipfs(pack: LanguagePack, words: list[str]) -> Floats:
    lexicon = pack.lexicon
    try:
        if lexicon.index.words:
            return lexicon.zipf[lexicon.index.rows(words)]
        return np.array([STOP_WORD_ZIPF * (word in lexicon.stop_words) for word in words])
    except LanguageError:  # It is reported when that pack is used, and must not stop the others.
        return np.zeros(len(words))


def _own_evidence(pack: LanguagePack, words: list[str]) -> float:
    """What a profile would give, had it been made from the pack's lexicon."""
    zipfs = _zipfs(pack, words)
    counted = (zipfs >= PROFILE_ZIPF) | (_profiles().index.rows(words) >= 0)
    return float((zipfs[counted] - RARE_ZIPF).clip(0).sum())


def _coverage(pack: LanguagePack, sample: str) -> float:
    tokenize = pack.tokenizers[pack.tokenizer_name()](())
    return float(_zipfs(pack, [w for chunk in sample.split() for w in tokenize(chunk)]).mean())


def _main_script(letters: str) -> str:
    scripts = Counter(unicodedata.name(letter, "another").split()[0] for letter in letters)
    script = scripts.most_common(1)[0][0]
    return "Han" if script == "CJK" else script.title()


def _no_pack(finding: str) -> LanguageError:
    return LanguageError(
        f"This text {finding}, and no language pack for it is installed. "
        f"Installed: {pack_names()}. If it is in one of these, name it with --lang."
    )
