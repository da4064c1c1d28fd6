"""Trains the English encoder's adapters. Needs torch and transformers; about an hour on one core.

    python train.py SEMCOR WORDNET adapters.npz --exclude TEST.csv ... --hold-out TUNE.csv

SEMCOR is SemCor 3.0 in XML and WORDNET is WordNet 3.0's folder, both as NLTK distributes them.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from fitting import Model, Recipe, fit
from network import Tower
from sources import Synset, WordNet, examples, semcor, words_of
from tokenizers import Tokenizer

from wsddb.encoders.neural import hub
from wsddb.encoders.neural.encoder import DEFINITION_REACH
from wsddb.encoders.neural.graph import HEADWORD_LAYER
from wsddb.encoders.neural.weights import save_weights
from wsddb.encoders.neural.windows import Cutter, batches, inputs


def definition_features(base: Path, synsets: Sequence[Synset]) -> torch.Tensor:
    """What the base model reads in each definition. It is not trained, so it reads them once."""
    tower = Tower(base, depth=12).eval()
    heads = [", ".join(synset.words[:3]) for synset in synsets]
    texts = [f"{head}: {synset.definition}" for head, synset in zip(heads, synsets, strict=True)]
    spans = [[(0, len(head))] for head in heads]
    windows = list(Cutter(base / "tokenizer.json").windows(texts, spans, DEFINITION_REACH))
    features = torch.zeros(len(synsets), 1536)
    with torch.no_grad():
        for batch in batches(windows):
            given = inputs(batch)
            ids = torch.from_numpy(np.where(given["padding"] < 0, 1, given["ids"]))
            rows = [window.rows[0] for window in batch]
            features[rows] = tower.read(ids, torch.from_numpy(given["targets"]), HEADWORD_LAYER)
    return features


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("semcor", "wordnet", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument(
        "--exclude", type=Path, nargs="+", default=[], help="use no SemCor label of these words"
    )
    parser.add_argument("--hold-out", type=Path, help="nor of every fifth word here, for tuning")
    arguments = parser.parse_args()

    excluded = {word for path in arguments.exclude for word in words_of(path)}
    excluded.update(words_of(arguments.hold_out)[::5] if arguments.hold_out else ())
    wordnet = WordNet(arguments.wordnet)
    passages = [*semcor(arguments.semcor, wordnet, excluded), *examples(wordnet)]
    senses = sorted({sense for p in passages for label in p.labels for sense in label.rivals})
    synsets = [wordnet.synsets[sense] for sense in senses]
    base = hub.locate(hub.BASE)
    features = definition_features(base, synsets)
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()

    torch.manual_seed(0)
    recipe = Recipe()
    model = Model(Tower(base, recipe.depth, recipe.adapted, recipe.rank), features, recipe)

    def checkpoint(step: int) -> None:
        kept = {n: w.numpy() for n, w in model.trained().items() if not n.startswith("topics")}
        save_weights(kept, arguments.output)

    topics = torch.tensor([synset.topic for synset in synsets])
    fit(model, passages, tokenizer, senses, features, topics, recipe, checkpoint)


if __name__ == "__main__":
    main()
