"""The weights by which computer players judge. They count in points: a typical unit is worth 1,000."""

from typing import Annotated, ClassVar

from annotated_types import Interval, Len

from components.base import Amount, Definition, Few, Percent, Ref, record

Scale = Annotated[int, Interval(ge=0, le=10_000)]
BASELINE_NAMES = "random", "rush", "turtle", "gunline", "all_in", "giant", "greed"
"""The fixed computer players, which are code and no `Mind`."""


@record
class StatWeights:
    """Points for one more of each number that a modifier can change, for as long as a unit lives."""

    damage: Scale
    """For a hundredth of the typical weapon's damage."""
    armour: Scale
    """For as much armour."""
    healing: Scale
    """For as much healing in each turn."""
    range: Scale
    """For a tile of range."""
    movement: Scale
    """For a tile of movement."""
    sight: Scale
    """For a tile of sight."""
    cover: Scale
    """For a percent of cover."""
    trench_cover: Scale
    """For a percent of cover in trenches."""
    morale: Scale
    """For a point of morale, each time that it is gained."""
    income: Scale
    """For a piece of gold in each turn."""
    trench_income: Scale
    """The same from trenches."""
    loot: Scale
    """For a piece of gold in all remains."""
    slots: Scale
    """For a field slot."""


@record
class Weights:
    """What a computer player cares about, and how much."""

    range: Scale
    """What each tile of a weapon's range adds to a unit's fighting power, in percent."""
    speed: Scale
    """What each tile of movement adds to it, in percent."""
    kill: Percent
    """The share of a unit's worth that only its last HP takes with it, in percent."""
    siege: Amount
    """Points for all the HP of an enemy HQ."""
    defence: Amount
    """Points for all the HP of the own HQ."""
    alarm: Amount
    """The same when the enemy could destroy it in one turn."""
    caution: Scale
    """How much of the harm that threatens a unit on a tile counts against the tile, in percent."""
    advance: Scale
    """Points for bringing a typical unit one tile nearer to a shot at the goal."""
    impatience: Scale
    """`advance` grows by this percentage times a tenth of the round squared. It ends stand-offs."""
    income: Few
    """For how many turns a trench is expected to pay."""
    piercing: Scale
    """What it adds to a weapon's power to ignore all cover, in percent."""
    setting_up: Percent
    """What is left of the power of a weapon that cannot fire after a move, in percent."""
    skills: Scale
    """How much of what its skill should do counts towards a unit's power, in percent."""
    flags: Scale
    """What a flag is worth, in percent of one turn's toll and income."""
    storm: Scale
    """With this percentage of the enemy's army, the units that no flag needs go for the HQ."""
    guard: Scale
    """How much it sends against enemies who are past the flags, in percent of their worth."""
    watch: Scale
    """How much of the harm that overwatch would do counts, in percent."""
    mission: Amount
    """Points for what a mission turns on: a unit to destroy or to keep, a flag, a place to reach."""
    stats: StatWeights
    """What traits, doctrines and conditions are judged by."""
    peril: Percent = 0
    """How much of `caution` is kept for harm that nearly kills, and not spent on scratches, in percent."""
    boldness: Scale = 0
    """`caution` falls by up to this percentage with the stronger army, and rises with the weaker."""
    pressure: Scale = 0
    """What it is worth to end a turn within reach of an enemy, in percent of a shot."""
    siting: Scale = 50
    """The same for a weapon that cannot fire after a move."""
    hunting: Scale = 0
    """Points for bringing a typical unit one tile nearer to a gun that has its side in range."""
    holding: Scale = 0
    """Points for a typical unit staying in its trench while an enemy could come."""
    wariness: Scale = 0
    """A unit goes alone for a flag only if it is worth this percentage of the enemies around it."""
    gathering: Scale = 0
    """How much further a unit walks to join the main attack on a flag, in percent of a turn."""
    bearing: Scale = 100
    """How strongly a flag draws the unit that is sent for it, in percent."""
    charge: Scale = 0
    """It throws everything at an HQ once one volley would take this percentage of its HP. With 0, never."""
    vigilance: Scale = 0
    """How much of the harm that an enemy could do to the HQ in two turns counts already, in percent."""
    foresight: Percent = 100
    """In a draft: how much of the fear of each tile gives way to the enemy's reply, in percent."""
    reply: Scale = 100
    """In a draft: how much of `caution` the enemy's reply gets, in percent."""
    capture: Scale = 0
    """What it adds to take a flag in this very turn, in percent of the flag's worth."""
    abilities: Scale = 80
    """How much of what its abilities should do counts towards a unit's or a doctrine's worth, in percent."""
    entry: Scale = 110
    """Points for having an entry point."""
    tenure: Few = 3
    """For how many turns a building, or a flag that takes no toll, is expected to pay."""
    nerve: Percent = 40
    """How much of `caution` it gives up where flags take no toll and only a fight can win, in percent."""


@record
class Choices:
    """Some units and doctrines."""

    units: tuple[Annotated[str, Ref("unit")], ...] = ()
    """The units."""
    doctrines: tuple[Annotated[str, Ref("doctrine")], ...] = ()
    """The doctrines."""


@record
class Habits:
    """How a computer player shoots and shops."""

    focuses_fire: bool
    """Whether units combine their shots for kills. If not, each fires at what is nearest."""
    rerolls: bool
    """Whether it pays for more offers."""
    choosiness: Percent
    """It leaves an offer that gives less than this percentage of the shop's usual value for gold."""
    savings: Amount
    """How much gold, in points, it puts by while gold bears interest."""
    least_interest: Scale
    """It saves only at this interest or more, in percent a turn."""
    least_army: Scale
    """It saves only while its army is worth at least this percentage of the enemy's."""
    slot_rent: Scale
    """How much of the next field slot's price counts against a unit that fills the last one, in percent."""
    collecting: Percent
    """How much of a merge's gain it expects from a copy that does not yet complete one, in percent."""
    digs: bool = True
    """Whether it digs trenches."""
    merges: bool = True
    """Whether it merges units."""
    uses_skills: bool = True
    """Whether it uses skills."""
    favours: Choices = Choices()
    """It counts these units as twice as good a buy, and picks these doctrines whenever it can."""
    bans: Choices = Choices()
    """It never takes these, if there is any other choice."""
    loyalty: Scale = 200
    """To make room it sells a unit only for one that is worth over this percentage of it."""
    merging: Scale = 100
    """How much a merge counts against a new unit, in percent."""
    expanding: Scale = 67
    """How much of a field slot's price counts against the first unit in it, in percent."""
    patience: Scale = 100
    """How much an offer counts that only the next turn's gold will pay for, in percent."""
    thrift: Scale = 0
    """It keeps gold for merges that would now buy less than this percentage of its worth."""
    rerolling: Scale = 100
    """How much of what new offers may bring counts against their price, in percent."""
    drafts: Few = 0
    """How many drafts of its moves it improves against the enemy's reply. With 0, each unit fears alone."""


@record
class Stance:
    """A way to play a turn: percentages of the mind's own weights."""

    siege: Scale = 100
    """The percentage of `siege`."""
    defence: Scale = 100
    """The percentage of `defence`."""
    caution: Scale = 100
    """The percentage of `caution`."""
    advance: Scale = 100
    """The percentage of `advance`."""
    income: Scale = 100
    """The percentage of `income`."""
    flags: Scale = 100
    """The percentage of `flags`."""
    charge: Scale = 100
    """The percentage of `charge`."""
    storm: Scale = 100
    """The percentage of `storm`."""
    guard: Scale = 100
    """The percentage of `guard`."""
    gathering: Scale = 100
    """The percentage of `gathering`."""
    hunting: Scale = 100
    """The percentage of `hunting`."""
    pressure: Scale = 100
    """The percentage of `pressure`."""


@record
class Search:
    """Trying plans out on a copy of the match."""

    work: Annotated[int, Interval(ge=1, le=100_000)]
    """No further plan is tried after this many commands have been played on the copy.

    In an open turn with abilities, each counts twice.
    """
    turns: Annotated[int, Interval(ge=1, le=8)]
    """How many turns are played out after its own: 1 is the enemy's reply."""
    stances: Annotated[tuple[Stance, ...], Len(1, 32)]
    """The plans that are tried, in order."""
    openers: Few
    """With how many other first targets the best stance is tried again."""
    finalists: Annotated[int, Interval(ge=1, le=32)] = 1
    """How many of the best plans are then played further."""
    trials: Few = 0
    """How often, each time with other dice and against the next of the stances."""
    depth: Annotated[int, Interval(ge=1, le=8)] = 3
    """For how many turns."""
    head_start: Scale = 0
    """Points that the first stance is ahead by, so that chance alone does not overrule it."""
    ground: Scale = 100
    """Where it stops: how much the ground that units have gained counts, in percent of `advance`."""
    hq: Scale = 100
    """Where it stops: how much the HP of an HQ count, in percent of `defence`."""
    grip: Amount = 0
    """Where it stops: points for having units near an HQ that could destroy it with one volley."""
    initiative: Scale = 0
    """Where it stops: how much of the harm counts that the next player is about to do, in percent."""


@record
class Mind(Definition):
    """A computer player."""

    KINDS: ClassVar = ("mind",)

    id: str
    weights: Weights
    """What it cares about."""
    habits: Habits
    """How it shoots and shops."""
    name: str = ""
    """What players see."""
    description: str = ""
    """A line for match set-up."""
    difficulty: Few = 50
    """Its place in lists of players: the lowest comes first."""
    search: Search | None = None
    """Without it, it plays the first plan that it thinks of."""
