"""`memops download`: the default matcher's models, for a machine with no network."""

import argparse
from pathlib import Path

from pytest_memops._scoring.models import hub
from pytest_memops._util.environment import project_environment
from pytest_memops._util.files import shown


def declare_download(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A run reads the folder that MEMOPS_MODEL_DIR names, and then needs no network."
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        help="the folder to fill (default: MEMOPS_MODEL_DIR, or else the Hugging Face cache)",
    )
    parser.add_argument(
        "--multilingual", action="store_true", help="add the models for other languages"
    )


def run_download(options: argparse.Namespace) -> int:
    environment = project_environment()
    folder = options.folder or environment.get("MEMOPS_MODEL_DIR")
    for model in hub.MODELS:
        if model.multilingual and not options.multilingual:
            continue
        if folder:
            place = hub.fill(Path(folder).expanduser(), model, environment)
        else:
            place = hub.locate(model, environment)
        print(f"{model.name}: {shown(place)}")
    return 0
