"""The Python side of peers.mjs: reads the inputs as JSON, and prints each job's seconds."""

import json
import sys
import time

from pgmpy.factors.discrete import DiscreteFactor
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteMarkovNetwork
from sentence_transformers import CrossEncoder, SentenceTransformer
from unitxt.artifact import fetch_artifact

job = json.load(sys.stdin)
embedder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
reranker = CrossEncoder("cross-encoder/ms-marco-MiniLM-L6-v2", device="cpu")
embedder.encode(["a"])
reranker.predict([("a", "b")])
marginals = {}


def solve(graph):
    network = DiscreteMarkovNetwork([(link["source"], link["target"]) for link in graph["relations"]])
    for node in graph["atoms"] + graph["contexts"]:
        network.add_factors(DiscreteFactor([node["id"]], [2], [1 - node["prior"], node["prior"]]))
    for link in graph["relations"]:
        p = link["probability"]
        table = [p, p, 1 - p, p] if link["type"] == "entailment" else [p, p, p, 1 - p]
        network.add_factors(DiscreteFactor([link["source"], link["target"]], [2, 2], table))
    inference = VariableElimination(network)
    for atom in graph["atoms"]:
        values = inference.query([atom["id"]], show_progress=False).values
        marginals[atom["id"]] = float(values[1] / values.sum())


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


seconds = {
    "unitxt": seconds_of(lambda: fetch_artifact(job["card"])),
    "embed": seconds_of(lambda: embedder.encode(job["texts"])),
    "rerank": seconds_of(lambda: reranker.predict([(pair["query"], pair["passage"]) for pair in job["pairs"]])),
    "graph": seconds_of(lambda: solve(job["graph"])),
}
print(json.dumps({"seconds": seconds, "marginal": marginals["a0"]}))
