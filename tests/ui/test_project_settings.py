"""The settings that the Run dialog shows."""

import pytest

from pytest_memops._core.settings import OPTIONS
from pytest_memops._ui.project_settings import project_sources, shown_settings
from pytest_memops._util.errors import InputError

INI = "memory_top_k = 5\nmemory_min =\n  overall=0.5\n  # not this\n  update=1\nmemory_strict = no"
TOML = 'memory_top_k = 5\nmemory_min = ["overall=0.5", "update=1"]\nmemory_strict = false'


def shown(folder):
    return shown_settings(project_sources(folder))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pytest.ini", f"[pytest]\n{INI}"),
        ("tox.ini", f"[pytest]\n{INI}"),
        ("setup.cfg", f"[tool:pytest]\n{INI}"),
        ("pytest.toml", f"[pytest]\n{TOML}"),
        ("pyproject.toml", f"[tool.pytest]\n{TOML}"),
        ("pyproject.toml", f"[tool.pytest.ini_options]\n{TOML}"),
    ],
)
def test_each_file_that_configures_pytest_is_read_from_a_folder_below(project, name, text):
    project.write(name, text)
    below = project.write("app/pyproject.toml", "[tool.ruff]").parent
    assert shown(below) == {"top-k": ["5"], "min": ["overall=0.5", "update=1"]}


def test_every_option_is_shown(project):
    project.ini(*(f"{option.ini_key} = 1" for option in OPTIONS.values()))
    assert shown(project.path).keys() == OPTIONS.keys()


def test_addopts_and_variables_outrank_ini_and_secrets_are_masked(project):
    project.ini(
        "addopts = -q --memory-reader big --memory-diagnose --memory-option=api_key=abc",
        "memory_reader = small\nmemory_judge = small",
        "memory_system = http://ana:hunter2@127.0.0.1:9/?token=0123456789abc",
    )
    project.write(".env", "JUDGE_MODEL=fair")
    assert shown(project.path) == {
        "system": ["http://ana:[key]@127.0.0.1:9/?[key]"],
        "reader": ["big"],
        "judge": ["fair"],
        "diagnose": ["on"],
        "option": ["api_key=[key]"],
    }


@pytest.mark.parametrize("line", ["addopts = --memory-reader", "addopts = 'a", "no value"])
def test_a_broken_file_is_an_error(project, line):
    project.ini(line)
    with pytest.raises(InputError, match=r"addopts|pytest\.ini"):
        shown(project.path)
