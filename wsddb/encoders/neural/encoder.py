"""The neural encoder: uses and definitions as unit vectors in one space."""

import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from wsddb.arrays import Floats
from wsddb.encoders.neural import hub
from wsddb.encoders.neural.transformer import adapt, read_transformer
from wsddb.encoders.neural.weights import ENGLISH, load_weights
from wsddb.encoders.neural.windows import Cutter, Span, Window, batches, inputs
from wsddb.errors import import_extra

VERSION = 1  # Of the graphs and windows: raise it when a change alters the vectors.
REACH = 14  # Pieces read on each side of a target.
SHARED_REACH, STRIDE = 24, 64  # The same for targets read together, and the most pieces they span.
DEFINITION_REACH = 44
LONGEST_PIECE = 20  # Characters; text further from a target than its pieces can reach is not read.

Progress = Callable[[int], object]  # Told how many more vectors are done.


@dataclass(frozen=True)
class Definition:
    words: Sequence[str]  # The headword, and any synonyms.
    text: str


def cache_folder() -> Path:
    """Where built models are kept. Deleting it loses nothing."""
    shared = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("WSDDB_CACHE") or shared / "wsddb")


class NeuralEncoder:
    """`model` is "neural" for our English encoder, or a BERT-like model's hub name or folder.

    A folder or name that holds our base model gets our adapters too. Nothing is loaded, and our
    base model is not fetched, until the first vector is asked for.
    """

    def __init__(
        self, model: str = "neural", threads: int | None = None, adapters: Path = ENGLISH
    ) -> None:
        self.model = hub.BASE if model == "neural" else model
        self.threads = threads or import_extra("loky", "neural").cpu_count()
        self.adapters = adapters
        known = self.model == hub.BASE
        weights = hub.BASE_FINGERPRINT if known else hub.fingerprint(hub.locate(model))
        self.adapted = weights == hub.BASE_FINGERPRINT
        ours = f"-{zlib.crc32(adapters.read_bytes()):08x}" if self.adapted else ""
        self.identity = f"{weights}{ours}-{VERSION}"  # Equal identities give equal vectors.

    def encode(
        self,
        texts: Sequence[str],
        spans: Sequence[Span],
        hide: bool = False,
        progress: Progress | None = None,
    ) -> Floats:
        """A vector for the characters `spans[i]` of each `texts[i]`. `hide` masks them."""
        cuts = [max(0, start - REACH * LONGEST_PIECE) for start, _ in spans]
        near = [
            text[cut : end + REACH * LONGEST_PIECE]
            for text, cut, (_, end) in zip(texts, cuts, spans, strict=True)
        ]
        moved = [[(start - cut, end - cut)] for cut, (start, end) in zip(cuts, spans, strict=True)]
        return self._run(self._uses, self._cutter.windows(near, moved, REACH, hide=hide), progress)

    def encode_together(
        self,
        texts: Sequence[str],
        spans: Sequence[Sequence[Span]],
        progress: Progress | None = None,
    ) -> Floats:
        """A vector for every span of every text, in order, reading each sentence once."""
        windows = self._cutter.windows(texts, spans, SHARED_REACH, STRIDE)
        return self._run(self._uses, windows, progress)

    def encode_definitions(
        self, definitions: Sequence[Definition], progress: Progress | None = None
    ) -> Floats:
        """A vector for each definition, near the uses that it describes."""
        heads = [", ".join(definition.words[:3]) for definition in definitions]
        texts = [f"{head}: {d.text}" for head, d in zip(heads, definitions, strict=True)]
        windows = self._cutter.windows(texts, [[(0, len(h))] for h in heads], DEFINITION_REACH)
        return self._run(self._definitions if self.adapted else self._uses, windows, progress)

    def _run(self, session: Any, windows: Iterable[Window], progress: Progress | None) -> Floats:
        def run(batch: list[Window]) -> Floats:
            [output] = session.run(None, inputs(batch))
            return np.concatenate([o[: len(w.rows)] for o, w in zip(output, batch, strict=True)])

        groups = batches(list(windows))
        count = sum(len(window.rows) for batch in groups for window in batch)
        vectors = np.empty((count, session.get_outputs()[0].shape[-1]), np.float32)
        # A batch to each core scales better than all the cores on each batch.
        pool = ThreadPoolExecutor(self.threads)
        try:
            for batch, done in zip(groups, pool.map(run, groups), strict=True):
                vectors[[row for window in batch for row in window.rows]] = done
                if progress:
                    progress(len(done))
        finally:
            pool.shutdown(cancel_futures=True)
        return vectors

    @cached_property
    def _cutter(self) -> Cutter:
        return Cutter(self._built / "tokenizer.json")

    @cached_property
    def _uses(self) -> Any:
        return _session(self._built / "uses.onnx")

    @cached_property
    def _definitions(self) -> Any:
        return _session(self._built / "definitions.onnx")

    @cached_property
    def _built(self) -> Path:
        folder = cache_folder() / self.identity
        if not folder.exists():
            source = hub.locate(self.model)
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                draft = Path(scratch) / "model"
                _build(source, self.adapters if self.adapted else None, draft)
                try:
                    draft.rename(folder)
                except OSError:
                    if not folder.exists():  # Otherwise another process finished first.
                        raise
        return folder


def _build(source: Path, adapters: Path | None, folder: Path) -> None:
    import_extra("onnx", "neural")
    from wsddb.encoders.neural.graph import write_definitions, write_uses

    model = read_transformer(source)
    Cutter(source / "tokenizer.json")  # A damaged file must not reach the cache.
    folder.mkdir()
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    if adapters:
        trained = load_weights(adapters)
        projection = trained["project.weight"], trained["project.bias"]
        write_uses(model, adapt(model.layers, trained), projection, folder / "uses.onnx")
        write_definitions(model, trained, folder / "definitions.onnx")
    else:
        # The top quarter of a model serves its pretraining task more than it does meaning.
        layers = model.layers[: len(model.layers) - len(model.layers) // 4]
        write_uses(model, layers, None, folder / "uses.onnx")


def _session(path: Path) -> Any:
    runtime = import_extra("onnxruntime", "neural")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # Shapes differ from batch to batch.
    return runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
