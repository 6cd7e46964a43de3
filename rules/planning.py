"""From what a roller asks for to the terms that are rolled."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from maple_shade.rules import chronicles, classic, health, traits
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.conditions import described
from maple_shade.rules.limits import LUCKY
from maple_shade.rules.plans import MOST_DICE, Plan, Switches, System
from maple_shade.rules.pools import Pool
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tables import ABILITIES
from maple_shade.rules.terms import Tally, Term, Topic

RESISTING_TRAITS = ("Resolve", "Composure")
_BOUGHT = "Willpower while "


@dataclass(frozen=True, slots=True)
class RollRequest:
    pool: Pool
    system: System = System.CLASSIC
    difficulty: Tally = classic.STANDARD
    switches: Switches = field(default_factory=Switches)
    purpose: str = ""
    extra: tuple[Term, ...] = ()
    target_id: int | None = None
    """Whom it is aimed at."""
    tactic: tuple[str, str] | None = None
    """The Tactic that it is part of, and that Tactic's target."""
    resisting: bool = False
    attack: bool = False
    ignores_wounds: bool = False
    willpower_paid: bool = False
    """A point went on this roll's cost, which is enough to lift Cowed."""


def plan_roll(who: Character, request: RollRequest, now: int) -> Plan:
    refuse_if_any(objections(who, request, now))
    return plan_unchecked(who, request)


def plan_unchecked(who: Character, request: RollRequest) -> Plan:
    """The plan, whether or not the roller can afford its switches."""
    dice = Tally((*_trait_terms(who, request),)).plus(*request.extra, *_modifiers(who, request))
    if dice.total > MOST_DICE:
        raise Refusal(f"A roll can have at most {MOST_DICE} dice, and this has {dice.total}.")
    switches = request.switches
    plan = Plan(
        request.system,
        request.pool.title,
        dice,
        switches=switches,
        purpose=request.purpose,
        claims=tuple(_claims(who, request)),
    )
    if request.system is System.CHRONICLES:
        return plan
    if dice.total < 1 or _willpower_buys_dice(who, request) is not None:
        plan = replace(plan, switches=replace(switches, willpower=False))
    difficulty = request.difficulty.at_least(classic.LOWEST_DIFFICULTY, Topic.DICE)
    threshold = classic.threshold_at(difficulty.total, who.book.settings.threshold_from)
    return replace(plan, difficulty=difficulty, threshold=threshold)


def objections(who: Character, request: RollRequest, now: int) -> Iterator[str]:
    switches = request.switches
    if _feels_wounds(request):
        yield from health.unable(who)
    if switches.willpower:
        yield from traits.short_of(who, "Willpower", 1)
    for name, chosen in (("Steadfast", switches.steadfast), ("Shaken", switches.shaken)):
        if chosen and not who.has(name):
            yield f"{who.name} is not {name}."
    yield from misfits(request)
    if switches.lucky and request.system is System.CLASSIC:
        yield from out_of_luck(who, now)


def misfits(request: RollRequest) -> Iterator[str]:
    """Switches that do not go together, whoever rolls."""
    switches = request.switches
    if switches.shaken and (switches.willpower or switches.lucky or switches.steadfast):
        yield "/shaken chooses to fail, so it cannot go with /wp, /lucky or /steadfast."
    if request.system is System.CHRONICLES:
        if switches.specialty:
            yield "/spec is for classic rolls. Add any bonus to a Chronicles pool, as + 1."
        if switches.lucky:
            yield "Lucky rerolls only classic rolls."
    elif switches.rote or switches.dramatic or switches.again != 10:
        yield "/8, /9, /0, /rote and /dramatic are for Chronicles rolls."


def out_of_luck(who: Character, now: int) -> Iterator[str]:
    if not who.rating(LUCKY.name):
        yield f"{who.name} does not have the Lucky Merit."
    elif not LUCKY.left(who, now):
        yield (
            f"{who.name} has used Lucky {LUCKY.times} times this month. "
            f"The next use comes {LUCKY.next_use(who, now)}."
        )


def conditions_in_play(who: Character, request: RollRequest) -> Iterator[HeldCondition]:
    """The Conditions that change this roll's dice."""
    rolled = request.pool.traits
    for held in who.conditions:
        condition = who.book.conditions[held.name]
        domains = {who.book.traits[name].domain for name in rolled}
        aimed = request.target_id is not None and request.target_id == held.source_id
        willpower = request.switches.willpower or request.willpower_paid
        if (
            condition.dice
            and (not condition.domains or domains.intersection(condition.domains))
            and (not condition.traits or set(rolled).intersection(condition.traits))
            and (not condition.against_source or aimed)
            and (not condition.same_tactic or request.tactic == (held.tactic, held.source))
            and not (condition.unless_willpower and willpower)
        ):
            yield held


def dice_bought(plan: Plan) -> int:
    """The dice that a Condition made of Willpower, in place of its usual gain."""
    return sum(term.amount for term in plan.dice.terms if term.label.startswith(_BOUGHT))


def _trait_terms(who: Character, request: RollRequest) -> Iterator[Term]:
    for part in request.pool.parts:
        if not part.trait:
            label = "as typed" if request.pool.traits else "dice"
            yield Term(part.times, label, Topic.DICE)
            continue
        yield Term(part.times * who.rating(part.trait), part.label, Topic.TRAITS)
        for boost in who.boosts(part.trait):
            yield replace(boost, amount=part.times * boost.amount)


def _modifiers(who: Character, request: RollRequest) -> Iterator[Term]:
    rolled = request.pool.traits
    if request.system is System.CHRONICLES:
        for name in rolled:
            kind = who.book.traits[name].kind
            if kind in ABILITIES and who.value(name) <= 0:
                cost = 3 if kind == "knowledge" else 1
                yield Term(-cost, f"untrained in {name}", Topic.CHRONICLES)
    if (bought := _willpower_buys_dice(who, request)) is not None:
        yield bought
    if _feels_wounds(request):
        yield health.penalty(who)
    if "Dexterity" in rolled and (armor := who.using("armor")):
        yield Term(-armor.dexterity_penalty, armor.name, Topic.GEAR)
    for held in conditions_in_play(who, request):
        yield Term(who.book.conditions[held.name].dice, described(held), Topic.CONDITIONS)
    for held in who.conditions if request.resisting else ():
        for name in RESISTING_TRAITS:
            if name in rolled:
                change = max(who.book.conditions[held.name].resisting, -who.value(name))
                yield Term(change, f"{name} while {held.name}", Topic.CONDITIONS)


def _willpower_buys_dice(who: Character, request: RollRequest) -> Term | None:
    if not request.switches.willpower:
        return None
    for held in who.conditions if request.attack else ():
        if (dice := who.book.conditions[held.name].attack_willpower_dice) is not None:
            return Term(dice, _BOUGHT + held.name, Topic.CONDITIONS)
    if request.system is System.CHRONICLES:
        return Term(chronicles.WILLPOWER_DICE, "Willpower", Topic.CHRONICLES)
    return None


def _feels_wounds(request: RollRequest) -> bool:
    exempt = request.ignores_wounds or request.switches.no_wound
    return not exempt and set(request.pool.traits) != {"Willpower"}


def _claims(who: Character, request: RollRequest) -> Iterator[str]:
    switches = request.switches
    if switches.specialty:
        held = [text for name in request.pool.traits for text in who.specialties.get(name, ())]
        yield f"a specialty applies ({', '.join(held) or 'none is on the sheet for this pool'})"
    if switches.no_wound and who.wounds.total:
        yield "wounds do not apply"
    if switches.shaken:
        yield "fear hinders this roll"
    if switches.rote:
        yield "it is a rote action"
    if switches.again in (8, 9):
        yield f"it has {switches.again}-again"
