// nim-range by the formula on GMP, with no allocation for each case.
#include <stdio.h>
#include <stdlib.h>

#include "nim_range_gmp.h"

int main(void) {
    static char input[1 << 16], output[1 << 16];
    setvbuf(stdin, input, _IOFBF, sizeof input);
    setvbuf(stdout, output, _IOFBF, sizeof output);
    char *line = NULL;
    size_t room = 0;
    mpz_t n;
    mpz_init(n);

    if (getline(&line, &room, stdin) < 0) return 1;
    for (long cases = atol(line); cases > 0; cases--) {
        if (getline(&line, &room, stdin) < 0) return 1;
        mpz_set_str(n, line, 10);
        replace_with_answer(n);
        puts(mpz_get_str(line, 10, n));
    }
}
