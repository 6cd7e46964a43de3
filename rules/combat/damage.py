"""From a blow that lands to wounds, stuns and shocks."""

from maple_shade.rules import conditions, health, toughness
from maple_shade.rules.character import Harm
from maple_shade.rules.combat import figures, rolling, soak, stun
from maple_shade.rules.combat.blows import Blow, Injury
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Aside, Damaged, Note, Rolled, Wounded
from maple_shade.rules.effects import RollKind
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Term, Topic


def inflict(draft: FightDraft, blow: Blow, net: int = 0) -> int:
    """The levels taken. `net` is the successes that carry over from the attack."""
    if blow.weapon and blow.injury.taser:
        return suffer(draft, blow.injury, blow.weapon.damage)
    rolled = roll_damage(draft, blow, net, f"for {blow.injury.seems} damage")
    return suffer(draft, blow.injury, rolled.successes, rolled)


def suffer(draft: FightDraft, injury: Injury, dealt: int, rolled: Rolled | None = None) -> int:
    target, harm = injury.target, injury.harm
    soaks = soak.soak(draft, injury) if dealt and injury.soakable else ()
    unsoaked = max(0, dealt - sum(made.successes for made in soaks))
    halved = bool(unsoaked) and harm is Harm.BASHING and draft.who(target).kind.undead
    taken = unsoaked // 2 if halved else unsoaked
    victim = health.hurt(draft.who(target), harm, taken)
    draft.put(victim)

    shock = stun.shock(draft, target, unsoaked) if injury.taser and unsoaked else None
    botched = soak.botched(soaks)
    stuns = taken >= toughness.stunned_at(victim) or (shock is not None and unsoaked == dealt)
    through = None
    if stuns and victim.fighting:
        stun.stun(draft, target, stun.BOTCH_TURNS if botched else 1, lasting=botched)
        through = stun.stunned_through(draft.fighters[target], draft.round)

    state, down = health.seen_state(victim), health.is_down(victim)
    draft.events.append(
        Damaged(
            target, injury.seems, rolled, dealt, soaks, taken, state, down, through, shock, botched
        )
    )
    if halved or (taken and injury.dealt_as):
        draft.events.append(Aside(Wounded(target, harm, taken, halved)))
    if down:
        draft.break_grips(target)
    elif stuns and victim.fighting:
        draft.release(target)
    elif stuns:
        stun.stun(draft, target, 1)
    if taken and injury.dealer is not None and injury.dealer != draft.context.runners.get(target):
        end_conditions(draft, injury.dealer, "injuring", target)
    return taken


def end_conditions(draft: FightDraft, fighter: int, cause: str, other: int | None = None) -> None:
    who = draft.who(fighter)
    if ended := conditions.ended_by(who, cause, other):
        draft.put(conditions.resolve(who, ended, draft.context.now))
        for name in dict.fromkeys(held.name for held in ended):
            draft.note(Note.CONDITION_RESOLVED, fighter, text=name)


def roll_damage(draft: FightDraft, blow: Blow, net: int, purpose: str) -> Rolled:
    weapon = blow.weapon
    traits = () if blow.bullet else ("Strength",)
    terms = [Term(weapon.damage, weapon.name, Topic.ATTACKS)] if weapon else []
    if blow.natural:
        terms.append(Term(blow.natural.damage, blow.action.natural, Topic.FORMS))
    title = " + ".join([*traits, *(term.label for term in terms)])
    request = RollRequest(
        Pool.of(*traits),
        difficulty=rolling.standard(Topic.DAMAGE),
        extra=(
            *terms,
            *figures.damage(draft.who(blow.attacker).book, blow.action),
            Term(net, "for net successes", Topic.DAMAGE),
        ),
        purpose=purpose,
        # Naming the weapon would hint at the range.
        title="an unseen weapon" if draft.unlocated(blow.attacker) else title,
        kinds=(RollKind.DAMAGE,),
        opponent=draft.who(blow.target),
        weapon=blow.action.weapon,
        can_botch=False,
    )
    return rolling.roll_reflexive(draft, blow.attacker, request)
