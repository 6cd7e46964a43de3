"""Filling in a sheet."""

from maple_shade.commands.base import split
from maple_shade.commands.kernel.sheets import SheetCommand
from maple_shade.rules import eligibility, traits
from maple_shade.rules.chargen import spending_of
from maple_shade.rules.names import pick
from maple_shade.rules.phrases import counted, listed, quoted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.vocabulary import same_word
from maple_shade.syntax.sheets import read_values, trait_name
from maple_shade.wording.creation import options
from maple_shade.wording.kernel.sheets import trait_words
from maple_shade.world import creation
from maple_shade.world.kernel import mutes, npcs, sheets
from maple_shade.world.kernel.actors import unapproved
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet


class FillingCommand(SheetCommand):
    def editable(self) -> tuple[list[Sheet], str]:
        """From `[names/]<trait>=...`: the sheets, and the rest of the line."""
        named = "/" in self.text.partition("=")[0]
        name, rest = split(self.text, "/") if named else ("", self.text)
        found = self.actor.subjects(name, "change someone else's sheet")
        for sheet in found:
            creation.must_be_editable(self.actor, sheet)
            self.show_changes(sheet)
        return found, rest


class CmdStat(FillingCommand):
    """
    Set traits and choices on a sheet, or see what there is to choose from.

    Usage:
      +stat [<name>/]<trait>=<value>[, <trait>=<value>...]
      +stat/list [<choice or kind>]

    Examples:
      +stat dex=3, firearms=2, willpower=5
      +stat creature=werewolf, auspice=ahroun, nature=Rebel, lucky=3
      +stat/list clan

    Your sheet is yours to change until it is approved; after that, and for
    anyone else's, it takes a storyteller. You can take only your own creature's
    traits, while a storyteller can set any. Setting Willpower fills the pool,
    and 0 takes a Merit away. A Gift is set by its name, as gift=<name>; for one
    that is not listed, put its level after the name. +rule splats says what
    each creature chooses.
    """

    key = "+stat"
    verbs = {"list": Role.PLAYER}

    def do(self) -> None:
        named, rest = self.editable()
        self.needs("[<name>/]<trait>=<value>, such as +stat dex=3, brawl=2", rest.strip(", "))
        pieces = [piece.strip() for piece in rest.split(",") if piece.strip()]
        if len(pieces) > (most := len(self.book.traits) + len(traits.FIELDS)):
            raise Refusal(f"A sheet has only {most} things to set, and that line has more.")
        refuse_if_any(
            f"{quoted(piece)} needs an = and a value, as in dex=3."
            for piece in pieces
            if "=" not in piece
        )
        for sheet in named:
            self._set(sheet, pieces)

    def _set(self, sheet: Sheet, pieces: list[str]) -> None:
        before = sheet.character
        values = read_values(before, (split(piece, "=") for piece in pieces))
        barred = creation.set_values(self.actor, sheet, values)
        who = sheet.character
        given = ", ".join(f"{name} {traits.reading(who, name)}" for name in values)
        self.report(sheet, f"[Sheet] {sheet.name} now has {given}.")
        moved = (name for name in {*before.ratings, *who.ratings, *who.kind.maxima} - {*values})
        if followed := [
            f"{name} {who.rating(name)}"
            for name in self.book.traits.in_order(
                name for name in moved if name in self.book.traits
            )
            if who.rating(name) not in (0, before.rating(name))
        ]:
            self.report(sheet, f"[Sheet] With that, {sheet.name} has {listed(followed)}.")
        self.reply(*options.notes(who, values))
        self.reply(*(f"Warning: {reason} It is set all the same." for reason in barred))
        if sheet == self.actor.sheet and unapproved(sheet):
            spending = spending_of(who)
            paid = spending.freebies_spent - spending_of(before).freebies_spent
            if paid > 0 and who.creature == before.creature:
                self.reply(f"That takes {counted(paid, 'freebie point')}.")
            self.reply(*spending.problems, f"Next: {creation.what_next(sheet)}")
        else:
            self.reply(*(f"Warning: {one}" for one in eligibility.past_buying(before, who)))

    def do_list(self) -> None:
        who = self.actor.sheet.character
        lists = options.lists(who)
        if not self.text:
            self.reply(f"+stat/list takes one of: {', '.join(options.own_lists(who))}.")
            return
        # "clans" and "merit" are both meant.
        typed = next((name for name in lists if same_word(name, self.text)), self.text)
        self.reply(*pick(typed, lists, "list", "+stat/list alone names yours.")())


class CmdSpecialty(FillingCommand):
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
        named, rest = self.editable()
        typed, text = split(rest, "=")
        trait = trait_name(self.book, typed)
        if wanted:
            mutes.refuse(self.caller, "name a specialty")
        for sheet in named:
            changed = traits.toggle_specialty(sheet.character, trait, text, wanted)
            if sheet.scene_id and not self.actor.is_storyteller:
                npcs.refuse_beyond_a_runner(sheet, changed)
            sheets.update(sheet, changed)
            creation.mark_read(self.actor, sheet)
            now_reads = trait_words(sheet.character, trait)
            self.report(sheet, f"[Sheet] {sheet.name} now has {now_reads}.")
