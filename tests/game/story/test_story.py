import pytest

from analyzer.game.actions import HIDDEN_VERBS, TABLE_VERBS
from analyzer.game.story import tell
from analyzer.game.story.history import influence_by_turn, key_moments, ledger, tenures
from analyzer.game.story.narrator import Narrator
from analyzer.game.story.summary import margin_sectors, summarise
from analyzer.game.story.timeline import Timeline
from analyzer.service.examples import add_examples
from tests.dashboards.replay.games import RESULT, simulated
from tests.support import CASES, FRIDAY, play

HEAD = "players: Ola, Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
MINED = HEAD + "Ola: move System Shell; buy Drifting Mines; move T4; lay mine\n"
PSYCHIC = HEAD + "Ola: move System Shell; buy Psychokinetic\nMarek: move T1; gain 1\n"
VALID = sorted((CASES / "valid").glob("*.txt"))


def told(text):
    return [(line.kind, line.text) for line in tell(play(text))]


@pytest.mark.parametrize(
    ("log", "sentence"),
    [
        (
            MINED + "Marek: move T4, System Shell",
            "Marek flies through T4 and hits Ola's mine: one System Failure. "
            "Marek flies on to System Shell.",
        ),
        (
            MINED + "Marek: conquer T4",
            "Marek flies to T4 and hits Ola's mine: one System Failure. Marek conquers it.",
        ),
        (
            HEAD + "Ola: conquer Wreck Bay",
            "Ola flies through T1 (route inferred) to Wreck Bay and conquers it.",
        ),
        (HEAD + "Ola: conquer T1\nMarek: conquer T1", "Marek flies to T1 and takes it from Ola."),
        (HEAD + "Ola: attack Marek lost", "Ola attacks Marek in Tortuga and loses."),
        (HEAD + "Ola: move T1\nMarek: attack Ola won", "Marek flies to T1, attacks Ola and wins."),
        (HEAD + "Ola: conquer Bay; sabotage Marek", "Ola sabotages Marek: one System Failure."),
        (HEAD + "Ola: buy 2x Cutter, ?", "Ola buys 2 × Cutter and an unnoted card."),
        (
            HEAD + "Ola: move Shell; buy Drifting Mines",
            "Ola buys Drifting Mines and takes 2 mine tokens.",
        ),
        (HEAD + "Ola: move T1; hunt", "Ola hunts down a monster in T1."),
        (HEAD + "Ola: push Marek to T3", "Marek is pushed to T3."),
        (HEAD + "Ola: inflict Marek", "Ola inflicts one System Failure on Marek."),
        (HEAD + "Ola: receive Extract from Marek", "Ola receives Extract from Marek."),
        (HEAD + "Ola: conquer T1; release T1", "Ola no longer controls T1."),
        (HEAD + "Ola: ?", "Ola takes a turn that nobody noted."),
        (
            PSYCHIC + "Ola: unleash Marek won losing Extract",
            "Ola unleashes a monster on Marek: the monster wins. Marek loses Extract for good.",
        ),
    ],
)
def test_an_action_in_words(log, sentence):
    assert told(log)[-1] == ("action", sentence)


def test_comments_warnings_corrections_and_irregular_actions_stand_in_place():
    lines = told(
        HEAD + "Ola: spend mineral  # from where?\nMarek: sabotage Ola!\nscore: Ola 2\nOla: pass"
    )
    assert [kind for kind, _ in lines] == [
        *("action", "warning", "comment"),
        *("action", "irregular", "sheet", "correction"),
        "action",
    ]
    assert lines[2][1] == "from where?"
    assert lines[5][1] == "Score sheet: Ola 2."


def test_a_turns_gist_tells_the_sectors_taken_from_one_rival_together():
    game = play(HEAD + "Ola: conquer T1; conquer T2\nMarek: conquer T1; conquer T2; conquer T3")
    events = [event for step in game.steps() if step.turn == 2 for event in step.events]
    gist = Narrator(game.log.header.players).gist(1, events)
    assert gist == "Marek conquers T3 and takes T1 and T2 from Ola."


def test_every_action_has_words_of_its_own():
    games = [play(path.read_text(encoding="utf-8")) for path in VALID]
    games += [simulated(5), simulated(3, bots=("random",))]
    verbs = set()
    for game in games:
        lines = [line for line in tell(game) if line.kind in ("action", "hidden", "sheet")]
        assert [line.step for line in lines] == list(range(1, game.log.action_count + 1))
        assert not [line.text for line in lines if "changes nothing here" in line.text]
        verbs |= {action.verb for action in game.log.actions()}
    assert len(verbs) > 0.8 * (len(TABLE_VERBS) + len(HIDDEN_VERBS))


def test_a_hidden_action_in_a_table_log_is_told_as_changing_nothing():
    assert "changes nothing" in told(HEAD + "Ola: play Extract")[0][1]


def test_a_right_to_left_name_cannot_turn_its_sentence():
    text = told(HEAD.replace("Ola", "שרה") + "שרה: pass")[0][1]
    assert text == "\u2068שרה\u2069 passes."


@pytest.mark.parametrize("path", VALID, ids=lambda path: path.stem)
def test_the_ledger_and_the_charts_agree_with_the_board_on_every_turn(path):
    game = play(path.read_text(encoding="utf-8"))
    entries, held, names = ledger(game), tenures(game), game.log.header.players
    for state, totals in zip(game.states(), influence_by_turn(game), strict=True):
        for seat, player in enumerate(state.players):
            so_far = [one for one in entries if one.seat == seat and one.turn <= state.turn]
            assert sum(one.change for one in so_far) == player.influence == totals[seat]
            assert not so_far or so_far[-1].total == player.influence
        holders = {
            one.sector: names[one.seat]
            for one in held
            if one.taken <= state.turn and (one.lost is None or state.turn < one.lost)
        }
        assert holders == {one.name: one.controller for one in state.sectors if one.controller}


def test_the_ledger_names_each_cause():
    game = play(
        HEAD + "Ola: conquer T1; hunt Kraken; scrap Kraken +3\n"
        "Marek: attack Ola won; conquer\nscore: Ola 5"
    )
    assert [(one.seat, one.change, one.total, one.cause) for one in ledger(game)] == [
        (0, 1, 1, "Took T1"),
        (0, 3, 4, "Removed Kraken"),
        (0, -1, 3, "Lost a fight to Marek"),
        (1, 2, 2, "Beat Ola"),
        (0, -1, 2, "Lost T1"),
        (1, 1, 3, "Took T1"),
        (0, 3, 5, "Score sheet correction"),
    ]


def test_key_moments_are_wreck_bay_the_lead_and_the_end():
    game = play(
        HEAD + "Ola: conquer Bay\nMarek: gain 2\nOla: gain 1\nMarek: conquer Bay\n"
        "Ola: release Bay\nend:"
    )
    assert [(one.turn, one.text) for one in key_moments(game)] == [
        (1, "Ola takes Wreck Bay"),
        (1, "Ola leads, 2 to 0"),
        (4, "Marek takes Wreck Bay"),
        (4, "Marek leads, 4 to 1"),
        (5, "Marek loses Wreck Bay"),
        (5, "The end"),
    ]


@pytest.mark.parametrize(
    ("rival", "margins"), [(14, ["Wreck Bay", "T1"]), (13, ["Wreck Bay"]), (12, [])]
)
def test_a_sector_is_the_margin_if_the_winner_needed_it(rival, margins):
    game = play(HEAD + f"Ola: conquer T1; conquer Bay\nend: Ola 15, Marek {rival}")
    assert margin_sectors(game) == margins
    assert summarise(game)[-1].startswith(("No single", "None of")) == (not margins)


def test_the_summary_and_the_statistics_agree_on_the_margin(store):
    add_examples(store)
    decided = store.query("SELECT game_id, sector FROM sectors WHERE decided").to_pylist()
    summed_up = {
        (stored.id, sector)
        for stored in store.stored_games()
        for sector in margin_sectors(stored.replay()) or ()
    }
    assert summed_up == {(row["game_id"], row["sector"]) for row in decided} != set()


@pytest.mark.parametrize(
    ("log", "verdict"),
    [
        (FRIDAY, "Ola won with 15 influence, 3 ahead of Zosia."),
        (RESULT, "Ola won with 15 influence, 1.5 ahead of Zosia."),
        (
            HEAD + "Ola: gain 5\nMarek: conquer Tortuga",
            "Ola won with 5 influence, 2 ahead of Marek, after Marek conquered Tortuga.",
        ),
        (HEAD + "end: Ola 15, Marek 15", "Ola and Marek shared the win with 15 influence."),
        (HEAD + "winner: Ola\nend: Ola 3, Marek 4", "Ola won with 3 influence, 1 behind Marek."),
        (HEAD + "winner: Marek", "Marek won."),
    ],
)
def test_the_verdict(log, verdict):
    assert (
        summarise(play(log if "end:" in log or "winner" in log else log + "\nend:"))[0] == verdict
    )


@pytest.mark.parametrize(
    ("log", "sentence"),
    [
        ("Ola: pass\nend: Ola 15, Marek 3", "All of that comes from the score sheet"),
        (
            "Ola: conquer T1; gain 4\nend: Ola 15, Marek 3",
            "Sectors gave 1 of that, and tokens 4. The score sheet adds 10, whose source was not",
        ),
        ("Ola: conquer T1; conquer Bay\nend: Ola 2, Marek 0", "sectors alone are worth 3"),
    ],
)
def test_what_only_the_score_sheet_knows_is_not_called_tokens(log, sentence):
    assert sentence in summarise(play(HEAD + log))[1]


def test_no_sector_is_the_margin_of_a_winner_who_was_behind():
    game = play(HEAD + "winner: Ola\nend: Ola 8, Marek 13\nholds: Ola Wreck Bay")
    assert margin_sectors(game) == [] and "did not have the most" in summarise(game)[-1]


def test_a_result_does_not_claim_what_it_did_not_note():
    assert "cannot say" in summarise(play(HEAD + "winner: Marek"))[-1]
    assert "not noted" in summarise(play(HEAD + "end: Ola 15, Marek 14"))[-1]


def test_every_step_has_one_address():
    timeline = Timeline(simulated(2))
    assert timeline.first > 0
    for step in range(timeline.first, timeline.last + 1):
        assert timeline.step_of(*timeline.place_of(step)) == step


def test_influence_that_only_the_sheet_knows_may_be_a_sector_that_was_the_margin():
    head = "players: Ola, Marek\nsectors: Wreck Bay\nOla: gain 9\nMarek: gain 9\n"
    close, clear = (summarise(play(f"{head}end: Ola 15, Marek {n}"))[-1] for n in (14, 9))
    assert "None of the sectors noted" in close and "No single sector" in clear
