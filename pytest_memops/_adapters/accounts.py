"""The addresses and keys of services. They are never options, which reports repeat."""

from pytest_memops._llm.endpoint import keys_in
from pytest_memops._systems.project import project_environment, project_root


def find_account(prefix: str, default_url: str, key_file: str | None = None) -> tuple[str, str]:
    """The address in PREFIX_BASE_URL, and the key in PREFIX_API_KEY or in the project's file."""
    root, environment = project_root(), project_environment()
    key = environment.get(f"{prefix}_API_KEY")
    if not key and key_file and (root / key_file).is_file():
        key = next(iter(keys_in(root / key_file)), None)
    if not key:
        in_file = f", or save it in {key_file}" if key_file else ""
        raise ValueError(f"it needs a key. Set {prefix}_API_KEY{in_file}.")
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise ValueError(f"{prefix}_API_KEY holds a character that no key has. Copy it again.")
    url = environment.get(f"{prefix}_BASE_URL", default_url)
    if not url.startswith(("http://", "https://")):
        raise ValueError(f"{prefix}_BASE_URL should look like {default_url}.")
    return url, key
