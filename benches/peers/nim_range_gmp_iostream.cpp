// nim-range as a competitor with GMP would submit it.
#include <iostream>
#include <string>

#include "nim_range_gmp.h"

int main() {
    mpz_t n;
    mpz_init(n);
    int cases;
    std::cin >> cases;
    for (std::string text; std::cin >> text;) {
        mpz_set_str(n, text.c_str(), 10);
        replace_with_answer(n);
        char digits[1010];
        std::cout << mpz_get_str(digits, 10, n) << '\n';
    }
}
