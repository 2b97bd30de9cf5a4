import re

import pytest

from analyzer.game.actions import NOBODY, Action
from analyzer.game.cards import new_game
from analyzer.game.cards.secrecy import EVERYTHING
from analyzer.game.cards.view import view_of
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.sim.bots import BOTS, PLANNING, find_bot
from analyzer.sim.chance import Chance, Dice, imagine
from analyzer.sim.experiments.trials import give_sector
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.sim.sight import Sight
from benchmarks.bots import VERBS, duel, games, portrait
from benchmarks.full_games import census
from tests.support import ROOT

HEADER = Lineup(players=2).header(1, 0)


@pytest.fixture(scope="module")
def decisions():
    """Positions from a five-player game, with every kind of decision that it had."""
    (played,) = games(Lineup(players=5), 1, 2)
    return [
        game.copy()
        for number, game in played.replay.walk()
        if game.decider != NOBODY
        and len(game.legal_actions()) > 1
        and number % (41 if game.pending.kind == "turn" else 3) == 0
    ]


@pytest.mark.parametrize("name", BOTS)
def test_a_bots_choice_does_not_depend_on_what_it_cannot_see(name, decisions):
    for game in decisions[:: 3 if name == "searcher" else 1]:
        seat, other = game.decider, imagine(game, game.decider, Dice(99))
        assert view_of(other, EVERYTHING) != view_of(game, EVERYTHING)
        first, second = (
            BOTS[name](Dice(1)).choose(Sight(one, seat), one.legal_actions())
            for one in (game, other)
        )
        assert first == second


def test_an_imagined_game_keeps_what_is_seen_and_nothing_of_what_is_hidden(decisions):
    for game in decisions:
        seat, other = game.decider, imagine(game, game.decider, Dice(99))
        assert (view_of(other, seat), census(other)) == (view_of(game, seat), census(game))
        first, second = (view_of(imagine(one, seat, Dice(1)), EVERYTHING) for one in (game, other))
        assert first == second


@pytest.mark.parametrize("bot", PLANNING)
def test_a_planning_bot_beats_random(bot):
    assert duel(bot, "random", 20, 1)[0] >= 0.9


def test_each_planning_bot_does_the_most_of_its_own_plan():
    done = {verb: dict.fromkeys(PLANNING, 0) for verb in ("conquer", "hunt", "attack", "buy")}
    for played in games(Lineup(players=4), 20, 1):
        for turn in played.log.turns[1:]:
            for action in turn.actions:
                if action.verb in done:
                    cost = stand_in().card(action.cards[0]).cost if action.verb == "buy" else 1
                    done[action.verb][played.log.header.bots[turn.seat]] += cost
    assert tuple(max(counts, key=counts.get) for counts in done.values()) == PLANNING


def test_default_five_player_games_have_both_endings_and_every_kind_of_action():
    shares, rounds, _ = portrait(5, 60, 1)
    assert min(shares[what] for what in ("influence", "tortuga", *VERBS)) >= 0.05
    assert sum(8 <= one <= 16 for one in rounds) > len(rounds) / 2


def turn_in(sector, players):
    """The first player is to start a turn in a sector of their own."""
    header = Lineup(players, (sector,)).header(1, 0)
    game, chance = new_game(header, stand_in()), Chance(1, players)
    while not game.between_turns:
        game.apply(chance.outcome(game))
    give_sector(game.board, sector, 0)
    game.board.players[0].ship = game.board.sector(sector).number
    game.end_turn()
    game.begin_turn(0)
    return game


def moves_of(game, bot):
    bot, chance, moves = BOTS[bot](Dice(1)), Chance(1, len(game.crews)), []
    while not game.between_turns and game.decider in (0, NOBODY):
        if game.decider == NOBODY:  # such as the card that fills a market again
            game.apply(chance.outcome(game))
        else:
            moves.append(bot.choose(Sight(game, 0), game.legal_actions()))
            game.apply(moves[-1])
    return moves


@pytest.mark.parametrize("bot", PLANNING)
def test_early_sabotage_goes_to_the_better_deck_and_late_sabotage_to_the_leader(bot):
    for tokens, victim in ((0, 2), (11, 1)):
        game = turn_in("Wreck Bay", 3)
        give_sector(game.board, "T1", 1)
        give_sector(game.board, "T2", 1)
        game.board.players[1].tokens = tokens
        game.board.players[2].cards["Frigate"] = 1
        assert Action("sabotage", victim) in moves_of(game, bot)


@pytest.mark.parametrize("bot", PLANNING)
def test_a_bot_buys_in_vortex_before_it_jumps(bot):
    game = turn_in("Vortex", 2)
    for market in game.markets:  # or a bot may rightly keep its crypto for where it lands
        market.face_up.clear()
    game.markets[game.player.ship].face_up[:] = ["Wormhole", "Wormhole"]
    game.crews[0].hand[:] = ["Freighter", "Extract", "Extract", "Frigate"]
    verbs = [move.verb for move in moves_of(game, bot)]
    assert verbs.index("buy") < verbs.index("use ability") == verbs.index("push") - 1


def test_the_searcher_plays_a_whole_game():
    assert play_game(HEADER, stand_in(), ("searcher", "random"), 1).winners == (0,)


def test_the_manuals_own_bot_plays(tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    (tmp_path / "my_bots.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])
    monkeypatch.syspath_prepend(tmp_path)
    game = play_game(HEADER, stand_in(), ("my_bots:Grabber", "random"), 1)
    assert game.winners == (0,)


class Cheat:
    def __init__(self, dice):
        pass

    def choose(self, sight, actions):
        actions.append(Action("gain", amount=15))
        return actions[-1]


class Broken(Cheat):
    def choose(self, sight, actions):
        return actions[99]


class Fussy(Cheat):
    def __init__(self):
        pass


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("huntr", "Did you mean hunter?"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        ("os:getcwd", "not a class with a method"),
        ("tests.sim.test_bots:Cheat", "must return one of the actions"),
        ("tests.sim.test_bots:Broken", r"IndexError.*test_bots.py, line \d+"),
        ("tests.sim.test_bots:Fussy", "TypeError"),
    ],
)
def test_a_faulty_bot_is_refused_with_the_reason(name, said):
    with pytest.raises(Refusal, match=said):
        play_game(HEADER, stand_in(), (name, "random"), 1)


def test_a_name_imports_nothing_unless_that_is_allowed():
    with pytest.raises(Refusal, match="There is no bot"):
        find_bot("tests.sim.test_bots:Cheat")
