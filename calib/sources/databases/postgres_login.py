"""Asking a PostgreSQL server for the SQLSTATE of a refused login. libpq gives only its words, in any language."""

import base64
import hashlib
import hmac
import secrets
import socket
import ssl
import struct
from contextlib import ExitStack

ADMITTED, UNREACHABLE, BAD_PASSWORD = "00000", "08006", "28P01"

_TLS_REQUEST, _PROTOCOL_3 = 80877103, 3 << 16
_OK, _CLEAR_TEXT, _MD5, _SCRAM, _SCRAM_CHALLENGE, _SCRAM_END = 0, 3, 5, 10, 11, 12
_POOLER_REFUSAL = "08P01"  # PgBouncer has this one code for everything.
_MAX_BYTES = 1 << 16


def login_state(host: str, port: int, user: str, name: str, password: str, *, tls: bool, seconds: float) -> str | None:
    """The SQLSTATE that a login ends with. None if the server wants a proof that cannot be given here."""
    try:
        with ExitStack() as stack:
            line = stack.enter_context(socket.create_connection((host, port), seconds))
            if tls:
                line.sendall(_sized(struct.pack("!i", _TLS_REQUEST)))
                if line.recv(1) == b"S":
                    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
                    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # As libpq's `prefer` has it.
                    line = stack.enter_context(context.wrap_socket(line))
            line.sendall(_sized(struct.pack("!i", _PROTOCOL_3) + f"user\0{user}\0database\0{name}\0\0".encode()))
            return _converse(line, user.encode(), password.encode())
    except (OSError, struct.error, ValueError, KeyError):
        return UNREACHABLE


def _converse(line: socket.socket, user: bytes, password: bytes) -> str | None:
    greeting, is_proving = b"n=,r=" + secrets.token_hex().encode(), False
    with line.makefile("rb") as replies:
        while True:
            kind, size = struct.unpack("!ci", replies.read(5))
            body = replies.read(min(size - 4, _MAX_BYTES))
            if kind == b"Z":
                line.sendall(b"X" + _sized(b""))
                return ADMITTED
            if kind == b"E":
                state = {field[:1]: field[1:] for field in body.split(b"\0")}[b"C"].decode("ascii")
                return BAD_PASSWORD if is_proving and state == _POOLER_REFUSAL else state
            if kind != b"R":
                continue
            step, data = int.from_bytes(body[:4]), body[4:]
            is_proving = step not in (_OK, _SCRAM_END)
            if is_proving:
                if not (answer := password and _answer(step, data, user, password, greeting)):
                    return None
                line.sendall(b"p" + _sized(answer))


def _answer(step: int, data: bytes, user: bytes, password: bytes, greeting: bytes) -> bytes | None:
    if step == _CLEAR_TEXT:
        return password + b"\0"
    if step == _MD5:
        stored = hashlib.md5(password + user).hexdigest().encode()
        return f"md5{hashlib.md5(stored + data).hexdigest()}\0".encode()
    if step == _SCRAM:
        return b"SCRAM-SHA-256\0" + struct.pack("!i", len(greeting) + 3) + b"n,," + greeting
    if step == _SCRAM_CHALLENGE:  # RFC 5802, section 3.
        given = {part[:1]: part[2:] for part in data.split(b",")}
        salted = hashlib.pbkdf2_hmac("sha256", password, base64.b64decode(given[b"s"]), int(given[b"i"]))
        key, reply = hmac.digest(salted, b"Client Key", "sha256"), b"c=biws,r=" + given[b"r"]
        signature = hmac.digest(hashlib.sha256(key).digest(), b",".join([greeting, data, reply]), "sha256")
        return reply + b",p=" + base64.b64encode(bytes(a ^ b for a, b in zip(key, signature, strict=True)))
    return None


def _sized(body: bytes) -> bytes:
    return struct.pack("!i", len(body) + 4) + body
