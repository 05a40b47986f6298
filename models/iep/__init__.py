"""Transcripts, evidence, goal ladders and the audit of an IEP."""
