"""`continuity fix --engine claude`"""

import pytest

from tests.claude.conftest import BOOK, FACT, NOTE, SLIP, TWO
from tests.claude.service import error

MENDED = (SLIP, "savoured the tea")


def fix(author, *options):
    found = author.claude("check")[1]["findings"][0]
    status, printed, said = author.claude("fix", "--id", found["id"], *options)
    return status, printed["fixes"][0], said


def test_a_verified_rewrite_is_shown_and_then_written(author, service, model):
    model.rewrites = [MENDED]
    status, offer, _ = fix(author)
    assert (status, offer["repair"]["title"]) == (0, "Change “brandy” to “tea”")
    assert author.load(TWO) == BOOK[TWO].encode()
    assert any("the tea" in request.part("passage") for request in service.sent("judge"))
    service.take()
    assert fix(author, "--write")[0] == 0
    assert author.load(TWO) == BOOK[TWO].replace(*MENDED).encode()
    assert (author.found(), service.requests) == ([], [])


def test_the_bible_can_be_changed_instead(author, model):
    model.rewrites = [("revolting", "delightful")]
    assert fix(author, "--keep", "prose", "--write")[0] == 0
    assert author.load(NOTE) == BOOK[NOTE].replace(FACT, "finds all strong drink delightful").encode()


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        (("sipped the rum", "sipped the tea"), "not in the paragraph"),
        ((SLIP, "savoured the <b>tea</b>"), "not in the paragraph"),
        (("sat by", "stood by"), "would remain"),
        ((SLIP, "closed her brown eyes"), "would cause a new one"),
    ],
)
def test_a_failed_rewrite_is_tried_again_with_the_reason(author, service, model, first, reason):
    model.rewrites = [first, MENDED]
    status, offer, _ = fix(author)
    assert (status, len(offer["withheld"])) == (0, 1)
    assert reason in service.sent("rewrite")[1].part("refused")


def test_an_unverified_rewrite_is_withheld(author, service, model):
    model.rewrites, model.objection = [MENDED], "It is only vaguer."
    status, offer, _ = fix(author, "--write")
    assert (status, offer["repair"], len(service.sent("rewrite"))) == (1, None, 3)
    assert offer["withheld"][0]["reason"] == "It is only vaguer"
    assert author.load(TWO) == BOOK[TWO].encode()


def test_a_rewrite_that_cannot_be_checked_is_not_written(author, service, model):
    model.rewrites = [MENDED]
    service.interfere = lambda request: "the tea" in request.part("passage") and error(500)
    status, offer, said = fix(author, "--write")
    assert (status, offer["repair"]) == (2, None) and "could not be verified" in said
    assert author.load(TWO) == BOOK[TWO].encode()


def test_the_writers_own_quotation_marks_are_kept(author, model):
    author.save(TWO, f'# Chapter 2\n\n"I {SLIP}," said Maren.\n')
    model.rewrites = [(f"“I {SLIP},”", "“I savoured the tea,”")]
    fix(author, "--write")
    assert author.load(TWO) == b'# Chapter 2\n\n"I savoured the tea," said Maren.\n'
