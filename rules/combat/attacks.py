"""An attack's dice and difficulty, and its exchange with the defense."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules.character import Character
from maple_shade.rules.combat import defense, figures, opponents, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Attacked
from maple_shade.rules.combat.state import CLOSE, CLOSE_ATTACKS, GRABS, SHOTS, Action, Cover, Kind
from maple_shade.rules.effects import RollKind
from maple_shade.rules.phrases import counted
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool
from maple_shade.rules.tables import NaturalWeapon
from maple_shade.rules.terms import Tally, Term, Topic

UNARMED = ("Brawl", "Martial Arts")
SCOPE_TURNS = 2
FROM_THE_GROUND = 2
_PURPOSES = {Kind.BURST: "to fire a burst", Kind.FULL_AUTO: "to fire on full auto"}
_ABILITIES = {
    **dict.fromkeys(SHOTS, ("Firearms",)),
    Kind.THROW: ("Athletics",),
    Kind.JOINT_LOCK: ("Martial Arts",),
}
_COVER = {Cover.NONE: 0, Cover.PRONE: 1, Cover.COVER: 2}


def request_for(draft: FightDraft, blow: Blow) -> RollRequest:
    """The attack as the attacker can foresee it."""
    action, who = blow.action, draft.who(blow.attacker)
    aimed = _turns_aimed(draft, blow)
    aim = Term(
        min(aimed, max(0, who.value("Perception"))),
        f"for {counted(aimed, 'turn')} of aim",
        Topic.ATTACKS,
    )
    terms = (*figures.difficulty(who.book, action), *_situation(draft, blow), *action.difficulty)
    usual = usual_request(who, action, blow.natural)
    return replace(
        usual,
        difficulty=usual.difficulty.plus(*terms),
        switches=action.switches,
        purpose=_PURPOSES.get(action.kind) or f"to {action.natural or action.kind}",
        extra=(*figures.dice(who.book, action), *action.dice, aim, *usual.extra),
        target_id=blow.target,
        opponent=draft.who(blow.target),
    )


def usual_request(who: Character, action: Action, natural: NaturalWeapon | None) -> RollRequest:
    """The attack before any maneuver, range or target counts."""
    kinds, label = _kinds(action), f"to {action.natural}"
    if natural:
        return RollRequest(
            Pool.of(*natural.roll),
            difficulty=Tally.of(Term(natural.difficulty, label, Topic.FORMS)),
            extra=(Term(natural.dice, label, Topic.FORMS),),
            kinds=kinds,
        )
    difficulty = rolling.standard(Topic.ATTACKS)
    return RollRequest(_pool(who, action), difficulty=difficulty, kinds=kinds, weapon=action.weapon)


def exchange(draft: FightDraft, blow: Blow) -> int:
    """Roll the attack and any defense, for the net successes."""
    request = request_for(draft, blow)
    victim = draft.who(blow.target)
    if victim.guard and not blow.bullet:
        guard = Term(-victim.guard, "for the target's Defense", Topic.MORAL_SUPPORT)
        request = replace(request, extra=(*request.extra, guard))
        draft.put(replace(victim, guard=0))
    rolled = rolling.roll(draft, blow.attacker, replace(request, claims=(*_claims(draft, blow),)))
    defended = defense.defend(draft, blow) if rolled.successes else None
    net = max(0, rolled.successes - (defended.rolled.successes if defended else 0))
    draft.events.append(Attacked(blow.attacker, blow.target, blow.action, rolled, defended, net))
    return net


def _kinds(action: Action) -> tuple[RollKind, ...]:
    if action.kind in CLOSE_ATTACKS:
        return RollKind.ATTACK, RollKind.CLOSE_ATTACK
    if action.kind in SHOTS:
        return RollKind.ATTACK, RollKind.SHOT
    return (RollKind.ATTACK,)


def _pool(who: Character, action: Action) -> Pool:
    if action.kind in (*GRABS, Kind.TACKLE):
        return Pool.of("Strength", "Brawl")
    return Pool.of("Dexterity", rolling.better(who, _abilities(who, action), action.ability))


def _abilities(who: Character, action: Action) -> tuple[str, ...]:
    if action.kind in _ABILITIES:
        return _ABILITIES[action.kind]
    if action.weapon:
        return ("Melee",)
    if action.kind is Kind.DISARM:
        return ("Brawl",)
    return (*UNARMED, "Melee") if action.kind is Kind.SWEEP and who.using("melee") else UNARMED


def _turns_aimed(draft: FightDraft, blow: Blow) -> int:
    fighter = draft.fighters[blow.attacker]
    return fighter.aimed_turns if fighter.aiming_at == blow.target and not blow.close else 0


def _situation(draft: FightDraft, blow: Blow) -> Iterator[Term]:
    attacker, cover = draft.fighters[blow.attacker], draft.fighters[blow.target].cover
    if blow.action.kind in SHOTS:
        yield from _shot(draft, blow)
    if not blow.close and draft.yards(blow.attacker, blow.target) > CLOSE:
        yield from draft.context.shot_terms(blow.attacker, blow.target)
    if blow.close:
        yield opponents.rise(attacker)
        if attacker.cover is Cover.PRONE and attacker.holding != blow.target:
            yield Term(FROM_THE_GROUND, "for attacking while prone", Topic.MANEUVERS)
    if blow.action.kind is Kind.JOINT_LOCK or (blow.natural and blow.natural.needs_hold):
        return
    yield Term(_COVER[cover], f"for a target {cover}", Topic.ATTACKS)
    shield = draft.who(blow.target).using("shield")
    if shield and blow.close and blow.target not in attacker.behind:
        yield Term(shield.close_difficulty, f"for the {shield.name}", Topic.SHIELDS)


def _shot(draft: FightDraft, blow: Blow) -> Iterator[Term]:
    assert blow.weapon
    who, yards = draft.who(blow.attacker), draft.yards(blow.attacker, blow.target)
    secret = draft.public_yards(blow.attacker, blow.target) is None
    if yards <= CLOSE:
        yield Term(-2, "at point-blank range", Topic.ATTACKS, secret)
    elif yards > blow.weapon.yards:
        yield Term(2, "at long range", Topic.ATTACKS, secret)
    scoped = blow.bullet and any(who.book.gear[item.name].scope for item in who.gear)
    if scoped and _turns_aimed(draft, blow) >= SCOPE_TURNS:
        yield Term(-2, "for the scope", Topic.SNIPER)


def _claims(draft: FightDraft, blow: Blow) -> Iterator[str]:
    if blow.target in draft.fighters[blow.attacker].behind:
        yield "the attack comes from behind"
    if (cover := draft.fighters[blow.target].cover) is not Cover.NONE:
        yield f"the target is {cover}"
    yards = draft.public_yards(blow.attacker, blow.target)
    if not blow.close and yards not in (None, CLOSE):
        yield f"the range is {counted(yards or 0, 'yard')}"
