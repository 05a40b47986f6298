"""Embed the library's topics and role words ahead of time. Run it after adding plots or scripts.

python -m tools.build_topic_vectors
"""

import numpy as np

from models.language.runtime import Runtime
from models.phonics.child_words import child_words
from models.writing.plots import dialogue_scripts, story_plots, story_tales, tutor_questions, tutor_replies
from models.writing.replies import Exchange
from models.writing.roles import actors
from models.writing.topics import VECTORS, phrase_vectors
from studio.folders import models_folder


def main() -> None:
    encoder = Runtime(models_folder()).encoder
    if encoder is None:
        raise SystemExit("The encoder is not installed: run `lesson-studio models get multilingual-minilm`.")
    plots = story_plots() + story_tales() + dialogue_scripts() + tutor_questions()
    things = {a.word for plot in plots for role in plot.roles.values() for a in actors(role) if not a.is_person}
    gists = {Exchange.of(reply).gist for reply in tutor_replies()}
    phrases = sorted({phrase for plot in plots for phrase in plot.topics} | things | gists | set(child_words()))
    vectors = phrase_vectors(encoder, phrases)
    whole = np.round(vectors * 63 / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    np.savez_compressed(VECTORS, text=np.frombuffer("\n".join(phrases).encode(), np.uint8), rows=whole)
    print(f"{len(phrases)} phrases")


if __name__ == "__main__":
    main()
