"""The goal bank: the shipped ladders and a teacher's own."""

from collections.abc import Iterable
from functools import cache

from models import tables
from models.documents.finding import Domain
from models.documents.ladders import Ladder, OwnLadders
from models.errors import StudioError
from models.iep.characters import fold
from models.iep.measures import parse_measures
from models.iep.schooling import DOMAINS, STAGES, Stage


@cache
def table(name: str) -> dict[str, dict[str, str]]:
    """A table of resources/iep, by its first column."""
    return {next(iter(row.values())): row for row in tables.rows(f"iep/{name}.tsv")}


@cache
def shipped_ladders() -> tuple[Ladder, ...]:
    return tuple(
        Ladder.model_validate(row | {"id": f"{domain}.{row['id']}", "domain": domain})
        for domain in DOMAINS
        for row in tables.rows(f"iep/ladders/{domain}.tsv")
    )


def is_general(ladder: Ladder) -> bool:
    """Whether it is a domain's last resort, which she should make particular."""
    return ladder.id.endswith(".general")


class Bank:
    def __init__(self, own: Iterable[Ladder] = ()) -> None:
        self.ladders = {ladder.id: ladder for ladder in (*shipped_ladders(), *own)}

    def general(self, domain: Domain) -> Ladder:
        return self.ladders[f"{domain}.general"]

    def search(self, words: str = "", domain: Domain | None = None, stage: Stage | None = None) -> list[Ladder]:
        """The ladders that hold every word, first those that hold it in their need or annual goal."""
        wanted = fold(words).split()

        def holds(*texts: str) -> bool:
            text = fold(" ".join(texts))
            return all(word in text for word in wanted)

        found = [
            ladder
            for ladder in self.ladders.values()
            if domain in (None, ladder.domain)
            and (stage or "") in ladder.stages
            and holds(ladder.need, ladder.annual, ladder.steps, ladder.keys, ladder.cues, ladder.area)
        ]
        return sorted(found, key=lambda ladder: not holds(ladder.need, ladder.annual))


def check_ladder(ladder: Ladder) -> None:
    """Refuse a ladder that could not be stepped."""
    known = table("supports") | table("behaviour")
    unknown = [name for name in ladder.supports.split() if name not in known]
    if not ladder.need.strip():
        raise StudioError("A ladder must say which need it answers.")
    if not ladder.stages or set(ladder.stages) - set(STAGES):
        raise StudioError("A ladder's stages are one or more of the letters P, E, J and S.")
    if unknown:
        raise StudioError(f"The ladder names a support, {unknown[0]}, that the bank does not have.")
    if bool(ladder.annual.strip()) != bool(ladder.steps.strip()) or not (ladder.steps.strip() or ladder.supports):
        raise StudioError("A ladder needs both an annual goal and steps, or else a service.")
    if ladder.steps and ladder.method not in table("methods"):
        raise StudioError(f"A ladder's method is one of {'、'.join(table('methods'))}.")
    if ladder.steps.count(">") > 2:
        raise StudioError("A ladder has at most three steps; add further term goals in the plan itself.")
    parse_measures(ladder.measure)


def keep_ladder(own: OwnLadders, ladder: Ladder) -> None:
    """Add a ladder of her own, or her edit of any ladder."""
    check_ladder(ladder)
    own.ladders = [*(other for other in own.ladders if other.id != ladder.id), ladder]
