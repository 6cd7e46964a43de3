"""From a blow that lands to wounds, stuns and shocks."""

from maple_shade.rules import conditions, health, toughness
from maple_shade.rules.character import Harm
from maple_shade.rules.combat import rolling, soak, stun
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Damaged, Note, Rolled
from maple_shade.rules.effects import RollKind
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Term, Topic


def inflict(draft: FightDraft, blow: Blow, net: int = 0) -> None:
    """`net` is the successes that carry over from the attack."""
    target = blow.target
    if blow.weapon and blow.taser:
        rolled, dealt = None, blow.weapon.damage
    else:
        rolled = _roll_damage(draft, blow, net)
        dealt = rolled.successes
    soaks = soak.soak(draft, blow) if dealt else ()
    unsoaked = max(0, dealt - sum(made.successes for made in soaks))
    halved = bool(unsoaked) and blow.harm is Harm.BASHING and draft.who(target).kind.undead
    taken = unsoaked // 2 if halved else unsoaked
    victim = health.hurt(draft.who(target), blow.harm, taken)
    draft.put(victim)

    shock = stun.shock(draft, target, unsoaked) if blow.taser and unsoaked else None
    botched = soak.botched(soaks)
    stuns = taken >= toughness.stunned_at(victim) or (shock is not None and unsoaked == dealt)
    through = None
    if stuns:
        stun.stun(draft, target, stun.BOTCH_TURNS if botched else 1, lasting=botched)
        through = stun.stunned_through(draft.fighters[target], draft.round)

    state, down = health.state(victim), health.is_down(victim)
    draft.events.append(
        Damaged(target, blow.harm, rolled, dealt, soaks, halved, taken, state, down, through, shock)
    )
    if down:
        draft.break_grips(target)
    elif stuns:
        draft.release(target)
    if taken:
        end_conditions(draft, blow.attacker, "injuring", target)


def end_conditions(draft: FightDraft, fighter: int, cause: str, other: int | None = None) -> None:
    who = draft.who(fighter)
    if ended := conditions.ended_by(who, cause, other):
        draft.put(conditions.resolve(who, ended))
        for name in dict.fromkeys(held.name for held in ended):
            draft.note(Note.CONDITION_RESOLVED, fighter, text=name)


def _roll_damage(draft: FightDraft, blow: Blow, net: int) -> Rolled:
    weapon = blow.weapon
    traits = () if blow.bullet else ("Strength",)
    terms = [Term(weapon.damage, weapon.name, Topic.ATTACKS)] if weapon else []
    title = " + ".join([*traits, *(term.label for term in terms)])
    request = RollRequest(
        Pool.of(*traits),
        difficulty=rolling.standard(Topic.DAMAGE),
        extra=(*terms, Term(net, "for net successes", Topic.DAMAGE)),
        purpose=f"for {blow.harm} damage",
        # Naming the weapon would hint at the range.
        title="an unseen weapon" if draft.unlocated(blow.attacker) else title,
        kinds=(RollKind.DAMAGE,),
        weapon=blow.action.weapon,
        can_botch=False,
    )
    return rolling.roll_reflexive(draft, blow.attacker, request)
