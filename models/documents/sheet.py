"""What goes on a worksheet beside its text."""

from pydantic import BaseModel


class Sheet(BaseModel):
    """A document's page options and activities."""
