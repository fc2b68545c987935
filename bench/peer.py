"""The PyTorch side of the speed benchmarks. Answers each line of JSON on standard input with the seconds it took."""

import json
import sys
import time
from functools import cache

import torch
from peft import LoraConfig, get_peft_model
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import AutoModelForSequenceClassification


@cache
def load(kind, folder):
    return kind(folder, device="cpu")


def embed(request):
    model = load(SentenceTransformer, request["model"])
    return lambda: model.encode(request["items"], normalize_embeddings=True)


def verify(request):
    model = load(CrossEncoder, request["model"])
    # Sorted by length, as `encode` does by itself, so that the peer wastes as little on padding as it can.
    pairs = sorted(((pair["text"], pair["keyPoint"]) for pair in request["items"]), key=lambda pair: len("".join(pair)))
    return lambda: model.predict(pairs)


@cache
def learner(folder):
    base = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
    lora = LoraConfig(task_type="SEQ_CLS", r=16, lora_alpha=32, target_modules=r".*layer\.\d+\..*(_proj|dense)")
    # Without dropout, as kpa trains.
    model = get_peft_model(base, lora).eval()
    return model, torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], lr=5e-4)


def train(request):
    model, optimizer = learner(request["model"])

    def work():
        for step in request["items"]:
            for batch in step:
                ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(item["ids"]) for item in batch], batch_first=True)
                targets = torch.tensor([item["target"] for item in batch], dtype=torch.float32)
                logits = model(input_ids=ids, attention_mask=(ids != 0).long()).logits
                torch.nn.functional.cross_entropy(logits, targets).backward()
            optimizer.step()
            optimizer.zero_grad()

    return work


TASKS = {"embed": embed, "verify": verify, "train": train}

for line in sys.stdin:
    request = json.loads(line)
    work = TASKS[request["task"]](request)
    start = time.perf_counter()
    work()
    print(json.dumps(time.perf_counter() - start), flush=True)
