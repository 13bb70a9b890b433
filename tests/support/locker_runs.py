"""A system for `evaluate` that fails as it is told, on the lockers of `builders.rows`."""

import json


def write_suite(folder, records):
    (folder / "suite.json").write_text(json.dumps(records))
    return folder / "suite.json"


def lockers(lose="", fail=""):
    """A system that finds nothing for the lockers in `lose`, and raises for those in `fail`."""

    class Lockers:
        def __init__(self, scope):
            self.notes = []

        def add(self, session):
            self.notes += [turn.content for turn in session.turns]

        def search(self, query):
            locker = query.text.removesuffix("?").split()[-1]
            if locker in fail.split():
                raise RuntimeError(f"no index for {locker}")
            return self.notes[:1] if locker in lose.split() else self.notes[: query.k]

    return Lockers
