"""Ambushing, and finding a shooter."""

from maple_shade.commands.base import split
from maple_shade.commands.fights.fighting import FightCommand
from maple_shade.rules.ambush import contest, odds
from maple_shade.rules.ambush.setup import Setup, claims
from maple_shade.rules.combat.attacks import SCOPE_TURNS
from maple_shade.rules.names import pick
from maple_shade.rules.phrases import listed
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.ambush import with_options
from maple_shade.syntax.rolls import CHOICE_FLAGS
from maple_shade.wording.ambush import contest as wording
from maple_shade.world.ambush import ambushes, ground, openings, sights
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
      +ambush/look [<room>]

    Examples:
      +ambush/odds Bob=behind
      +ambush Bob=behind

    Options: <n> yards, your direction from the target, prone, half cover,
    behind, camouflage <1 or 2>, lunging, grapple, throw, and knows (of their
    Danger Sense). The rest comes from the sightline, the room, and your gear
    and powers. You attack with what you wield.

    Within 20 yards the attack follows at once. From beyond, first place your
    placeholder with /cnpc; each success that you win by is then a turn to aim
    in before you fire. Roll switches such as /wp go to the Stealth roll, or on
    /fire to the shot. The target learns nothing until it comes.

    From behind a placeholder, /look shows a room along a sightline. While you
    lie in wait you also hear its talk and poses, tagged Sights.
    """

    key = "+ambush"
    flags = CHOICE_FLAGS
    verbs = dict.fromkeys(("odds", "aim", "fire", "cancel", "look"), Role.PLAYER)

    def _laid(self) -> tuple[Sheet, Setup, tuple[str, ...]]:
        name, options = split(self.text, "=")
        self.needs("<name>[=<option>, ...]", name)
        room = self.actor.here()
        seen = sights.targets_for(self.actor.sheet)
        hint = "They must be here or in a room that +sightline shows, and you must know where."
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

    def do_look(self) -> None:
        sheet, lines = self.actor.sheet, ground.sightlines_from(self.actor.here())
        if not lines:
            raise Refusal("There is no line of fire from here to another room.")
        if self.text:
            rooms = [pick(self.text, {room.key: room for room in lines}, "room in sight")]
        else:
            trained_on = sights.trained_on(sheet)
            rooms = [room for room in lines if room is trained_on] or list(lines)
        if len(rooms) > 1:
            names = listed((room.key for room in rooms), "or")
            raise Refusal(f"Say which room to look at: {names}.")
        self.reply(*sights.view(sheet, rooms[0]))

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
