"""A scene's players and consents become rows, and each line of a log says what it is."""

import re
from typing import Any

from django.db import migrations, models

from maple_shade.wording.scenes.searching import words_in
from maple_shade.world.models.community import real_now

BATCH = 500
STANDINGS = ("outside", "invited", "unheard", "playing", "removed")
KINDS = ("pose", "roll", "account", "notice")


def key() -> tuple[str, Any]:
    return "id", models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False)


def flag(help_text: str = "") -> Any:
    return models.BooleanField(default=False, help_text=help_text)


def choices(values: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(value, value.capitalize()) for value in values]


def convert(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection

    def rows(name: str) -> Any:
        return apps.get_model("maple_shade", name).objects.using(database.alias)

    for scene in rows("Scene").order_by("id"):
        scene.words = " ".join(words_in(f"{scene.title} {scene.place}"))
        scene.save(update_fields=["words"])
        members = {
            name: rows("SceneMember").create(
                scene=scene,
                sheet_id=int(sheet_id),
                name=name,
                masked=name == f"Sniper_{sheet_id}",
                standing="playing",
                acted=True,
                has_say=True,
                consents=True if int(sheet_id) in scene.consents else None,
            )
            for sheet_id, name in scene.players.items()
        }
        lines = list(rows("SceneLine").filter(scene=scene).order_by("id"))
        for line in lines:
            line.words, line.member = " ".join(words_in(line.text)), members.get(line.author)
            if line.kind != "pose":
                told_of = rolls_cited(line, scene, rows("StoredRoll"))
                line.kind = kind_of(line.text, bool(told_of))
                for roll_id in told_of:
                    rows("LoggedRoll").create(line=line, roll_id=roll_id)
        rows("SceneLine").bulk_update(lines, ["words", "member", "kind"], BATCH)
    if database.vendor == "postgresql":
        # It alters no table that has checks waiting for the commit.
        database.check_constraints()


def rolls_cited(line: Any, scene: Any, rolls: Any) -> list[int]:
    """Only those that the room saw at that moment, since a player's words can cite any number."""
    own = re.match(r"\[Roll #([0-9]{1,15})\]", line.text)
    numbers = own.groups() if own else re.findall(r"#([0-9]{1,15})", line.text)
    seen = rolls.filter(number__in=numbers, secret__in=[False], private=False, moment=line.moment)
    here = models.Q(room_id=scene.room_id) | models.Q(witnesses__contains=f",{scene.room_id},")
    return list(seen.filter(here).order_by("id").values_list("id", flat=True))


def kind_of(text: str, has_rolls: bool) -> str:
    if has_rolls and text.startswith("[Roll #"):
        return "roll"
    return "account" if has_rolls or text.startswith("[Combat]") else "notice"


class Migration(migrations.Migration):
    dependencies = (("maple_shade", "0005_kept_lines"),)

    operations = (
        migrations.AddField("scene", "open", flag("Any player may read, watch and join it.")),
        migrations.AddField("scene", "summary", models.TextField(default="")),
        migrations.AddField("scene", "words", models.TextField(default="", editable=False)),
        migrations.AlterField(
            "scene",
            "room_id",
            models.BigIntegerField(null=True, help_text="A slow scene has none."),
        ),
        migrations.CreateModel(
            "SceneMember",
            [
                key(),
                ("scene", models.ForeignKey("maple_shade.scene", models.CASCADE, "members")),
                ("sheet", models.ForeignKey("maple_shade.sheet", models.PROTECT, "+")),
                ("name", models.TextField(help_text="The one that they appeared under.")),
                ("masked", flag()),
                (
                    "standing",
                    models.CharField(max_length=10, choices=choices(STANDINGS), default="outside"),
                ),
                ("watching", flag()),
                ("acted", flag("Something in the log is theirs.")),
                ("has_say", flag("Sharing the log takes their consent.")),
                (
                    "consents",
                    models.BooleanField(null=True, help_text="Unknown until they answer."),
                ),
                ("would_open", flag()),
                (
                    "read_to",
                    models.BigIntegerField(
                        default=0, help_text="The last line that they have read."
                    ),
                ),
                (
                    "left_at",
                    models.BigIntegerField(
                        null=True, help_text="The last line that they may read."
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            "scenemember",
            models.UniqueConstraint("scene", "sheet", "masked", name="maple_one_scene_member"),
        ),
        migrations.AddField("sceneline", "edited", flag()),
        migrations.AddField("sceneline", "withdrawn", flag()),
        migrations.AddField("sceneline", "words", models.TextField(default="", editable=False)),
        # Without its default at first, since nobody knows when the old lines were written.
        migrations.AddField("sceneline", "made", models.BigIntegerField(null=True)),
        migrations.AlterField(
            "sceneline",
            "made",
            models.BigIntegerField(null=True, default=real_now, help_text="In real time."),
        ),
        migrations.AddField(
            "sceneline",
            "member",
            models.ForeignKey("maple_shade.scenemember", models.PROTECT, "+", null=True),
        ),
        migrations.AlterField(
            "sceneline",
            "author",
            models.TextField(default="", help_text="Whose name a pose bears. An emit bears none."),
        ),
        migrations.AlterField(
            "sceneline", "kind", models.CharField(max_length=10, choices=choices(KINDS))
        ),
        migrations.CreateModel(
            "LoggedRoll",
            [
                key(),
                ("line", models.ForeignKey("maple_shade.sceneline", models.CASCADE, "rolls")),
                ("roll", models.ForeignKey("maple_shade.storedroll", models.PROTECT, "+")),
            ],
        ),
        migrations.CreateModel(
            "SentForm",
            [
                key(),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("scene", models.ForeignKey("maple_shade.scene", models.CASCADE, "+")),
            ],
        ),
        migrations.RunPython(convert),
        migrations.RemoveField("scene", "consents"),
        migrations.RemoveField("scene", "players"),
    )
