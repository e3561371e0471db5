from tests.cli.conftest import trench_ecs
from tests.screens.conftest import user

__all__ = ["trench_ecs", "user"]
