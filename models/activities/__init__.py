"""The words, exercises and keys of a worksheet, made from its final text."""
