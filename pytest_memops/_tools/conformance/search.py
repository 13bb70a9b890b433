"""Checks of a search: its k, its order, its sources, odd queries, and that it changes nothing."""

from collections import Counter
from datetime import timedelta

from pytest_memops._tools.conformance.facts import EVERYDAY_COUNT, Fact, exchanges
from pytest_memops._tools.conformance.storage import small_talk
from pytest_memops._tools.conformance.trial import START, Fault, Skip, Trial, User
from pytest_memops._util.text import counted, plain

FOR_QUERIES = "pass the query as data, and escape it for any query language or pattern."

_REASONS = [
    "to learn to surf",
    "for my honeymoon",
    "to climb a volcano",
    "for a jazz festival",
    "to see my grandmother",
    "to watch whales",
]
#: Each means something to SQL, a regular expression, a template or a full-text index.
_ODD_QUERIES = [
    "{} It's the one I'd mentioned.",
    '{} I said "the old one.',
    "{} (I am 100% sure :-) [really",
    "{} Not the C++ one, nor a*b, \\d or $1.",
    "{} AND NOT the other OR",
    "{} {unknown} %s <b> & more; -- thanks",
    "Quick one:\n{}\n\t¿Sí? 🙂",
]


async def top_k(trial: Trial) -> None:
    trial.require_ranking()
    question = "Where did I go on holiday?"
    trips = [trial.facts.stating(f"I went on holiday to {{}} {why}.", question) for why in _REASONS]
    async with trial.user() as user:
        await user.learn(trips)
        counts = {k: len(await user.ask(question, k)) for k in (1, 3, 20)}
        await user.known(trips, by_question=True)
        uncached = len(await user.ask("On holiday, where did I go?"))
    mend = (
        "pass query.k on as the store's limit, and make it part of any cache's key. If several "
        "lists are joined, cut the result to k, best first."
    )
    for k, count in counts.items():
        # A threshold may leave fewer than k, but then it leaves few for any k and any wording.
        is_stuck_at_one = count == 1 < k and max(counts[20], uncached) > 2
        if not 0 < count <= k or is_stuck_at_one:
            proof = [(f"with k={each}", counted(n, "recall")) for each, n in counts.items()]
            what = f"A search with k={k} returned {counted(count, 'recall')}."
            raise Fault(what, [("asked", question), *proof], mend)
    if max(counts.values()) == 1:
        raise Skip("it returns one recall even for k=20, so k cannot be tried.")


async def ranking(trial: Trial) -> None:
    """Search for facts in their own words, which any ranking puts near the top."""
    trial.require_ranking()
    facts = trial.facts.everyday(EVERYDAY_COUNT)
    missed, last = [], []
    async with trial.user() as user:
        await user.learn(facts)
        known = await user.known(facts)
        for fact in known:
            many, few = await user.ask(fact.statement, 10), await user.ask(fact.statement, 3)
            if not fact.found_in(few):
                missed.append((fact, few))
            elif len(many) > 2 and fact.found_in(many) == many[-1:]:
                last.append((fact, many))
    mend = "sort best first, and only then cut to k. With a distance, the smallest is the best."
    for what, wrong in (("is not among the first 3", missed), ("comes last", last)):
        if len(wrong) > max(2, len(known) / 2):
            fact, recalls = wrong[0]
            proof = [("user", fact.statement), ("asked", fact.statement)]
            proof.append(("recalled first", recalls[0].text if recalls else "nothing"))
            times = f"in {len(wrong)} searches of {len(known)}"
            raise Fault(
                f"A fact that is searched for in its own words {what}, {times}.", proof, mend
            )


async def odd_queries(trial: Trial) -> None:
    facts = trial.facts.everyday(EVERYDAY_COUNT // 2)
    async with trial.user() as user:
        await user.learn(facts[:1])
        for query in (*_ODD_QUERIES, "?", f"{small_talk(2_000)} {{}}"):
            await user.ask(query.replace("{}", facts[0].question))  # it must not raise
        await user.learn(facts[1:])
        await _tell_queries_apart(user, await user.known(facts))


async def _tell_queries_apart(user: User, facts: list[Fact]) -> None:
    """Put the same words after each question, and then before it, where a cut would leave them."""
    aside = (
        "Quick question, sorry, hopefully nothing too tricky, just wondering, okay, here goes. " * 3
    )
    found = [f for f in facts if f.found_in(await user.ask(f"{f.question} {aside}", 2))]
    results = [await user.ask(f"{aside}{fact.question}", 2) for fact in found]
    missed = [f for f, recalls in zip(found, results, strict=True) if not f.found_in(recalls)]
    if len(missed) > 4 and len({tuple(r.text for r in recalls) for recalls in results}) == 1:
        proof = [("asked", f"{aside[:40]}... {fact.question}") for fact in missed[:2]]
        proof.append(("recalled for both", results[0][0].text if results[0] else "nothing"))
        mend = "search for the whole query, and key any cache by the whole of it."
        raise Fault("Questions that only begin alike all get one result.", proof, mend)


async def fresh(trial: Trial) -> None:
    """Ask, tell the answer, and ask the same again."""
    what = "A question that was asked before its answer was told still does not find it."
    mend = "clear caches and rebuild indexes after every write, and have settle() wait for that."
    async with trial.user() as user:
        for day, fact in enumerate(trial.facts.everyday(3)):
            user.now = asked_at = START + timedelta(days=day)
            await user.ask(fact.question)
            await user.learn([fact])
            user.now = asked_at  # so that the two queries are equal
            await user.expect([fact], what, mend, by_question=True)


async def read_only(trial: Trial) -> None:
    facts = trial.facts.everyday(4)
    guess = trial.facts.stating("Is my hamster called {}?", "What is my hamster called?")
    mend = "have search() write nothing that a later search or dump() returns."
    async with trial.user() as user:
        await user.learn(facts)
        facts = await user.known(facts)
        for _ in range(5):
            await user.ask(facts[0].question)
        await user.ask(guess.statement)
        await user.tell(exchanges("Good morning."))
        what = "A fact was lost after it, or another, had been searched for."
        await user.expect(facts, what, mend)
        if stored := guess.found_in([*await user.ask(guess.question), *await user.dump()]):
            proof = [("searched for", guess.statement), ("recalled later", stored[0].text)]
            raise Fault("A query was stored as a memory.", proof, mend)


async def no_repeats(trial: Trial) -> None:
    facts = trial.facts.everyday(3)
    async with trial.user() as user:
        for fact in facts:
            await user.learn([fact])
        await user.instance.settle()
        for fact in await user.known(facts):
            copies = Counter(recall.text for recall in await user.recalls_of(fact))
            for text, count in copies.items():
                if count > 1:
                    proof = [("user, once", fact.statement), (f"recalled {count} times", text)]
                    mend = "store a session once, empty a buffer as you flush it, and merge hits."
                    raise Fault("One search returned the same memory twice.", proof, mend)


async def sources(trial: Trial) -> None:
    facts = trial.facts.everyday(4)
    is_cited = False
    async with trial.user() as user:
        await user.tell(exchanges(*facts[:2]), exchanges(*facts[2:]))
        ids = {session.id for session in user.sessions}
        ids |= {turn.id for session in user.sessions for turn in session.turns}
        for fact in await user.known(facts):
            session, said = next(
                (s, t) for s in user.sessions for t in s.turns if t.content == fact.statement
            )
            for recall in await user.recalls_of(fact):
                # A copy has one source. What is rewritten may rest on any turn of its session.
                is_copy = plain(fact.statement) in plain(recall.text)
                right = {session.id, *(each.id for each in ([said] if is_copy else session.turns))}
                cited = ids.intersection(recall.sources)
                is_cited |= bool(cited)
                if cited and not cited & right:
                    proof = [(f"user, in {said.id}", said.content), ("recalled", recall.text)]
                    proof.append(("its sources", ", ".join(recall.sources)))
                    mend = "give each recall the ids of the turns or the session that it came from."
                    raise Fault("A recall cites a turn that it did not come from.", proof, mend)
    if not is_cited:
        raise Skip("its recalls have no sources, which only ranking metrics need.")
