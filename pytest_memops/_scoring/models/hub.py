"""The pinned models, and their files: in MEMOPS_MODEL_DIR, or fetched once from Hugging Face."""

import hashlib
import os
import shutil
import sys
from collections.abc import Mapping
from contextlib import redirect_stderr
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from pytest_memops._util.errors import RunHalted
from pytest_memops._util.files import replacing, shown
from pytest_memops._util.text import one_line

CONFIG, TOKENIZER, WEIGHTS = _FILES = ("config.json", "tokenizer.json", "model.safetensors")
_HUB_WAIT_SECONDS = 15

#: Where a download shows its progress. pytest sets it, since it captures `sys.stderr`.
terminal: TextIO | None = None


@dataclass(frozen=True)
class Model:
    """One revision of a model on the hub."""

    name: str
    revision: str
    multilingual: bool
    megabytes: int
    #: The most tokens that it was trained to read.
    window: int
    #: The SHA-256 of its config, its tokenizer and its weights.
    digests: tuple[str, str, str]


ENGLISH_NLI = Model(
    "cross-encoder/nli-deberta-v3-small",
    "fa2804872c3b4bd748f38c0185cc85775361e735",
    multilingual=False,
    megabytes=576,
    window=512,
    digests=(
        "885d0dceae8fa5c136da9209121ec9eb11160488e840de3bc1f29353674e5712",
        "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
        "ebc79588dd73ccfb6a3f6078519cfbf512c5305384c5ea1845bc71cd32216e86",
    ),
)
ENGLISH_EMBEDDER = Model(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    multilingual=False,
    megabytes=91,
    window=256,
    digests=(
        "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    ),
)
MULTILINGUAL_NLI = Model(
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    multilingual=True,
    megabytes=574,
    window=512,
    digests=(
        "4e4430c95100d613df80fa01276f231931e1b535557cf62fbb3cc50323e50cca",
        "3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810",
        "65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e",
    ),
)
MULTILINGUAL_EMBEDDER = Model(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    multilingual=True,
    megabytes=480,
    window=128,
    digests=(
        "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    ),
)
MODELS = (ENGLISH_NLI, ENGLISH_EMBEDDER, MULTILINGUAL_NLI, MULTILINGUAL_EMBEDDER)


def locate(model: Model, environment: Mapping[str, str]) -> Path:
    """Return a folder that holds the model's pinned files. Raise `RunHalted` if there is none."""
    if chosen := environment.get("MEMOPS_MODEL_DIR"):
        return _find_in(Path(chosen).expanduser().absolute(), model)
    return _fetch(model, environment)


def fill(root: Path, model: Model, environment: Mapping[str, str]) -> Path:
    """Copy the model into a folder that MEMOPS_MODEL_DIR can name, and return its place there."""
    folder = root / model.name
    if _fault(folder, model):
        source = _fetch(model, environment)
        for file in _FILES:
            with replacing(folder / file) as partial:
                shutil.copyfile(source / file, partial)
    return folder


def _find_in(root: Path, model: Model) -> Path:
    owner, name = model.name.split("/")
    snapshots = Path(f"models--{owner}--{name}", "snapshots")
    layouts = [
        root / owner / name,
        root / name,
        *(root / f"{owner}{separator}{name}" for separator in ("--", "__", "_")),
        *sorted((root / snapshots).glob("*")),  # as HF_HUB_CACHE
        *sorted((root / "hub" / snapshots).glob("*")),  # as HF_HOME
    ]
    faults = []
    for folder in (*filter(os.path.isdir, layouts), root):
        fault = _fault(folder, model)
        if not fault:
            return folder
        if folder != root:
            faults.append(f" {fault}")
    raise RunHalted(
        f"MEMOPS_MODEL_DIR: {shown(root)} does not hold the matcher's model {model.name}."
        f"{''.join(faults)} Fill it with `{_command(model)}` on a machine with a network, or unset "
        "the variable. --memory-matcher=verbatim needs no model, but counts only copies."
    )


def _fetch(model: Model, environment: Mapping[str, str]) -> Path:
    """Return the model's place in the Hugging Face cache. Only what is missing is downloaded."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read on import
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(model.name, file, revision=model.revision) for file in _FILES]
    if all(isinstance(path, str) for path in paths):
        folder = Path(str(paths[0])).parent
    else:
        folder = _download(model, environment.get("HF_ENDPOINT"))
    if fault := _fault(folder, model):
        raise RunHalted(f"{fault} Delete {folder.parent.parent}, and it will be downloaded again.")
    return folder


def _download(model: Model, endpoint: str | None) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # One plain request first, since a download retries a hub that is down for minutes.
        url = hf_hub_url(model.name, CONFIG, revision=model.revision, endpoint=endpoint)
        get_hf_file_metadata(url, timeout=_HUB_WAIT_SECONDS)
        with redirect_stderr(terminal or sys.stderr):
            print(f"\nmemops: downloading {model.name} ({model.megabytes} MB).", file=sys.stderr)
            # The library locks each file, so workers take turns.
            for file in _FILES:
                path = hf_hub_download(model.name, file, revision=model.revision, endpoint=endpoint)
    except Exception as error:  # its classes differ between releases of the library
        raise RunHalted(
            f"Cannot download the matcher's model {model.name} ({model.megabytes} MB) from Hugging "
            f"Face: {one_line(str(error), 200).rstrip('.')}. Run once with a network, or run "
            f"`{_command(model)}` on a machine that has one and set MEMOPS_MODEL_DIR to a copy of "
            "DIR. --memory-matcher=verbatim needs no model, but counts only copies."
        ) from error
    return Path(path).parent


def _fault(folder: Path, model: Model) -> str | None:
    """Say why this folder is not the model. Other weights would change scores unseen."""
    for file, digest in zip(_FILES, model.digests, strict=True):
        path = folder / file
        try:
            with path.open("rb") as stream:
                found = hashlib.file_digest(stream, "sha256").hexdigest()
        except OSError as error:
            return f"{shown(path)}: {error.strerror}."
        if found != digest:
            return f"{shown(path)}: is damaged, or is not from revision {model.revision[:7]}."
    return None


def _command(model: Model) -> str:
    if model.multilingual:
        return "memops download DIR --multilingual"
    return "memops download DIR"
