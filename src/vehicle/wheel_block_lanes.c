// Moves vehicles into blocks of lanes, and back.
#include "vehicle/belts.h"
#include "vehicle/contact/triangles_lanes.h"
#include "vehicle/host_tire.h"
#include "vehicle/suspension/fork.h"
#include "vehicle/suspension/geometry.h"

// A derived tire has this much more damping over its rate at rest, so that a vehicle on its stops
// soon settles. As in a real tire, it falls with speed.
#define STANDING_DAMPING_TIME 0.008F // s

// In the air, a wheel's weight on its bearings runs it down: by this deceleration for each m/s^2 of
// gravity, and by this share of its rolling resistance at rest.
#define BEARING_DECELERATION 0.05F // rad/m
#define BEARING_SHARE 0.25F

#define STILL_WHEEL 0.03F // m/s, of its tread or along its path.

#define FLOATS_APART(type, first, last, count)                                                     \
    _Static_assert(offsetof(type, last) - offsetof(type, first) == (count) * sizeof(float),        \
                   "the kernel reads these as rows")
FLOATS_APART(kp_wheel_def, radius, bump_damping, 7);
FLOATS_APART(kp_vehicle_def, ackermann, minimum_brake, 6);
FLOATS_APART(kp_vehicle_def, side_area, side_height, 2);
FLOATS_APART(struct kpi_driver, throttle, steering, 3);
FLOATS_APART(struct kpi_vehicle, wheelbase, middle, 3);
FLOATS_APART(struct kpi_wheel, host_drive, host_steer, 2);

// What the wheels of a block are loaded from.
struct block_source {
    const struct kpi_wheel_solver *solver;
    const struct kpi_wheel_entry *entries[KPI_WIDTH];
    struct kpi_wheel *wheels[KPI_WIDTH]; // The first of each.
    uint32_t moving_ground;              // These two are of any of them.
    uint32_t host_wheels;
    struct driver_lanes driver;
    struct kpi_arena *arena;

    // The tire lanes that were filled last: the next wheel most often has the same.
    const struct tire_lanes *tire;
    void *models[KPI_WIDTH];
    bool has_one_model;
};

// `types` are those of the lanes' wheels. Returns false if there is no memory.
static bool load_tires(struct block_source *source, void *const *types, bool alike)
{
    const struct kpi_pool *tires = &source->solver->caster->vehicles->tires;
    bool same = source->tire != NULL;
    const uint32_t count = alike && source->has_one_model ? 1 : KPI_WIDTH;
    source->has_one_model = true;
    for (uint32_t lane = 0; lane < count; lane++) {
        const struct kpi_wheel_type *type = types[lane];
        void *model = kpi_tire_at(tires, kpi_handle_index(type->def.tire));
        same = same && model == source->models[lane];
        source->models[lane] = model;
        source->has_one_model &= model == source->models[0];
    }
    if (same) {
        return true;
    }
    for (uint32_t lane = count; lane < KPI_WIDTH; lane++) {
        source->models[lane] = source->models[0];
    }
    struct tire_lanes *fresh = kpi_arena_take(source->arena, 1, sizeof *fresh);
    if (fresh != NULL) {
        KPI_ON_LANES(kpi_tires_load)(fresh, source->models, source->has_one_model);
    }
    source->tire = fresh;
    return fresh != NULL;
}

static lanes attached_wheels(const struct wheel_lanes *wheel)
{
    float attached[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        attached[lane] = ((const struct kpi_wheel *)wheel->records[lane])->released ? 0 : 1;
    }
    return l_load(attached);
}

// Turning a spinning wheel takes a moment, which the chassis gives.
static void steer_wheel(struct vehicle_block *block, uint32_t set, lanes last_heading)
{
    struct wheel_lanes *wheel = &block->wheels[set];
    const lanes heading = l_wrap_angle(wheel->motion.heading);
    const lanes upright = wheel->tuning.camber_cosine;
    wheel->motion.heading_sine = l_sin(heading);
    wheel->motion.heading_cosine = l_cos(heading);
    wheel->axle = (lanes3){l_neg(l_mul(wheel->motion.heading_sine, upright)),
                           l_mul(wheel->motion.heading_cosine, upright),
                           l_neg(l_mul(wheel->mount.side, wheel->tuning.camber_sine))};
    const lanes last = l_wrap_angle(last_heading);
    const lanes3 back = {l_sub(wheel->motion.heading_sine, l_sin(last)),
                         l_sub(l_cos(last), wheel->motion.heading_cosine), l_zero()};
    const lanes spin = l_add(wheel->motion.spin, wheel->motion.hub_spin);
    l_add_wheels(block, set, &block->steering,
                 l3_scale(back, l_mul(l_mul(spin, wheel->strut.inertia), upright)));
}

// Loads the records, settings, commands and tires of a set of wheels.
static bool load_records(struct vehicle_block *block, uint32_t set, struct block_source *source)
{
    const struct kpi_vehicles *vehicles = source->solver->caster->vehicles;
    const struct kpi_wheel *first = source->wheels[0] + l_wheel_in(block, set, 0);
    struct wheel_lanes *wheel = &block->wheels[set];
    void *types[KPI_WIDTH];
    uint32_t differences = 0;
    uint32_t released = 0;
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        struct kpi_wheel *record = source->wheels[lane] + l_wheel_in(block, set, lane);
        types[lane] = kpi_wheel_type_at(&vehicles->wheel_types, record->type);
        differences |= record->type ^ first->type;
        released |= record->released;
        wheel->records[lane] = record;
    }
    const bool alike = differences == 0;
    struct linkage_lanes linkage;
    L_SPREAD(types, alike, offsetof(struct kpi_wheel_type, def.radius), wheel->strut);
    L_SPREAD(types, alike, offsetof(struct kpi_wheel_type, tuning), wheel->tuning);
    L_SPREAD(types, alike, offsetof(struct kpi_wheel_type, linkage), linkage);
    L_GATHER(wheel->records, offsetof(struct kpi_wheel, mount), wheel->mount);
    L_GATHER(wheel->records, offsetof(struct kpi_wheel, masses), wheel->masses);
    L_GATHER(wheel->records, offsetof(struct kpi_wheel, ground), wheel->ground);
    L_GATHER(wheel->records, offsetof(struct kpi_wheel, motion), wheel->motion);
    const lanes attached = released != 0 ? attached_wheels(wheel) : l_one();
    wheel->tuning.driven = l_mul(wheel->tuning.driven, attached);
    const lanes last_heading = wheel->motion.heading;
    KPI_ON_LANES(kpi_wheel_command)(wheel, &source->driver, &linkage, attached);
    if ((block->uses & KPI_USES_FORK) != 0) {
        KPI_ON_LANES(kpi_fork_keep_heading)(wheel, vehicles, last_heading);
    }
    steer_wheel(block, set, last_heading);
    for (uint32_t lane = 0; lane < (l_is_packed(block) ? KPI_WIDTH : 1); lane++) {
        const int32_t partner = kpi_wheel_def(vehicles, wheel->records[lane])->partner;
        wheel->partners[lane] = partner < 0 ? l_wheel_in(block, set, lane) : (uint32_t)partner;
    }
    wheel->geometry = NULL;
    if (block->uses != 0) {
        wheel->geometry = kpi_arena_take(source->arena, 1, sizeof *wheel->geometry);
        if (wheel->geometry == NULL) {
            return false;
        }
        const lanes turned = l_sub(wheel->motion.heading, last_heading);
        KPI_ON_LANES(kpi_geometry_load)(block, wheel, source->solver->caster, linkage.toe, turned);
    }
    wheel->host_tire = NULL;
    wheel->faces = NULL;
    return load_tires(source, types, alike) &&
           (source->host_wheels == 0 || l_load_host_tires(wheel, vehicles, source->arena));
}

static void find_ground_contacts(struct vehicle_block *block, uint32_t set,
                                 const struct block_source *source)
{
    struct wheel_lanes *wheel = &block->wheels[set];
    const uint32_t held = l_is_packed(block) ? (1U << KPI_WIDTH) - 1 : 1;
    wheel->has_ground_contacts = (source->moving_ground >> l_wheel_in(block, set, 0) & held) != 0 ||
                                 (block->uses & KPI_USES_FORK) != 0;
    for (uint32_t lane = 0; lane < KPI_WIDTH && wheel->has_ground_contacts; lane++) {
        const uint32_t index = l_wheel_in(block, set, lane);
        const uint32_t moving = source->entries[lane]->vehicle->moving_ground;
        uint32_t ground_contact = source->entries[lane]->first_ground_contact;
        for (uint32_t before = moving & ((1U << index) - 1); before != 0; before &= before - 1) {
            ground_contact++;
        }
        wheel->ground_contacts[lane] = (moving >> index & 1U) != 0
                                           ? &source->solver->ground_contacts[ground_contact]
                                           : &block->no_ground_contact;
    }
}

KPI_INLINE lanes chassis_mobility(const struct vehicle_block *block, struct twist_lanes force,
                                  float h)
{
    const struct twist_lanes change = l_response(block, &force, h);
    const lanes own =
        l_add(l3_dot(force.linear, change.linear), l3_dot(force.angular, change.angular));
    return l_scale(own, (float)block->wheel_count);
}

// No spring is stiffer than `stiffest`, in N/m.
KPI_INLINE void prepare_strut(const struct vehicle_block *block, struct wheel_lanes *wheel,
                              lanes stiffest, lanes gravity, float h)
{
    // The spring was chosen for the unsprung mass that the definition gives. Any more, such as a
    // derived one, must not change the ride height.
    const lanes relief = l_mul(l_sub(wheel->strut.unsprung_mass, wheel->masses.unsprung), gravity);
    const lanes rate = l_add_mul(wheel->strut.spring, wheel->tuning.anti_roll, l_set(2));
    const lanes share = l_div(stiffest, l_max(rate, stiffest));
    wheel->strut.spring = l_mul(wheel->strut.spring, share);
    wheel->tuning.anti_roll = l_mul(wheel->tuning.anti_roll, share);
    if (wheel->geometry != NULL) {
        wheel->geometry->inboard_bar = l_mul(wheel->geometry->fit.bar_share, wheel->strut.spring);
    }
    if ((block->uses & KPI_USES_CURVES) != 0) {
        KPI_ON_LANES(kpi_curves_prepare)(wheel, relief, stiffest);
    } else {
        wheel->strut.preload = l_add(wheel->strut.preload, relief);
    }
    wheel->stop_damping = l_scale(stiffest, KPI_STOP_SUBSTEPS * kpi_wheel_tuning_step(h));

    // At the end of the travel, the bump stop gives as much as the spring does.
    const lanes length = l_at_least(l_scale(wheel->strut.travel, KPI_BUMP_STOP_SHARE), 1e-6F);
    const lanes force =
        l_at_least(l_add_mul(wheel->strut.preload, wheel->strut.spring, wheel->strut.travel), 0);
    wheel->bump_stop =
        l_div(l_min(force, l_mul(l_scale(stiffest, 0.25F), length)), l_square(length));
}

KPI_INLINE void prepare_tire(struct wheel_lanes *wheel, lanes stiffest, lanes gravity, float h)
{
    const lanes weight = l_mul(wheel->masses.carried, gravity);
    wheel->motion.rest_deflection = l_min(l_div(weight, l_min(wheel->masses.tire_rate, stiffest)),
                                          l_scale(wheel->strut.radius, KPI_MOST_REST_SHARE));
    const lanes wanted = l_mul(wheel->masses.tire_rate, wheel->tuning.tire_rate);
    wheel->tire_rate = l_min(wanted, stiffest);
    const lanes derived = l_keep(l_at_most(wheel->masses.tire_damping, l_zero()), wheel->tire_rate);
    const lanes speed = l_at_least(l_abs(wheel->motion.ground_speed), KPI_SLIP_SPEED);
    const lanes time = l_offset(l_div(l_set(STANDING_DAMPING_TIME * KPI_SLIP_SPEED), speed),
                                KPI_TIRE_DAMPING_TIME);
    const lanes damping = l_add_mul(wheel->masses.tire_damping, derived, time);
    // The spring is implicit only by what the wheel's mass cannot carry in a substep. A tire that
    // should be stiffer still is rigid, and so does not bounce.
    const lanes implicit =
        l_at_least(l_sub(l_scale(wheel->tire_rate, h), l_scale(wheel->masses.unsprung, 1 / h)), 0);
    const lanes lacking = l_min(l_sub(wanted, wheel->tire_rate), stiffest);
    wheel->tire_damping =
        l_add_mul(l_add(damping, implicit), lacking, l_set(2 * kpi_wheel_tuning_step(h)));

    const lanes rolling = l_mul(l_mul(wheel->tire->rolling, wheel->strut.radius), weight);
    wheel->bearing_torque =
        l_add(l_mul(wheel->strut.inertia, l_scale(gravity, BEARING_DECELERATION)),
              l_scale(rolling, BEARING_SHARE));
}

// Works out what holds for the whole step.
static void prepare_wheel(const struct vehicle_block *block, struct wheel_lanes *wheel,
                          const struct kpi_wheel_solver *solver)
{
    const float h = solver->h;
    wheel->mount.hub = l3_sub(wheel->mount.hub, block->settings.center);
    wheel->mount.side = l_mul(wheel->mount.side, wheel->tire->side);
    wheel->ground_velocity = l3_zero();
    wheel->ground_mobility_n = wheel->ground_mobility_t = l_zero();
    wheel->motion.first_compression = wheel->motion.compression;
    wheel->motion.last_closing = wheel->motion.closing;
    wheel->motion.closing = l_zero();

    const lanes3 ahead = {wheel->motion.heading_cosine, wheel->motion.heading_sine, l_zero()};
    const lanes3 left = {l_neg(ahead.y), ahead.x, l_zero()};
    wheel->arm = (lanes3){wheel->mount.hub.x, wheel->mount.hub.y,
                          l_sub(wheel->mount.hub.z, wheel->strut.radius)};
    lanes *chassis = wheel->chassis_mobility;
    chassis[WHEEL_X] = chassis_mobility(block, l_passed_on(wheel, ahead, l_zero()), h);
    chassis[WHEEL_Y] = chassis_mobility(block, l_passed_on(wheel, left, l_zero()), h);
    chassis[WHEEL_N] = chassis_mobility(block, l_passed_on(wheel, l3_zero(), l_one()), h);
    wheel->mobility = l_div(l_set(h), wheel->masses.unsprung);
    wheel->carcass[WHEEL_X] = l_min(l_mul(wheel->tire->carcass_x, wheel->tuning.stiffness_x),
                                    l_stiffest_spring(chassis[WHEEL_X], h));
    wheel->carcass[WHEEL_Y] = l_min(l_mul(wheel->tire->carcass_y, wheel->tuning.stiffness_y),
                                    l_stiffest_spring(chassis[WHEEL_Y], h));

    const lanes stiffest = l_stiffest_spring(chassis[WHEEL_N], h);
    const lanes gravity =
        l_scale(l_abs(block->settings.gravity_scale), kpi_length(solver->gravity));
    prepare_strut(block, wheel, stiffest, gravity, h);
    prepare_tire(wheel, stiffest, gravity, h);
}

static void find_vehicles(struct vehicle_block *block, struct block_source *source,
                          struct kpi_wheel_entry *const *entries)
{
    const struct kpi_wheel_solver *solver = source->solver;
    source->moving_ground = source->host_wheels = 0;
    block->bodies = solver->bodies;
    block->entries = entries;
    block->follows = block->seeks = block->shares = false;
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_wheel_entry *entry = entries[lane < block->used ? lane : 0];
        source->entries[lane] = entry;
        source->wheels[lane] = kpi_wheel_at(solver->caster->vehicles, entry->vehicle, 0);
        source->moving_ground |= entry->vehicle->moving_ground;
        source->host_wheels |= entry->vehicle->host_wheels;
        block->follows |= entry->vehicle->followed != 0;
        block->vehicles[lane] = entry->vehicle;
        block->motions[lane] = &solver->bodies->velocity[entry->solver_index];
        block->motions_out[lane] = lane < block->used ? block->motions[lane] : &block->spare_motion;
    }
    memset(&block->no_ground_contact.view, 0, sizeof block->no_ground_contact.view);
}

static void load_settings(struct vehicle_block *block, struct block_source *source)
{
    void *bodies[KPI_WIDTH];
    float gravity_scales[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        bodies[lane] = (void *)source->entries[lane]->body;
        gravity_scales[lane] = source->entries[lane]->body->gravity_scale;
    }
    lanes4 frame;
    lanes4 principal;
    lanes4 center;
    struct {
        lanes ackermann, drag_area, downforce_area, downforce_offset;
        lanes anti_lock_slip, traction_slip, minimum_brake, unused;
    } def;
    L_GATHER(block->vehicles, offsetof(struct kpi_vehicle, frame), frame);
    L_GATHER(block->vehicles, offsetof(struct kpi_vehicle, def.ackermann), def);
    lanes4 side;
    L_GATHER(block->vehicles, offsetof(struct kpi_vehicle, def.side_area), side);
    L_GATHER(bodies, offsetof(struct kpi_body, principal), principal);
    L_GATHER(bodies, offsetof(struct kpi_body, center), center);
    L_GATHER(block->vehicles, offsetof(struct kpi_vehicle, sprung), block->sprung);
    block->settings.gravity_scale = l_load(gravity_scales);
    block->steering = l3_zero();
    const lanes3x3 frame_axes = l4_matrix(frame);
    principal.w = l_neg(principal.w);
    block->settings.turn = l4_compose(principal, frame);
    block->settings.center = l3_unapply(&frame_axes, l4_vector(center));
    block->settings.drag = l_scale(def.drag_area, source->solver->air_density / 2);
    block->settings.downforce = l_scale(def.downforce_area, source->solver->air_density / 2);
    block->settings.downforce_offset = def.downforce_offset;
    block->settings.side = l_scale(side.x, source->solver->air_density / 2);
    block->settings.side_offset = side.y;
    block->settings.side_height = side.z;
    block->settings.anti_lock_slip = def.anti_lock_slip;
    block->settings.traction_slip = def.traction_slip;
    block->has_anti_lock = l_any(l_positive(def.anti_lock_slip));
    block->selects_low = false;
    source->driver.least_brake = def.minimum_brake;
    KPI_ON_LANES(kpi_drivers_load)(&source->driver, block->vehicles, def.ackermann);
}

static bool load_driveline(struct vehicle_block *block, const struct block_source *source)
{
    const struct kpi_drivelines *store = &source->solver->caster->vehicles->drivelines;
    block->driveline = NULL;
    if (source->entries[0]->vehicle->driver.driveline == KPI_NONE) {
        return true;
    }
    uint32_t indices[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        indices[lane] = source->entries[lane]->vehicle->driver.driveline;
    }
    const struct kpi_driveline *first = kpi_driveline_at(store, indices[0]);
    block->driveline = kpi_arena_take(
        source->arena, 1, kpi_driveline_lanes_size(first->axle_count, first->motor_count));
    if (block->driveline != NULL) {
        KPI_ON_LANES(kpi_driveline_load)(block->driveline, store, indices);
    }
    return block->driveline != NULL;
}

// Takes a block for the vehicles from `entries` on that are alike, of at most `most`.
static struct vehicle_block *
take_vehicle_block(struct kpi_arena *arena, struct kpi_wheel_entry *const *entries, uint32_t most)
{
    const uint32_t wheels = entries[0]->vehicle->wheel_count;
    uint32_t used = 1;
    while (used < kpi_min_u32(KPI_WIDTH, most) &&
           entries[used]->vehicle->layout == entries[0]->vehicle->layout) {
        used++;
    }
    const bool packed = KPI_PACKS_WHEELS && used == 1;
    const uint32_t sets = packed ? (wheels + KPI_WIDTH - 1) / KPI_WIDTH : wheels;
    struct vehicle_block *block =
        kpi_arena_take(arena, 1, sizeof *block + sets * sizeof(struct wheel_lanes));
    struct kpi_shaft *shafts = kpi_arena_take(arena, wheels + (packed ? sets : 0), sizeof *shafts);
    if (block == NULL || shafts == NULL) {
        return NULL;
    }
    block->next = NULL;
    block->has_begun = false;
    block->used = used;
    block->wheel_count = wheels;
    block->set_count = sets;
    block->uses = entries[0]->vehicle->uses;
    block->shafts = shafts;
    return block;
}

static struct vehicle_block *load_vehicles(struct block_source *source, uint32_t first)
{
    const struct kpi_wheel_solver *solver = source->solver;
    struct kpi_wheel_entry *const *entries = &solver->by_layout[first];
    struct vehicle_block *block = take_vehicle_block(source->arena, entries, solver->count - first);
    if (block == NULL) {
        return NULL;
    }
    find_vehicles(block, source, entries);
    load_settings(block, source);
    for (uint32_t i = 0; i < block->set_count; i++) {
        if (!load_records(block, i, source)) {
            return NULL;
        }
        block->wheels[i].tire = source->tire;
        find_ground_contacts(block, i, source);
        prepare_wheel(block, &block->wheels[i], solver);
        block->selects_low |= l_any(l_positive(block->wheels[i].command.shared_brake));
        block->shafts[i].driven = block->wheels[i].tuning.driven;
        block->shafts[i].torque = l_zero();
    }
    if (block->uses != 0) {
        KPI_ON_LANES(kpi_geometry_pose)(block);
    }
    block->belts[KPI_LEFT_TRACK] = block->belts[KPI_RIGHT_TRACK] = 0;
    if (kpi_tracked_wheels(&entries[0]->vehicle->tracks) != 0) {
        KPI_ON_LANES(kpi_belts_load)(block, solver->caster->vehicles);
    }
    // Belts and riders read the records, and so do the wheels of another vehicle that is near.
    block->always_shares = (block->belts[KPI_LEFT_TRACK] | block->belts[KPI_RIGHT_TRACK]) != 0 ||
                           (block->uses & KPI_USES_FORK) != 0 || solver->ground_contact_count > 0;
    return load_driveline(block, source) &&
                   (!block->follows || KPI_ON_LANES(kpi_faces_load)(solver, source->arena, block))
               ? block
               : NULL;
}

static bool load_vehicle_blocks(struct kpi_wheel_solver *solver, struct kpi_arena *arena)
{
    struct block_source source;
    source.solver = solver;
    source.arena = arena;
    source.tire = NULL;
    source.has_one_model = false;
    struct vehicle_block *last = NULL;
    solver->first_block = NULL;
    for (uint32_t first = 0; first < solver->count; first += last->used) {
        struct vehicle_block *block = load_vehicles(&source, first);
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

static void stand_vehicle_blocks(const struct kpi_wheel_solver *solver)
{
    for (struct vehicle_block *block = solver->first_block; block != NULL; block = block->next) {
        if (!block->follows) {
            continue;
        }
        l_resume_motion(block, solver);
        block->shares = !KPI_ON_LANES(kpi_faces_stand)(solver, block) || block->always_shares;
        for (uint32_t i = 0; i < block->used; i++) {
            block->entries[i]->standing = block->shares ? 0 : block->entries[i]->vehicle->followed;
            block->entries[i]->soft = 0;
        }
        if (block->shares) {
            KPI_ON_LANES(kpi_faces_share)(block);
            l_share_motion(block);
        }
        if (block->shares && block->uses != 0) {
            KPI_ON_LANES(kpi_geometry_share)(block);
        }
    }
}

static void tell_news(const struct vehicle_block *block, float hit_speed)
{
    uint32_t busy = 0;
    uint32_t struck = 0;
    uint32_t sane = UINT32_MAX;
    for (uint32_t i = 0; i < block->set_count; i++) {
        const struct wheel_lanes *wheel = &block->wheels[i];
        const lanes spin = l_abs(wheel->motion.spin);
        const lanes travel = l_abs(wheel->motion.compression_speed);
        busy |= l_bits(
            l_either(l_positive(l_abs(wheel->command.drive)),
                     l_less(l_set(STILL_WHEEL), l_max(l_mul(spin, wheel->strut.radius), travel))));
        struck |= l_bits(l_less(l_set(hit_speed), wheel->motion.closing));
        sane &= l_bits(l_at_most(l_add(spin, travel), l_set(2 * KPI_FASTEST)));
    }
    if (l_is_packed(block)) {
        busy = busy != 0;
        struck = struck != 0;
        sane = sane == l_bits(l_positive(l_one()));
    }
    for (uint32_t lane = 0; lane < block->used; lane++) {
        ((struct kpi_vehicle *)block->vehicles[lane])->wheel_news |=
            (busy >> lane & 1U) * KPI_WHEELS_BUSY | (~sane >> lane & 1U) * KPI_WHEELS_BLEW_UP |
            (struck >> lane & 1U) * KPI_WHEELS_STRUCK;
    }
}

static void store_vehicle_blocks(const struct kpi_wheel_solver *solver)
{
    for (struct vehicle_block *block = solver->first_block; block != NULL; block = block->next) {
        l_resume_motion(block, solver);
        if (!block->shares) {
            KPI_ON_LANES(kpi_faces_share)(block);
        }
        for (uint32_t i = 0; i < block->set_count; i++) {
            struct wheel_lanes *wheel = &block->wheels[i];
            lanes *decaying[] = {&wheel->motion.spin,        &wheel->motion.force_x,
                                 &wheel->motion.force_y,     &wheel->motion.carcass_x,
                                 &wheel->motion.carcass_y,   &wheel->motion.brake,
                                 &wheel->motion.compression, &wheel->motion.compression_speed,
                                 &wheel->motion.strut_force, &wheel->motion.unlock_force};
            for (uint32_t j = 0; j < KPI_COUNT(decaying); j++) {
                *decaying[j] = l_flush(*decaying[j]);
            }
            wheel->motion.angle = l_wrap_angle(wheel->motion.angle);
            // Spare lanes hold the same values as the first.
            L_SCATTER(wheel->records, offsetof(struct kpi_wheel, motion), wheel->motion);
        }
        if (block->uses != 0) {
            KPI_ON_LANES(kpi_geometry_share)(block);
        }
        tell_news(block, solver->hit_speed);
        if (block->driveline != NULL) {
            KPI_ON_LANES(kpi_driveline_store)(block->driveline, block->used);
        }
    }
}

const struct kpi_wheel_kernels KPI_ON_LANES(kpi_wheel_kernels) = {
    KPI_ON_LANES(kpi_wheels_cast),
    &KPI_TRIANGLES_KERNEL,
    load_vehicle_blocks,
    stand_vehicle_blocks,
    KPI_ON_LANES(kpi_wheels_warm_start),
    KPI_ON_LANES(kpi_wheels_solve),
    store_vehicle_blocks};
