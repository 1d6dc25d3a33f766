"""Two terms of a chess engine's evaluation, on python-chess's positions.

Its squares and occupancies are numbered as a bitboard's are, so they pass in as they stand.

    python tropism.py [FEN]
"""

import sys

import chess
import hoptable

# Centipawns for every move under FAR that a piece needs to reach the enemy king.
WEIGHTS = {chess.KNIGHT: 6, chess.BISHOP: 2, chess.ROOK: 3, chess.QUEEN: 5}
FAR = 5
BITBOARDS = {kind: hoptable.bitboard(chess.piece_name(kind)) for kind in WEIGHTS}
ATTACK = "r1bq1rk1/ppp2ppp/2n5/3p2NQ/3P4/3B4/PPP2PPP/R3K2R w KQ - 0 1"


def tropism(board: chess.Board, side: chess.Color) -> int:
    """A piece is worth more the fewer moves it needs to reach the enemy king, round the other men."""
    king = board.king(not side)
    if king is None:
        raise ValueError("each side needs a king")
    score = 0
    for kind, weight in WEIGHTS.items():
        for square in board.pieces(kind, side):
            moves = BITBOARDS[kind](square, king, board.occupied)
            if moves is not None:
                score += weight * max(FAR - moves, 0)
    return score


def knight_targets(board: chess.Board, side: chess.Color) -> chess.SquareSet:
    """The enemy men that a knight could capture within two moves."""
    reached = chess.SquareSet()
    for square in board.pieces(chess.KNIGHT, side):
        reached |= BITBOARDS[chess.KNIGHT].within(square, 2, board.occupied)
    return reached & board.occupied_co[not side]


if __name__ == "__main__":
    position = chess.Board(sys.argv[1] if len(sys.argv) > 1 else ATTACK)
    for color in chess.COLORS:
        targets = " ".join(map(chess.square_name, knight_targets(position, color))) or "nothing"
        name = chess.COLOR_NAMES[color]
        print(f"{name}: tropism {tropism(position, color)}, knights bear on {targets}")
