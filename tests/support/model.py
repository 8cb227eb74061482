"""A scripted model on loopback. It speaks the APIs of OpenAI, Anthropic, Google, Bedrock and Ollama."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def cite(path, quote, number=None):
    return {"source": "file", "path": path, "number": number, "quote": quote}


def cite_step(number, quote):
    return {"source": "step", "path": None, "number": number, "quote": quote}


def cite_text(source, quote):
    return {"source": source, "path": None, "number": None, "quote": quote}


def candidate(subject, origin, **fields):
    return {
        "kind": "obligation",
        "topic": "other",
        "subject": subject,
        "origin": origin,
        "action": f"See to the {subject}.",
        "risk": f"The {subject} can be abused.",
        "cwe": [],
        "rule": None,
        "look_ups": [],
        **fields,
    }


def verdict(state="open", **fields):
    return {"explanation": "Judged from what is shown.", "state": state, "severity": "medium", **fields}


@dataclass
class Raw:
    """A whole HTTP response, in place of an answer."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def material(self):
        return _text(self._turns[-1])

    @property
    def prompt(self):
        system = [self.body.get(key) for key in ("system", "instructions", "systemInstruction")]
        return _text([*system, *self._turns])

    @property
    def _turns(self):
        return self.body.get("messages") or self.body.get("input") or self.body["contents"]

    @property
    def verifying(self):
        return '"verdicts":' in json.dumps({**self.body, "messages": None, "system": None})

    @property
    def wants_patch(self):
        return self.prompt.startswith("# Fix")

    @property
    def items(self):
        """The label and text of each item that is put to the model."""
        return dict(re.findall(r"^### Item (\w+)\n((?:.+\n)+)", self.material, re.MULTILINE))


class ScriptedModel:
    """Set `identify(request) -> candidates` and `verify(item_text, request) -> verdict or None`.

    By default it finds nothing and has no opinion. What is put in `queue` (text, or `Raw`) is sent first.
    Requests for a patch are kept apart, and get `drafts` in turn, and then the last of them again.
    """

    def __init__(self, identify=lambda request: [], verify=lambda item, request: None):
        self.identify, self.verify = identify, verify
        self.revisit = []
        self.queue = []
        self.requests = []
        self.drafts = [{"look_ups": [], "edits": [], "summary": "No small patch would do it."}]
        self.patch_requests = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/v1"
        self.environment = {"LOOSE_ENDS_GUARD_MODEL": "scripted", "LOOSE_ENDS_GUARD_URL": self.url}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def respond(self, request):
        (self.patch_requests if request.wants_patch else self.requests).append(request)
        answer = self.queue.pop(0) if self.queue else json.dumps(self._answer(request))
        return answer if isinstance(answer, Raw) else Raw(_envelope(request, answer))

    def _answer(self, request):
        if request.wants_patch:
            return self.drafts.pop(0) if self.drafts[1:] else self.drafts[0]
        if not request.verifying:
            return {"candidates": self.identify(request), "revisit": self.revisit}
        verdicts = {label: self.verify(text, request) for label, text in request.items.items()}
        return {"verdicts": [{"item": label, **given} for label, given in verdicts.items() if given]}


def remember_me_model(path, accepts, age_check):
    """Finds the token that the added line `accepts` takes at any age, until `path` holds the text `age_check`."""

    def identify(request):
        if accepts not in request.material or age_check in request.material:
            return []
        found = candidate(
            "remember-me token",
            cite(path, accepts),
            topic="session-expiry",
            action="Refuse a remember-me token on the server once it is too old.",
            risk="A copied cookie signs its holder in for ever.",
            cwe=[613],
        )
        return [found]

    def verify(item, request):
        if "CWE: 613" not in item:
            return None
        if age_check in request.material:
            proof = cite(path, age_check)
            return verdict("fulfilled", fulfilled_by=proof, explanation="An old token is refused.")
        live = {"what": "credential", "name": "remember-me token", "why_no_end": "The server never checks its age."}
        return verdict(severity="high", stays_live=live)

    return ScriptedModel(identify, verify)


def _text(part):
    """The words of a message, however an API nests them."""
    if isinstance(part, dict):
        return _text(part.get("text") or part.get("content") or part.get("parts"))
    return "".join(map(_text, part)) if isinstance(part, list) else part or ""


def _envelope(request, text):
    sent, received = len(request.prompt) // 4, len(text) // 4
    path, named = request.path.partition("?")[0], {"id": "reply", "model": request.body.get("model")}
    usage = {"input_tokens": sent, "output_tokens": received}
    if path.endswith("/messages"):
        message = {"type": "message", "role": "assistant", "content": [{"type": "text", "text": text}]}
        return {**named, **message, "stop_reason": "end_turn", "usage": usage}
    if path.endswith("/responses"):
        content = [{"type": "output_text", "text": text, "annotations": []}]
        output = [{"type": "message", "id": "message", "role": "assistant", "status": "completed", "content": content}]
        return {**named, "object": "response", "created_at": 1, "status": "completed", "output": output, "usage": usage}
    if path.endswith(":generateContent"):
        answer = {"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}
        return {"candidates": [answer], "usageMetadata": {"promptTokenCount": sent, "candidatesTokenCount": received}}
    if path.endswith("/converse"):
        output = {"message": {"role": "assistant", "content": [{"text": text}]}}
        return {"output": output, "stopReason": "end_turn", "usage": {"inputTokens": sent, "outputTokens": received}}
    message = {"role": "assistant", "content": text}
    if path.endswith("/api/chat"):
        return {"message": message, "done_reason": "stop", "prompt_eval_count": sent, "eval_count": received}
    return {
        **named,
        "object": "chat.completion",
        "created": 1,
        "provider": "scripted",  # OpenRouter's
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": sent, "completion_tokens": received, "total_tokens": sent + received},
    }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.model.respond(Request(self.path, headers, body))
        data = (response.body if isinstance(response.body, str) else json.dumps(response.body)).encode()
        self.send_response(response.status)
        kind = "text/plain" if isinstance(response.body, str) else "application/json"
        for name, value in {"Content-Type": kind, "Content-Length": str(len(data)), **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
