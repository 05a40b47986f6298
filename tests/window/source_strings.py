"""The English that the source can put in the window, found by reading it."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
_NOT_IN_THE_WINDOW = ("studio/cli", "studio/doctor", "studio/store/scripting", "studio/model_pack", "models/school")
_SHOWING = re.compile(
    r"label|button|field|named|choice_box|list_box|say|add(Action|Menu|Item|Tab|Button)|Q(Label|\w+Button|CheckBox)"
    r"|set(Text|ToolTip|WindowTitle|PlaceholderText|Accessible\w+)"
)


def _calls(*folders):
    for path in sorted(path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        place = path.relative_to(ROOT).as_posix()
        if not place.startswith(_NOT_IN_THE_WINDOW):
            calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
            for call in sorted(calls, key=lambda call: call.lineno):
                yield place, ast.unparse(call.func), call.args


def _texts(node):
    """What an expression can say, with {} wherever a value goes."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value]
    if isinstance(node, ast.JoinedStr):
        return ["".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)]
    return _texts(node.body) + _texts(node.orelse) if isinstance(node, ast.IfExp) else []


def phrases():
    """Everything given to Qt to translate."""
    found = []
    for _, name, args in _calls("widgets", "studio"):
        if name.endswith((".tr", "Application.translate")):
            found += _texts(args[name.endswith("translate")])
    return list(dict.fromkeys(found))


def errors():
    """The sentence of every StudioError."""
    kinds = {"StudioError"}
    for path in [*(ROOT / "models").rglob("*.py"), *(ROOT / "studio").rglob("*.py")]:
        kinds.update(re.findall(r"class (\w+)\(StudioError\)", path.read_text("utf-8")))
    calls = _calls("models", "exporters", "studio")
    return list(dict.fromkeys(text for _, name, args in calls if name in kinds and args for text in _texts(args[0])))


def bare():
    """English that goes straight into a control, past the translator."""
    return [
        f"{place}: {text}"
        for place, name, args in _calls("widgets", "studio/window")
        if args and _SHOWING.fullmatch(name.rpartition(".")[2])
        for text in _texts(args[0])
        if re.search("[A-Za-z]{2}", re.sub("<.*?>", "", text))
    ]
