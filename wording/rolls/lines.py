"""A roll as one line, and the account of how it came about."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from maple_shade.rules import chronicles, classic, magic, rolls
from maple_shade.rules.effects import UNSEEN
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.plans import Plan, Roll, System, Throw, Verdict
from maple_shade.rules.terms import KIND_COVER, Tally, Term, Topic
from maple_shade.wording.blocks import Block, Fields, Heading, RollLine


class Sight(IntEnum):
    """How much of a roll someone may see."""

    ONLOOKER = 1
    ROLLER = 2
    STORYTELLER = 3


@dataclass(frozen=True, slots=True)
class Shown:
    """A stored roll, named as one viewer knows it."""

    number: str
    roller: str
    roll: Roll
    sight: Sight
    aimed_at: str = ""
    private: bool = False
    void: bool = False
    veiled: bool = False
    """The number of faces would give a secret away, so only the verdict shows."""

    @property
    def bare(self) -> bool:
        return self.covered or (self.veiled and self.sight < Sight.STORYTELLER)

    @property
    def covered(self) -> bool:
        """Even what was rolled would tell what the roller is."""
        return bool(self.roll.plan.cover) and self.sight is Sight.ONLOOKER


def verdict_words(throw: Throw) -> str:
    if throw.verdict is Verdict.SUCCESS:
        return counted(throw.successes, "success")
    if throw.verdict is Verdict.EXCEPTIONAL:
        return f"Exceptional success ({throw.successes} successes)"
    return throw.verdict.capitalize()


def faces_words(throw: Throw) -> str:
    groups = (("", throw.faces), ("rote ", throw.rerolls), ("again ", throw.again))
    said = (name + " ".join(map(str, faces)) for name, faces in groups if faces)
    return ", ".join(said) or "no dice"


def system_words(plan: Plan) -> str:
    if plan.system is System.CHRONICLES:
        again = {0: "no-again", 8: "8-again", 9: "9-again"}.get(plan.switches.again, "")
        chance = "chance die" if chronicles.is_chance(plan) else ""
        return ", ".join(filter(None, ["Chronicles", chance, again]))
    difficulty, rolled = plan.difficulty.total, classic.rolled_at(plan)
    if plan.threshold:
        return f"difficulty {difficulty} ({rolled}, threshold {plan.threshold})"
    return f"difficulty {difficulty}" + (f" ({rolled})" if rolled != difficulty else "")


def pool_title(plan: Plan) -> str:
    """Empty for a chance die that was asked for as one."""
    rated = any(term.rule is Topic.TRAITS for term in plan.dice.terms)
    typed = sum(term.amount for term in plan.dice.terms if term.rule is Topic.DICE)
    return plan.title if plan.system is System.CLASSIC or rated or typed else ""


def _title(shown: Shown) -> str:
    plan = shown.roll.plan
    aim = f" at {shown.aimed_at}" if shown.aimed_at else ""
    if shown.covered:
        return f"{shown.roller}, {plan.cover}{aim}"
    return ", ".join(filter(None, [shown.roller, (pool_title(plan) + aim).strip(), plan.purpose]))


def roll_line(shown: Shown) -> RollLine:
    return _line(shown, f"[Roll {shown.number}]")


def roll_words(shown: Shown) -> str:
    """Without its tag, for a roll that is not being made here and now."""
    line = _line(shown, f"Roll {shown.number}:")
    return f"{line.text} -> {line.verdict}"


def _line(shown: Shown, label: str) -> RollLine:
    roll = shown.roll
    marks = {
        "Willpower": roll.spent_willpower or roll.kept_willpower,
        "specialty": roll.plan.switches.specialty,
        "Lucky": roll.before_luck,
        "Steadfast": rolls.used_steadfast(roll),
        "Shaken": roll.plan.switches.shaken,
        "private": shown.private,
        "loaded": roll.loaded,
        "void": shown.void,
    }
    marked = ", ".join(name for name, applies in marks.items() if applies)
    system = system_words(roll.plan)
    if shown.bare:
        system = roll.plan.system.capitalize()
    faces = "dice hidden" if shown.bare else faces_words(roll.throw)
    text = f"{label} {_title(shown)}, {system}" + (f" ({marked})" if marked else "")
    verdict = verdict_words(roll.throw)
    if roll.plan.taint and magic.is_tainted(roll) and not shown.bare:
        verdict += f", high-{roll.plan.taint.label}"
    if roll.successes:
        return RollLine(f"{text}: {faces}", verdict, "good")
    return RollLine(
        f"{text}: {faces}", verdict, "plain" if roll.verdict is Verdict.FAILURE else "bad"
    )


def tally_words(tally: Tally, sight: Sight = Sight.STORYTELLER) -> str:
    """Each term, with its rule after each run of terms that share one."""
    known = [term for term in tally.terms if sight is Sight.STORYTELLER or not term.secret]
    terms = [term for term in known if _may_know(term, sight)]
    words = []
    for index, term in enumerate(terms):
        last_of_run = index + 1 == len(terms) or terms[index + 1].rule is not term.rule
        cited = f" ({term.rule})" if last_of_run else ""
        words.append(_term_words(term, sight, first=index == 0) + cited)
    if terms != known:
        words.append(UNSEEN)
    if hidden := sum(term.amount for term in tally.terms if term not in known):
        words.append(f"{hidden:+} for what you cannot see")
    if len(words) == len(terms) == 1 and _shows_amount(terms[0], sight):
        return words[0]
    return f"{', '.join(words) or 'none'} = {tally.total}"


def _may_know(term: Term, sight: Sight) -> bool:
    if term.unseen:
        return sight is Sight.STORYTELLER
    return sight is not Sight.ONLOOKER or not term.private


def _shows_amount(term: Term, sight: Sight) -> bool:
    return sight is not Sight.ONLOOKER or term.rule is not Topic.TRAITS


def _term_words(term: Term, sight: Sight, first: bool) -> str:
    if not _shows_amount(term, sight):
        return term.label
    # Release 0.1.0 stored a pool of bare numbers under another label.
    label = "as typed" if term.label == "dice" else term.label
    if sight is Sight.ONLOOKER:
        # It also stored the difficulty of a soak with no cover.
        names_creature = term.rule is Topic.SOAK and label.startswith("for a ")
        label = term.cover or (KIND_COVER if names_creature else label)
    return f"{term.amount if first else f'{term.amount:+}'} {label}"


def plan_rows(plan: Plan, sight: Sight) -> Iterator[tuple[str, str]]:
    yield "Dice", tally_words(plan.dice, sight)
    if plan.automatic.terms:
        yield "Automatic", tally_words(plan.automatic, sight)
    named = (
        f"{one.label} ({one.rule})" if _may_know(one, sight) else UNSEEN for one in plan.granted
    )
    if plan.granted:
        yield "Granted", ", ".join(dict.fromkeys(named))
    if plan.system is System.CHRONICLES:
        if chronicles.is_chance(plan):
            yield "", "below 1 die, so a chance die (chronicles)"
        return
    yield "Difficulty", tally_words(plan.difficulty, sight)
    if (rolled := classic.rolled_at(plan)) != plan.difficulty.total:
        threshold = f"threshold {plan.threshold}" if plan.threshold else "no threshold"
        yield "", f"rolled at {rolled}, {threshold} (threshold)"


def why(shown: Shown) -> list[Block]:
    roll = shown.roll
    result = verdict_words(roll.throw)
    rows = [("Result", result)]
    if not shown.bare:
        rows = [*plan_rows(roll.plan, shown.sight), *_throw_rows(roll, shown.sight)]
        rows += [("Result", result + _reason(roll)), ("Claimed", "; ".join(roll.plan.claims))]
    rows += [("Note", note) for note in _notes(shown)]
    by_chance = not pool_title(roll.plan) and chronicles.is_chance(roll.plan)
    chance = ", a chance die" if by_chance else ""
    return [Heading(f"Roll {shown.number}: {_title(shown)}{chance}"), Fields(rows)]


def _throw_rows(roll: Roll, sight: Sight) -> Iterator[tuple[str, str]]:
    if first := roll.before_luck:
        yield "First try", f"{faces_words(first)}: {first.verdict}, rerolled by Lucky (merits)"
    yield "Faces", faces_words(roll.throw)
    if roll.throw.count.terms:
        yield "Successes", tally_words(roll.throw.count, sight)
    if (taint := roll.plan.taint) and roll.successes:
        low, high = magic.taint_count(roll)
        shown = f"{low} of the successful dice at {taint.amount} or less, and {high} above: "
        verdict = f"{'high' if low > high else 'not high'}-{taint.label} (magic)"
        yield taint.label, verdict if sight is Sight.ONLOOKER else shown + verdict


def _reason(roll: Roll) -> str:
    if roll.verdict is Verdict.BOTCH:
        return ": a 1, and no die succeeded (dice)"
    if roll.plan.switches.shaken:
        return ": chosen, for being Shaken (conditions)"
    if roll.verdict is Verdict.DRAMATIC_FAILURE:
        cause = "chosen with /dramatic" if roll.plan.switches.dramatic else "a 1 on a chance die"
        return f": {cause} (chronicles)"
    return ""


def _notes(shown: Shown) -> Iterator[str]:
    roll = shown.roll
    if roll.spent_willpower:
        yield "A point of Willpower was spent."
    if roll.kept_willpower:
        yield "Self-Confident kept the Willpower point (merits)."
    if roll.resolved:
        yield f"It resolved {listed(roll.resolved)} (conditions)."
    if roll.loaded:
        yield "The dice were loaded, for a rehearsal."
    if shown.void:
        yield "Void: a storyteller undid this roll."
