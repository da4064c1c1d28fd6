"""`report`: one HTML page that needs no network, on a verb or on the thesaurus."""

import re
import zlib
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import escape

from wsddb.corpus.inspection import summary
from wsddb.corpus.lines import lines_at, parse_line_id
from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, Entry
from wsddb.lexicon.loading import entry_named
from wsddb.methods.pvn.building import current_table
from wsddb.reports.files import PathLike, replacing, written
from wsddb.reports.projection import map_of_uses
from wsddb.results import Result
from wsddb.senses.overview import overview
from wsddb.senses.trends import trends
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.browsing import class_outline

SQL = Queries(__name__)

_COLOURS = (
    "#2a6fbb #e0701a #2f9e62 #c93a4f #8557b8 #1a9aa8 #b8930f #d45fa8 #7a5540 #6f8f1f "
    "#36437d #f0937a #5cc0e8 #8c1f45"
).split()


def report(
    db: Database,
    verb: str | None = None,
    output: PathLike | None = None,
    *,
    pos: str | None = None,
    thesaurus: bool = False,
    by: str | None = None,
    overwrite: bool = False,
) -> Result:
    """Write the page. An earlier report on the same subject is replaced, unless it was edited."""
    if thesaurus == bool(verb):
        raise UserError("Name a word, or give --thesaurus.")
    senses = entry_named(db, verb, pos) if verb else None
    subject = str(senses.headword) if senses else "thesaurus"
    target = Path(output or re.sub(r"[^\w.]", "_", subject.removesuffix(".v")) + ".html")
    with replacing(target, overwrite or _is_untouched_report(target, subject)) as draft:
        values = _of_verb(db, senses, by) if senses else {"outline": class_outline(db)}
        pages = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        template = pages.get_template("verb.html" if senses else "thesaurus.html")
        draft.write_bytes(
            _signed(template.render(corpus=summary(db)[0], subject=subject, **values))
        )
    return written(target, bytes=target.stat().st_size)


def _of_verb(db: Database, inventory: Entry, by: str | None) -> dict[str, Any]:
    senses = list(overview(db, [inventory.headword]))
    for number, sense in enumerate(senses):
        sense["colour"] = (
            "#8a8f98" if sense["sense"] == RESIDUE else _COLOURS[number % len(_COLOURS)]
        )
        sense["lines"] = lines_at(db, list(map(parse_line_id, sense["example_lines"])))
    has_uses = any(sense["frequency"] for sense in senses)
    field = by or (_telling_field(db) if has_uses else None)
    spread = trends(db, str(inventory.headword), field) if field else Result([], [])
    for sense in senses:
        sense["trend"] = [row for row in spread if row["sense"] == sense["sense"]]
    table = current_table(db, inventory) if inventory.anchors else []
    return {
        "verb": inventory.headword.word,
        "inventory": inventory,
        "senses": senses,
        "points": map_of_uses(db, inventory.headword) if has_uses else [],
        "field": field if len(spread) > len(senses) else None,
        "pvn": [row._replace(sense=inventory.name_of(row.sense)) for row in table],
    }


def _telling_field(db: Database) -> str | None:
    """The first of the usual fields that varies."""
    varied = [name for name, values in db.rows(SQL.field_variety) if values > 1]
    usual = ("year", "date", "decade", "genre", "type", "category", "folder")
    return next((name for name in usual if name in varied), None)


def _signed(page: str) -> bytes:
    return f"{page}\n<!-- wsddb {zlib.crc32(page.encode()):08x} -->\n".encode()


def _is_untouched_report(file: Path, title: str) -> bool:
    """Whether the file is this same report, just as it was written."""
    if file.suffix != ".html" or not file.is_file():
        return False
    content = file.read_bytes()
    page = content.decode(errors="replace").rpartition("\n<!-- wsddb ")[0]
    return _signed(page) == content and f'content="{escape(title)}"' in page
