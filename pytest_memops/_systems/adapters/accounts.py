"""The addresses and keys of services. They are never options, which reports repeat."""

from collections.abc import Mapping
from pathlib import Path

from pytest_memops._llm.keys import MEMOS_KEY_FILE, Keyring
from pytest_memops._util.environment import project_environment, project_root

_DEFAULT_URLS = {
    "MEMOS": "https://memos.memtensor.cn/api/openmem/v1",
    "EVEROS": "https://api.evermind.ai",
}
_KEY_FILES = {"MEMOS": [MEMOS_KEY_FILE], "EVEROS": []}


def find_account(service: str) -> tuple[str, str]:
    """Return the address in SERVICE_BASE_URL, and the key that goes with it."""
    environment = project_environment()
    url = _url(service, environment)
    if not url.startswith(("http://", "https://")):
        raise ValueError(f"{service}_BASE_URL should look like {_DEFAULT_URLS[service]}.")
    key = service_key(service, environment, project_root())
    if not key:
        in_file = "".join(f", or save it in {file}" for file in _KEY_FILES[service])
        raise ValueError(f"it needs a key for its address. Set {service}_API_KEY{in_file}.")
    return url, key


def service_key(service: str, environment: Mapping[str, str], root: Path) -> str | None:
    keyring = Keyring(environment, root, f"{service}_BASE_URL", _url(service, environment))
    keys = keyring.choose([f"{service}_API_KEY"], _KEY_FILES[service])
    return keys[0].value if keys else None


def _url(service: str, environment: Mapping[str, str]) -> str:
    return environment.get(f"{service}_BASE_URL", _DEFAULT_URLS[service])
