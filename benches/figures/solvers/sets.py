import sys


def queens(n: int) -> "list[list[int]]":
    found: "list[list[int]]" = []
    path: "list[int]" = []
    cols: "set[int]" = set()
    sums: "set[int]" = set()
    differences: "set[int]" = set()

    def solve(row: int) -> None:
        if row == n:
            found.append(path[:])
            return
        for col in range(n):
            if col in cols or row + col in sums or row - col in differences:
                continue
            path.append(col)
            cols.add(col)
            sums.add(row + col)
            differences.add(row - col)
            solve(row + 1)
            path.pop()
            cols.remove(col)
            sums.remove(row + col)
            differences.remove(row - col)

    solve(0)
    return found


print(len(queens(int(sys.argv[1]))))
