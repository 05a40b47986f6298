"""Derive forms.tsv, irregular.tsv and spellings.tsv in resources/vocabulary.

    pip install lemminflect wordfreq; apt install scowl wordnet-base
    python -m tools.build_forms

LemmInflect gives the forms. SCOWL says which words and forms are in ordinary use, which keeps out "sheeps" and
"informations". WordNet's sense counts put the parts of speech in order, and wordfreq shows which verbs are rare,
such as "to soup". The model-written tables have the last word.
"""

import argparse
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from wordfreq import zipf_frequency

from models import tables
from models.vocabulary.endings import TAGS_OF_PART, regular, stems
from models.vocabulary.forms import Forms, kind, parse_forms

Entries = dict[str, dict[str, Forms]]
PARTS = {"noun": "NN", "verb": "VB", "adj": "JJ", "adv": "RB"}
COLUMNS = {"NN": ("NNS",), "VB": ("VBD", "VBN", "VBG", "VBZ"), "JJ": ("JJR", "JJS"), "RB": ("JJR", "JJS")}
RESPELLINGS = [
    ("our", "or"),
    ("re(s?)$", r"er\1"),
    ("red$", "ered"),
    ("is(?=[eia])", "iz"),
    ("ys", "yz"),
    ("ll", "l"),
    ("l(?=ful|ment|s?$)", "ll"),
    ("ence", "ense"),
    ("[ao]e", "e"),
]
RARE_SHARE, RARE_ZIPF = 0.015, 3.3
NOTE = "# Derived by tools/build_forms.py from LemmInflect, SCOWL and WordNet (see resources/notices). Do not edit.\n"


def scowl(folder: Path, size: int, *varieties: str) -> set[str]:
    files = [path for variety in varieties for path in folder.glob(f"{variety}-words.*")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in files if int(path.suffix[1:]) <= size)
    return set(re.findall(r"^[a-z]{2,}$", text, re.MULTILINE))


def lemminflect_entries(common: set[str], attested: set[str]) -> Entries:
    entries: Entries = defaultdict(dict)
    source = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    for line in gzip.decompress(Path(str(source)).read_bytes()).decode().splitlines():
        lemma, name, *cells = line.split(",")
        if lemma in common and name in PARTS:
            part = PARTS[name]
            forms = {
                tag: tuple(form for form in cell.split("/") if form in attested)
                for tag, cell in zip(COLUMNS[part], cells, strict=True)
            }
            if part == "NN":
                # The source marks a mass use by giving the lemma as a plural.
                plurals = tuple(form for form in forms["NNS"] if form != lemma)
                forms["NNS"] = plurals or tuple({regular(lemma, "NNS")} & attested)
            if part == "VB":
                past = () if lemma.endswith("ow") else [form for form in forms["VBD"] if form.endswith("ed")]
                forms["VBN"] = tuple(dict.fromkeys([*(forms["VBN"] or forms["VBD"]), *past]))
            if part != "VB" or (forms["VBG"] and forms["VBD"]):
                entries[lemma][part] = forms
    return entries


def all_forms(parts: Iterable[Forms]) -> Iterable[str]:
    return (form for forms in parts for found in forms.values() for form in found)


def add_missing(entries: Entries, common: set[str], attested: set[str], wordnet: Path) -> None:
    """Give regular forms to the common words and uses that LemmInflect lacks."""
    index = {
        part: {line.split(" ", 1)[0] for line in (wordnet / f"index.{name}").read_text().splitlines()}
        for name, part in PARTS.items()
    }
    taken = {form for parts in entries.values() for form in all_forms(parts.values())}
    for word in sorted(common, key=lambda word: (len(word), word)):
        if word in taken and word not in entries:
            continue
        parts, new = entries[word], not entries[word]
        for part, tags in COLUMNS.items():
            forms: Forms = {tag: (regular(word, tag),) for tag in tags}
            used = all(form in attested and form not in taken for (form,) in forms.values())
            if part in parts or (word in index[part] and (used or (new and part != "VB"))):
                if used and not any(parts.get(part, {}).values()):
                    parts[part] = forms
                parts.setdefault(part, dict.fromkeys(tags, ()))
        if not parts and (plural := regular(word, "NNS")) in attested and plural not in taken:
            parts["NN"] = {"NNS": (plural,)}
        taken.update(all_forms(parts.values()))


def sense_counts(wordnet: Path) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in (wordnet / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        lemma, sense = key.split("%")
        counts[lemma][("NN", "VB", "JJ", "RB", "JJ")[int(sense[0]) - 1]] += int(count)
    return counts


def corrected(entries: Entries, counts: dict[str, Counter[str]]) -> dict[str, tuple[list[str], Forms]]:
    table: dict[str, tuple[list[str], Forms]] = {}
    for lemma, parts in entries.items():
        count = counts[lemma]
        order = sorted(parts, key=lambda part: (-count[part], list(COLUMNS).index(part)))
        least = RARE_SHARE * count.total() if count.total() >= 10 else 0
        forms = {tag: found for part in order for tag, found in parts[part].items() if found or tag[0] != "J"}
        if lemma in kind("mass") or lemma in kind("plural"):
            forms["NNS"] = ()
        rare = {part for part in order[1:] if count[part] < least}
        if "VB" in order[1:] and count["VB"] < 5 and zipf_frequency((forms["VBG"] or ("",))[0], "en") < RARE_ZIPF:
            rare.add("VB")
        table[lemma] = [part.lower() if part in rare else part for part in order], forms
    table |= {word: ([], {}) for word in kind("bare") | kind("informal")}
    for row in tables.rows("vocabulary/form-corrections.tsv"):
        order = row["parts"].strip("-").split()
        forms = table.get(row["word"], ([], {}))[1]
        kept = {tag: found for tag, found in forms.items() if tag[:2] in row["parts"].upper()}
        table[row["word"]] = order, kept | parse_forms(row["forms"])
    return table


def spelling_pairs(folder: Path, table: dict[str, tuple[list[str], Forms]]) -> list[tuple[str, str, str]]:
    british, american = scowl(folder, 50, "british"), scowl(folder, 50, "american")
    pairs = {
        word: (other, "")
        for word in british - american
        for pattern, replacement in RESPELLINGS
        if (other := re.sub(pattern, replacement, word)) in american
    }
    for word in british:  # The American spelling of metre is a British word too, so SCOWL does not set it apart.
        if word not in pairs and (other := re.sub(r"(?<=met|lit)re(s?)$", r"er\1", word)) != word:
            pairs[word] = other, ""
    for row in tables.rows("vocabulary/spelling-pairs.tsv"):
        pairs[row["british"]] = row["american"], row["note"]
        for part in table.get(row["british"], ([], {}))[0]:
            for tag in TAGS_OF_PART[part.upper()]:
                first, second = (
                    table.get(word, ([], {}))[1].get(tag, (regular(word, tag),))
                    for word in (row["british"], row["american"])
                )
                if first and second and first[0] != second[0]:
                    pairs.setdefault(first[0], (second[0], row["note"]))
    return sorted((word, *rest) for word, rest in pairs.items())


def usual_forms(lemma: str, parts: list[str]) -> Forms:
    return {tag: (regular(lemma, tag),) for part in parts for tag in TAGS_OF_PART[part.upper()]}


def write(name: str, rows: Iterable[Iterable[str]]) -> None:
    text = NOTE + "".join("\t".join(row) + "\n" for row in rows)
    (tables.RESOURCES / "vocabulary" / name).write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    paths = parser.parse_args()
    varieties = ("english", "american", "british", "variant_1", "british_variant_1")
    common, attested = scowl(paths.scowl, 50, *varieties), scowl(paths.scowl, 60, *varieties, "variant_2")
    entries = lemminflect_entries(common, attested)
    add_missing(entries, common, attested, paths.wordnet)
    table = corrected(entries, sense_counts(paths.wordnet))
    # A word whose reading a correction removed is still a word, and so no name.
    kept = {form for lemma, (parts, forms) in table.items() for form in all_forms([usual_forms(lemma, parts) | forms])}
    table |= {word: ([], {}) for word in common - kept - table.keys()}
    rows, irregular = [], defaultdict(set)
    for lemma, (parts, forms) in sorted(table.items()):
        usual = usual_forms(lemma, parts)
        cells = [f"{tag}={'/'.join(found)}" for tag, found in forms.items() if found != usual.get(tag, ())]
        rows.append([lemma, " ".join(parts), *([" ".join(cells)] if cells else [])])
        for form in all_forms([usual | forms]):
            if form != lemma and lemma not in stems(form):
                irregular[form].add(lemma)
    write("forms.tsv", rows)
    write("irregular.tsv", ([form, *sorted(sources)] for form, sources in sorted(irregular.items())))
    pairs = (
        (first, second, note) if note else (first, second) for first, second, note in spelling_pairs(paths.scowl, table)
    )
    write("spellings.tsv", [("british", "american", "note"), *pairs])


if __name__ == "__main__":
    main()
