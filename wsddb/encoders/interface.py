"""What every encoder offers."""

from typing import Protocol

from wsddb.arrays import Floats
from wsddb.corpus.uses import Uses


class Encoder(Protocol):
    """It is loaded for some uses, and then needs no database, so threads can share it."""

    def points(self, uses: Uses) -> Floats:
        """(uses, size) unit vectors, near each other for uses in one sense."""
