// The nim-range formula on GMP.
#include <gmp.h>

static inline void replace_with_answer(mpz_t n) {
    if (mpz_even_p(n)) {
        mpz_clrbit(n, mpz_sizeinbase(n, 2) - 1);
        mpz_add_ui(n, n, 1);
    } else if (mpz_tstbit(n, 1)) {
        mpz_set_ui(n, 0);
    } else {
        mpz_cdiv_q_2exp(n, n, 1);
    }
}
