"""Turn a model's weights into the files that are run, once for each machine."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from wsddb.arrays import unit
from wsddb.encoders.neural import hub
from wsddb.encoders.neural.transformer import adapt, read_transformer
from wsddb.encoders.neural.weights import load_weights
from wsddb.encoders.neural.windows import Cutter
from wsddb.errors import import_extra

WORD_SIZE = 64


def cache_folder() -> Path:
    """Where built models are kept. Deleting it loses nothing."""
    shared = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("WSDDB_CACHE") or shared / "wsddb")


def built(model: str, adapters: Path | None, identity: str) -> Path:
    """The model's folder, which appears whole or not at all."""
    folder = cache_folder() / identity
    if not folder.exists():
        source = hub.locate(model)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch) / "model"
            _build(source, adapters, draft)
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


def session(path: Path, packed: bool) -> Any:
    """`packed` weights run a tenth faster, but packing them takes as long as a batch does."""
    runtime = import_extra("onnxruntime", "neural")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # Shapes differ from batch to batch.
    options.add_session_config_entry("session.disable_prepacking", str(int(not packed)))
    return runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
