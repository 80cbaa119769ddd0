// seq-nim as a competitor would submit it.
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    int cases;
    for (std::cin >> cases; cases > 0; cases--) {
        int piles, ones = 0;
        std::cin >> piles;
        for (int index = 0, pile; index < piles; index++) {
            std::cin >> pile;
            ones += pile == 1 && ones == index;
        }
        std::cout << (ones % 2 == (ones == piles) ? "First\n" : "Second\n");
    }
}
