import sys

n = int(sys.argv[1])
board = [["."] * n for _ in range(n)]
solutions: "list[list[str]]" = []


def safe(row: int, col: int) -> bool:
    for above in range(row):
        for other in (col, col - (row - above), col + (row - above)):
            if 0 <= other < n and board[above][other] == "Q":
                return False
    return True


def solve(row: int) -> None:
    if row == n:
        solutions.append(["".join(cells) for cells in board])
        return
    for col in range(n):
        if safe(row, col):
            board[row][col] = "Q"
            solve(row + 1)
            board[row][col] = "."


solve(0)
print(len(solutions))
