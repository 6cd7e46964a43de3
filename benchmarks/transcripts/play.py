"""Plays seeded games with no server, and prints all that everyone is told.

compare.py runs it once for each version of the game, which it finds on the PYTHONPATH.
"""

import os
import sys
from random import Random
from types import SimpleNamespace

import django
import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test import override_settings
from scripts import KINDS, PLAYERS


def play(seed: int) -> None:
    from harness.table import laid
    from maple_shade.rules import dice
    from maple_shade.world.models import StoredRoll

    assert dice.__file__.startswith(os.environ["PYTHONPATH"].partition(os.pathsep)[0])
    chance, kind = Random(seed), KINDS[seed % len(KINDS)]
    print(f"=== Game {seed}: {kind.__name__}")
    with override_settings(), pytest.MonkeyPatch.context() as patch, transaction.atomic():
        patch.setattr(dice, "secrets", SimpleNamespace(randbelow=Random(seed).randrange))
        patch.setattr("time.time", lambda: 1.8e9)
        with laid(settings, patch) as table:
            everyone = [table.player("Sam", "Storyteller", "Builder"), *map(table.player, PLAYERS)]
            table.cal.session.protocol_flags["SCREENREADER"] = True
            ids = {player.name: player.sheet.pk for player in everyone}
            for name, line in list(kind(chance)):
                latest = [roll.label for roll in StoredRoll.objects.order_by("-id")[:8]] or ["1"]
                line = line.format(**ids, recent=chance.choice(latest))
                print(f"{name}> {line}")
                table.player(name).send(line)
                for player in everyone:
                    for heard in player.heard().splitlines():
                        print(f"  {player.name}: {heard}")
        transaction.set_rollback(True)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "harness.settings"
    os.environ.pop("MAPLE_TEST_POSTGRES", None)
    django.setup()
    connection.settings_dict["TEST"]["MIGRATE"] = False
    connection.creation.create_test_db(verbosity=0)
    for seed in range(*map(int, sys.argv[1:])):
        play(seed)
