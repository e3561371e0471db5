"""A run as one immutable value. It holds its own map, offers and numbers, and is stored as it is."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from components import record
from components.base import Amount, Few, Positive, Scale
from components.march import CompanyRules, PlaceKind, RewardKind
from components.march_events import Circumstance, Level
from trench_ecs.missions.veterans import Fallen, Veteran

RunStep = Literal["way", "briefing", "battle", "reward", "depot", "event", "over"]
Ending = Literal["won", "lost", "given_up"]
BATTLES: tuple[PlaceKind, ...] = ("battle", "hard", "final")


@record
class Offer:
    """A recruit, a piece of kit or a doctrine."""

    kind: RewardKind
    id: str
    level: Level = 1
    price: Amount = 0
    """In a depot, before discounts: see `price_of`."""


@record
class Reward:
    """A choice that a win brings."""

    kind: RewardKind
    offers: tuple[Offer, ...] = ()
    """More than are shown, in case the company has one already or its mod is gone."""


@record
class Place:
    """A point on the map."""

    kind: PlaceKind
    onward: tuple[Few, ...] = ()
    """The places of the next stage to which it leads."""
    encounter: str = ""
    event: str = ""
    strength: Amount = 0
    """The enemy's, before circumstances: see `strength_at`."""
    gold: Amount = 0
    """What a win pays, before circumstances: see `pay_at`."""
    score: Amount = 0
    rewards: tuple[Reward, ...] = ()
    stock: tuple[Offer, ...] = ()


@record
class Visit:
    """A place to which the company has gone."""

    place: Few
    """Its number within its stage."""
    won: bool | None = None
    """`None` unless a battle was fought here."""
    spare_rounds: Amount = 0


@record
class News:
    """One thing that a battle or an event has done. `words.told` says it."""

    what: Literal[
        "story",
        "gold",
        "bounty",
        "spare_rounds",
        "lives",
        "pursuit",
        "rested",
        "healed",
        "wounded",
        "promoted",
        "starred",
        "retrained",
        "fell",
        "left",
        "joined",
        "no_room",
        "kit",
        "kit_lost",
        "doctrine",
        "ahead",
    ]
    amount: int = 0
    id: str = ""
    """The id of a unit, kit or doctrine, or a story's text."""
    soldier: str = ""
    """A soldier's name."""
    ahead: Circumstance | None = None


@record
class MarchRun:
    march: str
    commander: str
    rank: Positive
    """From 1."""
    seed: str
    map: Annotated[tuple[Annotated[tuple[Place, ...], Len(1, 5)], ...], Len(1, 20)]
    """The places of each stage."""
    rules: CompanyRules
    day: str = ""
    """The UTC date, as 2026-12-31, if this is the march of that day."""
    enemy: str = "normal"
    """The computer player."""
    score_percent: Scale = 100
    step: RunStep = "way"
    """What is to be done next. Perks that are due come before it: see `perks_due`."""
    path: tuple[Visit, ...] = ()
    """One for each stage that has been reached."""
    company: tuple[Veteran, ...] = ()
    resting: tuple[int, ...] = ()
    """The numbers of those who stay out of the next battle."""
    stash: tuple[str, ...] = ()
    """The kit that nobody carries."""
    doctrines: tuple[str, ...] = ()
    gold: Amount = 0
    lives: Few = 1
    circumstances: tuple[Circumstance, ...] = ()
    """Those of the rank and of events. Their `battles` count down."""
    fallen: tuple[Fallen, ...] = ()
    left: tuple[Veteran, ...] = ()
    """Those who were dismissed or merged into another, or whom an event took away alive."""
    absent: tuple[Veteran, ...] = ()
    """Those whose mod is gone. They come back with it."""
    shelved: tuple[str, ...] = ()
    """The same for kit and doctrines."""
    reward: Annotated[int, Interval(ge=0, le=3)] = 0
    """Which of this place's rewards is on offer."""
    bought: tuple[Offer, ...] = ()
    """What this depot has sold."""
    news: tuple[News, ...] = ()
    """What has happened at this place."""
    attempt: str = ""
    """While a battle is under way, the token that its save has in `Details.attempt`."""
    ending: Ending | None = None

    @property
    def over(self) -> bool:
        return self.step == "over"

    @property
    def stage(self) -> int:
        """The stage that has been reached, from 0. Before the first it is -1."""
        return len(self.path) - 1

    @property
    def place(self) -> Place:
        """Where the company is. It must have set out."""
        return self.map[self.stage][self.path[-1].place]

    @property
    def ways(self) -> tuple[int, ...]:
        """The places of the next stage that can be reached."""
        return self.place.onward if self.path else tuple(range(len(self.map[0])))

    @property
    def wins(self) -> int:
        return sum(visit.won is True for visit in self.path)

    @property
    def retreats(self) -> int:
        return sum(visit.won is False for visit in self.path)

    @property
    def score(self) -> int:
        """So far. Lives count only once the march is won."""
        rules, won = self.rules, ((stage, one) for stage, one in enumerate(self.path) if one.won)
        points = sum(
            self.map[stage][one.place].score + one.spare_rounds * rules.spare_round_score
            for stage, one in won
        )
        points += self.lives * rules.life_score if self.ending == "won" else 0
        return max(0, points - len(self.fallen) * rules.fallen_score) * self.score_percent // 100

    def soldier(self, number: int) -> Veteran | None:
        return next((one for one in self.company if one.number == number), None)
