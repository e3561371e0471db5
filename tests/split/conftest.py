from tests.screens.conftest import user

__all__ = ["user"]
