"""The rule for a checklist. The gold rarely holds its points word for word, so it is rough."""

import math

from pytest_memops._core.model import Question
from pytest_memops._scoring.choice import chosen, judge_choice
from pytest_memops._scoring.rules.reply import Reply, read_reply
from pytest_memops._scoring.rules.rubrics import judge_fact
from pytest_memops._scoring.rules.ruling import Ruling, as_unsure, right, wrong
from pytest_memops._scoring.rules.stance import declines
from pytest_memops._scoring.rules.text import plain, terms
from pytest_memops._util.text import sentences

_SHARE_OF_A_POINT = 2 / 3


def judge_checklist(question: Question, reply: Reply) -> Ruling:
    if question.gold in question.options and (letters := chosen(question, reply.whole)):
        verdict = judge_choice(question, reply.whole)
        return Ruling(verdict.correct, len(letters) == 1, verdict.reason)
    if not question.options and declines(reply.conclusion) and _only_declines(question.gold):
        return right("It declines, as the gold does.", sure=False)
    gold, said = set(terms(plain(question.gold))), set(terms(reply.whole))
    listed = question.checklist.must_include if question.checklist else ()
    # The words of a point that the gold does without are its author's, and not the answer's.
    points = {point: own for point in listed if (own := gold.intersection(terms(plain(point))))}
    if not points:
        return as_unsure(judge_fact(question, reply))
    for point, wanted in points.items():
        lost = wanted - said
        enough = len(wanted - lost) >= math.ceil(_SHARE_OF_A_POINT * len(wanted))
        if not enough or any(term[0].isdigit() for term in lost):
            return wrong(f'It lacks "{point}".', sure=False)
    return right("It has the words of each point.", sure=False)


def _only_declines(gold: str) -> bool:
    return all(declines(read_reply(sentence).conclusion) for sentence in sentences(gold))
