"""The grammar of actions: from `attack Marek won` to an `Action`, by the verb's form."""

import re
from functools import lru_cache
from typing import Final, cast

from analyzer.formats.notation import polish_actions, polish_words
from analyzer.formats.notation.action_parts import (
    MAX_NAMES,
    amount_of,
    bounded,
    check_count,
    misshapen,
    no_verb,
    outcome_of,
    splits_at,
    with_bonus,
    with_count,
)
from analyzer.formats.notation.naming import Roster, find_sector, sector_of
from analyzer.formats.notation.quoting import name_of, restore, shown, without_stop
from analyzer.formats.notation.slips import (
    check_for_action,
    check_that_it_happened,
    has_mistyped_verb,
    missing_semicolon,
    mistyped_verb,
    run_on,
)
from analyzer.formats.notation.vocabulary import JOINERS, JOINTS, inner_verbs, leading_verb
from analyzer.game.actions import HIDDEN_VERBS, NOBODY, TABLE_VERBS, Action, Outcome
from analyzer.game.names import UNKNOWN_CARD, card_name, fold
from analyzer.game.verb_forms import Slot, Verb
from analyzer.problems import Fix, Refusal
from analyzer.words import say

_COPIES_FIRST: Final = re.compile(r"([0-9]{1,9})(?: ?[xX] | ?× ?)(.+)")
_COPIES_LAST: Final = re.compile(r"(.+?)(?: [xX]| ?× ?)([0-9]{1,9})")
_UNIT: Final = re.compile(r"(?i) (?:influence(?: tokens?)?|tokens?|points?|wpływ\w*)$")
_MINERALS: Final = re.compile(r"(?i)(spend|spends|spent|gains?|gained) ([0-9]+) (minerals?)(.*)")
_BEFORE_OUTCOME: Final = re.compile(r"(?i)(?:,? (?:and|i|ale)| ?[-–—,:])$")
_BEFORE_ORIGIN: Final = re.compile(r"(?i)^(?:from|z) (?!to |do )")
_BEFORE_PLAYER: Final = re.compile(
    r"(?i)(?:(?:na |z )?gracz(?:a|owi|em)|on|at|with|against|na|ze?) "
)
_BETWEEN_ACTIONS: Final = re.compile(rf"(?i),? (?:(?:{'|'.join(JOINERS)}|a potem|&) )+")

_ALSO_NOUNS: Final = [name for name, verb in TABLE_VERBS.items() if verb.noun]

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
        actions = self._parse_told(text.strip())
        if len(text) < 200:
            own = any(_may_name_player(text, action) for action in actions)
            cache = self._parsed if own else _PARSED
            if len(cache) >= (_CACHE_SIZE if cache is _PARSED else _CACHE_SIZE // 50):
                cache.clear()
            cache[text] = actions
        return actions

    def _parse_told(self, text: str) -> tuple[Action, ...]:
        """Polish notes put only a comma or `i` between actions, even after a card."""
        actions: list[Action] = []
        while True:
            text = polish_actions.straightened(text)
            first, rest = polish_actions.next_clause(text)
            if not rest or not self._stands_alone(rest):
                return (*actions, *self._parse_joined(text))
            actions += self._parse_joined(first)
            check_count(actions[0].verb, len(actions))
            text = rest

    def _stands_alone(self, text: str) -> bool:
        """An order or a noun that makes no action may be in a card's name: `atak z flanki`."""
        first = polish_actions.next_clause(polish_actions.straightened(text))[0]
        if polish_actions.spelling_of(first) not in polish_words.TOLD:
            try:
                self._parse_marked(first)
            except Refusal as refusal:
                return refusal.code in ("no-outcome", "ambiguous-player")
        return True

    def _parse_joined(self, text: str) -> tuple[Action, ...]:
        """What is not one action may be several, as in `conquer Lab and buy Freighter`."""
        try:
            return self._parse_marked(text)
        except Refusal:
            for joint in _BETWEEN_ACTIONS.finditer(text if len(text) < 500 else ""):
                rest = text[joint.end() :]
                words = rest.rstrip(".! ").split(None, 3)
                if words and (leading_verb(words)[1] or mistyped_verb(words[0])):
                    first = self._closed_action(text[: joint.start()])
                    if first:
                        return first + self._parse_joined(rest)
            raise

    def _closed_action(self, text: str) -> tuple[Action, ...]:
        """Nothing if it is no action, or if it ends in a card, whose name could go on."""
        try:
            actions = self._parse_marked(text)
        except Refusal:
            return ()
        return () if actions[-1].cards and actions[-1].amount is None else actions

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
        words = (minerals.expand(r"\1 \3 \2\4") if minerals else text).split()
        verb, count = leading_verb(words)
        rest = " ".join(words[count:])
        try:
            if not verb:
                raise no_verb(words)
            if verb in HIDDEN_VERBS:
                return (self._hidden(HIDDEN_VERBS[verb], rest),)
            place, spelling = "", fold(" ".join(words[:count]))
            if spelling in polish_words.VERBS:
                verb, rest, place, gift = polish_actions.rephrased(spelling, rest, text)
                if gift:
                    return (polish_actions.GIFTS[self._seat(rest)],)
            actions = (
                self._scrap(rest) if verb == "scrap" else (self._public(TABLE_VERBS[verb], rest),)
            )
            if verb in ("buy", "scrap", "hunt"):
                check_that_it_happened(verb, text, rest)
            return (Action("move", sectors=(place,)), *actions) if place else actions
        except Refusal as refusal:
            raise self._two_actions(text) or refusal from None

    def _public(self, verb: Verb, rest: str) -> Action:
        """Cuts the text into a part for each slot, from the last, and then reads the parts."""
        slots = verb.slots
        if rest and not slots:
            raise misshapen(verb.name)
        action = Action(verb.name, amount=1 if verb.counts_one else None)
        if len(verb.slots_of("sectors")) > 1:
            rest = _BEFORE_ORIGIN.sub("", rest)
        parts: list[tuple[Slot, str]] = []
        for at in range(len(slots) - 1, -1, -1):
            part = rest
            if at and rest:
                rest, part = self._cut_off(verb, slots[at - 1], slots[at], rest)
            if part:
                parts.insert(0, (slots[at], part))
            elif not slots[at].optional:
                raise misshapen(verb.name)
        # A player who is not in the game is the first thing to say.
        for slot, part in sorted(parts, key=lambda one: one[0].field != "player"):
            action = self._filled(action, slot, part)
        return action

    def _cut_off(self, verb: Verb, earlier: Slot, slot: Slot, text: str) -> tuple[str, str]:
        """The text before a slot's part, and that part, which is empty if it was left out."""
        if slot.joint:
            return self._cut_at_joint(earlier, slot, text)
        if slot.field == "outcome":
            return self._cut_outcome(verb.name, text)
        if slot.field != "amount":
            raise ValueError(f"In `{verb.form}`, a name after another blank needs a joining word.")
        before, amount = with_bonus(text) if slot.bonus else with_count(text)
        return before, "" if amount is None else str(amount)

    def _cut_at_joint(self, earlier: Slot, slot: Slot, text: str) -> tuple[str, str]:
        """Names may hold the joining word too, so the cut that leaves a known player wins."""
        cuts = splits_at(text, JOINTS[slot.joint])
        first, _, after = text.partition(" ")
        if earlier.optional and fold(first) in JOINTS[slot.joint] and after:
            return "", after
        if earlier.field == "outcome":
            cuts = [cut for cut in cuts if outcome_of(cut[0])][:1]
        elif slot.field == "player":
            cuts = [cut for cut in cuts if self.roster.fits(cut[1])][:1] or cuts
        elif earlier.field == "player" and slot.field == "cards":
            if self.roster.fits(text):
                return text, ""
            cuts = [cut for cut in cuts if self.roster.fits(cut[0])] or cuts[:1]
        return cuts[-1] if cuts else (text, "")

    def _cut_outcome(self, verb: str, text: str) -> tuple[str, str]:
        player, outcome = text.rpartition(" ")[0], outcome_of(text)
        if not outcome or (self.roster.find(text) is not None and self.roster.find(player) is None):
            if not self.roster.fits(self._unled(text)):
                raise misshapen(verb)
            typed = restore(text)
            raise Refusal(
                "no-outcome",
                say(
                    "`{verb} {text}` does not say how the fight went. Add `won`, `lost` or `tied`.",
                    verb=verb,
                    text=typed,
                ),
                tuple([Fix(typed, f"{typed} {word}") for word in ("won", "lost", "tied")]),
            )
        if self.roster.find(player) is None:
            player = _BEFORE_OUTCOME.sub("", player) or player
        return player, outcome

    def _filled(self, action: Action, slot: Slot, text: str) -> Action:
        verb = action.verb
        if slot.field == "player":
            return action._replace(player=self._seat(text))
        if slot.field == "outcome":
            return action._replace(outcome=cast(Outcome, text))
        if slot.field == "amount":
            return action._replace(amount=amount_of(verb, _UNIT.sub("", text)))
        if slot.field == "sectors":
            stops = re.split(r",|->|→", text) if slot.many else [text]
            sectors = bounded(verb, [sector_of(stop) for stop in stops if stop.strip()])
            return action._replace(sectors=action.sectors + sectors)
        cards = self._cards(verb, text) if slot.many else (self._card(verb, text),)
        # `hunt ?` is `hunt`. After a joining word, `?` says that there was a card.
        unnamed = cards == (UNKNOWN_CARD,) and slot.optional and not slot.joint
        return action if unnamed else action._replace(cards=cards)

    def _seat(self, text: str) -> int:
        return self.roster.meant(self._unled(text))

    def _unled(self, text: str) -> str:
        filler = _BEFORE_PLAYER.match(text)
        return text[filler.end() :] if filler and self.roster.find(text) is None else text

    def _scrap(self, rest: str) -> tuple[Action, ...]:
        actions: list[Action] = []
        for item in self._listed(rest):
            name, amount = with_bonus(item)
            cards = self._cards("scrap", name)
            if amount is not None and len(cards) > 1:
                raise Refusal(
                    "bad-action",
                    say(
                        "In {text}, +{amount} could be for each card or for all of them. "
                        "Write one `scrap` for each card.",
                        text=shown(item),
                        amount=amount,
                    ),
                )
            actions += [Action("scrap", cards=(card,), amount=amount) for card in cards]
            check_count("scrap", len(actions))
        return tuple(actions)

    def _hidden(self, verb: Verb, rest: str) -> Action:
        name, player = verb.name, NOBODY
        field = "" if verb.slots[0].joint else verb.slots[0].field
        sectors: tuple[str, ...] = ()
        for before, after in splits_at(f"_ {rest}", JOINTS["for"]) if verb.acts_out_of_turn else []:
            if field != "cards" or self.roster.find(after) is not None:
                rest, player = before[2:], self.roster.seat(after)
                break
        for before, after in splits_at(f"_ {rest}", JOINTS["at"])[-1:]:
            if field in ("", "amount") or find_sector(after):
                rest, sectors = before[2:], (sector_of(after),)
        if not rest:
            return Action(name, player, sectors)
        if field == "cards":
            cards = self._cards(name, rest) if verb.listed else (self._card(name, rest),)
            return Action(name, player, sectors, cards)
        if field == "amount":
            return Action(name, player, sectors, amount=amount_of(name, rest))
        if field == "player":
            return Action(name, self.roster.seat(rest), sectors)
        raise misshapen(name)

    def _card(self, verb: str, text: str) -> str:
        cards = self._cards(verb, text)
        if len(cards) > 1:
            fault = say(
                "`{verb}` takes one card, and a name with a comma goes in double quotes.", verb=verb
            )
            raise misshapen(verb, fault)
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
            name = polish_words.CARDS.get(fold(item)) or card_name(name_of(item))
            if not name or not copies:
                raise misshapen(verb)
            check_count(verb, len(cards) + copies)
            cards += [name] * copies
        return bounded(verb, cards)

    def _check_name(self, card: str) -> None:
        """A card may have any name, but one that ends in a whole action is a slip."""
        if card.startswith('"') and card.count('"') % 2:
            raise Refusal(
                "open-quote", say("The quote in {text} never closes. Close it.", text=shown(card))
            )
        words = card.split()
        for at in inner_verbs(words):
            if words[at - 1].endswith(":"):
                raise run_on(card, words[at - 1], self.roster)
            rest = " ".join(words[at:])
            if leading_verb(words[at:])[0] not in _ALSO_NOUNS and self.is_action(rest):
                name = " ".join(words[: at - (fold(words[at - 1]) in JOINERS)])
                raise missing_semicolon(rest, Fix(restore(card), restore(f"{name}; {rest}")))
        check_for_action(card, "", self.roster)

    def _listed(self, text: str) -> list[str]:
        """The entries of a list of cards. An action among them is not taken for a card."""
        listed = [item.strip() for item in text.split(",") if item.strip()]
        if any(self.is_action(item) for item in listed[1:MAX_NAMES]):
            raise Refusal("bad-action", say("An action stands in a list of cards."))
        for item in listed[1:MAX_NAMES]:
            check_for_action(item, ", " if f", {item}" in text else ",", self.roster)
        return listed or [""]

    def is_action(self, text: str) -> bool:
        """Whether an entry of a list is surely an action. `Scout` and `Hunt Drone` may be cards."""
        words = text.split()
        verb, count = leading_verb(words)
        rest = " ".join(words[count:])
        if verb not in TABLE_VERBS or verb == "unnoted":
            return False
        declared = TABLE_VERBS[verb]
        if declared.noun:
            return words[0].islower()
        # Cards are left unread here, as reading one asks this question again.
        if declared.slots and declared.slots[0].field == "cards":
            last = declared.slots[-1]
            if last.field != "player":
                return words[0].islower()
            cuts = splits_at(rest, JOINTS[last.joint])
            return any(self.roster.find(who) is not None for _, who in cuts)
        cardless = splits_at(rest, (*JOINTS["with"], *JOINTS["losing"]))
        try:
            self._public(declared, cardless[0][0] if cardless else rest)
        except Refusal:
            return False
        return True

    def _two_actions(self, text: str) -> Refusal | None:
        for item in text.split(",")[1:MAX_NAMES]:
            if self.is_action(item.strip()):
                typed = restore(item)
                return missing_semicolon(item, Fix(f",{typed}", f";{typed}"))
        return None


@lru_cache(maxsize=256)
def parser_for(players: tuple[str, ...]) -> ActionParser:
    return ActionParser(players)


def _may_name_player(text: str, action: Action) -> bool:
    """Whether another game's players could give the same text another meaning."""
    if action.player != NOBODY or " for " in fold(text):
        return True
    if any(has_mistyped_verb(card) for card in action.cards):
        return True
    names = [card.split() for card in action.cards]
    return any(leading_verb(words)[1] or inner_verbs(words) for words in names) or (
        action.verb == "scrap" and "," in text
    )
