"""Imports and exports that are asked for over the web. A small one is done at once, and a long one by a worker."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Count, F, Sum
from django.template.defaultfilters import pluralize

from annotations.actions.files.export import check_export, export_project, exported_documents
from annotations.actions.files.import_files import Destination, check_import, import_files, read_options
from annotations.actions.projects.analyse import call_for_analysis
from annotations.core.errors import REFUSALS, Refusal, storage_failure
from annotations.core.reporting import listed, throttled
from annotations.db.task_queue import Work, enqueue
from annotations.models.documents import LONGEST_TITLE
from annotations.models.jobs import Job, JobFile
from annotations.models.projects import Project
from annotations.queries.files.annotated_texts import Selection
from resolver.formats.detection import is_packed, is_pdf
from resolver.formats.reading import InputFile, is_clutter, read_batch
from resolver.formats.where import key_and_value
from resolver.formats.writing import FORMATS, check_format

logger = logging.getLogger(__name__)

SMALL_CHARACTERS = 100_000
SMALL_DOCUMENTS = 20
_MOST_ATTEMPTS = 3
_MOST_LABELS = 200
_SECONDS_BETWEEN_REPORTS = 0.5


def start_import(
    user: User,
    project: Project,
    uploads: Sequence[tuple[str, UploadedFile[bytes]]],
    owner: str = "",
    system: str = "",
    metadata: Sequence[str] = (),
    **reading: Any,
) -> Job:
    """Import files, each given with its name, or with its path if it came in a folder.

    `metadata` is KEY=VALUE for every document, and `reading` is as for `read_options`.
    """
    options = {"owner": owner, "system": system, "metadata": dict(map(key_and_value, metadata)), "reading": reading}
    check_import(user, project, _destination(project, options))
    read_options(project.slug, system, **reading)
    with transaction.atomic():
        title = listed(list(dict.fromkeys(name.partition("/")[0] for name, _ in uploads)))
        job = _create(user, project, Job.Kind.IMPORT, title, options)
        small = sum(upload.size or 0 for _, upload in uploads) <= SMALL_CHARACTERS
        for name, upload in uploads:
            data = upload.read()
            small = small and not is_packed(data) and not is_pdf(data)
            JobFile.objects.create(job=job, name=name, data=data)
        if not small:
            enqueue(Work.RUN_JOB, job.pk)
    return _done_now(job) if small else job


def start_export(user: User, project: Project, format_name: str, selection: Selection) -> Job:
    check_export(user, project, selection)
    check_format(format_name)
    documents = exported_documents(user, project, selection)
    size = documents.aggregate(count=Count("pk"), length=Sum("length", default=0))
    small = size["count"] <= SMALL_DOCUMENTS and size["length"] <= SMALL_CHARACTERS
    with transaction.atomic():
        options = {"format": format_name, "selection": asdict(selection)}
        title = f"{FORMATS[format_name].title}: {', '.join([selection.name, *selection.where])}"
        job = _create(user, project, Job.Kind.EXPORT, title, options)
        if not small:
            enqueue(Work.RUN_JOB, job.pk)
    return _done_now(job) if small else job


def run_job(job_id: int) -> None:
    """A job whose worker died starts again from the top, which does no harm."""
    unfinished = Job.objects.filter(pk=job_id, status__in=(Job.Status.WAITING, Job.Status.RUNNING))
    if not unfinished.update(status=Job.Status.RUNNING, attempts=F("attempts") + 1):
        return
    job = Job.objects.select_related("project", "user").get(pk=job_id)
    try:
        if job.attempts > _MOST_ATTEMPTS:
            raise Refusal("This was interrupted several times, perhaps for lack of memory. Try it in smaller parts.")
        (_export if job.kind == Job.Kind.EXPORT else _import)(job)
    except (*REFUSALS, PermissionDenied) as refusal:
        job.status, job.summary = Job.Status.FAILED, str(refusal)
    except Exception as error:
        logger.exception("The %s of %r failed.", job.kind, job.title)
        job.status, job.summary = Job.Status.FAILED, storage_failure(error) or "It failed. The server's log says why."
    with transaction.atomic():
        if job.kind == Job.Kind.IMPORT:
            job.files.only("pk").delete()
        job.progress = 1
        job.save()


def _create(user: User, project: Project, kind: Job.Kind, title: str, options: dict[str, Any]) -> Job:
    return Job.objects.create(project=project, user=user, kind=kind, title=title[:LONGEST_TITLE], options=options)


def _done_now(job: Job) -> Job:
    run_job(job.pk)
    job.refresh_from_db()
    return job


def _destination(project: Project, options: Mapping[str, Any]) -> Destination:
    """An unknown name and a stranger's get the same answer, so that nobody learns who has an account."""
    owner = User.objects.filter(username=options["owner"]).first() or User(username=options["owner"], pk=0)
    return Destination(owner if options["owner"] else None, options["system"], options.get("metadata", {}))


def _import(job: Job) -> None:
    sources = [
        InputFile(name, partial(_uploaded, pk), chosen="/" not in name)
        for pk, name in job.files.order_by("pk").values_list("pk", "name")
        if "/" not in name or not is_clutter(name)
    ]
    try:
        destination = _destination(job.project, job.options)
        options = read_options(job.project.slug, destination.system, **job.options.get("reading", {}))
        report = import_files(job.user, job.project, read_batch(sources, options), destination, _reporter(job))
    finally:
        call_for_analysis()
    job.status = Job.Status.DONE if report.documents else Job.Status.FAILED
    job.summary, job.warnings, job.documents = report.summary, report.warnings, list(report.documents)
    job.relations = [
        {"label": label, "count": count, "is_coreference": is_coreference}
        for (label, is_coreference), count in report.relations.most_common(_MOST_LABELS)
    ]
    job.refused = [{"file": error.name, "line": error.line, "cause": error.cause} for error in report.errors]


def _uploaded(pk: int) -> bytes:
    return bytes(JobFile.objects.values_list("data", flat=True).get(pk=pk))


def _export(job: Job) -> None:
    selection = Selection(**job.options["selection"])
    export = export_project(job.user, job.project, job.options["format"], selection, _reporter(job))
    job.files.only("pk").delete()
    job.files.create(name=export.filename, data=export.data)
    job.status, job.warnings = Job.Status.DONE, export.warnings
    job.summary = f"Exported {export.documents:,} document{pluralize(export.documents)}."


def _reporter(job: Job) -> Callable[[float], None]:
    return throttled(lambda share: Job.objects.filter(pk=job.pk).update(progress=share), _SECONDS_BETWEEN_REPORTS)
