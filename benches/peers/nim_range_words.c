// nim-range for n below 2^64, printing four digits at a time from a table.
#include "block_io.h"

static char quads[10000][4];

static inline void write_number(uint64_t value) {
    char text[48], *at = text + 20;
    *at = '\n';
    for (; value >= 10000; value /= 10000) memcpy(at -= 4, quads[value % 10000], 4);
    memcpy(at -= 4, quads[value], 4);
    at += (value < 1000) + (value < 100) + (value < 10);
    write_short(at, text + 21 - at);
}

int main(void) {
    for (int quad = 0; quad < 10000; quad++)
        for (int place = 3, left = quad; place >= 0; place--, left /= 10)
            quads[quad][place] = '0' + left % 10;

    for (uint64_t cases = read_number(); cases > 0; cases--) {
        uint64_t n = read_number(), top_bit = 1ull << (63 - __builtin_clzll(n));
        write_number(n % 2 == 0 ? n - top_bit + 1 : n % 4 == 1 ? n / 2 + 1 : 0);
    }
    flush();
}
