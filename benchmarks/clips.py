"""How well clips are remembered, beside no memory and a sliding window; and how fast, as they mount up.

python benchmarks/clips.py accuracy [CLIPS] [-v]
python benchmarks/clips.py speed
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import httpx
import psutil

from canon_store import Change, Verdict
from canon_store.sightings import SETTLING, Baseline, Sighting, Topic
from continuity_ls.memory.context import context, count_tokens
from continuity_ls.memory.memory import Memory
from continuity_ls.memory.observing import observe
from continuity_ls.memory.stores import STORE_FILE, ProjectStore
from continuity_ls.project.project import Project

WINDOW = 10  # clips
TIMED = 200  # requests at each size
ATTRIBUTES = {
    "hair": "hair colour",
    "length": "hair length",
    "eyes": "eye colour",
    "pitch": "voice pitch",
    "timbre": "voice timbre",
}
PLACES = {"jacket": "coat", "dress": "outfit"}  # the attribute under which these garments are reported
STATUSES = {verdict[0]: verdict for verdict in Verdict}

Verdicts = dict[Topic, str]


@dataclass(frozen=True)
class Clip:
    prompt: str
    text: str
    values: dict[Topic, str]
    verdicts: Verdicts


def labelled(path: Path) -> Iterator[Clip]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            prompt, text, labels = line.split(" | ")
            values, verdicts = {}, {}
            for name, *own in map(str.split, labels.split(";")):
                for attribute, value, status in (label.split("/") for label in own):
                    topic = name, ATTRIBUTES.get(attribute, attribute)
                    values[topic], verdicts[topic] = value, STATUSES[status]
            yield Clip(prompt, text, values, verdicts)


def needed_facts(clips: list[Clip]) -> Iterator[dict[Topic, str]]:
    """Before each clip, all that the labels have established about those whom its prompt names."""
    truth: dict[Topic, str] = {}
    for clip in clips:
        yield {topic: value for topic, value in truth.items() if topic[0] in clip.prompt}
        truth |= {topic: value for topic, value in clip.values.items() if clip.verdicts[topic] in SETTLING}


@dataclass
class Run:
    verdicts: list[Verdicts]
    facts: list[dict[Topic, str]]  # that each clip's context held
    tokens: list[int]


def as_labelled(subject: str, attribute: str, value: str, topics: Collection[Topic]) -> Topic:
    """Labels say "Ada" for "Captain Ada Holm", and "jacket" where a report has "coat: red jacket"."""
    names = {name for name, _ in topics}
    name = next((word for word in subject.split() if word in names), subject)
    own = sorted(label for who, label in topics if who == name and PLACES.get(label, label) == attribute)
    return name, max(own, key=lambda label: label in value, default=attribute)


def ours(clips: list[Clip], promote_after: int) -> tuple[Run, list[Sighting]]:
    run, topics = Run([], [], []), {topic for clip in clips for topic in clip.verdicts}
    with tempfile.TemporaryDirectory() as folder:
        memory = Memory(Project(Path(folder)).engine, ProjectStore(Path(folder)))
        for number, clip in enumerate(clips):
            given = context(memory, clip.prompt)
            run.facts.append(
                {
                    as_labelled(f["subject"], f["attribute"], f["value"], topics): f["value"]
                    for f in given["facts"]
                }
            )
            run.tokens.append(given["tokens"])
            report = observe(memory, str(number), clip.prompt, clip.text, promote_after)["report"]
            run.verdicts.append(
                {as_labelled(r["entity"], r["attribute"], r["value"], topics): r["status"] for r in report}
            )
        with memory.store.reading() as ledger:
            return run, list(ledger.sightings())


def windowed(clips: list[Clip], seen: list[Sighting], size: int) -> Run:
    """The same reader and classifier with only the last few clips, whose raw text is the context."""
    run, topics = Run([], [], []), {topic for clip in clips for topic in clip.verdicts}
    for number, needed in enumerate(needed_facts(clips)):
        recent = clips[max(number - size, 0) : number]
        tracks = Baseline().tracks(each for each in seen if number - size < each.turn <= number + 1)
        last = {track[-1].observation.value: track[-1].verdict for track in tracks.values()}
        run.verdicts.append(
            {
                as_labelled(s.subject, s.attribute, s.value, topics): last[s]
                for s in last
                if s.turn == number + 1
            }
        )
        # Generous: a fact counts if any clip in the window agrees with it, whatever the others say.
        agreeing = (*SETTLING, Verdict.CONSISTENT)
        run.facts.append(
            {t: v for t, v in needed.items() if any(c.verdicts.get(t) in agreeing for c in recent)}
        )
        run.tokens.append(count_tokens("\n".join(f"{clip.prompt}\n{clip.text}" for clip in recent)))
    return run


def mistakes(clip: Clip, given: Verdicts) -> Iterator[tuple[Topic, str | None, str | None]]:
    """Each labelled verdict that was missed or wrong, and each alarm that has no label."""
    for topic in sorted(clip.verdicts.keys() | given.keys()):
        right, found = clip.verdicts.get(topic), given.get(topic)
        if right != found and (right or found in (Verdict.DRIFT, Verdict.PROMOTED)):
            yield topic, right, found


def row(name: str, clips: list[Clip], run: Run) -> str:
    wrong = [
        mistake for clip, given in zip(clips, run.verdicts, strict=True) for mistake in mistakes(clip, given)
    ]
    total = sum(len(clip.verdicts) for clip in clips) + sum(right is None for _, right, _ in wrong)
    held = [
        [value in given.get(topic, "") for topic, value in needed.items()]
        for needed, given in zip(needed_facts(clips), run.facts, strict=True)
        if needed
    ]
    facts, whole = statistics.mean(each for own in held for each in own), statistics.mean(map(all, held))
    right, tokens = 1 - len(wrong) / total, statistics.mean(run.tokens)
    return f"| {name} | {right:.1%} | {facts:.1%} | {whole:.1%} | {tokens:.0f} |"


def errors(clips: list[Clip], run: Run) -> Iterator[str]:
    for clip, given, needed, held in zip(clips, run.verdicts, needed_facts(clips), run.facts, strict=True):
        for topic, right, found in mistakes(clip, given):
            yield f"{clip.prompt} | {clip.text} | {' '.join(topic)}: {found}, not {right}"
        for topic, value in needed.items():
            if value not in held.get(topic, ""):
                yield f"{clip.prompt} | context for {' '.join(topic)}: {held.get(topic)}, not {value}"


def accuracy(path: Path, verbose: bool) -> None:
    clips = list(labelled(path))
    (promoting, seen), (fixed, _) = ours(clips, 3), ours(clips, 0)
    print(f"{len(clips)} clips, {sum(len(clip.verdicts) for clip in clips)} verdicts\n")
    print(
        "| memory | right verdicts | needed facts held | prompts with all | tokens |\n" + "| --- " * 5 + "|"
    )
    print(row("none", clips, windowed(clips, seen, 0)))
    print(row(f"the last {WINDOW} clips", clips, windowed(clips, seen, WINDOW)))
    print(row("ours, promotion off", clips, fixed))
    print(row("ours", clips, promoting))
    if verbose:
        print(*errors(clips, promoting), sep="\n")


CAST = ("Alma", "Boris", "Clara", "Dmitri", "Edith", "Felix", "Gwen", "Hugo")
COLOURS = ("black", "red", "blond", "grey")


def fill(root: Path, numbers: range, chance: random.Random) -> None:
    """Straight into the store, which is quicker. One value in twenty drifts, and one in 200 is changed."""
    with ProjectStore(root).writing() as ledger:
        for number in numbers:
            name = CAST[number % len(CAST)]
            colour = chance.choice(COLOURS) if chance.random() < 0.05 else COLOURS[number // 1600 % 4]
            quote = f"{name}, {colour} hair, green eyes, deep voice, walks down pier {number}."
            hair = Sighting(name, "hair colour", colour, frozenset({f"hair_colour:{colour}"}), quote)
            seen = [
                replace(hair, change=Change.EXPLAINED) if number % 1600 < len(CAST) else hair,
                Sighting(name, "eye colour", "green", frozenset({"eye_colour:green"}), quote),
                Sighting(name, "voice pitch", "deep", frozenset({"pitch:deep"}), quote),
            ]
            ledger.record(f"clip-{number}", seen, Baseline(), {})


def timed(client: httpx.Client, number: int) -> float:
    name, colour = CAST[number % len(CAST)], COLOURS[number // 1600 % 4]
    text = f"{name}, {colour} hair, green eyes, deep voice, walks down pier {number}."
    clip = {"id": f"clip-{number}", "prompt": f"{name} looks for berth {number} at dawn.", "text": text}
    start = time.perf_counter()
    client.post("/observe", json=clip).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def speed() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "continuity_ls.cli", "serve", folder, "--port", "0"]
        with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                _measure(server, Path(folder))
            finally:
                server.terminate()


def _measure(server: psutil.Popen, root: Path) -> None:
    client = httpx.Client(base_url=server.stderr.readline().split()[-1], timeout=60, trust_env=False)
    timed(client, 0)
    print("| clips | median | p95 | server CPU | file |\n" + "| --- " * 5 + "|")
    for start, end in ((1, 1000), (1000, 10_000)):
        fill(root, range(start, end - TIMED), random.Random(end))
        before = sum(server.cpu_times()[:2])
        times = sorted(timed(client, number) for number in range(end - TIMED, end))
        cpu, size = 1000 * (sum(server.cpu_times()[:2]) - before) / TIMED, (root / STORE_FILE).stat().st_size
        median, slow = statistics.median(times), times[int(0.95 * TIMED)]
        print(f"| {end:,} | {median:.0f} ms | {slow:.0f} ms | {cpu:.0f} ms | {size // 1000} kB |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["accuracy", "speed"])
    parser.add_argument("clips", nargs="?", type=Path, default=Path(__file__).with_suffix(".txt"))
    parser.add_argument("-v", "--verbose", action="store_true", help="list each error")
    options = parser.parse_intermixed_args()
    speed() if options.measure == "speed" else accuracy(options.clips, options.verbose)
