"""Nothing that is written in the pose box and not sent can be lost."""

import random

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD

pytestmark = [pytest.mark.live, pytest.mark.slow]
expect.set_options(timeout=20_000)

# The real page and composer, with the game's part played by the test.
MAIN = """
import { Composer } from "./composer.js";
window.sent = [];
window.composer = new Composer((line) => !window.down && sent.push(line) > 0);
window.logIn = (name = "Ann") => {
  composer.belongTo(name);
  composer.completion.words = { commands: ["+roll", "+rolls"], traits: ["Dexterity", "Destiny"] };
};
logIn();
"""
# All that a player can get at: the box, the shelf, and the history by its button.
WITHIN_REACH = """() => {
  const box = document.getElementById("line");
  const [earlier, later] = ["earlier", "later"].map((id) => document.getElementById(id));
  const found = [box.value];
  while (!later.hidden) later.click();
  for (found.push(box.value); !earlier.disabled; found.push(box.value)) earlier.click();
  while (!later.hidden) later.click();
  for (let left = document.querySelectorAll("#unsent .take").length; left; left--) {
    [...document.querySelectorAll("#unsent .take")].at(-1).click();
    found.push(box.value);
  }
  return found.join(" ");
}"""
KEYS = ["ArrowUp"] * 4 + ["ArrowDown"] * 2
KEYS += ["ArrowLeft", "Home", "End", "Control+Home", "PageUp", "Escape", "Tab", "Enter"]
LONG = ":takes a long while over a pose, which it would be a great pity to lose to one stray key."


def opened(context):
    tab = context.new_page()
    tab.on("pageerror", lambda error: pytest.fail(error.stack))
    tab.route("**/client/main.js", lambda to: to.fulfill(body=MAIN, content_type="text/javascript"))
    tab.goto("/webclient/")
    tab.focus("#line")
    return tab


@pytest.fixture
def tab(page):
    return opened(page.context)


def write(tab, text):
    """At the end, so that no earlier word is split."""
    tab.focus("#line")
    tab.keyboard.press("Control+End")
    tab.keyboard.insert_text(text)


def tap(tab, selector, chance):
    if count := tab.locator(selector).count():
        tab.locator(selector).nth(chance.randrange(count)).dispatch_event("click")


def stray(tab, chance, word):
    """Do one thing at random, and say whether it wrote the word."""
    tab.focus("#line")
    match chance.choice(["write"] * 5 + ["key"] * 8 + [*range(11)]):
        case "write":
            write(tab, f" {word}{chance.choice(['', '', LONG, chr(10)])}")
            return True
        case "key":
            tab.keyboard.press(chance.choice(KEYS))
        case 0:
            tab.keyboard.press("Control+a")
            tab.keyboard.press(chance.choice(["x", "Backspace", "Shift+Enter", "Control+x"]))
        case 1:
            tab.evaluate(
                "line => composer.handBack(line)", f":{word}%r{chance.choice(['.', LONG])}"
            )
            tab.keyboard.press(chance.choice(["Shift", "Shift", "Escape"]))
            return True
        case 2:
            tap(tab, "#unsent button", chance)
        case 3:
            tap(tab, "#earlier, #later", chance)
        case 4:
            tab.keyboard.press("Control+Home")
            tab.keyboard.type("+ro")
            tab.keyboard.press(chance.choice(["Control+End", "Shift+End", "Shift"]))
            tab.keyboard.press("Tab")
        case 5:
            tab.reload()
        case 6:
            tab.evaluate(
                "quitting => { composer.disown(quitting); logIn(); }", chance.random() < 0.5
            )
        case 7:
            tab.evaluate("composer.disown(false); logIn('Bob'); composer.disown(false); logIn()")
        case 8:
            tab.evaluate("window.down = !window.down")
        case 9:
            tab.keyboard.press("ArrowUp")
            write(tab, " x")
        case 10:
            tab.keyboard.press("Control+a")
            tab.keyboard.insert_text(word)
            return True
    return False


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20))]
)
def test_no_keys_taps_reloads_tabs_or_logouts_lose_a_word(page, seed):
    chance, words = random.Random(seed), []
    tabs = [opened(page.context), opened(page.context)]
    for step in range(120):
        if stray(tabs[chance.random() < 0.3], chance, word := f"w{step}w"):
            words.append(word)
    # What was sent is in the history too.
    within_reach = " ".join(tab.evaluate(WITHIN_REACH) for tab in tabs)
    assert len(words) > 15
    assert [word for word in words if word not in within_reach] == []


def test_a_refused_line_gives_way_to_the_next_and_is_never_mixed_in(tab):
    box, shelf = tab.locator("#line"), tab.locator("#unsent .take")
    tab.evaluate("composer.handBack('+roll dexterty')")
    expect(box).to_have_value("+roll dexterty")
    tab.keyboard.type("look\n")
    assert tab.evaluate("sent") == ["look"]

    written = f"{LONG}\nIt has a %r of its own."
    write(tab, written)
    tab.keyboard.press("Enter")
    tab.evaluate("composer.handBack(sent.at(-1))")
    expect(box).to_have_value(written)
    tab.keyboard.type("n")
    tab.evaluate("composer.handBack('+buy rifle')")
    tab.evaluate("composer.handBack('password old=secret')")
    expect(box).to_have_value("n")
    expect(shelf).to_contain_text(["+buy rifle", ":takes a long"])
    expect(shelf).to_have_count(2)
    shelf.last.click()
    expect(box).to_have_value(written)


def test_no_slip_of_a_password_is_stored_but_a_pose_that_begins_alike_is(tab):
    slips = ["conect Ann hush", "login Ann hush", "passowrd hush=hush2", "psasword hush=hush2"]
    poses = [f"Create a diversion, she thinks. {LONG * 4}", "pose writes 2+2=5."]
    for line in slips + poses:
        tab.fill("#line", line)
        tab.keyboard.press("Enter")
    assert tab.evaluate("JSON.parse(sessionStorage['history:Ann'])") == poses


def test_the_draft_of_release_0_1_0_is_taken_up(tab):
    tab.evaluate(
        "localStorage['draft:Bob'] = '\":is halfway\"'; composer.disown(false); logIn('Bob')"
    )
    expect(tab.locator("#line")).to_have_value(":is halfway")


def test_a_phone_has_history_and_poses_its_prose_with_a_tap(browser, game):
    game.create("Tam").close()
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    with browser.new_context(base_url=game.url, **phone) as context:
        page = context.new_page()
        page.goto("/webclient/")
        page.get_by_label("Name").fill("Tam")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").tap()
        expect(page.locator("#character")).to_contain_text("Tam")
        box = page.locator("#line")
        box.fill("Quit stalling, he thinks.")
        page.get_by_role("button", name="Send").tap()
        page.get_by_role("button", name="Pose: Quit stalling").tap()
        expect(page.locator(".message.emit")).to_have_text("Quit stalling, he thinks.")
        expect(box).to_have_value("")
        box.fill(":is halfway")
        page.get_by_label("Earlier line").tap()
        expect(box).to_have_value("Quit stalling, he thinks.")
        expect(page.locator("#unsent")).to_contain_text(":is halfway")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.get_by_label("Later line").tap()
        expect(box).to_have_value(":is halfway")
