"""Installing the large model on a worker's machine, and telling the site that it is there."""

from django.db.models.functions import Now
from django.tasks import task

from annotations.core.reporting import throttled
from annotations.models.large_model import LargeModelState
from annotations.queries.projects.large_model import SILENCE, was_seen_within
from resolver.analysis.model_folder import ModelError, has_large

_SECONDS_BETWEEN_REPORTS = 0.5


@task(queue_name="installing")
def install_large() -> None:
    from resolver.analysis.large.install import install  # loads the model's libraries

    def report(stage: str, share: float) -> None:
        LargeModelState.tell(stage=stage, progress=share)

    # Written first, since a process that is killed can write nothing.
    LargeModelState.tell(stage="Starting", error="The installation was cut short, perhaps for lack of memory.")
    try:
        install(None, throttled(report, _SECONDS_BETWEEN_REPORTS))
    except OSError as error:
        reason = str(error) if isinstance(error, ModelError) else f"The model could not be saved: {error.strerror}."
        LargeModelState.tell(error=reason)
    else:
        LargeModelState.tell(error="")
        announce_large()


def announce_large() -> None:
    """Let sites and workers on other machines know that this one can refine documents."""
    if has_large() and not was_seen_within(SILENCE / 3):
        LargeModelState.tell(seen=Now())
