"""The odds page: what +odds says, with a chart."""

from dataclasses import dataclass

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
from maple_shade.web.markup import as_html
from maple_shade.web.visitors import visitor_of
from maple_shade.wording.player_text import plain
from maple_shade.wording.rolls.odds import odds_report, percent
from maple_shade.world import house_rules
from maple_shade.world.rolls import roller

_SMALLEST_BAR = 0.0005
_AGAINS = [(10, "10-again"), (9, "9-again"), (8, "8-again"), (0, "No added dice")]


class _OddsForm(forms.Form):
    system = forms.ChoiceField(choices=[(one.value, one.capitalize()) for one in System])
    pool = forms.CharField(label="Dice", max_length=200)
    difficulty = forms.IntegerField(min_value=1, max_value=HIGHEST_DIFFICULTY)
    again = forms.TypedChoiceField(label="Added dice", choices=_AGAINS, coerce=int)
    willpower = forms.BooleanField(required=False)
    specialty = forms.BooleanField(required=False)
    lucky = forms.BooleanField(required=False)
    rote = forms.BooleanField(required=False)

    def plan(self, who: Character | None) -> Plan:
        """The other system's fields are hidden, so they are left out."""
        asked, book = self.cleaned_data, house_rules.book()
        pool, system = parse_pool(book, plain(asked["pool"])), System(asked["system"])
        if pool.traits and not who:
            raise Refusal("Give a number of dice, or sign in to use the traits on your sheet.")
        difficulty = classic.STANDARD
        switches = Switches(asked["willpower"], again=asked["again"], rote=asked["rote"])
        if system is System.CLASSIC:
            difficulty = Tally.of(Term(asked["difficulty"], "as called", Topic.DICE))
            switches = Switches(asked["willpower"], asked["specialty"], asked["lucky"])
        request = planning.RollRequest(pool, system, difficulty, switches)
        # A bare number is anyone's roll, so one's own wounds do not come into it.
        return planning.plan_unchecked(who if who and pool.traits else Character(book), request)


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
    usual = {
        "system": house_rules.book().settings.default_system.value,
        "pool": "5",
        "difficulty": classic.STANDARD.total,
        "again": Switches().again,
    }
    form = _OddsForm({**usual, **request.GET.dict()})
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
            context |= {"title": title, "bars": _bars(odds), "report": as_html(report)}
    return render(request, "maple/odds.html", context)
