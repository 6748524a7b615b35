"""A trained model of who answers what."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np

from readability.analysis import Analyzer
from readability.answers.questions.bank import Bank
from readability.answers.questions.network import Network
from readability.answers.questions.skills import Skill
from readability.arrays import Array, Floats, Ints
from readability.features.block import Block, finite, require, width_of
from readability.features.scaling import Scaled
from readability.language import get_pack
from readability.models import file

EFFECTS = ("reader", "question", "passage", "skills on this passage")


@dataclass(frozen=True)
class Pairs:
    """Readers and the questions put to them: arrays with a row a pair."""

    bank: Bank
    item: Ints
    reader: Array
    skills: Floats

    def take(self, rows: Ints) -> "Pairs":
        return Pairs(self.bank, self.item[rows], self.reader[rows], self.skills[rows])


def places(known: Array, keys: Array) -> Ints:
    """Where each key is among the sorted known ones, or -1."""
    found = known.searchsorted(keys).clip(max=len(known) - 1)
    return np.where(known[found] == keys, found, -1)


@dataclass(frozen=True, eq=False)
class SkillColumns:
    """A block for `Scaled` to wrap. Its values come from the readers' table, not from a text."""

    skills: list[Skill]

    @property
    def names(self) -> list[str]:
        return [name for skill in self.skills for name in skill.names]

    def transform(self, rows: Any) -> Floats:
        return np.asarray(rows.fields["skills"], float)


@dataclass(frozen=True, eq=False)
class TextInput:
    """Some columns of a block, for the passage or for the question."""

    family: str
    of_question: bool
    block: Block
    width: int
    """How many of the block's first columns are used."""

    def __post_init__(self) -> None:
        require(0 < self.width <= width_of(self.block))

    @property
    def names(self) -> list[str]:
        part = "question" if self.of_question else "passage"
        if self.family == "embeddings":
            return [f"{part} embedding"] * self.width
        return [f"{part} {name}" for name in self.block.names[: self.width]]

    def values(self, bank: Bank) -> Floats:
        matrix: Floats = self.block.transform(bank.questions if self.of_question else bank.passages)
        return matrix[:, : self.width]


@dataclass(frozen=True, eq=False)
class Effects:
    """What each reader, question and passage of the training answers adds to the log odds."""

    readers: Floats
    questions: Floats
    passages: Floats
    slopes: Floats
    """A row a passage and a column a skill: how much more the skill counts there."""
    variances: Floats
    """Of each of the four, for the doubt about one that is new."""

    def of(
        self, reader: Ints, question: Ints, passage: Ints, skills: Floats
    ) -> tuple[Floats, Floats]:
        """The effects, which are 0 where a place is -1, and the damping of the log odds."""
        is_new = np.column_stack([reader, question, passage, passage]) < 0
        slopes = (self.slopes[passage] * skills).sum(axis=1)
        found = [self.readers[reader], self.questions[question], self.passages[passage], slopes]
        # The mean of a sigmoid over a normal effect that is unknown (MacKay's approximation).
        damping = (1 + np.pi / 8 * (is_new @ self.variances)) ** -0.5
        return np.where(is_new, 0, np.column_stack(found)), damping


@dataclass(frozen=True, eq=False, kw_only=True)
class QuestionModel:
    language: str
    tokenizer: str
    dictionary: list[str]
    skills: list[Skill]
    skill_means: Floats
    """They stand in for missing scores."""
    skill_scale: Scaled | None
    texts: list[TextInput]
    readers: Array
    """Sorted fingerprints of those in the training answers, as are the next two."""
    questions: Array
    passages: Array
    effects: Effects | None
    network: Network
    training: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def analyzer(self) -> Analyzer:
        return Analyzer.shared(get_pack(self.language), self.tokenizer, tuple(self.dictionary))

    @property
    def names(self) -> list[str]:
        """One for each input. All the columns of an embedding have the same."""
        names = SkillColumns(self.skills).names + [n for text in self.texts for n in text.names]
        return names + [f"effect: {name}" for name in EFFECTS if self.effects]

    def text_values(self, bank: Bank) -> Floats:
        """A row a question."""
        return np.hstack([np.zeros((len(bank), 0)), *(text.values(bank) for text in self.texts)])

    def inputs(self, pairs: Pairs, text_values: Floats | None = None) -> tuple[Floats, Floats]:
        """The network's inputs and damping. Give `text_values` to use them for many calls."""
        skills = scaled_skills(pairs.skills, self.skill_means, self.skill_scale)
        texts = (self.text_values(pairs.bank) if text_values is None else text_values)[pairs.item]
        if self.effects is None:
            return np.hstack([skills, texts]), np.ones(len(skills))
        effects, damping = self.effects.of(
            places(self.readers, pairs.reader),
            places(self.questions, pairs.bank.question_keys)[pairs.item],
            places(self.passages, pairs.bank.passage_keys)[pairs.item],
            skills,
        )
        return np.hstack([skills, texts, effects]), damping

    def chances(self, pairs: Pairs, text_values: Floats | None = None) -> Floats:
        return self.network.chances(*self.inputs(pairs, text_values))

    def save(self, path: str | PathLike[str]) -> None:
        file.save(self, path)

    def check(self) -> None:
        """Raise ValueError unless the parts fit together."""
        width = len(SkillColumns(self.skills).names)
        require(self.skill_means.shape == (width,), finite(self.skill_means))
        require(width == (self.skill_scale.width if self.skill_scale else 0))
        require(len(self.names) == len(self.network.weights[0]))
        known = (self.readers, self.questions, self.passages)
        require(*(keys.ndim == 1 and len(keys) for keys in known))
        if effects := self.effects:
            own = (effects.readers, effects.questions, effects.passages)
            require([part.shape for part in own] == [keys.shape for keys in known])
            require(effects.slopes.shape == (len(self.passages), width))
            require(effects.variances.shape == (len(EFFECTS),), (effects.variances >= 0).all())
            require(finite(*own, effects.slopes, effects.variances))


def scaled_skills(skills: Floats, means: Floats, scale: Scaled | None) -> Floats:
    whole: Floats = np.where(np.isnan(skills), means, skills)
    return scale.apply(whole).astype(float) if scale else whole
