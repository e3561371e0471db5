"""Codes, tokens and passwords. A server keeps only the digests of the secret ones."""

import secrets
from hashlib import pbkdf2_hmac, sha256

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None is easily taken for another."""
CODE_LENGTH = 5
ROUNDS = 200_000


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
