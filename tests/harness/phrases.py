"""Every effect and result that a phrase can say, for property tests."""

from dataclasses import replace

from hypothesis import strategies as st

from harness.characters import BOOK
from maple_shade.rules import results as kinds
from maple_shade.rules.effect_phrases import has_a_number
from maple_shade.rules.effects import IN_ROLLS, INCOMING, Affects, Effect, RollKind
from maple_shade.rules.vocabulary import NAMED_ROLLS

RATED = [trait.name for trait in BOOK.traits_of("attribute", "talent", "skill", "power", "core")]
AIMS = [*NAMED_ROLLS, *(name for name in RATED if name != "Dodge")]
PLACES = [(), (), ("night",), ("pine forest",), ("forest", "fog")]
BEINGS = [(), (), ("vampire",), ("ghost", "numina user", "wraith")]


def _amounts(affects):
    if affects in (Affects.BLUR, Affects.HEALTH_LEVELS):
        return st.integers(1, 10)
    if affects is Affects.FIXED_TRAIT:
        return st.integers(0, 20)
    return st.integers(-20, 20).filter(bool) if has_a_number(Effect(affects)) else st.just(1)


def _aims(effect, aims):
    if effect.affects is Affects.DIFFICULTY:
        return [aim for aim in aims if effect.amount > 0 or aim is not RollKind.DANGER_SENSE]
    if effect.affects is Affects.SUCCESSES:
        return [aim for aim in aims if aim is not RollKind.AMBUSH]
    return [*aims, *BOOK.tactics]


@st.composite
def effects(draw, of_a_trait=True, aims=AIMS, traits=RATED):
    affects = draw(st.sampled_from(Affects))
    named = affects in (Affects.TRAIT, Affects.FIXED_TRAIT)
    effect = Effect(
        affects,
        draw(_amounts(affects)),
        draw(st.sampled_from(traits)) if named else "",
        of_a_trait and has_a_number(Effect(affects)) and draw(st.booleans()),
        form=draw(st.sampled_from(["", "", "", *BOOK.forms])),
        in_a_fight=draw(st.booleans()),
        surroundings=() if affects is Affects.HEALTH_LEVELS else draw(st.sampled_from(PLACES)),
    )
    if affects not in (*IN_ROLLS, Affects.TRAIT):
        return effect
    choices = st.sampled_from(_aims(effect, aims))
    rolls = draw(st.lists(choices, min_size=affects in IN_ROLLS, max_size=3, unique=True))
    return replace(
        effect,
        rolls=tuple(rolls),
        against=draw(st.sampled_from(BEINGS)),
        if_claimed=INCOMING.keys().isdisjoint(rolls) and draw(st.booleans()),
        if_allowed=of_a_trait and rolls == [RollKind.DANGER_SENSE] and draw(st.booleans()),
    )


_amount = st.builds(kinds.Amount, st.integers(1, 10), st.booleans())
_span = st.just(kinds.Span()) | st.builds(
    kinds.Span, _amount, st.sampled_from(["turn", "minute", "hour", "day", "week", "year"])
)
_qualities = st.sets(st.sampled_from(kinds.Quality)).map(
    lambda some: tuple(one for one in kinds.Quality if one in some)
)
_condition = st.sampled_from(list(BOOK.conditions))


@st.composite
def _lasts(draw):
    effect = draw(effects(of_a_trait=False))
    each = has_a_number(effect) and draw(st.booleans())
    return kinds.Lasts(effect, draw(_span), each, draw(st.booleans()))


results = st.one_of(
    st.builds(kinds.Damage, _amount, st.sampled_from(kinds.Harm), st.booleans(), _qualities),
    st.builds(kinds.Healing, _amount, st.sampled_from([None, *kinds.Harm])),
    st.builds(kinds.PoolChange, _amount, st.sampled_from(["Willpower", "Blood"]), st.booleans()),
    st.builds(kinds.Stunning, _amount),
    st.builds(kinds.Affliction, _condition),
    st.builds(kinds.Relief, _condition),
    st.builds(kinds.Telling, st.sampled_from(["1; 2/3", '4 "5" 6'])),
    _lasts(),
)
