"""How groups of students differ in their answers."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from readability.answers.statistics import Difference, difference, wilson_interval
from readability.arrays import Floats, Ints

NO_GROUP = -1


@dataclass(frozen=True)
class Groups:
    column: str
    names: list[str]
    values: Ints
    """For each answer an index into `names`, or NO_GROUP."""


@dataclass(frozen=True)
class GroupShare:
    group: str
    answers: int
    share: float
    low: float
    high: float
    expected: float
    """The group's share of all the item's answers."""
    specific: bool


def group_shares(inside: Ints, everywhere: Ints, names: list[str]) -> list[GroupShare]:
    """From the groups of a type's answers, and those of all the item's."""
    inside, everywhere = inside[inside != NO_GROUP], everywhere[everywhere != NO_GROUP]
    shares = []
    for group in np.unique(everywhere).tolist() if len(inside) else ():
        count, expected = int(np.sum(inside == group)), float(np.mean(everywhere == group))
        low, high = wilson_interval(count, len(inside))
        figures = (count / len(inside), low, high, expected)
        shares.append(GroupShare(names[group], count, *figures, specific=low > expected))
    return shares


@dataclass(frozen=True)
class Contrast:
    group: str
    others: str
    between: str
    """groups; or types, for the answers in types that are specific to either side."""
    differences: list[Difference]


def contrasts(
    measures: Mapping[str, Floats], sides: Ints, strata: Ints, names: list[str], between: str
) -> list[Contrast]:
    """Each group against the rest. Answers whose side or stratum is negative are left out."""
    used = (sides >= 0) & (strata >= 0)
    found = []
    for group, name in enumerate(names[:1] if len(names) == 2 else names):
        inside = sides[used] == group
        listed = (difference(one, measures[one][used], inside, strata[used]) for one in measures)
        if differences := [one for one in listed if one]:
            others = names[1] if len(names) == 2 else "the others"
            found.append(Contrast(name, others, between, differences))
    return found
