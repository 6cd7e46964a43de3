"""Evennia's commands that list and inspect things."""

from django.db.models import Q
from evennia.commands.default import building, system
from evennia.objects.models import ObjectDB

from maple_shade.commands.stock.bounds import Bounded
from maple_shade.commands.stock.builders import Building
from maple_shade.rules.names import whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import LONGEST_LINE

MOST_FOUND = 100


def must_be_few(count: int) -> None:
    if count > MOST_FOUND:
        raise Refusal(f"That fits {count:,} things, and {MOST_FOUND} can be listed. Narrow it.")


class CmdFind(Building, building.CmdFind):
    __doc__ = building.CmdFind.__doc__
    longest = 200
    rhs: str

    def check(self) -> None:
        self.needs(self.lhs)
        fits = "iexact" if "exact" in self.switches else "icontains"
        fits = "istartswith" if "startswith" in self.switches else fits
        aliased = Q(db_tags__db_tagtype="alias", **{f"db_tags__db_key__{fits}": self.lhs})
        found = ObjectDB.objects.filter(Q(**{f"db_key__{fits}": self.lhs}) | aliased)
        if self.rhs:
            ends = self.rhs.replace("#", " ").replace("-", " ").split() or [self.rhs]
            low, *high = sorted(whole_number(end, "An end of the range", 1, 10**9) for end in ends)
            found = found.filter(id__gte=low, id__lte=max(high, default=10**9))
            self.rhs = "-".join(map(str, (low, *high)))
        must_be_few(found.distinct().count())


class CmdObjects(Building, building.CmdObjects):
    __doc__ = building.CmdObjects.__doc__

    def check(self) -> None:
        if self.args:
            whole_number(self.args, "How many", 1, MOST_FOUND)


class CmdAccounts(Bounded, system.CmdAccounts):
    __doc__ = system.CmdAccounts.__doc__
    longest = LONGEST_LINE
    speaks = True

    def check(self) -> None:
        if self.args.isdigit() and not self.switches:
            whole_number(self.args, "How many", 0, 10**9)


class CmdExamine(Building, building.CmdExamine):
    __doc__ = building.CmdExamine.__doc__
    longest = 200

    def read(self) -> None:
        # It looks things up as it reads the line.
        self.at_most(2, self.args.split(","), "things")
        super().read()

    def check(self) -> None:
        for thing, _ in self.examine_objs:
            self.needs(thing)
            self.must_be_scenery(thing)
            # Evennia would look at it instead, and only an object can be looked at.
            if not (thing.access(self.caller, "examine") or isinstance(thing, ObjectDB)):
                raise Refusal(f"The locks on {thing.key} do not let you examine it.")
