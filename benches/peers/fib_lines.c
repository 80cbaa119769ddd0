// fib for one word-sized n on each line, by the greedy loop over a table.
#include "block_io.h"

int main(void) {
    uint64_t terms[92] = {1, 2};
    for (int index = 2; index < 92; index++) terms[index] = terms[index - 1] + terms[index - 2];
    fill_quads();
    for (uint64_t n; (n = read_number()) > 0;) {
        // A bit is worth just under 1.45 terms.
        int index = (64 - __builtin_clzll(n)) * 145 / 100;
        for (index = index < 91 ? index : 91; terms[index] != n; index--)
            n = n > terms[index] ? n - terms[index] : n;
        write_number(n);
    }
    flush();
}
