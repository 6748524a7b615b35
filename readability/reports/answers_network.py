"""The picture of an item's answers and sources, linked by their cosines."""

from typing import Any

import numpy as np

from readability.answers.study import ItemStudy
from readability.arrays import Floats

SIZE = 440
MARGIN = 20
MOST_ANSWERS = 90
NEIGHBOURS = 2
WEAKEST_LINK = 0.2
NEAR_THE_BEST = 0.75
"""An answer is linked to its nearest source, and to others with this share of that cosine."""
NODE_GAP = 21
STEPS = 150


def network(item: ItemStudy) -> dict[str, Any]:
    """Of many answers, some at even steps."""
    count = min(len(item.rows), MOST_ANSWERS)
    shown = np.linspace(0, len(item.rows) - 1, count).round().astype(int)
    vectors = np.vstack([item.vectors[shown], item.source_vectors])
    cosines = (vectors @ vectors.T).astype(float)
    np.fill_diagonal(cosines, 0)
    linked = np.zeros(cosines.shape, bool)
    nearest = (-cosines[:count, :count]).argsort(axis=1, kind="stable")[:, :NEIGHBOURS]
    linked[np.arange(count)[:, None], nearest] = True
    to_sources = cosines[:count, count:]
    linked[:count, count:] = to_sources >= NEAR_THE_BEST * to_sources.max(1, initial=0)[:, None]
    links = np.where((linked | linked.T) & (cosines >= WEAKEST_LINK), cosines, 0)
    places = _layout(links).round(1).tolist()
    return {
        "size": SIZE,
        "answers": list(zip(item.rows[shown].tolist(), places, strict=False)),
        "sources": places[count:],
        "links": [
            (*places[one], *places[other], round(links[one, other], 2), other >= count)
            for one, other in np.argwhere(np.triu(links)).tolist()
        ],
    }


def _layout(links: Floats) -> Floats:
    """Fruchterman and Reingold's springs, and then nodes that overlap are pushed apart."""
    places: Floats = np.random.default_rng(0).normal(size=(len(links), 2))
    for heat in np.geomspace(1, 0.01, STEPS):
        gaps = places[:, None] - places
        distances = np.linalg.norm(gaps, axis=2) + 1e-3
        forces = (gaps * (1 / distances**2 - links * distances)[..., None]).sum(axis=1) - places
        places += heat * forces / (np.linalg.norm(forces, axis=1, keepdims=True) + 1e-9)
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    places = SIZE / 2 + places * (SIZE / 2 - MARGIN) / (np.abs(places).max(axis=0) + 1e-9)
    for _ in range(STEPS // 5):
        gaps = places[:, None] - places
        distances = np.linalg.norm(gaps, axis=2) + 1e-3
        pushes = gaps * ((NODE_GAP - distances).clip(0) / distances / 2)[..., None]
        places = (places + pushes.sum(axis=1)).clip(MARGIN, SIZE - MARGIN)
    return np.asarray(places)
