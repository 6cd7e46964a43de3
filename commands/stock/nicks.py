"""`nick`, with Evennia's forms and switches, and limits on what can be stored."""

from evennia.commands.default import general
from evennia.typeclasses.attributes import Attribute

from maple_shade.commands import paging
from maple_shade.commands.stock.bounds import Bounded
from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Block, Heading, Table
from maple_shade.wording.player_text import plain
from maple_shade.world.kernel import nicks
from maple_shade.world.kernel.nicks import LONGEST_PATTERN, LONGEST_REPLACEMENT

_KINDS = ("inputline", "object", "account")


class CmdNick(Bounded, general.CmdNick):
    r"""
    Make a short form of your own for a line, or for a name.

    Usage:
      nick <what you type>=<what it stands for>
      nick/object <name>=<real name>         nick/account <name>=<real name>
      nicks                                  nick <start of a nick>
      nick/delete <nick or number>           nick/clearall

    Examples:
      nick hi=say Hello, all.
      nick shoot $1=+declare attack $1

    $1, $2 and so on carry words across. In what you type, * fits anything, ? any
    one character and [abc] any of those; write \= for an equals sign. You can
    have 100 nicks, each of 100 characters and standing for 2,000.
    """

    longest = LONGEST_PATTERN + LONGEST_REPLACEMENT + 100

    def func(self) -> None:
        try:
            paging.show(self.caller, self._carried_out())
        except Refusal as refusal:
            self.refuse(refusal)

    def _carried_out(self) -> list[Block]:
        if "clearall" in self.switches:
            for owner in filter(None, {self.caller, self.account}):
                # In one query, where Evennia makes several for each.
                owner.db_attributes.filter(db_attrtype="nick").delete()
                owner.nicks.reset_cache()
            return ["All your nicks are deleted."]
        if "delete" in self.switches:
            return self._delete()
        if self.rhs and "list" not in self.switches and self.cmdstring != "nicks":
            return self._add()
        return self._list()

    def _stored(self) -> list[Attribute]:
        found = (
            self.caller.nicks.get(category=kind, return_obj=True, return_list=True)
            for kind in _KINDS
        )
        return [nick for alike in found for nick in alike if nick]

    def _kinds(self) -> list[str]:
        return [kind for kind in _KINDS if kind in self.switches]

    def _list(self) -> list[Block]:
        rows = [
            (str(number), nick.category, *map(plain, nick.value[2:]))
            for number, nick in enumerate(self._stored(), 1)
            if nick.category in (self._kinds() or _KINDS) and nick.value[2].startswith(self.lhs)
        ]
        if not rows:
            which = f" that begin {quoted(self.lhs)}" if self.lhs else ""
            return [f"You have no nicks{which}. See help nick."]
        return [Heading("Nicks"), Table(("Nick", "For", "You type", "It stands for"), rows)]

    def _add(self) -> list[Block]:
        self.needs(self.lhs)
        if len(self.lhs) > LONGEST_PATTERN or len(self.rhs) > LONGEST_REPLACEMENT:
            raise Refusal(
                f"A nick can be at most {LONGEST_PATTERN} characters long, and stand for at most "
                f"{LONGEST_REPLACEMENT:,}."
            )
        blanks = nicks.BLANK.findall(self.lhs)
        if sorted(blanks) != sorted(set(nicks.BLANK.findall(self.rhs))):
            raise Refusal("Use the same $1, $2 and so on each side, and each once on the left.")
        if self.lhs[0] in "*$?[":
            raise Refusal("Begin a nick with a word of its own, or it would take over every line.")
        kinds = self._kinds() or _KINDS[:1]
        new = [kind for kind in kinds if not self.caller.nicks.has(self.lhs, category=kind)]
        nicks.must_have_room(self.caller, len(new))
        for kind in kinds:
            self.caller.nicks.add(self.lhs, self.rhs, category=kind)
        return [f"{quoted(self.lhs)} now stands for {quoted(plain(self.rhs))}."]

    def _delete(self) -> list[Block]:
        self.needs(typed := self.args.removeprefix("#"))
        stored = self._stored()
        if typed.isdecimal() and stored:
            doomed = [stored[whole_number(typed, "A nick's number", 1, len(stored)) - 1]]
        else:
            alike = (nick for nick in stored if nick.category in (self._kinds() or _KINDS))
            doomed = [nick for nick in alike if nick.key == typed.lower()]
        if not doomed:
            raise Refusal(f"You have no nick {quoted(typed)}. Type nicks to list them.")
        pattern = doomed[0].value[2]
        for nick in doomed:
            self.caller.nicks.remove(nick.key, category=nick.category)
        return [f"The nick {quoted(pattern)} is deleted."]
