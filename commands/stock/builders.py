"""What a builder may touch and name: rooms, exits and objects, and never a character."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from evennia.commands.command import InterruptCommand
from evennia.objects.objects import DefaultCharacter, DefaultObject, DefaultRoom
from evennia.utils.utils import get_all_typeclasses

from maple_shade.commands.stock.bounds import Bounded
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.names import unfit_label
from maple_shade.world.kernel import death, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role

MOST_ALIASES = 10


class Building(Bounded):
    """Each check looks its target up just as the stock command then will."""

    longest = 1000
    speaks = True

    def found(self, typed: str, **where: Any) -> DefaultObject:
        self.needs(typed)
        thing: DefaultObject | None = self.caller.search(typed, **where)
        if not thing:
            # The search has said why.
            raise InterruptCommand
        return thing

    def must_be_scenery(self, thing: object) -> None:
        if not isinstance(thing, DefaultObject) or isinstance(thing, DefaultCharacter):
            self.must_be(Role.ADMIN, f"use {self.key} on anything but a room, exit or object")

    def must_own(self, thing: DefaultObject) -> None:
        self.must_be_scenery(thing)
        if not (thing.access(self.caller, "control") or thing.access(self.caller, "edit")):
            raise Refusal(f"Only its builder or an admin can change {thing.key}.")

    def must_be_room(self, place: DefaultObject) -> None:
        if not (isinstance(place, DefaultRoom) or self.holds(Role.ADMIN)):
            raise Refusal(f"{place.key} is not a room.")

    def must_be_alive(self) -> None:
        """A teleport passes the gate on moves, which cannot tell whose doing it is."""
        death.refuse_going(Actor(self.caller, sheets.sheet_of(self.caller)))

    def must_be_free_to_go(self) -> None:
        self.must_be_alive()
        if sheets.sheet_of(self.caller).fighting:
            self.must_be(Role.STORYTELLER, "teleport out of a fight")

    def check_names(self, name: str, aliases: Iterable[str], *, of_exit: bool = False) -> None:
        self.at_most(MOST_ALIASES, aliases := list(aliases), "aliases")
        refuse_if_any(problem for one in (name, *aliases) for problem in unfit_label(one))
        if of_exit and (clash := self._commands_named({name, *aliases})):
            raise Refusal(f"An exit called {quoted(min(clash))} would take that command's place.")

    def check_new(self, made: Mapping[str, Any], base: str) -> None:
        """`made` is Evennia's reading of name;alias;alias:typeclass."""
        of_exit = base == settings.BASE_EXIT_TYPECLASS
        self.check_names(made["name"], made["aliases"], of_exit=of_exit)
        self.check_typeclass(made["option"], base)

    def check_typeclass(self, typed: str | None, base: str) -> None:
        """Looked for among those that are loaded, where Evennia would import any module named."""
        if not typed or self.holds(Role.DEVELOPER):
            return
        loaded = get_all_typeclasses(import_string(base))
        paths = (typed, *(f"{start}.{typed}" for start in settings.TYPECLASS_PATHS))
        if not any(path in loaded for path in paths):
            raise Refusal(f"Only a developer can choose a typeclass that is not a {base}.")

    def _commands_named(self, names: set[str]) -> set[str]:
        """A single letter is a direction before it is a command, and home is builders' alone."""
        commands = (one for one in self.cmdset if not one.is_exit and one.key != "home")
        taken = {name for one in commands for name in (one.key, *one.aliases)}
        return {
            name
            for name in names
            if (name.lower() in taken and len(name) > 1) or not name[0].isalnum() or "=" in name
        }
