"""Runs a real agent against a scripted model: `python stand_in_model.py CALLS LOG PROGRAM [ARGUMENT]...`.

Start it in a new network namespace, where it brings up loopback and serves the Anthropic and OpenAI APIs. CALLS is a
JSON list of [tool, input]: the model makes each call once, in order, and then says "done". Requests are added to LOG.
"""

import fcntl
import json
import socket
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PORT = 8765
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1


def anthropic_events(call):
    usage = {"input_tokens": 1, "output_tokens": 1}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{len(calls)}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "done"}
    message = {"id": f"msg_{len(calls)}", "type": "message", "role": "assistant", "model": "stand-in", "content": []}
    return [
        {"type": "message_start", "message": message | {"usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def openai_events(call):
    if call:
        item = {"type": "function_call", "call_id": f"c{len(calls)}", "name": call[0], "arguments": json.dumps(call[1])}
    else:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
    return [
        {"type": "response.created", "response": {"id": "r"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "r"}},
    ]


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        with open(log, "ab") as stream:
            stream.write(body + b"\n")
        # Requests without tools are the client's own, such as for a title.
        call = calls.pop(0) if calls and json.loads(body).get("tools") else None
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in (openai_events if "responses" in self.path else anthropic_events)(call):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    calls, log = json.loads(sys.argv[1]), sys.argv[2]
    if [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))]:
        sys.exit("This is not an empty network namespace.")
    with socket.socket() as control:
        fcntl.ioctl(control, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
    threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", PORT), Model).serve_forever, daemon=True).start()
    sys.exit(subprocess.run(sys.argv[3:]).returncode)
