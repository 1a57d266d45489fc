"""Find the main word of a noun phrase, which need not be a node of the tree."""

from resolver.syntax.outline import NOUNS, Outline
from resolver.wordlists import word_set

PUNCTUATION = word_set(", . : `` '' -LRB- -RRB- HYPH NFP SYM")
CONJUNCTIONS = word_set("and & or nor")
# After a noun, these tags start something that only modifies it.
_OPENS_MODIFIER = word_set("IN TO WDT WP WP$ WRB -LRB- : MD VBD VBZ VBP PRP PRP$ DT")
_OPENS_MODIFIER_WITHOUT_NOUN = word_set("IN WDT WP")


def head_word(outline: Outline, start: int, end: int) -> int:
    """Return the head of words `start` to `end`: the conjunction if they are a coordination, else the main noun."""
    if end - start == 1:
        return start
    head = main_noun(outline, start, end)
    if CONJUNCTIONS.isdisjoint(outline.forms[head + 1 : end - 1]):
        return head
    conjunctions = (word for word in range(head + 1, end - 1) if outline.forms[word] in CONJUNCTIONS)
    return next((word for word in conjunctions if word == head + 1 or _joins(outline, head, word)), head)


def _joins(outline: Outline, noun: int, conjunction: int) -> bool:
    owner = outline.owners[conjunction]
    if owner.label != "NP" or owner.start > noun:
        return False
    return not owner.children or any(child.label == "NP" and child.start > conjunction for child in owner.children[-3:])


def main_noun(outline: Outline, start: int, end: int) -> int:
    """Return the last noun before any modifier that follows it, passing over possessors: "the king's *son* in Rome"."""
    tags = outline.tags
    noun = -1
    for word in range(start, end):
        tag = tags[word]
        if tag == "POS" and word + 1 < end and tags[word + 1] not in PUNCTUATION:
            noun = -1
        elif noun >= 0 and _leaves(outline, noun, word):
            break
        elif tag in NOUNS:
            noun = word
        elif noun < 0 and tag == "PRP":
            return word
        elif noun < 0 and word > start and _ends_phrase_without_noun(outline, word):
            return _last_word(outline, start, word)
    return noun if noun >= 0 else _last_word(outline, start, end)


def _leaves(outline: Outline, noun: int, word: int) -> bool:
    """Tell whether `word` lies past the words that `noun` stands among, in a modifier or an apposition."""
    tags, owners = outline.tags, outline.owners
    if tags[word] in NOUNS:
        stays = owners[word].start <= noun or tags[word - 1] == "HYPH"
    elif tags[word] in _OPENS_MODIFIER:
        stays = False
    else:
        stays = tags[word] == "HYPH" or (owners[word].start <= noun and word < owners[noun].end)
    return not (stays or _is_in_adjective(outline, noun))


def _is_in_adjective(outline: Outline, noun: int) -> bool:
    """Tell a noun that is only part of a modifier, as in "a five year old boy"."""
    modifier = outline.owners[noun].parent
    whole = modifier.parent if modifier and modifier.label == "ADJP" else None
    return whole is not None and whole.label == "NP" and outline.owners[whole.end - 1] is whole


def _ends_phrase_without_noun(outline: Outline, word: int) -> bool:
    """Tell the "of" in "some of them" from the "than" in "more than ten men"."""
    if outline.tags[word] not in _OPENS_MODIFIER_WITHOUT_NOUN or outline.tags[word - 1] == "HYPH":
        return False
    return outline.owners[word].label not in ("QP", "ADJP", "ADVP") and outline.tags[word - 1] not in ("RB", "PRP$")


def _last_word(outline: Outline, start: int, end: int) -> int:
    base = outline.owners[start]
    if base.label == "NP" and outline.tags[base.end - 1] not in ("POS", "PRP$"):
        end = min(end, base.end)
    while end - 1 > start and (outline.tags[end - 1] in PUNCTUATION or outline.tags[end - 1] == "POS"):
        end -= 1
    return end - 1
