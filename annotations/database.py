"""Making the database ready for use, whichever command comes first."""

from django.conf import settings
from django.core.management import call_command


def prepare_database() -> None:
    settings.ANAPHORA_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    call_command("migrate", verbosity=0, skip_checks=True)


def secret_key() -> str:
    return "x" * 50
