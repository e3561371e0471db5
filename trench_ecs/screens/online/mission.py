"""The add-ons for a mission on a server."""

from trench_ecs.net.client import Client
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.campaign.goals import GoalDisplay
from trench_ecs.screens.campaign.shared_mission import SharedMission
from trench_ecs.screens.online.lending import stage_at


def mission_add_ons(client: Client) -> list[AddOn[Battle]]:
    """Goals are in the view, so they show even if the mission's story has not come."""
    stage, is_mission = stage_at(client), client.room and client.room.setup.mission
    story: list[AddOn[Battle]] = [SharedMission(stage.mission)] if stage and stage.mission else []
    return [*story, GoalDisplay()] if is_mission else []
