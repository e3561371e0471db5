"""The panels that open over a run: its menu, and the company with all that may be done with it."""

from collections.abc import Callable

from systems.frontend.interface.widgets import text
from systems.queries.words import name_of, phrase
from trench_ecs.march.choices import Bench, Choice, Dismiss, Equip, MergeSoldiers, Rename, Unequip
from trench_ecs.march.company import field_size, fielded
from trench_ecs.march.pools import march_of
from trench_ecs.march.state import MarchRun
from trench_ecs.screens.battle import choices
from trench_ecs.screens.battle.pause import Menu, Pause
from trench_ecs.screens.company.company import Company, CompanyActions
from trench_ecs.screens.march.lines import battle_ruleset
from trench_ecs.screens.menus.manual import Manual
from trench_ecs.screens.menus.settings import SettingsForm
from trench_ecs.screens.screen import Screen


class MarchMenu(Pause):
    def __init__(
        self, screen: Screen, run: MarchRun, new_march: Callable[[], None], give_up: Callable[[], None]
    ) -> None:
        march = march_of(run, screen.resources.catalog)
        ways = {
            "resume": choices.Choice(screen.pop),
            "settings": choices.Choice(lambda: screen.push(SettingsForm(screen))),
            "manual": choices.Choice(lambda: screen.push(Manual(screen, march.ruleset))),
            "new_march": choices.Choice(new_march),
            **({} if run.over else {"give_up": choices.asking("end_march", give_up)}),
            "leave": choices.Choice(screen.game.leave),
            "quit": choices.Choice(screen.game.quit),
        }
        note = text("faded", phrase("run.saves_itself"))
        super().__init__(screen, lambda: Menu(name_of(march), ways, below=note))


def company_panel(
    screen: Screen,
    run: Callable[[], MarchRun],
    decide: Callable[[Choice], object],
    onward: Callable[[], None] | None,
    number: int | None,
) -> Company:
    """It opens at the soldier with this number. In a battle, and at the end, it is only for reading."""
    catalog, actions = screen.resources.catalog, CompanyActions(fallen=lambda: run().fallen)
    if run().step not in ("battle", "over"):
        actions = CompanyActions(
            stash=lambda: run().stash,
            equip=lambda number, kit: decide(Equip(number, kit)),
            unequip=lambda number, kit: decide(Unequip(number, kit)),
            fighting=lambda: [one.number for one in fielded(run())],
            places=field_size(run(), catalog),
            toggle=lambda number: decide(Bench(number, number not in run().resting)),
            merge=lambda keeper, other: decide(MergeSoldiers(keeper, other)),
            dismiss=lambda number: decide(Dismiss(number)),
            rename=lambda number, name: decide(Rename(number, name)),
            fallen=actions.fallen,
            onward=onward,
        )
    panel = Company(screen, lambda: run().company, actions, battle_ruleset(run()))
    if number is not None:
        panel.on_soldier([one.number for one in run().company].index(number))
    return panel
