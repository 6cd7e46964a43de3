"""Using powers, and letting others use theirs."""

from maple_shade.commands.base import GameCommand, split_name
from maple_shade.commands.fights import own_words
from maple_shade.commands.fights.declaring import ActionCommand
from maple_shade.commands.fights.power_use import read_use
from maple_shade.rules.combat.state import Action
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.rolls import CHOICE_FLAGS
from maple_shade.world.community import listening
from maple_shade.world.effects import using
from maple_shade.world.kernel import consents, messages
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet


class CmdUse(ActionCommand):
    """
    Use a power that you know.

    Usage:
      +use[/switches] <power> [on <name>][=<option>, ...]

    Example:
      +use Dread Gaze on Bob

    Its cost is paid whatever comes of it. In a fight this declares it, unless
    it takes no action. Outside a fight it reaches another player only if they
    +allow you. With /private, only you, the target and storytellers are told.
    It takes the switches of +declare, and a rote, an evocation or a cantrip
    takes the options of +cast. See also +powers and +odds use <power>.
    """

    key = "+use"
    help_category = "Powers"
    flags = {**CHOICE_FLAGS, "private": "private", "extra": "extra"}
    declared_as = "use"
    wanted = "<power> [on <name>]. +powers lists those you know."

    def do(self) -> None:
        self.needs(self.wanted, self.text)
        if "extra" in self.chosen:
            self.declare("", f"{self.declared_as} {self.text}")
        else:
            own_words.refuse_if_muted(self.actor, [action := self.read(self.text)])
            using.use(self.actor, action, "private" in self.chosen)

    def read(self, typed: str) -> Action:
        _, _, (action, *more) = read_use(self.actor, f"{self.declared_as} {typed}", self.switches)
        if more:
            raise Refusal(
                f"{self.key} takes one power. In a fight, +declare takes several actions."
            )
        return action


class CmdAllow(GameCommand):
    """
    Let another player's powers, Tactics and NPCs act on you, for the scene.

    Usage:
      +allow [<name>]
      +allow/remove <name>
      +allow <character>=<name>

    Example:
      +allow Bob

    It covers the NPCs that they run, and lasts an IC hour or until the scene
    stops, whichever is later. With no name it lists whom you have allowed. The
    last form is a storyteller's. In a fight no player needs leave, but their
    NPC still cannot harm you unless you have allowed them or attacked it.
    """

    key = "+allow"
    help_category = "Powers"
    verbs = {"remove": Role.PLAYER}

    def do(self) -> None:
        if not self.text:
            names = listed(one.name for one in consents.allowed_by(self.actor.sheet))
            self.reply(
                f"You allow {names}." if names else "You allow nobody's powers to act on you."
            )
            return
        sheet, others = self._named()
        for other in others:
            consents.give(sheet, other)
            self._tell(sheet, other, f"allows {other.name}'s powers and Tactics, for the scene")

    def do_remove(self) -> None:
        self.needs("<name>", self.text)
        sheet, others = self._named()
        for other in others:
            if not consents.withdraw(sheet, other):
                raise Refusal(f"{sheet.name} has not allowed {other.name}.")
            self._tell(sheet, other, f"no longer allows {other.name}'s powers and Tactics")

    def _named(self) -> tuple[Sheet, list[Sheet]]:
        name, names = split_name(self.text, "=")
        others = self.actor.find_all(names)
        if npc := next((one for one in others if one.npc), None):
            raise Refusal(f"{npc.name} is an NPC. Name the player who runs it.")
        return self.actor.subject(name, "agree for someone else"), others

    def _tell(self, sheet: Sheet, other: Sheet, deed: str) -> None:
        line = f"[Power] {sheet.name} {deed}."
        told = [sheet, *listening([other], self.actor.sheet)]
        messages.send([self.caller, *messages.connected(told)], line)
