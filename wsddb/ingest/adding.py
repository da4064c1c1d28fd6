"""Add files to the corpus."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from wsddb.errors import UserError
from wsddb.ingest import repeats, sources, tables
from wsddb.ingest.decoding import check_encoding
from wsddb.ingest.formats import TEXT_FORMATS, Hints, NotTextError
from wsddb.ingest.formats.parts import Cutter, Part
from wsddb.ingest.sources import PathLike, Source
from wsddb.ingest.storing import changes
from wsddb.ingest.storing.holdings import Holdings
from wsddb.ingest.storing.metadata import describe
from wsddb.ingest.storing.writer import Writer
from wsddb.ingest.work.batches import batches
from wsddb.ingest.work.workers import analyse_here
from wsddb.language import taggers, tagsets
from wsddb.language.tokens import MAX_SENTENCE_TOKENS
from wsddb.results import Result, counted
from wsddb.store.database import Advance, Corpus, Database

INPUT_FORMATS = (*TEXT_FORMATS, *dict.fromkeys(tables.FORMATS.values()))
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
    window: int | None = None,
    window_side: str | None = None,
    scheduler: str | None = None,
    work_folder: PathLike | None = None,
) -> Result:
    """Add files, folders, globs or archives, in one transaction; `-` is standard input.

    A file that the database holds already is passed over, and a changed one is replaced.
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
        text_column or "text",
        tagger or db.corpus.tagger,
        _language(db, language, tagger),
        trusts_language=language is not None,
    )
    settings = partial(_settings, db.corpus, cutter, window, window_side)
    mapping = hints.tagset and hints.tagset.entries
    options = [input_format, encoding and cutter.encoding, text_column, tagger, mapping, columns]
    with ExitStack() as cleanup, changes.changing(db) as notes:
        found = sources.find([paths] if isinstance(paths, str | os.PathLike) else paths, cleanup)
        holdings = Holdings(db, json.dumps(options) if any(options) else "", found)
        reading = _Reading(cutter, holdings, _own_files(db, metadata, tagset))
        writer = Writer(db, holdings.ids)
        last_earlier = writer.last_document
        size = sum(source.size * source.expansion for source in found)
        with db.progress("Reading", size) as advance:
            parts = reading.parts(found, advance)
            if scheduler:
                from wsddb.ingest.work.scheduler import analyse_with_dask

                folder = Path(work_folder or f"{db.path}.work").absolute()
                work = batches(parts, size // _BATCHES_WITH_DASK)
                analysed = analyse_with_dask(
                    work, lambda: settings().window, scheduler, folder, cleanup
                )
            else:
                work = batches(parts, size // (4 * db.threads))
                analysed = analyse_here(
                    work, size + _BYTES_LIKE_A_FILE * len(found), db.threads, cleanup
                )
            for batch, analysis in analysed:
                writer.add(batch, analysis)
        if not holdings.ids and (found or not (metadata or window or window_side)):
            raise UserError(f"There is no text to read. {_skipped_note(reading.skipped)}".strip())
        with db.progress("Counting", None):
            writer.flush()
            holdings.save()
            if holdings.replaced:
                changes.delete(db, holdings.outdated(last_earlier))
            changes.apply_settings(db, settings(), last_earlier)
            totals = changes.count_after(db, last_earlier, writer.counts())
            notes.append(repeats.mention(db, last_earlier))
        if metadata:
            notes.append(describe(db, metadata, cutter.encoding, set(holdings.ids.values())))
    seconds = time.perf_counter() - started
    summary = totals | {"seconds": seconds, "words_per_second": round(totals["words"] / seconds)}
    return Result(list(summary), [list(summary.values())]).described(
        "Added",
        _note(holdings.unchanged, "file", "in the database already, and passed over"),
        _note(len(holdings.replaced), "file", "changed, and replaced"),
        _note(writer.untagged, "token", "kept with no known tag"),
        _note(writer.cut_sentences, "sentence", f"cut at {MAX_SENTENCE_TOKENS:,} tokens"),
        _skipped_note(reading.skipped),
        *notes,
        **({"skipped": Result(["file", "reason"], reading.skipped)} if reading.skipped else {}),
    )


@dataclass
class _Reading:
    """The parts of the sources that are text and are new."""

    cutter: Cutter
    holdings: Holdings
    own_files: set[str]
    skipped: list[tuple[str, str]] = field(default_factory=list)

    def parts(self, found: list[Source], advance: Advance) -> Iterator[Part]:
        for source in found:
            left = source.size * source.expansion
            try:
                for part in self._parts_of(source):
                    yield part
                    step = min(left, len(part.text))
                    advance(step)
                    left -= step
            except NotTextError as error:
                if source.named:
                    raise UserError(f"{source.name} is {error}.") from error
                self.skipped.append((source.name, str(error)))
            source.release()
            advance(left)

    def _parts_of(self, source: Source) -> Iterable[Part]:
        if source.path in self.own_files:
            return ()
        if sources.is_hidden(source):
            raise NotTextError("hidden")
        digest = source.digest()
        if self.holdings.is_held(source, digest):
            return ()
        source.name = self.holdings.name_of(source)
        parts = self.cutter.parts(source)
        first = list(islice(parts, 1))  # By now it is known to be text.
        self.holdings.add(source, digest)
        return chain(first, parts)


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
    listed = "; ".join(f"{name}, {reason}" for name, reason in skipped[:10])
    more = f"; and {len(skipped) - 10} more" if len(skipped) > 10 else ""
    return _note(len(skipped), "file", f"skipped: {listed}{more}")
