"""`memops schema`: the JSON Schema of a case file, for editors."""

import argparse
import json

from pytest_memops._datasets.casefile.schema import json_schema


def declare(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Save it, and name it in a case file: # yaml-language-server: $schema=FILE"


def run(options: argparse.Namespace) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0
