"""Control of sectors, fights, and the score sheet that outranks them."""

from analyzer.game.actions import NOBODY, Action, ScoreSheet
from analyzer.game.board import Board, Player, Sector
from analyzer.game.events import DefenceLowered, Fortified, Fought
from analyzer.game.figures import sector_figure
from analyzer.game.rules.flight import fly
from analyzer.game.rules.wording import say
from analyzer.words import term


def _named_or_here(board: Board, player: Player, action: Action) -> Sector:
    return board.sector(action.sectors[0]) if action.sectors else board.sectors[player.ship]


def conquer(board: Board, player: Player, action: Action) -> None:
    sector = _named_or_here(board, player, action)
    fly(board, player, sector)
    if sector.controller == player.seat:
        board.warn(
            "already-controlled",
            say(
                "{player} controls {sector} already. Is a move or a rival's conquest missing?",
                player=player.name,
                sector=term(sector.name),
            ),
        )
        return
    board.set_control(sector, player.seat)
    board.raise_defence(sector, board.pack.values["defence_per_conquest"])


def fortify(board: Board, player: Player, action: Action) -> None:
    sector = _named_or_here(board, player, action)
    amount = 1 if action.amount is None else action.amount
    most = board.pack.max_defence[sector.name]
    sector.fortified += amount
    if sector.fortified > most and board.pack.is_certain(sector_figure("max_defence", sector.name)):
        board.warn(
            "defence-at-most",
            say(
                "The defence of {sector} never exceeds {most}.", sector=term(sector.name), most=most
            ),
        )
    board.raise_defence(sector, amount)
    board.events.append(Fortified(player.seat, sector.name, amount))


def lower_defence(board: Board, player: Player, action: Action) -> None:
    sector = _named_or_here(board, player, action)
    amount = 1 if action.amount is None else action.amount
    sector.fortified = max(0, sector.fortified - amount)
    sector.defence = max(0, sector.defence - amount)
    board.events.append(DefenceLowered(player.seat, sector.name, amount))


def release(board: Board, player: Player, action: Action) -> None:
    board.set_control(board.sector(action.sectors[0]), NOBODY)


def rival(board: Board, player: Player, action: Action) -> Player:
    """The player that an action names, who must be someone else."""
    if action.player == player.seat:
        board.forbid(
            action.irregular,
            "names-oneself",
            say(
                "`{verb}` must name another player, and this is {player}'s own turn.",
                verb=action.verb,
                player=player.name,
            ),
            say("Name the rival"),
        )
    return board.players[action.player]


def attack(board: Board, player: Player, action: Action) -> None:
    defender = rival(board, player, action)
    sector = board.sectors[defender.ship]
    fly(board, player, sector)
    board.events.append(Fought(player.seat, defender.seat, sector.name, action.outcome, False))
    if action.outcome == "tied":
        return
    winner, loser = (player, defender) if action.outcome == "won" else (defender, player)
    spoils = board.take_tokens(loser, board.pack.values["fight_spoils"], "fight")
    board.change_influence(winner, board.pack.values["fight_reward"] + spoils, 0, "fight")


def gain(board: Board, player: Player, action: Action) -> None:
    board.change_influence(board.beneficiary(action.player), action.amount or 0, 0, "other")


def lose(board: Board, player: Player, action: Action) -> None:
    player, amount = board.beneficiary(action.player), action.amount or 0
    taken = board.take_tokens(player, amount, "other")
    if taken < amount:
        board.warn(
            "too-few-tokens",
            say(
                "{player} loses {taken}, not {amount}: by our count there were no more "
                "influence tokens. A `score` line sets the true figure.",
                player=player.name,
                taken=taken,
                amount=amount,
            ),
        )


def correct(board: Board, sheet: ScoreSheet) -> None:
    """Makes the board agree with a score sheet: control first, and the scores last."""
    for sector, seat in [(board.sector(name), seat) for name, seat in sheet.holds]:
        if sector.controller != seat:
            board.warn(
                "control-corrected",
                say(
                    "The sheet says that {holder} controls {sector}; by our count "
                    "{counted} did. The sheet stands.",
                    holder=_name(board, seat),
                    sector=term(sector.name),
                    counted=_name(board, sector.controller),
                ),
            )
            board.set_control(sector, seat, True)
    for seat, noted in sheet.scores:
        player, score = board.players[seat], int(noted)
        if player.influence != score:
            board.warn(
                "score-corrected",
                say(
                    "The sheet gives {player} {score} influence; we counted {counted}. "
                    "The sheet stands.",
                    player=player.name,
                    score=score,
                    counted=player.influence,
                ),
            )
        tokens = score - player.sector_influence - player.tokens
        board.change_influence(player, tokens, 0, "correction")


def _name(board: Board, seat: int) -> str:
    return say("nobody") if seat == NOBODY else board.players[seat].name
