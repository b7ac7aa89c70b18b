"""A real SMTP server and a webhook on 127.0.0.1, for the tests and benchmarks of alerts. It relays nothing.

Usage: alert_receiver.py FOLDER plain|starttls|tls up|down|silent

It prints both ports, and adds a line of JSON to FOLDER/received.jsonl for each message before it accepts it. A mail
server that is down or silent comes up with the next line on standard input. It ends when standard input does.
With TLS it makes FOLDER/certificate.pem, and wants the login below.
"""

import asyncio
import contextlib
import email
import email.policy
import json
import socket
import ssl
import subprocess
import sys
import threading
import time
import warnings
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session

LOGIN = (b"penstock", "corr€ct horse".encode())
FOLDER, SECURITY, STATE = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
tries: Counter[str] = Counter()


def keep(**message: object) -> None:
    with open(FOLDER / "received.jsonl", "ab", buffering=0) as file:
        file.write(json.dumps({"time": time.time(), **message}).encode() + b"\n")


class Mailbox:
    """Refuses refused@, never answers for stalled@, and takes busy@ at the second try."""

    async def handle_RCPT(self, server: SMTP, session: Session, envelope: Envelope, to: str, options: list[str]) -> str:
        tries[to] += 1
        if to.startswith("refused@"):
            return "550 5.1.1 No such user here"
        if to.startswith("busy@") and tries[to] == 1:
            return "451 4.7.1 Try again later"
        if to.startswith("stalled@"):
            await asyncio.Event().wait()
        envelope.rcpt_tos.append(to)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        mail = email.message_from_bytes(envelope.original_content, policy=email.policy.default)
        for to in envelope.rcpt_tos:
            keep(to=to, id=mail["Message-ID"], title=mail["Subject"], text=mail.get_content().replace("\r\n", "\n"),
                 headers=mail.keys(), raw=envelope.original_content.decode("ascii"), login=bool(session.authenticated),
                 tls=server.transport.get_extra_info("ssl_object") is not None)
        return "250 OK"


class Webhook(BaseHTTPRequestHandler):
    """Does not know /gone/..., and takes /busy at the second try."""

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        tries[self.path] += 1
        status = 404 if self.path.startswith("/gone") else 503 if (self.path, tries[self.path]) == ("/busy", 1) else 200
        if status == 200:
            keep(to=self.path, id=body["messageId"], title=body["title"], text=body["text"], alerts=body["alerts"],
                 type=self.headers["Content-Type"])
        self.send_response(status)
        self.end_headers()
        self.wfile.write(f"About {self.path}".encode())


def make_certificate() -> ssl.SSLContext:
    key, certificate = FOLDER / "key.pem", FOLDER / "certificate.pem"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=mail.test"
    subprocess.run(["openssl", *options.split(), "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key,
                    "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


def check_login(server: SMTP, session: Session, envelope: Envelope, mechanism: str, login: LoginPassword) -> AuthResult:
    return AuthResult(success=tuple(login) == LOGIN, handled=False)


async def serve() -> None:
    loop = asyncio.get_running_loop()
    context = None if SECURITY == "plain" else make_certificate()
    starts_tls = SECURITY == "starttls"
    listener = socket.socket()
    listener.bind(("127.0.0.1", 0))
    with contextlib.suppress(OSError):  # so that the name localhost leads to no other program
        twin = socket.socket(socket.AF_INET6)
        twin.bind(("::1", listener.getsockname()[1]))
    if STATE != "down":
        listener.listen()
    webhook = ThreadingHTTPServer(("127.0.0.1", 0), Webhook)
    threading.Thread(target=webhook.serve_forever, daemon=True).start()
    print(listener.getsockname()[1], webhook.server_port, flush=True)
    if STATE != "up" and not await asyncio.to_thread(sys.stdin.readline):
        return
    await loop.create_server(
        lambda: SMTP(Mailbox(), hostname="mail.test", tls_context=context if starts_tls else None,
                     require_starttls=starts_tls, authenticator=check_login, auth_required=bool(context),
                     auth_require_tls=SECURITY != "tls"),
        sock=listener, ssl=context if SECURITY == "tls" else None)
    print("up", flush=True)
    await asyncio.to_thread(sys.stdin.read)


warnings.simplefilter("ignore")
asyncio.run(serve())
