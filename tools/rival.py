"""One side of a game of `tools.versus`. As a program it answers JSON lines, on any commit."""

import json
import sys
import time
from dataclasses import asdict
from typing import Any, cast

from trench_ecs import BadInput, Bot, Match
from trench_ecs.ai import referee, roster

Message = dict[str, Any]


class Side:
    """A player, with a match of its own."""

    def __init__(self, name: str, bot: Bot, scenario: Message, seed: int) -> None:
        self._name, self._bot, self._seed = name, bot, seed
        self.match = Match.from_scenario(scenario)

    def follow(self, turn: Message) -> None:
        """Play the other side's turn."""
        for command in turn["commands"]:
            self.match.apply(command)
        if self.match.hash() != turn["hash"]:
            raise RuntimeError(f"the two commits play by different rules, at {self.match.snapshot.turn}")

    def play(self) -> Message:
        """Play a turn, and say what it was and cost."""
        first, start = len(self.match.history.commands), time.process_time()
        referee.play_turn(self._name, self._bot, self.match, self._seed)
        seconds = time.process_time() - start
        commands = [asdict(cast(Any, command)) for command in self.match.history.commands[first:]]
        return {"commands": commands, "hash": self.match.hash(), "seconds": seconds}


def serve() -> None:
    """A line with a scenario starts a game. Any other is the turn before ours, or empty if there was none."""
    # `load_catalog` has moved since the release, but the roster imports it in every commit.
    catalog = vars(roster)["load_catalog"]()
    side = None
    for message in map(json.loads, sys.stdin):
        reply: Message = {}
        try:
            if "scenario" in message:
                side = Side(bot=roster.make_bot(message["name"], catalog), **message)
            elif side:
                if message:
                    side.follow(message)
                reply = {} if side.match.snapshot.outcome else side.play()
        except (BadInput, RuntimeError) as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve()
