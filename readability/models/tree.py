"""A decision tree."""

from dataclasses import dataclass

import numpy as np

from readability.arrays import Floats, Ints
from readability.features.block import Matrix, dense, finite, require
from readability.features.target import LABEL_KINDS, Target
from readability.models.neighbours import from_means
from readability.models.predictor import Predictor
from readability.models.settings import Settings, solve

LEAF = -1


@dataclass(frozen=True, eq=False)
class Branches:
    """An entry a node. A text goes left if its feature is at most the node's threshold."""

    columns: Ints
    thresholds: Floats
    left: Ints
    right: Ints
    answers: Floats
    """A row a node: the mean label, or each label's share."""
    width: int

    def __post_init__(self) -> None:
        nodes, inner = np.arange(len(self.answers)), self.left != LEAF
        parts = (self.columns, self.thresholds, self.left, self.right)
        require(self.answers.ndim == 2, *(part.shape == nodes.shape for part in parts))
        require(finite(self.thresholds, self.answers))
        for children in (self.left, self.right):  # Each path leads down, so each one ends.
            require(((children > nodes) & (children < len(nodes)))[inner].all())
        require(((self.columns >= 0) & (self.columns < self.width))[inner].all())

    def scores(self, features: Matrix) -> Floats:
        require(features.shape[1] == self.width)
        nodes = np.zeros(features.shape[0], np.intp)
        while len(rows := np.flatnonzero(self.left[nodes] != LEAF)):
            here = nodes[rows]
            goes_left = dense(features[rows, self.columns[here]]) <= self.thresholds[here]
            nodes[rows] = np.where(goes_left, self.left[here], self.right[here])
        return self.answers[nodes]


@dataclass(frozen=True)
class Tree(Settings):
    name = "tree"
    kinds = LABEL_KINDS
    may_be_zero = ("gain",)
    leaf: int = 4
    """The fewest texts in a leaf."""
    gain: float = 0.0
    """The least gain in information for a split, weighted by the node's share of the texts."""

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        grower = DecisionTreeClassifier(criterion="entropy")
        grower = grower if target.labels else DecisionTreeRegressor()
        grower.set_params(
            min_samples_leaf=self.leaf, min_impurity_decrease=self.gain, random_state=seed
        )
        tree = solve(grower, features, target.values).tree_
        parts = (tree.feature, tree.threshold, tree.children_left, tree.children_right)
        columns, thresholds, left, right = map(np.array, parts)
        answers = np.array(tree.value[:, 0])
        branches = Branches(columns, thresholds, left, right, answers, features.shape[1])
        return from_means(branches, target)
