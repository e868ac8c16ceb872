from pathlib import Path

import pytest

from continuity_ls.project.project import Project


@pytest.fixture(scope="module")
def engine():
    return Project(Path(__file__).parents[1] / "fixtures/the-ferry-at-orl").engine


def test_the_demo_book_has_its_five_errors_and_no_others(engine):
    alarms = [
        (finding.code, finding.place.file[11:13]) for finding in engine.report.findings if finding.is_alarm
    ]
    assert alarms == [
        ("attribute", "01"),
        ("body", "01"),
        ("relationship", "03"),
        ("death", "03"),
        ("name", "03"),
    ]


def test_a_fact_holds_since_the_event_that_the_timeline_lists(engine):
    (lost_hand,) = (finding for finding in engine.report.findings if finding.code == "body")
    assert lost_hand.since == "since “The flood”"
    assert "Mark this scene as before “The flood”" in [
        repair.title for repair in engine.repairs(lost_hand).verified
    ]
