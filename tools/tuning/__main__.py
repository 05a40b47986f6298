"""The tuning recipes. Each is one command, resumes where it stopped, and ends in a GGUF adapter."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated, Literal

import typer
from tqdm import tqdm

from tools.tuning import comparing, examples, story_metrics
from tools.tuning.ddpo import reinforce
from tools.tuning.examples import Example
from tools.tuning.gguf_adapter import write_adapter
from tools.tuning.trainer import Settings, supervise

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)


class Run:
    def __init__(self, settings: Settings, work: Path, limit: int | None) -> None:
        self.settings, self.work, self.limit = settings, work, limit

    def some(self, made: Iterable[Example]) -> list[Example]:
        return [example for example, _ in zip(made, range(self.limit or 10**9), strict=False)]

    def corpus(self, name: str, make: Callable[[], Iterable[Example]]) -> list[Example]:
        """Kept as JSON lines, so that a district can add its own checked texts before the run."""
        path = self.work / f"{name}.jsonl"
        if not path.exists():
            examples.save(self.some(make()), path)
        return examples.load(path)

    def folder(self, name: str) -> Path:
        (self.work / name).mkdir(exist_ok=True)
        return self.work / name

    def tune(self, name: str, make: Callable[[], Iterable[Example]]) -> Path:
        return self.finish(name, supervise(self.settings, self.corpus(name, make), self.folder(name)))

    def finish(self, name: str, adapter: Path) -> Path:
        write_adapter(self.settings.base, adapter, self.work / f"{name}.gguf")
        print(f"Add it with: lesson-studio models add {self.work / name}.gguf")
        return adapter


@app.callback()
def options(
    context: typer.Context,
    base: Annotated[str, typer.Option(help="A model on the hub, or a folder.")] = "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    work: Annotated[Path, typer.Option(help="For corpora, checkpoints and adapters.")] = Path("build/tuning"),
    epochs: float = 2,
    steps: Annotated[int, typer.Option(help="Stop after so many updates.")] = -1,
    limit: Annotated[int | None, typer.Option(help="Use only so many examples.")] = None,
    rank: int = 8,
    quantise: Annotated[bool, typer.Option(help="Use QLoRA where there is a GPU and bitsandbytes.")] = True,
) -> None:
    work.mkdir(parents=True, exist_ok=True)
    context.obj = Run(Settings(base, epochs, steps, rank, quantise), work, limit)


def story_corpus(run: Run, way: str) -> Iterable[Example]:
    if way == "retell":
        return examples.retellings()
    plain = run.some(examples.stories())
    if way == "plain":
        return plain
    if way == "errors":
        return [examples.with_misreadings(example, Random(example.reply)) for example in plain]
    metrics = [story_metrics.measure(example.reply.partition("\n")[2]) for example in tqdm(plain, mininterval=5)]
    if way == "weighted":
        return [replace(e, weight=reward) for e, reward in zip(plain, story_metrics.rewards(metrics), strict=True)]
    kept = [example for example, good in zip(plain, story_metrics.good(metrics), strict=True) if good]
    print(f"{len(kept)} of {len(plain)} stories survive selection.")
    if not kept:
        raise typer.Exit(1)
    return kept


@app.command()
def stories(context: typer.Context, way: Literal["plain", "good", "weighted", "errors", "retell"]) -> None:
    """The story paper's four ways, and retelling."""
    context.obj.tune(f"stories-{way}", lambda: story_corpus(context.obj, way))


@app.command()
def dialogues(context: typer.Context, way: Literal["supervised", "grpo", "ddpo"]) -> None:
    """Supervised tuning, and from it GRPO or DDPO."""
    run: Run = context.obj
    start = run.tune("dialogues-supervised", lambda: [*examples.tutoring(), *examples.dialogues()])
    if way != "supervised":
        name, exchanges = f"dialogues-{way}", list(examples.tutoring())
        run.finish(name, reinforce(run.settings, start, exchanges, run.folder(name), diverse=way == "ddpo"))


@app.command()
def studio(context: typer.Context) -> None:
    """Everything that the app asks of a model in English, in one adapter."""
    parts = examples.stories(2), examples.dialogues(2), examples.tutoring(), examples.tutoring(), examples.rewordings()
    context.obj.tune("studio", lambda: (example for part in parts for example in part))


@app.command()
def ieps(context: typer.Context, writer: Annotated[str, typer.Option(help="A model's name, or a GGUF file.")]) -> None:
    """Write transcript-to-ladder pairs with a local model, and tune on them."""
    from studio.folders import models_folder
    from tools.tuning.iep_pairs import pairs

    context.obj.tune("ieps", lambda: list(pairs(models_folder(), writer, context.obj.limit or 585)))


@app.command()
def samples(context: typer.Context, names: list[str], count: int = 64) -> None:
    """Write held-out texts with base, or with adapters such as stories-good."""
    for name in names:
        comparing.write_samples(context.obj.settings, context.obj.work, name, count)


@app.command()
def scores(context: typer.Context) -> None:
    """Score the samples that have been written."""
    comparing.print_scores(context.obj.work)


if __name__ == "__main__":
    app()
