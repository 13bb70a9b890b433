"""Checks that a fact is not taken for a repeat of another that only resembles it."""

from pytest_memops._tools.conformance.facts import Fact, exchanges, wording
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
    await _opening_is_no_key(trial)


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
    before, after = await _recalled_after_each(trial, fact, denial)
    if before and after and await _is_as_if_repeated(trial, fact, before, after):
        what = "A denial was dropped as a repeat of what it denies."
        proof = [("user", fact.statement), ("user", denial.statement), ("recalled", min(after))]
        trial.losses.append(Loss(what, Fault(what, proof, _FOR_DUPLICATES), denial))


async def _reversal_is_no_repeat(trial: Trial) -> None:
    """Say the same words in another order, to a system whose memories keep the order."""
    one, other = trial.facts.name(), trial.facts.name()
    there, back = (
        Fact(f"I booked a flight from {a} to {b}.", "Which flight have I booked?", one)
        for a, b in ((one, other), (other, one))
    )
    [alone] = await _recalled_after_each(trial, back)
    before, after = await _recalled_after_each(trial, there, back)
    if not (before and alone and after) or _wordings(before) == _wordings(alone):
        return
    is_unchanged = _wordings(before) == _wordings(after)
    if is_unchanged or await _is_as_if_repeated(trial, there, before, after):
        what = "A fact with another's words in another order was dropped as a repeat."
        proof = [("user", there.statement), ("user", back.statement)]
        proof.append(("recalled", " ".join(sorted(after))))
        trial.losses.append(Loss(what, Fault(what, proof, _FOR_DUPLICATES)))


async def _recalled_after_each(trial: Trial, *facts: Fact) -> list[set[str]]:
    """Tell facts to a new user, and return after each the texts that hold it."""
    texts = []
    async with trial.user() as user:
        for fact in facts:
            await user.learn([fact])
            texts.append({recall.text for recall in await user.recalls_of(fact)})
    return texts


async def _is_as_if_repeated(trial: Trial, fact: Fact, before: set[str], after: set[str]) -> bool:
    """Return whether a fact's memories are unchanged, or as a true repeat leaves them."""
    if before == after:
        return True
    # Such as by a count of mentions, or the date of the latest.
    return len(before) == len(after) and after == (await _recalled_after_each(trial, fact, fact))[1]


def _wordings(texts: set[str]) -> set[str]:
    return set(map(wording, texts))


async def _opening_is_no_key(trial: Trial) -> None:
    """See that the second of two facts with one opening is found by its own end, as it is alone."""
    first, second = _with_one_opening(trial)
    _, alone = _with_one_opening(trial)  # a cache that users share has not met this opening
    others = trial.facts.everyday(8)

    async def finds(*facts: Fact) -> list[bool]:
        async with trial.user() as user:
            await user.tell(exchanges(*others[:4]), *map(exchanges, facts), exchanges(*others[4:]))
            return [bool(fact.found_in(await user.ask(fact.question, 3))) for fact in facts]

    if await finds(first, second) == [True, False] and await finds(alone) == [True]:
        what = "A fact that begins as an earlier one does cannot be found by its own words."
        proof = [("earlier", first.statement), ("user", second.statement)]
        proof.append(("asked", second.question))
        mend = "key any cache of embeddings, and any test for repeats, by the whole text."
        trial.losses.append(Loss(what, Fault(what, proof, mend)))


def _with_one_opening(trial: Trial) -> tuple[Fact, Fact]:
    opening = (
        f"News for the {trial.facts.name()} list that we have been keeping over these many "
        "weeks of talking about everything under the sun and which really does matter a great deal "
        "to absolutely everybody who has ever spent a summer or a winter with us out here is that"
    )
    return (
        trial.facts.stating(f"{opening} I prune {{}} apple trees.", "Prune apple trees?"),
        trial.facts.stating(f"{opening} I brew {{}} ginger beer.", "Brew ginger beer?"),
    )
