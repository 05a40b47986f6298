import datetime
import os
import shutil
import subprocess
from pathlib import Path

import PySide6
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs12

from models.errors import StudioError
from tools.installers.project import HERE
from tools.installers.signing import Signer
from tools.installers.trimming import needed
from tools.installers.windows import msi


def test_widgets_keep_the_libraries_they_load_and_not_qt_quick(needs):
    needs("objdump", "--version")
    qt = Path(PySide6.__file__).parent
    names = {path.name for path in needed(qt.glob("QtWidgets*.so"), qt.glob("Qt/lib/*.so*"))}
    assert {"libQt6Widgets.so.6", "libQt6DBus.so.6"} <= names
    assert not any("Quick" in name for name in names)


def test_the_launcher_finds_its_package_through_a_link_wherever_it_is(tmp_path):
    package = tmp_path / "教學 軟體"
    python = package / "runtime/bin/python3"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\necho "$LESSON_STUDIO_PACKAGE|$PYTHONHOME|$4"')
    python.chmod(0o755)
    (tmp_path / "link").symlink_to(shutil.copy(HERE / "debian_files/lesson-studio", package))
    said = subprocess.check_output([tmp_path / "link", "a b"], env=os.environ | {"PYTHONHOME": "/other"}, text=True)
    assert said == f"{package}||a b\n"


def test_signed_checksums_verify_until_they_are_changed(needs, tmp_path):
    needs("openssl", "version")
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test")
    dates = datetime.datetime(2020, 1, 1), datetime.datetime(2090, 1, 1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, hashes.SHA256())
    locked = serialization.BestAvailableEncryption(b"secret")
    (tmp_path / "key.p12").write_bytes(pkcs12.serialize_key_and_certificates(b"test", key, certificate, None, locked))
    (tmp_path / "test.pem").write_bytes(certificate.public_bytes(serialization.Encoding.PEM))
    with pytest.raises(StudioError, match="SIGNING_PASSWORD"):
        Signer(tmp_path / "key.p12", "wrong", None)
    sums = tmp_path / "SHA256SUMS"
    sums.write_text("abc  app.msi\n")
    Signer(tmp_path / "key.p12", "secret", None).sign_beside(sums)
    verify = ["openssl", "cms", "-verify", "-binary", "-inform", "DER", "-in", "SHA256SUMS.p7s", "-CAfile", "test.pem"]
    verify += ["-content", sums.name]
    assert subprocess.run(verify, cwd=tmp_path, capture_output=True).returncode == 0
    sums.write_text("abd  app.msi\n")
    assert subprocess.run(verify, cwd=tmp_path, capture_output=True).returncode != 0


def test_an_upgrade_removes_every_feature_by_name_and_only_removing_all_drops_the_models(needs, tmp_path):
    needs("wixl", "--version")
    needs("msiinfo", "--version")
    tree = tmp_path / "Lesson Studio"
    tree.mkdir()
    for path in (tree / "Lesson Studio.exe", tmp_path / "icon.ico"):
        path.write_text("x")
    package = msi(tree, tmp_path)

    def rows(table):
        lines = subprocess.check_output(["msiinfo", "export", package, table], text=True).splitlines()
        return [line.split("\t") for line in lines[3:]]

    removed = {row[6]: row[5] for row in rows("Upgrade")}["REPLACED"]
    assert removed.split(",") == [row[0] for row in rows("Feature")]
    steps = {action: (condition, int(order)) for action, condition, order in rows("InstallExecuteSequence")}
    assert 'REMOVE~="ALL"' in steps["DropModels"][0]
    # From InstallValidate on, Windows sets REMOVE to ALL in an upgrade too.
    assert steps["KeepModels"][1] < steps["DropModels"][1] < steps["InstallValidate"][1]
