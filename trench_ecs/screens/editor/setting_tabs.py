"""The tabs of the mission's form for its rules and its sides."""

from components import Commander, Owner, Ruleset
from components.inputs import Action
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import checkbox, chooser, column, field, row, stepped, text
from systems.queries.words import joined, name_of, phrase, team_name, verbatim
from trench_ecs.ai.roster import player_names
from trench_ecs.content.offering import commanders_of
from trench_ecs.content.rules import commanders_for
from trench_ecs.maps.brief import PLAYERS
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.screens.editor.controls import PlanEditor, long_field
from trench_ecs.screens.editor.forms import GOLD_STEP, gold_words, stepped_gold, team_words
from trench_ecs.screens.editor.model import settings
from trench_ecs.screens.editor.model.missions import kept_parts
from trench_ecs.screens.editor.model.plan import changed, with_scenario
from trench_ecs.screens.editor.model.shaping import with_players
from trench_ecs.screens.editor.work import LONGEST_NAME
from trench_ecs.screens.seats import HUMAN, seat_title

LONGEST_DESCRIPTION = 160


class RulesTab(PlanEditor):
    def items(self) -> list[Node]:
        plan, catalog, work = self.plan, self.resources.catalog, self.editor.work
        limit, about = settings.round_limit(plan, catalog), self.words(plan.mission.description)
        rounds = phrase("editor.rules.rounds", count=limit) if limit else phrase("editor.rules.no_limit")
        switches = [
            checkbox(Action(name), on, text("body", phrase(f"editor.rules.{name}")), grow=1)
            for name, on in (("shop", settings.has_shop(plan, catalog)), ("fog", plan.scenario.fog))
        ]
        kept = kept_parts(plan, catalog) + [phrase("editor.kept.entries", count=work.neighbours)] * bool(
            work.neighbours
        )
        return [
            field(phrase("editor.rules.name"), long_field("title", work.name, verbatim(""), LONGEST_NAME)),
            field(
                phrase("editor.rules.description"),
                long_field(
                    "description", about, phrase("editor.rules.description_hint"), LONGEST_DESCRIPTION
                ),
            ),
            field(phrase("editor.rules.ruleset"), chooser("ruleset", name_of(plan.ruleset(catalog)), grow=1)),
            field(phrase("editor.rules.limit"), chooser("limit", rounds, grow=1)),
            field("", switches),
            *([text("gold", phrase("editor.kept")), text("note", joined("lines", kept))] if kept else []),
        ]

    def on_title(self, typed: str) -> None:
        self.editor.work.name = typed

    def on_description(self, typed: str) -> None:
        self.change(changed(self.plan, description=typed), "description")

    def on_ruleset(self, step: int) -> None:
        catalog = self.resources.catalog
        ruleset = stepped(catalog.all(Ruleset), self.plan.ruleset(catalog), step)
        self.change(settings.with_ruleset(self.plan, catalog, ruleset.id), "ruleset")

    def on_limit(self, step: int) -> None:
        limit = ((settings.round_limit(self.plan, self.resources.catalog) or 0) + step) % (
            settings.LAST_ROUND + 1
        )
        self.change(settings.with_round_limit(self.plan, limit or None), "limit")

    def on_shop(self) -> None:
        catalog = self.resources.catalog
        self.change(settings.with_shop(self.plan, catalog, not settings.has_shop(self.plan, catalog)))

    def on_fog(self) -> None:
        self.change(with_scenario(self.plan, fog=not self.plan.scenario.fog))


class SidesTab(PlanEditor):
    def items(self) -> list[Node]:
        seats = range(len(self.editor.work.draft.sides))
        return [
            field(phrase("editor.players"), chooser("count", len(seats), grow=1)),
            *map(self._seat, seats),
        ]

    def on_count(self, step: int) -> None:
        """It does not go round, as the step from four to two would take two camps away."""
        draft = self.editor.work.draft
        if len(draft.sides) + step in PLAYERS:
            self.editor.edit(with_players(draft, self.editor.stock, len(draft.sides) + step))

    def on_seat(self, choice: tuple[int, int]) -> None:
        (seat, step), players = choice, list(settings.players_of(self.editor.work.draft))
        players[seat] = stepped([HUMAN, PASSIVE, *player_names(self.resources.catalog)], players[seat], step)
        self.change(changed(self.plan, players=players), "seat", seat)

    def on_commander(self, choice: tuple[int, int]) -> None:
        (seat, step), leaders, catalog = choice, self._leaders(), self.resources.catalog
        offered = [one.id for one in commanders_of(catalog, self.plan.ruleset(catalog))]
        leaders[seat] = stepped(offered, leaders[seat], step)
        self.change(with_scenario(self.plan, commanders=leaders), "commander", seat)

    def on_gold(self, choice: tuple[int, int]) -> None:
        (seat, step), draft = choice, self.editor.work.draft
        gold = stepped_gold(
            settings.side_of(draft, seat),
            seat,
            step * 5 * GOLD_STEP,
            self.plan.ruleset(self.resources.catalog),
        )
        self.editor.edit(settings.with_terms(draft, seat, gold=gold), (self, "gold", seat))

    def on_team(self, choice: tuple[int, int]) -> None:
        (seat, step), draft = choice, self.editor.work.draft
        team = stepped([None, *range(PLAYERS[-1] // 2)], settings.side_of(draft, seat).team, step)
        self.editor.edit(settings.with_terms(draft, seat, team=team), (self, "team", seat))

    def _leaders(self) -> list[str | None]:
        catalog, seats = self.resources.catalog, len(self.editor.work.draft.sides)
        return commanders_for(catalog, self.plan.ruleset(catalog), seats, self.plan.scenario.commanders or ())

    def _seat(self, seat: int) -> Node:
        draft, leader = self.editor.work.draft, self._leaders()[seat]
        side, commander = settings.side_of(draft, seat), self.resources.catalog.find(Commander, leader or "")
        who = settings.players_of(draft)[seat]
        player = phrase("editor.passive") if who == PASSIVE else seat_title(who, self.resources)
        choices = [
            chooser("seat", player, seat),
            *([chooser("commander", name_of(commander) if commander else leader, seat)] if leader else []),
            chooser("gold", gold_words(side), seat),
            *(
                [chooser("team", team_words(side), seat)]
                if len(draft.sides) > 2 or side.team is not None
                else []
            ),
        ]
        choices = [one._replace(layout=one.layout | {"width": 290}) for one in choices]
        rows = [row(choices[start : start + 2], gap=10) for start in range(0, len(choices), 2)]
        name = text("heading", team_name(seat), Owner(seat), width=150)
        return row(name, column(rows, gap=4), gap=10, padding=(0, 6))
