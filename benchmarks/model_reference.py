"""Records what transformers gives on the pinned models, for tests/scoring/test_models.py.

Run it where torch and transformers are installed: `python benchmarks/model_reference.py`.
"""

import json
from pathlib import Path

import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from pytest_memops._scoring.models import hub

OUT = Path(__file__).parent.parent / "tests/scoring/model_reference.jsonl"
LABELS = ("entailment", "neutral", "contradiction")
#: Every so many of a vector's numbers are kept.
STRIDE = 32
#: The last of a row repeats the premise: past 128 tokens distances share rows, past 512 it is cut.
PAIRS = [
    ("Ana moved to Oslo in May.", "Ana lives in Oslo.", 1),
    ("Ana moved to Oslo in May.", "Ana has never been to Norway.", 1),
    ("Ana hopes to adopt a greyhound.", "Ana has a greyhound.", 1),
    ("Ana's brother plays the cello.", "Ana plays the cello.", 1),
    ("The rent went up to €1,250.50!", "The rent is over a thousand euros.", 1),
    ("ugh, skipped the gym AGAIN 😅\nmaybe tomorrow", "They go to the gym sometimes.", 1),
    ("", "Ana is tired.", 1),
    ("Jürgen wohnt seit März in Köln.", "Jürgen lives in Cologne.", 1),
    ("我对花生过敏。", "我可以吃花生。", 1),
    ("Мой кот боится пылесоса.", "Tengo una mascota.", 1),
    ("We talked about the ferry, the rain and her new job. ", "She likes her job.", 20),
    ("We talked about the ferry, the rain and her new job. ", "She takes the ferry.", 60),
]


def probabilities(model: hub.Model) -> list[list[float]]:
    tokenizer, network = load(model, AutoModelForSequenceClassification)
    order = [network.config.label2id[label] for label in LABELS]
    rows = []
    for premise, hypothesis, times in PAIRS:
        inputs = tokenizer(
            [(premise * times).strip()],
            [hypothesis],
            truncation=True,
            max_length=model.window,
            return_tensors="pt",
        )
        rows.append(rounded(network(**inputs).logits[0].softmax(0)[order]))
    return rows


def vectors(model: hub.Model) -> list[list[float]]:
    tokenizer, network = load(model, AutoModel)
    rows = []
    for premise, _, times in PAIRS:
        text = (premise * times).strip()
        inputs = tokenizer(text, truncation=True, max_length=model.window, return_tensors="pt")
        mean = network(**inputs).last_hidden_state[0].mean(0)
        rows.append(rounded((mean / mean.norm())[::STRIDE]))
    return rows


def load(model: hub.Model, kind):
    return (
        AutoTokenizer.from_pretrained(model.name, revision=model.revision),
        kind.from_pretrained(model.name, revision=model.revision, dtype=torch.float32),
    )


def rounded(values: torch.Tensor) -> list[float]:
    return [round(value, 4) for value in values.tolist()]


def main() -> None:
    torch.set_grad_enabled(False)
    columns = {
        "pair": PAIRS,
        "english": probabilities(hub.ENGLISH_NLI),
        "multilingual": probabilities(hub.MULTILINGUAL_NLI),
        "english_vector": vectors(hub.ENGLISH_EMBEDDER),
        "multilingual_vector": vectors(hub.MULTILINGUAL_EMBEDDER),
    }
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    OUT.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


if __name__ == "__main__":
    main()
