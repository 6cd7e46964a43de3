"""The game's records in Django's admin."""

import pytest
from django.apps import apps

from maple_shade.world.models import Entry, KeptLine, LedgerLine, Receipt, Sheet


def address(model):
    return f"/admin/maple_shade/{model._meta.model_name}/"


def test_an_admin_can_list_search_and_open_every_table_but_replays(table, client, exorcism):
    table.st.type("+money/grant Ann=5/a find")
    table.ann.type("+roll 3")
    client.force_login(table.admin.account)
    index = client.get("/admin/").text
    for model in apps.get_app_config("maple_shade").get_models():
        if model in (KeptLine, Receipt):
            assert client.get(address(model)).status_code == 404
        elif not model._meta.proxy:
            assert address(model) in index
            assert client.get(f"{address(model)}?q=Ann").status_code == 200
            if row := model.objects.first():
                assert client.get(f"{address(model)}{row.pk}/change/").status_code == 200


@pytest.mark.parametrize("model", [Entry, LedgerLine, Sheet])
def test_not_even_a_superuser_can_change_a_record(table, client, model):
    table.st.type(f"+money/grant {table.ann.name}=5/a find")
    account = table.admin.account
    account.is_superuser = account.is_staff = True
    account.save()
    client.force_login(account)
    row, before = model.objects.first(), table.snapshot()
    for form in ("add/", f"{row.pk}/change/", f"{row.pk}/delete/"):
        assert client.post(f"{address(model)}{form}", {"post": "yes"}).status_code == 403
    client.post(address(model), {"action": "delete_selected", "_selected_action": row.pk})
    assert table.snapshot() == before


def test_players_and_builders_are_turned_away(table, visit):
    for who in (None, table.ann, table.player("Bea", "Builder")):
        for page in ("/admin/", address(Sheet), f"{address(Sheet)}1/change/", "/admin/evennia/"):
            assert "login/" in visit(page, who).url


def test_a_storyteller_reads_sheets_but_not_private_words(table, visit):
    assert table.ann.name in visit(address(Sheet), table.st).text
    private = [
        model
        for model in apps.get_app_config("maple_shade").get_models()
        if model.__module__.endswith(".community") or model.__name__ == "Notice"
    ]
    assert {visit(address(model), table.st).status_code for model in private} == {403}


def test_a_table_is_for_admins_alone_unless_it_says_otherwise(table, visit, monkeypatch):
    assert visit(address(LedgerLine), table.st).status_code == 200
    monkeypatch.delattr(LedgerLine, "storytellers_read")
    assert visit(address(LedgerLine), table.st).status_code == 403
