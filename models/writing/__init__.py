"""Plots and scripts, their casting, free writing, and the choice among drafts."""
