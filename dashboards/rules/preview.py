"""The page that shows all that a pack changes against the one in use, before it is saved."""

from collections import defaultdict

from flask import render_template

from analyzer.formats.packs.carried_packs import pack_json
from analyzer.game.cards.playable import faults
from analyzer.game.figures import FIGURES
from analyzer.game.pack import Pack
from analyzer.packs.diff import Difference, differences
from analyzer.packs.typed import oversights
from analyzer.service import rereading
from analyzer.store import Filters
from dashboards.rules.labels import DECK_NAMES
from dashboards.web.context import current_store


def preview_page(pack: Pack, notice: str = "") -> str:
    store = current_store()
    in_use = store.default_pack()
    # By part, and then by subject.
    changed: dict[str, dict[str, dict[str, Difference]]] = defaultdict(lambda: defaultdict(dict))
    for one in differences(in_use, pack):
        changed[one.part][one.subject][one.field] = one
    decks: dict[str, list[str]] = {deck: [] for deck in DECK_NAMES}
    for name in sorted(changed["card"], key=lambda name: pack.card(name) is None):
        card = pack.card(name) or in_use.card(name)
        decks[card.deck if card else ""].append(name)
    return render_template(
        "rules/preview.html",
        in_use=in_use,
        pack=pack,
        data=pack_json(pack),
        notice=notice,
        specs=FIGURES,
        deck_names=DECK_NAMES,
        changed=changed,
        decks={DECK_NAMES[deck]: names for deck, names in decks.items() if names},
        unplayable=faults(pack),
        oversights=list(oversights(pack)),
        report=rereading.preview(store, pack, Filters()),
    )
