"""How flags show on the screen."""

from collections.abc import Iterator

from components import Catalog, FlagTaken, Ruleset
from systems.frontend.acting.actor import brief_scene
from systems.frontend.acting.fighting import UNSEEN_HARM
from systems.frontend.describing import rule_words
from systems.frontend.hooks import RULEBOOK, Chapter

brief_scene(FlagTaken, "flag", "reward")
UNSEEN_HARM["flags"] = "flag"


@RULEBOOK.add(80)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if flags := rules.flags:
        toll = [rule_words("flag_damage", flags), flags.floor and rule_words("flag_floor", flags)]
        toll, shared = toll if flags.damage else [], flags.shared and rule_words("shared_flags")
        yield from (("goal", "trophy", toll), ("flags", "flag", [rule_words("take_flags"), *toll, shared]))
