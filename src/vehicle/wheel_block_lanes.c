// Moves vehicles into blocks of lanes, and back.
#include "vehicle/wheel_block.h"

// A spring's stiffness times the substep times the patch's yield. Up to 1, a chassis is stable
// even if joints make it far heavier than its wheels take it to be.
#define RIGID_SHARE 0.5F

// The chassis' mass, as a wheel feels it, must outweigh the part that is unsprung.
#define MOST_UNSPRUNG 0.8F

_Static_assert(offsetof(kp_wheel_def, bump_damping) - offsetof(kp_wheel_def, radius) ==
                   7 * sizeof(float),
               "KPI_WHEEL_STRUT follows kp_wheel_def");

// The tire lanes that were filled last: the next wheel most often has the same.
struct tire_memo {
    const struct tire_lanes *lanes;
    void *models[KPI_WIDTH];
};

// `types` are those of the lanes' wheels; if they are `alike`, only the first is read.
static bool load_tires(struct wheel_lanes *wheel, struct tire_memo *memo, struct kpi_arena *arena,
                       const struct kpi_pool *tires, void *const *types, bool alike)
{
    void *models[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_wheel_type *type = types[lane];
        models[lane] = alike && lane > 0
                           ? models[0]
                           : &kpi_tire_at(tires, kpi_handle_index(type->def.tire))->model;
    }
    if (memo->lanes == NULL || memcmp(models, memo->models, sizeof models) != 0) {
        struct tire_lanes *fresh = kpi_arena_take(arena, 1, sizeof *fresh);
        if (fresh == NULL) {
            return false;
        }
        L_SPREAD(models, alike, 0, *fresh);
        memcpy(memo->models, models, sizeof models);
        memo->lanes = fresh;
    }
    wheel->tire = memo->lanes;
    return true;
}

// Loads the settings and the tires.
static bool load_types(struct wheel_lanes *wheel, uint32_t index, struct tire_memo *memo,
                       struct kpi_arena *arena, const struct kpi_vehicles *vehicles)
{
    const struct kpi_wheel *first = wheel->records[0];
    void *types[KPI_WIDTH];
    uint32_t differences = 0;
    uint32_t released = 0;
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_wheel *record = wheel->records[lane];
        types[lane] = kpi_wheel_type_at(&vehicles->wheel_types, record->type);
        differences |= record->type ^ first->type;
        released |= record->released;
    }
    L_SPREAD(types, differences == 0, offsetof(struct kpi_wheel_type, def.radius), wheel->strut);
    L_SPREAD(types, differences == 0, offsetof(struct kpi_wheel_type, tuning), wheel->tuning);
    if (released != 0) {
        float attached[KPI_WIDTH];
        for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
            attached[lane] = ((const struct kpi_wheel *)wheel->records[lane])->released ? 0 : 1;
        }
        wheel->tuning.driven = l_mul(wheel->tuning.driven, l_load(attached));
    }
    const int32_t partner = kpi_wheel_def(vehicles, first)->partner;
    wheel->partner = partner < 0 ? index : (uint32_t)partner;
    return load_tires(wheel, memo, arena, &vehicles->tires, types, differences == 0);
}

static void find_records(struct vehicle_block *block, uint32_t index,
                         const struct kpi_wheel_solver *solver,
                         const struct kpi_wheel_entry *const *entries)
{
    struct wheel_lanes *wheel = &block->wheels[index];
    wheel->has_footings = false;
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_wheel_entry *entry = entries[lane < block->used ? lane : 0];
        const uint32_t moving = entry->vehicle->moving_ground;
        wheel->records[lane] = kpi_wheel_at(solver->caster->vehicles, entry->vehicle, index);
        wheel->footings[lane] = &block->no_footing;
        if ((moving >> index & 1U) != 0) {
            uint32_t footing = entry->first_footing;
            for (uint32_t before = moving & ((1U << index) - 1); before != 0;
                 before &= before - 1) {
                footing++;
            }
            wheel->footings[lane] = &solver->footings[footing];
            wheel->has_footings = true;
        }
    }
}

KPI_INLINE lanes chassis_yield(const struct vehicle_block *block, lanes3 arm, lanes3 direction)
{
    const lanes3 lever = l3_cross(arm, direction);
    const lanes own =
        l_add(block->inverse_mass, l3_dot(lever, l3_apply(&block->inverse_inertia, lever)));
    return l_scale(own, (float)block->wheel_count);
}

static void load_wheel(const struct vehicle_block *block, struct wheel_lanes *wheel, float h)
{
    L_GATHER(wheel->records, offsetof(struct kpi_wheel, mount), wheel->mount);
    L_GATHER(wheel->records, offsetof(struct kpi_wheel, command), wheel->command);
    L_GATHER(wheel->records, offsetof(struct kpi_wheel, ground), wheel->ground);
    L_GATHER(wheel->records, offsetof(struct kpi_wheel, motion), wheel->motion);
    wheel->mount.hub = l3_sub(wheel->mount.hub, block->settings.center);
    wheel->ground_velocity = l3_zero();

    const lanes heading = l_wrap_angle(wheel->command.heading);
    const lanes3 ahead = {l_cos(heading), l_sin(heading), l_zero()};
    const lanes3 left = {l_neg(ahead.y), ahead.x, l_zero()};
    const lanes3 up = {l_zero(), l_zero(), l_one()};
    wheel->axle = l3_scale(left, wheel->tuning.camber_cosine);
    wheel->axle.z = l_neg(l_mul(wheel->mount.side, wheel->tuning.camber_sine));

    lanes4 ground = {l_zero(), l_zero(), l_zero(), l_zero()};
    if (wheel->has_footings) {
        L_GATHER(wheel->footings, offsetof(struct kpi_footing, view.yield_n), ground);
    }
    const lanes3 tip = l3_add(wheel->mount.hub, wheel->ground.offset);
    const lanes x = l_add(chassis_yield(block, tip, ahead), ground.y);
    const lanes y = l_add(chassis_yield(block, tip, left), ground.y);
    const lanes n = l_add(chassis_yield(block, tip, up), ground.x);
    wheel->yield[WHEEL_X] = l_scale(x, h);
    wheel->yield[WHEEL_Y] = l_scale(y, h);
    wheel->yield[WHEEL_N] = l_scale(n, h);
    wheel->ground_yield_n = l_scale(ground.x, h);

    const lanes rigid = l_set(RIGID_SHARE / (l_tuning_step(h) * l_tuning_step(h)));
    wheel->rigid = l_div(rigid, n);
    wheel->carcass[WHEEL_X] =
        l_min(l_mul(wheel->tire->carcass_x, wheel->tuning.stiffness_x), l_div(rigid, x));
    wheel->carcass[WHEEL_Y] =
        l_min(l_mul(wheel->tire->carcass_y, wheel->tuning.stiffness_y), l_div(rigid, y));
    wheel->strut.unsprung_mass = l_min(wheel->strut.unsprung_mass, l_div(l_set(MOST_UNSPRUNG), n));
    wheel->mount.side = l_mul(wheel->mount.side, wheel->tire->side);
}

static void load_chassis(struct vehicle_block *block, const struct kpi_rows *rows,
                         const struct kpi_wheel_entry *const *entries)
{
    void *settings[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_wheel_entry *entry = entries[lane < block->used ? lane : 0];
        settings[lane] = (void *)&entry->settings;
        block->rows[lane] = &rows->velocity[entry->row];
        block->rows_out[lane] = lane < block->used ? block->rows[lane] : &block->spare_row;
    }
    memset(&block->no_footing.view, 0, sizeof block->no_footing.view);
    L_GATHER(settings, 0, block->settings);
    block->has_anti_lock = l_any(l_positive(block->settings.anti_lock_slip));

    struct frame_lanes frame;
    L_GATHER(block->rows, 2 * l_row_step(rows), frame);
    const lanes4 turn = block->settings.turn;
    const lanes3x3 principal = l4_matrix((lanes4){turn.x, turn.y, turn.z, l_neg(turn.w)});
    block->inverse_mass = frame.inverse_mass;
    block->inverse_inertia = l_tensor(&principal, frame.inverse_inertia);
}

static bool load_driveline(struct vehicle_block *block, struct kpi_arena *arena,
                           const struct kpi_drivelines *store,
                           const struct kpi_wheel_entry *const *entries)
{
    uint32_t indices[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        indices[lane] = entries[lane < block->used ? lane : 0]->vehicle->driver.driveline;
    }
    block->driveline = NULL;
    if (indices[0] == KPI_NONE || block->wheel_count == 0) {
        return true;
    }
    block->driveline = kpi_arena_take(
        arena, 1, kpi_driveline_lanes_size(kpi_driveline_at(store, indices[0])->axle_count));
    if (block->driveline != NULL) {
        KPI_ON_LANES(kpi_driveline_load)(block->driveline, store, indices);
    }
    return block->driveline != NULL;
}

static struct vehicle_block *load_vehicles(const struct kpi_wheel_solver *solver,
                                           struct kpi_arena *arena, struct tire_memo *memo,
                                           uint32_t first)
{
    const struct kpi_vehicles *vehicles = solver->caster->vehicles;
    const struct kpi_wheel_entry *const *entries = &solver->by_layout[first];
    const uint32_t wheels = entries[0]->vehicle->wheel_count;
    struct vehicle_block *block =
        kpi_arena_take(arena, 1, sizeof *block + wheels * sizeof(struct wheel_lanes));
    struct kpi_shaft *shafts = kpi_arena_take(arena, wheels, sizeof *shafts);
    if (block == NULL || shafts == NULL) {
        return NULL;
    }
    block->next = NULL;
    block->shafts = shafts;
    block->wheel_count = wheels;
    block->used = 1;
    while (block->used < KPI_WIDTH && first + block->used < solver->count &&
           entries[block->used]->vehicle->layout == entries[0]->vehicle->layout) {
        block->used++;
    }
    load_chassis(block, solver->rows, entries);
    for (uint32_t i = 0; i < wheels; i++) {
        find_records(block, i, solver, entries);
        if (!load_types(&block->wheels[i], i, memo, arena, vehicles)) {
            return NULL;
        }
        load_wheel(block, &block->wheels[i], solver->h);
        shafts[i].driven = block->wheels[i].tuning.driven;
        shafts[i].torque = l_zero();
    }
    return load_driveline(block, arena, &vehicles->drivelines, entries) ? block : NULL;
}

static bool load_vehicle_blocks(struct kpi_wheel_solver *solver, struct kpi_arena *arena)
{
    struct tire_memo memo = {0};
    struct vehicle_block *last = NULL;
    solver->first_block = NULL;
    for (uint32_t first = 0; first < solver->count; first += last->used) {
        struct vehicle_block *block = load_vehicles(solver, arena, &memo, first);
        if (block == NULL) {
            return false;
        }
        if (last == NULL) {
            solver->first_block = block;
        } else {
            last->next = block;
        }
        last = block;
    }
    return true;
}

static void store_vehicle_blocks(const struct kpi_wheel_solver *solver)
{
    for (struct vehicle_block *block = solver->first_block; block != NULL; block = block->next) {
        for (uint32_t i = 0; i < block->wheel_count; i++) {
            struct wheel_lanes *wheel = &block->wheels[i];
            lanes *decaying[] = {&wheel->motion.spin,      &wheel->motion.force_x,
                                 &wheel->motion.force_y,   &wheel->motion.carcass_x,
                                 &wheel->motion.carcass_y, &wheel->motion.brake};
            for (uint32_t j = 0; j < KPI_COUNT(decaying); j++) {
                *decaying[j] = l_flush(*decaying[j]);
            }
            wheel->motion.angle = l_wrap_angle(wheel->motion.angle);
            // Spare lanes hold the same values as the first.
            L_SCATTER(wheel->records, offsetof(struct kpi_wheel, motion), wheel->motion);
        }
        if (block->driveline != NULL) {
            KPI_ON_LANES(kpi_driveline_store)(block->driveline, block->used);
        }
    }
}

const struct kpi_wheel_kernels KPI_ON_LANES(kpi_wheel_kernels) = {
    KPI_ON_LANES(kpi_wheels_cast), load_vehicle_blocks, KPI_ON_LANES(kpi_wheels_warm_start),
    KPI_ON_LANES(kpi_wheels_solve), store_vehicle_blocks};
