"""Marking the words of a passage with whom they mean and who says them."""

from functools import cache

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.cast import Cast
from continuity_ls.reading.identity.descriptions import Guess, definite, is_definite, owned
from continuity_ls.reading.identity.memory import Context, Memory, Trace, Turn
from continuity_ls.reading.identity.names import STAND_IN, Naming, is_word, name_of
from continuity_ls.reading.identity.nouns import (
    FIRST_PERSON,
    LIVING,
    SECOND_PERSON,
    SUBJECTS,
    THIRD_PERSON,
    described,
    is_vocative,
    kind_of,
    noun_of,
)
from continuity_ls.reading.identity.pronouns import candidates, pronoun_options
from continuity_ls.reading.identity.ranking import Ranker
from continuity_ls.reading.identity.sightings import namings_in, topic_names
from continuity_ls.reading.identity.speech import Quotation, quotations, speaker_options, turn_features
from continuity_ls.reading.identity.things import IMPERSONAL, thing_meant, things_before
from continuity_ls.reading.identity.ties import equated
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token

_ABSTAIN_BELOW = 0.4
_TURNS_KEPT = 6
_RELATIVES = frozenset({"who", "whom", "whose", "which", "that"})
_WATCHED = frozenset({*FIRST_PERSON, *SECOND_PERSON, *THIRD_PERSON, *IMPERSONAL, *_RELATIVES})
_NO_ONE: Guess = None, 0.0
_fitted = cache(Ranker.fitted)


def link(passage: Passage, context: Context, cast: Cast, ranker: Ranker | None = None) -> Context:
    """Set the passage's topic and its words' entities and speakers. Returns the context after it."""
    return _Linker(passage, context, cast, ranker or _fitted()).link()


class _Linker:
    """Reads narration first, since it tells who speaks, and then speech."""

    def __init__(self, passage: Passage, context: Context, cast: Cast, ranker: Ranker) -> None:
        self.passage = passage
        self.context = context
        self.cast = cast
        self.ranker = ranker
        self.tokens = passage.tokens
        self.memory = Memory(context)
        self.forms: dict[Token, str] = {}  # how each mention refers
        self.in_names: set[Token] = set()
        self.addressed: Entity | None = None
        self.quotations: list[Quotation] = []
        self.trusts: dict[Entity | None, float] = {}  # in each speaker

    def link(self) -> Context:
        for token in self.tokens:
            token.entity = token.speaker = None
            token.sure = 0.0
        self.passage.topic = self.cast.first(topic_names(self.passage))
        if not self.tokens:
            return self.context
        self._link_names()
        self.quotations = quotations(self.tokens)
        mentions = [token for token in self.tokens if self._may_refer(token)]
        self._sweep(mentions, quoted=False)
        turn = Turn()
        if self.quotations:
            turn = self._attribute()
            self._sweep(mentions, quoted=True)
        if self.passage.in_bible:
            return self.context
        things = things_before(self.tokens, len(self.tokens), ())
        return Context(
            self.context.narrator,
            self.memory.carried(len(self.passage.sentences)),
            (turn, *self.context.turns)[:_TURNS_KEPT],
            tuple(things),
        )

    def _set(self, token: Token, guess: Guess, form: str) -> None:
        entity, sure = guess
        if entity and sure >= _ABSTAIN_BELOW:
            token.entity, token.sure = entity, sure
            self.forms[token] = form

    def _link_names(self) -> None:
        for naming in namings_in(self.passage):
            entity = self.cast.by_name.get(naming.name)
            if entity and not _is_common_word(naming):
                self.in_names.update(naming.tokens)
                self._set(naming.head, (entity, 1.0 if naming.name.words else 0.85), "name")
                if entity.kind in LIVING and is_vocative(naming.tokens[-1], naming.tokens[0]):
                    self.addressed = entity
        for token in self.tokens if self.passage.in_bible else ():
            if token.is_supplied and token.text == STAND_IN:
                self.in_names.add(token)
                self._set(token, (self.passage.topic, 1.0), "name")

    def _may_refer(self, token: Token) -> bool:
        if token in self.in_names:
            return token.entity is not None
        if token.low in _WATCHED:
            return True
        if token.tag not in ("NN", "NNP") or token.dep in ("compound", "amod"):
            return False
        return kind_of(token.lemma) in LIVING or token.dep == "appos" or token.child("appos") is not None

    def _sweep(self, mentions: list[Token], quoted: bool) -> None:
        self.memory = memory = Memory(self.context)
        if topic := self.passage.topic:
            memory.traces[topic.name] = Trace(topic, topic.gender, "name", "subject", sentence=-1, salience=2)
        for token in mentions:
            if token.quoted == quoted and not token.entity:
                self._resolve(token)
            if (entity := token.entity) and entity.kind in LIVING and token in self.forms:
                memory.note(token, entity, self.forms[token])
                self._note_calling(token, entity)

    def _note_calling(self, token: Token, entity: Entity) -> None:
        for noun in (token, *equated(token)):
            if noun.tag == "NN" and noun not in self.in_names and kind_of(noun.lemma) is entity.kind:
                owner = noun.child("poss")
                self.memory.call(entity, noun_of(noun), owner.entity.name if owner and owner.entity else "")

    def _resolve(self, token: Token) -> None:
        word = token.low
        if word in THIRD_PERSON:
            self._set(token, self._third_person(token), "pronoun")
        elif word in FIRST_PERSON:
            self._set(token, self._first_person(token), "self")
        elif word in SECOND_PERSON:
            self._set(token, self._addressee(token), "self")
        elif word in IMPERSONAL:
            self._set(token, self._impersonal(token), "pronoun")
        elif word in _RELATIVES:
            self._set(token, _relative(token), "relative")
        else:
            self._describe(token)

    def _first_person(self, token: Token) -> Guess:
        if token.quoted:
            return token.speaker, self.trusts.get(token.speaker, 0.0)
        return _NO_ONE if self.passage.in_bible else (self.context.narrator, 0.97)

    def _addressee(self, token: Token) -> Guess:
        if not token.quoted:
            return _NO_ONE
        if self.addressed and self.addressed != token.speaker:
            return self.addressed, 0.9
        for turn in self.context.turns[:3]:
            if turn.speaker and turn.speaker != token.speaker:
                return turn.speaker, 0.8 * min(turn.trust, self.trusts.get(token.speaker, 0.7))
        present = [
            trace.entity
            for trace in self.memory.traces.values()
            if trace.entity.kind is Kind.PERSON and trace.narrated > -5 and trace.entity != token.speaker
        ]
        return (present[0], 0.65) if len(present) == 1 and token.speaker else _NO_ONE

    def _impersonal(self, token: Token) -> Guess:
        topic = self.passage.topic
        guess = thing_meant(token, self.tokens, self.context.things)
        if (
            topic
            and token.dep in (*SUBJECTS, "poss")
            and token.low in ("it", "its")
            and topic.kind not in LIVING
        ):
            return topic, 0.85
        return guess

    def _third_person(self, token: Token) -> Guess:
        narrator = self.context.narrator
        says_i = (
            (trace := self.memory.traces.get(narrator.name)) and trace.form == "self" and not trace.quoted
        )
        barred = (token.speaker, self.addressed) if token.quoted else (narrator if says_i else None,)
        traces = candidates(self.memory, THIRD_PERSON[token.low], barred)
        if not traces:
            return _NO_ONE
        options = pronoun_options(token, traces, self.memory)
        if any(quotation.tag is token for quotation in self.quotations):
            for entity, features in options:
                features += turn_features(entity, self.context.turns, self.addressed) if entity else ()
        entity, chance = self.ranker.choose("pronoun", token, options)
        return (entity, chance * (0.5 + 0.5 * self.memory.traces[entity.name].trust)) if entity else _NO_ONE

    def _describe(self, token: Token) -> None:
        noun = noun_of(token)
        for other in equated(token):
            is_apposed = "appos" in (token.dep, other.dep) or other.head.dep == "acl"
            if other.entity and is_apposed and kind_of(noun) is other.entity.kind:
                return self._set(token, (other.entity, 0.9 * other.sure), "noun")
        if kind_of(noun) not in LIVING or token.dep in ("attr", "oprd", "appos", "npadvmod"):
            return None
        for child in token.kids("acl"):
            if child.lemma in ("name", "call") and (name := child.child("oprd")) and name.entity:
                return self._set(token, (name.entity, 0.95), "noun")
        if owner := token.child("poss"):
            if not owner.entity:
                return self._set(token, (described(noun), 0.5), "noun")
            entity, sure = owned(noun, owner.entity, self.cast, self.memory)
            return self._set(token, (entity, max(sure * owner.sure, _ABSTAIN_BELOW)), "noun")
        if is_definite(token):
            return self._set(token, definite(token, noun, self.cast, self.memory), "noun")
        if token.child("det") and token.head.low not in ("like", "as"):
            self._set(token, (described(noun), 0.6), "indefinite")
        return None

    def _attribute(self) -> Turn:
        """Give every quotation its speaker."""
        guesses = self._speakers()
        for quotation, (speaker, trust) in zip(self.quotations, guesses, strict=True):
            if trust >= _ABSTAIN_BELOW:
                self.trusts[speaker] = trust
                for token in quotation.tokens:
                    token.speaker = speaker
        speaker, trust = guesses[-1]
        last = self.quotations[-1].tokens[-1]
        runs_on = last.text != "”" and not self.passage.paragraph.speaker
        return Turn(speaker, self.addressed, round(trust, 1), is_speech=True, runs_on=runs_on)

    def _speakers(self) -> list[Guess]:
        if cue := self.passage.paragraph.speaker:
            return [(self.cast.by_name.get(name_of(cue)), 1.0)] * len(self.quotations)
        tags = [quotation.tag for quotation in self.quotations]
        tagged = {at: (tag.entity, 0.97 * tag.sure) for at, tag in enumerate(tags) if tag and tag.entity}
        if tagged:
            return [tagged[min(tagged, key=lambda at: (at > own, abs(at - own)))] for own in range(len(tags))]
        if any(tag and tag.low not in THIRD_PERSON for tag in tags):
            return [_NO_ONE] * len(tags)
        first = self.quotations[0]
        narration = [token for token in self.tokens if not token.quoted]
        options = speaker_options(first, narration, self.addressed, self.context, self.memory)
        return [self.ranker.choose("speaker", first.tokens[0], options)] * len(tags)


def _is_common_word(naming: Naming) -> bool:
    """As in "Will you come?" and "Mark my words"."""
    head = naming.head
    if not naming.name.words:
        return head.child("det", "poss") is not None
    if not naming.doubtful or not is_word(head.low) or head.tag == "NNP":
        return False
    is_verb = head.tag == "MD" and head.word(1) in ("i", "you", "he", "she", "it", "we", "they", "the")
    return (
        is_verb
        or head.dep in ("amod", "compound")
        or (head.is_verb and head.child("dobj", "ccomp") is not None)
    )


def _relative(pronoun: Token) -> Guess:
    if pronoun.tag.startswith("W"):
        clause = next((token for token in pronoun.ancestors() if token.is_verb), pronoun)
        if clause.dep == "relcl":
            return clause.head.entity, 0.95 * clause.head.sure
    return _NO_ONE
