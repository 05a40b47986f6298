"""My documents on disk: the store, its keys and its backups. No Qt."""
