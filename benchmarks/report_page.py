"""The size of LoCoMo's report.html, and how soon it can be used. Give it locomo10.json."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/support"))

from browsing import chromium

SYSTEMS = (["rag"], ["rag", "bm25", "long-context", "oracle"])
LOADS = 5


def seconds_to_use(browser, report: Path) -> tuple[float, float]:
    """From opening the file until the list shows, and until a question shows its context."""
    page = browser.new_page()
    started = time.perf_counter()
    page.goto(report.as_uri())
    page.locator(".question").first.wait_for()
    listed = time.perf_counter()
    page.locator(".question summary").first.click()
    page.locator(".context").wait_for()
    opened = time.perf_counter()
    page.close()
    return listed - started, opened - started


def main(locomo: Path, folder: Path) -> None:
    report = folder / "reports/latest/report.html"
    for systems in SYSTEMS:
        run = f"--memory-system={','.join(systems)}", f"--memory-suite={locomo}", "--rootdir=."
        pytest = sys.executable, "-m", "pytest"
        subprocess.run([*pytest, *run], cwd=folder, capture_output=True, check=True)
        with chromium() as browser:
            times = [seconds_to_use(browser, report) for _ in range(LOADS)]
        listed, opened = map(statistics.median, zip(*times, strict=True))
        print(
            f"{', '.join(systems)}: {report.stat().st_size / 1e6:.1f} MB; "
            f"listed after {listed:.2f} s, a context open after {opened:.2f} s"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
