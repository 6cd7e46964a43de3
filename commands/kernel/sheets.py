"""Reading and filling in a sheet."""

import re
from dataclasses import replace

from maple_shade.commands.base import GameCommand, split, split_name
from maple_shade.rules import eligibility, health, traits
from maple_shade.rules.character import Character
from maple_shade.rules.chargen import spending_of
from maple_shade.rules.names import pick, whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.pools import PRESENCE
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.syntax.sheets import read_form, read_values, trait_name
from maple_shade.wording.creation.chargen import changes, next_step
from maple_shade.wording.kernel import sheets as wording
from maple_shade.wording.player_text import inline
from maple_shade.world import creation, recording
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.actors import unapproved
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_POINTS = re.compile(r"(?:(?P<before>[0-9]+) *)?(?P<pool>[^\W\d]+)(?(before)| *(?P<after>[0-9]+))")


class SheetCommand(GameCommand):
    help_category = "Sheet"
    open_to_runners = True

    def editable(self) -> tuple[Sheet, str]:
        """From `[name/]<trait>=...`: the sheet, and the rest of the line."""
        named = "/" in self.text.partition("=")[0]
        name, rest = split(self.text, "/") if named else ("", self.text)
        sheet = self.actor.subject(name, "change someone else's sheet")
        if sheet.approved:
            self.actor.must_be(Role.STORYTELLER, "change a sheet once it is approved")
        return sheet, rest

    def edit(self, sheet: Sheet, character: Character) -> None:
        self.show_changes(sheet)
        sheets.update(sheet, character)
        creation.mark_read(self.actor, sheet)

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
        sheet = self.actor.subject(self.text, "see someone else's sheet")
        standing = "NPC" if sheet.npc else "approved" if sheet.approved else "not yet approved"
        self.reply(*wording.sheet(sheet.character, standing, recording.now()))
        self.show_changes(sheet)


class CmdStat(SheetCommand):
    """
    Set traits on a sheet.

    Usage:
      +stat [<name>/]<trait>=<value>[, <trait>=<value>...]

    Examples:
      +stat dex=3, firearms=2, willpower=5
      +stat creature=werewolf, virtue=Loyal, lucky=3

    Your sheet is yours to change until it is approved; after that, and for
    anyone else's, it takes a storyteller. Besides what +rule traits lists, you
    can set creature, form, breed, virtue and vice. Setting Willpower fills the
    pool, and 0 takes a Merit away.
    """

    key = "+stat"

    def do(self) -> None:
        sheet, rest = self.editable()
        self.needs("[<name>/]<trait>=<value>, such as +stat dex=3, brawl=2", rest.strip(", "))
        pieces = [piece.strip() for piece in rest.split(",") if piece.strip()]
        if len(pieces) > (most := len(self.book.traits) + len(traits.FIELDS)):
            raise Refusal(f"A sheet has only {most} things to set, and that line has more.")
        refuse_if_any(
            f"{quoted(piece)} needs an = and a value, as in dex=3."
            for piece in pieces
            if "=" not in piece
        )
        values = read_values(sheet.character, (split(piece, "=") for piece in pieces))
        character = traits.fill_in(sheet.character, values, settled=sheet.approved)
        barred = eligibility.newly_barred(sheet.character, character)
        if not self.actor.is_storyteller:
            refuse_if_any(barred)
        if set(values).intersection(traits.EARNED):
            self.actor.must_be(Role.STORYTELLER, "set Beats or experience")
        self.edit(sheet, character)
        changed = ", ".join(f"{name} {traits.reading(character, name)}" for name in values)
        self.report(sheet, f"[Sheet] {sheet.name} now has {changed}.")
        if sheet == self.actor.sheet and unapproved(sheet):
            spending = spending_of(character)
            self.reply(
                *spending.problems, f"Next: {next_step(character, spending, sheet.submitted)}"
            )


class CmdSpecialty(SheetCommand):
    """
    Add a specialty to an Attribute or Ability, or take one away.

    Usage:
      +specialty [<name>/]<trait>=<text>
      +specialty/remove [<name>/]<trait>[=<text>]

    Example:
      +specialty occult=Possession

    Who may is as for +stat. Use one in a roll with +roll/spec.
    """

    key = "+specialty"
    verbs = {"remove": Role.PLAYER}

    def do(self) -> None:
        self.needs("[<name>/]<trait>=<text>", *split(self.text, "="))
        self._toggle(wanted=True)

    def do_remove(self) -> None:
        self.needs("[<name>/]<trait>[=<text>]", self.text)
        self._toggle(wanted=False)

    def _toggle(self, wanted: bool) -> None:
        sheet, rest = self.editable()
        typed, text = split(rest, "=")
        trait = trait_name(self.book, typed)
        self.edit(sheet, traits.toggle_specialty(sheet.character, trait, text, wanted))
        now_reads = wording.trait_words(sheet.character, trait)
        self.report(sheet, f"[Sheet] {sheet.name} now has {now_reads}.")


class CmdProve(SheetCommand):
    """
    Show one of your traits to the room, or to those you name.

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
        name = trait_name(self.book, typed, also=[*facts, PRESENCE])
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


class CmdShift(SheetCommand):
    """
    Change form, if your kind has more than one.

    Usage:
      +shift <form>

    Example:
      +shift crinos

    +rule creatures says what each form does.
    """

    key = "+shift"

    def do(self) -> None:
        sheet = self.actor.sheet
        refuse_if_any(health.unable(sheet.character))
        shifted = replace(sheet.character, form=read_form(sheet.character, self.text))
        if shifted.form == sheet.form:
            raise Refusal(f"{sheet.name} is already in {sheet.form} form.")
        sheets.update(sheet, shifted)
        line = f"[Form] {sheet.shown_name} shifts to {sheet.form} form."
        messages.announce(self.actor.room, line, also=[sheet])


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
    Spend Willpower, Blood, Rage or Faith.

    Usage:
      +spend <pool>[=<points>][/<reason>]

    Examples:
      +spend willpower
      +spend willpower=2/to hold the door

    To spend Willpower on a roll, use +roll/wp instead. A point of Willpower
    returns each IC day. The room sees you spend Willpower; only storytellers
    see the other pools.
    """

    key = "+spend"

    def do(self) -> None:
        typed, reason = split(self.text, "/")
        self.needs("<pool>[=<points>][/<reason>], such as +spend willpower", typed)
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
    Give back points of Willpower, Blood, Rage or Faith.

    Usage:
      +gain [<name>/]<pool>[=<points>]

    Example:
      +gain Ann/willpower=1

    For storytellers. A pool never rises above its rating.
    """

    key = "+gain"
    role = Role.STORYTELLER
    help_category = "Storytelling"
    open_to_runners = False

    def do(self) -> None:
        name, typed = split_name(self.text, "/")
        self.needs("[<name>/]<pool>[=<points>]", typed)
        sheet = self.actor.subject(name, "")
        pool, points = self.points(typed)
        before = sheet.character.points(pool)
        sheets.update(sheet, traits.regain(sheet.character, pool, points))
        now_reads = wording.pool_words(sheet.character, pool)
        if not (gained := sheet.character.points(pool) - before):
            raise Refusal(f"{sheet.name} has nothing to regain: {now_reads}.")
        self.report(sheet, f"[Gain] {sheet.name} regains {gained}, and has {now_reads}.")
