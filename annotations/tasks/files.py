"""Imports and exports that are too long for a request."""

from django.tasks import task

from annotations.actions.files.run_job import run_job


@task(priority=10)
def run_queued_job(job_id: int) -> None:
    run_job(job_id)
