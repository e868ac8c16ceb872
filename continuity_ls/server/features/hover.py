"""On a squiggle, the evidence. On a name, that person's or thing's state at this point of the story."""

from lsprotocol import types

from canon_store.sightings import StoreError
from continuity_ls.findings import Finding
from continuity_ls.memory.hovering import observed
from continuity_ls.project.dossier import Entry, dossier
from continuity_ls.project.mentions import Mentioned, mentioned_at
from continuity_ls.server.app import server
from continuity_ls.server.markup import Markup
from continuity_ls.server.view import View
from continuity_ls.story import canon
from continuity_ls.workspace.errors import WorkspaceError

_HEADINGS = {"now": "", "earlier": "No longer true:", "later": "Not yet true:"}
_MOST = 12  # facts under each heading, and repeats


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    return await server.ask_at(params.text_document.uri, params.position, _hover)


def _hover(view: View, file: str, offset: int) -> types.Hover | None:
    formats = server.can("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    markup = Markup(view, types.MarkupKind.Markdown in formats)
    findings = [finding for finding in view.findings_at(file, offset, offset) if finding.status == "open"]
    sections = [_evidence(markup, finding) for finding in findings if finding.evidence]
    places = [finding.place for finding in findings if finding.place.file == file]
    if mentioned := mentioned_at(view.story, file, offset):
        sections += filter(None, [_state(markup, mentioned), _observed(markup, mentioned)])
        places.append(mentioned.place)
    here = next((view.range(place) for place in places if place.start <= offset <= place.end), None)
    return types.Hover(markup.content(sections), here) if sections else None


def _evidence(markup: Markup, finding: Finding) -> list[str]:
    """Editors show the message themselves."""
    quotes = [f"{markup.bold(f'“{place.quote}”')} — {markup.link(place)}" for place in finding.evidence]
    if finding.repeats:
        quotes.append(f"The same again: {', '.join(map(markup.link, finding.repeats[:_MOST]))}")
    since = [f"Holds {markup.text(finding.since)}"] if finding.since else []
    return [*quotes, " · ".join([*since, f"Confidence {finding.confidence:.0%}"])]


def _state(markup: Markup, mentioned: Mentioned) -> list[str]:
    story, entity = markup.view.story, mentioned.entity
    moment = canon.moment_at(story, mentioned.place.file, mentioned.place.start) or canon.end()
    entries = dossier(story, entity.name, moment)
    if not entries and not entity.is_named:
        return []
    others = [alias for alias in story.cast.aliases_of(entity) if alias not in entity.name.split()]
    aliases = f" (also {markup.text(', '.join(others))})" if others else ""
    paragraphs = [f"{markup.bold(entity.name)}{aliases}, at this point in the story"]
    for tense, heading in _HEADINGS.items():
        lines = [_line(markup, entry) for entry in entries if entry.tense == tense]
        if len(lines) > _MOST:
            lines[_MOST:] = [f"- and {len(lines) - _MOST} more"]
        paragraphs += filter(None, [heading, "\n".join(lines)]) if lines else []
    return paragraphs if entries else [*paragraphs, "Nothing has been established."]


def _observed(markup: Markup, mentioned: Mentioned) -> list[str]:
    project = markup.view.project
    try:
        facts = observed(project.engine, project.workspace.root, mentioned.entity.name)
    except (StoreError, WorkspaceError) as error:
        return [markup.text(f"Clips are not shown. {error}")]
    lines = [
        f"- {markup.bold(name)}: {markup.text(value)} — clip {markup.text(clip)}"
        for name, value, clip in facts
    ]
    return ["Seen in clips:", "\n".join(lines[:_MOST])] if lines else []


def _line(markup: Markup, entry: Entry) -> str:
    when = "" if entry.when == "throughout" else f" ({markup.text(entry.when)})"
    source = markup.link(entry.source, is_brief=True)
    return f"- {markup.bold(entry.attribute)}: {markup.text(entry.value)}{when} — {source}"
