"""The words of a passage that may refer to someone, and those that the cast alone settles."""

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity.appositions import apposed_nouns, is_singular_noun, predicates
from continuity_ls.reading.identity.cast import Inquiry
from continuity_ls.reading.identity.entries import entries
from continuity_ls.reading.identity.names import (
    Naming,
    is_introduction,
    is_vocative,
    is_word,
    name_of,
    namings_in,
)
from continuity_ls.reading.identity.nouns import (
    FIRST_PERSON,
    LIVING,
    SECOND_PERSON,
    THIRD_PERSON,
    is_stand_in,
    kind_of,
    listed,
    suits,
)
from continuity_ls.reading.identity.things import IS_PLURAL
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token

RELATIVES = frozenset({"who", "whom", "whose", "which", "that"})
_PRONOUNS = frozenset({*FIRST_PERSON, *SECOND_PERSON, *THIRD_PERSON, *IS_PLURAL, *RELATIVES})


class Mentions:
    def __init__(self, passage: Passage, cast: Inquiry) -> None:
        self.topics = _topics(passage, cast)  # innermost first
        self.topic = self.topics[0] if self.topics else None
        self.named: dict[Token, tuple[Entity, str]] = {}  # names, and the nouns beside them
        self.relatives: dict[Token, Entity] = {}  # "Mum": who that is depends on who says it
        self.addressed: Entity | None = None
        self.introduced: Entity | None = None  # "I'm Ana"
        self._in_names: set[Token] = set()
        for naming in namings_in(passage):
            if found := _known(naming, cast):
                self._add(*found)
        if self.topic:
            self._add_stand_ins(passage, self.topic, cast)
        elif passage.in_bible:
            self._carry_subject(passage)
        self.tokens = [token for token in passage.tokens if self._may_refer(token)]

    def is_spoken_of(self, entity: Entity) -> bool:
        named = (named for word, (named, _) in self.named.items() if word.quoted)
        return entity != self.introduced and entity in named

    def _add_stand_ins(self, passage: Passage, topic: Entity, cast: Inquiry) -> None:
        # A label that is both a word and a name was worded as a field: "Alex's poppy is a niece".
        label = passage.paragraph.label.lower()
        is_name = cast.bearer(name_of(label)) == topic
        for token in passage.tokens:
            if is_stand_in(token) or (is_name and token.is_supplied and token.low == label):
                self.named[token] = topic, "name"

    def _carry_subject(self, passage: Passage) -> None:
        """In a note with no topic, "Ana is the pilot. Born in Oslo." goes on about Ana."""
        subject = None
        for token in passage.tokens:
            if token in self.named and token.dep in ("nsubj", "nsubjpass", "attr", "ROOT"):
                subject = self.named[token]
            elif subject and is_stand_in(token) and token.dep != "poss":
                self.named[token] = subject

    def _add(self, naming: Naming, entity: Entity) -> None:
        head, words = naming.head, naming.tokens
        self._in_names.update(words)
        if not naming.name.words and naming.name.title in listed("family"):
            self.relatives[head] = entity
        else:
            self.named[head] = entity, "name"
        is_alive = entity.kind in LIVING
        subjects = (noun for noun in predicates(head) if is_alive and noun.i < head.i and noun.tag == "NN")
        for noun in (*apposed_nouns(words, head), *subjects):
            if noun.lemma == "name" and (owner := noun.child("poss")) and owner.low in THIRD_PERSON:
                self.named[owner] = entity, "apposition"
            elif suits(noun.lemma, entity):
                self.named[noun] = entity, "apposition"
        if head.quoted and is_alive:
            if is_introduction(naming):
                self.introduced = entity
            elif is_vocative(words[0], words[-1]) and head not in self.relatives:
                self.addressed = entity

    def _may_refer(self, token: Token) -> bool:
        if token.low == "mine" and token.child("det", "amod"):
            return False
        if token.low in _PRONOUNS or token in self.named or token in self.relatives:
            return True
        if token.tag[0] not in "NJ" or not is_singular_noun(token) or token in self._in_names:
            return False
        is_rank = token.text.istitle() and token.lemma in listed("ranks")
        if kind_of(token.lemma) not in LIVING and not is_rank:
            return False
        after = token.beside(1)
        is_kin = token.lemma in listed("kin") and token.word(-1) in ("'s", "my", "her", "his")
        if after and (is_kin or after.dep == "ROOT") and "verb" in lexicon.parts(after.low):
            return True  # the parser took "my terrier jumps" for one phrase
        is_modifier = after and (after.tag in ("NN", "NNS") or (after.text == "-" and token.word(2) != "in"))
        return token.dep not in ("compound", "amod", "nmod") and not is_modifier


def _topics(passage: Passage, cast: Inquiry) -> list[Entity]:
    found = [(entry.name, topic) for entry in entries(passage) if (topic := cast.bearer(entry.name))]
    if len(found) > 1 and found[0][0] == name_of(label := passage.paragraph.label) and is_word(label.lower()):
        # In someone's note, "Level: 4" is a field, though the text has a place called Level.
        found = found if found[0][1].kind in LIVING else found[1:]
    return list(dict.fromkeys(topic for _, topic in found)) or _led_by(passage, cast)


def _led_by(passage: Passage, cast: Inquiry) -> list[Entity]:
    """Whom the shorthand goes on about in a note with no heading: "Ana Brill narrates. A pilot, 40"."""
    if not (passage.in_bible and any(map(is_stand_in, passage.tokens))):
        return []
    subjects = [
        naming
        for naming in namings_in(passage)
        if naming.tokens[0].word(-1) == "" and naming.tokens[-1].word(1) != "'s"
    ]
    leads = {cast.bearer(naming.name) for naming in subjects if not naming.head.is_supplied}
    is_sole_lead = len(leads) == 1 and subjects[0].tokens[0].i == 0 and not subjects[0].head.is_supplied
    return [lead for lead in leads if lead and is_sole_lead]


def _known(naming: Naming, cast: Inquiry) -> tuple[Naming, Entity] | None:
    if entity := cast.bearer(naming.name):
        return None if _is_common_word(naming) else (naming, entity)
    words = naming.tokens[1:]
    if not (naming.doubtful and words and words[0].text[0].isupper()):
        return None
    # The first word only opens the sentence: "Ask Ines."
    name = name_of(" ".join(word.text for word in words).replace(" - ", "-"))
    head = naming.head if naming.head in words else words[-1]
    return _known(naming._replace(name=name, tokens=words, head=head, doubtful=False), cast)


def _is_common_word(naming: Naming) -> bool:
    """As in "Will you come?" and "Mark my words"."""
    head = naming.head
    if not naming.name.words:
        return head.child("det", "poss") is not None
    if not naming.doubtful or len(naming.tokens) > 1 or not is_word(head.low) or head.tag == "NNP":
        return False
    if head.tag == "MD":
        return head.word(1) in ("i", "you", "he", "she", "it", "we", "they", "the")
    is_order = head.is_verb and head.child("dobj", "ccomp", "prt", "xcomp") is not None
    return is_order or head.dep in ("amod", "compound", "advmod")
