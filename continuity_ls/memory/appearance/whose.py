"""Whom a word of a clip is said of. A clip has few people, and names each before describing them."""

from collections.abc import Iterator
from itertools import dropwhile, islice, takewhile

from continuity_ls.memory.appearance.describers import leading, opener
from continuity_ls.memory.appearance.vocabulary import FEATURES, GARMENTS
from continuity_ls.memory.wording import ahead, any_listed, behind, is_listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import NARRATOR, Entity
from continuity_ls.reading.identity.nouns import LIVING, given_gender
from continuity_ls.reading.tokens import Sentence, Token

_PRONOUNS = {"he": "m", "his": "m", "him": "m", "she": "f", "her": "f", "hers": "f", "they": "", "their": ""}
_SPEAKER = ("i", "my")
_NEW_CLAUSE = ("", ",", ";", ":", "(", "—", "while", "whilst", "as", "but", "when", "then", "whereas")
_CLAD = ("in", "with", "wearing", "sporting", "dressed", "clad")
_ANYONE = lexicon.words("identity", "general")
_SURE = 0.8
_RECENT = 4  # sentences
_NEAREST = 6  # names that a pronoun may mean


def bearer(noun: Token, is_in_use: bool = False) -> Entity | None:
    """Whose a feature is. One `is_in_use` if it is what a deed is done with: "answers Ada in a low voice"."""
    start = opener(noun)
    others = (word for word in noun.sentence.tokens if is_someone(word) or word.low == "him")
    if recipient := next((word for word in others if _is_given(noun, word)), None):
        return _meant(recipient)
    after = noun.beside(2) if noun.word(1) == "of" else None
    if after and (after.low in ("his", "hers") or (is_someone(after) and after.is_named)):
        return _meant(after)
    if start and start.low in ("'s", "'") and (owner := start.beside(-1)):
        if noun.low in GARMENTS and (verb := owner.beside(-1)) and is_listed(verb, "taking"):
            return topic(verb)  # "borrows Ada's coat"
        if owner.word(-1) in ("a", "an") and noun.low in GARMENTS:  # "a man's coat" says only what kind
            return topic(owner.beside(-1) or owner)
        return _meant(owner) if is_someone(owner) else None
    wearer = start.beside(-2) if start and start.word(-1) in _CLAD else None
    if wearer and is_someone(wearer) and wearer.word(-1) in (*_NEW_CLAUSE, "and"):
        return _meant(wearer)  # "then Ada in her red hat"
    if start and (start.low in _PRONOUNS or start.low == "my"):
        return _meant(start)
    return None if start and start.low == "your" else topic(noun, is_in_use)


def described(adjective: Token) -> Entity | None:
    """Whom an adjective is said of, as in "bald old Tomas" and "Tomas trudges on, bald and tired"."""
    person = next(
        (word for word in ahead(adjective, 6) if is_someone(word) and adjective in leading(word)), None
    )
    return _meant(person) if person and not _is_an_epithet(person) else topic(adjective)


def topic(word: Token, is_in_use: bool = False) -> Entity | None:
    """Whom the text is about at some word: the last to have begun a clause, in its sentence or before."""
    earlier = [each for each in mentions(word.sentence) if each.i < word.i]
    holders = (
        m
        for m in reversed(earlier)
        if _begins_a_clause(m) or _is_tagged(m, word) or (not is_in_use and _is_clad(m, word))
    )
    is_dangling = word.sentence.tokens[0].tag == "VBG"  # "talking to the cat" is not about the cat
    if found := next(holders, next((m for m in earlier if m.is_named or not is_dangling), None)):
        return _meant(found)
    if word.sentence.tokens[0].low in ("who", "whose"):
        return next((_meant(m) for s in _before(word.sentence) for m in reversed(mentions(s))), None)
    later = [each for each in mentions(word.sentence) if _begins_a_clause(each) or each.dep == "nsubj"]
    if later and not {"who", "whose"} & {later[0].word(1), later[0].word(2)}:
        return _meant(later[0])
    return next((topic(s.tokens[-1], True) for s in _before(word.sentence) if mentions(s)), None)


def is_owned(noun: Token) -> bool:
    start = opener(noun)
    return start is not None and start.tag in ("PRP$", "POS")


def is_someone(word: Token) -> bool:
    return word.entity is not None and word.entity.kind in LIVING and word.tag[:3] != "PRP"


def may_be_a_verb(word: str) -> bool:
    """The tagger often takes "rows" or "waves" for a plural."""
    return word.endswith("s") and "verb" in lexicon.parts(word)


def mentions(sentence: Sentence) -> list[Token]:
    return [
        word
        for word in sentence.tokens
        if not word.quoted
        and (word.low in ("he", "she", "i") or (is_someone(word) and not _is_an_epithet(word)))
    ]


def _is_an_epithet(noun: Token) -> bool:
    """Whether it only says what someone is: "Ada is a tall woman", "Ada, a sailor,"."""
    start = opener(noun)
    if noun.text.istitle() or start is None or start.low not in ("a", "an", "the"):
        return False
    if start.word(-1) == "of" and start.word(-3) == "a":  # "a bear of a man"
        start = start.beside(-3) or start
    if any(link.lemma == "be" or _is_titled(link, start) for link in behind(start, 1)):
        return True
    is_after_a_name = any(is_someone(word) and word.text.istitle() for word in behind(start))
    onward = takewhile(lambda word: word.low not in (",", "who", "whose"), ahead(noun))
    has_a_verb = any(word.tag == "VBZ" and word.low not in FEATURES for word in onward)
    return is_after_a_name and start.word(-1) in (",", ":", "—", "as") and not has_a_verb


def _is_titled(name: Token, article: Token) -> bool:
    """As in "Zyl the dwarf", but not "hands Zyl the baby"."""
    return article.low == "the" and is_someone(name) and name.is_named and name.word(-1) in _NEW_CLAUSE


def _begins_a_clause(mention: Token) -> bool:
    start = mention.beside(-1) if may_be_a_verb(mention.word(-1)) else opener(mention)
    start = start.beside(-1) if start and start.low in ("a", "an", "the") else start
    before, after = start.low if start else "", (mention.word(1), mention.word(2))
    is_joined = before == "and" and after[0] not in (",", ".")
    is_relative = not {"who", "whose"}.isdisjoint(after)
    return before in _NEW_CLAUSE or is_joined or is_relative or mention.low in ("he", "she", "i")


def _is_clad(mention: Token, feature: Token) -> bool:
    """As in "Ada in a red hat" and "Ada, splendid in a red hat". "The clerk" needs no such introduction."""
    between = ahead(mention, feature.i - mention.i)
    link = mention.beside(3 if [word.tag for word in between[:2]] == [",", "JJ"] else 1)
    start = opener(mention)
    is_familiar = not mention.is_named and start is not None and start.low in ("the", "his", "her")
    is_introduced = link is not None and link.low in _CLAD and (not is_familiar or link.word(1) == "the")
    is_spoken_to = any(word.low == "voice" for word in between)
    return (is_introduced and not is_spoken_to) or mention.dep == "nsubj"


def _is_tagged(mention: Token, feature: Token) -> bool:
    """As Bo is in "Ada, red hat, waves to Bo, blue hat", where each has a tag of their own."""
    start = opener(feature)
    start = start.beside(-1) if start and start.low in ("a", "an") else start
    start = start.beside(-1) if start and start.low in _CLAD else start
    is_next = start is not None and start.low == "," and start.i == mention.i + 1
    is_bare = feature.word(1) in ("", ".", ",", "and")
    return is_next and is_bare and mention.is_named and any(word.low in FEATURES for word in behind(mention))


def _before(sentence: Sentence) -> Iterator[Sentence]:
    """The sentences before one, the nearest first. A note of the bible names its subject in each."""
    passage = sentence.passage
    yield from reversed(passage.sentences[: sentence.index])
    for earlier in () if passage.in_bible else reversed(passage.setting.passages[: passage.index]):
        yield from reversed(earlier.sentences)


def _meant(mention: Token) -> Entity | None:
    own = mention.entity
    if mention.low in _SPEAKER:
        first = mention.sentence.tokens[0]  # as in "Ada: I shake my red hair"
        return first.entity if is_someone(first) else next(_named_before(first), own)
    if mention.low in _PRONOUNS:
        gender = _PRONOUNS[mention.low]
        is_sure = own is not None and own.name != NARRATOR and mention.sure >= _SURE
        if (
            own
            and is_sure
            and own.is_named
            and (mention.passage.in_bible or _gender(own) == gender)
            and mention.low not in ("his", "her")
        ):
            return own
        return _fitting(mention, gender) or own
    start = opener(mention)
    is_again = start is not None and start.low == "the" and not any(word.is_named for word in behind(mention))
    if own and not own.is_named and own.noun in _ANYONE and is_again:  # "the old man"
        return _fitting(mention, own.gender) or own
    return own


def _fitting(mention: Token, gender: str) -> Entity | None:
    later = (word.entity for word in ahead(mention) if is_someone(word))
    named = [
        *islice(_named_before(mention, gender), _NEAREST),
        *(entity for entity in later if entity and entity.is_named),
    ]
    fitting = [entity for entity in named if not gender or _gender(entity) in (gender, "")]
    likely = (entity for entity in fitting if _gender(entity) or _called(entity, mention) in (gender, ""))
    return next(likely, fitting[0] if fitting else named[0] if len(set(named)) == 1 else None)


def _called(entity: Entity, pronoun: Token) -> str:
    """What the clip has shown someone to be, as "Zyl lifts her hood" does."""
    for sentence in (pronoun.sentence, *islice(_before(pronoun.sentence), _RECENT)):
        words = [word for word in sentence.tokens if sentence is not pronoun.sentence or word.i < pronoun.i]
        own = dropwhile(lambda word: word.entity != entity or not is_someone(word), words)
        onward = takewhile(lambda word: word.entity == entity or not is_someone(word), own)
        if found := next((word for word in onward if word.low in ("his", "her") and not word.quoted), None):
            return _PRONOUNS[found.low] if found.tag == "PRP$" else ""
    return ""


def _named_before(word: Token, gender: str = "") -> Iterator[Entity]:
    """Those who begin a clause come before those whom it is done to. Then, one known to fit is first."""

    def rank(mention: Token) -> tuple[bool, bool, int]:
        is_over = mention.sentence is not word.sentence
        is_doubtful = (
            is_over and bool(gender) and mention.entity is not None and _gender(mention.entity) != gender
        )
        return not _begins_a_clause(mention), is_doubtful, -mention.i

    for sentence in (word.sentence, *_before(word.sentence)):
        earlier = [m for m in mentions(sentence) if sentence is not word.sentence or m.i < word.i]
        for mention in sorted(earlier, key=rank):
            if mention.entity and mention.entity.is_named and mention.entity.name != NARRATOR:
                yield mention.entity


def _gender(entity: Entity) -> str:
    usual = entity.gender or entity.leaning or given_gender(entity.name.split()[0].lower())
    return usual if usual in ("f", "m") else ""


def _is_given(noun: Token, mention: Token) -> bool:
    """As in "hands Ada a cap" and "drapes a shawl over Ada"."""
    if mention.i == noun.i + 2 and noun.low in GARMENTS:
        is_for = noun.word(1) in ("to", "for") and any_listed(behind(noun), "giving")
        return is_for or noun.word(1) in ("over", "around", "round", "on", "onto")
    start = opener(noun)
    reach = 5 if start and start.tag == "POS" else 3  # "gives Ada her late husband's coat"
    return is_recipient(mention) and 0 < noun.i - len(leading(noun)) - mention.i <= reach


def is_recipient(mention: Token) -> bool:
    """As Ada is in "gives Ada a haircut" and "wraps Ada in a shawl"."""
    return is_listed(mention.beside(-1), "giving") and mention.word(1) not in ("'s", ",", ".")
