"""Every layout of an interview is read as the same turns. The interviews are fictional and model-written."""

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.errors import StudioError
from models.iep.transcripts import LIMIT, parse_transcript, read_transcript

TURNS = [
    ("王老師", "他在家會專心嗎？"),
    ("媽媽", "不會，寫五分鐘就跑掉。晚上9:30才寫完。"),
    ("王老師", "好，我記下來。"),
]
TYPED = "\n".join(f"{speaker}：{words}" for speaker, words in TURNS)


def each(layout, between="\n", head=""):
    return head + between.join(layout.format(n=n, who=who, words=words) for n, (who, words) in enumerate(TURNS, 1))


LAYOUTS = {
    "half-width colons": each("{who}: {words}", "\r\n\r\n"),
    "bullets": each("• {who}：{words}"),
    "brackets": each("【{who}】{words}"),
    "name on its own line": each("{who}：\n{words}"),
    "bare role on its own line": each("{who}\n{words}"),
    "tabs": each("{who}\t{words}", head="發言人\t內容\n"),
    "numbered and timed table": each("{n}\t00:0{n}\t{who}\t{words}"),
    "srt": each("{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{who}：<i>{words}</i>", "\n\n"),
    "teams vtt": each(
        "3f2a-77/{n}-0\n00:00:0{n}.000 --> 00:00:0{n}.900 align:start\n<v {who}>{words}</v>",
        "\n\n",
        "WEBVTT\nKind: captions\n\nNOTE 會議：測試\n第二行\n\n",
    ),
    "older teams": each("0:0:{n}.0 --> 0:0:{n}.9\n{who}\n{words}"),
    "teams word": each("{who}   0:0{n}\n{words}", "\n\n", "王老師 已開始謄寫\n"),
    "meet": each("00:01:0{n}\n\n{who}: {words}", "\n\n"),
    "time first": each("[00:0{n}] {who}：{words}"),
    "time after the name": each("{who}（00:0{n}）：{words}"),
    "line": each(
        "下午03:0{n}\t{who}\t{words}\n下午03:0{n}\t{who}\t[貼圖]",
        head="[LINE] 與媽媽的聊天記錄\n儲存日期：2026/09/02 10:00\n\n2026/09/01（二）\n",
    ),
    "line on a pc": each("15:0{n} {who} {words}\n15:0{n} {who} 貼圖", head="2026.09.01 星期二\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_reads_as_the_typed_interview(layout):
    assert parse_transcript(LAYOUTS[layout], "a").text == TYPED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "big5"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "訪談.txt"
    path.write_text(TYPED, encoding=encoding)
    transcript = read_transcript(path)
    assert (transcript.name, transcript.text) == ("訪談.txt", TYPED)


def test_a_word_table_of_speakers_and_words(tmp_path):
    document = docx.Document()
    table = document.add_table(0, 2)
    for turn in TURNS:
        for cell, text in zip(table.add_row().cells, turn, strict=True):
            cell.text = text
    document.save(tmp_path / "a.docx")
    assert read_transcript(tmp_path / "a.docx").text == TYPED


@pytest.mark.parametrize(
    "text",
    [
        "語者1 00:03\n他坐不住",
        "00:03 語者1\n他坐不住",
        "00:03 語者1 他坐不住",
        "語者1 00:03 他坐不住",
        "語者1\n00:03\n他坐不住",
    ],
)
def test_numbered_speakers_before_or_after_the_time(text):
    assert parse_transcript(text, "a").text == "語者1：他坐不住"


def test_whisper_loses_its_inventions_and_keeps_its_spelling():
    cues = ["他上课坐不住", "謝謝觀看", "字幕由Amara.org社区提供", "谢谢老师", "20"]
    vtt = "WEBVTT\n\n" + "\n\n".join(f"00:0{n}.000 --> 00:0{n}.900\n{cue}" for n, cue in enumerate(cues))
    assert parse_transcript(vtt, "a").text == "他上课坐不住\n谢谢老师\n20"


def test_a_turn_cut_into_captions_is_one_line():
    srt = "1\n00:00:01,000 --> 00:00:02,000\n媽媽：他坐不住，\n\n2\n00:00:02,000 --> 00:00:03,000\n對的<80%\nR&amp;D\n"
    assert parse_transcript(srt, "a").text == "媽媽：他坐不住，對的<80% R&D"


def test_a_line_message_of_several_lines():
    chat = '2026/09/01（二）\n下午03:04\t媽媽\t"他說""不要""。\n然後就哭"\n下午03:05\t\t媽媽已收回訊息\n'
    assert parse_transcript(chat, "a").text == '媽媽：他說"不要"。然後就哭'


def test_typed_notes_keep_their_times():
    notes = "起床時間 7:30\n常常遲到\n數學：只會加法"
    assert parse_transcript(notes, "a").text == notes


def test_the_limit_counts_speech_and_not_times():
    cue = "1\n00:00:01,000 --> 00:00:02,000\n他上課坐不住會跑\n\n"
    assert len(parse_transcript(cue * (LIMIT // 9), "a").text) > 0.99 * LIMIT
    with pytest.raises(StudioError, match="split it"):
        parse_transcript("字" * (LIMIT + 1), "a")


def test_subtitles_with_no_words_are_refused():
    with pytest.raises(StudioError, match="no speech"):
        parse_transcript("WEBVTT\n\n00:01.000 --> 00:02.000\n謝謝觀看\n", "a.vtt")


PIECES = [
    "\n",
    "\t",
    " ",
    "：",
    "00:01",
    " --> ",
    "下午03:04",
    "<v ",
    ">",
    '"',
    "[LINE]",
    "NOTE",
    "媽媽",
    "語者1",
    "&#0;",
    "\x00",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_is_read_or_refused_in_a_sentence(text):
    try:
        transcript = parse_transcript(text, "a")
    except StudioError:
        return
    assert all(line.strip() for line in transcript.text.split("\n"))
    assert "\x00" not in transcript.text
