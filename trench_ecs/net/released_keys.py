"""The keys that a server of the first release knows, in the order in which its clients upload them.

A server tells its own content from a mod by comparing texts, so stock content is written as it was then.
This list never grows.
"""

_KEYS = """
ActionPoints: max;
Advance: effect movement;
Afflict: effect turns modifiers damage on trait;
Armour: amount;
Barrage: shells damage marker;
Bonus: units modifiers;
Cloud: blocks_sight damage;
CombatRules: direct shells assault min_damage whole_hq max_cover;
Doctrine: modifiers rulesets;
DoctrineRules: rounds choices pool;
EconomyRules: starting_gold max_gold max_units;
Flag:;
FlagRules: prefab damage floor;
Ground: terrain zone flag trench;
Hardening: percent;
Harm: effect percent amount hits cover pounds on trait;
Headquarters:;
Health: max;
IncomeRules: from_round base depth_per_mille per_flag interest max_interest per_distance max_per_trench
  max_from_trenches;
Loot: gold;
Map: id rows legend sides name units;
Mend: effect amount percent on trait;
MergeRules: size max_stars health_percent damage_percent pair_size;
Mobility: range ap;
Modifier: stat add percent trait;
Morale: skill;
MoraleRules: max per_turn per_attack per_hit;
Placement: prefab player at hp ap level stars morale;
Prefab: id kind name description components;
Push: effect tiles on trait;
Rank:;
Recruit: cost weight rulesets tier;
Release: effect cloud turns;
ReserveRules: slots max_slots expand_cost expand_step sale_percent field_sale_percent;
Reshape: effect terrain replaces;
Reveal: effect turns;
Ruleset: id map hq phases victory economy name description trench remains roster shop sprint income
  promotions kill_scores terrain sight combat flags reserve merge morale synergies doctrines round_limit;
ShopRules: offers reroll_cost extra_offers extra_offer_cost lock tiers;
Side: hq spawn home_column team gold;
Sight: range;
Size: width height;
Skill: morale target effects range needs_line shape size;
Spade: ap;
SprintRules: tiles ap_factor;
Summon: effect unit;
Terrain: move_cost cover passable diggable blocks_sight crushed_to;
TierOdds: from_value odds;
Trait: bonuses;
Traits: ids;
Trench: cover move_cost collapses_at rubble;
Vehicle:;
Weapon: damage range ap kind min_range against_hq;
WeaponRules: cover needs_line needs_spotter fires_after_moving pounds overwatch against_hq;
"""
RELEASED_KEYS = {
    name.strip(): keys.split() for name, _, keys in (record.partition(":") for record in _KEYS.split(";"))
}

_CHOICES = {
    "on": "enemy friend self all",
    "phases": "buy move attack",
    "shape": "around line across",
    "stat": "damage range movement sight armour cover trench_cover healing morale"
    " income trench_income loot slots",
    "target": "enemy friend self tile free",
}
RELEASED_CHOICES = {key: words.split() for key, words in _CHOICES.items()}
"""For the keys that can now hold more, the words that it knows."""
