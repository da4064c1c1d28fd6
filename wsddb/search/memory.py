"""Keep a search with millions of matches within bounds."""

from contextlib import AbstractContextManager, nullcontext

from wsddb.store.database import Database

_MANY, _MEGABYTES_PER_THREAD = 200_000, 300


def room_for(db: Database, matches: int) -> AbstractContextManager[None]:
    return db.bounded_memory(_MEGABYTES_PER_THREAD) if matches > _MANY else nullcontext()
