#include <cstdlib>
#include <iostream>
#include <vector>

int n, found;
bool taken[20], rising[40], falling[40];
std::vector<int> queens;

void solve(int row) {
    if (row == n) {
        found++;
        return;
    }
    for (int col = 0; col < n; col++) {
        if (taken[col] || rising[row + col] || falling[row - col + n]) continue;
        taken[col] = rising[row + col] = falling[row - col + n] = true;
        queens.push_back(col);
        solve(row + 1);
        queens.pop_back();
        taken[col] = rising[row + col] = falling[row - col + n] = false;
    }
}

int main(int, char** argv) {
    n = std::atoi(argv[1]);
    solve(0);
    std::cout << found << "\n";
}
