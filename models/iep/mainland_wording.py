"""Mainland wording, and what Taiwan says instead."""

from models.iep.bank import table


def mainland_terms(text: str) -> list[tuple[str, str]]:
    """Each such term in the text with Taiwan's, the longest where one holds another."""
    found = []
    for row in sorted(table("terms").values(), key=lambda row: -len(row["wrong"])):
        rest = text
        for innocent in row["unless"].split():
            rest = rest.replace(innocent, " ")
        if row["wrong"] in rest:
            found.append((row["wrong"], row["taiwan"]))
            text = text.replace(row["wrong"], " ")
    return found
