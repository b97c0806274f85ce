import sys
from typing import Iterator


def attacks(cols: "tuple[int, ...]", col: int) -> bool:
    for row, other in enumerate(cols):
        if abs(other - col) in (0, len(cols) - row):
            return True
    return False


def solve(n: int, cols: "tuple[int, ...]") -> "Iterator[tuple[int, ...]]":
    if len(cols) == n:
        yield cols
        return
    for col in range(n):
        if not attacks(cols, col):
            yield from solve(n, cols + (col,))


print(len(list(solve(int(sys.argv[1]), ()))))
