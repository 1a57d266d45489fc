"""Write a project's documents in one of the field's formats."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.db.models import QuerySet

from annotations.core.errors import Refusal
from annotations.core.reporting import listed
from annotations.models.documents import Document
from annotations.models.projects import Project, Role
from annotations.queries.accounts.access import OPERATOR, Actor, documents_worked_on, has_role, require_role
from annotations.queries.files.annotated_texts import Selection, annotated_text, people_in, resolvers_in
from annotations.queries.files.where import where
from resolver.formats.support.archives import pack
from resolver.formats.support.file_names import safe_name
from resolver.formats.support.losses import describe
from resolver.formats.where import no_match
from resolver.formats.writing import check_format, write_files

_SHARE_FOR_LOADING = 0.8


@dataclass(frozen=True, slots=True)
class Export:
    files: dict[str, bytes]
    name: str
    """Says whose work it is, and whether it is unfinished."""
    documents: int
    warnings: list[str]

    @property
    def filename(self) -> str:
        return self.name + (PurePosixPath(*self.files).suffix if len(self.files) == 1 else ".zip")

    @property
    def data(self) -> bytes:
        """The one file, or a zip of them all."""
        return next(iter(self.files.values())) if len(self.files) == 1 else pack(self.files)


def check_export(user: Actor, project: Project, selection: Selection) -> None:
    """Annotators may export their own decisions. Anything else would show them what others think."""
    if selection.person and selection.resolver:
        raise Refusal("Export a person's decisions or a resolver's proposals, not both.")
    is_own = user is not OPERATOR and selection.person == user.username
    require_role(user, project, Role.ANNOTATOR if is_own else Role.CURATOR)
    if is_own:
        return
    if selection.person and selection.person not in (people := people_in(project)):
        known = f" Its people are {listed(people)}." if people else ""
        raise Refusal(f"{selection.person!r} is not a member of {project.name}, and has no decisions in it.{known}")
    if selection.resolver and selection.resolver not in (resolvers := resolvers_in(project)):
        raise Refusal(f"There is no resolver {selection.resolver!r}. There are {', '.join(resolvers)}.")


def exported_documents(user: Actor, project: Project, selection: Selection) -> QuerySet[Document]:
    documents = where(documents_worked_on(user, project), selection.where).order_by("pk")
    if selection.where and not documents.exists():
        raise no_match(selection.where)
    return documents


def export_project(
    user: Actor,
    project: Project,
    format_name: str,
    selection: Selection,
    progress: Callable[[float], None] | None = None,
) -> Export:
    """Export the chosen documents that `user` may open, finished or not."""
    check_export(user, project, selection)
    needs = check_format(format_name).needs
    sees_all = has_role(user, project, Role.CURATOR)
    documents = list(exported_documents(user, project, selection))
    texts = []
    for document in documents:
        texts.append(annotated_text(document, selection, needs, sees_all))
        if progress:
            progress(_SHARE_FOR_LOADING * len(texts) / len(documents))
    files, losses = write_files(format_name, texts, selection.keep_files)
    for text in texts:
        losses.update(text.left_out)
    unfinished = [] if selection.resolver else [text.id for text in texts if not text.complete]
    warnings = []
    if not texts:
        warnings.append("There are no documents to export.")
    if selection.resolver:
        warnings.append(f"These are the proposals of {selection.resolver}. Nobody has confirmed them.")
    if unfinished:
        lacking = "open anaphors" if selection.person else "something open, unsure or disputed"
        warnings.append(
            f"Unfinished documents: {len(unfinished):,} ({listed(unfinished)}). "
            f"Each has {lacking}, or is not analysed yet."
        )
    part = [safe_name("-".join(selection.where))[:60]] if selection.where else []
    name = "-".join([project.slug, safe_name(selection.name), *part, format_name, *["unfinished"] * bool(unfinished)])
    return Export(files, name, len(texts), warnings + describe(losses))
