// seq-nim in one pass.
#include "block_io.h"

int main(void) {
    static const char first[24] = "First\n", second[24] = "Second\n";
    for (uint64_t cases = read_number(); cases > 0; cases--) {
        uint64_t piles = read_number(), ones = 0;
        while (ones < piles && read_number() == 1) ones++;
        for (uint64_t pile = ones + 1; pile < piles; pile++) read_number();
        if (ones % 2 == (ones == piles))
            write_short(first, 6);
        else
            write_short(second, 7);
    }
    flush();
}
