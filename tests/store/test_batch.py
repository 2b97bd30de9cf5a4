import pickle

from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.store import prepare
from tests.support import FRIDAY, read


def test_a_batch_comes_whole_from_another_process():
    for games in ([], [(replay(read(FRIDAY), stand_in()), FRIDAY)] * 2):
        sent = prepare(games)
        came = pickle.loads(pickle.dumps(sent))
        assert len(came) == len(games)
        assert (came.ids, came.logs, came.actions) == (sent.ids, sent.logs, sent.actions)
        assert came.facts == sent.facts
        assert [pack.hash for pack in came.packs.values()] == list(sent.packs)
