"""Starts and stops the EverOS server that one history has to itself."""

import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

from pytest_memops._core.protocol import LLMConfig
from pytest_memops._systems.adapters.models import embedding_size
from pytest_memops._util.text import one_line

_HOST = Path(__file__).with_name("everos_host.py")


class LocalServer:
    def __init__(self, folder: Path, llm: LLMConfig) -> None:
        root, log_file = folder / "root", folder / "server.log"
        root.mkdir()
        self.token = secrets.token_hex(16)
        for name in ("everos.toml", "ome.toml"):
            (root / name).touch()  # so every setting is the package's default
        with log_file.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", _HOST],  # -P, or our everos.py would shadow the package
                cwd=folder,
                env=_environment(root, llm) | {"MEMOPS_EVEROS_TOKEN": self.token},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,  # Ctrl-C is for pytest, which then closes each instance
            )
        assert self._process.stdout
        if not (port := self._process.stdout.readline().strip()):
            self.stop()
            raise RuntimeError(f"EverOS did not start: {_last_error(log_file)}")
        self.url = f"http://127.0.0.1:{int(port)}"

    def stop(self) -> None:
        with self._process:
            self._process.kill()  # its folder is thrown away, so it has nothing to save


def _environment(root: Path, llm: LLMConfig) -> dict[str, str]:
    """The user's own EVEROS_ settings are left out: they could lead to the user's own index."""
    settings = {
        "ROOT": str(root),
        "MEMORIZE__MODE": "chat",
        "OBSERVABILITY__ENABLED": "false",
        "LLM__MODEL": llm.model,
        "EMBEDDING__MODEL": llm.embedding_model or "",
        "EMBEDDING__DIM": str(embedding_size(llm)),
        # The defaults are less than a call may wait for its turn.
        "LLM__TIMEOUT_SECONDS": "600",
        "EMBEDDING__TIMEOUT_SECONDS": "600",
    }
    for part in ("LLM", "EMBEDDING", "RERANK", "MULTIMODAL"):  # each defaults to some company's API
        settings |= {f"{part}__BASE_URL": llm.base_url, f"{part}__API_KEY": llm.api_key}
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("EVEROS_")
    }
    return inherited | {f"EVEROS_{name}": value for name, value in settings.items()}


def _last_error(log: Path) -> str:
    text = log.read_text(encoding="utf-8", errors="replace")
    starts = [each.start() for each in re.finditer(r"^[\w.]*(Error|Exception): ", text, re.M)]
    return one_line(text[starts[-1] if starts else -300 :])
