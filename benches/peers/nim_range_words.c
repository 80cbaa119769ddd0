// nim-range for n below 2^64.
#include "block_io.h"

int main(void) {
    fill_quads();
    for (uint64_t cases = read_number(); cases > 0; cases--) {
        uint64_t n = read_number(), top_bit = 1ull << (63 - __builtin_clzll(n));
        write_number(n % 2 == 0 ? n - top_bit + 1 : n % 4 == 1 ? n / 2 + 1 : 0);
    }
    flush();
}
