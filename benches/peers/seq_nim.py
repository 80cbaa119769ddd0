"""seq-nim as a competitor would write it."""


def first_wins(piles: list[str]) -> bool:
    for index, pile in enumerate(piles):
        if pile != "1":
            return index % 2 == 0
    return len(piles) % 2 == 1


for _ in range(int(input())):
    input()
    print("First" if first_wins(input().split()) else "Second")
