import io

from analyzer.game.figures import FIGURES
from analyzer.game.pack import SOURCES
from analyzer.packs import stand_in
from tests.cli.test_pack_command import CLOSE
from tests.support import add


def test_every_rule_figure_and_card_is_shown_with_its_source(client):
    rules = client.get("/api/rules").json["rules"]
    assert {f"E{number}" for number in range(1, 17)} <= {rule["label"] for rule in rules}
    assert {rule["source"] for rule in rules} == set(SOURCES) - {"box"}
    page = client.get("/rules").text
    assert all(f'id="{key}"' in page for key in FIGURES)
    assert all(f"<bdi>{card.name}</bdi>" in page.replace("&#39;", "'") for card in stand_in().cards)


def test_a_figure_is_corrected_in_the_browser(page, serve, app, store):
    (game,) = add(store, CLOSE)
    page.goto(serve(app) + "/rules")
    page.get_by_label("Influence for controlling Wreck Bay", exact=True).fill("3")
    page.get_by_label("Our box agrees: Influence for controlling Mines").check()
    page.get_by_role("button", name="See what would change").click()
    page.get_by_text("The win goes to Ola, not Ola and Marek.").wait_for()
    assert store.default_pack().name == "stand-in"
    page.get_by_role("button", name="Save, and read stored games again").click()
    page.get_by_text("Stored games read again: 1.").wait_for()
    figures = store.default_pack().figures
    assert [figures[f"influence_{key}"] for key in ("wreck_bay", "mines", "vortex")] == [
        (3, "box"),
        (2, "box"),
        (2, "assumed"),
    ]
    assert store.game(game).replay().state().winners == ["Ola"]


def test_the_preview_names_each_figure_once_and_played_games_first(client, store):
    (example,) = add(store, f"origin: example\n{CLOSE.strip()}")
    (played,) = add(store, CLOSE)
    form = {"name": "ours", "influence_wreck_bay": "3", "influence_mines": "2"}
    page = client.post("/rules/figures", data=form | {"checked": "influence_mines"}).text
    assert page.count("Influence for controlling Wreck Bay") == 1
    assert "Mines: still 2, and no longer only assumed" in page
    assert page.index("Save for new logs only") < page.index(played) < page.index(example)


def test_a_bad_figure_keeps_the_form_and_saves_nothing(client, store):
    form = {"name": "ours", "influence_t1": "1.5", "influence_t2": "7", "confirm": "all"}
    answer = client.post("/rules/figures", data=form)
    assert answer.status_code == 400
    assert "must be a whole number" in answer.text
    assert 'name="influence_t2" value="7"' in answer.text
    assert store.default_pack().name == "stand-in"


def test_a_template_goes_out_and_comes_back_with_its_text_as_text(client, store):
    typed = client.get("/rules/template.csv").data.replace(b"Moray", b"<i>Moray")
    answer = client.post(
        "/rules/packs", data={"file": (io.BytesIO(typed), "p.csv")}, follow_redirects=True
    )
    assert "&lt;i&gt;Moray" in answer.text
    assert [pack.name for pack in store.packs()] == ["our-box", "stand-in"]
    refused = client.post("/rules/packs", data={"file": (io.BytesIO(b"%PDF-1.4"), "p.csv")})
    assert (refused.status_code, "a PDF" in refused.text) == (400, True)
