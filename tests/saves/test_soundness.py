"""A save with a right checksum and an impossible position is refused by name, and not in mid-battle."""

import pytest

from trench_ecs import BadInput, Match
from trench_ecs.saves.envelope import pack, read_document, unpack, write_document


def first(entities, component):
    return next(entity for entity in entities if component in entity)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda rules, all: all[0]["Board"]["terrain"][3].pop(), "rows differ"),
        (lambda rules, all: all[0]["Fog"]["chart"]["terrain"].pop(), "chart does not fit"),
        (lambda rules, all: all[0]["Turn"].update(player=2), "turn or the rosters"),
        (lambda rules, all: all[0].pop("Dice"), "dice or a player"),
        (lambda rules, all: first(all, "Shop").pop("Shop"), "purse or shop is missing"),
        (lambda rules, all: all.remove(first(all, "Headquarters")), "HQ, camp"),
        (lambda rules, all: first(all, "Headquarters").pop("Health"), "lacks a component"),
        (lambda rules, all: first(all, "Headquarters")["Position"].update(x=99), "off the board"),
        (lambda rules, all: first(all, "Shop")["Shop"].update(offers=["dragon"]), "lack the unit 'dragon'"),
        (lambda rules, all: rules["doctrines"].append("rifleman"), "lack the doctrine 'rifleman'"),
        (lambda rules, all: rules["prefabs"].pop("line"), "lack the trait 'line'"),
        (lambda rules, all: rules["prefabs"]["tank"]["components"].pop("Recruit"), "no price"),
    ],
)
def test_an_impossible_position_is_refused(tmp_path, spoil, cause):
    path = tmp_path / "forged.trench"
    Match.new(fog=True).save(path)
    document = read_document(path)
    entities = unpack(document["latest"])
    spoil(document["rules"], entities)
    write_document(
        path, {key: document[key] for key in ("summary", "rules", "history")} | {"latest": pack(entities)}
    )
    with pytest.raises(BadInput, match=rf"forged\.trench: latest: the save is damaged: .*{cause}"):
        Match.load(path).state()
