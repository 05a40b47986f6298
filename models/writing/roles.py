"""Who and what can play a role, and the forms of their words."""

import re
from dataclasses import dataclass
from functools import cache

from models import tables
from models.vocabulary.forms import inflections

TOPIC = "topic"
"""The kind of role that the teacher's own topic plays."""
_PRONOUNS = {
    "he": {"he": "he", "him": "him", "his": "his", "himself": "himself", "boy": "boy"},
    "she": {"he": "she", "him": "her", "his": "her", "himself": "herself", "boy": "girl"},
}
_CHILD_KINDS = {"child": ("he", "she"), "boy": ("he",), "girl": ("she",)}
_SAID_GENDER = re.compile(r"(.+?)\s*[(（]\s*(he|she|boy|girl|m|f|男|女)\s*[)）]", re.IGNORECASE)


@dataclass(frozen=True)
class Actor:
    word: str
    pronoun: str = ""
    """he or she, for a person whose pronoun is known."""
    partners: tuple[str, ...] = ()
    """Words that go with this one, as bone goes with dog."""
    is_person: bool = False

    def form(self, name: str | None) -> str | None:
        """The word for a slot such as {A.his} or {x.s}, if there is one."""
        if name is None:
            return self.word
        if name == "s":
            return plural(self.word)
        if name.isdigit():
            return self.partners[int(name) - 2]
        return _PRONOUNS.get(self.pronoun, {}).get(name)


def plural(noun: str) -> str:
    head, _, last = noun.rpartition(" ")
    forms = inflections(last).get("NNS", ())
    unchanged = last in ("sheep", "deer", "moose", "elk", "squid", "shrimp") or last.endswith("fish")
    changed = next((form for form in forms if form != last), last + "s")
    return f"{head} {last if unchanged else changed}".strip()


@cache
def _people() -> list[dict[str, str]]:
    return list(tables.rows("stories/people.tsv"))


@cache
def kinds() -> dict[str, list[str]]:
    """The words of each kind of role that is not a person."""
    found: dict[str, list[str]] = {}
    for row in tables.rows("stories/roles.tsv"):
        included = [word for kind in row["includes"].split(", ") if kind for word in found[kind]]
        found[row["kind"]] = list(dict.fromkeys(included + row["words"].split()))
    return found


def is_child(role: str) -> bool:
    return role in _CHILD_KINDS


def suits(actor: Actor, role: str) -> bool:
    """Whether a child whom the teacher named can play the role."""
    return role == "child" or actor.pronoun in _CHILD_KINDS.get(role, ())


@cache
def actors(role: str, in_dialogue: bool = False) -> list[Actor]:
    """A role is a kind, or a list of kinds and words."""
    found: list[Actor] = []
    for item in role.split(", "):
        kind = ("pupil" if in_dialogue else "child") if is_child(item) else item
        people = [Actor(row["name"], row["pronoun"], is_person=True) for row in _people() if row["kind"] == kind]
        if people:
            found += [person for person in people if not is_child(item) or suits(person, item)]
        elif item.startswith("any "):
            found += map(Actor, kinds()[item.removeprefix("any ")])
        elif item != TOPIC:
            word, *partners = item.split("/")
            found.append(named(word) if word[0].isupper() and not partners else Actor(word, "", tuple(partners)))
    return found


def named(typed: str) -> Actor:
    """A person from a typed name. "Mia (girl)" gives the pronoun where the name is not a known one."""
    if said := _SAID_GENDER.fullmatch(typed.strip()):
        name, pronoun = said[1], "she" if said[2].lower() in ("she", "girl", "f", "女") else "he"
    else:
        name = typed.strip()
        pronoun = _known_pronouns().get(name.lower(), "")
    return Actor(name[:1].upper() + name[1:], pronoun, is_person=True)


@cache
def _known_pronouns() -> dict[str, str]:
    return {row["name"].lower(): row["pronoun"] for row in _people()}
