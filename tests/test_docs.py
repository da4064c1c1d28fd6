import importlib.util
import re
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import pairs, read

import wsddb

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL
    )


def test_the_tutorial(cli, speeches_file, monkeypatch):
    monkeypatch.setenv("WSDDB_DB", shutil.copy(speeches_file, "wsddb-demo.duckdb"))
    for line in "".join(blocks("tutorial.md", "sh")).splitlines():
        ran = cli(*shlex.split(line)[1:])
        assert (ran.status, bool(ran.out)) == (0, True), (line, ran.err)
    exec(*blocks("tutorial.md", "python"), {})
    assert {"raise.html", "serve.html", "senses.json"} <= {path.name for path in Path().iterdir()}


def test_the_other_tutorials(cli, speeches_file, monkeypatch):
    monkeypatch.setenv("WSDDB_DB", shutil.copy(speeches_file, "wsddb-demo.duckdb"))
    for line in "".join(blocks("for-linguists.md", "sh")).splitlines():
        ran = cli(*shlex.split(line)[1:])
        assert (ran.status, bool(ran.out)) == (0, True), (line, ran.err)
    exec(*blocks("for-researchers.md", "python"), {})
    assert Path("raise.parquet").exists()


def test_the_useful_queries_return_rows(speeches):
    queries = blocks("sql.md", "sql")
    assert len(queries) > 5
    assert all(wsddb.sql(speeches, query) for query in queries)


def test_the_views_have_the_documented_columns(db):
    page = (ROOT / "docs/sql.md").read_text("utf-8")
    for view in (row["name"] for row in wsddb.info(db) if row["kind"] == "view"):
        columns = ", ".join(f"`{name}`" for name in wsddb.sql(db, f"FROM {view}").columns)
        assert f"| `{view}` | {columns}" in page


@pytest.mark.parametrize(("name", "text"), blocks("input.md", r"text title=(\S+)"))
def test_each_formats_example(name, text):
    assert read(text, name, pairs) == {("pay", "tax"): 1}


def test_the_references_are_up_to_date():
    spec = importlib.util.spec_from_file_location("make_reference", ROOT / "docs/make_reference.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    for page, make in module.PAGES.items():
        assert (ROOT / "docs" / page).read_text("utf-8") == make(), "Run `make reference`."


@pytest.mark.parametrize("file", sorted((ROOT / "sql").rglob("*.sql")), ids=lambda file: file.stem)
def test_each_query_is_run_by_its_own_module(file):
    code = (ROOT / "wsddb" / file.relative_to(ROOT / "sql").with_suffix(".py")).read_text("utf-8")
    names = set(re.findall(r"^-- name: (\w+)", file.read_text("utf-8"), re.MULTILINE))
    prefixes = tuple(re.findall(r'SQL\[f"(\w+)', code))
    named = set(re.findall(r"SQL\.(\w+)", code))
    assert {name for name in names if not name.startswith(prefixes)} == named
