"""Codes, tokens and passwords. A server keeps only the digests of the secret ones."""

import hmac
import secrets
from contextlib import suppress
from hashlib import pbkdf2_hmac, sha256, shake_256

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None is easily taken for another."""
CODE_LENGTH = 5
ROUNDS = 200_000

Nonces = tuple[str, str]
"""The client's and the server's."""


def new_code(prefix: str) -> str:
    return prefix + "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))


def as_code(typed: str) -> str:
    return "".join(typed.split()).upper()


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def handle_of(key: str) -> str:
    """A name for a member that anybody may hear: neither the key nor the token follows from it."""
    return sha256(f"handle {key}".encode()).hexdigest()[:32]


def hashed(password: str, salt: str = "") -> str:
    """Slow on purpose, so it belongs in a thread."""
    salt = salt or secrets.token_hex(16)
    return f"{salt}:{pbkdf2_hmac('sha256', password.encode(), salt.encode(), ROUNDS).hex()}"


def opens(password: str, stored: str) -> bool:
    return secrets.compare_digest(hashed(password, stored.partition(":")[0]), stored)


def invitation_key(stored: str) -> str:
    """Opens the room that has this hashed password, and tells nothing of the password."""
    return stored and sha256(f"invitation {stored}".encode()).hexdigest()[:12]


def is_same(one: str, other: str) -> bool:
    """The time that it takes tells nothing."""
    return secrets.compare_digest(one.encode(), other.encode())


def new_nonce() -> str:
    return secrets.token_hex(16)


def server_proof(key: str, nonces: Nonces) -> str:
    """Only a server that has the member can make it."""
    return _signature(key, "server", nonces).hex()


def client_proof(token: str, nonces: Nonces) -> str:
    """As in SCRAM, the token masked by a signature. The key alone cannot make it, and it is good once."""
    return _masked(token.encode(), key_of(token), nonces).hex()


def token_behind(proof: str, key: str, nonces: Nonces) -> str:
    """The token of this key if the proof is true, and otherwise an empty text."""
    with suppress(ValueError):
        if is_same(key_of(token := _masked(bytes.fromhex(proof), key, nonces).decode()), key):
            return token
    return ""


def _signature(key: str, side: str, nonces: Nonces) -> bytes:
    return hmac.digest(key.encode(), f"{side} {len(nonces[0])} {nonces[0]} {nonces[1]}".encode(), "sha256")


def _masked(data: bytes, key: str, nonces: Nonces) -> bytes:
    mask = shake_256(_signature(key, "client", nonces)).digest(len(data))
    return bytes(one ^ other for one, other in zip(data, mask, strict=True))
