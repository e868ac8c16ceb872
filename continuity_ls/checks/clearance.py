"""A real person, brand, organisation or work, listed once with every place that it appears."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading.readers.references import Reference
from continuity_ls.reading.real_names import Sort, key_of
from continuity_ls.story.story import Story

POINT = "a real-world reference"

_WHAT: dict[Sort, tuple[str, str]] = {
    "person": ("a real person", "privacy, publicity rights or defamation"),
    "brand": ("a brand", "trademark use"),
    "organisation": ("a real organisation", "defamation or implied endorsement"),
    "work": ("a real work or its maker", "copyright"),
    "lyrics": ("from a real song", "copyright"),
}
_DISPARAGED, _LISTED, _GUESSED = 0.9, 0.7, 0.5
_ACTS_OF_THE_FAMOUS = 1  # "Dolly Parton filled the cab" does not make her one of the cast


@each_subject(Reference)
def real_reference(story: Story, references: list[Reference]) -> Iterator[Conflict]:
    first = references[0]
    if _is_the_storys_own(story, references):
        return
    is_disparaging, is_sure = any(r.is_disparaging for r in references), first.sure == 1
    # The lawyer is shown the worst use first.
    at, *others = (r.span for r in sorted(references, key=lambda r: not r.is_disparaging))
    shown = first.value if first.sort == "person" else first.subject
    yield Conflict(
        code=Code.CLEARANCE,
        message=wording(shown, first.sort, is_disparaging, is_sure),
        at=at,
        evidence=tuple(others),
        confidence=rank(is_disparaging, is_sure),
        subject=first.subject,
        point=POINT,
    )


def wording(name: str, sort: Sort, is_disparaging: bool, is_sure: bool = True) -> str:
    what, risk = _WHAT[sort]
    use = " and seems to be shown in a bad light" if is_disparaging else ""
    return f"“{name}” {'is' if is_sure else 'may be'} {what}{use}; a lawyer may want to review it for {risk}."


def rank(is_disparaging: bool, is_sure: bool = True) -> float:
    return _DISPARAGED if is_disparaging else _LISTED if is_sure else _GUESSED


def _is_the_storys_own(story: Story, references: list[Reference]) -> bool:
    """Whether it takes part in the action, or is an unlisted name that the bible or the cast explains."""
    first = references[0]
    words = key_of(first.value).split()
    is_famous = first.sure == 1 and len(words) > 1
    if sum(reference.takes_part for reference in references) > _ACTS_OF_THE_FAMOUS * is_famous:
        return True
    if first.sure == 1 or first.sort == "lyrics" or not words:
        return False
    passages = story.with_all(*words)
    return len(passages) > 2 * len(references) or any(passage.in_bible for passage in passages)
