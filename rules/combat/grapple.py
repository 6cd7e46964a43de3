"""Taking hold of someone, hurting them, breaking free and letting go."""

from collections.abc import Iterator, Sequence

from maple_shade.rules.combat import attacks, damage, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Contested, Note, Rolled
from maple_shade.rules.combat.maneuver import Maneuver, follows
from maple_shade.rules.combat.state import GRABS, Action, Fighter, Kind
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Topic

_DIFFICULTY = rolling.standard(Topic.GRAPPLE)


def locked_with(fighter: Fighter, other: int | None) -> bool:
    return other is not None and other in (fighter.holding, fighter.held_by)


def _strength(draft: FightDraft, roller: int, other: int, purpose: str) -> Rolled:
    request = RollRequest(
        Pool.of("Strength"),
        difficulty=_DIFFICULTY,
        purpose=purpose,
        target_id=other,
        opponent=draft.who(other),
    )
    return rolling.roll(draft, roller, request)


class Grab(Maneuver):
    """A grapple or a hold, which only immobilizes."""

    rolled = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        assert action.target is not None
        fighter, holder = draft.fighters[actor], draft.fighters[action.target].held_by
        if locked_with(fighter, action.target):
            return
        if fighter.holding is not None and not follows(earlier, Kind.LET_GO):
            yield f"{draft.name(actor)} must let go of {draft.name(fighter.holding)} first."
        if holder is not None:
            yield f"{draft.name(action.target)} is already held by {draft.name(holder)}."

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        blow = Blow.of(draft, actor, action)
        if locked_with(draft.fighters[actor], blow.target):
            self.keep_on(draft, blow)
        elif net := attacks.exchange(draft, blow):
            self._take_hold(draft, actor, blow.target, net)

    def keep_on(self, draft: FightDraft, blow: Blow) -> None:
        draft.note(Note.KEPT_HOLD, blow.attacker, blow.target)

    def _take_hold(self, draft: FightDraft, actor: int, target: int, net: int) -> None:
        strength = _strength(draft, actor, target, "to take hold")
        resistance = (
            None if draft.unable(target) else _strength(draft, target, actor, "to stay free")
        )
        won = net + strength.successes > (resistance.successes if resistance else 0)
        draft.events.append(Contested(actor, target, None, net, strength, resistance, won))
        if won:
            draft.change(actor, holding=target)
            draft.change(target, held_by=actor, held_since=draft.round)
            draft.lose_aim(target)


class Clinch(Grab):
    once = True

    def keep_on(self, draft: FightDraft, blow: Blow) -> None:
        holds = draft.fighters[blow.attacker].holding == blow.target
        if draft.fighters[blow.target if holds else blow.attacker].held_since == draft.round:
            draft.note(Note.CLINCH_TOO_SOON, blow.attacker, blow.target)
        else:
            draft.note(Note.CLINCHED, blow.attacker, blow.target)
            damage.inflict(draft, blow)


class JointLock(Maneuver):
    rolled = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        assert action.target is not None
        held = draft.fighters[action.target].held_by is not None
        if not held and not follows(earlier, *GRABS, at=action.target):
            yield f"A joint lock needs a held target, and {draft.name(action.target)} is not held."

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        blow = Blow.of(draft, actor, action)
        if attacks.exchange(draft, blow):
            damage.inflict(draft, blow)


class BreakFree(Maneuver):
    """It may be declared before any hold lands, since the slowest declare first."""

    rolled = True
    while_held = True

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        holder = draft.fighters[actor].held_by
        assert holder is not None
        request = RollRequest(
            Pool.of("Strength", "Brawl"),
            difficulty=_DIFFICULTY,
            switches=action.switches,
            purpose="to break free",
            extra=action.dice,
            target_id=holder,
            opponent=draft.who(holder),
        )
        struggle = rolling.roll(draft, actor, request)
        strength = _strength(draft, actor, holder, "to break free")
        grip = None if draft.unable(holder) else _strength(draft, holder, actor, "to keep hold")
        won = struggle.successes + strength.successes > (grip.successes if grip else 0)
        draft.events.append(
            Contested(actor, holder, struggle, struggle.successes, strength, grip, won)
        )
        if won:
            draft.release(holder)


class LetGo(Maneuver):
    while_held = True
    once = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        if draft.fighters[actor].holding is None and not follows(earlier, *GRABS):
            yield f"{draft.name(actor)} is holding nobody."

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        draft.release(actor, Note.LET_GO)
