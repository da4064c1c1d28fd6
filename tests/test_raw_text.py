from importlib.util import find_spec

import pytest
from helpers import add, column, pairs, query, read, sentences, tokens

import wsddb
from wsddb.language.taggers import english
from wsddb.language.taggers.english import lexicon

needs_spacy = pytest.mark.skipif(
    not (find_spec("spacy") and find_spec("en_core_web_sm")),
    reason="en_core_web_sm is not installed",
)
PROSE = "We don't pay the café's tax. They took two steps.\n"
LAYOUT = """\
    Background
    Mr. Smith of the U.S. Army paid 3.5 percent to the
    Bank of England, and Dr. J. Jones, who had come from
    New York, paid the rest (see Fig. 2). "Why?" he asked. "It is
    too much." They left the U.S. The matter ended there.

Results and Discussion

Nothing else happened
"""
SENTENCES = [
    "Background",
    "Mr. Smith of the U.S. Army paid 3.5 percent to the Bank of England, and Dr. J. Jones, who "
    "had come from New York, paid the rest (see Fig. 2).",
    '"Why?" he asked.',
    '"It is too much."',
    "They left the U.S.",
    "The matter ended there.",
    "Results and Discussion",
    "Nothing else happened",
]


def test_english_is_tagged_and_lemmatised():
    assert read("The children haven't taken their books, but they book rooms.", view=tokens) == [
        ("The", "the", "DET"), ("children", "child", "NOUN"), ("have", "have", "AUX"),
        ("n't", "not", "PART"), ("taken", "take", "VERB"), ("their", "their", "PRON"),
        ("books", "book", "NOUN"), (",", ",", "PUNCT"), ("but", "but", "CCONJ"),
        ("they", "they", "PRON"), ("book", "book", "VERB"), ("rooms", "room", "NOUN"),
        (".", ".", "PUNCT"),
    ]  # fmt: skip


def test_a_final_e_stays_in_the_lemma():
    nouns = "calorie selfie veggie walkie-talkie movie cookie zombie mousse".split()
    assert [lexicon.lemmatize(f"{noun}s", "NOUN", "NNS") for noun in nouns] == nouns
    others = {"belies": "belie", "superseded": "supersede", "reshaping": "reshape"}
    others |= {"downregulated": "downregulate", "emailed": "email", "gamifies": "gamify"}
    assert {form: lexicon.lemmatize(form, "VERB") for form in others} == others
    assert lexicon.lemmatize("cryptocurrencies", "NOUN") == "cryptocurrency"


@pytest.mark.parametrize("listing", [lexicon._tags, lexicon._lemmas])
def test_searching_a_lexicon_finds_what_its_index_has(listing):
    index = listing().indexed()
    assert list(index) == sorted(index)
    for word in [*list(index)[::97], max(index), "", "zzzz-none", "\uffff"]:
        assert listing().searched(word) == index.get(word, [])


def test_sentences_are_as_a_reader_sees_them():
    assert read(LAYOUT, view=sentences) == SENTENCES


def test_lines_with_no_full_stops_are_sentences():
    assert read("we pay tax\nthey owe rent\n", view=sentences) == ["we pay tax", "they owe rent"]


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + PROSE,
        PROSE.replace("They", "\ufeffThey"),
        PROSE.replace(" They", "\r\nThey").replace(".\n", ".\r\n"),
        PROSE.replace(" They", "\rThey"),
        PROSE.rstrip(),
        PROSE.replace("é", "e\u0301"),
        PROSE.replace("'", "’"),
        PROSE.replace(" ", "\u00a0"),
        PROSE.replace("steps", "st\u00adeps"),
    ],
)
def test_typography_gives_the_same_words(variant):
    assert read(variant, "TEXT.TXT") == read(PROSE)


def test_sentences_keep_their_own_spelling():
    assert read("I don’t (really) know.", view=sentences) == ["I don’t (really) know."]


@pytest.mark.parametrize(
    "text", ["and/or", "Use and/or 1/2 of snake_case, as at http://example.org/a/b.", "a_b c_d e_f"]
)
def test_prose_is_not_mistaken_for_tagged_text(text):
    assert read(text, view=sentences) == [text]


def test_a_five_megabyte_line(db):
    summary = add(db, "The farmers sold their wheat. " * 170_000)[0]
    assert (summary["sentences"], pairs(db)) == (170_000, {("sell", "wheat"): 170_000})


def test_an_endless_sentence_is_cut_and_reported(db):
    assert "cut at 5,000" in add(db, "word " * 12_000).notes[0]
    assert len(tokens(db)) == 12_000


def test_an_endless_token_is_refused(db):
    with pytest.raises(wsddb.UserError, match=r"text.txt, line 2: .* limit of 100,000"):
        add(db, "Fine.\n" + "x" * 200_000)


def test_another_language_is_not_read_as_english(db):
    with pytest.raises(wsddb.UserError, match="--tagger spacy"):
        add(db, "Der Hund ist nicht in dem Haus, und die Katze ist auch nicht mit den Kindern da.")


def test_japanese(db):
    add(db, "私は新しい本を購入しました。彼は毎朝\nパンを食べている。\n", language="ja")
    assert sentences(db) == ["私は新しい本を購入しました。", "彼は毎朝パンを食べている。"]
    assert pairs(db) == {("購入する", "本"): 1, ("食べる", "パン"): 1, ("食べる", "毎朝"): 1}
    objects = query(db, "SELECT lemma, value FROM features WHERE feature = 'object' ORDER BY ALL")
    assert objects == [("購入する", "本"), ("食べる", "パン")]


def test_japanese_is_recognised_and_kept_apart_from_english(db):
    add(db, "We pay tax.", "english.txt")
    with pytest.raises(wsddb.UserError, match="looks Japanese"):
        add(db, "私は本を読みました。")
    assert read("私は本を読みました。", view=pairs) == {("読む", "本"): 1}


def test_japanese_verbs_cluster_and_disambiguate(db):
    uses = {"取る": "写真 映像 休暇 休憩", "撮影する": "写真 映像", "申請する": "休暇 休憩"}
    text = "".join(
        f"彼は{noun}を{verb}。" for verb, nouns in uses.items() for noun in nouns.split()
    )
    add(db, text * 20 + "今日はとても静かで穏やかだ。" * 300, language="ja")
    table = wsddb.cluster(db, "取る", ["撮影する", "申請する"])
    assert {(row["sense"], row["noun"]) for row in table} >= {
        ("撮影する", "写真"),
        ("申請する", "休暇"),
    }
    for method in "pvn", "context":
        found = wsddb.disambiguate(db, "写真を取った。休暇を取ります。", method=method, closed=True)
        assert found.column("sense") == ["撮影する", "申請する"]


@needs_spacy
def test_spacy_keeps_arcs_and_is_remembered(db):
    add(db, LAYOUT + "\nThe tax that we all hate was paid by them.", tagger="spacy:en_core_web_sm")
    assert "Background" in sentences(db)
    add(db, "She gave up the old house.", "more.txt")
    assert tokens(db, "form, head, relation")[-2] == ("house", 2, "dobj")
    found = query(db, "SELECT lemma, feature, value FROM features")
    assert {
        ("give", "particle", "up"),
        ("pay", "object", "tax"),
        ("house", "adjective", "old"),
    } <= set(found)


@needs_spacy
def test_spacy_takes_more_than_a_million_characters(db):
    add(
        db,
        "Telecommunications administrations internationalized responsibilities. " * 15_000,
        tagger="spacy:en_core_web_sm",
    )
    assert column(db, "SELECT words FROM corpus") == [60_000]


@needs_spacy
def test_a_missing_spacy_model_says_how_to_get_it(db):
    with pytest.raises(wsddb.UserError, match="spacy download xx_none"):
        add(db, "Hello.", tagger="spacy:xx_none")


def test_a_tagger_that_forgets_its_spellings_tags_the_same(monkeypatch):
    def tagged(tagger, text):
        found = tagger([text])
        return [found.types[i] for i in found.ids]

    monkeypatch.setattr(english, "_MOST_SPELLINGS", 3)
    tagger, text = english.EnglishTagger(), b"They raise the taxes, and we pay them."
    tagged(tagger, b"We pay other duties on ships.")
    assert tagged(tagger, text) == tagged(english.EnglishTagger(), text)
    assert not {" duties", " ships"} & set(tagger._known.written.values())
