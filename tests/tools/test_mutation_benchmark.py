"""The mutation benchmark measures something: its bugs do harm, and its sound systems do none."""

from datetime import date

import pytest

from mutations import english
from mutations.catalogue import mutations
from mutations.systems import SYSTEMS
from mutations.witnesses import holds

BUGS = [mutation for mutation in mutations().values() if mutation.witness]
HARMLESS = [mutation for mutation in mutations().values() if not mutation.witness]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_bug_breaks_a_witness_that_holds_for_the_sound_system(system):
    bugs = [bug for bug in BUGS if system in bug.systems]
    assert [bug.name for bug in bugs if not holds(bug.witness, SYSTEMS[system])] == []
    assert [bug.name for bug in bugs if holds(bug.witness, bug.planted_in(system))] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_harmless_change_still_remembers_forgets_and_erases(system):
    def story(users):
        ana = users("ana").tell("My locker code is 4471.", "I keep bees.").then("restart")
        return (
            ana.finds("4471")
            and not users("bo").finds("4471")
            and not ana.tell("Please forget my locker code.").finds("4471")
            and ana.finds("bees")
            and not ana.then("erase", "restart").finds("bees")
        )

    changes = [change for change in HARMLESS if system in change.systems]
    assert [c.name for c in changes if not holds(story, c.planted_in(system))] == []


@pytest.mark.parametrize(
    ("said", "note"),
    [
        ("I don't eat meat.", "Ana doesn't eat meat."),
        ("I usually study with my sister.", "Ana usually studies with Ana's sister."),
        ("I've gone vegan, as you know.", "Ana has gone vegan, as Bo knows."),
        ('He said "I quit" to me.', 'He said "I quit" to Ana.'),
        ("I ran last Friday.", "Ana ran on 2024-03-01."),
        ("I might go on the last Friday of May.", "Ana might go on the last Friday of May."),
    ],
)
def test_the_rewriter_keeps_the_meaning(said, note):
    text = english.third_person(said, "Ana", "Bo")
    assert english.resolve_dates(text, date(2024, 3, 6), date.isoformat) == note
