"""Time every command as a process, and every public function through the API."""

import inspect
import json
import os
import shlex
import shutil
import time
from contextlib import chdir
from functools import partial

import inputs
from timing import WSDDB, against_import, fresh, heading, row, run, wsddb

import wsddb as api
from wsddb.commands import COMMANDS

SENTENCE = "Coke has typically taken a minority stake in such ventures."
NOUNS = "ship boat tax duty war army"


def call(function, *arguments, **options):
    return function, arguments, options


# These are timed against the import, several times over.
QUESTIONS = {
    "collocates take": call("collocates", "take"),
    "cluster take spend buy obtain": call("cluster", "take", ["spend", "buy", "obtain"]),
    "kwic time": call("kwic", "time"),
    "kwic raise --sense 1": call("kwic", "raise", sense="1"),
    "sketch take": call("sketch", "take"),
    "senses raise": call("senses_of", "raise"),
    "similar bank --given river": call("similar", "bank", given=["river"]),
    f"disambiguate '{SENTENCE}'": call("disambiguate", SENTENCE),
    f"disambiguate '{SENTENCE}' --method pvn": call("disambiguate", SENTENCE, method="pvn"),
    "kwic 'take into account'": call("kwic", "take into account"),
    "context s120w4": call("context", "s120w4"),
    "frequency war --by year": call("frequency", "war", by="year"),
    "keywords --where 'year > 1990'": call("keywords", where="year > 1990"),
    "dictionary list": call("dictionaries"),
    "info": call("info"),
    "sql 'FROM pairs LIMIT 5'": call("sql", "FROM pairs LIMIT 5"),
    "trends raise --by year": call("trends", "raise", "year"),
    "sample raise": call("sample", "raise"),
    "thesaurus show": call("thesaurus_classes"),
    "thesaurus fit pay": call("thesaurus_fit", "pay"),
    f"thesaurus tree {NOUNS}": call("thesaurus_tree", NOUNS.split()),
    "edit history": call("history"),
}
# These run once, in order: as commands on one copy of the database, and as calls on another.
JOBS = {
    "induce serve": call("induce", "serve"),
    "edit rename serve 1 first": call("rename_sense", "serve", "1", "first"),
    "edit split serve 1": call("split_sense", "serve", "1"),
    "edit merge serve 1 2": call("merge_senses", "serve", ["1", "2"]),
    "edit label serve 1 --pattern object=purpose": call("label", "serve", "1", pattern="object=purpose"),
    "edit define serve 1 'to be of use'": call("define_sense", "serve", "1", "to be of use"),
    "edit move serve 2 --to 1": call("move_sense", "serve", "2", to=1),
    "edit example serve 1 LINE": call("choose_examples", "serve", "1", "LINE"),
    "edit exclude serve LINE": call("exclude_lines", "serve", "LINE"),
    "edit delete serve 1": call("delete_sense", "serve", "1"),
    "dictionary add ../words.csv": call("add_dictionary", "../words.csv"),
    "dictionary check party interest": call("check_dictionary", ["party", "interest"]),
    "dictionary use party": call("use_dictionary", "party"),
    "dictionary adopt serve other LINE": call("adopt_sense", "serve", "LINE", "other"),
    f"disambiguate '{SENTENCE}' --dictionary words": call("disambiguate", SENTENCE, dictionary="words"),
    "tag --dictionary words --where 'year = 2000'": call("tag", dictionary="words", where="year = 2000"),
    "evaluate dictionary ../gold.csv": call("evaluate_dictionary", "../gold.csv"),
    "dictionary remove words": call("remove_dictionary", "words"),
    "change energy --before 'year < 1900' --after 'year > 1950'": call("change", "energy", before="year < 1900", after="year > 1950"),
    "evaluate change ../change.csv ../periods.csv": call("evaluate_change", "../change.csv", "../periods.csv"),
    "dedupe": call("dedupe"),
    "export entries.xml --entries": call("export", "entries.xml", entries=True),
    "edit undo": call("undo"),
    "tag": call("tag"),
    "report raise": call("report", "raise"),
    "report --thesaurus": call("report", thesaurus=True),
    "sample raise -o sample.csv": call("write_csv", "sample.csv"),
    "export senses.json": call("export", "senses.json"),
    "export all.parquet": call("export", "all.parquet"),
    "export all.conllu": call("export", "all.conllu"),
    "disambiguate --input ../gold.csv": call("disambiguate", table="../gold.csv"),
    "segment ../book.txt": call("segment", "../book.txt"),
    "evaluate senses ../gold.csv": call("evaluate_senses", "../gold.csv"),
    "evaluate induction ../gold.csv": call("evaluate_induction", "../gold.csv"),
    "evaluate pseudowords": call("evaluate_pseudowords"),
    "evaluate preference": call("evaluate_preference"),
    "evaluate similarity ../ratings.csv": call("evaluate_similarity", "../ratings.csv"),
    "evaluate segmentation ../segments.txt": call("evaluate_segmentation", "../segments.txt"),
    f"thesaurus train --exact {NOUNS}": call("train_exact_thesaurus", NOUNS.split()),
    "thesaurus train": call("train_thesaurus"),
    "import senses.json": call("import_inventories", "senses.json"),
    "ingest ../book.txt": call("ingest", "../book.txt"),
    "remove book.txt": call("remove", ["book.txt"]),
    "merge ../other.duckdb": call("merge", "../other.duckdb"),
}  # fmt: skip


def untimed():
    """The commands and functions that the tables above lack."""
    table = QUESTIONS | JOBS
    functions = {name for name in api.__all__ if inspect.isfunction(getattr(api, name))}
    functions -= {"connect", *(function for function, _, _ in table.values())}
    return functions | {
        name
        for name in COMMANDS.keys() - {"serve"}
        if not any(f"{line} ".startswith(f"{name} ") for line in table)
    }


def through_api(db, function, arguments, options):
    """Seconds, with those of `connect`."""
    started = time.perf_counter()
    with api.connect(db) as opened:
        first = api.sample(opened, "raise") if function == "write_csv" else opened
        getattr(api, function)(first, *arguments, **options)
    return time.perf_counter() - started


def commands(work, db):
    assert not untimed(), f"Add to the benchmark: {untimed()}"
    # The training section leaves its models, which saves building them again.
    built = work / "models.duckdb" if (work / "models.duckdb").exists() else db
    by_command, by_api = work / "commands", work / "api"
    by_command.mkdir()
    copy = shutil.copy(built, by_command / "corpus.duckdb")
    for words in "induce raise meet", "thesaurus show", "cluster take spend buy obtain", "tag":
        wsddb(copy, *words.split())
    inputs.for_commands(copy, work)
    wsddb(fresh(work / "other.duckdb"), "ingest", work / "book.txt")
    [found] = json.loads(wsddb(copy, "sample", "serve.v", "--size", "1").output)
    shutil.copytree(by_command, by_api)
    os.environ.pop("WSDDB_DB", None)

    heading(
        "Commands, models built",
        "Command",
        "Seconds",
        "Times the import",
        "MB",
        "Seconds through the API",
    )
    row("`--help`", *against_import(lambda: run(WSDDB, "--help", watch=False)), "", "")
    for line, function in (QUESTIONS | JOBS).items():
        words = [WSDDB, *shlex.split(line.replace("LINE", found["line"]))]
        name, arguments, options = function
        function = name, [found["line"] if own == "LINE" else own for own in arguments], options
        with chdir(by_command):
            first = run(*words)
            timed = (
                against_import(partial(run, *words, watch=False))
                if line in QUESTIONS
                else (first.seconds, "")
            )
        with chdir(by_api):
            seconds = [
                through_api("corpus.duckdb", *function) for _ in range(1 + (line in QUESTIONS))
            ]
        row(
            f"`{line.replace(SENTENCE, '...').replace('../', '')}`",
            *timed,
            first.megabytes,
            seconds[-1],
        )


def demo(work, db):
    heading("The demo", "Seconds", "Times the import")
    row(
        *against_import(
            lambda: run(WSDDB, "demo", "--db", fresh(work / "demo.duckdb"), watch=False), repeats=5
        )
    )
