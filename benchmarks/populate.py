"""Fills a stopped game's database. games.py runs this in the game's directory."""

import sys
from itertools import product
from string import ascii_lowercase

PASSWORD = "quiet-harbor-lantern"
ROOM_SIZE = 10
RATINGS = {"Dexterity": 3, "Firearms": 3, "Resources": 3}


def names(stem: str, count: int) -> list[str]:
    """All of one length, so that none is part of another."""
    return [stem + "".join(end) for end in product(ascii_lowercase, repeat=3)][:count]


def add_players(players: int, latecomers: int) -> None:
    """The crowd has cheap password hashes. Latecomers, whose logins are timed, have real ones."""
    from django.conf import settings
    from django.contrib.auth.hashers import make_password
    from evennia.utils import create

    rooms = [
        create.create_object(settings.BASE_ROOM_TYPECLASS, key=f"Room {number}")
        for number in range(-(-players // ROOM_SIZE))
    ]
    cheap, real = make_password(PASSWORD, hasher="md5"), make_password(PASSWORD)
    seats = [
        (name, rooms[seat // ROOM_SIZE], cheap) for seat, name in enumerate(names("Pl", players))
    ]
    seats += [(name, rooms[0], real) for name in names("La", latecomers)]
    for seat, (name, room, password) in enumerate(seats):
        account = create.create_account(name, None, None)
        account.password = password
        account.save()
        body, problems = account.create_character()
        assert not problems, problems
        body.db.prelogout_location, body.location = room, None
        account.db._last_puppet = body
        if "maple_shade.world" in settings.INSTALLED_APPS:
            _approve(body)
            if seat < players and seat % ROOM_SIZE == 0:
                account.permissions.add("Storyteller")


def _approve(body) -> None:
    from maple_shade.world.kernel import schedule
    from maple_shade.world.money import ledger

    with schedule.acting(body, "is approved") as actor:
        actor.sheet.change(ratings=RATINGS)
        ledger.approve(actor.sheet)


def add_history(rolls: int, characters: int) -> None:
    """Copies of one real character, and of one real roll with its journal entry."""
    from django.db import connection
    from evennia.objects.models import ObjectDB

    from maple_shade.syntax.rolls import read_roll, request_for
    from maple_shade.world import house_rules
    from maple_shade.world.kernel import schedule
    from maple_shade.world.kernel.audiences import Audience
    from maple_shade.world.models import Change, Deadline, Entry, Sheet, StoredRoll
    from maple_shade.world.rolls import free_rolls

    first = Sheet.objects.get(name=names("Pl", 1)[0])
    rooms = list(ObjectDB.objects.filter(db_key__startswith="Room ").order_by("id"))
    bodies = [sheet.puppet for sheet in Sheet.objects.filter(pk__gte=first.pk)[:ROOM_SIZE]]
    with schedule.acting(first.puppet, "+roll dex + firearms vs 7") as actor:
        request = request_for(house_rules.book(), read_roll("dex + firearms vs 7"), set())
        free_rolls.roll_freely(actor.sheet, request, Audience(bodies, rooms[0]))

    def last(model) -> int:
        return model.objects.order_by("-id").values_list("id", flat=True)[0]

    def copy(model, source: int, count: int, **changed: str) -> None:
        """`changed` gives SQL for a column, in which n counts the copies from 1."""
        changed["id"] = f"{last(model)} + n"
        columns = [field.column for field in model._meta.concrete_fields]
        table = model._meta.db_table
        listed = ", ".join(f'"{column}"' for column in columns)
        values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
        connection.cursor().execute(
            f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies "
            f"WHERE n < {count}) INSERT INTO {table} ({listed}) SELECT {values} "
            f"FROM copies CROSS JOIN {table} WHERE id = {source}"
        )

    if (extras := characters - Sheet.objects.count()) > 0:
        body, sheet = f"{last(ObjectDB)} + n", f"{last(Sheet)} + n"
        name = "'Extra ' || n"
        deadline = Deadline.objects.get(table=Sheet.table(), row_id=first.pk)
        copy(ObjectDB, first.body_id, extras, db_key=name)
        copy(Sheet, first.pk, extras, body_id=body, name=name, folded="'extra' || n")
        copy(Deadline, deadline.pk, extras, row_id=sheet, due="due + n")

    # Everyone has rolled, and all of it was in the rooms where the crowd now stands.
    sheet = f"{first.pk} + n % {last(Sheet) - first.pk + 1}"
    room = f"{rooms[0].id} + n % {len(rooms)}"
    roll, entry = last(StoredRoll), last(Entry)
    change = Change.objects.get(table=StoredRoll.table(), row_id=roll)
    copy(StoredRoll, roll, rolls - 1, number="number + n", sheet_id=sheet, room_id=room)
    copy(Entry, entry, rolls - 1, sheet_id=sheet, room_id=room)
    places = {"entry_id": f"{entry} + n", "row_id": f"{roll} + n", "sheet_id": sheet}
    copy(Change, change.pk, rolls - 1, **places)
    assert StoredRoll.objects.count() == rolls


if __name__ == "__main__":
    import django
    import evennia
    from django.db import connection, transaction

    django.setup()
    evennia._init()
    # Only for this load: our game turns its log on again when it connects, and stock has none.
    connection.cursor().execute("PRAGMA journal_mode=OFF")
    with transaction.atomic():
        {"players": add_players, "history": add_history}[sys.argv[1]](*map(int, sys.argv[2:]))
