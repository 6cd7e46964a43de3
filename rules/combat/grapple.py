"""Taking hold of someone, hurting them, breaking free and letting go."""

from collections.abc import Iterator, Sequence

from maple_shade.rules.combat import attacks, damage, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.bout import Bout
from maple_shade.rules.combat.events import Contested, Note, Rolled
from maple_shade.rules.combat.maneuver import Maneuver, follows, named_target, without
from maple_shade.rules.combat.state import GRABS, Action, Fighter, Kind
from maple_shade.rules.planning import Request
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Topic

_DIFFICULTY = rolling.standard(Topic.GRAPPLE)


def locked_with(fighter: Fighter, other: int | None) -> bool:
    return other is not None and other in (fighter.holding, fighter.held_by)


def _strength(bout: Bout, roller: int, other: int, purpose: str) -> Rolled:
    request = Request(Pool.of("Strength"), difficulty=_DIFFICULTY, purpose=purpose, target_id=other)
    return rolling.roll(bout, roller, request)


class _AtAPartner(Maneuver):
    """Once a grapple has landed, its other party need not be named."""

    form = "<name>"
    rolled = True

    def parse(self, bout: Bout, actor: int, words: str) -> Action:
        fighter = bout.fighters[actor]
        partner = fighter.holding if fighter.held_by is None else fighter.held_by
        if words or partner is None:
            partner = named_target(bout, actor, words)
        return Action(self.kind, partner)


class Grab(_AtAPartner):
    """A grapple or a hold, which only immobilizes."""

    def objections(
        self, bout: Bout, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        assert action.target is not None
        fighter, holder = bout.fighters[actor], bout.fighters[action.target].held_by
        if locked_with(fighter, action.target):
            return
        if fighter.holding is not None and not follows(earlier, Kind.LET_GO):
            yield f"{bout.name(actor)} must let go of {bout.name(fighter.holding)} first."
        if holder is not None:
            yield f"{bout.name(action.target)} is already held by {bout.name(holder)}."

    def resolve(self, bout: Bout, actor: int, action: Action) -> None:
        blow = Blow.of(bout, actor, action)
        if locked_with(bout.fighters[actor], blow.target):
            self.keep_on(bout, blow)
        elif net := attacks.exchange(bout, blow):
            self._take_hold(bout, actor, blow.target, net)

    def keep_on(self, bout: Bout, blow: Blow) -> None:
        bout.note(Note.KEPT_HOLD, blow.attacker, blow.target)

    def _take_hold(self, bout: Bout, actor: int, target: int, net: int) -> None:
        strength = _strength(bout, actor, target, "to take hold")
        resistance = None if bout.unable(target) else _strength(bout, target, actor, "to stay free")
        won = net + strength.successes > (resistance.successes if resistance else 0)
        bout.events.append(Contested(actor, target, None, net, strength, resistance, won))
        if won:
            bout.change(actor, holding=target)
            bout.change(target, held_by=actor, held_since=bout.round)
            bout.lose_aim(target)


class Clinch(Grab):
    once = True

    def keep_on(self, bout: Bout, blow: Blow) -> None:
        holds = bout.fighters[blow.attacker].holding == blow.target
        if bout.fighters[blow.target if holds else blow.attacker].held_since == bout.round:
            bout.note(Note.CLINCH_TOO_SOON, blow.attacker, blow.target)
        else:
            bout.note(Note.CLINCHED, blow.attacker, blow.target)
            damage.inflict(bout, blow)


class JointLock(_AtAPartner):
    def objections(
        self, bout: Bout, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        assert action.target is not None
        held = bout.fighters[action.target].held_by is not None
        if not held and not follows(earlier, *GRABS, at=action.target):
            yield f"A joint lock needs a held target, and {bout.name(action.target)} is not held."

    def resolve(self, bout: Bout, actor: int, action: Action) -> None:
        blow = Blow.of(bout, actor, action)
        if attacks.exchange(bout, blow):
            damage.inflict(bout, blow)


class BreakFree(Maneuver):
    """It may be declared before any hold lands, since the slowest declare first."""

    rolled = True
    while_held = True

    def resolve(self, bout: Bout, actor: int, action: Action) -> None:
        holder = bout.fighters[actor].held_by
        assert holder is not None
        request = Request(
            Pool.of("Strength", "Brawl"),
            difficulty=_DIFFICULTY,
            switches=action.switches,
            purpose="to break free",
            extra=action.dice,
            target_id=holder,
        )
        struggle = rolling.roll(bout, actor, request)
        strength = _strength(bout, actor, holder, "to break free")
        grip = None if bout.unable(holder) else _strength(bout, holder, actor, "to keep hold")
        won = struggle.successes + strength.successes > (grip.successes if grip else 0)
        bout.events.append(
            Contested(actor, holder, struggle, struggle.successes, strength, grip, won)
        )
        if won:
            bout.release(holder)


class LetGo(Maneuver):
    while_held = True
    once = True

    def parse(self, bout: Bout, actor: int, words: str) -> Action:
        if words:
            named_target(bout, actor, without("of", words))
        return Action(self.kind)

    def objections(
        self, bout: Bout, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        if bout.fighters[actor].holding is None and not follows(earlier, *GRABS):
            yield f"{bout.name(actor)} is holding nobody."

    def resolve(self, bout: Bout, actor: int, action: Action) -> None:
        bout.release(actor, Note.LET_GO)
