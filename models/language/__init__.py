"""GGUF models: the catalogue, the runtime, the gate and the search."""
