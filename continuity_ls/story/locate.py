"""From an offset in a file to the scene, paragraph or word that stands there."""

from bisect import bisect_right

from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Role


def settings_in(story: Story, file: str) -> list[Setting]:
    settings = [setting for role in Role for setting in story.reader.by_file.get((file, role), ())]
    return sorted(settings, key=lambda setting: setting.start)


def setting_at(story: Story, file: str, offset: int) -> Setting | None:
    settings = settings_in(story, file)
    return settings[max(bisect_right(settings, offset, key=lambda s: s.start) - 1, 0)] if settings else None


def passage_at(story: Story, file: str, offset: int) -> Passage | None:
    """The paragraph at an offset or, between paragraphs, the one before."""
    setting = setting_at(story, file, offset)
    if setting is None or not setting.passages:
        return None
    begun = (passage for passage in setting.passages if passage.block.start <= offset - setting.start)
    return max(begun, key=lambda passage: passage.block.start, default=setting.passages[0])


def token_at(story: Story, file: str, offset: int) -> Token | None:
    if passage := passage_at(story, file, offset):
        for token in passage.tokens:
            start, end = passage.block.source(token.start, token.end)
            if not token.is_supplied and start <= offset - passage.setting.start < end:
                return token
    return None
