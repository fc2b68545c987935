"""BERTopic with its defaults. Answers each line of JSON, which holds texts and their vectors, with each text's topic."""

import json
import sys

import numpy as np
from bertopic import BERTopic

for line in sys.stdin:
    request = json.loads(line)
    model = BERTopic()
    # The vectors are those of its default encoder, so it need not load that.
    model.language = None
    model.umap_model.random_state = 1
    topics, _ = model.fit_transform(request["texts"], np.array(request["vectors"]))
    print(json.dumps([int(topic) for topic in topics]), flush=True)
