"""Views of saved documents, their versions and their keys."""
