"""Has the large model turn bible text into canon, in a bounded loop of searching, adding and reviewing."""

from collections.abc import Sequence
from typing import Any

import anthropic
from pydantic import BaseModel, ValidationError
from rapidfuzz import fuzz, process, utils

from continuity_ls.claude.asking import Claude, unusable
from continuity_ls.claude.facts import numbered, terms
from continuity_ls.claude.questions import ClaudeError, Question, Reach, tagged
from continuity_ls.claude.replies import Additions, Search
from continuity_ls.reading.passages import Passage

_MOST_TURNS = 6
_LIKENESS = 80  # out of 100
_REMINDER = "Call add_to_canon, with empty lists if these lines say nothing."
_TOOLS: dict[str, type[BaseModel]] = {"search_canon": Search, "add_to_canon": Additions}


def question(lines: Sequence[Passage], known: Sequence[str]) -> Question[Additions]:
    text = numbered([wording(line) for line in lines])
    related = [name for name in known if terms(name.partition(": ")[2]) & terms(text)]
    return Question(
        "canon", "\n".join([tagged("known", "\n".join(related)), tagged("bible", text)]), Additions
    )


def wording(line: Passage) -> str:
    paragraph, branch = line.paragraph, line.setting.marked("branch")
    headings = " > ".join([*dict.fromkeys(paragraph.trail), *[f"branch {branch}"] * bool(branch)])
    return f"[{headings}] {paragraph.label}{': ' * bool(paragraph.label)}{paragraph.text}"


def nothing() -> Additions:
    return Additions(entities=[], events=[], branches=[], facts=[])


async def build(claude: Claude, lines: Sequence[Passage], known: Sequence[str]) -> Additions:
    """Nothing is kept unless the model ends its turn, so a loop that breaks off commits no half of a note."""
    request = claude.request(question(lines, known))
    tools = [
        {"name": name, "description": shape.__doc__, "input_schema": anthropic.transform_schema(shape)}
        for name, shape in _TOOLS.items()
    ]
    added, messages, has_added = nothing(), request["messages"], False
    for turn in range(_MOST_TURNS):
        reply = await claude.send(request | {"tools": tools, "messages": messages})
        calls = [block for block in reply.content if block.type == "tool_use"]
        if reply.stop_reason == "end_turn" and has_added:
            return added
        if reply.stop_reason == "end_turn" and not turn:
            # Perhaps it saw nothing to add. But a server that ignores tools must not pass for an empty note.
            messages = [{"role": "user", "content": f"{messages[0]['content']}\n{_REMINDER}"}]
            continue
        if reply.stop_reason != "tool_use" or not calls:
            raise unusable(reply)
        results = [
            {"type": "tool_result", "tool_use_id": c.id, **_result(c.name, c.input, added, known)}
            for c in calls
        ]
        has_added |= any(
            c.name != "search_canon" and "is_error" not in r for c, r in zip(calls, results, strict=True)
        )
        said = [block.model_dump(exclude_none=True) for block in reply.content]
        messages = [*messages, {"role": "assistant", "content": said}, {"role": "user", "content": results}]
    raise ClaudeError(
        f"Claude had not finished a note of the bible after {_MOST_TURNS} turns.", Reach.PASSAGE
    )


def _result(tool: str, given: object, added: Additions, known: Sequence[str]) -> dict[str, Any]:
    try:
        if tool == "search_canon":
            return {"content": _search(Search.model_validate(given), known)}
        return {"content": _add(Additions.model_validate(given), added)}
    except ValidationError as error:
        return {"content": str(error.errors(include_input=False, include_url=False)[:3]), "is_error": True}


def _search(search: Search, known: Sequence[str]) -> str:
    found = (
        match
        for name in search.names
        for match, *_ in process.extract(
            name, known, scorer=fuzz.partial_ratio, processor=utils.default_process, score_cutoff=_LIKENESS
        )
    )
    return tagged("known", "\n".join(dict.fromkeys(found)))


def _add(more: Additions, added: Additions) -> str:
    added.entities += more.entities
    added.events = [*{event.name: event for event in (*added.events, *more.events)}.values()]
    added.branches += more.branches
    replaced = {(fact.line, fact.quote) for fact in more.facts}
    added.facts = [fact for fact in added.facts if (fact.line, fact.quote) not in replaced] + more.facts
    limited = [
        f"line {fact.line}, {fact.subject}, {fact.attribute}: {fact.value}; {fact.holds} {fact.start_event}"
        + f" until {fact.end_event}" * bool(fact.end_event)
        + f" on the branch {fact.branch}" * bool(fact.branch)
        for fact in added.facts
        if fact.holds != "throughout" or fact.end_event or fact.branch
    ]
    return (
        f"Added. Review these; every other fact holds throughout.\n{tagged('windows', chr(10).join(limited))}"
    )
