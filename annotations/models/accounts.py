"""What belongs to the installation and to accounts rather than to a project."""

import hashlib

from django.conf import settings
from django.db import models


class Installation(models.Model):
    """One row. The key lives here so that every site on a database signs alike with no shared disk."""

    secret_key = models.CharField(max_length=100)


class Heartbeat(models.Model):
    """Shows that whoever holds a task or a document under this name is still alive."""

    name = models.CharField(max_length=100, primary_key=True)
    seen = models.DateTimeField()


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, help_text="SHA-256 of the token, which is not kept.")
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True, blank=True)

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()
