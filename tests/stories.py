"""Text in, findings out: the one way that tests of reading and checking reach the engine."""

import re
from functools import cache

from continuity_ls.engine import Engine
from continuity_ls.findings import Keep, apply_edits
from continuity_ls.project.parsing import CachedParser
from continuity_ls.workspace.snapshot import assemble

parser = cache(CachedParser)


def lay_out(*texts, bible=None, chapters=(), script=None, files=None):
    laid = {f"manuscript/{number:02}.md": text for number, text in enumerate([*texts, *chapters], 1)}
    laid |= {"bible/notes.md": bible} if bible else {}
    laid |= {"manuscript/script.fountain": script} if script else {}
    return laid | (files or {})


def read(*texts, **story):
    """An engine that has read the story."""
    engine = Engine(parser())
    engine.update(
        assemble({file: re.sub("[«»]", "", text) for file, text in lay_out(*texts, **story).items()})
    )
    assert engine.report.complete, engine.report.findings
    return engine


def differences(*chapters):
    """The rules' alarms, without those of the learned checks."""
    return [alarm.message for alarm in read(*chapters).alarms() if " here, but " in alarm.message]


def check(*texts, code=None, **story):
    """Assert that alarms underline the words between « and », and no others. Returns the alarms."""
    marked = [
        (file, words)
        for file, text in lay_out(*texts, **story).items()
        for words in re.findall("«(.*?)»", text)
    ]
    alarms = [finding for finding in read(*texts, **story).report.findings if finding.is_alarm]
    underlined = [(place.file, place.quote) for alarm in alarms for place in (alarm.place, *alarm.repeats)]
    assert sorted(underlined) == sorted(marked), [alarm.message for alarm in alarms]
    assert code is None or {alarm.code for alarm in alarms} <= {code}
    return alarms


def repaired(*texts, keep=Keep.BIBLE, **story):
    """The edited file's text after the first alarm's verified repair, or None if none is offered."""
    engine = read(*texts, **story)
    alarm = next(finding for finding in engine.report.findings if finding.is_alarm)
    for repair in engine.repairs(alarm).verified:
        if repair.keep == keep:
            file = repair.edits[0].place.file
            return apply_edits(
                engine.snapshot.document(file).text, [e for e in repair.edits if e.place.file == file]
            )
    return None
