"""Asks a net what each first move is worth, and plots that beside the net's policy.

scripts/python examples/study_openings.py --out openings.png
"""

import argparse

import btzero
from matplotlib.figure import Figure


def chance_after(net: btzero.Net, position: btzero.Position, move: str, nodes: int) -> float:
    """The mover's chance to win after that move, by a search."""
    after = position.after(move)
    value = btzero.search(net, after, nodes=nodes).value
    # In some games a side moves twice.
    return (1 + (value if after.white_to_move == position.white_to_move else -value)) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--net", default="shipped")
    parser.add_argument("--game", help="chooses among the shipped nets")
    parser.add_argument("--nodes", type=int, default=100_000, help="for each move")
    parser.add_argument("--out", default="openings.png")
    arguments = parser.parse_args()

    net = btzero.Net(arguments.net, arguments.game)
    start = net.game.start()
    (policy,), _ = net.evaluate([start])
    chances = {move: chance_after(net, start, move, arguments.nodes) for move in start.legal_moves}
    moves = sorted(chances, key=chances.__getitem__)

    figure = Figure(figsize=(7, 1 + len(moves) / 4), layout="constrained")
    left, right = figure.subplots(ncols=2, sharey=True)
    left.plot([100 * chances[move] for move in moves], moves, "o")
    left.set_xlabel(f"Chance to win after {arguments.nodes:,} nodes (%)")
    right.barh(moves, [100 * policy[start.action(move)] for move in moves])
    right.set_xlabel("The net's policy (%)")
    figure.suptitle(f"First moves of {net.game.name}")
    figure.savefig(arguments.out)
    print(f"The best is {moves[-1]}, at {chances[moves[-1]]:.1%}. The plot is {arguments.out}.")


if __name__ == "__main__":
    main()
