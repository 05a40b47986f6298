"""Signatures. With no certificate, nothing is signed."""

import tempfile
from pathlib import Path

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import pkcs7, pkcs12

from models.errors import StudioError
from tools.installers.project import run


class Signer:
    def __init__(self, certificate: Path | None, password: str, timestamp: str | None) -> None:
        self._certificate, self._password = certificate, password
        self._stamping = ["-ts", timestamp] if timestamp else []
        if certificate:
            try:
                self._opened = pkcs12.load_key_and_certificates(certificate.read_bytes(), password.encode() or None)
            except (OSError, ValueError) as error:
                raise StudioError(f"{certificate} cannot be opened with SIGNING_PASSWORD: {error}.") from None

    def sign(self, path: Path) -> None:
        """Authenticode, for a program, a library or an MSI."""
        if self._certificate:
            signed = path.with_name(f"signed-{path.name}")
            with tempfile.NamedTemporaryFile("w") as password:
                print(self._password, end="", file=password, flush=True)
                key = ["-pkcs12", str(self._certificate), "-readpass", password.name]
                run("osslsigncode", "sign", *key, *self._stamping, "-h", "sha256", "-in", path, "-out", signed)
            signed.replace(path)

    def sign_beside(self, path: Path) -> None:
        """A detached signature. On the checksums, it vouches for the zip, the .deb and the models too."""
        signature = path.with_suffix(".p7s")
        signature.unlink(missing_ok=True)
        if self._certificate:
            key, certificate, chain = self._opened
            assert certificate and isinstance(key, rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey)
            builder = pkcs7.PKCS7SignatureBuilder(additional_certs=chain).set_data(path.read_bytes())
            options = [pkcs7.PKCS7Options.DetachedSignature, pkcs7.PKCS7Options.Binary]
            signature.write_bytes(
                builder.add_signer(certificate, key, hashes.SHA256()).sign(serialization.Encoding.DER, options)
            )
