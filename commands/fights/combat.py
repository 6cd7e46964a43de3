"""Seeing a fight, and moving it on."""

from functools import partial

from maple_shade.commands.base import split_name
from maple_shade.commands.fights.placing import PlacingVerbs
from maple_shade.commands.fights.roster import RosterVerbs
from maple_shade.rules import combat
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights.declarations import read_reflex
from maple_shade.syntax.rolls import CHOICE_FLAGS
from maple_shade.wording.fights.tracker import tracker
from maple_shade.world import ambush
from maple_shade.world.fights import challenges, reading, records, steps, turns
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.roles import Role

_NO = ("off", "no", "none")


class CmdCombat(RosterVerbs, PlacingVerbs):
    """
    Start, see and run a fight. Each fighter then types one +declare a round.

    Usage:
      +combat                         the order, wounds, and who is awaited
      +combat/start [<names>]         roll initiative; /join and /leave later
      +combat/start <names> vs <names>
      +combat/side <side>[=<names>]   say who is with whom; none takes it back
      +combat/resolve                 play the round; /next plays one slot
      +combat/end [<winners>]         it takes a storyteller, or both sides
      +combat/reflex <defense or off> abort to that defense when attacked
      +combat/range <a>/<b>=<yards>   fighters start close, face to face
      +combat/behind <a>=<b>          and /front <a>=<b> to undo it
      +combat/cover [<name>=]<prone, cover or none>
      +combat/locate <a>=<b>          a storyteller shows a the hidden b
      +combat/skip <name>             pass over someone who is away
      +combat/brief, /full            one line an action, or every figure
      +combat/waive [off]             agree to skip the multiple opponents rule

    Examples:
      +combat/start Bob
      +combat

    Anyone in the fight can resolve once all have declared, and can skip a
    player who has been away 10 minutes. A storyteller can do either at any
    time. In a list of names, Thug* means all that begin so, and npcs means
    every NPC. An NPC who is given no orders fights back by itself, and on a
    named side it strikes first. Range, facing and cover are yours to claim
    until someone declares; after that they take an action. See +rule fair play.
    """

    key = "+combat"
    aliases = ("+init", "+initiative")
    flags = CHOICE_FLAGS
    verbs = {
        **dict.fromkeys(("start", "join", "side", "leave", "end", "next", "resolve"), Role.PLAYER),
        **dict.fromkeys(("reflex", "range", "behind", "front", "cover", "skip"), Role.PLAYER),
        **dict.fromkeys(("waive", "brief", "full"), Role.PLAYER),
        "locate": Role.STORYTELLER,
    }

    def do(self) -> None:
        self.takes_nothing()
        if waiting := self.waiting():
            self.reply(challenges.waiting_words(waiting))
            return
        fight, storyteller = self.watched(), self.actor.is_storyteller
        state, context = records.state_of(fight), records.context_of(fight)
        self.reply(*tracker(state, context, self.actor.sheet.pk, storyteller))
        if fight.free_turns:
            self.reply(turns.free_turn_notice(fight))
        for key, mask in context.aliases.items() if storyteller else ():
            self.reply(f"{mask} is {context.characters[key].name}.")

    def do_brief(self) -> None:
        self.takes_nothing()
        reading.choose(self.caller, in_full=False)
        self.reply("[Combat] You will read one line for each action. +why <number> has the rest.")

    def do_full(self) -> None:
        self.takes_nothing()
        reading.choose(self.caller, in_full=True)
        self.reply("[Combat] You will read every roll of a fight. To go back: +combat/brief")

    def do_next(self) -> None:
        self.takes_nothing()
        turns.resolve(self.refereed(), whole_round=False, force=self.actor.is_storyteller)

    def do_resolve(self) -> None:
        self.takes_nothing()
        turns.resolve(self.refereed(), whole_round=True, force=self.actor.is_storyteller)

    def do_skip(self) -> None:
        self.needs("<name>", self.text)
        fight = self.refereed()
        for sheet in self.fighters(fight).several(self.text):
            turns.skip(fight, sheet, force=self.actor.is_storyteller or sheet == self.actor.sheet)

    def do_locate(self) -> None:
        fight, (names, typed) = self.watched(), self.both("<seekers>=<hidden fighter>")
        hidden = self.fighters(fight).one(typed)
        for sheet in self.fighters(fight).several(names):
            ambush.locate(fight, sheet, hidden)

    def do_reflex(self) -> None:
        fight, (names, typed) = self.refereed(), split_name(self.text, "=")
        for sheet in self.addressed(fight, names):
            order = read_reflex(records.draft_of(fight), sheet.pk, typed, self.switches)
            steps.take_step(fight, partial(combat.set_reflex, fighter=sheet.pk, action=order))

    def do_waive(self) -> None:
        fight = self.refereed()
        if self.text and fold(self.text) not in _NO:
            raise Refusal("Type +combat/waive to agree, or +combat/waive off to take that back.")
        speaks_for_npcs = self.actor.is_storyteller and not self.actor.sheet.npc
        ids = [
            sheet.pk
            for sheet in sheets.by_ids(fight.fighter_ids)
            if sheet == self.actor.sheet or (sheet.npc and speaks_for_npcs)
        ]
        if not ids:
            raise Refusal("Each fighter must agree for themselves. You speak only for NPCs.")
        steps.take_step(
            fight, lambda state, context: combat.waive(state, context, ids, not self.text)
        )
