"""Double clicks, questions, a phone's screen, a wrong clock and void rolls, on one live game."""

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD
from harness.looking import PHONE, overflows, serious_findings
from harness.table import flat
from harness.web_client import enter

pytestmark = [pytest.mark.live, pytest.mark.slow]
expect.set_options(timeout=20_000)

HUNTER = "wp=5, resolve=3, composure=3, occult=3, integrity=8, dex=3, brawl=2, firearms=2"


@pytest.fixture(scope="module")
def staff(game):
    """The admin, in a room with Ann and Bob, whose cell can ward against Shade."""
    staff, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
    ann.type("+cell/create Vigil")
    for line in (
        "@tel Ann=here",
        "@tel Bob=here",
        f"+stat Ann/{HUNTER}",
        f"+stat Bob/{HUNTER}",
        "+cell/add Vigil=Bob",
        "+tactic/grant Vigil=warding",
        "+entity/create Shade=kind ghost, rank 2, power 2, finesse 2, resistance 2, bane salt",
        "+banes/reveal Vigil=Shade",
        "+gear/give Ann=sample of salt",
        "+gear/give Ann=SMG",
        "+npc/create Rocco=thug",
        "+npc/create Vito=thug",
    ):
        staff.type(line)
    ann.close()
    bob.close()
    return staff


def log_in(page):
    page.goto("/webclient/")
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#character")).to_contain_text("Ann")
    return page


@pytest.fixture
def ann(page, staff):
    return log_in(page)


@pytest.fixture
def fight(ann, staff):
    staff.type("+combat/start Ann vs Rocco, Vito")
    yield
    staff.type("+combat/end")
    for wounds in ("7b", "7l"):
        staff.type(f"+heal Ann={wounds}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click_twice(page, name, counted):
    """The second comes once the button is redrawn. A touch screen may not count it as a second."""
    expect(pressed := button(page, name)).to_be_enabled()
    box = pressed.bounding_box()
    handle = pressed.element_handle()
    page.mouse.click(box["x"] + 12, box["y"] + 12)
    page.wait_for_function("button => !button.isConnected", arg=handle)
    page.mouse.down(click_count=counted)
    page.mouse.up(click_count=counted)


@pytest.mark.parametrize("counted", [1, 2])
def test_a_double_click_plays_one_round(ann, staff, fight, counted):
    staff.type("+declare npcs=pass")
    button(ann, "Pass").click()
    click_twice(ann, "Resolve the round", counted)
    expect(button(ann, "Dodge")).to_be_enabled()
    expect(ann.locator("#combat")).to_contain_text("round 2: declaring")
    expect(ann.locator("#combat .you")).to_contain_text("awaited")


def test_a_warding_outlasts_a_double_click_and_cancelling_it_asks(ann, staff):
    enter(ann, "+tactic warding=Shade/apartment")
    click_twice(ann, "Perform Warding", 2)
    question = ann.get_by_role("alertdialog")
    expect(button(ann, "Cancel")).to_be_enabled()
    expect(question).to_be_hidden()
    button(ann, "Cancel").dblclick()
    expect(question).to_contain_text("The time put in is lost")
    expect(button(ann, "No, go back")).to_be_focused()
    expect(button(ann, "Yes, cancel")).to_be_enabled()
    assert serious_findings(ann) == []
    ann.keyboard.press("Escape")
    expect(button(ann, "Cancel")).to_be_focused()
    expect(ann.locator("#tactic")).to_contain_text("The dice are thrown in 10 minutes")
    ann.keyboard.press("Enter")
    ann.keyboard.press("Tab")
    expect(button(ann, "Yes, cancel")).to_be_enabled()
    ann.keyboard.press("Enter")
    expect(ann.get_by_role("log")).to_contain_text("The attempt ends")

    enter(ann, "+tactic warding=Shade/apartment")
    button(ann, "Perform Warding").click()
    expect(ann.locator("#tactic")).to_contain_text("The dice are thrown")
    button(ann, "Cancel").click()
    expect(question).to_be_visible()
    staff.type("+tactic/cancel")
    expect(question).to_be_hidden()


def test_a_phone_shows_every_defense_and_reaches_any_called_shot(ann, staff, fight):
    enter(ann, "+declare wield SMG")
    expect(button(ann, "Resolve the round")).to_be_visible()
    staff.type("+declare npcs=pass")
    button(ann, "Resolve the round").click()
    for width, height in ((390, 844), (360, 640)):
        ann.set_viewport_size({"width": width, "height": height})
        for name in ("Dodge", "Block", "Desperate defense", "Flee", "More"):
            expect(button(ann, name)).to_be_in_viewport(ratio=1)
        assert not overflows(ann)
    ann.get_by_label("Target").select_option("Vito")
    ann.get_by_label("Called shot").select_option("leg")
    button(ann, "More").click()
    expect(burst := button(ann, "Burst Vito with SMG in the leg")).to_be_enabled()
    assert serious_findings(ann) == []
    burst.click()
    expect(ann.locator("#combat .you")).to_contain_text("burst Vito with SMG in the leg")
    expect(ann.get_by_label("Target")).to_be_hidden()
    button(ann, "More").click()
    ann.get_by_label("Target").select_option("Rocco")
    button(ann, "Instead: burst Rocco with SMG in the leg").click()
    expect(ann.locator("#combat .you")).to_contain_text("burst Rocco")
    staff.type("+declare npcs=pass")
    button(ann, "Resolve the round").click()
    ann.locator(".message.combat .citation .cited").last.click()
    expect(ann.locator(".why")).to_contain_text("Faces")
    staff.type("+undo")
    expect(notice := ann.locator(".message", has_text="now void")).to_be_visible()
    expect(notice.locator(".cited")).to_have_count(0)


def test_a_target_that_the_game_never_heard_of_goes_back(ann, staff, fight):
    target = ann.get_by_label("Target")
    chosen = target.input_value()
    target.evaluate("select => select.selectedIndex = 1")
    staff.type("+declare npcs=pass")
    expect(target).to_have_value(chosen)


def test_a_phone_puts_the_panel_away_to_show_what_its_button_did(ann, staff):
    staff.type(
        "+entity/create Wisp=kind spirit, rank 1, power 1, finesse 1, resistance 1, bane iron"
    )
    staff.type("+entity/manifest Wisp=materialized")
    ann.set_viewport_size(PHONE)
    ann.locator("#toggle").click()
    button(ann, "Research Wisp").click()
    expect(ann.locator(".roll-card", has_text="for Research")).to_be_in_viewport()
    expect(ann.locator("#panel")).to_be_hidden()


def test_the_clock_is_the_games_whatever_the_device_says(page, staff):
    page.add_init_script("const now = Date.now; Date.now = () => now() + 9 * 86_400_000")
    staff.type("+time/resume")
    staff.type("+hurt Ann=1l")
    log_in(page)
    expect(page.locator("#timers")).to_contain_text("A wound heals 1 day")
    staff.type("+time/pause")
    staff.type("+heal Ann=1l")


def test_an_undone_roll_is_marked_and_still_is_after_a_reload(ann, staff):
    for dice in (2, 3):
        enter(ann, f"+roll {dice}")
        expect(ann.locator(".roll-card", has_text=f"Ann, {dice} dice")).to_be_visible()
    assert "+roll 3" in flat(staff.type("+undo"))
    for _ in range(2):
        expect(ann.get_by_role("log")).to_contain_text('has undone your "+roll 3"')
        expect(ann.locator(".roll-card", has_text="Ann, 3 dice")).to_contain_text("Void")
        expect(ann.locator(".roll-card", has_text="Ann, 2 dice")).not_to_contain_text("Void")
        assert serious_findings(ann) == []
        ann.reload()
