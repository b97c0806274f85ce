// Prints "name value" wherever the recording should agree.
#include <array>
#include <bitset>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <string>
#include <vector>
using namespace std;
#define int long long
#define rep(i, n) for (int i = 0; i < (n); i++)

constexpr int twice(int n) { return 2 * n; }
int doubled[twice(1)];
struct Point { int x, y; bool operator<(const Point &other) const { return x < other.x; } };

class Solver {
    vector<bool> taken;
    unsigned flag : 1;
    static int helper(int n);

public:
    Solver() : taken(2) {}
    ~Solver() { taken.clear(); }
    void take(int place);
    void run() {
        take(helper(0));
        cout << "taken [false, " << (taken[1] ? "true" : "false") << "]\n";
    }
};
int Solver::helper(int n) { return n + 1; }
void Solver::take(int place) { taken[place] = true; }

unique_ptr<Point> make() {
    unique_ptr<Point> point(new Point{1, 2});
    return point;
}
vector<int> none() { return {}; }
template <class T> T larger(T a, T b) { return a < b ? b : a; }
void thrower() { throw 1; }

signed main() {
    ios::sync_with_stdio(false);
    int n = 2;
    vector<int> row(n);
    vector<string> board(n, string(n, '.'));
    board[1][0] = 'Q';
    cout << "board ['..', '" << board[1] << "']" << endl;
    rep(i, n) row[i] = i + 3;
    rep(i, 1) cout << "row [3, " << row[1] << "]\n";
    if (n > 2) rep(i, n) row[i] = 0; else n = 2;
    rep(i, n) {
        row[i]++;
    }
    for (auto &item : row) item *= 2;
    cout << "row [" << row[0] << ", " << row[1] << "]\n";
    set<pair<int, char>> seen{{1, 'a'}};
    cout << "seen {(" << seen.begin()->first << ", 'a')}\n";
    array<bool, 1> fixed = {{true}};
    cout << "fixed [" << boolalpha << fixed[0] << "]\n";
    map<string, int> named;
    map<int, int> sparse;
    bitset<4> bits;
    queue<Point> waiting;
    named["x"] = sparse[-4] = bits[1] = 1;
    int grid[n][n];
    for (int i = 0; i < 4; i++) grid[i / 2][i % 2] = i;
    cout << "grid [[0, 1], [2, " << grid[1][1] << "]]\n";
    int **heap = new int *[1];
    heap[0] = new int[n]();
    cout << "heap [[0, " << heap[0][1] << "]]\n";
    delete[] heap[0];
    int total = 0;
    function<bool(int)> descend = [&](int depth) {
        if (depth == 2) return true;
        total += 5;
        cout << "total " << total << "\n";
        return descend(depth + 1);
    };
    descend(0);
    Solver().run();
    try {
        thrower();
    } catch (...) {
        total = larger<int>(make()->y, none().size());
    }
    cout << "total " << total << "\n";
}
