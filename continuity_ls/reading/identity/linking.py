"""Marking the words of a passage with whom they mean and who says them."""

from collections.abc import Iterator
from functools import cache

from continuity_ls.reading.entities import NARRATOR, Entity, Kind
from continuity_ls.reading.identity.appositions import is_predicate, predicates
from continuity_ls.reading.identity.cast import Cast, Inquiry
from continuity_ls.reading.identity.chapters import Voice
from continuity_ls.reading.identity.descriptions import is_definite, noun_options, owned, someones
from continuity_ls.reading.identity.memory import STRANGERS, Context, Memory, Mention, Turn
from continuity_ls.reading.identity.mentions import RELATIVES, Mentions
from continuity_ls.reading.identity.names import cue_name, is_vocative
from continuity_ls.reading.identity.nouns import (
    FIRST_PERSON,
    LIVING,
    SECOND_PERSON,
    THIRD_PERSON,
    could_be,
    described,
    is_stand_in,
    kind_of,
    listed,
    noun_of,
    owner_of,
    suits,
)
from continuity_ls.reading.identity.pronouns import coming_option, pronoun_options
from continuity_ls.reading.identity.quotations import Quotation, quotations, retold
from continuity_ls.reading.identity.ranking import NO_ONE, Guess, Ranker
from continuity_ls.reading.identity.speech import addressee_options, speaker_options, turn_features
from continuity_ls.reading.identity.things import IS_PLURAL, thing_options, things_carried
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.reading.tokens import Token

_ABSTAIN_BELOW = 0.4
_SPEAKER_BELOW = 0.55  # higher, since a speaker has no `sure` of its own
_NAMED_ABOVE = 0.6  # a description is the safer mistake
_CALLED_ABOVE = 0.7  # a doubtful guess must not make the next one sure
_TURNS_KEPT = 6
_fitted = cache(Ranker.fitted)


def link(passage: Passage, context: Context, cast: Cast, ranker: Ranker | None = None) -> Context:
    """Set the passage's topic and its words' entities and speakers. Returns the context after it."""
    inquiry = Inquiry(cast)
    after = _Linker(passage, context, inquiry, ranker or _fitted()).link()
    passage.asked = tuple(inquiry.asked)
    return after


class _Linker:
    """Reads narration first, since it tells who speaks, and then speech."""

    def __init__(self, passage: Passage, context: Context, cast: Inquiry, ranker: Ranker) -> None:
        self.passage = passage
        self.context = context
        self.cast = cast
        self.ranker = ranker
        self.tokens = passage.tokens
        self.memory = Memory(context)
        self.mentions = Mentions(passage, cast)
        self.guesses: dict[Token, Mention] = {}  # even those too weak to show
        self.trusts: dict[Entity | None, float] = {}  # in each speaker
        self.hearer = NO_ONE
        self.quotations: list[Quotation] = []
        self.retold: dict[Token, Token | None] = {}  # the words that a speaker quotes, with their tag

    def link(self) -> Context:
        for token in self.tokens:
            token.entity = token.speaker = None
            token.sure = 0.0
        self.passage.topic = self.mentions.topic
        self.passage.looked_ahead = False
        if not self.tokens:
            return self.context
        for token, (entity, form) in self.mentions.named.items():
            self._set(token, (entity, 1.0 if form == "name" else 0.95), form)
        self.quotations = quotations(self.tokens)
        self._sweep(quoted=False)
        turn = self._read_speech() if self.quotations else Turn()
        return Context(
            self.context.narrator,
            self.context.voice,
            self.memory.carried(len(self.passage.sentences)),
            (turn, *self.context.turns)[:_TURNS_KEPT],
            things_carried(self.tokens),
        )

    def _set(self, token: Token, guess: Guess, form: str) -> None:
        entity, sure = guess
        if entity:
            self.guesses[token] = Mention(entity, form, sure)
            if sure >= _ABSTAIN_BELOW and entity is not STRANGERS.get(entity.gender):
                token.entity, token.sure = entity, sure

    def _sweep(self, quoted: bool) -> None:
        self.memory = memory = Memory(self.context)
        memory.focus(self.mentions.topics)
        for token in self.mentions.tokens:
            if token.quoted == quoted and token not in self.guesses:
                self._set(token, *self._resolve(token))
            if guess := self.guesses.get(token):
                entity, form, sure = guess
                # A ship may be "she", and a name may have been taken for the wrong kind.
                if entity.kind in LIVING or (form == "name" and token.dep in SUBJECTS):
                    memory.note(token, guess)
                    if sure > _CALLED_ABOVE or not entity.is_named:
                        self._note_calling(token, entity, form)

    def _note_calling(self, token: Token, entity: Entity, form: str) -> None:
        for noun in predicates(token) if form in ("name", "pronoun", "self") else [token]:
            if (noun is token or noun.tag == "NN") and suits(noun.lemma, entity):
                owner = owner_of(noun)
                self.memory.call(entity, noun_of(noun), owner.entity.name if owner and owner.entity else "")

    def _resolve(self, token: Token) -> tuple[Guess, str]:
        word = token.low
        if word in THIRD_PERSON:
            return self._third_person(token), "pronoun"
        if word in FIRST_PERSON:
            return self._teller(token), "self"
        if word in SECOND_PERSON:
            return self._addressee(token), "self"
        if word in IS_PLURAL:
            return self._thing(token), "pronoun"
        if word in RELATIVES:
            return _relative(token), "relative"
        if token in self.mentions.relatives:
            return self._relation(token), "name"
        return self._description(token)

    def _teller(self, token: Token) -> Guess:
        """Who says a word."""
        if token in self.retold and (tag := self.retold[token]) and tag.low not in FIRST_PERSON:
            return tag.entity, 0.9 * tag.sure
        if token in self.retold and not self.retold[token]:
            return NO_ONE
        if token.quoted:
            return token.speaker, self.trusts.get(token.speaker, 0.0)
        if self.passage.in_bible:
            return self.context.narrator, 0.7
        return self.context.narrator, 0.97 if self.context.voice else 0.6

    def _addressee(self, token: Token) -> Guess:
        if token in self.retold:
            tag = self.retold[token]
            is_told = tag and tag.low not in FIRST_PERSON
            return (token.speaker, 0.7 * self.trusts.get(token.speaker, 0.0)) if is_told else NO_ONE
        if token.quoted:
            return self.hearer if self.hearer[0] != token.speaker else NO_ONE
        return (self.context.narrator, 0.95) if self.context.voice is Voice.SECOND else NO_ONE

    def _thing(self, token: Token) -> Guess:
        topic = self.passage.topic
        is_prominent = token.dep in (*SUBJECTS, "poss") and not IS_PLURAL[token.low]
        if topic and topic.kind not in LIVING and is_prominent:
            return topic, 0.85
        return self.ranker.choose("thing", token, thing_options(token, self.tokens, self.context.things))

    def _interlocutors(self, token: Token) -> set[str]:
        """Those who would be "I" or "you" here, and so cannot be "she" or "the girl"."""
        present = (token.speaker, self.mentions.addressed) if token.quoted else (self.context.teller,)
        return {NARRATOR, *(entity.name for entity in present if entity)}

    def _third_person(self, token: Token) -> Guess:
        if named := _named_later(token):
            return named, 0.95
        options = pronoun_options(token, self.memory, self._interlocutors(token))
        for entity, features in options:
            features += self._circumstances(token, entity) if entity else ()
        options += coming_option(token, self.mentions.tokens, self.memory)
        entity, chance = self.ranker.choose("pronoun", token, options)
        trace = self.memory.traces.get(entity.name) if entity else None
        trust = trace.trust if trace and (trace.form == "pronoun" or trace.entity.is_named) else 1.0
        return entity or STRANGERS[THIRD_PERSON[token.low]], chance * (0.5 + 0.5 * trust)

    def _circumstances(self, pronoun: Token, entity: Entity) -> Iterator[str]:
        """How a candidate stands to the note or the conversation that a pronoun is in."""
        if entity in self.mentions.topics:
            yield "topic" if entity == self.passage.topic else "outer topic"
        if pronoun.quoted:
            if entity == self.hearer[0]:
                yield "hearer"
            elif entity == self.context.teller:
                yield "narrator, in speech"
        elif self.quotations and pronoun.dep in SUBJECTS:
            is_tag = any(quotation.tag is pronoun for quotation in self.quotations)
            features = list(turn_features(entity, self.context.turns, self.mentions.addressed))
            if self.mentions.is_spoken_of(entity):
                features.append("spoken of")
            if is_tag and self.memory.traces[entity.name].subject >= 0:
                features.append("tag after its beat")
            yield from (feature if is_tag else f"beat, {feature}" for feature in features)

    def _relation(self, token: Token) -> Guess:
        """Whom someone calls Mum or Father."""
        teller, trust = self._teller(token)
        relative = self.mentions.relatives[token]
        if is_vocative(token, token) and (hearer := self.hearer[0]) and hearer.leaning == relative.gender:
            return self.hearer
        if teller and (token.quoted or self.context.voice):
            entity, sure = owned(noun_of(token), teller, self.cast, self.memory)
            if entity and entity.is_named:
                return entity, max(sure, 0.95 * (entity == relative)) * trust
        return relative, 0.85

    def _description(self, token: Token) -> tuple[Guess, str]:
        noun = noun_of(token)
        first = (
            token if noun in listed("kin") else token.child("poss") or token
        )  # "my lord", but not "my wife"
        if is_predicate(token) or is_vocative(first, token):
            return NO_ONE, ""
        if owner := owner_of(token):
            guess = self._owned(noun, owner)
            if noun in listed("companions") and not token.quoted and not (guess[0] and guess[0].is_named):
                guess = self._identified(token, noun, owner.entity) or guess
            return guess, "owned noun"
        if is_definite(token):
            return self._identified(token, noun) or (described(noun), 0.8), "noun"
        determiner = token.child("det")
        if not determiner or token.head.low in ("like", "as"):
            return NO_ONE, ""
        if determiner.low not in ("a", "an", "another"):
            return (described(noun), 0.0), "anyone"
        is_met = kind_of(noun) is Kind.PERSON and not token.quoted and not self.passage.in_bible
        return (is_met and self._identified(token, noun)) or (described(noun), 0.6), "indefinite"

    def _identified(self, token: Token, noun: str, owner: Entity | None = None) -> Guess | None:
        """Whom a noun stands for, if it is likely to be anyone already known or about to be."""
        barred = self._interlocutors(token) | ({owner.name} if owner else set())
        options = noun_options(token, noun, self.cast, self.memory, barred)
        if len(options) == 1:
            return None
        for entity, features in options:
            if entity and entity.name in self.memory.traces and any(q.tag is token for q in self.quotations):
                features += turn_features(entity, self.context.turns, self.mentions.addressed)
        entity, sure = self.ranker.choose("noun", token, options)
        return (entity, sure) if entity and sure > (_NAMED_ABOVE if entity.is_named else 0.5) else None

    def _owned(self, noun: str, owner: Token) -> Guess:

        whose, trust = self._teller(owner) if owner.low == "our" else (owner.entity, owner.sure)
        if not whose and is_stand_in(owner) and noun in listed("family"):
            # A note on no one in particular means the narrator's by "Mother".
            whose, trust = self.context.narrator, 0.95
        if not whose:
            return someones(noun, self.cast, self.memory)
        entity, sure = owned(noun, whose, self.cast, self.memory)
        return entity, max(sure * trust, _ABSTAIN_BELOW)

    def _read_speech(self) -> Turn:
        guesses = self._speakers()
        stranger, introduced = guesses[0][0], self.mentions.introduced
        if introduced and not (stranger and stranger.is_named):
            guesses = [(introduced, 0.85)] * len(guesses)
        for quotation, (speaker, trust) in zip(self.quotations, guesses, strict=True):
            if trust >= _SPEAKER_BELOW and speaker not in STRANGERS.values():
                self.trusts[speaker] = trust
                for token in quotation.tokens:
                    token.speaker = speaker
        for quotation in self.quotations:
            inner = list(retold(quotation.tokens))
            first = next((each.tag for each in inner if each.tag), None)
            self.retold.update((token, each.tag or first) for each in inner for token in each.tokens)
        speaker, trust = guesses[-1]
        self.hearer = self._hearer(speaker, trust)
        if any(token.quoted and token not in self.guesses for token in self.mentions.tokens):
            self._sweep(quoted=True)
        if introduced and stranger and not stranger.is_named:
            self.memory.rename(stranger, introduced)
        if speaker:
            self.memory.stage(speaker)
        end = self.quotations[-1].tokens[-1]
        return Turn(
            speaker,
            self.hearer[0],
            round(trust, 1),
            is_speech=True,
            hails=self.mentions.addressed is not None,
            asks="?" in end.sentence.lemmas,
            runs_on=end.text != "”" and not self.passage.paragraph.speaker,
        )

    def _hearer(self, speaker: Entity | None, trust: float) -> Guess:
        if (addressed := self.mentions.addressed) and addressed != speaker:
            return addressed, 0.9
        options = addressee_options(speaker, self.tokens, self.context, self.memory)
        yous = (word for word in self.mentions.tokens if word.quoted and word.low in SECOND_PERSON)
        hearer, chance = self.ranker.choose("addressee", next(yous, self.quotations[0].tokens[0]), options)
        return hearer, chance * (0.4 + 0.6 * trust)

    def _speakers(self) -> list[Guess]:
        tags = [quotation.tag for quotation in self.quotations]
        if cue := self.passage.paragraph.speaker:
            return [(self.cast.bearer(cue_name(cue)), 1.0)] * len(tags)
        known = {at: tag for at, tag in enumerate(tags) if tag and tag in self.guesses}
        if tagged := {at: self._tagged(tag) for at, tag in known.items() if self.guesses[tag].sure}:
            # A speech with no tag of its own goes by the last tag before it, or else the next.
            return [tagged[min(tagged, key=lambda at: (at > own, abs(at - own)))] for own in range(len(tags))]
        if any(tag and not _is_someone_here(tag) for tag in tags):
            return [NO_ONE] * len(tags)
        first, last = self.quotations[0], self.context.last_turn
        if last.runs_on and first.tokens[0].i == 0 and first.tokens[-1].text != "”":
            return [(last.speaker, last.trust)] * len(tags)  # the middle of a long tale
        narration = [token for token in self.mentions.tokens if not token.quoted]
        options = speaker_options(first, narration, self.mentions.addressed, self.context, self.memory)
        speaker, chance = self.ranker.choose("speaker", first.tokens[0], options)
        if last.is_speech and not (narration or last.hails or self.mentions.addressed):
            chance = min(chance, last.trust)  # it is only as sure as the turn that it answers
        return [(speaker, chance)] * len(tags)

    def _tagged(self, tag: Token) -> Guess:
        entity, form, sure = self.guesses[tag]
        return entity, 0.98 * (sure if form in ("pronoun", "self") else max(sure, 0.8))


def _is_someone_here(tag: Token) -> bool:
    """Whether a tag that was not understood is like "the other", and not "a voice" or "the notice"."""
    is_person = tag.low in ("other", "latter", "former") or could_be(tag.lemma, Kind.PERSON)
    return is_person and not tag.is_plural and "the" in (tag.word(-1), tag.word(-2), tag.word(-3))


def _named_later(pronoun: Token) -> Entity | None:
    """In "she was a tall girl, and her name was Ada", whoever was spoken of before."""
    if pronoun.dep not in SUBJECTS or pronoun.head.lemma != "be" or not pronoun.sentence.has({"name"}):
        return None
    for noun in pronoun.sentence.find({"name"}):
        is_theirs = THIRD_PERSON.get(noun.word(-1)) == THIRD_PERSON[pronoun.low] and noun.word(-2) == "and"
        if is_theirs and noun.i > pronoun.i and (name := noun.head.child("attr")):
            return name.entity
    return None


def _relative(pronoun: Token) -> Guess:
    if pronoun.tag.startswith("W"):
        clause = next((token for token in pronoun.ancestors() if token.is_verb), pronoun)
        if clause.dep == "relcl":
            nearest = pronoun.beside(-2 if pronoun.word(-1) == "," else -1)
            is_last_listed = nearest and nearest.dep in ("conj", "appos") and nearest.is_named
            meant = nearest if nearest and is_last_listed else clause.head
            return meant.entity, 0.95 * meant.sure
    return NO_ONE
