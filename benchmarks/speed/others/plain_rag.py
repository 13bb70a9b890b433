"""The least that a script needs to score BM25 on LongMemEval, with the tokens that `rag` uses."""

import json
import sys

import Stemmer
from rank_bm25 import BM25Okapi

from pytest_memops._util.text import STOP_WORDS, words

stemmer = Stemmer.Stemmer("english")


def stems(text):
    return stemmer.stemWords([word for word in words(text) if word not in STOP_WORDS])


with open(sys.argv[1]) as file:  # noqa: PTH123
    rows = json.load(file)
found = 0
for row in rows:
    turns = [turn for session in row["haystack_sessions"] for turn in session]
    index = BM25Okapi([stems(turn["content"]) for turn in turns])
    best = set(index.get_scores(stems(row["question"])).argsort()[-20:].tolist())
    found += all(n in best for n, turn in enumerate(turns) if turn.get("has_answer"))
print(found, "of", len(rows))
