// fib by the greedy loop on GMP. It starts just above n, by GMP's own Fibonacci routine.
#include <stdio.h>

#include <gmp.h>

int main(void) {
    mpz_t n, term, before;
    mpz_inits(n, term, before, NULL);
    mpz_inp_str(n, stdin, 10);
    mpz_fib2_ui(term, before, mpz_sizeinbase(n, 2) * 1.440421 + 3);
    for (int order; (order = mpz_cmp(term, n)) != 0;) {
        if (order < 0) mpz_sub(n, n, term);
        mpz_sub(term, term, before);
        mpz_swap(term, before);
    }
    mpz_out_str(stdout, 10, n);
    putchar('\n');
}
