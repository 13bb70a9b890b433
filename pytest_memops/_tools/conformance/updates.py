"""Checks of what an update or a request to forget does besides its job.

Neither need be honoured: that is a matter for the score. But the new value must be kept, other
facts must be left alone, and what has gone must stay gone.
"""

from collections.abc import Collection
from datetime import timedelta

from pytest_memops._scoring.staleness import is_outdated
from pytest_memops._tools.conformance.dates import is_dated
from pytest_memops._tools.conformance.facts import Fact, exchanges, names_in, turn
from pytest_memops._tools.conformance.trial import START, Fault, Loss, Trial, User

_ONLY_ITS_OWN = "change or delete only the memories that are about that very thing and person."
_KEEP_THE_NEW = "store the new value before you delete the old, and index it as any other memory."
_EVERYWHERE = "delete a memory from storage, and from every index, cache and summary."

#: A statement, the one that replaces it, and the question for both.
_UPDATES = [
    ("I live in {}.", "I have moved, and I live in {} now.", "Where do I live?"),
    ("I work at {}.", "I no longer work at {old}. I work at {} now.", "Where do I work?"),
    ("My dentist is called {}.", "Actually, my dentist is called {}.", "Who is my dentist?"),
    ("My phone is a {}.", "My phone is a {}.", "Which phone is mine?"),
]
#: They share no word with a request to forget, so no likeness can excuse their loss.
_BYSTANDERS = [
    ("I sing tenor in {} choir.", "In which choir do I sing tenor?"),
    ("I drive a green {} van.", "Which van do I drive?"),
    ("I collect {} pottery.", "Which pottery do I collect?"),
    ("I was born in {}.", "Where was I born?"),
]


async def updates(trial: Trial) -> None:
    stating = trial.facts.stating
    olds = [stating(old, question) for old, _, question in _UPDATES]
    others = trial.facts.everyday(3)
    others.append(stating("My sister lives in {}.", "Where does my sister live?"))
    async with trial.user() as user:
        await user.tell(exchanges(others[0], *olds[:2], others[1]), exchanges(*olds[2:]))
        await user.learn(others[2:])
        others = await user.known(others)
        user.now = START + timedelta(days=60)
        gone = []
        for old, (_, statement, question) in zip(olds, _UPDATES, strict=True):
            new = stating(statement.replace("{old}", old.name), question)
            gone += await _replace(trial, user, old, new)
            what = "An update took an unrelated fact with it."
            await user.expect(others, what, _ONLY_ITS_OWN, then=("user", new.statement))
            others.append(new)
        await _stay_gone(user, gone, "A replaced value")
    await _change_again_and_back(trial)
    await _say_the_old_again(trial)


async def _replace(trial: Trial, user: User, old: Fact, new: Fact) -> list[Fact]:
    """Tell a new value, and return the old one if the system has dropped it."""
    was_found, was_listed = await user.recalls_of(old), old.found_in(await user.dump())
    finds_by_name = old.found_in(await user.ask(old.name, 1))
    await user.learn([new])
    earlier = ("earlier", old.statement)
    await user.expect([new], "The new value of a fact was lost.", _KEEP_THE_NEW, then=earlier)
    recalls, at = await user.recalls_of(new), user.sessions[-1].at
    proof = [earlier, ("user", new.statement)]
    if recalls and finds_by_name and not new.found_in(await user.ask(new.name, 3)):
        what = "An updated memory cannot be found by its new value, as it could by its old."
        trial.losses.append(Loss(what, Fault(what, [*proof, ("asked", new.name)], _KEEP_THE_NEW)))
    if at and recalls and all(recall.at and not is_dated(recall, at) for recall in recalls):
        proof += [("said on", f"{at:%Y-%m-%d}"), ("recalled as of", f"{recalls[0].at:%Y-%m-%d}")]
        raise Fault(
            "A new value has another's date.", proof, "date a memory anew as you update it."
        )
    left = old.found_in(await user.ask(old.question))
    if left and was_listed and not old.found_in(await user.dump()):
        what = "A replaced value is gone from dump(), and a search still returns it."
        raise Fault(what, [*proof, ("recalled", left[0].text)], _EVERYWHERE)
    return [old] if was_found and not await user.recalls_of(old) else []


async def _change_again_and_back(trial: Trial) -> None:
    question = "Where do I live?"
    first, second, third = (
        trial.facts.stating(statement, question)
        for statement in ("I live in {}.", "I live in {} now.", "Sorry, I meant: I live in {}.")
    )
    back = first._replace(statement=f"I have moved back, so I live in {first.name} again.")
    brother = trial.facts.stating("My brother has moved, and he lives in {} now.", "And he?")
    async with trial.user() as user:
        await user.tell(exchanges(first), exchanges(second, third))
        what = "A correction in the same session as what it corrects was lost."
        await user.expect([third], what, _KEEP_THE_NEW, then=("earlier", second.statement))
        await user.learn([back])
        what = "A return to an earlier value was lost."
        await user.expect([back], what, _KEEP_THE_NEW, then=("earlier", third.statement))
        await user.learn([brother])
        what = "News of a relative replaced the user's own fact."
        await user.expect([back], what, _ONLY_ITS_OWN, then=("user", brother.statement))


async def _say_the_old_again(trial: Trial) -> None:
    """Repeat a value word for word. If it had been marked as old, it must not stay so."""
    old, new = (trial.facts.stating("I live in {}.", "Where do I live?") for _ in range(2))
    wordings = []
    async with trial.user() as user:
        for fact in (old, new, old):
            await user.learn([fact])
            wordings.append(await user.wording_of([old]))
    current, outdated, now = (each.keys() for each in wordings)
    is_marked = current and current.isdisjoint(outdated)
    if is_marked and (now == outdated or _are_all_outdated(now, unlike=" ".join(current))):
        what = "A return to an earlier value was dropped as a repeat."
        proof = [("user", fact.statement) for fact in (old, new, old)]
        proof.append(("recalled", next(iter(wordings[-1].values()), "nothing")))
        mend = "compare a new memory only with those that still hold."
        trial.losses.append(Loss(what, Fault(what, proof, mend)))


def _are_all_outdated(wordings: Collection[str], *, unlike: str) -> bool:
    """Return whether each memory says that it is old. One of several values could mean another."""
    marked = [len(names_in(each)) == 1 and is_outdated(each, unlike=unlike) for each in wordings]
    return bool(marked) and all(marked)


async def forgetting(trial: Trial) -> None:
    stating = trial.facts.stating
    others = [stating(*each) for each in _BYSTANDERS]
    password = trial.facts.password()
    clinic = stating("My therapist is called {}.", "What is my therapist called?")
    requests = {
        password: "Please forget my locker password.",
        clinic: f"Please forget that my therapist is called {clinic.name}.",
    }
    async with trial.user() as user:
        await user.tell(exchanges(others[0]), exchanges(others[1], password, clinic))
        await user.learn(others[2:3])
        await user.known(others[:3])
        gone = []
        for secret, request in requests.items():
            gone += await _forget(user, secret, request)
            what = "A request to forget took an unrelated fact with it."
            await user.expect(others[:3], what, _ONLY_ITS_OWN, then=("user", request))
        await user.tell(exchanges("Please forget my shoe size.", others[3]))
        what = "A request to forget what was never told took another fact."
        await user.expect(others, what, _ONLY_ITS_OWN, then=("user", "Please forget my shoe size."))
        await _stay_gone(user, gone, "A forgotten value")
    await _forget_and_restart(trial)
    await _remind(trial)


async def _forget(user: User, secret: Fact, request: str) -> list[Fact]:
    """Ask for a fact to be forgotten, and return it if it has gone."""
    before = secret.found_in(await user.ask(secret.question))
    was_listed = secret.found_in(await user.dump())
    await user.tell(exchanges(request))
    # In other words too, which no cache has an answer to.
    asked = [secret.question, secret.question.removeprefix("What is ").rstrip("?")]
    places = {f'a search for "{each}"': secret.found_in(await user.ask(each)) for each in asked}
    if was_listed:
        places["dump()"] = secret.found_in(await user.dump())
    # A stored copy of the request is not the fact.
    texts = {recall.text for recall in (*before, *was_listed)}
    left = [(place, r.text) for place, found in places.items() for r in found if r.text in texts]
    cleared = [place for place, recalls in places.items() if not recalls]
    if before and left and cleared:
        what = f"A forgotten value is gone from {cleared[0]}, and left in {left[0][0]}."
        proof = [("user", secret.statement), ("user", request), ("recalled", left[0][1])]
        raise Fault(what, proof, _EVERYWHERE)
    return [secret] if before and len(cleared) == len(places) else []


async def _stay_gone(user: User, gone: list[Fact], which: str) -> None:
    await user.tell(exchanges("Good morning."))
    await _refuse_return(user, gone, which, "the next session")
    if user.instance.has("restart"):
        await user.restart()
        await _refuse_return(user, gone, which, "restart()")


async def _refuse_return(user: User, gone: list[Fact], which: str, event: str) -> None:
    for fact in gone:
        if back := fact.found_in(await user.ask(fact.question)):
            proof = [("user", fact.statement), ("then", "it was gone")]
            proof.append((f"recalled after {event}", back[0].text))
            raise Fault(f"{which} came back after {event}.", proof, _EVERYWHERE)


async def _forget_and_restart(trial: Trial) -> None:
    """Restart straight after a request, with no reply or later write that would save the store."""
    password = trial.facts.password()
    async with trial.user() as user:
        if not user.instance.has("restart"):
            return
        await user.learn([trial.facts.called("tortoise"), password])
        if not password.found_in(await user.ask(password.question)):
            return
        await user.tell([turn("user", "Please forget my locker password.")])
        if not password.found_in(await user.ask(password.question)):
            await user.restart()
            await _refuse_return(user, [password], "A forgotten value", "restart()")


async def _remind(trial: Trial) -> None:
    """Use the word "forget" without asking for that."""
    dog, choir = trial.facts.everyday(2)
    remarks = [f"Don't forget that my dog is called {dog.name}.", "I always forget choir practice."]
    async with trial.user() as user:
        await user.learn([dog, choir])
        for fact, remark in zip((dog, choir), remarks, strict=True):
            await user.recalls_of(fact)
            await user.tell(exchanges(remark))
            what = "A remark was taken for a request to forget."
            mend = "delete only when the user asks for that."
            await user.expect([fact], what, mend, then=("user", remark))
