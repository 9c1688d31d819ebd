/* Follows bots/plans.py. */

#pragma once

#include "terms.h"

typedef struct {
    Bits fought, spent, first_spent;
    int first, cost;
} Plan;

static float weigh(const Network* net, Team* t, const Outlook* o, float share, Row* row) {
    if (!o->to_come || !share) return share;
    measure(t, o, row->terms);
    row->share = share;
    row->chance = chance(net, row->terms);
    return share * row->chance;
}

static Outlook after(const Team* t, Bits fought, Bits spent) { /* Covers made before stand too. */
    const Game* g = t->g;
    Bits own = g->hands[g->seat], aside = g->aside[g->seat], items = unspent(g);
    Outlook o = {g->to_come,   g->display & ~fought & ~g->covered,
                 own & ~spent, items & ~own & ~aside,
                 g->seals,     t->items};
    o.spare = total(items & ~spent & ~aside) - total(g->to_come | o.display);
    return o;
}

static void guess_payment(Outlook* o, int creature, float waste) {
    Bits enough = o->unseen >> creature << creature;
    if (o->unseen) o->unseen ^= enough ? enough & -enough : BIT(HIGHEST(o->unseen));
    o->spare -= creature + waste;
}

static float judge(const Network* net, Team* t, const Plan* plan, Bits by_partners, Row* rows) {
    const Game* g = t->g;
    Outlook o = after(t, plan->fought, plan->spent);
    rows[0].share = rows[1].share = 0;
    EACH (creature, by_partners) guess_payment(&o, creature, g->highest / 10);
    Bits open = g->attackers & ~g->covered & ~plan->fought;
    if (g->phase == TURN && plan->fought) {
        o.fight = 1;
        o.spare += plan->fought & t->asked ? g->highest / 16.f : 0;
    }
    if (!open) return weigh(net, t, &o, 1, rows);
    int helpers = g->phase == LONE_ATTACK ? 0 : plan->fought ? t->n : t->n - g->passes;
    float repelled = helpers ? chance_of(help_with(t, HIGHEST(open), helpers), COUNT(open)) : 0;
    if (repelled < 0.01f) repelled = 0;
    if (!repelled && plan->fought && !g->partial) return -1;
    Outlook lost = o;
    if (g->partial) {
        lost.to_come |= open;
        lost.display &= ~open;
    } else {
        Bits own = g->hands[g->seat] | g->aside[g->seat], items = unspent(g);
        lost = (Outlook){
            g->to_come | g->attackers,      g->display & ~g->attackers, own, items & ~own, g->seals,
            COUNT(items & ~own & ~g->items)};
        lost.spare = total(items) - total(g->to_come | g->display);
    }
    lost.seals--;
    if (repelled)
        EACH (creature, open) {
            float waste = help_with(t, creature, helpers).waste;
            guess_payment(&o, creature, waste);
            o.spare += creature;
            o.partners_waste += waste;
        }
    o.display &= ~open;
    o.left_to_partners = COUNT(open);
    o.held = MAX(0, o.held - COUNT(open));
    o.risk = 1 - repelled;
    return weigh(net, t, &o, repelled, rows) +
           weigh(net, t, &lost, g->seals ? 1 - repelled : 0, rows + 1);
}

static Plan and_fight(const Game* g, Plan plan, int creature, Bits spent) {
    if (!plan.fought) {
        plan.first = creature;
        plan.first_spent = spent;
    }
    plan.fought |= BIT(creature);
    plan.spent |= spent;
    plan.cost += total(spent) - creature + (COUNT(spent) - 1) * (g->highest / 6);
    return plan;
}

static int list_plans(const Game* g, Bits asked, Plan* plans) { /* The first is to fight nothing. */
    Bits hand = g->hands[g->seat], found[MOST_WAYS], targets = g->attackers & ~g->covered;
    int n = 1, room = g->limit - 1 - COUNT(g->display);
    int left = COUNT(g->to_come), by_room = room <= 0 ? 11 : room == 1 ? 7 : room == 2 ? 5 : 4;
    int most_cost = left <= 4 ? 999 : left <= 10 ? by_room + 7 : by_room;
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
