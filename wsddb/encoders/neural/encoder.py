"""The neural encoder: uses and definitions as unit vectors in one space."""

import os
import re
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

from wsddb.arrays import Floats, unit
from wsddb.encoders.neural import hub
from wsddb.encoders.neural.transformer import adapt, read_transformer
from wsddb.encoders.neural.weights import ENGLISH, load_weights
from wsddb.encoders.neural.windows import Cutter, Span, Window, batches, inputs
from wsddb.errors import import_extra
from wsddb.language.taggers.english.lexicon import lemmas_by_class

VERSION = 2  # Of the graphs and windows: raise it when a change alters the vectors.
REACH = 14  # Pieces read on each side of a target.
SHARED_REACH, STRIDE = 24, 64  # The same for targets read together, and the most pieces they span.
DEFINITION_REACH = 44
WORD_SIZE = 64
LONGEST_PIECE = 20  # Characters; text further from a target than its pieces can reach is not read.

Progress = Callable[[int], object]  # Told how many more vectors are done.


@dataclass(frozen=True)
class Definition:
    words: Sequence[str]  # The headword, and any synonyms.
    text: str
    examples: Sequence[str] = ()
    related: Sequence["Definition"] = ()  # broader, narrower and derived senses


def blended(definition: Floats, examples: Sequence[Floats], related: Sequence[Floats]) -> Floats:
    """A sense's vector, from those of its definition, its examples and its relatives."""
    weighted = [(examples, 0.5 * min(len(examples), 4) ** 0.5), (related, 0.7)]
    return unit(definition + sum(w * unit(np.mean(own, axis=0)) for own, w in weighted if len(own)))


def span_in(example: str, words: Sequence[str]) -> Span | None:
    """Where an example has one of the words, in any of its forms."""
    firsts = {part for word in words for part in word.lower().split()[:1]}
    for token in re.finditer(r"\w+(?:-\w+)*", example):
        form = token[0].lower()
        if firsts & {form, *(own for found in lemmas_by_class(form).values() for own in found)}:
            return token.span()
    starts = ((example.lower().find(word), len(word)) for word in sorted(firsts))
    return next(((start, start + size) for start, size in starts if start >= 0), None)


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
        self.threads = threads or os.cpu_count() or 1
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
        return self._run(self._uses, self._cutter.windows(near, moved, REACH), progress)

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
        """A vector for each sense, near the uses that it describes."""

        def spelt(definition: Definition) -> tuple[str, Span]:
            head = ", ".join(definition.words[:3])
            return f"{head}: {definition.text}", (0, len(head))

        def lines(own: Definition) -> list[tuple[str, Span]]:
            return [(text, at) for text in own.examples if (at := span_in(text, own.words))]

        texts = dict.fromkeys(spelt(own) for each in definitions for own in (each, *each.related))
        spans = [[span] for _, span in texts]
        windows = self._cutter.windows([text for text, _ in texts], spans, DEFINITION_REACH)
        vectors = self._run(self._definitions if self.adapted else self._uses, windows, progress)
        defined, examples = dict(zip(texts, vectors, strict=True)), list(map(lines, definitions))
        every = [line for own in examples for line in own]
        used = iter(self.encode([text for text, _ in every], [span for _, span in every]))
        senses = [
            blended(
                defined[spelt(own)],
                [next(used) for _ in its],
                [defined[spelt(r)] for r in own.related],
            )
            for own, its in zip(definitions, examples, strict=True)
        ]
        return np.array(senses, np.float32).reshape(len(senses), self.size)

    def word_vectors(self, words: Sequence[str]) -> Floats:
        """(words, WORD_SIZE): what each is like with no context, at no cost. Zeros for ""."""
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

    def _run(self, session: Any, windows: Iterable[Window], progress: Progress | None) -> Floats:
        def run(batch: list[Window]) -> Floats:
            [output] = session.run(None, inputs(batch))
            return np.concatenate([o[: len(w.rows)] for o, w in zip(output, batch, strict=True)])

        groups = batches(list(windows))
        count = sum(len(window.rows) for batch in groups for window in batch)
        vectors = np.empty((count, self.size), np.float32)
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
    centred = model.pieces - model.pieces.mean(axis=0, dtype=np.float32)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, -WORD_SIZE:]
    np.save(folder / "pieces.npy", unit(centred @ axes).astype(np.float16))
    trained = load_weights(adapters) if adapters else {}
    (folder / "size.txt").write_text(str(len(trained.get("project.bias", model.norm[1]))))
    if trained:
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
