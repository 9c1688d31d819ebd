/* Cursed! and its expert again, far quicker, so that training can play a million deals. Each file
 * names the modules of playmat_cursed that it follows, and a test checks that the two give each
 * position the same value. This one follows bots/expert.py, bots/greedy.py and rules.py. */

#include "plans.h"

/* SplitMix64, a public-domain generator by Sebastiano Vigna. */
static uint64_t draw(uint64_t* seed) {
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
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
        if (i == first || odds[i] > best) {
            best = odds[i];
            chosen = i;
        }
    }
    if (best_worth) *best_worth = judged[chosen].worth;
    if (!record->temperature) return plans[chosen];
    for (int i = first; i < n; i++) {
        odds[i] = expf((odds[i] - best) / record->temperature);
        if (odds[i] < 0.003f) odds[i] = 0;
        sum += odds[i];
    }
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
            row->worth = worth;
            row->outcome = usual;
            row->seat = g->seat;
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

static Plan greedy(const Game* g) {
    Sums sums = sums_of(g->hands[g->seat]);
    int best = 0, least = g->phase == TURN ? 2 + 2 * COUNT(g->display) : 999;
    EACH (creature, g->attackers ? g->attackers & ~g->covered : g->display) {
        int waste = least_waste(sums, creature);
        if (waste >= 0 && waste <= least) {
            best = creature;
            least = waste;
        }
    }
    return best ? and_fight(g, (Plan){0}, best, closest(g->hands[g->seat], best + least))
                : (Plan){0};
}

/* The rules, as far as they decide who wins. */

static void begin_turn(Game* g, uint64_t* seed) {
    int items = COUNT(g->items), place = draw(seed) % (items + COUNT(g->to_come));
    Bits cards = place < items ? g->items : g->to_come;
    for (int n = place < items ? place : place - items; n; n--) cards &= cards - 1;
    Bits card = cards & -cards;
    g->seat = g->active = (g->active + 1) % g->players;
    if (place < items) {
        g->items ^= card;
        g->hands[g->seat] |= card;
        return;
    }
    g->to_come ^= card;
    g->display |= card;
    Bits run = run_around(g->display, LOWEST(card));
    if (COUNT(run) >= g->group) {
        g->phase = GROUP_ATTACK;
        g->attackers = run;
    } else if (COUNT(g->display) >= g->limit) {
        g->phase = LONE_ATTACK;
        g->attackers = BIT(HIGHEST(g->display));
    }
}

static void end_attack(Game* g) {
    Bits through = g->attackers & ~g->covered;
    if (through) {
        g->seals--;
        g->to_come |= g->partial ? through : g->attackers;
    }
    for (int seat = 0; seat < g->players; seat++) {
        if (through && !g->partial) g->hands[seat] |= g->aside[seat];
        g->aside[seat] = 0;
    }
    g->display &= ~g->attackers;
    g->phase = TURN;
    g->attackers = g->covered = g->passes = 0;
    g->seat = g->active;
}

static int play_one(const Network* net, Game* g, uint64_t seed, Record* record) {
    Bits covers[SEATS] = {0};
    g->to_come = UP_TO(g->highest);
    g->items = UP_TO(g->highest_item);
    g->active = g->players - 1;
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
            g->covered |= BIT(plan.first);
            covers[g->seat] |= BIT(plan.first);
            g->aside[g->seat] |= plan.first_spent;
            g->passes = 0;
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
            if (row->stop == 1) {
                outcome[seat] = later[seat];
                later[seat] =
                    row->worth + powf(trace, games[number].players) * (later[seat] - row->worth);
            }
            float result = row->stop == 2 ? later[seat] : outcome[seat];
            row->push *= result - row->outcome;
            row->outcome = result;
        }
    }
    return record.n;
}
