"""Group a word's uses into broad senses, with finer ones and phrases beneath."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from wsddb.arrays import Floats, Ints, softmax, unit


@dataclass(frozen=True)
class GroupingSettings:
    # Senses part at a distance of `base` + `slope` times the mean distance between uses.
    base: float = 0.06
    slope: float = 0.6
    least: float = 0.13
    most: float = 0.26
    few_uses: float = 0.05  # added to it, over the root of their number
    finer: float = 0.55  # the share of that distance at which subsenses part
    phrase: float = 0.85  # and that within which a phrase lies beneath a sense
    least_share: float = 0.015
    least_subsense_share: float = 0.04
    pull: float = 0.5  # towards the known meanings near a use, which leaves less of its topic
    sharpness: float = 18.0
    fitting: tuple[float, float] = (0.35, 0.6)  # The pull grows between these cosines.


WITH_MEANINGS = GroupingSettings()
WITHOUT_MEANINGS = GroupingSettings(base=0.14, least=0.22, most=0.4)
PRETRAINED = GroupingSettings(base=0.0, slope=1.08, least=0.15, most=1.0, finer=0.85)
GRANULARITIES = {"coarse": 1.35, "medium": 1.0, "fine": 0.7}
_LEAST_USES_OF_A_SUBSENSE = 8


@dataclass
class Node:
    """A sense. `groups` hold its own uses, as rows; those of its subsenses are theirs."""

    groups: list[Ints]
    phrase: int | None = None
    children: list["Node"] = field(default_factory=list)

    @property
    def rows(self) -> Ints:
        return np.concatenate(self.groups)


def steadied(points: Floats, meanings: Floats, settings: GroupingSettings) -> Floats:
    if not len(meanings):
        return points
    cosines = points @ meanings.T
    pull = np.interp(cosines.max(axis=1, keepdims=True), settings.fitting, (0, settings.pull))
    return unit((1 - pull) * points + pull * unit(softmax(settings.sharpness * cosines) @ meanings))


def _tree(points: Floats) -> Floats:
    from scipy.cluster.hierarchy import linkage

    distances = (1 - points @ points.T)[np.triu_indices(len(points), 1)]
    tree: Floats = linkage(distances.clip(0), "average")
    return tree


def _cut(points: Floats, tree: Floats, distance: float, least: float) -> list[Ints]:
    """The groups, largest first. The uses of one that is too small join their nearest."""
    from scipy.cluster.hierarchy import fcluster

    labels = fcluster(tree, distance, "distance")
    sizes = np.bincount(labels)
    large = np.flatnonzero(sizes >= min(least, sizes.max()))
    centres = unit((large[:, None] == labels) @ points)
    labels = np.where(np.isin(labels, large), labels, large[(points @ centres.T).argmax(axis=1)])
    return sorted((np.flatnonzero(labels == own) for own in large), key=len, reverse=True)


def _parts(points: Floats, distance: float, least: float) -> list[Ints]:
    return _cut(points, _tree(points), distance, least) if len(points) > 1 else [np.arange(1)]


def exactly(points: Floats, meanings: Floats, count: int, settings: GroupingSettings) -> list[Node]:
    """`count` senses with nothing beneath them, or as many as the uses allow."""
    points = steadied(points, meanings, settings)
    best: list[Ints] = [np.arange(len(points))]
    tree = _tree(points) if len(points) > 1 else np.zeros((0, 4))
    for least in max(2, settings.least_share * len(points)), 1:
        for height in tree[::-1, 2][tree[::-1, 2] > 1e-4]:
            if len(best) == count:
                break
            if len(best) < len(groups := _cut(points, tree, height - 1e-6, least)) <= count:
                best = groups
    return [Node([rows]) for rows in best]


def group_uses(
    points: Floats,
    free: Ints,
    phrases: Sequence[Ints],
    meanings: Floats,
    granularity: str,
    settings: GroupingSettings,
) -> list[Node]:
    """`free` are the rows of a random sample of the uses that are in none of the `phrases`."""
    points = steadied(points, meanings, settings)
    count, total = len(free), points[free].sum(axis=0)
    spread = 1 - (total @ total - count) / max(count * (count - 1), 1)
    distance = np.clip(settings.base + settings.slope * spread, settings.least, settings.most)
    distance = GRANULARITIES[granularity] * (distance + settings.few_uses / max(count, 1) ** 0.5)
    least = max(2, settings.least_share * count)
    broad = [free[rows] for rows in _parts(points[free], distance, least)] if count else []
    least = max(_LEAST_USES_OF_A_SUBSENSE, settings.least_subsense_share * count)
    nodes = [_divided(points, own, meanings, settings.finer * distance, least) for own in broad]
    means = [points[rows].mean(axis=0) for rows in broad]
    for number, rows in enumerate(phrases):
        gaps = [1 - mean @ points[rows].mean(axis=0) for mean in means]
        is_beneath = bool(gaps) and min(gaps) < settings.phrase * distance
        (nodes[int(np.argmin(gaps))].children if is_beneath else nodes).append(Node([rows], number))
    return nodes


def _divided(points: Floats, rows: Ints, meanings: Floats, distance: float, least: float) -> Node:
    """The largest part is the sense itself. Parts with the same nearest meaning are one."""
    by_meaning: dict[int, list[Ints]] = {}
    for number, part in enumerate(_parts(points[rows], distance, least)):
        centre = points[rows[part]].mean(axis=0)
        meaning = int((meanings @ centre).argmax()) if len(meanings) else number
        by_meaning.setdefault(meaning, []).append(rows[part])
    core, *finer = sorted(map(Node, by_meaning.values()), key=lambda node: -len(node.rows))
    return Node(core.groups, children=finer)
