"""TEI, the BNC and other corpora in XML, streamed: as prose, or as vertical text if tagged."""

import re
from collections.abc import Iterable
from html.entities import html5
from html.parser import HTMLParser
from typing import NoReturn
from xml.parsers import expat

from wsddb.errors import UserError
from wsddb.ingest.formats.passages import Heading, Passages, fields
from wsddb.ingest.readers.tidying import escaped
from wsddb.language.taggers.layout import BREAK
from wsddb.language.tagsets import UNIVERSAL_POS

MAX_DEPTH = 1000
MAX_TAG_BYTES = 16 << 20

Attributes = dict[str, str]


def _names(names: str) -> frozenset[str]:
    return frozenset(names.lower().split())


_TAG_ATTRIBUTES = ("c5", "xpos", "pos", "tree", "tag", "ctag", "upos", "type", "ana", "msd")
_TAGGED_WORD = re.compile(rf"<w\s[^<>]*?\b(?:{'|'.join(_TAG_ATTRIBUTES)})=".encode())
_TOKENS = _names("w c pc")
_DOCUMENTS = _names("TEI TEI.2 bncDoc cesDoc")
_HEADERS = _names("teiHeader cesHeader")
_NOT_TEXT = _names(
    "fw del rdg figDesc desc speaker facsimile standOff entry meta index formula linkGrp fs"
)
_REPLACED = _names("sic orig abbr")  # in a <choice>, which has the editor's reading too
_BLOCKS = _names(
    "p s u ab head div div1 div2 div3 lg sp stage item cell label opener closer dateline salute "
    "signed byline trailer docTitle titlePart docAuthor docImprint text body front back"
)
_SPACES = _names("l lb pb cb gap pause space time vocal")
_HTML_BLOCKS = _names("p div li dt dd td th h1 h2 h3 h4 h5 h6 blockquote section figcaption hr")
_HTML_NOT_TEXT = _names("head script style nav rt svg math")
_HEADER_FIELDS = {
    "title": "titlestmt", "author": "titlestmt", "classcode": "textclass", "term": "keywords",
}  # fmt: skip
_DATE_PLACES = ("creation", "correspaction", "sourcedesc", "publicationstmt")  # best first
_JOINED = re.compile(r"[-¬\xad]?\s*\x00\s*")
_SPACE = re.compile(r"(?<![-\xad])\s+| +")


def has_tagged_words(head: bytes) -> bool:
    return _TAGGED_WORD.search(head) is not None


class _Header:
    """The fields of a teiHeader."""

    def __init__(self) -> None:
        self.values: dict[str, str] = {}
        self._dates: dict[str, str] = {}
        self._open: list[tuple[str, Attributes, list[str]]] = []

    def start(self, name: str, attributes: Attributes) -> None:
        self._open.append((name, attributes, []))

    def text(self, text: str) -> None:
        for name, _, pieces in self._open:
            if (name in _HEADER_FIELDS or name == "date") and len(pieces) < 100:
                pieces.append(text)

    def end(self) -> bool:
        """Whether the header itself has ended."""
        name, attributes, pieces = self._open.pop()
        around, text = [each for each, *_ in self._open], " ".join("".join(pieces).split())
        if text and _HEADER_FIELDS.get(name) in around:
            field = {"classcode": "genre", "term": "keywords"}.get(name, name)
            earlier = self.values.get(field)
            if not earlier or name in ("author", "term"):
                self.values[field] = f"{earlier}; {text}"[:1000] if earlier else text
        elif name == "catref":
            self.values["categories"] = attributes.get("targets") or attributes.get("target", "")
        elif "textdesc" in around and "key" in attributes:
            self.values[name] = attributes["key"]
        date = attributes.get("when", text) if name == "date" else attributes.get("date", "")
        if date.strip("0-") and (
            place := next((p for p in _DATE_PLACES if p in (*around, name)), "")
        ):
            self._dates.setdefault(place, date)
        if not around and self._dates:
            self.values["date"] = next(self._dates[p] for p in _DATE_PLACES if p in self._dates)
        return not around


class _Converter:
    """Takes a parser's events, and gathers passages."""

    def __init__(self, name: str, is_tagged: bool) -> None:
        self._name, self._is_tagged = name, is_tagged
        self._passages: list[tuple[Heading, bytes]] = []
        self._heading = Heading()
        self._shared: Attributes | None = None  # the header of a teiCorpus
        self._documents = 0
        self._header: _Header | None = None
        self._open: list[tuple[str, Attributes]] = []
        self._skipped_from = self._token_from = self._note_from = 0  # depths
        self._pieces: list[str] = []
        self._notes: list[str] = []  # They wait for the end of the block that they interrupt.
        self._out = self._pieces
        self._token: list[str] = []
        self._previous = ""  # the last token, unless a space has followed it

    def start(self, name: str, attributes: Attributes) -> None:
        name = name.rpartition(":")[2].lower()
        self._open.append((name, attributes))
        depth = len(self._open)
        if depth > MAX_DEPTH:
            raise UserError(f"{self._name} nests elements past the limit of {MAX_DEPTH:,}.")
        if self._header or name in _HEADERS:
            self._header = self._header or _Header()
            self._header.start(name, attributes)
        elif self._skipped_from:
            return
        elif name in _NOT_TEXT or (name in _REPLACED and self._open[depth - 2][0] == "choice"):
            self._skipped_from = depth
        elif self._token_from:
            self._token.append("\0" if name == "lb" else "")
        elif name in _TOKENS:
            self._token_from, self._token = depth, []
        else:
            self._start_structure(name, attributes)

    def _start_structure(self, name: str, attributes: Attributes) -> None:
        if name == "teicorpus":
            self._shared = {}
        elif name in _DOCUMENTS:
            self._gather()
            self._documents += 1
            own = attributes.get("xml:id") or attributes.get("id")
            label = "" if self._shared is None else f"{self._name}#{own or self._documents}"
            self._heading = Heading(label, (self._shared or {}) | fields({"id": own}))
        elif name == "note" and not self._note_from:
            self._note_from, self._out = len(self._open), self._notes
        elif name in _BLOCKS:
            self._break(name)
        elif name in _SPACES:
            self.text("\0" if attributes.get("break") == "no" else "\n")
        if name in ("text", "wtext", "stext"):
            self._heading.metadata |= fields({"type": attributes.get("type")})

    def end(self, _: str) -> None:
        depth = len(self._open)
        name, attributes = self._open.pop()
        if self._header:
            if self._header.end():
                is_shared = self._shared is not None and self._open[-1][0] == "teicorpus"
                values, self._header = fields(self._header.values), None
                if is_shared:
                    self._shared = values
                else:
                    self._heading.metadata |= values
        elif self._skipped_from:
            self._skipped_from *= depth != self._skipped_from
        elif depth == self._token_from:
            self._token_from = 0
            self._add_token(_JOINED.sub("", "".join(self._token)), attributes, name != "w")
        elif depth == self._note_from:
            self._break(name)
            self._note_from, self._out = 0, self._pieces
        elif name in _BLOCKS and not self._token_from:
            self._break(name)

    def text(self, text: str) -> None:
        if self._header:
            self._header.text(text)
        elif self._skipped_from:
            return
        elif self._token_from:
            self._token.append(text)
        elif not self._is_tagged:
            self._out.append(text)
            self._previous = ""
        elif text.strip("\0 \t\n"):  # Brown's contractions are in <mw>, with no <w>.
            name, attributes = self._open[-1]
            for word in re.findall(r"\s*\S+\s*", text.replace("\0", "")):
                self._add_token(word, attributes if name == "mw" else {}, False)
        else:
            self._previous = ""

    def _add_token(self, written: str, attributes: Attributes, is_mark: bool) -> None:
        form = " ".join(written.split())
        previous = "" if written[:1].isspace() else self._previous
        self._previous = "" if written[-1:].isspace() else form
        # Some files have no space between any two elements.
        is_glued = previous and not (previous[-1].isalnum() and form.isalnum())
        if not self._is_tagged:
            self._out.append(form if is_glued else " " + form + " " * (not self._previous))
        elif form:
            tag = next((attributes[key] for key in _TAG_ATTRIBUTES if key in attributes), "_")
            tag = (tag.replace("#", "").split() or ["_"])[0]
            lemma = attributes.get("hw") or attributes.get("lemma") or attributes.get("lem") or "_"
            pos = attributes.get("upos", "_" if "c5" in attributes else attributes.get("pos", "_"))
            pos = (
                "PUNCT" if is_mark and not form.isalnum() else pos if pos in UNIVERSAL_POS else "_"
            )
            row = f"{form}\t{tag}\t{' '.join(lemma.split())}\t{pos}\n"
            row = row.replace("&", "&amp;").replace("<", "&lt;")
            self._out.append("<g/>\n" + row if is_glued else row)

    def _break(self, name: str) -> None:
        self._out.append(("<s>\n" if name == "s" else "<p>\n") if self._is_tagged else "\x01")
        self._previous = ""
        if self._notes and not self._note_from:
            self._pieces += self._notes
            self._notes.clear()

    def _gather(self) -> None:
        text = "".join(self._pieces)
        self._pieces.clear()
        if self._is_tagged and "\t" in text:
            self._passages.append((self._heading, text.encode()))
        elif not self._is_tagged and text.strip("\x01 \t\n"):
            self._passages.append((self._heading, _prose(text)))
        else:
            self._pieces += ["".join(dict.fromkeys(text.splitlines(keepends=True)))]

    def taken(self) -> list[tuple[Heading, bytes]]:
        self._gather()
        passages, self._passages = self._passages, []
        return passages


def _prose(text: str) -> bytes:
    """In `text`, \\x01 ends a block, and \\x00 joins the halves of a word."""
    spaced = _SPACE.sub(" ", _JOINED.sub("", text) if "\0" in text else text)
    return re.sub(rb"\x01[\x01 ]*", BREAK, escaped(spaced))


def xml_passages(
    name: str, chunks: Iterable[bytes], is_tagged: bool, encoding: str | None
) -> Passages:
    """Without an `encoding`, the file's declaration decides. Nothing outside the file is loaded."""

    def refuse_outside(_: object, __: object, target: str | None, ___: object) -> NoReturn:
        raise UserError(f"{name} includes {target}, which is not loaded. Add that file itself.")

    converter, parser = _Converter(name, is_tagged), expat.ParserCreate(encoding)
    parser.buffer_text = True
    parser.UseForeignDTD(True)  # So that entities which a DTD would define are no error.
    parser.StartElementHandler, parser.EndElementHandler = converter.start, converter.end
    parser.CharacterDataHandler = converter.text
    parser.SkippedEntityHandler = lambda entity, _: converter.text(
        html5.get(f"{entity};", "\ufffd")
    )
    parser.ExternalEntityRefHandler = refuse_outside
    size = 0
    try:
        for chunk in chunks:
            parser.Parse(chunk)
            size += len(chunk)
            if size - parser.CurrentByteIndex > MAX_TAG_BYTES:
                raise UserError(f"{name} has a tag past the limit of {MAX_TAG_BYTES >> 20} MB.")
            yield from converter.taken()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise UserError(f"{name}, line {error.lineno}: the XML is broken: {cause}.") from error
    except (ValueError, LookupError) as error:
        raise UserError(f"{name} is in an encoding that needs --encoding.") from error
    yield from converter.taken()


class _PageText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._skipped: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        role = " ".join(value or "" for key, value in attrs if key in ("epub:type", "class"))
        is_aside = re.search("noteref|pagebreak|pagenum|language-", role)
        if tag in _HTML_NOT_TEXT or is_aside or [tag] == self._skipped[-1:]:
            self._skipped += [] if tag in ("br", "hr", "img") else [tag]
        self.pieces.append("\x01" if tag in _HTML_BLOCKS else "\n" if tag == "br" else "")

    def handle_endtag(self, tag: str) -> None:
        if [tag] == self._skipped[-1:]:
            self._skipped.pop()
        self.pieces.append("\x01" if tag in _HTML_BLOCKS else "")

    def handle_data(self, data: str) -> None:
        self.pieces += [] if self._skipped else [data]


def html_prose(page: str) -> bytes:
    """All the text of a page that has no menus, such as a chapter of a book."""
    parser = _PageText()
    parser.feed(page)
    parser.close()
    return _prose("".join(parser.pieces) + "\x01")
