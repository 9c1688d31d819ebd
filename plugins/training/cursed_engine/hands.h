/* Follows bots/hands.py. */

#pragma once

#include "game.h"

static Sums sums_of(Bits hand) {
    Sums sums = 1;
    EACH (value, hand) sums |= sums << value;
    return sums;
}

static int least_waste(Sums sums, int due) {
    return (uint64_t)(sums >> due) ? LOWEST(sums >> due) : -1;
}

static Bits closest(Bits hand, int due) { /* The least waste, and then the largest items. */
    Bits spent = 0;
    for (due += least_waste(sums_of(hand), due); due;) {
        int value = HIGHEST(hand);
        hand ^= BIT(value);
        if (value <= due && sums_of(hand) >> (due - value) & 1) {
            spent |= BIT(value);
            due -= value;
        }
    }
    return spent;
}

static int ways(Bits hand, int due, Bits* found) {
    Bits above = hand >> due << due, below = hand ^ above, pairs[2] = {0, 0};
    int n = 0, wastes[2] = {999, 999};
    if (above) {
        Bits next = above & (above - 1);
        found[n++] = above ^ next;
        if (next && LOWEST(next) - LOWEST(above) <= 3) found[n++] = next & -next;
    }
    if (total(below) < due) return n;
    EACH (low, below) {
        int least = MAX(low + 1, due - low);
        if (!(below >> least)) continue;
        int high = least + LOWEST(below >> least), waste = low + high - due,
            place = waste >= wastes[0];
        if (waste >= wastes[1]) continue;
        if (!place) {
            pairs[1] = pairs[0];
            wastes[1] = wastes[0];
        }
        pairs[place] = BIT(low) | BIT(high);
        wastes[place] = waste;
    }
    if (pairs[0]) found[n++] = pairs[0];
    if (pairs[1] && wastes[1] <= wastes[0] + 2) found[n++] = pairs[1];
    if (least_waste(sums_of(below), due) < wastes[0]) found[n++] = closest(below, due);
    return n;
}

static int rough_price(Bits* hand, int due, int item_cost) { /* -1 if the hand cannot pay. */
    Bits above = *hand >> due << due, below = *hand ^ above;
    int waste = above ? LOWEST(above) - due : -1;
    if (below && (!above || waste > item_cost)) {
        int top = HIGHEST(below);
        below ^= BIT(top);
        int price = rough_price(&below, due - top, item_cost);
        if (price >= 0 && (!above || price + item_cost < waste))
            return *hand = above | below, price + item_cost;
    }
    *hand ^= above & -above;
    return waste;
}
