"""The checks that every language pack must pass. Each failure says what to change."""

import random
import time
import traceback
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from string import Formatter
from typing import Any

import numpy as np

from readability.analysis import Analyzer
from readability.analysis.counts import NAMES, TextCounts
from readability.analysis.offsets import word_spans
from readability.errors import LanguageError, ReadabilityError
from readability.language import LanguagePack, get_pack
from readability.language.detection import detect, is_detected
from readability.models import file
from readability_lexicons import DEFAULT_LANGUAGE

EMPTY_TEXTS = ("", " \n\t", "...", "?! —", "\u200b\ufeff")
ODD_TEXTS = (
    *("a", "3.5% 1,000", "\x00a\x1b[0m", "😀👍🏽", "e\u0301\u0301 ﬁn İß", "\u0301", "a\r\nb\rc"),
    *("אב 漢字 абв", "www.example.org/a?b=1", "'-'a-'", "co\u00adop", "x" * 300, "“A.”B!(c)"),
)
TIMED_CHARACTERS = 20_000
GROWTH = 8
SLOWEST = 20_000
"""Characters a second."""


@dataclass(frozen=True)
class Finding:
    check: str
    passed: bool
    detail: str


class _Fault(Exception):
    pass


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise _Fault(otherwise)


def _shown(text: str) -> str:
    return repr(text[:70]) + "…" * (len(text) > 70)


@dataclass
class _Suite:
    """Each check returns a remark, or raises _Fault."""

    pack: LanguagePack
    tokenizer: str | None = None

    @cached_property
    def analyzer(self) -> Analyzer:
        return Analyzer(self.pack, self.tokenizer)

    @cached_property
    def cases(self) -> list[dict[str, Any]]:
        return list(self.pack.lexicon.toml("cases.toml").get("case", []))

    @cached_property
    def common_words(self) -> list[str]:
        lexicon = self.pack.lexicon
        commonest = np.argsort(-lexicon.zipf[:-1], kind="stable")[:3000].tolist()
        words = [lexicon.index.words[row] for row in commonest] or sorted(lexicon.stop_words)
        return [word for word in words if not any(map(str.isdigit, word))]

    def prose(self, size: int) -> str:
        """Clauses of the pack's own words, each about as frequent as in real text."""
        chance, words = random.Random(size), self.common_words or ["ana", "maria"]
        drawn = chance.choices(words, [1 / (rank + 5) for rank in range(len(words))], k=size)
        gap, end = " " * self.pack.spaced, self.pack.sentences.terminals[:1] + " "
        clauses = (gap.join(drawn[at : at + 9]).capitalize() for at in range(0, size, 9))
        return end.join(clauses)[:size]

    @cached_property
    def samples(self) -> list[str]:
        own = [self.prose(600), *(case.get("text", "") for case in self.cases)]
        return [*own, *(unicodedata.normalize("NFD", text) for text in own), *ODD_TEXTS]

    def lexicon(self) -> str:
        lexicon = self.pack.lexicon
        _expect(lexicon.folder and lexicon.folder.is_dir(), "Give Lexicon a folder that exists.")
        for kind, phrases in lexicon.connectives.items():
            is_list = isinstance(phrases, list) and all(isinstance(p, str) for p in phrases)
            _expect(is_list, f"In connectives.toml, make {kind} a list of strings.")
        default = get_pack(DEFAULT_LANGUAGE).lexicon.toml("messages.toml")
        for key, text in lexicon.toml("messages.toml").items():
            _expect(key in default, f"messages.toml has the unknown key {key}. Check its spelling.")
            unknown = _placeholders(text) - _placeholders(default[key])
            _expect(not unknown, f"In messages.toml, take {unknown} out of {key}: it has no value.")
        return (
            f"{len(lexicon.index.words):,} frequencies, {len(lexicon.stop_words)} stop words, "
            f"{sum(map(len, lexicon.connectives.values()))} connectives, "
            f"{len(lexicon.graded_lists)} word lists"
        )

    def normalizing(self) -> str:
        normalize = self.pack.normalize
        for text in self.samples:
            once = normalize(text)
            _expect(
                normalize(once) == once,
                f"normalize changes {_shown(text)} again on a second pass. Make one pass enough.",
            )
            _expect(
                normalize(f"\n{text}\n\n").count("\n") == text.count("\n") + 3,
                f"normalize adds or drops line feeds in {_shown(text)}. Leave them as they are.",
            )
        return ""

    def detection(self) -> str:
        if not is_detected(self.pack):
            return "not tried: a variety of an installed language is chosen with --lang"
        if not self.common_words:
            return "not tried: without frequencies or stop words, users must give --lang"
        try:
            found = detect(self.prose(2000))
        except LanguageError:
            found = None
        _expect(
            found and found.code == self.pack.code,
            f"The pack's own common words are taken for {found.name if found else 'no pack'}. "
            "See that `letters` covers its script, and add frequencies or more stop words.",
        )
        return ""

    def word_functions(self) -> str:
        pack, analysis = self.pack, self.analyzer.analyze(self.samples)
        for word in {word.lower() for at in range(len(analysis)) for word in analysis.words(at)}:
            count = pack.syllables(word) if pack.syllables else 1
            _expect(count >= 1, f"syllables gives {count} for {word!r}. Return at least 1.")
            _expect(pack.parts(word), f"parts gives none for {word!r}. Return the word itself.")
            for name, form in (("stem", pack.stem), ("lemma", pack.lemma)):
                _expect(not form or isinstance(form(word), str), f"Make {name} return a string.")
            for name, feature in pack.features.items():
                _expect(np.isfinite(feature(word)), f"Make {name} give a number for {word!r}.")
        scores = TextCounts(analysis).formulas()[0]
        for formula, score in zip(pack.formulas, scores, strict=True):
            _expect(np.isfinite(score), f"{formula.name} gives {score}. Has the pack its counts?")
        return ""

    def counting_cases(self) -> str:
        _expect(self.cases, "Add a [[case]] with a text and its counts to cases.toml.")
        wrong = []
        for case in self.cases:
            names = sorted(case.keys() - {"about", "text"})
            _expect(
                "text" in case and names and set(names) <= set(NAMES),
                f"Give each case a text and some of {', '.join(NAMES)}; one has {', '.join(case)}.",
            )
            analysis = self.analyzer.analyze([case["text"]])
            wrong += [
                f"{_shown(case['text'])} has {found:g} {name}, not {case[name]} "
                f"({'|'.join(analysis.words(0))}). Mend the case or the pack's "
                f"{'tokenizers' if name == 'words' else name}."
                for name in names
                if (found := getattr(TextCounts(analysis), name)[0]) != case[name]
            ]
        _expect(not wrong, " ".join(wrong))
        return f"{len(self.cases)} cases"

    def grade_model(self) -> str:
        refit = f"readability languages fit {self.pack.code} CORPUS"
        if not (path := self.pack.lexicon.path("grade.model")):
            return f"none yet; add one with: {refit}"
        model = file.load(path)
        _expect(model.language == self.pack.code, f"It is another language's. Run: {refit}")
        change = model.probe and model.probe.change(self.analyzer)
        _expect(not change, f"Since it was fitted, the pack {change}. Run: {refit} --replace")
        return ""

    def odd_input(self) -> str:
        for text in (*EMPTY_TEXTS, *ODD_TEXTS):
            tokens = self.analyzer.tokenize("".join(text.split()))
            _expect(
                isinstance(tokens, list | tuple) and all(isinstance(t, str) for t in tokens),
                f"The tokenizer returns a {type(tokens).__name__}. Return a list of strings.",
            )
        counts = self.analyzer.analyze([*EMPTY_TEXTS, *ODD_TEXTS]).word_counts
        for text, count in zip(EMPTY_TEXTS, counts, strict=False):
            _expect(not count, f"{text!r} has {count} words. Make is_word refuse punctuation.")
        return ""

    def offsets(self) -> str:
        for text in self.samples:
            words, spans = self.analyzer.analyze([text]).words(0), word_spans(self.analyzer, text)
            _expect(len(words) == len(spans), f"Split {_shown(text)} the same way every time.")
            for word, (start, end) in zip(words, spans, strict=True):
                _expect(
                    _bare(self.pack.normalize(text[start:end])) == _bare(word),
                    f"The word {word!r} points at {text[start:end]!r} in {_shown(text)}. Return "
                    "pieces of the text, in order; respell in normalize, stem or lemma.",
                )
        return ""

    def _seconds(self, text: str) -> float:
        def once() -> float:
            fresh = Analyzer(self.pack, self.tokenizer)
            start = time.process_time()
            TextCounts(fresh.analyze([text]))
            return time.process_time() - start

        return max(min(once(), once()), 1e-3)

    def speed(self) -> str:
        prose = self.prose(GROWTH * TIMED_CHARACTERS)
        letters = "".join(filter(str.isalpha, prose))
        shapes = {
            "prose": prose,
            "text without spaces or marks": letters,
            "one letter repeated": letters[0] * len(prose),
            "punctuation": ".'-" * (len(prose) // 3),
        }
        for shape, text in shapes.items():
            short = max(self._seconds(text[: len(text) // GROWTH]), 0.02)  # Clocks are coarse.
            _expect(
                short < 2 and self._seconds(text) < 3 * GROWTH * short,
                f"On {shape}, time grows faster than length. Cut long input into pieces (as "
                "unspaced.tokenizer does), and look for regular expressions that backtrack.",
            )
        rate = len(prose) / self._seconds(prose)
        _expect(
            rate >= SLOWEST,
            f"Only {rate:,.0f} characters a second. Load dictionaries once, not at each call.",
        )
        return f"linear; {rate / 1e6:.2f} million characters a second"


def _bare(word: str) -> str:
    """A span may take in the marks and spaces that normalizing or mending has moved."""
    return "".join(filter(str.isalnum, word))


def _placeholders(message: object) -> set[str]:
    parts = Formatter().parse(message) if isinstance(message, str) else ()
    return {name for _, name, _, _ in parts if name}


def _run(name: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(name, True, check())
    except (_Fault, ReadabilityError) as fault:
        return Finding(name, False, str(fault))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[-3:]
        places = ", ".join(f"{frame.filename}:{frame.lineno}" for frame in frames)
        return Finding(name, False, f"It raised {error!r}. Look at {places}.")


def check_pack(language: str | LanguagePack, *, timed: bool = True) -> Iterator[Finding]:
    pack = get_pack(language)
    suite = _Suite(pack)
    yield (loaded := _run("lexicon", suite.lexicon))
    if not loaded.passed:  # Every other check would only say so again.
        return
    yield _run("normalizing", suite.normalizing)
    for name in pack.tokenizers:
        each = _Suite(pack, name)
        yield (started := _run(f"empty and odd input ({name})", each.odd_input))
        if started.passed:
            yield _run(f"offsets ({name})", each.offsets)
        if started.passed and timed:
            yield _run(f"speed ({name})", each.speed)
    yield _run("syllables, stems, formulas", suite.word_functions)
    yield _run("counting cases", suite.counting_cases)
    yield _run("detection", suite.detection)
    yield _run("grade model", suite.grade_model)
