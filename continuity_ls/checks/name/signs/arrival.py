"""Whether a stray comes in as someone new would, or as someone whom the reader should know."""

from functools import lru_cache
from math import log, log1p

from continuity_ls.checks.name import directory
from continuity_ls.checks.name.habits import (
    MANNERS,
    manner_of,
    roles_at,
    title_of,
)
from continuity_ls.checks.name.renaming import is_plentiful
from continuity_ls.checks.name.signs.measures import Signs, commonness
from continuity_ls.checks.name.strays import FEW, Stray
from continuity_ls.checks.name.usage import comes_with_family, is_announced
from continuity_ls.reading import real_names, vectors
from continuity_ls.reading.identity.names import is_word
from continuity_ls.reading.identity.nouns import given_gender, listed
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story


def of_stray(story: Story, stray: Stray) -> Signs:
    return {**_word(story, stray), **_name(story, stray), **_entrance(story, stray)}


def _word(story: Story, stray: Stray) -> Signs:
    word, passages = stray.word, {use.passage for use in stray.uses}
    written = sum(any(token.low == word for token in passage.tokens) for passage in passages)
    return {
        "size": commonness(story, "the"),
        "crowd": directory.crowd(story),
        "uses": log(len(stray.uses)),
        "passages": len(passages) - 1,
        "scenes": len({passage.setting for passage in passages}) - 1,
        "written elsewhere": log1p(min(max(story.count(word) - written, 0), 20)),
        "named elsewhere": directory.standing(story, word) > FEW,
        "famous": word in real_names.surnames(),
        "word": is_word(word),
        "given": bool(given_gender(word)),
        "well known": 1 - vectors.rarity(word) + (vectors.cluster(word) is not None),
        "hyphen": "-" in word or "'" in word,
        "length": log(len(word)),
    }


def _name(story: Story, stray: Stray) -> Signs:
    title, rest = title_of(stray.uses[0]), stray.rest
    titles = (directory.titles_of(story, word) - {title} for word in rest)
    standing = min((directory.standing(story, word) for word in rest), default=0)
    return {
        "title": bool(title),
        "family title": title in listed("family"),
        "courtesy title": title in listed("courtesy"),
        "full": bool(rest),
        "long": len(rest) > 1,
        "of": "of" in rest,
        "first of several": bool(rest) and stray.name.words[0] == stray.word,
        "famous in full": bool(rest and real_names.look_up(stray.uses[0].naming.spelling)),
        "rest is words": bool(rest) and all(map(is_word, rest)),
        "rest is given": any(map(given_gender, rest)),
        "rest is rare": standing == 1,
        "rest standing": log1p(standing),
        "rest in plural": any(story.count(f"{word}s") for word in rest),
        "rest titles": max(map(len, titles), default=0),
    }


def _entrance(story: Story, stray: Stray) -> Signs:
    use = stray.uses[0]
    token, first, last, tokens = use.token, use.naming.tokens[0], use.naming.tokens[-1], use.passage.tokens
    others = [c for c in use.passage.claims if type(c) is Spelling and c.naming is not use.naming]
    others = [c for c in others if c not in stray.uses]
    rare = [c for c in others if directory.standing(story, c.subject) <= FEW]
    manner, roles = manner_of(use), roles_at(use)
    return {
        **{each: each == manner for each in MANNERS},
        "dialect": dialect_in(use.passage),
        "clipped": first.word(-1) in ("'", "’", "‘"),
        "quoted": token.quoted,
        "doubtful": use.naming.doubtful,
        "shouted": token.text.isupper(),
        "announced": is_announced(first),
        "family near": comes_with_family(first),
        "role": bool(roles),
        "plentiful role": any(map(is_plentiful, roles)),
        "apposed": token.dep == "appos",
        "described": bool(token.child("appos", "relcl")),
        "of somewhere": last.word(1 + (last.word(1) == ",")) in ("of", "from"),
        "after of": first.word(-1) == "of",
        "listed": token.dep == "conj" or bool(token.child("conj")),
        "modifier": token.dep in ("compound", "amod", "nmod"),
        "predicate": token.dep in ("attr", "oprd", "ROOT"),
        "likened": first.word(-1) in ("like", "as", "than"),
        "naming near": token.sentence.has({"name", "call"}),
        "rare in sentence": log1p(sum(c.token.sentence is token.sentence for c in rare)),
        "rare in passage": log1p(len(rare)),
        "known in passage": log1p(len(others) - len(rare)),
        "passage length": log(len(tokens)),
    }


def dialect_in(passage: Passage) -> float:
    """Roughly, the share of its words that no dictionary has."""
    return sum(map(_is_dialect, passage.tokens)) / (len(passage.tokens) + 10)


def _is_dialect(token: Token) -> bool:
    return token.text == token.low and _is_unknown(token.lemma)


@lru_cache(1 << 15)
def _is_unknown(lemma: str) -> bool:
    return lemma.isalpha() and not is_word(lemma)
