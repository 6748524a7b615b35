"""Which rows to train on and which to test on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from readability.arrays import Bools
from readability.errors import InputError, UsageError
from readability.features.folds import Split, deal
from readability.features.target import Target
from readability.models.provenance import fingerprints

DEFAULT_FOLDS = 5


@dataclass(frozen=True)
class Plan:
    description: str
    repeats: Sequence[Sequence[Split]]
    """Within one repeat, no row is tested twice."""


def is_test(splits: Sequence[object]) -> Bools:
    """By the cells of a `split` column. All other rows, such as `dev`, are for training."""
    return np.array([str(name or "").strip().lower().startswith("test") for name in splits], bool)


def given_split(tested: Bools) -> Plan:
    if tested.all():
        raise InputError("Every row's split is 'test', so none is left to train on.")
    split = (np.flatnonzero(~tested), np.flatnonzero(tested))
    return Plan(f"the given split ({len(split[0]):,} training texts)", [[split]])


def k_fold(target: Target, folds: int = DEFAULT_FOLDS, repeats: int = 1, seed: int = 0) -> Plan:
    """Stratified, and grouped if the target has groups."""
    if folds < 2 or repeats < 1:
        raise UsageError("Cross-validation needs at least 2 folds and 1 repeat.")
    target.check_learnable()
    _check_sizes(target, folds)
    name = f"{folds}-fold cross-validation"
    name += "" if target.groups is None else ", each group in one fold"
    name += f", repeated {repeats} times" if repeats > 1 else ""
    seeds = np.random.SeedSequence(seed).generate_state(repeats).tolist()
    return Plan(name, [deal(target, folds, one) for one in seeds])


@dataclass(frozen=True)
class _EachLeftOut(Sequence[Split]):
    """Makes each split when asked, since all of them together grow with the square of the rows."""

    units: np.ndarray

    def __len__(self) -> int:
        return int(self.units.max()) + 1

    def __getitem__(self, unit: int) -> Split:  # type: ignore[override]
        if not 0 <= unit < len(self):
            raise IndexError(unit)
        return np.flatnonzero(self.units != unit), np.flatnonzero(self.units == unit)


def leave_one_out(target: Target) -> Plan:
    """One text at a time, or one group if the target has groups."""
    target.check_learnable()
    if target.groups is None:
        return Plan("leave-one-out validation", [_EachLeftOut(np.arange(len(target)))])
    units = np.unique(target.groups, return_inverse=True)[1]
    if not units.any():
        raise InputError("All texts are in one group, so none can be left out. Check the groups.")
    return Plan("leave-one-group-out validation", [_EachLeftOut(units)])


def plan_for(
    target: Target,
    splits: Sequence[object] | None = None,
    *,
    folds: int | None = None,
    repeats: int = 1,
    one_out: bool = False,
    seed: int = 0,
) -> Plan:
    """The corpus's own test rows if it has any; or else cross-validation.

    Asking for folds on a corpus with test rows validates within its training rows.
    """
    if one_out and (folds or repeats > 1):
        raise UsageError("--leave-one-out takes neither --folds nor --repeats.")
    tested = np.zeros(len(target), bool) if splits is None else is_test(splits)
    if tested.any() and (tested.all() or not (folds or repeats > 1 or one_out)):
        return given_split(tested)
    rows = np.flatnonzero(~tested)
    inside = target.take(rows)
    plan = (
        leave_one_out(inside) if one_out else k_fold(inside, folds or DEFAULT_FOLDS, repeats, seed)
    )
    if not tested.any():
        return plan
    mapped = [[(rows[train], rows[test]) for train, test in repeat] for repeat in plan.repeats]
    return Plan(f"{plan.description}, within the training rows", mapped)


def repeated_texts(texts: Sequence[str], splits: Sequence[Split]) -> int:
    """How many tested texts have a copy among their fold's training texts. Blanks don't count."""
    prints = np.unique(fingerprints(texts), return_inverse=True)[1]
    has_words = np.array([bool(text.strip()) for text in texts])
    found = (np.isin(prints[test], prints[train]) & has_words[test] for train, test in splits)
    return int(sum(map(np.sum, found)))


def _check_sizes(target: Target, folds: int) -> None:
    unit = "text" if target.groups is None else "group"
    units = np.arange(len(target)) if target.groups is None else target.groups
    if (count := len(np.unique(units))) < folds:
        fix = f"Use --folds {count}." if count > 1 else "Add more, or check the group column."
        raise InputError(f"{folds} folds need {folds} {unit}s, and there are only {count}. {fix}")
    if target.kind == "continuous":
        return
    sizes = np.bincount(np.unique(np.column_stack([target.values, units]), axis=0)[:, 0])
    smallest = int(np.where(sizes > 0, sizes, len(target)).argmin())
    if (size := int(sizes[smallest])) < folds:
        fewer = f"--folds {size} or " if size > 1 else ""
        raise InputError(
            f"The label {target.labels[smallest]!r} has only {size} {unit}{'s' * (size != 1)}, "
            f"fewer than the {folds} folds. Use {fewer}--leave-one-out, add texts with that "
            "label, or merge it with another."
        )
