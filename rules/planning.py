"""The one planner: from what a roller asks for to the terms that are rolled."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from msgspec import structs

from maple_shade.rules import chronicles, classic, health, modifiers, traits
from maple_shade.rules.character import ActiveEffect, Character
from maple_shade.rules.effects import OF_CHRONICLES, Affects, Origin, RollKind
from maple_shade.rules.limits import LUCKY
from maple_shade.rules.modifiers import Situation
from maple_shade.rules.plans import MOST_DICE, Plan, Switches, System
from maple_shade.rules.pools import Pool, PoolPart
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tables import ABILITIES
from maple_shade.rules.terms import Tally, Term, Topic

QUICKNESS = Pool.of("Dexterity", "Wits")
EASIEST_STEALTH = 3
_AGAINST_BULLETS = Tally.of(Term(9, "to dodge a bullet", Topic.DEFENSE))


@dataclass(frozen=True, slots=True)
class RollRequest(Situation):
    system: System = System.CLASSIC
    difficulty: Tally = classic.STANDARD
    switches: Switches = field(default_factory=Switches)
    purpose: str = ""
    extra: tuple[Term, ...] = ()
    """Dice that the action itself brings, such as those for aiming."""
    title: str = ""
    """In place of the pool's own."""
    claims: tuple[str, ...] = ()
    willpower_paid: bool = False
    """A point went on this roll's cost, which is enough to lift Cowed."""
    can_botch: bool = True
    cut_to_limit: bool = False
    """Too many dice are cut down, since a refusal would leave a round or a Tactic stuck."""
    caps: tuple[Term, ...] = ()
    """The dice can pass none of these."""
    backwards: RollKind | None = None
    """Its successes are bad for the roller, so effects to this kind of roll count the other way."""
    taint: Term | None = None
    cover: str = ""

    def purpose_after(self, first: str) -> str:
        return f"{first}, {self.purpose}" if self.purpose else first


def plan_roll(who: Character, request: RollRequest, now: int) -> Plan:
    refuse_if_any(objections(who, request, now))
    return plan_unchecked(who, request)


def plan_unchecked(who: Character, request: RollRequest) -> Plan:
    """The plan, whether or not the roller can afford its switches."""
    effects, switches = effects_in(who, request), request.switches
    bought = _willpower_buys_dice(who, request)
    dice = _dice(who, request, effects, bought)
    difficulty, settings = Tally(), who.book.settings
    if request.system is System.CLASSIC:
        difficulty = _difficulty(who, request, effects)
        if switches.willpower and (dice.total < 1 or bought):
            switches = replace(switches, willpower=False)
    granted = [active for active in effects if active.effect.affects in OF_CHRONICLES]
    return Plan(
        request.system,
        request.title or request.pool.title,
        dice,
        difficulty,
        classic.threshold_at(difficulty.total, settings.threshold_from),
        _with_grants(switches, granted),
        request.purpose,
        claims=(*_claims(who, request), *request.claims),
        ones_cancel=settings.ones_cancel_damage or modifiers.SHEER.isdisjoint(request.kinds),
        can_botch=request.can_botch,
        willpower_dice=bought.amount if bought else 0,
        automatic=Tally((*_terms_on(Affects.SUCCESSES, who, request, effects),)),
        granted=tuple(
            on.source.term(1, f"{on.effect.affects} from {on.source.name}") for on in granted
        ),
        taint=request.taint,
        cover=request.cover,
    )


def _with_grants(switches: Switches, granted: list[ActiveEffect]) -> Switches:
    for active in granted:
        if active.effect.affects is Affects.ROTE:
            switches = replace(switches, rote=True)
        else:
            face = 8 if active.effect.affects is Affects.EIGHT_AGAIN else 9
            switches = replace(switches, again=min(switches.again, face))
    return switches


def _terms_on(
    affects: Affects, who: Character, request: RollRequest, effects: list[ActiveEffect]
) -> Iterator[Term]:
    for active in effects:
        if active.effect.affects is affects:
            yield from _terms_of(who, active, request)


def _terms_of(who: Character, active: ActiveEffect, request: RollRequest) -> Iterator[Term]:
    effect = active.effect
    turned = request.backwards in effect.rolls and effect.affects is not Affects.TRAIT
    for term in modifiers.terms_of(who, active, request.pool):
        yield structs.replace(term, amount=-term.amount) if turned else term


def initiative_terms(who: Character) -> Iterator[Term]:
    """What is added to the one die of initiative."""
    yield from _trait_terms(who, QUICKNESS)
    yield from _wound_terms(who, modifiers.in_play(who, Situation(Pool(()))))
    for active in who.effects_on(Affects.INITIATIVE):
        yield active.source.term(who.amount_of(active))


def effects_in(who: Character, request: RollRequest) -> list[ActiveEffect]:
    """The effects that change this roll, less those that the chronicle overrules."""
    switches = request.switches
    spending = switches.willpower or request.willpower_paid
    found = modifiers.in_play(who, request, spending, switches.using)
    barred = {Affects.DIFFICULTY} if request.system is System.CHRONICLES else {*OF_CHRONICLES}
    if RollKind.BULLET_DODGE in request.kinds:
        barred.add(Affects.DIFFICULTY)
    found = [active for active in found if active.effect.affects not in barred]
    if RollKind.AMBUSH in request.kinds:
        return [active for active in found if not _makes_automatic(active)]
    if RollKind.DANGER_SENSE in request.kinds:
        return [active for active in found if not _eases_danger_sense(active)]
    return found


def idle_claims(who: Character, request: RollRequest) -> Iterator[str]:
    counting = {on.source.name for on in effects_in(who, request)} if request.switches.using else ()
    # A refusal must not tell what the opponent is.
    unsure = {on.source.name for on in who.effects if on.effect.against and request.opponent}
    unsure |= {one.name for one in request.sources if any(on.against for on in one.effects)}
    for name in request.switches.using:
        if name not in counting and name not in unsure:
            yield f"{name} does nothing for this roll. +effect shows what it does."


def _makes_automatic(active: ActiveEffect) -> bool:
    return active.effect.affects is Affects.SUCCESSES and active.effect.amount > 0


def _eases_danger_sense(active: ActiveEffect) -> bool:
    """Nothing lowers its difficulty, and sharpened senses add no dice to it."""
    effect = active.effect
    if effect.affects is Affects.DIFFICULTY:
        return effect.amount < 0
    meant = not effect.rolls or not {RollKind.ALL, RollKind.DANGER_SENSE}.isdisjoint(effect.rolls)
    return effect.amount > 0 and not meant


def _difficulty(who: Character, request: RollRequest, effects: list[ActiveEffect]) -> Tally:
    """The chronicle's fixed figures come last, so that no data can beat them."""
    if RollKind.BULLET_DODGE in request.kinds:
        return _AGAINST_BULLETS
    asked = request.difficulty
    terms = _terms_on(Affects.DIFFICULTY, who, request, effects)
    difficulty = Tally((*asked.terms[:1], *terms, *asked.terms[1:]))
    # Outside an ambush the floor stops effects, but not a difficulty that someone calls.
    sneaking = "Stealth" in request.pool.traits and asked.total >= EASIEST_STEALTH
    if sneaking or RollKind.AMBUSH in request.kinds:
        return difficulty.at_least(EASIEST_STEALTH, Topic.AMBUSH)
    return difficulty.at_least(classic.LOWEST_DIFFICULTY, Topic.DICE)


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


def _dice(
    who: Character, request: RollRequest, effects: list[ActiveEffect], bought: Term | None
) -> Tally:
    early: list[Term] = []
    late: list[Term] = []
    # A Condition's dice are listed before any changes to traits.
    for active in sorted(effects, key=lambda active: active.effect.affects is Affects.TRAIT):
        if active.effect.affects in (Affects.DICE, Affects.TRAIT):
            weighs = active.source.origin is Origin.GEAR and active.effect.amount < 0
            (late if weighs or active.held else early).extend(_terms_of(who, active, request))
    wounds = _wound_terms(who, effects) if _feels_wounds(request) else []
    unsharpened = RollKind.DANGER_SENSE in request.kinds
    dice = Tally((*_trait_terms(who, request.pool, unsharpened),)).plus(
        *request.extra, *early, *_rule_terms(who, request, bought), *wounds, *late
    )
    for cap in request.caps:
        cut, label = min(0, cap.amount - dice.total), f"as it stops at {cap.label}"
        dice = dice.plus(structs.replace(cap, amount=cut, label=label))
    if dice.total <= MOST_DICE:
        return dice
    if not request.cut_to_limit:
        raise Refusal(f"A roll can have at most {MOST_DICE} dice, and this has {dice.total}.")
    return dice.plus(Term(MOST_DICE - dice.total, f"as it stops at {MOST_DICE}", Topic.DICE))


def _trait_terms(who: Character, pool: Pool, unsharpened: bool = False) -> Iterator[Term]:
    """With `unsharpened`, only the roller's own body can raise a trait."""
    for part in pool.parts:
        if part.trait:
            yield from _terms_of_trait(who, part, unsharpened)
        else:
            yield Term(part.times, "as typed", Topic.DICE)


def _terms_of_trait(who: Character, part: PoolPart, unsharpened: bool) -> Iterator[Term]:
    dots = who.rating(part.trait)
    yield Term(part.times * dots, part.label, Topic.TRAITS, private=part.private)
    for active in filter(None, (*who.boosts(part.trait), who.fixing(part.trait))):
        fixes = active.effect.affects is Affects.FIXED_TRAIT
        change = active.effect.amount - dots if fixes else who.amount_of(active)
        if not unsharpened or change < 0 or active.source.origin is Origin.BODY:
            dots += change
            yield active.source.term(part.times * change)


def _rule_terms(who: Character, request: RollRequest, bought: Term | None) -> Iterator[Term]:
    if request.system is System.CHRONICLES:
        for name in request.pool.traits:
            kind = who.book.traits[name].kind
            if kind in ABILITIES and who.value(name) <= 0:
                cost = 3 if kind == "knowledge" else 1
                yield Term(-cost, f"untrained in {name}", Topic.CHRONICLES)
    if bought:
        yield bought


def _wound_terms(who: Character, effects: list[ActiveEffect]) -> list[Term]:
    penalty = health.penalty(who)
    numbing = [on.source for on in effects if on.effect.affects is Affects.IGNORE_WOUNDS]
    return [penalty, *(source.term(-penalty.amount) for source in numbing[:1])]


def _willpower_buys_dice(who: Character, request: RollRequest) -> Term | None:
    if not request.switches.willpower:
        return None
    for held in who.conditions if RollKind.ATTACK in request.kinds else ():
        if (dice := who.book.conditions[held.name].attack_willpower_dice) is not None:
            return Term(dice, f"Willpower while {held.name}", Topic.CONDITIONS)
    if request.system is System.CHRONICLES:
        return Term(chronicles.WILLPOWER_DICE, "Willpower", Topic.CHRONICLES)
    return None


def _feels_wounds(request: RollRequest) -> bool:
    return request.hindered and not request.switches.no_wound


def _claims(who: Character, request: RollRequest) -> Iterator[str]:
    switches = request.switches
    if switches.specialty:
        held = [text for name in request.pool.traits for text in who.specialties.get(name, ())]
        yield f"a specialty applies ({', '.join(held) or 'none is on the sheet for this pool'})"
    for name in switches.using:
        yield f"{name} applies"
    if switches.no_wound and who.wounds.total:
        yield "wounds do not apply"
    if switches.shaken:
        yield "fear hinders this roll"
    if switches.rote:
        yield "it is a rote action"
    if switches.again in (8, 9):
        yield f"it has {switches.again}-again"
