"""`report`: one HTML page that needs no network, on a verb or on the thesaurus."""

import re
from pathlib import Path
from typing import Any

import jinja2

from wsddb.corpus.lines import lines_at, parse_line_id
from wsddb.encoders.corpus.model import directions, model_for
from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, Inventory, inventory_of
from wsddb.methods.pvn.method import current_table
from wsddb.reports.files import PathLike, replacing, written
from wsddb.reports.projection import plane
from wsddb.results import Result
from wsddb.senses.overview import overview
from wsddb.senses.tagging.tagger import uses_in_turn, verbs_in_corpus
from wsddb.senses.trends import trends
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.browsing import class_outline

SQL = Queries(__name__)

_MARK = b'<meta name="generator" content="wsddb">'
_POINTS = 600
_COLOURS = (
    "#2a6fbb #e0701a #2f9e62 #c93a4f #8557b8 #1a9aa8 #b8930f #d45fa8 #7a5540 #6f8f1f "
    "#36437d #f0937a #5cc0e8 #8c1f45"
).split()


def report(
    db: Database,
    verb: str | None = None,
    output: PathLike | None = None,
    *,
    thesaurus: bool = False,
    by: str | None = None,
    overwrite: bool = False,
) -> Result:
    """Write the page. An earlier report of the same name is replaced."""
    if thesaurus == bool(verb):
        raise UserError("Name a verb, or give --thesaurus.")
    senses = inventory_of(db, verb) if verb else None
    name = re.sub(r"\W", "_", senses.verb) if senses else "thesaurus"
    target = Path(output or f"{name}.html")
    is_ours = target.is_file() and target.suffix == ".html" and _MARK in target.read_bytes()[:300]
    with replacing(target, overwrite or is_ours) as draft:
        values = _of_verb(db, senses, by) if senses else {"outline": class_outline(db)}
        pages = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        template = pages.get_template("verb.html" if senses else "thesaurus.html")
        draft.write_text(template.render(corpus=db.result(SQL.summary)[0], **values), "utf-8")
    return written(target, bytes=target.stat().st_size)


def _of_verb(db: Database, inventory: Inventory, by: str | None) -> dict[str, Any]:
    senses = list(overview(db, [inventory.verb]))
    for number, sense in enumerate(senses):
        sense["colour"] = (
            "#8a8f98" if sense["sense"] == RESIDUE else _COLOURS[number % len(_COLOURS)]
        )
        sense["lines"] = lines_at(db, list(map(parse_line_id, sense["example_lines"])))
    has_uses = any(sense["frequency"] for sense in senses)
    field = by or (_telling_field(db) if has_uses else None)
    spread = trends(db, inventory.verb, field) if field else Result([], [])
    for sense in senses:
        sense["trend"] = [row for row in spread if row["sense"] == sense["sense"]]
    table = current_table(db, inventory) if inventory.anchors else []
    return {
        "verb": inventory.verb,
        "inventory": inventory,
        "senses": senses,
        "points": _points(db, inventory) if has_uses else [],
        "field": field if len(spread) > len(senses) else None,
        "pvn": [row._replace(sense=inventory.sense_of(row.sense)) for row in table],
    }


def _telling_field(db: Database) -> str | None:
    """The first of the usual fields that varies."""
    varied = [name for name, values in db.rows(SQL.field_variety) if values > 1]
    usual = ("year", "date", "decade", "genre", "type", "category", "folder")
    return next((name for name in usual if name in varied), None)


def _points(db: Database, inventory: Inventory) -> list[dict[str, Any]]:
    lemmas = verbs_in_corpus(db, [inventory.verb])
    uses = next(uses_in_turn(db, lemmas, 2 * _POINTS))[inventory.verb].sample(_POINTS)
    model = model_for(db, [uses.features], [])
    places = list(zip(uses.sentence.tolist(), uses.position.tolist(), strict=True))
    db.stage("targets", {"sentence_id": uses.sentence, "position": uses.position})
    tags = {(s, p): rest for s, p, *rest in db.rows(SQL.tags_at, inventory=inventory.inventory_id)}
    layout = plane(directions(model.features.of_uses(uses.features))).tolist()
    return [
        {"x": x, "y": y, "sense": tags[place][0], "confidence": tags[place][1], "line": line}
        for place, (x, y), line in zip(places, layout, lines_at(db, places), strict=True)
    ]
