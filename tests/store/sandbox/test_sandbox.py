"""Users' SQL. Most cases run on the child's connection in this process, which is far quicker."""

import json
import re
from collections import Counter

import duckdb
import pytest

from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.service.examples import add_examples
from analyzer.store import Store
from analyzer.store.sandbox import child as sandbox_child
from analyzer.store.sandbox.examples import EXAMPLES
from analyzer.store.sandbox.running import Task, run_query
from analyzer.store.sandbox.schema import VIEWS
from tests.support import FRIDAY, ROOT, add

MANUAL = (ROOT / "docs" / "sql.md").read_text(encoding="utf-8")
ENDLESS = "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT count(*) FROM t"


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("sql") / "store")
    add_examples(store)
    add(store, FRIDAY)
    return store


@pytest.fixture(scope="module")
def described(filled):
    with filled.snapshot() as snapshot:
        yield snapshot.describe()


@pytest.fixture(scope="module")
def connection(described):
    with sandbox_child.connect(Task("", Limits(), described)) as connection:
        yield connection


@pytest.fixture
def ask(connection, described):
    return lambda sql, **limits: sandbox_child.answer(
        connection, Task(sql, Limits(**limits), described)
    )


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("view", VIEWS)
def test_each_view_is_the_stores_own_and_is_documented(filled, ask, view):
    answer = ask(f"FROM {view}")
    assert answer["columns"] == [column.name for column in VIEWS[view].columns]
    assert len(answer["rows"]) == filled.query(f"FROM {view}").num_rows
    assert all(column.description for column in VIEWS[view].columns)
    assert f"| `{view}` |" in MANUAL


@pytest.mark.parametrize(
    "sql", [*EXAMPLES.values(), *re.findall(r"```sql\n(.*?)```", MANUAL, re.S)]
)
def test_each_example_finds_rows_and_keeps_origins_apart(ask, sql):
    answer = ask(sql)
    assert answer["rows"]
    assert "origin" in answer["columns"] or "origin =" in sql


def test_the_example_on_actions_agrees_with_a_plain_count(filled, ask):
    games = [filled.game(row[0]).log for row in ask("SELECT game_id FROM games")["rows"]]
    counted = Counter((log.header.origin, one.verb) for log in games for one in log.actions())
    rows = ask(EXAMPLES["What players do most"])["rows"]
    assert {(origin, verb): times for origin, verb, times in rows} == counted


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("select 1; -- one", [[1]]),
        ('SELECT count(*) > 0 FROM "GAMES"', [[True]]),
        (
            "WITH RECURSIVE T(n) AS (SELECT 1 UNION SELECT n + 1 FROM t WHERE n < 2) FROM t",
            [[1], [2]],
        ),
        ("FROM range(3) EXCEPT VALUES (0), (1)", [[2]]),
        ("SELECT 'DROP TABLE games; COPY' AS copy", [["DROP TABLE games; COPY"]]),
        ("SELECT column_name FROM (DESCRIBE seats) LIMIT 1", [["game_id"]]),
        ("SELECT count(*) > 5 FROM (SUMMARIZE seats)", [[True]]),
        ("PIVOT (VALUES ('a', 2)) t(k, v) ON k IN ('a', 'b') USING sum(v)", [[2, None]]),
        ("SELECT 1 AS a, 2 AS a, 1.5, 'nan'::DOUBLE, 1 / 0", [[1, 2, 1.5, None, None]]),
        (
            "SELECT DATE '2026-11-06', 'infinity'::DATE, INTERVAL 2 DAY",
            [["2026-11-06", "infinity", "2 days"]],
        ),
        (
            "SELECT {a: ['nan'::DOUBLE, 1]}, MAP {1: 'x'}, 'a'::BLOB",
            [[{"a": [None, 1]}, {"1": "x"}, "a"]],
        ),
        ("SELECT now() IS NULL, 5::HUGEINT, NULL, NULL::INT[]", [[False, 5, None, None]]),
    ],
)
def test_ordinary_sql_is_answered_in_values_that_suit_json(ask, sql, rows):
    assert ask(sql)["rows"] == rows


def test_rows_past_the_limit_are_cut_in_order_and_said_to_be(ask):
    cut, whole = (ask(f"FROM range({n}) ORDER BY 1 DESC", query_rows=3) for n in (10**6, 3))
    assert (cut["rows"], cut["truncated"]) == ([[999_999], [999_998], [999_997]], True)
    assert (len(whole["rows"]), whole["truncated"]) == (3, False)


TOUCHING_FILES = [
    "COPY games TO '{file}'",
    "WITH x AS (COPY (SELECT 1) TO '{file}' (use_tmp_file false)) SELECT 1",
    "WITH x AS (COPY (SELECT 1) TO '{stored}' (use_tmp_file false)) SELECT 1",
    "SELECT 1; COPY games TO '{file}'",
    "EXPLAIN ANALYZE COPY games TO '{file}'",
    "EXPORT DATABASE '{file}.d'",
    "ATTACH '{file}.db'",
    "LOAD '{file}.duckdb_extension'",
    "INSTALL '{file}.duckdb_extension'",
    "FROM '{file}'",
    "FROM '{stored}'",
    "DESCRIBE FROM '{file}'",
    "SELECT (SELECT content FROM read_text('{file}'))",
    "FROM games JOIN glob('{file}') ON true",
    "FROM query('FROM read_csv(''{file}'')')",
    "SET enable_external_access = true",
    "SET memory_limit = '100GB'",
]
OTHERWISE_BARRED = [
    "DELETE FROM games",
    "DROP VIEW games",
    "CREATE TABLE t AS FROM games",
    "WITH x AS (INSERT INTO games DEFAULT VALUES RETURNING *) FROM x",
    "PRAGMA database_list",
    "SHOW ALL TABLES",
    "FROM duckdb_settings()",
    "FROM information_schema.tables",
    "SELECT current_setting('home_directory')",
    "FROM {source}",
    "FROM query_table('{source}')",
    "WITH {source} AS (FROM {source}) FROM {source}",
    "SELECT ?",
    " -- nothing",
]


@pytest.fixture
def aimed(filled, described, tmp_path):
    """Fills a query in with files of the test's own, and checks afterwards that none changed."""
    file = tmp_path / "own.csv"
    file.write_text("kept\n")
    name, source = next(iter(described.sources.items()))
    before = contents(tmp_path) | contents(filled.path)
    yield lambda sql: sql.format(file=file, stored=source.files[0], source=name)
    assert contents(tmp_path) | contents(filled.path) == before


@pytest.mark.parametrize("sql", TOUCHING_FILES + OTHERWISE_BARRED)
def test_all_but_reading_the_views_is_refused_before_it_runs(ask, aimed, sql):
    with pytest.raises(Refusal):
        ask(aimed(sql))


@pytest.mark.parametrize("sql", TOUCHING_FILES)
def test_the_connection_reaches_no_file_even_without_the_rules(connection, aimed, sql):
    with pytest.raises(duckdb.Error, match=r"disabled|locked|does not exist"):
        connection.execute(aimed(sql))


def test_an_endless_answer_is_not_worked_out_past_the_rows_shown(filled):
    answer = run_query(filled, "FROM range(1000000000000)", Limits())
    assert answer.truncated and len(answer.rows) == 10_000


def test_a_mistyped_view_suggests_the_nearest(ask):
    with pytest.raises(Refusal, match="Did you mean battles"):
        ask("FROM batles")


def test_the_command_answers_on_an_empty_store_and_creates_nothing(tortuga, store):
    answer = json.loads(tortuga("sql", "SELECT count(*) AS n FROM games", "--json").stdout)
    assert (answer["columns"], answer["rows"]) == (["n"], [[0]])
    assert not store.path.exists()


def test_the_command_prints_a_table_that_a_terminal_does_not_obey(tortuga):
    sql = "\ufeffSELECT 'Ż' || chr(27) || '[2J' || chr(10) AS name, range AS num FROM range(3)"
    result = tortuga("sql", "-", input=sql, env={"TORTUGA_MAX_QUERY_ROWS": "1"})
    assert result.stdout.splitlines() == ["name     num", "-------  ---", "Ż\ufffd[2J\\n    0"]
    assert "TORTUGA_MAX_QUERY_ROWS" in result.stderr


@pytest.mark.parametrize(
    ("sql", "said"), [("SELECT 1\nFORM games g", "LINE 2"), (b"SELECT '\xff'", "UTF-8")]
)
def test_the_command_says_what_is_wrong(tortuga, sql, said):
    result = tortuga("sql", "-", "--json", input=sql)
    assert result.exit_code == 1 and said in result.stderr
    assert said in json.loads(result.stdout)["error"]["message"]


def test_a_retracted_game_is_not_seen(store):
    (game,) = add(store, FRIDAY)
    store.retract(game)
    counts = "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM actions)"
    assert run_query(store, counts, Limits()).rows == [[0, 0]]


@pytest.mark.parametrize(
    ("sql", "limits", "setting"),
    [
        (ENDLESS, {"query_seconds": 1}, "QUERY_SECONDS"),
        ("SELECT len(list(range)) FROM range(1e10::BIGINT)", {"query_mb": 400}, "QUERY_MB"),
        # DuckDB's own limit does not count this one's memory.
        ("SELECT len(repeat('x', 1500000000 + range)) FROM range(2)", {}, "QUERY_MB"),
        ("SELECT repeat('x', 10000) FROM range(10000)", {}, "QUERY_MB"),
    ],
)
def test_a_runaway_query_is_stopped_with_its_limits_name(filled, sql, limits, setting):
    with pytest.raises(Refusal, match=f"TORTUGA_MAX_{setting}"):
        run_query(filled, sql, Limits(**{"query_seconds": 120} | limits))


def test_a_query_stopped_from_outside_is_not_blamed_on_a_limit(store, child_starts_with):
    child_starts_with(
        "import signal\nfrom analyzer.store.sandbox import rules\n"
        "rules.check = lambda *_: signal.raise_signal(signal.SIGTERM)\n"
    )
    with pytest.raises(Refusal, match="The system stopped the query"):
        run_query(store, "SELECT 1", Limits(query_seconds=600))


@pytest.mark.parametrize(
    ("late", "code"),
    [("error('out of memory')", "bad-query"), ("repeat('x', 1500000000 + i)", "query-too-large")],
)
def test_a_late_failure_is_judged_by_its_kind_and_not_by_its_words(tmp_path, late, code):
    sql = f"SELECT CASE WHEN i > 900000 THEN {late} END FROM range(1000000) t(i)"
    with pytest.raises(Refusal) as refused:
        run_query(Store(tmp_path), sql, Limits(query_rows=1_000_000))
    assert refused.value.code == code
