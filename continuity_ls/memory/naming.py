"""What a prompt and its description, laid side by side before any parse, show about names."""

import re

from continuity_ls.memory.items import has_feature, lines_of
from continuity_ls.memory.roster import Roster
from continuity_ls.memory.wording import listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.names import not_names

_UNLIKE = {"man": "f", "boy": "f", "guy": "f", "woman": "m", "girl": "m", "lady": "m"}
_NOUNS = "|".join((*_UNLIKE, "person", "character", "figure"))
_ANYONE = re.compile(rf"(?i)\b(?:an?|the) (?P<words>(?:[\w-]+,? ){{0,2}}?)(?P<noun>{_NOUNS})\b")
_PRONOUN = re.compile(r"(?i)\b(?:he|she|they|his|her)\b")
_AS_A_SUBJECT = re.compile(r"\b[A-Z][a-z]+(?='s | [a-z]+s\b| and [A-Z]|,)")
_AS_AN_OBJECT = re.compile(r"(?<=[a-z] )(?<!\bin )(?<!\bat )[A-Z][a-z]+")
_AS_A_HEADING = r"\s?[,:(\[{\"—–-]|['’]s| (?:has|wears|wearing)\b"
_IN_PROSE = r"[.;]| (?:[a-z]+s|in an?|with)\b|[^.]*\b(?:his|her|their)\b"


def shared_names(prompt: str, description: str) -> list[str]:
    """Common words that both texts use as a name: "Reed waits" and "Reed: grey hair"."""
    words = dict.fromkeys([*_AS_A_SUBJECT.findall(prompt), *_AS_AN_OBJECT.findall(prompt)])
    both = f"{prompt}. {description}"
    return [word for word in words if _is_described(word, description) and _stands_alone(word, both)]


def _is_described(word: str, description: str) -> bool:
    """Sentences also begin with "Rain" and "Gulls", so such words count only as a heading."""
    noun = lexicon.lemma(word.lower(), "NNS")
    is_scenery = noun != word.lower() or lexicon.category(noun) in listed("staging")
    after = _AS_A_HEADING if is_scenery else f"{_AS_A_HEADING}|{_IN_PROSE}"
    return bool(re.search(rf"\b(?:{word}|{word.upper()})\b(?:{after})", description))


def _stands_alone(word: str, text: str) -> bool:
    """Whether it is never in lower case, after "the", or part of a longer name."""
    is_otherwise = re.search(rf"\b{word.lower()}\b|\b(?:the|[A-Z]\w+) {word}|{word} [A-Z]", text)
    return not (is_otherwise or word.lower() in not_names() or has_feature(word))


def with_name(description: str, unseen: set[str], roster: Roster) -> tuple[str, dict[str, str]]:
    """A description that opens with "a man" means the prompt's, if it has only one that could be."""
    found = _ANYONE.search(description)
    before = description[: found.start()] if found else ""
    if not found or _PRONOUN.search(before) or (lines_of(before)[1:] and has_feature(before)):
        return description, {}
    other = _UNLIKE.get(found["noun"].lower())
    fitting = [name for name in unseen if roster.could_be_someone(name, unless=other)]
    fitting = [name for name in fitting if roster.identify(name)] or fitting  # the others may be places
    if len(fitting) != 1:
        return description, {}
    name, rest = fitting[0], description[found.end() :]
    described = f"the {found['words']}{name}" if found["words"] else name
    rest = re.sub(rf"(?i)\bthe {found['noun']}\b", lambda _: name, rest)
    return before + described + rest, {name: found[0].lower()}
