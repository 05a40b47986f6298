"""One data key, and the locks that each hold a copy of it.

The ciphers are imported late, as the window opens without them.
"""

import os
import secrets
import unicodedata
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ConfigDict

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

Lock = Literal["keyring", "recovery", "passphrase", "file", "open"]
"""A "file" lock is one backup's own passphrase. An "open" one guards nothing: its backup has no pupil records."""

SERVICE = "Lesson Studio"
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_NONCE, _SALT = 12, 16


def seal(key: bytes, data: bytes, purpose: str) -> bytes:
    """`purpose` is authenticated, so that sealed bytes cannot be moved to another document."""
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    nonce = os.urandom(_NONCE)
    return nonce + AESGCM(key).encrypt(nonce, data, purpose.encode())


def unseal(key: bytes, sealed: bytes, purpose: str) -> bytes:
    """Raises ValueError for a wrong key or a changed byte."""
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    try:
        return AESGCM(key).decrypt(sealed[:_NONCE], sealed[_NONCE:], purpose.encode())
    except InvalidTag:
        raise ValueError("wrong key or damaged data") from None


def new_recovery_key() -> str:
    """150 random bits, in letters that cannot be mistaken for each other on paper."""
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(6))


def _derived(secret: bytes, purpose: bytes) -> bytes:
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.kdf.hkdf import HKDF

    return HKDF(SHA256(), 32, None, purpose).derive(secret)


def _wrapping_key(lock: Lock, secret: str, salt: bytes) -> bytes:
    # A Chinese input method types full-width letters, which a teacher cannot tell apart behind the dots.
    secret = unicodedata.normalize("NFKC", secret).strip()
    if lock == "recovery":
        secret = "".join(filter(str.isalnum, secret.upper())).translate(_LOOK_ALIKES)
    typed = secret.encode(errors="surrogatepass")
    if lock in ("passphrase", "file"):
        from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

        return Argon2id(salt=salt, length=32, iterations=3, lanes=4, memory_cost=64 * 1024).derive(typed)
    return _derived(typed, salt)


def _private(key: bytes) -> "X25519PrivateKey":
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

    return X25519PrivateKey.from_private_bytes(_derived(key, b"backups"))


class Locks(BaseModel):
    """What is stored of a data key. None of it is secret."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    public: bytes
    """It names the key, and lets a backup be encrypted while pupil records are closed."""
    wrapped: dict[Lock, bytes] = {}

    @classmethod
    def of(cls, key: bytes) -> "Locks":
        return cls(public=_private(key).public_key().public_bytes_raw())

    def fits(self, key: bytes) -> bool:
        return Locks.of(key).public == self.public

    def adding(self, lock: Lock, key: bytes, secret: str) -> "Locks":
        salt = os.urandom(_SALT)
        wrapped = salt + seal(_wrapping_key(lock, secret, salt), key, lock)
        return Locks(public=self.public, wrapped={**self.wrapped, lock: wrapped})

    def without(self, *locks: Lock) -> "Locks":
        return Locks(public=self.public, wrapped={k: v for k, v in self.wrapped.items() if k not in locks})

    def adding_keyring(self, key: bytes) -> "Locks | None":
        """None where no keyring keeps a secret. The null backend only pretends to, so the secret is read back."""
        import keyring

        with suppress(Exception):  # each backend fails in its own way
            secret = self._keyring_secret()
            if not secret:
                keyring.set_password(SERVICE, self._entry, secret := secrets.token_urlsafe(32))
            if self._keyring_secret() == secret:
                return self.adding("keyring", key, secret)
        return None

    def forget_keyring(self) -> None:
        import keyring

        with suppress(Exception):
            keyring.delete_password(SERVICE, self._entry)

    def open(self, secret: str = "") -> bytes | None:
        """The data key, from a passphrase or the recovery key if one is given, and otherwise from the keyring."""
        if secret:
            return self._open("recovery", secret) or self._open("passphrase", secret) or self._open("file", secret)
        if "keyring" in self.wrapped:
            return self._open("keyring", self._keyring_secret() or "")
        return self._open("open", "")

    def should_change(self, secret: str) -> bool:
        """Whether she got in by a way that is not meant for every day, and so needs a new one."""
        return not self.open() and ("passphrase" not in self.wrapped or bool(self._open("recovery", secret)))

    def new_file_key(self) -> tuple[bytes, bytes]:
        """A key for one backup, and the public value from which the data key's holder can make it again."""
        from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

        once = X25519PrivateKey.generate()
        shared = once.exchange(X25519PublicKey.from_public_bytes(self.public))
        return _derived(shared, self.public), once.public_key().public_bytes_raw()

    def file_key(self, key: bytes, once: bytes) -> bytes:
        from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PublicKey

        return _derived(_private(key).exchange(X25519PublicKey.from_public_bytes(once)), self.public)

    @property
    def _entry(self) -> str:
        return f"pupil records {self.public[:8].hex()}"

    def _keyring_secret(self) -> str | None:
        import keyring

        with suppress(Exception):
            return keyring.get_password(SERVICE, self._entry)
        return None

    def _open(self, lock: Lock, secret: str) -> bytes | None:
        if wrapped := self.wrapped.get(lock):
            with suppress(ValueError):
                return unseal(_wrapping_key(lock, secret, wrapped[:_SALT]), wrapped[_SALT:], lock)
        return None


def new_key() -> bytes:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    return AESGCM.generate_key(256)


def keyring_works() -> bool:
    key = new_key()
    if trial := Locks.of(key).adding_keyring(key):
        trial.forget_keyring()
    return trial is not None
