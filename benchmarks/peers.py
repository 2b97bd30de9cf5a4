"""Times the peers. It runs in their environment, and prints actions per CPU second.

python peers.py chess-replay | chess-pgn | catanatron
"""

import io
import random
import sys
import time


def chess_games(count=150, length=100):
    """Seeded random games, about as long as real ones."""
    import chess

    chance, games = random.Random(1), []
    for _ in range(count):
        board = chess.Board()
        while len(board.move_stack) < length and not board.is_game_over():
            board.push(chance.choice(list(board.legal_moves)))
        games.append(board)
    return games


def chess_replay():
    import chess

    games = [board.move_stack for board in chess_games()] * 8
    start = time.process_time()
    for moves in games:
        board = chess.Board()
        for move in moves:
            if not board.is_legal(move):
                raise AssertionError(move)
            board.push(move)
    return sum(map(len, games)) / (time.process_time() - start)


def chess_pgn():
    import chess.pgn

    boards = chess_games()
    text = io.StringIO("".join(f"{chess.pgn.Game.from_board(board)}\n\n" for board in boards) * 4)
    start, games = time.process_time(), 0
    while chess.pgn.read_game(text) is not None:
        games += 1
    seconds = time.process_time() - start
    assert games == 4 * len(boards)
    return 4 * sum(len(board.move_stack) for board in boards) / seconds


def catanatron():
    from catanatron import Color, Game, RandomPlayer

    start, actions = time.process_time(), 0
    for seed in range(1, 41):
        game = Game([RandomPlayer(color) for color in Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions / (time.process_time() - start)


if __name__ == "__main__":
    measures = {"chess-replay": chess_replay, "chess-pgn": chess_pgn, "catanatron": catanatron}
    print(measures[sys.argv[1]]())
