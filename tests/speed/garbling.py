"""Lines for a command that nobody would write on purpose."""

import re
from inspect import cleandoc
from random import Random

from speed.stock_lines import STOCK_LINES

from harness.commands import examples

NAMES = ["Ann", "Bob", "Cal", "Dee", "Sam", "Rocco", "Shade", "Vigil", "Yard", "Sniper", "me"]
NUMBERS = ["0", "1", "1", "2", "3", "5", "7", "10", "100"]
POWERS = ["Cold Grip", "Dread", "Quicken"]
PHRASES = {
    "<power>": POWERS,
    "<action>": ["dodge", "attack Rocco", "use Quicken", *(f"use {one} on Bob" for one in POWERS)],
    "<effect>": ["-2 dice", "+1 success to attack", "+1 health level", "Strength is 0", "rote"],
    "<time>": ["2 turns", "the scene", "1 day"],
    "<damage>": ["1 lethal", "2 dice bashing, bullet", "1 aggravated, unsoakable"],
    "<result>": ["heal 2", "stun 1 turn", "end Cowed", "lose 1 Rage", "blur 2 for 1 turn"],
    "<source>": ["Acute Senses", "Smoke"],
}
WORDS = """
    all dex wp brawl resolve rage willpower creature vampire crinos lucky vs at to in of with
    against turns days hours lethal 2l 1b knife rifle sample salt Cowed Shaken blur thug ghost
    attack dodge grapple shield north yards prone exorcism warding apartment general
    use on for using per success stacks dice here
    -1 1000 4294967296 999999999999999999999 1.5 1e9 nan $5 1,200 #1 S1 1/1
    = = = / / , + - : ; @ ( [ " ' \\ % _ * { } %r | |/ |lc $you() \x1b[31m
    é ß İ ² ٣ ½ \u0301 \u2212 \u202e \U0001f3b2 \x00
""".split()  # noqa: SIM905
LONG = ["x" * 3000, "9" * 5000, "Ann," * 150, "1+" * 900, "a " * 1500, "%r" * 600, " " * 3000]
LONG += ["|lc|lt" * 1300, "|" * 3000]
LONG += ["abcdefgh~9 " * 9, "$1" * 400, "[" * 900, "a;" * 90, "a/" * 90, "-1 " * 2000, "\n" * 3000]
LONG += ["for " * 1500, "using a " * 800, '"; ' * 2000, "on " * 2000, ", and " * 1000]


def garbled(chance: Random, command) -> str:
    """One of its examples or usages with some pieces changed, or else words at random."""
    switches = [*getattr(command, "verbs", ()), *getattr(command, "flags", ())]
    chosen = chance.sample(switches, min(len(switches), chance.choice([0, 1, 1, 2])))
    start = chance.choice([command.key, *sorted(command.aliases)])
    start += "".join(f"/{switch}" for switch in chosen)
    models = chance.choice([examples(command), _usages(chance, command)])
    if not models or chance.random() < 0.2:
        return f"{start} {noise(chance)}"
    return changed(chance, chance.choice(models), start)


def garbled_stock(chance: Random) -> str:
    """One of Evennia's commands, as it is meant to be typed or with some pieces changed."""
    line = chance.choice(STOCK_LINES)
    head = line.partition(" ")[0]
    if chance.random() < 0.15:
        return f"{head} {noise(chance)}"
    return changed(chance, line, head.partition("/")[0])


def noise(chance: Random) -> str:
    return chance.choice(["", " "]).join(_word(chance) for _ in range(chance.randrange(6)))


def changed(chance: Random, model: str, start: str) -> str:
    head, _, rest = model.partition(" ")
    pieces = re.findall(r"\w+|.", rest) or [""]
    for _ in range(chance.choice([0, 0, 1, 1, 2])):
        place = chance.randrange(len(pieces))
        alike = NUMBERS if pieces[place].isdigit() else NAMES if pieces[place] in NAMES else [""]
        pieces[place] = chance.choice([_word(chance), chance.choice(alike)])
    return f"{chance.choice([head, head, start])} {''.join(pieces)}"


def _word(chance: Random) -> str:
    return chance.choice(chance.choices([WORDS, NAMES, NUMBERS, LONG], [60, 22, 16, 2])[0])


def _usages(chance: Random, command) -> list[str]:
    """With each <blank> filled in, and each [option] kept or dropped."""

    def filled(blank: re.Match) -> str:
        if blank[0] in PHRASES:
            return chance.choice(PHRASES[blank[0]])
        if re.search("name|npc|entity|cell|room|target|who", blank[0]):
            return chance.choice(NAMES)
        numeric = re.search("number|yards|amount|difficulty|rating|levels|post|<n>", blank[0])
        return chance.choice(NUMBERS) if numeric else _word(chance)

    found = re.search(r"^Usage:\n((?:  .*\n?)+)", cleandoc(command.__doc__), re.MULTILINE)
    lines = [line.strip().split("  ")[0] for line in found[1].splitlines()] if found else []
    lines = [re.sub(r"\[(.*?)\]", lambda part: chance.choice(["", part[1]]), one) for one in lines]
    return [re.sub("<.*?>", filled, line) for line in lines]
