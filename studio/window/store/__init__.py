"""My documents in the window: saving, the lists, pupil records and backups."""
