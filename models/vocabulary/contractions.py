"""What a word with an apostrophe stands for."""

from functools import lru_cache

_ODD = {"can't": ("can", "not"), "cannot": ("can", "not"), "won't": ("will", "not"), "shan't": ("shall", "not")}
_ENDINGS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "'d", "s": "'s"}
NEGATED = ("do", "does", "did", "is", "are", "was", "were", "have", "has", "had", "could", "would", "should", "must")
_RARELY_NEGATED = ("might", "need", "ought", "dare")
TAKES_IS = frozenset({"he", "she", "it", "that", "there", "here", "what", "who", "where", "when", "why", "how"})
"""After these, 's is a verb. After any other word it may be a possessive."""
_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they")
_NO_POSSESSIVE = frozenset({"i", "you", "we", "they", "its", "his", "her", "hers", "our", "ours", "your", "their"})
USUAL = (
    *(word for word in _ODD if word != "shan't"),
    *(f"{verb}n't" for verb in NEGATED),
    *(f"{host}'s" for host in sorted(TAKES_IS - {"why", "when"})),
    *(f"{host}'{ending}" for host in _PRONOUNS for ending in ("ll", "d") if host + ending != "itd"),
    *(f"{host}'{ending}" for host in ("you", "we", "they") for ending in ("re", "ve")),
    *("i'm", "i've", "let's"),
)
"""The contractions that a textbook prints."""


@lru_cache(maxsize=65536)
def expand(word: str) -> tuple[str, ...]:
    """The words in a lower-case contraction, or the word alone. 's and 'd stay as they are: the sentence decides."""
    if word in _ODD:
        return _ODD[word]
    if word == "let's":
        return ("let", "us")
    if word.endswith("n't") and word[:-3] in NEGATED + _RARELY_NEGATED:
        return (word[:-3], "not")
    host, _, ending = word.rpartition("'")
    wrong_host = (ending == "m" and host != "i") or (ending == "s" and host in _NO_POSSESSIVE)
    # Two apostrophes are the most that English has, as in shouldn't've.
    if host and ending in _ENDINGS and not wrong_host and host.count("'") < 2:
        return (*expand(host), _ENDINGS[ending])
    return (word,)
