"""Fitting a question model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
from scipy import sparse

from readability.analysis import Analyzer
from readability.answers.questions.bank import Bank
from readability.answers.questions.model import (
    Effects,
    Pairs,
    QuestionModel,
    SkillColumns,
    TextInput,
    scaled_skills,
)
from readability.answers.questions.network import Network
from readability.answers.questions.outcomes import Outcomes
from readability.answers.questions.paper import fit_network
from readability.answers.questions.shrinkage import fit_groups
from readability.answers.questions.skills import Skill, filled, read_skills
from readability.arrays import Array, Bools, Floats, Ints
from readability.errors import InputError, UsageError
from readability.features.block import Block, Feature, Matrix
from readability.features.scaling import Scaled, scale
from readability.models.provenance import OWN

FEWEST_ANSWERS = 10
# Guessed standard deviations in log odds, which the answers then correct.
SKILL_SPREAD, TEXT_SPREAD = 0.5, 0.1
EFFECT_SPREADS = (0.5, 0.7, 0.3, 0.2)
"""In the order of `model.EFFECTS`."""


@dataclass(frozen=True)
class Design:
    """What a model is given besides the skills, and how it is fitted."""

    features: tuple[Feature, ...] = ()
    effects: bool = False
    network: bool = False

    def __str__(self) -> str:
        parts = ["skills", *map(str, self.features), *["effects"] * self.effects]
        return f"{'network' if self.network else 'logistic'} on {' + '.join(parts)}"


class Answers:
    """Outcomes as numbers. Each text is measured once, for all folds and designs."""

    def __init__(self, outcomes: Outcomes, skills: Sequence[str], analyzer: Analyzer) -> None:
        self.skills = [Skill.of(column, outcomes.rows) for column in skills]
        scores = filled(read_skills(self.skills, outcomes.rows), outcomes.reader)
        self.bank = Bank(outcomes.items, analyzer)
        self.pairs = Pairs(self.bank, outcomes.item, outcomes.reader, scores)
        self.right, self.tested = outcomes.right, outcomes.tested
        self._measured: dict[tuple[Feature, bool], tuple[Block, Matrix]] = {}

    def measured(self, feature: Feature, of_question: bool) -> tuple[Block, Matrix]:
        """These features learn nothing from the texts, so sharing them tells a fold nothing."""
        if (feature, of_question) not in self._measured:
            rows = self.bank.questions if of_question else self.bank.passages
            self._measured[feature, of_question] = feature.fit(rows, None)
        return self._measured[feature, of_question]


def train(
    answers: Answers, design: Design, rows: Ints | None = None, seed: int = 0
) -> QuestionModel:
    """On the given rows, or on all whose split is not test."""
    rows = np.flatnonzero(~answers.tested) if rows is None else rows
    pairs, right, bank = answers.pairs.take(rows), answers.right[rows], answers.bank
    if len(right) < FEWEST_ANSWERS or right.all() or not right.any():
        raise InputError(
            f"There are {right.sum():,} right and {(~right).sum():,} wrong answers to learn from. "
            f"A model needs both, and at least {FEWEST_ANSWERS} in all. Add more."
        )
    scaling = "range" if design.network else "standard"
    means = np.ma.masked_invalid(pairs.skills).mean(axis=0).filled(0)
    skill_scale = None
    if answers.skills:
        skill_scale = cast(Scaled, scale(SkillColumns(answers.skills), pairs.skills, scaling)[0])
    skills = scaled_skills(pairs.skills, means, skill_scale)
    texts, values = _text_inputs(answers, design, pairs.item, scaling)
    keys = (pairs.reader, bank.question_keys[pairs.item], bank.passage_keys[pairs.item])
    known, numbers = zip(*(np.unique(some, return_inverse=True) for some in keys), strict=True)
    if design.network:
        network, effects = _fit_network(skills, texts, values, right, seed), None
    else:
        network, effects = _fit_logistic(skills, values, numbers * design.effects, right, seed)
    tokenizer = bank.analyzer.tokenizer
    return QuestionModel(
        language=bank.analyzer.pack.code,
        tokenizer=tokenizer if isinstance(tokenizer, str) else OWN,
        dictionary=list(bank.analyzer.dictionary),
        skills=answers.skills,
        skill_means=means,
        skill_scale=skill_scale,
        texts=texts,
        readers=known[0],
        questions=known[1],
        passages=known[2],
        effects=effects,
        network=network,
        training={
            "setup": str(design),
            "answers": len(right),
            **dict(zip(("readers", "questions", "passages"), map(len, known), strict=True)),
            "share_right": float(right.mean()),
        },
    )


def _text_inputs(
    answers: Answers, design: Design, items: Ints, scaling: str
) -> tuple[list[TextInput], list[Floats]]:
    """Embeddings come last. A question is one sentence, so of the rest its first column is all."""
    texts, values = [], []
    for feature in sorted(design.features, key=lambda feature: str(feature) == "embeddings"):
        is_embedding = str(feature) == "embeddings"
        for of_question in (False, True):
            block, matrix = answers.measured(feature, of_question)
            if not (is_embedding and design.network):
                block = scale(block, matrix[np.unique(items)], scaling)[0]
                matrix = cast(Scaled, block).apply(matrix)
            width = 1 if of_question and not is_embedding else matrix.shape[1]
            texts.append(TextInput(str(feature), of_question, block, width))
            values.append(matrix[items, :width])
    return texts, values


def _fit_network(
    skills: Floats, texts: list[TextInput], values: list[Floats], right: Bools, seed: int
) -> Network:
    families = [text.family for text in texts if text.family != "embeddings"]
    measures, embeddings = np.hstack([skills, *values[: len(families)]]), values[len(families) :]
    if not skills.shape[1]:
        raise UsageError("The recipe's networks start from the readers' skills. Name --skills.")
    return fit_network(measures, embeddings, list(dict.fromkeys(families)), right, seed)


def _fit_logistic(
    skills: Floats, values: list[Floats], numbers: Sequence[Array], right: Bools, seed: int
) -> tuple[Network, Effects | None]:
    """`numbers` are each answer's reader, question and passage, or empty for no effects."""
    groups: list[Matrix] = [skills, *values]
    guesses = [SKILL_SPREAD, *[TEXT_SPREAD] * len(values)]
    shared, width = len(groups), skills.shape[1]
    if numbers:
        groups += [_in_columns_of(own, np.ones((len(right), 1))) for own in numbers]
        groups.append(_in_columns_of(numbers[2], skills))
        guesses += EFFECT_SPREADS
    intercept, weights, variances = fit_groups(groups, guesses, right, seed)
    layer = np.concatenate([*weights[:shared], np.ones(len(groups) - shared)])
    network = Network([layer[:, None]], [np.array([intercept])])
    if not numbers:
        return network, None
    readers, questions, passages, slopes = weights[shared:]
    variances[-1] *= np.mean(np.sum(skills**2, axis=1))
    slopes = slopes.reshape(len(passages), width)
    return network, Effects(readers, questions, passages, slopes, variances[shared:])


def _in_columns_of(owners: Ints, values: Floats) -> Matrix:
    """Each row's values, in a set of columns that belongs to the row's owner."""
    count, width = values.shape
    columns = owners[:, None] * width + np.arange(width)
    shape = (count, (owners.max() + 1) * width)
    return sparse.csr_array((values.ravel(), columns.ravel(), np.arange(count + 1) * width), shape)
