"""Seeded games, as lines to type. Each is a list of (typist, line)."""

from collections.abc import Callable, Iterator
from random import Random

type Script = Iterator[tuple[str, str]]

PLAYERS = ["Ann", "Bob", "Cal"]
NPCS = ["Rocco", "Vince"]
_RATED = """
    strength dexterity stamina charisma manipulation perception intelligence wits alertness
    athletics brawl dodge empathy expression intimidation firearms martial melee stealth occult
""".split()  # noqa: SIM905
_CREATURES = ["human", "hunter", "mage", "ghoul", "werewolf", "fera", "vampire", "demon"]
_FORMS = ["homid", "glabro", "crinos", "hispo", "lupus", "apocalyptic"]
_WEAPONS = ["knife", "silver knife", "club", "axe", "light pistol", "shotgun", "rifle", "taser"]
_WORN = ["armor shirt", "kevlar vest", "riot gear", "ghillie suit", "black clothes"]
_CONDITIONS = ["Steadfast", "Shaken", "Cowed/{}", "Demoralized", "Disquieted"]
_RUNNING = ["invisibility", "blur 2", "danger sense", "strength +2", "dexterity -1", "fortitude +1"]
_SWITCHES = ["", "", "", "/wp", "/spec", "/lucky", "/steadfast", "/shaken", "/nowound"]
_ACTIONS = [
    *["attack {}", "attack {}", "shoot {}"] * 5,
    *("attack {}; dodge", "attack {}; attack {}", "shoot {}; move away", "attack {} with fists"),
    *("aim {}", "throw knife at {}", "touch {} with willpower vs 7", "dodge", "block", "parry"),
    *("desperate", "grapple {}", "hold {}", "clinch {}", "joint lock {}", "break free", "let go"),
    *("pass", "other shouts", "move toward {}", "move behind {}", "move to cover", "move prone"),
    *("attack/wp {}", "punch {}", "atack {}", "attack Nobody", "shoot", "flee; dodge"),
]


def _cast(chance: Random, powers: list[str], weapons: list[str] = _WEAPONS) -> Script:
    for name in NPCS:
        yield "Sam", f"+npc/create {name}=thug"
    for name in (*PLAYERS, *NPCS):
        traits = [f"{trait}={chance.randint(1, 4)}" for trait in _RATED]
        traits += [f"{power}={chance.randint(1, 3)}" for power in powers if chance.random() < 0.4]
        merits = ("lucky", "self-confident", "danger sense", "huge size")
        traits += [f"{merit}=1" for merit in merits if chance.random() < 0.3]
        traits += [f"creature={chance.choice(_CREATURES)}", f"willpower={chance.randint(5, 9)}"]
        yield "Sam", f"+stat {name}/{', '.join(traits)}"
        weapon, worn = chance.choice(weapons), chance.choice(_WORN)
        for item in ("knife", weapon, worn, chance.choice(["buckler", "scope", "silencer"])):
            yield "Sam", f"+gear/give {name}={item}"
        for line in (f"+wield {weapon}", f"+wear {worn}", "+wield buckler"):
            yield from _as(name, line) if chance.random() < 0.8 else ()


def _as(name: str, line: str) -> Script:
    yield ("Sam", f"+as {name}={line}") if name in NPCS else (name, line)


def _changes(chance: Random) -> Script:
    name, other = chance.sample(PLAYERS, 2)
    yield chance.choice(
        [
            ("Sam", f"+condition/add {name}={chance.choice(_CONDITIONS).format(other)}"),
            ("Sam", f"+hurt {name}={chance.randint(1, 2)}{chance.choice('bbla')}"),
            ("Sam", f"+heal {name}=all"),
            ("Sam", f"+time/advance {chance.choice(['10m', '1h', '1d'])}"),
            (name, f"+shift {chance.choice(_FORMS)}"),
            (name, f"+power P{chance.randint(1, 2)}=3 turns, {chance.choice(_RUNNING)}"),
            (name, chance.choice(["+sheet", "+health", "+condition", "+timers", "+gear"])),
        ]
    )


def _pool(chance: Random) -> str:
    traits = chance.sample([*_RATED, "willpower", "resolve", "composure", "medicine"], 2)
    return chance.choice([" + ".join(traits), f"{traits[0]} - 1", traits[0], "3", "0"])


def free_rolls(chance: Random) -> Script:
    """Nobody has Potence, which 0.1.0 left out of these."""
    yield from _cast(chance, ["fortitude", "celerity", "obfuscate", "auspex"])
    for _ in range(60):
        name, other = chance.sample(PLAYERS, 2)
        pool, switch = _pool(chance), chance.choice(_SWITCHES)
        versus, again = f"vs {chance.randint(2, 14)}", chance.choice(["", "/8", "/0", "/rote"])
        line = chance.choice(
            [
                *(f"+roll{switch} {pool} {versus}", f"+roll{switch} {pool} at {other}"),
                *(f"+roll/cofd{switch}{again} {pool}", f"+roll/private {pool}", "+lucky"),
                *(f"+roll {pool} against {other}:{_pool(chance)}", f"+chance{switch}"),
                *(f"+roll/extended {pool} to 8 in 4", f"+resist{switch} resolve + composure"),
                *(f"+odds{switch} {pool} {versus}", f"+odds/cofd{again} {pool}"),
            ]
        )
        yield from ((name, line), (chance.choice([name, other, "Sam"]), "+why"))
        yield from _changes(chance) if chance.random() < 0.4 else ()


def _round(chance: Random, fighters: list[str], shown: dict[str, str]) -> Script:
    for name in fighters:
        others = [shown.get(one, one) for one in fighters if one != name]
        switch = chance.choice([*_SWITCHES, *[""] * 15])
        action = chance.choice(_ACTIONS).format(*chance.choices(others, k=2))
        yield from _as(name, f"+odds {action}") if chance.random() < 0.2 else ()
        yield from _as(name, f"+declare{switch} {action}")
        if chance.random() < 0.3:
            yield from _as(name, f"+declare/extra attack {others[0]}")
    name, other = chance.sample(fighters, 2)
    for line in chance.sample(
        [
            *("+combat", "+combat/reflex dodge", "+abort/wp dodge", f"+retarget {other}", "+spot"),
            *("+combat/cover prone", f"+combat/behind {name}={other}", "+combat/next"),
            f"+combat/range {name}/{other}={chance.choice([2, 10, 40])}",
        ],
        2,
    ):
        yield from _as(name, line)
    yield "Sam", "+combat/resolve"
    yield from (
        (chance.choice(PLAYERS), "+why"),
        ("Sam", "+why {recent}"),
        ("Sam", "+why {recent}"),
    )
    yield from [("Sam", "+undo")] if chance.random() < 0.05 else ()


def fights(chance: Random) -> Script:
    """Nobody rolls freely in mid-fight, where 0.1.0 left out a taser's penalty."""
    yield from _cast(chance, ["potence", "fortitude", "celerity"])
    for _ in range(3):
        for _ in range(4):
            yield from _changes(chance)
        fighters = chance.sample([*PLAYERS, *NPCS], chance.randint(2, 5))
        yield "Sam", f"+combat/start {', '.join(fighters)}"
        for _ in range(4):
            yield from _round(chance, fighters, {})
        yield "Sam", "+combat/end"
        yield from (("Sam", f"+health/revive {name}") for name in fighters)
        yield from (("Sam", f"+heal {name}=all") for name in fighters)


def ambushes(chance: Random) -> Script:
    yield from _cast(chance, ["potence", "fortitude", "obfuscate", "auspex"])
    for _ in range(7):
        name, target = chance.sample(PLAYERS, 2)
        yield "Sam", f"+visibility {chance.choice(['clear', 'night', 'fog'])}"
        yield "Sam", f"+terrain {chance.choice(['forest', 'none'])}"
        yield from _changes(chance)
        yield name, f"+power Veil=5 turns, {chance.choice(_RUNNING)}"
        yield target, f"+power Wary=5 turns, {chance.choice(_RUNNING)}"
        yield "Sam", f"+dangersense/allow{chance.choice(['', '/auspex'])} {target}=+1"
        options = chance.sample(["behind", "knows", "north"], chance.randrange(3))
        shown = {}
        if chance.random() < 0.6:
            shown[name] = f"Sniper_{{{name}}}"
            yield from (("Sam", f"+gear/give {name}=rifle"), (name, "+wield rifle"))
            yield name, f"/cnpc 0 {shown[name]}"
            options += [f"{chance.choice([30, 120, 300])} yards", *["prone"] * chance.randrange(2)]
        how = f"={', '.join(options)}" if options else ""
        yield from ((name, f"+ambush/odds {target}{how}"), (name, f"+ambush {target}{how}"))
        yield from ((name, "+why"), (target, "+why"), (target, "+declare move to cover"))
        yield from [(name, "+ambush/aim")] * chance.randrange(3)
        yield name, chance.choice(["+ambush/fire"] * 4 + ["+ambush/cancel"])
        yield from ((target, "+spot"), (target, "+why"), (target, "+combat"), ("Sam", "+combat"))
        yield from _round(chance, [name, target], shown)
        yield from (("Sam", "+combat/end"), (name, "/cnpc/remove"), ("Sam", "+time/advance 2h"))
        yield "Sam", f"+dangersense/auspex {target}=subtle, below, 10 yards"
        yield from (("Sam", f"+health/revive {target}"), ("Sam", f"+heal {target}=all"))


def tactics(chance: Random) -> Script:
    yield from _cast(chance, ["potence", "auspex"])
    rank = chance.randint(1, 4)
    yield "Sam", f"+entity/create Shade=kind ghost, rank {rank}, power 3, resistance 2, bane salt"
    yield from (("Ann", "+cell/create Vigil"), ("Sam", "+cell/add Vigil=Bob, Cal"))
    for name in PLAYERS:
        needs = f"resolve=3, composure=3, occult=3, empathy=2, integrity={chance.randint(6, 10)}"
        yield "Sam", f"+stat {name}/{needs}, charisma=3, experience=5"
        for item in ("sample of salt", chance.choice(["protective charms", "exorcism supplies"])):
            yield "Sam", f"+gear/give {name}={item}"
    for tactic in ("exorcism", "warding", "moral support"):
        yield "Ann", f"+tactic/buy {tactic}" if tactic == "warding" else "+tactic"
        yield "Sam", f"+tactic/grant Vigil={tactic}"
    yield from (("Bob", "+research Shade"), ("Sam", "+banes/reveal Vigil=Shade"))
    for _ in range(14):
        primary, *others = chance.sample(PLAYERS, chance.randint(1, 3))
        yield from _changes(chance)
        yield "Sam", "+entity/manifest/force Shade=materialized"
        tactic = ["exorcism=Shade", "warding=Shade/small", "warding=ghost rank 2/apartment"]
        yield primary, f"+tactic {chance.choice([*tactic, 'moral support'])}"
        yield from ((name, f"+tactic/join{chance.choice(['', '/steadfast'])}") for name in others)
        yield "Sam", f"+tactic/ritual {primary}={chance.choice(['virtue', 'vice', 'none'])}"
        yield primary, "+tactic/odds 5"
        yield primary, f"+tactic/perform{chance.choice(['', '/wp', '/dramatic'])}"
        yield from (("Sam", "+time/advance 10m"), (primary, "+why"), ("Sam", "+why {recent}"))
        yield from ((primary, "+tactic/cancel"), (primary, "+resist resolve + composure with 1"))
        yield primary, chance.choice(["+hunt/start", "+hunt", "+wards", "+wards/enter", "+cell"])
        yield "Sam", f"+time/advance {chance.choice(['1d', '3d'])}"


KINDS: list[Callable[[Random], Script]] = [free_rolls, fights, ambushes, tactics]
