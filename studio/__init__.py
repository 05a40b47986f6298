"""The application: entry points, use cases, jobs, the store and its keys."""
