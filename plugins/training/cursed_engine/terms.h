/* Follows bots/features.py, whose TERMS name the terms, and bots/network.py. */

#pragma once

#include "team.h"

typedef struct {
    Bits to_come, display, hand, unseen;
    int seals, held, left_to_partners;
    float spare, partners_waste, risk, fight;
} Outlook;

static void threats(Team* t, const Outlook* o, float* sums, Bits* threatened) {
    const Game* g = t->g;
    EACH (value, o->to_come & (o->display << 1 | o->display >> 1)) {
        Bits run = run_around(o->display, value), hand = o->hand;
        int size = COUNT(run), standing = HIGHEST(run ^ BIT(value)), paid = 0;
        if (size < g->group) continue;
        if (!(t->known >> standing & 1)) {
            t->helps[standing] = help_with(t, standing, t->n);
            t->known |= BIT(standing);
        }
        Help help = t->helps[standing];
        float risk = 1, waste = 0, least = 1e9;
        for (int left = size;; left--) { /* The hand takes one attacker after another. */
            float chance = left ? chance_of(help, left) : 1, cost = paid + left * help.waste;
            if (chance > 0 && cost + (1 - chance) * g->highest < least) {
                least = cost + (1 - chance) * g->highest;
                risk = 1 - chance;
                waste = cost * chance;
            }
            int price = left ? rough_price(&hand, LOWEST(run) + left - 1, g->highest / 6) : -1;
            if (price < 0) break;
            paid += price;
        }
        sums[0] += 1;
        sums[1] += total(run);
        sums[2] += risk;
        sums[3] += waste;
        sums[4] += !(run & t->cheap);
        *threatened |= run;
    }
}

static float soft(float x) { return x / sqrtf(1 + x * x / 9); }

static void measure(Team* t, const Outlook* o, float* x) {
    const Game* g = t->g;
    Bits come = o->to_come, display = o->display, hand = o->hand, threatened = 0;
    Bits creatures = come | display, items = hand | o->unseen,
         near = hand | hand >> 1 | hand >> 2 | hand >> 3;
    float high = g->highest, left = COUNT(come), share = 3 / (left + 2), danger[5] = {0},
          lone_risk = 0, lone_waste = 0;
    int room = g->limit - 1 - COUNT(display), kept = 0, quarter = g->highest / 4;
    threats(t, o, danger, &threatened);
    Bits safe = display & ~threatened, free = creatures;
    for (int n = 1; n < g->limit && free; n++) {
        int top = HIGHEST(free);
        kept += top;
        free &= (BIT(top) - 1) >> 1;
    }
    float crowded = left > room, full = room <= 0 ? 1 - danger[0] / left : 0;
    if (full && display) {
        Bits rest = hand;
        Help help = t->n ? help_with(t, HIGHEST(display), 1) : (Help){0};
        if (!t->n) {
            help.waste = rough_price(&rest, HIGHEST(display), g->highest / 6);
            help.one = help.waste >= 0;
        }
        lone_risk = full * (1 - help.one);
        lone_waste = full * help.one * help.waste;
    }
    const float terms[TERMS] = {
        1,
        1.f / g->players,
        g->players == 1,
        g->talk && t->n,
        g->group > 2,
        g->partial,
        g->voluntary,
        6.f / MAX(g->limit, 3),
        o->seals == 0,
        2.f / (o->seals + 1),
        MIN(o->seals, 9) / 3.f,
        left / 20,
        4 / (left + 4),
        total(come) / high / (left + 1) * 2,
        COUNT(come & come >> 1) / (left + 1) * 2,
        soft((COUNT(o->unseen) - o->held - left) / 4),
        soft(o->spare / high / 2),
        soft((o->spare + kept) / high / 2),
        soft((COUNT(items) - COUNT(creatures)) / 3.f),
        soft((COUNT(items & UP_TO(quarter)) - COUNT(creatures & UP_TO(quarter))) / 3.f),
        soft((COUNT(items >> 2 * quarter + 1) - COUNT(creatures >> 2 * quarter + 1)) / 3.f),
        soft((COUNT(items >> 3 * quarter + 1) - COUNT(creatures >> 3 * quarter + 1)) / 3.f),
        COUNT(creatures & ~items) / 5.f,
        COUNT(creatures & ~(items | items >> 1 | items >> 2)) / 3.f,
        soft(total(display) / high / 2),
        soft(total(safe) / high),
        soft(COUNT(safe) / 2.f),
        full,
        crowded * (room <= 1),
        crowded * (room <= 2),
        crowded * (room <= 3),
        lone_risk,
        lone_waste / high * 4,
        danger[0] * share,
        danger[1] * share / high,
        danger[2] * share,
        danger[3] * share / high * 3,
        danger[4] * share,
        sqrtf(COUNT(hand)) / 2,
        sqrtf(total(hand) / high),
        COUNT(hand & come) * share,
        COUNT(near & come) * share / 2,
        soft(COUNT(near & display) / 2.f),
        sqrtf(o->held) / 2,
        t->n ? sqrtf(t->partners[0].items) / 2 : 0,
        soft(COUNT(t->cheap & display) / 2.f),
        t->n && t->partners[0].cheap & display,
        g->phase != TURN,
        MIN(o->left_to_partners, 3),
        o->partners_waste / high * 4,
        o->risk,
        soft(t->habits[0]),
        soft(t->habits[1]),
        t->habits[2],
        t->habits[3],
        COUNT(creatures & creatures >> 1) / 15.f,
        o->fight,
    };
    memcpy(x, terms, sizeof terms);
}

static float chance(const Network* net, const float* x) {
    float units[UNITS] = {0}, sum = 0;
    for (int i = 0; i < TERMS; i++)
        for (int j = 0; j < UNITS; j++) units[j] += x[i] * net->inner[i][j];
    for (int i = 0; i < TERMS; i++) sum += x[i] * net->direct[i];
    for (int j = 0; j < UNITS; j++) sum += MAX(units[j], 0) * net->outer[j];
    return 1 / (1 + expf(-MAX(-30, MIN(30, sum))));
}
