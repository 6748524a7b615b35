"""Training a Marker."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from readability.arrays import Ints
from readability.errors import InputError
from readability.features.block import Feature
from readability.features.overlap import Overlap
from readability.features.rows import Rows
from readability.features.shallow import Length, Measures, Shallow
from readability.features.space import content_terms
from readability.features.spelling import AfterCorrection
from readability.features.target import Target
from readability.features.tasks import TASK, rows_by, with_items
from readability.features.telling import Telling
from readability.features.terms import Terms
from readability.inputs.items import Item, item_key
from readability.models import kernel, provenance, training
from readability.models.linear import Estimate, HighestScore, Linear
from readability.models.marker import Marker, part_names
from readability.models.model import Model
from readability.models.predictor import Predictor
from readability.models.setup import Setup
from readability.models.trials import Trial

WEIGHTED_ROWS = range(60, 700)
"""Fewer answers can't say which terms tell, and with more the regression finds that out itself."""
ESSAY_WORDS = 100
"""In answers this long, length, style and reuse say more, and any one phrase less."""


@dataclass(frozen=True)
class Marking:
    """What to train. An empty set-up stands for the one that suits answers."""

    setup: Setup = field(default_factory=Setup)
    items: Mapping[str, Item] = field(default_factory=dict)
    by: str | None = None
    """The field each of whose values gets a model."""

    def train(self, rows: Rows, target: Target, *, seed: int = 0, validate: bool = True) -> Marker:
        target.check_learnable()
        target = target.compact()[0]
        if self.items and TASK not in rows.fields:
            rows = with_items(rows, self.items)
        names = part_names(rows, self.by)
        members = {item_key(names[part[0]]): part for part in rows_by(list(map(item_key, names)))}
        is_default = self.setup == Setup()
        parts = {}
        if self.by or is_default:
            for key, part in members.items():
                parts[key] = self._train_part(rows.take(part), target.take(part), seed, validate)
        if self.by:
            general = _guess(rows, target)
            about = {"texts": len(rows), "setup": f"a model for each {self.by}", "seed": seed}
        elif is_default:
            general = _train_general(rows, target, list(members.values()), seed)
            parts = {
                key: part
                for key, part in parts.items()
                if len(parts) == 1 or _is_better(part, general, rows, target, members[key])
            }
            about = {**general.training, "setup": f"for new items, {general.training['setup']}"}
        else:
            general = training.train(rows, target, self.setup, seed=seed, validate=validate)
            about = general.training
        if parts:
            listed = [{"name": str(names[members[key][0]]), **parts[key].training} for key in parts]
            about = {**about, "parts": listed}
        whole: dict[str, Any] = {
            name: getattr(general, name) for name in Model.__dataclass_fields__
        }
        whole["training"] = about
        lowest = None if target.kind == "nominal" else float(target.values.min())
        bare = {key: replace(one, probe=None, seen=None, training={}) for key, one in parts.items()}
        marker = Marker(
            **whole,
            items=dict(self.items),
            parts=bare,
            by=self.by,
            lowest=lowest,
        )
        return marker.using(rows.analyzer)

    def _train_part(self, rows: Rows, target: Target, seed: int, validate: bool) -> Model:
        """Where there is nothing to learn from, the part can only guess."""
        if np.ptp(target.values) == 0 or not rows.word_counts.any():
            return _guess(rows, target)
        setup = for_one_item(rows) if self.setup == Setup() else self.setup
        try:
            return training.train(rows, target, setup, seed=seed, validate=validate, is_part=True)
        except InputError as error:
            raise InputError(f"For {part_names(rows, self.by)[0]!r}: {error}") from None


def for_one_item(rows: Rows) -> Setup:
    """The weights are squared shares in the distance between two answers."""
    reuse = (Overlap(),) if TASK in rows.fields else ()
    if len(rows) > kernel.MOST_ROWS:
        return Setup(extra=reuse)
    pairs = replace(content_terms(rows, 2), weighting="binary", min_texts=2)
    letters = 4 if rows.pack.spaced else 3
    is_essay = rows.word_counts.mean() >= ESSAY_WORDS
    more = 3 if is_essay else 1
    # Style helps with essays, and where answers are too few to learn much from their words.
    shares: dict[Feature, float] = {
        AfterCorrection(replace(pairs, ngrams=(1, 3), stop_words=True)): 0.45,
        AfterCorrection(pairs): 0.1,
        Terms(unit="character", ngrams=(letters, letters), weighting="binary", min_texts=2): 0.45,
        Length(): 0.08 * more,
        **({Shallow(): 0.04 * more} if is_essay or len(rows) < WEIGHTED_ROWS.start else {}),
        **dict.fromkeys(reuse, 0.12 * more),
    }
    features = tuple(shares)
    if len(rows) in WEIGHTED_ROWS:
        features = (*map(Telling, features[:3]), *features[3:])
    weights = tuple(share**0.5 for share in shares.values())
    return Setup(features, kernel.KernelRidge(), weights=weights)


def _train_general(rows: Rows, target: Target, items: list[Ints], seed: int) -> Model:
    """Without terms, which say little about another passage; and tuned on items held out whole."""
    if items[1:]:
        groups = np.zeros(len(rows), np.intp)
        for number, members in enumerate(items):
            groups[members] = number
        target = replace(target, groups=groups)
    return training.train(
        rows, target, Setup((Overlap(portable=True), Length(), Shallow())), seed=seed
    )


def _is_better(own: Model, general: Model, rows: Rows, target: Target, members: Ints) -> bool:
    """A few answers to an item may teach less than all the answers to the others."""
    if "held_out" not in own.training:
        return False
    name, figure = Trial("", general.apply(rows.take(members)), target.take(members)).measure
    return bool((own.training["held_out"][name] - figure) * (-1 if name == "rmse" else 1) >= 0)


def _guess(rows: Rows, target: Target) -> Model:
    """The commonest label or the mean, whatever the text, and never with much confidence."""
    predictor: Predictor
    if target.labels:
        shares = np.bincount(target.values, minlength=len(target.labels)) / len(target)
        logits = np.log(1 + shares / 2)
        predictor = HighestScore(Linear.of(np.zeros((len(shares), 1)), logits))
    else:
        mean = float(target.values.mean())
        predictor = Estimate(Linear.of(np.zeros(1), mean), mean, mean, 0.5)
    analyzer = rows.analyzer
    return Model(
        language=analyzer.pack.code,
        tokenizer=analyzer.tokenizer if isinstance(analyzer.tokenizer, str) else provenance.OWN,
        dictionary=list(analyzer.dictionary),
        blocks=[Measures(["log_words"])],
        predictor=predictor,
        label_kind=target.kind,
        labels=target.labels,
        training={"texts": len(rows), "setup": "a guess, as its marks are all the same"},
        probe=provenance.Probe.of(analyzer),
        seen=provenance.fingerprints(rows.texts),
    )
