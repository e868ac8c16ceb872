"""Finds the words that a note leaves out: "29, florist, never drinks" is three sentences about someone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from continuity_ls.reading import fragments, lexicon, numbers
from continuity_ls.reading.fragments import (
    ARTICLES,
    KIN,
    LINKS,
    PASSIVES,
    POSSESSIONS,
    WORD,
    head_noun,
    words_of,
)
from continuity_ls.workspace.documents import Paragraph

STAND_IN = "Alex"
_ABBREVIATIONS = "".join(
    rf"(?<!\b{short})" for short in ("Mr", "Mrs", "Ms", "Dr", "St", "ch", "Ch", "[A-Za-z]")
)
_CLAUSE = re.compile(rf"[^\s;].*?(?:{_ABBREVIATIONS}[.!?](?= )|(?=;(?![^(]*\)))|$)")
_ITEM = re.compile(r"[^\s,](?:\([^()]*\)|,(?=\d)|[^,])*")
_FIELD = re.compile(r"(?P<label>[A-Za-z]+(?: [a-z]+)?): (?P<value>\S.*)")
_SERVICE = re.compile(r"[\w-]+ years (?:at|with|on) the ")
_NAMED = re.compile(r"([^,:—–(]+?(?: \([^()]*\))?)(?:[,:]| ?[—–]| -) ?(?=\S)")


class Piece(NamedTuple):
    lead: str  # the words to supply before it
    start: int  # in the paragraph's text
    words: str
    is_name: bool = False  # its capital is its own, and not just the start of a line's


def completed(paragraph: Paragraph) -> Iterator[list[Piece]]:
    """Each sentence that a paragraph of the bible amounts to."""
    who = STAND_IN
    for number, clause in enumerate(_CLAUSE.finditer(paragraph.text)):
        start, words = clause.start(), clause[0]
        field = "" if number else _field_lead(paragraph.label, words)
        if field:
            yield from _listed(
                Piece(field, start, words, _calls_for_a_name(paragraph.label, words)), who, only_verbs=True
            )
        elif number and (inner := _inner_field(start, words, who)):
            yield from _listed(inner, who, only_verbs=True)
        elif fragments.is_sentence(words) or _is_fronted(words):
            yield [Piece(f"{who}'s" if _opens_with_kin(words) else "", start, words)]
        elif not number and (named := _NAMED.match(words)) and fragments.is_name(named[1]):
            who = named[1].partition(" (")[0]
            first, *others = _listed(Piece("", start + named.end(), words[named.end() :]), who)
            yield [
                Piece("", start, named[1]),
                first[0]._replace(lead=first[0].lead.removeprefix(who).strip()),
                *first[1:],
            ]
            yield from others
        else:
            yield from _listed(Piece("", start, words), who)


def _is_fronted(words: str) -> bool:
    """Whether a sentence opens with its condition: "Without a wand, nobody can fly"."""
    opening, _, rest = words.partition(", ")
    return opening.lower().startswith("without ") and fragments.is_sentence(rest)


def _inner_field(start: int, clause: str, who: str) -> Piece | None:
    """The value of a field that stands among sentences: "She cannot swim. Hair: red"."""
    field = _FIELD.fullmatch(clause)
    lead = _field_lead(field["label"], field["value"]) if field else ""
    if not (field and lead):
        return None
    is_name = _calls_for_a_name(field["label"], field["value"])
    return Piece(lead.replace(STAND_IN, who), start + field.start("value"), field["value"], is_name)


def _listed(whole: Piece, who: str, only_verbs: bool = False) -> Iterator[list[Piece]]:
    """A sentence for each item of a list, keeping together what belongs together."""
    items = list(_ITEM.finditer(whole.words))
    cuts = [
        at
        for at in range(1, len(items))
        if (fragments.starts_at_verb(items[at][0]) and not items[at][0].startswith("aged "))
        or (not only_verbs and _stands_apart(items[at - 1][0], items[at][0]))
    ]
    for first, end in zip([0, *cuts], [*cuts, len(items)], strict=True) if items else ():
        start, words = (
            whole.start + items[first].start(),
            whole.words[items[first].start() : items[end - 1].end()],
        )
        yield (
            [whole._replace(start=start, words=words)]
            if whole.lead and not first
            else _sentence(start, words, who)
        )
    if not items:
        yield [whole]


def _stands_apart(before: str, item: str) -> bool:
    words, head = words_of(item), head_noun(item)
    if not words or words[0] in LINKS or _continues(words) or (item[0].isupper() and "'" not in item):
        return False
    if fragments.starts_at_verb(before):
        return head in POSSESSIONS and words[0] != "no" and head_noun(before) not in KIN
    if (item[0].isdigit() or words[0] in ("age", "aged")) and (
        head_noun(before) in KIN or fragments.is_name(before)
    ):
        return False  # the relative's age
    return not (_is_series(before) and head in ("hair", "beard")) and not fragments.is_name(before)


def _is_series(item: str) -> bool:
    """Whether an item may be the first of several adjectives, as in "short, black hair"."""
    words = words_of(item)
    is_stature = words[-1:] in (["tall"], ["small"], ["thin"], ["slim"])
    return len(words) <= 2 and all("adj" in lexicon.parts(word) for word in words) and not is_stature


def _continues(words: list[str]) -> bool:
    """Whether an item says where or why, as in "scar, left cheek"."""
    is_side = words[0] in ("left", "right") and "handed" not in words
    return is_side or words[0] in ("because", "which", "not") or (words[0].endswith("ing") and len(words) > 1)


def _sentence(start: int, words: str, who: str) -> list[Piece]:
    if fragments.is_sentence(words):
        return [Piece(f"{who}'s" if _opens_with_kin(words) else "", start, words)]
    found = list(WORD.finditer(words.partition(",")[0]))
    participle = next((w for w in found[1:] if w[0] in PASSIVES and w[0] not in ("named", "called")), None)
    has_object = participle and re.match(r" (?:[A-Z]|(?:the|an?|his|her|their) )", words[participle.end() :])
    if participle and not has_object and not fragments.starts_at_verb(words):
        # "Left leg amputated", "Dry Fork founded"
        subject = words[: participle.start()].rstrip()
        is_own = head_noun(subject) in POSSESSIONS | KIN and "'" not in subject
        if is_own and words_of(subject)[0] == "both":
            return [Piece(f"{who} had", start, words)]
        is_subject = is_own or subject[0].isupper() or words_of(subject)[0] in ARTICLES
        if (
            is_subject
            and "noun" in (lexicon.parts(head_noun(subject)) or {"noun"})
            and head_noun(subject) not in ARTICLES
        ):
            has_article = words_of(subject)[0] in ARTICLES
            return [
                Piece(f"{who}'s" if is_own and not has_article else "", start, subject),
                Piece("was", start + participle.start(), words[participle.start() :]),
            ]
    return [Piece(f"{who} {_verb(words, is_named=who != STAND_IN)}".strip() if found else "", start, words)]


def _verb(fragment: str, is_named: bool) -> str:
    """What goes between the subject and a fragment."""
    words = words_of(fragment.partition(",")[0]) or words_of(fragment)
    first, second, *_ = [*(words[1:] if words[0] in fragments.ADVERBS else words), "", ""]
    if first in PASSIVES and (not second or second in LINKS or numbers.is_number(second) or first == "born"):
        return "was"
    if fragments.starts_at_verb(fragment):
        return ""
    if _SERVICE.match(fragment) and numbers.is_number(first.partition("-")[0]):
        return "has worked for"
    head = head_noun(fragment.replace(",", "", 1) if _is_series(fragment.partition(",")[0]) else fragment)
    if _is_possession(fragment, head) and not (is_named and head in KIN):
        return f"has {_article(fragment, head)}"
    is_adjective = "adj" in lexicon.parts(head) and not head.endswith(("an", "ist", "ic", "ive"))
    is_role = fragments.is_being(head) and not is_adjective and not fragments.is_name(fragment)
    return f"is {_article(fragment, head)}" if is_role else "is"


def _is_possession(fragment: str, head: str) -> bool:
    words = words_of(fragment)
    if head in KIN or words[0] in KIN:
        is_tie = "'s" in fragment or words[0] in ("only", *ARTICLES) or not {"of", "to"}.isdisjoint(words)
        return not is_tie
    is_count = numbers.is_number(words[0]) and lexicon.category(head) in ("artifact", "animal", "object")
    is_pet = not {"named", "called"}.isdisjoint(words)
    return (
        is_count or is_pet or words[0] == "no" or (head in POSSESSIONS and "head of" not in fragment.lower())
    )


def _article(fragment: str, head: str) -> str:
    words = words_of(fragment)
    is_determined = words[0] in (*ARTICLES, "no", "both") or numbers.is_number(words[0]) or "'s" in fragment
    is_plural = head not in words or head in ("hair", "skin", "glasses", "spectacles")
    return "" if is_determined or is_plural else lexicon.indefinite(words[0])


def _opens_with_kin(sentence: str) -> bool:
    """ "Husband died in 1998" is about the subject's own."""
    first, second, *_ = [*WORD.findall(sentence), "", ""]
    return (
        first.lower() in KIN
        and first.lower() not in ("child", "kid")
        and (first.islower() or second.islower())
    )


def _calls_for_a_name(label: str, value: str) -> bool:
    """ "Horse: Pepper" gives a name, though "pepper" is a word; "Horse: Grey mare" does not."""
    nouns = [lexicon.lemma(word, "NNS") for word in words_of(label)]
    is_naming = any(noun in lexicon.words("notes", "naming") or fragments.is_being(noun) for noun in nouns)
    first = WORD.findall(re.split(r"[,(]", value)[0])
    return (
        is_naming
        and all(word[0].isupper() for word in first)
        and words_of(value)[:1] not in (["no"], ["none"])
    )


def _field_lead(label: str, value: str) -> str:
    """The words that a field's name stands for, or "" if its value is to be read as it stands."""
    words, leads = words_of(label), lexicon.groups("notes", "fields")
    known = [leads[word] for word in (" ".join(words), *words) if word in leads]
    first = value.partition(",")[0]
    has_verb = fragments.starts_at_verb(first) and len(words_of(first)) > 1
    if not words or (fragments.is_sentence(first) and (not any(known) or len(words_of(first)) > 2)):
        return ""
    if known:
        return "" if has_verb and words_of(first)[0] not in PASSIVES else max(known, key=bool)
    is_noun = len(words) <= 2 and all(map(lexicon.parts, words)) and "noun" in lexicon.parts(words[-1])
    is_noun &= words[-1] in lexicon.words("notes", "naming") or not fragments.is_name(label)
    # "Poppy: Hattie's niece" is about someone called Poppy.
    is_someone = label[0].isupper() and fragments.is_being(head_noun(first)) and not fragments.is_name(first)
    is_field = words[-1] in lexicon.words("notes", "labels") or (
        fragments.is_being(words[-1]) and first[:1].isupper() and "'" not in first
    )
    return (
        f"{STAND_IN}'s {' '.join(words)} is"
        if is_noun and not has_verb and (is_field or not is_someone)
        else ""
    )
