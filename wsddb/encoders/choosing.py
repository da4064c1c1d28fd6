"""The encoders by name: `corpus`, `neural`, or a pretrained model's hub name or folder."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from wsddb.arrays import Floats
from wsddb.corpus.uses import Uses
from wsddb.encoders.corpus import loading
from wsddb.encoders.interface import Encoder
from wsddb.encoders.neural.caching import CachedEncoder, shared_model
from wsddb.errors import UserError, install_command
from wsddb.store.database import Database

CORPUS_ENCODER, NEURAL = "corpus", "neural"


def has_neural_extra() -> bool:
    needed = "huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers"
    return all(map(find_spec, needed))


def encoder_name(db: Database, given: str | None = None) -> str:
    """The one given, else $WSDDB_ENCODER, else `neural` for English if that is installed."""
    name, is_english = given or os.environ.get("WSDDB_ENCODER"), db.corpus.language == "en"
    if not name:
        return NEURAL if is_english and has_neural_extra() else CORPUS_ENCODER
    if name == NEURAL and not is_english:
        raise UserError(
            "The `neural` encoder reads only English. Name a model of the corpus's language, "
            "such as `--encoder google-bert/bert-base-multilingual-cased`."
        )
    if name in (CORPUS_ENCODER, NEURAL) or not (folder := Path(name).expanduser()).is_dir():
        return name
    return str(folder.resolve())  # An entry remembers it, wherever the next command is run.


def lacking_extra(db: Database, given: str | None) -> str:
    """A note, if the default encoder would have been `neural`."""
    is_chosen = given or os.environ.get("WSDDB_ENCODER") or db.corpus.language != "en"
    if is_chosen or has_neural_extra():
        return ""
    return f"The neural encoder finds truer senses, from fewer uses: {install_command(NEURAL)}"


def load_encoder(db: Database, name: str, pos: str, uses: Sequence[Uses] = ()) -> Encoder:
    """For these uses, all of one word class. The `corpus` encoder is trained first if need be."""
    if name == CORPUS_ENCODER:
        return loading.model_for(db, uses, pos)
    return CachedEncoder(db, name)


def points_of(db: Database, uses: Uses, pos: str, name: str | None = None) -> Floats:
    """(uses, size) unit vectors. A neural encoder reads a use of the corpus only once."""
    return load_encoder(db, encoder_name(db, name), pos, [uses]).encode(uses).points


def maker(db: Database, name: str) -> str:
    """It differs whenever the corpus or its vectors would."""
    model = loading.VERSION if name == CORPUS_ENCODER else shared_model(name, db.threads).identity
    return f"{name} {model} {db.corpus.revision}"
