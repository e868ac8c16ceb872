"""Marking the words of a passage with whom they mean and who says them."""

from functools import cache

from continuity_ls.reading.entities import NARRATOR, Entity
from continuity_ls.reading.identity.cast import Cast
from continuity_ls.reading.identity.descriptions import is_definite, noun_options, owned
from continuity_ls.reading.identity.memory import STRANGERS, Context, Memory, Trace, Turn
from continuity_ls.reading.identity.names import Naming, is_introduction, is_word, name_of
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
from continuity_ls.reading.identity.pronouns import coming_option, pronoun_options
from continuity_ls.reading.identity.ranking import NO_ONE, Guess, Ranker
from continuity_ls.reading.identity.sightings import namings_in, topic_names
from continuity_ls.reading.identity.speech import (
    Quotation,
    addressee_options,
    quotations,
    speaker_options,
    turn_features,
)
from continuity_ls.reading.identity.things import IMPERSONAL, thing_meant, things_before
from continuity_ls.reading.identity.ties import equated
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.shorthand import STAND_IN
from continuity_ls.reading.tokens import Token

_ABSTAIN_BELOW = 0.4
_TURNS_KEPT = 6
_RELATIVES = frozenset({"who", "whom", "whose", "which", "that"})
_WATCHED = frozenset({*FIRST_PERSON, *SECOND_PERSON, *THIRD_PERSON, *IMPERSONAL, *_RELATIVES})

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
        self.says_i = context.says_i or any(token.low == "i" and not token.quoted for token in self.tokens)
        self.mentions: list[Token] = []  # the words that might refer
        self.guesses: dict[Token, tuple[Entity, str, float]] = {}  # even those too weak to show
        self.in_names: set[Token] = set()
        self.addressed: Entity | None = None  # by name
        self.hearer: Guess | None = None
        self.introduced: Entity | None = None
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
        self.mentions = [token for token in self.tokens if self._may_refer(token)]
        self._sweep(quoted=False)
        turn = self._read_speech() if self.quotations else Turn()
        if self.passage.in_bible:
            return self.context
        things = things_before(self.tokens, len(self.tokens), ())
        return Context(
            self.context.narrator,
            self.says_i and self.context.narrator.name in self.memory.traces,
            self.memory.carried(len(self.passage.sentences)),
            (turn, *self.context.turns)[:_TURNS_KEPT],
            tuple(things),
        )

    def _set(self, token: Token, guess: Guess, form: str) -> None:
        entity, sure = guess
        if entity:
            self.guesses[token] = entity, form, sure
            if sure >= _ABSTAIN_BELOW and entity not in STRANGERS.values():
                token.entity, token.sure = entity, sure

    def _link_names(self) -> None:
        for naming in namings_in(self.passage):
            entity = self.cast.by_name.get(naming.name)
            if entity and not _is_common_word(naming):
                self.in_names.update(naming.tokens)
                self._set(naming.head, (entity, 1.0 if naming.name.words else 0.85), "name")
                if entity.kind in LIVING and is_vocative(naming.tokens[-1], naming.tokens[0]):
                    self.addressed = entity
                if naming.head.quoted and is_introduction(naming):
                    self.introduced = entity
        for token in self.tokens if self.passage.in_bible else ():
            if token.is_supplied and token.text == STAND_IN:
                self.in_names.add(token)
                self._set(token, (self.passage.topic, 1.0), "name")

    def _may_refer(self, token: Token) -> bool:
        if token in self.in_names:
            return token.entity is not None
        if token.low in _WATCHED:
            return True
        if token.tag not in ("NN", "NNP") or token.dep in ("compound", "amod", "nmod"):
            return False
        if token.word(1) == "-" and token.word(2) != "in":
            return False
        return kind_of(token.lemma) in LIVING or token.dep == "appos" or token.child("appos") is not None

    def _sweep(self, quoted: bool) -> None:
        self.memory = memory = Memory(self.context)
        if topic := self.passage.topic:
            memory.traces[topic.name] = Trace(
                topic, topic.gender, "topic", "subject", sentence=-1, salience=2
            )
        for token in self.mentions:
            if token.quoted == quoted and token not in self.guesses:
                self._resolve(token)
            if (guess := self.guesses.get(token)) and guess[0].kind in LIVING:
                memory.note(token, *guess)
                self._note_calling(token, guess[0])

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
        return NO_ONE if self.passage.in_bible else (self.context.narrator, 0.97)

    def _addressee(self, token: Token) -> Guess:
        if not token.quoted:
            return NO_ONE
        if self.addressed and self.addressed != token.speaker:
            return self.addressed, 0.88
        if not self.hearer:
            narration = [token for token in self.mentions if not token.quoted]
            options = addressee_options(token.speaker, narration, self.context, self.memory)
            self.hearer = self.ranker.choose("addressee", token, options)
        return self.hearer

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

    def _interlocutors(self, token: Token) -> set[str]:
        """Those who would be "I" or "you" here, and so cannot be "she" or "the girl"."""
        if token.quoted:
            return {entity.name for entity in (token.speaker, self.addressed) if entity}
        return {NARRATOR, self.context.narrator.name} if self.says_i else {NARRATOR}

    def _third_person(self, token: Token) -> Guess:
        options = pronoun_options(token, self.memory, self._interlocutors(token))
        options += coming_option(token, self.mentions, self.memory)
        if any(quotation.tag is token for quotation in self.quotations):
            for entity, features in options:
                features += turn_features(entity, self.context.turns, self.addressed) if entity else ()
        elif token.quoted:
            for entity, features in options:
                features += [
                    "in the conversation" for turn in self.context.turns[:1] if turn.speaker == entity
                ]
        entity, chance = self.ranker.choose("pronoun", token, options)
        trace = self.memory.traces.get(entity.name) if entity else None
        trust = trace.trust if trace and trace.form == "pronoun" else 1.0
        return entity or STRANGERS[THIRD_PERSON[token.low]], chance * (0.75 + 0.25 * trust)

    def _describe(self, token: Token) -> None:
        noun = noun_of(token)
        if (name := _apposed_name(token)) and name.entity and kind_of(noun) in (name.entity.kind, None):
            self._set(token, (name.entity, 0.95 * name.sure), "noun")
        elif kind_of(noun) not in LIVING or _is_predicate(token):
            return
        elif owner := token.child("poss"):
            entity, sure = (
                owned(noun, owner.entity, self.cast, self.memory) if owner.entity else (described(noun), 0)
            )
            self._set(token, (entity, max(sure * owner.sure, _ABSTAIN_BELOW)), "owned noun")
        elif is_definite(token):
            options = noun_options(token, noun, self.cast, self.memory, self._interlocutors(token))
            entity, sure = self.ranker.choose("noun", token, options)
            self._set(token, (entity, sure) if entity and sure > 0.6 else (described(noun), 0.8), "noun")
        elif determiner := token.child("det"):
            is_someone = determiner.low in ("a", "an", "another") and token.head.low not in ("like", "as")
            self._set(
                token, (described(noun), 0.6 if is_someone else 0.0), "indefinite" if is_someone else "anyone"
            )

    def _read_speech(self) -> Turn:
        guesses = self._speakers()
        if self.introduced and (stranger := guesses[0][0]) and not stranger.is_named:
            guesses = [(self.introduced, 0.85)] * len(guesses)
        else:
            stranger = None
        for quotation, (speaker, trust) in zip(self.quotations, guesses, strict=True):
            if trust >= _ABSTAIN_BELOW and speaker not in STRANGERS.values():
                self.trusts[speaker] = trust
                for token in quotation.tokens:
                    token.speaker = speaker
        self._sweep(quoted=True)
        if stranger and self.introduced:
            self.memory.rename(stranger, self.introduced)
        runs_on = self.quotations[-1].tokens[-1].text != "”" and not self.passage.paragraph.speaker
        return Turn(
            guesses[-1][0], self.addressed or (self.hearer or NO_ONE)[0], is_speech=True, runs_on=runs_on
        )

    def _guess(self, token: Token) -> Guess:
        entity, form, sure = self.guesses[token]
        return entity, 0.97 * (sure if form in ("pronoun", "self") else max(sure, 0.8))

    def _speakers(self) -> list[Guess]:
        if cue := self.passage.paragraph.speaker:
            return [(self.cast.by_name.get(name_of(cue)), 1.0)] * len(self.quotations)
        tags = [quotation.tag for quotation in self.quotations]
        tagged = {at: self._guess(tag) for at, tag in enumerate(tags) if tag and tag in self.guesses}
        if tagged:
            return [tagged[min(tagged, key=lambda at: (at > own, abs(at - own)))] for own in range(len(tags))]
        if any(tags):
            return [NO_ONE] * len(tags)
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
    return NO_ONE


def _apposed_name(noun: Token) -> Token | None:
    """The name that a noun is given: "her cat, Biscuit", "a boy called Teo"."""
    names = [
        name for clause in noun.kids("acl") for name in clause.kids("oprd", "dobj") if noun in equated(name)
    ]
    names += (other for other in equated(noun) if other.head is noun or other is noun.head)
    return next((name for name in names if name.entity), None)


def _is_predicate(noun: Token) -> bool:
    """Whether it says what someone already mentioned is, rather than bringing someone in."""
    subject = noun.head.child("nsubj") if noun.dep == "attr" else None
    return noun.dep == "oprd" or bool(subject and subject.entity and subject.low not in IMPERSONAL)
