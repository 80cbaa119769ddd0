// Block reads and writes, with no check of the input.
#include <stdint.h>
#include <string.h>
#include <unistd.h>

static char input[1 << 16], *input_at = input, *input_end = input;
static char output[1 << 16], *output_at = output;

static inline int next_byte(void) {
    if (__builtin_expect(input_at == input_end, 0)) {
        ssize_t length = read(0, input, sizeof input);
        if (length <= 0) return -1;
        input_at = input;
        input_end = input + length;
    }
    return *input_at++;
}

static inline uint64_t read_number(void) {
    uint64_t value = 0;
    // Far from the end of the block, no byte needs a bounds check.
    if (input_end - input_at > 32) {
        char *at = input_at;
        while (*at < '0') at++;
        while (*at >= '0') value = value * 10 + (*at++ - '0');
        input_at = at + 1;
        return value;
    }
    int byte = next_byte();
    while (byte >= 0 && byte < '0') byte = next_byte();
    for (; byte >= '0'; byte = next_byte()) value = value * 10 + (byte - '0');
    return value;
}

static inline void flush(void) {
    if (write(1, output, output_at - output) < 0) _exit(1);
    output_at = output;
}

// Copies a fixed 24 bytes, of which the first `length` count.
static inline void write_short(const char *text, size_t length) {
    if (output_at + 24 > output + sizeof output) flush();
    memcpy(output_at, text, 24);
    output_at += length;
}

// Numbers are printed four digits at a time, from a table.
static char quads[10000][4];

static inline void fill_quads(void) {
    for (int quad = 0; quad < 10000; quad++)
        for (int place = 3, left = quad; place >= 0; place--, left /= 10)
            quads[quad][place] = '0' + left % 10;
}

static inline void write_number(uint64_t value) {
    char text[48], *at = text + 20;
    *at = '\n';
    for (; value >= 10000; value /= 10000) memcpy(at -= 4, quads[value % 10000], 4);
    memcpy(at -= 4, quads[value], 4);
    at += (value < 1000) + (value < 100) + (value < 10);
    write_short(at, text + 21 - at);
}
