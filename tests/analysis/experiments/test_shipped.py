import re

import pytest

from analyzer.analysis.experiments.figures import gap
from analyzer.analysis.experiments.runs import shipped
from analyzer.analysis.win_chance import model
from analyzer.game.names import SPECIAL_SECTORS, sector_slug
from analyzer.packs import stand_in
from analyzer.service.experiment_command import command
from analyzer.service.shipping import designs
from analyzer.sim.bots import styles
from analyzer.sim.fingerprint import BOTS_VERSION, fingerprint
from tests.support import ROOT

REMAKE = "See 'When the bots change' in docs/bots.md."


def test_the_bots_play_as_they_did_for_the_shipped_results():
    assert fingerprint() == BOTS_VERSION, REMAKE


def test_a_small_change_to_one_bot_changes_the_fingerprint(monkeypatch):
    monkeypatch.setattr(styles.HUNTER, "hunting", styles.HUNTER.hunting + 0.1)
    assert fingerprint() != BOTS_VERSION


def test_the_shipped_results_and_model_are_of_todays_bots_and_pack():
    made_with = {(one.bots_version, one.packs[0].hash) for one in shipped().values()}
    made_with.add((model.shipped().bots_version, model.shipped().pack_hash))
    assert made_with == {(BOTS_VERSION, stand_in().hash)}, REMAKE
    commands = {name: command(design) for name, design in designs().items()}
    assert {name: one.command for name, one in shipped().items()} == commands


def test_the_manual_has_the_shipped_figures():
    manual = (ROOT / "docs" / "simulation.md").read_text(encoding="utf-8")
    for result in shipped().values():
        against = result.measures[0].differences[result.arms[1].key]
        assert gap(against, True) in manual, result.id


@pytest.mark.parametrize("sector", SPECIAL_SECTORS)
def test_each_sectors_page_leads_to_its_results(client, sector):
    page = client.get(f"/stats/sectors/{sector_slug(sector)}").text
    for kind in ("take", "market"):
        assert f"/experiments/shipped-{kind}-{sector_slug(sector)}" in page


def test_a_kept_result_is_told_in_the_readers_language(tortuga, client):
    *told, _command = tortuga("experiment", "--show", "shipped", "--lang", "pl").stdout.splitlines()
    assert re.findall(r"\b(?:the|games|Wreck|Given|Arm)\b|\d\.\d", "\n".join(told)) == []
    kept, polish = (client.get(f"/api/experiments/shipped?lang={one}").json for one in ("en", "pl"))
    assert kept["finding"] == shipped()["shipped"].finding
    assert polish["title"] == told[0] and polish["finding"] in told
    assert (polish["sector"], polish["arms"][0]["key"]) == ("Wreck Bay", "sector")
    assert polish["measures"][0]["arms"] == kept["measures"][0]["arms"]
