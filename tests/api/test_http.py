import os
import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.api.conftest import COMMAND, serving


@pytest.fixture(scope="module")
def http(project):
    with serving(project) as client:
        yield client


def findings(http, text, **more):
    return http.post("/check", json={"text": text, **more}).json()["findings"]


def test_health_and_the_description(http):
    assert http.get("/health").json() == {"status": "ok", "engine": "offline"}
    paths = http.get("/openapi.json").json()["paths"]
    assert len(paths) == 7
    assert all(path in http.get("/docs").text for path in paths)


def test_check_counts_lines_in_the_text_sent(http):
    (found,) = findings(http, "It rained.\n\nOren shut his blue eyes.", when="after the siege")
    assert (found["start"], found["quote"]) == ({"line": 3, "column": 15}, "blue eyes")
    assert found["evidence"][0]["file"] == "bible/Oren.md"


def test_a_flashback_precedes_the_injury(http):
    assert [found["code"] for found in findings(http, "Oren clapped his hands.")] == ["body"]
    assert findings(http, "Oren clapped his hands.", when="before the siege") == []


def test_repair_returns_the_text_and_writes_nothing(http, project):
    assert (
        http.post("/repair", json={"text": "Oren shut his blue eyes."}).json()["text"]
        == "Oren shut his green eyes."
    )
    assert [path.name for path in project.rglob("*.md") if "scene" in path.name] == []


def test_what_is_observed_reaches_every_answer(http):
    clip = {"id": "ep1", "prompt": "Oren dyes his hair red.", "text": "Oren, red hair"}
    assert http.post("/observe", json=clip).json()["report"][0]["status"] == "expected"
    assert "red hair" in http.post("/context", json={"prompt": "Oren rows."}).json()["text"]
    assert "red" in [fact["value"] for fact in http.get("/canon", params={"at": "ep1"}).json()["facts"]]
    assert "clip ep1" in http.get("/explain", params={"about": "Oren"}).json()["text"]
    assert findings(http, "Oren combed his red hair.") == []
    (found,) = findings(http, "Oren combed his brown hair.")
    assert found["evidence"] == [{"clip": "ep1", "quote": "Oren, red hair"}]


def test_an_edit_on_disk_is_noticed(http, project):
    (project / "bible/Ilse.md").write_text("# Ilse\n\nEyes: amber\n")
    assert http.get("/context", params={"prompt": "Ilse waits."}).json()["text"] == "Ilse: amber eyes"


@pytest.mark.parametrize(
    ("path", "request_", "status", "message"),
    [
        ("/check", {"json": {}}, 422, "text: Field required"),
        ("/check", {"json": {"text": "Oren.", "engine": "claude"}}, 422, "engine"),
        ("/check", {"json": {"text": "Oren.", "when": "before the seige of Orl"}}, 422, "siege"),
        ("/check", {"json": {"text": "Oren.", "branch": "nowhere"}}, 422, "nowhere"),
        ("/check", {"content": "{", "headers": {"Content-Type": "application/json"}}, 422, "JSON"),
        ("/check", {"content": "text=Oren"}, 415, "application/json"),
        ("/check", {"json": {"text": "a" * 1_000_001}}, 413, "Too Large"),
        ("/observe", {"json": {"id": "a\0", "text": "Oren"}}, 422, "not text"),
        ("/repair", {"json": {"text": "Oren.", "ids": ["x"]}}, 422, "No finding"),
        ("/canon", {"json": {"at": "../outside.md:1"}}, 422, "no file"),
        ("/canon", {"json": {}, "headers": {"Host": "elsewhere.example"}}, 403, "Host"),
        ("/canon", {"json": {}, "headers": {"Origin": "https://elsewhere.example"}}, 403, "origin"),
    ],
)
def test_bad_requests(http, path, request_, status, message):
    response = http.post(path, **request_)
    assert (response.status_code, message in response.text) == (status, True), response.text


def test_another_address_needs_a_token(project):
    command = [*COMMAND, "serve", project, "--host", "0.0.0.0"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"CONTINUITY_TOKEN": ""}, timeout=60)
    assert (done.returncode, b"CONTINUITY_TOKEN" in done.stderr) == (2, True)


class Refusing(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_error(401)


def test_with_a_token_and_a_model_that_fails(project, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as model:
        Thread(target=model.serve_forever, daemon=True).start()
        variables = {
            "CONTINUITY_TOKEN": "sesame",
            "ANTHROPIC_API_KEY": "dummy",
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{model.server_port}",
        }
        with serving(project, "--engine", "claude", **variables) as http:
            assert http.get("/health", headers={"Authorization": "Bearer barley"}).status_code == 401
            http.headers["Authorization"] = "Bearer sesame"
            found = http.post("/check", json={"text": "Oren shut his blue eyes."}).json()
        model.shutdown()
    assert (len(found["findings"]), found["complete"], len(found["faults"])) == (1, False, 1)
