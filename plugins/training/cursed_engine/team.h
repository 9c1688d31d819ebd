/* Follows bots/remarks.py and bots/team.py. */

#pragma once

#include "hands.h"

static int ability(Sums sums, int creature, int little) {
    int waste = least_waste(sums, creature);
    return waste < 0 ? CANNOT : waste <= little ? CHEAP : CAN;
}

static int remark(const Game* g, int seat, Sums sums, int creature) {
    Bits hand = g->hands[seat];
    int little = g->highest / 10, word = ability(sums, creature, little);
    int fears = word == CANNOT && COUNT(g->display) == g->limit - 1 && g->phase == TURN &&
                seat == (g->active + 1) % g->players && creature == HIGHEST(g->display);
    if (!fears && word != CHEAP && !(g->phase == GROUP_ATTACK && g->attackers >> creature & 1))
        return SILENT;
    Bits unseen = unspent(g) & ~hand & ~g->aside[seat];
    for (Bits left = hand; left; left &= left - 1) {
        Sums rest = sums_of(hand ^ (left & -left));
        int hides = 0;
        EACH (other, unseen)
            if ((hides = ability(rest | rest << other, creature, little) == word)) break;
        if (!hides) return SILENT;
    }
    return fears ? PLEASE : word;
}

typedef struct {
    int items;
    float least, most, usual;
    Bits cheap, can, asked, spoken;
} Partner;
typedef struct {
    float one, two, waste;
} Help;
typedef struct {
    const Game* g;
    int n, items;
    Partner partners[SEATS];
    Bits cheap, asked, known;
    Help helps[64];
    float habits[4];
} Team;

static void read_team(const Game* g, Team* t) {
    Bits items = unspent(g), unseen = items & ~g->hands[g->seat] & ~g->aside[g->seat];
    Bits creatures = g->to_come | g->display;
    float mean = total(unseen) / (float)MAX(COUNT(unseen), 1), talking = 0, silent = 0;
    t->g = g;
    t->n = g->players - 1;
    t->items = t->cheap = t->asked = t->known = 0;
    for (int i = 0; i < t->n; i++) {
        int seat = (g->seat + 1 + i) % g->players, held = COUNT(g->hands[seat]);
        Partner p = {.items = held, .usual = mean / (held + 1)};
        float middle = held * mean, spread = sqrtf(held) * mean, least = 0, most = middle + spread;
        Sums sums = sums_of(g->hands[seat]);
        if (g->talk && held && !(g->plain >> seat & 1))
            EACH (creature, g->display & ~g->covered) {
                int word = remark(g, seat, sums, creature);
                if (word) p.spoken |= BIT(creature);
                if (word == CHEAP) p.cheap |= BIT(creature);
                if (word == CAN) p.can |= BIT(creature);
                if (word == PLEASE) p.asked |= BIT(creature);
                if (word == CHEAP || word == CAN) least = MAX(least, creature);
                else if (word) most = MIN(most, creature - 1);
            }
        p.least = MAX(least, MIN(middle - spread, most));
        p.most = MAX(p.least, most);
        t->partners[i] = p;
        t->items += held;
        t->cheap |= p.cheap;
        t->asked |= p.asked;
        talking += p.spoken != 0;
        if (!p.spoken && g->talk)
            silent += g->phase == GROUP_ATTACK ? held > 0 : MIN(1, held * COUNT(g->display) / 20.f);
    }
    Bits spent = UP_TO(g->highest_item) ^ items, fought = UP_TO(g->highest) ^ creatures;
    t->habits[0] = (total(spent) - total(fought)) * 10.f / g->highest / (COUNT(fought) + 4);
    t->habits[1] = (COUNT(spent) - COUNT(fought)) * 3.f / (COUNT(fought) + 4);
    t->habits[2] = talking / MAX(t->n, 1);
    t->habits[3] = silent / MAX(t->n, 1);
}

static float can_pay(const Partner* p, float due) {
    return MAX(0, MIN(1, (p->most - due + 1) / (p->most - p->least + 1)));
}

static Help help_with(const Team* t, int creature, int helpers) {
    float none = 1, just_one = 0, waste = t->g->highest, little = t->g->highest / 10;
    for (const Partner* p = t->partners; p < t->partners + helpers; p++) {
        float one = p->items ? can_pay(p, creature) : 0,
              two = p->items > 1 ? can_pay(p, 2 * creature + p->usual) : 0;
        if (!one) continue;
        just_one = just_one * (1 - one) + none * (one - two);
        none *= 1 - one;
        waste = MIN(waste, p->cheap >> creature & 1 ? little / 2 : p->usual + little);
    }
    return (Help){1 - none, MAX(0, 1 - none - just_one), waste};
}

static float chance_of(Help help, int creatures) {
    return creatures == 1 ? help.one : powf(help.two, creatures - 1);
}
