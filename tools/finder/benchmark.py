"""Times the finder against the encoder alone, on the first 5,000 characters of the given transcripts.

python -m tools.finder.benchmark ENCODER.gguf tests/cases/iep/*.txt
"""

import argparse
import re
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from models.documents.finding import Transcript
from models.iep.finder import find_findings
from models.iep.transcripts import read_transcript
from models.language.encoder import Encoder

CHARACTERS = 5_000


def _seconds(job: Callable[[], object]) -> float:
    """Processor time, which other programs disturb less than they do the clock."""
    start = time.process_time()
    job()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", type=Path)
    parser.add_argument("transcripts", type=Path, nargs="+")
    arguments = parser.parse_args()
    text = "\n".join(read_transcript(path).text for path in arguments.transcripts)[:CHARACTERS]
    sentences = re.findall("[^。？！\n]+[。？！]?", re.sub("(?m)^.{1,4}：", "", text))
    encoder = Encoder(arguments.encoder)
    for run in ("First run", "Second run", "Third run"):
        alone = _seconds(lambda: encoder.embed(sentences))
        whole = _seconds(lambda: find_findings([Transcript(name="", text=text)], encoder))
        print(
            f"{run}: encoder {alone:.2f} s for {len(sentences)} sentences, finder {whole:.2f} s, {whole / alone:.2f}x"
        )
    print(f"{len(text):,} characters; {psutil.Process().memory_info().rss / 1e6:.0f} MB resident")


if __name__ == "__main__":
    main()
