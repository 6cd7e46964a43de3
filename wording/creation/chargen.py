"""A sheet in the making: what is left to spend, and the next step."""

from dataclasses import replace

from maple_shade.rules import creatures, eligibility
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.chargen import Allowance, Spending, most_at_start, too_high
from maple_shade.rules.phrases import counted
from maple_shade.wording.blocks import Block, Fields, Heading, Table

_OR_SUBMIT = ", or keep it as it is with +chargen/submit"
_EXAMPLES = {
    "Talents": ("Alertness", "Empathy"),
    "Skills": ("Drive", "Stealth"),
    "Knowledges": ("Investigation", "Occult"),
    "Backgrounds": ("Resources", "Allies"),
}


def next_step(who: Character, spending: Spending, submitted: bool, has_background: bool) -> str:
    if excess := list(too_high(who)):
        lowered = ", ".join(f"{name.lower()}={most}" for name, most in excess)
        return f"take off what a new {who.creature} cannot have, with +stat {lowered}"
    if spending.faults or spending.freebies_left < 0:
        return "mend what +chargen finds wrong, with +stat."
    if choice := next((one for one in creatures.unchosen(who) if not one.any_text), None):
        name, first = choice.name.lower(), creatures.options_of(who, choice)[:1]
        example = f", as in +stat {name}={first[0]}" if first else ""
        return f"choose your {choice.name}{example}. To see them all: +stat/list {name}"
    if submitted:
        return "wait for a storyteller, who has been told. Meanwhile, try +tutorial."
    if not who.ratings and who.creature == Character(who.book).creature:
        return (
            "take a ready-made character with +chargen/take, or make your own, beginning with "
            "what you are, as in +stat creature=hunter. To see them all: +stat/list creatures"
        )
    for allowance in spending.allowances:
        if allowance.left and (example := _example(who, allowance)):
            dots = counted(allowance.left, "more dot")
            return f"spend {dots} on {allowance.name}, as in +stat {example}"
    if spending.freebies_left:
        return (
            f"spend {counted(spending.freebies_left, 'freebie point')} on further dots or "
            f"Merits (see +rule {who.creature}){_OR_SUBMIT}"
        )
    if choice := next((one for one in creatures.unchosen(who) if one.everyone), None):
        example = next(iter(choice.options), "<a few words>")
        return f"give your {choice.name}, as in +stat {choice.name.lower()}={example}" + _OR_SUBMIT
    if not (who.kind.sections or (who.virtue and who.vice)):
        return "choose a Virtue and a Vice, as in +stat virtue=Loyal, vice=Proud"
    if not has_background:
        return "write your background with +bg/set <text>, then send it all with +chargen/submit"
    return "send it to the storytellers with +chargen/submit"


def _example(who: Character, allowance: Allowance) -> str:
    """A line that would spend a free dot of it, and that the sheet would take."""
    favoured, usual = creatures.favoured(who), _EXAMPLES.get(allowance.name, ())
    ranked = sorted(
        allowance.traits, key=lambda one: (one not in favoured, who.rating(one), one not in usual)
    )
    for name in ranked:
        dots = who.rating(name) + 1
        raised = replace(who, ratings={**who.ratings, name: dots})
        if dots <= most_at_start(who, who.book.traits[name]) and not eligibility.newly_barred(
            who, raised
        ):
            return f"{name.lower()}={dots}"
    section = who.kind.sections.get(allowance.name)
    return f"{allowance.name.lower()}=<name> <level>" if section and section.written_in else ""


def report(who: Character, spending: Spending) -> list[Block]:
    rows = [
        (
            allowance.name,
            f"{allowance.spent} of {allowance.allowed}",
            str(allowance.left),
            str(allowance.freebies or ""),
        )
        for allowance in spending.allowances
    ]
    if spending.merits:
        rows.append(("Merits", "", "", str(spending.merits)))
    flaws = f", with {spending.flaws} for Flaws" if spending.flaws else ""
    total = spending.freebies + spending.flaws
    return [
        Heading(f"Creating {who.name}, a {who.creature}"),
        Table(("Group", "Dots", "Left", "Freebies paid"), rows),
        f"Freebie points: {spending.freebies_left} left of {total}{flaws}.",
        *spending.problems,
    ]


def unspent(spending: Spending) -> str:
    left = [f"{counted(one.left, 'dot')} of {one.name}" for one in spending.allowances if one.left]
    if spending.freebies_left > 0:
        left.append(counted(spending.freebies_left, "freebie point"))
    return f"Still to spend, and lost at approval: {', '.join(left)}." if left else ""


def changes(name: str, rows: list[tuple[str, str, str]]) -> list[Block]:
    """What a storyteller has yet to see of a sheet that awaits approval."""
    heading = Heading(f"{name}'s sheet has changed since it was submitted or you last read it")
    return [heading, Table(("Choice", "Was", "Now"), rows)] if rows else []


def ready_made_list(book: Rulebook) -> list[Block]:
    rows = [(name, made.about) for name, made in book.ready_made.items()]
    return [Heading("Ready-made characters: +chargen/take <name>"), Fields(rows)]
