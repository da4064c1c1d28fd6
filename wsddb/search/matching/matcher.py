"""Match a pattern from many places at once, by CQP's default strategy.

From each start the shortest match is taken, and one that lies inside an earlier one is dropped.
"""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from wsddb.arrays import Bools, Ints, compact, ranges
from wsddb.corpus.matches import Matches
from wsddb.errors import UserError
from wsddb.search.cql.automaton import MATCHED_BEFORE, Automaton, too_complex
from wsddb.search.cql.landmarks import Landmark, landmarks_of
from wsddb.search.cql.patterns import (
    Pattern,
    Same,
    Test,
    holds,
    leaves_of,
    tests_of,
    tokens_of,
)
from wsddb.search.matching.attributes import Types
from wsddb.search.matching.stretches import Stretch

MOST_TESTS, MOST_SENSES = 500, 6
_STARTS_AT_ONCE = 32_768
_MOST_AT_ONCE, _MOST_STEPS = 4_000_000, 30_000_000  # for those starts
_USUAL_REACH = 12  # tokens back to the start of a sentence
_FEW_TYPES = 2000  # A token that allows more is no rare word.
_ANY = Test("", "")


def _kinds(passes: Mapping[Test, Bools], size: int) -> tuple[Ints, dict[Test, Bools]]:
    """Types that pass the same tests are one kind: each type's kind, and the kinds that pass."""
    kinds: Ints = np.ones(size, np.uint8)
    kinds[0], count = 0, 2
    for own in passes.values():
        if count > np.iinfo(kinds.dtype).max // 2:
            distinct, kinds = compact(kinds, count)
            count = len(distinct)
        kinds, count = kinds * 2 + own, count * 2
        if count > 512:
            distinct, kinds = compact(kinds, count)
            count = len(distinct)
    example = np.zeros(count, np.intp)
    example[kinds] = np.arange(size)
    return kinds, {test: own[example] for test, own in passes.items()} | {_ANY: example > 0}


def _starts(stretch: Stretch, landmark: Landmark, places: Ints) -> Ints:
    """Ascending: where a match could start, if it has the landmark at one of these places."""
    lasts = places - int(landmark.nearest)
    if landmark.nearest == landmark.furthest:
        return lasts[lasts > 0]
    firsts = places - int(min(landmark.furthest, len(stretch.codes)))
    firsts = np.maximum(firsts, stretch.gaps[stretch.gap_before(places)] + 1)
    firsts[1:] = np.maximum(firsts[1:], lasts[:-1] + 1)
    return ranges(firsts, (lasts + 1 - firsts).clip(0))


class Matcher:
    def __init__(self, pattern: Pattern, types: Types, uses: Callable[[str], Matches]) -> None:
        """`uses` gives the tokens that have a sense, in order."""
        tokens = list(dict.fromkeys(tokens_of(pattern.root)))
        tests = list(dict.fromkeys(test for own in tokens for test in tests_of(own.condition)))
        senses = [test for test in tests if test.attribute == "sense"]
        if not tokens:
            raise UserError("A query needs a token, such as [].")
        if len(tests) > MOST_TESTS or len(senses) > MOST_SENSES:
            raise UserError(f"A query has at most {MOST_TESTS} tests, and {MOST_SENSES} senses.")
        self._senses = [uses(test.value) for test in senses]
        of_types = types.passing_each([test for test in tests if test not in senses])
        self._kinds, passes = _kinds(of_types, types.size)
        # Senses belong to tokens, not types. Each one doubles the kinds.
        self._plain_kinds = len(passes[_ANY])
        passes = {test: np.tile(own, 1 << len(senses)) for test, own in passes.items()}
        for bit, test in enumerate(senses):
            passes[test] = np.arange(len(passes[_ANY])) // self._plain_kinds >> bit & 1 > 0
        accepts = {
            token: holds(token.condition or _ANY, passes.__getitem__) & passes[_ANY]
            for token in tokens
        }
        self._constraint = pattern.constraint
        self._labels = ["", *(token.label for token in tokens if token.label)]
        self._automaton = Automaton(pattern.root, accepts, self._labels)
        self._landmarks = [
            (landmark, np.logical_or.reduce([accepts[token] for token in landmark.tokens]))
            for landmark in landmarks_of(pattern.root)
        ]
        codes = cache(types.codes)
        self._of_labels: dict[Test | Same, list[Bools] | list[Ints]] = {
            leaf: [types.passing(leaf)]
            if isinstance(leaf, Test)
            else [codes(name, leaf.flags) for _, name in (leaf.left, leaf.right)]
            for leaf in leaves_of(pattern.constraint)
        }
        # Every match has one of the types of each of these.
        self.needed_types: list[Ints] = []
        for _, kinds in self._landmarks:
            needed = kinds.reshape(-1, self._plain_kinds).any(axis=0).take(self._kinds)
            if np.count_nonzero(needed) <= _FEW_TYPES:
                self.needed_types.append(np.flatnonzero(needed).astype(np.int32))

    def __call__(self, stretch: Stretch) -> Matches:
        stretch, kinds, landmark, codes = self._planned(stretch)
        starts = _starts(stretch, landmark, stretch.places(codes))
        pieces = [
            self._ends(stretch, kinds, starts[at : at + _STARTS_AT_ONCE])
            for at in range(0, len(starts), _STARTS_AT_ONCE)
        ]
        ends = np.concatenate(pieces) if pieces else starts
        is_kept = np.diff(np.maximum.accumulate(ends), prepend=0) > 0
        return stretch.matches(starts[is_kept], ends[is_kept])

    def _planned(self, stretch: Stretch) -> tuple[Stretch, Ints, Landmark, Ints]:
        """The kinds of the stretch's codes, the landmark that allows fewest starts, and its codes.

        In the stretch that is returned, a token with a sense has a code of its own.
        """
        kinds = self._kinds.take(stretch.types).astype(np.intp)
        for bit, uses in enumerate(self._senses):
            places, codes = stretch.places_of(uses), stretch.codes.astype(np.int32)
            old = codes[places]
            codes[places] = len(kinds) + np.arange(len(places))
            kinds = np.append(kinds, kinds[old] + (self._plain_kinds << bit))
            types = np.append(stretch.types, stretch.types[old])
            counts = np.append(stretch.counts, np.ones_like(old))
            stretch = Stretch(stretch.sentences, stretch.gaps, codes, types, counts)
        totals = np.bincount(kinds, stretch.counts, len(self._landmarks[0][1]))

        def cost(own: tuple[Landmark, Bools]) -> float:
            return float(totals @ own[1] * min(own[0].furthest - own[0].nearest + 1, _USUAL_REACH))

        landmark, wanted = min(self._landmarks, key=cost)
        return stretch, kinds, landmark, np.flatnonzero(wanted.take(kinds))

    def _ends(self, stretch: Stretch, kinds: Ints, starts: Ints) -> Ints:
        """The last place of the shortest match from each start, or 0."""
        automaton, ends = self._automaton, np.zeros(len(starts), np.intp)
        states: Ints = np.full(len(starts), automaton.inside)
        if automaton.opening != automaton.inside:
            states[stretch.codes.take(starts - 1) == 0] = automaton.opening
        # For each match in progress: its start's row, its place, and those of its labelled tokens.
        rows: Ints = np.arange(len(starts))
        places = starts
        marks: dict[str, Ints] = dict.fromkeys(self._labels[1:], ends.copy())
        steps = 0
        while len(rows):
            steps += len(rows) * len(self._labels)
            if steps > _MOST_STEPS or len(rows) * len(self._labels) > _MOST_AT_ONCE:
                raise too_complex()
            read = kinds.take(stretch.codes.take(places))
            if marks:
                states = np.concatenate(
                    [automaton.step(states, read, label) for label in range(len(self._labels))]
                )
                marks = {
                    name: np.concatenate([places if own == name else old for own in self._labels])
                    for name, old in marks.items()
                }
                rows, places = (np.tile(own, len(self._labels)) for own in (rows, places))
            else:
                states = automaton.step(states, read, 0)
            done = np.flatnonzero(automaton.is_final.take(states))
            lasts = places.take(done) - (states.take(done) == MATCHED_BEFORE)
            if self._constraint:
                named = {name: own[done] for name, own in marks.items()}
                named |= {"match": starts[rows[done]], "matchend": lasts}
                passed = holds(self._constraint, lambda leaf, at=named: self._at(leaf, stretch, at))
                done, lasts = done[passed], lasts[passed]
            ends[rows.take(done)] = lasts
            states[ends.take(rows) > 0 if marks else done] = 0
            going = np.flatnonzero(states > MATCHED_BEFORE)
            rows, places, states = rows.take(going), places.take(going) + 1, states.take(going)
            marks = {name: own.take(going) for name, own in marks.items()}
        return ends

    def _at(self, leaf: Test | Same, stretch: Stretch, places: Mapping[str, Ints]) -> Bools:
        """A label that a match does not use is at a gap, and fails every comparison."""
        labels = [leaf.label] if isinstance(leaf, Test) else [leaf.left[0], leaf.right[0]]
        types = [stretch.types[stretch.codes[places[label]]] for label in labels]
        values = [of_type[own] for of_type, own in zip(self._of_labels[leaf], types, strict=True)]
        if isinstance(leaf, Test):
            return values[0].astype(bool)
        agree: Bools = ((values[0] == values[1]) != leaf.negated) & (types[0] > 0) & (types[1] > 0)
        return agree
