"""What a user could run instead: python benchmarks/peers.py PEER FILE

The counting peers read word/TAG text, unless they are named for another format, and print the
number of verb-noun and verb-adverb pairs within five words. They store nothing and do not lemmatise.
"""

import os
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path

WINDOW = 5
COLLOCATES = ["NOUN", "PROPN", "ADV"]


def _count_frame(tokens):
    """`tokens` is a lazy frame of sentence, word and pos."""
    import polars as pl

    words = tokens.filter(pl.col("pos") != "PUNCT").with_columns(
        is_collocate=pl.col("pos").is_in(COLLOCATES)
    )
    ahead = words.with_columns(
        pl.when(
            (pl.col("sentence").shift(-k) == pl.col("sentence")) & pl.col("is_collocate").shift(-k)
        )
        .then(pl.col("word").shift(-k))
        .alias(f"next{k}")
        for k in range(1, WINDOW + 1)
    ).filter(pl.col("pos") == "VERB")
    pairs = (
        ahead.unpivot([f"next{k}" for k in range(1, WINDOW + 1)], index="word")
        .drop_nulls()
        .group_by("word", "value")
        .len()
    )
    pairs, _ = pl.collect_all([pairs, words.group_by("word", "pos").len()])
    return pairs["len"].sum()


def polars_corpus(path):
    import polars as pl
    from polars_corpus import read_text_corpus

    tokens = read_text_corpus([path]).lazy()
    return _count_frame(
        tokens.select(
            sentence=(pl.col("sentence_tag") == "B").cum_sum(),
            word=pl.col("token").str.to_lowercase(),
            pos="pos",
        )
    )


def polars_corpus_vertical(path):
    """Unlike its reader of word/TAG text, this one is written in Rust."""
    import polars as pl
    from polars_corpus import read_wlp_corpus

    opens = pl.col("token") == "<s>"
    tokens = read_wlp_corpus([path]).lazy().with_columns(sentence=opens.cum_sum()).filter(~opens)
    return _count_frame(tokens.select("sentence", "pos", word=pl.col("lemma").str.to_lowercase()))


def _count_columns(path, width, lemma, pos, opens, is_word):
    """Tuned: two columns are read, as categories, and lower-cased once for each category."""
    import polars as pl

    schema = {f"c{i}": pl.Categorical if i in (lemma, pos) else pl.String for i in range(width)}
    rows = pl.scan_csv(
        path, has_header=False, separator="\t", quote_char=None, comment_prefix="#", schema=schema
    )
    tokens = (
        rows.select(is_first=opens, is_word=is_word, lemma=f"c{lemma}", pos=f"c{pos}")
        .collect(engine="streaming")
        .with_columns(sentence=pl.col("is_first").cum_sum())
        .filter("is_word")
    )
    lemmas = tokens.select(pl.col("lemma").unique()).with_columns(
        word=pl.col("lemma").cast(pl.String).str.to_lowercase().rank("dense")
    )
    joined = tokens.lazy().join(lemmas.lazy(), on="lemma", maintain_order="left")
    return _count_frame(joined.select("sentence", "word", "pos").collect().lazy())


def polars_vertical(path):
    import polars as pl

    return _count_columns(path, 3, 1, 2, pl.col("c0") == "<s>", pl.col("c0") != "<s>")


def polars_conllu(path):
    import polars as pl

    return _count_columns(path, 10, 2, 3, pl.col("c0") == "1", pl.col("c0").is_not_null())


def polars(path):
    """Tuned: string work is done once for each distinct token."""
    import polars as pl

    lines = pl.scan_csv(
        path, has_header=False, separator="\x01", quote_char=None, schema={"line": pl.String}
    )
    tokens = (
        lines.with_row_index("sentence")
        .select("sentence", token=pl.col("line").str.split(" "))
        .explode("token", empty_as_null=False)
        .select("sentence", pl.col("token").cast(pl.Categorical))
        .collect(engine="streaming")
    )
    parts = pl.col("token").cast(pl.String).str.extract_groups(r"^(?<word>.*)/(?<pos>[^/]*)$")
    types = (
        tokens.select(pl.col("token").unique())
        .with_columns(parts=parts)
        .unnest("parts")
        .with_columns(
            pl.col("word").str.to_lowercase().rank("dense"), pl.col("pos").cast(pl.Categorical)
        )
    )
    return _count_frame(
        tokens.lazy().join(types.lazy(), on="token", maintain_order="left").collect().lazy()
    )


def nltk(path):
    from nltk import BigramCollocationFinder, str2tuple

    def words():
        with open(path, encoding="utf-8") as lines:
            for line in lines:
                tokens = map(str2tuple, line.split())
                yield from ((word.lower(), pos) for word, pos in tokens if pos != "PUNCT")
                yield from [None] * WINDOW

    pairs = BigramCollocationFinder.from_words(words(), window_size=WINDOW + 1).ngram_fd
    return sum(n for (a, b), n in pairs.items() if a[1] == "VERB" and b[1] in COLLOCATES)


def spacy(path):
    """Tag and lemmatise raw text. Prints words a second, leaving out the model's loading."""
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
    paragraphs = [line for line in Path(path).read_text("utf-8").splitlines() if line.strip()]
    started = time.perf_counter()
    lemmas = Counter(t.lemma_ for doc in nlp.pipe(paragraphs) for t in doc if not t.is_punct)
    return round(lemmas.total() / (time.perf_counter() - started))


def word2vec(path):
    """gensim's defaults, on tokenised text. Prints the size of the vocabulary."""
    from gensim.models import Word2Vec
    from gensim.models.word2vec import LineSentence

    return len(Word2Vec(LineSentence(path), workers=os.cpu_count()).wv)


def lesk(path):
    """NLTK's Lesk on each verb of word/TAG text. Prints occurrences a second; needs WordNet."""
    from nltk.wsd import lesk

    lesk(["warm", "up"], "take", "v")
    with open(path, encoding="utf-8") as lines:
        sentences = [
            [token.rpartition("/") for token in line.split()] for line in islice(lines, 5000)
        ]
    uses = [([w for w, _, _ in s], verb) for s in sentences for verb, _, pos in s if pos == "VERB"]
    started = time.perf_counter()
    for words, verb in uses:
        lesk(words, verb, "v")
    return round(len(uses) / (time.perf_counter() - started))


if __name__ == "__main__":
    print(globals()[sys.argv[1]](sys.argv[2]))
