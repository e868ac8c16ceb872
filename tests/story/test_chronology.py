from tests.stories import check, read

TIMELINE = {"bible/timeline.md": "1. The siege\n2. The truce (chapter 2)\n"}


def setup_messages(*chapters, **story):
    return [
        finding.message for finding in read(*chapters, **story).report.findings if finding.code == "setup"
    ]


def test_a_scene_after_an_event_is_bound_by_it_and_one_before_is_not():
    check(
        "<!-- when: before the siege -->\nOren clapped.",
        "<!-- when: after the siege -->\nOren «clapped».",
        bible="Oren lost his left hand in the siege.",
        files=TIMELINE,
    )


def test_a_trait_binds_in_a_flashback_too():
    check(
        "<!-- when: before the siege -->\nInes shut her «brown eyes».",
        bible="# Ines\nEyes: grey",
        files=TIMELINE,
    )


def test_a_bible_fact_starts_in_the_chapter_that_it_names():
    check(
        "Oren poured the tea.", "The truce held.", "«Oren poured» the tea.", bible="Oren dies in chapter 2."
    )


def test_a_bible_fact_starts_where_the_manuscript_tells_it():
    check("Oren clapped.", "Oren lost his left hand.", "Oren «clapped».", bible="Oren lost his left hand.")


def test_a_plan_binds_nothing():
    check("Oren poured the tea.", bible="Oren dies at the siege.")


def test_a_branch_keeps_what_was_true_before_its_fork_and_nothing_after():
    branch = {"bible/peace.md": "---\nbranch: peace\nfrom: The truce\n---\n"}
    check(
        "Ines had grey eyes. Oren poured the tea.",
        "The bells rang.",
        "Oren died at dusk.",
        "<!-- branch: peace -->\nOren poured the tea. Ines shut her «brown eyes».",
        files=TIMELINE | branch,
    )


def test_an_unknown_event_or_branch_suggests_the_nearest():
    branch = {"bible/peace.md": "---\nbranch: peace\nfrom: The truce\n---\n"}
    chapters = "<!-- when: before the seige -->\nIt rained.", "<!-- branch: paece -->\nIt rained."
    assert setup_messages(*chapters, files=TIMELINE | branch) == [
        "The story has no event “the seige”; the nearest is “The siege”.",
        "The story has no branch “paece”; the nearest is “peace”.",
    ]


def test_a_dated_event_binds_only_the_years_after_it():
    check(
        "# 1946\n\nOren poured the tea.",
        "# 1960\n\n«Oren poured» the tea.",
        files={"bible/timeline.md": "- 1931: Ines marries Oren.\n- 1953: Oren drowns.\n"},
    )
