"""fib as a competitor would submit it."""


def smallest_term(n: int) -> int:
    terms = [1, 2]
    while terms[-1] < n:
        terms.append(terms[-1] + terms[-2])
    for term in reversed(terms):
        if term == n:
            break
        if term < n:
            n -= term
    return n


print(smallest_term(int(input())))
