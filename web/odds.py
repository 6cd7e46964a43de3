"""The odds page: what +odds says, with a chart."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from maple_shade.rules import classic, planning
from maple_shade.rules.character import Character
from maple_shade.rules.odds import Odds, odds_of
from maple_shade.rules.plans import HIGHEST_DIFFICULTY, Plan, Switches, System, Verdict
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Tally, Term, Topic
from maple_shade.syntax.pools import parse_pool
from maple_shade.syntax.rolls import read_roll
from maple_shade.web.markup import as_html
from maple_shade.web.rule_links import link_cited
from maple_shade.web.visitors import Visitor, visitor_of
from maple_shade.wording.player_text import plain
from maple_shade.wording.rolls.odds import odds_report, percent
from maple_shade.world import house_rules
from maple_shade.world.rolls import roller

_SMALLEST_BAR = 0.0005
_LONGEST_POOL = 200
_AGAINS = [(10, "10-again"), (9, "9-again"), (8, "8-again"), (0, "No added dice")]


class _OddsForm(forms.Form):
    system = forms.ChoiceField(choices=[(one.value, one.capitalize()) for one in System])
    pool = forms.CharField(label="Dice", max_length=_LONGEST_POOL)
    difficulty = forms.IntegerField(min_value=1, max_value=HIGHEST_DIFFICULTY, required=False)
    again = forms.TypedChoiceField(label="Added dice", choices=_AGAINS, coerce=int)
    willpower = forms.BooleanField(required=False)
    specialty = forms.BooleanField(required=False)
    lucky = forms.BooleanField(required=False)
    rote = forms.BooleanField(required=False)
    nowound = forms.BooleanField(required=False)
    anyone = forms.BooleanField(required=False)

    def plan(self, own: Character | None) -> Plan:
        """As +odds would, or else for someone with no sheet. Hidden fields are left out."""
        asked, book = self.cleaned_data, house_rules.book()
        read, system = read_roll(plain(asked["pool"])), System(asked["system"])
        if read.at:
            raise Refusal("For the odds against someone, type +odds in the game.")
        pool, difficulty = parse_pool(book, read.pool), classic.STANDARD
        if pool.traits and not own:
            raise Refusal("Give a number of dice, or sign in to use the traits on your sheet.")
        if pool.traits and asked["anyone"]:
            raise Refusal("Without your sheet there are no traits. Give a number of dice.")
        switches = Switches(asked["willpower"], again=asked["again"], rote=asked["rote"])
        if system is System.CLASSIC:
            difficulty = Tally.of(Term(asked["difficulty"], "as called", Topic.DICE))
            switches = Switches(asked["willpower"], asked["specialty"], asked["lucky"])
        switches = replace(switches, no_wound=asked["nowound"])
        request = planning.RollRequest(pool, system, difficulty, switches, foreseen=True)
        who = own if own and not asked["anyone"] else Character(book)
        return planning.plan_unchecked(who, request)


def _settled(sent: dict[str, str]) -> dict[str, str]:
    """The fields as they will count, so that the form shows what was worked out."""
    usual = {
        "system": house_rules.book().settings.default_system.value,
        "pool": "5",
        "difficulty": str(classic.STANDARD.total),
        "again": str(Switches().again),
    }
    fields = usual | sent
    # The form itself says what is wrong with a pool that cannot be read.
    with suppress(Refusal):
        read = read_roll(plain(fields["pool"][:_LONGEST_POOL]))
        if read.difficulty and not read.at and len(fields["pool"]) <= _LONGEST_POOL:
            fields |= {
                "pool": read.pool,
                "difficulty": str(read.difficulty),
                "system": System.CLASSIC.value,
            }
    hidden = "again" if fields["system"] == System.CLASSIC else "difficulty"
    fields[hidden] = usual[hidden]
    fields["difficulty"] = fields["difficulty"].strip() or usual["difficulty"]
    return fields


def _whose(visitor: Visitor | None, asked: dict[str, Any]) -> str:
    if visitor is None:
        return "No wounds or effects are counted. Sign in to count your own."
    if asked["anyone"]:
        return "This is anyone's roll: your wounds and effects are left out."
    counted = "effects, but not the wound penalty" if asked["nowound"] else "any wounds and effects"
    return f"As {visitor.sheet.name} would roll it now, counting {counted}."


@dataclass(frozen=True, slots=True)
class _Bar:
    label: str
    chance: str
    width: str
    tone: str


def _bars(odds: Odds) -> list[_Bar]:
    outcomes = [outcome for outcome in odds.outcomes() if outcome[2] >= _SMALLEST_BAR]
    longest = max(chance for *_, chance in outcomes)
    return [
        _Bar(
            str(count or verdict.capitalize()),
            percent(chance),
            f"{100 * chance / longest:.2f}%",
            "good" if count else "plain" if verdict is Verdict.FAILURE else "bad",
        )
        for verdict, count, chance in outcomes
    ]


def page(request: HttpRequest) -> HttpResponse:
    form = _OddsForm(_settled({name: str(sent) for name, sent in request.GET.items()}))
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        visitor = visitor_of(request)
        try:
            plan = form.plan(roller(visitor.sheet) if visitor else None)
        except Refusal as refusal:
            for reason in refusal.reasons:
                form.add_error("pool", reason)
        else:
            odds = odds_of(plan)
            title, *report = odds_report(plan, odds)
            context |= {
                "title": title,
                "bars": _bars(odds),
                "report": as_html(report, link_cited),
                "whose": _whose(visitor, form.cleaned_data),
            }
    return render(request, "maple/odds.html", context)
