"""Packs drawn from the whole vocabulary give sound games. `RANDOM_PACKS=200` tries more."""

import os
from contextlib import suppress
from random import Random

import pytest

from analyzer.game.cards.effect_words import effect_words
from analyzer.game.cards.effects import STEPS
from analyzer.game.cards.qualifiers import CONDITIONS, COUNTS, TRIGGERS
from analyzer.game.map import PLACES, map_of
from analyzer.game.names import PSYCHOKINETIC, SPECIAL_SECTORS, T_SECTORS
from analyzer.game.pack import GUESSED_ABILITIES, Ability, Pack
from analyzer.game.story import tell
from analyzer.packs import checked_pack, stand_in
from analyzer.packs.maps import read_map
from analyzer.problems import Refusal
from analyzer.sim.lineup import Lineup
from benchmarks.full_games import check_games, game_number

SEEDS = range(int(os.environ.get("RANDOM_PACKS", "6")))
KINDS = [kind for kind in STEPS if kind != "psychokinetic"]


def effect(dice, triggers):
    def filled(term):
        form = term.form.replace("SECTOR", dice.choice(SPECIAL_SECTORS))
        return form.replace("N", str(dice.randint(1, 3)))

    def step():
        term = STEPS[dice.choice(KINDS)]
        counted = "N" in term.form and dice.random() < 0.2
        return (
            f"{filled(term)} {dice.choice(list(COUNTS.values())).form}" if counted else filled(term)
        )

    def clause():
        when = dice.choice([*(f"{one.form}: " for one in triggers), "", "", ""])
        test = f"if {filled(dice.choice(list(CONDITIONS.values())))}: " * (dice.random() < 0.2)
        counts = dice.choice([[1], [1], [2], [1, 2]])
        return when + test + " or ".join(" and ".join(step() for _ in range(n)) for n in counts)

    return "; ".join(clause() for _ in range(dice.randint(1, 2)))


def usual_map(dice, players):
    """Any ring and places that the check lets through. Either may be left out."""
    while True:
        sectors = dice.sample(T_SECTORS, dice.randint(0, 6))
        ring = [f"{name} {dice.choice(['', 'trade', 'turret'])}" for name in sectors]
        places = dice.sample(list(PLACES), dice.choice([0, 4, 4, 6, 6]))
        with suppress(Refusal):
            return read_map(players, ", ".join(ring), ", ".join(places))


def random_pack(seed):
    """Each card keeps the stand-in's effect too, so that bots have the means to end a game."""
    dice, base = Random(seed), stand_in()
    cards = [
        card._replace(effect=f"{card.effect}; {effect(dice, TRIGGERS.values())}")
        if card.name == PSYCHOKINETIC or dice.random() < 0.8
        else card
        for card in base.cards
    ]
    abilities = {sector: Ability(effect(dice, ())) for sector in GUESSED_ABILITIES}
    maps = {players: usual_map(dice, players) for players in range(2, 6)}
    return checked_pack(Pack(f"random-{seed}", base.figures, cards, abilities, maps).to_data())


def test_the_packs_hold_the_whole_vocabulary_and_all_of_it_reads_back():
    effects = [card.effect for seed in SEEDS for card in random_pack(seed).cards]
    for term in (*STEPS.values(), *CONDITIONS.values(), *COUNTS.values(), *TRIGGERS.values()):
        words = term.form.replace("SECTOR", "N").split("N")
        assert any(all(word in text for word in words) for text in effects), term.form
    assert all(effect_words(text).endswith(".") for text in effects)


@pytest.mark.parametrize("seed", SEEDS)
def test_games_end_replay_from_parquet_keep_every_piece_and_export_alike(seed, store):
    # Games 8 to 15 may seat the random bot, and 12 to 15 are Great Hunts.
    seen = check_games(store, random_pack(seed), seed, [seed % 8, 8 + (seed + 3) % 8])
    assert seen["cut off"] == 0


def test_a_usual_map_cuts_no_sector_off():
    base, dice = stand_in(), Random(1)
    for number in range(200):
        pack = Pack("mapped", base.figures, base.cards, maps={3: usual_map(dice, 3)})
        header = Lineup(3, SPECIAL_SECTORS * (number % 2)).header(1, number, pack)
        board = map_of(header.sectors, header.ring)
        assert all(board.routes(0, at) for at in range(len(board.names))), pack.maps


def test_bots_use_the_new_effects_and_the_story_tells_them():
    games = [game_number(random_pack(seed), seed, 3).replay for seed in range(3)]
    verbs = {action.verb for game in games for action in game.log.actions()}
    assert verbs >= {"copy", "gain mineral", "lower defence"}
    assert not [line for game in games for line in tell(game) if "nothing here" in line.text]
