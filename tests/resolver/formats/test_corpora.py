"""The real files. Each corpus comes in several formats, which must all give the same chains."""

from functools import cache

import pytest

from resolver.formats.reading import read_paths
from tests.resolver.formats.judges import letters, udapi_chains, validator_complaints
from tests.resolver.formats.samples import ANNOTATED_FORMATS, round_trip, split_entities, written
from tests.resolver.formats.test_conll import without_entities


@cache
def documents_in(path):
    return {document.id.removesuffix("_brat"): document for document in read_paths([path])}


@pytest.mark.parametrize(
    ("folder", "gold"),
    [
        *((f"gum/{folder}", "gum-dev") for folder in ("dep", "conll", "webanno")),
        *((f"litbank/{folder}", "litbank-dev") for folder in ("brat", "conll")),
    ],
)
def test_each_format_of_a_corpus_has_its_gold_chains(corpora, folder, gold):
    expected = documents_in(corpora / "gold" / f"{gold}.jsonl")
    found = documents_in(corpora / folder)
    assert {name: letters(found[name]) for name in expected} == {name: letters(each) for name, each in expected.items()}


def test_gap_has_its_gold_links(corpora):
    found = documents_in(corpora / "gap")
    for name, gold in documents_in(corpora / "gold/gap-dev.jsonl").items():
        true = [(start, end) for start, end, refers in gold.metadata["names"] if refers]
        chains = (tuple(sorted([*true, tuple(gold.metadata["pronoun"])])),) if true else ()
        assert (found[name].text, found[name].annotation.chains) == (gold.text, chains)


@pytest.mark.parametrize("folder", ["gum/dep", "gum/conll", "gum/webanno", "litbank/brat", "litbank/conll", "gap"])
@pytest.mark.parametrize("format_name", ANNOTATED_FORMATS)
def test_real_documents_survive_a_round_trip(corpora, folder, format_name):
    documents = list(documents_in(corpora / folder).values())[:3]
    back, _ = round_trip(format_name, *documents)
    assert list(map(letters, back)) == list(map(letters, documents))
    if format_name in ("jsonl", "corefud", "brat"):
        assert list(map(split_entities, back)) == list(map(split_entities, documents))


def test_gum_comes_back_unchanged_but_for_its_entities_and_other_programs_accept_it(corpora):
    paths = sorted((corpora / "gum/dep").iterdir())[::30]
    documents = read_paths(paths)
    content, losses = written("corefud", *documents)
    assert without_entities(content) == without_entities("".join(path.read_text("utf-8") for path in paths))
    assert (udapi_chains(content), validator_complaints(content), losses) == (letters(*documents), [], {})


def test_litbank_lines_up_with_its_export(corpora):
    path = min((corpora / "litbank/conll").iterdir())
    content, _ = written("conll2012", *read_paths([path]))
    original = path.read_text("utf-8").splitlines()
    assert [line.split("\t")[:12] for line in content.splitlines()] == [line.split("\t")[:12] for line in original]
