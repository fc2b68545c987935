"""BERTopic with its defaults. Answers each line of JSON with the index of a representative text of each of the k largest topics."""

import json
import sys

import numpy as np
from bertopic import BERTopic
from sentence_transformers import SentenceTransformer

encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
vectors = {}

for line in sys.stdin:
    request = json.loads(line)
    texts = request["texts"]
    fresh = [text for text in dict.fromkeys(texts) if text not in vectors]
    vectors |= zip(fresh, encoder.encode(fresh))
    model = BERTopic(embedding_model=encoder)
    model.umap_model.random_state = request["seed"]
    model.fit(texts, np.stack([vectors[text] for text in texts]))
    topics = sorted(topic for topic in model.get_topics() if topic >= 0)[: request["k"]]
    print(json.dumps([texts.index(model.get_representative_docs(topic)[0]) for topic in topics]), flush=True)
