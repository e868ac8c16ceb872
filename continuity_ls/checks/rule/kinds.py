"""Whether someone is of a kind: a vampire, an elder, a ship."""

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.signs import ends_phrase, members, synonyms
from continuity_ls.reading.tokens import Token
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_SEXES = {"man": "m", "male": "m", "woman": "f", "female": "f"}
_NAMING, _CREATURES = lexicon.words("limits", "naming"), lexicon.words("limits", "creatures")
_FOREMOST = lexicon.words("limits", "foremost")


def is_of_kind(story: Story, word: Token, kind: str) -> bool:
    entity, kinds = word.entity, members(kind)
    nouns = [each.lemma for each in (word, *word.kids("appos")) if each.tag != "NNP" or each.lemma == kind]
    nouns += (each.lemma for each in word.kids("amod") if each.lemma == kind)  # "the dead man"
    if not kinds.isdisjoint(nouns) or (entity and entity.noun in kinds):
        return True
    if word.lemma in _CREATURES:
        return any(
            sentence.has({kind})
            for near in story.passages(word.passage.setting)
            for sentence in near.sentences
        )
    if entity is None or not entity.is_named:
        return False
    if entity.gender and kind in _SEXES:
        return entity.gender == _SEXES[kind]
    titles = " ".join((entity.name, *story.aliases(entity))).lower().split()
    return kind in (entity.name, *titles) or _is_called(story, entity.name, kind)


@derived
def _is_called(story: Story, name: str, kind: str) -> bool:
    """Whether the story says of someone that they are of a kind."""
    return any(
        _is_filed_under(passage, name, noun)
        or any(_is_said_of(word, name) for word in passage.tokens if word.lemma == noun)
        for noun in sorted(synonyms(kind))
        for form in (noun, f"{noun}s")
        for passage in story.with_all(form, Mention(name))
    )


def _is_filed_under(passage: Passage, name: str, kind: str) -> bool:
    """Whether a note about someone stands under a heading such as "The Vampires"."""
    headings = (text.lower().rpartition(" ")[2] for text in passage.paragraph.trail)
    is_theirs = passage.topic is not None and passage.topic.name == name
    return is_theirs and any(lexicon.lemma(heading, "NNS") == kind for heading in headings)


def _is_said_of(noun: Token, name: str) -> bool:
    is_passing = noun.tag == "JJ" and not noun.passage.in_bible  # "dead" need not have been so all along
    bearers = _bearers(noun) if modes.stance(noun).is_so and not is_passing else []
    return any(bearer and bearer.entity and bearer.entity.name == name for bearer in bearers)


def _bearers(noun: Token) -> list[Token | None]:
    """Of whom a noun may be said: "Ilya is a vampire", "Ilya, a vampire", "queen of the vampires"."""
    first = syntax.first_conjunct(noun)
    if not ends_phrase(noun):
        return [noun.head, *(_bearers(noun.head) if noun.head.lemma in _FOREMOST else ())]
    if first.head.low == "of" and (
        first.head.head.tag in ("JJS", "CD") or first.head.head.lemma in _FOREMOST
    ):
        return _bearers(first.head.head)
    if first.dep == "appos":
        return [first.head, *_bearers(first.head)]
    if first.dep in ("attr", "acomp", "oprd", "dep", "npadvmod"):
        subject = syntax.subject(syntax.verb_of(first))
        return [syntax.possessor(subject) if subject and subject.lemma in _NAMING else subject]
    return [first, *first.kids("appos", "nsubjpass", "nsubj")]
