import re
from urllib.request import urlopen

import pytest

from harness.live import running
from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]


def test_evidence_mutes_and_reminders_come_through_a_reload(tmp_path):
    with running(tmp_path / "game") as game:
        admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
        bob.type("page Ann=Something vile.")
        admin.type("+mute Bob=1h/Insults.")
        game.reload()
        assert not list((tmp_path / "game").rglob("overheard.json"))
        ann.type("+report Bob.")
        assert "Something vile." in admin.type("+jobs 1")
        for line in ("say Hi.", "pub Hi."):
            assert "You are muted" in bob.type(line)

        ann.type("+timezone tokyo")
        ann.type("+events/create The mill=in 3 seconds")
        ann.expect(r"The mill is under way: .* JST")
        own = re.search(r"/events/\S+\.ics", flat(ann.type("+events/feed")))[0]
        with urlopen(game.url + own) as feed:
            assert b"SUMMARY:The mill\r\n" in feed.read()

        admin.type("+boot Bob=Cool off.")
        bob.expect("boots you: Cool off.")
        assert "Traceback" not in game.server_log()
