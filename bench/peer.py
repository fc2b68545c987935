"""The PyTorch side of the speed benchmark. Answers each line of JSON on standard input with the seconds it took."""

import json
import sys
import time
from functools import cache

from sentence_transformers import CrossEncoder, SentenceTransformer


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


TASKS = {"embed": embed, "verify": verify}

for line in sys.stdin:
    request = json.loads(line)
    work = TASKS[request["task"]](request)
    start = time.perf_counter()
    work()
    print(json.dumps(time.perf_counter() - start), flush=True)
