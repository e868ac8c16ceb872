"""Indexes that hold a whole project's tree: Scrivener's binder and novelWriter's project file."""

from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from continuity_ls.workspace.conversion.markup import parse_xml
from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.errors import Unreadable
from continuity_ls.workspace.indexes.index import Index, Listed, beside
from continuity_ls.workspace.limits import DEEPEST_NESTING
from continuity_ls.workspace.naming import Sign, sign_of
from continuity_ls.workspace.sources import folder_of

Trail = tuple[str, ...]
Verdict = tuple[Role, str]

_STOCK_PAGES = ("Format", "Sample Output")
_SET_ASIDE = {"ARCHIVE": "archive", "TRASH": "trash", "TEMPLATE": "templates", "PLOT": "plot outline"}


def scrivener(file: str, text: str) -> Index:
    project = parse_xml(text)
    entries = []
    for top in project.findall("Binder/BinderItem"):
        for item, trail in _binder_items(top, ()):
            role, reason = _scrivener_role(top.get("Type", ""), item, trail)
            for path in (f"Files/Data/{item.get('UUID')}/content.rtf", f"Files/Docs/{item.get('ID')}.rtf"):
                entries.append(Listed(beside(file, path), role, f"“{trail[-1]}”, {reason}", trail))
    return Index("Scrivener", tuple(entries), folder_of(file), is_binder=True)


def _binder_items(item: Element, above: Trail) -> Iterator[tuple[Element, Trail]]:
    trail = _deeper(above, item.findtext("Title"))
    yield item, trail
    for child in item.findall("Children/BinderItem"):
        yield from _binder_items(child, trail)


def _scrivener_role(top_type: str, item: Element, trail: Trail) -> Verdict:
    if top_type == "DraftFolder":
        if item.findtext("MetaData/IncludeInCompile") == "Yes":
            return Role.MANUSCRIPT, "in Scrivener's draft"
        if sign_of(trail[-1]) is not Sign.NOTES:
            return Role.IGNORED, "not included in Scrivener's compile"
    if top_type == "TrashFolder":
        return Role.IGNORED, "in Scrivener's trash"
    for title in trail[top_type == "DraftFolder" :]:
        if title.endswith(_STOCK_PAGES) or sign_of(title) not in (None, Sign.NOTES):
            return Role.IGNORED, f"under “{title}”, outside Scrivener's draft"
    return Role.BIBLE, "among Scrivener's notes"


def novelwriter(file: str, text: str) -> Index:
    children = defaultdict(list)
    for item in parse_xml(text).findall("content/item"):
        children[item.get("parent", "None")].append(item)
    entries = []
    for item, trail in _project_items(children, "None", ()):
        role, reason = _novelwriter_role(item)
        entries.append(
            Listed(beside(file, f"content/{item.get('handle')}.nwd"), role, f"“{trail[-1]}”, {reason}", trail)
        )
    return Index("novelWriter", tuple(entries), beside(file, "content"), is_binder=True)


def _project_items(
    children: dict[str, list[Element]], parent: str, above: Trail
) -> Iterator[tuple[Element, Trail]]:
    for item in sorted(children.pop(parent, []), key=lambda item: item.get("order", "").zfill(9)):
        trail = _deeper(above, item.findtext("name"))
        yield item, trail
        yield from _project_items(children, item.get("handle", ""), trail)


def _novelwriter_role(item: Element) -> Verdict:
    if place := _SET_ASIDE.get(item.get("class", "")):
        return Role.IGNORED, f"in novelWriter's {place}"
    if item.find("name[@active='no']") is not None:
        return Role.IGNORED, "inactive in novelWriter"
    if item.get("layout") == "NOTE" or item.get("class") != "NOVEL":
        return Role.BIBLE, "among novelWriter's notes"
    return Role.MANUSCRIPT, "in novelWriter's novel"


def _deeper(trail: Trail, title: str | None) -> Trail:
    if len(trail) >= DEEPEST_NESTING:
        raise Unreadable(f"its folders are nested more than {DEEPEST_NESTING} deep")
    return (*trail, title or "Untitled")
