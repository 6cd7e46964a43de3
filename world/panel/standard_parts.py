"""What stock gauges, mappers and chat windows read, under GMCP's usual names and MSDP's.

As with the panel, it is what one character could learn by typing, and no more.
"""

from collections.abc import Collection
from typing import Any

from django.conf import settings
from evennia.comms.models import ChannelDB
from evennia.objects.objects import DefaultObject

from maple_shade.rules import conditions, health
from maple_shade.rules.character import Character
from maple_shade.rules.money import dollars
from maple_shade.wording.block_data import Data
from maple_shade.world import community
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.messages import CHANNEL_TEXT
from maple_shade.world.models import Place, Sheet
from maple_shade.world.panel import dependence
from maple_shade.world.panel.dependence import Subject
from maple_shade.world.panel.parts import A_LOGIN, Builder, Panel

A_SUBSCRIPTION: Subject = ("subscription", 0)

_DIRECTIONS = ("n", "ne", "e", "se", "s", "sw", "w", "nw", "u", "d", "in", "out")
_NOTHING = Panel({}, frozenset({A_LOGIN}))


def server_of(_: DefaultObject | None) -> Panel:
    return Panel(_as_parts({"SERVER_ID": settings.SERVERNAME}), frozenset())


def character_of(body: DefaultObject | None) -> Panel:
    if body is None:
        return _NOTHING
    with dependence.reading() as subjects:
        sheet = sheets.held_by(body)
        shown = _character(sheet) if sheet else {}
    return Panel(shown, frozenset({*subjects, dependence.of_object(body.id)}))


def _character(sheet: Sheet) -> dict[str, Data]:
    who = sheet.character
    gauges, held = _gauges(who), [*map(conditions.described, who.conditions)]
    vitals: Data = {}
    for name, (points, most) in gauges.items():
        vitals |= {name: points, f"max{name}": most}
    names = {"name": sheet.name, "fullname": sheet.name}
    status = {
        "race": who.creature,
        "form": who.form,
        "health": health.state(who),
        "conditions": ", ".join(held),
        "money": dollars(sheet.balance),
    }
    msdp: Data = {"CHARACTER_NAME": sheet.name, "RACE": who.creature, "AFFECTS": held}
    for name, gauge in (("HEALTH", "hp"), ("MANA", "mp"), ("WILLPOWER", "wp")):
        msdp[name], msdp[f"{name}_MAX"] = gauges.get(gauge, (0, 0))
    return {
        "char_name": names,
        "char_vitals": vitals,
        "char_status": names | status,
        **_as_parts(msdp | {"MONEY": int(sheet.balance / 100)}),
    }


def _gauges(who: Character) -> dict[str, tuple[int, int]]:
    """Each is what is left, and the most. A creature's own pool also stands in for mana."""
    pools = {
        trait.name.lower().replace(" ", "_"): (who.points(trait.name), who.rating(trait.name))
        for trait in who.book.traits_of("pool")
        if who.rating(trait.name)
    }
    levels = len(health.levels(who))
    usual = {
        "hp": (max(0, levels - who.wounds.total), levels),
        "wp": pools.pop("willpower", (0, 0)),
    }
    return pools | usual | ({"mp": next(iter(pools.values()))} if pools else {})


def room_of(body: DefaultObject | None) -> Panel:
    if body is None or (room := body.location) is None:
        return _NOTHING if body is None else Panel({}, frozenset(dependence.changed_with(body)))
    ways = room.contents_get(content_type="exit")
    with dependence.reading() as subjects:
        seen = room.access(body, "view")
        place = Place.of(room) if seen else Place()
        exits = _exits(body, room.filter_visible(ways, body)) if seen else {}
    number, name = (room.id, room.key) if seen else (-1, "")
    area = "Out of character" if place.ooc else settings.SERVERNAME
    info = {"num": number, "name": name, "area": area, "environment": place.terrain, "exits": exits}
    table = {"VNUM": number, "NAME": name, "AREA": area, "TERRAIN": place.terrain, "EXITS": exits}
    msdp = {"ROOM_VNUM": number, "ROOM_NAME": name, "AREA_NAME": area, "ROOM_EXITS": exits}
    things = {dependence.of_object(thing.id) for thing in (body, room, *ways)}
    shown = {"room_info": info, **_as_parts({"ROOM": table, **msdp})}
    return Panel(shown, frozenset({*subjects, *things}))


def _exits(body: DefaultObject, ways: list[DefaultObject]) -> dict[str, int]:
    """Not a locked one, since its number would say where it leads."""
    exits: dict[str, int] = {}
    for way in sorted(ways, key=lambda way: way.id):
        if way.destination and way.access(body, "traverse"):
            names = {name.lower() for name in (way.key, *way.aliases.all())} - exits.keys()
            short = next((name for name in _DIRECTIONS if name in names), way.key)
            exits.setdefault(short, way.destination.id)
    return exits


def channels_of(body: DefaultObject | None) -> Panel:
    if body is None or body.account is None:
        return _NOTHING
    public = [channel.key for channel in ChannelDB.objects.get_subscriptions(body.account)]
    with dependence.reading() as subjects:
        sheet = sheets.held_by(body)
        groups = community.own_groups(sheet) if sheet else {}
    channels = [
        *((name, f"channel {name}=") for name in sorted(public)),
        *((community.channel_name(group), f"+chat {name}=") for name, group in groups.items()),
    ]
    # The only part that is an array.
    listed: Any = [{"name": name, "caption": name, "command": line} for name, line in channels]
    bearing = {*subjects, dependence.of_object(body.id), A_SUBSCRIPTION}
    return Panel({"comm_channel_list": listed}, frozenset(bearing))


def _as_parts(variables: Data) -> dict[str, Data]:
    """Each is a part by itself, so that only those that change are sent."""
    return {name: {name: value} for name, value in variables.items()}


_MADE_BY: dict[Builder, tuple[str, ...]] = {
    server_of: ("SERVER_ID",),
    character_of: (
        *("char_name", "char_vitals", "char_status", "CHARACTER_NAME", "RACE", "AFFECTS", "MONEY"),
        *("HEALTH", "HEALTH_MAX", "MANA", "MANA_MAX", "WILLPOWER", "WILLPOWER_MAX"),
    ),
    room_of: ("room_info", "ROOM", "ROOM_VNUM", "ROOM_NAME", "ROOM_EXITS", "AREA_NAME"),
    channels_of: ("comm_channel_list",),
}
_NAMES = [name for names in _MADE_BY.values() for name in names]
MSDP_VARIABLES = tuple(name for name in _NAMES if name.isupper())
GMCP_MESSAGES = (*(name for name in _NAMES if name.islower()), CHANNEL_TEXT)
"""As Evennia names them: it turns char_vitals into Char.Vitals."""


def builders_for(names: Collection[str]) -> list[Builder]:
    return [build for build, made in _MADE_BY.items() if not set(made).isdisjoint(names)]


def variables(body: DefaultObject | None, names: Collection[str]) -> Data:
    made = {name: part for build in builders_for(names) for name, part in build(body).parts.items()}
    return {name: made[name][name] for name in names if name in made}
