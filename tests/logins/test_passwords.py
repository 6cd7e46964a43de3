"""Changing, setting and resetting a password, and the logins that end with it."""

import re
from contextlib import suppress

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Permission
from django.db import DatabaseError, connection
from django.test import Client
from evennia.accounts.accounts import LOGIN_THROTTLE
from evennia.accounts.models import AccountDB
from twisted.logger import formatEvent, globalLogPublisher

from harness.door import connected
from harness.table import PASSWORD, flat
from maple_shade.world.accounts import logins, passwords
from maple_shade.world.kernel import storing

NEW = "salt, iron=and-rowan"
CHANGE = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}


def signed_in(browser):
    return browser.get("/sheet/").status_code == 200


def reset_link(table, name):
    # A link is never wrapped, so it is not held to the width.
    return re.search(r"http://localhost:\d+(/\S+)", table.admin.type(f"+password/reset {name}"))[1]


def test_changing_it_keeps_only_the_connection_that_did(table, dial, browser_of):
    browser = browser_of(table.ann)
    assert "Password changed" in table.ann.type(f"password {PASSWORD} = {NEW}")
    logins.end_the_lapsed()
    assert connected(table.ann)
    assert not signed_in(browser)
    assert "incorrect" in dial().type(f"connect Ann {PASSWORD}")
    assert "You become" in dial().type(f"connect Ann {NEW}")


def test_an_old_password_with_an_equals_sign_goes_in_quotes(table):
    table.ann.type(f"password {PASSWORD}={NEW}")
    assert "Password changed" in table.ann.type(f'@password "{NEW}"="{PASSWORD}"')
    assert table.ann.account.check_password(PASSWORD)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("password", "Something is missing"),
        (f"password {PASSWORD}", "Something is missing"),
        (f"password/{PASSWORD}=x", "no such switch"),
        (f"password wrong={NEW}", "not your old password"),
        (f"password {PASSWORD}=short", "too short"),
        (f"password {PASSWORD}={'long' * 33}", "at most 128"),
        (f'password {PASSWORD}=cannot"be-typed', "double quote"),
        ("+password/reset Bob", "Only an admin"),
    ],
)
def test_a_bad_change_is_refused_and_not_repeated(table, dial, line, why):
    bob, reply = table.bob, flat(table.ann.type(line))
    assert why in reply
    assert PASSWORD not in reply
    assert table.ann.account.check_password(PASSWORD)
    assert connected(bob)


def test_guesses_at_the_old_password_are_limited(table, dial, browser_of, monkeypatch):
    monkeypatch.setattr(LOGIN_THROTTLE, "limit", 2)
    browser = browser_of(table.ann)
    for _ in range(2):
        table.ann.type(f"password wrong={NEW}")
        browser.post("/auth/password/", CHANGE | {"old_password": "wrong"})
    assert "Too many" in table.ann.type(f"password {PASSWORD}={NEW}")
    assert "Too many" in browser.post("/auth/password/", CHANGE).text


def test_an_admin_setting_it_ends_every_login_and_tells_nobody(table, browser_of):
    cal, browser = table.cal, browser_of(table.cal)
    told = table.admin.type(f"userpassword Cal={NEW}")
    assert "Cal has a new password" in told
    heard = cal.heard()
    assert "[Login] This account's password has been changed" in heard
    assert "rowan" not in told + heard
    assert not connected(cal)
    assert not signed_in(browser)
    assert cal.account.check_password(NEW)


def test_no_password_reaches_the_log_or_the_tables(table, dial, monkeypatch):
    ann, admin, logged = table.ann, table.admin, []

    def note(event):
        logged.append(formatEvent(event))

    globalLogPublisher.addObserver(note)
    try:
        said = [
            dial().type(f"conect Ann {PASSWORD}", f"connect {PASSWORD} Ann", PASSWORD),
            dial().type(f"create Dee {PASSWORD}", PASSWORD, f"create Dee {PASSWORD}", "y"),
            ann.type(f"pasword {PASSWORD}={NEW}"),
            ann.type(f"connect Ann {PASSWORD}"),
            admin.type(f"userpassword {PASSWORD}=Ann"),
        ]
        monkeypatch.setattr(passwords, "store", lambda *_: 1 / 0)
        with table.expecting_errors():
            said.append(ann.type(f"password {PASSWORD}={NEW}"))
    finally:
        globalLogPublisher.removeObserver(note)
    assert "made a mistake" in said[-1]
    assert "Authentication Failure" in str(logged)
    assert not re.search("harbor|rowan", str([said, logged, table.snapshot()]))


@pytest.mark.parametrize("line", [f"userpassword {{}}={NEW}", "+password/reset {}", "boot {}"])
def test_an_admin_cannot_touch_an_account_that_outranks_theirs(table, dev, line):
    owner, clerk = table.player("Owner", "Developer"), table.player("Clerk")
    owner.account.is_superuser = clerk.account.is_staff = True
    for senior in (dev, owner, clerk):
        assert "outranks you" in table.admin.type(line.format(senior.name))
        assert connected(senior)
        assert senior.account.check_password(PASSWORD)
    assert "outranks" not in owner.type(line.format("Dev"))
    assert not connected(dev)


def test_a_helper_who_may_set_passwords_cannot_set_a_storytellers(table):
    helper, ann, st = table.player("Hal", "newpassword"), table.ann, table.st
    assert "outranks you" in helper.type(f"userpassword {st.name}={NEW}")
    assert "new password" in helper.type(f"userpassword {ann.name}={NEW}")


def test_a_senior_cannot_be_made_to_set_it(table, dev):
    dev.body.execute_cmd(f"userpassword Dev={NEW}")
    assert "types it for themselves" in dev.heard()
    assert dev.account.check_password(PASSWORD)


def test_a_reset_ends_the_password_and_its_link_works_once(table, dial, browser_of):
    browser = browser_of(table.ann)
    stale, link = reset_link(table, "Ann"), reset_link(table, "ann")
    assert not connected(table.ann)
    assert not signed_in(browser)
    assert "incorrect" in dial().type(f"connect Ann {PASSWORD}")
    assert "no longer works" in browser.get(stale, follow=True).text
    form = browser.get(link).url
    assert "too short" in browser.post(form, {"new_password1": "x", "new_password2": "x"}).text
    assert "Your password is set" in browser.post(form, CHANGE, follow=True).text
    assert "no longer works" in Client().get(link, follow=True).text
    assert "You become" in dial().type(f"connect Ann {NEW}")


def test_a_reset_link_expires(table, client, settings):
    link = reset_link(table, table.ann.name)
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert "no longer works" in client.get(link, follow=True).text


def test_a_reset_link_leads_through_the_proxy(table, settings):
    settings.WEBSOCKET_CLIENT_URL = "wss://mush.example.org/ws"
    reply = table.admin.type(f"+password/reset {table.ann.name}")
    assert "\nhttps://mush.example.org/auth/reset/" in reply


@pytest.mark.parametrize(
    "page", ["/auth/password/", "/admin/password_change/", "/admin/evennia/password_change/"]
)
def test_changing_it_on_the_site_keeps_only_that_browser(table, browser_of, page):
    table.admin.account.is_staff = True
    here, elsewhere = browser_of(table.admin), browser_of(table.admin)
    assert here.post(page, CHANGE).status_code == 302
    logins.end_the_lapsed()
    assert (signed_in(here), signed_in(elsewhere), connected(table.admin)) == (True, False, False)


def test_djangos_admin_ends_logins_and_minds_rank(table, dev, browser_of):
    table.admin.account.is_staff = True
    table.admin.account.user_permissions.add(Permission.objects.get(codename="change_accountdb"))
    browser, form = browser_of(table.admin), {"password1": NEW, "password2": NEW}
    for player, status in ((table.ann, 302), (dev, 403)):
        page = f"/admin/evennia/accounts/accountdb/{player.account.pk}/password/"
        assert browser.post(page, form).status_code == status
    logins.end_the_lapsed()
    assert (connected(table.ann), connected(dev)) == (False, True)


def test_a_change_by_another_process_is_never_written_over(table, dial, browser_of):
    browser, account = browser_of(table.ann), table.ann.account
    AccountDB.objects.filter(pk=account.pk).update(password=make_password(NEW))
    account.save()
    account.save(update_fields=["password"])
    logins.end_the_lapsed()
    assert not connected(table.ann)
    assert not signed_in(browser)
    assert "incorrect" in dial().type(f"connect Ann {PASSWORD}")
    assert "You become" in dial().type(f"connect Ann {NEW}")


def test_a_change_that_could_not_be_stored_is_not_stored_later(table):
    def failing(execute, sql, *rest):
        if sql.startswith('UPDATE "accounts_accountdb"'):
            raise DatabaseError("It broke.")
        return execute(sql, *rest)

    ann = table.ann
    with table.expecting_errors(), connection.execute_wrapper(failing):
        assert "made a mistake" in ann.type(f"password {PASSWORD}={NEW}")
    ann.account.save()
    assert ann.account.check_password(PASSWORD)


def test_a_password_that_a_rollback_read_is_never_written_back(table):
    account, row = table.ann.account, AccountDB.objects.filter(username="Ann")
    row.update(password=make_password("in between"))
    with suppress(KeyError), storing.all_or_nothing():
        account.save()
        raise KeyError
    row.update(password=make_password(NEW))
    account.save()
    assert account.check_password(NEW)


def test_a_connection_from_before_an_upgrade_stays_until_the_next_change(table):
    delattr(table.ann.session, logins.STAMP)
    logins.end_the_lapsed()
    assert connected(table.ann)
    table.admin.type(f"userpassword Ann={NEW}")
    assert not connected(table.ann)


def test_the_sign_in_page_says_what_to_do_about_a_forgotten_password(table, client):
    for page in ("/auth/login/", "/webclient/"):
        assert "Forgot your password?" in client.get(page).text
