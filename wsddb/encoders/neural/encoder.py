"""The neural encoder: uses and definitions as unit vectors in one space."""

import os
import zlib
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from wsddb.arrays import Floats, unit
from wsddb.encoders.neural import building, hub
from wsddb.encoders.neural.weights import ENGLISH
from wsddb.encoders.neural.windows import Cutter, Span, Window, batches, inputs
from wsddb.errors import UserError

if TYPE_CHECKING:
    from wsddb.scheduler import Scheduler

VERSION = 2  # Of the graphs and windows: raise it when a change alters the vectors.
REACH = 14  # Pieces read on each side of a target.
SHARED_REACH, STRIDE = 24, 64  # The same for targets read together, and the most pieces they span.
DEFINITION_REACH = 44
LONGEST_PIECE = 20  # Characters; text further from a target than its pieces can reach is not read.
_FEW_BATCHES = 10
_BATCHES_IN_A_TASK = 32  # A few seconds' work, beside which sending it costs little.

Progress = Callable[[int], object]  # Told how many more vectors are done.


@dataclass(frozen=True)
class Definition:
    words: Sequence[str]  # The headword, and any synonyms.
    text: str


class NeuralEncoder:
    """`model` is "neural" for our English encoder, or a BERT-like model's hub name or folder.

    A folder or name that holds our base model gets our adapters too. Nothing is loaded, and our
    base model is not fetched, until the first vector is asked for.
    """

    def __init__(
        self,
        model: str = "neural",
        threads: int | None = None,
        adapters: Path = ENGLISH,
        scheduler: "Scheduler | None" = None,
    ) -> None:
        self.model = hub.BASE if model == "neural" else model
        self.threads = threads or os.cpu_count() or 1
        self.adapters, self.scheduler = adapters, scheduler
        self._sessions: dict[tuple[str, bool], Any] = {}
        self._loading = Lock()
        known = self.model == hub.BASE
        weights = hub.BASE_FINGERPRINT if known else hub.fingerprint(hub.locate(model))
        self.adapted = weights == hub.BASE_FINGERPRINT
        ours = f"-{zlib.crc32(adapters.read_bytes()):08x}" if self.adapted else ""
        self.identity = f"{weights}{ours}-{VERSION}"  # Equal identities give equal vectors.

    def encode(
        self,
        texts: Sequence[str],
        spans: Sequence[Span],
        progress: Progress | None = None,
    ) -> Floats:
        """A vector for the characters `spans[i]` of each `texts[i]`."""
        cuts = [max(0, start - REACH * LONGEST_PIECE) for start, _ in spans]
        near = [
            text[cut : end + REACH * LONGEST_PIECE]
            for text, cut, (_, end) in zip(texts, cuts, spans, strict=True)
        ]
        moved = [[(start - cut, end - cut)] for cut, (start, end) in zip(cuts, spans, strict=True)]
        if not near:
            return np.zeros((0, self.size), np.float32)
        return self._run("uses", self._cutter.windows(near, moved, REACH), progress)

    def encode_together(
        self,
        texts: Sequence[str],
        spans: Sequence[Sequence[Span]],
        progress: Progress | None = None,
    ) -> Floats:
        """A vector for every span of every text, in order, reading each sentence once."""
        windows = self._cutter.windows(texts, spans, SHARED_REACH, STRIDE)
        return self._run("uses", windows, progress)

    def encode_definitions(
        self, definitions: Sequence[Definition], progress: Progress | None = None
    ) -> Floats:
        """A vector for each, near the uses that it describes."""
        heads = [", ".join(own.words[:3]) for own in definitions]
        texts = [f"{head}: {own.text}" for head, own in zip(heads, definitions, strict=True)]
        windows = self._cutter.windows(texts, [[(0, len(own))] for own in heads], DEFINITION_REACH)
        return self._run("definitions" if self.adapted else "uses", windows, progress)

    def word_vectors(self, words: Sequence[str]) -> Floats:
        """(words, size): what each is like with no context, at no cost. Zeros for ""."""
        pieces = np.load(self._built / "pieces.npy")
        encodings = self._cutter.tokenizer.encode_batch(list(words), add_special_tokens=False)
        sums = np.zeros((len(words), pieces.shape[1]), np.float32)
        rows = [row for row, own in enumerate(encodings) for _ in range(len(own))]
        np.add.at(
            sums, rows, pieces[[id for own in encodings for id in own.ids]].astype(np.float32)
        )
        return unit(sums)

    def load(self) -> None:
        """Fetch and build the model now, if that has never been done."""
        _ = self._built

    @cached_property
    def size(self) -> int:
        return int((self._built / "size.txt").read_text())

    @property
    def cores(self) -> int:
        """How many batches are run at once."""
        return max(self.scheduler.threads, 1) if self.scheduler else self.threads

    def run_batch(self, graph: str, batch: list[Window], packed: bool = True) -> Floats:
        with self._loading:
            if (graph, packed) not in self._sessions:
                path = self._built / f"{graph}.onnx"
                self._sessions[graph, packed] = building.session(path, packed)
        [output] = self._sessions[graph, packed].run(None, inputs(batch))
        return np.concatenate([o[: len(w.rows)] for o, w in zip(output, batch, strict=True)])

    def _run(self, graph: str, windows: Iterable[Window], progress: Progress | None) -> Floats:
        groups = batches(list(windows))
        rows = [row for batch in groups for window in batch for row in window.rows]
        vectors, at = np.empty((len(rows), self.size), np.float32), 0
        with closing(self._outputs(graph, groups)) as outputs:
            for done in outputs:
                vectors[rows[at : at + len(done)]] = done
                at += len(done)
                if progress:
                    progress(len(done))
        return vectors

    def _outputs(self, graph: str, groups: list[list[Window]]) -> Generator[Floats, None, None]:
        if self.scheduler:
            step = int(np.clip(len(groups) // (4 * self.cores), 1, _BATCHES_IN_A_TASK))
            start = partial(self.scheduler.start, _on_worker, self.model, self.identity, graph)
            for finish in [start(groups[at : at + step]) for at in range(0, len(groups), step)]:
                yield finish()
            return
        packed = len(groups) > _FEW_BATCHES or (graph, True) in self._sessions
        # A batch to each core scales better than all the cores on each batch.
        pool = ThreadPoolExecutor(self.threads)
        try:
            yield from pool.map(partial(self.run_batch, graph, packed=packed), groups)
        finally:
            pool.shutdown(cancel_futures=True)

    @cached_property
    def _cutter(self) -> Cutter:
        return Cutter(self._built / "tokenizer.json")

    @cached_property
    def _built(self) -> Path:
        return building.built(self.model, self.adapters if self.adapted else None, self.identity)


@lru_cache(maxsize=2)
def shared_model(name: str, threads: int, scheduler: "Scheduler | None" = None) -> NeuralEncoder:
    return NeuralEncoder(name, threads, scheduler=scheduler)


def _on_worker(model: str, identity: str, graph: str, groups: Sequence[list[Window]]) -> Floats:
    encoder = shared_model(model, 1)
    if encoder.identity != identity:
        raise UserError("A worker has another encoder. Install the same wsddb and model on each.")
    return np.concatenate([encoder.run_batch(graph, batch) for batch in groups])
