"""The networks of the question-prediction recipe, fitted by scikit-learn."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import block_diag, orth
from sklearn import config_context
from sklearn.neural_network import MLPClassifier

from readability.answers.questions.network import Network
from readability.arrays import Bools, Floats
from readability.evaluation.chances import log_loss

BASE_NODES = 12
FAMILY_NODES = {"syntax": 18, "rare-words": 14, "surprisal": 18}
FULL_NODES, EMBEDDING_NODES, JOINED_NODES = 24, 64, 128
BATCH = 200
HELD_OUT_SHARE = 0.1
# Counted in Adam's steps, since an epoch of one class's answers is only a few.
STEPS_A_CHECK, PATIENCE, MOST_CHECKS = 25, 8, 200
STEPS_A_MASK = 5
"""Cross weights are put back to 0 this often. A call costs scikit-learn more than a step does."""


def fit_network(
    measures: Floats, embeddings: Sequence[Floats], families: Sequence[str], right: Bools, seed: int
) -> Network:
    """`measures` are the skills and the columns of the `families` other than embeddings.

    Each embedding has a first layer of its own, which is one layer with its cross weights at 0.
    """
    if embeddings:
        branches = [FULL_NODES if families else BASE_NODES, *[EMBEDDING_NODES] * len(embeddings)]
        second = JOINED_NODES
    else:
        second = FULL_NODES if len(families) > 1 else BASE_NODES
        second = FAMILY_NODES.get(families[0], second) if len(families) == 1 else second
        branches = [second]
    # A few dozen texts span a few dozen of the dimensions, and only those can be learnt.
    bases = [np.eye(measures.shape[1]), *map(_basis, embeddings)]
    parts = [part @ basis for part, basis in zip([measures, *embeddings], bases, strict=True)]
    mask = block_diag(*(np.ones((b.shape[1], n)) for b, n in zip(bases, branches, strict=True)))
    learner = MLPClassifier((sum(branches), second), random_state=np.random.RandomState(seed))
    with config_context(assume_finite=True, skip_parameter_validation=True):
        fitted = _train(learner, np.hstack(parts), right, mask, np.random.default_rng(seed))
    return Network([block_diag(*bases) @ fitted.weights[0], *fitted.weights[1:]], fitted.biases)


def _basis(vectors: Floats) -> Floats:
    distinct = {row.tobytes(): row for row in vectors}
    basis: Floats = orth(np.array(list(distinct.values()), float).T)
    return basis


def _train(
    learner: MLPClassifier, inputs: Floats, right: Bools, mask: Floats, random: np.random.Generator
) -> Network:
    """The network as it was when its loss on some held-out training answers was least."""
    held, rest = np.split(random.permutation(len(right)), [int(len(right) * HELD_OUT_SHARE) + 1])
    least_loss, best_check = np.inf, 0
    for check in range(MOST_CHECKS):
        drawn = random.choice(rest, STEPS_A_CHECK * BATCH)
        for batch in np.split(drawn, 1 if mask.all() else STEPS_A_CHECK // STEPS_A_MASK):
            learner.partial_fit(inputs[batch], right[batch], classes=[False, True])
            learner.coefs_[0] *= mask
        network = Network([*map(np.copy, learner.coefs_)], [*map(np.copy, learner.intercepts_)])
        chances = network.chances(inputs[held], np.ones(len(held)))
        if (loss := log_loss(right[held], chances)) < least_loss:
            least_loss, best_check, best = loss, check, network
        elif check - best_check >= PATIENCE:
            break
    return best
