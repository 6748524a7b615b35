"""Scoring texts in any installed language."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from readability.analysis import Analyzer
from readability.analysis.analyzer import check_text
from readability.batches import batches
from readability.errors import LanguageError, ReadabilityError, UsageError
from readability.grading.grader import GradeModel, Grader, bundled_model
from readability.grading.score import Score
from readability.language import LanguagePack, Tokenizer, get_pack
from readability.language.detection import detect
from readability.models.model import Model
from readability_lexicons import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from readability.grading.explanation import Explanation

Language = str | LanguagePack | None


@dataclass(frozen=True)
class Scorer:
    """One choice of options. Whatever is None is detected, or is the pack's default."""

    lang: Language = None
    tokenizer: str | Tokenizer | None = None
    dictionary: tuple[str, ...] = ()
    model: Model | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.model, Model | None):
            raise TypeError("`model` takes a model from `train`, opened by readability.load(path).")
        if self.model and self.model.needs_item:
            raise UsageError(
                "This model marks answers to several items, and must be told which each is for. "
                "Use `readability predict`."
            )
        if self.lang is None:
            return
        pack = get_pack(self.lang)
        if self.model and self.model.language != pack.code:
            raise UsageError(
                f"The model is for {self.model.language!r}, not {pack.code!r}. Leave out --lang."
            )
        self.grader(pack)  # A wrong tokenizer or dictionary shows now, not at some later text.

    def grader(self, pack: LanguagePack) -> Grader:
        if self.model and (own := GradeModel.of(self.model)):
            return Grader(self.model.analyzer, own)
        return Grader(Analyzer.shared(pack, self.tokenizer, self.dictionary), bundled_model(pack))

    def pack_for(self, text: str) -> LanguagePack | None:
        check_text(text)
        if self.lang is not None:
            return get_pack(self.lang)
        pack = detect(text)
        if pack and self.model and pack.code != self.model.language:
            raise LanguageError(
                f"This text looks like {pack.name}, but the model is for {self.model.language!r}. "
                "If the text is in the model's language, name it with --lang."
            )
        return pack

    def score_batch(self, texts: Sequence[str]) -> list[Score | ReadabilityError]:
        """In order, with the error in place of the score for a text that cannot have one."""
        results: dict[int, Score | ReadabilityError] = {}
        by_pack: dict[LanguagePack | None, list[int]] = {}
        for place, text in enumerate(texts):
            try:
                by_pack.setdefault(self.pack_for(text), []).append(place)
            except ReadabilityError as error:
                results[place] = error
        for pack, places in by_pack.items():
            try:
                results.update(
                    zip(places, self._scores(pack, [texts[p] for p in places]), strict=True)
                )
            except ReadabilityError as error:
                results.update(dict.fromkeys(places, error))
        return [results[place] for place in range(len(texts))]

    def _scores(self, pack: LanguagePack | None, texts: list[str]) -> list[Score]:
        if pack is None:  # No letters: there is at most a count of numbers to give.
            grader = Grader(Analyzer.shared(get_pack(DEFAULT_LANGUAGE)), None)
            counted = grader.scores(grader.analyzer.analyze(texts))
            return [Score(None, counts=s.counts, ungraded=s.ungraded) for s in counted]
        grader = self.grader(pack)
        scores = grader.scores(grader.analyzer.analyze(texts))
        if self.model and not GradeModel.of(self.model):
            for score, prediction in zip(scores, self.model.predict(texts), strict=True):
                if score.counts["words"]:
                    score.label, score.confidence = prediction.label, prediction.confidence
        return scores

    def score(self, text: str) -> Score:
        return _unless_failed(self.score_batch([text])[0])

    def explain(self, text: str, score: Score, target: float | None) -> "Explanation":
        from readability.grading.explanation import Explanation, explain

        if score.grade is None or score.language is None:
            return Explanation(text, score, target)
        return explain(self.grader(get_pack(self.lang or score.language)), text, score, target)


def _unless_failed(result: Score | ReadabilityError) -> Score:
    if isinstance(result, ReadabilityError):
        raise result
    return result


def score(
    text: str,
    lang: Language = None,
    *,
    tokenizer: str | Tokenizer | None = None,
    dictionary: Iterable[str] = (),
    model: Model | None = None,
) -> Score:
    """Grade one text. Raises LanguageError if its language has no pack."""
    return Scorer(lang, tokenizer, tuple(dictionary), model).score(text)


def score_many(
    texts: Iterable[str],
    lang: Language = None,
    *,
    tokenizer: str | Tokenizer | None = None,
    dictionary: Iterable[str] = (),
    model: Model | None = None,
) -> Iterator[Score]:
    """Grade texts lazily and in order, several times faster than one by one.

    A text that `score` would refuse raises its error in its turn; `next` can go on after it.
    """
    if isinstance(texts, str):
        raise TypeError("score_many takes many texts. For one, call score.")
    scorer = Scorer(lang, tokenizer, tuple(dictionary), model)
    results = (result for batch in batches(texts, len) for result in scorer.score_batch(batch))
    return map(_unless_failed, results)


def explain(
    text: str,
    lang: Language = None,
    *,
    target: float | None = None,
    tokenizer: str | Tokenizer | None = None,
    dictionary: Iterable[str] = (),
) -> "Explanation":
    """The grade with its reasons, the hard sentences and words, and each section's grade."""
    scorer = Scorer(lang, tokenizer, tuple(dictionary))
    return scorer.explain(text, scorer.score(text), target)


def words(
    text: str,
    lang: Language = None,
    *,
    tokenizer: str | Tokenizer | None = None,
    dictionary: Iterable[str] = (),
) -> list[str]:
    """The words that are counted, in their normalized spelling."""
    pack = Scorer(lang).pack_for(text) or get_pack(DEFAULT_LANGUAGE)
    return Analyzer.shared(pack, tokenizer, tuple(dictionary)).analyze([text]).words(0)
