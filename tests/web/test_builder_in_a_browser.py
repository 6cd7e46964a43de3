"""The character builder in Chromium, beside the same player on telnet."""

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD
from harness.looking import PHONE, overflows, serious_findings

pytestmark = [pytest.mark.live, pytest.mark.slow]
expect.set_options(timeout=20_000)
PAGE = "/sheet/build/"


def sign_in(page, name, address=PAGE):
    page.goto(address)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def dot(page, trait, rating):
    group = page.get_by_role("radiogroup", name=trait).first
    return group.get_by_role("radio", name=str(rating), exact=True)


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def looks_right(page):
    assert not overflows(page)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert serious_findings(page) == []


def test_a_werewolf_is_built_on_a_phone_and_approved(page, game):
    ann = game.create("Ann")
    page.set_viewport_size(PHONE)
    sign_in(page, "Ann")
    for name in ("Werewolf", "Ahroun", "Fianna"):
        page.get_by_role("radio", name=name).first.check()
    expect(dot(page, "Rage", 5)).to_be_checked()

    dot(page, "Strength", 1).focus()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("status")).to_contain_text("Physical: 4 of 7 left.")
    expect(dot(page, "Strength", 4)).to_be_focused()
    dot(page, "Strength", 4).click()
    expect(page.get_by_role("status")).to_contain_text("Physical: 5 of 7 left.")

    page.get_by_label("One that is not listed").fill("Quiet Paws")
    page.get_by_role("checkbox", name="Lucky").check()
    saved(page)
    page.get_by_label("One that is not listed").press("Enter")
    expect(page.get_by_text("Quiet Paws, level 1")).to_be_visible()
    expect(page.get_by_label("One that is not listed")).to_have_value("")
    page.get_by_label("Written background").fill("She ran from the hills.")
    looks_right(page)
    page.get_by_role("button", name="Submit for approval").dblclick()
    expect(page.locator("#submitted")).to_be_visible()
    assert "She ran from the hills." in ann.type("+bg")
    assert "Lucky" in ann.type("+sheet")

    saved(page)
    page.context.clear_cookies()
    sign_in(page, "admin", "/approvals/")
    looks_right(page)
    page.get_by_role("link", name="Ann").click()
    expect(page.get_by_text("She ran from the hills.")).to_be_visible()
    looks_right(page)
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_role("status")).to_have_text("Ann's sheet is approved.")
    ann.expect("Ann is approved")


def test_a_bad_link_and_another_window_lose_nothing(page, game):
    bob = game.create("Bob")
    sign_in(page, "Bob")
    story = page.get_by_label("Written background")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(f"**{PAGE}", lose_the_answer)
    dot(page, "Wits", 3).click()
    expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    dot(page, "Wits", 4).click()
    dot(page, "Brawl", 2).click()
    page.unroute(f"**{PAGE}")
    saved(page)
    expect(dot(page, "Wits", 4)).to_be_checked()
    assert "Brawl 2" in bob.type("+prove brawl")

    story.fill("Written on the site.")
    bob.type("+bg/set Written by telnet.")
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator("#clash")).to_contain_text("Written by telnet.")
    expect(story).to_have_value("Written on the site.")
    looks_right(page)
    page.get_by_role("button", name="Save mine in its place").click()
    saved(page)
    assert "Written on the site." in bob.type("+bg")

    page.context.clear_cookies()
    story.fill("Written while signed out.")
    story.blur()
    expect(page.get_by_label("Copy it")).to_have_value("Written while signed out.")


def test_a_ready_made_asks_first_and_a_change_of_creature_strands_nothing(page, game):
    cal = game.create("Cal")
    cal.type("+stat creature=vampire, clan=Brujah, potence=2")
    sign_in(page, "Cal")
    page.get_by_role("radio", name="Werewolf").check()
    expect(page.locator("#left-over")).to_contain_text("Potence 2")
    page.get_by_text("Start from a ready-made character").click()
    page.get_by_role("button", name="Take the veteran").click()
    expect(page.get_by_role("button", name="Replace it with the veteran")).to_be_focused()
    looks_right(page)
    page.keyboard.press("Enter")
    expect(dot(page, "Firearms", 3)).to_be_checked()
    expect(page.locator("#left-over")).to_have_count(0)
