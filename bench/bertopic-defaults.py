"""BERTopic as a new user runs it. Prints the share of texts that got a topic. Usage: bertopic-defaults.py FILE COLUMN"""

import csv
import sys

from bertopic import BERTopic

path, column = sys.argv[1:]
with open(path, encoding="utf-8-sig", newline="") as file:
    rows = csv.DictReader(file, delimiter="\t" if path.endswith(".tsv") else ",")
    texts = [row[column] for row in rows if row[column].strip()]
topics, _ = BERTopic().fit_transform(texts)
print(sum(topic >= 0 for topic in topics) / len(topics))
