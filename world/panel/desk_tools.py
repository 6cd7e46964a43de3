"""The desk's forms. Each only fills in a command, which then checks who may use it.

In a command, {name} is a blank or a list of those ticked, and [...] is left out if what it
holds is empty.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Harm
from maple_shade.rules.results import Quality
from maple_shade.wording.desk.glances import Glance
from maple_shade.world import house_rules
from maple_shade.world.desk import Desk

_AIMED = ("attack", "shoot", "grapple", "bite", "claw", "kick", "tackle", "aim", "move toward")
_UNAIMED = ("dodge", "block", "parry", "desperate", "break free", "move to cover", "flee", "pass")
_POOLS = (
    *("Perception + Alertness", "Perception + Empathy", "Dexterity + Stealth"),
    *("Dexterity + Athletics", "Intelligence + Occult", "Manipulation + Subterfuge"),
    *("Strength", "Stamina", "Willpower"),
)
_EFFECTS = ("-1 die", "+1 die", "+1 difficulty", "-2 dice to Perception", "+2 difficulty to shot")
_SPANS = ("1 turn", "3 turns", "the scene", "1 hour", "1 day")


@dataclass(frozen=True, slots=True)
class Blank:
    name: str
    label: str
    kind: Literal["text", "number", "prose", "choice"] = "text"
    options: Sequence[tuple[str, str]] = ()
    """Each is a value and what to call it. For text, they are only suggestions."""
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Control:
    label: str
    command: str
    question: str = ""


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    blanks: Sequence[Blank]
    deeds: Sequence[Control]


def lists_holding(one: Glance) -> Iterator[str]:
    """The lists that a command can name, of which they are a part when ticked."""
    yield "ticked"
    yield "yours" if one.yours else "others"
    if one.you:
        yield "you"
    if one.sheet:
        yield "known"
    if one.able and one.fighting:
        yield "ready"


def tools_for(desk: Desk) -> list[Tool]:
    book = house_rules.book()
    tools = [_npcs(desk, book), _orders(desk), _speech(desk), _rolls(desk), _damage(desk)]
    return [*tools, _effects(desk), _conditions(book)] if desk.storyteller else tools


def _named(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(value), str(value)) for value in values]


def _choice(name: str, label: str, values: Iterable[str], none: str = "") -> Blank:
    return Blank(name, label, "choice", [("", none), *_named(values)] if none else _named(values))


def _npcs(desk: Desk, book: Rulebook) -> Tool:
    question = "" if desk.storyteller else "Delete them? Only a storyteller can bring them back."
    return Tool(
        "NPCs",
        [
            _choice("template", "Template", book.templates),
            Blank("name", "Name", hint="Guard"),
            Blank("count", "How many", "number", hint="1"),
        ],
        [
            Control("Add", "+npc/create [{count} ]{name}={template}"),
            Control("Show sheets", "+sheet {known}"),
            Control("Delete", "+npc/delete {yours}", question),
        ],
    )


def _orders(desk: Desk) -> Tool:
    anything = Blank("line", "Any command, as them", hint="+wield club")
    do_it = Control("Do it", "+as {yours}={line}")
    if not (desk.draft and desk.draft.round):
        start = "+combat/start {others} vs {yours}"
        if not desk.storyteller:
            start = "+as {first}=+combat/start {yours} vs {others}"
        return Tool("Orders", [anything], [do_it, Control("Start a fight", start)])
    if desk.storyteller:
        deeds = [
            Control("Declare", "+declare {ready}={action}"),
            Control("Bring in", "+combat/start {ticked}"),
            Control("Take out", "+combat/leave {ticked}"),
        ]
    else:
        deeds = [
            Control("Declare", "+as {ready}=+declare {action}"),
            Control("Bring in", "+as {yours}=+combat/join"),
        ]
    actions = [
        *((f"{verb} {{target}}[ {{detail}}]", verb) for verb in _AIMED),
        *((f"{verb}[ {{detail}}]", verb) for verb in _UNAIMED),
        ("{detail}", "as in Detail"),
    ]
    targets = [one.fighting.name for one in desk.people if one.fighting]
    blanks = [
        Blank("action", "Action", "choice", actions),
        _choice("target", "Target", targets, "Choose"),
        Blank("detail", "Detail", hint="in the leg"),
    ]
    return Tool("Orders", [*blanks, anything], [*deeds, do_it])


def _speech(desk: Desk) -> Tool:
    speakers = _named(one.name for one in desk.people if one.speaks)
    manners = [
        ("+as {speaker}=say", "say"),
        ("+as {speaker}=pose", "pose"),
        ("+as {speaker}=whisper {others}=", "whisper to those ticked"),
        ("@emit", "narrate, as nobody"),
    ]
    blanks = [
        Blank("speaker", "As", "choice", [("{one}", "the ticked NPC"), *speakers]),
        Blank("manner", "How", "choice", manners),
        Blank("words", "Words", "prose"),
    ]
    return Tool("Speak", blanks, [Control("Send it", "{manner} {words}")])


def _rolls(desk: Desk) -> Tool:
    roll = "{pool}[ vs {difficulty}]"
    why, system = f"{roll}[ for {{reason}}]", "[/{system}]"
    if desk.storyteller:
        deeds = [
            Control("Roll openly", f"+rollfor{system} {{ticked}}={why}"),
            Control("Roll in secret", f"+rollfor/secret{system} {{ticked}}={why}"),
        ]
    else:
        deeds = [
            Control("Roll for your NPCs", f"+as {{yours}}=+roll{system} {why}"),
            Control("Roll privately", f"+as {{yours}}=+roll/private{system} {why}"),
        ]
    return Tool(
        "Roll",
        [
            Blank("pool", "Pool", options=_named(_POOLS), hint="per + alertness"),
            Blank("difficulty", "Difficulty", "number", hint="6"),
            Blank("system", "Dice", "choice", [("", "usual"), ("cofd", "Chronicles")]),
            Blank("reason", "For"),
        ],
        [*deeds, Control("Ask them to roll", f"+scene/ask{system} {{others}}={roll}")],
    )


def _damage(desk: Desk) -> Tool:
    dealt = "{amount}[ {unit}] {harm}[, {quality}][/{cause}]"
    if desk.storyteller:
        deeds = [
            Control("Deal, with soak", f"+damage {{ticked}}={dealt}"),
            Control("Mark levels", "+hurt {ticked}={amount} {harm}"),
            Control("Heal levels", "+heal {ticked}={amount} {harm}"),
        ]
    else:
        deeds = [
            Control("Deal, with soak", f"+as {{yours}}=+soak {dealt}"),
            Control("Mark levels", "+hurt {yours}={amount} {harm}"),
        ]
    blanks = [
        Blank("amount", "Amount", "number"),
        Blank("unit", "In", "choice", [("", "levels"), ("dice", "dice")]),
        _choice("harm", "Type", Harm),
        _choice("quality", "Kind", Quality, "plain"),
        Blank("cause", "Cause"),
    ]
    return Tool("Damage", blanks, deeds)


def _effects(desk: Desk) -> Tool:
    held = [effect for one in desk.people if one.sheet for effect in one.sheet.effects]
    labels = sorted({effect.source for effect in (*held, *desk.on_the_place)})
    return Tool(
        "Effect",
        [
            Blank("bearer", "On", "choice", [("{ticked}", "those ticked"), ("here", "this place")]),
            Blank("label", "Label", options=_named(labels), hint="Dazzled"),
            Blank("effect", "Effect", options=_named(_EFFECTS), hint="-2 dice"),
            Blank("span", "Lasts", options=_named(_SPANS), hint="until ended"),
        ],
        [
            Control("Apply", "+effect {bearer}=[{label}: ]{effect}[ for {span}]"),
            Control(
                "Apply, label hidden", "+effect/secret {bearer}={label}: {effect}[ for {span}]"
            ),
            Control("End by label", "+effect/end {bearer}={label}"),
        ],
    )


def _conditions(book: Rulebook) -> Tool:
    usual = sorted(name for name in book.conditions if name not in book.specialised)
    return Tool(
        "Condition",
        [_choice("condition", "Condition", usual, "Choose"), Blank("source", "Source")],
        [
            Control(label, f"+condition/{verb} {{ticked}}={{condition}}[/{{source}}]")
            for label, verb in (("Give", "add"), ("Resolve", "resolve"), ("Remove", "remove"))
        ],
    )
