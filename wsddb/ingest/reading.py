"""Decide what to do with each file that was found, and read those that are wanted."""

import json
import os
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice

from wsddb.errors import UserError
from wsddb.ingest.decoding import EncodingError
from wsddb.ingest.finding import is_hidden
from wsddb.ingest.formats.parts import Cutter, Part
from wsddb.ingest.readers.raw import RawReader
from wsddb.ingest.sources import NotTextError, Source
from wsddb.ingest.storing import holdings, places
from wsddb.ingest.storing.holdings import Holding, Matching
from wsddb.ingest.storing.metadata import Descriptions
from wsddb.results import counted
from wsddb.store.database import Advance, Database

_MOST_LISTED = 200
_ENCODING = 1  # its place among the options


@dataclass(frozen=True)
class Wishes:
    options: list[object]  # those given that change how a file is read; None for the others
    reread: bool
    restore: bool
    skip_unreadable: bool


class Reading:
    def __init__(
        self,
        db: Database,
        cutter: Cutter,
        found: list[Source],
        wishes: Wishes,
        descriptions: Descriptions | None,
    ) -> None:
        self._db, self._cutter, self._found, self._descriptions = db, cutter, found, descriptions
        self.wishes = wishes
        home = holdings.home_of(db.path)
        held = holdings.holdings_of(db, home)
        self.matching = Matching(held, [s for s in found if not is_hidden(s)], home)
        self._unused_ids = count(max((holding.source_id for holding in held), default=0) + 1)
        self._options = json.dumps(wishes.options) if any(wishes.options) else ""
        self.ids: dict[str, int] = {}  # of every file met that is text, by its path
        self.read: dict[str, Holding] = {}  # as they are to be saved
        self.moved: dict[str, Holding] = {}
        self.unchanged: list[Source] = []
        self.kept_out: list[Source] = []
        self.skipped: list[tuple[str, str]] = []
        self.faults: dict[str, tuple[Source, UserError]] = {}

    def parts(self, advance: Advance) -> Iterator[Part]:
        yield from self._parts(self._found, advance)
        if self.kept_out and not (self.read or self.unchanged or self.faults):
            # The user named nothing but what was removed, so that is what they want.
            wanted, self.kept_out = self.kept_out, []
            self.wishes = replace(self.wishes, restore=True)
            yield from self._parts(wanted, advance)

    def _parts(self, found: list[Source], advance: Advance) -> Iterator[Part]:
        for source in found:
            left = source.size * source.expansion
            try:
                for part in self._parts_of(source):
                    if source.path in self.faults:
                        break
                    # Once nothing can go in, a slow tagger would only delay the list of faults.
                    is_slow = isinstance(part.reader, RawReader) and part.reader.is_slow
                    if self.wishes.skip_unreadable or not (self.faults and is_slow):
                        yield part
                    step = min(left, len(part.text))
                    advance(step)
                    left -= step
            except NotTextError as error:
                if source.named:
                    self.fail(source, UserError(f"{source.name} is {error}."))
                else:
                    self.skipped.append((source.name, str(error)))
            except UserError as error:
                self.fail(source, error)
            source.release()
            advance(left)

    def fail(self, source: Source, error: UserError) -> None:
        self.faults.setdefault(source.path, (source, error))
        self.read.pop(source.path, None)

    def _parts_of(self, source: Source) -> Iterable[Part]:
        if is_hidden(source):
            raise NotTextError("hidden")
        digest, place = source.digest(), places.slashed(source.path)
        original = self.matching.copies.get(source.path)
        if original and not (self._descriptions and self._descriptions.tell_apart(place, original)):
            if not (original.is_removed and self.wishes.restore):
                return self._pass_over(source, original)
            self.matching.same[source.path] = original
        if earlier := self.matching.same.get(source.path):
            holding = holdings.moved_to(earlier, place, source.name)
            if not self._wants_again(source, earlier):
                if (holding.place, holding.place) != (earlier.place, earlier.location):
                    self.moved[source.path] = holding
                return self._pass_over(source, earlier)
        else:
            holding = Holding(0, place, source.name, places.folder_name(place), "", "")
        source.name = holding.name
        parts = self._cutter.parts(source)
        first = list(islice(parts, 1))  # By now it is known to be text.
        holding.source_id = self.ids[source.path] = holding.source_id or next(self._unused_ids)
        holding.digest, holding.options = digest, self._options
        self.read[source.path] = holding
        return chain(first, parts)

    def _pass_over(self, source: Source, holding: Holding) -> Iterable[Part]:
        self.ids[source.path] = holding.source_id
        (self.kept_out if holding.is_removed else self.unchanged).append(source)
        return ()

    def _wants_again(self, source: Source, earlier: Holding) -> bool:
        is_changed = earlier.digest != source.digest()
        if self.wishes.restore and earlier.has_removals:
            return True
        if earlier.is_removed:
            return is_changed and not earlier.is_one_document
        if is_changed or self.wishes.reread or self._options in ("", earlier.options):
            return is_changed or self.wishes.reread
        given = list(self.wishes.options)
        before = json.loads(earlier.options or "[]")
        before += [None] * (len(given) - len(before))
        if len(self._found) > 1:  # An encoding named for many files is meant for those not yet in.
            given[_ENCODING] = before[_ENCODING] = None
        return any(given) and json.dumps(given) != json.dumps(before)

    def named_ids(self) -> list[int]:
        return [self.ids[s.path] for s in self._found if s.named and s.path in self.ids]

    def faults_by_name(self) -> list[tuple[str, str]]:
        return [
            (source.name, error.fault if isinstance(error, EncodingError) else str(error))
            for source, error in self.faults.values()
        ]

    def cure(self) -> str:
        """A command for just the files that are in another encoding."""
        paths = (s.path for s, error in self.faults.values() if isinstance(error, EncodingError))
        files = dict.fromkeys(filter(None, (places.file_on_disk(places.slashed(p)) for p in paths)))
        if not files:
            return ""
        near = [places.relative(file, os.getcwd()) for file in files]
        names = [name if name.startswith("./-") else name.removeprefix("./") for name in near]
        command = ["wsddb", "ingest", *names, "--encoding", "cp1252", "--db", str(self._db.path)]
        return f"Name the encoding of just those files, as in: {shlex.join(command)}"

    def refusal(self) -> UserError:
        if len(self._found) == 1:
            [(source, error)] = self.faults.values()
            return error if source.name in str(error) else UserError(f"{source.name}: {error}")
        faults = self.faults_by_name()
        lines = [f"  {why}" if name in why else f"  {name}: {why}" for name, why in faults]
        more = [f"  and {len(lines) - _MOST_LISTED:,} more"] * (len(lines) > _MOST_LISTED)
        others = "To add the other files without these, give --skip-unreadable."
        first = f"{counted(len(lines), 'file')} cannot be read, so nothing was added:"
        return UserError(
            "\n".join(filter(None, [first, *lines[:_MOST_LISTED], *more, others, self.cure()]))
        )
