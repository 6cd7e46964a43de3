"""Building a town, once, when a game is founded."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

from django.conf import settings
from django.db import DataError
from evennia.objects.objects import DefaultObject
from evennia.utils.create import create_object

from maple_shade.rules.refusal import Refusal
from maple_shade.rules.town import Room, TownPlan
from maple_shade.world import house_rules, tactics
from maple_shade.world.kernel import landmarks, schedule, sheets
from maple_shade.world.models import Place, Sightline
from maple_shade.world.models.sheets import existing


def built_in() -> bytes:
    return files("maple_shade.world.town").joinpath("town.toml").read_bytes()


def build(plan: TownPlan, first_room: DefaultObject) -> None:
    """Evennia's first room, where new characters arrive, becomes the OOC lounge."""
    first_room.key = plan.ooc_lounge
    rooms = {
        name: first_room
        if name == plan.ooc_lounge
        else create_object(settings.BASE_ROOM_TYPECLASS, key=name, nohome=True)
        for name in plan.rooms
    }
    rooms[plan.ooc_lounge].tags.add(landmarks.OOC_LOUNGE, landmarks.CATEGORY)
    rooms[plan.ic_start].tags.add(landmarks.IC_START, landmarks.CATEGORY)
    for name, room in plan.rooms.items():
        rooms[name].db.desc = _flowed(room.description)
        for names, beyond in room.exits.items():
            key, *aliases = map(str.strip, names.split(";"))
            create_object(
                settings.BASE_EXIT_TYPECLASS,
                key,
                rooms[name],
                aliases=aliases,
                destination=rooms[beyond],
            )
    with schedule.happening(None, "the town is built"):
        areas = defaultdict(list)
        for name, room in plan.rooms.items():
            with _faults_at(plan, "rooms", name):
                _survey(room, rooms[name], rooms)
            areas[room.area].append(name)
        for area, parts in areas.items():
            if area:
                with _faults_at(plan, "rooms", parts[0], "area"):
                    tactics.define_area(area, [rooms[name] for name in parts])
        haunters = []
        for name, haunter in plan.entities.items():
            with _faults_at(plan, "entities", name):
                entity = tactics.create_entity(name, rooms[haunter.room], plan.described[name])
            entity.change(manifestations=list(haunter.manifestations))
            haunters.append((entity.sheet_id, haunter.description))
    for sheet_id, description in haunters:
        existing(sheets.by_id(sheet_id).puppet).db.desc = _flowed(description)


@contextmanager
def _faults_at(plan: TownPlan, *path: str) -> Iterator[None]:
    """What the game or the database refuses meanwhile is put down to this key of the file."""
    try:
        with plan.faults_at(*path):
            yield
    except DataError as error:
        raise Refusal(plan.file.fault(path, f"{error}.")) from None


def _flowed(text: str) -> str:
    """A blank line in the file parts paragraphs, and other line breaks are only its layout."""
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return "%r%r".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _survey(room: Room, built: DefaultObject, rooms: dict[str, DefaultObject]) -> None:
    obscurity = house_rules.book().visibility[room.visibility].difficulty
    Place.of(built).change(
        ooc=room.ooc,
        terrain=room.terrain.lower(),
        visibility=room.visibility,
        obscurity=obscurity,
        hunting=room.hunting,
    )
    for name, line in room.sightlines.items():
        Sightline(
            from_id=built.id, to_id=rooms[name].id, yards=line.yards, direction=line.direction
        ).save()
