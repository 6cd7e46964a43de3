"""A write to the game's state is journaled, or else refused."""

import pytest
from django.apps import apps

from maple_shade.world.models import Fight, Journaled, Sheet
from maple_shade.world.models.guard import JournalBypassed
from maple_shade.world.models.links import Link

JOURNALED = [
    model
    for model in apps.get_app_config("maple_shade").get_models()
    if issubclass(model, Journaled | Link)
]


@pytest.mark.django_db
@pytest.mark.parametrize("model", JOURNALED)
def test_no_journaled_table_takes_a_write_that_skips_its_rows(model):
    for write in (
        lambda: model.objects.update(id=1),
        lambda: model.objects.filter(id=1).delete(),
        lambda: model.objects.bulk_create([model()]),
        lambda: model().save(update_fields=[]),
    ):
        with pytest.raises(JournalBypassed):
            write()


def test_nor_does_a_relation_or_a_bulk_update(table):
    sheet = table.ann.sheet
    with pytest.raises(JournalBypassed):
        sheet.ledger.update(cents=1)
    with pytest.raises(JournalBypassed):
        Sheet.objects.bulk_update([sheet], ["beats"])


def test_a_link_is_written_only_with_its_owner(table):
    table.st.type(f"+combat/start {table.ann.name}, {table.bob.name}")
    link = Fight.fighter_ids.table.objects.first()
    for write in (link.save, link.delete):
        with pytest.raises(JournalBypassed):
            write()


def test_a_write_outside_any_action_fails_whichever_test_causes_it(table, monkeypatch):
    from maple_shade.commands.rolls.dice import CmdRoll

    ann = table.ann
    monkeypatch.setattr(CmdRoll, "func", lambda command: ann.sheet.change(beats=1))
    with pytest.raises(AssertionError, match="A sheet was written outside any action"):
        ann.type("+roll 1")
