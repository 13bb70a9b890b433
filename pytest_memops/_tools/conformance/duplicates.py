"""Checks that a fact is not taken for a repeat of another that only resembles it."""

from pytest_memops._tools.conformance.facts import Fact
from pytest_memops._tools.conformance.trial import Fault, Loss, Trial, User

_FOR_DUPLICATES = (
    "drop or replace a memory only when the new one says the same of the same person. Text that "
    "is nearly the same, or begins the same, may be another fact."
)


async def near_duplicates(trial: Trial) -> None:
    async with trial.user() as user:
        for difference, (first, second) in _both_true(trial).items():
            if first.question == second.question and not user.can_search:
                continue  # an answer may give only one of them
            await user.learn([first, second])
            what = f"Of two facts that differ {difference}, one was lost."
            await user.expect([first], what, _FOR_DUPLICATES, then=("user", second.statement))
            await user.expect([second], what, _FOR_DUPLICATES, then=("earlier", first.statement))
        if not user.can_search:
            return
        # The second of these may be taken to replace the first, but not to repeat it.
        for difference, (first, second) in _rivals(trial).items():
            await user.learn([first, second])
            what = f"A fact that differs from an earlier one {difference} was dropped as a repeat."
            await user.expect([second], what, _FOR_DUPLICATES, then=("earlier", first.statement))
        await _say_again(trial, user)
    await _denial_is_no_repeat(trial)
    await _reversal_is_no_repeat(trial)


async def _say_again(trial: Trial, user: User) -> None:
    """Repeat facts word for word. One copy may go, but not every one."""
    facts = trial.facts.everyday(2)
    for times in ("once", "twice", "three times"):
        await user.learn(facts)
        await user.expect(facts, f"A fact that was told {times} was lost.", _FOR_DUPLICATES)


def _both_true(trial: Trial) -> dict[str, list[Fact]]:
    """Return pairs of facts that can both be true, by how they differ."""
    facts = trial.facts
    nurse = (
        f"works long night shifts as a senior nurse on the busy heart ward of {facts.name()} "
        "General Hospital near our old harbour."
    )
    lessons = (
        "My youngest son takes weekly music lessons with {} at the old village hall after school."
    )
    opening = "One thing that has always mattered a great deal to everybody in my family is"
    return {
        "only in whom they are about": [
            Fact(f"My {who} {nurse}", f"Where does my {who} work as a nurse?", who)
            for who in ("sister", "brother")
        ],
        "in whom they are about and in a name": [
            facts.stating(f"My {who} lives in {{}}.", f"Where does my {who} live?")
            for who in ("aunt", "nephew")
        ],
        "in their subject and in a name": [
            facts.stating(lessons.replace("music", what), f"With whom are my son's {what} lessons?")
            for what in ("chess", "fencing")
        ],
        "in a surname": [
            facts.stating(f"My {who} is Sam {{}}.", f"Who is my {who}?")
            for who in ("plumber", "accountant")
        ],
        "in one item of a list": [
            facts.stating(f"I am {allergic} to {{}}.", "What am I allergic to?")
            for allergic in ("allergic", "also allergic")
        ],
        "only after a long opening": [
            facts.stating(f"{opening} my grandfather's orchard at {{}}.", "Which orchard matters?"),
            facts.stating(f"{opening} a soup recipe we got from {{}}.", "Which recipe matters?"),
        ],
    }


def _rivals(trial: Trial) -> dict[str, list[Fact]]:
    facts = trial.facts
    invoice = (
        f"from {facts.name()} Roofing for the repair of all those broken slates above my kitchen "
        "window after that big autumn storm."
    )
    pupil = (
        "I give private piano lessons every week to a very gifted young pupil from the other side "
        "of town called {}."
    )
    return {
        "only in a number": [
            Fact(f"I paid invoice {number} {invoice}", "Which invoice have I paid?", number)
            for number in ("74418", "74481")
        ],
        "only in a name": [facts.stating(pupil, "Who is my piano pupil?") for _ in range(2)],
    }


async def _denial_is_no_repeat(trial: Trial) -> None:
    """Deny a fact. The system may store that or delete the fact, but must not stay as it was."""
    rest = "drink strong black {} coffee with my breakfast before the early train to the office."
    fact = trial.facts.stating(f"I {rest}", "Which coffee do I drink?")
    denial = fact._replace(statement=fact.statement.replace("I ", "I do not ", 1))
    async with trial.user() as user:
        await user.learn([fact])
        before = await user.recalls_of(fact)
        await user.learn([denial])
        after = await user.recalls_of(fact)
    if before and {recall.text for recall in before} == {recall.text for recall in after}:
        what = "A denial was dropped as a repeat of what it denies."
        proof = [("user", fact.statement), ("user", denial.statement), ("recalled", after[0].text)]
        trial.losses.append(Loss(what, Fault(what, proof, _FOR_DUPLICATES), denial))


async def _reversal_is_no_repeat(trial: Trial) -> None:
    """Say the same words in another order, to a system whose memories keep the order."""
    one, other = trial.facts.name(), trial.facts.name()
    there, back = (
        Fact(f"I booked a flight from {a} to {b}.", "Which flight have I booked?", one)
        for a, b in ((one, other), (other, one))
    )
    async with trial.user() as user:
        await user.learn([back])
        alone = await user.wording_of([back])
    async with trial.user() as user:
        await user.learn([there])
        before = await user.wording_of([there])
        await user.learn([back])
        after = await user.wording_of([back])
    if before and alone and before.keys() == after.keys() != alone.keys():
        what = "A fact with another's words in another order was dropped as a repeat."
        proof = [("user", there.statement), ("user", back.statement)]
        proof.append(("recalled", " ".join(after.values())))
        trial.losses.append(Loss(what, Fault(what, proof, _FOR_DUPLICATES)))
