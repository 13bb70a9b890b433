"""A system for `evaluate` that fails as it is told, on the lockers of `builders.rows`."""

import json
from itertools import cycle


def write_suite(folder, records):
    (folder / "suite.json").write_text(json.dumps(records))
    return folder / "suite.json"


def lockers(lose="", fail="", forget_at_times=""):
    """A system that finds nothing for the lockers in `lose`, and raises for those in `fail`.

    It loses `forget_at_times` at every other search.
    """
    forgets = cycle([False, True])

    class Lockers:
        def __init__(self, scope):
            self.notes = []

        def add(self, session):
            self.notes += [turn.content for turn in session.turns]

        def search(self, query):
            locker = query.text.removesuffix("?").split()[-1]
            if locker in fail.split():
                raise RuntimeError(f"no index for {locker}")
            if locker in lose.split() or (locker == forget_at_times and next(forgets)):
                return self.notes[:1]
            return self.notes[-query.k :]

    return Lockers
