"""Why a use got its sense: how far the sense's log odds fall without each feature or word."""

import re

import numpy as np

from wsddb.corpus.features import describe, feature_codes
from wsddb.corpus.uses import Uses
from wsddb.encoders.interface import Encoded
from wsddb.encoders.neural.caching import CachedEncoder
from wsddb.methods.context.learning import Learnt
from wsddb.store.database import Database

_WORDS_EACH_SIDE, _SHOWN = 8, 4


def reason(db: Database, learnt: Learnt, use: Uses, sense: int) -> str:
    encoder, patterns, classifier, _ = learnt
    if isinstance(encoder, CachedEncoder):
        names, variants = _without_each_word(encoder, use)
    else:
        present, codes = np.flatnonzero(use.features[0]), feature_codes(use.features[0])
        copies = use[np.zeros(len(present) + 1, int)]
        copies.features[np.arange(len(present)), present] = 0
        spelt = describe(db, codes.tolist())
        names = [f"{spelt[code].kind}={spelt[code].value}" for code in codes[present].tolist()]
        variants = encoder.encode(copies)
    chances = classifier.probabilities(variants, patterns).astype(float) + 1e-12
    is_own = classifier.senses == sense
    odds = np.log(chances[:, is_own].sum(axis=1)) - np.log(chances[:, ~is_own].sum(axis=1) + 1e-12)
    falls = odds[-1] - odds[:-1]
    strongest = np.argsort(-falls, kind="stable")[:_SHOWN]
    return ", ".join(f"{names[i]} ({falls[i]:+.1f})" for i in strongest if falls[i] > 0.05)


def _without_each_word(encoder: CachedEncoder, use: Uses) -> tuple[list[str], Encoded]:
    """The last variant is the whole line."""
    [(text, (start, end))] = encoder.lines(use)
    words = list(re.finditer(r"[一-鿿]+|[ぁ-ゟ]+|[^\W一-鿿ぁ-ゟ]+", text))
    before = [word for word in words if word.end() <= start][-_WORDS_EACH_SIDE:]
    after = [word for word in words if word.start() >= end][:_WORDS_EACH_SIDE]
    texts = [text[: word.start()] + text[word.end() :] for word in before + after]
    spans = [(start - len(word[0]), end - len(word[0])) for word in before]
    points = encoder.model.encode([*texts, text], spans + [(start, end)] * (len(after) + 1))
    features = use.features.repeat(len(points), axis=0)
    return [word[0] for word in before + after], Encoded(points, points, features)
