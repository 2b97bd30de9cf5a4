import re
from urllib.parse import unquote, urljoin

from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.words.language import language
from dashboards.manual.manual_pages import FOLDER, pages, render
from tests.support import read


def test_headings_get_the_anchors_that_github_gives_them():
    page = render("x", "# Title\n## Winner held\n## `tortuga sql`, raw & adjusted\n## Winner held")
    assert [anchor for anchor, _ in page.sections] == [
        "winner-held",
        "tortuga-sql-raw--adjusted",
        "winner-held-1",
    ]
    assert '<h2 id="winner-held">' in page.html


def test_raw_html_and_script_links_stay_text():
    html = render("x", "<script>x</script>\n\n[a](javascript:x) <img src=x>").html
    assert "<script" not in html and "<img" not in html and "href" not in html


def test_a_column_with_no_heading_has_no_heading_cell():
    assert "<td></td>\n<th>b</th>" in render("x", "| | b |\n|---|---|\n| 1 | 2 |").html


def test_links_lead_to_pages_and_never_to_source_files():
    html = render("x", "[a](sql.md#views) [b](../setup.py) [c](https://a.example/b.md)").html
    assert '<a href="sql#views">a</a> <span>b</span> <a href="https://a.example/b.md">c</a>' in html


def test_the_contents_list_every_page(client):
    contents = client.get("/docs").text
    assert {"hosting", "api", "sql"} <= set(pages())
    assert all(f'href="/docs/{name}"' in contents for name in pages())


def test_every_link_and_picture_in_the_manual_leads_somewhere(client):
    broken = []
    for name, page in pages().items():
        for link in re.findall(r'(?:href|src)="(?!https?:)([^"]+)"', page.html):
            path, _, anchor = urljoin(f"/docs/{name}", link).partition("#")
            with client.get(path) as reply:
                if reply.status_code != 200 or (
                    anchor and f'id="{unquote(anchor)}"' not in reply.text
                ):
                    broken.append(f"{name}.md: {link}")
    assert not broken


def test_an_unknown_page_suggests_the_nearest_and_no_other_file_is_served(client):
    assert "Did you mean hosting?" in client.get("/docs/hostng").text
    for path in ("/docs/../README.md", "/docs/..%2fdashboards/static/logo.svg", "/docs/%00.png"):
        assert client.get(path).status_code == 404


def test_the_contents_open_with_the_first_game_and_go_reader_by_reader(client):
    contents = client.get("/docs").text.partition("<main")[2]
    marks = ["/docs/start", "For players", "/docs/recording", "For hosts", "/docs/hosting"]
    places = [contents.index(mark) for mark in [*marks, "For contributors", "/docs/methods"]]
    assert places == sorted(places)


def test_a_polish_reader_is_led_to_the_polish_page_and_the_rest_is_marked_english(client):
    polish = {"Accept-Language": "pl"}
    for path in ("/", "/docs", "/docs/hosting"):
        content = client.get(path, headers=polish).text.partition("<main")[2]
        assert re.search(r'href="(/docs/[^"]+)"', content)[1] == "/docs/po-polsku", path
    for name, code in (("hosting", "en"), ("po-polsku", "pl")):
        page = client.get(f"/docs/{name}", headers=polish).text
        assert f'<article class="card" lang="{code}">' in page
        assert ("Ta strona jest po angielsku" in page) == (code == "en")


def test_the_polish_page_uses_the_sites_labels_and_notes_that_it_reads():
    text = (FOLDER / "po-polsku.md").read_text("utf-8")
    labels = {" ".join(one.split()) for one in re.findall(r"\*\*([^*:]+)\*\*[ .,\n]", text)}
    said = {forms[0].partition(":")[0] for forms in language("pl").entries.values()}
    assert len(labels) > 10 and labels - said == {"PL", "EN"}
    game = replay(read(re.search(r"```text\n(.*?)```", text, re.S)[1]), stand_in())
    assert [player.ship for player in game.state().players] == [
        "Wreck Bay",
        "System Shell",
        "Mines",
    ]
