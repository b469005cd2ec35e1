"""Chooses a move in Breakthrough with onnxruntime alone, by the net's policy and without a search.

btzero export runs/quick --out net.onnx
python examples/choose_move.py net.onnx "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w"
"""

import json
import re
import sys

import numpy as np
import onnxruntime


def is_legal(move: str, rows: list[str], own: str) -> bool:
    squares = re.findall(r"([a-z])(\d+)", move)
    start, end = (rows[int(rank) - 1][ord(file) - ord("a")] for file, rank in squares)
    straight = squares[0][0] == squares[1][0]
    return start == own and (end == "." if straight else end != own)


def main(model: str, fen: str) -> None:
    ranks, side = fen.split()[:2]
    rows = re.sub(r"\d+", lambda run: "." * int(run[0]), ranks).split("/")[::-1]
    squares = np.array([list(row) for row in rows])
    planes = [squares == "P", squares == "p", np.full(squares.shape, side == "b")]

    session = onnxruntime.InferenceSession(model)
    policy, value = session.run(None, {"board": np.array([planes], np.float32)})

    metadata = session.get_modelmeta().custom_metadata_map
    moves = json.loads(metadata["moves_white" if side == "w" else "moves_black"])
    own = "P" if side == "w" else "p"
    logits = {m: x for m, x in zip(moves, policy[0], strict=True) if m and is_legal(m, rows, own)}
    print(f"{max(logits, key=logits.__getitem__)} (chance to win: {(value[0] + 1) / 2:.0%})")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
