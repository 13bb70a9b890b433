"""The local models. benchmarks/model_reference.py records what transformers gives."""

import hashlib
import json
import os
import socket
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

from pytest_memops._scoring.models import embed, entailment, hub
from pytest_memops._util.blob_cache import BlobCache
from pytest_memops._util.errors import RunHalted

LINES = Path(__file__).with_name("model_reference.jsonl").read_text("utf-8").splitlines()
REFERENCE = [json.loads(line) for line in LINES]
PAIRS = [(premise * times, claim) for premise, claim, times in (row["pair"] for row in REFERENCE)]

FILES = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": b"weights"}
DIGESTS = tuple(hashlib.sha256(content).hexdigest() for content in FILES.values())
TINY = hub.Model("maker/tiny", "a" * 40, False, megabytes=1, window=8, digests=DIGESTS)

LANGUAGES = pytest.mark.parametrize("language", ["english", "multilingual"])


@pytest.fixture
def empty_hub_cache(monkeypatch, tmp_path):
    monkeypatch.delenv("MEMOPS_MODEL_DIR", raising=False)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    return tmp_path / "hub"


@pytest.fixture
def fake_hub(monkeypatch, empty_hub_cache):
    """Serves TINY at its revision, and gives the list of requests."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append((self.command, self.path))
            name = self.path.removeprefix(f"/{TINY.name}/resolve/{TINY.revision}/")
            content = FILES.get(name, b"")
            self.send_response(200 if content else 404)
            self.send_header("X-Repo-Commit", TINY.revision)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(hub, "MODELS", [TINY])
        yield requests
        server.shutdown()


def write_tiny(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    return folder


@LANGUAGES
def test_probabilities_are_those_of_transformers(language):
    found = entailment(PAIRS, multilingual=language == "multilingual")
    np.testing.assert_allclose(found, [row[language] for row in REFERENCE], atol=0.002)


@LANGUAGES
def test_vectors_are_those_of_transformers(language):
    found = embed([premise for premise, _ in PAIRS], multilingual=language == "multilingual")
    expected = [row[f"{language}_vector"] for row in REFERENCE]
    np.testing.assert_allclose(found[:, ::32], expected, atol=0.0003)
    np.testing.assert_allclose(np.linalg.norm(found, axis=1), 1, atol=0.001)


def test_a_result_depends_on_neither_batch_nor_thread(monkeypatch, tmp_path):
    pairs = PAIRS[:10]
    together = entailment(pairs)
    monkeypatch.setenv("MEMOPS_CACHE_DIR", str(tmp_path / "another"))
    with ThreadPoolExecutor(5) as pool:
        apart = list(pool.map(lambda pair: entailment([pair, pairs[0]])[0], pairs))
    np.testing.assert_allclose(apart, together, atol=0.0011)


def test_any_text_has_a_result():
    texts = ["", " \n", "half \ud83d", "\0", "[SEP] [CLS]"]
    found = entailment([(text, text) for text in texts] + [("word " * 10**6, "字" * 10**6)])
    np.testing.assert_allclose(np.sum(found, axis=1), 1, atol=0.003)
    vectors = embed([*texts, "word " * 10**6])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=0.001)


def test_no_input_needs_no_model(monkeypatch, tmp_path):
    monkeypatch.setenv("MEMOPS_MODEL_DIR", str(tmp_path))
    assert entailment([]) == []
    assert embed([]).shape == (0, 384)


def test_a_second_run_loads_no_model_and_the_cache_holds_no_text(monkeypatch, tmp_path):
    first = [entailment(PAIRS[:2]), embed(["Ana moved to Oslo"]).tolist()]
    monkeypatch.setenv("MEMOPS_MODEL_DIR", str(tmp_path / "nothing"))
    script = f"""if True:
        import json, sys
        from pytest_memops._scoring.models import embed, entailment
        print(json.dumps([entailment({PAIRS[:2]}), embed(["Ana moved to Oslo"]).tolist()]))
        assert not {{"tokenizers", "huggingface_hub"}} & set(sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == (
        json.dumps(first) + "\n"
    )
    stored = b"".join(path.read_bytes() for path in (tmp_path / "cache").iterdir())
    assert stored
    assert b"Oslo" not in stored
    with pytest.raises(RunHalted):
        entailment(PAIRS[:2], multilingual=True)


@pytest.mark.parametrize("damage", ["zeroblob(9)", "''", "7", "substr(value, 2)"])
def test_a_damaged_entry_is_a_miss(tmp_path, damage):
    cache = BlobCache(tmp_path / "cache.sqlite")
    cache.put("model", {"text": b"value"})
    assert cache.get("model", ["text", "other"]) == {"text": b"value"}
    with closing(sqlite3.connect(tmp_path / "cache.sqlite")) as database, database:
        database.execute(f"UPDATE blobs SET value = {damage}")
    assert cache.get("model", ["text"]) == {}


@pytest.mark.parametrize("place", ["junk", "junk/below"])
def test_a_cache_that_cannot_be_opened_is_a_miss(tmp_path, place):
    (tmp_path / "junk").write_bytes(b"not a database" * 100)
    cache = BlobCache(tmp_path / place)
    cache.put("model", {"text": b"value"})
    assert cache.get("model", ["text"]) == {}


def test_a_hub_that_is_down_halts_every_caller_with_the_mend(monkeypatch, empty_hub_cache):
    with socket.socket() as refusing, ThreadPoolExecutor(4) as pool:
        refusing.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{refusing.getsockname()[1]}")
        errors = [call.exception() for call in [pool.submit(entailment, [pair]) for pair in PAIRS]]
    for error in errors:
        assert isinstance(error, RunHalted)
        for part in (hub.ENGLISH_NLI.name, "memops download DIR", "MEMOPS_MODEL_DIR", "verbatim"):
            assert part in str(error)


def test_each_file_is_downloaded_once(fake_hub, memops):
    with ThreadPoolExecutor(4) as pool:
        assert len({*pool.map(hub.locate, [TINY] * 4, [os.environ] * 4)}) == 1
    assert len([path for method, path in fake_hub if method == "GET" and "resolve" in path]) == 3
    fake_hub.clear()
    assert memops("download")[0] == 0
    assert fake_hub == []


def test_download_fills_and_mends_a_folder(fake_hub, memops, tmp_path):
    environment = {"MEMOPS_MODEL_DIR": str(tmp_path / "models")}
    assert memops("download", tmp_path / "models")[0] == 0
    weights = hub.locate(TINY, environment) / hub.WEIGHTS
    weights.write_bytes(b"other weights")
    with pytest.raises(RunHalted, match=r"model\.safetensors: is damaged.*memops download DIR"):
        hub.locate(TINY, environment)
    assert memops("download", tmp_path / "models")[0] == 0
    assert weights.read_bytes() == b"weights"


def test_damage_in_the_hub_cache_is_named(empty_hub_cache):
    folder = write_tiny(empty_hub_cache / "models--maker--tiny/snapshots" / TINY.revision)
    (folder / hub.TOKENIZER).write_bytes(b"")
    with pytest.raises(RunHalted, match=r"tokenizer\.json: is damaged.*Delete .*maker--tiny,"):
        hub.locate(TINY, {})


@pytest.mark.parametrize(
    "layout",
    [
        ".",
        "tiny",
        "maker/tiny",
        "maker--tiny",
        "maker_tiny",
        "models--maker--tiny/snapshots/any",
        "hub/models--maker--tiny/snapshots/any",
    ],
)
def test_model_dir_may_have_any_usual_layout(tmp_path, layout):
    folder = write_tiny(tmp_path / layout)
    assert hub.locate(TINY, {"MEMOPS_MODEL_DIR": str(tmp_path)}) == folder


def test_model_dir_is_used_in_place_of_the_hub(monkeypatch, tmp_path, request):
    models = tmp_path / "models"
    models.mkdir()
    (models / "all-MiniLM-L6-v2").symlink_to(hub.locate(hub.ENGLISH_EMBEDDER, {}))
    requests = request.getfixturevalue("fake_hub")
    monkeypatch.setenv("MEMOPS_MODEL_DIR", str(models))
    found = embed([PAIRS[0][0]])[0, ::32]
    np.testing.assert_allclose(found, REFERENCE[0]["english_vector"], atol=0.0003)
    with pytest.raises(RunHalted, match=r"MEMOPS_MODEL_DIR: .* does not hold .*nli-deberta"):
        entailment(PAIRS[:1])
    assert requests == []
