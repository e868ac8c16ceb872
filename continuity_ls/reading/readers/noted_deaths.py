"""Deaths that a bible records without telling of them: "Cause of death: fever", "an orphan"."""

from collections.abc import Iterator
from itertools import takewhile

from canon_store import Change
from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.bearers import bearers, is_living
from continuity_ls.reading.claims import reads, reads_passages
from continuity_ls.reading.identity.nouns import described
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.conditions import DEAD, Condition, Turn
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form, Paragraph

BEREAVED: dict[str, str] = lexicon.data("conditions")["bereaved"]
_FIELDS = lexicon.groups("conditions", "fields")
_DYING = frozenset({"dead", "deceased", "died", "drowned", "killed", "murdered"})
_LINKS = frozenset({"are", "is", "were", "have", "had", "been", "both", "long", "now", ",", ":"})
_REACH = 5  # words
_INFERRED = 0.8  # a widow may have married again


@reads(BEREAVED)
def bereavement(word: Token) -> Iterator[Condition]:
    is_said_of = word.dep in ("attr", "appos", "conj", "acomp", "ROOT")
    if not (word.passage.in_bible and is_said_of and modes.stance(word).is_so):
        return
    for bearer in bearers(word)[:1]:
        if bearer.entity and bearer.entity.is_named:
            for kin in BEREAVED[word.lemma].split():
                yield _death(described(kin, bearer.entity.name).name, word, Span.over(word), _INFERRED)


@reads({"parent"})
def both_parents(parents: Token) -> Iterator[Condition]:
    """A note's "Her parents were killed" or "Parents both dead"."""
    ahead = (parents.beside(step) for step in range(1, _REACH))
    rest = takewhile(lambda word: word.low in _LINKS or word.low in _DYING, filter(None, ahead))
    dying = next((word for word in rest if word.low in _DYING and not word.child("dobj")), None)
    whose = parents.child("poss")
    child = whose.entity if whose else parents.passage.topic
    is_noted = parents.is_plural and parents.passage.in_bible
    if is_noted and dying and child and child.is_named and modes.stance(dying).is_so:
        sure = whose.sure if whose else 1
        for kin in BEREAVED["orphan"].split():
            yield _death(described(kin, child.name).name, dying, Span.over(parents, dying), sure)


@reads_passages
def death_on_record(passage: Passage) -> Iterator[Condition]:
    paragraph = passage.paragraph
    own = [token for token in passage.tokens if not token.is_supplied] if passage.in_bible else []
    if own and passage.topic and _is_death_field(paragraph):
        yield _death(passage.topic.name, own[0], Span(passage, -1, len(paragraph.text)))
    elif (
        own
        and paragraph.form is Form.ITEM
        and _FIELDS.get("".join(paragraph.trail[-1:]).lower()) == "headings"
    ):
        for name in [token for token in own[:3] if is_living(token)][:1]:
            assert name.entity
            yield _death(name.entity.name, name, Span.over(own[0], name))


def _is_death_field(paragraph: Paragraph) -> bool:
    field, answer = (_FIELDS.get(text.lower().strip(" .?")) for text in (paragraph.label, paragraph.text))
    is_filled = answer != "no" and any(map(str.isalnum, paragraph.text))
    return (field == "filled" and is_filled) or (field, answer) in (("headings", "yes"), ("denied", "no"))


def _death(subject: str, token: Token, span: Span, sure: float = 1) -> Condition:
    return Condition(
        subject=subject,
        aspect=DEAD.aspect,
        value=DEAD.name,
        token=token,
        span=span,
        stance=Stance(),
        sure=sure,
        change=Change.EXPLAINED,
        state=DEAD,
        turn=Turn.SHOWN,
    )
