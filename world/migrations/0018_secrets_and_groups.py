import django.db.models.deletion
from django.db import migrations, models

import maple_shade.world.models.community


class Migration(migrations.Migration):
    dependencies = [
        ("maple_shade", "0017_accounts_of_sheets"),
    ]

    operations = [
        migrations.CreateModel(
            name="Knowledge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("told", "Told"),
                            ("shared", "Shared"),
                            ("researched", "Researched"),
                        ],
                        max_length=20,
                    ),
                ),
                ("learnt_at", models.BigIntegerField()),
                ("read", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.TextField()),
                ("folded", models.TextField(unique=True)),
                ("text", models.TextField()),
                ("written_at", models.BigIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StaffNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "made",
                    models.BigIntegerField(default=maple_shade.world.models.community.real_now),
                ),
            ],
        ),
        migrations.AddField(
            model_name="board",
            name="cell",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="maple_shade.cell",
            ),
        ),
        migrations.AddField(
            model_name="lore",
            name="total",
            field=models.IntegerField(default=0, help_text="Every success so far."),
        ),
        migrations.AlterField(
            model_name="board",
            name="number",
            field=models.IntegerField(null=True, unique=True),
        ),
        migrations.AlterField(
            model_name="cell",
            name="folded",
            field=models.CharField(db_index=True, max_length=255),
        ),
        migrations.CreateModel(
            name="Clue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("successes", models.IntegerField()),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="maple_shade.sheet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Faction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("folded", models.TextField()),
                ("description", models.TextField(default="")),
                ("secret", models.BooleanField(default=False)),
                ("disbanded", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("disbanded", False)),
                        fields=("folded",),
                        name="maple_faction_name",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ChatMute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cell",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="maple_shade.cell",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="maple_shade.sheet",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="maple_shade.faction",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(help_text="With the name of whoever said it.")),
                ("made", models.BigIntegerField(help_text="In real time.")),
                (
                    "cell",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="maple_shade.cell",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="maple_shade.sheet",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="maple_shade.faction",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Allegiance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.BigIntegerField()),
                ("left_at", models.BigIntegerField(null=True)),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="maple_shade.sheet",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="allegiances",
                        to="maple_shade.faction",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="board",
            name="faction",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="maple_shade.faction",
            ),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(models.F("cell"), name="maple_cell_board"),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(models.F("faction"), name="maple_faction_board"),
        ),
        migrations.AddField(
            model_name="knowledge",
            name="sheet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="maple_shade.sheet",
            ),
        ),
        migrations.AddField(
            model_name="knowledge",
            name="source",
            field=models.ForeignKey(
                help_text="The teller, or the entity studied.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="maple_shade.sheet",
            ),
        ),
        migrations.AddField(
            model_name="secret",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="maple_shade.sheet",
            ),
        ),
        migrations.AddField(
            model_name="knowledge",
            name="secret",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="known",
                to="maple_shade.secret",
            ),
        ),
        migrations.AddField(
            model_name="clue",
            name="secret",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="clues",
                to="maple_shade.secret",
            ),
        ),
        migrations.AddField(
            model_name="staffnote",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="maple_shade.sheet",
            ),
        ),
        migrations.AddField(
            model_name="staffnote",
            name="sheet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="staff_notes",
                to="maple_shade.sheet",
            ),
        ),
        migrations.AddConstraint(
            model_name="allegiance",
            constraint=models.UniqueConstraint(
                condition=models.Q(("left_at", None)),
                fields=("faction", "sheet"),
                name="maple_one_allegiance",
            ),
        ),
        migrations.AddConstraint(
            model_name="knowledge",
            constraint=models.UniqueConstraint(
                models.F("secret"), models.F("sheet"), name="maple_known_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="clue",
            constraint=models.UniqueConstraint(
                models.F("secret"), models.F("subject"), name="maple_one_clue"
            ),
        ),
        migrations.RunSQL("UPDATE maple_shade_lore SET total = successes", migrations.RunSQL.noop),
    ]
