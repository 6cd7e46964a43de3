"""Soaking damage with the body, armor and a shield."""

from maple_shade.rules import classic, toughness
from maple_shade.rules.character import Character, Harm
from maple_shade.rules.combat import rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Rolled
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Verdict
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Tally, Term, Topic

_STANDARD = rolling.standard(Topic.SOAK)


def soak(draft: FightDraft, blow: Blow) -> tuple[Rolled, ...]:
    """One roll, or two where the body soaks at another difficulty than armor does."""
    who = draft.who(blow.target)
    body, gear, difficulty = _body(who, blow), _gear(who, blow), _difficulty(who, blow)
    parts = [(body, gear, difficulty)]
    if difficulty.total != _STANDARD.total:
        parts = [(body, (), difficulty), ((), gear, _STANDARD)]
    return tuple(
        rolling.roll_effect(
            draft,
            blow.target,
            RollRequest(
                Pool.of(*traits), difficulty=at, extra=worn, purpose=f"to soak {blow.harm}"
            ),
            title=" + ".join([*traits, *(term.label for term in worn)]),
            can_botch=blow.taser,
        )
        for traits, worn, at in parts
        if traits or worn
    )


def botched(soaks: tuple[Rolled, ...]) -> bool:
    """Judged over the body's and the armor's dice together."""
    made = [rolled.roll for rolled in soaks]
    hit = any(classic.worth(roll.plan, face) > 0 for roll in made for face in roll.throw.faces)
    return not hit and any(roll.verdict is Verdict.BOTCH for roll in made)


def _body(who: Character, blow: Blow) -> tuple[str, ...]:
    trait: str | None = "Stamina"
    if blow.harm is Harm.AGGRAVATED:
        trait = toughness.aggravated_soak_trait(who, bool(blow.weapon and blow.weapon.silver))
    if trait is None:
        return ()
    return tuple(name for name in dict.fromkeys((trait, "Fortitude")) if who.value(name) > 0)


def _gear(who: Character, blow: Blow) -> tuple[Term, ...]:
    used = [(who.using("armor"), Topic.SOAK)]
    if not blow.close:
        used.append((who.using("shield"), Topic.SHIELDS))
    return tuple(Term(gear.rating, gear.name, rule) for gear, rule in used if gear and gear.rating)


def _difficulty(who: Character, blow: Blow) -> Tally:
    if blow.harm is not Harm.LETHAL:
        return _STANDARD
    label = f"for a {who.creature}" + f" in {who.form} form" * bool(who.form)
    return Tally.of(Term(toughness.lethal_soak_difficulty(who.kind, who.form), label, Topic.SOAK))
