"""Public datasets by name, from a stand-in for their hosts on 127.0.0.1."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import beam_builders
from builders import conversations, rows
from lifecycle_builders import CONTEXT, as_csv, personamem_rows
from pytest_memops._datasets.named import PUBLIC

ORACLE = "/datasets/xiaowu0162/longmemeval-cleaned/resolve/main/longmemeval_oracle.json"
LOCOMO = "/snap-research/locomo/main/data/locomo10.json"
FILES = {ORACLE: json.dumps(rows(2)).encode(), LOCOMO: json.dumps(conversations(1, 2)).encode()}


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        content = self.server.files.get(self.path, b"")
        self.send_response(200 if content else 404)
        self.send_header("Content-Length", len(content))
        self.send_header("ETag", hashlib.sha1(content).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()
        return content

    def do_GET(self):
        self.server.downloads.append(self.path)
        self.wfile.write(self.do_HEAD()[: self.server.cut_at])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def host(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as host:
        host.files, host.downloads, host.cut_at = dict(FILES), [], None
        for variable in ("HF_ENDPOINT", "MEMOPS_GITHUB_ENDPOINT"):
            monkeypatch.setenv(variable, f"http://127.0.0.1:{host.server_port}")
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        yield host
        host.shutdown()


def run(project, name):
    return project.pytester.runpytest_subprocess("--memory-system=rag", f"--memory-suite={name}")


@pytest.mark.parametrize(
    ("name", "path", "licence"),
    [("longmemeval-oracle", ORACLE, "MIT licence"), ("LoCoMo", LOCOMO, "CC BY-NC 4.0")],
)
def test_it_is_downloaded_once_and_its_licence_shown(project, host, name, path, licence):
    first, second = run(project, name), run(project, name)
    second.assert_outcomes(passed=2)
    assert host.downloads.count(path) == 1
    assert licence in first.stderr.str()
    assert licence in second.stdout.str()
    assert project.report()["runs"][0]["suite"] == name.lower()


def test_without_a_download_the_message_says_what_to_put_where(project, host, memops, tmp_path):
    host.files.clear()
    status, printed = memops("lint", "longmemeval-oracle")
    folder = tmp_path / "cache" / "datasets"
    assert status == 4
    assert f"{ORACLE}, and put it in {folder} " in printed
    (folder / "longmemeval_oracle.json").write_bytes(FILES[ORACLE])
    assert memops("lint", "longmemeval-oracle")[0] == 0


def test_a_download_that_broke_off_is_not_kept(project, host, memops):
    host.cut_at = 50
    assert memops("lint", "locomo")[0] == 4
    host.cut_at = None
    assert memops("lint", "locomo")[0] == 0


def test_the_data_root_and_a_local_folder_come_first(project, host, memops, monkeypatch):
    project.write("data/deep/locomo10.json", conversations(1, 3))
    monkeypatch.setenv("STREAMING_DATA_ROOT", "data")
    assert "3 questions" in memops("lint", "locomo")[1]
    project.write("locomo/mine.json", conversations(1, 4))
    assert "4 questions" in memops("lint", "locomo")[1]
    assert not host.downloads


def test_personamem_comes_from_its_first_version_unless_a_copy_is_there(
    project, host, memops, tmp_path
):
    repository = "/datasets/bowen-upenn/PersonaMem-v1/resolve/main"
    host.files[f"{repository}/shared_contexts_32k.jsonl"] = json.dumps({"ana": CONTEXT}).encode()
    folder = tmp_path / "cache" / "datasets"
    folder.mkdir(parents=True)
    (folder / "questions_32k.csv").write_bytes(as_csv(personamem_rows()).encode())
    assert "2 questions" in memops("lint", "personamem-32k")[1]
    assert host.downloads == [f"{repository}/shared_contexts_32k.jsonl"]


def test_a_download_of_beam_goes_on_where_it_broke_off(project, host, memops, monkeypatch):
    monkeypatch.setitem(PUBLIC, "beam-100k", PUBLIC["beam-100k"]._replace(conversations=2))
    size = "/mohammadtavakoli78/BEAM/main/chats/100K"
    chat, questions = json.dumps(beam_builders.chat()), json.dumps(beam_builders.questions())
    for number in (1, 2):
        name = "chat_trunecated.json" if number % 2 else "chat.json"
        host.files[f"{size}/{number}/{name}"] = chat.encode()
        host.files[f"{size}/{number}/{beam_builders.QUESTIONS}"] = questions.encode()
    held_back = host.files.pop(f"{size}/2/chat.json")
    status, printed = memops("lint", "beam-100k")
    assert status == 4
    assert "Get the folder chats/100K of" in printed
    host.files[f"{size}/2/chat.json"] = held_back
    host.downloads.clear()
    assert "8 questions" in memops("lint", "BEAM-100K")[1]
    assert all(path.startswith(f"{size}/2/") for path in host.downloads)


def test_beam_is_found_under_the_data_root(project, host, memops, monkeypatch):
    beam_builders.write_conversation(project, "data/BEAM/chats/1M/1")
    project.write("data/BEAM/a_result/1M/1/scores.json", {})
    monkeypatch.setenv("STREAMING_DATA_ROOT", "data")
    assert "4 questions" in memops("lint", "beam-1m")[1]
    assert not host.downloads
