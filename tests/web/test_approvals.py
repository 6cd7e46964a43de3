"""The storytellers' page of sheets that wait."""

import pytest

from harness.forms import Form


@pytest.fixture
def review(table, tab, eve):
    for line in ("+chargen/take veteran", "+bg/set He came <i>home</i>.", "+chargen/submit"):
        eve.type(line)
    return tab(table.st, f"/approvals/{eve.sheet.pk}/")


def test_a_player_learns_nothing_and_does_nothing(table, eve, review, visit, client):
    assert visit(review.address).status_code == 302
    for player in (table.bob, eve):
        answers = [visit(one, player) for one in ("/approvals/", review.address, "/approvals/999/")]
        answers.append(client.post(review.address, {**review.form.values, "do": "force"}))
        pages = {one.text.partition("<main")[2] for one in answers}
        assert ({one.status_code for one in answers}, len(pages)) == ({403}, 1)
        assert not Form(answers[1].text).buttons
    assert not eve.sheet.approved


def test_the_queue_is_oldest_first(table, eve, tab):
    for player in (table.bob, eve):
        player.type("+chargen/submit")
    words = tab(table.st, "/approvals/").words
    assert "Review (2)" in words
    assert words.rindex("Bob") < words.rindex("Eve")


def test_approving_pays_once_and_tells_the_player(table, eve, review):
    for shown in ("He came <i>home</i>.", "Firearms", "It is within its budget."):
        assert shown in review.words
    assert "Eve's sheet is approved." in review.send("approve")
    assert "Eve is approved, with $" in eve.heard()
    assert "No sheet is waiting" in review.words
    table.st.type("+approve/revoke Eve")
    eve.type("+chargen/submit")
    review.send_again()
    assert not eve.sheet.approved


@pytest.mark.parametrize(
    "change",
    ["+stat brawl=2", "+bg/add He is rich.", "+specialty wits=Quick", "+stat nature=Rebel"],
)
def test_nothing_is_approved_that_changed_since_the_page_was_drawn(eve, review, change):
    eve.type(change)
    assert "it changed while you read" in review.send("force")
    assert "has changed since" in review.words
    assert not eve.sheet.approved
    review.send("approve")
    assert eve.sheet.approved


def test_a_sheet_with_problems_takes_force(table, eve, review):
    eve.type("+stat strength=5, stamina=5")
    review.reload()
    assert "approve" not in review.form.buttons
    assert "over its budget" in review.send("approve")
    assert not eve.sheet.approved
    review.send("force")
    assert eve.sheet.approved
    assert "waives the budget" in table.st.type("+journal Eve")


def test_closing_its_request_gives_the_builder_the_reason(table, eve, review, tab):
    table.st.type("+jobs/close 1=Who is his family?")
    assert "sent it back Who is his family?" in tab(eve, "/sheet/build/").words


def test_sending_back_takes_a_reason_which_the_builder_shows(eve, review, tab):
    assert "Say why" in review.send("reject")
    review.send("reject", {"draft": "Who is his family?\r\nBe 100%thorough."})
    assert "Be 100%thorough." in eve.heard()
    builder = tab(eve, "/sheet/build/")
    assert "sent it back Who is his family?" in builder.words
    assert "his family" not in builder.send("submit")


def test_a_withdrawn_sheet_is_not_approved(eve, review):
    eve.type("+myjobs/close 1")
    assert "not waiting" in review.send("approve", {"draft": "My notes."})
    assert "My notes." in review.words
    assert not eve.sheet.approved
