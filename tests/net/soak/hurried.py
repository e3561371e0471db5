"""`trench-ecs` with agreed times of about a second. A clock of 1 s is live, and one of 2 s is slow."""

from trench_ecs.cli import main
from trench_ecs.net import paces

if __name__ == "__main__":
    paces.LONGEST_LIVE = paces.LIVE_AGREED = 1
    paces.last_chance = lambda clock: 0.3
    main()
