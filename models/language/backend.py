"""Starting llama.cpp with the code that suits this PC's processor."""

from functools import cache


@cache
def start() -> None:
    import llama_cpp
    from llama_cpp import _ggml, _logger

    _logger.set_verbose(False)
    # A package has a library for each kind of processor. Left alone, llama.cpp would look in the working directory.
    _ggml.libggml.ggml_backend_load_all_from_path(str(_ggml.libggml_base_path).encode())
    llama_cpp.llama_backend_init()


def processor_features() -> list[str]:
    """Those that the loaded code uses, such as AVX2."""
    import llama_cpp

    start()
    entries = llama_cpp.llama_print_system_info().decode().replace(":", "|").split("|")
    return [entry.split("=")[0].strip() for entry in entries if entry.strip().endswith("= 1")]
