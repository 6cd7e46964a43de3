"""Everyone in the scene at a glance."""

from maple_shade.commands.base import GameCommand
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.desk.glances import desk_blocks
from maple_shade.world import recording
from maple_shade.world.desk import desk_of


class CmdDesk(GameCommand):
    """
    See everyone here at a glance: health, pools, effects and key dice pools.

    Usage:
      +desk

    Example:
      +desk

    For storytellers, and for a scene's runner, who sees their own NPCs in full
    and of others only what the room can see. In the web client, the Desk button
    shows the same, keeps it up to date, and has controls to run the scene.

    The dice count wounds and effects, with "vs" where the difficulty is not 6:
      Notice   Perception + Alertness
      Sneak    Dexterity + Stealth
      Attack   with what is in hand, before range and cover
      Dodge    against a blow
      Soak     of bashing, with any armor
    """

    key = "+desk"
    help_category = "Scenes"

    def do(self) -> None:
        self.actor.here()
        if (desk := desk_of(self.actor)) is None:
            raise Refusal("Only a storyteller, or the runner of a scene here, can use +desk.")
        self.takes_nothing()
        self.reply(*desk_blocks(desk.room.key, desk.people, desk.on_the_place, recording.now()))
