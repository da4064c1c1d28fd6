"""The neural encoder's runtime: against PyTorch on small random models, and on real ones."""

import os
import subprocess
import sys

import numpy as np
import pytest

from wsddb.arrays import unit
from wsddb.encoders.neural import hub
from wsddb.encoders.neural.encoder import Definition, NeuralEncoder
from wsddb.encoders.neural.weights import load_weights, save_weights
from wsddb.errors import UserError

WORDS = [f"w{n}" for n in range(50)]


def marked(*lines):
    """Texts and spans, from lines whose target is in brackets."""
    texts = [line.replace("[", "").replace("]", "") for line in lines]
    return texts, [(line.index("["), line.index("]") - 1) for line in lines]


def small_model(family, folder):
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    vocabulary = {w: n for n, w in enumerate(["<s>", "<pad>", "</s>", "<unk>", "<mask>", *WORDS])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 0))
    sizes = {"hidden_size": 64, "num_attention_heads": 4, "num_hidden_layers": 4}
    config = transformers.AutoConfig.for_model(family, vocab_size=55, pad_token_id=1, **sizes)
    torch.manual_seed(0)
    model = transformers.AutoModelForMaskedLM.from_config(config).eval()
    for name, weight in model.named_parameters():
        spread = 2 if "relative_attention" in name else 0.1
        weight.data += spread * torch.randn_like(weight) / (4 if weight.numel() > 10**5 else 1)
    model.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return lambda text: (
        model(torch.tensor([tokenizer.encode(text).ids]), output_hidden_states=True)
        .hidden_states[3][0, 1:-1]
        .detach()
        .numpy()
    )


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WSDDB_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def english():
    return available("neural")


def available(model):
    try:
        encoder = NeuralEncoder(model, threads=1)
        encoder.encode(["a"], [(0, 1)])
    except UserError as error:
        pytest.skip(str(error))
    return encoder


@pytest.mark.parametrize("family", ["bert", "roberta", "xlm-roberta", "distilbert", "mpnet"])
def test_each_family_agrees_with_pytorch(family, tmp_path, own_cache):
    reference = small_model(family, tmp_path / family)
    chance = np.random.default_rng(0)
    texts = [" ".join(chance.choice(WORDS[10:], length)) for length in (1, 5, 12, 22)]
    spans = [[(start, start + 3) for start in range(0, len(text), 4)] for text in texts]
    vectors = NeuralEncoder(str(tmp_path / family)).encode_together(texts, spans)
    expected = unit(np.concatenate([reference(text) for text in texts]))
    assert np.sum(vectors * expected, axis=1).min() > 0.998
    assert (vectors @ expected.T).argmax(axis=1).tolist() == list(range(len(expected)))


def test_a_damaged_or_foreign_model_is_refused(tmp_path, own_cache):
    folder = tmp_path / "model"
    small_model("bert", folder)
    for name, content, message in [
        ("tokenizer.json", b"{", "not a tokenizer"),
        ("model.safetensors", b"version https://git-lfs", "damaged or incomplete"),
        ("config.json", b'{"model_type": "gpt2"}', "'gpt2'"),
    ]:
        (folder / name).write_bytes(content)
        with pytest.raises(UserError, match=message):
            NeuralEncoder(str(folder)).encode(["w1"], [(0, 2)])
    assert not list((tmp_path / "cache").iterdir())
    (folder / "config.json").unlink()
    with pytest.raises(UserError, match=r"lacks config\.json"):
        NeuralEncoder(str(folder))


def test_an_unreachable_hub_names_the_cure(tmp_path, own_cache):
    pytest.importorskip("huggingface_hub")
    program = "from wsddb.encoders.neural.encoder import *; NeuralEncoder().encode(['a'], [(0, 1)])"
    settings = os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    ran = subprocess.run([sys.executable, "-c", program], env=settings, capture_output=True)
    last = ran.stderr.decode().splitlines()[-1]
    assert "UserError" in last and "--encoder FOLDER" in last and "--encoder corpus" in last


def test_weights_survive_eight_bits(tmp_path):
    weights = {"matrix": np.random.default_rng(0).normal(size=(9, 40)), "bias": np.arange(9.0)}
    save_weights(weights, tmp_path / "weights.npz")
    loaded = load_weights(tmp_path / "weights.npz")
    assert loaded.keys() == weights.keys()
    assert all(np.allclose(loaded[name], weights[name], atol=0.02) for name in weights)


BANKS = marked(
    "She paid the cheque into her [bank].",
    "We fished from the muddy [bank] of the river.",
    "The [banks] raised their interest rates again.",
    "Willows grow along both [banks].",
)


def test_uses_lie_near_their_own_sense_and_definition(english):
    vectors = english.encode(*BANKS)
    assert (vectors @ vectors.T - np.eye(4)).argmax(axis=1).tolist() == [2, 3, 0, 1]
    texts = "a business that keeps and lends money", "the land at the side of a stream"
    definitions = english.encode_definitions([Definition(["bank"], text) for text in texts])
    assert (vectors @ definitions.T).argmax(axis=1).tolist() == [0, 1, 0, 1]


def test_a_vector_does_not_depend_on_its_batch(english):
    alone = [english.encode([text], [span])[0] for text, span in zip(*BANKS, strict=True)]
    assert np.sum(english.encode(*BANKS) * alone, axis=1).min() > 0.999


def test_targets_read_together_keep_their_order_in_a_long_text(english):
    text = " ".join(BANKS[0] * 12)
    starts = [n for n in range(len(text)) if text.startswith(("cheque", "Willows"), n)]
    spans = [(start, start + 6) for start in reversed(starts)]
    together = english.encode_together(["", text], [[], spans])
    apart = english.encode([text] * len(spans), spans)
    assert ((together @ apart[:2].T).argmax(axis=1) == np.arange(len(spans)) % 2).all()
    assert np.sum(together * apart, axis=1).min() > 0.8


def test_odd_texts_get_vectors(english):
    texts = ["", "\u200b", "<mask> </s>", "x" * 10**5, "a " * 10**5, "🙂 bank"]
    spans = [(0, 0), (0, 1), (0, 6), (0, 10**5), (10**5, 10**5 + 1), (2, 6)]
    assert np.allclose(np.linalg.norm(english.encode(texts, spans), axis=1), 1, atol=1e-4)
    assert english.encode([], []).shape == (0, 256)


def test_a_folder_with_the_base_model_gets_our_adapters(english):
    assert NeuralEncoder(str(hub.locate(hub.BASE))).identity == english.identity


def test_a_multilingual_model_tells_japanese_senses_apart():
    lines = marked(
        "冷たい水で[手]を洗ってから食べた。",
        "この問題を解決する良い[手]はないだろうか。",
        "子どもは母親の[手]を握って歩いた。",
        "交渉に勝つために別の[手]を考える必要がある。",
    )
    vectors = available("google-bert/bert-base-multilingual-cased").encode(*lines)
    assert (vectors @ vectors.T - np.eye(4)).argmax(axis=1).tolist() == [2, 3, 0, 1]


def test_the_demo_says_so_and_goes_on_without_the_hub(tmp_path, own_cache):
    pytest.importorskip("huggingface_hub")
    program = "from wsddb.commands.demo import _fallback_encoder as f; print(*f())"
    offline = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1", "WSDDB_ENCODER": ""}
    ran = subprocess.run(
        [sys.executable, "-c", program], env=os.environ | offline, capture_output=True
    )
    assert ran.stdout.split() == [b"--encoder", b"corpus"] and b"goes on with" in ran.stderr
