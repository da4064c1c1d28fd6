"""A word's entry, beside its lines, its map, its trend and its history."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from flask import Blueprint, redirect, render_template, url_for

import wsddb
from wsddb.corpus.catalogue import commonest_headwords
from wsddb.corpus.headwords import LETTERS, Headword
from wsddb.corpus.inspection import fields_of
from wsddb.corpus.lines import line_id
from wsddb.corpus.uses import Uses
from wsddb.corpus.vocabulary import lemmas_named
from wsddb.errors import ReadOnlyError, UserError
from wsddb.lexicon.contents import contents
from wsddb.lexicon.entry import RESIDUE, Entry
from wsddb.lexicon.loading import entries, entry_named, headword_named
from wsddb.methods.pvn.building import current_table
from wsddb.reports.projection import map_of_uses
from wsddb.senses.comparing.trends import USUAL_FIELDS
from wsddb.senses.preview import Preview, pool_of, preview
from wsddb.store.database import Database
from wsddb.web import answers
from wsddb.web.answers import condition, given, listed, page
from wsddb.web.bench import known, texts_of

routes = Blueprint("word", __name__)

_COLOURS, _QUEUE = 12, 7
_TYPICAL = "substitutes objects modifiers modifies subjects verbs prepositions".split()


@routes.get("/words")
@page("Listing the entries")
def index(db: Database) -> Any:
    error = ""
    if given("word"):
        try:
            headword = headword_named(db, given("word"))
            if headword.pos in LETTERS:
                return redirect(url_for(".lines", name=str(headword)))
            error = f"{headword.title} is not a verb, noun, adjective or adverb."
        except UserError as refusal:
            error = str(refusal)
    common = known(db, "common", None, lambda: commonest_headwords(db))
    values = {"entries": contents(db), "common": common, "error": error}
    return render_template("words.html", **values), 400 if error else 200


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
        dots = [dot["line"].line for dot in _map(self.db, self.entry, draw=False)]
        seen = preview(
            self.db, self.entry, [*named, *lines, *dots], unsure=unsure, pooling=_kept_pool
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


def _kept_pool(db: Database, headword: Headword) -> Uses:
    return known(db, "pool", headword, lambda: pool_of(db, headword))


def _map(db: Database, entry: Entry, draw: bool) -> list[dict[str, Any]]:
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
            "typical": [(kind, evidence[kind]) for kind in _TYPICAL if evidence.get(kind)],
            "pinned": pinned,
            "examples": examples[: max(len(pinned), 2)],
        }
    return found


@routes.get("/word/<path:name>/lines")
@page("Reading the lines of {name}")
def lines(db: Database, name: str) -> Any:
    """`lines` names the lines to show. So does `keep`, with which a page holds its own in place."""
    desk = Desk(db, name)
    named = (listed("keep") or listed("lines")) if desk.entry else []

    def found() -> Any:
        if named or not desk.frequency:
            total = {"total": answers.number("total", 0, 0, 10**9)} if given("total") else {}
            return {"named": named, **total}
        rows = wsddb.kwic(
            db,
            desk.headword.word,
            pos=desk.headword.pos,
            sense=desk.sense,
            collocate=given("collocate") or None,
            relation=given("relation") or None,
            where=condition(db),
            sort=given("sort") or "random",
            **answers.paging(),
        )
        return (
            answers.as_csv(rows, desk.name)
            if answers.wants_csv()
            else {"rows": rows, "total": rows.total}
        )

    return desk.show("lines", found)


@routes.get("/word/<path:name>/review")
@page("Finding the least certain lines of {name}")
def review(db: Database, name: str) -> Any:
    skipped = listed("skip")
    return Desk(db, name).show("review", lambda: {"skipped": skipped}, _QUEUE + len(skipped))


@routes.get("/word/<path:name>/map")
@page("Drawing the map of {name}")
def map_(db: Database, name: str) -> Any:
    entry = entry_named(db, name)
    points = _map(db, entry, draw=True)
    tags = preview(db, entry, [own["line"].line for own in points], pooling=_kept_pool).tags
    _kept_pool(db, entry.headword)  # now, so that the first label need not wait for it
    dots = {line: tag.sense for line, tag in tags.items()}
    return render_template("word/map.html", points=points, dots=dots)


@routes.get("/word/<path:name>/sketch")
@page("Sketching {name}")
def sketch(db: Database, name: str) -> Any:
    desk = Desk(db, name)

    def found() -> Any:
        word, pos = desk.headword
        rows = wsddb.sketch(db, word, pos=pos, sense=desk.sense, where=condition(db), limit=12)
        return (
            answers.as_csv(rows, f"{desk.name}-sketch") if answers.wants_csv() else {"found": rows}
        )

    return desk.show("sketch", found)


@routes.get("/word/<path:name>/trend")
@page("Comparing the senses of {name}")
def trend(db: Database, name: str) -> Any:
    desk = Desk(db, name)
    fields = [own for own in fields_of(db).column("field") if own != "document_id"]
    by = given("by") or next(own for own in USUAL_FIELDS if own in fields)

    def found() -> Any:
        if not desk.entry:
            return {}
        periods = [own.strip() for own in given("periods").split(",") if own.strip()]
        rows = wsddb.trends(db, desk.name, by, periods=periods, where=condition(db))
        return answers.as_csv(rows, f"{desk.name}-{by}") if answers.wants_csv() else {"found": rows}

    return desk.show("trend", found, fields=fields, by=by)


@routes.get("/word/<path:name>/anchors")
@page("Reading the pvn table of {name}")
def anchors(db: Database, name: str) -> Any:
    desk = Desk(db, name)
    entry = desk.entry
    return desk.show(
        "anchors", lambda: {"pvn": current_table(db, entry) if entry and entry.anchors else []}
    )


@routes.get("/word/<path:name>/history")
@page("Reading the history of {name}")
def history(db: Database, name: str) -> Any:
    desk = Desk(db, name)
    return desk.show("history", lambda: {"found": wsddb.history(db, desk.name)})
