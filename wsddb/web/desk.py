"""The entry that stands beside every view of a word."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from flask import render_template

from wsddb.corpus.headwords import LETTERS, Headword
from wsddb.corpus.text.lines import line_id
from wsddb.corpus.uses import Uses
from wsddb.corpus.vocabulary import lemmas_named
from wsddb.errors import ReadOnlyError, UserError
from wsddb.lexicon.entry import RESIDUE, Entry
from wsddb.lexicon.loading import entries, headword_named
from wsddb.reports.projection import map_of_uses
from wsddb.senses.overview import TYPICAL_WORDS
from wsddb.senses.preview import Preview, pool_of, preview
from wsddb.store.database import Database
from wsddb.web import answers
from wsddb.web.bench import known, texts_of

_COLOURS = 12


class Desk:
    """What every view of a word shows."""

    def __init__(self, db: Database, name: str) -> None:
        self.db, self.headword = db, headword_named(db, name)
        self.name = str(self.headword)
        self.entry = entries(db, [self.headword]).get(self.headword)
        self.readings = known(
            db, "readings", self.headword.word, lambda: lemmas_named(db, [self.headword.word])
        )
        self.frequency = sum(
            own.frequency for own in self.readings if Headword.of(own) == self.headword
        )
        self.readings = [own for own in self.readings if own.word_class in LETTERS]
        senses = self.entry.sense_by_id if self.entry else {}
        self.chosen = senses.get(answers.number("sense", 0, 0, 10**9))
        if self.chosen and self.chosen.deleted:
            self.chosen = None
        self.sense = self.chosen and self.chosen.name

    def show(self, view: str, fill: Callable[[], Any], unsure: int = 0, **always: Any) -> Any:
        """`fill` may give `rows` of lines, or the ids of some as `named`; their tags are shown."""
        try:
            found = fill()
        except UserError as error:
            if isinstance(error, ReadOnlyError) or answers.wants_csv():
                raise
            found = {"error": str(error)}
        if not isinstance(found, dict):
            return found
        named, lines = found.get("named", ()), [row["line"] for row in found.get("rows", ())]
        values = found | always | self._entry(named, lines, unsure)
        shown = render_template(f"word/{view}.html", desk=self, view=view, **values)
        return shown, 400 if "error" in found else 200

    def _entry(self, named: Sequence[str], lines: Sequence[str], unsure: int) -> dict[str, Any]:
        if not self.entry:
            return {"senses": {}, "tags": {}, "texts": {}}
        dots = [dot["line"].line for dot in kept_map(self.db, self.entry, draw=False)]
        seen = preview(
            self.db, self.entry, [*named, *lines, *dots], unsure=unsure, pooling=kept_pool
        )
        senses = _outline(self.entry, seen)
        examples = [line for own in senses.values() for line in own["examples"]]
        return {
            "seen": seen,
            "senses": senses,
            "tags": seen.tags,
            "dots": {line: seen.tags[line].sense for line in dots if line in seen.tags},
            "texts": texts_of(
                self.db, [*examples, *seen.unsure, *(own for own in named if own in seen.tags)]
            ),
        }


def kept_pool(db: Database, headword: Headword) -> Uses:
    return known(db, "pool", headword, lambda: pool_of(db, headword))


def kept_map(db: Database, entry: Entry, draw: bool) -> list[dict[str, Any]]:
    """The dots keep their places through edits, until the senses are found again."""
    points: list[dict[str, Any]] = known(db, "map", (entry.headword, entry.origin_id), list)
    if draw and not points:
        points[:] = map_of_uses(db, entry.headword)
    return points


def _outline(entry: Entry, seen: Preview) -> dict[int, dict[str, Any]]:
    """Each sense as the page shows it. It keeps its colour when others move or go."""
    total, first = seen.counts.total() or 1, min(entry.sense_by_id)
    marked = [(own, line_id(own.quote.place)) for own in entry.marks if own.quote.place]
    rejected = {line for own, line in marked if own.kind == "rejected"}
    colours: dict[int, int] = {}
    for id in sorted(sense.id for sense in entry.senses):
        turn = [(id - first + step) % _COLOURS for step in range(_COLOURS)]
        colours[id] = next((own for own in turn if own not in colours.values()), turn[0])
    found = {}
    for key, sense in enumerate(entry.senses, 1):
        siblings = [own for own in entry.senses if own.parent == sense.parent]
        evidence = seen.evidence.get(sense.id, {})
        pinned = [line for own, line in marked if (own.kind, own.sense) == ("example", sense.id)]
        within = entry.within(sense.id)
        examples = [
            line
            for line in dict.fromkeys([*pinned, *(evidence.get("example_lines") or ())])
            if line in seen.tags and seen.tags[line].sense in within and line not in rejected
        ]
        count = sum(seen.counts[id] for id in within)
        found[sense.id] = sense._asdict() | {
            "key": key,
            "short": re.sub(rf"^{re.escape(entry.headword.word)} ", "~ ", sense.name),
            "place": siblings.index(sense) + 1,
            "siblings": len(siblings),
            "depth": entry.depth(sense),
            "within": within,
            "colour": "none" if sense.name == RESIDUE else colours[sense.id],
            "count": count,
            "share": count / total,
            "own_share": seen.counts[sense.id] / total,
            "labels": sum(own.sense == sense.id for own in entry.marks),
            "rules": [own.pattern for own in entry.rules if own.sense == sense.id],
            "typical": [(kind, evidence[kind]) for kind in TYPICAL_WORDS if evidence.get(kind)],
            "pinned": pinned,
            "examples": examples[: max(len(pinned), 2)],
        }
    return found
