"""Random steps of every kind, against a plain layer in memory. ANAPHORA_HISTORIES sets how many histories are tried."""

import os
import re
from uuid import uuid4

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from annotations.actions.files.import_annotation import Imported
from annotations.queries.review.chains import annotation_of
from tests.support.chains import span_of
from tests.support.plain_layer import PlainLayer, Said
from tests.support.staging import SISTERS

TEXT = re.sub(r"\[|:[^]]*]", "", SISTERS)
PRONOUNS = [span_of(TEXT, words) for words in ("she", "It", "she#2", "her", "They")]
PHRASES = [span_of(TEXT, words) for words in ("Jane", "Lydia", "the cook", "The girl")]
OTHER_WORDS = [span_of(TEXT, words) for words in ("cook", "her bag", "girl")]
pronouns, mentions = st.sampled_from(PRONOUNS), st.sampled_from(PHRASES + PRONOUNS)
spans = st.sampled_from(PRONOUNS + PHRASES + OTHER_WORDS)


def as_sent(entity):
    return {"id": entity[0], "key": entity[1]}


class Review(RuleBasedStateMachine):
    """Acts on what the screen shows, as a page does, and tells the plain layer the ids that new entities were given."""

    def __init__(self, desk):
        super().__init__()
        self.desk, self.savepoint = desk, transaction.savepoint_create()
        self.plain = PlainLayer(frozenset(PRONOUNS))
        self.done, self.undone = [], []
        self.look()

    def look(self):
        (self.screen,) = self.desk.get("passages")["passages"]
        self.shown = {
            tuple(each["span"]): (each["entity"]["id"], tuple(each["entity"]["key"]))
            for each in self.screen["mentions"]
        }

    def take(self, kind, may_refuse=False, **fields):
        """Return the key that each entity was shown by before the step, or None if the step was refused."""
        reply = self.desk.client.post(self.desk.url("steps"), {"id": uuid4().hex, "kind": kind, **fields})
        assert reply.status_code == (400 if may_refuse else 200), reply.content
        if may_refuse:
            return None
        keys = dict(self.shown.values())
        self.done.append(self.plain.copy())
        self.undone = []
        self.look()
        return keys

    def decide(self, span, outcome, anchors=(), **options):
        sent = [{"span": anchor, "entity": as_sent(entity)} for anchor, entity in anchors]
        return self.take("decide", decisions=[{"span": span, "outcome": outcome, "anchors": sent}], **options)

    def joined(self, span, anchor, entity):
        """An anchor that other decisions hold keeps its entity, and a key that is elsewhere is not claimed."""
        if held := self.plain.place(anchor, without=span):
            return held, dict(self.shown.values())[held]
        rest = self.plain.copy()
        rest.say(span, Said("open"))
        has_left = (
            self.plain.place(entity[1]) != entity[0] and rest.is_placed(entity[1]) and self.plain.is_placed(entity[1])
        )
        return (entity[0], anchor) if has_left else entity

    def opened_by(self, span, places):
        """Return the entity that the server put `span` in, having checked that it took in no other mention."""
        entity = self.shown[span][0]
        assert entity not in {each for other, each in places.items() if other != span}
        return entity, span

    @rule(span=spans, anchor=mentions, like=mentions)
    def link(self, span, anchor, like):
        if span != anchor and like in self.shown:
            entity = self.joined(span, anchor, self.shown[like])
            self.decide(span, "entity", [(anchor, self.shown[like])])
            self.plain.say(span, Said("entity", entity, ((anchor, entity),)))

    @rule(span=pronouns, anchor=spans)
    def take_anchor_alone(self, span, anchor):
        if span != anchor and anchor not in self.plain.said:
            entity = (f"made-offline-{len(self.done)}-{len(self.undone)}", anchor)
            if (
                self.decide(span, "entity", [(anchor, entity)], may_refuse=bool(self.plain.place(anchor, span)))
                is not None
            ):
                self.plain.say(span, Said("entity", entity, ((anchor, entity),)))

    @rule(span=spans)
    def start_entity(self, span):
        held, places, keys = self.plain.place(span, without=span), self.plain.places, dict(self.shown.values())
        self.decide(span, "entity")
        if held and keys[held] >= span:
            entity = held, keys[held]
        else:
            entity = (places[span], span) if keys.get(places.get(span)) == span else self.opened_by(span, places)
        self.plain.say(span, Said("entity", entity))

    @rule(span=pronouns, members=st.lists(mentions, min_size=2, max_size=3, unique=True))
    def several(self, span, members):
        if span in members or not self.shown.keys() >= set(members):
            return
        anchors = tuple((each, self.joined(span, each, self.shown[each])) for each in members)
        ids = frozenset(entity for _, (entity, _) in anchors)
        plain, held = self.plain, self.plain.place(span, without=span)
        keys = self.decide(
            span, "split", [(each, self.shown[each]) for each in members], may_refuse=len(ids) < len(members)
        )
        if keys is None:
            return
        is_group = any(said.members and said.entity[0] == held for each, said in plain.said.items() if each != span)
        own = (held, span) if held and keys[held] == span and held not in ids and not is_group else None
        same = plain.group_of(ids)
        group = (same, keys[same]) if same else own or self.opened_by(span, plain.places)
        plain.say(span, Said("split", group, anchors))
        if own and own[0] != group[0]:
            plain.merge(own, group)

    @rule(span=spans, outcome=st.sampled_from(["nothing", "generic", "unsure", "added", "open"]))
    def decide_otherwise(self, span, outcome):
        self.decide(span, outcome)
        self.plain.say(span, Said(outcome))

    @rule(span=spans)
    def remove(self, span):
        keys = self.decide(span, "not-a-mention")
        self.plain.take_out({span: Said("not-a-mention")}, keys)

    @precondition(lambda self: self.plain.places)
    @rule(data=st.data(), to=st.sampled_from(OTHER_WORDS))
    def change_bounds(self, data, to):
        span = data.draw(st.sampled_from(sorted(self.plain.places)))
        own, there = self.plain.said.get(span), self.plain.said.get(to, Said("open"))
        is_taken = self.plain.place(to) or there.outcome not in ("open", "added", "not-a-mention")
        is_anchor = own and any(anchor == to for anchor, _ in own.anchors)
        keys = self.take("bounds", may_refuse=is_taken or is_anchor, span=span, to=to)
        if keys is not None:
            if (not own or own.outcome == "anchor") and span in PRONOUNS:
                own = Said("added", own and own.entity)
            self.plain.change_bounds(span, to, own or (Said("open") if there.outcome != "open" else None), keys)
            if self.plain.said.get(to) == Said("open"):
                del self.plain.said[to]

    def move(self, moved, entity, keys):
        def answer(span):
            old = self.plain.said.get(span, Said("open"))
            if span == entity[1]:
                return Said("split", entity, old.anchors) if old.members else Said("entity", entity)
            moved_too = [anchor for anchor, _ in old.anchors if old.outcome == "entity" and anchor in moved]
            return Said("entity", entity, tuple((anchor, entity) for anchor in moved_too or [entity[1]]))

        self.plain.take_out({span: answer(span) for span in moved}, keys)

    @rule(moved=st.sets(mentions, min_size=1, max_size=3), like=mentions)
    def move_mentions(self, moved, like):
        if entity := self.shown.get(like):
            self.move(moved, entity, self.take("move", spans=sorted(moved), into=as_sent(entity)))

    @precondition(lambda self: any(len(chain) > 1 for chain in self.plain.chains.values()))
    @rule(data=st.data())
    def split_entity(self, data):
        chain = data.draw(st.sampled_from([each for each in self.plain.chains.values() if len(each) > 1]))
        moved = data.draw(st.sets(st.sampled_from(chain), min_size=1, max_size=len(chain) - 1))
        new = f"split-{len(self.done)}-{len(self.undone)}"
        keys = self.take("split", entity=chain[0], spans=sorted(moved), new=new)
        key = min(moved, key=lambda span: (span in PRONOUNS, span not in PHRASES[:2], span))
        self.move(moved, (new, key), keys)

    @rule(one=mentions, other=mentions)
    def merge(self, one, other):
        if not self.shown.keys() >= {one, other}:
            return
        source, target = self.shown[one], self.shown[other]
        keys = self.take("merge", may_refuse=source[0] == target[0], entity=as_sent(source), into=as_sent(target))
        if keys is None:
            return
        self.plain.merge(source, target)
        for span in sorted(self.plain.said):
            said = self.plain.said.get(span)
            if said and target[0] in said.members and (first := self.plain.group_of(said.members)) != said.entity[0]:
                self.plain.merge((said.entity[0], keys[said.entity[0]]), (first, keys[first]))

    @rule(like=mentions, name=st.sampled_from(["Ann", "Beth", ""]))
    def rename(self, like, name):
        if entity := self.shown.get(like):
            self.take("rename", entity=as_sent(entity), name=name)
            self.plain.names = {each: given for each, given in (self.plain.names | {entity[0]: name}).items() if given}

    @precondition(lambda self: self.done)
    @rule()
    def undo(self):
        self.desk.step("undo")
        self.undone.append(self.plain)
        self.plain = self.done.pop()
        self.look()

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.desk.step("redo")
        self.done.append(self.plain)
        self.plain = self.undone.pop()
        self.look()

    @invariant()
    def the_screen_agrees(self):
        confirmed = {tuple(each["span"]): each["entity"] for each in self.screen["mentions"] if each["confirmed"]}
        assert {span: entity["id"] for span, entity in confirmed.items()} == self.plain.places
        for entity in confirmed.values():
            key = tuple(entity["key"])
            assert confirmed[key] == entity
            if entity["id"] in self.plain.names or key not in PRONOUNS:
                assert entity["label"] == self.plain.names.get(entity["id"], TEXT[slice(*key)])
        decided = {
            tuple(item["span"]): item["decision"]["outcome"] for item in self.screen["items"] if item["decision"]
        }
        assert decided == {span: said.outcome for span, said in self.plain.said.items() if said.outcome != "anchor"}

    @invariant()
    def the_list_of_entities_agrees(self):
        rows = self.desk.get("entities")["results"]
        sizes = {entity: len(chain) for entity, chain in self.plain.chains.items()}
        assert {row["id"]: row["confirmed"] for row in rows if row["confirmed"]} == sizes
        for row in rows[:2]:
            listed = self.desk.get("mentions", id=row["id"], start=row["key"][0], end=row["key"][1])["results"]
            assert len(listed) == row["mentions"]
            assert [tuple(each["span"]) for each in listed if each["confirmed"]] == self.plain.chains.get(row["id"], [])

    @invariant()
    def the_export_agrees(self):
        layer, chains = self.desk.layer, self.plain.chains
        annotation = annotation_of(layer)
        assert list(map(list, annotation.chains)) == list(chains.values())
        assert annotation.names == {chains[each][0]: name for each, name in self.plain.names.items() if each in chains}
        outcomes = {span: said.outcome for span, said in self.plain.said.items()}
        assert annotation.verdicts.keys() == {span for span in outcomes if outcomes[span] not in ("added", "anchor")}
        assert (layer.decided, layer.added) == (
            len(annotation.verdicts.keys() & PRONOUNS),
            [*outcomes.values()].count("added"),
        )

    def teardown(self):
        try:
            assert self.desk.import_own_export() == Imported(0, 0)
            assert self.desk.layer.pk is None or not self.desk.layer.steps.filter(kind="import").exists()
            for _ in self.done:
                self.desk.step("undo")
            layer = self.desk.layer
            tables = (layer.standing, layer.mentions, layer.entities, layer.names) if layer.pk else ()
            assert not any(table.exists() for table in tables)
        finally:
            transaction.savepoint_rollback(self.savepoint)


def test_the_screen_the_list_and_the_export_follow_any_steps(staged, desk_at):
    desk = desk_at(staged(SISTERS))
    histories = int(os.environ.get("ANAPHORA_HISTORIES", 15))
    quick = settings(
        max_examples=histories, stateful_step_count=20, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    run_state_machine_as_test(lambda: Review(desk), settings=quick)
