"""The window: controllers that join the widgets to the use cases."""
