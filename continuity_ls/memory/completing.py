"""Turns a description such as "Mara, red hair, voice deep, in a wool coat" into whole sentences.

A note of the bible has one topic throughout. A description moves from person to person and mixes fragments
with prose, so this finds whom each fragment is about, and leaves what it can to `reading.notes`.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator

from continuity_ls.memory.appearance.vocabulary import FEATURES, GARMENTS, VALUES
from continuity_ls.memory.fields import as_fields
from continuity_ls.memory.items import (
    has_feature,
    has_garment,
    is_about_someone,
    is_of_a_voice,
    items_of,
    lines_of,
)
from continuity_ls.memory.rewording import reworded
from continuity_ls.memory.wording import listed
from continuity_ls.reading import fragments, lexicon, notes
from continuity_ls.reading.fragments import words_of
from continuity_ls.reading.identity.names import is_word, not_names, titles
from continuity_ls.reading.identity.nouns import given_gender
from continuity_ls.reading.shorthand import STAND_IN
from continuity_ls.workspace.documents import Paragraph

_CAPITALISED = r"\b[^\W\d_a-z]\w*(?:[-'][A-Z]\w+|'(?!ll\b|re\b|ve\b)[a-z]{2,})?\b"
_NAME = re.compile(rf"{_CAPITALISED}(?:\.? {_CAPITALISED})*")
_WORD = re.compile(r"(?<!\ba )\b[^\W\d_]+(?=[ -](?P<next>\w+)\b(?! (?:an?|the|his|her)\b)|)")
_UNMARKED = re.compile(r"(?<!\bthe )(?<!\ba )\b[a-z]+\b(?= (?P<next>\w+)|)")
_NEXT_CLAUSE = re.compile(rf"(.+) (?:as|while|whilst|when|but|and) ({_NAME.pattern})")
_LEAD = re.compile(
    r"(?i)(?:and |but )?(?:(?P<adverb>still|now|possibly|maybe|perhaps|probably) )?"
    r"(?:with |wearing |sporting |dressed in |in )?(?P<thing>.+)"
)
_PART = re.compile(
    r"(?i)(?P<part>hair|eyes?|voice|skin)(?: (?:colou?r|length|style|pitch|timbre|tone))?"
    r"[ :]+(?:(?:is|are) )?(?P<value>.+)"
)
_WORN = re.compile(
    r"(?P<thing>\w+) (?P<all>(?:(?:now|still|again|also|dark|light|pale|bright) )*(?P<value>\w+).*)"
)
_OWNED = re.compile(r"(?i)(?:and )?(?:his|her|their|my|who|whose|\w+'s) ")
_EPITHET = re.compile(rf"^(?i:the )?([\w-]+)-(haired|eyed) ({_NAME.pattern})(?= )")  # "Red-haired Mara"
_PARTS = {"haired": "hair", "eyed": "eyes"}
_LOOKALIKE = re.compile(r"\bwhat (?:looks like|(?:appears|seems) to be|(?:may|might) be)")
_BRACKETED = re.compile(rf"(\b[a-z]+ ({_NAME.pattern})) \((?=[a-z])")  # "greets Mara (red hair)"
_NAMED_LATE = re.compile(
    rf"^(?:An?|The) (?P<who>[a-z -]+)(?:, | \(| [—–] )(?P<name>{_NAME.pattern})(?:[,)]| [—–])"
)
_CALLED = re.compile(
    rf"\b(?:[Aa]n?|[Tt]he) (?P<who>(?:[a-z-]+ ){{0,3}}?[a-z]+),? "
    rf"(?:named|called|identified as|known as) (?P<name>{_NAME.pattern}),?"
)
_CAPTION = re.compile(r'["“][^"“”]*["”]\.?')  # quoted whole, so no one's speech
_FIELD = re.compile(r"(?P<label>[\w ]{1,30}?) ?[:=] ?(?P<value>\S.*)")
_DESCRIBED = FEATURES | VALUES | listed("endings")
_LONGEST_FRAGMENT = 7  # words


class Completer:
    """Remembers whom the last fragment was about, from the prompt on into the description."""

    def __init__(self, known: Collection[str]) -> None:
        self._known = {name.casefold() for name in known if name[0].isupper()}
        self._known |= {word for name in self._known for word in name.split()} - not_names()
        self._who = ""
        self.listed: list[str] = []  # the names that head fragments

    def lines(self, text: str) -> list[str]:
        """Each line, in whole sentences."""
        is_caption = _CAPTION.fullmatch(text.strip())
        lines = (line.strip('"“”') if is_caption else line for line in lines_of(text))
        return [" ".join(self._sentences(self._tidied(line))) for line in lines]

    def names_in(self, text: str) -> list[str]:
        return [name for found in _NAME.findall(text) if self._is_name(name := _without_opener(found))]

    def _tidied(self, quote: str) -> str:
        text = " ".join(unicodedata.normalize("NFC", quote).replace("’", "'").replace("*", "").split())
        text = reworded(as_fields(text))
        text = re.sub(r'"([^"]*)"', r"“\1”", text.capitalize() if text.isupper() else text)
        text = _LOOKALIKE.sub(
            "possibly", re.sub(r"(?<=high|.low|deep)[ -]pitched", "", text).replace("may or may not", "may")
        )
        text = _CALLED.sub(r"\g<name>, a \g<who>,", _NAMED_LATE.sub(self._name_first, text))
        text = _BRACKETED.sub(r"\1, \2, ", text)
        text = _EPITHET.sub(lambda found: f"{found[3]}, {found[1].lower()} {_PARTS[found[2]]},", text)
        if text.islower():
            text = _UNMARKED.sub(self._as_a_name, text)
        return _WORD.sub(lambda found: self._cased(found[0], found["next"] or ""), text).rstrip(".")

    def _as_a_name(self, found: re.Match[str]) -> str:
        """With no capitals to go by, a known name is one though it is also a word."""
        word = found[0]
        if word in self._known and not (word in VALUES and found["next"] in _DESCRIBED):
            return word.title()
        is_an_owner = word.endswith("s") and word[:-1] in self._known and found["next"] in FEATURES
        return f"{word[:-1].title()}'s" if is_an_owner else word

    def _name_first(self, found: re.Match[str]) -> str:
        """ "A tall man, Tomas, enters" is "Tomas, a tall man, enters"."""
        is_theirs = is_about_someone(found["who"]) and not fragments.is_sentence(found["who"])
        is_named = is_theirs and self._is_name(found["name"])
        return f"{found['name']}, a {found['who']}," if is_named else found[0]

    def _cased(self, word: str, following: str) -> str:
        low = word.casefold()
        is_a_quality = low in VALUES and (following in _DESCRIBED or following.casefold() in self._known)
        if word.istitle() and low not in self._known and (is_a_quality or low in listed("presenting")):
            return low  # "Hazel eyes", "Blond Mara", "Enter Mara"
        is_name = low in self._known or (given_gender(low) and not is_word(low))
        return word.title() if is_name and (word.isupper() or (word.islower() and not is_word(low))) else word

    def _sentences(self, line: str) -> Iterator[str]:
        prose: list[str] = []
        head, colon, rest = line.partition(": ")
        line = f"{head}, {rest}" if colon and self._is_name(head) else line
        items = [line] if "“" in line else [part for item in items_of(line) for part in self._split(item)]
        for at, item in enumerate(items):
            if self._is_name(item) or (at == 0 and _heads_a_list(items)):
                self._who = item
                self.listed.append(item)
                goes_on = (
                    items[at + 1 :]
                    and items[at + 1][0].islower()
                    and not self._completed(items[at + 1], False)
                )
                sentence = "" if goes_on or (prose and not items[at + 1 :]) else f"{item} is here."
            else:
                self._who = (at > 2 and self._paired(items[at - 1], item)) or self._who
                sentence = self._completed(item, follows_prose=bool(prose))
            if sentence:
                yield from (*_joined(prose), sentence)
                prose = []
            else:
                self._who = self._who if prose else self._subject_of(item)
                prose.append(item)
        yield from _joined(prose)

    def _paired(self, before: str, item: str) -> str:
        """Whom a fragment is about in "Mara, red hair, sits beside Tomas, grey hair"."""
        name = before.rpartition(" ")[2]
        return name if name.casefold() in self._known and words_of(item)[-1] in FEATURES else ""

    def _split(self, item: str) -> list[str]:
        """ "Mara: red hair" and "Mara in a wool coat" are a name and a fragment."""
        label, _, value = item.partition(": ")
        if value and self._is_name(value) and not is_about_someone(label):
            return [label, value] if " " in label else [value]
        if value and " " in label and self.names_in(label) and not has_feature(label):
            return [label, value]  # "Mara enters: red hair"
        clause = _NEXT_CLAUSE.fullmatch(item)
        if clause and clause[2].casefold() in self._known and not clause[1].split()[-1].istitle():
            return [clause[1], clause[2]]  # "waits while Mara, red hair, rows"
        name = _NAME.match(item)
        rest = item[name.end() :] if name else ""
        is_described = rest.startswith((" with ", " wearing ", " in ")) and not fragments.is_sentence(item)
        if name and (rest.startswith(":") or is_described) and self._is_name(name[0]):
            return [name[0], *filter(words_of, [rest.lstrip(": ")])]
        return [item]

    def _is_name(self, text: str) -> bool:
        low = text.casefold()
        is_term = has_feature(text) or not listed("shots").isdisjoint(words_of(text))
        is_new = given_gender(low) or (fragments.is_name(text) and not is_term)
        return bool(_NAME.fullmatch(text) and (low in self._known or is_new or text in self.listed))

    def _subject_of(self, prose: str) -> str:
        names = self.names_in(prose)
        opening = fragments.head_noun(" ".join(prose.split()[:3]))
        if prose.startswith(("A ", "An ", "The ")) and is_about_someone(opening):
            return f"The {opening}"
        return names[0] if names else self._who

    def _completed(self, item: str, follows_prose: bool) -> str:
        """The sentence that a fragment amounts to, or "" for prose."""
        if (
            not self._who
            or _OWNED.match(item)
            or (has_feature(item) and self._reads_as_it_is(item, follows_prose))
        ):
            return ""
        if part := _PART.fullmatch(item):
            return self._of_a_part(part)
        if (worn := _WORN.fullmatch(item)) and worn["thing"].lower() in GARMENTS and worn["value"] in VALUES:
            return f"{self._who}'s {worn['thing'].lower()} is {worn['all']}."
        if field := _FIELD.fullmatch(item):
            label, item = field["label"], field["value"]
            if not has_feature(item) and not has_feature(label):
                return self._as_a_note(Paragraph(item, label=label))
            return self._as_a_possession(item if has_feature(item) else _of_a_field(label, item))
        if is_of_a_voice(item):
            return f"{self._who}'s voice is {item.lower()}."
        if item.lower() in ("beard", "bearded"):
            item = "a beard"
        if " " not in item and item.endswith(("ed", "en")):
            return "" if follows_prose else f"{self._who} is {item.lower()}."
        if fragments.starts_at_verb(item):
            return "" if follows_prose else self._as_a_note(Paragraph(item))
        if item.startswith(("a ", "an ")) and _is_someone_else(item) and not fragments.is_sentence(item):
            return "" if follows_prose else f"{self._who} is {item}."  # "Mara, an elf with white hair"
        if fragments.is_sentence(item) or self.names_in(item) or _is_someone_else(item):
            return ""
        if has_feature(item):
            return self._as_a_possession(item)
        return "" if follows_prose else self._as_a_note(Paragraph(item))

    def _reads_as_it_is(self, item: str, follows_prose: bool) -> bool:
        """Looks are read by word order, which rewording anything but a plain fragment would only spoil."""
        is_plain = len(words_of(item)) <= _LONGEST_FRAGMENT and not self.names_in(
            item.partition(":")[2] or item
        )
        return not is_plain or (follows_prose and ":" not in item)

    def _of_a_part(self, found: re.Match[str]) -> str:
        """ "Hair: red" and "voice deep"."""
        value, part = found["value"], found["part"].lower()
        first = [*words_of(value), ""][0]
        has_verb = first in fragments.AUXILIARIES or (first.endswith("s") and fragments.starts_at_verb(value))
        part, verb = ("eyes", "are") if part.startswith("eye") else (part, "is")
        return f"{self._who}'s {part} {value}." if has_verb else f"{self._who}'s {part} {verb} {value}."

    def _as_a_possession(self, item: str) -> str:
        found = _LEAD.fullmatch(item[0].lower() + item[1:])
        assert found
        verb = "wears" if has_garment(item) else "has"
        return " ".join(filter(None, (self._who, found["adverb"], verb, f"{found['thing']}.")))

    def _as_a_note(self, paragraph: Paragraph) -> str:
        text = notes.wording(paragraph, in_bible=True).text
        return self._who + text.removeprefix(STAND_IN) if text.startswith(STAND_IN) else text


def _of_a_field(label: str, value: str) -> str:
    """ "Coat: red" is a red coat, and "glasses: no" is no glasses."""
    thing = re.sub(r"^(?:has|wears|wearing) | colou?r$", "", label.lower())
    if value.lower() in ("yes", "true", "present", "on", "y"):
        return thing
    if value.lower() in ("no", "none", "false", "absent", "off", "null", "n"):
        return f"no {thing}"
    return f"{thing} on the {value}" if thing in listed("marks") else f"{value} {thing}"


def _heads_a_list(items: list[str]) -> bool:
    """Whether a common word is used as a name, as in "Flint, brown hair"."""
    word = items[0].lower()
    is_noun = (
        items[0].istitle() and word.isalpha() and "adj" not in lexicon.parts(word) and word not in not_names()
    )
    is_fit = is_noun and "noun" in lexicon.parts(word) and lexicon.category(word) not in listed("staging")
    return (
        is_fit
        and not has_feature(word)
        and len(items) > 1
        and has_feature(items[1])
        and not fragments.is_sentence(items[1])
    )


def _is_someone_else(item: str) -> bool:
    """After a name, "a sailor" is that person. "A sailor" at the start of a line is another."""
    return is_about_someone(item) and (has_feature(item) or item.startswith(("A ", "An ", "The ")))


def _joined(prose: list[str]) -> Iterator[str]:
    if text := ", ".join(prose):
        is_before_a_name = text.partition(" ")[2][:1].isupper()  # a capital would make it part of the name
        is_a_value = words_of(text)[0] in VALUES  # or a name of its own: "Ivory apron"
        yield (text if is_before_a_name or is_a_value else text[0].upper() + text[1:]) + (
            "" if text.endswith(("!", "?", "”")) else "."
        )


def _without_opener(name: str) -> str:
    first, _, rest = name.partition(" ")
    return rest if first.lower() in not_names() and first.lower() not in titles() else name
