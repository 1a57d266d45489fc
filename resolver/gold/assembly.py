"""Putting what is settled and what is agreed together as one annotation."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import replace

from resolver.core.annotation import Annotation, Outcome, Verdict
from resolver.core.entities import Details
from resolver.core.spans import Span
from resolver.gold.answers import LINKING, POINTING, EntityId
from resolver.gold.chains import title_of
from resolver.gold.comparison import Comparison
from resolver.gold.details import ContestedDetail, settle_details
from resolver.gold.rulings import Rulings

_CURATOR = -1
"""Stands among the numbers of the annotators' layers."""


class Assembly:
    """Gold from the rulings, the `agreed` items and their anchors. No mention in `barred` gets in."""

    def __init__(
        self, comparison: Comparison, rulings: Rulings, required: int, agreed: Set[Span], barred: Set[Span]
    ) -> None:
        self._comparison, self._rulings, self._barred = comparison, rulings, barred
        self._placed = {span: rulings.entity(entity) for span, entity in rulings.placed.items()}
        self._deciders = dict.fromkeys(rulings.settled & comparison.curation.verdicts.keys(), _CURATOR)
        """For each gold verdict, the layer that it is taken from."""
        for span in agreed | (rulings.settled - self._deciders.keys()):
            self._adopt(span)
        self._place_anchors(required)
        self.broken_groups: dict[Span, tuple[Span, ...]] = {}
        """Split anaphors that are left out, with their members, which are not all in gold or have become one."""
        self.contested_details: list[ContestedDetail] = []
        self.gold = self._annotation()

    def _adopt(self, span: Span) -> None:
        """Make a mention gold, with the verdict that says most and has the best attested anchors."""
        comparison = self._comparison

        def merit(number: int) -> tuple[bool, bool, int]:
            verdict = comparison.layers[number].verdicts[span]
            attested = (
                len(comparison.answers.get(each, ())) * (each not in self._barred) for each in verdict.antecedents
            )
            is_upheld = self._meant(span, number) == self._placed.get(span)
            return is_upheld, verdict.outcome is Outcome.SPLIT, min(attested, default=0)

        self._place(span)
        if deciders := [number for number, layer in enumerate(comparison.layers) if span in layer.verdicts]:
            self._deciders[span] = max(deciders, key=merit)

    def _place(self, span: Span) -> None:
        if span in self._barred or span in self._rulings.settled or span in self._placed:
            return
        for entity in self._comparison.entities_of(span):
            self._placed[span] = self._rulings.entity(entity)

    def _place_anchors(self, required: int) -> None:
        """Add the other mentions that enough people have, unless they only anchor items that are not gold."""
        comparison = self._comparison
        with_items = {entity for span in (*comparison.items, *self._barred) for entity in comparison.entities_of(span)}
        with_items.update(
            entities[each]
            for layer, entities in zip(comparison.layers, comparison.entities, strict=True)
            for verdict in layer.verdicts.values()
            if verdict.outcome in POINTING
            for each in verdict.antecedents
            if each in entities
        )
        wanted = {*self._placed.values(), *self._members()}
        for span, answers in comparison.answers.items():
            if len(answers) < required or span in comparison.items or span in self._deciders or span in self._barred:
                continue
            entities = comparison.entities_of(span)
            if (
                any(span in layer.verdicts for layer in comparison.layers)
                or with_items.isdisjoint(entities)
                or not wanted.isdisjoint(map(self._rulings.entity, entities))
            ):
                self._adopt(span)
        for span in self._rulings.pointed_at:
            self._place(span)
        self._name_entities({*self._placed.values(), *self._members()})

    def _members(self) -> Iterator[EntityId | None]:
        for span, number in self._deciders.items():
            verdict = self._given(span, number)
            if verdict.outcome in POINTING:
                yield from (self._meant(each, number) for each in verdict.antecedents)

    def _name_entities(self, entities: Set[EntityId | None]) -> None:
        """People may agree on "John" through different mentions of him. Gold must then hold one of those."""
        source = self._comparison.source
        named = {entity for span, entity in self._placed.items() if not source.pronoun(span)}
        for chains, own in zip(self._comparison.chains, self._comparison.entities, strict=True):
            for title in chains.titles:
                if (entity := self._rulings.entity(own[title])) in entities and entity not in named:
                    self._place(title)
                    named.update([entity] if self._placed.get(title) == entity else [])

    def _given(self, span: Span, number: int) -> Verdict:
        return (self._comparison.curation if number == _CURATOR else self._comparison.layers[number]).verdicts[span]

    def _meant(self, span: Span, number: int) -> EntityId | None:
        """Return the entity that a layer means by one of its mentions."""
        entity = self._rulings.chosen_for(span) if number == _CURATOR else self._comparison.entities[number].get(span)
        return None if entity is None else self._rulings.entity(entity)

    def _annotation(self) -> Annotation:
        while True:
            chains: dict[EntityId | None, list[Span]] = defaultdict(list)
            for span, entity in sorted(self._placed.items()):
                chains[entity].append(span)
            verdicts = {span: self._verdict(span, chains) for span in sorted(self._deciders)}
            broken = [span for span, each in verdicts.items() if each.outcome is Outcome.SPLIT and not each.antecedents]
            if not broken:
                return Annotation(tuple(sorted(map(tuple, chains.values()))), verdicts, self._details(chains))
            for span in broken:
                self.broken_groups[span] = self._given(span, self._deciders.pop(span)).antecedents
                self._placed.pop(span, None)

    def _verdict(self, span: Span, chains: dict[EntityId | None, list[Span]]) -> Verdict:
        """Return the verdict on `span`, with a gold mention of the same entity for any antecedent that is not one."""
        number = self._deciders[span]
        verdict = self._given(span, number)
        if verdict.outcome not in (*LINKING, *POINTING):
            return verdict
        own = self._placed.get(span)
        if verdict.outcome is Outcome.SPLIT and number != _CURATOR and own != self._meant(span, number):
            verdict = replace(verdict, outcome=Outcome.ENTITY, antecedents=verdict.antecedents[:1])
        antecedents: dict[EntityId | None, Span] = {}
        for antecedent in verdict.antecedents:
            entity = own if verdict.outcome is Outcome.ENTITY else self._meant(antecedent, number)
            if entity is not None and self._placed.get(antecedent) == entity:
                antecedents[entity] = antecedent
            elif (chain := chains.get(entity)) and chain != [span]:
                before = bisect_left(chain, span)
                antecedents[entity] = chain[before - 1] if before else chain[chain[0] == span]
        if verdict.outcome is Outcome.SPLIT and (len(antecedents) < len(verdict.antecedents) or own in antecedents):
            return replace(verdict, antecedents=())
        return replace(verdict, antecedents=tuple(antecedents.values()))

    def _details(self, chains: dict[EntityId | None, list[Span]]) -> dict[Span, Details]:
        said: dict[EntityId | None, list[tuple[int, Details]]] = defaultdict(list)
        for number, layer in enumerate(self._comparison.layers):
            for first, details in layer.details.items():
                entity = self._meant(first, number)
                title = self._comparison.chains[number].title_for(first) or first
                said[entity if entity in chains else self._placed.get(title)].append((number, details))
        ruled: dict[EntityId | None, Details] = defaultdict(Details)
        for first, details in self._comparison.curation.details.items():
            entity = self._meant(first, _CURATOR)
            ruled[entity] = details.filled_from(ruled[entity])
        found = {}
        for entity, chain in chains.items():
            if entity in said or entity in ruled:
                found[chain[0]], contested = settle_details(said[entity], ruled[entity])
                self.contested_details += [ContestedDetail(self._handle(chain), *each) for each in contested.items()]
        return {first: details for first, details in found.items() if details}

    def _handle(self, chain: list[Span]) -> Span:
        """Return a mention of a gold chain that a curator can describe it by, without ruling on any mention."""
        comparison, entity = self._comparison, self._placed[chain[0]]
        own = {span: each for span in chain if (each := self._meant(span, _CURATOR)) is not None}
        agreed = [span for span in chain if span not in own and comparison.agreed_entity(span) is not None]
        return title_of(comparison.source, [span for span in own if own[span] == entity] + agreed or chain)
