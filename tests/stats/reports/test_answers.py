"""What the answers say, on games worked out by hand."""

import pytest

from analyzer.stats import topics
from analyzer.stats.estimators.estimates import rate
from analyzer.stats.estimators.tried import Change, Tried
from analyzer.stats.labels import opening_words
from analyzer.stats.reports.parts import rate_cell
from analyzer.store import Filters
from benchmarks.stats_truth import as_logs
from tests.support import add

ALL = Filters()
HEAD = "players: Ola, Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"


def results(count, marek, holds):
    return "\n".join(
        f"{HEAD}ref: {marek} {holds} {n}\nend: Ola 15, Marek {marek}\nholds: {holds}\n"
        for n in range(count)
    )


def tried(over_lost, over_paid, margin=0.02):
    changes = [Change(one, one - margin, one + margin) for one in (over_lost, over_paid)]
    return Tried(
        "x", 2000, 4, "4", "ours", ["greedy"], 0.3, 0.3 - over_lost, 0.3 - over_paid, *changes
    )


def test_a_comparison_has_both_counts_and_leaves_out_a_side_with_few_games(store):
    add(store, results(10, 14, "Ola Wreck Bay") + "\n" + results(2, 3, "Ola Mines"))
    report = topics.about_sector(store, ALL, "Wreck Bay").report
    assert "Mines" not in report.answer + report.findings[0].answer
    assert "too few games to compare" in report.findings[0].answer
    add(store, results(9, 4, "Ola Mines"))
    assert (
        "For Mines it was 0 of 11 games."
        in topics.about_sector(store, ALL, "Wreck Bay").report.findings[0].answer
    )


def test_a_tie_is_told_as_a_tie(store):
    add(store, results(10, 14, "Ola Wreck Bay, Ola Mines"))
    add(store, f"{HEAD}Ola: buy Skiff\nMarek: move T1; buy Cutter\nOla: gain 15\n")
    assert "(10 of 11 games) are level" in topics.about_sectors(store, ALL).report.answer
    assert "are Cutter and Skiff, each" in topics.about_cards(store, ALL).report.answer
    assert (
        "turn 1 are “buy in Tortuga” and “buy in a T sector”, each"
        in topics.about_openings(store, ALL).report.answer
    )
    assert (
        "“Marek” and “Ola” are level"
        in topics.about_anything(store, ALL, "games", "player").report.answer
    )


def test_a_sector_that_nobody_held_gets_a_sentence(store):
    add(store, results(40, 14, "nobody Wreck Bay"))
    answer = topics.about_sector(store, ALL, "Wreck Bay")
    assert answer.report.answer.endswith("Nobody has ended a game holding it.")
    assert answer.result.effect.verdict == "too few" and all(
        one.answer for one in answer.report.findings
    )


@pytest.mark.parametrize(
    ("experiment", "cause", "reconciled"),
    [
        (None, "Only an experiment can show that.", "where holders already stand"),
        (
            tried(0.01, 0),
            "For bots, holding it made no clear difference.",
            "where holders already stand",
        ),
        (tried(0.01, 0, 0.1), "The experiment with bots was too small", "holders already stand"),
        (tried(0.4, 0.3), "For bots, holding it does bring wins.", "disagree with the experiment"),
    ],
)
def test_the_three_questions_are_kept_apart_and_reconciled(store, experiment, cause, reconciled):
    add(store, as_logs("leaders take it", 300, seed=1))
    report = topics.about_sector(store, ALL, "Wreck Bay", 4, experiment).report
    _, holders, because = (one.answer for one in report.findings)
    assert "perhaps only because they were already doing well" in report.answer
    assert holders.startswith("Yes.") and because.startswith(cause) and reconciled in because
    assert "are only results, so their cards, System Failures and unnoted sectors" in because


def test_a_sector_that_stands_out_is_set_beside_equal_influence(store):
    add(store, as_logs("planted effect", 400, seed=1))
    assert topics.about_sectors(store, ALL).report.sections[1].finding == (
        "Players won more than expected with “Wreck Bay”. "
        "That is beside a player with as much influence from elsewhere."
    )


def test_one_figure_has_one_value_and_one_interval(corpus):
    store = corpus[0]
    explored = {
        one.label: one.figure
        for one in topics.about_anything(store, ALL, "win-share", "player").result.groups
    }
    for one in topics.about_players(store, ALL).result.players[:6]:
        own = topics.about_player(store, ALL, one.player).result
        assert own.rating == one.rating == own.history[-1].rating
        for other in (explored[one.player], own.against_par):
            assert (other.low, other.high) == pytest.approx(
                (one.against_par.low, one.against_par.high)
            )
    ranked = topics.about_sectors(store, ALL, 6).result.sectors[0]
    by_round = topics.about_sector(store, ALL, ranked.sector).result.effects
    assert (
        [one.adjusted for one in by_round if one.round == 6] == [ranked.effect.adjusted] != [None]
    )


def test_what_is_left_out_is_counted(store, client):
    add(store, f"{HEAD}Ola: buy Skiff; gain 15\n")
    add(store, "\n".join(f"players: Iga, Guest {n}\nwinner: Iga\n" for n in range(103)))
    assert "1 game was over by round 4" in client.get("/stats/cards").text
    assert "1 more game ended in round 1" in client.get("/stats/openings").text
    assert "These are the first 100 of 103." in client.get("/players/Iga").text
    assert "Counted: 1 table log." in client.get("/players/Ola").text
    assert "are shown, of 106." in client.get("/explore").text


def test_a_rare_thing_is_not_shown_as_never():
    assert [rate_cell(rate(count, 200)).text for count in (0, 1, 199)] == ["0%", "<1%", ">99%"]


def test_a_sectors_page_counts_the_games_that_cannot_tell(store, client):
    add(store, results(3, 2, "Ola Wreck Bay"))
    add(store, f"{HEAD}winner: Ola\n\nplayers: Ola, Iga\nwinner: Iga\n")
    page = client.get("/stats/sectors/wreck-bay").text
    assert "Wreck Bay was not the margin of victory in any of 3 games." in page
    assert "1 more game lacks its final holder or a score." in page
    assert "Left out: 1 game not known to have this sector." in page


def test_a_guests_one_win_does_not_pass_for_the_groups_best(store):
    wins = ["Ola"] * 6 + ["Marek"] * 5
    add(store, "\n".join(f"{HEAD}ref: {n}\nwinner: {name}\n" for n, name in enumerate(wins)))
    add(store, "players: Ola, Marek, Guest\nwinner: Guest\n")
    report = topics.about_anything(store, ALL, "win-share", "player").report
    assert report.answer.startswith("“Ola” did best") and "1 group has fewer" in report.remarks[0]
    assert [row[0].text for row in report.sections[0].rows] == ["Guest", "Ola", "Marek"]
    assert topics.about_players(store, ALL).report.answer == (
        "Ola has the highest rating, and won 6 of 12 games. "
        "That leaves aside Guest, with fewer than 10 games."
    )


def test_every_stored_opening_can_be_translated(corpus):
    names = corpus[0].query("SELECT DISTINCT unnest([opening_1, opening_2, opening_3]) FROM seats")
    deeds = {deed for name in names[0].drop_null().to_pylist() for deed in name.split(" + ")}
    assert len(deeds) > 8
    for deed in deeds:
        assert opening_words(deed) == deed and opening_words(deed).source != "{_0}", deed
