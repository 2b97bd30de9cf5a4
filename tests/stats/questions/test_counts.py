"""Each SQL aggregate, against a plain count over the replayed games."""

from statistics import mean

import pytest

from analyzer.game import events as ev
from analyzer.game.cards.events import Drew, Offered
from analyzer.game.names import SECTORS
from analyzer.stats import topics
from analyzer.store import Filters
from tests.stats.plain import check, finished, people, seats_of
from tests.support import add

ALL = Filters()


@pytest.fixture
def games(corpus):
    return finished(corpus[1])


@pytest.fixture
def logged(games):
    return [game for game in games if game.logged]


def decided(game, sector):
    holder, scores = game.result.holds[sector], list(game.result.scores)
    if holder not in game.result.winners:
        return False
    if scores[holder] < max(scores):
        return False
    without = scores.pop(holder) - game.replay.pack.influence[sector]
    return not all(without > score for score in scores)


def check_sector(entry, games, sector):
    noted = [game for game in games if sector in game.result.holds]
    check(entry["decided"], [decided(game, sector) for game in noted])
    check(
        entry["winner_held"], [game.result.holds[sector] in game.result.winners for game in noted]
    )
    check(entry["held"], [game.result.holds[sector] >= 0 for game in noted])
    check_effect(entry["effect"], games, sector)


def check_effect(effect, games, sector):
    holders = [(game, game.holder(sector, effect["round"])) for game in games]
    check(effect["raw"], [game.above_par([at]) for game, at in holders if at not in (None, -1)])


@pytest.mark.parametrize(
    "filters", [ALL, Filters("example"), Filters("simulated"), Filters(players=3)]
)
def test_all_sectors(corpus, games, filters):
    games = [
        game
        for game in games
        if filters.origin in ("all", game.header.origin) and filters.players in (None, game.count)
    ]
    report = topics.about_sectors(corpus[0], filters, 5).to_json()
    assert report["games"] == len(games) and {one["sector"] for one in report["sectors"]} == set(
        SECTORS
    )
    for entry in report["sectors"]:
        check_sector(entry, games, entry["sector"])


@pytest.mark.parametrize("sector", ["Wreck Bay", "T2"])
def test_one_sector(corpus, games, sector):
    report = topics.about_sector(corpus[0], ALL, sector).to_json()
    check_sector(report, games, sector)
    for effect in report["effects"]:
        check_effect(effect, games, sector)
        nobody = sum(game.holder(sector, effect["round"]) == -1 for game in games)
        assert effect["left_out"]["nobody_held"] == nobody
        assert effect["games"] + sum(effect["left_out"].values()) == report["on_map"]
    for entry in report["by_players"]:
        check_sector(entry, [game for game in games if game.count == entry["players"]], sector)
    takings = [
        [
            (at, e.controller)
            for at, e in game.events
            if type(e) is ev.ControlChanged and e.sector == sector and e.controller >= 0
        ]
        for game in games
        if game.has(sector)
    ]
    taken = [one for one in takings if one]
    changes = [sum(one[n][1] != one[n - 1][1] for n in range(1, len(one))) for one in taken]
    check(report["first_taken"]["ever"], map(bool, takings))
    check(report["first_taken"]["round"], [one[0][0] for one in taken])
    check(report["changes"]["times"], changes)
    check(report["changes"]["ever"], map(bool, changes))
    assert report["holders"]
    for person in report["holders"]:
        noted = [game for game in games if game.holder(sector, 4) is not None]
        for side, holds in (("with", True), ("without", False)):
            seats = [
                (
                    g,
                    [
                        at
                        for at in seats_of(g, person["player"])
                        if (g.holder(sector, 4) == at) == holds
                    ],
                )
                for g in noted
            ]
            check(person[side], [game.above_par(own) for game, own in seats if own])


def test_sabotage_and_system_failures(corpus, games):
    report = topics.about_sector(corpus[0], ALL, "Wreck Bay").to_json()
    games = [game for game in games if game.has("Wreck Bay")]
    check(report["sabotage"]["per_game"], [len(game.of(ev.Sabotaged)) for game in games])
    check(report["sabotage"]["games"], [bool(game.of(ev.Sabotaged)) for game in games])
    trailing, aim = [], []
    for game in games:
        scores, hits = [0] * game.count, []
        for _, event in game.events:
            if type(event) is ev.InfluenceChanged:
                scores[event.seat] = event.total
            elif type(event) is ev.Sabotaged:
                rivals = scores[: event.seat] + scores[event.seat + 1 :]
                behind = event.victim != event.seat and scores[event.victim] < max(rivals)
                choice = event.victim != event.seat and len(set(rivals)) > 1
                hits.append((behind, choice, rivals.count(max(rivals)) / len(rivals)))
        trailing += [mean(behind for behind, _, _ in hits)] if hits else []
        aimed = [1 - behind - chance for behind, choice, chance in hits if choice]
        aim += [mean(aimed)] if aimed else []
    check(report["sabotage"]["targets"]["trailing"], trailing)
    check(report["sabotage"]["aim_at_leader"], aim)

    def victims(game, until=999):
        return [one.seat for one in game.of(ev.CardGained, until) if one.card == "System Failure"]

    failures = report["failures"]
    dry = [
        [state.round for state in game.states if not state.banks.system_failures] for game in games
    ]
    check(failures["bank_dry"], map(bool, dry))
    check(failures["bank_dry_round"], [rounds[0] for rounds in dry if rounds])
    check(
        failures["early"]["raw"],
        [g.above_par(set(victims(g, 4))) for g in games if g.after(4) and victims(g, 4)],
    )
    for group, sizes in zip(failures["in_all"], ([0], [1, 2], range(3, 99)), strict=True):
        seats = [(g, [at for at in g.seats if victims(g).count(at) in sizes]) for g in games]
        check(group["against_par"], [game.above_par(own) for game, own in seats if own])


def test_mines_and_psychokinetic(corpus, games):
    shell = topics.about_sector(corpus[0], ALL, "System Shell").to_json()["shell"]
    games = [game for game in games if game.has("System Shell")]
    for kind, count in {
        "mine laid": lambda game: len(game.of(ev.MineLaid)),
        "mine hit": lambda game: len(game.of(ev.MineHit)),
        "herd": lambda game: len(game.of(ev.Herded)),
        "summon": lambda game: len(game.of(ev.Summoned)),
        "unleash": lambda game: sum(one.monster for one in game.of(ev.Fought)),
        "survey": lambda game: sum(one.surveyed for one in game.of(ev.Scouted)),
    }.items():
        check(shell["uses"][kind]["per_game"], map(count, games))
        check(shell["uses"][kind]["games"], [count(game) > 0 for game in games])
    mined = [game for game in games if game.of(ev.MineLaid)]
    check(shell["mines_that_hit"], [len(g.of(ev.MineHit)) / len(g.of(ev.MineLaid)) for g in mined])


def test_cards(corpus, logged):
    cards = topics.about_cards(corpus[0], ALL).to_json()["cards"]
    assert {one.card for game in logged for one in game.got()} - {"?"} <= {
        one["card"] for one in cards
    }
    full = [game for game in logged if game.header.detail == "full"]
    for entry in cards:
        card = entry["card"]

        def owners(game, until=999, card=card):
            return {one.seat for one in game.got(until) if one.card == card}

        check(entry["bought"], [bool(owners(game)) for game in logged])
        check(
            entry["first_round"],
            [
                next(at for at in range(1, 99) if owners(game, at))
                for game in logged
                if owners(game)
            ],
        )
        check(
            entry["effect"]["raw"],
            [g.above_par(owners(g, 4)) for g in logged if g.after(4) and owners(g, 4)],
        )
        picks = []
        for game in full:
            steps = [(step.turn, event) for step in game.replay.steps() for event in step.events]
            offers = {at for at, e in steps if type(e) is Offered and card in e.cards}
            buys = {
                at
                for at, e in steps
                if type(e) is ev.CardGained and (e.card, e.how) == (card, "bought")
            }
            picks += [len(offers & buys) / len(offers)] if offers else []
        check(entry["taken_when_offered"], picks)
        for suffix, until in (("", 999), ("_early", 4)):
            drawn, undrawn = [], []
            for game in (game for game in full if not suffix or game.after(4)):
                own = owners(game, until)
                drew = own & {one.seat for one in game.of(Drew, until) if card in one.cards}
                drawn += [game.above_par(drew)] if drew else []
                undrawn += [game.above_par(own - drew)] if own - drew else []
            check(entry[f"drawn{suffix}"], drawn)
            check(entry[f"not_drawn{suffix}"], undrawn)


def style(game, seat):
    turns = [turn for turn in game.replay.log.turns[1 : 4 * game.count + 1] if turn.seat == seat]
    if not game.after(4) or any(turn.actions[0].verb == "unnoted" for turn in turns):
        return None
    hunts = sum(one.seat == seat for one in game.of(ev.Hunted, 4))
    attacks = sum(one.seat == seat and not one.monster for one in game.of(ev.Fought, 4))
    taken = sum(
        one.controller == seat and not one.corrected for one in game.of(ev.ControlChanged, 4)
    )
    deck = sum(
        one.seat == seat and one.how in ("bought", "scrapped")
        for one in game.of(ev.CardGained, 4) + game.of(ev.CardLost, 4)
    )
    rules = {
        "Hunter": hunts >= max(attacks, 1),
        "Raider": attacks,
        "Conqueror": taken > 1,
        "Builder": deck > 3,
        "Drifter": True,
    }
    return next(name for name, fits in rules.items() if fits)


def test_strategies(corpus, logged):
    report = topics.about_strategies(corpus[0], ALL).to_json()
    sources = {one["source"]: one for one in report["sources"]}
    for side, won in (("winners", True), ("others", False)):
        seats = [
            (game, [at for at in game.seats if bool(game.share(at)) == won]) for game in logged
        ]
        seats = [(game, own) for game, own in seats if own]
        check(
            sources["sectors"][side],
            [mean(g.states[-1].players[at].sector_influence for at in own) for g, own in seats],
        )
        check(
            sources["fights"][side],
            [
                sum(
                    e.change
                    for e in g.of(ev.InfluenceChanged)
                    if e.seat in own and e.cause in ("fight", "monster")
                )
                / len(own)
                for g, own in seats
            ],
        )
        total = mean(mean(game.result.scores[at] for at in own) for game, own in seats)
        assert sum(one[side]["mean"] for one in sources.values()) == pytest.approx(total)

    def having(game, name):
        return [at for at in game.seats if style(game, at) == name]

    assert len(report["styles"]) >= 3 and report["matchups"]
    styled = [game for game in logged if len(having(game, None)) < game.count]
    for entry in report["styles"]:
        seats = [(game, having(game, entry["style"])) for game in styled]
        check(entry["played"], [bool(own) for _, own in seats])
        check(entry["effect"]["raw"], [game.above_par(own) for game, own in seats if own])
    for entry in report["matchups"]:
        pairs = [
            [g.ahead(a, b) for a in having(g, entry["style"]) for b in having(g, entry["against"])]
            for g in styled
        ]
        check(entry["ahead"], [mean(one) for one in pairs if one])


def test_seats_and_endings(corpus, games, logged):
    report = topics.about_seats(corpus[0], ALL).to_json()
    assert len(report["seats"]) == 2 + 3 + 4 + 5
    for entry in report["seats"]:
        same = [g for g in games if g.count == entry["players"] and g.header.order_known]
        check(entry["win_share"], [game.share(entry["seat"]) for game in same])

    def deficit(game):
        rounds = [game.after(at)[0] for at in range(1, 99) if game.after(at)]
        return max(max(scores) - scores[at] for scores in rounds for at in game.result.winners)

    groups = [(report, games)]
    groups += [
        (one, [g for g in games if g.count == one["players"]]) for one in report["by_players"]
    ]
    groups += [
        (one, [g for g in games if g.header.variant == one["variant"]])
        for one in report["variants"]
    ]
    for entry, own in groups:
        check(entry["length"], [game.states[-1].round for game in own if game.logged])
        check(entry["comebacks"], [deficit(game) >= 3 for game in own if game.logged])
        for way, figure in entry["endings"].items():
            check(figure, [game.result.ended_by == way for game in own if game.result.ended_by])
    for entry in report["deficits"]:
        check(entry["share"], [deficit(game) == entry["behind"] for game in logged])
    uneven = [(game, game.after(4)[0]) for game in games if game.after(4)]
    uneven = [(game, scores) for game, scores in uneven if len(set(scores)) > 1]
    for key, pick in (("leader", max), ("last", min)):
        check(
            report[key],
            [g.above_par([at for at in g.seats if s[at] == pick(s)]) for g, s in uneven],
        )


def test_players(corpus, games):
    table = topics.about_players(corpus[0], ALL).to_json()["players"]
    assert {one["player"] for one in table} == {n for g in games for n in people(g) if n[0] != "?"}
    for entry in table:
        seats = [(g, own) for g in games if (own := seats_of(g, entry["player"]))]
        check(entry["against_par"], [game.above_par(own) for game, own in seats])
        assert entry["rating"]["games"] == len(seats)
    report = topics.about_player(corpus[0], ALL, "ola").to_json()
    seats = [(game, game.names.index("Ola")) for game in games if "Ola" in game.names]
    assert len(report["recent"]) == len(report["history"]) == report["games"] == len(seats)
    assert all(
        report[part] for part in ("by_players", "styles", "head_to_head", "sectors", "cards")
    )
    for entry in report["by_players"]:
        check(
            entry["against_par"],
            [g.above_par([at]) for g, at in seats if g.count == entry["players"]],
        )
    for entry in report["styles"]:
        check(
            entry["against_par"],
            [g.above_par([at]) for g, at in seats if g.logged and style(g, at) == entry["style"]],
        )
    for entry in report["head_to_head"]:
        rival = entry["player"]
        check(
            entry["ahead"],
            [g.ahead(at, g.names.index(rival)) for g, at in seats if rival in g.names],
        )
    for entry in report["sectors"]:
        sector = entry["sector"]
        check(
            entry["held"],
            [g.result.holds[sector] == at for g, at in seats if sector in g.result.holds],
        )
    for entry in report["cards"]:
        bought = [
            (at, entry["card"], "bought") in [(e.seat, e.card, e.how) for e in g.got()]
            for g, at in seats
            if g.logged
        ]
        check(entry["bought"], bought)


def test_explore(corpus, games, logged):
    def groups(measure, dimension):
        found = topics.about_anything(corpus[0], ALL, measure, dimension).to_json()["groups"]
        assert found
        return [(group["label"], group["figure"]) for group in found]

    for count, figure in groups("hunts", "players"):
        check(figure, [len(g.of(ev.Hunted)) / g.count for g in logged if g.count == int(count)])
    for variant, figure in groups("tortuga", "variant"):
        check(
            figure,
            [
                g.result.ended_by == "tortuga"
                for g in games
                if g.header.variant == variant and g.result.ended_by
            ],
        )
    for sector, figure in groups("win-share", "sector-held"):
        check_effect({"round": 4, "raw": figure}, games, sector)


def test_an_interval_stops_at_0_unless_its_figure_can_be_negative(store):
    head = "players: Ola, Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
    for turn in ("scout", "attack Marek won; hunt Kraken +3"):
        add(store, f"{head}Ola: {turn}\nend: Ola 15, Marek 1\n")

    def low(measure):
        (group,) = topics.about_anything(store, ALL, measure, "players").to_json()["groups"]
        return group["figure"]["low"]

    assert low("from-fights") < low("hunts") == low("from-hunts") == 0
    sources = topics.about_strategies(store, ALL).to_json()["sources"]
    lows = {one["source"]: one["winners"]["low"] for one in sources}
    assert lows["fights"] < lows["hunts"] == 0


def test_each_turns_position(corpus):
    store, replays = corpus
    rows = store.query("FROM turns", []).to_pylist()
    assert len(rows) == sum(replay.log.turn_count for replay in replays.values())
    states = {key: list(one.states()) for key, one in replays.items() if one.log.turn_count}
    for row in rows:
        state = states[row["game_id"]][row["turn"]]
        assert (row["round"], row["ship"]) == (state.round, state.players[row["seat"]].ship)
        for column in ("influence", "sector_influence", "system_failures"):
            assert row[column] == [getattr(player, column) for player in state.players]
        assert row["held_bits"] == [
            sum(
                1 << SECTORS.index(one.name)
                for one in state.sectors
                if one.controller == player.name
            )
            for player in state.players
        ]
