"""What invitations and password resets share: a secret that is shown once, expires, and works once."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from annotations.core.errors import Refusal
from annotations.models.accounts import ApiToken
from annotations.models.projects import Role
from annotations.models.team import OneTimeLink
from annotations.queries.accounts.access import has_role

_NO_LONGER = "This link has expired, was used already or was withdrawn. Ask the project's manager for a new one."


def issue(link: OneTimeLink, lifetime: timedelta) -> str:
    """Save `link` and return its secret."""
    secret = secrets.token_urlsafe(32)
    link.digest, link.expires = ApiToken.digest_of(secret), timezone.now() + lifetime
    link.save()
    return secret


def unexpired[Link: OneTimeLink](links: QuerySet[Link]) -> QuerySet[Link]:
    return links.filter(expires__gt=timezone.now(), used_by=None)


def find[Link: OneTimeLink](links: QuerySet[Link], secret: str) -> Link:
    """Return the link with this secret. It holds only for as long as its issuer manages the project."""
    link = unexpired(links).filter(digest=ApiToken.digest_of(secret), project__deleted=None).first()
    if link is None or not (link.issuer.is_active and has_role(link.issuer, link.project, Role.MANAGER)):
        raise Refusal(_NO_LONGER)
    return link


def use_up(link: OneTimeLink, user: User) -> None:
    """Of two people who use a link at once, only one changes its row."""
    if not type(link).objects.filter(pk=link.pk, used_by=None).update(used_by=user):  # type: ignore[attr-defined]
        raise Refusal(_NO_LONGER)


def used_link[Link: OneTimeLink](links: QuerySet[Link], secret: str) -> Link | None:
    return links.filter(digest=ApiToken.digest_of(secret), used_by__isnull=False).first()
