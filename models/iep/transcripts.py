"""Reading an interview however it was saved: typed, subtitles, Teams, Meet, LINE or a transcription service.

One line reader serves them all, because subtitle libraries drop the voice tags that name the speakers.
"""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from models.documents.finding import Transcript
from models.errors import StudioError
from models.iep.characters import fold
from models.reading import read_text

LIMIT = 200_000
"""Characters of speech: about twelve hours."""
# Subtitles spend most of their characters on times and cue names.
_FILE_LIMIT = 10 * LIMIT

ROLE = (
    r"(?:老师|导师|教师|治疗师|心理师|护理师|社工师?|主任|组长|校长|个管|家长|妈妈|爸爸|母亲|父亲"
    r"|阿嬷|阿妈|阿公|奶奶|爷爷|外婆|外公|阿姨|姑姑|叔叔|舅舅|学生"
    r"|案母|案父|访谈者|受访者|主席|(?:语者|演讲者|说话者|讲者|发言人|speaker) ?\w{1,2})"
)
"""How speakers are usually called, folded."""

_CLOCK = r"\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?"
_TIME = rf"[\[(（【]?{_CLOCK}(?: ?(?:-->|[-~–,]) ?{_CLOCK})?[\])）】]?"
_NAME = r"[^\s\d:：，。？！,?!、「」\[\]][^\t:：，。？！?!、「」]{0,29}?"
_NUMBERED = r"(?:語者|语者|演講者|演讲者|說話者|说话者|講者|發言人|发言人|[Ss]peaker|SPEAKER)[ _]?(?:\d{1,2}|[A-Z])"
_CUE_TIMES = re.compile(rf"{_CLOCK} *--> *{_CLOCK}")
_CHAT_TIME = r"(?:上午|下午|晚上|凌晨|中午|[AP]M)? ?\d{1,2}:\d\d(?: ?[AP]M)?"
_MESSAGE = re.compile(rf"{_CHAT_TIME}\t(?:([^\t]*)\t)?(.*)")
_DESKTOP_MESSAGE = re.compile(rf"{_CHAT_TIME} (\S+) (.*)")
_CHAT_DATE = re.compile(
    r"(?:\w{3}, )?\d{1,4}[/.-]\d\d?[/.-]\d{1,4} ?(?:[（(].{1,4}[)）]|(?:星期|週|周).|[A-Za-z]{3,9})?"
)
_CHAT_EVENT = re.compile(
    r"\[(?:貼圖|照片|圖片|影片|檔案|語音訊息|相簿|記事本|位置資訊|聯絡資訊|贴图|Sticker|Photo|Video|File)\]"
    r"|^(?:貼圖|圖片|影片|☎.*|.{0,20}已?收回訊息。?)$"
)
# A line that only says who speaks next: 姓名 0:03, 00:03 語者1, 演講者 1.
_HEADINGS = (
    re.compile(rf"(?:{_TIME}\s*)?[\[【]?({_NUMBERED})[\]】]?\s*(?:{_TIME})?[:：]?"),
    re.compile(rf"({_NAME})(?:\s+|(?=[\[(（])){_TIME}"),
)
_TURNS = (
    re.compile(rf"[\[【]?({_NUMBERED})[\]】]?(?:\s*{_TIME})?[\s:：]+(.*)"),
    re.compile(rf"({_NAME})\s*{_TIME}(?:\s*[:：]|\t)\s*(.*)"),
    re.compile(rf"({_NAME})\s*(?:：|(?<!\d):(?!//)|:(?![\d/])|︰|﹕)\s*(.*)"),
    re.compile(r"[【\[]([^\d\]】]{1,12})[】\]][\s:：]*(.+)"),
    re.compile(r"([^\t，。？！,?!]{1,20})\t+(.+)"),
)
_LEADING = re.compile(rf"^(?:\d{{1,4}}\t)?(?:{_TIME}(?:\s+|$|(?<=[\])）】])))?(?:[•‧●○◆■▪·*＊\uf0b7]\s*|[-–]\s+)?")
_NOT_SPEECH = re.compile(
    r"(?:谢谢|感谢)(?:大家|您的|你的)?(?:观看|收看|收听)|(?:中文)?字幕(?:由|提供|志愿者|制作|by).{0,30}|请不吝点赞.{0,40}"
    r"|.{0,10}订阅.{0,6}(?:频道|小铃铛).{0,20}"
    r"|.{0,30}(?:已?(?:开始|停止)(?:转录|誊写)|(?:started|stopped) transcription)"
    r"|[\[(](?:音乐|静音|掌声|music|blank_audio)[\])]"
    r"|(?:(?:时间|序号|编号)\t)*(?:发言[人者]|说话[人者]|讲者|角色)\t.{0,6}内容"
)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]")

Turn = tuple[str, str]
"""The speaker, or nothing where that is not known, and the words."""


def read_transcript(path: Path) -> Transcript:
    return parse_transcript(read_text(path, _FILE_LIMIT), path.name)


def parse_transcript(text: str, name: str) -> Transcript:
    """The interview in `text`, read from a file or pasted, as one turn a line without times and captions."""
    lines = [line.strip() for line in _INVISIBLE.sub("", text).splitlines()]
    if any(_CUE_TIMES.match(line) for line in lines):
        turns = _joined(_turns(_subtitle_lines(lines)))
    elif _is_chat(lines):
        turns = _messages(lines)
    else:
        turns = _turns(lines)
    spoken = "\n".join(f"{speaker}：{words}" if speaker else words for speaker, words in turns)
    if not any(character.isalpha() for character in spoken):
        raise StudioError(f"{name} has no speech in it: choose the file that holds the words of the interview.")
    if len(spoken) > LIMIT:
        raise StudioError(f"{name} holds more than {LIMIT:,} characters of speech: split it into smaller files.")
    return Transcript(name=name, text=spoken)


def _subtitle_lines(lines: list[str]) -> Iterator[str]:
    in_comment = False
    for line, before, after in zip(lines, ["", *lines], [*lines[1:], ""], strict=False):
        if timing := _CUE_TIMES.match(line):
            in_comment = False
            # What follows the times is either words or the cue's position.
            line = re.sub(r"\b[a-zXY]\w{1,8}:\S+", "", line[timing.end() :])
        elif not before and re.match(r"(?:WEBVTT|NOTE|STYLE|REGION)\b", line):
            in_comment = True
        in_comment = in_comment and bool(line or timing)
        is_cue_name = not timing and _CUE_TIMES.match(after) and (not before or line.isdigit())
        if not in_comment and not is_cue_name:
            line = re.sub(r"<v(?:\.[\w.]{1,40})? ([^<>]{1,60})>", r"\n\1：", line)
            line = re.sub(r"</?(?:[vcibu]|font|lang|\d\d:)(?:[ .\d][^<>]{0,80})?>|\{\\an\d\}", "", line)
            yield from (part.strip() for part in html.unescape(line).splitlines())


def _is_chat(lines: list[str]) -> bool:
    if any(line.startswith("[LINE]") for line in lines[:3]):
        return True
    timed = sum(bool(_MESSAGE.fullmatch(line) or _DESKTOP_MESSAGE.fullmatch(line)) for line in lines)
    dated = any(_CHAT_DATE.fullmatch(line) for line in lines)
    return any(re.match(r"[上下]午\d\d?:\d\d\t", line) for line in lines) or (dated and 3 * timed > len(lines))


def _messages(lines: list[str]) -> Iterator[Turn]:
    messages: list[tuple[str, list[str]]] = []
    for line in lines:
        if message := _MESSAGE.fullmatch(line) or _DESKTOP_MESSAGE.fullmatch(line):
            messages.append((message[1] or "", [message[2]]))
        elif messages and line and not _CHAT_DATE.fullmatch(line):
            messages[-1][1].append(line)
    for speaker, parts in messages:
        words = "\n".join(parts)
        if len(parts) > 1 and words.startswith('"') and words.endswith('"'):
            words = words[1:-1].replace('""', '"')
        if speaker and (words := _CHAT_EVENT.sub("", words).strip()):
            yield from _joined((speaker, part) for part in words.splitlines())


def _turns(lines: Iterable[str]) -> Iterator[Turn]:
    announced = ""
    for line in lines:
        if heading := _first_match(_HEADINGS, line):
            name = heading[1].strip()
            # 起床時間 7:30 in typed notes is a fact, not a speaker.
            if not re.search("[是到在約约]$|時間|时间|起床|睡", name):
                announced = name
                continue
        line = _LEADING.sub("", line)
        if len(line) <= 12 and line != "學生" and re.fullmatch(rf"\w{{0,3}}{ROLE}:?", fold(line)) and _names_next(line):
            announced = line.rstrip(":：")
            continue
        turn = _first_match(_TURNS, line)
        if turn and announced and not re.search(ROLE + "$", fold(turn[1])):
            turn = None  # The colon is part of what the announced speaker says.
        speaker, words = (turn[1].strip(), turn[2]) if turn else (announced, line)
        if turn and not words:
            announced = speaker
        elif words and not _NOT_SPEECH.fullmatch(fold(words).strip("。!. ")) and not _NOT_SPEECH.fullmatch(fold(line)):
            announced = ""
            yield speaker, words


def _names_next(line: str) -> bool:
    """A bare role is a heading, but 謝謝老師 and 他媽媽 are speech."""
    return not re.search("[谢好的他我你是跟找问叫给和有对]", re.sub(ROLE, "", fold(line)))


def _first_match(patterns: Iterable[re.Pattern[str]], line: str) -> re.Match[str] | None:
    return next((match for pattern in patterns if (match := pattern.fullmatch(line))), None)


def _joined(turns: Iterable[Turn]) -> Iterator[Turn]:
    """Captions cut a turn into pieces, and often name the speaker only on the first."""
    current, pieces = "", list[str]()
    for speaker, words in turns:
        if pieces and (not current or speaker not in ("", current)):
            yield current, "".join(pieces)
            pieces = []
        current = speaker or current
        pieces.append(f" {words}" if pieces and pieces[-1][-1] not in "，。？！、；…" else words)
    if pieces:
        yield current, "".join(pieces)
