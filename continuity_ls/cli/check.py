"""`continuity check`"""

from collections import Counter
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from continuity_ls.cli.app import PathArgument, counted, opened, say, say_json
from continuity_ls.cli.engines import BatchOption, EngineName, EngineOption, YesOption, consult
from continuity_ls.cli.excerpts import describe
from continuity_ls.cli.report import prepare_report
from continuity_ls.findings import Finding, Severity, Tally
from continuity_ls.project.records import Record, Recorder


class CheckFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def check(
    path: PathArgument = Path(),
    output: Annotated[CheckFormat, typer.Option("--format", help="How to print.")] = CheckFormat.TEXT,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list what is marked as intentional.")
    ] = False,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
    batch: BatchOption = False,
) -> None:
    """Find contradictions. Exits with 0 for none, 1 for some, and 2 if something went unchecked."""
    with opened(path) as project:
        project.require_manuscript()
        is_whole = consult(project, engine, yes, batch)
        verdict = project.verdict()
    report, tally = verdict.report, verdict.tally
    complete = report.complete and is_whole
    findings = [f for f in project.in_focus(report.findings) if everything or f.status == "open"]
    recorder = Recorder(project.snapshot)
    if output is CheckFormat.JSON:
        records = [recorder.finding(finding) for finding in findings]
        say_json({"findings": records, "read": asdict(tally), "complete": complete})
    else:
        for finding in findings:
            if output is CheckFormat.GITHUB:
                say(_annotation(recorder.finding(finding), project.workspace.root))
            else:
                say(describe(finding, recorder))
        say(_summary(findings, tally, complete))
    prepare_report(project, engine)
    raise typer.Exit(int(any(finding.is_alarm for finding in findings)) if complete else 2)


def _summary(findings: list[Finding], tally: Tally, complete: bool) -> str:
    found = Counter(finding.severity for finding in findings if finding.status == "open")
    nouns = {severity: "note" if severity is Severity.INFORMATION else severity for severity in Severity}
    counts = ", ".join(counted(found[severity], nouns[severity]) for severity in Severity if found[severity])
    read = (
        f"{counted(tally.files, 'file')}, {counted(tally.scenes, 'scene')} and {counted(tally.facts, 'fact')}"
    )
    return f"{counts or 'No contradictions found'}. Read {read}." + (
        "" if complete else " Part of it went unchecked."
    )


def _annotation(record: Record, root: Path) -> str:
    """A GitHub Actions workflow command. Its paths are relative to where the command runs."""

    def escaped(text: object, special: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in str(text))

    file = root / record["file"]
    where = {
        "file": file.relative_to(Path.cwd()).as_posix()
        if file.is_relative_to(Path.cwd())
        else record["file"],
        "line": record["start"]["line"],
        "col": record["start"]["column"],
        "endLine": record["end"]["line"],
        "endColumn": record["end"]["column"],
        "title": f"continuity: {record['code']}",
    }
    cited = "".join(f"\n{e['file']}:{e['start']['line']}: {e['quote']}" for e in record["evidence"])
    level = record["severity"] if record["severity"] in ("error", "warning") else "notice"
    fields = ",".join(f"{key}=" + escaped(value, "%\r\n:,") for key, value in where.items())
    return f"::{level} {fields}::" + escaped(record["message"] + cited, "%\r\n\x1b")
