#include <stdio.h>
#include <stdlib.h>

char board[20][20];
int n;

int safe(int row, int col) {
    for (int r = 0; r < row; r++) {
        int left = col - (row - r), right = col + (row - r);
        if (board[r][col] || (left >= 0 && board[r][left]) || (right < n && board[r][right])) return 0;
    }
    return 1;
}

int solve(int row) {
    if (row == n) return 1;
    int found = 0;
    for (int col = 0; col < n; col++)
        if (safe(row, col)) {
            board[row][col] = 'Q';
            found += solve(row + 1);
            board[row][col] = 0;
        }
    return found;
}

int main(int argc, char** argv) {
    n = argc > 1 ? atoi(argv[1]) : 8;
    printf("%d\n", solve(0));
}
