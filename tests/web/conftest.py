import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from harness.live import running

# Without these Chromium contacts other hosts of its own accord.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# Not for the whole run: while Playwright's event loop lives, Django refuses to use a database.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not installed, so the web client cannot be tried.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def game(browser, tmp_path_factory):
    with running(tmp_path_factory.mktemp("web") / "game") as game:
        yield game


@pytest.fixture
def page(browser, game):
    """A fresh visitor. Asking another host for anything, or a script's error, fails the test."""
    faults = []

    def stay_home(route):
        if route.request.url.startswith(f"{game.url}/"):
            route.continue_()
        else:
            faults.append(f"asked for {route.request.url}")
            route.abort()

    def note_missing_file(response):
        if response.status >= 400 and "/static/" in response.url:
            faults.append(f"missing {response.url}")

    context = browser.new_context(base_url=game.url)
    context.route("**/*", stay_home)
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("response", note_missing_file)
    yield page
    context.close()
    assert faults == []
