"""Finds a pretrained model's files, in a folder or on the Hugging Face hub."""

import hashlib
from pathlib import Path

from wsddb.errors import UserError, import_extra

BASE = "sentence-transformers/all-mpnet-base-v2"
BASE_REVISION = "e8c3b32edf5434bc2275fc9bab85f82640a19130"
BASE_FINGERPRINT = "a61dd9d0322f"
FILES = ("config.json", "tokenizer.json", "model.safetensors")


def locate(model: str) -> Path:
    """The folder of `model`, which is a folder or a hub name. Downloads only what is missing."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        return _download(model)
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise UserError(
            f"{folder} lacks {' and '.join(missing)}. A model's folder needs {', '.join(FILES)}, "
            "as `save_pretrained` writes them."
        )
    return folder


def _download(model: str) -> Path:
    hub = import_extra("huggingface_hub", "neural")
    revision = BASE_REVISION if model == BASE else None
    try:
        for name in FILES:
            path = hub.try_to_load_from_cache(model, name, revision=revision)
            if not isinstance(path, str):
                path = hub.hf_hub_download(model, name, revision=revision)
    except Exception as error:  # The hub's client lets through its HTTP library's errors too.
        cause = str(error).strip().partition("\n")[0]
        raise UserError(
            f"Could not get the model {model} from the Hugging Face hub, and no folder has that "
            f"name. Check the name and the connection; or copy its {', '.join(FILES)} into a "
            "folder and pass `--encoder FOLDER`; or pass `--encoder corpus`, which needs no "
            f"download. The hub's client said: {cause}"
        ) from error
    return Path(path).parent


def fingerprint(folder: Path) -> str:
    """Tells models apart by samples of their weights, since reading them all takes seconds."""
    path, digest = folder / "model.safetensors", hashlib.sha256()
    size = path.stat().st_size
    with path.open("rb") as file:
        for step in range(256):
            file.seek(step * size // 256)
            digest.update(file.read(1024))
    return digest.hexdigest()[:12]
