"""Buildings in words."""

from components import Building, Phrase, Rules
from systems.queries.naming import alternatives, name_in
from systems.queries.words import phrase


def building_words(building: Building, rules: Rules) -> Phrase:
    if building.taken_by is None:
        return phrase("building.taken")
    traits = [name_in(trait, rules) for trait in building.taken_by]
    return phrase("building.taken_by", traits=alternatives(traits))
