"""A model that writes for `memops generate` just what its plan asks."""

import asyncio
import json

from pytest_memops._tools.generate.kinds import KINDS
from pytest_memops._tools.generate.plan import as_question, plan
from pytest_memops._tools.generate.template_writer import TemplateWriter

BACKGROUND = asyncio.run(TemplateWriter(5).background(1, []))
STORIES = {KINDS[s.kind].brief.format_map(s.names): s for s in plan(0, 1, BACKGROUND)}
GOLDS = {asks: as_question(story, asks).gold for asks, story in STORIES.items()}


def careful(request):
    """Writes each item of the plan as it stands. As a reader, it is thrown by the word MUDDLE."""
    if question := request.tag("question"):
        gold = GOLDS[question.splitlines()[0]]
        gold = "I do not know." if "never came up" in gold else gold
        return "It is Nobody Street." if "MUDDLE" in request.tag("memory") else gold
    brief = json.loads(request.tag("values"))
    if "topic" in brief:
        return f"```json\n{BACKGROUND.model_dump_json()}\n```"
    exchanges = []
    for item in (each["item"] for each in brief["plan"]):
        said, _, echo = item.partition(" The assistant ")
        exchanges.append({"user": f"Well. {said}", "quote": said, "assistant": echo or "Noted."})
    return json.dumps({"exchanges": exchanges, "question": brief.get("asks")})
