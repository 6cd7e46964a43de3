"""Soaking damage with the body, armor and a shield."""

from collections import Counter
from dataclasses import replace

from maple_shade.rules import classic, planning, toughness
from maple_shade.rules.character import ActiveEffect, Character, Harm
from maple_shade.rules.combat import rolling
from maple_shade.rules.combat.blows import Injury
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Rolled
from maple_shade.rules.effects import Affects, KnownTo, RollKind
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Verdict
from maple_shade.rules.pools import Pool, PoolPart
from maple_shade.rules.terms import KIND_COVER, Tally, Term, Topic

_STANDARD = rolling.standard(Topic.SOAK)


def soak(draft: FightDraft, injury: Injury) -> tuple[Rolled, ...]:
    dealer = None if injury.dealer is None else draft.who(injury.dealer)
    requests = requests_for(draft.who(injury.target), injury, dealer)
    return tuple(rolling.roll_reflexive(draft, injury.target, request) for request in requests)


def requests_for(who: Character, injury: Injury, dealer: Character | None) -> list[RollRequest]:
    """One roll, or two where the body soaks at another difficulty than armor does."""
    blank = RollRequest(
        Pool(()),
        difficulty=_STANDARD,
        purpose=f"to soak {injury.seems}",
        opponent=dealer,
        can_botch=injury.taser,
    )
    body, worn = _with_body(who, injury, blank), _with_gear(who, injury, blank)
    if body and not worn:
        # Gear that gives no dice can still help or hinder the body.
        body = replace(body, kinds=(*body.kinds, RollKind.GEAR_SOAK))
    requests = [request for request in (body, worn) if request]
    if body and worn and all(_is_standard(who, request) for request in requests):
        title = f"{body.title} + {worn.title}"
        kinds = (*body.kinds, *worn.kinds)
        return [replace(body, title=title, kinds=kinds)]
    return requests


def botched(soaks: tuple[Rolled, ...]) -> bool:
    """Judged over the body's and the armor's dice together."""
    made = [rolled.roll for rolled in soaks]
    hit = any(classic.worth(roll.plan, face) > 0 for roll in made for face in roll.throw.faces)
    return not hit and any(roll.verdict is Verdict.BOTCH for roll in made)


def _with_body(who: Character, injury: Injury, blank: RollRequest) -> RollRequest | None:
    trait: str | None = "Stamina"
    if injury.harm is Harm.AGGRAVATED:
        trait = toughness.aggravated_soak_trait(who, injury.silver)
    if trait is None or (injury.harm is Harm.AGGRAVATED and not who.value(trait)):
        return None
    request = replace(blank, kinds=(RollKind.BODY_SOAK,))
    lenders = _lenders(who, request)
    # A trait that lends its dots is rolled as a part of the pool.
    times: Counter[str] = Counter({trait: 0})
    for active in lenders:
        if active.lends_dots:
            times[active.source.name] += active.effect.amount
    parts = [
        PoolPart(each or 1, name, name, private=who.book.traits[name].kind != "attribute")
        for name, each in times.items()
        if who.value(name)
    ]
    if not (parts or lenders):
        return None
    # The title is for all to see, so it names only what anybody has.
    title = " + ".join(part.label for part in parts if not part.private) or "toughness"
    difficulty = _difficulty(who, injury)
    return replace(request, pool=Pool(tuple(parts)), title=title, difficulty=difficulty)


def _with_gear(who: Character, injury: Injury, blank: RollRequest) -> RollRequest | None:
    kinds = [RollKind.GEAR_SOAK, RollKind.RANGED_SOAK] if injury.ranged else [RollKind.GEAR_SOAK]
    request = replace(blank, kinds=tuple(kinds))
    sources = [active.source for active in _lenders(who, request)]
    names = dict.fromkeys(source.name for source in sources if source.known_to is KnownTo.ALL)
    return replace(request, title=" + ".join(names) or "gear") if sources else None


def _lenders(who: Character, request: RollRequest) -> list[ActiveEffect]:
    """The effects that give dice for soaking in particular."""
    return [
        active
        for active in planning.effects_in(who, request)
        if active.effect.affects is Affects.DICE
        and active.effect.amount > 0
        and active.effect.rolls
    ]


def _is_standard(who: Character, request: RollRequest) -> bool:
    changes = (active.effect.affects for active in planning.effects_in(who, request))
    return request.difficulty.total == _STANDARD.total and Affects.DIFFICULTY not in changes


def _difficulty(who: Character, injury: Injury) -> Tally:
    if injury.seems is not Harm.LETHAL:
        return _STANDARD
    label = f"for a {who.creature} in {who.form} form" if who.form else f"for a {who.creature}"
    difficulty = toughness.lethal_soak_difficulty(who.kind, who.form)
    if injury.dealt_as:
        difficulty, label = _STANDARD.total, f"{label}, to whom it is {injury.harm}"
    return Tally.of(Term(difficulty, label, Topic.SOAK, cover=KIND_COVER))
