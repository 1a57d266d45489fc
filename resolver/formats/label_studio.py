"""Label Studio's JSON export: tasks with labelled spans and the relations between them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from resolver.core.entities import Details
from resolver.core.spans import Span
from resolver.formats.support.chains import join_links
from resolver.formats.support.decoding import check_text, stem
from resolver.formats.support.document import AnnotatedText, Losses
from resolver.formats.support.entity_types import entity_types
from resolver.formats.support.errors import FormatError
from resolver.formats.support.json_records import Record
from resolver.formats.support.losses import PREDICTIONS
from resolver.formats.support.offsets import Quote, locate, whole_number
from resolver.formats.support.options import ReadOptions
from resolver.formats.support.relations import Labels, Meaning, count_lone_members, splits_from
from resolver.formats.support.revision import Marked, annotation_of


def is_task(record: dict[str, Any]) -> bool:
    return isinstance(record.get("data"), dict) and "text" not in record


def read(records: Sequence[Record], name: str, options: ReadOptions) -> list[AnnotatedText]:
    """A system's output is the file's predictions, or its annotations if no task has any."""
    predicted = options.predictions and any(task.get("predictions") for _, task in records)
    documents = []
    for number, (line, task) in enumerate(records, 1):
        try:
            default_id = f"{stem(name)}-{task.get('id', number)}"
            documents.append(_document(task, default_id, name, line, predicted, Labels(options.labels)))
        except FormatError as error:
            raise FormatError(name, f"in task {task.get('id', number)}, {error.cause}", line) from None
        except KeyError, TypeError, AttributeError:
            cause = f"task {task.get('id', number)} is not in the form of Label Studio's JSON export."
            raise FormatError(name, cause, line) from None
    return documents


def _document(
    task: dict[str, Any], default_id: str, name: str, line: int, predicted: bool, labels: Labels
) -> AnnotatedText:
    data = task["data"]
    left_out: Losses = Counter()
    results = _results(task, predicted, left_out)
    regions = {each["id"]: each["value"] for each in results if "start" in each.get("value", ())}
    key = _text_key(data, results, name)
    text = check_text(data[key], name)
    quotes = [_quote(region, name, line) for region in regions.values()]
    spans = dict(zip(regions, locate(text, quotes, name), strict=True))
    arrows: dict[Meaning, list[tuple[Span, Span]]] = defaultdict(list)
    for relation in (each for each in results if each.get("type") == "relation"):
        if relation["from_id"] not in spans or relation["to_id"] not in spans:
            left_out["relations left out, as they point at a deleted span"] += 1
            continue
        source, target = spans[relation["from_id"]], spans[relation["to_id"]]
        if relation.get("direction") == "left":
            source, target = target, source
        for label in relation.get("labels") or [""]:
            arrows[labels.meaning(label)].append((source, target))
    kinds = {spans[key]: str((region.get("labels") or [""])[0]) for key, region in regions.items()}
    chains = join_links(spans.values(), arrows[Meaning.SAME])
    types = entity_types([kinds[span] for span in chain] for chain in chains)
    mentions = [
        Marked(str(entity), span, None, Details(type=kinds[span] if kinds[span] in types else ""))
        for entity, chain in enumerate(chains)
        for span in chain
    ]
    splits = splits_from(arrows[Meaning.MEMBER])
    annotation = annotation_of(text, mentions, left_out, splits)
    count_lone_members(annotation, splits, left_out)
    left_out["results left out, as they are neither spans nor relations"] += sum(
        each.get("type") != "relation" and each.get("id") not in regions for each in results
    )
    metadata = {other: value for other, value in data.items() if other not in (key, "id")}
    title = str(data.get("id") or data.get("title") or default_id)
    return AnnotatedText(
        title, text, annotation, metadata, left_out=left_out + labels.left_out(), relations=labels.counts
    )


def _results(task: dict[str, Any], predicted: bool, left_out: Losses) -> list[dict[str, Any]]:
    """Return the task's ground truth, or else its last annotation or prediction. A layer is one person's."""
    annotations = [
        each for each in task.get("annotations") or task.get("completions") or [] if not each.get("was_cancelled")
    ]
    # Some exports give only the number of each prediction.
    predictions = [each for each in task.get("predictions") or [] if isinstance(each, dict)]
    if predicted:
        left_out["people's annotations left out, as the predictions were taken"] += len(annotations)
        left_out["predictions left out, as the file has only their ids"] += len(task.get("predictions") or []) - len(
            predictions
        )
    else:
        left_out[PREDICTIONS] += len(task.get("predictions") or [])
    if not (given := predictions if predicted else annotations):
        return []
    left_out[f"further {'predictions' if predicted else 'annotations'} of the same task left out"] += len(given) - 1
    return list(max(reversed(given), key=lambda each: bool(each.get("ground_truth")))["result"])


def _text_key(data: dict[str, Any], results: list[dict[str, Any]], name: str) -> str:
    """The labelling set-up, which names the text's key, is not exported. Its tag is, and is usually named alike."""
    texts = [key for key, value in data.items() if isinstance(value, str)]
    if not texts:
        raise FormatError(name, '"data" holds no text.')
    named = [key for key in (*(each.get("to_name") for each in results), "text") if key in texts]
    return str(named[0]) if named else max(texts, key=lambda key: len(data[key]))


def _quote(region: dict[str, Any], name: str, line: int) -> Quote:
    start, end = whole_number(region["start"]), whole_number(region["end"])
    if start is None or end is None:
        raise FormatError(name, f"a span from {region['start']!r:.20} to {region['end']!r:.20} is not text offsets.")
    return Quote((start, end), region.get("text"), line)
