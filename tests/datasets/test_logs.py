"""Chat logs as people have them, each read into the same histories."""

import json
import zipfile

import pytest
from hypothesis import strategies as st

from builders import CASE, conversations
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.hypotheses import read_answers
from pytest_memops._datasets.logs.histories import Log, case_name
from pytest_memops._util.errors import InputError
from seeded import given

MARCH_2, DAY = 1709371800, 86400
TALK = [
    ("2024-03-02", ["user: I keep bees.", "assistant: Noted."]),
    ("2024-03-03", ["user: I live in Oslo.", "assistant: Noted."]),
]
BEES, OSLO, NOTED = "I keep bees.", "I live in Oslo.", "Noted."
ROWS = [("user", BEES, 0), ("assistant", NOTED, 0), ("user", OSLO, 1), ("assistant", NOTED, 1)]


def said(case):
    return [
        (session.at and str(session.at.date()), [f"{t.role}: {t.content}" for t in session.turns])
        for session in case.load().sessions
    ]


def saved(folder, name, records):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(records, str):
        records = "\n".join(map(json.dumps, records)) if name[-1] == "l" else json.dumps(records)
    path.write_text(records, encoding="utf-8")
    return path


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str) else json.dumps(content))
    return path


def histories(path, **options):
    return {case.id: said(case) for case in Log(path, **options).cases()}


def message(role, content, **others):
    return {"role": role, "content": content, **others}


def chatgpt():
    def node(parent, role, text, seconds=None, kind="text", **others):
        content = {"content_type": kind, "parts": [text]}
        at = seconds is not None and MARCH_2 + seconds
        sent = {"author": {"role": role}, "content": content, "create_time": at or None, **others}
        return {"parent": parent, "message": sent}

    mapping = {
        "root": {"parent": None, "message": None},
        "0": node("root", "system", ""),
        "1": node("0", "user", BEES, 5),
        "2": node("1", "assistant", "Noted. \ue200cite\ue202turn0search1\ue201", 4),
        "3": node("2", "user", OSLO, DAY),
        "4": node("3", "assistant", "They moved.", DAY + 1, "thoughts"),
        "5": node("4", "assistant", "Lives in Oslo", DAY + 2, recipient="bio"),
        "6": node("5", "tool", "Saved.", DAY + 3),
        "7": node("6", "assistant", NOTED, DAY + 4),
        "edit": node("2", "user", "I live in Rome.", DAY + 60),
    }
    return [{"id": "c", "create_time": MARCH_2, "current_node": "7", "mapping": mapping}]


def claude():
    def sent(uuid, parent, sender, text, at):
        content = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}]
        ids = {"uuid": uuid, "parent_message_uuid": parent}
        return ids | {"sender": sender, "text": f"Hm.{text}", "content": content, "created_at": at}

    listed = [
        sent("1", "00000000-0000-4000-8000-000000000000", "human", BEES, "2024-03-02T09:30:00.5Z"),
        sent("2", "1", "assistant", NOTED, "2024-03-02T09:31:00Z"),
        sent("old", "2", "human", "I live in Rome.", "2024-03-03T09:29:00Z"),
        sent("3", "2", "human", OSLO, "2024-03-03T09:30:00Z"),
        sent("4", "3", "assistant", NOTED, "2024-03-03T09:31:00Z"),
    ]
    return [{"uuid": "c", "account": {"uuid": "a"}, "chat_messages": listed}]


def parts(role, text):
    return {"role": role, "parts": [{"type": "text", "content": text}]}


def any_value(value):
    if isinstance(value, dict):
        return {"kvlistValue": {"values": attributes(value)}}
    if isinstance(value, list):
        return {"arrayValue": {"values": [*map(any_value, value)]}}
    return {"stringValue": value}


def attributes(values):
    return [{"key": key, "value": any_value(value)} for key, value in values.items()]


#: Each call's day and its messages, which repeat those before.
CALLS = [(0, [("system", "Be brief."), ("user", BEES)]), (1, [row[:2] for row in ROWS[:3]])]


def otlp(batch, scope, member, members):
    return [{batch: [{scope: [{member: [each]}]}]} for each in members]


def signals(time_key, encode):
    for day, asked in CALLS:
        values = {
            "gen_ai.input.messages": encode([parts(*each) for each in asked]),
            "gen_ai.output.messages": encode([parts("assistant", NOTED)]),
        }
        when = {"traceId": f"t{day}", time_key: str((MARCH_2 + day * DAY) * 10**9)}
        yield when | {"attributes": attributes(values)}
        yield when | {"attributes": attributes({"user.id": "ana"})}


def events():
    for day, asked in CALLS:
        bodies = [(f"gen_ai.{role}.message", {"content": text}) for role, text in asked]
        for name, body in [*bodies, ("gen_ai.choice", {"message": {"content": NOTED}})]:
            when = {"spanId": f"s{day}", "timeUnixNano": str((MARCH_2 + day * DAY) * 10**9)}
            yield when | {"eventName": name, "body": any_value(body)}


def item(role, text, day):
    content = [{"type": "input_text" if role == "user" else "output_text", "text": text}]
    return message(role, content, type="message", created_at=MARCH_2 + day * DAY)


ASIDES = [
    {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Hm."}]},
    {"type": "function_call", "name": "search", "arguments": "{}"},
    {"type": "function_call_output", "output": "Bees sting."},
]
DATED = [message(role, text, date=20240302 + day) for role, text, day in ROWS]
FORMATS = {
    "chatgpt.json": chatgpt(),
    "claude.json": claude(),
    "parts.jsonl": [parts(r, text) | {"timestamp": MARCH_2 + d * DAY} for r, text, d in ROWS],
    "spans.jsonl": otlp(
        "resourceSpans", "scopeSpans", "spans", signals("startTimeUnixNano", json.dumps)
    ),
    "padded-spans.jsonl": otlp(
        "resourceSpans",
        "scopeSpans",
        "spans",
        signals("startTimeUnixNano", lambda messages: f" {json.dumps(messages)}"),
    ),
    "dates-as-floats.jsonl": [row | {"date": float(row["date"])} for row in DATED],
    "details.jsonl": otlp("resourceLogs", "scopeLogs", "logRecords", signals("timeUnixNano", list)),
    "events.jsonl": otlp("resourceLogs", "scopeLogs", "logRecords", events()),
    "items.jsonl": [item(*ROWS[0]), *ASIDES, *(item(*row) for row in ROWS[1:])],
    "item-list.json": {"object": "list", "data": [*ASIDES, *(item(*row) for row in ROWS[::-1])]},
    "responses.jsonl": [
        {
            "object": "response",
            "conversation": {"id": "c"},
            "created_at": MARCH_2 + day * DAY,
            "input": text,
            "output": [*ASIDES, message("assistant", [{"type": "output_text", "text": NOTED}])],
        }
        for day, text in enumerate([BEES, OSLO])
    ],
    "completions.jsonl": [
        {
            "request": {"user": "ana", "messages": [message(*each) for each in asked]},
            "response": {
                "created": MARCH_2 + day * DAY,
                "choices": [{"message": message("assistant", f"<think>Hm.</think>{NOTED}")}],
            },
        }
        for day, asked in CALLS[::-1]
    ],
    "exchanges.jsonl": [
        {"user": text, "assistant": NOTED, "ts": (MARCH_2 + day * DAY) * 1000}
        for day, text in enumerate([BEES, OSLO])
    ],
    "id-on-some-rows.jsonl": [DATED[0] | {"user": 7}, DATED[1], DATED[2] | {"user": 7.0}, DATED[3]],
    "any-name.log": "\n".join(map(json.dumps, DATED)),
    "langchain.jsonl": [
        {"inserted_at": 20240302 + day, "message": {"type": role, "data": {"content": text}}}
        for role, text, day in ROWS
    ],
    "mongo.jsonl": [
        message(role, text, metadata={"createdAt": {"$date": f"2024-03-0{2 + day}T09:30:00Z"}})
        for role, text, day in ROWS
    ],
    "agent-has-an-id.jsonl": [row | {"user_id": row["role"]} for row in DATED],
    "email-in-any-case.jsonl": [
        r | {"email": f"{a}@b.test"} for r, a in zip(DATED, "aAAa", strict=True)
    ],
    "helpdesk.csv": "author,author_type,body,date\n"
    + "".join(f"Al,{r.replace('user', 'End-user')},{t},2024030{2 + d}\n" for r, t, d in ROWS),
    "newest-first.jsonl": DATED[::-1],
    "newest-day-first.jsonl": DATED[2:] + DATED[:2],
    "one-thread.json": {"conversations": [{"messages": DATED}]},
    "one-thread-backwards.json": [{"messages": DATED[::-1]}],
    "exported-twice.json": chatgpt() * 2,
    "rows.csv": "Support chats\r\nUser ID;Sender;Message;Date;Time\r\n"
    + "".join(f"ana;{role.title()};{text};2024030{2 + day};9:30\r\n" for role, text, day in ROWS),
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_the_same_history(tmp_path, memops, name):
    out = tmp_path / "ana.memory.yaml"
    assert memops("convert", saved(tmp_path, name, FORMATS[name]), f"--out={out}")[0] == 0
    assert said(read_case(out)) == TALK


@pytest.mark.parametrize(("export", "mark"), [(chatgpt, "user.json"), (claude, "users.json")])
def test_an_export_is_read_from_its_zip_without_its_uploads(tmp_path, memops, export, mark):
    files = {
        "conversations-000.json": export(),
        mark: {},
        "up/a.json": "{",
        "__MACOSX/._a.json": "",
    }
    status, output = memops("convert", zipped(tmp_path / "a.zip", files), f"--out={tmp_path}/cases")
    assert status == 0
    assert [said(read_case(path)) for path in (tmp_path / "cases").iterdir()] == [TALK]
    assert "replaced by editing or retrying: 1." in output
    assert f"hold no chat log: up/a.json, {mark}." in output


def test_each_export_in_a_folder_is_one_users(tmp_path):
    for name in "ab":
        zipped(tmp_path / f"{name}.zip", {"conversations.json": chatgpt(), "user.json": {}})
    assert [*histories(tmp_path).values()] == [TALK, TALK]


def test_tools_are_kept_on_request_and_never_as_the_user(tmp_path):
    result = message("user", [{"type": "tool_result", "content": "Bees sting."}])
    path = saved(tmp_path, "log.jsonl", [message("user", BEES), result, ASIDES[2]])
    assert [*histories(path).values()] == [[(None, [f"user: {BEES}"])]]
    [[(_, turns)]] = histories(path, keeps_tools=True).values()
    assert turns == [f"user: {BEES}", "tool: Bees sting.", "tool: Bees sting."]


def test_calls_give_each_message_once_whatever_their_window(tmp_path):
    @given(st.lists(st.sampled_from(["yes", "no", "Go on."]), min_size=1), st.integers(0, 5))
    def check(answers, window):
        talk, calls = [], []
        for number, text in enumerate(answers):
            context = talk[max(len(talk) - 2 * window, 0) :]
            call = {"messages": [*context, message("user", text)], "response": NOTED}
            calls += [call | {"at": MARCH_2 + 900 * number + retry} for retry in (0, 5)]
            talk += [message("user", text), message("assistant", NOTED)]
        [sessions] = histories(saved(tmp_path, "log.jsonl", calls)).values()
        turns = [turn for _, each in sessions for turn in each]
        assert turns == [f"{each['role']}: {each['content']}" for each in talk]

    check()


@pytest.mark.parametrize("marks", [{"model": "m"}, {"session_id": "s"}, {}])
def test_a_reply_that_shows_only_in_the_next_request_stays_with_its_question(tmp_path, marks):
    calls = [
        {"messages": [message(*each) for each in asked], "at": MARCH_2 + day * DAY, **marks}
        for day, asked in CALLS
    ]
    expected = [TALK[0], (TALK[1][0], TALK[1][1][:1])]
    assert [*histories(saved(tmp_path, "log.jsonl", calls)).values()] == [expected]


USERS = ["ana", "Ana", "../../etc/passwd", "ben@mail.test", "+14155552671", "CON", "é" * 300]


def test_each_user_has_a_case_under_a_safe_stable_name(project, memops):
    for number, row in enumerate(DATED):
        rows = [row | {"userId": u, "content": f"{n}"} for n, u in enumerate(USERS)]
        saved(project.path, f"logs/{number}/day.jsonl", rows)
    assert memops("convert", "logs", "--out=cases")[0] == 0
    paths = [project.path / "cases" / f"{case_name(user)}.memory.yaml" for user in USERS]
    assert sorted(paths) == sorted((project.path / "cases").iterdir())
    assert case_name("ana") == "ana-cd459debcc"
    assert [path.name.split("-")[0] for path in paths[2:5]] == ["user"] * 3
    for number, path in enumerate(paths):
        turns = [f"user: {number}", f"assistant: {number}"]
        assert said(read_case(path)) == [(day, turns) for day, _ in TALK]

    paths[0].write_text("mine")
    assert memops("convert", "logs", "--out=cases")[0] == 4
    assert paths[0].read_text() == "mine"
    status, output = memops("convert", "logs", "--out=all.memory.yaml")
    assert (status, "Name a folder" in output) == (4, True)
    assert not (project.path / "all.memory.yaml").exists()


def test_a_sample_does_not_depend_on_the_order_of_the_log(tmp_path):
    rows = [message("user", BEES, user=f"u{n}") for n in range(30)]
    three = histories(saved(tmp_path, "a.jsonl", rows), sample=3)
    five = histories(saved(tmp_path, "b.jsonl", rows[::-1]), sample=5)
    assert (len(three), len(five)) == (3, 5)
    assert three.keys() < five.keys()


def test_a_message_with_no_user_joins_its_thread_or_nobody(tmp_path):
    rows = [
        message("user", BEES, user="ana", thread_id=1),
        message("user", OSLO, user="ben", thread_id=2),
        message("assistant", NOTED, thread_id=1),
        message("user", "Who am I?"),
    ]
    log = Log(saved(tmp_path, "log.jsonl", rows))
    assert {case.id: said(case) for case in log.cases()} == {
        case_name("ana"): [(None, TALK[0][1])],
        case_name("ben"): [(None, TALK[1][1][:1])],
    }
    assert "in a log where others have one: 1." in "".join(log.summary())


def test_an_agent_is_no_user_and_nor_is_a_mark_for_no_id(tmp_path):
    rows = [
        message(role, text, sender_id=sender, thread_id=user)
        for user, said in (("ana", BEES), ("ben", OSLO), ("NULL", "Hi"), ("anonymous", "Hello"))
        for role, text, sender in (("user", said, user), ("agent", NOTED, "tom"))
    ]
    rows = [row | {"thread_id": f"of {row['thread_id']}"} for row in rows]
    log = Log(saved(tmp_path, "log.jsonl", rows))
    assert {case.id: said(case) for case in log.cases()} == {
        case_name("ana"): [(None, TALK[0][1])],
        case_name("ben"): [(None, TALK[1][1])],
    }
    assert "others have one: 4." in "".join(log.summary())
    assert "No date was found" in "".join(log.summary())


def test_exports_that_overlap_give_each_message_once(tmp_path):
    rows = [message(role, text, at=MARCH_2 + day * DAY) for role, text, day in ROWS]
    saved(tmp_path, "monday.jsonl", rows[:2])
    saved(tmp_path, "tuesday.jsonl", rows)
    assert [*histories(tmp_path).values()] == [TALK]


def test_users_can_be_told_by_any_key_or_by_their_files(tmp_path):
    for name in ("ana", "ben"):
        saved(tmp_path, f"{name}.jsonl", [row | {"Member No": name} for row in DATED])
    expected = {case_name("ana"): TALK, case_name("ben"): TALK}
    assert histories(tmp_path, user_from="member_no") == expected
    assert histories(tmp_path, user_from="file") == expected
    with pytest.raises(InputError, match="no record has that key"):
        histories(tmp_path, user_from="member")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", [message("user", "Hi", date="01/02/2024")], "record 1: .* more than one day"),
        ("a.jsonl", [DATED[0], message("boss", "Hi")], 'record 2: the role "boss"'),
        ("a.jsonl", [{"messages": DATED}, [message("user", "Hi")]], "record 2: has no date"),
        ("a.jsonl", [message("system", "Hi")], "holds no message. Left out system prompts"),
        ("a.json", '{"data":' * 300 + "1" + "}" * 300, "nested more than 200 deep"),
        ("a.json", "[" * 100_000, "nested more than 200 deep"),
        ("a.csv", "role,content,date\nuser,Hi,45353", "a.csv:2: 45353 is not a time"),
        ("a.zip", "PK", "is not a whole zip"),
        ("a.csv", "user,role,text\n1.2E+17,user,Hi", "a.csv:2: the id 1.2E.17 was rounded"),
        ("a.xlsx", "PK", "Export it as CSV"),
        ("a.txt", "User: Hi", "Paste a transcript"),
    ],
    ids=range(11),
)
def test_a_bad_log_is_refused_with_its_place(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        histories(saved(tmp_path, name, content))


def test_a_dataset_in_the_wrong_form_or_place_is_named_as_such(project, memops):
    saved(project.path, "beam.parquet", "PAR1")
    assert "or its JSON files" in memops("lint", "beam.parquet")[1]
    saved(project.path, "locomo.json", conversations(1, 1))
    assert "is no chat log" in memops("draft", "locomo.json", "--out=out", "--offline")[1]


def test_a_zip_bomb_is_refused_unopened(tmp_path):
    with pytest.raises(InputError, match="500 times its size"):
        histories(zipped(tmp_path / "a.zip", {"a.json": " " * 2**25}))


SHEET = """\
Our questions
User;Question;Expected answer;Ability;Evidence
ana;Where do I live?;Oslo;;
ana;What is my address?;ana@mail.test;;
ana;Which insects do I keep?;Honeybees;;keep bees
ana;Do I have a cat?;;Abstention;
ana;Am I Norwegian?;Probably;;
"""


def test_a_spreadsheet_becomes_questions(project, memops):
    rows = [*DATED, DATED[2] | {"content": "Write to ana@mail.test"}]
    saved(project.path, "log.jsonl", [r | {"user": user} for r in rows for user in ("ana", "ben")])
    saved(project.path, "qa.csv", SHEET)
    assert "--questions=qa.csv" in memops("convert", "qa.csv", "--out=cases")[1]
    status, output = memops("convert", "log.jsonl", "--questions=qa.csv", "--out=cases")
    assert (status, "asks them: 7." in output) == (0, True)
    path = project.path / "cases" / f"{case_name('ana')}.memory.yaml"
    case = read_case(path)
    cited = [[each.turn.id for each in case.load().evidence[q.id]] for q in case.questions]
    assert cited == [["s2t1"], ["s2t3"], ["s1t1"], [], []]
    assert "mail.test" not in path.read_text()
    assert case.questions[1].gold in case.load().sessions[1].turns[2].content
    project.run("--memory-system=oracle").assert_outcomes(passed=3, skipped=2)

    for old, new, cause in [
        ("keep bees", "wasps", "qa.csv:5: no turn"),
        ("ana;Am", "al;Am", ":7:"),
    ]:
        saved(project.path, "qa.csv", SHEET.replace(old, new))
        assert cause in memops("convert", "log.jsonl", "--questions=qa.csv", "--out=more")[1]


def test_a_spreadsheet_adds_to_the_questions_of_a_case(project, memops):
    project.write("old/ana.memory.yaml", CASE)
    saved(project.path, "qa.csv", "Question,Answer\nWhere did I move?,Oslo\n")
    memops("convert", "old/ana.memory.yaml", "--questions=qa.csv", "--out=new")
    project.run("--memory-system=oracle", "--memory-suite=new")
    assert project.outcomes() == dict.fromkeys(["ana/city", "ana/earlier", "ana/q3"], "correct")


def test_each_file_of_undated_messages_is_a_session(tmp_path):
    for name, text in (("a.json", BEES), ("b.json", OSLO)):
        saved(tmp_path, name, [message("user", text), message("assistant", NOTED)])
    assert [*histories(tmp_path).values()] == [[(None, turns) for _, turns in TALK]]


def test_mem0s_results_are_matched_to_their_questions(tmp_path):
    samples = conversations(2, 2)
    samples[1]["qa"].insert(0, samples[1]["qa"][0] | {"category": 5})
    cases = load_suite("", saved(tmp_path, "locomo.json", samples), tmp_path).cases
    results = {
        index: [row | {"response": row["answer"]} for row in sample["qa"] if row["category"] != 5]
        for index, sample in enumerate(samples)
    }
    rows = read_answers(saved(tmp_path, "results.json", results), cases[::-1])
    ids = ["c0_q0", "c0_q1", "c1_q1", "c1_q2"]
    golds = {question.id: question.gold for case in cases for question in case.questions}
    assert {row.question_id: row.text for row in rows} == {each: golds[each] for each in ids}
    with pytest.raises(InputError, match=r"conversation 1: .* is not among the suite's questions"):
        read_answers(tmp_path / "results.json", cases[:1])


def test_conversations_of_one_day_follow_the_direction_of_the_log(tmp_path):
    days = {"third": "20240309", "second": "20240302", "first": "20240302"}
    rows = [{"date": day, "messages": [message("user", text)]} for text, day in days.items()]
    for name, records in {"falling.jsonl": rows, "rising.jsonl": rows[::-1]}.items():
        [history] = histories(saved(tmp_path, name, records)).values()
        assert [turns for _, turns in history] == [[f"user: {text}"] for text in reversed(days)]


def test_numbered_files_are_read_by_their_numbers(tmp_path):
    for number in (1, 2, 10):
        saved(tmp_path, f"app-{number}.jsonl", [message("user", str(number), date="20240302")])
    assert [*histories(tmp_path).values()] == [[("2024-03-02", ["user: 1", "user: 2", "user: 10"])]]


@pytest.mark.parametrize("step", [1, -1])
def test_a_log_whose_direction_cannot_be_told_says_so(tmp_path, step):
    rows = [message(role, text, date="20240302") for role, text, _ in ROWS[::step]]
    log = Log(saved(tmp_path, "log.jsonl", rows))
    assert len([*log.cases()]) == 1
    assert any("newest first" in line for line in log.summary()) == (step == -1)
