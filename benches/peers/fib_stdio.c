// fib in plain C, which has no C++ library to load.
#include <stdio.h>

int main(void) {
    long long n, term = 1, next = 2;
    if (scanf("%lld", &n) != 1) return 1;
    while (next <= n) {
        next += term;
        term = next - term;
    }
    while (n != term) {
        if (term < n) n -= term;
        term = next - term;
        next -= term;
    }
    printf("%lld\n", n);
}
