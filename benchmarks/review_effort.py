"""How many actions a reviewer who knows the gold needs on the real review screen, with the model in use.

    python -m benchmarks.review_effort [SET...] [--documents N] [--scope pronouns | mentions]

The reviewer works in Chromium at 1280 by 800 pixels, against a real server, one document after another in one
project. Every key counts as an action, each letter of a search included, and so does each drag and each screenful
scrolled. It reads only what the screen shows, once the last step has been saved.

A label is right when its anchor is a mention of the pronoun's gold entity, the entity that it would join is no other
gold entity, and it is a noun phrase if the gold has named the entity by then. Spans are matched as in the accuracy
figures. Every pronoun in the text must be decided, also those that the gold leaves unmarked: in GUM such an "it"
must refer to nothing, and otherwise any answer will do that links it to no gold mention.

While the first option is right, the reviewer presses F, which also confirms the sure labels after it; if one of
those is wrong, it presses Enter up to there. It corrects with, in order of preference: a digit, N or E, A, a drag
over a mention on screen, a search, and scrolling back to a mention.

With `--scope mentions` the project asks for LitBank's types, and the reviewer makes the gold's exact
mentions. It removes each that the gold lacks with X, and adds each that is missing with a drag and M, once it has read
past it. Actions are then counted for each gold mention.
"""

import argparse
import json
import math
import os
from collections import Counter

from benchmarks.browser import add_analysed, open_review, signed_in_page
from benchmarks.harness import corpora, print_table
from resolver.analysis.model_folder import Size, large_folder
from resolver.core.mentions import LITBANK_TYPES, Scope
from resolver.core.pronouns import pronoun_table
from resolver.training.answer_key import AnswerKey
from tests.support.scratch_site import set_up_django

CHARACTERS_A_SCREEN = 1000
_SCREEN = """async () => {
    const { session, view } = reviewer;
    await session.queue.drained();
    while (!session.cursor.item && !session.cursor.isFinished) await new Promise((go) => setTimeout(go, 5));
    const { item, fresher } = session.cursor;
    return { item, fresher, run: session.runFrom(view.isVisible, true) };
}"""
_DRAG = """async (span) => {
    const { session, view, draft } = reviewer;
    const far = !session.store.loadedAt(span[0]) && (await session.server.position(span[0], false));
    if (far) await view.showPassage(far.passage);
    draft.select(span);
    session.changed();
    return draft.offers(session.cursor.item);
}"""


class Judge:
    def __init__(self, record, wants_every_mention):
        self.wants_every_mention = wants_every_mention
        self.key, self.text, self._marks_every_it = AnswerKey(record), record["text"], record["corpus"] == "gum"

    def is_pronoun(self, span):
        return self.text[slice(*span)].lower() in pronoun_table()

    def is_false(self, span):
        return self.wants_every_mention and span not in self.key.marked

    def mentions(self, span):
        """Return the other mentions of a pronoun's gold entity that it may be linked to, nearest first."""
        chain = self.key.marked[span]
        others = [each for each, number in self.key.marked.items() if number == chain and each != span]
        is_named = any(each < span and not self.is_pronoun(each) for each in others)
        usable = (each for each in others if not (is_named and self.is_pronoun(each)))
        return sorted(usable, key=lambda each: (each > span, abs(each[0] - span[0])))

    def is_right(self, span, answer):
        span, marked, anchors = tuple(span), self.key.marked, answer["anchors"]
        links = [(tuple(each["span"]), tuple((each["entity"] or {}).get("key", each["span"]))) for each in anchors]
        if self.is_false(span):
            return answer["outcome"] == "not-a-mention"
        if span not in marked:
            if self._marks_every_it and self.text[slice(*span)].lower() == "it":
                return answer["outcome"] == "nothing"
            return len(links) != 1 or not marked.keys() & set(links[0])
        chain, others = marked[span], self.mentions(span)
        if not links:
            return answer["outcome"] == "entity" and not any(each < span for each in others)
        if len(links) > 1:
            whole = min(links)[0][0], max(links)[0][1]
            return self.key.chain_of(whole) == chain or not any(
                each < span and not self.is_pronoun(each) for each in others
            )
        ((anchor, key),) = links
        is_unnamed = self.is_pronoun(anchor) and self.is_pronoun(key) and anchor not in others
        return self.key.chain_of(anchor) == chain and self.key.chain_of(key) in (chain, None) and not is_unnamed


class Reviewer:
    def __init__(self, page, judge, counts):
        self.page, self.judge, self.counts = page, judge, counts
        self.in_runs = {}

    def press(self, key, purpose):
        self.page.keyboard.press(key)
        self.counts[purpose] += 1

    def review(self, missing):
        while (screen := self.page.evaluate(_SCREEN))["item"] or missing:
            if missing and (not screen["item"] or list(missing[0]) < screen["item"]["span"]):
                self._add(missing.pop(0))
            elif self.judge.is_false(tuple(screen["item"]["span"])):
                self.press("x", "removing")
            else:
                self._turn(screen["item"], screen["fresher"], screen["run"])
        self.counts.update(in_runs=len(self.in_runs), wrong_in_runs=sum(not each for each in self.in_runs.values()))

    def _add(self, span):
        self.page.evaluate(_DRAG, span)
        self.counts["adding"] += 1
        self.press("m", "adding")
        options = self.page.evaluate(_SCREEN)["item"]["options"]
        if not self._choose(span, options, "adding"):
            self._correct(span, options)

    def _turn(self, item, fresher, run):
        span = tuple(item["span"])
        is_right = self.judge.is_right(span, item["options"][0])
        if item["sure"]:
            self.in_runs.setdefault(span, is_right)
        if not is_right:
            self.counts["wrong_met"] += 1
            if self._choose(span, item["options"], "correcting"):
                return
            if fresher and self.judge.is_right(span, fresher):
                self.press("t", "correcting")
                self.press("Enter", "correcting")
            else:
                self._correct(span, item["options"])
            return
        for each in run:
            is_right = self.judge.is_right(each["span"], each["options"][0])
            self.in_runs.setdefault(tuple(each["span"]), is_right)
            if not is_right:
                break
        self.press("f" if is_right else "Enter", "accepting")

    def _choose(self, span, options, purpose):
        number = next((n for n, option in enumerate(options, 1) if self.judge.is_right(span, option)), None)
        if number:
            self.press(str(number), purpose)
        return number

    def _correct(self, span, options):
        for key, outcome in (("n", "nothing"), ("e", "entity")):
            if self.judge.is_right(span, {"outcome": outcome, "anchors": []}):
                return self.press(key, "correcting")
        first = options[0]["anchors"] if options else []
        alone = [{**each, "entity": {"key": each["span"]}} for each in first if each["entity"]]
        if len(alone) == 1 and self.judge.is_right(span, {"outcome": "entity", "anchors": alone}):
            self.press("a", "correcting")
            if self.page.evaluate("reviewer.session.cursor.item?.span") != list(span):
                return None
        mentions = self.judge.mentions(span)
        visible = self.page.evaluate("spans => spans.find(reviewer.view.isVisible)", mentions[:20])
        if not visible and self._search(span, mentions):
            return None
        screens = 0 if visible else math.ceil(abs(mentions[0][0] - span[0]) / CHARACTERS_A_SCREEN)
        self.counts["selecting"] += screens + 1
        if not self._choose(span, self.page.evaluate(_DRAG, visible or mentions[0]), "selecting"):
            self.press("Enter", "selecting")
        return None

    def _search(self, span, mentions):
        """Type the entity's name until it shows. One that has no name is looked for by scrolling instead."""
        names = [
            words
            for each in mentions
            if (words := self.judge.text[slice(*each)]).istitle() and not self.judge.is_pronoun(each)
        ]
        word = min(names, key=len).split()[-1] if names else ""
        if not (word.isascii() and word.isalpha()):
            return False
        self.press("/", "searching")
        for typed, letter in enumerate(word.lower(), 1):
            self.press(letter, "searching")
            results = self.page.evaluate("reviewer.search.results")
            right = [self.judge.is_right(span, {"outcome": "entity", "anchors": [each]}) for each in results]
            if any(right[: 2 if typed < len(word) else None]):
                for key in ["ArrowDown"] * right.index(True) + ["Enter"]:
                    self.press(key, "searching")
                return True
        self.press("Escape", "searching")
        return False


def items_of(user, document):
    from dataclasses import asdict

    from annotations.queries.review.layers import layer_of
    from annotations.queries.review.passages import passage_views

    views = passage_views(layer_of(user, document), 0, document.passages.count())
    return [asdict(item) for view in views for item in view.items]


def measure(page, user, name, limit, scope):
    from annotations.actions.projects.create_project import create_project
    from annotations.tasks.analysis import analyse_documents

    lines = (corpora() / "gold" / f"{name}.jsonl").read_text("utf-8").splitlines()
    records = [json.loads(line) for line in lines[:limit]]
    project = create_project(user, name)
    project.scope, wants_every_mention = scope, scope == Scope.MENTIONS
    project.entity_types = LITBANK_TYPES if wants_every_mention else []
    project.save()
    documents = add_analysed(project, {record["id"]: record["text"] for record in records})
    if large_folder():
        analyse_documents(documents, model=Size.LARGE)
    judges, counts = [Judge(record, wants_every_mention) for record in records], Counter()
    for judge, document in zip(judges, documents, strict=True):
        counts["wrong_at_first"] += sum(
            not judge.is_right(i["span"], i["options"][0]) for i in items_of(user, document)
        )
    for judge, document in zip(judges, documents, strict=True):
        open_review(page, document)
        asked = {tuple(item["span"]) for item in items_of(user, document)}
        Reviewer(page, judge, counts).review(sorted(judge.key.marked.keys() - asked) if wants_every_mention else [])
        items = [item for item in items_of(user, document) if not judge.is_false(tuple(item["span"]))]
        counts.update(pronouns=len(items), right=sum(judge.is_right(item["span"], item["decision"]) for item in items))
        counts["next document"] += 1
    return counts


def column(counts):
    kinds = ("accepting", "correcting", "selecting", "searching", "removing", "adding", "next document")
    pronouns = counts["pronouns"]
    met, at_first = counts["wrong_met"], counts["wrong_at_first"]
    return {
        "anaphors": pronouns,
        "right at the end": counts["right"],
        "actions for each": f"{sum(counts[kind] for kind in kinds) / pronouns:.2f}",
        **{f"of which {kind}": f"{counts[kind] / pronouns:.2f}" for kind in kinds},
        "wrong labels as first proposed": at_first,
        "wrong labels met (target half)": f"{met} ({met / at_first:.0%})",
        "labels that the run key would confirm": f"{counts['in_runs'] / pronouns:.0%}",
        "wrong among those (target 2%)": f"{counts['wrong_in_runs'] / max(1, counts['in_runs']):.1%}",
    }


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("sets", nargs="*", default=["litbank-dev", "gum-dev"])
    parser.add_argument("--documents", type=int)
    parser.add_argument("--scope", choices=list(Scope), default=Scope.THIRD_PERSON)
    options = parser.parse_args()
    if large := large_folder():  # The benchmark has a data folder of its own, in which nothing is installed.
        os.environ["ANAPHORA_MODEL"] = str(large)
    home = set_up_django()
    from django.contrib.auth.models import User

    user = User.objects.create_superuser("reviewer")
    with signed_in_page(home, user) as page:
        columns = [column(measure(page, user, name, options.documents, options.scope)) for name in options.sets]
    print_table(["measure", *options.sets], [[row, *(each[row] for each in columns)] for row in columns[0]])


if __name__ == "__main__":
    main()
