#include "softbody/step.h"

#include "softbody/couplers.h"
#include "softbody/joints.h"
#include "softbody/proxy.h"
#include "softbody/surface.h"
#include "softbody/touches.h"
#include "softbody/triggers.h"

// Nodes and beams, times the substeps of a tick: less takes no longer than waking a thread.
#define SHARED_SOFT_COST 2000U

void kpi_softs_init(struct kpi_softs *softs, struct kpi_soft_store *store,
                    struct kpi_memory *memory)
{
    const struct kpi_array keys = KPI_ARRAY_OF(uint64_t);
    *softs = (struct kpi_softs){.store = store,
                                .scratch = {.room = {memory, false},
                                            .neighbours = keys,
                                            .overlaps = keys,
                                            .regions = KPI_ARRAY_OF(struct kpi_region),
                                            .forecasts = KPI_ARRAY_OF(struct kpi_forecast),
                                            .touches = KPI_ARRAY_OF(struct kpi_soft_touch),
                                            .keys = keys,
                                            .loans = KPI_ARRAY_OF(struct kpi_loan),
                                            .workers = KPI_ARRAY_OF(struct kpi_group_scratch),
                                            .arena = {.memory = memory}}};
    kpi_soft_surfaces_init(softs);
}

static void free_soft_arrays(struct kpi_array *const *arrays, uint32_t count,
                             struct kpi_memory *memory)
{
    for (uint32_t i = 0; i < count; i++) {
        kpi_array_free(arrays[i], memory);
    }
}

#define WORKER_ARRAYS(own)                                                                         \
    {                                                                                              \
        &(own)->keys, &(own)->candidates, &(own)->supports, &(own)->obstacles, &(own)->skin_pairs, \
            &(own)->ground, &(own)->contacts, &(own)->treads, &(own)->crossings, &(own)->joints,   \
            &(own)->touches, &(own)->struts                                                        \
    }

// One that is refused only has to wait again.
static void match_soft_room(struct kpi_group_scratch *own, struct kpi_group_scratch *other,
                            struct kpi_memory *memory)
{
    struct kpi_array *const arrays[] = WORKER_ARRAYS(own);
    struct kpi_array *const others[] = WORKER_ARRAYS(other);
    for (uint32_t i = 0; i < KPI_COUNT(arrays); i++) {
        if (arrays[i]->capacity < others[i]->capacity) {
            (void)kpi_array_resize(arrays[i], memory, others[i]->capacity);
        }
    }
    if (own->most_taken < other->most_taken) {
        own->most_taken = other->most_taken;
        (void)kpi_arena_hold(&own->arena, own->most_taken);
    }
}

// Makes the scratch of `count` workers, or of as many as there is memory for.
static void keep_soft_workers(struct kpi_soft_scratch *scratch, uint32_t count)
{
    struct kpi_memory *memory = scratch->room.memory;
    struct kpi_array *workers = &scratch->workers;
    while (workers->count > count) {
        struct kpi_group_scratch *own = kpi_array_at(workers, --workers->count);
        struct kpi_array *const arrays[] = WORKER_ARRAYS(own);
        free_soft_arrays(arrays, KPI_COUNT(arrays), memory);
        kpi_arena_free(&own->arena);
    }
    if (count > workers->capacity) {
        (void)kpi_array_resize(workers, memory, count);
    }
    while (workers->count < kpi_min_u32(count, workers->capacity)) {
        *(struct kpi_group_scratch *)kpi_array_at(workers, workers->count++) =
            (struct kpi_group_scratch){.keys = KPI_ARRAY_OF(uint64_t),
                                       .candidates = KPI_ARRAY_OF(uint64_t),
                                       .supports = KPI_ARRAY_OF(struct kpi_bearer),
                                       .struts = KPI_ARRAY_OF(struct kpi_strut),
                                       .obstacles = KPI_ARRAY_OF(struct kpi_obstacle),
                                       .skin_pairs = KPI_ARRAY_OF(struct kpi_skin_pair),
                                       .treads = KPI_ARRAY_OF(struct kpi_tread),
                                       .crossings = KPI_ARRAY_OF(struct kpi_crossing),
                                       .joints = KPI_ARRAY_OF(struct kpi_soft_joint),
                                       .touches = KPI_ARRAY_OF(struct kpi_soft_touch),
                                       .ground = KPI_ARRAY_OF(struct kpi_node_contact),
                                       .contacts = KPI_ARRAY_OF(struct kpi_soft_contact),
                                       .arena = {.memory = memory}};
    }
}

void kpi_softs_free(struct kpi_softs *softs, struct kpi_memory *memory)
{
    struct kpi_soft_scratch *scratch = &softs->scratch;
    keep_soft_workers(scratch, 0);
    struct kpi_array *const arrays[] = {
        &scratch->neighbours, &scratch->overlaps, &scratch->loans, &scratch->regions,
        &scratch->forecasts,  &scratch->touches,  &scratch->keys,  &scratch->workers};
    free_soft_arrays(arrays, KPI_COUNT(arrays), memory);
    kpi_arena_free(&scratch->arena);
}

static bool soft_boxes_overlap(const struct kpi_soft_step *step, const struct kpi_soft_body *a,
                               uint32_t other)
{
    const struct kpi_soft_body *b = kpi_soft_body_at(step->softs->store, other);
    const kp_vec3 shift = kpi_offset(b->origin, a->origin);
    const struct kpi_box box = {kpi_add(b->box.low, shift), kpi_add(b->box.high, shift)};
    return kpi_box_overlaps(&a->box, &box);
}

static void tend_couplers(const struct kpi_soft_step *step, const struct kpi_soft *soft,
                          uint32_t index)
{
    for (uint32_t i = 0; i < soft->body->counts.couplers; i++) {
        struct kpi_coupler *coupler = &soft->couplers[i];
        const bool refused = kpi_triggers_work_hook(soft, KP_TRIGGER_UNCOUPLE, &coupler->def);
        if (coupler->body != KPI_NONE &&
            (refused || kpi_coupler_is_parted(step->softs->store, soft, coupler))) {
            kpi_coupler_report(step, soft, i, KP_EVENT_UNCOUPLED);
            kpi_coupler_release(step->softs->store, index, coupler);
        }
        if (coupler->parting != KPI_NONE &&
            !soft_boxes_overlap(step, soft->body, coupler->parting)) {
            coupler->parting = KPI_NONE;
        }
        coupler->wait = kpi_max(coupler->wait - step->dt, 0);
        if (coupler->body == KPI_NONE && coupler->wait == 0 && !refused &&
            ((coupler->def.flags & KP_COUPLER_AUTOMATIC) != 0 ||
             kpi_triggers_work_hook(soft, KP_TRIGGER_COUPLE, &coupler->def)) &&
            kpi_coupler_take(step->softs->store, index, coupler)) {
            kpi_coupler_report(step, soft, i, KP_EVENT_COUPLED);
        }
    }
}

// Each worker gets a run of groups, and all runs cost about the same. Returns how many there are.
static uint32_t share_soft_groups(const struct kpi_soft_scratch *scratch)
{
    const uint32_t workers = scratch->workers.count;
    uint64_t left = 0;
    for (uint32_t i = 0; i < scratch->group_count; i++) {
        left += scratch->groups[i].cost;
    }
    const uint32_t wanted = left < SHARED_SOFT_COST ? 1 : workers;
    uint32_t busy = 0;
    for (uint32_t worker = 0, end = 0; worker < workers; worker++) {
        struct kpi_group_scratch *own = kpi_array_at(&scratch->workers, worker);
        const uint64_t due = worker < wanted ? left / (wanted - worker) : 0;
        const uint32_t first = end;
        for (uint64_t taken = 0; end < scratch->group_count &&
                                 (taken == 0 || taken + scratch->groups[end].cost / 2 < due);
             end++) {
            taken += scratch->groups[end].cost;
            left -= scratch->groups[end].cost;
        }
        own->groups = kpi_pieces_of(first, end);
        own->touches.count = 0;
        busy += first < end;
    }
    return busy;
}

bool kpi_softs_begin(const struct kpi_soft_step *step, uint32_t workers)
{
    struct kpi_softs *softs = step->softs;
    const struct kpi_pool *pool = &softs->store->bodies;
    for (uint32_t i = 0; i < pool->records.count; i++) {
        if (kpi_pool_is_live(pool, i)) {
            const struct kpi_soft soft = kpi_soft_view(softs->store, i);
            kpi_proxy_obey(step, &soft);
            kpi_soft_recenter(&soft);
            tend_couplers(step, &soft, i);
        }
    }
    kpi_groups_list(step);
    kpi_mounts_update(step);
    keep_soft_workers(&softs->scratch, kpi_max_u32(workers, 1));
    softs->scratch.room.exceeded |= softs->scratch.workers.count == 0;
    return share_soft_groups(&softs->scratch) > 1;
}

// With no memory it returns false if the group has to wait for room.
static bool step_held_group(struct kpi_group_scratch *own, struct kpi_memory *memory)
{
    struct kpi_group *group = own->held;
    group->scratch = own;
    own->room = (struct kpi_room){memory, false};
    own->arena.fixed = memory == NULL;
    if (group->stage == KPI_GROUP_LOADING) {
        kpi_arena_reset(&own->arena);
    }
    if (!kpi_group_step(group)) {
        return false;
    }
    own->most_taken = own->arena.taken > own->most_taken ? own->arena.taken : own->most_taken;
    // So that it has a single chunk, and a worker can reset it.
    kpi_arena_reset(&own->arena);
    own->held = NULL;
    return true;
}

// A worker that is done with its own share helps the others, as some cores are slower.
void kpi_softs_work(const struct kpi_softs *softs, uint32_t worker)
{
    const struct kpi_soft_scratch *scratch = &softs->scratch;
    struct kpi_group_scratch *all = scratch->workers.items;
    const uint32_t count = scratch->workers.count;
    for (uint32_t i = 0; worker < count && i < kpi_min_u32(count, 1 + KPI_MOST_HELPED); i++) {
        struct kpi_pieces *groups = &all[(worker + i) % count].groups;
        for (uint32_t group; (group = kpi_pieces_take(groups, i == 0)) != KPI_NONE;) {
            all[worker].held = &scratch->groups[group];
            if (!step_held_group(&all[worker], NULL)) {
                return;
            }
        }
    }
}

bool kpi_softs_catch_up(struct kpi_softs *softs)
{
    struct kpi_soft_scratch *scratch = &softs->scratch;
    struct kpi_group_scratch *all = scratch->workers.items;
    bool more = false;
    bool grown = false;
    for (uint32_t i = 0; i < scratch->workers.count; i++) {
        if (all[i].held != NULL) {
            (void)step_held_group(&all[i], scratch->room.memory);
            scratch->room.exceeded |= all[i].room.exceeded;
            match_soft_room(&all[0], &all[i], scratch->room.memory);
            grown = true;
        }
        more |= all[i].groups.left > 0;
    }
    // Any worker may get that group next time.
    for (uint32_t i = 1; grown && i < scratch->workers.count; i++) {
        match_soft_room(&all[i], &all[0], scratch->room.memory);
    }
    return more;
}

// All that a group does to the rest of the world.
static void commit_soft_group(const struct kpi_group *group)
{
    const struct kpi_soft_step *step = group->step;
    kpi_partners_store(group);
    kpi_trends_foretell(group);
    kpi_soft_joints_conclude(group);
    kpi_touches_collect(group);
    for (uint32_t i = 0; i < group->count; i++) {
        const struct kpi_soft_body *body = kpi_soft_body_at(step->softs->store, group->indices[i]);
        if ((body->flags & KPI_SOFT_UNTOLD) != 0) {
            kpi_soft_report(step, group->indices[i]);
        }
        if ((body->flags & KPI_SOFT_STOPPED) != 0) {
            kpi_body_stop(step->core, body->body);
        }
    }
}

void kpi_softs_end(const struct kpi_soft_step *step)
{
    struct kpi_softs *softs = step->softs;
    const struct kpi_pool *pool = &softs->store->bodies;
    softs->scratch.touches.count = 0;
    for (uint32_t i = 0; i < softs->scratch.group_count; i++) {
        if (softs->scratch.groups[i].stage == KPI_GROUP_DONE) {
            commit_soft_group(&softs->scratch.groups[i]);
        }
    }
    kpi_arena_reset(&softs->scratch.arena);
    for (uint32_t i = 0; i < pool->records.count; i++) {
        if (kpi_pool_is_live(pool, i)) {
            const struct kpi_soft soft = kpi_soft_view(softs->store, i);
            kpi_proxy_hold(step, &soft);
        }
    }
    softs->rewound = true;
}

bool kpi_softs_settle(const struct kpi_soft_step *step, bool last)
{
    struct kpi_softs *softs = step->softs;
    const struct kpi_pool *pool = &softs->store->bodies;
    // Sensors have moved since the pairs were found. The next step would do this anyway.
    softs->scratch.room.exceeded |= !kpi_pairs_find(step->broad, step->scene);
    kpi_touches_sort(step);
    for (uint32_t i = 0; i < pool->records.count; i++) {
        if (kpi_pool_is_live(pool, i)) {
            const struct kpi_soft soft = kpi_soft_view(softs->store, i);
            if (last && (soft.body->flags & KPI_SOFT_PUSHED) != 0) {
                memset(soft.applied, 0, soft.row_count * sizeof(struct kpi_row));
                soft.body->flags &= ~(uint32_t)KPI_SOFT_PUSHED;
            }
            kpi_proxy_release(step, &soft, last);
            kpi_soft_sense(step, &soft);
            kpi_proxy_links_clear(step, &soft);
        }
    }
    softs->rewound = false;
    kpi_treads_collect(step);
    kpi_partners_repay(step);
    kpi_trends_learn(step);
    const bool complete = !softs->scratch.room.exceeded;
    softs->scratch.room.exceeded = false;
    return complete;
}
