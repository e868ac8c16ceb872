"""A Messages API on loopback. It plays a model that knows what a test tells it, and can be made to fail."""

import json
import re
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from continuity_ls.claude.questions import instructions, tokens_in

KEY = "sk-dummy-0451"
PROMPTS = ("canon", "extract", "judge", "history", "threads", "rewrite", "verify")


class Request(dict):
    @property
    def prompt(self):
        return next(name for name in PROMPTS if self["system"][0]["text"] == instructions(name))

    @property
    def text(self):
        return self["messages"][0]["content"]

    def part(self, tag):
        found = re.search(f"<{tag}>\n(.*?)\n</{tag}>", self.text, re.DOTALL)
        return found[1] if found else ""

    def numbers(self, tag, words):
        """Those of the numbered lines that hold some words."""
        return [int(line.split()[0]) for line in self.part(tag).splitlines() if words in line]


@dataclass
class Raw:
    """An HTTP response."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def error(status, message="No.", **headers):
    body = {"type": "error", "error": {"type": "api_error", "message": message}}
    return Raw(body, status, {"retry-after": "0"} | {k.replace("_", "-"): v for k, v in headers.items()})


def saying(text, stop_reason="end_turn"):
    return {"content": [{"type": "text", "text": text}], "stop_reason": stop_reason}


def answering(**answer):
    return saying(json.dumps(answer))


def calling(tool, **given):
    call = {"type": "tool_use", "id": "toolu_1", "name": tool, "input": given}
    return {"content": [call], "stop_reason": "tool_use"}


class Model:
    """Reports each thing that it has been told of, if the request holds the words for it."""

    def __init__(self):
        self.facts, self.events, self.asides, self.clashes, self.rewrites = [], [], [], [], []
        self.setups, self.objection = [], ""

    def knows(self, quote, subject, attribute, value, **rest):
        stated = {"quote": quote, "subject": subject, "attribute": attribute, "value": value}
        usual = {"kind": "attribute", "topics": attribute, "mode": "narrated", "is_change": False}
        window = {"holds": "throughout", "start_event": "", "end_event": "", "branch": ""}
        self.facts.append(stated | usual | window | rest)

    def objects(self, quote, against, subject, kind="attribute"):
        message = f"“{quote}” goes against “{against}”."
        said = {"quote": quote, "kind": kind, "subject": subject, "message": message, "confidence": 0.9}
        self.clashes.append((against, said))

    def canon(self, request):
        if len(request["messages"]) > 1:
            return saying("Done.")

        def on_lines(records, key):
            return [each | {"line": n} for each in records for n in request.numbers("bible", each[key])]

        facts, events = on_lines(self.facts, "quote"), on_lines(self.events, "name")
        return calling("add_to_canon", entities=[], events=events, branches=[], facts=facts)

    def extract(self, request):
        new = request.part("new")
        claims = [fact for fact in self.facts if fact["quote"] in new]
        setups = [setup for setup in self.setups if setup["quote"] in new]
        return answering(claims=claims, asides=self.asides, references=[], setups=setups)

    def judge(self, request):
        found = [
            said | {"facts": cited, "other_quote": ""}
            for against, said in self.clashes
            if said["quote"] in request.part("passage") and (cited := request.numbers("facts", against))
        ]
        return answering(contradictions=found)

    def history(self, request):
        found = [
            said | {"fact": later, "contradicts": request.numbers("facts", against)}
            for against, said in self.clashes
            for later in request.numbers("facts", said["quote"])
        ]
        return answering(clashes=found)

    def threads(self, request):
        entries = re.findall(r"<setup>\n(\d+) (.*?)</setup>", request.text, re.DOTALL)
        unanswered = [int(number) for number, entry in entries if "\nlater" not in entry]
        return answering(loose=[{"setup": number, "message": "It is left open."} for number in unanswered])

    def rewrite(self, request):
        find, replace = self.rewrites[min(len(request.part("refused").splitlines()), len(self.rewrites) - 1)]
        return answering(find=find, replace=replace)

    def verify(self, request):
        return answering(agrees=not self.objection, reason=self.objection)


class Service(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, model):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.batches, self.credentials = [], [], set()
        self.interfere = lambda request: None  # may give a response in place of the model's
        self.poll_fault = None
        self.released = Event()
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that has given up closes its socket."""

    def fail(self, response, prompt=None, model=None):
        """Give this response to every request of a kind. With None, mend the service."""
        self.interfere = lambda r: (
            response if prompt in (None, r.prompt) and model in (None, r["model"]) else None
        )

    def stall(self, prompt):
        """Hold requests of a kind until `released` is set."""
        self.interfere = lambda request: request.prompt == prompt and not self.released.wait(120)

    def sent(self, prompt):
        return [request for request in self.requests if request.prompt == prompt]

    def take(self):
        """The requests since this was last called."""
        taken, self.requests = self.requests, []
        return taken

    def reply(self, request):
        reply = self.interfere(request) or getattr(self.model, request.prompt)(request)
        if isinstance(reply, Raw):
            return reply
        usage = {"input_tokens": tokens_in(request), "output_tokens": tokens_in(reply)}
        return Raw({"id": "msg", "type": "message", "role": "assistant", "usage": usage} | reply)

    def post(self, path, body):
        if path.endswith("/batches"):
            self.batches.append(body["requests"])
            return self._batch(len(self.batches) - 1)
        self.requests.append(request := Request(body))
        return self.reply(request)

    def get(self, path):
        number = int(re.search(r"batch_(\d+)", path)[1])
        if number >= len(self.batches):
            return error(404)
        if not path.endswith("/results"):
            return self.poll_fault or self._batch(number)
        return Raw("".join(f"{json.dumps(self._result(item))}\n" for item in self.batches[number]))

    def _batch(self, number):
        results = f"{self.url}/v1/messages/batches/batch_{number}/results"
        return Raw({"id": f"batch_{number}", "processing_status": "ended", "results_url": results})

    def _result(self, item):
        reply = self.reply(Request(item["params"]))
        result = {"type": "succeeded", "message": reply.body} if reply.status == 200 else {"type": "expired"}
        return {"custom_id": item["custom_id"], "result": result}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.credentials.add(self.headers["authorization"] or self.headers["x-api-key"])
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self._send(self.server.post(self.path, body))

    def do_GET(self):
        self._send(self.server.get(self.path))

    def _send(self, response):
        is_text = isinstance(response.body, str)
        body = (response.body if is_text else json.dumps(response.body)).encode()
        headers = {
            "content-type": "text/plain" if is_text else "application/json",
            "content-length": len(body),
        }
        self.send_response(response.status)
        for name, value in (headers | response.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
