"""Overlapping clustering, in which a verb may be split between clusters (the paper's Figure 2)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from wsddb.arrays import Floats
from wsddb.methods.pvn.deviation import Scale, deviation, lump, split

Cluster = dict[str, Floats]  # Each member's vector is whole, or hypothetical after a split.


@dataclass(frozen=True)
class Step:
    action: str  # "join", "split" or "lump"
    verb: str | None  # the verb that was tested for polysemy
    clusters: list[list[str]]  # those that the step makes; `take'` is hypothetical
    apart: tuple[float, float] | None  # the deviations of eq. 4
    together: float  # the deviation of eq. 5, or of the new pair


def overlapping_clusters(verbs: Mapping[str, Floats], scale: Scale) -> list[Step]:
    """The trace of the algorithm, since a later lump often undoes a split."""

    def dev(vectors: Iterable[Floats]) -> float:
        return deviation(np.array(list(vectors)), scale)

    def names(cluster: Cluster) -> list[str]:
        return [verb if vector is verbs[verb] else f"{verb}'" for verb, vector in cluster.items()]

    def in_order(pair: tuple[str, str]) -> tuple[float, tuple[str, str]]:
        return round(dev(verbs[verb] for verb in pair), 12), pair

    clusters: list[Cluster] = []
    steps: list[Step] = []
    for pair in sorted(combinations(sorted(verbs), 2), key=in_order):
        if any(set(pair) <= cluster.keys() for cluster in clusters):
            continue
        overlaps = [
            (round(dev([verbs[shared], vector]), 12), shared, member, number)
            for number, cluster in enumerate(clusters)
            for shared in pair
            if shared in cluster
            for member, vector in cluster.items()
            if member != shared
        ]
        if not overlaps:
            clusters.append({verb: verbs[verb] for verb in pair})
            steps.append(Step("join", None, [list(pair)], None, dev(clusters[-1].values())))
            continue
        _, verb, nearer, number = min(overlaps)
        cluster, farther = clusters[number], pair[pair[0] == verb]
        with_farther, with_nearer = split(verbs[verb], verbs[farther], cluster[nearer])
        added = {verb: with_farther, farther: verbs[farther]}
        kept = cluster | {verb: with_nearer}
        union = {
            member: lump(with_farther, with_nearer) if member == verb else verbs[member]
            for member in [*cluster, farther]
        }
        apart, together = (dev(added.values()), dev(kept.values())), dev(union.values())
        if max(apart) < together:
            clusters[number : number + 1] = kept, added
            steps.append(Step("split", verb, [names(added), names(kept)], apart, together))
        else:
            clusters = [other for other in clusters if not other.keys() <= union.keys()]
            clusters.append({member: verbs[member] for member in union})
            steps.append(Step("lump", verb, [list(union)], apart, together))
            if len(union) == len(verbs):
                break
    return steps
