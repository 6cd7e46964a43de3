"""Evennia's commands that change a thing's names, attributes, tags and locks."""

import re
from typing import Any

from evennia.commands.command import InterruptCommand
from evennia.commands.default import building
from evennia.locks.lockhandler import LockException
from evennia.objects.objects import DefaultCharacter, DefaultObject
from evennia.utils.search import search_tag

from maple_shade.commands.stock.builders import Building
from maple_shade.commands.stock.finding import must_be_few
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.names import not_inert, unfit_name
from maple_shade.wording.player_text import LONGEST_LINE, plain, unclickable
from maple_shade.world.kernel import landmarks, npcs
from maple_shade.world.kernel.roles import Role

_MOST_ATTRIBUTES = 5
_LONGEST_KEY = 60
_SHOWN_AS_THEY_STAND = ("get_err_msg", "err_traverse")
_SEARCH = re.compile(r"\$(?:search|dbref)\((?:([^$,()]+)\))?")
EDITOR = "use the line editor. Write %r for a new line"
"""Its search runs any regular expression."""


class CmdName(Building, building.CmdName):
    __doc__ = building.CmdName.__doc__

    def check(self) -> None:
        self.needs(self.lhs, self.rhs)
        typed, new = self.lhs_objs[0]["name"], self.rhs_objs[0]
        if typed.startswith("*"):
            self.must_be(Role.ADMIN, "rename an account")
            refuse_if_any(unfit_name(self.rhs))
            if type(self.account).objects.filter_family(username__iexact=self.rhs).exists():
                raise Refusal(f"An account is called {self.rhs} already.")
            return
        self.must_own(thing := self.found(typed))
        self.check_names(new["name"] or thing.key, new["aliases"], of_exit=bool(thing.destination))
        if new["name"] and isinstance(thing, DefaultCharacter):
            taken = npcs.name_taken(new["name"]) if fold(new["name"]) != fold(thing.key) else []
            refuse_if_any(unfit_name(new["name"]) or taken)


class CmdAlias(Building, building.CmdSetObjAlias):
    __doc__ = building.CmdSetObjAlias.__doc__

    def check(self) -> None:
        thing = self.found(self.lhs)
        if self.rhs and "delete" not in self.switches:
            self.must_own(thing)
            aliases, _, category = self.rhs.rpartition(":")
            if "category" in self.switches:
                self.needs(aliases, category)
                _must_be_short(category)
            named = (aliases if "category" in self.switches else self.rhs).split(",")
            first, *rest = (alias.strip() for alias in named)
            self.check_names(first, [*rest, *thing.aliases.all()], of_exit=bool(thing.destination))


class CmdDesc(Building, building.CmdDesc):
    __doc__ = building.CmdDesc.__doc__
    locks = "cmd:all()"
    longest = LONGEST_LINE
    players_category = "Talk"
    players_page = "setdesc"

    def check(self) -> None:
        if "edit" in self.switches:
            self.must_be(Role.ADMIN, EDITOR)
        if not (self._is_own() or self.holds(Role.BUILDER)):
            raise Refusal("You can describe only yourself: @desc me=<text>")

    def func(self) -> None:
        if self._is_own():
            self.caller.execute_cmd(f"setdesc {self.rhs}", session=self.session)
        else:
            super().func()

    def _is_own(self) -> bool:
        return bool(self.lhs.lower() in ("me", "self") and self.rhs)


class _Attributes(Building):
    def check_keys(self, *named: dict[str, Any]) -> None:
        """Each of `named` is Evennia's reading of thing/attribute/attribute:category."""
        keys = [key for one in named for key in one["attrs"]]
        self.at_most(_MOST_ATTRIBUTES, keys, "attributes")
        _must_be_short(*keys, *(one["category"] or "" for one in named))
        if any("[]" in key.replace(" ", "") for key in keys):
            raise Refusal("Put a key or a number between the brackets.")


class CmdSet(_Attributes, building.CmdSetAttribute):
    __doc__ = building.CmdSetAttribute.__doc__
    longest = LONGEST_LINE

    def check(self) -> None:
        self.needs(self.lhs)
        if "edit" in self.switches:
            self.must_be(Role.ADMIN, EDITOR)
        self.check_keys(target := self.lhs_objattr[0])
        self.needs(target["name"])
        if not (thing := self.search_for_obj(target["name"])):
            raise InterruptCommand
        self.must_be_scenery(thing)
        if not (target["attrs"] or thing.attributes.get(category=None) is not None):
            raise Refusal(f"{thing.key} has no attributes. See help {self.key}.")
        if self.rhs and _SEARCH.search(self.rhs):
            self._check_search()

    def func(self) -> None:
        target = self.lhs_objattr[0]
        if not (self.rhs and target["attrs"]) or "edit" in self.switches:
            super().func()
            return
        # One at a time, or Evennia takes the value that it made for one as the next one's text.
        for key in target["attrs"]:
            self.lhs_objattr[0] = {**target, "attrs": [key]}
            super().func()

    def _check_search(self) -> None:
        if not (sought := _SEARCH.fullmatch(self.rhs)) or not sought[1]:
            raise Refusal("A $search(<name>) or $dbref(<#number>) must be the whole value.")
        if not self.found(sought[1], global_search=True).access(self.caller, "control"):
            raise Refusal("An attribute can hold only a thing that you control.")

    def set_attr(self, obj: Any, attr: str, value: object, category: str | None) -> str:
        """Only here is the value known: Evennia evaluates what was typed."""
        key, part, _ = attr.partition("[")
        kept = obj.attributes.get(key, "", category=category) if part else ""
        if len(f"{kept}{value}") > LONGEST_LINE:
            return f"\nAn attribute holds at most {LONGEST_LINE:,} characters."
        if unclickable(str(value)) != str(value):
            return "\nAn attribute cannot hold Evennia's markup for a link."
        if key.strip() in _SHOWN_AS_THEY_STAND and (not isinstance(value, str) or not_inert(value)):
            return f"\n{key} is shown to players, so it must be one line of plain words."
        try:
            return str(super().set_attr(obj, attr, value, category))
        except IndexError:
            return "\nThat list has no such place. To add to it, write [+]."


class CmdCopyAttribute(_Attributes, building.CmdCpAttr):
    __doc__ = building.CmdCpAttr.__doc__

    def check(self) -> None:
        self.needs(self.lhs, self.rhs)
        source, targets = self.lhs_objattr[0], self.rhs_objattr
        self.at_most(_MOST_ATTRIBUTES, targets, "things")
        self.check_keys(source)
        giver = self.found(source["name"]) if source["attrs"] else self.caller
        (self.must_own if "move" in self.switches else self.must_be_scenery)(giver)
        for target in targets:
            self.check_keys(target)
            self.must_own(self.found(target["name"]))
            if any(key.strip() in _SHOWN_AS_THEY_STAND for key in target["attrs"]):
                raise Refusal("That attribute is shown to players. Write it with @set.")


class CmdWipe(_Attributes, building.CmdWipe):
    __doc__ = building.CmdWipe.__doc__

    def check(self) -> None:
        self.needs(self.lhs)
        self.check_keys(self.lhs_objattr[0])


class CmdTag(Building, building.CmdTag):
    __doc__ = building.CmdTag.__doc__

    def check(self) -> None:
        self.needs(self.lhs)
        searching = "search" in self.switches
        typed = self.args if searching else self.rhs or ""
        tag, _, category = map(str.strip, typed.partition(":"))
        _must_be_short(tag, category)
        if searching:
            self.needs(tag or category)
            must_be_few(search_tag(tag or None, category or None).count())
        elif self.rhs or "del" in self.switches:
            near = [] if "del" in self.switches else self.caller.search(self.lhs, quiet=True)
            self.must_own(near[0] if near else self.found(self.lhs, global_search=True))
        if not searching and category.lower() == landmarks.CATEGORY:
            self.must_be(Role.ADMIN, "change the game's own tags")


class CmdLock(Building, building.CmdLock):
    __doc__ = building.CmdLock.__doc__

    def check(self) -> None:
        self.needs(self.lhs)
        if self.rhs and not self.holds(Role.DEVELOPER):
            # Evennia drops the quotes before it reads the rest.
            must_be_harmless_locks(self.caller, re.sub("['\"]", "", self.rhs))


def must_be_harmless_locks(builder: DefaultObject, locks: str) -> None:
    if "puppet" in locks.lower():
        raise Refusal("Only a developer can say who may puppet something.")
    valid = builder.locks.validate(locks)[0]
    try:
        # Tried now, or it would fail later, in the face of whoever came near.
        for lock in filter(str.strip, locks.split(";")) if valid else ():
            builder.locks.check_lockstring(builder, lock)
    except (LockException, LookupError, TypeError, ValueError, AttributeError):
        valid = False
    if not valid:
        raise Refusal(f"Evennia cannot read the lock {plain(locks)}. See help @lock.")


def _must_be_short(*keys: str) -> None:
    if any(len(key) > _LONGEST_KEY for key in keys):
        raise Refusal(f"A key or a category can be at most {_LONGEST_KEY} characters long.")
