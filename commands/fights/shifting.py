"""Changing form, and describing each."""

from dataclasses import replace

from maple_shade.commands.base import split
from maple_shade.commands.fights.fighting import FightCommand
from maple_shade.rules.combat.state import NO_SWITCHES
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights.declarations import read_action
from maple_shade.syntax.rolls import CHOICE_FLAGS
from maple_shade.syntax.sheets import read_form
from maple_shade.wording.blocks import Heading, Speech
from maple_shade.wording.colour_codes import coloured
from maple_shade.world import fights
from maple_shade.world.fights import form_descriptions
from maple_shade.world.kernel import messages, mutes, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Fight


class CmdShift(FightCommand):
    """
    Change form, if your kind has more than one.

    Usage:
      +shift <form>                 in a fight, this declares it
      +shift/now <form>             in a fight, at once, for a point of Rage
      +shift/desc <form>=<text>     what look shows while you are in it
      +shift/desc [<form>[=]]       see them, or with = clear one

    Examples:
      +shift crinos
      +shift/desc crinos=Nine feet of grey fur.%rOne ear is torn.

    Outside a fight it is free. In one it takes an action and a roll, with the
    switches of +declare, but your breed's own form is always instant and free.
    See +odds shift <form>, and +rule forms for what each form does.
    """

    key = "+shift"
    help_category = "Sheet"
    verbs = {"desc": Role.PLAYER}
    demands = {"": fights.Demand.HANDS}
    flags = {**CHOICE_FLAGS, "now": "now", "rage": "now"}

    def do(self) -> None:
        sheet = self.actor.sheet
        if fight := fights.fight_of(sheet):
            self._declare(fight)
            return
        shifted = replace(sheet.character, form=read_form(sheet.character, self.text))
        if shifted.form == sheet.form:
            raise Refusal(f"{sheet.name} is already in {sheet.form} form.")
        sheets.update(sheet, shifted)
        line = f"[Form] {sheet.shown_name} shifts to {sheet.form} form."
        messages.announce(self.actor.room, line, also=[sheet])

    def _declare(self, fight: Fight) -> None:
        me, draft = self.actor.sheet.pk, fights.draft_of(fight)
        action = read_action(draft, me, f"shift {self.text}", self.switches)
        if "now" in self.chosen:
            action = replace(action, instant=True, switches=NO_SWITCHES)
        if action.instant:
            fights.declare(fight, {me: [action]})
            return
        pool = draft.who(me).kind.shifting.instant_with
        hints = [f"To shift at once, for 1 {pool}: +shift/now {action.form}"] if pool else []
        fights.declare_in_short(fight, self.actor.sheet, action, *hints)

    def do_desc(self) -> None:
        who = self.actor.sheet.character
        if not self.text and who.kind.forms:
            self._show_all(who.kind.forms)
            return
        form = read_form(who, split(self.text, "=")[0])
        if "=" not in self.text:
            self._show_all((form,))
        elif coloured(text := split(self.as_typed, "=")[1]).strip():
            mutes.refuse(self.caller)
            form_descriptions.write(self.caller, form, text)
            self.reply(f"Your {form} form is described. To see it: +shift/desc {form}")
        else:
            form_descriptions.clear(self.caller, form)
            self.reply(f"In {form} form you now have your usual description.")

    def _show_all(self, forms: tuple[str, ...]) -> None:
        written = {form: form_descriptions.read(self.caller, form) for form in forms}
        for form, text in written.items():
            if text:
                self.reply(Heading(f"In {form} form"), Speech(coloured(text)))
        if bare := [form for form, text in written.items() if not text]:
            self.reply(
                f"In {listed(bare, 'or')} form you have your usual description. "
                f"To write another: +shift/desc {bare[-1]}=<text>"
            )
