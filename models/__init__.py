"""The domain, with no Qt."""
