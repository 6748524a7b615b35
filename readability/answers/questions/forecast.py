"""Each reader's chances, and the passages that would suit them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from readability.answers.questions.bank import Bank
from readability.answers.questions.model import Pairs, QuestionModel, places
from readability.answers.questions.readers import Reader
from readability.arrays import Floats, Ints
from readability.inputs.items import Item

WANTED_RATE = 0.75


@dataclass(frozen=True)
class Forecast:
    reader: Reader
    is_known: bool
    """Whether the reader's own training answers count."""
    chances: Floats
    """For each question."""
    rates: Floats
    """For each passage, the mean chance on its questions."""

    def nearest(self, wanted: float = WANTED_RATE) -> Ints:
        """The passages' numbers, the best suited first."""
        return np.argsort(np.abs(self.rates - wanted), kind="stable")


class Forecaster:
    def __init__(self, model: QuestionModel, items: Iterable[Item]) -> None:
        self.model, self.bank = model, Bank(items, model.analyzer)
        self.new_questions = places(model.questions, self.bank.question_keys) < 0
        is_known = places(model.passages, self.bank.passage_keys) >= 0
        self.new_passages = np.bincount(self.bank.passage_numbers, is_known) == 0
        """By passage number."""
        self._text_values = model.text_values(self.bank)

    def forecast(self, readers: Iterable[Reader], *, as_new: bool = False) -> Iterator[Forecast]:
        """`as_new` is for readers who only share their names with those in training."""
        bank, model = self.bank, self.model
        sizes = np.bincount(bank.passage_numbers)
        for reader in readers:
            key = np.zeros_like(reader.key) if as_new else reader.key
            pairs = Pairs(
                bank, np.arange(len(bank)), key.repeat(len(bank)), reader.skills_for(bank)
            )
            chances = model.chances(pairs, self._text_values)
            is_known = bool(model.effects and places(model.readers, key)[0] >= 0)
            rates = np.bincount(bank.passage_numbers, chances) / sizes
            yield Forecast(reader, is_known, chances, rates)
