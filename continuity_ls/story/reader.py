"""Keeps the passages of a project read and indexed, going over only what an edit has changed."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from continuity_ls.plugins import import_all
from continuity_ls.reading import identity, notes, readers, tokens
from continuity_ls.reading.claims import claims_in
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.tokens import Parse, Parser
from continuity_ls.story import matching
from continuity_ls.story.index import OUTLINE, Index
from continuity_ls.workspace.decisions import Decisions
from continuity_ls.workspace.documents import Document, Role, Scene
from continuity_ls.workspace.snapshot import Snapshot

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
        if self.cast is not before and (changes := self.cast.changes(before)):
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
        if old and matching.document_frame(old[0].document) != matching.document_frame(document):
            self._drop_scenes(old)
            old = []
        head, tail = matching.unchanged_ends(old, document.scenes, lambda setting: setting.scene)
        spare, scenes = old[head : len(old) - tail], document.scenes[head : len(document.scenes) - tail]
        heirs = zip(matching.forerunners(spare, scenes), scenes, strict=True)
        middle = [self._rewrite(setting or Setting(document, scene), scene) for setting, scene in heirs]
        self._drop_scenes(set(spare).difference(middle))
        rewritten += middle
        settings = [*old[:head], *middle, *old[len(old) - tail :]]
        for setting, scene, start in zip(settings, document.scenes, document.starts, strict=True):
            before = setting.scene
            setting.document, setting.scene, setting.start = document, scene, start
            if before is not scene and _headings(before) != _headings(scene):
                self._retitle(setting)
        return settings

    def _retitle(self, setting: Setting) -> None:
        self.index.touch(setting, OUTLINE)
        for passage in setting.passages:
            if passage.context is not None:
                self._census.refile(passage)

    def _rewrite(self, setting: Setting, scene: Scene) -> Setting:
        old = setting.passages
        head, tail = matching.unchanged_paragraphs(old, scene)
        for passage in old[head : len(old) - tail]:
            self._drop(passage)
        self._stale.update(identity.overlooking(old, head))
        new = [
            Passage(block.paragraph, [], setting) for block in scene.blocks[head : len(scene.blocks) - tail]
        ]
        setting.passages = [*old[:head], *new, *old[len(old) - tail :]]
        for index, passage in enumerate(setting.passages):
            passage.index = index
        return setting

    def _drop_scenes(self, settings: Iterable[Setting]) -> None:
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


def _headings(scene: Scene) -> object:
    return scene.heading, scene.title, scene.opens_chapter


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
