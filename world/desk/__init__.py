"""What a storyteller, or a scene's runner, sees of everyone in the scene."""

from maple_shade.world.desk.glancing import Desk, desk_of
from maple_shade.world.desk.undoing import next_to_undo

__all__ = ["Desk", "desk_of", "next_to_undo"]
