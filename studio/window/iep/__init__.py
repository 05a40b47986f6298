"""The controllers of the IEP tab."""
