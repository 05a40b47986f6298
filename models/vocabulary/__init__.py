"""Vocabulary tiers, word forms, the level check and list import."""
