"""Family relations, as paths to turn round, join and compare. The steps are in data/kin.toml."""

from functools import cache

from continuity_ls.reading import lexicon
from continuity_ls.reading.identity import nouns

PARENT, CHILD, SIBLING, SPOUSE = "U", "D", "S", "M"
COUSIN, GRANDCHILD, FORMER_SPOUSE = "USD", "DD", "E"
HOUSEHOLD = frozenset({PARENT, CHILD, SIBLING, SPOUSE})
TITLED = ("US", "UU", COUSIN)  # those whose word goes before a name
COURTING = frozenset({"B", "L"})
SCHOOLING = ("T", "P")
_TURNED = str.maketrans("UDTP", "DUPT")
_GENDERS = ("f", "m", "")


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(lexicon.data("kin")["words"][name].split())


@cache
def _paths() -> dict[str, str]:
    return {word: path for path, words in lexicon.data("kin")["paths"].items() for word in words.split()}


def path_of(noun: str) -> str:
    """The path that a word for a relative stands for, or "" if it is none."""
    return _paths().get(noun) or _paths().get(noun.replace("step-", "step"), "")


def noun_for(path: str, gender: str) -> str:
    """The word for a relative, or "" if English has none."""
    words = lexicon.data("kin")["paths"].get(path, "- - -").split()
    return str(words[_GENDERS.index(gender)]).strip("-")


def called(path: str, gender: str) -> str:
    """What to call a relative, even one of unknown sex."""
    return noun_for(path, gender) or f"{noun_for(path, 'f')} or {noun_for(path, 'm')}"


def plural(path: str, gender: str) -> str:
    noun = noun_for(path, gender)
    return "wives" if noun == "wife" else f"{noun}ren" if noun.endswith("child") else f"{noun}s"


def gender_of(noun: str) -> str:
    she, he, *_ = lexicon.data("kin")["paths"].get(path_of(noun), "- -").split()
    return "" if she == he else "f" if noun == she else "m" if noun == he else nouns.gender_of(noun)


def turned(path: str) -> str:
    """The same relation from its other end."""
    return joined(path[::-1].translate(_TURNED))


@cache
def joined(*paths: str) -> str:
    """Where paths lead when followed one after another."""
    path = "".join(paths)
    for steps, fewer in lexicon.data("kin")["shortcuts"].items():
        if steps in path:
            return joined(path.replace(steps, fewer))
    return path


def followed(first: str, second: str) -> str:
    """The relation that must follow from two, or "": an uncle's sister may be an aunt or a mother."""
    return joined(first, second) if f"{first}+{second}" in listed("certain") else ""


def loosely(path: str) -> str:
    return str(lexicon.data("kin")["loosely"].get(path, path))


def is_family(path: str) -> bool:
    """Whether it is by blood or marriage, rather than love or schooling."""
    return {*path} <= HOUSEHOLD


def generation(path: str) -> int:
    """1 if it leads to any earlier generation, -1 if to a later one, and else 0."""
    return max(-1, min(1, path.count(PARENT) - path.count(CHILD)))


def excludes(path: str, other: str) -> bool:
    """Whether one person cannot well be both these relatives."""
    both = {loosely(path), loosely(other)}
    are_family = all(is_family(each) and noun_for(each, "f") for each in both)
    return len(both) == 2 and are_family and both != {COUSIN, SPOUSE}
