"""A stored document as the formats take it: with gold, one person's decisions, or one resolver's proposals."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet

from annotations.core.answers import DECIDED
from annotations.db.layouts import layouts_from_json
from annotations.models.decisions import Layer, Standing
from annotations.models.documents import Content, Document
from annotations.models.projects import Project
from annotations.models.proposals import IMPORTED, StoredProposal
from annotations.queries.corpus.cast import entries_linked
from annotations.queries.files.tags import tagged_sentences
from annotations.queries.gold.derivation import derive_gold, is_complete
from annotations.queries.projects.anaphors import anaphors_in
from annotations.queries.projects.findings import Proposals, proposals_of, sentences_of
from annotations.queries.review.chains import annotation_of
from annotations.queries.review.hiding import is_hidden
from resolver.core.annotation import Annotation, Outcome, Verdict, outcome_with
from resolver.core.mentions import Scope, pronoun_scope, scopes_within
from resolver.core.pronouns import pronoun_table
from resolver.core.spans import Span
from resolver.formats.corefud_entities import NAME as COREFUD
from resolver.formats.support.chains import distinct_chains, join_links
from resolver.formats.support.document import AnnotatedText, Findings, Layout, Losses
from resolver.formats.writing import Needs
from resolver.resolvers.registry import COMBINED, RESOLVER_NAMES

GOLD = "gold"
_UNTAGGED = "documents without tags, as they are not analysed yet"


@dataclass(frozen=True, slots=True)
class Selection:
    """What to export, and whose annotation. With neither a person nor a resolver, it is gold."""

    person: str = ""
    resolver: str = ""
    where: Sequence[str] = ()
    """Conditions on the documents' metadata, such as "split=train"."""
    keep_files: bool = False
    """Whether documents go back into files like those that they came in."""

    @property
    def name(self) -> str:
        return f"{self.resolver} proposals" if self.resolver else self.person or GOLD


def people_in(project: Project) -> list[str]:
    """Return the members, and whoever else has worked in the project."""
    layers = Layer.objects.filter(document__project=project, is_curation=False).values_list("user__username", "name")
    workers = {username or name for username, name in layers.distinct()}
    return sorted(workers | set(project.memberships.values_list("user__username", flat=True)))


def resolvers_in(project: Project) -> list[str]:
    """Return our resolvers, then the systems whose proposals were imported."""
    imported = StoredProposal.objects.filter(document__project=project, version=IMPORTED)
    return [*RESOLVER_NAMES, *sorted(imported.values_list("resolver", flat=True).distinct())]


def annotated_text(document: Document, selection: Selection, needs: Needs, sees_all: bool) -> AnnotatedText:
    """Load only what a writer `needs`. Without `sees_all`, leave out what only curators may see."""
    contents = Content.objects.filter(document=document)
    text, metadata = contents.values_list("text", "metadata").get()
    stored = contents.values_list("layout", flat=True).get() if Needs.LAYOUTS in needs else {}
    layouts = layouts_from_json(stored, selection.person)
    layers = _layers(document, selection, sees_all)
    left_out: Losses = Counter()
    is_disputed = False
    if selection.resolver:
        annotation = _proposed(document, selection.resolver, Needs.EVERY_MENTION in needs)
    elif selection.person:
        layer = layers.first()
        annotation = annotation_of(layer) if layer else Annotation()
    else:
        consensus = derive_gold(document).consensus
        annotation, is_disputed = consensus.gold, bool(consensus.open_count)
    findings = _findings(document, layouts, needs)
    left_out[_UNTAGGED] = Needs.TAGS in needs and not findings.tags and COREFUD not in layouts
    if Needs.PRONOUNS in needs:
        pronouns = _pronouns(document, text, annotation)
        findings = replace(findings, pronouns=pronouns, proposals=_proposals(document, sees_all))
    return AnnotatedText(
        document.title,
        text,
        annotation,
        metadata,
        layouts,
        findings,
        _deciders(layers, annotation) if Needs.PRONOUNS in needs and not selection.resolver else {},
        Scope(document.project.scope),
        not (selection.resolver or is_disputed) and is_complete(document, annotation, layers),
        selection.resolver,
        +left_out,
        tuple(document.project.pronoun_sets),
        cast=entries_linked(document.project, annotation),
    )


def _layers(document: Document, selection: Selection, sees_all: bool) -> QuerySet[Layer]:
    """The work of a deleted account does not belong to a newcomer who takes its name."""
    if not selection.person:
        return document.layers.all()
    removed = Q(user=None, name=selection.person, is_curation=False) if sees_all else Q()
    return document.layers.filter(Q(user__username=selection.person) | removed).order_by("-pk")


def _proposed(document: Document, resolver: str, every_mention: bool) -> Annotation:
    verdicts = {}
    rows = document.proposals.filter(resolver=resolver).order_by("start", "end")
    for start, end, found, version in rows.values_list("start", "end", "antecedents", "version"):
        antecedents = tuple((first, last) for first, last in found)
        if antecedents or version == IMPORTED:
            verdicts[start, end] = Verdict(outcome_with(antecedents), antecedents)
    mentions = {
        each for span, verdict in verdicts.items() if verdict.antecedents for each in (span, *verdict.antecedents)
    }
    links = [(span, verdict.antecedents[0]) for span, verdict in verdicts.items() if verdict.outcome is Outcome.ENTITY]
    if resolver == COMBINED:
        links += _entity_links(document, mentions, every_mention)
    return Annotation(distinct_chains(join_links(mentions, links)), verdicts)


def _entity_links(document: Document, mentions: set[Span], every_mention: bool) -> list[tuple[Span, Span]]:
    """Only pronouns have stored proposals. Join the other mentions, in scope or used as anchors, by their entities."""
    wanted = mentions | set(anaphors_in(document).values_list("start", "end"))
    rows = document.mentions.exclude(entity_start=None).order_by("start", "end")
    firsts: dict[object, Span] = {}
    return [
        ((start, end), firsts.setdefault(tuple(key), (start, end)))
        for start, end, *key in rows.values_list("start", "end", "entity_start", "entity_end")
        if every_mention or (start, end) in wanted
    ]


def _findings(document: Document, layouts: Mapping[str, Layout], needs: Needs) -> Findings:
    """An imported file has sentences and tags of its own."""
    if Needs.TAGS not in needs:
        has_sentences = any(len(layout.sentence_sizes) > 1 for layout in layouts.values())
        return Findings(sentences_of(document) if Needs.SENTENCES in needs and not has_sentences else [])
    sentences, tags = ([], {}) if COREFUD in layouts else tagged_sentences(document)
    rows = list(document.mentions.values_list("start", "end", "head_start", "head_end", "type"))
    heads = {(start, end): (head_start, head_end) for start, end, head_start, head_end, _ in rows}
    return Findings(sentences, heads, tags, {(start, end): kind for start, end, _, _, kind in rows if kind})


def _pronouns(document: Document, text: str, annotation: Annotation) -> list[Span]:
    """Return the pronouns in scope that analysis found, and any others that were decided."""
    project = document.project
    table = pronoun_table(project.added_pronouns)
    scopes = scopes_within(Scope(project.scope))
    forms = {form for form, pronoun in table.items() if pronoun_scope(pronoun.person) in scopes}
    decided = (span for span in annotation.verdicts if text[slice(*span)].lower() in forms)
    return sorted({*decided, *anaphors_in(document).exclude(scope=Scope.MENTIONS).values_list("start", "end")})


def _proposals(document: Document, sees_all: bool) -> Proposals:
    proposals: Proposals = {name: {} for name in RESOLVER_NAMES}
    for resolver, own in proposals_of(document).items():
        proposals[resolver] = {
            span: own[span] for span in own if sees_all or not is_hidden(document.project, document, span)
        }
    return proposals


def _deciders(layers: QuerySet[Layer], annotation: Annotation) -> dict[Span, str]:
    """Name the curator where there is a ruling, and otherwise everybody who decided."""
    rows = Standing.objects.filter(layer__in=layers, member=0, outcome__in=DECIDED)
    names: dict[tuple[Span, bool], list[str]] = defaultdict(list)
    for start, end, ruled, name in rows.values_list(
        "start", "end", "layer__is_curation", "decision__step__author_name"
    ):
        names[(start, end), ruled].append(name)
    return {span: ", ".join(sorted(names[span, True] or names[span, False])) for span in annotation.verdicts}
