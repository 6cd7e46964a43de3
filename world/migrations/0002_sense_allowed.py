"""A storyteller may let any trait with such an effect help Danger Sense, and not Auspex alone."""

from typing import Any

from django.db import migrations, models


def name_the_trait(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    senses = apps.get_model("maple_shade", "Sense").objects.using(alias)
    senses.filter(auspex=True).update(allowed=["Auspex"])
    # The journal's copies too, so that its entries can still be undone.
    changes = apps.get_model("maple_shade", "Change").objects.using(alias)
    for change in changes.filter(table="sense"):
        for values in (change.before, change.after):
            if values and "auspex" in values:
                values["allowed"] = ["Auspex"] if values.pop("auspex") else []
        change.save()


def keep_old_ids_unused(_apps: Any, schema_editor: Any) -> None:
    """To add a column SQLite remakes the table, and forgets ids that the journal still names."""
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute(
            "UPDATE sqlite_sequence SET seq = max(seq, (SELECT coalesce(max(row_id), 0)"
            " FROM maple_shade_change WHERE \"table\" = 'sense')) WHERE name = 'maple_shade_sense'"
        )


class Migration(migrations.Migration):
    dependencies = (("maple_shade", "0001_initial"),)

    operations = (
        migrations.AddField(
            "sense",
            "allowed",
            models.JSONField(default=list, help_text="The traits that a storyteller lets help."),
        ),
        migrations.RunPython(name_the_trait),
        migrations.RemoveField("sense", "auspex"),
        migrations.RunPython(keep_old_ids_unused),
    )
