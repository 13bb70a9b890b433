"""`hybrid`, the embeddings behind it, and what all three reference systems have in common."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import numpy as np
import pytest
from hypothesis import strategies as st

from builders import rows
from pytest_memops import LLMConfig, Query
from pytest_memops._scoring.evidence import cut_to_context
from pytest_memops._systems.reference import embedding
from pytest_memops._systems.reference.embedding import Embedder
from pytest_memops._systems.reference.hybrid import Hybrid
from pytest_memops._systems.reference.memscenes import MemScenes
from pytest_memops._systems.reference.periods import periods_in
from pytest_memops._util.blob_cache import BlobCache
from reference_kit import Memory, Scribe
from scripted_server import Response, embeddings
from seeded import given

CHORES = ["The bins go out early.", "My printer has jammed again.", "The bus was late today."]
keyless = pytest.mark.parametrize("system", [Hybrid, MemScenes])


@pytest.fixture
def endpoint(server, monkeypatch):
    monkeypatch.setenv("EMBEDDING_MODEL", "tiny")
    server.script = Scribe()
    return LLMConfig(f"{server.url}/v1", "key", "small", "tiny")


def embedded(server):
    return [text for request in server.requests if request.is_embedding for text in request.inputs]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("last March", "2024-03-01", "2024-03-31"),
        ("in December", "2023-12-01", "2023-12-31"),
        ("last June", "2023-06-01", "2023-06-30"),
        ("two weeks ago", "2024-05-26", "2024-06-01"),
        ("a couple of days ago", "2024-06-10", "2024-06-10"),
        ("in the past three months", "2024-03-12", "2024-06-12"),
        ("last weekend", "2024-06-08", "2024-06-09"),
        ("LAST SATURDAY", "2024-06-08", "2024-06-08"),
        ("next week", "2024-06-17", "2024-06-23"),
        ("on 7 May, 2023", "2023-05-07", "2023-05-07"),
        ("October 3rd 2022", "2022-10-03", "2022-10-03"),
        ("from the 3rd to the 9th of April", "2024-04-03", "2024-04-09"),
        ("2021-02-03", "2021-02-03", "2021-02-03"),
        ("during 2022", "2022-01-01", "2022-12-31"),
        ("yesterday", "2024-06-11", "2024-06-11"),
    ],
)
def test_a_phrase_stands_for_its_days(text, first, last):
    wednesday = date(2024, 6, 12)
    assert periods_in(text, wednesday) == [(date.fromisoformat(first), date.fromisoformat(last))]


@pytest.mark.parametrize("text", ["this may help", "on 31 February", "we march on", "in 3000 days"])
def test_other_phrases_stand_for_none(text):
    assert periods_in(text, date(2024, 6, 12)) == []


@given(st.dates(), st.sampled_from(["999 years ago", "next year", "on 29 Feb", "last Monday"]))
def test_no_date_is_out_of_range(today, text):
    assert all(first <= last for first, last in periods_in(text, today))


@pytest.mark.parametrize(
    ("signal", "question", "wanted"),
    [
        ("dense", "Which pet do I own?", "spaniel"),
        ("bm25", "Which was the Zorvex one?", "Zorvex"),
        ("time", "Which film did I see last March?", "Harbour"),
    ],
)
def test_each_signal_finds_what_the_others_miss(signal, question, wanted):
    def best(**options):
        memory = Memory(Hybrid, **options)
        memory.tell("We adopted a spaniel puppy.", at="2024-01-05")
        memory.tell(("assistant", "Try the Zorvex kettle."), at="2024-02-05")
        memory.tell("Tonight we went out to Harbour Lights, a film.", at="2024-03-15")
        memory.tell("I did see a film.", at="2024-05-05")
        memory.tell(*CHORES, at="2024-06-06")
        return memory.search(question, k=1)[0].text

    assert wanted in best(without="dense" if signal == "bm25" else "")
    assert wanted not in best(without=signal)


@keyless
@pytest.mark.parametrize(("k", "budget"), [(1, 4000), (3, 40), (20, 100)])
def test_recalls_fit_the_context_and_quote_what_they_cite(system, k, budget):
    memory = Memory(system)
    for day in range(1, 9):
        memory.tell(
            *CHORES, f"I fly kite {day} tomorrow.", ("assistant", "Enjoy!"), at=f"2024-05-0{day}"
        )
    recalls = memory.search("Which kite?", k=k, budget=budget)
    assert cut_to_context(recalls, Query("", k=k, budget=budget)) == recalls
    assert "kite" in recalls[0].text
    assert all(memory.turns[source] in each.text for each in recalls for source in each.sources)


@keyless
def test_a_fact_deep_in_a_pasted_document_is_found(system):
    memory = Memory(system)
    filler = "The committee noted the report. " * 700
    memory.tell(f"{filler}The vault opens with quillby. {filler}")
    assert "quillby" in memory.search("What opens the vault?", budget=1200)[0].text


def test_a_second_run_computes_no_embedding(project, server, endpoint, tmp_path):
    arguments = "--memory-system=hybrid", "--memory-llm=small", project.suite(rows(4))
    assert project.run(*arguments, "-n2").ret == 0
    assert "Locker q3 opens with wq3w." in embedded(server)
    server.requests.clear()
    project.run(*arguments)
    assert (embedded(server), project.overall()["correct"]) == ([], 4)
    # Nor is that the doing of the run's cache of calls.
    project.run(*arguments, "--memory-no-cache")
    assert set(embedded(server)) == {"Which model is this?"}


def test_a_second_run_does_not_even_load_the_local_model(monkeypatch):
    def results():
        memory = Memory(Hybrid)
        memory.tell(*CHORES)
        return memory.search("What broke?")

    first = results()
    monkeypatch.setattr(embedding, "_model", pytest.fail)
    assert results() == first


def test_a_vector_depends_on_neither_its_batch_nor_the_cache(monkeypatch, tmp_path):
    among_others = Embedder({}, None).embed(["A far longer sentence. " * 20, *CHORES])[1]
    cached = Embedder({}, None).embed(CHORES[:1])[0]
    monkeypatch.setenv("MEMOPS_CACHE_DIR", str(tmp_path / "other"))
    alone = Embedder({}, None).embed(CHORES[:1])[0]
    assert among_others.tobytes() == cached.tobytes() == alone.tobytes()


def test_texts_go_in_batches_and_each_only_once(server, endpoint):
    Embedder({}, endpoint).embed([f"text {n % 100}" for n in range(300)])
    assert [len(request.inputs) for request in server.requests] == [1, 64, 36]


def test_another_model_of_the_same_name_shares_no_vector(server, endpoint):
    Embedder({}, endpoint).embed(CHORES)
    server.embed = lambda request: embeddings(request, dimensions=32)
    assert len(Embedder({}, endpoint).embed(CHORES)[0]) == 32


@pytest.mark.parametrize("data", [[], [{"index": 0, "embedding": [None, 1.0]}]])
def test_a_bad_vector_is_an_error(server, endpoint, data):
    server.embed = lambda request: Response(200, {"data": data})
    with pytest.raises(ValueError, match=r"one vector of numbers|No embedding data"):
        Embedder({}, endpoint).embed(CHORES)


def test_threads_share_the_cache(server, endpoint):
    texts = [f"text {n}" for n in range(200)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda n: Embedder({}, endpoint).embed(texts[n:]), range(8)))
    assert all(np.array_equal(own, results[0][n:]) for n, own in enumerate(results))
    server.requests.clear()
    Embedder({}, endpoint).embed(texts)
    assert embedded(server) == ["Which model is this?"]


def test_a_kill_leaves_the_cache_whole(tmp_path):
    writer = f"""if True:
        import itertools, pathlib
        from pytest_memops._util.blob_cache import BlobCache
        store = BlobCache(pathlib.Path({str(tmp_path)!r}, 'embeddings-v3.sqlite'))
        for batch in itertools.count():
            store.put("m", {{f"{{batch}} {{n}}": bytes(768) for n in range(64)}})
            print(flush=True)
    """
    with subprocess.Popen([sys.executable, "-c", writer], stdout=subprocess.PIPE) as process:
        process.stdout.read(20)
        process.kill()
    with closing(sqlite3.connect(tmp_path / "embeddings-v3.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        (count,) = database.execute("SELECT count(*) FROM blobs").fetchone()
    assert count >= 20 * 64
    assert count % 64 == 0


def test_the_cache_is_where_the_projects_env_file_says(project, endpoint, monkeypatch):
    monkeypatch.delenv("MEMOPS_CACHE_DIR")
    project.ini()
    project.write(".env", f"MEMOPS_CACHE_DIR={project.path / 'chosen'}")
    monkeypatch.chdir(project.pytester.mkdir("below"))
    Embedder({}, endpoint).embed(CHORES)
    assert (project.path / "chosen/embeddings-v3.sqlite").exists()


def test_a_damaged_vector_is_a_miss_and_is_replaced(tmp_path):
    store = BlobCache(tmp_path / "embeddings-v3.sqlite")
    store.put("m", {"a": b"1234", "b": b"5678"})
    with closing(sqlite3.connect(tmp_path / "embeddings-v3.sqlite")) as database, database:
        database.execute("UPDATE blobs SET value = zeroblob(8) WHERE rowid = 1")
    assert store.get("m", "ab") == {"b": b"5678"}
    store.put("m", {"a": b"1234"})
    assert store.get("m", "a") == {"a": b"1234"}


def test_a_ruined_cache_is_only_a_miss(endpoint, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/embeddings-v3.sqlite").write_text("not a database, " * 100)
    assert len(Embedder({}, endpoint).embed(CHORES)) == 3


@pytest.mark.parametrize(
    ("system", "option", "message"),
    [
        ("memscenes", "without=scene", 'no step called "scene". Did you mean "scenes"?'),
        ("memscenes", "scenes=off", "write without=STEP"),
        ("memscenes", "withot=scenes", "write without=STEP"),
        ("hybrid", "without=profile", "Its steps are bm25, dense, time."),
        ("hybrid", "without=bm25,dense", "needs bm25 or dense"),
        ("hybrid", "embedder=big", 'embedder is "auto" or "local", not "big".'),
        ("memscenes", "scene_similarity=70", 'is a number from 0 to 1, not "70".'),
        ("memscenes", "scene_days=nan", "scene_days is a number"),
        ("facts", "embedder=local", "needs a model. Set LLM_BASE_URL"),
    ],
)
def test_a_bad_setup_is_refused(project, system, option, message):
    assert message in project.refuses(f"--memory-system={system}", f"--memory-option={option}")


def test_a_missing_package_is_named(project, monkeypatch):
    monkeypatch.setattr(embedding, "find_spec", lambda name: None)
    assert "pip install fastembed" in project.refuses("--memory-system=hybrid")


QUICK_CHECKS = "found or isolated or turns or huge-turn or non-english or undated or forgetting"


def test_all_three_pass_the_conformance_checks(project, endpoint):
    systems = "--memory-system=hybrid,facts,memscenes"
    assert project.run("--memory-check", systems, "--memory-llm=small", "-k", QUICK_CHECKS).ret == 0


def test_the_keyless_ones_conform_and_beat_rag_on_time_bounded_states(project):
    def run(*arguments):
        return project.pytester.runpytest_subprocess(*arguments)

    assert run("--memory-check", "--memory-system=hybrid,memscenes", "-k", QUICK_CHECKS).ret == 0
    result = run("--memory-system=rag,hybrid,memscenes,oracle", "--memory-suite=time-bounded")
    correct = {each["system"]: each["overall"]["correct"] for each in project.report()["runs"]}
    assert correct["rag"] < correct["hybrid"] < correct["memscenes"] <= correct["oracle"] == 18
    result.stdout.fnmatch_lines(["memscenes: llm: none, *; embedder: Xenova/all-MiniLM-L6-v2."])


def test_both_beat_rag_on_a_locomo_conversation(project, data):
    suite = project.suite(json.loads((data / "locomo/locomo10.json").read_bytes())[1:2])
    project.pytester.runpytest_subprocess("--memory-system=rag,hybrid,memscenes", suite)
    scores = {each["system"]: each["overall"]["accuracy"] for each in project.report()["runs"]}
    assert min(scores["hybrid"], scores["memscenes"]) > max(scores["rag"], 0.8)
