/* A right fib that first works for a second, but only under AddressSanitizer. */
#include <stdio.h>
#include <time.h>

int main(void) {
#ifdef __SANITIZE_ADDRESS__
    while (clock() < CLOCKS_PER_SEC) {}
#endif
    long long n, low = 1, high = 2;
    if (scanf("%lld", &n) != 1) return 1;
    while (high <= n) low = (high += low) - low;
    for (; n != low; high -= low = high - low)
        if (low < n) n -= low;
    printf("%lld\n", n);
}
