"""Dialogs for the printed page: activities, preview, packs and a school's own form."""
