"""Reading a sheet, and spending from its pools."""

import re

from maple_shade.commands.base import GameCommand, split, split_name
from maple_shade.rules import creatures, traits
from maple_shade.rules.names import pick, whole_number
from maple_shade.rules.pools import PRESENCE
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.sheets import trait_name
from maple_shade.wording.creation.chargen import changes
from maple_shade.wording.kernel import sheets as wording
from maple_shade.wording.player_text import inline
from maple_shade.world import creation, recording
from maple_shade.world.kernel import messages, mutes, sheets
from maple_shade.world.kernel.actors import unapproved
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_POINTS = re.compile(r"(?:(?P<before>[0-9]+) *)?(?P<pool>[^\W\d]+)(?(before)| *(?P<after>[0-9]+))")


class SheetCommand(GameCommand):
    help_category = "Sheet"
    open_to_runners = True

    def show_changes(self, sheet: Sheet) -> bool:
        """Show a storyteller what they have not seen of an unapproved sheet, if anything."""
        unseen = creation.unseen_changes(self.actor, sheet)
        self.reply(*changes(sheet.name, unseen))
        creation.mark_read(self.actor, sheet)
        return bool(unseen)


class CmdSheet(SheetCommand):
    """
    See your sheet.

    Usage:
      +sheet [<name>]

    Example:
      +sheet

    Only a storyteller sees someone else's. Fill yours in with +stat.
    """

    key = "+sheet"

    def do(self) -> None:
        for sheet in self.actor.subjects(self.text, "see someone else's sheet"):
            self.reply(*wording.sheet(sheet.character, sheet.standing, recording.now()))
            self.show_changes(sheet)


class CmdProve(SheetCommand):
    """
    Show one of your traits or choices to the room, or to those you name.

    Usage:
      +prove <trait>[=<names>]

    Example:
      +prove firearms
    """

    key = "+prove"

    def do(self) -> None:
        typed, names = split(self.text, "=")
        self.needs("<trait>[=<names>]", typed)
        sheet = self.actor.sheet
        who = sheet.character
        facts = {"Creature": who.creature, "Virtue": who.virtue, "Vice": who.vice}
        chosen = {choice.name: who.chose(choice.name) for choice in creatures.choices_of(who)}
        chosen |= {power.name: f"(level {power.level})" for power in who.written_in}
        name = trait_name(self.book, typed, also=[*facts, PRESENCE], last=chosen)
        facts |= {key: value for key, value in chosen.items() if key not in self.book.traits}
        if name in facts:
            proof = f"{name} {facts[name] or 'unset'}"
        else:
            proof = wording.trait_words(who, "Charisma" if name == PRESENCE else name)
        caveat = ", on a sheet that is not approved yet" if unapproved(sheet) else ""
        line = f"[Proof] {sheet.shown_name} has {proof}{caveat}."
        if "=" in self.text:
            told = messages.connected(self.actor.find_all(names, shown=True))
            messages.send([self.caller, *told], f"{line} (private)")
        else:
            messages.announce(self.actor.here(), line)


class PoolCommand(SheetCommand):
    def points(self, typed: str) -> tuple[str, int]:
        """From `<pool>[=<n>]`, `2 blood` or `blood 2`."""
        if "=" not in typed and (found := _POINTS.fullmatch(typed)):
            typed = f"{found['pool']}={found['before'] or found['after']}"
        name, number = split(typed, "=")
        if re.match(r"\$|[0-9]", name):
            raise Refusal("Name a pool, such as willpower. For money, see help +money.")
        pools = {trait.name: trait.name for trait in self.book.traits_of("pool")}
        pool = "Willpower" if name.lower() == "wp" else pick(name, pools, "pool")
        return pool, whole_number(number, "The points", 1, 100) if "=" in typed else 1


class CmdSpend(PoolCommand):
    """
    Spend points from any of your pools.

    Usage:
      +spend <pool>[=<points>][/<reason>]

    Examples:
      +spend willpower
      +spend willpower=2/to hold the door

    The pools include Willpower, Blood, Rage, Gnosis, Quintessence, Faith and
    Glamour, and +sheet shows yours. To spend Willpower on a roll, use +roll/wp
    instead. The room sees you spend Willpower; only storytellers see the rest.

    A point of Willpower returns each IC day, and a vampire can +feed. For any
    other pool, play out how you win it back, and a storyteller types +gain.
    """

    key = "+spend"

    def do(self) -> None:
        typed, reason = split(self.text, "/")
        self.needs("<pool>[=<points>][/<reason>], such as +spend willpower", typed)
        if reason:
            mutes.refuse(self.caller, "give a reason")
        pool, points = self.points(typed)
        sheet, room = self.actor.sheet, self.actor.room
        sheets.update(sheet, traits.spend(sheet.character, pool, points))
        told = Audience.everyone_in(room, also=[self.caller])
        if pool != "Willpower":
            told = Audience([*messages.storytellers_in(room), self.caller], room, private=True)
        why = f' for "{inline(reason)}"' if reason else ""
        messages.send(told, f"[Spend] {sheet.shown_name} spends {points} {pool}{why}.")
        self.reply(f"That leaves {wording.pool_words(sheet.character, pool)}.")


class CmdGain(PoolCommand):
    """
    Give back points to any pool.

    Usage:
      +gain [<name>/]<pool>[=<points>]

    Example:
      +gain Ann/willpower=1

    For storytellers. The pools include Willpower, Blood, Rage, Gnosis,
    Quintessence, Faith and Glamour. None rises above its rating. Only Willpower
    returns by itself, and only a vampire can +feed.
    """

    key = "+gain"
    role = Role.STORYTELLER
    help_category = "Storytelling"
    open_to_runners = False

    def do(self) -> None:
        name, typed = split_name(self.text, "/")
        self.needs("[<name>/]<pool>[=<points>]", typed)
        named, (pool, points) = self.actor.subjects(name, ""), self.points(typed)
        for sheet in [one for one in named if one.character.spent.get(pool)] or named:
            before = sheet.character.points(pool)
            sheets.update(sheet, traits.regain(sheet.character, pool, points))
            now_reads = wording.pool_words(sheet.character, pool)
            if not (gained := sheet.character.points(pool) - before):
                raise Refusal(f"{sheet.name} has nothing to regain: {now_reads}.")
            self.report(sheet, f"[Gain] {sheet.name} regains {gained}, and has {now_reads}.")
