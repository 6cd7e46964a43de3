"""Switching and retiring characters in the web client and on the site."""

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD
from harness.looking import PHONE, overflows, serious_findings
from harness.web_client import enter

pytestmark = [pytest.mark.live, pytest.mark.slow]
expect.set_options(timeout=20_000)


def test_the_client_follows_the_character_and_the_site_keeps_the_retired(page, game):
    game.create("Ann").close()
    page.set_viewport_size(PHONE)
    page.goto("/webclient/")
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#character")).to_contain_text("Ann")
    enter(page, "+alts/create Zed")
    enter(page, "+alts/play Zed")
    expect(page.locator("#character")).to_contain_text("Zed")
    enter(page, "+roll 3")
    expect(page.locator(".roll-card")).to_contain_text("Zed")

    game.reload()
    page.reload()
    expect(page.locator("#character")).to_contain_text("Zed")
    enter(page, "+retire")
    expect(page.get_by_text("This retires Zed for good")).to_be_visible()
    enter(page, "yes")
    expect(page.locator("#character")).to_contain_text("Ann")
    enter(page, "+retire")
    enter(page, "yes")
    expect(page.locator("#character")).not_to_contain_text("Ann")
    expect(page.locator("#door")).to_be_hidden()

    page.goto("/characters/")
    assert not overflows(page)
    assert not serious_findings(page)
    page.get_by_role("button", name="Read the site as Zed").click()
    page.get_by_role("link", name="Rolls", exact=True).click()
    expect(page.locator("main")).to_contain_text("Zed, 3 dice")
