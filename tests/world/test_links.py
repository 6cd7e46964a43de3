"""Relations to many: rows in the database, and one value in the code and the journal."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from evennia.utils import create

from harness.table import flat
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel import schedule
from maple_shade.world.models import Area, Change, Entry, Fight


@pytest.fixture
def fight(table):
    table.st.type(f"+combat/start {table.ann.name}, {table.bob.name}")
    return Fight.objects.get()


def test_a_change_is_journaled_as_a_list_and_undone(table, fight):
    ann, bob, cal = (player.sheet.pk for player in (table.ann, table.bob, table.cal))
    before = table.snapshot(records=False)
    table.cal.type("+combat/join")
    change = Change.objects.filter(table="fight").latest("id")
    assert change.before["fighter_ids"] == [ann, bob]
    assert change.after["fighter_ids"] == [ann, bob, cal]
    assert Fight.linked_to(cal, Fight.fighter_ids) == [fight]
    table.st.type("+undo")
    assert Fight.linked_to(cal, Fight.fighter_ids) == []
    assert table.snapshot(records=False) == before


def test_links_are_as_they_were_after_a_part_of_an_action_fails(table, fight):
    def agree_and_fail():
        with schedule.acting(table.ann.body, "a part"):
            held.change(for_ending=[table.ann.sheet.pk])
            raise Refusal("No.")

    with schedule.happening(table.room, "the whole"):
        held = Fight.objects.get()
        with pytest.raises(Refusal):
            agree_and_fail()
        assert held.for_ending == Fight.linked_to(table.ann.sheet.pk, Fight.for_ending) == []
        held.change(for_ending=[table.ann.sheet.pk])
    assert Fight.objects.get().for_ending == [table.ann.sheet.pk]


def test_an_undo_brings_back_a_row_whose_room_is_gone(table, client):
    shed = create.create_object(type(table.room), key="Shed", nohome=True)
    room_ids = [shed.id, table.room.id]
    Area(name="Farm", room_ids=room_ids).save()
    table.admin.type("+area/delete Farm")
    entry = Entry.objects.latest("id")
    assert not Area.room_ids.table.objects.exists()
    shed.delete()
    assert "is undone" in table.admin.type(f"+undo {entry.pk}")
    connection.check_constraints()
    area = Area.objects.get()
    assert area.room_ids == room_ids
    assert "Farm" in flat(table.admin.type("+area"))

    client.force_login(table.admin.account)
    page = client.get(f"/admin/maple_shade/area/{area.pk}/change/").text
    assert f"#{room_ids[0]} (deleted), Parlor" in page
    link = Area.room_ids.table.objects.get(target=room_ids[0])
    assert client.get(f"/admin/maple_shade/arearoom/{link.pk}/change/").status_code == 200


def test_one_query_reads_all_of_a_rows_links(table, fight):
    with CaptureQueriesContext(connection) as queries:
        read = fight.room_ids, len(fight.fighter_ids), fight.free_turns, fight.for_ending
    assert read == ([table.room.id], 2, {}, [])
    assert len(queries) == 1
