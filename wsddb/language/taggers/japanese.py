"""Raw Japanese, by MeCab and UniDic, with Universal POS as in Universal Dependencies."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from wsddb.errors import import_extra
from wsddb.language.spelling import visible
from wsddb.language.taggers.layout import paragraphs
from wsddb.language.tokens import MAX_SENTENCE_TOKENS, Memo, Tokens, from_sentences, type_key

_SENTENCE = re.compile(
    rf"(?:「[^「」]{{0,300}}」|[^。！？!?]){{1,{MAX_SENTENCE_TOKENS // 3}}}[。！？!?」』）)]{{0,9}}"
    r"|[。！？!?]{1,99}"
)
# The longest matching start of the UniDic tag decides.
_POS = {
    "名詞": "NOUN", "名詞-固有名詞": "PROPN", "名詞-数詞": "NUM", "名詞-助動詞語幹": "AUX",
    "代名詞": "PRON", "動詞": "VERB", "形容詞": "ADJ", "形状詞": "ADJ", "形状詞-助動詞語幹": "AUX",
    "副詞": "ADV", "連体詞": "DET", "接続詞": "CCONJ", "感動詞": "INTJ", "助動詞": "AUX",
    "助詞": "ADP", "助詞-接続助詞": "SCONJ", "助詞-準体助詞": "SCONJ", "助詞-終助詞": "PART",
    "接頭辞": "NOUN", "接尾辞": "NOUN", "接尾辞-形状詞的": "PART", "接尾辞-形容詞的": "AUX",
    "接尾辞-動詞的": "PART", "補助記号": "PUNCT", "記号": "SYM",
}  # fmt: skip
_LIGHT_VERBS = ("する", "できる", "出来る", "いたす", "致す")
_HALF_AND_FULL_WIDTH = re.compile("[\uff01-\uff9f]")


class _Word(NamedTuple):
    form: str
    lemma: str
    pos: str
    tag: str


class JapaneseTagger:
    def __init__(self) -> None:
        # Named outright, since fugashi would take the package `unidic` even if that is empty.
        folder = Path(import_extra("unidic_lite", "ja").DICDIR).as_posix()
        self._mecab = import_extra("fugashi", "ja").Tagger(f'-d "{folder}" -r "{folder}/mecabrc"')
        self._lock = Lock()
        self._words = Memo(_word)
        self._keys: Memo[tuple[_Word, str], str] = Memo(
            lambda spaced: type_key(*spaced[0], "", spaced[1] + spaced[0].form)
        )

    def __call__(self, parts: Sequence[bytes]) -> Tokens:
        with self._lock:  # A Dask worker may have threads, and MeCab reuses its nodes.
            return from_sentences(self._sentences(visible(part.decode())) for part in parts)

    def _sentences(self, text: str) -> Iterator[list[str]]:
        for paragraph in paragraphs(text, joiner=""):
            for sentence in _SENTENCE.findall(paragraph):
                nodes = self._mecab(sentence.strip())
                words = self._words.each([(node.surface, node.feature_raw) for node in nodes])
                yield self._keys.each(_join_verbs(words, [node.white_space for node in nodes]))


def _word(node: tuple[str, str]) -> _Word:
    form, features = node[0], node[1].split(",")
    levels = [level for level in features[:4] if level != "*"]
    tags = ("-".join(levels[:size]) for size in (2, 1))
    pos = next((_POS[tag] for tag in tags if tag in _POS), "X")
    # The base form as it is written. UniDic's lemma would make 返る of 帰る, and 取る of 撮る.
    lemma = features[10] if len(features) > 10 and pos not in ("PROPN", "PUNCT") else form
    if pos != "PUNCT" and _HALF_AND_FULL_WIDTH.search(lemma):
        lemma = unicodedata.normalize("NFKC", lemma)
    return _Word(form, lemma or form, pos, "-".join(levels))


def _join_verbs(words: list[_Word], spaces: list[str]) -> list[tuple[_Word, str]]:
    """Make 購入 + する one verb, and the いる of ている an auxiliary."""
    joined: list[tuple[_Word, str]] = []
    for word, space in zip(words, spaces, strict=True):
        if joined and word.pos == "VERB":
            before, its_space = joined[-1]
            if word.lemma in _LIGHT_VERBS and before.pos == "NOUN" and "サ変" in before.tag:
                form = before.form + space + word.form
                joined[-1] = _Word(form, before.lemma + "する", "VERB", "動詞-サ変"), its_space
                continue
            if (
                "非自立" in word.tag
                and before.pos in ("SCONJ", "AUX")
                and before.form in ("て", "で")
            ):
                word = word._replace(pos="AUX")
        joined.append((word, space))
    return joined
