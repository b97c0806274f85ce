import sys


class Solver:
    def __init__(self, n: int) -> None:
        self.n = n
        self.cols = [-1] * n
        self.found: "list[list[int]]" = []

    def safe(self, row: int, col: int) -> bool:
        for above in range(row):
            if abs(self.cols[above] - col) in (0, row - above):
                return False
        return True

    def solve(self, row: int) -> None:
        if row == self.n:
            self.found.append(list(self.cols))
            return
        for col in range(self.n):
            if self.safe(row, col):
                self.cols[row] = col
                self.solve(row + 1)


solver = Solver(int(sys.argv[1]))
solver.solve(0)
print(len(solver.found))
