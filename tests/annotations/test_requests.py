"""What holds for every request: its policy, its limits and its failures."""

import pytest
from django.db import OperationalError, connection
from rest_framework.test import APIClient

from annotations.models.documents import Document


def test_pages_need_sign_in_and_the_health_check_does_not(client, project):
    assert client.get("/projects/tales/").url == "/accounts/login/?next=/projects/tales/"
    assert client.get("/api/projects/").status_code == 401
    assert client.get("/healthz").json() == {"status": "ok"}


def test_the_health_check_and_pages_say_when_the_database_is_down(api):
    api.raise_request_exception = False

    def down(*query):
        raise OperationalError("connection refused")

    with connection.execute_wrapper(down):
        assert {api.get(url).status_code for url in ("/healthz", "/projects/", "/api/projects/")} == {503}


def test_the_policy_allows_nothing_inline_or_foreign(client, db):
    policy = client.get("/accounts/login/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_a_session_cannot_write_without_the_csrf_token(api):
    forged = APIClient(enforce_csrf_checks=True)
    forged.cookies = api.cookies
    assert forged.post("/api/projects/", {"name": "Forged"}).status_code == 403
    assert forged.post("/accounts/logout/").status_code == 403


def test_an_unknown_host_name_is_told_what_to_set(client, db):
    assert b"ANAPHORA_URL" in client.get("/accounts/login/", headers={"Host": "other.test"}).content


def test_an_oversized_request_is_refused_with_the_limit(api, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
    response = api.post("/api/projects/tales/documents/", {"title": "Long", "text": "a" * 2**20})
    assert response.status_code == 413
    assert "1 MB" in response.json()["detail"]


@pytest.mark.parametrize("body", ["[" * 100_000, "[]", "null", '{"name": "a\\u0000"}', '{"name": "\\ud800"}', "{"])
def test_unreadable_json_is_bad_input(api, body):
    assert api.post("/api/projects/", body, content_type="application/json").status_code == 400


@pytest.mark.parametrize("query", ["search=%00", "page=-1", "page=x", "stage=x", "ordering=claim", "ordering=,"])
def test_odd_queries_are_no_server_error(api, query):
    assert api.get(f"/projects/tales/?{query}").status_code < 500
    assert api.get(f"/api/projects/tales/documents/?{query}").status_code < 500


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite can be given a size limit.")
def test_a_full_disk_is_an_error_and_leaves_nothing_half_stored(transactional_db, api):
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")  # as small as it is now
        response = api.post("/api/projects/tales/documents/", {"title": "Long", "text": "word " * 999_000})
    connection.close()
    assert response.status_code == 503
    assert "disk is full" in response.json()["detail"]
    assert not Document.objects.exists()


def test_a_document_number_too_large_for_the_database_is_not_found(api):
    assert api.get(f"/api/documents/{10**30}/passages/").status_code == 404
