"""What every format that is not read as it stands is turned into: text, under headings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from wsddb.ingest.tables import field_name

_LONGEST_VALUE = 1000


@dataclass(eq=False)
class Heading:
    """One for each document."""

    name: str = ""  # if it is not the file's
    metadata: dict[str, str] = field(default_factory=dict)


Passages = Iterator[tuple[Heading, bytes]]
"""In order. Those of one document come together, with the same heading."""


def fields(values: Mapping[str, object]) -> dict[str, str]:
    cells = {name: " ".join(str(value or "").split()) for name, value in values.items()}
    return {field_name(name): cell[:_LONGEST_VALUE] for name, cell in cells.items() if cell}
