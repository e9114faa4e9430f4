"""A stand-in for an OpenAI-compatible endpoint, on loopback."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content, **message},
    }
    return 200, json.dumps({"choices": [choice], "usage": {"total_tokens": 100}})


def request_id(text):
    return re.match(r"Request id: (\w+)", text)[1]


def answer(text, *findings):
    """A well-formed answer to this request. Each finding is a verdict, a file, a quotation and a reason."""
    listed = [dict(zip(("verdict", "file", "quote", "reason"), each, strict=True)) for each in findings]
    return json.dumps({"id": request_id(text), "findings": listed})


class ModelServer(ThreadingHTTPServer):
    """`respond` takes a request's text, and gives an HTTP status and a body."""

    def __init__(self, respond=lambda text: completion(answer(text))):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond = respond
        self.requests = []
        self.headers = []
        self.env = {
            "SKILLX_LLM_MODEL": "stand-in",
            "SKILLX_LLM_BASE_URL": f"http://127.0.0.1:{self.server_port}/v1",
            "NO_PROXY": "127.0.0.1",
        }
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    @property
    def sent(self):
        return "\n".join(request["messages"][-1]["content"] for request in self.requests)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that gave up waiting is no error."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append(str(self.headers))
        status, body = self.server.respond(request["messages"][-1]["content"])
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
