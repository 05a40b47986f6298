"""More training text from the same corpus: filled frames, and the errors that speech recognition makes."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from models.iep.characters import fold
from tools.finder.passages import Labelled, Passage, parse_passage

_HERE = Path(__file__).parent
_ALIKE = fold(
    "在再 的得地 做作坐座 是事式試 那哪 到道倒 以已椅 像向項 會回 有又 字自 課刻客 記計紀 寫血 題提 圖途 注住助 音因 意易義 時十實 輔府 導島 資姿 源原員 "
    "專磚 心新 情晴 緒續 治製 療聊 節結 報抱 讀獨 練鍊 習席 語雨 數樹 算蒜 需須 帶代戴 完玩 進近 扣釦 廁測 答達 班般 緊僅 氣器 力利立 視試 聽廳 話畫化 只指 級集急"
).split()
_HOMOPHONES = {character: group for group in _ALIKE for character in group}


def filled_frames(passages: Sequence[Passage], count: int, chance: random.Random) -> Iterator[Passage]:
    fillers: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for line in _lines("fillers.tsv")[1:]:
        slot, domain, words = line.split("\t")
        fillers[slot] += [(domain, filler) for filler in words.split()]
    for passage in passages:
        for span in passage.spans:
            words = passage.text[span.start : span.end]
            # A bare answer, such as 會，一天兩次, means nothing away from its question.
            if span.kind in ("need", "strength") and not re.match(".{0,3}[，。]|.*(?:現在|以前)", words):
                fillers[span.kind].append((span.detail, words))
    frames = _lines("frames.txt")
    for number in range(count):
        yield parse_passage(f"frame-{number}", _filled(frames[number % len(frames)], fillers, chance))


def _lines(name: str) -> list[str]:
    return [line for line in (_HERE / name).read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def _filled(frame: str, fillers: dict[str, list[tuple[str, str]]], chance: random.Random) -> str:
    while choice := re.search(r"\(([^()]*)\)", frame):
        frame = frame[: choice.start()] + chance.choice(choice[1].split("/")) + frame[choice.end() :]
    domains = []
    while slot := re.search(r"\{(\w+)\}", frame):
        domain, words = chance.choice(fillers[slot[1]])
        before = frame[: slot.start()]
        if slot[1] in ("need", "strength"):
            in_label = before.count("[[") > before.count("]]")
            words = words.lstrip("他她") if in_label else f"[[{slot[1]}:{domain}|{words}]]"
        elif domain:
            domains.append(domain)
        frame = before + words + frame[slot.end() :]
    return re.sub(r"\[\[(need|strength)\|", lambda label: f"[[{label[1]}:{domains[0]}|", frame)


def misheard(clauses: Sequence[Labelled], chance: random.Random) -> list[Labelled]:
    """Without punctuation, with homophones, and with pauses that were missed or heard in the wrong place."""
    heard: list[Labelled] = []
    for clause in clauses:
        words = "".join(
            chance.choice(_HOMOPHONES[c]) if c in _HOMOPHONES and chance.random() < 0.05 else c for c in clause.words
        )
        clause = clause._replace(words=words, ending=" ")
        if heard and len(heard[-1].words + words) < 24 and chance.random() < (0.12 if clause.begins else 0.3):
            before = heard.pop()
            longer = before if len(before.words) >= len(words) or not clause.begins else clause
            heard.append(longer._replace(words=before.words + words))
        elif len(words) > 7 and chance.random() < 0.12:
            cut = chance.randrange(3, len(words) - 2)
            heard += [clause._replace(words=words[:cut]), clause._replace(words=words[cut:], begins=False)]
        else:
            heard.append(clause)
    return heard


def unpunctuated(clauses: Sequence[Labelled], chance: random.Random) -> list[Labelled]:
    """As captions: each pause is a space or a new line."""
    at_comma, at_stop = chance.choice([(0, 0), (0, 1), (0, 0.6), (1, 1), (0.4, 0.9)])
    return [
        clause._replace(ending="\n" if chance.random() < (at_comma if clause.ending in ",、" else at_stop) else " ")
        for clause in clauses
    ]
