"""A file's bytes as clean UTF-8."""

import codecs
from collections.abc import Iterable, Iterator

from wsddb.errors import UserError
from wsddb.ingest.sources import Source

MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
BAD_UTF8 = "a byte is not UTF-8"
_ANY_MARK = tuple(MARKS)


class EncodingError(UserError):
    def __init__(self, name: str, line: int, encoding: str) -> None:
        super().__init__(name, line, encoding)
        self.line, self.problem = line, f"a byte is not {encoding.upper()}"
        self.fault = f"{name}, line {line + 1}: {self.problem}."

    def __str__(self) -> str:
        return f"{self.fault} Name its --encoding, such as cp1252, latin-1 or shift_jis."


def check_encoding(encoding: str) -> str:
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise UserError(f"--encoding {encoding} is unknown. Try latin-1 or cp1252.") from error
    return codecs.lookup(encoding).name


def encoding_of(head: bytes, named: str) -> str:
    """A byte-order mark decides."""
    if not head.startswith(_ANY_MARK):
        return named
    return next(encoding for mark, encoding in MARKS.items() if head.startswith(mark))


def decoded(source: Source, encoding: str = "utf-8") -> Iterator[bytes]:
    return cleaned(source.chunks(), source.name, encoding)


def cleaned(chunks: Iterable[bytes], name: str, encoding: str) -> Iterator[bytes]:
    """UTF-8 with Unix line ends and no byte-order marks."""
    decoder, lines, after_return, done = None, 0, False, b""
    try:
        for chunk in chunks:
            lines += done.count(b"\n")
            if decoder is None:
                encoding = encoding_of(chunk, encoding)
                decoder = codecs.getincrementaldecoder(encoding)()
            is_whole = encoding == "utf-8" and not (after_return or decoder.getstate()[0])
            text = decoder.decode(chunk)
            if is_whole and not (decoder.getstate()[0] or "\r" in text or "\ufeff" in text):
                yield (done := chunk)  # It is clean already.
                continue
            text = text.replace("\ufeff", "")
            if after_return:
                text = text.removeprefix("\n")
            after_return = text.endswith("\r")
            yield (done := text.replace("\r\n", "\n").replace("\r", "\n").encode())
        if decoder and decoder.getstate()[0]:
            lines += done.count(b"\n")
            decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            lines += error.object[: error.start].count(b"\n")
        raise EncodingError(name, lines, encoding) from error


def in_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, with each chunk ending at the end of a line, if that is within 64 MB."""
    waiting: list[bytes] = []
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1 or (len(chunk) if len(waiting) >= 64 else 0)
        if end:
            yield b"".join([*waiting, chunk[:end]])
            waiting = []
        waiting.append(chunk[end:])
    if rest := b"".join(waiting):
        yield rest + b"\n"
