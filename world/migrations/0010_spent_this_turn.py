from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maple_shade", "0009_creatures"),
    ]

    operations = [
        migrations.AddField(
            model_name="sheet",
            name="spent_this_turn",
            field=models.JSONField(default=dict),
        ),
    ]
