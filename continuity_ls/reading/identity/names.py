"""Names as they are written: where they stand in a sentence, and what they are made of."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.nouns import LIVING, given_gender, is_stand_in, kind_of, listed, plain
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token

NICKNAME = re.compile(r"""\s\(?[“"‘'(] ?([^\W\d_][\w .-]*?) ?[”"’')]\)?(?=\s|$)""")
_OPENERS = frozenset({"“", "‘", "’", '"', "(", ":", "—", "–", ".", "!", "?", "…", "...", "[", "/"})
_WORD = re.compile(r"[^\W\d_][\w'-]*")
_TELLER = re.compile(
    r"(?i)(?:(?:^|\. )(?:the )?(?:narrator|diarist)|\bpov|point of view"
    r"|(?:told|narrated) by|^me|^i(?: ?'m| am|(?= \())"
    r"|^(?:the |all )?(?:letters|diary|journal|memoirs?)(?: are)? (?:of|from))"
    r"(?: is)?[:,( —–-]*(?:[a-z]+, )?$"
)
_NAMELIKE = re.compile(r"[^\W\d_][\w'.-]*(?<!'ll)(?<!n't)(?<!'rt)(?<!'lt)(?<!'ve)")


class Name(NamedTuple):
    """A name in lower case, with its title in a standard form. "Mum" is all title."""

    title: str
    words: tuple[str, ...]


class Naming(NamedTuple):
    """Capitalised words of a sentence that may be a name."""

    name: Name
    spelling: str
    tokens: Sequence[Token]
    head: Token
    doubtful: bool  # its first capital may be only for opening a sentence, or for shouting


@cache
def titles() -> frozenset[str]:
    return listed("courtesy") | listed("family") | listed("ranks")


@cache
def not_names() -> frozenset[str]:
    return listed("not_names") | listed("function_words")


def is_word(word: str) -> bool:
    """Whether it is in the dictionary, as "hope" is and "ines" is not."""
    return all(lexicon.parts(part) or part in not_names() for part in word.split("-"))


@lru_cache(1 << 15)
def name_of(text: str) -> Name:
    words = _WORD.findall(NICKNAME.sub("", text).lower().replace("_", " ").removesuffix("'s"))
    title = ""
    while len(words) > 1 and (words[0] == "the" or words[0] in listed("epithets")):
        del words[0]
    while len(words) > 2 and words[-1] in listed("post_nominals"):
        del words[-1]
    while words and plain(words[0]) in titles():
        if title in listed("courtesy") and len(words) == 1:
            break  # Mr King
        title = plain(words.pop(0))
    return Name(title, tuple(words))


def cue_name(cue: str) -> Name:
    """Who speaks under a script's cue, such as "NADIA'S VOICE"."""
    return name_of(re.sub(r"(?i)'s? voice$", "", cue))


def namings_in(passage: Passage) -> list[Naming]:
    if passage.namings is None:
        passage.namings = [naming for sentence in passage.sentences for naming in namings(sentence.tokens)]
    return passage.namings


def namings(tokens: Sequence[Token]) -> Iterator[Naming]:
    end, common = 0, not_names()
    for at in [at for at, token in enumerate(tokens) if token.text[0].isupper() or not token.start]:
        is_common = tokens[at].low in common and tokens[at].word(1) != "-"
        if at >= end and not is_common and _is_capitalised(tokens[at]):
            end = at + 1
            while step := _continuation(tokens, end):
                end += step
            if naming := _naming(tokens[at:end]):
                yield naming


def _written(token: Token) -> str:
    """A field's value may have lost its capital in being made a sentence."""
    return token.text if token.start or token.is_supplied else token.passage.paragraph.text[: token.end]


def _is_capitalised(token: Token) -> bool:
    text = _written(token)
    if not text[:1].isupper() or text == "I." or is_stand_in(token) or not _NAMELIKE.fullmatch(text):
        return False
    return token.low.partition("'")[0] not in not_names() or (
        token.word(1) == "-" and not is_word(token.word(2))
    )


def _opens(token: Token) -> bool:
    before = token.beside(-1)
    if before is None or before.is_supplied:
        return True
    return before.text in _OPENERS or (before.text == "”" and token.word(-2) != ",")


def _continuation(tokens: Sequence[Token], at: int) -> int:
    """How many words, from `at` on, carry on the name before them."""
    if at + 1 >= len(tokens):
        return int(at < len(tokens) and _follows(tokens[at - 1], tokens[at]))
    last, token, after = tokens[at - 1 : at + 2]
    if token.text == "-" and last.end == token.start and token.end == after.start:
        is_given_name = len(last.low) < 5 and len(after.low) < 5 and after.low not in ("like", "ish", "born")
        return 2 * (_is_capitalised(after) or (is_given_name and after.low.isalpha() and after.tag != "VBN"))
    if not _is_capitalised(after):
        return int(_follows(last, token))
    if token.text in ("“", "‘") and after.word(1) in ("”", "’") and at + 3 < len(tokens):
        return 4 * _is_capitalised(tokens[at + 3])
    is_stop = token.text == "." and plain(last.low) in titles() and len(last.low) < 5
    if token.text == "'s":
        return 2 * _is_named_after(last, after)
    is_particle = token.text in listed("particles") and (token.low != "of" or not _is_person_like(last))
    return 2 if is_stop or is_particle else int(_follows(last, token))


def _is_named_after(owner: Token, thing: Token) -> bool:
    """Whether it is a place such as "Dyer's Reach", and not "Ana Brill's Diary"."""
    before = owner.beside(-1)
    is_surname = not given_gender(owner.low) and not (before and _is_capitalised(before))
    return is_surname and thing.text.istitle() and is_word(thing.low) and kind_of(thing.low) not in LIVING


def _is_person_like(token: Token) -> bool:
    return not is_word(token.low) or lexicon.category(token.low) == "person"


def _follows(last: Token, token: Token) -> bool:
    if not _is_capitalised(token) or (token.text.isupper() > last.text.isupper() and len(token.low) > 2):
        return False
    starts_another = plain(token.low.rstrip(".")) in ("mr", "mrs", "miss", "ms", "dr", "aunt", "uncle")
    return not starts_another or plain(last.low) in titles()


def _naming(run: Sequence[Token]) -> Naming | None:
    if len(run) > 1 and run[1].text[0].isupper() and _is_preamble(run[0]):
        run = run[1:]
    spelling = _written(run[0])
    for last, token in pairwise(run):
        is_joined = token.text in ("-", ".", "'s", "”", "’") or last.text in ("-", "“", "‘")
        spelling += token.text if is_joined else f" {token.text}"
    name = name_of(spelling)
    if not name.title and sum(map(len, name.words)) < 2:
        return None
    head = run[0] if len(run) == 1 else _head(run)
    shouted = spelling.isupper()
    is_marked = bool(name.words) and run[0].low != name.words[0].partition("-")[0]  # by a title or epithet
    doubtful = (shouted or _opens(run[0])) and not is_marked
    return Naming(name, spelling.title() if shouted else spelling, run, head, doubtful)


def _is_preamble(first: Token) -> bool:
    """Whether a capitalised word is no part of the name after it: "Dear Ana", "Later Ana left"."""
    is_month = first.low in listed("months") and first.word(-1) in ("of", "in", "since", "until")
    if is_month or first.low in ("dear", "dearest", "poor", "o") or first.tag == "MD":
        return True
    is_namelike = (
        first.tag == "NNP" or first.text.isupper() or plain(first.low) in titles() or given_gender(first.low)
    )
    return not is_namelike and _opens(first) and is_word(first.low)


def _head(run: Sequence[Token]) -> Token:
    heads = [token for token in run if token.head not in run or token.head is token]
    return next((token for token in reversed(heads) if token.dep not in ("compound", "punct")), heads[-1])


def is_introduction(naming: Naming) -> bool:
    """Whether someone is giving their own name."""
    first = naming.tokens[0]
    if (first.word(-2), first.word(-1), naming.tokens[-1].word(1)) == ("i", ",", ",") and not first.quoted:
        return naming.head.dep == "appos"  # "I, Ana Brill, was there"
    if first.word(-1) not in ("'m", "am", "is", "'s", "me") or naming.tokens[-1].word(1) == "'s":
        return False
    lead = "".join(f" {first.word(step)}" for step in (-3, -2, -1))
    return lead.endswith((" i 'm", " i am", " my name is", " my name 's", " “ name 's", " call me"))


def is_given_as_narrator(naming: Naming) -> bool:
    """Whether a note says that this is who tells the story: "Told by Ana", "Me (Ana)", "POV: Ana"."""
    first = naming.tokens[0]
    paragraph = first.passage.paragraph
    lead = f"{paragraph.label}: " * bool(paragraph.label) + paragraph.text[: max(first.start, 0)]
    return naming.tokens[-1].word(1) != "'s" and not first.is_supplied and bool(_TELLER.search(lead))


def is_headline(passage: Passage) -> bool:
    """Whether a paragraph of the manuscript is in title case, so that its capitals prove nothing."""
    if passage.in_bible or len(passage.tokens) < 3 or passage.tokens[0].quoted:
        return False
    small = listed("function_words")
    if any(
        token.text.islower() and token.text.isalpha() and token.low not in small for token in passage.tokens
    ):
        return False
    is_worded = any(token.low in not_names() for token in passage.tokens)  # unlike a signature
    return is_worded and passage.tokens[-1].text not in (".", "!", "?", ",", "”")


def is_vocative(first: Token, last: Token) -> bool:
    """Whether some words stand apart in speech, as when someone is addressed."""
    if not last.quoted or last.word(1) not in ("", ",", ".", "!", "?", "”", "—", "…", "..."):
        return False
    if first.word(-1) in ("", "“"):
        # Alone, a name may as well be an answer.
        goes_on = last.word(2) != "”" and len(last.sentence.tokens) < 6
        return last.word(1) in (",", "!", "—") or (last.word(1) in (".", "?") and goes_on)
    is_listed = last.dep in ("conj", "appos") and last.head.tag == "NNP" and last.head is not first
    is_apposed = last.dep == "appos" and lexicon.category(last.head.lemma) in ("person", "animal")
    return first.word(-1) in listed("hails") and not is_listed and not is_apposed
