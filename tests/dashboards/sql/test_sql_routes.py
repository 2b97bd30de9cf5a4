import pytest

from analyzer.limits import Limits
from tests.support import FRIDAY, add


def test_the_route_answers_and_goes_on_after_a_query_is_stopped(hosted, store):
    (game,) = add(store, FRIDAY)
    client = hosted(limits=Limits(query_seconds=3)).test_client()
    stopped = client.post("/api/sql", json={"query": "SELECT sleep_ms(600000)"})
    assert (stopped.status_code, stopped.json["error"]["code"]) == (400, "query-too-slow")
    answer = client.post("/api/sql", json={"query": "SELECT game_id FROM games"}).json
    assert (answer["columns"], answer["rows"]) == (["game_id"], [[game]])


@pytest.mark.parametrize("body", [{}, {"query": 1}, ["SELECT 1"], {"query": "SELECT 1\0; DROP"}])
def test_a_body_without_a_query_is_refused(client, body):
    assert client.post("/api/sql", json=body).status_code == 400


def test_the_page_keeps_a_wrong_query_and_shows_text_as_text(client):
    reply = client.post("/sql", data={"query": "SELEC '</textarea><b>'"})
    assert reply.status_code == 400 and "syntax error" in reply.text
    assert "SELEC &#39;&lt;/textarea&gt;&lt;b&gt;&#39;</textarea>" in reply.text
    assert "<b>" not in reply.text


def test_a_link_fills_the_query_in_and_does_not_run_it(client):
    page = client.get("/sql", query_string={"query": "SELECT 1234 * 1001"}).text
    assert "SELECT 1234 * 1001" in page and "1235234" not in page


def test_a_download_guards_formulas_and_leaves_numbers(client):
    query = """SELECT '=1+1' AS "@name", -2 AS n, 'Żuk, a' AS t, NULL AS gap"""
    reply = client.post("/sql", data={"query": query, "format": "csv"})
    assert reply.text == """\ufeff'@name,n,t,gap\r\n'=1+1,-2,"Żuk, a",\r\n"""


def test_a_cut_answer_is_never_a_download(hosted):
    client = hosted(limits=Limits(query_rows=2)).test_client()
    reply = client.post("/sql", data={"query": "SELECT '<b>' FROM range(3)", "format": "csv"})
    assert reply.mimetype == "text/html" and "Only the first 2 rows" in reply.text
    assert reply.text.count("<td>&lt;b&gt;</td>") == 2
