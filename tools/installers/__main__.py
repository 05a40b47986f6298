"""Build the packages for school PCs, on Debian 12. docs/deployment.md lists what the build needs.

python -m tools.installers [msi] [zip] [deb] [--models FOLDER] [--certificate FILE.p12]
"""

import argparse
import os
from pathlib import Path

from models.errors import StudioError
from models.language.catalogue import STARTER
from models.language.runtime import Runtime
from studio.folders import models_folder
from studio.model_pack import checksums, pack
from tools.installers import debian, windows
from tools.installers.project import ROOT
from tools.installers.signing import Signer

KINDS = ("msi", "zip", "deb")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", help="msi, zip or deb; all three by default")
    parser.add_argument("--models", type=Path, default=models_folder(), help="has the starter models, or gets them")
    parser.add_argument("--carry", nargs="+", default=[STARTER], help="the names of the models to carry")
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="keeps downloads and compiled code")
    parser.add_argument("--certificate", type=Path, help="PKCS #12; its password is in SIGNING_PASSWORD")
    parser.add_argument("--timestamp", help="the address of an RFC 3161 service, for signatures that outlive it")
    asked = parser.parse_args()
    if unknown := set(asked.kinds) - set(KINDS):
        parser.error(f"{', '.join(unknown)} is not one of {', '.join(KINDS)}")
    kinds, out, work = asked.kinds or KINDS, asked.out.resolve(), asked.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    signer = Signer(asked.certificate, os.environ.get("SIGNING_PASSWORD", ""), asked.timestamp)
    models = out / "models"
    list(pack(Runtime(asked.models), asked.carry, models))
    if {"msi", "zip"} & set(kinds):
        tree = windows.assemble(work, signer)
        if "msi" in kinds:
            signer.sign(windows.msi(tree, out))
        if "zip" in kinds:
            windows.portable(tree, models, out)
    if "deb" in kinds:
        debian.deb(work, models, out)
    files = [path for kind in KINDS for path in out.glob(f"*.{kind}")] + list(models.glob("*.gguf"))
    (out / "SHA256SUMS").write_bytes(checksums(files, out))
    signer.sign_beside(out / "SHA256SUMS")
    for path in files:
        print(f"{path.stat().st_size / 1e6:7.0f} MB  {path}")


if __name__ == "__main__":
    try:
        main()
    except StudioError as error:
        raise SystemExit(str(error)) from None
