"""`continuity serve --engine claude`"""

import pytest

from tests.api.conftest import serving
from tests.claude.conftest import BOOK, NOTE, SLIP, TWO
from tests.claude.service import error

SCENE = f"The fire was low.\n\nMaren stretched and {SLIP}.\n"
MENDED = (SLIP, "savoured the tea")


@pytest.fixture
def client(author):
    author.edit(TWO, SLIP, "read")
    with serving(author.root, "--engine", "claude", "--yes") as client:
        yield client


def repair(client, text=SCENE):
    reply = client.post("/repair", json={"text": text})
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_a_rewrite_is_verified_and_no_file_is_changed(client, author, service, model):
    model.rewrites = [MENDED]
    found = repair(client)
    assert (found["text"], found["complete"]) == (SCENE.replace(*MENDED), True)
    assert [(fix["finding"]["engine"], fix["repair"]["title"]) for fix in found["fixes"]] == [
        ("claude", "Change “brandy” to “tea”")
    ]
    assert any("the tea" in request.part("passage") for request in service.sent("judge"))
    assert author.load(NOTE) == BOOK[NOTE].encode()
    assert repair(client, found["text"])["fixes"] == []


def test_offline_and_model_repairs_are_made_together(client, model):
    model.rewrites = [MENDED]
    model.objects("her brown eyes", "Eyes: grey", "Maren")
    found = repair(client, f"Maren closed her brown eyes.\n\n{SCENE}")
    assert found["text"] == f"Maren closed her grey eyes.\n\n{SCENE.replace(*MENDED)}"


def test_a_rewrite_that_is_not_verified_is_withheld(client, service, model):
    model.rewrites, model.objection = [MENDED], "It is only vaguer."
    found = repair(client)
    assert (found["text"], found["fixes"][0]["repair"], found["complete"]) == (SCENE, None, True)

    model.rewrites, model.objection = [(SLIP, "savoured the milk")], ""
    service.interfere = lambda request: "the milk" in request.part("passage") and error(400)
    found = repair(client, f"{SCENE}\nThe wind rose.\n".replace("stretched", "yawned"))
    assert (found["fixes"][0]["repair"], found["complete"], len(found["faults"])) == (None, False, 1)
