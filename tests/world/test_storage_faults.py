"""A disk that fills at each write of a line in turn, in this process."""

import itertools
from contextlib import contextmanager, suppress

import evennia
import pytest
from django.apps import apps
from django.db import transaction
from evennia.accounts.models import AccountDB
from evennia.comms.models import ChannelDB
from evennia.objects.models import ObjectDB
from evennia.utils import create

from harness.faults import disk_full
from harness.table import flat
from maple_shade.world import recording
from maple_shade.world.kernel import backlog, outage, recovery, schedule
from maple_shade.world.models import Deadline

REFUSED = "The game cannot save just now, because its disk is full. Nothing was changed."
OVER = "[Storage] The game can save again."


@pytest.fixture
def house(table):
    """Ann, Bob and an admin in the parlor, with a lamp, a cellar and a channel."""
    for player in (table.ann, table.bob, table.admin):
        player.heard()
    for line in ("@dig Cellar=down,up", "@create/drop lamp", "@set lamp/wick=short"):
        table.admin.type(line)
    channel = create.create_channel("Chat", locks="listen:all();send:all()")
    channel.connect(table.bob.account)
    table.ann.type("nick hi=say Hello.")
    table.ann.type("setdesc Short.")
    # Evennia stores a thing's plural when it is first seen.
    table.ann.type("look")
    table.bob.heard()
    return table


@contextmanager
def filling(table, after=0):
    with disk_full(after) as disk:
        table._expecting_errors = True
        try:
            yield disk
            outage.announce()
        finally:
            table._expecting_errors, table.faults = False, []


def stored():
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in models
        if not model._meta.proxy
    }


def remembered():
    """All that Evennia would answer from memory."""
    found = {}
    for one in (*ObjectDB.objects.all(), *AccountDB.objects.all(), *ChannelDB.objects.all()):
        found[one.__dbclass__, one.pk] = held = {
            "identity": (id(one), type(one), one.key, sorted(map(str, one.locks.locks.items()))),
            "fields": {field.attname: getattr(one, field.attname) for field in one._meta.fields},
            "attributes": [(each.key, repr(each.value)) for each in one.attributes.all()],
            "desc": one.db.desc,
            "tags": [sorted(handler.all()) for handler in (one.tags, one.aliases, one.permissions)],
        }
        if isinstance(one, ChannelDB):
            held["members"] = sorted(member.key for member in one.subscriptions.all())
        else:
            held["nicks"] = [nick.value for nick in one.nicks.all()]
            held["sessions"] = [session.sessid for session in one.sessions.all()]
        if isinstance(one, ObjectDB):
            held["place"] = one.location, sorted(thing.pk for thing in one.contents)
    found["cached"] = sorted(ObjectDB.__instance_cache__)
    found["sessions"] = {
        sessid: (session.account, session.puppet, session.logged_in)
        for sessid, session in evennia.SESSION_HANDLER.items()
    }
    return found


@pytest.mark.parametrize(
    ("who", "line", "done"),
    [
        ("ann", "+roll/wp 3", "[Roll #"),
        ("ann", "setdesc Tall.", "is set"),
        ("ann", "down", "Cellar"),
        ("ann", "get lamp", "You pick up"),
        ("ann", "nick hi=say Goodbye.", "hi"),
        ("ann", "nick/delete hi", "deleted"),
        ("ann", "channel/sub Chat", "subscribed"),
        ("admin", "@set lamp/wick=long", "long"),
        ("admin", "@set lamp/wick=", "Deleted"),
        ("admin", "@name down=stairs", "stairs"),
        ("admin", "@lock lamp=get:false()", "get"),
        ("admin", "@tag lamp=brass", "brass"),
        ("admin", "@destroy/force lamp", "destroyed"),
        ("admin", "+storyteller Ann", "now a storyteller"),
        ("admin", "@tel Ann=Cellar", "Teleported"),
        pytest.param("admin", "@dig Attic=ladder", "Attic", marks=pytest.mark.slow),
    ],
)
def test_a_line_is_stored_whole_or_changes_nothing_anywhere(house, who, line, done):
    typist = getattr(house, who)
    before = stored(), remembered()
    for room in itertools.count():
        with filling(house, room) as disk:
            reply = flat(typist.type(line))
        if not disk.refused:
            break
        assert reply.startswith(REFUSED), room
        assert reply.count("Nothing was changed") == 1
        assert house.bob.heard() == "", room
        assert (stored(), remembered()) == before, room
    assert room > 0
    assert done in reply
    assert stored() != before[0]


def test_evennias_objects_roll_back_with_an_action_that_is_refused(house):
    body, cellar = house.ann.body, ObjectDB.objects.get(db_key="Cellar")
    before = stored(), remembered()

    def change_everything():
        with schedule.acting(body, "changes"):
            body.attributes.add("desc", "Tall.")
            body.tags.add("marked")
            assert body.move_to(cellar)
            create.create_object(key="ghost", location=house.room)
            ObjectDB.objects.get(db_key="lamp").delete()
            raise KeyError

    with pytest.raises(KeyError):
        change_everything()
    assert stored() == before[0]
    assert remembered() == before[1]
    assert house.bob.heard() == ""


def test_talk_and_reading_go_on_and_everyone_concerned_is_told_once(house):
    ann, bob, admin = house.ann, house.bob, house.admin
    admin.heard()
    with filling(house):
        for _ in range(3):
            assert REFUSED in flat(ann.type("+roll 3"))
            recovery.attempt()
        warning = flat(admin.heard())
        assert warning.count("[Storage]") == 1
        assert "its disk is full. Free some space" in warning
        for line, shown in [("look", "Parlor"), ("+sheet", "Strength"), ("hi", "Hello.")]:
            assert shown in ann.type(line)
        assert bob.heard() == 'Ann says, "Hello."'
        assert "Anyone?" in bob.type("channel Chat=Anyone?")
    before = stored()
    recovery.attempt()
    recovery.attempt()
    assert [player.heard().count(OVER) for player in (ann, bob, admin)] == [1, 0, 1]
    assert stored() == before


def test_deadlines_keep_their_places_and_are_each_handled_once(house, wall):
    for line in ("+stat Ann/resources=1", "+approve Ann", "+time/resume"):
        house.admin.type(line)
    balance, deadlines = house.ann.sheet.balance, list(Deadline.objects.values())
    wall.now += 15 * 24 * 3600
    for room in range(4):
        with filling(house, room):
            backlog.clear()
            assert "Hello." in house.ann.type("hi")
        assert list(Deadline.objects.values()) == deadlines
        outage.current = None
    with filling(house):
        backlog.clear()
    for _ in range(2):
        recovery.attempt()
        backlog.clear()
    assert house.ann.heard().count("Payday") == 2
    assert house.ann.sheet.balance == balance + 400_00


def test_a_login_is_refused_whole_and_leaves_the_first_connection_playing(house):
    ann, first = house.ann, house.ann.session
    before = stored(), remembered()
    for room in itertools.count():
        with filling(house, room) as disk:
            reply = flat(ann.log_in())
        if not disk.refused:
            break
        assert reply.startswith(REFUSED), room
        assert (ann.session.logged_in, ann.session.account) == (False, None)
        del evennia.SESSION_HANDLER[ann.session.sessid]
        assert (stored(), remembered()) == before, room
        assert first.puppet is ann.body
    assert "You become Ann" in reply
    assert not outage.owed


@pytest.mark.parametrize("leave", [lambda ann: ann.log_out(), lambda ann: ann.type("quit")])
def test_a_logout_is_stored_once_it_can_be(house, leave):
    with filling(house):
        leave(house.ann)
        assert "Still here" in house.bob.type("say Still here.")
    recovery.attempt()
    assert house.bob.heard().count("Ann has left the game") == 1
    assert house.ann.body.location is None
    assert house.ann.sheet.seen_at
    assert "Parlor" in house.ann.log_in()


def test_work_that_fails_after_a_commit_is_done_when_the_outage_ends(house):
    body = house.ann.body
    with filling(house), schedule.acting(body, "grows"):
        recording.after_commit(lambda: body.attributes.add("desc", "Tall."))
    assert body.db.desc == "Short."
    recovery.attempt()
    assert body.db.desc == "Tall."


def test_an_error_that_spoils_the_transaction_is_not_passed_off_as_success(house, monkeypatch):
    def at_get(self, getter, **options):
        with suppress(KeyError), transaction.atomic(savepoint=False):
            raise KeyError

    monkeypatch.setattr(type(ObjectDB.objects.get(db_key="lamp")), "at_get", at_get)
    before = stored(), remembered()
    with house.expecting_errors():
        assert house.ann.type("get lamp").startswith("The game made a mistake")
    assert (stored(), remembered()) == before
    assert not outage.current


def test_a_refused_change_leaves_a_rooms_people_in_their_order(house):
    for line in ("down", "up"):
        house.ann.type(line)
    house.admin.heard()
    before = house.admin.type("look")
    assert before.index("Bob") < before.index("Ann")
    with filling(house):
        assert REFUSED in house.admin.type("@destroy/force lamp")
    house.admin.heard()
    assert house.admin.type("look") == before
