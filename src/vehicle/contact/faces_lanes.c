// Stands round wheels on the faces of faces.h, a wheel to a lane.
#include "vehicle/contact/faces.h"
#include "vehicle/contact/search.h"
#include "vehicle/contact/tire_support.h"
#include "vehicle/contact/triangles_lanes.h"
#include "vehicle/wheel_block.h"

// The sine of the most that a wheel may lean on its face, where the tread still touches it.
#define MOST_FACE_LEAN 0.25F

// How far a hub may stray from the way that its velocity foretells.
#define FACE_SLACK 0.02F // m

// How far beside its face a tire may touch that face's plane. Even over an open edge, the crown of
// its tread would let it sink no more than KPI_TIRE_IS_CLEAR.
#define FACE_OVERHANG (KPI_TIRE_IS_CLEAR / KPI_TREAD_CROWN) // m

struct face_lanes {
    KPI_FACE(lanes, lanes3)
    lanes grip;
    lanes rolling;
    uint32_t shapes[KPI_WIDTH];
    uint32_t materials[KPI_WIDTH];
};

_Static_assert(sizeof(struct face_lanes) == KPI_FACE_ROWS * sizeof(lanes), "see kpi_face_add()");

// Beside a set of a block's wheels.
struct set_faces {
    uint32_t count;
    uint32_t looking;  // A bit for each lane whose wheel has looked for faces.
    uint32_t standing; // For each that stands on one, in this substep,
    lanes index;       // and which that is.

    // The tire, and the ball in which nothing but its faces can be met.
    struct {
        lanes3 center;
        lanes ball; // m: its radius.
        lanes room; // m from its centre that the hub may be; 0 if it has no faces.
        lanes radius;
        lanes half_width;
        lanes crown;
        lanes rounding;
        lanes bound;
        lanes flattest; // m: the radius of a ball that is flatter than the tread every way.
    } zone;
    float counts[KPI_WIDTH]; // Of each lane's faces; negative if it has given up.
    struct face_lanes faces[KPI_MOST_FACES];
};

// A bit for each lane of a set that is not spare.
KPI_INLINE uint32_t lanes_in_use(const struct vehicle_block *block, uint32_t set)
{
    const uint32_t count = l_is_packed(block)
                               ? kpi_min_u32(block->wheel_count - set * KPI_WIDTH, KPI_WIDTH)
                               : block->used;
    return (1U << count) - 1;
}

KPI_INLINE struct kpi_wheel_entry *entry_in_lane(const struct vehicle_block *block, uint32_t lane)
{
    return block->entries[l_is_packed(block) ? 0 : lane];
}

// Returns a bit for each wheel of a set that may stand on a face: a round one that is on the
// ground, and near nothing that moves. Notes in the block if any other is followed.
static uint32_t choose_lookers(struct vehicle_block *block, uint32_t set)
{
    const struct wheel_lanes *wheel = &block->wheels[set];
    uint32_t followed = 0;
    uint32_t still = 0;
    for (uint32_t left = lanes_in_use(block, set); left != 0; left &= left - 1) {
        const uint32_t lane = kpi_lowest_bit(left);
        const struct kpi_vehicle *vehicle = entry_in_lane(block, lane)->vehicle;
        const uint32_t index = l_wheel_in(block, set, lane);
        const struct kpi_wheel *record = wheel->records[lane];
        followed |= (vehicle->followed >> index & 1U) << lane;
        still |= (uint32_t)((vehicle->moving_ground >> index & 1U) == 0 &&
                            (record->from_host & KPI_HOST_ROAD) == 0)
                 << lane;
    }
    const uint32_t lookers =
        followed & still &
        l_bits(l_both(l_positive(wheel->tuning.is_round), l_positive(wheel->motion.deflection)));
    block->always_shares |= lookers != followed;
    return lookers;
}

static void load_tire_shapes(const struct kpi_vehicles *vehicles, const struct wheel_lanes *wheel,
                             struct set_faces *own)
{
    float radii[KPI_WIDTH];
    uint32_t types[KPI_WIDTH];
    struct {
        struct kpi_tire_shape shape;
        float unused[3];
    } shapes[KPI_WIDTH];
    void *rows[KPI_WIDTH];
    l_store(radii, l_add(wheel->strut.radius, wheel->motion.rest_deflection));
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_wheel *record = wheel->records[lane];
        types[lane] = record->type;
        if (lane > 0 && types[lane] == types[lane - 1] && radii[lane] == radii[lane - 1]) {
            rows[lane] = rows[lane - 1];
            continue;
        }
        memset(&shapes[lane], 0, sizeof shapes[lane]);
        shapes[lane].shape = kpi_tire_shape_of(kpi_wheel_def(vehicles, record), radii[lane]);
        rows[lane] = &shapes[lane];
    }
    lanes values[8];
    l_gather(rows, 0, values, KPI_COUNT(values));
    memcpy(&own->zone.radius, values, sizeof(struct kpi_tire_shape) * KPI_WIDTH);
    own->zone.flattest =
        l_add(l_scale(own->zone.bound, 1.25F), l_div(own->zone.half_width, own->zone.crown));
}

// The ball's centre is raised, so that it takes in little of the ground.
static void place_balls(const struct vehicle_block *block, const struct wheel_lanes *wheel,
                        const struct twist_lanes *motion, float dt, struct set_faces *own)
{
    const lanes3 way = l3_scale(l_hub_velocity(wheel, motion), l_set(dt));
    const lanes length = l3_length(way);
    lanes3 center = l3_add_scaled(l_hub(wheel), way, l_set(0.5F));
    center.z = l_add(center.z, l_add(wheel->motion.deflection, length));
    own->zone.center = l3_apply(&block->axes, center);
    own->zone.room = l_line(FACE_SLACK, sqrtf(1.25F), length);
    own->zone.ball = l_offset(l_add(own->zone.room, own->zone.bound), KPI_TIRE_MARGIN);
    // A wheel that has blown up must not be looked for.
    own->looking &= l_bits(l_less(l3_length(center), l_set(KPI_FARTHEST)));
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        own->counts[lane] = -1;
    }
}

KPI_INLINE float value_in_lane(const lanes *values, uint32_t lane)
{
    float value;
    memcpy(&value, (const float *)values + lane, sizeof value);
    return value;
}

KPI_INLINE kp_vec3 vector_in_lane(const lanes3 *vectors, uint32_t lane)
{
    return (kp_vec3){value_in_lane(&vectors->x, lane), value_in_lane(&vectors->y, lane),
                     value_in_lane(&vectors->z, lane)};
}

struct face_place {
    struct set_faces *faces;
    uint32_t lane;
};

// Of a wheel of the block's vehicle number `place`.
KPI_INLINE struct face_place place_of_wheel(const struct vehicle_block *block, uint32_t place,
                                            uint32_t wheel)
{
    return l_is_packed(block)
               ? (struct face_place){block->wheels[wheel / KPI_WIDTH].faces, wheel % KPI_WIDTH}
               : (struct face_place){block->wheels[wheel].faces, place};
}

KPI_INLINE void start_face_search(const struct vehicle_block *block, uint32_t place,
                                  struct kpi_face_search *search)
{
    struct kpi_box box = KPI_EMPTY_BOX;
    uint32_t wheels = 0;
    for (uint32_t i = 0; i < block->wheel_count; i++) {
        const struct face_place at = place_of_wheel(block, place, i);
        if (at.faces != NULL && (at.faces->looking >> at.lane & 1U) != 0) {
            const kp_vec3 center = vector_in_lane(&at.faces->zone.center, at.lane);
            const float radius = value_in_lane(&at.faces->zone.ball, at.lane);
            wheels |= 1U << i;
            box = kpi_box_union(box, kpi_box_around(center, kpi_splat(radius)));
            search->balls[i] =
                (struct kpi_face_ball){center, radius, (float *)at.faces->faces + at.lane, 0};
        }
    }
    search->origin = &block->entries[place]->body->position;
    search->wheels = wheels;
    search->up = vector_in_lane(&block->axes.z, place);
    search->box = box;
    search->has_terrain = false;
}

KPI_INLINE void end_face_search(const struct vehicle_block *block, uint32_t place,
                                const struct kpi_face_search *search)
{
    for (uint32_t left = search->wheels; left != 0; left &= left - 1) {
        const uint32_t faces = search->balls[kpi_lowest_bit(left)].count;
        const struct face_place at = place_of_wheel(block, place, kpi_lowest_bit(left));
        at.faces->counts[at.lane] = (float)faces;
        at.faces->count = kpi_max_u32(at.faces->count, faces);
    }
}

// The block's vehicles look KPI_FACE_SEARCHES at a time.
static void find_block_faces(const struct kpi_wheel_solver *solver,
                             const struct vehicle_block *block)
{
    struct kpi_face_search searches[KPI_FACE_SEARCHES];
    for (uint32_t i = 0; i < KPI_FACE_SEARCHES; i++) {
        searches[i].scene = solver->caster->scene;
        searches[i].triangles = solver->kernels->triangles;
        searches[i].width = KPI_WIDTH;
        searches[i].terrain.shape = KPI_NONE;
        searches[i].known = &searches[i > 0 ? i - 1 : 0].terrain;
    }
    for (uint32_t first = 0; first < block->used; first += KPI_FACE_SEARCHES) {
        const uint32_t count = kpi_min_u32(block->used - first, KPI_FACE_SEARCHES);
        for (uint32_t i = 0; i < count; i++) {
            start_face_search(block, first + i, &searches[i]);
            if (searches[i].wheels != 0) {
                kpi_vehicle_find_faces(solver->caster, block->entries[first + i]->vehicle,
                                       &searches[i]);
            }
        }
        solver->kernels->triangles->find_faces(searches, count);
        for (uint32_t i = 0; i < count; i++) {
            end_face_search(block, first + i, &searches[i]);
        }
    }
}

// Spare lanes write to the records of the first, so they must stand as it does.
static void repeat_first_lane(struct set_faces *own, uint32_t spare)
{
    for (; spare != 0; spare &= spare - 1) {
        own->counts[kpi_lowest_bit(spare)] = own->counts[0];
        float *rows = (float *)own->faces;
        for (size_t row = 0; (float)row < own->counts[0] * KPI_FACE_ROWS; row++) {
            memcpy(&rows[row * KPI_WIDTH + kpi_lowest_bit(spare)], &rows[row * KPI_WIDTH],
                   sizeof *rows);
        }
    }
}

// A lane that has fewer faces than another gets some that are far away.
static void fill_up_faces(struct set_faces *own)
{
    const lanes counts = l_load(own->counts);
    own->zone.room = l_keep(l_positive(counts), own->zone.room);
    for (uint32_t i = 0; i < own->count; i++) {
        struct face_lanes *face = &own->faces[i];
        const lane_mask has = l_less(l_set((float)i), counts);
        KPI_UNROLLED
        for (uint32_t row = 0; row < KPI_FACE_SHAPE; row++) {
            ((lanes *)face)[row] = l_keep(has, ((lanes *)face)[row]);
        }
        face->planes[0].offset = l_select(has, face->planes[0].offset, l_set(KPI_NO_GROUND));
    }
}

bool KPI_ON_LANES(kpi_faces_load)(const struct kpi_wheel_solver *solver, struct kpi_arena *arena,
                                  struct vehicle_block *block)
{
    struct motion_lanes chassis;
    l_place_chassis(block);
    const struct twist_lanes motion = l_read_chassis(block, &chassis);
    for (uint32_t set = 0; set < block->set_count; set++) {
        struct wheel_lanes *wheel = &block->wheels[set];
        const uint32_t lookers = choose_lookers(block, set);
        if (lookers == 0) {
            continue;
        }
        struct set_faces *own = wheel->faces = kpi_arena_take(arena, 1, sizeof *own);
        if (own == NULL) {
            return false;
        }
        own->count = own->standing = 0;
        own->looking = lookers;
        load_tire_shapes(solver->caster->vehicles, wheel, own);
        place_balls(block, wheel, &motion, solver->caster->dt, own);
        block->always_shares |= own->looking != lookers;
    }
    find_block_faces(solver, block);
    for (uint32_t set = 0; set < block->set_count; set++) {
        if (block->wheels[set].faces != NULL) {
            repeat_first_lane(block->wheels[set].faces,
                              ((1U << KPI_WIDTH) - 1) & ~lanes_in_use(block, set));
            fill_up_faces(block->wheels[set].faces);
        }
    }
    return true;
}

KPI_INLINE lanes height_over(const struct face_lanes *face, uint32_t plane, lanes3 point)
{
    return l_sub(l3_dot(face->planes[plane].normal, point), face->planes[plane].offset);
}

// How far a point is beside a face, at least.
KPI_INLINE lanes distance_beside(const struct face_lanes *face, lanes3 point)
{
    return l_at_least(l_max(l_max(height_over(face, 1, point), height_over(face, 2, point)),
                            height_over(face, 3, point)),
                      0);
}

// A wheel in this substep, and the face that is nearest to its hub.
struct stance {
    lanes3 hub;
    lanes3 axle;
    lanes3 shift; // m that it would go in the substep.
    lanes index;
    lanes3 normal;
    lanes height; // m of the hub.
    lanes grip;
    lanes rolling;
};

// Returns where the tire stays short of every face's plane by all that it can give.
KPI_INLINE lane_mask choose_face(const struct set_faces *own, lanes radius, struct stance *stance)
{
    lanes least = l_set(FLT_MAX);
    lanes spare = l_set(FLT_MAX);
    lanes index = l_zero();
    for (uint32_t i = 0; i < own->count; i++) {
        const struct face_lanes *face = &own->faces[i];
        const lanes3 normal = face->planes[0].normal;
        const lanes height = height_over(face, 0, stance->hub);
        const lanes beside = distance_beside(face, stance->hub);
        const lanes square = l_add_mul(l_square(height), beside, beside);
        const lane_mask nearer = l_less(square, least);
        least = l_min(square, least);
        stance->index = l_select(nearer, index, stance->index);
        index = l_offset(index, 1);
        stance->normal = l3_select(nearer, normal, stance->normal);
        stance->height = l_select(nearer, height, stance->height);
        stance->grip = l_select(nearer, face->grip, stance->grip);
        stance->rolling = l_select(nearer, face->rolling, stance->rolling);

        const lanes share =
            l_line(1, -1 / KPI_TREAD_SINE_SQUARED, l_square(l3_dot(normal, stance->axle)));
        const lanes lowest = l_add(height, l_min(l3_dot(normal, stance->shift), l_zero()));
        spare =
            l_min(spare, l_add_mul(lowest, l_at_least(share, 0), l_scale(radius, KPI_RIM_SHARE)));
    }
    return l_less(l_offset(own->zone.bound, KPI_TIRE_MARGIN), spare);
}

// Whether the tire touches its own face at `point`, and no other. It lies within the flattest ball
// that touches there too.
KPI_INLINE lane_mask touches_one_face(const struct set_faces *own, const struct stance *stance,
                                      lanes3 point)
{
    const lanes radius = own->zone.flattest;
    const lanes3 center = l3_add_scaled(point, stance->normal, radius);
    lanes least = l_set(FLT_MAX);
    lanes off_its_own = l_zero();
    // Its own is the last that is not after it.
    lanes ahead = stance->index;
    for (uint32_t i = 0; i < own->count; i++) {
        const lanes height = height_over(&own->faces[i], 0, center);
        const lanes beside = distance_beside(&own->faces[i], center);
        least = l_min(least, l_add_mul(l_square(height), beside, beside));
        off_its_own = l_select(l_at_most(l_zero(), ahead), beside, off_its_own);
        ahead = l_offset(ahead, -1);
    }
    return l_both(l_less(l_square(l_offset(radius, -KPI_TIRE_IS_CLEAR)), least),
                  l_less(off_its_own, l_set(FACE_OVERHANG)));
}

// Whether the hub, lifted out of the ground, keeps to the zone through the substep.
KPI_INLINE lane_mask keeps_to_zone(const struct set_faces *own, const struct stance *stance,
                                   lanes lift)
{
    const lanes3 from = l3_sub(l3_add_scaled(stance->hub, stance->normal, lift), own->zone.center);
    const lanes3 to = l3_sub_scaled(l3_add(from, stance->shift), stance->normal,
                                    l3_dot(stance->shift, stance->normal));
    return l_less(l_max(l3_dot(from, from), l3_dot(to, to)), l_square(own->zone.room));
}

// Sets the ground of the wheels that stand on one face, as set_ground() in follow.c would, and
// returns them.
KPI_INLINE lane_mask stand_on_face(const struct set_faces *own, struct wheel_lanes *wheel,
                                   const lanes3x3 *axes, struct stance *stance)
{
    const lane_mask is_soft = choose_face(own, wheel->strut.radius, stance);
    const lanes sine = l3_dot(stance->normal, stance->axle);
    const struct tire_support_lanes support =
        l_tire_support((struct tire_shape_lanes){own->zone.radius, own->zone.half_width,
                                                 own->zone.crown, own->zone.rounding},
                       l_min(l_abs(sine), l_one()));
    const lanes depth = l_sub(support.reach, stance->height);
    const lanes lift = l_at_least(depth, 0);
    const lanes3 up =
        l3_scale(l3_sub_scaled(stance->normal, stance->axle, sine), l_inverse(support.cosine));
    const lanes3 aside = l3_scale(stance->axle, l_mul(l_neg(l_sign(sine)), support.along));
    const lanes3 point = l3_add_scaled(l3_sub_scaled(l3_add(stance->hub, aside), up, support.out),
                                       stance->normal, lift);
    const lane_mask on_tread =
        l_both(l_less(l_abs(sine), l_set(MOST_FACE_LEAN)), l_less(l_set(-KPI_TIRE_MARGIN), depth));
    const lane_mask stands =
        l_both(l_both(is_soft, on_tread),
               l_both(touches_one_face(own, stance, point), keeps_to_zone(own, stance, lift)));

    const lanes rest = wheel->motion.rest_deflection;
    const lanes scale = l_div(stance->height, l_at_least(support.reach, KPI_NEGLIGIBLE));
    const lanes3 offset = l3_sub_scaled(l3_scale(aside, scale), up, l_sub(support.out, rest));
    const lanes plane =
        l_add(l_sub(depth, rest), l3_dot(stance->normal, l3_add(stance->hub, offset)));
    wheel->ground.normal = l3_select(stands, stance->normal, wheel->ground.normal);
    wheel->ground.plane = l_select(stands, plane, wheel->ground.plane);
    wheel->ground.offset = l3_select(stands, l3_unapply(axes, offset), wheel->ground.offset);
    wheel->ground.grip = l_select(stands, stance->grip, wheel->ground.grip);
    wheel->ground.rolling = l_select(stands, stance->rolling, wheel->ground.rolling);
    return stands;
}

// Writes the ground of each wheel that stands on a face to its record.
static void note_standing(const struct vehicle_block *block, uint32_t set)
{
    const struct wheel_lanes *wheel = &block->wheels[set];
    const struct set_faces *own = wheel->faces;
    struct kpi_wheel_ground spare;
    void *grounds[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        grounds[lane] = &spare;
    }
    for (uint32_t left = own->standing; left != 0; left &= left - 1) {
        const uint32_t lane = kpi_lowest_bit(left);
        const struct face_lanes *face = &own->faces[(uint32_t)value_in_lane(&own->index, lane)];
        struct kpi_wheel *record = wheel->records[lane];
        record->ground_shape = face->shapes[lane];
        record->ground_material = face->materials[lane];
        grounds[lane] = &record->ground;
        entry_in_lane(block, lane)->standing |= 1U << l_wheel_in(block, set, lane);
    }
    L_SCATTER(grounds, 0, wheel->ground);
}

void KPI_ON_LANES(kpi_faces_share)(const struct vehicle_block *block)
{
    for (uint32_t set = 0; set < block->set_count; set++) {
        if (block->wheels[set].faces != NULL && block->wheels[set].faces->standing != 0) {
            note_standing(block, set);
        }
    }
}

bool KPI_ON_LANES(kpi_faces_stand)(struct vehicle_block *block, float h)
{
    struct motion_lanes chassis;
    if (block->has_begun) {
        l_place_chassis(block);
    }
    const struct twist_lanes motion = l_read_chassis(block, &chassis);
    bool all_stand = true;
    for (uint32_t set = 0; set < block->set_count; set++) {
        struct wheel_lanes *wheel = &block->wheels[set];
        struct set_faces *own = wheel->faces;
        if (own != NULL && own->count > 0) {
            const lanes3 shift = l3_scale(l_hub_velocity(wheel, &motion), l_set(h));
            struct stance stance = {
                .hub = l3_add(block->displacement, l3_apply(&block->axes, l_hub(wheel))),
                .axle = l3_apply(&block->axes, wheel->axle),
                .shift = l3_apply(&block->axes, shift)};
            own->standing = own->looking & l_bits(stand_on_face(own, wheel, &block->axes, &stance));
            own->index = stance.index;
        }
        all_stand &= own == NULL || own->standing == own->looking;
    }
    return all_stand;
}
