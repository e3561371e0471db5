from concurrent.futures import Future

from trench_ecs.sim.game import GameResult


class IdleWorkers:
    """In place of `Workers`: it plays nothing, and a test says how its games end."""

    def __init__(self):
        self.games, self.stopped = [], True

    def __call__(self, count):
        self.games, self.stopped = [], False
        return self

    def submit(self, play, setup, game):
        self.games.append((game, Future()))
        return self.games[-1][1]

    def finish(self, *winners):
        for winner in winners:
            game, future = self.games.pop(0)
            future.set_result(GameResult(game, winner))

    def stop(self, wait):
        self.stopped = True
