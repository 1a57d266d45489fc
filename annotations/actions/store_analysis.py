"""Resolving claimed documents and storing what was found. Decisions are never touched."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain

from django.db import transaction

from annotations.actions.refresh_gold import gold_changed, refresh_stale
from annotations.models.documents import Content, Document
from annotations.models.projects import Project
from annotations.queries.layers import anaphors_in, recount
from annotations.queries.lexicon import evidence_in, lexicon_for
from annotations.reporting import throttled
from annotations.storage.resolutions import clear_resolution, slices_of
from annotations.workers.claims import held
from annotations.workers.priority import YieldingModel
from resolver.analysis.analyser import analyse_texts
from resolver.analysis.model import load_model
from resolver.pipeline import Resolution, resolve_analysis

Progress = Callable[[Document, float], None]
SECONDS_BETWEEN_REPORTS = 1.0
SHORT_TEXT = 50_000


def resolve_and_store(documents: list[Document], progress: Progress | None = None) -> None:
    """Analyse claimed documents of one project."""
    refresh_stale(documents[0].project)
    for document, resolution in zip(documents, _resolutions(documents, progress), strict=True):
        store(document, resolution)
        if progress:
            progress(document, 1.0)


def _resolutions(documents: list[Document], progress: Progress | None) -> Iterator[Resolution]:
    project = documents[0].project
    texts = dict(Content.objects.filter(document__in=documents).values_list("document", "text"))
    taught = evidence_in(project).filter(document__digest__in=[document.digest for document in documents])
    teachers = set(taught.values_list("document__digest", flat=True))
    lexicon = lru_cache(2)(partial(lexicon_for, project))

    def report(index: int, share: float) -> None:
        held(documents[index]).update(progress=share)
        if progress:
            progress(documents[index], share)

    in_order = [texts[document.pk] for document in documents]
    at_times = throttled(report, SECONDS_BETWEEN_REPORTS)
    analyses = analyse_texts(in_order, project.added_pronouns, at_times, YieldingModel(load_model()))
    for document, analysis in zip(documents, analyses, strict=True):
        # Stored proposals never use evidence from their own text, so that scoring them is fair.
        names = lexicon(document if document.digest in teachers else None)
        yield resolve_analysis(analysis, names, project.added_pronouns)


def store(document: Document, resolution: Resolution) -> None:
    """A document that is in use changes all at once. A long new one goes in by steps, between other people's writes."""
    slices = slices_of(document, resolution)
    steps: Iterable[Callable[[], None]] = chain(
        [partial(clear_resolution, document)], (each.write for each in slices), [partial(_mark_ready, document)]
    )
    at_once = document.status == Document.Status.READY or document.length < SHORT_TEXT
    for together in [list(steps)] if at_once else ([step] for step in steps):
        with transaction.atomic():
            if not held(document).select_for_update().exists():
                return
            for step in together:
                step()


def _mark_ready(document: Document) -> None:
    sets_used = document.project.pronoun_sets
    document.project = Project.objects.get(pk=document.project_id)
    held(document).update(
        status=Document.Status.READY,
        wants_analysis=document.project.pronoun_sets != sets_used,
        claim="",
        interruptions=0,
        progress=1,
        error="",
        anaphor_count=anaphors_in(document).count(),
    )
    if document.layers.exists():
        recount(document)
        gold_changed(document)
