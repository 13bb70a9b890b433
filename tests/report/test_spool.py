"""Results that wait on the disk give the report that results in memory do."""

import errno
import io
import re

import pytest

from builders import rows
from pytest_memops._core.results import Result, Retrieved, pack_context
from pytest_memops._report import spool


def result(number):
    names = dict.fromkeys(["system", "suite", "question_id", "category", "history", "gold"], "x")
    context = pack_context([Retrieved(f"Locker {number} \u2603")])
    return Result(**names, ability="update", question=f"\u00c9 {number}?", packed_context=context)


class FillingUp(io.BytesIO):
    def write(self, content):
        if self.tell() >= 500:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(content[: 500 - self.tell()])


@pytest.mark.parametrize("is_disk_full", [False, True])
def test_a_result_comes_back_whole(monkeypatch, is_disk_full):
    monkeypatch.setattr(spool, "_BYTES_HELD", 200)
    if is_disk_full:
        monkeypatch.setattr(spool.tempfile, "TemporaryFile", lambda buffering: FillingUp())
    results = [*map(result, range(9))]
    spooled = [*map(spool.ResultSpool().put, results)]
    assert [each.whole().model_dump() for each in spooled] == [r.model_dump() for r in results]
    for each, original in zip(spooled, results, strict=True):
        reported = each.for_report("id")
        assert (reported.as_verdict(), reported.context) == (
            original.as_verdict(),
            original.context,
        )


def test_a_run_that_spools_gives_the_same_report(project, monkeypatch):
    def report():
        project.run("--memory-system=rag", project.suite(rows(3))).assert_outcomes(passed=3)
        folder = project.path / "reports/latest"
        packed = re.findall(r"H4sI[\w+/=]+", (folder / "report.html").read_text())
        assert len(packed) == 2  # the questions, and their contexts
        return (folder / "verdicts.jsonl").read_text(), packed

    in_memory = report()
    monkeypatch.setattr(spool, "_BYTES_HELD", 0)
    assert report() == in_memory
