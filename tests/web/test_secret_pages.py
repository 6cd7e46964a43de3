"""The site's pages of secrets and of staff notes."""

import pytest

from harness.live import PASSWORD
from harness.looking import PHONE, overflows, serious_findings
from maple_shade.world.models import Secret, StaffNote

WRITTEN = {"title": "Mill <b>fire", "draft": "100%r true.\r\nThe mayor set it.", "names": "Ann"}


@pytest.fixture
def desk(table, tab):
    table.ann, table.bob  # noqa: B018
    desk = tab(table.st, "/secrets/all/")
    assert "You tell" in desk.send(fields=WRITTEN)
    return desk


def test_it_is_written_once_read_and_shared(table, tab, desk):
    assert "done already" in desk.send_again()
    assert "100%r true.\nThe mayor set it." in table.ann.type("+secrets mill")
    own = tab(table.ann, "/secrets/")
    assert "Mill <b>fire From Sam (storyteller)" in own.words
    assert 'No character "Zed"' in own.send(fields={"names": "Zed"})
    assert "You know no secret" in own.send(fields={"title": "Other", "names": "Bob"})
    table.bob.log_out()
    assert "with Bob" in own.send(fields={"names": "Bob"})
    assert "Bob (not yet read) Ann" in tab(table.st, "/secrets/all/").words
    assert "New From Ann" in tab(table.bob, "/secrets/").words
    assert "unread secret" not in table.bob.log_in()
    assert "No secret fits" in tab(table.st, f"/secrets/all/?knower={table.st.sheet.pk}").words


def test_a_refusal_keeps_the_draft_and_writes_nothing(table, desk):
    assert "Zed" in desk.send(fields={**WRITTEN, "title": "Other", "names": "Zed"})
    assert desk.form.values["draft"] == WRITTEN["draft"]
    assert "no = in it" in desk.send(fields={"title": "a=b", "names": ""})
    assert "at most 8,000" in desk.send(fields={"title": "Long", "draft": "x" * 8001})
    assert Secret.objects.count() == 1


def test_a_storyteller_changes_one(table, tab, desk):
    table.st.type("+entity/create Shade=kind ghost, rank 1, bane salt")
    page = tab(table.st, f"/secrets/all/{Secret.objects.get().pk}/")
    shade = {"sheet": page.form.options["sheet"][0]}
    page.send("attach", {**shade, "successes": "4"})
    assert "4 successes on Shade" in table.st.type("+secret mill")
    assert "no longer uncovers" in page.send("detach", shade)
    assert "to Bob" in page.send("tell", {"names": "Bob"})
    assert "forgotten by Ann" in page.send("forget", {"sheet": str(table.ann.sheet.pk)})
    table.st.type("+secret/edit mill=Lightning.")
    assert "changed it while you wrote" in page.send("edit", {"draft": "Arson."})
    assert "It is saved" in page.send("edit")
    assert "Arson." in table.bob.type("+secrets mill")
    assert "is deleted" in page.send("delete")
    assert "no such secret" in page.send_again()


def test_notes_are_added_and_removed(table, tab, client):
    client.force_login(table.st.account)
    address = f"/notes/{table.ann.sheet.pk}/"
    assert client.get("/notes/?name=an").url == address
    page = tab(table.st, address)
    assert "Owes <i>me" in page.send(fields={"draft": "Owes <i>me"})
    page.send_again()
    note = StaffNote.objects.get()
    client.post(address, {"ticket": "t", "remove": note.pk})
    assert "no notes" in table.st.type("+note Ann")


@pytest.mark.parametrize("permission", ["Player", "Builder"])
def test_nobody_else_reads_or_writes_the_storytellers_pages(table, desk, client, permission):
    client.force_login(table.player("Pat", permission).account)
    number, before = Secret.objects.get().pk, table.snapshot()
    sent = {**WRITTEN, "title": "Mine", "names": "Pat", "do": "tell", "ticket": "t"}
    answers = [
        answer
        for address in (
            "secrets/all",
            f"secrets/all/{number}",
            "secrets/all/999",
            "notes",
            "notes/1",
        )
        for answer in (client.get(f"/{address}/"), client.post(f"/{address}/", sent))
    ]
    assert len({(one.status_code, one.text.partition("<main")[2]) for one in answers}) == 1
    assert (answers[0].status_code, table.snapshot()) == (403, before)


@pytest.mark.live
@pytest.mark.slow
def test_from_a_phone_to_telnet_and_across_a_reload(page, game):
    admin, ann, bob, findings = game.connect(), game.create("Ann"), game.create("Bob"), []

    def press(name, role="button"):
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).click()
        assert not overflows(page), page.url
        findings.extend(serious_findings(page))

    page.set_viewport_size(PHONE)
    page.goto("/secrets/all/")
    page.get_by_label("Name").fill("admin")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Title").fill("Mill fire")
    page.get_by_label("The secret").fill("The mayor set it.")
    page.get_by_label("Names to tell").fill("Ann, admin")
    press("Write")
    ann.expect("The mayor set it.")
    admin.type("+faction/create Lantern=secret")
    admin.type("+faction/add Lantern=Ann, Bob")
    ann.type("+secrets/share mill=Bob")
    ann.type("channel Lantern=Read it.")
    bob.expect(r"\[Faction: Lantern\] Ann: Read it.")
    game.reload()
    assert "Ann: Read it." in bob.type("+chat/history")
    press("Mill fire", "link")
    assert "Bob\tAnn" in page.get_by_role("table").inner_text()
    press("Who knows what", "link")
    press("What your character knows", "link")
    press("Staff notes", "link")
    page.get_by_label("Character", exact=True).fill("Ann")
    press("Read or add notes")
    page.get_by_label("A new note").fill("Talks.")
    press("Add")
    assert "Talks." in admin.type("+note Ann")
    assert findings == []
