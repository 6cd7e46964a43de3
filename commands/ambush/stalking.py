"""Ambushing, and finding a shooter."""

from maple_shade.commands.base import split
from maple_shade.commands.fights.fighting import FightCommand
from maple_shade.rules.ambush import contest, odds
from maple_shade.rules.ambush.setup import Setup, claims
from maple_shade.rules.combat.attacks import SCOPE_TURNS
from maple_shade.rules.planning import plan_unchecked
from maple_shade.syntax.ambush import with_options
from maple_shade.syntax.rolls import CHOICE_FLAGS
from maple_shade.wording.ambush import contest as wording
from maple_shade.world.ambush import ambushes, ground, openings
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.kernel.directory import Lineup
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Ambush, Sheet
from maple_shade.world.rolls import roller

_WATCHERS = (3, 5, 7, 9)


class CmdAmbush(FightCommand):
    """
    Attack from hiding, close up or as a sniper.

    Usage:
      +ambush <name>[=<option>, ...]
      +ambush/odds <name>[=<option>, ...]
      +ambush/aim       +ambush/fire       +ambush/cancel

    Examples:
      +ambush/odds Bob=behind
      +ambush Bob=behind

    Options: <n> yards, your direction from the target, prone, half cover,
    behind, camouflage <1 or 2>, lunging, grapple, and knows (of their Danger
    Sense). The rest comes from the sightline, the room, and your gear and
    powers. You attack with what you wield.

    Within 20 yards the attack follows at once. From beyond, first place your
    placeholder with /cnpc; each success that you win by is then a turn to aim
    in before you fire. Roll switches such as /wp go to the Stealth roll, or on
    /fire to the shot. The target learns nothing until it comes.
    """

    key = "+ambush"
    flags = CHOICE_FLAGS
    verbs = dict.fromkeys(("odds", "aim", "fire", "cancel"), Role.PLAYER)

    def _laid(self) -> tuple[Sheet, Setup, tuple[str, ...]]:
        name, options = split(self.text, "=")
        self.needs("<name>[=<option>, ...]", name)
        room = self.actor.here()
        # A placeholder down a sightline has not been located, and naming it would tell its range.
        afar = (sheet for sheet in in_sight(*ground.sightlines_from(room)) if not sheet.mask)
        seen = [*in_sight(room), *afar]
        hint = "They must be here, or in a room that +sightline shows."
        target = Lineup(self.actor.sheet, seen, "target", hint).one(name)
        given = ground.setup_between(room, target.room or room)
        setup = with_options(given, options)
        return target, setup, claims(setup, given)

    def do(self) -> None:
        if self.text:
            ambushes.begin(self.actor.sheet, *self._laid(), self.switches)
            return
        laid = Ambush.objects.order_by("id")
        waiting = [
            f"You lie in wait for {one.target.shown_name}. {wording.next_steps(state)}"
            if one.sheet == self.actor.sheet
            else wording.overseen(one.sheet.name, one.target.name, state)
            for one in (laid if self.actor.is_storyteller else laid.filter(sheet=self.actor.sheet))
            if not (state := ambushes.state_of(one)).cancelled
        ]
        self.reply(*waiting or ["You are not lying in wait for anyone. See help +ambush."])

    def do_aim(self) -> None:
        self.takes_nothing()
        ambushes.aim(ambushes.must_be_under_way(self.actor.sheet))

    def do_fire(self) -> None:
        self.takes_nothing()
        ambushes.fire(ambushes.must_be_under_way(self.actor.sheet), self.switches)

    def do_cancel(self) -> None:
        self.takes_nothing()
        ambushes.cancel(ambushes.must_be_under_way(self.actor.sheet))
        self.reply("[Ambush] You hold off. Both rolls stand for that target, for this scene.")

    def do_odds(self) -> None:
        sheet = self.actor.sheet
        (target, setup, _), who = self._laid(), roller(sheet)
        aims = {"The attack": 0} | ({"After 2 turns of aim": SCOPE_TURNS} if setup.ranged else {})
        shots = {
            name: openings.forecast(sheet, target, setup, turns) for name, turns in aims.items()
        }
        prospects = {
            change: [odds.prospects(ambusher, laid, self.switches, dice) for dice in _WATCHERS]
            for change, ambusher, laid in [("", who, setup), *odds.alternatives(who, setup)]
        }
        stealth = plan_unchecked(who, contest.stealth_request(who, setup, self.switches))
        detection = contest.detection_difficulty(who, setup)
        self.reply(
            *wording.odds(
                target.shown_name, stealth, detection, shots, _WATCHERS, prospects, setup.ranged
            )
        )


class CmdSpot(FightCommand):
    """
    Try to find a sniper who has shot at you.

    Usage:
      +spot[/wp]

    Example:
      +spot

    You get one Perception + Alertness roll for each shot, and it takes no
    action. Until you succeed you may run, but cannot act against the sniper.
    """

    key = "+spot"
    flags = CHOICE_FLAGS

    def do(self) -> None:
        self.takes_nothing()
        openings.spot(self.actor.sheet, self.switches)
