"""Reading the headwords and the gloss out of one line or cell of a word list."""

import re
import unicodedata

from models.tokens import plain
from models.vocabulary.forms import lemmas, main_part

HAN = "\u3400-\u9fff\U00020000-\U0003134f"
LONGEST_ENTRY = 60
LONGEST_GLOSS = 100

_NUMBER_WORDS = re.findall(r"\w+", "one two three four five six seven eight nine ten eleven twelve")
_NUMERAL = r"\d{1,3}|[一二三四五六七八九十]{1,3}"
_UNIT = re.compile(
    rf"(?i)\W{{0,8}}(?:(?:book|grade) ?\w+\W{{1,3}}|[{HAN}]{{1,12}}\s?)??"
    rf"(?:(?:unit|lesson|module|chapter|[单單]元)[ _.-]*(?P<a>{_NUMERAL}|(?:{'|'.join(_NUMBER_WORDS)})\b)"
    rf"|[ul](?P<b>\d{{1,2}})\b|第 ?(?P<c>{_NUMERAL}) ?(?:[单單]元|[课課]))[\s:：.\])】-]*"
)
_SHORT_PARTS = "n|v|vt|vi|a|ad|adj|adv|prep|pron|conj|num|art|int|interj|aux|abbr|pl|phr|det|modal|prop"
_PART = re.compile(
    rf"(?:^(?!a\.m)|(?<=[\s(]))(?:{_SHORT_PARTS})\.(?![a-z]\.?(?:\s|$|/))"
    r"|(?:^|(?<=[\s(]))(?:n|v|vt|vi|adj|ad ?v|prep|pron|conj|interj)(?![A-Za-z'-])"
)
_PHONETICS = re.compile(
    r"\[{1,2}[^\[\]]{0,80}\]{1,2}|(?<!\S)/[^/\s][^/]{0,80}/|/[^/]{0,40}[ɑæɒɔəɜɛɪʊʌθðʃʒŋˈˌː:][^/]{0,40}/|[ˈˌ].{0,40}?\]"
)
_NUMBERING = re.compile(r"^(?:[\W\d_]|[a-z][.)] (?=[a-z]))+")
_SENSE_NUMBER = re.compile(r"\(\d\)|(?<= )\d(?=[a-z]{1,4}\.)")
_GLOSS_START = re.compile(rf"[{HAN}]|\s[-–—]+\s|[:–—\t]|\s{{3,}}")
_BRACKETS = re.compile(r"\(([^()]*)\)?")
_LABELS = re.compile(
    rf"(?i)\b(?:n?ame|bre|pl|plural|us|uk|abbr|also|noun|verb|adjective|adverb|{_SHORT_PARTS})\b[.:]*|[{HAN}]+:?"
)
_WORD = re.compile(r"[A-Za-z](?:[A-Za-z' .-]*[A-Za-z.])?")
_PARTICLES = frozenset({"to", "of", "for", "with", "at", "in", "on", "up", "from", "about", "out", "off"})
_SPLIT_ENTRIES = re.compile(
    rf"(?<=[{HAN}])[\s,;、。)]+(?=\d*[.、]? ?[A-Za-z]{{2}}[A-Za-z' -]{{0,30}}[\[/({HAN}])|\s(?=\d+[.)、] ?[A-Za-z])"
)


def unit_of(cell: str) -> tuple[int, str] | None:
    """The number in a heading such as "Unit 3" or "第三单元", and the text after it."""
    match = _UNIT.match(cell := unicodedata.normalize("NFKC", cell))
    if not match:
        return None
    number = (match["a"] or match["b"] or match["c"]).lower()
    if number.isdecimal():
        return int(number), cell[match.end() :]
    if number in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(number) + 1, cell[match.end() :]
    import cn2an

    try:
        return int(cn2an.cn2an(number, "smart")), cell[match.end() :]
    except ValueError:
        return None


def entries_of(cell: str) -> list[tuple[str, str]]:
    """Each headword with its gloss. "colour (AmE color) n. 颜色" gives two, and so does "cat 猫 dog 狗"."""
    found: list[tuple[str, str]] = []
    for piece in _SPLIT_ENTRIES.split(cell):
        if not _PART.match(piece) or not found:
            found += _entry(piece)
    return found


def _entry(text: str) -> list[tuple[str, str]]:
    # Phonetics go first, since folding would turn some of their letters into English ones.
    text = _PHONETICS.sub("\x00", text.replace("【", "[").replace("】", "]").replace("［", "[").replace("］", "]"))
    folded = "".join(plain(letter)[:1] or " " for letter in text) if not text.isascii() else text
    begin = len(folded) - len(_NUMBERING.sub("", folded))
    begin -= bool(re.match(r"\([A-Za-z]+\) [A-Za-z]", folded[begin - 1 : begin + 20])) if begin else 0  # (be) good at
    text, folded = text[begin:], folded[begin:]
    folded = _SENSE_NUMBER.sub(lambda match: " " * len(match[0]), folded)
    if re.match(f"[{HAN}]", folded):
        # The gloss comes first: 苹果 apple. With digits in it, or nothing English after it, it is a title.
        match = re.fullmatch(rf"([{HAN},;、]{{1,12}})[\s:=-]*([A-Za-z][^{HAN}\d]*)", folded)
        return [(word, text[: match.end(1)]) for word, _ in _entry(match[2])] if match else []
    outside = _BRACKETS.sub(lambda match: "_" * len(match[0]) if _has_english(match[1]) else match[0], folded)
    if _PART.match(outside) and outside.rstrip(" .") not in ("art", "ad", "a"):
        return []
    ends = [match.start() for match in (_GLOSS_START.search(outside), _PART.search(outside, 1)) if match]
    if "\x00" in outside and not re.search(r"\x00\s*[=,]", outside):
        ends.append(outside.index("\x00"))
    end = min(ends, default=len(folded))
    chinese = re.search(rf"[(（]?[{HAN}].*", text[end:])
    gloss = " ".join(chinese[0].replace("\x00", " ").split())[:LONGEST_GLOSS] if chinese else ""
    if gloss.count(")") + gloss.count("）") > gloss.count("(") + gloss.count("（"):
        gloss = gloss.rstrip(")）")
    elif re.fullmatch(r"[(（][^()（）]*[)）]", gloss):
        gloss = gloss[1:-1]
    return [(word, gloss) for word in _headwords(folded[:end].replace("\x00", " "))]


def _has_english(text: str) -> bool:
    return bool(re.search("[A-Za-z]", text))


def _headwords(head: str) -> list[str]:
    """The words of "a / an *", "be (am, is, are)", "shoe (s)" or "according (to)"."""
    if re.fullmatch(r"[A-Za-z' -]+", head):
        words = head.split()
        # Words parted only by spaces. A phrase is shorter, or has a small word such as "of" to hold it together.
        if len(words) > 7 or (len(words) > 3 and all(word.islower() and main_part(word) for word in words)):
            return [word for word in map(_tidy, words) if word]
    found = []
    for alternative in re.split(r"[,;、/=|](?![^()]{0,80}\))", re.sub(r"…+|\.{3,}", " ... ", head)):
        bare = _tidy(_BRACKETS.sub(" ", re.sub(r"(?<=[a-z])\([a-z]+\)(?=[a-z])", "", alternative)))
        if not bare:
            continue
        found.append(bare)
        for match in _BRACKETS.finditer(alternative[: 3 * LONGEST_ENTRY]):
            before, inside, after = alternative[: match.start()], match[1].strip(), alternative[match.end() :]
            attached = before[-1:].isalpha() and inside.isalpha()
            if inside in ("s", "es") or (attached and lemmas(_tidy(before + inside + after).lower())):
                found.append(_tidy(before.rstrip() + inside + after))
            elif attached and (after[:1].isalpha() or not lemmas(inside.lower())) and len(inside) < 5:
                continue
            elif inside in _PARTICLES or not before.strip() or _has_english(_BRACKETS.sub("", after)):
                found.append(_tidy(f"{before} {inside} {after}"))
            else:
                others = (part.strip() for part in re.split(r"[,;/=]", _LABELS.sub(",", inside)))
                # Several words in brackets are a definition, not another form.
                found += [
                    _tidy(other) for other in others if other[:1].isalpha() and other.count(" ") <= bare.count(" ")
                ]
    return [word for word in found if word]


def _tidy(text: str) -> str:
    text = " ".join(re.sub(r"[*!?\"“”()]|\bp\.? ?\d+|[\s.]\d+\s*$|(?<=[a-z]{2})\d\s*$", " ", text).split()).strip(
        "'-. "
    )
    if re.fullmatch(r"(?:[A-Za-z]\.)+[A-Za-z]", text):
        return text + "."
    text = re.sub(r"^to (?=[a-z]+$)", "", text) if lemmas(text[3:]) and text[3:] not in ("school", "bed") else text
    single = len(text) == 1 and text not in "aAiI"
    return "" if single or len(text) > LONGEST_ENTRY or not _WORD.fullmatch(text) else "a" if text == "A" else text
