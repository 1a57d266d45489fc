import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(help_text="Its id in files.", max_length=300)),
                (
                    "digest",
                    models.CharField(help_text="SHA-256 of the text, so that the same text joins it.", max_length=64),
                ),
                ("length", models.PositiveIntegerField(help_text="In code points.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("analysing", "Analysing"),
                            ("ready", "Ready"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("progress", models.FloatField(default=0)),
                ("error", models.TextField(blank=True)),
                ("anaphor_count", models.PositiveIntegerField(default=0, help_text="Anaphors in the project's scope.")),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Goes up with every change that bears on its gold."
                    ),
                ),
                (
                    "gold_revision",
                    models.PositiveIntegerField(default=0, help_text="The revision that its gold was derived from."),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("deleted", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("secret_key", models.CharField(max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=200)),
                (
                    "scope",
                    models.CharField(
                        choices=[("third-person", "third-person"), ("pronouns", "pronouns"), ("mentions", "mentions")],
                        default="third-person",
                        max_length=20,
                    ),
                ),
                (
                    "pronoun_sets",
                    models.JSONField(blank=True, default=list, help_text="Each like xe/xem/xyr/xyrs/xemself."),
                ),
                ("guidelines", models.TextField(blank=True, help_text="Empty for the default guidelines.")),
                ("annotators_per_document", models.PositiveSmallIntegerField(default=1)),
                (
                    "double_share",
                    models.FloatField(default=0, help_text="The share of documents that get one more annotator."),
                ),
                (
                    "hands_out",
                    models.BooleanField(default=False, help_text="Annotators open only the documents handed to them."),
                ),
                (
                    "hidden_share",
                    models.FloatField(default=0, help_text="The share of anaphors whose proposals are hidden."),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("deleted", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                (
                    "digest",
                    models.CharField(help_text="SHA-256 of the token, which is not kept.", max_length=64, unique=True),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("last_used", models.DateTimeField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Content",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="content",
                        serialize=False,
                        to="annotations.document",
                    ),
                ),
                ("text", models.TextField()),
                ("metadata", models.JSONField(blank=True, default=dict)),
                (
                    "layout",
                    models.JSONField(
                        blank=True, default=dict, help_text="The imported file's tokens, sentences and columns."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="documents", to="annotations.project"
            ),
        ),
        migrations.CreateModel(
            name="StoredPassage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("number", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("data", models.BinaryField(help_text="Read with resolver.packing.unpack_passage.")),
                ("trees", models.BinaryField(help_text="Read with resolver.packing.unpack_sentences.")),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="annotations.document"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StoredProposal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("resolver", models.CharField(max_length=60)),
                ("version", models.CharField(max_length=60)),
                ("antecedents", models.JSONField(default=list)),
                ("confidence", models.FloatField(null=True)),
                ("reasons", models.JSONField(default=list)),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="annotations.document",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FoundEntity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("label", models.CharField(max_length=200)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("size", models.PositiveIntegerField()),
                (
                    "sure_pronouns",
                    models.JSONField(default=dict, help_text="By pronoun set, how many were linked to it surely."),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entities", to="annotations.document"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("start__lt", models.F("end"))), name="foundentity_start_before_end"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="FoundMention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("scope", models.CharField(help_text="The narrowest scope in which it is an anaphor.", max_length=20)),
                ("pronouns", models.CharField(blank=True, help_text="For a pronoun, its set.", max_length=30)),
                ("head_start", models.PositiveIntegerField()),
                ("head_end", models.PositiveIntegerField()),
                ("entity_start", models.PositiveIntegerField(null=True)),
                ("entity_end", models.PositiveIntegerField(null=True)),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="annotations.document",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(fields=["document", "scope", "start"], name="annotations_documen_ad0858_idx"),
                    models.Index(fields=["document", "entity_start", "start"], name="annotations_documen_bc1f06_idx"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("start__lt", models.F("end"))), name="foundmention_start_before_end"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        choices=[("annotator", "Annotator"), ("curator", "Curator"), ("manager", "Manager")],
                        default="annotator",
                        max_length=20,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="annotations.project",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("project", "user"), name="one_role_per_project")],
            },
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(
                condition=models.Q(("deleted", None)), fields=("project", "digest"), name="one_document_per_text"
            ),
        ),
        migrations.AddIndex(
            model_name="storedpassage",
            index=models.Index(fields=["document", "start"], name="annotations_documen_53b356_idx"),
        ),
        migrations.AddConstraint(
            model_name="storedpassage",
            constraint=models.CheckConstraint(
                condition=models.Q(("start__lt", models.F("end"))), name="storedpassage_start_before_end"
            ),
        ),
        migrations.AddConstraint(
            model_name="storedpassage",
            constraint=models.UniqueConstraint(fields=("document", "number"), name="one_passage_per_number"),
        ),
        migrations.AddIndex(
            model_name="storedproposal",
            index=models.Index(fields=["document", "start"], name="annotations_documen_96dd89_idx"),
        ),
        migrations.AddConstraint(
            model_name="storedproposal",
            constraint=models.CheckConstraint(
                condition=models.Q(("start__lt", models.F("end"))), name="storedproposal_start_before_end"
            ),
        ),
    ]
