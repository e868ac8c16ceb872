"""Someone's clothes change within a scene, with no chance to change them."""

from collections.abc import Iterator

from canon_store import Change
from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.registry import each_scene
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import qualities
from continuity_ls.reading.lexicon import indefinite
from continuity_ls.reading.passages import Setting, order
from continuity_ls.reading.phrases import expanded
from continuity_ls.reading.readers.clothes import TOPIC, Worn
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story

_CHANGING = expanded(TOPIC, "<changing>")
_FOOTWEAR = {
    word: sort
    for sort in ("boot", "slipper", "sandal", "sneaker", "bare")
    for word in expanded(TOPIC, f"<{sort}>")
}
_REACH = 40  # paragraphs: an unbroken chapter may cover days
_SOON = 12  # paragraphs: shoes are changed without a word
_SAME_GARMENT, _OTHER_GARMENT = 0.92, 0.8


@each_scene
def changed_clothes(story: Story, setting: Setting) -> Iterator[Conflict]:
    if setting.in_bible:
        return
    wearing: dict[tuple[str, str], list[Worn]] = {}
    for worn in (c for passage in story.passages(setting) for c in passage.claims if isinstance(c, Worn)):
        before = wearing.setdefault((worn.subject, worn.aspect), [])
        if worn.change is Change.EXPLAINED:
            before.clear()
        conflict = next(filter(None, (_conflict(story, known, worn) for known in before[-3:])), None)
        if conflict:
            yield conflict
        elif worn.comes_off:
            before.clear()
        else:
            before.append(worn)


def _conflict(story: Story, known: Worn, worn: Worn) -> Conflict | None:
    clashing = _clash(known, worn)
    if not (clashing or _is_other_footwear(known, worn)) or _could_change(story, known, worn):
        return None
    is_same = known.token.lemma == worn.token.lemma
    return Conflict(
        code=Code.OBJECT,
        message=f"{worn.subject} is {_dressed(worn)} here, but {_dressed(known)} earlier in this scene.",
        at=worn.span,
        evidence=(known.span,),
        confidence=min(worn.sure, known.sure) * (_SAME_GARMENT if is_same else _OTHER_GARMENT),
        subject=worn.subject,
        point=f"wears {worn.value}, not {known.value}",
        proposals=_proposals(known, worn),
    )


def _clash(known: Worn, worn: Worn) -> bool:
    return any(qualities.clash(dimension, known.marks, worn.marks) for dimension in ("colour", "material"))


def _is_other_footwear(known: Worn, worn: Worn) -> bool:
    sorts = [_FOOTWEAR.get(each.token.lemma) for each in (known, worn)]
    is_soon = worn.passage.index - known.passage.index <= _SOON
    return is_soon and all(sorts) and sorts[0] != sorts[1] and sorts[1] != "bare"


def _could_change(story: Story, known: Worn, worn: Worn) -> bool:
    first, last = known.passage.index, worn.passage.index
    if last - first > _REACH or known.token.sentence is worn.token.sentence:
        return True
    tokens = (
        token for passage in story.around(worn.passage, before=last - first) for token in passage.tokens
    )
    between = (token for token in tokens if order(known.token) < order(token) < order(worn.token))
    return any(map(_is_chance_to_change, between))


def _is_chance_to_change(word: Token) -> bool:
    return word.lemma in _CHANGING and not word.quoted and not (word.lemma == "dress" and word.is_noun)


def _dressed(worn: Worn) -> str:
    if not worn.token.is_noun:
        return worn.value
    return f"in {worn.value}" if worn.token.is_plural else f"in {indefinite(worn.value)} {worn.value}"


def _proposals(known: Worn, worn: Worn) -> tuple[Proposal, ...]:
    if not (known.token.is_noun and worn.token.is_noun) or known.token.is_plural != worn.token.is_plural:
        return ()
    return restate(worn, worn.span, known.value, Keep.BIBLE), restate(
        known, known.span, worn.value, Keep.PROSE
    )
