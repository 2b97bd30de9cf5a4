"""What an experiment and its parts are called, and what a reader must know about its games.

Pages say all this afresh from a result's figures, whatever words it was kept with.
"""

from collections.abc import Mapping, Sequence

from analyzer.analysis.experiments.result import Experiment
from analyzer.game.pack import Pack
from analyzer.packs import stand_in
from analyzer.packs.coverage import coverage
from analyzer.sim.experiments.design import Design
from analyzer.sim.experiments.kinds import sector_arms
from analyzer.sim.fingerprint import BOTS_VERSION
from analyzer.words import joined, listed, say, say_n, term


def title(one: Design | Experiment) -> str:
    sector = term(one.sector or "")
    if one.kind in ("bots", "packs"):
        first, second = one.arms() if isinstance(one, Design) else one.arms
        return say("{first} against {second}", first=first.label, second=second.label)
    if one.kind == "gift" and not one.round:
        return say("{sector} as a gift at the start", sector=sector)
    return {
        "take": say("{sector} taken away after round {round}", sector=sector, round=one.round),
        "market": say("The cards of {sector}, on sale and not", sector=sector),
        "gift": say("{sector} as a gift after round {round}", sector=sector, round=one.round),
        "ability": say("The ability of {sector}, on and off", sector=sector),
        "map": say("The map with and without {sector}", sector=sector),
    }[one.kind]


def arm_labels(result: Experiment) -> dict[str, str]:
    kept = {arm.key: arm.label for arm in result.arms}
    if result.sector is None:
        return kept
    called = sector_arms(result.kind, result.sector, result.against)
    # A result from before `against` was kept names the other sector only in its label.
    if not result.bots_version and kept.get("other") != called.get("other"):
        called["other"] = kept["other"]
    return called


def measure_label(one: Design | Experiment, key: str) -> str:
    winners = {"bots": say("The bot wins"), "take": say("The holder wins")}
    return {
        "win": winners.get(one.kind, say("The player wins")),
        "leader_wins": say("The leader after round {round} wins", round=one.round),
        "first_seat_wins": say("The first seat wins"),
        "tortuga_falls": say("Tortuga falls"),
        "rounds": say("Rounds played"),
        "failures": say("System Failures a player"),
        "bought_there": say("Cards that the player bought there"),
    }[key]


def pack_names(result: Experiment, called: Mapping[str, str]) -> str:
    """`called` tells a store's packs apart, by hash: versions of one pack share a name."""
    return listed(dict.fromkeys(called.get(pack.hash, pack.name) for pack in result.packs))


def caveat(
    result: Experiment, packs: Sequence[Pack], called: Mapping[str, str] | None = None
) -> str:
    """Who played, and how much of it is invented. `packs` are those of its own that are at hand."""
    called = called or {}
    names = pack_names(result, called)
    said: list[str] = [say("Bots played these games, under the pack {pack}.", pack=names)]
    if len(result.packs) == 1:
        said += map(pack_note, packs)
    else:
        said += [
            say("{pack}: {note}", pack=called.get(pack.hash, pack.name), note=pack_note(pack))
            for pack in packs
        ]
    if result.bots_version != BOTS_VERSION:
        said.append(say("The bots have changed since: run it again for today's answer."))
    return joined(said)


def pack_note(pack: Pack) -> str:
    """How far a pack is the printed game. It follows the pack's name."""
    if pack.hash == stand_in().hash:
        return say("We invented the stand-in cards, so this is no fact about the printed game.")
    return coverage(pack).words()


def remarks(result: Experiment) -> list[str]:
    said: list[str] = [
        say(
            "Each arm had {games:,} simulated games of {players} players, with the seats rotated.",
            games=result.games,
            players=result.players,
        ),
        say("All arms had the same deals.")
        if result.paired
        else say("Each arm had its own deals."),
        say("The bots were {bots}.", bots=listed(result.bots)),
    ]
    if result.stopped:
        said.append(
            say("It was stopped before the {planned:,} that were planned.", planned=result.planned)
        )
    if result.passed_over or (result.kind == "take" and result.ended_before_round):
        said.append(
            say(
                "Tables at which nobody held the sector after round {round} were passed over.",
                round=result.round,
            )
        )
    elif result.ended_before_round:
        said.append(
            say_n(
                "{n:,} more ended before the gift was due, and is left out of every arm.",
                "{n:,} more ended before the gift was due, and are left out of every arm.",
                result.ended_before_round,
            )
        )
    if result.held_already or result.taken_from_rival:
        said.append(
            say(
                "In {own:,} the player held the sector already, and in {rivals:,} it was taken "
                "from a rival.",
                own=result.held_already,
                rivals=result.taken_from_rival,
            )
        )
    if cut_off := sum(arm.cut_off for arm in result.arms):
        said.append(
            say_n(
                "{n:,} game would not end and was cut off. Nobody won it.",
                "{n:,} games would not end and were cut off. Nobody won those.",
                cut_off,
            )
        )
    return said
