"""Puzzles: a position that can be won in one turn."""

from dataclasses import field
from typing import Annotated, Any, ClassVar, Literal

from annotated_types import Len

from components.base import Definition, Positive, Ref, record
from components.goals import Goal
from components.maps import Ground, Mark, Placement, Seat
from components.scenery import MapLook

Doctrines = Annotated[tuple[Annotated[str, Ref("doctrine")], ...], Len(0, 4)]


@record
class Puzzle(Definition):
    """A position that player 0 can win in one turn. Nothing in it is random or hidden."""

    KINDS: ClassVar = ("puzzle",)

    id: str
    rows: Annotated[tuple[Annotated[str, Len(1, 32)], ...], Len(2, 32)]
    """The tiles, a character each. `B` and `R` are the HQs, and `b` and `r` the rest of their camps."""
    units: Annotated[tuple[Placement, ...], Len(1, 24)]
    """Who stands where."""
    name: str = ""
    """What players see."""
    chapter: str = ""
    """Its heading in the list: a text's key, or the words themselves."""
    aim: Literal["clear", "hq", "flags"] | Annotated[tuple[Goal, ...], Len(1, 3)] = "clear"
    """Defeat every enemy unit, destroy the HQ, hold every flag, or reach these goals."""
    duties: Annotated[tuple[Goal, ...], Len(0, 2)] = ()
    """What must stay true."""
    ends_turn: bool = False
    """Whether what happens as the turn ends counts too. It always does with a goal about flags."""
    hint: str = ""
    """The idea, for a player who asks: a text's key, or the words themselves."""
    lesson: str = ""
    """What is said after the win, in the same way."""
    solution: Annotated[tuple[dict[str, Any], ...], Len(0, 40)] = ()
    """Commands that win, as `trench-ecs solve` prints them. Further hints follow them."""
    ruleset: Annotated[str, Ref("ruleset")] = "breakthrough"
    """Whose units and ground it has. The shop, commanders, weather, sprints and synergies are left out."""
    rules: dict[str, Any] = field(default_factory=dict)
    """Further changes to that ruleset, as in a mission."""
    legend: dict[Mark, Ground] = field(default_factory=dict)
    """More characters for `rows`, each with one terrain."""
    look: MapLook | None = None
    """Its landscape, sky and landmarks."""
    hq: Positive | None = None
    """The HP of the enemy's HQ, if not full."""
    flags: tuple[Seat | None, ...] | None = None
    """The owner of each flag, as in a scenario."""
    powers: Annotated[tuple[Annotated[str, Ref("skill")], ...], Len(0, 2)] = ()
    """The player's powers. They are charged."""
    doctrines: Doctrines = ()
    """The player's doctrines."""
    enemy_doctrines: Doctrines = ()
    """The enemy's."""
    after_enemy_turn: bool = False
    """Whether the enemy ends a turn first, so that those in trenches are on overwatch."""
