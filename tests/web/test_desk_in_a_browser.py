"""An evening at the desk, on one live game."""

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD
from harness.looking import PHONE, overflows, serious_findings

pytestmark = [pytest.mark.live, pytest.mark.slow]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def ann(game):
    staff, ann = game.connect(), game.create("Ann")
    game.create("Bob").close()
    staff.type("@tel Ann=here")
    staff.close()
    return ann


def at_the_door(page, name):
    page.goto("/webclient/")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#character")).to_contain_text(name)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def blank(page, label):
    return page.locator("#desk-form").get_by_label(label, exact=True)


def row(page, name):
    return page.locator("#desk tr", has=page.get_by_role("checkbox", name=name, exact=True))


def add(page, name, count):
    button(page, "NPCs").click()
    blank(page, "Template").select_option("thug")
    blank(page, "Name").fill(name)
    blank(page, "How many").fill(str(count))
    button(page, "Add").dblclick()
    expect(row(page, f"{name} {count}")).to_be_visible()


def test_a_storyteller_runs_a_fight_and_loses_nothing_half_done(page, ann):
    at_the_door(page, "admin")
    button(page, "Desk").click()
    add(page, "Thug", 3)
    log = page.get_by_role("log")

    button(page, "Speak").click()
    blank(page, "Words").fill("Nice {one} [place].")
    button(page, "Send it").click()
    expect(page.get_by_role("alert")).to_contain_text("Tick just one")
    page.get_by_role("checkbox", name="Thug 1").focus()
    for key in ("ArrowDown", "Space"):
        page.keyboard.press(key)
    blank(page, "Words").press("End")
    ann.type("+hurt 2l")
    expect(row(page, "Ann")).to_contain_text("Hurt")
    page.keyboard.type(" Yours?")
    page.reload()
    expect(blank(page, "Words")).to_have_value("Nice {one} [place]. Yours?")
    blank(page, "Words").press("Enter")
    ann.expect(r'Thug 2 says, "Nice \{one\} \[place\]. Yours\?"')
    expect(blank(page, "Words")).to_have_value("")

    button(page, "Thug*").click()
    row(page, "Ann").click()
    button(page, "Roll").click()
    blank(page, "Pool").fill("per + alertness")
    button(page, "Roll in secret").click()
    expect(page.locator(".roll-card")).to_have_count(4)
    assert "Roll" not in ann.heard()
    button(page, "Orders").click()
    button(page, "Start a fight").click()
    blank(page, "Target").select_option("Ann")
    button(page, "Declare").click()
    expect(row(page, "Thug 3")).to_contain_text("attack Ann with club")
    expect(row(page, "Thug 4")).to_have_count(0)

    button(page, "Undo").dblclick()
    expect(page.get_by_role("alertdialog")).to_contain_text("Thug 3=attack Ann")
    button(page, "Yes, undo").dblclick()
    expect(page.locator("#desk-last")).to_contain_text("+combat/start")
    expect(button(page, "Undo")).to_be_focused()
    expect(log.get_by_text("is undone")).to_have_count(1)
    page.get_by_label("Details").check()
    for scheme, size in (("dark", page.viewport_size), ("light", PHONE)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        expect(button(page, "End fight")).to_be_enabled()
        assert (serious_findings(page), overflows(page)) == ([], False)
    button(page, "End fight").click()
    button(page, "Yes, end fight").click()
    expect(button(page, "Start a fight")).to_be_visible()


def test_a_runner_has_a_desk_while_the_scene_lasts(page, ann):
    at_the_door(page, "Bob")
    expect(button(page, "Desk")).to_be_hidden()
    line = page.get_by_label("Pose or command")
    line.fill("+scene/start")
    line.press("Enter")
    button(page, "Desk").click()
    add(page, "Goon", 2)
    expect(row(page, "Goon 1")).to_contain_text("Willpower 3/3")
    expect(row(page, "Ann")).to_have_text("Ann")
    row(page, "Ann").click()
    button(page, "Roll").click()
    blank(page, "Pool").fill("stamina")
    button(page, "Ask them to roll").click()
    ann.expect("Bob asks Ann for a roll")
    line.fill("+scene/stop")
    line.press("Enter")
    expect(page.locator("#desk")).to_be_hidden()
    expect(page.locator("#panel")).to_be_visible()
