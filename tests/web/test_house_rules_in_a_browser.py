"""The house rules edited in Chromium, on a phone, beside an admin on telnet."""

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD
from harness.looking import PHONE, overflows, serious_findings

pytestmark = [pytest.mark.live, pytest.mark.slow]
expect.set_options(timeout=20_000)


def test_a_mistake_a_conflict_a_save_and_a_revert(page, game):
    admin, findings, starter = game.connect(), [], game.data.house_rules.read_text()
    admin.type("+gear/give me=knife")

    def press(name, role="button"):
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).click()
        assert not overflows(page), page.url
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            findings.extend(serious_findings(page))

    page.set_viewport_size(PHONE)
    page.goto("/house-rules/")
    page.get_by_label("Name").fill("admin")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    draft = page.get_by_label("The text of the file")
    expect(draft).to_have_value(starter)
    draft.fill(f"{starter}[gear.knife]\nrice = 45\n")
    press("Save")
    expect(page.get_by_role("region", name="1 error to mend")).to_be_focused()
    page.get_by_role("link", name=f"Line {len(starter.splitlines()) + 2}").click()
    page.keyboard.type("p")
    admin.type("+houserule/set tactic_cost=5")
    press("Save")
    expect(page.get_by_role("alert")).to_contain_text("someone changed the file")
    expect(page.get_by_role("region")).to_contain_text("It affects admin.")
    press("Save this")
    expect(page.get_by_role("status")).to_have_text("Version 3 is in force.")
    assert "price = 45 (built in: 30)" in admin.type("+houserule gear.knife")
    assert "tactic_cost = 5" in admin.type("+houserule tactic_cost")

    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    draft.press("#")
    press("Version 1", "link")
    press("Revert to version 1")
    assert game.data.house_rules.read_text() == starter
    assert (asked, findings) == (["beforeunload"], [])
