"""The report that a folder holds while a run is going."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pytest_memops._gates.policy import Policy
from pytest_memops._report.folder import Snapshot, holding, storing, withdraw_earlier_report
from pytest_memops._report.model import Report
from pytest_memops._report.ownership import LAST_VALID, own_files, report_in


class Placeholder:
    """An invalid report that stands in for a run's own, so that a kill leaves no stale pass."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        #: Of the folder, and of its `last-valid`.
        self._earlier: tuple[Snapshot, Snapshot] | None = None
        # The process makes it differ from that of any other run in the same folder.
        began = f"process {os.getpid()}, begun {datetime.now():%Y-%m-%d %H:%M:%S}"
        problem = f"The run has not finished ({began}): it is still going, or it was ended early."
        self._report = Report(
            format=1, status="invalid", problems=[problem], policy=Policy(), gates=[], runs=[]
        )
        self._report.unfinished = True

    def put(self, given_answers: Path | None) -> None:
        """Replace the folder's report, if it has one. `given_answers` stay where they are."""
        folder, kept = self._folder, self._folder / LAST_VALID
        is_read = bool(given_answers and given_answers.resolve().parent == kept)
        if not folder.is_dir():
            return
        try:
            with holding(folder):
                if own_files(folder):
                    self._earlier = Snapshot(folder), Snapshot(kept)
                    with storing(folder, self._report, [], spare_last_valid=is_read):
                        pass
        except OSError:
            if not is_read:
                withdraw_earlier_report(folder, self._report)

    def cancel(self) -> None:
        """Leave the folder as it was found, unless another report has been stored since."""
        if self._earlier is None:
            return
        with suppress(OSError), holding(self._folder):
            standing = report_in(self._folder)
            if standing is None or standing.problems == self._report.problems:
                self._earlier[0].copy_to(self._folder)
                self._restore_last_valid(*self._earlier)
        self._earlier = None

    def finish(self, stored: Report) -> None:
        """Keep the report before as `last-valid` only if the run's own is invalid."""
        if self._earlier and stored.status != "invalid":
            with suppress(OSError), holding(self._folder):
                self._restore_last_valid(*self._earlier)
        self._earlier = None

    def _restore_last_valid(self, earlier: Snapshot, earlier_last_valid: Snapshot) -> None:
        kept = self._folder / LAST_VALID
        if Snapshot(kept).contents == earlier.contents:
            earlier_last_valid.copy_to(kept)
            if not any(kept.iterdir()):
                kept.rmdir()
