"""Frenzy and degeneration."""

import re
from dataclasses import replace

from maple_shade.commands.base import GameCommand
from maple_shade.commands.rolls.dice import RollingCommand
from maple_shade.rules import planning
from maple_shade.rules.blood import degeneration, frenzy
from maple_shade.rules.blood.frenzy import Provocation
from maple_shade.rules.names import whole_number
from maple_shade.rules.odds import odds_of
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import HIGHEST_DIFFICULTY, Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.syntax.rolls import CHOICE_FLAGS, cut_remarks, read_roll, switches_from
from maple_shade.wording.blood import lines
from maple_shade.wording.rolls.odds import odds_report, percent
from maple_shade.world import rolls
from maple_shade.world.blood import frenzies
from maple_shade.world.blood.degeneration import call
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_COSTLY = {"wp", "lucky", "steadfast", "shaken"}


class CmdFrenzy(RollingCommand):
    """
    Roll to see whether you frenzy.

    Usage:
      +frenzy[/fear][/switches] [<difficulty>] [for <reason>]
      +frenzy/odds[/fear][/switches] [<difficulty>]
      +frenzy/status
      +frenzy[/ask][/fear] <name>[=<difficulty>]
      +frenzy/end <name>

    Examples:
      +frenzy/odds 7
      +frenzy 7 for the insult
      +frenzy/status

    A vampire rolls Self-Control, or Courage with /fear, and needs five
    successes in all: type +frenzy again each turn. A roll with none is a
    frenzy. It takes /wp, /lucky, /steadfast and /shaken, as +roll does. A
    shapeshifter rolls Rage once, and four successes are a frenzy.

    The difficulty is 6 unless you give one. Other players see a frenzy, but
    the roll only with /open. A roll that no storyteller called is a claim.

    A storyteller rolls for someone by naming them, or with /ask leaves it to
    them. /end stops a frenzy or a struggle, and /status lists every struggle.
    See +rule frenzy.
    """

    key = "+frenzy"
    verbs = {
        "odds": Role.PLAYER,
        "status": Role.PLAYER,
        "ask": Role.STORYTELLER,
        "end": Role.STORYTELLER,
    }
    flags = {
        **{name: flag for name, flag in CHOICE_FLAGS.items() if flag != "spec"},
        "fear": "fear",
        "open": "open",
    }

    def do(self) -> None:
        sheet, provocation = self._provoked()
        request = self._request(sheet, provocation)
        frenzies.roll(self.actor, sheet, provocation, request, openly="open" in self.chosen)

    def do_odds(self) -> None:
        sheet, provocation = self._provoked()
        request = replace(self._request(sheet, provocation), foreseen=True)
        who = rolls.roller(sheet)
        refuse_if_any([*planning.misfits(request), *planning.idle_claims(who, request)])
        plan = planning.plan_unchecked(who, request)
        chance = percent(frenzy.chance_of_frenzy(who, provocation, request))
        over = ", over all the rolls that it may take," if who.kind.frenzy.resisted else ""
        self.reply(*odds_report(plan, odds_of(plan)), f"The chance of a frenzy{over} is {chance}.")

    def do_ask(self) -> None:
        self.needs("<name>[=<difficulty>]", self.text)
        sheet, provocation = self._provoked()
        if self.chosen - {"fear"} or self.remarks.reason or self.remarks.using:
            raise Refusal("+frenzy/ask takes only /fear, a name and a difficulty.")
        # So that a sheet which lacks its traits is refused now, to the one who can mend it.
        frenzy.request_for(sheet.character, provocation, Switches())
        frenzies.ask(sheet, provocation)

    def do_end(self) -> None:
        self.needs("<name>", self.text)
        frenzies.end(self.actor.find(self.text))

    def do_status(self) -> None:
        self.takes_nothing()
        sheet = self.actor.sheet
        if self.actor.is_storyteller:
            found = [lines.standing(one.character, at) for one, at in frenzies.all_pending()]
            self.reply(*found or ["Nobody is on the edge of frenzy."])
        elif frenzy.is_frenzied(sheet.character):
            self.reply(f"{sheet.name} is in a frenzy. +condition says what that does.")
        else:
            self.reply(*frenzies.reminder(sheet) or [f"{sheet.name} is not on the edge of frenzy."])

    def _provoked(self) -> tuple[Sheet, Provocation]:
        text, self.remarks = cut_remarks(self.text, self.names_about)
        read = read_roll(text)
        name, difficulty = read.pool, read.difficulty
        if difficulty is None and re.match(r"[-+.0-9]", name):
            name, difficulty = "", whole_number(name, "The difficulty", 1, HIGHEST_DIFFICULTY)
        elif difficulty is None and (found := re.fullmatch(r"(.+) ([0-9]{1,2})", name)):
            self._must_not_be_misread(*found.groups())
        if read.at or (name and not (self.actor.is_storyteller or self.actor.scene_run())):
            raise Refusal(
                "Type +frenzy [<difficulty>], or +frenzy/fear against fire and sun. "
                "Only a storyteller can name someone."
            )
        sheet = self.actor.subject(name, "call a frenzy on someone else")
        who = sheet.character
        frenzy.must_be_prone(who)
        called = self.actor.is_storyteller and (sheet.npc or bool(name))
        pending, fear = frenzies.pending(sheet), "fear" in self.chosen
        return sheet, frenzy.faced(who, pending, difficulty, fear, called)

    def _must_not_be_misread(self, name: str, number: str) -> None:
        """`Thug 2` is a name, but `Bob 7` lacks its equals sign."""
        if self.actor.is_storyteller:
            try:
                self.actor.find(f"{name} {number}")
            except Refusal as refusal:
                hint = f"To give a difficulty: {self.form} {name}={number}"
                raise Refusal(*refusal.reasons, hint) from None

    def _request(self, sheet: Sheet, provocation: Provocation) -> RollRequest:
        theirs = sheet != self.actor.sheet and not sheet.npc
        if theirs and (self.chosen & _COSTLY or self.remarks.using is not None):
            raise Refusal(f"That is for {sheet.name} to choose. Type: +frenzy/ask {sheet.name}")
        request = frenzy.request_for(rolls.roller(sheet), provocation, switches_from(self.chosen))
        return self.remarked(request, sheet)


class CmdDegeneration(GameCommand):
    """
    Roll to see whether a sin costs someone Humanity.

    Usage:
      +degeneration[/nowound] <name>
      +degeneration/odds <name>

    Example:
      +degeneration Ann

    For storytellers, on a vampire or a ghoul. It rolls their Conscience at 8,
    with no Willpower. A failure loses a dot of Humanity, and a botch a dot of
    Conscience too. Wounds count unless you add /nowound. Other players see none
    of it, and +undo takes it back. See +rule frenzy.
    """

    key = "+degeneration"
    help_category = "Storytelling"
    role = Role.STORYTELLER
    verbs = {"odds": Role.STORYTELLER}
    flags = {"nowounds": "nowound", "wp": "wp", "willpower": "wp"}

    def do(self) -> None:
        call(self.actor, *self._request())

    def do_odds(self) -> None:
        sheet, request = self._request()
        plan = planning.plan_unchecked(rolls.roller(sheet), request)
        self.reply(*odds_report(plan, odds_of(plan)))

    def _request(self) -> tuple[Sheet, RollRequest]:
        self.needs("<name>", self.text)
        if "wp" in self.chosen:
            raise Refusal("Willpower cannot be spent against degeneration.")
        sheet = self.actor.find(self.text)
        return sheet, degeneration.request_for(sheet.character, "nowound" in self.chosen)
