"""Train boosted trees with LightGBM, and save them for `extractor.tag.trees`."""

from pathlib import Path

import lightgbm
import numpy as np


def fit_trees(rows, answers, weights, path: Path, seed: int, rounds: int, **changes) -> None:
    settings = {
        "objective": "binary",
        "max_depth": 7,
        "learning_rate": 0.1,
        "feature_fraction": 0.5,
        "lambda_l2": 5,
        "num_threads": 1,
        "deterministic": True,
        "verbosity": -1,
        "seed": seed,
    } | changes
    examples = lightgbm.Dataset(np.asarray(rows), np.asarray(answers, dtype=float), weight=np.asarray(weights))
    nodes = [tree["tree_structure"] for tree in lightgbm.train(settings, examples, rounds).dump_model()["tree_info"]]
    roots, table = np.arange(len(nodes)), []
    for number, node in enumerate(nodes):  # grows as children are met
        if "leaf_value" in node:
            table.append((0, np.inf, number, node["leaf_value"]))
        else:
            table.append((node["split_feature"], node["threshold"], len(nodes), 0))
            nodes += [node["left_child"], node["right_child"]]
    columns, thresholds, lefts, values = np.array(table).T
    np.savez_compressed(
        path,
        roots=roots,
        depth=settings["max_depth"],
        columns=columns.astype(np.int16),
        thresholds=thresholds.astype(np.float32),
        lefts=lefts.astype(np.int32),
        values=values.astype(np.float32),
    )
