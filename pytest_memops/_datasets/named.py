"""Suites that go by a name: those that are bundled, and public ones that are fetched once."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json

from pytest_memops._datasets.formats import beam
from pytest_memops._util.environment import cache_folder
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import replacing
from pytest_memops._util.text import one_line

STARTER = "starter"

_HUB, _GITHUB = "https://huggingface.co", "https://raw.githubusercontent.com"
_PACKAGE = Path(__file__).parent.parent


class _Public(NamedTuple):
    credit: str
    repository: str
    #: The first is the one to open. For BEAM it is a folder, of this many conversations.
    files: tuple[str, ...]
    is_on_hub: bool = True
    conversations: int = 0

    def url(self, file: str, environment: Mapping[str, str]) -> str:
        if self.is_on_hub:
            return f"{_hub(environment)}/datasets/{self.repository}/resolve/main/{file}"
        host = environment.get("MEMOPS_GITHUB_ENDPOINT", _GITHUB).rstrip("/")
        return f"{host}/{self.repository}/main/{file}"


PUBLIC = {
    **{
        f"longmemeval-{size}": _Public(
            "LongMemEval, by Wu et al., MIT licence",
            "xiaowu0162/longmemeval-cleaned",
            (f"longmemeval_{file}.json",),
        )
        for size, file in (("oracle", "oracle"), ("s", "s_cleaned"), ("m", "m_cleaned"))
    },
    "locomo": _Public(
        "LoCoMo, by Maharana et al., licence CC BY-NC 4.0: no commercial use",
        "snap-research/locomo",
        ("data/locomo10.json",),
        is_on_hub=False,
    ),
    **{
        f"personamem-{size.lower()}": _Public(
            "PersonaMem, by Jiang et al., MIT licence",
            "bowen-upenn/PersonaMem-v1",
            (f"questions_{size}.csv", f"shared_contexts_{size}.jsonl"),
        )
        for size in ("32k", "128k", "1M")
    },
    **{
        f"halumem-{size.lower()}": _Public(
            "HaluMem, by MemTensor, licence CC BY-NC-ND 4.0: no commercial use or derivatives",
            "IAAR-Shanghai/HaluMem",
            (f"HaluMem-{size}.jsonl",),
        )
        for size in ("Medium", "Long")
    },
    **{
        f"beam-{size.lower()}": _Public(
            "BEAM, by Tavakoli et al., licence CC BY-SA 4.0",
            "mohammadtavakoli78/BEAM",
            (f"chats/{size}",),
            is_on_hub=False,
            conversations=conversations,
        )
        for size, conversations in (("100K", 20), ("500K", 35), ("1M", 35), ("10M", 10))
    },
}


def starter_folder() -> Path:
    # A wheel carries the cases inside the package; a checkout keeps them beside it.
    return _PACKAGE / "_starter" if (_PACKAGE / "_starter").is_dir() else _PACKAGE.parent / "cases"


BUNDLED = {STARTER: starter_folder(), "time-bounded": _PACKAGE / "_bundled" / "time-bounded"}
NAMES = [*BUNDLED, *PUBLIC]


def fetch(name: str, environment: Mapping[str, str]) -> Path:
    """Return the suite's path, after a download if need be."""
    if name in BUNDLED:
        return BUNDLED[name]
    dataset = PUBLIC[name]
    if dataset.conversations:
        return _fetch_beam(name, dataset, environment)
    names = [Path(file).name for file in dataset.files]
    for found in _under_data_root(names[0], environment):
        if all(found.with_name(each).is_file() for each in names):
            return found
    folder = cache_folder(environment) / "datasets"
    missing = [file for file in dataset.files if not (folder / Path(file).name).is_file()]
    if missing:
        print(f"memops: downloading {dataset.credit}", file=sys.stderr)
    try:
        for file in missing:
            _download(dataset, file, folder, environment)
    except Exception as error:  # noqa: BLE001 - the hub's client has no one base class
        urls = " and ".join(dataset.url(file, environment) for file in missing)
        raise _unavailable(name, error, urls, folder) from None
    return folder / names[0]


def _fetch_beam(name: str, dataset: _Public, environment: Mapping[str, str]) -> Path:
    """Return the folder of one size. A download that broke off goes on where it stopped."""
    import httpx

    (size,) = dataset.files
    for found in _under_data_root(Path(size).name, environment):
        if beam.conversations_in(found):
            return found
    folder = cache_folder(environment) / "datasets" / Path(size).name
    numbers = map(str, range(1, dataset.conversations + 1))
    missing = [number for number in numbers if not (folder / number / beam.QUESTIONS).is_file()]
    if missing:
        print(f"memops: downloading {dataset.credit}", file=sys.stderr)

    def download(file: str) -> None:
        _download(dataset, f"{size}/{file}", (folder / file).parent, environment)

    truncated, whole = beam.CHATS
    try:
        for number in missing:
            try:
                download(f"{number}/{truncated}")
            except httpx.HTTPStatusError as error:
                if error.response.status_code != httpx.codes.NOT_FOUND:
                    raise
                download(f"{number}/{whole}")
            download(f"{number}/{beam.QUESTIONS}")  # last, since it marks the conversation whole
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        source = f"the folder {size} of https://github.com/{dataset.repository}"
        raise _unavailable(name, error, source, folder.parent) from None
    return folder


def _under_data_root(name: str, environment: Mapping[str, str]) -> list[Path]:
    root = environment.get("STREAMING_DATA_ROOT")
    return sorted(Path(root).expanduser().absolute().rglob(name)) if root else []


def _unavailable(name: str, error: Exception, source: str, folder: Path) -> InputError:
    return InputError(
        f"{name} cannot be downloaded ({one_line(str(error), 120) or type(error).__name__}). "
        f"Get {source}, and put it in {folder} or under STREAMING_DATA_ROOT. {PUBLIC[name].credit}."
    )


def _hub(environment: Mapping[str, str]) -> str:
    return environment.get("HF_ENDPOINT", _HUB).rstrip("/")


def _download(dataset: _Public, file: str, folder: Path, environment: Mapping[str, str]) -> None:
    """Download a file, which appears under its name only once it is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    if dataset.is_on_hub:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download

        hub = _hub(environment)
        hf_hub_download(
            dataset.repository, file, repo_type="dataset", local_dir=folder, endpoint=hub
        )
        return
    import httpx
    from tqdm import tqdm

    url = dataset.url(file, environment)
    with httpx.stream("GET", url, follow_redirects=True, timeout=30) as response:
        response.raise_for_status()
        with replacing(folder / Path(file).name) as partial:
            with partial.open("wb") as out, tqdm(desc=file, unit="B", unit_scale=True) as progress:
                for chunk in response.iter_bytes():
                    progress.update(out.write(chunk))
            from_json(partial.read_bytes())  # a web page, or half of the file, is not kept
