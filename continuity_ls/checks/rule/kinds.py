"""Whether someone is of a kind: a vampire, an elder, a ship."""

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.deeds import members
from continuity_ls.reading.tokens import Token
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_SEXES = {"man": "m", "male": "m", "woman": "f", "female": "f"}
_NAMING = lexicon.words("limits", "naming")


def is_of_kind(story: Story, word: Token, kind: str) -> bool:
    entity = word.entity
    nouns = {
        word.lemma,
        *(each.lemma for each in word.kids("appos", "compound")),
        entity.noun if entity else "",
    }
    if (word.is_noun and word.tag != "NNP" and word.lemma in members(kind)) or kind in nouns:
        return True
    if entity and entity.gender and kind in _SEXES:
        return entity.gender == _SEXES[kind]
    if entity and entity.is_named:
        return (
            kind in (entity.name, *" ".join((entity.name, *entity.aliases)).lower().split())
            or entity.noun in members(kind)
            or _is_called(story, entity.name, kind)
        )
    return word.lemma in ("beast", "creature", "monster") and any(
        s.has({kind}) for p in story.passages(word.passage.setting) for s in p.sentences
    )


@derived
def _is_called(story: Story, name: str, kind: str) -> bool:
    """Whether the story says of someone that they are of a kind."""
    return any(
        bearer and bearer.entity and bearer.entity.name == name
        for passage in story.with_all(kind, Mention(name))
        for word in passage.tokens
        if word.lemma == kind and modes.stance(word).is_so
        for bearer in _bearers(word)
    )


def _bearers(noun: Token) -> list[Token | None]:
    """Of whom a noun may be said: "Ilya is a vampire", "Ilya, a vampire", "the vampire Ilya"."""
    noun = syntax.first_conjunct(noun)
    if noun.dep in ("appos", "compound"):
        return [noun.head, *(_bearers(noun.head) if noun.dep == "appos" else ())]
    if noun.dep in ("attr", "acomp", "oprd"):
        subject = syntax.subject(noun.head)
        is_field = subject and subject.lemma in _NAMING
        return [syntax.possessor(subject) if subject and is_field else subject]
    if noun.head.low == "of" and noun.head.head.tag in ("JJS", "CD"):
        return _bearers(noun.head.head)
    return [noun, *noun.kids("appos")]
