// fib by laststone's own modular method, on GMP.
#include <stdio.h>

#include <gmp.h>

int main(void) {
    mpz_t n, modulus, before, size, term;
    mpz_inits(n, modulus, before, size, term, NULL);
    mpz_inp_str(n, stdin, 10);
    unsigned long m = mpz_sizeinbase(n, 2) * 1.440421 + 5;
    mpz_fib2_ui(modulus, before, m);

    mpz_mul(n, n, before);
    mpz_mod(n, n, modulus);
    mpz_sub(size, modulus, n);
    int is_even = mpz_cmp(size, before) < 0;
    if (!is_even) mpz_swap(size, n);

    // Steps down to the largest Fibonacci number up to the size: from F(m) if that is near.
    unsigned long floor = mpz_sizeinbase(size, 2) * 1.440421 + 3;
    if (floor + 200 < m)
        mpz_fib2_ui(modulus, before, floor);
    else
        floor = m;
    for (; mpz_cmp(modulus, size) > 0; floor--) {
        mpz_sub(modulus, modulus, before);
        mpz_swap(modulus, before);
    }
    unsigned long k = m - floor;
    mpz_fib_ui(term, k - ((k % 2 == 0) != is_even));
    mpz_out_str(stdout, 10, term);
    putchar('\n');
}
