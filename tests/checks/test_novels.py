"""What is an alarm in a story may be only a hint in a novel."""

from tests.stories import check, read

FILLER = "The weeks went by. Nobody wrote. It rained a good deal.\n\n" * 400
AGED, YOUNGER = "Hedda was forty years old.", "Hedda was thirty years old."


def confidence(*chapters, **story):
    (finding,) = read(*chapters, **story).report.findings
    return finding.confidence


def test_an_age_told_two_ways_is_less_sure_in_a_novel():
    assert confidence(AGED, FILLER, YOUNGER) < confidence(AGED, YOUNGER)


def test_the_bible_is_as_sure_at_any_length():
    assert confidence(FILLER, YOUNGER, bible=AGED) == confidence(YOUNGER, bible=AGED)


def test_a_comparison_rules_nothing_out():
    check("Osric was illiterate.", "Osric «read the letter».")
    check("Osric was as illiterate as his uncle, who cared only for dogs.", FILLER, "Osric read the letter.")


def test_a_name_that_drops_its_last_letter_is_dialect():
    told = "Tom Hastings came in. Hastings sat down.\n\nHastings ate.\n\nHastings slept."
    check(told, "“Where's Hasting' got to?” said the cook.")
