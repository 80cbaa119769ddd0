// fib as a competitor would submit it.
#include <iostream>

int main() {
    long long n;
    std::cin >> n;
    long long term = 1, next = 2;
    while (next <= n) {
        next += term;
        term = next - term;
    }
    while (n != term) {
        if (term < n) n -= term;
        term = next - term;
        next -= term;
    }
    std::cout << n << '\n';
}
