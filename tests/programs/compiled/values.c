/* Prints "name value" wherever the recording should agree. */
#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>
#define N 2
#define UP for (int up = 0; up < 3; up++)
#define BOTH(a, b) a++; b++
typedef int Grid[N][N];
struct point { int x, y; } origin;
int size, count, index_, y1, time, link;
unsigned long long huge = 18446744073709551615ull;
static int vast[2000][2000];
bool marks[3];

int old_style(a, b) int a; int b; { return a + b; }

int read(void) { return old_style(3, 4); }

void try(Grid grid, int new) {
    grid[1][new] = read();
    printf("grid [[0, 0], [%d, %d]]\n", grid[1][0], grid[1][1]);
}

void fill(int n, char letters[n][n]) {
    for (int i = 0; i < n * n; i++) letters[i / n][i % n] = 'a' + i;
    printf("letters [['a', 'b'], ['c', '%c']]\n", letters[1][1]);
}

int *nothing(void *unused, struct hidden *opaque) { return 0; }

int forgets(void) {
    static int calls;
    calls++;
    printf("calls %d\n", calls);
}

typedef struct { int column[2]; struct point last; } Board;
int unsized[];

void move(Board *board, int *moves) {
    board->column[1] = board->last.y = ++*moves;
    printf("board.column [0, %d]\n", board->column[1]);
    printf("board.last point(x=0, y=%d)\n", board->last.y);
    printf("moves %d\n", *moves);
}

int main(void) {
    Board game = {{0}};
    int made = 3;
    Grid board = {{0}};
    register int n = 2;
    char text[n][n], *wild;
    int **rows = malloc(n * sizeof *rows), *end = &board[1][N];
    try(board, 1);
    printf("board [[0, 0], [0, %d]]\n", end[-1]);
    fill(n, text);
    for (int i = 0; i < n; i++) rows[i] = calloc(1, sizeof(int));
    rows[1][0] = -5;
    printf("rows [[0], [%d]]\n", rows[1][0]);
    if (n > 5) BOTH(size, count);
    printf("count %d\n", count);
    if (n) if (!n) size = 1; else size = 2;
    printf("size %d\n", size);
    {
        int size = 9;
        printf("size %d\n", size);
    }
    switch (n) {
        int skipped;
    case 1: n = 10;
    case 2: n += 1;
    default: n += 1; break;
    }
again:
    if (++n < 6) goto again;
    do n--; while (n > 4);
    for (;;) if (n++) break;
    UP n++;
    UP { n--; }
    printf("n %d\n", n);
    marks[1] = vast[1999][1999] = 1;
    printf("marks [false, %s, false]\n", marks[1] ? "true" : "false");
    printf("huge %llu\n", huge);
    move(&game, &made);
    move(calloc(1, sizeof(Board)), &made);
    printf("game.column [0, %d]\n", game.column[1]);
    forgets();
    forgets();
    nothing(0, 0);
    free(rows);
}
