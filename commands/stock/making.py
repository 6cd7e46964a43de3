"""Evennia's commands that make and destroy things."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from django.conf import settings
from evennia.commands.default import building
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultCharacter, DefaultExit, DefaultRoom

from maple_shade.commands import pacing
from maple_shade.commands.dialogue import Dialogue
from maple_shade.commands.stock.bounds import MOST_LISTED
from maple_shade.commands.stock.builders import Building
from maple_shade.commands.stock.changing import must_be_harmless_locks
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import LONGEST_LINE
from maple_shade.world.kernel import bodies
from maple_shade.world.kernel.roles import Role

_PLAIN_PROTOTYPE = ("key", "aliases", "desc", "locks", "typeclass")
_ABOUT_A_PROTOTYPE = ("prototype_key", "prototype_desc", "prototype_tags", "prototype_locks")


class _OneAtATime(Building):
    """Evennia is slow to make and delete objects, so each of a list has a turn of its own."""

    def steps(self, parsed: str, parts: Iterable[object]) -> Iterator[None]:
        """Run the stock command once for each part, as if it alone had been typed."""
        for part in parts:
            setattr(self, parsed, [part])
            # @destroy is a generator.
            yield from super().func() or ()
            yield


class CmdCreate(_OneAtATime, building.CmdCreate):
    __doc__ = building.CmdCreate.__doc__

    def check(self) -> None:
        self.needs(self.lhs)
        self.at_most(MOST_LISTED, self.lhs_objs, "things")
        for made in self.lhs_objs:
            self.check_new(made, settings.BASE_OBJECT_TYPECLASS)

    def func(self) -> None:
        pacing.gradually(self.caller, self.steps("lhs_objs", self.lhs_objs))


class CmdCopy(_OneAtATime, building.CmdCopy):
    __doc__ = building.CmdCopy.__doc__

    def check(self) -> None:
        original = self.found(self.lhs_objs[0]["name"] if self.rhs else self.args)
        if isinstance(original, DefaultCharacter):
            raise Refusal("A character cannot be copied. Make an NPC with +npc/create.")
        if original.permissions.all() or original.scripts.all():
            self.must_be(Role.DEVELOPER, "copy what has permissions or scripts")
        self.at_most(MOST_LISTED, self.rhs_objs, "things")
        unnamed: list[Any] = [{"name": f"{self.args}_copy", "aliases": []}]
        for made in self.rhs_objs if self.rhs else unnamed:
            is_exit = isinstance(original, DefaultExit)
            self.check_names(made["name"], made["aliases"], of_exit=is_exit)

    def func(self) -> None:
        pacing.gradually(self.caller, self.steps("rhs_objs", self.rhs_objs or [None]))


class CmdDestroy(_OneAtATime, building.CmdDestroy):
    __doc__ = building.CmdDestroy.__doc__
    confirm = False

    def check(self) -> None:
        self.needs(self.lhs)
        self.at_most(MOST_LISTED, self.lhslist, "things")
        named = [name for typed in self.lhslist for name in self._spelt_out(typed)]
        self.at_most(MOST_LISTED, named, "things")
        # As in Evennia, a gap in a range is no reason to spare the rest.
        self.doomed = dict.fromkeys(filter(None, map(self.caller.search, named)))

    def _spelt_out(self, typed: str) -> list[str]:
        self.needs(typed)
        if not (ends := re.fullmatch(r"#?([0-9]+)-#?([0-9]+)", typed)):
            return [typed]
        low, high = sorted(map(int, ends.groups()))
        return [f"#{number}" for number in range(low, min(high, low + MOST_LISTED) + 1)]

    def func(self) -> None:
        destroy = partial(pacing.gradually, self.caller, self._destroying())
        if not (self.doomed and self.session) or "force" in self.switches:
            destroy()
            return
        names = listed(thing.get_display_name(self.caller) for thing in self.doomed)
        question = f"Are you sure you want to destroy {names}?"
        Dialogue(self.session).confirm(question, destroy, "Nothing was destroyed.")

    def _destroying(self) -> Iterator[None]:
        for thing in filter(lambda thing: thing.pk, self.doomed):
            may = any(thing.access(self.caller, right) for right in ("control", "delete"))
            if may and isinstance(thing, DefaultRoom) and thing is not bodies.default_home():
                for way in (*thing.exits, *ObjectDB.objects.filter(db_destination=thing)):
                    yield
                    if way.pk:
                        way.delete()
            yield from self.steps("lhslist", [thing.dbref])


class CmdDig(Building, building.CmdDig):
    __doc__ = building.CmdDig.__doc__

    def check(self) -> None:
        self.needs(self.lhs)
        self.check_new(self.lhs_objs[0], settings.BASE_ROOM_TYPECLASS)
        for made in self.rhs_objs[:2]:
            if made["name"]:
                self.check_new(made, settings.BASE_EXIT_TYPECLASS)
        if "teleport" in self.switches:
            self.must_be_free_to_go()


class CmdOpen(Building, building.CmdOpen):
    __doc__ = building.CmdOpen.__doc__

    def check(self) -> None:
        self.must_be_room(self.destination)
        for made, room in zip(self.lhs_objs, (self.location, self.destination), strict=False):
            self.check_new(made, settings.BASE_EXIT_TYPECLASS)
            # Evennia would lead one that is there already to the new place.
            for old in self.caller.search(made["name"], location=room, quiet=True, exact=True):
                self.must_own(old)


class CmdSpawn(Building, building.CmdSpawn):
    __doc__ = building.CmdSpawn.__doc__
    longest = LONGEST_LINE

    def check(self) -> None:
        """A prototype can hold permissions, code and any typeclass."""
        if self.holds(Role.DEVELOPER):
            return
        switches = set(self.switches) - {"noloc"}
        if "olc" in self.cmdstring or switches - {"search", "list", "show", "raw", "examine"}:
            self.must_be(Role.DEVELOPER, "write or change a prototype")
        if self.args and not switches:
            self._must_be_plain(self._prototype())

    def _prototype(self) -> dict[Any, Any]:
        if not self.args.startswith("{"):
            if not (saved := self._search_prototype(self.args, quiet=True)):
                raise Refusal("That names no one prototype. See @spawn/list.")
            # Saving puts the description among these.
            return {name: value for name, value, *_ in saved.get("attrs", ())} | {
                name: value for name, value in saved.items() if name != "attrs"
            }
        try:
            return dict(ast.literal_eval(self.args).items())
        except (SyntaxError, ValueError, TypeError, AttributeError, MemoryError, RecursionError):
            raise Refusal("Write a prototype like this: {'key': 'chair'}") from None

    def _must_be_plain(self, prototype: dict[Any, Any]) -> None:
        given = {name: prototype[name] for name in prototype if name not in _ABOUT_A_PROTOTYPE}
        aliases = given.pop("aliases", [])
        aliases = list(aliases) if isinstance(aliases, list | tuple) else [aliases]
        texts = (*given.values(), *aliases, prototype.get("prototype_key", ""))
        # A $ calls one of Evennia's functions.
        plain = all(isinstance(text, str) and "$" not in text for text in texts)
        if not (plain and given.keys() <= set(_PLAIN_PROTOTYPE)):
            allowed = listed(_PLAIN_PROTOTYPE)
            raise Refusal(f"Only a developer can spawn more than {allowed}, in plain words.")
        self.check_names(given.get("key", ""), aliases)
        self.check_typeclass(given.get("typeclass"), settings.BASE_OBJECT_TYPECLASS)
        if "locks" in given:
            must_be_harmless_locks(self.caller, given["locks"])
