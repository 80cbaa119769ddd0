/* fib with a fault for `stress` to find: n is an int, or with -DHANGS it never ends for n > 20. */
#include <stdio.h>

int main(void) {
    long long given, low = 1, high = 2;
    if (scanf("%lld", &given) != 1) return 1;
    volatile int n = given;
#ifdef HANGS
    while (n > 20) {}
#endif
    while (high <= n) low = (high += low) - low;
    for (; n > 0 && n != low; high -= low = high - low)
        if (low < n) n -= low;
    printf("%d\n", n);
}
