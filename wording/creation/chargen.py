"""A sheet in the making: what is left to spend, and the next step."""

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.chargen import Spending
from maple_shade.rules.phrases import counted
from maple_shade.wording.blocks import Block, Fields, Heading, Table

_EXAMPLES = {
    "Physical": "strength=2, dexterity=3",
    "Social": "charisma=3, manipulation=2",
    "Mental": "perception=3, wits=2",
    "Talents": "alertness=2, empathy=2",
    "Skills": "drive=1, stealth=2",
    "Knowledges": "investigation=2, occult=2",
    "Backgrounds": "resources=2, allies=1",
    "Willpower": "willpower=5",
}


def next_step(who: Character, spending: Spending, submitted: bool) -> str:
    if spending.problems:
        return "mend what +chargen finds wrong, with +stat."
    if submitted:
        return "wait for a storyteller, who has been told. Meanwhile, try +tutorial."
    if not who.ratings:
        return (
            "take a ready-made hunter with +chargen/take, or make your own, "
            "beginning with +stat creature=hunter, strength=2"
        )
    if allowance := next((allowance for allowance in spending.allowances if allowance.left), None):
        powers = who.book.traits_of("power")
        examples = {**_EXAMPLES, "Powers": f"{powers[0].name.lower()}=1"} if powers else _EXAMPLES
        example = examples.get(allowance.name, "<trait>=<n>")
        dots = counted(allowance.left, "more dot")
        return f"spend {dots} on {allowance.name}, as in +stat {example}"
    if spending.freebies_left:
        return (
            f"spend {counted(spending.freebies_left, 'freebie point')} on further dots or "
            "Merits (see +rule creation), or keep it as it is with +chargen/submit"
        )
    if not (who.virtue and who.vice):
        return "choose a Virtue and a Vice, as in +stat virtue=Loyal, vice=Proud"
    return "send it to the storytellers with +chargen/submit"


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


def changes(name: str, rows: list[tuple[str, str, str]]) -> list[Block]:
    """What a storyteller has yet to see of a sheet that awaits approval."""
    heading = Heading(f"{name}'s sheet has changed since it was submitted or you last read it")
    return [heading, Table(("Choice", "Was", "Now"), rows)] if rows else []


def ready_made_list(book: Rulebook) -> list[Block]:
    rows = [(name, made.about) for name, made in book.ready_made.items()]
    return [Heading("Ready-made characters: +chargen/take <name>"), Fields(rows)]
