"""Completes the shorthand of a bible into sentences, so that one set of readers serves notes and prose.

"Eyes: grey" is parsed as "Alex's eyes are grey", and "Can't swim" as "Alex can't swim". The added words have
no width in the source, and "Alex" stands in for whatever the note is about.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass

from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form, Paragraph

STAND_IN = "Alex"
_CLAUSE = re.compile(
    r"\S.*?(?:(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\bch)(?<!\b\w)[.!?](?= )|;|$)"
)
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")


@dataclass(frozen=True, slots=True)
class Wording:
    """The text to parse, and the stretches of it that are the paragraph's own."""

    text: str
    own: tuple[tuple[int, int, int], ...] = ()  # (start here, start in the paragraph, length); () for all

    def restore(self, token: Token) -> None:
        """Move a token's offsets from this text to the paragraph's."""
        at = bisect_right(self.own, token.start, key=lambda stretch: stretch[0]) - 1
        here, there, length = self.own[max(at, 0)]
        if at < 0:
            token.start = token.end = -1
        else:
            token.start, token.end = (there + min(i - here, length) for i in (token.start, token.end))


def wording(paragraph: Paragraph, in_bible: bool) -> Wording:
    if not in_bible or paragraph.form is Form.HEADING:
        return Wording(paragraph.text)
    text = ""
    own: list[tuple[int, int, int]] = []
    for clause in _CLAUSE.finditer(paragraph.text):
        words = clause[0].removesuffix(";")
        lead = _lead(words, "" if own else paragraph.label)
        text += f"{lead} " if lead else ""
        own.append((len(text), clause.start(), len(words)))
        text += _uncapitalised(words) if lead else words
        text += " " if words.endswith((".", "!", "?", "”")) else ". "
    return Wording(text.rstrip(), tuple(own))


def _listed(name: str) -> frozenset[str]:
    return lexicon.words("notes", name)


def _uncapitalised(words: str) -> str:
    first, second, *_ = [*_WORD.findall(words), "", ""]
    is_common = lexicon.parts(first.lower()) or first.lower() in _listed("articles") | _listed("auxiliaries")
    is_name = (
        second.istitle() and first.lower() not in _listed("articles") and not _verb_lead([first.lower()])
    )
    keeps_length = len(words[:1].lower()) == 1
    return words[:1].lower() + words[1:] if is_common and not is_name and keeps_length else words


def _lead(clause: str, label: str) -> str:
    """The words that make a sentence of a clause."""
    words = _WORD.findall(clause.lower())
    if not words:
        return ""
    field = _field_lead(label)
    if field and not (words[0] in _listed("auxiliaries") or words[0] in ("he", "she", "they", "never")):
        return field
    if lead := _verb_lead(words):
        return lead
    head = _WORD.findall(re.split(r"[,(:—]| (?:who|which|that|with|of|in|on|at|from) ", clause.lower())[0])
    if words[0] in _listed("subjects") or any(map(_is_finite, head[1:])):
        return ""
    nouns = {lexicon.lemma(word, "NNS") for word in head}
    is_kin = "'" in " ".join(head) or words[0] in ("only", "the") or "of" in words[len(head) :][:1]
    if words[0] == "no" or (nouns & _listed("possessions") and not is_kin):
        return f"{STAND_IN} has"
    needs_article = head and head[0] not in _listed("articles") and "'" not in " ".join(head)
    is_role = needs_article and lexicon.category(head[-1]) in ("person", "animal")
    return f"{STAND_IN} is a" if is_role and "adj" not in lexicon.parts(head[-1]) else f"{STAND_IN} is"


def _field_lead(label: str) -> str:
    words = _WORD.findall(label.lower())
    leads = lexicon.groups("notes", "fields")
    if known := [leads[word] for word in words if word in leads]:
        return max(known, key=bool)
    is_noun = 0 < len(words) <= 2 and all(lexicon.parts(word) for word in words)
    return f"{STAND_IN}'s {' '.join(words)} is" if is_noun else ""


def _verb_lead(words: list[str]) -> str:
    """The lead for a clause that starts at its verb."""
    first, second, *_ = [*(words[1:] if words[0] in _listed("adverbs") else words), "", ""]
    if first in _listed("passives") and second not in _listed("articles"):
        return f"{STAND_IN} was"
    is_subject = second in _listed("auxiliaries") or (first.endswith("s") and _is_plain_verb(second))
    return STAND_IN if first in _listed("auxiliaries") or (_is_inflected(first) and not is_subject) else ""


def _is_inflected(word: str) -> bool:
    forms = (lexicon.lemma(word, tag) for tag in ("VBZ", "VBD"))
    return not word.endswith("ing") and any(form != word and lexicon.senses(form, "verb") for form in forms)


def _is_plain_verb(word: str) -> bool:
    return lexicon.parts(word) == {"verb"} and not _is_inflected(word)


def _is_finite(word: str) -> bool:
    if word in _listed("auxiliaries") or _is_plain_verb(word):
        return True
    is_thing = word in _listed("passives") or lexicon.lemma(word, "NNS") in _listed("possessions")
    return _is_inflected(word) and not is_thing
