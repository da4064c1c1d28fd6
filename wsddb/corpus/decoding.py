"""A file's bytes as clean UTF-8, in blocks of bounded size."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence

from wsddb.corpus.sources import Source
from wsddb.errors import UserError

_LAST_RESORTS = (re.compile(rb"\n"), re.compile(rb"\s|\xe3\x80\x82"))


def check_encoding(encoding: str) -> str:
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise UserError(f"--encoding {encoding} is unknown. Try latin-1 or cp1252.") from error
    return codecs.lookup(encoding).name


def decoded(source: Source, encoding: str = "utf-8") -> Iterator[bytes]:
    """UTF-8 with Unix line ends and no byte-order marks."""
    decoder = codecs.getincrementaldecoder(encoding)()
    after_return = False
    try:
        for chunk in source.chunks():
            text = decoder.decode(chunk).replace("\ufeff", "")
            if after_return:
                text = text.removeprefix("\n")
            after_return = text.endswith("\r")
            yield (
                text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
            ).encode()
        decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise UserError(
            f"{source.name} is not {encoding.upper()} text. "
            "Name its encoding with --encoding, such as cp1252, latin-1, utf-16 or shift_jis."
        ) from error


def blocks(
    chunks: Iterable[bytes], size: int, boundaries: Sequence[re.Pattern[bytes]]
) -> Iterator[bytes]:
    """Pieces of about `size` bytes, each cut after the first kind of boundary that is near."""
    waiting: list[bytes] = []
    length, reach = 0, max(size // 4, 1 << 20)
    for chunk in chunks:
        waiting.append(chunk)
        length += len(chunk)
        while length > size + reach:
            data = b"".join(waiting)
            matches = (
                end.search(data, size, size + reach) for end in (*boundaries, *_LAST_RESORTS)
            )
            cut = next((match.end() for match in matches if match), size + reach - 4)
            while cut < len(data) and data[cut] & 0xC0 == 0x80:  # inside a character
                cut += 1
            yield data[:cut]
            waiting, length = [data[cut:]], length - cut
    yield b"".join(waiting)
