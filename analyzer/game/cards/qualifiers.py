"""The words that say when a step happens, whether, and how many times."""

from typing import Final

from analyzer.game.cards.effects import Term
from analyzer.words import phrase, say, say_as, say_n

SCRAPPED: Final = "scrapped"
BOUGHT: Final = "bought"
ATTACKED: Final = "attacked"

TRIGGERS: Final[dict[str, Term]] = {
    SCRAPPED: Term(
        say_as("effect as typed", "when scrapped"),
        say("You remove this card from the game."),
        phrase("When you remove this card from the game: {effect}"),
        "scrap, scrap this, this is scrapped, trashed, trash this, removed, remove this, "
        "this is removed",
    ),
    BOUGHT: Term(
        say_as("effect as typed", "when bought"),
        say("You buy this card."),
        phrase("When you buy this card: {effect}"),
        "buy, buy this, this is bought, purchased, purchase",
    ),
    ATTACKED: Term(
        say_as("effect as typed", "when attacked"),
        say("A rival or a monster attacks you while this card is in your hand. It stays there."),
        phrase("When you are attacked with this card in your hand: {effect}"),
        "are attacked, defending",
    ),
}

CONDITIONS: Final[dict[str, Term]] = {
    "own sector": Term(
        say_as("effect as typed", "own sector"),
        say("You control the sector where your ship is."),
        phrase("you control your ship's sector"),
        "control this sector",
    ),
    "rival here": Term(
        say_as("effect as typed", "rival here"),
        say("A rival's ship is in your sector."),
        phrase("a rival's ship is in your sector"),
        "rival is here",
    ),
    "in": Term(
        say_as("effect as typed", "in SECTOR"),
        say("Your ship is in that sector."),
        phrase("your ship is in {sector}"),
    ),
    "control": Term(
        say_as("effect as typed", "control SECTOR"),
        say("You control that sector."),
        phrase("you control {sector}"),
    ),
    "sectors": Term(
        say_as("effect as typed", "N sectors"),
        say("You control at least that many sectors."),
        lambda n: say_n("you control at least {n} sector", "you control at least {n} sectors", n),
        "sector, control sectors, control at least sectors",
    ),
    "minerals": Term(
        say_as("effect as typed", "N minerals"),
        say("You have at least that many minerals in your hold."),
        lambda n: say_n("you have at least {n} mineral", "you have at least {n} minerals", n),
        "mineral",
    ),
    "played": Term(
        say_as("effect as typed", "N played"),
        say("You have played at least that many other cards this turn."),
        lambda n: say_n(
            "you have played at least {n} other card this turn",
            "you have played at least {n} other cards this turn",
            n,
        ),
        "played other, played this turn, played other this turn",
    ),
}

COUNTS: Final[dict[str, Term]] = {
    "sector": Term(
        say_as("effect as typed", "per sector"),
        say("Each sector that you control."),
        phrase("{step} for each sector that you control"),
        "sectors, sector control, sector controlled, controlled sector",
    ),
    "mineral": Term(
        say_as("effect as typed", "per mineral"),
        say("Each mineral in your hold."),
        phrase("{step} for each mineral in your hold"),
        "minerals, mineral in hold",
    ),
    "card played": Term(
        say_as("effect as typed", "per card played"),
        say("Each card that you have played this turn, this one included."),
        phrase("{step} for each card that you have played this turn, this one included"),
        "played this turn",
    ),
    "other card played": Term(
        say_as("effect as typed", "per other card played"),
        say("Each other card that you have played this turn."),
        phrase("{step} for each other card that you have played this turn"),
        "other played this turn",
    ),
}
