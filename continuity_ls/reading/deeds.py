"""Deeds and things that a story can rule out, and the signs of each."""

from dataclasses import dataclass, replace
from functools import lru_cache

from continuity_ls.reading import lexicon
from continuity_ls.reading.signs import KINDS, Sign, members, synonyms

BESIDES = "anything but"  # as a language: all but those that follow
LANGUAGES = frozenset(KINDS["language"].split())
_DEEDS = lexicon.data("deeds")["deeds"]
_NAMED = {name.replace("_", " "): deed for deed, entry in _DEEDS.items() for name in entry["names"].split()}
ARTS = lexicon.groups("deeds", "arts")
_EMPTY = lexicon.words("deeds", "empty_objects")
_SPEAKING = lexicon.words("deeds", "speaking")
_VAGUE = lexicon.words("limits", "vague")
_TRACES = lexicon.words("deeds", "traces")
_MANNERS = 15  # a verb with more kinds than this, such as "move", is too broad to bind them
_REMEMBERED = 1024


@dataclass(frozen=True, slots=True)
class Deed:
    """A verb with its object. With no verb it is the thing's being there, or being at work."""

    verb: str
    thing: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {self.thing}".strip()

    @classmethod
    def named(cls, verb: str, thing: str = "") -> "Deed":
        """The deed that these lemmas name, in its usual words."""
        if verb in _SPEAKING and is_language(thing):
            return cls("read" if verb in ("read", "write") else "speak", thing.title())
        if verb in ("learn", "study") and (art := ARTS.get(thing)):
            return cls.named(*art.split())
        is_had = verb in ("have", "own", "possess") or (verb in ("cast", "leave") and thing in _TRACES)
        plain = verb if thing in _EMPTY else thing if is_had else f"{verb} {thing}".strip()
        if known := _NAMED.get(f"{verb} {thing}") or _NAMED.get(plain):
            return cls("", known) if _DEEDS[known].get("thing") else cls(*known.split(" ", 1))
        return cls("" if is_had and thing else verb, "" if thing in _EMPTY else thing)

    @classmethod
    def at_work(cls, thing: str) -> "Deed":
        """A thing's working, or being used."""
        thing = lexicon.lemma(thing, "VBG") if thing.endswith("ing") and not lexicon.senses(thing) else thing
        deed = cls.named("work", thing)
        return deed if deed.is_known else cls.named("", thing)

    @property
    def is_known(self) -> bool:
        """Whether its signs are listed, rather than taken from its own words."""
        return str(self) in _DEEDS or self.is_linguistic

    @property
    def is_vague(self) -> bool:
        """Whether its verb says too little to be ruled out."""
        return self.verb in _VAGUE and not self.is_known

    @property
    def is_linguistic(self) -> bool:
        return self.thing.istitle() or self.thing.startswith(BESIDES)

    @property
    def is_marvel(self) -> bool:
        """Whether it is possible only in some worlds, so that what is said of it is likely a rule."""
        return bool(_DEEDS.get(str(self), {}).get("marvel"))

    @property
    def is_skill(self) -> bool:
        """Whether it is lacked or shunned for good, even if that is said in passing."""
        is_diet = self.verb in ("eat", "touch") and self.thing == "meat"
        return is_diet or self.is_linguistic or bool(_DEEDS.get(str(self), {}).get("skill"))


def is_language(word: str) -> bool:
    return word.istitle() or word in LANGUAGES


@lru_cache(_REMEMBERED)
def signs(deed: Deed) -> tuple[Sign, ...]:
    if entry := _DEEDS.get(str(deed)):
        own = _ways_to(deed) if entry.get("plain") else []
        return (
            *(replace(sign, objects=synonyms(deed.thing)) for sign in own),
            *map(Sign.parse, entry["signs"]),
        )
    if deed.is_linguistic:
        return _language_signs(deed)
    if not deed.verb:
        return (Sign(members(deed.thing)),)
    if not deed.thing:
        return tuple(_ways_to(deed))
    if deed.verb.endswith(" from"):
        return (Sign(frozenset(deed.verb.split()[:1]), frozenset({"-", "water"}), near=members(deed.thing)),)
    return tuple(replace(sign, objects=members(deed.thing)) for sign in _ways_to(deed))


def _ways_to(deed: Deed) -> list[Sign]:
    """The signs of a verb, whatever its object."""
    is_fare = lexicon.category(deed.thing) in ("food", "plant")
    verbs = ("eat", "drink") if deed.verb == "eat" or (deed.verb == "touch" and is_fare) else (deed.verb,)
    ways = lexicon.data("deeds")["ways"]
    listed = [Sign.parse(written) for verb in verbs for written in ways.get(verb, ())]
    manners = lexicon.narrower(deed.verb, "verb")
    return listed or [Sign(synonyms(deed.verb) | (manners if len(manners) <= _MANNERS else frozenset()))]


def _language_signs(deed: Deed) -> tuple[Sign, ...]:
    named = frozenset(deed.thing.lower().split())
    language = LANGUAGES - named if deed.thing.startswith(BESIDES) else named
    verbs = lexicon.words("deeds", "reading" if deed.verb == "read" else "conversing")
    broken = lexicon.words("deeds", "halting")
    return (
        Sign(verbs, company=language, unless=broken, counts_modifiers=False),
        Sign(lexicon.words("deeds", "fluent"), company=language, unless=broken, counts_modifiers=False),
        Sign(
            verbs,
            company=frozenset({"language", "tongue", "fluently", "dictionary"}),
            near=language,
            unless=broken | {"own"},
        ),
    )
