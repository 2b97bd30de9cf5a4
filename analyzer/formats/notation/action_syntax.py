"""The grammar of actions: from `attack Marek won` to an `Action`."""

import re
from functools import lru_cache
from typing import Final, cast

from analyzer.formats.notation.action_parts import (
    MAX_NAMES,
    amount_of,
    bounded,
    check_count,
    divided,
    misshapen,
    no_verb,
    outcome_of,
    read_fortify,
    splits_at,
    with_bonus,
)
from analyzer.formats.notation.naming import Roster, find_sector, sector_of
from analyzer.formats.notation.quoting import name_of, restore, shown, without_stop
from analyzer.formats.notation.vocabulary import (
    AND_WORDS,
    FROM,
    LOSING,
    THEN,
    TO,
    WITH,
    inner_verbs,
    leading_verb,
)
from analyzer.game.actions import HIDDEN_VERBS, NOBODY, TABLE_VERBS, Action, Outcome
from analyzer.game.names import UNKNOWN_CARD, card_name, fold
from analyzer.problems import Fix, Refusal

_COPIES_FIRST: Final = re.compile(r"([0-9]{1,9})(?: ?[xX] | ?× ?)(.+)")
_COPIES_LAST: Final = re.compile(r"(.+?)(?: [xX]| ?× ?)([0-9]{1,9})")
_UNIT: Final = re.compile(r"(?i) (?:influence(?: tokens?)?|tokens?|points?|wpływ\w*)$")
_MINERALS: Final = re.compile(r"(?i)(spend|spends|spent|wydaj) ([0-9]+) (minerals?|minerały?)")
_BEFORE_OUTCOME: Final = re.compile(r"(?i)(?: and| i| ?[-–—,:])$")
_BEFORE_PLAYER: Final = re.compile(r"(?i)(?:on|at|with|against|na|z) ")

_JOINERS: Final = (*THEN, *AND_WORDS)
_ALSO_NOUNS: Final = ("scrap", "hunt", "scout", "pass", "leave")

# Most actions name no player, so every game shares what was parsed for another.
_PARSED: Final[dict[str, tuple[Action, ...]]] = {}
_CACHE_SIZE: Final = 30_000


class ActionParser:
    """Parses protected text for one list of players, and remembers what it parsed."""

    def __init__(self, players: tuple[str, ...]) -> None:
        self.roster = Roster(players)
        self._parsed: dict[str, tuple[Action, ...]] = {}

    def parse(self, text: str) -> tuple[Action, ...]:
        """What stands between two semicolons: one action, as a rule."""
        actions = _PARSED.get(text) or self._parsed.get(text)
        if actions is not None:
            return actions
        actions = self._parse_marked(text.strip())
        if len(text) < 200:
            cache = self._parsed if _may_name_player(text, actions[0]) else _PARSED
            if len(cache) >= (_CACHE_SIZE if cache is _PARSED else _CACHE_SIZE // 50):
                cache.clear()
            cache[text] = actions
        return actions

    def _parse_marked(self, text: str) -> tuple[Action, ...]:
        bare = without_stop(text)
        if not bare.endswith("!"):
            return self._parse_plain(bare)
        try:
            actions = self._parse_plain(without_stop(bare.rstrip("! ")))
        except Refusal as refusal:
            if refusal.code != "unknown-player":
                raise
            return self._parse_plain(bare)  # the mark may be the end of a name
        return tuple([action._replace(irregular=True) for action in actions])

    def _parse_plain(self, text: str) -> tuple[Action, ...]:
        minerals = _MINERALS.fullmatch(text)
        words = (minerals.expand(r"\1 \3 \2") if minerals else text).split()
        verb, count = leading_verb(words)
        rest = " ".join(words[count:])
        try:
            if not verb:
                raise no_verb(words)
            if verb in HIDDEN_VERBS:
                return (self._hidden(verb, rest),)
            if verb == "scrap":
                return self._scrap(rest)
            return (self._public(verb, rest),)
        except Refusal as refusal:
            raise self._two_actions(text) or refusal from None

    def _public(self, verb: str, rest: str) -> Action:
        fields = TABLE_VERBS[verb]
        if not rest:
            if verb in ("fortify", "spend mineral"):
                return Action(verb, amount=1)
            if all(field.endswith("?") for field in fields.split()):
                return Action(verb)
            raise misshapen(verb)
        if verb == "move":
            stops = [stop for stop in re.split(r",|->|→", rest) if stop.strip()]
            return Action(verb, sectors=bounded(verb, [sector_of(stop) for stop in stops]))
        if fields in ("sector", "sector?"):
            return Action(verb, sectors=(sector_of(rest),))
        if fields == "amount":
            return Action(verb, amount=amount_of(verb, _UNIT.sub("", rest)))
        if verb == "buy":
            return Action(verb, cards=self._cards(verb, rest))
        if verb == "fortify":
            return read_fortify(rest)
        if verb == "hunt":
            return self._hunt(rest)
        if verb == "herd":
            start, goal = divided(verb, re.sub(r"(?i)^(?:from|z) (?!to |do )", "", rest), TO)
            return Action(verb, sectors=(sector_of(start), sector_of(goal)))
        if fields.startswith("player"):
            return self._naming_player(verb, rest)
        raise misshapen(verb)

    def _naming_player(self, verb: str, rest: str) -> Action:
        if verb in ("attack", "unleash"):
            return self._fight(verb, rest)
        if verb == "push":
            player, sector = divided(verb, rest, TO)
            return Action(verb, self._seat(player), (sector_of(sector),))
        if verb == "receive":
            splits = splits_at(rest, FROM)
            known = [split for split in splits if self.roster.find(split[1]) is not None]
            card, player = known[0] if known else divided(verb, rest, FROM)
            return Action(verb, self._seat(player), cards=(self._card(verb, card),))
        if verb == "sabotage" and self.roster.find(rest) is None:
            splits = splits_at(rest, WITH)
            known = [split for split in splits if self.roster.find(split[0]) is not None]
            if splits:
                player, card = known[-1] if known else splits[0]
                return Action(verb, self._seat(player), cards=(self._card(verb, card),))
        return Action(verb, self._seat(rest))

    def _seat(self, text: str) -> int:
        filler = _BEFORE_PLAYER.match(text)
        if filler and self.roster.find(text) is None:
            text = text[filler.end() :]
        return self.roster.seat(text)

    def _fight(self, verb: str, rest: str) -> Action:
        cards: tuple[str, ...] = ()
        for fight, card in splits_at(rest, LOSING) if verb == "unleash" else []:
            if outcome_of(fight):
                rest, cards = fight, (self._card(verb, card),)
                break
        player, outcome = rest.rpartition(" ")[0], outcome_of(rest)
        if not outcome or (self.roster.find(rest) is not None and self.roster.find(player) is None):
            if self.roster.find(rest) is None:
                raise misshapen(verb)
            typed = restore(rest)
            raise Refusal(
                "no-outcome",
                f"`{verb} {typed}` does not say how the fight went. Add `won`, `lost` or `tied`.",
                tuple([Fix(typed, f"{typed} {word}") for word in ("won", "lost", "tied")]),
            )
        if self.roster.find(player) is None:
            player = _BEFORE_OUTCOME.sub("", player)
        return Action(verb, self._seat(player), cards=cards, outcome=cast(Outcome, outcome))

    def _hunt(self, rest: str) -> Action:
        name, amount = with_bonus(rest)
        card = self._card("hunt", name) if name else UNKNOWN_CARD
        return Action("hunt", cards=() if card == UNKNOWN_CARD else (card,), amount=amount)

    def _scrap(self, rest: str) -> tuple[Action, ...]:
        actions: list[Action] = []
        for item in self._listed(rest):
            name, amount = with_bonus(item)
            cards = self._cards("scrap", name)
            if amount is not None and len(cards) > 1:
                raise Refusal(
                    "bad-action",
                    f"In {shown(item)}, +{amount} could be for each card or for all of them. "
                    "Write one `scrap` for each card.",
                )
            actions += [Action("scrap", cards=(card,), amount=amount) for card in cards]
            check_count("scrap", len(actions))
        return tuple(actions)

    def _hidden(self, verb: str, rest: str) -> Action:
        kind, player = HIDDEN_VERBS[verb], NOBODY
        sectors: tuple[str, ...] = ()
        for before, after in splits_at(f"_ {rest}", ("for",)) if kind != "player" else []:
            if kind != "cards" or self.roster.find(after) is not None:
                rest, player = before[2:], self.roster.seat(after)
                break
        for before, after in splits_at(f"_ {rest}", ("at",))[-1:]:
            if kind in ("nothing", "number") or find_sector(after):
                rest, sectors = before[2:], (sector_of(after),)
        if not rest:
            return Action(verb, player, sectors)
        if kind == "cards":
            return Action(verb, player, sectors, self._cards(verb, rest))
        if kind == "number":
            return Action(verb, player, sectors, amount=amount_of(verb, rest))
        if kind == "player":
            return Action(verb, self.roster.seat(rest), sectors)
        raise misshapen(verb)

    def _card(self, verb: str, text: str) -> str:
        cards = self._cards(verb, text)
        if len(cards) > 1:
            raise misshapen(verb, "takes one card, and a name with a comma goes in double quotes")
        return cards[0]

    def _cards(self, verb: str, text: str) -> tuple[str, ...]:
        cards: list[str] = []
        for item in self._listed(text):
            copies = 1
            first, last = _COPIES_FIRST.fullmatch(item), _COPIES_LAST.fullmatch(item[-200:])
            if first:
                copies, item = int(first.group(1)), first.group(2)
            elif last and len(item) <= 200:
                copies, item = int(last.group(2)), last.group(1)
            self._check_name(item)
            name = card_name(name_of(item))
            if not name or not copies:
                raise misshapen(verb)
            check_count(verb, len(cards) + copies)
            cards += [name] * copies
        return bounded(verb, cards)

    def _check_name(self, card: str) -> None:
        """A card may have any name, but one that ends in a whole action is a slip."""
        if card.startswith('"') and card.count('"') % 2:
            raise Refusal("open-quote", f"The quote in {shown(card)} never closes. Close it.")
        words = card.split()
        for at in inner_verbs(words):
            if words[at - 1].endswith(":"):
                raise self._run_on(card, words[at - 1])
            rest = " ".join(words[at:])
            if leading_verb(words[at:])[0] not in _ALSO_NOUNS and self.is_action(rest):
                name = " ".join(words[: at - (fold(words[at - 1]) in _JOINERS)])
                raise _missing_semicolon(rest, Fix(restore(card), restore(f"{name}; {rest}")))

    def _run_on(self, card: str, key: str) -> Refusal:
        """The colon of `key` is a mistyped semicolon, or a line break is missing before it."""
        mistyped = not any(fold(name).endswith(fold(key[:-1])) for name in self.roster.players)
        return Refusal(
            "turn-in-a-name",
            f"{shown(card)} seems to run on into another action or turn. Give each turn a line "
            "of its own, and put `;` between actions. A name with `:` goes in double quotes.",
            (Fix(restore(key), f"{restore(key[:-1])};"),) if mistyped else (),
        )

    def _listed(self, text: str) -> list[str]:
        """The entries of a list of cards. An action among them is not taken for a card."""
        listed = [item.strip() for item in text.split(",") if item.strip()]
        if any(self.is_action(item) for item in listed[1:MAX_NAMES]):
            raise Refusal("bad-action", "An action stands in a list of cards.")
        return listed or [""]

    def is_action(self, text: str) -> bool:
        """Whether an entry of a list is surely an action. `Scout` and `Hunt Drone` may be cards."""
        words = text.split()
        verb, count = leading_verb(words)
        rest = " ".join(words[count:])
        if verb not in TABLE_VERBS or verb == "unnoted":
            return False
        if verb == "buy" or verb in _ALSO_NOUNS:
            return words[0].islower()
        # Cards are left unread here, as reading one asks this question again.
        if verb == "receive":
            return any(self.roster.find(who) is not None for _, who in splits_at(rest, FROM))
        cardless = splits_at(rest, (*WITH, *LOSING))
        try:
            self._public(verb, cardless[0][0] if cardless else rest)
        except Refusal:
            return False
        return True

    def _two_actions(self, text: str) -> Refusal | None:
        for item in text.split(",")[1:MAX_NAMES]:
            if self.is_action(item.strip()):
                typed = restore(item)
                return _missing_semicolon(item, Fix(f",{typed}", f";{typed}"))
        return None


@lru_cache(maxsize=256)
def parser_for(players: tuple[str, ...]) -> ActionParser:
    return ActionParser(players)


def _missing_semicolon(action: str, fix: Fix) -> Refusal:
    return Refusal(
        "no-semicolon",
        f"{shown(action)} looks like an action of its own. Separate actions with `;`, or put "
        "the card's name in double quotes if that is what it is.",
        (fix,),
    )


def _may_name_player(text: str, action: Action) -> bool:
    """Whether another game's players could give the same text another meaning."""
    if action.player != NOBODY or " for " in fold(text):
        return True
    names = [card.split() for card in action.cards]
    return any(leading_verb(words)[1] or inner_verbs(words) for words in names) or (
        action.verb == "scrap" and "," in text
    )
