"""Whatever a model replies, it ends in a result or in that question's error."""

import json
from contextlib import suppress

from hypothesis import strategies as st

from mutation import ODD_TEXTS, damaged, fuzzed, mutants, phrases
from pytest_memops._core.model import Check, Checklist, Overlap, Question, Rubric
from pytest_memops._scoring.choice import judge_choice
from pytest_memops._scoring.diagnostics import count_operations, provenance_support
from pytest_memops._scoring.f1 import f1_score
from pytest_memops._scoring.faults import faults_of_answer
from pytest_memops._scoring.judge_prompts import Labels, read_judgement
from pytest_memops._scoring.readers import read_answer
from pytest_memops._scoring.rules import decide
from pytest_memops._util.errors import QuestionError
from sample_files import TRACED
from seeded import given

REPLY = {
    "answer": "Oslo",
    "predicted_operations": [{"type": "update", "target": "city", "new_value": "Oslo"}, "moved"],
    "provenance": [{"quote": "To Oslo."}, "To Oslo."],
}


@fuzzed
@given(
    mutants(REPLY).map(json.dumps)
    | damaged(f"```json\n{json.dumps(REPLY)}```".encode()).map(lambda b: b.decode(errors="replace"))
)
def test_a_reader_s_reply_is_an_answer_or_an_error(reply):
    with suppress(QuestionError):
        answer = read_answer(TRACED, reply)
        assert answer.model_dump_json()  # a lone surrogate would fail here, in the report
        counts = count_operations(TRACED.trace, answer)
        assert 0 <= counts.matched <= min(counts.predicted, counts.gold)
        assert 0 <= provenance_support(TRACED.trace, answer) <= 1


VERDICT_PIECES = 'yes No CORRECT WRONG in not ** ` ``` json { } "label": " - / \' . ,'


@fuzzed
@given(
    phrases([*VERDICT_PIECES.split(), *ODD_TEXTS], most=6),
    st.sampled_from([Labels(), Labels("CORRECT", "WRONG"), Labels("correct", "not correct")]),
)
def test_a_verdict_is_only_ever_a_label_that_the_reply_has(reply, labels):
    with suppress(QuestionError):
        verdict = read_judgement(reply, labels)
        assert (labels.right if verdict else labels.wrong).casefold() in reply.casefold()


PIECES = (
    "yes|no|not|or|and|,|.|:|(|)|()|( )|(A)|(or"
    "|\n|\n\n|answer:|how many|how often|how long|when|who"
    "|first|the order|then|, then|between|from|to|0|00|1|12|31|99|1900|2000|2099|0.0|-1|1/2|2/30"
    "|999999999999999|billion|february 29|may|june|early|summer|weekend after|few years before"
    "|week before|days|months|hundred|dozen|$|%|6:30 pm|29:00|noon|every|0 times a day|daily"
    "|i don't know|oslo|Oslo|The|WHO|is also acceptable|can't tell|after|=|+|-|now|used to|total"
    "|**|</think>"
    "|therefore|(a)|b|option|\u00b2|\u0663|\u00bd|\u0130|\u017f|\u212a|\u0301"
)
TEXTS = phrases(PIECES.split("|"), most=8)


@fuzzed
@given(TEXTS, TEXTS, TEXTS, TEXTS, st.sampled_from(Rubric), st.sampled_from(Overlap))
def test_any_answer_to_any_question_is_judged(text, gold, answer, value, rubric, overlap):
    question = Question(
        text=text,
        gold=gold,
        rubric=rubric,
        options=(gold, value),
        stale=(value,),
        forgotten=(value,) if rubric is Rubric.FORGETTING else (),
        checklist=Checklist(must_include=(value,)),
        checks=((Check.HALLUCINATION, ""),),
    )
    for said in answer, f"{answer} {gold}":
        ruling = decide(question, said)
        assert ruling.reason.endswith(".")
        faults = faults_of_answer(question, said, is_right=ruling.correct)
        assert not (ruling.correct and any(faults.values()))
        assert judge_choice(question, said).reason.endswith("The gold is (a).")
        assert 0 <= f1_score(said, gold, overlap) <= 1
