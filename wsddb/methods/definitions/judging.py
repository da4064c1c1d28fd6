"""What a sample of a word's uses says of its definitions. All are unit vectors in one space."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Floats, Ints, unit


@dataclass(frozen=True)
class CheckSettings:
    """Chosen on FrameNet's definitions and sentences."""

    sample: int = 200
    least_uses: int = 10
    least_lines: int = 3  # that a sense or a new group needs
    centring: float = 0.4  # the share of a definition's mean fit that is put down to vagueness
    # A definition's support, from its best lines: their margin, their fit and their centred margin.
    support: tuple[float, float, float] = (1.0, 0.65, 0.65)
    attested: float = 0.51
    absent_margin: float = -0.02
    uses_per_group: int = 6
    most_groups: int = 16
    # A group's novelty: how much better every definition fits some other group, how much better
    # its own best definition does, and how far away the group is that this one fits best.
    novelty: tuple[float, float, float] = (1.0, 0.3, 0.1)
    new: float = 0.155
    least_fit: float = 0.42  # No definition covers a group that none fits better than this.
    same_sense: float = 0.25  # the distance within which new groups are one


class Findings(NamedTuple):
    verdicts: list[str]  # for each definition, and then `new` for each uncovered group
    sense: Ints  # for each use, a place in `verdicts`
    typicality: Floats  # for each use; higher makes a better example


def _margins(scores: Floats) -> Floats:
    """Each score less the best of the others in its row."""
    if scores.shape[1] == 1:
        return np.full(scores.shape, 0.1)
    second, best = np.sort(scores, axis=1)[:, -2:, None].transpose(1, 0, 2)
    margins: Floats = scores - np.where(scores == best, second, best)
    return margins


def check(points: Floats, definitions: Floats, prior: Floats, settings: CheckSettings) -> Findings:
    fits = points @ definitions.T
    margins, centred = _margins(fits), _margins(fits - settings.centring * fits.mean(axis=0))
    sense = (fits + prior).argmax(axis=1)
    typicality = (fits + margins)[np.arange(len(points)), sense]
    groups = uncovered(points, definitions, settings)
    for number, rows in enumerate(groups, len(definitions)):
        sense[rows], typicality[rows] = number, points[rows] @ points[rows].mean(axis=0)

    most = max(settings.least_lines, len(points) // 40)
    best = [np.sort(own, axis=0)[-most:].mean(axis=0) for own in (margins, fits, centred)]
    support, counts = np.dot(settings.support, best), np.bincount(sense, minlength=len(definitions))
    verdicts = [
        "attested"
        if count >= settings.least_lines and own >= settings.attested
        else "not found"
        if count == 0 and margin < settings.absent_margin
        else "doubtful"
        for own, count, margin in zip(support, counts, best[0], strict=False)
    ]
    return Findings([*verdicts, *["new"] * len(groups)], sense, typicality)


def uncovered(points: Floats, definitions: Floats, settings: CheckSettings) -> list[Ints]:
    """The groups of uses that no definition covers, the largest first."""
    from scipy.cluster.hierarchy import fcluster, linkage

    wanted = np.clip(len(points) // settings.uses_per_group, 2, settings.most_groups)
    of_use = fcluster(linkage(points, "ward"), wanted, "maxclust")
    least = max(settings.least_lines, len(points) // 40)
    groups = [np.flatnonzero(of_use == own) for own in np.flatnonzero(np.bincount(of_use) >= least)]
    if not groups:
        return []
    centres = unit(np.array([points[rows].mean(axis=0) for rows in groups]))
    fits = centres @ definitions.T
    nearest = fits.argmax(axis=1)
    owners = (fits + 0.02 * np.log([[len(rows)] for rows in groups])).argmax(axis=0)[nearest]
    signs = (
        (fits.max(axis=0) - fits).min(axis=1),
        fits[owners, nearest] - fits.max(axis=1),
        1 - np.einsum("ij,ij->i", centres, centres[owners]),
    )
    is_new = np.dot(settings.novelty, signs) >= settings.new
    new = np.flatnonzero(is_new | (fits.max(axis=1) < settings.least_fit))
    joined = np.ones(len(new), int)
    if len(new) > 1:
        joined = fcluster(
            linkage(centres[new], "average", "cosine"), settings.same_sense, "distance"
        )
    found = [np.concatenate([groups[i] for i in new[joined == own]]) for own in np.unique(joined)]
    return sorted(found, key=len, reverse=True)
