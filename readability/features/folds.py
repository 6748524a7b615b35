"""Dealing rows into folds. Blocks and `auto` need that inside a training set, too."""

import numpy as np

from readability.arrays import Ints
from readability.features.target import Target

Split = tuple[Ints, Ints]
"""The rows to train on and the rows to test on."""


def deal(target: Target, count: int, seed: int) -> list[Split]:
    """Up to `count` folds, each with its share of every class, and no group in two."""
    random = np.random.default_rng(seed)
    if target.groups is None:
        shuffled = random.permutation(len(target))
        folds: Ints = np.empty(len(target), np.intp)
        by_class = shuffled[target.classes[shuffled].argsort(kind="stable")]
        folds[by_class] = np.arange(len(target)) % count
    else:
        folds = _deal_groups(target.classes, target.groups, count, random)
    return splits_of(folds)


def splits_of(folds: Ints) -> list[Split]:
    return [(np.flatnonzero(folds != f), np.flatnonzero(folds == f)) for f in np.unique(folds)]


def inner_folds(target: Target, count: int, seed: int) -> list[Split]:
    """Like `deal`, but cuts groups where keeping them whole would hide a class from training."""
    splits = deal(target, count, seed)
    seen = sum(np.isin(target.classes[test], target.classes[train]).sum() for train, test in splits)
    if target.groups is None or seen >= 0.9 * len(target):
        return splits
    return deal(Target(target.kind, target.labels, target.values), count, seed)


def _deal_groups(classes: Ints, groups: Ints, count: int, random: np.random.Generator) -> Ints:
    """Large groups first, each to the fold that has least of its classes.

    scikit-learn's StratifiedGroupKFold deals groups of different sizes alike under every seed.
    """
    groups = np.unique(groups, return_inverse=True)[1]
    members = np.zeros((groups.max() + 1, classes.max() + 1))
    np.add.at(members, (groups, classes), 1)
    sizes = members.sum(axis=1)
    shares = members / np.maximum(members.sum(axis=0), 1)
    held, filled = np.zeros((count, members.shape[1])), np.zeros(count)
    fold_of = np.zeros(len(members), np.intp)
    for group in np.argsort(-sizes * random.uniform(0.5, 1, len(sizes))).tolist():
        fold = fold_of[group] = np.lexsort((filled, held @ shares[group]))[0]
        held[fold] += shares[group]
        filled[fold] += sizes[group]
    return fold_of[groups]
