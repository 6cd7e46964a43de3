"""JSON lists of ids become rows with foreign keys. The journal's copies stay as they are."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations, models

SHEET, ROOM = "maple_shade.sheet", "objects.objectdb"
LINKS = (
    ("AreaRoom", "area", "room_ids", ROOM),
    ("AttemptPart", "attempt", "parts", SHEET),
    ("CellInvitation", "cell", "invited", SHEET),
    ("FightEndVote", "fight", "for_ending", SHEET),
    ("FightFreeTurn", "fight", "free_turns", SHEET),
    ("FightMember", "fight", "fighter_ids", SHEET),
    ("FightRoom", "fight", "room_ids", ROOM),
    ("LivingBane", "entity", "living_banes", SHEET),
    ("WardOccupant", "ward", "standing", SHEET),
    ("WardRoom", "ward", "room_ids", ROOM),
)


def link_table(name: str, owner: str, target: str) -> migrations.CreateModel:
    on_delete = models.PROTECT if target == SHEET else models.DO_NOTHING
    key = models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False)
    return migrations.CreateModel(
        name,
        [
            ("id", key),
            ("detail", models.JSONField(null=True)),
            ("owner", models.ForeignKey(f"maple_shade.{owner}", models.CASCADE, "+")),
            ("target", models.ForeignKey(target, on_delete, "+", db_constraint=target == SHEET)),
        ],
        options={"abstract": False},
    )


def targets_and_details(value: Any) -> Iterator[tuple[int, Any]]:
    for one in value:
        if isinstance(value, dict):
            yield int(one), value[one]
        elif isinstance(one, dict):
            yield one.pop("id"), one
        else:
            yield one, None


def copy_links(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for name, owner, field, _ in LINKS:
        link = apps.get_model("maple_shade", name)
        rows = apps.get_model("maple_shade", owner).objects.using(alias).order_by("id")
        link.objects.using(alias).bulk_create(
            (
                link(owner_id=row_id, target_id=target, detail=detail)
                for row_id, value in rows.values_list("id", field)
                for target, detail in targets_and_details(value)
            ),
            batch_size=1000,
        )


class Migration(migrations.Migration):
    dependencies = (("maple_shade", "0002_sense_allowed"),)

    operations = (
        migrations.RenameField("sheet", "scene_id", "scene"),
        migrations.AlterField(
            "sheet",
            "scene",
            models.ForeignKey(
                "maple_shade.scene",
                models.PROTECT,
                "+",
                null=True,
                help_text="The one that a player made an NPC for.",
            ),
        ),
        *(link_table(name, owner, target) for name, owner, _, target in LINKS),
        migrations.RunPython(copy_links),
        *(migrations.RemoveField(owner, field) for _, owner, field, _ in LINKS),
    )
