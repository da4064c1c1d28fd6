"""A file's bytes as clean UTF-8."""

import codecs
from collections.abc import Iterable, Iterator

from wsddb.errors import UserError
from wsddb.ingest.sources import Source


def check_encoding(encoding: str) -> str:
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise UserError(f"--encoding {encoding} is unknown. Try latin-1 or cp1252.") from error
    return codecs.lookup(encoding).name


def decoded(source: Source, encoding: str = "utf-8") -> Iterator[bytes]:
    return cleaned(source.chunks(), source.name, encoding)


def cleaned(chunks: Iterable[bytes], name: str, encoding: str) -> Iterator[bytes]:
    """UTF-8 with Unix line ends and no byte-order marks."""
    decoder = codecs.getincrementaldecoder(encoding)()
    after_return = False
    try:
        for chunk in chunks:
            is_whole = encoding == "utf-8" and not (after_return or decoder.getstate()[0])
            text = decoder.decode(chunk)
            if is_whole and not (decoder.getstate()[0] or "\r" in text or "\ufeff" in text):
                yield chunk  # It is clean already.
                continue
            text = text.replace("\ufeff", "")
            if after_return:
                text = text.removeprefix("\n")
            after_return = text.endswith("\r")
            yield text.replace("\r\n", "\n").replace("\r", "\n").encode()
        decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise UserError(
            f"{name} is not {encoding.upper()} text. "
            "Name its encoding with --encoding, such as cp1252, latin-1, utf-16 or shift_jis."
        ) from error
