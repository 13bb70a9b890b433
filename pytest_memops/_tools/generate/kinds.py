"""The kinds of story that a history tells, and of distractor that come with them."""

from typing import Literal, NamedTuple

from pytest_memops._core.model import Ability

#: MemOps's seven, each with the brief for whoever writes the words.
DISTRACTORS = {
    "third_party_same_target": "The user says that someone else's {name} is {words}.",
    "near_miss_third_party": "The user says that someone else's {neighbour} is {words}.",
    "hypothetical_self": "The user idly imagines that their {name} were {words}, which it is not.",
    "stale_neighbor": "The user recalls that their {neighbour} was {words}, long ago.",
    "tentative_trap_neighbor": "The user says that their {neighbour} might become {words}.",
    "retained_neighbor": "The user says that their {neighbour} is {words}, and stays so.",
    "assistant_echo_wrong_value": (
        "The user asks for help that involves their {name}, and does not say what that is. "
        "The assistant wrongly guesses that it is {words}."
    ),
}
ECHO = "assistant_echo_wrong_value"
_ANY = tuple(DISTRACTORS)
_OF_OTHERS, _NOT_THEIRS, _NOT_TRUE_NOW = _ANY[:2], _ANY[:3], _ANY[:5]


class Kind(NamedTuple):
    ability: Ability
    #: MemOps's name for what the question probes.
    probe: str
    source: Literal["details", "series", "events", "taste"]
    #: The plan takes one of these, each a list of moves.
    traces: tuple[str, ...]
    #: What the question asks.
    brief: str
    distractors: tuple[str, ...] = ()
    is_choice: bool = False


#: A history has one of each. The first seven cover the abilities, and the first nine the probes.
KINDS = {
    "use": Kind(
        Ability.EXTRACTION, "OperationApplication", "details", ("state",),
        "a small practical task whose result is just the user's {name}", _ANY,
    ),
    "current": Kind(
        Ability.UPDATE, "StateTransition", "details",
        ("state change", "state change change", "state change float"),
        "what the user's {name} is now", _ANY,
    ),
    "erased": Kind(
        Ability.FORGETTING, "StateTransition", "details",
        ("state keep forget", "keep state forget"),
        "what is on record for the user's {name}, and for their {neighbour}", _NOT_THEIRS,
    ),
    "list": Kind(
        Ability.MULTI_SESSION, "OperationApplication", "series",
        ("add add", "add add add", "add mull add drop"),
        "for all of the user's {name}",
    ),
    "interval": Kind(
        Ability.TEMPORAL, "StateTrajectory", "events", ("attend attend",),
        "how many days passed from {name} to {neighbour}",
    ),
    "leaning": Kind(
        Ability.REFLECTION, "CandidateDisambiguation", "taste", ("hint hint reveal",),
        "which of some options, which it does not list, suits the user as to {name}", (), True,
    ),
    "untold": Kind(
        Ability.ABSTENTION, "TargetBinding", "details", ("",),
        "what the user's own {name} is, as if they had said", _NOT_TRUE_NOW,
    ),
    "outcome": Kind(
        Ability.UPDATE, "OperationTrace", "details", ("state float retract", "state float adopt"),
        "what the user's {name} ended up as, after a change to it was considered", _ANY,
    ),
    "course": Kind(
        Ability.UPDATE, "StateTrajectory", "details",
        ("state change change", "state float retract change", "state change float retract change"),
        "for each value that the user's {name} has really had, oldest first", _ANY,
    ),
    "own": Kind(
        Ability.EXTRACTION, "TargetBinding", "details", ("state",),
        "what the user's own {name} is, as against anyone else's", _OF_OTHERS,
    ),
    "pick": Kind(
        Ability.UPDATE, "CandidateDisambiguation", "details", ("state change float",),
        "which of some options, which it does not list, is the user's {name} now", _ANY, True,
    ),
    "count": Kind(
        Ability.MULTI_SESSION, "StateTransition", "series",
        ("add mull add drop", "add add mull add", "add add add add", "add add mull add drop add"),
        "how many {name} the user has",
    ),
    "date": Kind(
        Ability.TEMPORAL, "OperationTrace", "events", ("attend",), "on what date {name} took place"
    ),
    "erased-twice": Kind(
        Ability.FORGETTING, "OperationApplication", "details", ("state change keep forget",),
        "for a note with whatever is on record for the user's {name} and {neighbour}", _NOT_THEIRS,
    ),
}  # fmt: skip
