"""Suites that go by a name: those that are bundled, and public ones that are fetched once."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json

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
    #: The first is the one to open.
    files: tuple[str, ...]
    is_on_hub: bool = True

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
    names = [Path(file).name for file in dataset.files]
    if root := environment.get("STREAMING_DATA_ROOT"):
        for found in sorted(Path(root).expanduser().absolute().rglob(names[0])):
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
        raise InputError(
            f"{name} cannot be downloaded ({one_line(str(error), 120) or type(error).__name__}). "
            f"Get {urls}, and put it in {folder} or under STREAMING_DATA_ROOT. {dataset.credit}."
        ) from None
    return folder / names[0]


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
