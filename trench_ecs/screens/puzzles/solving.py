"""The add-on for a puzzle: one turn that can always be taken back, with hints in steps."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from components import Command, EndTurn, Event, NextPhase, Phrase, Puzzle, View
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button
from systems.queries.words import key_or_words, phrase
from systems.rules.preview import preview
from trench_ecs.puzzles.checking import solution_faults
from trench_ecs.puzzles.opening import ends_turn, is_solved, solution_of
from trench_ecs.puzzles.solved import after_solving, stored_puzzles
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.puzzles.verdicts import Solved, Unsolved
from trench_ecs.screens.puzzles.words import in_order


class Solving(AddOn[Battle]):
    def __init__(self, puzzle: Puzzle, opening: View, begin: Callable[[Puzzle], None]) -> None:
        """`begin` opens another puzzle."""
        self.puzzle, self._begin = puzzle, begin
        self._solution = [] if any(solution_faults(puzzle, opening)) else solution_of(puzzle)
        self.hints = 0
        """How many have been asked for."""

    @property
    def view(self) -> View:
        return self._source.view

    @property
    def idea(self) -> Phrase | None:
        return key_or_words(self.puzzle.hint) if self.hints and self.puzzle.hint else None

    def opened(self) -> None:
        self._source, self._catalog = self.battle.part(LocalSource), self.battle.resources.catalog
        self.battle.situation.enemy_replies = False

    def tick(self, dt: float) -> None:
        battle = self.battle
        if battle.resources.catalog is not self._catalog:
            # Its author sees the edited puzzle from its start.
            self._catalog = battle.resources.catalog
            puzzle = self._catalog.find(Puzzle, self.puzzle.id)
            self._begin(puzzle) if puzzle else self._to_list()
        elif self.view.outcome and battle.settled and len(battle.panels) == 1:
            battle.push(self._solved() if is_solved(self.view) else self._unsolved(self._take_back_last))

    def intercepts(self, command: Command) -> bool:
        """A turn is ended only if that wins, so that no try is lost."""
        is_last_phase = self.view.turn.phase == self.view.ruleset.phases[-1]
        if self.view.outcome or not (command == EndTurn() or (command == NextPhase() and is_last_phase)):
            return False
        if ends_turn(self.puzzle) and is_solved(preview(self.view, EndTurn()).after):
            self._source.play(EndTurn())
        else:
            self.battle.push(self._unsolved(lambda: None))
        return True

    def ends_phases(self, by_itself: bool) -> bool:
        return False

    def played(self, events: Sequence[Event]) -> None:
        if is_solved(self.view):
            solving = partial(after_solving, puzzle=self.puzzle.id, hinted=self.hints > 0)
            self.battle.game.unwritten.change(stored_puzzles(), solving)

    def restart(self) -> None:
        self._source.go_back_to(0)

    def guide(self, usual: Phrase) -> Phrase:
        """The usual words speak of marches and of later turns."""
        if usual.key == "guide.open_done":
            return phrase("puzzle.guide.ending" if ends_turn(self.puzzle) else "puzzle.guide.spent")
        return phrase("puzzle.guide.walk_and_fire") if usual.key == "guide.walk_and_fire" else usual

    def tools(self, buttons: list[Node]) -> list[Node]:
        barred, has_hints = self.battle.barred, self.puzzle.hint or self._solution
        untouched = None if self._source.match.history.commands else phrase("refusal.puzzle_untouched")
        name = "puzzle_order" if self._solution and (self.hints or not self.puzzle.hint) else "puzzle_hint"
        hint = button(name, refusal=barred or (None if has_hints else phrase("refusal.puzzle_no_hint")))
        usual = (one for one in buttons if one.prefab != button("hint").prefab)
        return [*usual, button("puzzle_reset", refusal=barred or untouched), hint]

    def watched(self) -> tuple[object, ...]:
        return (self.hints,)

    def menu(self, menu: Menu) -> Menu:
        kept = {name: menu.choices[name] for name in ("resume", "settings", "manual")}
        choices = kept | {"puzzle_list": Choice(self._to_list), "quit": menu.choices["quit"]}
        return menu._replace(choices=choices)

    def on_reroll(self) -> None:
        """Reset has the key of Reroll, as a puzzle has no shop."""
        self.restart()

    def on_hint(self) -> None:
        """First the idea. Then the solution's next order, from where the player has left it."""
        self.hints += 1
        if self._solution and (self.hints > 1 or not self.puzzle.hint):
            pairs = zip(self._source.match.history.commands, self._solution[:-1], strict=False)
            followed = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            if followed < len(self._source.match.history.commands):
                self._source.go_back_to(followed)
                self.battle.game.notify(phrase("puzzle.taken_back"), "hint")
            self._source.show_hint(self._solution[followed])

    def _take_back_last(self) -> None:
        self._source.go_back_to(len(self._source.match.history.commands) - 1)

    def _to_list(self) -> None:
        self.battle.game.open.puzzles("" if is_solved(self.view) else self.puzzle.id)

    def _unsolved(self, go_on: Callable[[], None]) -> Unsolved:
        return Unsolved(self.battle, self.puzzle, self.restart, go_on, self._to_list)

    def _solved(self) -> Solved:
        game, catalog = self.battle.game, self.battle.resources.catalog
        puzzles, solved = in_order(catalog), game.unwritten.load(stored_puzzles()).solved
        place = [one.id for one in puzzles].index(self.puzzle.id)
        later, unsolved = puzzles[place + 1 :], [one for one in puzzles if one.id not in solved]
        following = next(iter(later or unsolved), None)
        tally = phrase("puzzle.tally", count=len(puzzles) - len(unsolved), total=len(puzzles))
        onward = partial(self._begin, following) if following else None
        return Solved(self.battle, self.puzzle, self.hints > 0, tally, onward, self.restart, self._to_list)
