#include "softbody/step.h"

#include "base/sort.h"
#include "softbody/couplers.h"
#include "softbody/stand_in.h"
#include "softbody/surface.h"

// A little before the rigid bodies on it would sleep, so that it is ready when they do.
#define READY_TO_SLEEP (0.8F * KPI_SOFT_SLEEP_TIME)

// For each soft body, by its index.
struct soft_census {
    uint32_t *leaders; // Following them ends at the lowest index of its group.
    uint32_t *places;
    uint32_t *first_neighbour; // And one more, for the end.
    struct kpi_box *sweeps;
    uint64_t *order; // Of the live ones.
    uint32_t *indices;
    uint32_t live;
};

void kpi_softs_init(struct kpi_softs *softs, struct kpi_soft_store *store,
                    struct kpi_memory *memory)
{
    const struct kpi_array keys = KPI_ARRAY_OF(uint64_t);
    // A world in one block has its room already.
    if (store->words.item_size == 0) {
        *store = KPI_NO_SOFT_BODIES;
    }
    *softs = (struct kpi_softs){.store = store,
                                .scratch = {.neighbours = keys,
                                            .overlaps = keys,
                                            .keys = keys,
                                            .near = keys,
                                            .candidates = keys,
                                            .partners = KPI_ARRAY_OF(struct kpi_partner),
                                            .supports = KPI_ARRAY_OF(struct kpi_bearer),
                                            .loans = KPI_ARRAY_OF(struct kpi_loan),
                                            .obstacles = KPI_ARRAY_OF(struct kpi_obstacle),
                                            .skin_pairs = KPI_ARRAY_OF(struct kpi_skin_pair),
                                            .ground = KPI_ARRAY_OF(struct kpi_ground_contact),
                                            .contacts = KPI_ARRAY_OF(struct kpi_soft_contact),
                                            .arena = {.memory = memory},
                                            .group_arena = {.memory = memory}}};
    kpi_soft_surfaces_init(softs);
}

void kpi_softs_free(struct kpi_softs *softs, struct kpi_memory *memory)
{
    struct kpi_soft_scratch *scratch = &softs->scratch;
    struct kpi_array *const arrays[] = {&softs->store->bodies.records,
                                        &softs->store->words,
                                        &scratch->neighbours,
                                        &scratch->overlaps,
                                        &scratch->keys,
                                        &scratch->near,
                                        &scratch->candidates,
                                        &scratch->partners,
                                        &scratch->supports,
                                        &scratch->loans,
                                        &scratch->obstacles,
                                        &scratch->skin_pairs,
                                        &scratch->ground,
                                        &scratch->contacts};
    for (uint32_t i = 0; i < KPI_COUNT(arrays); i++) {
        kpi_array_free(arrays[i], memory);
    }
    kpi_arena_free(&scratch->arena);
    kpi_arena_free(&scratch->group_arena);
}

static uint32_t soft_leader(uint32_t *leaders, uint32_t index)
{
    while (leaders[index] != index) {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    return index;
}

static void join_soft_groups(uint32_t *leaders, uint32_t a, uint32_t b)
{
    a = soft_leader(leaders, a);
    b = soft_leader(leaders, b);
    leaders[kpi_max_u32(a, b)] = kpi_min_u32(a, b);
}

static void tend_couplers(const struct kpi_soft_step *step, const struct kpi_soft *soft,
                          uint32_t index)
{
    for (uint32_t i = 0; i < soft->body->counts.couplers; i++) {
        struct kpi_coupler *coupler = &soft->couplers[i];
        if (coupler->body != KPI_NONE && kpi_coupler_is_parted(step->softs->store, soft, coupler)) {
            kpi_coupler_report(step->softs->store, step->scene, step->events, index, i,
                               KP_EVENT_UNCOUPLED);
            kpi_coupler_release(step->softs->store, index, coupler);
        }
        coupler->wait = kpi_max(coupler->wait - step->dt, 0);
        if ((coupler->def.flags & KP_COUPLER_AUTOMATIC) != 0 && coupler->body == KPI_NONE &&
            coupler->wait == 0 && kpi_coupler_take(step->softs->store, index, coupler)) {
            kpi_coupler_report(step->softs->store, step->scene, step->events, index, i,
                               KP_EVENT_COUPLED);
        }
    }
}

// An integer that rises with the float.
static uint32_t ordered_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits >> 31) != 0 ? ~bits : bits | 1U << 31;
}

static bool take_soft_census(const struct kpi_soft_step *step, struct soft_census *census)
{
    const struct kpi_soft_store *store = step->softs->store;
    struct kpi_soft_scratch *scratch = &step->softs->scratch;
    const uint32_t count = store->bodies.records.count;
    census->leaders = kpi_arena_take(&scratch->arena, count, sizeof(uint32_t));
    census->places = kpi_arena_take(&scratch->arena, count, sizeof(uint32_t));
    census->indices = kpi_arena_take(&scratch->arena, count, sizeof(uint32_t));
    census->first_neighbour = kpi_arena_take(&scratch->arena, count + 1, sizeof(uint32_t));
    census->sweeps = kpi_arena_take(&scratch->arena, count, sizeof(struct kpi_box));
    census->order = kpi_arena_take(&scratch->arena, count, sizeof(uint64_t));
    if (scratch->arena.failed) {
        return false;
    }
    census->live = scratch->neighbours.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        census->leaders[i] = i;
        census->places[i] = KPI_NONE;
        census->first_neighbour[i] = scratch->neighbours.count;
        if (kpi_pool_is_live(&store->bodies, i)) {
            census->sweeps[i] = kpi_soft_sweep(kpi_soft_body_at(store, i), step->dt);
            census->order[census->live++] =
                (uint64_t)ordered_bits(census->sweeps[i].low.x) << 32 | i;
            kpi_partners_find(step, i, &scratch->neighbours);
        }
    }
    census->first_neighbour[count] = scratch->neighbours.count;
    return true;
}

// Sweeps along x.
static void join_overlapping(const struct kpi_soft_step *step, const struct soft_census *census)
{
    const struct kpi_soft_store *store = step->softs->store;
    struct kpi_array *overlaps = &step->softs->scratch.overlaps;
    overlaps->count = 0;
    kpi_sort(census->order, census->live);
    for (uint32_t i = 0; i < census->live; i++) {
        const uint32_t a = (uint32_t)census->order[i];
        for (uint32_t j = i + 1; j < census->live; j++) {
            const uint32_t b = (uint32_t)census->order[j];
            if (census->sweeps[b].low.x > census->sweeps[a].high.x) {
                break;
            }
            if (kpi_box_overlaps(&census->sweeps[a], &census->sweeps[b]) &&
                kpi_filters_meet(kpi_soft_body_at(store, a)->filter,
                                 kpi_soft_body_at(store, b)->filter)) {
                kpi_scratch_push_key(step, overlaps, kpi_min_u32(a, b), kpi_max_u32(a, b));
                join_soft_groups(census->leaders, a, b);
            }
        }
    }
    kpi_sort(overlaps->items, overlaps->count);
}

static void append_neighbours(const struct kpi_soft_step *step, uint32_t first, uint32_t end,
                              struct kpi_array *keys)
{
    for (uint32_t i = first; i < end; i++) {
        const uint64_t key = ((const uint64_t *)step->softs->scratch.neighbours.items)[i];
        kpi_scratch_push_key(step, keys, (uint32_t)(key >> 32), (uint32_t)key);
    }
}

// Those that are coupled, and those that may push the same rigid body.
static void join_linked(const struct kpi_soft_step *step, const struct soft_census *census)
{
    for (uint32_t i = 0; i < census->live; i++) {
        const struct kpi_soft soft = kpi_soft_view(step->softs->store, (uint32_t)census->order[i]);
        for (uint32_t j = 0; j < soft.body->counts.couplers; j++) {
            if (soft.couplers[j].body != KPI_NONE) {
                join_soft_groups(census->leaders, (uint32_t)census->order[i],
                                 soft.couplers[j].body);
            }
        }
    }
    struct kpi_array *near = &step->softs->scratch.near;
    near->count = 0;
    append_neighbours(step, 0, step->softs->scratch.neighbours.count, near);
    kpi_sort(near->items, near->count);
    const uint64_t *keys = near->items;
    for (uint32_t i = 1; i < near->count; i++) {
        if (keys[i] >> 32 == keys[i - 1] >> 32 &&
            kpi_body_at(step->scene, (uint32_t)(keys[i] >> 32))->type == KP_BODY_DYNAMIC) {
            join_soft_groups(census->leaders, (uint32_t)keys[i], (uint32_t)keys[i - 1]);
        }
    }
}

static void put_soft_to_sleep(const struct kpi_soft_step *step, uint32_t index)
{
    const struct kpi_soft soft = kpi_soft_view(step->softs->store, index);
    if ((soft.body->flags & KPI_SOFT_ASLEEP) == 0) {
        memset(soft.velocity, 0, soft.row_count * sizeof(struct kpi_row));
        memset(soft.owed, 0, soft.row_count * sizeof(struct kpi_row));
        for (uint32_t i = 0; i < soft.body->counts.wheels; i++) {
            soft.wheels[i].spin = soft.wheels[i].tick_spin = 0;
        }
        kpi_soft_fit(&soft);
        soft.body->last_dt = 0;
        soft.body->flags |= KPI_SOFT_ASLEEP | KPI_SOFT_UNSHOWN;
    }
}

static void advance_soft_group(const struct kpi_soft_step *step, const struct soft_census *census,
                               uint32_t count)
{
    struct kpi_soft_scratch *scratch = &step->softs->scratch;
    struct kpi_group group = {.step = step,
                              .scratch = scratch,
                              .places = census->places,
                              .count = count,
                              .still_time = KPI_SOFT_NEVER};
    group.origin = kpi_soft_body_at(step->softs->store, census->indices[0])->origin;
    scratch->near.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = census->indices[i];
        const struct kpi_soft_body *body = kpi_soft_body_at(step->softs->store, index);
        const bool may_sleep = step->may_sleep && (body->flags & KP_SOFTBODY_NO_SLEEP) == 0;
        group.still_time = kpi_min(group.still_time, may_sleep ? body->still_time : 0);
        append_neighbours(step, census->first_neighbour[index], census->first_neighbour[index + 1],
                          &scratch->near);
    }
    const uint64_t *near = scratch->near.items;
    bool sleeps = group.still_time >= READY_TO_SLEEP;
    for (uint32_t i = 0; i < scratch->near.count; i++) {
        sleeps &= !kpi_body_is_awake(step->scene, (uint32_t)(near[i] >> 32));
    }
    for (uint32_t i = 0; i < count && sleeps; i++) {
        put_soft_to_sleep(step, census->indices[i]);
    }
    if (!sleeps) {
        kpi_sort(scratch->near.items, scratch->near.count);
        kpi_group_step(&group, census->indices, near, scratch->near.count);
        kpi_arena_reset(&scratch->group_arena);
    }
}

static void advance_soft_groups(const struct kpi_soft_step *step, const struct soft_census *census)
{
    join_overlapping(step, census);
    join_linked(step, census);
    for (uint32_t i = 0; i < census->live; i++) {
        const uint32_t index = (uint32_t)census->order[i];
        census->order[i] = (uint64_t)soft_leader(census->leaders, index) << 32 | index;
    }
    kpi_sort(census->order, census->live);
    for (uint32_t i = 0; i < census->live;) {
        const uint64_t leader = census->order[i] >> 32;
        uint32_t count = 0;
        for (; i < census->live && census->order[i] >> 32 == leader; i++) {
            census->indices[count++] = (uint32_t)census->order[i];
        }
        advance_soft_group(step, census, count);
    }
}

void kpi_softs_advance(const struct kpi_soft_step *step)
{
    struct kpi_softs *softs = step->softs;
    const struct kpi_pool *pool = &softs->store->bodies;
    for (uint32_t i = 0; i < pool->records.count; i++) {
        if (kpi_pool_is_live(pool, i)) {
            const struct kpi_soft soft = kpi_soft_view(softs->store, i);
            kpi_stand_in_obey(step, &soft);
            kpi_soft_recenter(&soft);
            tend_couplers(step, &soft, i);
        }
    }
    struct soft_census census;
    if (take_soft_census(step, &census)) {
        advance_soft_groups(step, &census);
    } else {
        softs->scratch.overflowed = true;
    }
    kpi_arena_reset(&softs->scratch.arena);
    for (uint32_t i = 0; i < pool->records.count; i++) {
        if (kpi_pool_is_live(pool, i)) {
            const struct kpi_soft soft = kpi_soft_view(softs->store, i);
            kpi_stand_in_hold(step, &soft);
        }
    }
    softs->rewound = true;
}

static void collect_wheel_impulses(const struct kpi_soft_step *step,
                                   const struct kpi_vehicle *vehicle)
{
    for (uint32_t left = vehicle->moving_ground; left != 0; left &= left - 1) {
        const uint32_t index = kpi_lowest_bit(left);
        const struct kpi_wheel *wheel = kpi_wheel_at(step->vehicles, vehicle, index);
        const uint32_t sheet = wheel->ground_shape != KPI_NONE
                                   ? kpi_shape_at(step->scene, wheel->ground_shape)->sheet
                                   : 0;
        if (sheet != 0) {
            const struct kpi_body *chassis = kpi_body_at(step->scene, vehicle->body);
            const kp_position tip =
                kpi_displace(chassis->position, kpi_wheel_tip(vehicle, wheel, chassis));
            kpi_soft_surface_push(step->softs, sheet - 1, tip, kpi_negate(wheel->sheet_impulse));
        }
    }
}

bool kpi_softs_settle(const struct kpi_soft_step *step, bool last)
{
    struct kpi_softs *softs = step->softs;
    const struct kpi_pool *pool = &softs->store->bodies;
    for (uint32_t i = 0; i < pool->records.count; i++) {
        if (kpi_pool_is_live(pool, i)) {
            const struct kpi_soft soft = kpi_soft_view(softs->store, i);
            if (last && (soft.body->flags & KPI_SOFT_PUSHED) != 0) {
                memset(soft.applied, 0, soft.row_count * sizeof(struct kpi_row));
                soft.body->flags &= ~(uint32_t)KPI_SOFT_PUSHED;
            }
            kpi_stand_in_release(step, &soft, last);
        }
    }
    softs->rewound = false;
    for (uint32_t i = 0; i < step->scene->woken.count; i++) {
        const struct kpi_body *body =
            kpi_body_at(step->scene, ((const uint32_t *)step->scene->woken.items)[i]);
        if (body->vehicle != KPI_NONE && body->type == KP_BODY_DYNAMIC) {
            collect_wheel_impulses(step, kpi_vehicle_at(step->vehicles, body->vehicle));
        }
    }
    kpi_partners_repay(step);
    const bool complete = !softs->scratch.overflowed;
    softs->scratch.overflowed = false;
    return complete;
}
