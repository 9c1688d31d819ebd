/* Cursed! and its expert again, far quicker, so that training can play millions of
 * deals. Each part names the module of playmat_cursed that it follows, and a test checks that the
 * two give a position the same value. A set of card values is a word with bit n for value n. */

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

/* hands.py */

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
        if (value <= due && sums_of(hand) >> (due - value) & 1) spent |= BIT(value), due -= value;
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
        if (!place) pairs[1] = pairs[0], wastes[1] = wastes[0];
        pairs[place] = BIT(low) | BIT(high), wastes[place] = waste;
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

/* remarks.py */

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

/* team.py */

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
    t->g = g, t->n = g->players - 1, t->items = t->cheap = t->asked = t->known = 0;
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
        p.least = MAX(least, MIN(middle - spread, most)), p.most = MAX(p.least, most);
        t->partners[i] = p, t->items += held, t->cheap |= p.cheap, t->asked |= p.asked;
        talking += p.spoken != 0;
        if (!p.spoken && g->talk)
            silent += g->phase == GROUP_ATTACK ? held > 0 : MIN(1, held * COUNT(g->display) / 20.f);
    }
    Bits spent = UP_TO(g->highest_item) ^ items, fought = UP_TO(g->highest) ^ creatures;
    t->habits[0] = (total(spent) - total(fought)) * 10.f / g->highest / (COUNT(fought) + 4);
    t->habits[1] = (COUNT(spent) - COUNT(fought)) * 3.f / (COUNT(fought) + 4);
    t->habits[2] = talking / MAX(t->n, 1), t->habits[3] = silent / MAX(t->n, 1);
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
        just_one = just_one * (1 - one) + none * (one - two), none *= 1 - one;
        waste = MIN(waste, p->cheap >> creature & 1 ? little / 2 : p->usual + little);
    }
    return (Help){1 - none, MAX(0, 1 - none - just_one), waste};
}

static float chance_of(Help help, int creatures) {
    return creatures == 1 ? help.one : powf(help.two, creatures - 1);
}

/* features.py */

typedef struct {
    Bits to_come, display, hand, unseen;
    int seals, held, left_to_partners;
    float slack, guessed_waste, risk, fight;
} Outlook;

static void threats(Team* t, const Outlook* o, float* sums, Bits* threatened) {
    const Game* g = t->g;
    EACH (value, o->to_come & (o->display << 1 | o->display >> 1)) {
        Bits run = run_around(o->display, value), hand = o->hand;
        int size = COUNT(run), standing = HIGHEST(run ^ BIT(value)), paid = 0;
        if (size < g->group) continue;
        if (!(t->known >> standing & 1))
            t->helps[standing] = help_with(t, standing, t->n), t->known |= BIT(standing);
        Help help = t->helps[standing];
        float risk = 1, waste = 0, least = 1e9;
        for (int left = size;; left--) { /* The hand takes one attacker after another. */
            float chance = left ? chance_of(help, left) : 1, cost = paid + left * help.waste;
            if (chance > 0 && cost + (1 - chance) * g->highest < least)
                least = cost + (1 - chance) * g->highest, risk = 1 - chance, waste = cost * chance;
            int price = left ? rough_price(&hand, LOWEST(run) + left - 1, g->highest / 6) : -1;
            if (price < 0) break;
            paid += price;
        }
        sums[0] += 1, sums[1] += total(run), sums[2] += risk, sums[3] += waste,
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
        kept += top, free &= (BIT(top) - 1) >> 1;
    }
    float crowded = left > room, full = room <= 0 ? 1 - danger[0] / left : 0;
    if (full && display) {
        Bits rest = hand;
        Help help = t->n ? help_with(t, HIGHEST(display), 1) : (Help){0};
        if (!t->n)
            help.waste = rough_price(&rest, HIGHEST(display), g->highest / 6),
            help.one = help.waste >= 0;
        lone_risk = full * (1 - help.one), lone_waste = full * help.one * help.waste;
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
        soft(o->slack / high / 2),
        soft((o->slack + kept) / high / 2),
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
        o->guessed_waste / high * 4,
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

/* network.py */

static float chance(const Network* net, const float* x) {
    float units[UNITS] = {0}, sum = 0;
    for (int i = 0; i < TERMS; i++)
        for (int j = 0; j < UNITS; j++) units[j] += x[i] * net->inner[i][j];
    for (int i = 0; i < TERMS; i++) sum += x[i] * net->direct[i];
    for (int j = 0; j < UNITS; j++) sum += MAX(units[j], 0) * net->outer[j];
    return 1 / (1 + expf(-MAX(-30, MIN(30, sum))));
}

/* plans.py */

typedef struct {
    Bits fought, spent, first_spent;
    int first, cost;
} Plan;

static float weigh(const Network* net, Team* t, const Outlook* o, float share, Row* row) {
    if (!o->to_come || !share) return share;
    measure(t, o, row->terms);
    row->share = share, row->chance = chance(net, row->terms);
    return share * row->chance;
}

static Outlook after(const Team* t, Bits fought, Bits spent) { /* Covers made before stand too. */
    const Game* g = t->g;
    Bits own = g->hands[g->seat], aside = g->aside[g->seat], items = unspent(g);
    Outlook o = {g->to_come,   g->display & ~fought & ~g->covered,
                 own & ~spent, items & ~own & ~aside,
                 g->seals,     t->items};
    o.slack = total(items & ~spent & ~aside) - total(g->to_come | o.display);
    return o;
}

static void guess_payment(Outlook* o, int creature, float waste) {
    Bits enough = o->unseen >> creature << creature;
    if (o->unseen) o->unseen ^= enough ? enough & -enough : BIT(HIGHEST(o->unseen));
    o->slack -= creature + waste;
}

static float judge(const Network* net, Team* t, const Plan* plan, Bits by_partners, Row* rows) {
    const Game* g = t->g;
    Outlook o = after(t, plan->fought, plan->spent);
    rows[0].share = rows[1].share = 0;
    EACH (creature, by_partners) guess_payment(&o, creature, g->highest / 10);
    Bits open = g->attackers & ~g->covered & ~plan->fought;
    if (g->phase == TURN && plan->fought)
        o.fight = 1, o.slack += plan->fought & t->asked ? g->highest / 16.f : 0;
    if (!open) return weigh(net, t, &o, 1, rows);
    int helpers = g->phase == LONE_ATTACK ? 0 : plan->fought ? t->n : t->n - g->passes;
    float repelled = helpers ? chance_of(help_with(t, HIGHEST(open), helpers), COUNT(open)) : 0;
    if (repelled < 0.01f) repelled = 0;
    if (!repelled && plan->fought && !g->partial) return -1;
    Outlook lost = o;
    if (g->partial) lost.to_come |= open, lost.display &= ~open;
    else {
        Bits own = g->hands[g->seat] | g->aside[g->seat], items = unspent(g);
        lost = (Outlook){
            g->to_come | g->attackers,      g->display & ~g->attackers, own, items & ~own, g->seals,
            COUNT(items & ~own & ~g->items)};
        lost.slack = total(items) - total(g->to_come | g->display);
    }
    lost.seals--;
    if (repelled)
        EACH (creature, open) {
            float waste = help_with(t, creature, helpers).waste;
            guess_payment(&o, creature, waste), o.guessed_waste += waste;
        }
    o.display &= ~open, o.left_to_partners = COUNT(open), o.held = MAX(0, o.held - COUNT(open)),
                        o.risk = 1 - repelled;
    return weigh(net, t, &o, repelled, rows) +
           weigh(net, t, &lost, g->seals ? 1 - repelled : 0, rows + 1);
}

static Plan and_fight(const Game* g, Plan plan, int creature, Bits spent) {
    if (!plan.fought) plan.first = creature, plan.first_spent = spent;
    plan.fought |= BIT(creature), plan.spent |= spent;
    plan.cost += total(spent) - creature + (COUNT(spent) - 1) * (g->highest / 6);
    return plan;
}

static int list_plans(const Game* g, Bits asked, Plan* plans) { /* The first is to fight nothing. */
    Bits hand = g->hands[g->seat], found[MOST_WAYS], targets = g->attackers & ~g->covered;
    int n = 1, room = g->limit - 1 - COUNT(g->display);
    int left = COUNT(g->to_come), by_room = room <= 0 ? 12 : room == 1 ? 7 : room == 2 ? 5 : 4;
    int most_cost = left <= 4 ? 999 : left <= 10 ? by_room + 6 : by_room;
    plans[0] = (Plan){0};
    if (g->phase == TURN)
        EACH (creature, g->display)
            for (int i = 0, k = ways(hand, creature, found); i < k; i++) {
                plans[n] = and_fight(g, plans[0], creature, found[i]);
                n += asked >> creature & 1 || plans[n].cost * 40 <= g->highest * most_cost;
            }
    for (int seen = 1; targets; seen++) {
        int creature = HIGHEST(targets), before = n;
        targets ^= BIT(creature);
        for (int p = 0; p < before; p++) {
            if (plans[p].fought && seen - COUNT(plans[p].fought) > 2) continue;
            for (int i = 0, k = ways(hand & ~plans[p].spent, creature, found);
                 i < k && n < MOST_PLANS; i++) {
                Plan plan = and_fight(g, plans[p], creature, found[i]);
                int alike = 0, worst = 0, is_new = 1;
                for (int q = before; q < n; q++)
                    if (plans[q].fought == plan.fought) {
                        is_new &= plans[q].spent != plan.spent;
                        if (!alike++ || plans[q].cost >= plans[worst].cost) worst = q;
                    }
                if (!is_new || (alike == KEPT_PLANS && plan.cost >= plans[worst].cost)) continue;
                if (alike == KEPT_PLANS)
                    memmove(plans + worst, plans + worst + 1, (--n - worst) * sizeof plan);
                plans[n++] = plan;
            }
        }
    }
    int kept = 1, is_dear[MOST_PLANS];
    for (int p = 1; p < n; p++) {
        is_dear[p] = 0;
        for (int q = 1; q < n; q++)
            is_dear[p] |= plans[q].fought == plans[p].fought && plans[q].cost + 2 < plans[p].cost;
    }
    for (int p = 1; p < n; p++)
        if (!is_dear[p]) plans[kept++] = plans[p];
    return kept;
}

static uint64_t draw(
    uint64_t* seed) { /* SplitMix64, a public-domain generator by Sebastiano Vigna. */
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9, z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (z ^ z >> 31) >> 32;
}

static Plan expert(const Network* net, const Game* g, Bits by_partners, Record* record,
                   float* best_worth) {
    static _Thread_local Judged judged[MOST_PLANS];
    Team team;
    Plan plans[MOST_PLANS];
    float odds[MOST_PLANS], best = -9, sum = 0, usual = 0;
    read_team(g, &team);
    int n = list_plans(g, team.asked, plans),
        first = g->phase == LONE_ATTACK && !g->voluntary && n > 1, chosen = first;
    for (int i = first; i < n; i++) {
        float worth = judged[i].worth = judge(net, &team, plans + i, by_partners, judged[i].rows);
        odds[i] =
            worth < 0 ? -99 : logf((worth + 1e-6f) / (1.000001f - worth)) - 1e-4f * plans[i].cost;
        if (i == first || odds[i] > best) best = odds[i], chosen = i;
    }
    if (best_worth) *best_worth = judged[chosen].worth;
    if (!record->temperature) return plans[chosen];
    for (int i = first; i < n; i++)
        odds[i] = expf((odds[i] - best) / record->temperature),
        sum += odds[i] = odds[i] < 0.003f ? 0 : odds[i];
    float lot = sum * (draw(&record->seed) / 4294967296.f);
    for (int i = first; i < n; i++)
        if (odds[i]) {
            usual += odds[i] / sum * judged[i].worth;
            if (lot >= 0) chosen = i;
            lot -= odds[i];
        }
    Bits fought = plans[chosen].fought;
    int stops =
        !fought || (g->attackers && (g->covered | BIT(plans[chosen].first)) == g->attackers);
    for (int k = 1; k <= n - first; k++)
        for (int part = 0; part < 2; part++) { /* The chosen plan last. */
            int i = first + (chosen - first + k) % (n - first);
            Row* row = judged[i].rows + part;
            float worth = judged[i].worth, surprise = (i == chosen) - odds[i] / sum;
            row->stop = stops && i == chosen;
            if (!odds[i] || !row->share || !(surprise || row->stop) || record->n == record->room)
                continue;
            row->push = surprise * row->share * row->chance * (1 - row->chance) /
                        (worth * (1 - worth) + 1e-6f);
            row->worth = worth, row->outcome = usual, row->seat = g->seat;
            if (row->stop && part && row[-1].share) row->stop = 2;
            record->rows[record->n++] = *row;
        }
    return plans[chosen];
}

float best_worth(const Network* net, const Game* g, Bits by_partners) {
    float worth;
    expert(net, g, by_partners, &(Record){0}, &worth);
    return worth;
}

/* greedy.py */

static Plan greedy(const Game* g) {
    Sums sums = sums_of(g->hands[g->seat]);
    int best = 0, least = g->phase == TURN ? 2 + 2 * COUNT(g->display) : 999;
    EACH (creature, g->attackers ? g->attackers & ~g->covered : g->display) {
        int waste = least_waste(sums, creature);
        if (waste >= 0 && waste <= least) best = creature, least = waste;
    }
    return best ? and_fight(g, (Plan){0}, best, closest(g->hands[g->seat], best + least))
                : (Plan){0};
}

/* rules.py, as far as it decides who wins */

static void begin_turn(Game* g, uint64_t* seed) {
    int items = COUNT(g->items), place = draw(seed) % (items + COUNT(g->to_come));
    Bits cards = place < items ? g->items : g->to_come;
    for (int n = place < items ? place : place - items; n; n--) cards &= cards - 1;
    Bits card = cards & -cards;
    g->seat = g->active = (g->active + 1) % g->players;
    if (place < items) {
        g->items ^= card, g->hands[g->seat] |= card;
        return;
    }
    g->to_come ^= card, g->display |= card;
    Bits run = run_around(g->display, LOWEST(card));
    if (COUNT(run) >= g->group) g->phase = GROUP_ATTACK, g->attackers = run;
    else if (COUNT(g->display) >= g->limit)
        g->phase = LONE_ATTACK, g->attackers = BIT(HIGHEST(g->display));
}

static void end_attack(Game* g) {
    Bits through = g->attackers & ~g->covered;
    if (through) g->seals--, g->to_come |= g->partial ? through : g->attackers;
    for (int seat = 0; seat < g->players; seat++) {
        if (through && !g->partial) g->hands[seat] |= g->aside[seat];
        g->aside[seat] = 0;
    }
    g->display &= ~g->attackers, g->phase = TURN, g->attackers = g->covered = g->passes = 0,
                                 g->seat = g->active;
}

static int play_one(const Network* net, Game* g, uint64_t seed, Record* record) {
    Bits covers[SEATS] = {0};
    g->to_come = UP_TO(g->highest), g->items = UP_TO(g->highest_item), g->active = g->players - 1;
    begin_turn(g, &seed);
    while (g->seals >= 0 && (g->to_come || g->attackers)) {
        Plan plan = g->plain >> g->seat & 1
                        ? greedy(g)
                        : expert(net, g, g->covered & ~covers[g->seat], record, 0);
        g->hands[g->seat] &= ~plan.first_spent;
        if (!g->attackers) {
            if (plan.first) g->display ^= BIT(plan.first);
            else begin_turn(g, &seed);
        } else if (plan.first) {
            g->covered |= BIT(plan.first), covers[g->seat] |= BIT(plan.first),
                g->aside[g->seat] |= plan.first_spent, g->passes = 0;
            if (g->covered == g->attackers) end_attack(g);
        } else if (g->phase == GROUP_ATTACK && ++g->passes < g->players)
            g->seat = (g->seat + 1) % g->players;
        else end_attack(g);
        if (!g->attackers) memset(covers, 0, sizeof covers);
    }
    return g->seals >= 0;
}

/* Plays each game, and leaves 1 or 0 in `won`. Returns the number of rows.
 *
 * A row that is a `stop` is one that a seat chose as it stopped fighting. Every row's `outcome` is
 * what the seat's later stops and the result say that the decision was worth: each counts `trace`
 * times as much as the one before. Its `push` is the policy gradient of its log-odds. */
int play(const Network* net, Game* games, int64_t count, uint64_t seed, float temperature,
         float trace, Row* rows, int64_t room, float* won) {
    Record record = {rows, 0, room, temperature, ~seed};
    for (int number = 0; number < count; number++) {
        Row* first = rows + record.n;
        uint64_t deal = seed + number;
        float later[SEATS], outcome[SEATS];
        won[number] = play_one(net, games + number, draw(&deal) << 20, &record);
        for (int seat = 0; seat < SEATS; seat++) later[seat] = outcome[seat] = won[number];
        for (Row* row = rows + record.n; row-- > first;) {
            int seat = row->seat;
            if (row->stop == 1)
                outcome[seat] = later[seat],
                later[seat] =
                    row->worth + powf(trace, games[number].players) * (later[seat] - row->worth);
            float result = row->stop == 2 ? later[seat] : outcome[seat];
            row->push *= result - row->outcome, row->outcome = result;
        }
    }
    return record.n;
}
