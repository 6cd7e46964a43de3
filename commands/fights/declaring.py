"""Saying what a fighter does, and changing it between slots."""

import re
from functools import partial

from maple_shade.commands.base import split_name
from maple_shade.commands.fights import at_once, own_words
from maple_shade.commands.fights.fighting import FightCommand
from maple_shade.commands.fights.power_use import read_use
from maple_shade.commands.rolls import explaining
from maple_shade.rules import combat
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.forecast import chance_to_treat
from maple_shade.rules.combat.power_forecast import chance_to_work
from maple_shade.rules.combat.state import ATTACKS, GEAR_CHANGES, TENDING, Kind
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights import declarations
from maple_shade.syntax.fights.targets import Targets
from maple_shade.syntax.rolls import CHOICE_FLAGS, switches_from
from maple_shade.wording.effects.powers import power_odds
from maple_shade.wording.fights.maneuvers import first_aid_odds
from maple_shade.wording.fights.tracker import hit_odds, shift_odds
from maple_shade.world import ambush
from maple_shade.world.fights import records, roster, steps, trials, turns

# Most of these are commands of their own.
_NO_SHORT_FORM = (
    Kind.ATTACK,
    Kind.SHIFT,
    Kind.USE,
    Kind.CAST,
    Kind.TACTIC,
    Kind.OTHER,
    Kind.RELOAD,
    *TENDING,
    *GEAR_CHANGES,
)


class ActionCommand(FightCommand):
    flags = {**CHOICE_FLAGS, "extra": "extra"}

    def declare(self, names: str, typed: str) -> None:
        me = self.actor.sheet
        if not (names or me.fighting) and declarations.NEEDS_NO_FIGHT.match(typed):
            at_once.do(self.actor, typed, self.switches)
            return
        if not (names or me.fighting) and ambush.sense_of(me).free_turns:
            imagined = FightDraft(*trials.trial_fight(me))
            chosen = declarations.read_actions(imagined, me.pk, typed, self.switches)
            own_words.refuse_if_muted(self.actor, chosen)
            ambush.spend_free_turn(me, chosen)
            return
        fight, extra = self.watched(), "extra" in self.chosen
        ids = [sheet.pk for sheet in self.ordered(fight, names)]
        orders = declarations.read_orders(records.draft_of(fight), ids, typed, self.switches, extra)
        readable = (chosen for chosen in orders.values() if not isinstance(chosen, Refusal))
        own_words.refuse_if_muted(self.actor, (one for chosen in readable for one in chosen))
        turns.declare(fight, orders, extra, referee=self.actor.is_storyteller)


class CmdDeclare(ActionCommand):
    """
    Say what you do this round of a fight.

    Usage:
      +declare[/switches] <action>[; <action>...]
      +declare/extra <action>         with a power or Rage; none drops them
      +declare <names>=<action>       a storyteller, for a whole group

    Actions:
      attack <name> [with <weapon>]   shoot <name>      aim <name>
      throw <weapon> at <name>        touch <name> with <pool> [vs <n>]
      kick, tackle, sweep, disarm, stake, burst or full auto <name>
      <any blow or shot> in the head, heart, eye, hand, arm or leg
      first aid <name>    unstake <name>    reload    stand
      dodge    block    parry    desperate
      grapple <name>    hold <name>    clinch <name>    joint lock <name>
      claw <name>    bite <name>    drain <name>    shift <form> [now]
      use <power> [on <name>]         tactic, for one that you have joined
      cast <sphere> <level> [on <name>][=<option>, ...]
      break free    let go    flee    pass    other <text>
      move toward <name>, away, behind <name>, to cover, prone or up
      wear <item>    wield <item>    stow <item>    cover <kind>

    Examples:
      +declare attack Bob; dodge
      +declare/wp attack Bob

    Several actions share your dice. You can change your mind until someone
    faster has declared. The switches are /wp, /spec, /lucky, /steadfast and
    /shaken. +attack Bob, +dodge and the like are short for +declare, and
    +odds attack Bob gives your chance to hit. See also +rule maneuvers.
    """

    key = "+declare"

    def do(self) -> None:
        names, typed = split_name(self.text, "=")
        # An action can have an = of its own, as in attack=Bob, but Attack Dog may be a fighter.
        acts = declarations.AN_ACTION.match(names) or declarations.begins_with_a_weapon(
            self.book, names
        )
        if acts and not self._begins_with_a_name(names):
            names, typed = "", self.text
        self.declare(names, typed)

    def _begins_with_a_name(self, names: str) -> bool:
        fight, first = roster.fight_seen_by(self.actor), names.partition(",")[0].strip()
        if fight is None:
            return False
        # A wildcard of one word can be no action, as "other 2*" could.
        return bool(re.fullmatch(r"\S+\*", first)) or self.fighters(fight).is_full_name(first)


class CmdAttack(ActionCommand):
    """
    Declare one action, in short.

    Usage:
      +attack <name> [with <weapon>]

    Example:
      +attack Bob

    So too +shoot, +throw, +aim, +dodge, +block, +parry, +desperate, +grapple,
    +hold, +clinch, +jointlock, +breakfree, +letgo, +touch, +claw, +bite,
    +drain, +kick, +tackle, +sweep, +disarm, +stake, +burst, +fullauto, +stand,
    +move, +flee and +pass. See help +declare. With empty hands, +attack uses
    any claws that you have out. For a called shot: +attack Bob in the head
    """

    key = "+attack"
    aliases = tuple(
        f"+{verb.replace(' ', '')}"
        for verb in (*Kind, "claw", "bite")
        if verb not in _NO_SHORT_FORM
    )

    def do(self) -> None:
        self.declare("", f"{self.cmdname.lstrip('+/@&')} {self.text}")


class CmdAbort(FightCommand):
    """
    Give up an action that you have not yet taken, to defend or to break free.

    Usage:
      +abort[/wp] <dodge, block, parry or desperate>
      +abort break free

    Example:
      +abort dodge

    Use it between slots. Aborting to a defense takes a Willpower roll, or a
    point with /wp. +combat/reflex dodge does it for you when you are attacked.
    """

    key = "+abort"
    flags = CHOICE_FLAGS

    def do(self) -> None:
        fight, (names, typed) = self.watched(), split_name(self.text, "=")
        for sheet in self.ordered(fight, names):
            action = declarations.read_abort(
                records.draft_of(fight), sheet.pk, typed, self.switches
            )
            steps.take_step(fight, partial(combat.abort, fighter=sheet.pk, action=action))


class CmdRetarget(FightCommand):
    """
    Turn your attack on someone else, with a Willpower roll.

    Usage:
      +retarget <name>
      +retarget <fighter>=<name>

    Example:
      +retarget Cal

    You can when your target is down, gone or out of reach. The second form is
    a storyteller's, and gives leave whatever the reason.
    """

    key = "+retarget"
    flags = CHOICE_FLAGS

    def do(self) -> None:
        self.needs("<name>", self.text)
        fight, (names, typed) = self.watched(), split_name(self.text, "=")
        for sheet in self.ordered(fight, names):
            draft = records.draft_of(fight)
            draft.require_able(sheet.pk)
            step = partial(
                combat.retarget,
                fighter=sheet.pk,
                target=Targets(draft, sheet.pk).one(typed),
                switches=self.switches,
                permitted=bool(names) and self.actor.is_storyteller,
            )
            steps.take_step(fight, step)


class CmdFightOdds(explaining.CmdOdds):
    __doc__ = explaining.CmdOdds.__doc__

    def do(self) -> None:
        verb = fold(self.text).partition(" ")[0]
        if declarations.A_USE.match(self.text) and not self._begins_with_a_trait(verb):
            state, context, asked = read_use(self.actor, self.text, switches_from(self.chosen))
            forecast = chance_to_work(state, context, self.actor.sheet.pk, asked)
            self.reply(*power_odds(forecast, context.name(forecast.target)))
            return
        if not self._is_a_deed():
            super().do()
            return
        self.actor.here()
        me, switches = self.actor.sheet, switches_from(self.chosen)
        if fight := records.fight_of(me):
            state, context = records.state_of(fight), records.context_of(fight)
        else:
            state, context = trials.trial_fight(me)
        asked = declarations.read_actions(FightDraft(state, context), me.pk, self.text, switches)
        kinds = [action.kind for action in asked]
        if any(kind in ATTACKS for kind in kinds):
            self.reply(*hit_odds(combat.chance_to_hit(state, context, me.pk, asked), context))
        elif kinds[0] is Kind.SHIFT:
            self.reply(*shift_odds(*combat.chance_to_shift(state, context, me.pk, asked)))
        elif Kind.FIRST_AID in kinds:
            self.reply(*first_aid_odds(chance_to_treat(state, context, me.pk, asked), context))
        else:
            self.reply(f"It takes an action to {kinds[0]}, and no roll.")

    def _is_a_deed(self) -> bool:
        """An attack, a maneuver or a shift, and not a pool."""
        verb = fold(self.text).partition(" ")[0]
        if (
            verb in (Kind.SHIFT, Kind.DRAIN)
            or declarations.A_MANEUVER.match(self.text)
            or declarations.begins_with_a_weapon(self.book, verb)
        ):
            return not self._begins_with_a_trait(verb)
        return bool(declarations.AN_ATTACK.match(self.text))

    def _begins_with_a_trait(self, verb: str) -> bool:
        """A game may have a Skill such as Use Rope."""
        alike = self.book.traits.beginning(verb)
        return any(fold(self.text).startswith(fold(name)) for name in alike)
