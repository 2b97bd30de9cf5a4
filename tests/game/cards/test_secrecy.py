import json

from analyzer.game.cards.secrecy import EVERYTHING, TABLE, event_seen_by
from analyzer.game.cards.view import view_of
from tests.game.cards.scripted import Script

OLA, MAREK = 0, 1
SECRETS = """
Marek: play Guard; move T1
Ola: play Surge; move T1; scout; find 7; reserve Sloop; challenge Marek; commit Guard
"""


def test_a_view_shows_only_what_its_viewer_knows():
    game = Script(SECRETS).game
    for viewer, knows in ((OLA, True), (EVERYTHING, True), (MAREK, False), (TABLE, False)):
        view = json.loads(json.dumps(view_of(game, viewer)))
        ola = view["players"][OLA]
        seen = ola["reserve"], ola["committed"], view["hunt_tokens"]["T1"]
        assert seen == ((["Sloop"], ["Guard"], [7]) if knows else (["?"], ["?"], [None]))
        assert ola["played"] == ["Surge"]
    assert view_of(game, OLA)["players"][MAREK]["hand"] == ["?"] * 3


def test_events_keep_a_players_secrets():
    steps = [step for step in Script(SECRETS).replayed().steps() if step.turn == 3]

    def told(viewer):
        return repr([event_seen_by(one, viewer) for step in steps for one in step.events])

    for secret in ("Sloop", "Guard", "=7"):
        assert secret in told(OLA) and secret in told(EVERYTHING)
        assert secret not in told(MAREK) and secret not in told(TABLE)
