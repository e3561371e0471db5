"""Reaches the panels about a company."""

from dataclasses import replace

from trench_ecs.missions.veterans import Fallen, Veteran, fits, merged, perk_choices
from trench_ecs.screens.company.company import Company, CompanyActions
from trench_ecs.screens.company.perks import PerkChoice

PERKS = "perk_snap_shot", "perk_second_wind", "perk_comrade", "perk_die_hard"


class Owner:
    """Keeps a company for the panel, as a run does."""

    def __init__(self, user):
        catalog, first = user.game.resources.catalog, Veteran("rifleman", 5, 1, 1, "Hesper Penrath", PERKS)
        self.stash = [one.id for one in catalog.prefabs("kit") if fits(one.id, first, catalog)][:3]
        kinds = "rifleman", "aa_gun", "shock_trooper", *["medic"] * 8
        others = (
            Veteran(kind, 2, 1 + at % 3, 2 + at, f"Odo {at}", wounds=9 * at) for at, kind in enumerate(kinds)
        )
        self.company, self.fighting, self.gone = {one.number: one for one in (first, *others)}, {1, 2}, False
        fallen = [Fallen(one, "three_mills") for one in self.company.values()]
        actions = CompanyActions(
            *(lambda: self.stash, self.equip, self.unequip, lambda: self.fighting, 3),
            *(
                lambda number: self.fighting.symmetric_difference_update({number}),
                self.merge,
                self.company.pop,
            ),
            *(lambda number, name: self.change(number, name=name), lambda: fallen, self.go),
        )
        user.screen.push(Company(user.screen, lambda: [*self.company.values()], actions))
        user.frame()

    def change(self, number, **fields):
        self.company[number] = replace(self.company[number], **fields)

    def equip(self, number, id):
        self.stash.remove(id)
        self.change(number, kit=(*self.company[number].kit, id))

    def unequip(self, number, id):
        self.stash.append(id)
        self.change(number, kit=tuple(one for one in self.company[number].kit if one != id))

    def merge(self, keeper, other):
        self.company[keeper], spare = merged(self.company[keeper], self.company.pop(other))
        self.stash += spare

    def go(self):
        self.gone = True


def offer_perks(user, pick=lambda id: None):
    soldier = Veteran("rifleman", 2, 1, 1, "Hesper Penrath")
    choices = perk_choices(soldier, user.game.resources.catalog, 1)
    user.screen.push(PerkChoice(user.screen, soldier, choices, pick))
    user.frame()
    return choices


def tour(user):
    owner = Owner(user)
    yield user.click("kit", owner.stash[0])
    yield user.click("soldier", 0)
    yield user.click("roll_of_honour")
    user.click("back")
    yield offer_perks(user)
