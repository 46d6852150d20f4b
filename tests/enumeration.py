"""The finishing order and the rules of each bet, spelled out one order at a time."""

from itertools import permutations


def every_order(strengths):
    """The chance of each order of the first three, by starter counted from 0."""
    first, second, third, tie_second, tie_third = strengths
    starters, orders = range(len(first)), {}
    for a, b, c in permutations(starters, 3):
        seconds = {x: second[x] * (1 + tie_second[a] * tie_second[x]) for x in starters if x != a}
        thirds = {x: third[x] * (1 + tie_third[b] * tie_third[x]) for x in starters if x not in (a, b)}
        orders[a, b, c] = first[a] * seconds[b] / sum(seconds.values()) * thirds[c] / sum(thirds.values())
    return orders


def is_paid(order, bet_type, horses, places=3):
    if bet_type in ("win", "exacta", "trifecta"):
        return list(order[: len(horses)]) == list(horses)
    return set(horses) <= set(order[: {"place": places, "quinella": 2}.get(bet_type, 3)])


def chance(orders, bet_type, horses, places=3):
    return sum(p for order, p in orders.items() if is_paid(order, bet_type, horses, places))
