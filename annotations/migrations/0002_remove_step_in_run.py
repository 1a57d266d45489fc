from django.db import migrations


class Migration(migrations.Migration):
    """Each decision says for itself whether it was taken in a run."""

    dependencies = (("annotations", "0001_initial"),)

    operations = (migrations.RemoveField(model_name="step", name="in_run"),)
