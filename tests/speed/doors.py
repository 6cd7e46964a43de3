"""The fuzzer's other ways in: the login screen, out-of-band messages and the site's forms."""

import re
from collections.abc import Iterator
from random import Random

import evennia
from django.test import Client
from speed.fuzzer import Fuzzer, Outcome
from speed.garbling import NAMES, changed, noise

from harness.door import Caller, connected
from harness.forms import Form
from harness.table import PASSWORD

_AT_THE_DOOR = [
    *("connect Eve wrong-password", 'connect "Eve" x', f"connect Eve {PASSWORD}", "co guest"),
    *(f"create Gus {PASSWORD}", 'create "Hal Roe" salt-and-iron', "create Ann x", "y", "no"),
    *("look", "help", "info", "screenreader", "encoding latin-1", "encoding/clear", "quit"),
    "option encoding=cp1252",
]
_FOR_AN_ACCOUNT = [
    *(f"password {PASSWORD}={PASSWORD}", "password a=b", "+password/reset Eve", "@puppet Eve"),
    *("charcreate Ivy=Tall.", "chardelete Ivy", "userpassword Nobody=salt-and-iron", "boot Ann"),
    *("boot/sid 99999", "ban Nobody: spam", "ban/ip 192.0.2.*", "bans", "unban 1", "no", "quit"),
    *("nick x $1=help $1", "x look", "who", "look", "help", "@examine Eve", "option"),
]
_OPTIONS = """
    name password screenwidth screenheight client version encoding stop outputfunc_name category
    callback interval raw_string cmdid session get self
""".split()  # noqa: SIM905
_VALUES = ["name", "location", "desc", "commands", "reported_variables", "Maple 1", "41", "test1"]
_VALUES += ["Char 1", "Room 1", "Comm.Channel 1", "HEALTH", "ROOM"]
_PAGES = [
    *("/", "/rules/", "/rules/dice/", "/odds/", "/sheet/", "/ledger/", "/rolls/", "/scenes/"),
    *("/scenes/new/", "/scenes/2/", "/sheet/build/", "/approvals/", "/approvals/1/"),
    *("/scenes/1/", "/scenes/1.txt", "/webclient/key/", "/auth/login/", "/auth/password/"),
    *("/auth/reset/MQ/token/", "/admin/", "/admin/maple_shade/storedroll/"),
    *(
        "/records/",
        "/records/journal/",
        "/records/journal/1/",
        "/records/rolls/",
        "/records/rolls/1/",
    ),
]


class Doors(Fuzzer):
    def play(self, lines: int) -> Iterator[Outcome]:
        self.table.player("Eve").log_out()
        self._stranger = None
        self._browsers = [Client(raise_request_exception=False) for _ in range(3)]
        for browser, player in zip(self._browsers, (self.table.ann, self.table.st), strict=False):
            browser.force_login(player.account)
        self._newcomer, self._builder = (
            self.table.player("Nia"),
            Client(raise_request_exception=False),
        )
        self._builder.force_login(self._newcomer.account)
        ways = [self._at_the_door, self._out_of_band, self._on_the_site, self._making_a_sheet]
        return (self.chance.choice(ways)() for _ in range(lines))

    def _visitor(self) -> Caller:
        if self._stranger and self.chance.random() < 0.1 and connected(self._stranger):
            evennia.SESSION_HANDLER.portal_disconnect(self._stranger.session)
        if not (self._stranger and connected(self._stranger)):
            self._stranger = Caller(self.table)
        return self._stranger

    def _at_the_door(self) -> Outcome:
        visitor = self._visitor()
        account = visitor.session.account
        if account and self.chance.random() < 0.3:
            account.permissions.add("Developer")
        model = self.chance.choice(_FOR_AN_ACCOUNT if account else _AT_THE_DOOR)
        line = changed(self.chance, model, model.partition(" ")[0])
        return self._sent(visitor, line, lambda: visitor.session.data_in(text=[[line], {}]))

    def _out_of_band(self) -> Outcome:
        chance = self.chance
        sender = chance.choice([self._visitor(), self.table.cal])
        name = chance.choice([*sorted(evennia.SESSION_HANDLER.get_inputfuncs()), noise(chance)])
        args = [_json(chance) for _ in range(chance.randrange(3))]
        options = {chance.choice(_OPTIONS): _json(chance) for _ in range(chance.randrange(3))}
        message = {name: [args, options]}
        return self._sent(sender, repr(message), lambda: sender.session.data_in(**message))

    def _sent(self, sender, line: str, send) -> Outcome:
        sender.unread.clear()
        seconds, faults = self.timed(send)
        return Outcome("A client", line, False, False, seconds, faults + self.too_long(sender))

    def _on_the_site(self) -> Outcome:
        chance = self.chance
        browser, page = chance.choice(self._browsers), chance.choice(_PAGES)
        form = browser.get(page).text
        fields = sorted({"page", *re.findall(r'<(?:input|select)[^>]* name="(\w+)"', form)})
        given = {field: _typed(chance) for field in fields if chance.random() < 0.6}
        send = browser.post if 'name="password' in form or "new_password" in form else browser.get
        return self._asked(send, page, given)

    def _making_a_sheet(self) -> Outcome:
        """The builder's form or the review's, with a few fields changed and a button pressed."""
        chance, sheet = self.chance, self._newcomer.sheet
        if sheet.approved:
            self.table.st.type("+approve/revoke Nia")
        browser, page = self._builder, "/sheet/build/"
        if sheet.submitted and chance.random() < 0.5:
            browser, page = self._browsers[1], f"/approvals/{sheet.pk}/"
        form = Form(browser.get(page).text)
        given = {**form.values, "do": chance.choice([*form.buttons, *["submit"] * 4])}
        for _ in range(chance.randrange(4)):
            field = chance.choice(sorted(given))
            given[field] = chance.choice([_typed(chance), *form.options.get(field, ())])
        return self._asked(browser.post, page, given)

    def _asked(self, send, page: str, given: dict[str, str]) -> Outcome:
        answers = []
        seconds, faults = self.timed(lambda: answers.append(send(page, given)))
        if answers[0].status_code >= 500:
            faults.append(f"The answer was {answers[0].status_code}: {answers[0].exc_info}")
        refused = answers[0].status_code >= 400
        return Outcome("A browser", f"{page} {given}", refused, False, seconds, faults)


def _typed(chance: Random) -> str:
    sensible = ["5", "100", "dex+2", "classic", "chronicles", "on", "8", "last", *NAMES[:3]]
    return chance.choice([noise(chance), chance.choice(sensible)])


def _json(chance: Random, depth: int = 0) -> object:
    plain = [None, True, -1, 5_000_000, 1.5, 10**30, noise(chance), *_VALUES]
    if depth > 1 or chance.random() < 0.8:
        return chance.choice(plain)
    inner = _json(chance, depth + 1)
    return chance.choice([[inner], {"a": inner}])
