"""The five all-words tests as one table, all-words.csv. A line's right senses are joined by `|`.

DATA and KEY are ALL.data.xml and ALL.gold.key.txt, from Evaluation_Datasets/ALL in Raganato,
Camacho-Collados and Navigli's framework.
"""

from xml.etree import ElementTree

from tables import marked_tokens, paths, write


def rows(data, key):
    lines = map(str.split, key.read_text("utf-8").strip().splitlines())
    senses = {id: "|".join(keys) for id, *keys in lines}
    for sentence in ElementTree.parse(data).iter("sentence"):
        for token, start, text in marked_tokens(sentence):
            if id := token.get("id"):
                source = id.partition(".")[0]
                yield token.get("lemma"), token.get("pos"), senses[id], start, source, text


if __name__ == "__main__":
    data, key, output = paths(__doc__, "DATA", "KEY", "OUTPUT")
    write(output / "all-words.csv", "word pos sense start source sentence", rows(data, key))
