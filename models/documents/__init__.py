"""What teachers make and keep, as versioned pydantic models."""
