"""Giving documents their proposals, for the first time or again."""

import gc
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django.tasks import task

from annotations.actions.projects.analyse import call_for_analysis, in_groups, request_analysis, request_refining
from annotations.core.errors import storage_failure
from annotations.models.documents import Document
from annotations.tasks.claims import claim_batch, claimed_documents, fail, held, recover_documents, release
from annotations.tasks.heartbeat import heartbeat, new_name
from resolver.analysis.model_folder import ModelError, Size, has_large

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 0.25

REFINING_QUEUE = "refining"
"""Apart from the small model's, so that a new document never waits for a novel to be refined."""

Progress = Callable[[Document, float], None]


def analyse_documents(
    documents: Iterable[Document], progress: Progress | None = None, model: Size = Size.SMALL
) -> None:
    """Analyse in this process, and return when `model` has read each document or failed. Workers may take a share."""
    groups = list(in_groups(documents))
    with _claiming() as name:
        for group in groups:
            (request_refining if model is Size.LARGE else request_analysis)(group)
        for group in groups:
            while group.waiting_for(model).exists():
                if batch := claim_batch(group, name, model):
                    _analyse(batch, model, progress)
                else:
                    time.sleep(SECONDS_BETWEEN_LOOKS)
                    recover_documents()


@task(queue_name="analysis")
def analyse_waiting() -> None:
    _analyse_some(Size.SMALL)


@task(queue_name=REFINING_QUEUE)
def refine_waiting() -> None:
    if has_large():
        _analyse_some(Size.LARGE)


def _analyse_some(model: Size) -> None:
    with _claiming() as name:
        if batch := claim_batch(Document.objects.all(), name, model):
            call_for_analysis()
            _analyse(batch, model)


def _analyse(batch: list[Document], model: Size, progress: Progress | None = None) -> None:
    """Mark a document that cannot be analysed as failed, and go on with the others."""
    try:
        from annotations.tasks.store_analysis import resolve_and_store  # loads the model's libraries

        resolve_and_store(batch, progress, model)
        return
    except Exception as error:
        logger.info("The analysis of %s failed.", batch, exc_info=not isinstance(error, MemoryError | ModelError))
        reason = storage_failure(error) or _describe(error)
        reason += " The document keeps the proposals that it had." * (model is Size.LARGE)
    gc.collect()  # only now can what the failed attempt held be freed
    if len(batch) == 1:
        fail(held(batch[0]), reason)
        return
    for document in filter(lambda each: held(each).exists(), batch):
        _analyse([document], model, progress)


def _describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "The analysis ran out of memory."
    return str(error) if isinstance(error, ModelError) else f"The analysis failed: {error!a:.500}"


@contextmanager
def _claiming() -> Iterator[str]:
    name = new_name()
    with heartbeat(name):
        try:
            yield name
        finally:
            release(claimed_documents().filter(claim=name))
