"""Refuses a setting in a file that would keep the gates from running, run after run."""

import pytest

from pytest_memops._gates.policy import Policy
from pytest_memops._plugin import options
from pytest_memops._plugin.sources import Sources
from pytest_memops._util.errors import InputError

#: With any of these, no gate is applied, or the baseline follows the system down.
_SWITCHES = ("no-gates", "update-baseline", "accept-collapse", "dry-run", "shard", "check")
#: pytest's own options that run no test, by their destinations.
_RUN_NOTHING = {
    "collectonly": "--collect-only",
    "setuponly": "--setup-only",
    "setupplan": "--setup-plan",
    "showfixtures": "--fixtures",
    "show_fixtures_per_test": "--fixtures-per-test",
    "cacheshow": "--cache-show",
}
_DESELECT = {"keyword": "-k", "markexpr": "-m", "deselect": "--deselect"}


def refuse_switches(sources: Sources, policy: Policy) -> None:
    if not (policy.limits or policy.baseline):
        return
    if sources.is_typed("no-gates") and not policy.update_baseline:
        return
    for name in _SWITCHES:
        if sources.is_set(name) and not sources.is_typed(name):
            flag = f"--memory-{name}"
            setting = (
                f"{flag} in addopts" if sources.is_option(name) else options.BY_NAME[name].dest
            )
            raise refusal(sources, setting, f"type {flag} when you want it")
    for dest, flag in _RUN_NOTHING.items():
        if getattr(sources.addopts, dest, None) and not getattr(sources.command_line, dest):
            raise refusal(sources, f"{flag} in addopts", f"type {flag} when you want it")


def selection_in_file(
    config: pytest.Config, sources: Sources, *, collected: int, selected: int
) -> str | None:
    """Return the setting in a file that has left questions out, if the user has not chosen."""
    typed = sources.command_line
    if any(getattr(typed, dest, None) for dest in (*_DESELECT, "lf", "stepwise")):
        return None
    here = config.invocation_params.dir
    if selected < collected and all((here / path).is_dir() for path in typed.file_or_dir):
        for dest, flag in _DESELECT.items():
            if config.getoption(dest):
                return f"{flag} in addopts"
    if collected or typed.file_or_dir:
        return None
    if sources.addopts.file_or_dir:
        return "the paths in addopts"
    return "testpaths" if config.args_source is pytest.Config.ArgsSource.TESTPATHS else None


def refusal(sources: Sources, setting: str, mend: str, gates: str = "the gates") -> InputError:
    return InputError(
        f"{sources.ini_name}: {setting} would keep {gates} from ever running. "
        f"Take it out, and {mend}."
    )
