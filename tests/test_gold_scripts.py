"""The scripts in benchmarks/gold, on tiny files in each published format."""

import csv
import json
import runpy
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent.parent / "benchmarks" / "gold"


@pytest.fixture
def convert(tmp_path, monkeypatch):
    """Writes the files, runs the script, and gives each table's rows with its header first."""

    def run(script, files, *arguments):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        monkeypatch.chdir(tmp_path)
        monkeypatch.syspath_prepend(SCRIPTS)
        monkeypatch.setattr(sys, "argv", [script, *arguments, "out"])
        runpy.run_path(str(SCRIPTS / script), run_name="__main__")
        return {
            path.stem: list(csv.reader(path.read_text("utf-8").splitlines()))
            for path in Path("out").glob("*.csv")
        }

    return run


def semcor_files(synsets, uses):
    """`synsets` has words and a hypernym's number, in the order of each word's senses."""
    data, index, sentences = ["  1 The licence"], [], []
    for number, (words, hypernym) in enumerate(synsets):
        members = " ".join(f"{word} 0" for word in words.split())
        links = "000" if hypernym is None else f"001 @ {hypernym:08} v 0000"
        data.append(f"{number:08} 30 v {len(words.split()):02x} {members} {links} | to act")
        index += [f"{w}%2:30:{number:02}:: {number:08} {number + 1} 0" for w in words.split()]
    for (verb, number), count in uses.items():
        target = f'<wf cmd="done" pos="VB" lemma="{verb}" lexsn="2:30:{number:02}::">{verb}ed</wf>'
        sentences += [f'<s><wf pos="NNP">Ann_Lee</wf>{target}<punc>.</punc></s>'] * count
    return {
        "semcor/brown1/tagfiles/br-a01.xml": f"<contextfile>{''.join(sentences)}</contextfile>",
        "wordnet/data.verb": "\n".join(data),
        "wordnet/index.sense": "\n".join(index),
        **{f"wordnet/data.{name}": "" for name in ("noun", "adj", "adv")},
    }


def test_semcor_takes_anchors_from_synonyms_and_then_hypernyms(convert):
    synsets = [
        ("pass make hand reach", None),  # `make` is light, and `reach` is less used
        ("pass legislate", 2),  # `legislate` is rare
        ("enact", None),
        ("pass elapse", None),  # too few lines
        ("pass", None),  # no anchor
        ("add hand", None),  # the verb's only anchor
    ]
    uses = {("pass", 0): 250, ("pass", 1): 100, ("pass", 3): 10, ("pass", 4): 20, ("add", 5): 20}
    uses |= {("make", 0): 30, ("hand", 0): 6, ("reach", 0): 5, ("legislate", 1): 4}
    uses |= {("enact", 2): 5, ("elapse", 3): 5, ("hand", 5): 5}
    synsets += [("allow let", None), ("allow grant", None)]
    uses |= {("allow", 6): 11, ("allow", 7): 12, ("let", 6): 5, ("grant", 7): 5}
    tables = convert("semcor.py", semcor_files(synsets, uses), "semcor", "wordnet")
    header, *rows = tables["semcor-test"]
    assert header == ["verb", "anchors", "sense", "start", "sentence"]
    assert len(rows) == 200
    assert set(map(tuple, rows)) == {
        ("pass", "hand enact", sense, "8", "Ann Lee passed .") for sense in ("hand", "enact")
    }
    assert [row[1] for row in tables["semcor-tune"][1:]] == ["grant let"] * 23


def test_semeval_finds_the_verb_in_the_target_sentence(convert):
    files = {
        "test/verbs/swim.v.xml": "<swim.v.test><swim.v.1>We swim. <TargetSentence> A &amp; B, "
        "swimmers, swam . </TargetSentence> So.</swim.v.1>\n<swim.v.10><TargetSentence>Swimming "
        "is out .</TargetSentence></swim.v.10></swim.v.test>",
        "test/nouns/air.n.xml": "<air.n.test><air.n.1><TargetSentence>Air</TargetSentence></air.n.1></air.n.test>",
        "all.key": "air.n air.n.1 air.n.2\nswim.v swim.v.1 swim.v.2\nswim.v swim.v.10 swim.v.1\n",
        "train/verbs/swim.v.xml": "<swim.v.train><swim.v.1>Eels &lt; cod swim . </swim.v.1></swim.v.train>",
        "train/verbs/happen.v.xml": "<happen.v.train><happen.v.1>It happens .</happen.v.1></happen.v.train>",
    }
    assert convert("semeval2010.py", files, "test", "all.key", "train")["semeval2010"] == [
        ["verb", "sense", "start", "sentence"],
        ["swim", "swim.v.2", "17", "A & B, swimmers, swam ."],
        ["swim", "swim.v.1", "0", "Swimming is out ."],
    ]
    text = json.loads(Path("out/semeval2010-train.jsonl").read_text("utf-8"))
    assert text == {"id": "swim.v.1", "text": "Eels < cod swim ."}


def test_semcor_wsi(convert):
    table = 'sentence,lemma,lexsn,wnsn,pos,position\n"Ann_Lee , gave_up .",give_up,2:40:00::,1,VB,"(10, 17)"\n'
    assert convert("semcor_wsi.py", {"all.csv": table}, "all.csv")["semcor-wsi"] == [
        ["word", "pos", "sense", "start", "sentence"],
        ["give_up", "VERB", "2:40:00::", "10", "Ann Lee , gave up ."],
    ]


def test_dwug_leaves_noise_without_a_sense(convert):
    files = {
        "en/data/tip_vb/uses.csv": "lemma\tgrouping\tidentifier\tcontext\tindexes_target_token\n"
        'tip_vb\t1\ta-1\t" It tipped over.\t5:11\ntip_vb\t2\tb-2\tTip him.\t0:3\n',
        "en/clusters/opt/tip_vb.csv": "identifier\tcluster\nb-2\t-1\na-1\t0\n",
        "en/stats/opt/stats_groupings.csv": "lemma\tgrouping\tchange_graded\n"
        "plane_nn\t1_2\t0.9\ntip_vb\t1_2\t0.123456\n",
    }
    assert convert("dwug.py", files, "en") == {
        "dwug": [
            ["word", "pos", "sense", "start", "period", "sentence"],
            ["tip", "VERB", "0", "5", "1", '" It tipped over.'],
            ["tip", "VERB", "", "0", "2", "Tip him."],
        ],
        "dwug-change": [["word", "pos", "change"], ["tip", "VERB", "0.1235"]],
    }


def test_framenet_keeps_defined_senses_and_annotated_sentences(convert):
    space = 'xmlns="http://framenet.icsi.berkeley.edu"'
    sentence = '<sentence><text>A mug . </text><annotationSet><layer name="{}"><label start="2" end="4"/></layer></annotationSet></sentence>'
    units = [
        ("mug.n", "Containers", "COD: a big\n cup", sentence.format("Target") * 21),
        ("mug.n", "Body_parts", "FN: a face", sentence.format("PENN")),
        ("mug.n", "People", "FN: ", sentence.format("Target")),
        ("mug.v", "Robbery", "FN: to rob", sentence.format("Target")),
    ]
    files, index = {}, ""
    for id, (name, frame, definition, lines) in enumerate(units):
        index += f'<lu ID="{id}" name="{name}" frameName="{frame}"/>'
        files[f"fn/lu/lu{id}.xml"] = (
            f"<lexUnit {space}><definition>{definition}</definition><subCorpus>{lines}</subCorpus></lexUnit>"
        )
    files["fn/luIndex.xml"] = f"<luIndex {space}>{index}</luIndex>"
    tables = convert("framenet.py", files, "fn")
    assert tables["framenet-definitions"] == [
        ["word", "pos", "sense", "definition"],
        ["mug", "NOUN", "Containers", "a big cup"],
        ["mug", "NOUN", "Body_parts", "a face"],
    ]
    assert tables["framenet"][1:] == [["mug", "NOUN", "Containers", "2", "A mug ."]] * 20


def test_all_words_keeps_every_right_sense(convert):
    files = {
        "ALL.data.xml": '<corpus><text id="senseval3.d0"><sentence id="senseval3.d0.s0"><wf lemma="we" pos="PRON">We</wf>'
        '<instance id="senseval3.d0.s0.t0" lemma="give_up" pos="VERB">gave up</instance>'
        '<instance id="senseval3.d0.s0.t1" lemma="tea" pos="NOUN">tea</instance></sentence></text></corpus>',
        "ALL.key": "senseval3.d0.s0.t0 give_up%2:a give_up%2:b\nsenseval3.d0.s0.t1 tea%1:a\n",
    }
    assert convert("raganato.py", files, *files)["all-words"] == [
        ["word", "pos", "sense", "start", "source", "sentence"],
        ["give_up", "VERB", "give_up%2:a|give_up%2:b", "3", "senseval3", "We gave up tea"],
        ["tea", "NOUN", "tea%1:a", "11", "senseval3", "We gave up tea"],
    ]


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [
        ("SimLex-999.txt", "word1\tword2\tPOS\tSimLex999\tconc(w1)", "{0}\tother\tN\t5.5\t1"),
        ("simlex999.csv", ",word1,word2,similarity", "0,{0},other,5.5"),
    ],
)
def test_ratings_are_split_by_word_class(convert, name, header, row):
    sizes = {"adj": 111, "noun": 666, "verb": 222}
    rows = [row.format(word) for word, size in sizes.items() for _ in range(size)]
    files = {
        name: "\n".join([header, *rows]),
        "ratings.txt": '1\tcup\tn\tmug\tn\t" a <b> cup </b>\ta <b> mug </b>\t8.5\t8\t9\n'
        "2\tcup\tn\trun\tv\ta <b> cup </b>\twe <b> run </b>\t1\t1\t1\n",
    }
    assert {name: rows[1:] for name, rows in convert("ratings.py", files, *files).items()} == {
        **{f"simlex-{word}": [[word, "other", "5.5"]] * size for word, size in sizes.items()},
        "scws": [["cup", "mug", '" a <b> cup </b>', "a <b> mug </b>", "8.5"]],
    }


def test_the_wrong_folder_is_an_error_and_not_an_empty_table(convert):
    with pytest.raises(SystemExit, match="Found nothing"):
        convert("semeval2010.py", {"all.key": ""}, "none", "all.key", "none")
