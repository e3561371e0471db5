"""Entry points: places on the field to which the reserve can go at once."""

from components import entry_points as records
from systems.entry_points.queries import arrivals
from systems.feature import Feature
from systems.hooks import SHORTCUTS

FEATURE = Feature("entry_points", records, answers=[SHORTCUTS.by(arrivals)], display=f"{__name__}.display")
