"""The words beside the dots in the site's character builder."""

from collections.abc import Collection, Iterator

from maple_shade.rules import prices
from maple_shade.rules.character import Character
from maple_shade.rules.chargen import Allowance, Spending
from maple_shade.rules.offers import FLAWS, MERITS, OTHER, OfferedGroup
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.tables import Trait


def tally(allowance: Allowance) -> str:
    left = f"{allowance.left} of {allowance.allowed} left" if allowance.allowed else ""
    paid = f"{counted(allowance.freebies, 'freebie')} paid" if allowance.freebies else ""
    return ", ".join(filter(None, (left, paid)))


def freebies(spending: Spending) -> str:
    if (left := spending.freebies_left) < 0:
        return f"{counted(-left, 'freebie point')} over"
    return f"{counted(left, 'freebie point')} left"


def standing(spending: Spending, touched: Collection[str]) -> str:
    """What is left where they have just been spending, or else in all."""
    groups = [
        f"{one.name}: {tally(one)}."
        for one in spending.allowances
        if tally(one) and any(name in touched for name in (one.name, *one.traits))
    ]
    if len(groups) != 1:
        groups = [f"{counted(sum(one.left for one in spending.allowances), 'free dot')} left."]
    return f"{groups[0]} {freebies(spending)}."


def ranked(allowances: Collection[int]) -> str:
    dots = listed(map(str, sorted(allowances, reverse=True)))
    return f"You have {dots} free dots. The group where you put most gets the largest share."


def group_note(who: Character, group: OfferedGroup) -> str:
    if group.allowance:
        return " ".join(_terms(who, group, group.allowance))
    most = prices.budget_of(who).most_from_flaws
    return {
        MERITS: "Each costs its points in freebies.",
        FLAWS: f"Each dot gives back a freebie point, up to {most} in all.",
        OTHER: "Resolve and Composure add up to Willpower, and follow it until you set them.",
    }[group.name]


def _terms(who: Character, group: OfferedGroup, allowance: Allowance) -> Iterator[str]:
    if section := who.kind.sections.get(group.name):
        favours = {name for option in who.options.values() for name in option.favours}
        if section.favoured_only and favours.intersection(allowance.traits):
            yield "Free dots go only on those that are favoured."
        if section.at_most:
            yield f"None can pass your {section.at_most}, which is {who.rating(section.at_most)}."
    bought = (one.trait for one in group.traits if len(one.ratings) > 1)
    costs = {trait.name: cost for trait in bought if (cost := prices.price(who, "prices", trait))}
    if len(same := set(costs.values())) == 1:
        each = "A further dot" if allowance.allowed else "Each dot"
        yield f"{each} costs {counted(same.pop(), 'freebie')}."
    elif costs:
        yield f"Freebies a dot: {', '.join(f'{name} {cost}' for name, cost in costs.items())}."


def trait_note(who: Character, trait: Trait) -> str:
    if trait.kind == "learned":
        level, about = prices.level_of(who, trait), who.book.powers[trait.name].about
        return f"Level {level}. {about}".strip() if level else about
    if (rating := who.rating(trait.name)) < len(trait.titles):
        return trait.titles[rating]
    cost = [] if trait.cost is None else [counted(trait.cost, "point")]
    effects = trait.effects if trait.kind in ("merit", "flaw") else ()
    return "; ".join([*cost, *effects, *who.specialties.get(trait.name, ())])
