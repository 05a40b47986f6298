"""Phonics sequences, letter-to-sound alignment and the decodability check."""
