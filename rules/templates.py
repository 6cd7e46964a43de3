"""Ready-made NPCs."""

from maple_shade.rules import creatures, gear
from maple_shade.rules.character import Character, Item
from maple_shade.rules.creature_tables import Template


def made_from(who: Character, template: Template) -> Character:
    who = creatures.ready(who, template)
    for name in template.gear:
        who = gear.receive(who, Item(name))
    # Backwards, so that the first listed keeps its slot.
    for name in reversed(template.gear):
        if who.book.gear[name].kind != "tool":
            who = gear.use(who, next(item for item in who.gear if item.name == name))
    return who
