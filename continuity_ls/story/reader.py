"""Keeps the passages of a project read and indexed, going over only what an edit has changed."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from continuity_ls.plugins import import_all
from continuity_ls.reading import identity, modes, notes, readers, tokens
from continuity_ls.reading.claims import claims_in
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.tokens import Parse, Parser
from continuity_ls.story.index import OUTLINE, Index
from continuity_ls.workspace.decisions import Decisions
from continuity_ls.workspace.documents import Document, Paragraph, Role, Scene
from continuity_ls.workspace.snapshot import Snapshot

T = TypeVar("T")
log = logging.getLogger(__name__)


class Reader:
    def __init__(self, parser: Parser) -> None:
        import_all(readers.__name__)
        self.index = Index()
        self.settings: list[Setting] = []
        self.by_file: dict[tuple[str, Role], list[Setting]] = {}  # one file may hold both notes and story
        self._parser = parser
        self._stale: set[Passage] = set()  # to be linked again, though their context is as it was
        self._census = identity.Census()
        self.cast = self._census.cast(Decisions())

    def update(self, snapshot: Snapshot, keeps_cast: bool = False) -> None:
        rewritten = self._arrange(snapshot.documents)
        self._parse(
            [passage for setting in rewritten for passage in setting.passages if not passage.sentences]
        )
        before, self.cast = self.cast, self.cast if keeps_cast else self._census.cast(snapshot.decisions)
        stale, self._stale = self._stale, set()
        if self.cast is not before:
            changes = self.cast.changes(before)
            passages = (passage for setting in self.settings for passage in setting.passages)
            stale.update(passage for passage in passages if not changes.isdisjoint(passage.asked))
        due = {*rewritten, *(passage.setting for passage in stale)}
        for setting in rewritten if self.cast is before else self.settings:
            context = identity.opening(setting, self.cast)
            if setting in due or any(first.context != context for first in setting.passages[:1]):
                self._link(setting, context, stale)

    def _arrange(self, documents: Sequence[Document]) -> list[Setting]:
        """Give every scene a setting. Returns those whose scene is new or has changed."""
        rewritten: list[Setting] = []
        old, self.by_file = self.by_file, {}
        for document in documents:
            kept = old.pop((document.file, document.role), [])
            if not (kept and kept[0].document is document):
                kept = self._settle(document, kept, rewritten)
            self.by_file[document.file, document.role] = kept
        for settings in old.values():
            self._drop_scenes(settings)
        self.settings = [setting for settings in self.by_file.values() for setting in settings]
        _number(self.settings)
        return rewritten

    def _settle(self, document: Document, old: list[Setting], rewritten: list[Setting]) -> list[Setting]:
        if old and _document_frame(old[0].document) != _document_frame(document):
            self._drop_scenes(old)
            old = []
        head, tail = _unchanged_ends(old, document.scenes, lambda setting: setting.scene)
        spare, middle = old[head : len(old) - tail], []
        for scene in document.scenes[head : len(document.scenes) - tail]:
            fits = spare and _scene_frame(spare[0].scene) == _scene_frame(scene)
            middle.append(spare.pop(0) if fits else Setting(document, scene))
            self._rewrite(middle[-1], scene)
        self._drop_scenes(spare)
        rewritten += middle
        settings = [*old[:head], *middle, *old[len(old) - tail :]]
        for setting, scene, start in zip(settings, document.scenes, document.starts, strict=True):
            before = setting.scene
            setting.document, setting.scene, setting.start = document, scene, start
            if before is not scene and (before.heading, before.title) != (scene.heading, scene.title):
                self._retitle(setting)
        return settings

    def _retitle(self, setting: Setting) -> None:
        self.index.touch(setting, OUTLINE)
        for passage in setting.passages:
            if passage.context is not None:
                self._census.refile(passage)

    def _rewrite(self, setting: Setting, scene: Scene) -> None:
        old, paragraphs = setting.passages, [block.paragraph for block in scene.blocks]
        head, tail = _unchanged_ends(old, paragraphs, lambda passage: passage.paragraph)
        for passage in old[head : len(old) - tail]:
            self._drop(passage)
        self._stale.update(identity.overlooking(old, head))
        new = [Passage(paragraph, [], setting) for paragraph in paragraphs[head : len(paragraphs) - tail]]
        setting.passages = [*old[:head], *new, *old[len(old) - tail :]]
        for index, passage in enumerate(setting.passages):
            passage.index = index

    def _drop_scenes(self, settings: list[Setting]) -> None:
        for setting in settings:
            # It may wait long for the garbage collector, and a document can be a whole book.
            setting.document = replace(setting.document, text="")
            for passage in setting.passages:
                self._drop(passage)

    def _drop(self, passage: Passage) -> None:
        self._census.remove(passage)
        self.index.remove(passage)

    def _parse(self, passages: list[Passage]) -> list[Passage]:
        wordings = [notes.wording(passage.paragraph, passage.in_bible) for passage in passages]
        parses = self._parser([wording.text for wording in wordings])
        return [self._replace(*each) for each in zip(passages, wordings, parses, strict=True)]

    def _replace(self, old: Passage, wording: notes.Wording, parse: Parse) -> Passage:
        """Put a passage with fresh, unlinked words in the place of another."""
        sentences = tokens.sentences(wording.text, parse, old.paragraph)
        old.setting.passages[old.index] = passage = Passage(old.paragraph, sentences, old.setting, old.index)
        if wording.own:
            for token in passage.tokens:
                wording.restore(token)
        self._census.add(passage)
        return passage

    def _link(self, setting: Setting, context: identity.Context, stale: set[Passage]) -> None:
        for passage in setting.passages:
            if passage.context is None:
                self._read(passage, context)
            elif passage in stale or (passage.context is not context and passage.context != context):
                passage = self._relink(passage, context)
            passage.context = context
            context = passage.context_after  # type: ignore[assignment]

    def _relink(self, passage: Passage, context: identity.Context) -> Passage:
        before = _links(passage)
        passage.context_after = identity.link(passage, context, self.cast)
        if _links(passage) == before:
            return passage
        # Remembered results compare words by identity, so words with a new meaning must be new objects.
        self._drop(passage)
        (fresh,) = self._parse([passage])
        self._read(fresh, context)
        return fresh

    def _read(self, passage: Passage, context: identity.Context) -> None:
        passage.context_after = identity.link(passage, context, self.cast)
        try:
            passage.claims = claims_in(passage)
        except Exception as fault:  # one odd paragraph must not cost the writer the rest of the book
            log.debug("Reading failed", exc_info=True)
            passage.fault = repr(fault)
        self.index.add(passage)


def _unchanged_ends(
    old: Sequence[T], new: Sequence[Scene | Paragraph], key: Callable[[T], object]
) -> tuple[int, int]:
    """How many items at the start, and at the end, are as they were."""
    most, head, tail = min(len(old), len(new)), 0, 0
    while head < most and ((was := key(old[head])) is new[head] or was == new[head]):
        head += 1
    while head + tail < most and ((was := key(old[-1 - tail])) is new[-1 - tail] or was == new[-1 - tail]):
        tail += 1
    return head, tail


def _document_frame(document: Document) -> object:
    """What bears on the reading of every paragraph in a document."""
    return document.role, document.is_script, [(marker.key, marker.value) for marker in document.markers]


def _scene_frame(scene: Scene) -> object:
    """What bears on the reading of every paragraph in a scene."""
    markers = tuple((marker.key, marker.value) for marker in scene.markers)
    return markers, scene.chapter, scene.opens_chapter, bool(scene.title), modes.titles_a_dream(scene.title)


def _links(passage: Passage) -> object:
    return passage.topic, [(token.entity, token.sure, token.speaker) for token in passage.tokens]


def _number(settings: list[Setting]) -> None:
    chapter, file = 0, ""
    for order, setting in enumerate(settings):
        setting.order = order
        if setting.in_bible:
            continue
        if setting.scene.chapter is not None:
            chapter = setting.scene.chapter
        elif setting.scene.opens_chapter or setting.document.file != file:
            chapter += 1
        setting.chapter, file = chapter, setting.document.file
