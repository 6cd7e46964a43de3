"""Losing Humanity for a sin."""

from dataclasses import replace

from maple_shade.rules import traits
from maple_shade.rules.character import Character
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Switches, Verdict
from maple_shade.rules.pools import Pool
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Tally, Term, Topic


def request_for(who: Character, no_wound: bool = False) -> RollRequest:
    row = who.kind.degeneration
    if not row.roll:
        raise Refusal(f"{who.name} is a {who.creature}, and makes no degeneration roll.")
    refuse_if_any(traits.lacking(who, row.roll, *row.loses))
    return RollRequest(
        Pool.of(row.roll),
        difficulty=Tally.of(Term(row.difficulty, "for degeneration", Topic.FRENZY)),
        switches=Switches(no_wound=no_wound),
        purpose="against degeneration",
    )


def degenerated(who: Character, verdict: Verdict) -> Character:
    row = who.kind.degeneration
    lost = {Verdict.FAILURE: row.loses, Verdict.BOTCH: (*row.loses, *row.botch_loses)}
    lowered = {
        name: max(who.book.traits[name].lowest, who.rating(name) - 1)
        for name in lost.get(verdict, ())
    }
    return replace(who, ratings={**who.ratings, **lowered})
