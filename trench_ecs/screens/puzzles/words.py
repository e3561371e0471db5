"""How a puzzle is named and its aim is told."""

from components import Catalog, Phrase, Puzzle
from systems.queries.words import joined, key_or_words, name_of, phrase
from trench_ecs.puzzles.opening import ends_turn, goals_of


def in_order(catalog: Catalog) -> list[Puzzle]:
    """Chapter by chapter, each where its first puzzle was loaded."""
    puzzles = catalog.all(Puzzle)
    chapters = list(dict.fromkeys(one.chapter for one in puzzles))
    return sorted(puzzles, key=lambda one: chapters.index(one.chapter))


def numbered(puzzle: Puzzle, catalog: Catalog) -> Phrase:
    ids = [one.id for one in in_order(catalog)]
    if puzzle.id not in ids:
        return name_of(puzzle)
    return phrase("puzzle.numbered", number=ids.index(puzzle.id) + 1, name=name_of(puzzle))


def chapter_of(puzzle: Puzzle) -> Phrase:
    return key_or_words(puzzle.chapter or "puzzle.chapter.own")


def aim_words(puzzle: Puzzle) -> Phrase:
    aims = joined("puzzle.and", [key_or_words(goal.text) for goal in (*goals_of(puzzle), *puzzle.duties)])
    return phrase("puzzle.as_turn_ends" if ends_turn(puzzle) else "puzzle.in_this_turn", aim=aims)
