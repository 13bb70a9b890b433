"""Where calls go, and the keys that pay for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from pytest_memops._llm.keys import KEY_FILES, KEY_VARIABLES, Keyring
from pytest_memops._util.errors import InputError
from pytest_memops._util.secrets import add_secrets

# The SDK insists on a key, and a local server takes any.
_NO_KEY = "none"


@dataclass(frozen=True)
class Endpoint:
    """The base URL of an OpenAI-compatible API, and the keys for it."""

    base_url: str = field(repr=False)
    keys: tuple[str, ...] = field(repr=False)
    #: The variable or file that the keys are from, if any was found.
    key_source: str | None = None
    #: What to do if the endpoint takes none of them.
    key_advice: str = ""
    #: It is OpenAI's, or is named by OpenAI's variable, so OpenAI's other variables apply.
    is_openai: bool = False
    organization: str | None = None

    def __post_init__(self) -> None:
        # A remote worker is sent its endpoint, and has none of the variables behind it.
        add_secrets({"KEYS": ",".join(self.keys), "URL": self.base_url})

    @property
    def host(self) -> str:
        """The host and port, without any password, for use in messages."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    def describe(self) -> str:
        key = f"the key from {self.key_source}" if self.key_source else "no key"
        return f"calls go to {self.host}, with {key}"


def find_endpoint(environment: Mapping[str, str], root: Path) -> Endpoint | None:
    for variable in ("LLM_BASE_URL", "OPENAI_BASE_URL"):
        if variable in environment:
            return _endpoint(environment, root, variable, KEY_VARIABLES, KEY_FILES)
    return None


def openai_endpoint(environment: Mapping[str, str], root: Path, url: str) -> Endpoint:
    """Return OpenAI's endpoint with OpenAI's key, whichever other keys are set."""
    environment = {**environment, "OPENAI_BASE_URL": url}
    return _endpoint(environment, root, "OPENAI_BASE_URL", ["OPENAI_API_KEY"], [])


def require_endpoint(environment: Mapping[str, str], root: Path, model: str) -> Endpoint:
    if (endpoint := find_endpoint(environment, root)) is None:
        raise InputError(
            f'the model "{model}" needs an endpoint. Set LLM_BASE_URL or OPENAI_BASE_URL, '
            "for example to https://api.openai.com/v1, and the key in LLM_API_KEY."
        )
    return endpoint


def _endpoint(
    environment: Mapping[str, str],
    root: Path,
    url_variable: str,
    key_variables: Sequence[str],
    key_files: Sequence[str],
) -> Endpoint:
    url = _base_url(url_variable, environment[url_variable])
    keyring = Keyring(environment, root, url_variable, url)
    keys = keyring.choose(key_variables, key_files)
    source = keys[0].source if keys else None
    if source:
        advice = f"No key is left that works: check the key in {source}, and its credit."
    else:
        advice = f"No key was sent: set {url_variable.replace('BASE_URL', 'API_KEY')}."
        if keyring.withheld:
            advice += f" Not sent, as being for another address: {', '.join(keyring.withheld)}."
    is_openai = keyring.is_vendor("OPENAI", environment)
    return Endpoint(
        url,
        tuple(key.value for key in keys) or (_NO_KEY,),
        key_source=source,
        key_advice=advice,
        is_openai=is_openai,
        organization=environment.get("OPENAI_ORGANIZATION") if is_openai else None,
    )


def _base_url(variable: str, typed: str) -> str:
    try:
        url = urlsplit(typed)
        is_web_address = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_web_address = False
    if not is_web_address:
        raise InputError(f"{variable} should look like https://host/v1 or http://127.0.0.1:8080.")
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return url._replace(path=path or "/v1").geturl()
