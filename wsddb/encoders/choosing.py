"""The encoders by name: `corpus`, `neural`, or a pretrained model's hub name or folder."""

import os
from collections.abc import Collection, Sequence
from importlib.util import find_spec
from pathlib import Path

from wsddb.arrays import Floats
from wsddb.corpus.headwords import Headword
from wsddb.corpus.uses import Uses
from wsddb.encoders.corpus import loading
from wsddb.encoders.interface import Encoder
from wsddb.encoders.neural.caching import CachedEncoder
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


def prepared(db: Database, name: str, pos: str, words: Collection[str]) -> str:
    """Train the encoder if these words need that. The answer differs whenever its vectors would."""
    if name == CORPUS_ENCODER:
        return f"{name} {loading.VERSION} {loading.trained_for(db, pos, words)}"
    return f"{name} {CachedEncoder(db, name).model.identity}"


def load_encoder(
    db: Database, name: str, pos: str, uses: Sequence[Uses], words: Collection[str] = ()
) -> Encoder:
    """For these uses, all of one word class. The `corpus` encoder is trained first if need be.

    Saying which `words` it is for can spare that.
    """
    if name == CORPUS_ENCODER:
        return loading.model_for(db, uses, pos, words)
    return CachedEncoder(db, name)


def points_of(db: Database, uses: Uses, headword: Headword, name: str | None = None) -> Floats:
    """(uses, size) unit vectors. A neural encoder reads a use of the corpus only once."""
    encoder = load_encoder(db, encoder_name(db, name), headword.pos, [uses], [headword.word])
    return encoder.encode(uses).points
