"""The views of the IEP tab."""
