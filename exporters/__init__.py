"""Documents become page blocks once; two thin renderers write them as Word or PDF."""
