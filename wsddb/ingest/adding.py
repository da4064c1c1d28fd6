"""Add files to the corpus."""

import os
import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from wsddb.corpus.scope import Scope
from wsddb.errors import UserError
from wsddb.ingest import repeats, tables
from wsddb.ingest.decoding import check_encoding
from wsddb.ingest.finding import find
from wsddb.ingest.formats.parts import INPUT_FORMATS, Cutter
from wsddb.ingest.formats.tagged import Hints
from wsddb.ingest.reading import Reading, Wishes
from wsddb.ingest.sources import PathLike
from wsddb.ingest.storing import changes, holdings, identity
from wsddb.ingest.storing.metadata import Descriptions
from wsddb.ingest.storing.writer import Writer
from wsddb.ingest.work.batches import batches
from wsddb.ingest.work.workers import analyse_here, in_order
from wsddb.language import taggers, tagsets
from wsddb.language.tokens import MAX_SENTENCE_TOKENS
from wsddb.results import Result, counted
from wsddb.store.database import Corpus, Database

_BYTES_LIKE_A_FILE = 2000  # Opening and recognising a file takes as long as reading these.
_BATCHES_WITH_DASK = 1000  # whatever its size, so that a run can resume on another


def ingest(
    db: Database,
    paths: PathLike | Iterable[PathLike],
    *,
    input_format: str | None = None,
    language: str | None = None,
    tagger: str | None = None,
    metadata: PathLike | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    tagset: PathLike | None = None,
    columns: str | None = None,
    lines: bool = False,
    skip_unreadable: bool = False,
    reread: bool = False,
    restore: bool = False,
    window: int | None = None,
    window_side: str | None = None,
    scheduler: str | None = None,
    work_folder: PathLike | None = None,
) -> Result:
    """Add files, folders, globs or archives, in one transaction; `-` is standard input.

    A file that the database holds already is passed over, a changed one is replaced, and
    what was removed stays out unless `restore` is given.
    """
    started = time.perf_counter()
    if input_format not in (None, *INPUT_FORMATS):
        raise UserError(f"--input-format is one of {', '.join(INPUT_FORMATS)}.")
    if window is not None and not 1 <= window <= 100:
        raise UserError("--window is from 1 to 100.")
    if window_side not in (None, "after", "before"):
        raise UserError("--window-side is `after` or `before`.")
    hints = Hints(input_format, tagsets.load(str(tagset)) if tagset else None, columns)
    cutter = Cutter(
        hints,
        check_encoding(encoding or "utf-8"),
        tables.field_name(text_column or "text"),
        tagger or db.corpus.tagger,
        _language(db, language, tagger),
        trusts_language=language is not None,
        by_line=lines,
    )
    settings = partial(_settings, db.corpus, cutter, window, window_side)
    mapping = hints.tagset and hints.tagset.entries
    options = [input_format, encoding and cutter.encoding, text_column, tagger, mapping, columns]
    wishes = Wishes([*options, lines or None], reread, restore, skip_unreadable)
    descriptions = Descriptions(db, metadata, cutter.encoding) if metadata else None
    with ExitStack() as cleanup, changes.changing(db) as notes:
        own_files = _own_files(db, metadata, tagset)
        everything = find(paths, cleanup)
        found = [source for source in everything if source.path not in own_files]
        reading = Reading(db, cutter, found, wishes, descriptions)
        writer = Writer(db, reading.ids)
        last_earlier = writer.last_document
        size = sum(source.size * source.expansion for source in found)
        with db.progress("Reading", size) as advance:
            if scheduler:
                from wsddb.ingest.work.remote import analyse_with_dask

                folder = Path(work_folder or f"{db.path}.work").absolute()
                share = size // _BATCHES_WITH_DASK
                workers = analyse_with_dask(lambda: settings().window, scheduler, folder, cleanup)
            else:
                share = size // (4 * db.threads)
                expected = size + _BYTES_LIKE_A_FILE * len(found)
                workers = analyse_here(lambda: settings().window, expected, db.threads, cleanup)
            work = batches(reading.parts(advance), share)
            for batch, analysis in in_order(work, workers, reading.faults, reading.fail):
                writer.add(batch, analysis)
        has_others = bool(reading.read or reading.unchanged or reading.kept_out)
        if reading.faults and not (skip_unreadable and has_others):
            raise reading.refusal()
        if not has_others and (everything or not (metadata or window or window_side)):
            raise UserError(f"There is no text to read. {_skipped_note(reading.skipped)}".strip())
        with db.progress("Counting", None):
            writer.flush()
            totals, remarks = _settle(db, reading, writer, settings(), last_earlier)
            notes.append(repeats.mention(db, last_earlier))
        if descriptions:
            notes.append(descriptions.store(set(reading.ids.values())))
    seconds = time.perf_counter() - started
    summary = totals | {"seconds": seconds, "words_per_second": round(totals["words"] / seconds)}
    skipped = [*reading.faults_by_name(), *reading.skipped]
    return Result(list(summary), [list(summary.values())]).described(
        "Added",
        _note(len(reading.unchanged), "file", "in the database already, and passed over"),
        *remarks,
        _note(writer.untagged, "token", "kept with no known tag"),
        _note(writer.cut_sentences, "sentence", f"cut at {MAX_SENTENCE_TOKENS:,} tokens"),
        _skipped_note(skipped),
        reading.cure(),
        *notes,
        **({"skipped": Result(["file", "reason"], skipped)} if skipped else {}),
    )


def _settle(
    db: Database, reading: Reading, writer: Writer, settings: Corpus, last_earlier: int
) -> tuple[changes.Totals, list[str]]:
    """Count what was written, and take out what it replaces or should not have brought back."""
    same, read = reading.matching.same, reading.read
    holdings.save(db, (reading.moved | read).values())
    again = [
        (replace(same[path], name=new.name), same[path].digest == new.digest)
        for path, new in read.items()
        if path in same
    ]
    kept_out, undescribed = identity.reconcile(db, again, last_earlier, reading.wishes.restore)
    overwritten = [holding.source_id for holding in reading.matching.overwritten]
    if outdated := [holding.source_id for holding, _ in again] + overwritten:
        changes.delete(db, Scope(identity.documents_of(db, outdated, last_earlier)))
        holdings.forget(db, overwritten)
    changes.apply_settings(db, settings, last_earlier)
    totals = changes.count_after(db, last_earlier, writer.counts())
    exported = identity.exported(db, last_earlier, reading.named_ids()) if read else []
    failed = [reading.ids.pop(path) for path in reading.faults if path in reading.ids]
    unfinished = identity.written_from(db, failed, last_earlier) if failed else []
    if unwanted := {*kept_out, *exported, *unfinished}:
        dropped = changes.delete(db, Scope(db.staged({"document_id": np.array([*unwanted])})))
        totals = {name: number - dropped[name] for name, number in totals.items()}
    stays_out = "removed earlier, and left out; --restore brings that back"
    return totals, [
        _note(sum(not is_same for _, is_same in again), "file", "changed, and replaced"),
        _note(sum(is_same for _, is_same in again), "file", "read again"),
        _note(len(reading.kept_out), "file", stays_out),
        _note(len(kept_out), "document", stays_out),
        _note(len(exported), "document", "exported from this corpus, and passed over"),
        _note(undescribed, "document", "edited or deleted in the file, so without metadata now"),
    ]


def _own_files(db: Database, *others: PathLike | None) -> set[str]:
    """Files that may lie among the texts. Even opening the database would release its lock."""
    files = [db.path, f"{db.path}.wal", *filter(None, others)]
    return set(map(os.path.realpath, files))


def _language(db: Database, language: str | None, tagger: str | None) -> str | None:
    language = language and language.lower()
    if tagger:
        taggers.check_tagger(tagger)
        language = language or taggers.language_of(tagger)
    corpus = db.corpus
    if corpus.words and language not in (None, corpus.language):
        raise UserError(f"This corpus is `{corpus.language}`. Give `{language}` its own --db.")
    return corpus.language if corpus.words else language


def _settings(old: Corpus, cutter: Cutter, size: int | None, side: str | None) -> Corpus:
    """They hold only once the first text has told its language."""
    language = cutter.language or old.language
    if language != old.language:
        side = side or ("before" if language == "ja" else "after")
    size, side = size or old.window_size, side or old.window_side
    return replace(old, language=language, tagger=cutter.tagger, window_size=size, window_side=side)


def _note(number: int, noun: str, what: str) -> str:
    return f"{counted(number, noun)} {what}." if number else ""


def _skipped_note(skipped: list[tuple[str, str]]) -> str:
    listed = "; ".join(
        reason.rstrip(".") if name in reason else f"{name}, {reason.rstrip('.')}"
        for name, reason in skipped[:10]
    )
    more = f"; and {len(skipped) - 10} more" if len(skipped) > 10 else ""
    return _note(len(skipped), "file", f"skipped: {listed}{more}")
