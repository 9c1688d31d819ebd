/* A game, and what is recorded of it. A set of card values is a word with bit n for value n. */

#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { TERMS = 57, UNITS = 20, SEATS = 5, MOST_WAYS = 5, KEPT_PLANS = 3, MOST_PLANS = 512 };
enum { TURN, GROUP_ATTACK, LONE_ATTACK };
enum { SILENT, CHEAP, CAN, CANNOT, PLEASE };

typedef int64_t Bits;
typedef unsigned __int128 Sums;

#define BIT(n) ((Bits)1 << (n))
#define UP_TO(n) (BIT((n) + 1) - 2)
#define COUNT(bits) __builtin_popcountll(bits)
#define LOWEST(bits) __builtin_ctzll(bits)
#define HIGHEST(bits) (63 - __builtin_clzll(bits))
#define EACH(value, bits) \
    for (Bits rest_ = (bits), value; rest_ && (value = LOWEST(rest_), 1); rest_ &= rest_ - 1)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct { /* Seats count from 0. Those in `plain` play as greedy does. */
    int64_t players, seals, highest, highest_item, limit, group, voluntary, partial, talk, plain;
    int64_t phase, seat, active, passes;
    Bits to_come, display, items, attackers, covered, hands[SEATS], aside[SEATS];
} Game;

typedef struct {
    float inner[TERMS][UNITS], direct[TERMS], outer[UNITS];
} Network;

/* A position that a plan leads to with the chance `share`, and the network's `chance` to win from
 * there. The plan is `worth` that much in all. Training reads the rest: see `play`. */
typedef struct {
    float terms[TERMS], share, chance, worth, push, stop, seat, outcome;
} Row;
typedef struct {
    Row rows[2];
    float worth;
} Judged; /* As hoped, and with a seal broken. */
typedef struct {
    Row* rows;
    int n, room;
    float temperature;
    uint64_t seed;
} Record;

static int total(Bits bits) {
    int sum = 0;
    EACH (value, bits) sum += value;
    return sum;
}

static Bits run_around(Bits display, int value) {
    Bits run = BIT(value), before;
    do {
        before = run;
        run |= (run << 1 | run >> 1) & display;
    } while (run != before);
    return run;
}

static Bits unspent(const Game* g) {
    Bits items = g->items;
    for (int seat = 0; seat < g->players; seat++) items |= g->hands[seat] | g->aside[seat];
    return items;
}
