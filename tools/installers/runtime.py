"""A Python of the package's own, with the app and its libraries in it."""

import json
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path

from tools.installers import llama
from tools.installers.project import HERE, PROJECT, ROOT, System, emptied, remove, run
from tools.installers.trimming import needed, trim_packages, trim_standard_library

PYTHON = "{}.{}".format(*sys.version_info)
"""The builder's own version, since the builder compiles the bytecode."""
_PLATFORMS = {"windows": ("win-64", "x86_64-pc-windows-msvc"), "linux": ("linux-64", "x86_64-manylinux_2_36")}
# Later versions of Qt need a part of Windows (ICU) that Wine lacks, so a package with one could not be tried.
_QT = "PySide6-Essentials==6.9.3"
_COMPILER_NOTICES = {"windows": ("gcc-mingw-w64-base", "mingw-w64-common"), "linux": ("libgomp1",)}


def _conda_python(system: System, work: Path) -> Path:
    folder = work / f"python-{PYTHON}-{system}"
    if not folder.exists():
        options = ["--yes", "--channel=conda-forge", f"--platform={_PLATFORMS[system][0]}", f"--prefix={folder}"]
        run("micromamba", "create", *options, "--relocate-prefix=/opt/lesson-studio/runtime", f"python={PYTHON}")
    return folder


def _windows_python(conda: Path, runtime: Path) -> Path:
    for name in ("Lib", "DLLs"):
        shutil.copytree(conda / name, runtime / name)
    trim_standard_library(runtime / "Lib", runtime / "DLLs")
    for pattern in ("python.exe", "python3*.dll", "zlib.dll", "vcruntime140*.dll", "msvcp140*.dll", "concrt140.dll"):
        for path in conda.glob(pattern):
            shutil.copy(path, runtime)
    beside = [path for path in conda.glob("Library/bin/*.dll") if not path.name.startswith(("api-ms", "ucrt", "vc"))]
    for path in needed(runtime.glob("DLLs/*.pyd"), beside):
        shutil.copy(path, runtime / "DLLs")
    # With this file, Python ignores the registry and the variables of any other Python on the PC.
    (runtime / f"python{PYTHON.replace('.', '')}._pth").write_text("DLLs\nLib\nLib\\site-packages\n")
    return runtime / "Lib/site-packages"


def _linux_python(conda: Path, runtime: Path) -> Path:
    library, program = runtime / f"lib/python{PYTHON}", runtime / "bin/python3"
    shutil.copytree(conda / f"lib/python{PYTHON}", library)
    trim_standard_library(library, library / "lib-dynload")
    program.parent.mkdir()
    run("strip", "-o", program, conda / f"bin/python{PYTHON}")
    for path in needed([program, *library.glob("lib-dynload/*.so")], conda.glob("lib/*.so*")):
        shutil.copy(path, runtime / "lib")
    return library / "site-packages"


def debian_notices(names: tuple[str, ...], notices: Path) -> None:
    for name in names:
        shutil.copy(f"/usr/share/doc/{name}/copyright", notices / f"{name}.txt")


def _write_notices(system: System, work: Path, packages: Path, notices: Path) -> None:
    shutil.copytree(ROOT / "resources/notices", notices)
    shutil.copy(ROOT / "LICENSE", notices / "lesson-studio.txt")
    shutil.copy(llama.source(work) / "LICENSE.md", notices / "llama-cpp-python.txt")
    shutil.copy(llama.source(work) / "vendor/llama.cpp/LICENSE", notices / "llama.cpp.txt")
    for licence in ("LGPL-3", "GPL-3", "Apache-2.0"):
        shutil.copy(f"/usr/share/common-licenses/{licence}", notices / f"{licence}.txt")
    debian_notices(_COMPILER_NOTICES[system], notices)
    for record in _conda_python(system, work).glob("conda-meta/*.json"):
        licences = Path(json.loads(record.read_text())["extracted_package_dir"], "info/licenses")
        if licences.exists():
            shutil.copytree(licences, notices / "python" / record.stem)
    lines = [(HERE / "notices.txt").read_text()]
    for each in sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower()):
        classified = [line.split(" :: ")[-1] for line in each.metadata.get_all("Classifier", []) if "License" in line]
        stated = each.metadata.get_all("License-Expression") or classified or each.metadata.get_all("License", [""])
        lines.append(f"{each.name} {each.version}: {', '.join(stated).partition(chr(10))[0] or 'see its folder'}")
    (notices / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _install(system: System, packages: Path, *requirements: str | Path) -> None:
    platform = f"--python-platform={_PLATFORMS[system][1]}"
    options = ["--python", sys.executable, platform, f"--target={packages}", "--link-mode=copy"]
    run(sys.executable, "-m", "uv", "pip", "install", *options, *requirements)


def assemble(system: System, work: Path, tree: Path) -> Path:
    """Fill `tree` with runtime/ and notices/. Gives the folder of Python packages."""
    runtime = emptied(tree) / "runtime"
    packages = (_windows_python if system == "windows" else _linux_python)(_conda_python(system, work), runtime)
    libraries = [each for each in PROJECT["dependencies"] if each != llama.REQUIREMENT]
    # llama-cpp-python imports diskcache.
    _install(system, packages, "--only-binary=:all:", *libraries, "diskcache", _QT)
    _install(system, packages, "--no-deps", "--refresh-package=lesson-studio", ROOT)
    llama.install(system, work, packages)
    trim_packages(packages)
    _write_notices(system, work, packages, tree / "notices")
    shutil.copy(ROOT / "docs/deployment.md", tree)
    # A teacher cannot write in the app's folder, and installing changes the files' times.
    remove(runtime, "**/__pycache__")
    compiling = ["-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(tree)]
    run(sys.executable, "-m", "compileall", *compiling, runtime)
    return packages
