"""llama-cpp-python, compiled so that one package serves processors with and without AVX2."""

import os
import re
import shutil
import sys
from pathlib import Path

from tools.installers.project import HERE, MINGW, PROJECT, System, run

REQUIREMENT = next(each for each in PROJECT["dependencies"] if each.startswith("llama-cpp-python=="))
_VERSION = REQUIREMENT.partition("==")[2]
# NumPy already needs SSE4.2, so nothing older is worth a library.
_OTHER_PROCESSORS = re.compile(r"^ *ggml_add_cpu_backend_variant\((?!sse42\b|haswell\b).*\n", re.MULTILINE)
_CROSS = (
    "-DCMAKE_SYSTEM_NAME=Windows",
    "-DCMAKE_SYSTEM_PROCESSOR=x86_64",
    f"-DCMAKE_C_COMPILER={MINGW}-gcc-posix",
    f"-DCMAKE_CXX_COMPILER={MINGW}-g++-posix",
)
_COMPILER_LIBRARIES = {
    "windows": ("libgomp-1.dll", "libstdc++-6.dll", "libgcc_s_seh-1.dll", "libwinpthread-1.dll"),
    "linux": ("libgomp.so.1",),
}


def source(work: Path) -> Path:
    folder = work / f"llama-{_VERSION}"
    unpacked = folder / f"llama_cpp_python-{_VERSION}"
    if not unpacked.exists():
        run(
            sys.executable,
            "-m",
            "pip",
            "download",
            "--no-deps",
            "--no-binary=llama-cpp-python",
            "-d",
            folder,
            REQUIREMENT,
        )
        run("tar", "xf", f"{unpacked}.tar.gz", cwd=folder)
    recipe = unpacked / "vendor/llama.cpp/ggml/src/CMakeLists.txt"
    shorter, removed = _OTHER_PROCESSORS.subn("", recipe.read_text())
    if removed:
        recipe.write_text(shorter)
    return unpacked


def install(system: System, work: Path, packages: Path) -> None:
    unpacked = source(work)
    build = unpacked.parent / system
    options = ["-DCMAKE_BUILD_TYPE=Release", f"-DLLAMA={unpacked}/vendor/llama.cpp", *_CROSS * (system == "windows")]
    run("cmake", "-G", "Ninja", "-S", HERE / "llama_files", "-B", build, *options)
    run("ninja", "-C", build, f"-j{os.cpu_count()}", "llama")
    shutil.copytree(unpacked / "llama_cpp", packages / "llama_cpp")
    libraries = packages / "llama_cpp/lib"
    libraries.mkdir()
    for library in (build / "bin").glob("*.dll" if system == "windows" else "*.so"):
        shutil.copy(library, libraries)
    compiler, strip = (f"{MINGW}-g++-posix", f"{MINGW}-strip") if system == "windows" else ("g++", "strip")
    for name in _COMPILER_LIBRARIES[system]:
        run(strip, "-o", libraries / name, run(compiler, f"-print-file-name={name}").strip())
