"""Names as they are written: where they stand in a sentence, and what they are made of."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.nouns import listed, plain
from continuity_ls.reading.tokens import Sentence, Token

_OPENERS = frozenset({"“", "‘", '"', "(", ":", "—", "–", ".", "!", "?", "…", "...", "[", "/"})
_OPEN_CLASSES = ("NN", "JJ", "VB", "RB", "FW", "UH", "MD")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_ASIDE = re.compile(r"\s*(?:[(\[:;|/]|\s[—–-]+\s|[—–]).*")
_NICKNAME = re.compile(r"""\s[“"‘'(]([^\W\d_][\w .-]*)[”"’')](?=\s|$)""")


class Name(NamedTuple):
    """A name in lower case, with its title in a standard form. "Mum" is all title."""

    title: str
    words: tuple[str, ...]


class Naming(NamedTuple):
    """Capitalised words of a sentence that may be a name."""

    name: Name
    tokens: Sequence[Token]
    head: Token
    doubtful: bool  # only its place in the sentence, or shouting, may have given it capitals

    @property
    def spelling(self) -> str:
        written = " ".join(token.text for token in self.tokens).replace(" - ", "-").replace(" .", ".")
        return written.title() if written.isupper() else written


@cache
def titles() -> frozenset[str]:
    return listed("courtesy") | listed("family") | listed("ranks")


def is_word(word: str) -> bool:
    """Whether it is in the dictionary, as "hope" is and "ines" is not."""
    return all(lexicon.parts(part) for part in word.split("-"))


@lru_cache(1 << 15)
def name_of(text: str) -> Name:
    words = [word.removesuffix("'s") for word in _WORD.findall(text.lower().replace("_", " "))]
    title = ""
    while len(words) > 1 and (words[0] == "the" or words[0] in listed("epithets")):
        del words[0]
    while words and plain(words[0]) in titles():
        if title and len(words) == 1 and plain(title) in listed("courtesy"):
            break  # Mr King
        title = plain(words.pop(0))
    return Name(title, tuple(words))


@lru_cache(1 << 12)
def entry_names(entry: str) -> tuple[str, ...]:
    """The name that a heading or label gives, then any nickname: "Vidal, Ines (Nessa) — pilot"."""
    nicknames = [found for found in _NICKNAME.findall(entry) if found.istitle()]
    written = _ASIDE.sub("", _NICKNAME.sub("", entry)).strip(" .0123456789-_")
    surname, _, rest = (part.strip() for part in written.partition(","))
    given = rest.partition(",")[0]
    is_inverted = given.istitle() and " " not in surname and not given.startswith("The ")
    written = f"{given} {surname}" if is_inverted else surname
    if written.islower():
        written = re.sub("[-_]", " ", written)
    return (written.title() if written.islower() or written.isupper() else written, *nicknames)


def namings(sentence: Sentence) -> Iterator[Naming]:
    tokens = sentence.tokens
    end = 0
    for at in [at for at, token in enumerate(tokens) if token.text[0].isupper()]:
        if at < end or not _can_start(tokens[at]):
            continue
        end = at + 1
        while step := _continuation(tokens, end):
            end += step
        if naming := _naming(tokens[at:end]):
            yield naming


def _opens(token: Token) -> bool:
    before = token.beside(-1)
    return before is None or before.text in _OPENERS or (before.is_supplied and token.start == 0)


def _is_capitalised(token: Token) -> bool:
    return token.text[0].isupper() and token.low not in listed("not_names") and not token.is_supplied


def _can_start(token: Token) -> bool:
    if not _is_capitalised(token):
        return False
    return token.tag.startswith(_OPEN_CLASSES) or not (_opens(token) or token.tag in ("DT", "PRP", "PRP$"))


def _continuation(tokens: Sequence[Token], at: int) -> int:
    """How many words, from `at` on, carry on the name before them."""
    if at >= len(tokens):
        return 0
    last, token = tokens[at - 1], tokens[at]
    if _is_capitalised(token):
        return int(token.tag != "DT" and token.text.isupper() <= (last.text.isupper() or len(token.low) < 3))
    if at + 1 == len(tokens) or not _is_capitalised(tokens[at + 1]):
        return 0
    is_hyphen = token.text == "-" and token.start == last.end
    is_stop = token.text == "." and plain(last.low) in titles() and len(last.low) < 5
    is_particle = token.low in listed("particles") and (token.low != "of" or is_word(last.low))
    return 2 if is_hyphen or is_stop or is_particle else 0


def _naming(run: Sequence[Token]) -> Naming | None:
    first = run[0]
    doubtful = _opens(first)
    if doubtful and len(run) > 1 and _is_ordinary(first):
        run, doubtful = run[1:], False
        while not run[0].text[0].isupper():
            run = run[1:]
    name = name_of(" ".join(token.low for token in run).replace(" - ", "-"))
    if not name.title and sum(map(len, name.words)) < 2:
        return None
    heads = [token for token in run if token.head not in run or token.head is token]
    head = next((token for token in reversed(heads) if token.dep not in ("compound", "punct")), heads[-1])
    return Naming(name, run, head, (doubtful and len(run) == 1) or run[-1].text.isupper())


def _is_ordinary(first: Token) -> bool:
    """Whether a sentence's first word is no part of the name after it: "Yesterday Ines left"."""
    if plain(first.low.rstrip(".")) in titles() or first.text.isupper():
        return False
    return is_word(first.low) and (first.tag != "NNP" or first.dep not in ("compound", "nmod", "amod"))


def is_introduction(naming: Naming) -> bool:
    """Whether someone is giving their own name."""
    lead = " ".join(naming.tokens[0].word(step) for step in (-3, -2, -1))
    is_owner = naming.tokens[-1].word(1) == "'s"
    return not is_owner and f" {lead}".endswith((" i 'm", " i am", " my name is", " name 's", " call me"))
