"""Tuning a chat model to the app's tasks. docs/tuning.md describes the recipes."""
