"""The login screen, leaving, and taking up a character."""

from random import Random

import pytest
from evennia.accounts.models import AccountDB
from speed.garbling import noise

from harness.door import connected
from harness.table import PASSWORD, flat


def names():
    return set(AccountDB.objects.values_list("username", flat=True))


@pytest.mark.parametrize("answer", ["y", "YES", ""])
def test_a_script_can_create_and_connect_without_waiting(dial, answer):
    said = dial().type(f"create Dee {PASSWORD}", answer, f"connect Dee {PASSWORD}")
    assert said.index("[Y]") < said.index("created") < said.index("You become")
    assert PASSWORD not in said


def test_mending_a_typo_does_not_create_the_typo(dial):
    caller = dial()
    caller.type(f"create Dde {PASSWORD}")
    said = caller.type(f"create Dee {PASSWORD}")
    assert said == "The account 'Dde' was not made. Make an account named 'Dee'? [Y]/N"
    caller.type("y")
    for answer in ("n", "yikes", "help"):
        assert "not made" in caller.type(f"create Eve {PASSWORD}", answer)
    assert names() == {"Dee"}


def test_a_name_with_spaces_wants_quotes(dial):
    assert "All that follows Ann will be your password" in dial().type(f"cr Ann Lee {PASSWORD}")
    assert 'connect "Ann Lee"' in dial().type(f'create "Ann Lee" {PASSWORD}', "y")
    assert "You become Ann Lee" in dial().type(f'co "ann lee" "{PASSWORD}"')


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("create Dee", "create <name> <password>"),
        (f"create ann {PASSWORD}", "taken"),
        (f"create {'D' * 31} {PASSWORD}", "2 to 30"),
        (f"create {'D' * 7000} {PASSWORD}", "too long"),
        ("create Dee password", "too common"),
        (f"create Dee {'x' * 7000}", "at most 128"),
        ("connect", "connect <name> <password>"),
        ("connect A\0n x", "control characters"),
        ("connect guest", "not enabled"),
        ("encoding punycode", "cannot use"),
        ("encoding hex", "cannot use"),
        ("encoding |r\0", "cannot use"),
        ("encoding latin-1", "was changed"),
        ("help", "Forgot your password?"),
    ],
)
def test_a_line_is_answered_with_no_question(table, dial, line, why):
    assert table.ann
    said = dial().type(line)
    assert why in said
    assert "[Y]" not in said


def test_of_two_who_want_one_name_the_first_to_agree_gets_it(dial):
    first, second = dial(), dial()
    for caller in (first, second):
        caller.type(f"create Dee {PASSWORD}")
    assert "was created" in first.type("y")
    assert "taken" in second.type("y")


def test_registration_can_be_closed(dial, settings):
    settings.NEW_ACCOUNT_REGISTRATION_ENABLED = False
    assert "disabled" in dial().type(f"create Dee {PASSWORD}")
    assert "disabled" in dial().call("create_account", name="Dee", password=PASSWORD)


@pytest.mark.parametrize("function", ["login", "create_account"])
@pytest.mark.parametrize("given", [None, 7, ["Dee"], " ", "x" * 9000, "\ud800"])
def test_a_form_that_is_not_text_is_refused(table, dial, function, given):
    assert dial().call(function, name=given, password=PASSWORD)
    assert dial().call(function, name=table.ann.name, password=given)
    assert names() == {"Ann"}
    assert connected(table.ann)


def test_a_browser_creates_and_logs_in_in_one_step_and_quit_signs_it_out(dial, client):
    assert client.get("/webclient/key/").json() != {"key": client.session.session_key}
    tab = dial(protocol="websocket", csessid=client.session.session_key)
    assert "You become Dee" in tab.call("create_account", name="Dee", password=PASSWORD)
    assert client.get("/sheet/").status_code == 200
    assert "Quitting" in tab.type("quit")
    assert client.get("/sheet/").status_code == 302


def test_a_cookie_that_was_known_beforehand_gains_nothing(table, dial, client):
    client.get("/webclient/key/")
    known = client.session.session_key
    client.get("/webclient/key/")
    tab = dial(protocol="websocket", csessid=client.session.session_key)
    tab.call("login", name=table.ann.name, password=PASSWORD)
    assert not dial(protocol="websocket", csessid=known).session.logged_in


@pytest.mark.parametrize(("line", "status"), [("quit", 200), ("QUIT/all", 302)])
def test_only_quit_all_reaches_other_browsers(table, browser_of, line, status):
    browser = browser_of(table.ann)
    table.ann.type(line)
    assert not connected(table.ann)
    assert browser.get("/sheet/").status_code == status


def test_a_refused_puppet_changes_nothing(table):
    ann, admin = table.ann, table.admin
    refused = ann.type(f"@puppet {admin.name}")
    assert refused == ann.type("@puppet Nobody").replace("Nobody", admin.name)
    assert ann.account.db._last_puppet == ann.body


def test_an_account_cannot_play_the_character_that_has_its_number(table):
    ann, bob = table.ann, table.bob
    assert bob.account.id == ann.body.id
    ann.log_out()
    assert "no character" in bob.type("@puppet Ann")


def test_an_account_that_remembers_anothers_character_gets_its_own(table):
    table.ann.account.db._last_puppet = table.admin.body
    table.ann.log_out()
    assert "You become Ann" in table.ann.log_in()


def test_staff_can_take_another_body_and_come_back(table, dev):
    table.ann.log_out()
    assert "You become Ann" in dev.type("@puppet Ann")
    assert "You become Dev" in dev.type("puppet de")


def test_starting_again_with_a_new_character(table):
    ann = table.ann
    for answer in ("", "y", "no"):
        ann.type("chardelete Ann")
        assert ann.type(answer) == "Nobody was retired."
    ann.type("chardelete ann")
    assert "Ann is retired" in ann.type("yes")
    assert "playing no character" in ann.type(f"pasword {PASSWORD}=x")
    ann.log_out()
    assert "+alts/create <name>" in ann.log_in()
    assert flat(ann.type("charcreate |rZ")).startswith('"|rZ" will not do as a name.')
    assert "+alts/play Zed" in ann.type("charcreate Zed=Tall.")
    assert "You become Zed" in ann.type("@puppet Zed")
    assert "Did you mean" in ann.type(f"pasword {PASSWORD}=x")


@pytest.mark.parametrize("seed", range(2))
def test_noise_at_any_door_is_answered_and_logs_no_error(table, dev, dial, client, seed):
    chance, ann = Random(seed), table.ann
    client.force_login(table.bob.account)
    for word in ("connect", "create", "encoding", "help", "y", "") * 4:
        assert dial().type(f"{word} {noise(chance)}x")
    for word in ("password", "+password/reset", "userpassword", "ban", "unban", "boot") * 4:
        assert dev.type(f"{word} {noise(chance)}x{chance.choice('=:')}{noise(chance)}")
    for word in ("charcreate", "chardelete", "@puppet") * 4:
        assert ann.type(f"{word} {noise(chance)}")
    for page in ("/auth/login/", "/auth/password/", "/auth/reset/x/y/") * 4:
        fields = ("username", "password", "old_password", "new_password1", "new_password2", "next")
        assert client.post(page, {name: noise(chance) for name in fields}).status_code == 200
