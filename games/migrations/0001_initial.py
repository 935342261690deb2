import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=150)),
                (
                    "source",
                    models.CharField(
                        choices=[("online", "Online"), ("table", "Table"), ("import", "Import")], max_length=8
                    ),
                ),
                ("game", models.CharField(blank=True, max_length=16)),
                ("date", models.DateField()),
                ("hands", models.PositiveIntegerField(null=True)),
                ("unit", models.CharField(blank=True, max_length=6)),
                ("per_point", models.BigIntegerField(null=True)),
                ("voided_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="results", to="accounts.club"
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="result",
                        to="accounts.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ResultLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("points", models.BigIntegerField(null=True)),
                ("amount", models.BigIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lines", to="accounts.player"
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lines", to="games.result"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["club", "date"], name="games_resul_club_id_35a713_idx"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("entry", None), ("voided_at", None), models.Q(("unit", ""), _negated=True)),
                fields=["id"],
                name="unsettled_results",
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("club", "key"), name="one_result_per_key"),
        ),
        migrations.AddConstraint(
            model_name="resultline",
            constraint=models.UniqueConstraint(fields=("result", "player"), name="one_line_per_player"),
        ),
    ]
