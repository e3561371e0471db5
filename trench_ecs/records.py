"""The player's wins and defeats against the computer, by commander and level: the stored format."""

from dataclasses import field, replace

from components import record
from components.base import Amount, Positive
from trench_ecs.content.stored import StoredFile

REMEMBERED = 500
"""How many battles are known by name, so that ending one again from a save does not count twice."""


@record
class WinsAndLosses:
    won: Amount = 0
    lost: Amount = 0


@record
class BattleRecords:
    """The file. A commander or level whose mod is gone stays in it."""

    version: Positive = 1
    battles: dict[str, dict[str, WinsAndLosses]] = field(default_factory=dict)
    """By the player's commander, or nothing in rules without them, and then by computer player."""
    counted: tuple[str, ...] = ()


RECORDS = StoredFile("records.json", "records", BattleRecords)


def with_result(records: BattleRecords, battle: str, commander: str, level: str, won: bool) -> BattleRecords:
    """One battle gives at most one win and one defeat, however often it is loaded or restarted."""
    if (mark := f"{battle}:{'won' if won else 'lost'}") in records.counted:
        return records
    levels = records.battles.get(commander, {})
    before = levels.get(level, WinsAndLosses())
    levels = levels | {level: WinsAndLosses(before.won + won, before.lost + (not won))}
    counted = (*records.counted, mark)[-REMEMBERED:]
    return replace(records, battles=records.battles | {commander: levels}, counted=counted)
