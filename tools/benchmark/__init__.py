"""The app's speed beside its alternatives. docs/speed.md gives the method."""
