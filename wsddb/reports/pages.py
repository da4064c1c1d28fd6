"""`report`: one HTML page that needs no network, on a word or on the thesaurus."""

import re
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import escape

from wsddb.corpus.inspecting.info import summary
from wsddb.corpus.vocabulary import CLASS_NAMES
from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, Entry, Sense
from wsddb.lexicon.loading import entry_named
from wsddb.methods.pvn.building import current_table
from wsddb.methods.pvn.method import Pvn
from wsddb.reports.entries import finished
from wsddb.reports.files import PathLike, replacing, written
from wsddb.reports.projection import map_of_uses
from wsddb.results import Result, counted, percent
from wsddb.senses.browsing.by_relation import sketch
from wsddb.senses.browsing.lines import kwic
from wsddb.senses.comparing.trends import USUAL_FIELDS, trends
from wsddb.senses.overview import overview
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.browsing import class_outline

SQL = Queries(__name__)

_LINES = 8
_EDITS = {
    "name": "named",
    "merge": "merged",
    "split": "split",
    "define": "described",
    "move": "placed",
    "adopt": "added to the dictionary's senses",
}
_MARKS = {"label": ("line", "labelled"), "example": ("example", "chosen")}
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
        values = _of_entry(db, senses, by) if senses else {"outline": class_outline(db)}
        pages = jinja2.Environment(
            loader=jinja2.PackageLoader("wsddb.reports"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        pages.filters["percent"] = percent
        template = pages.get_template("entry.html" if senses else "thesaurus.html")
        draft.write_bytes(
            _signed(template.render(corpus=summary(db)[0], subject=subject, **values))
        )
    return written(target, bytes=target.stat().st_size)


def _of_entry(db: Database, entry: Entry, by: str | None) -> dict[str, Any]:
    senses, (word, pos) = list(overview(db, [entry.headword])), entry.headword
    has_uses = any(sense["frequency"] for sense in senses)
    field = by or (_telling_field(db) if has_uses else None)
    spread = trends(db, word, field, pos=pos) if field else Result([], [])
    published = finished(db, [entry.headword])
    for number, (sense, own, meaning) in enumerate(
        zip(senses, entry.senses, published, strict=True)
    ):
        lines = (
            kwic(db, word, pos=pos, sense=own.name, sort="random", limit=_LINES)
            if meaning.frequency
            else ()
        )
        sense |= {
            "colour": "#8a8f98" if own.name == RESIDUE else _COLOURS[number % len(_COLOURS)],
            "depth": entry.depth(own),
            "meaning": meaning,
            "edits": _edits(entry, own),
            "lines": list(lines),
            "trend": [row for row in spread if row["sense_id"] == own.id],
        }
    table = current_table(db, entry) if Pvn().can_use(entry) else []
    return {
        "entry": entry,
        "word_class": CLASS_NAMES[entry.headword.pos],
        "senses": senses,
        "deleted": [own.name for own in entry.every_sense if own.deleted],
        "excluded": sum(mark.kind == "excluded" for mark in entry.marks),
        "sketch": list(sketch(db, word, pos=pos)) if has_uses else [],
        "points": map_of_uses(db, entry.headword) if has_uses else [],
        "field": field if len(spread) > len(senses) else None,
        "pvn": [row._replace(sense=entry.name_of(row.sense)) for row in table],
    }


def _edits(entry: Entry, sense: Sense) -> list[str]:
    """What the user did to a sense, in words."""
    kinds = Counter(mark.kind for mark in entry.marks if mark.sense == sense.id)
    return [
        *(words for edit, words in _EDITS.items() if edit in sense.edits),
        *(
            f"{counted(kinds[kind], noun)} {done}"
            for kind, (noun, done) in _MARKS.items()
            if kinds[kind]
        ),
        *(
            f"given every line like {rule.pattern}"
            for rule in entry.rules
            if rule.sense == sense.id
        ),
    ]


def _telling_field(db: Database) -> str | None:
    """The first of the usual fields that varies."""
    varied = [name for name, values in db.rows(SQL.field_variety) if values > 1]
    return next((name for name in USUAL_FIELDS if name in varied), None)


def _signed(page: str) -> bytes:
    return f"{page}\n<!-- wsddb {zlib.crc32(page.encode()):08x} -->\n".encode()


def _is_untouched_report(file: Path, title: str) -> bool:
    """Whether the file is this same report, just as it was written."""
    if file.suffix != ".html" or not file.is_file():
        return False
    content = file.read_bytes()
    page = content.decode(errors="replace").rpartition("\n<!-- wsddb ")[0]
    return _signed(page) == content and f'content="{escape(title)}"' in page
