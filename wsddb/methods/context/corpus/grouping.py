"""Group a word's uses into senses, with no anchors and no count given."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Floats, Ints, unit
from wsddb.encoders.corpus.model import SUBSTITUTE_SIZE, directions
from wsddb.methods.context.agreement import adjusted_rand, contingency
from wsddb.methods.context.partitions import k_means, one_hot

GRANULARITIES = {"coarse": 0.6, "medium": 0.47, "fine": 0.36}  # the distance at which to stop


@dataclass(frozen=True)
class GroupingSettings:
    groups: int = 16
    uses_per_group: int = 25
    # Added to log distances: an idiom is slow to join, and groups with the same substitutes quick.
    idiom_distance: float = 0.1
    paraphrase: float = 1.0
    attempts: int = 5
    topic_share: float = 0.25


SETTINGS = GroupingSettings()


@dataclass(frozen=True)
class Grouping:
    group_of_use: Ints
    sense_of_group: Ints  # Senses are numbered from the largest.
    idiom_of_group: Ints


def _log_distances(points: Floats, members: Floats) -> Floats:
    """log(1 - cosine) between groups' means, corrected for the noise in a small group's mean."""
    sizes, sums = members.sum(axis=0), members.T @ unit(points)
    products = sums @ sums.T / np.outer(sizes, sizes)
    lengths = np.sqrt(((products.diagonal() * sizes - 1) / (sizes - 1).clip(1)).clip(0.01))
    distances: Floats = np.log(1.01 - (products / np.outer(lengths, lengths)).clip(-1, 0.99))
    return distances


def _attempt(
    uses: Floats,
    idioms: Ints,
    substitutes: Callable[[Floats], Floats],
    stop: float,
    senses: int | None,
    seed: int,
) -> Grouping:
    """Make many small groups, then join them by average linkage.

    The uses of each idiom (-1 is none) are a group from the start.
    Groups are nearer if `substitutes` gives their mean contexts the same likely words.
    Joining ends at the distance `stop`, or when `senses` are left.
    """
    free, groups = idioms < 0, idioms.copy()
    if free.any():
        wanted = max(
            int(np.clip(free.sum() // SETTINGS.uses_per_group, 2, SETTINGS.groups)),
            2 * (senses or 0),
        )
        groups[free] = idioms.max() + 1 + k_means(directions(uses[free]), wanted, seed)
    numbers, groups = np.unique(groups, return_inverse=True)
    is_idiom = numbers <= idioms.max()
    members = one_hot(groups, int(groups.max()) + 1)
    distances = (1 - SETTINGS.topic_share) * _log_distances(uses[:, :SUBSTITUTE_SIZE], members)
    distances += SETTINGS.topic_share * _log_distances(uses[:, SUBSTITUTE_SIZE:], members)
    roots = np.sqrt(substitutes(members.T @ uses / members.sum(axis=0)[:, None]))
    distances += np.where(
        is_idiom | is_idiom[:, None],
        SETTINGS.idiom_distance,
        -SETTINGS.paraphrase * (roots @ roots.T) ** 2,
    )
    sizes = np.diag(members.sum(axis=0))  # (senses, groups)
    while len(sizes) > (senses or 1):
        shares = sizes / sizes.sum(axis=1, keepdims=True)
        between = shares @ distances @ shares.T
        np.fill_diagonal(between, np.inf)
        kept, joined = divmod(int(between.argmin()), len(between))
        if senses is None and between[kept, joined] > np.log(stop):
            break
        sizes[kept] += sizes[joined]
        sizes = np.delete(sizes, joined, axis=0)
    by_size = sizes[np.argsort(-sizes.sum(axis=1), kind="stable")]
    return Grouping(groups, by_size.argmax(axis=0), np.where(is_idiom, numbers, -1))


def group_uses(
    uses: Floats,
    idioms: Ints,
    substitutes: Callable[[Floats], Floats],
    stop: float,
    senses: int | None = None,
    seed: int = 0,
) -> Grouping:
    """Of several attempts, the one that agrees best with the rest, since k-means is erratic."""
    seeds = range(seed * SETTINGS.attempts, (seed + 1) * SETTINGS.attempts)
    attempts = [_attempt(uses, idioms, substitutes, stop, senses, own) for own in seeds]
    labels = [own.sense_of_group[own.group_of_use] for own in attempts]
    agreement = [sum(adjusted_rand(contingency(a, b)) for b in labels) for a in labels]
    return attempts[int(np.argmax(agreement))]
