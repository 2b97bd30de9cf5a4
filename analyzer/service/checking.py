"""From a game as read to a game as played: its pack is found, and the engine replays it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from analyzer.formats import Reading
from analyzer.game.log import Log, PackRef
from analyzer.game.pack import Pack
from analyzer.game.replay import Replay, replay
from analyzer.game.result import end_sheet
from analyzer.packs import stand_in
from analyzer.problems import NotFound, Problem, has_error
from analyzer.service.report import GameReport
from analyzer.store import Store
from analyzer.words import joined, listed, say


class PackFinder:
    """The pack that a log names: from its own file, else from the store. It installs none."""

    def __init__(self, store: Store | None, default: Pack | None = None) -> None:
        self._store = store
        default = default or (store.default_pack() if store else stand_in())
        self._found: dict[PackRef | None, Pack] = {None: default}

    def find(self, wanted: PackRef | None, carried: Iterable[Pack] = ()) -> Pack:
        for pack in carried:
            if wanted is None or is_named(pack, wanted):
                return pack
        if wanted is not None and wanted not in self._found:
            self._found[wanted] = self._store.pack(wanted) if self._store else _shipped(wanted)
        return self._found[wanted]


def _shipped(wanted: PackRef) -> Pack:
    if not is_named(stand_in(), wanted):
        raise NotFound(
            "no-such-pack",
            say(
                "This log names the rules pack {pack}. Pass a `store` that has it, or the "
                "export that carries it.",
                pack=" ".join(wanted).strip(),
            ),
        )
    return stand_in()


def is_named(pack: Pack, ref: PackRef) -> bool:
    return pack.name.casefold() == ref.name.casefold() and pack.hash.startswith(ref.hash.lower())


def pinned(log: Log, pack: Pack) -> Log:
    """A full log's pack is part of its id, so the log must name it by the whole hash."""
    if log.header.detail != "full" or log.header.pack == pack.ref:
        return log
    return Log(replace(log.header, pack=pack.ref), log.turns, log.lines)


def examine(reading: Reading, packs: PackFinder) -> tuple[GameReport, Replay | None]:
    """The entry, still without its id, and the replay if the game can be stored."""
    entry = GameReport(reading.file, "refused", None, list(reading.problems), reading.line)
    entry.source, entry.rows, entry.table = reading.source, reading.rows, reading.table
    entry.aliases, entry.file_number = reading.aliases, reading.file_number
    game = None
    if reading.skipped:
        entry.status = "skipped"
    elif reading.log is not None and not has_error(reading.problems):
        game = _replayed(reading.log, reading, packs, entry)
    entry.problems.sort(key=lambda problem: problem.line or 0)
    return entry, game


def _replayed(log: Log, reading: Reading, packs: PackFinder, entry: GameReport) -> Replay | None:
    entry.header, entry.turns = log.header, log.turn_count
    try:
        pack = packs.find(log.header.pack, reading.packs)
    except NotFound as missing:
        entry.problems.append(problem := _pack_missing(log, missing))
        if problem.severity == "error":
            return None
        pack = stand_in()
    game = replay(pinned(log, pack), pack)
    entry.problems += game.problems
    if game.result is None or not game.ok:
        return None
    entry.problems += _signs_of_a_cut(log)
    entry.status, entry.winners, entry.scores = "valid", game.result.winners, game.result.scores
    entry.holds = {} if log.turn_count else game.result.holds
    entry.remarks = tuple(remarks(log))
    return game


def _signs_of_a_cut(log: Log) -> Iterator[Problem]:
    """A table log that was cut short can still be valid, and then only our count completes it."""
    if log.header.detail != "table":
        return
    sheet, line = end_sheet(log), log.lines.get("last")
    if sheet is None:
        message = say(
            "There is no `end` line. By our count the game is over here, so the log "
            "counts as whole. If it was cut short, add the rest. If not, add `end` with "
            "the scores."
        )
        yield Problem("warning", line, "no-end", message)
    elif 0 < len(sheet.scores) < len(log.header.players):
        noted = dict(sheet.scores)
        missing = [name for seat, name in enumerate(log.header.players) if seat not in noted]
        message = say(
            "There is no final score for {players}, so our count stands. If the log was "
            "cut short, add the rest.",
            players=listed(missing),
        )
        yield Problem("warning", line, "scores-missing", message)


def _pack_missing(log: Log, missing: NotFound) -> Problem:
    line, wanted, message = log.lines.get("pack"), log.header.pack, missing.message
    if log.header.detail == "full":
        return Problem("error", line, missing.code, message)
    if wanted and wanted.name.casefold() == stand_in().name:
        # Our own guesses may change between versions, and that must not refuse a real game.
        message = say(
            "This names another version of our {pack} pack, and is read under today's.",
            pack=wanted.name,
        )
        return Problem("warning", line, "other-stand-in", message)
    advice = say("Or remove the `pack` line, to read the game under this store's default pack.")
    return Problem("error", line, missing.code, joined([message, advice]))


def remarks(log: Log) -> Iterator[str]:
    """All the words in a log that its id does not depend on."""
    header = log.header
    yield from filter(None, (header.title, header.place, *header.ships, *header.tags))
    yield from header.notes
    yield from [f"{header.time:%H:%M}"] if header.time else []
    yield from [f"{header.minutes} min"] if header.minutes else []
    for turn in log.turns:
        for comment in turn.comments:
            yield comment.text
