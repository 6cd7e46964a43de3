"""Evennia's commands that move things, and that say where exits and `home` lead."""

from evennia.commands.default import admin, building, general
from evennia.objects.objects import DefaultExit, DefaultObject

from maple_shade.commands.stock.builders import Building
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import LONGEST_LINE
from maple_shade.world.kernel import roles
from maple_shade.world.kernel.roles import Role


class _Linking(Building):
    def near_or_far(self, typed: str) -> DefaultObject:
        self.needs(typed)
        near = self.caller.search(typed, quiet=True)
        return self.found(typed, global_search=not near)

    def must_be_exit(self, thing: DefaultObject) -> None:
        # Whatever has a destination is an exit to the rules, and hears nothing said in its room.
        if not (isinstance(thing, DefaultExit) or (thing.destination and not self.rhs)):
            raise Refusal(f"{thing.key} is not an exit. Make one with @open.")
        self.must_own(thing)


class CmdLink(_Linking, building.CmdLink):
    __doc__ = building.CmdLink.__doc__

    def check(self) -> None:
        thing = self.near_or_far(self.lhs)
        if self.rhs is not None:
            self.must_be_exit(thing)
        if self.rhs:
            target = self.found(self.rhs, global_search=True)
            (self.must_be_exit if "twoway" in self.switches else self.must_be_room)(target)


class CmdUnlink(_Linking, building.CmdUnLink):
    __doc__ = building.CmdUnLink.__doc__

    def check(self) -> None:
        self.must_be_exit(self.near_or_far(self.lhs))


class CmdSetHome(Building, building.CmdSetHome):
    __doc__ = building.CmdSetHome.__doc__

    def check(self) -> None:
        thing = self.found(self.lhs, global_search=True)
        if self.rhs:
            if thing is not self.caller:
                self.must_own(thing)
            self.must_be_room(self.found(self.rhs, global_search=True))


class CmdHome(Building, general.CmdHome):
    __doc__ = general.CmdHome.__doc__

    def check(self) -> None:
        self.must_be_free_to_go()


class CmdTeleport(Building, building.CmdTeleport):
    __doc__ = building.CmdTeleport.__doc__

    def check(self) -> None:
        self.needs(self.lhs or "tonone" in self.switches)
        if self.obj_to_teleport is self.caller:
            self.must_be_alive()
        # Evennia asks no lock about this one.
        if "tonone" in self.switches:
            self.must_own(self.destination or self.obj_to_teleport)
        elif self.destination and self.obj_to_teleport in _holders(self.destination):
            raise Refusal("Nothing can be put inside itself.")


def _holders(thing: DefaultObject | None) -> list[DefaultObject]:
    return [thing, *_holders(thing.location)] if thing else []


class CmdForce(Building, admin.CmdForce):
    __doc__ = admin.CmdForce.__doc__
    locks = "cmd:perm(Admin)"
    longest = LONGEST_LINE

    def check(self) -> None:
        self.needs(self.lhs, self.rhs)
        forced = self.found(self.lhs)
        if roles.holds(forced, Role.DEVELOPER):
            self.must_be(Role.DEVELOPER, "force a developer")
        if not (forced.cmdset.current.commands or (forced.location and forced.location.exits)):
            raise Refusal(f"{forced.key} has no commands that it could be made to type.")
