"""The procedure that every Tactic follows."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from maple_shade.rules import chronicles, planning, rolls, traits
from maple_shade.rules.character import Character
from maple_shade.rules.dice import Dice
from maple_shade.rules.limits import DRAMATIC_BEAT
from maple_shade.rules.planning import RollRequest, plan_unchecked
from maple_shade.rules.plans import Plan, Roll, System, Verdict
from maple_shade.rules.pools import Pool, PoolPart
from maple_shade.rules.tables import Lending
from maple_shade.rules.tactics import verdicts
from maple_shade.rules.tactics.catalog import opposition, rules_of
from maple_shade.rules.tactics.outcome import Contribution, Outcome
from maple_shade.rules.tactics.prerequisites import sheet_name, willpower_cost
from maple_shade.rules.tactics.team import Participant, Team
from maple_shade.rules.terms import Term, Topic


def after_paying(team: Team) -> list[Character]:
    """The actors, less the Willpower that their parts cost, and with a try used."""
    paid = [traits.spend(one.who, "Willpower", willpower_cost(team, one)) for one in team.actors]
    tries = team.limit("tries", team.table.try_limit)
    return [tries.use(who, team.now) for who in paid] if tries else paid


def request_for(team: Team, actor: Participant, lent: tuple[Term, ...] = ()) -> RollRequest:
    leads, foe = team.leads(actor), team.foe
    groups = team.table.primary_pool if leads else team.table.helpers_pool
    best = (max(group, key=lambda name: actor.who.value(sheet_name(name))) for group in groups)
    steadfast = actor.switches.steadfast and actor.who.has("Steadfast")
    return RollRequest(
        Pool.of(*best),
        System.CHRONICLES,
        switches=replace(actor.switches, steadfast=steadfast),
        purpose=f"{'leading' if leads else 'helping with'} {team.tactic}",
        extra=(*_modifiers(team, actor), *lent),
        target_id=team.target_id,
        opponent=foe.entity if foe else None,
        sources=team.book.sources.tactics.get(team.tactic, ()),
        tactic=team.aim,
        willpower_paid=willpower_cost(team, actor) > 0,
        cut_to_limit=True,
    )


def _modifiers(team: Team, actor: Participant) -> Iterator[Term]:
    rules, table = rules_of(team.tactic), team.table
    yield Term(-team.cell.penalties.get(team.tactic, 0), "as the Tactic is new", Topic.TACTICS)
    yield from rules.modifiers(team, actor)
    if team.leads(actor) and (more := len(team.actors) - table.per_actor.beyond) > 0:
        yield Term(more * table.per_actor.dice, f"for {len(team.actors)} actors", rules.topic)
    for gear in (table.shared_gear, table.primary_gear if team.leads(actor) else {}):
        carried = [name for name in gear if any(one.who.carries(name) for one in team.actors)]
        if carried:
            best = max(carried, key=gear.__getitem__)
            yield Term(gear[best], best, rules.topic)


def idle_claims(team: Team, actor: Participant) -> Iterator[str]:
    return planning.idle_claims(actor.who, request_for(team, actor))


def dice_lent(team: Team, verdict: Verdict, successes: int) -> int:
    if (dice := rules_of(team.tactic).dice_lent(verdict, successes)) is not None:
        return dice
    lends = team.table.lends
    if not (successes and isinstance(lends, Lending)):
        return successes
    better = lends.exceptional if verdict is Verdict.EXCEPTIONAL else None
    return lends.success if better is None else better


def opposing_plan(team: Team) -> Plan | None:
    pool = opposition(team.book, team.tactic)
    if not (pool and (who := team.target.entity)):
        return None
    if (guess := team.target.supposed_dice) is not None:
        who, pool = Character(team.book), Pool((PoolPart(guess),))
    elif who.entity_kind:
        pool = team.read.entities_roll or pool
    request = RollRequest(
        pool,
        System.CHRONICLES,
        purpose=f"resisting {team.tactic}",
        opponent=team.primary.who,
        cut_to_limit=True,
    )
    return plan_unchecked(who, request)


def judged(own: Verdict, successes: int, against: int, dramatic: bool) -> Verdict:
    """The primary's verdict once the foe has rolled. A tie fails."""
    if successes > against or not successes:
        return own
    return Verdict.DRAMATIC_FAILURE if dramatic else Verdict.FAILURE


def perform(team: Team, dice_for: Callable[[int], Dice]) -> Outcome:
    """Roll and apply an attempt that has been checked and paid for."""
    rules = rules_of(team.tactic)
    target = [team.foe.entity] if team.foe and team.foe.entity and team.read.acts_on_target else []
    everyone = (*team.cell.members, *(actor.who for actor in team.actors), *target)
    outcome = Outcome({who.id: who for who in everyone}, team.now, tactic=team.tactic)
    lent = []
    for actor in team.secondaries:
        made = _roll(outcome, actor, request_for(team, actor), dice_for)
        _reward_drama(outcome, actor, made, made.verdict)
        dice = dice_lent(team, made.verdict, made.successes)
        outcome.helpers.append(Contribution(actor.who.id, made, dice))
        lent.append(Term(dice, f"from {actor.who.name}", rules.topic))
        verdicts.after_secondary(team, outcome, actor.who.id, made.verdict, made.successes)
        rules.after_secondary(outcome, actor.who.id, made.verdict)
    primary = team.primary
    lead = outcome.lead = _roll(outcome, primary, request_for(team, primary, (*lent,)), dice_for)
    if (plan := opposing_plan(team)) and team.target.entity:
        outcome.opposing = rolls.throw_plan(plan, dice_for(team.target.entity.id))
    outcome.verdict = judged(
        lead.verdict, lead.successes, outcome.against, primary.switches.dramatic
    )
    _reward_drama(outcome, primary, lead, outcome.verdict)
    outcome.penalty = 0 if outcome.succeeded else max(0, team.cell.penalties[team.tactic] - 1)
    verdicts.conclude(team, outcome)
    rules.conclude(team, outcome)
    return outcome


def _roll(
    outcome: Outcome, actor: Participant, request: RollRequest, dice_for: Callable[[int], Dice]
) -> Roll:
    who = outcome.people[actor.who.id]
    # The Willpower is paid already, so the roll draws on a pool that is then thrown away.
    made, after = rolls.roll(replace(who, spent={}), request, dice_for(who.id), outcome.now)
    outcome.people[who.id] = replace(after, spent=who.spent)
    return made


def _reward_drama(outcome: Outcome, actor: Participant, made: Roll, verdict: Verdict) -> None:
    who = outcome.people[actor.who.id]
    by_the_die = chronicles.is_chance(made.plan) and made.throw.faces == (1,)
    chosen = verdict is Verdict.DRAMATIC_FAILURE and actor.switches.dramatic and not by_the_die
    if chosen and DRAMATIC_BEAT.left(who, outcome.now):
        outcome.people[who.id] = traits.earn_beats(DRAMATIC_BEAT.use(who, outcome.now))
