// Finds the faces of faces.h for a block's round wheels, a wheel to a lane.
#include "vehicle/contact/set_faces.h"
#include "vehicle/contact/triangles_lanes.h"

// How far a hub may stray from the way that its velocity foretells.
#define SLACK_OF_A_STEP 0.02F     // m
#define SLACK_OF_A_SUBSTEP 0.005F // m

// A bit for each lane of a set that is not spare.
KPI_INLINE uint32_t lanes_in_use(const struct vehicle_block *block, uint32_t set)
{
    const uint32_t count = l_is_packed(block)
                               ? kpi_min_u32(block->wheel_count - set * KPI_WIDTH, KPI_WIDTH)
                               : block->used;
    return (1U << count) - 1;
}

// Returns a bit for each wheel of a set that may stand on a face: a round one that is near
// nothing that moves. Notes in the block if any other is followed.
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
    const uint32_t lookers = followed & still & l_bits(l_positive(wheel->tuning.is_round));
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
    memcpy(&own->tire.radius, values, sizeof(struct kpi_tire_shape) * KPI_WIDTH);
    own->tire.flattest =
        l_add(l_scale(own->tire.bound, 1.25F), l_div(own->tire.half_width, own->tire.crown));
}

// The ball's centre is raised, so that it takes in little of the ground. In the air, it also
// takes in the strut's headroom.
static struct ball_lanes balls_on_way(const struct vehicle_block *block,
                                      const struct wheel_lanes *wheel,
                                      const struct twist_lanes *motion, float time, float slack)
{
    const lanes bound = wheel->faces->tire.bound;
    const lanes3 way = l3_scale(l_hub_velocity(wheel, motion), l_set(time));
    const lanes length = l3_length(way);
    const lanes more = l_keep(l_at_most(wheel->motion.deflection, l_zero()),
                              l_scale(l_at_least(l_sub(strut_headroom(wheel), bound), 0), 0.5F));
    lanes3 center = l3_add_scaled(l_hub(wheel), way, l_set(0.5F));
    center.z = l_add(center.z, l_add(l_add(wheel->motion.deflection, more), length));
    const lanes room = l_add(l_line(slack, sqrtf(1.25F), length), more);
    return (struct ball_lanes){l3_add(block->displacement, l3_apply(&block->axes, center)),
                               l_offset(l_add(room, bound), KPI_TIRE_MARGIN), room};
}

// A wheel that has blown up must not be looked for.
KPI_INLINE uint32_t sane_balls(const struct ball_lanes *balls)
{
    return l_bits(l_less(l_add(l3_length(balls->center), balls->radius), l_set(KPI_FARTHEST)));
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
        if (at.faces != NULL && (at.faces->seeking >> at.lane & 1U) != 0) {
            const kp_vec3 center = vector_in_lane(&at.faces->ball.center, at.lane);
            const float radius = value_in_lane(&at.faces->ball.radius, at.lane);
            wheels |= 1U << i;
            box = kpi_box_union(box, kpi_box_around(center, kpi_splat(radius)));
            search->balls[i] =
                (struct kpi_face_ball){center, radius, (float *)at.faces->faces + at.lane, 0};
        }
    }
    search->origin = &block->entries[place]->body->position;
    search->wheels = wheels;
    search->near_sides = 0;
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
        at.faces->near_sides |= (search->near_sides >> kpi_lowest_bit(left) & 1U) << at.lane;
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
    own->ball.room = l_keep(l_at_most(l_zero(), counts), own->ball.room);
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

static void seek_faces(const struct kpi_wheel_solver *solver, const struct vehicle_block *block)
{
    find_block_faces(solver, block);
    for (uint32_t set = 0; set < block->set_count; set++) {
        if (block->wheels[set].faces != NULL) {
            repeat_first_lane(block->wheels[set].faces,
                              ((1U << KPI_WIDTH) - 1) & ~lanes_in_use(block, set));
            fill_up_faces(block->wheels[set].faces);
        }
    }
}

KPI_INLINE lane_mask have_given_up(const struct set_faces *own)
{
    return l_less(l_load(own->counts), l_zero());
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
        own->count = own->near_sides = own->standing = own->soft = 0;
        load_tire_shapes(solver->caster->vehicles, wheel, own);
        own->ball = balls_on_way(block, wheel, &motion, solver->caster->dt, SLACK_OF_A_STEP);
        own->seeking = own->looking = lookers & sane_balls(&own->ball);
        l_store(own->counts, l_set(-1));
        block->always_shares |= own->looking != lookers;
    }
    seek_faces(solver, block);
    for (uint32_t set = 0; set < block->set_count; set++) {
        struct set_faces *own = block->wheels[set].faces;
        if (own != NULL) {
            own->looks_often = have_given_up(own);
            own->seeking &= l_bits(own->looks_often);
            block->seeks |= own->seeking != 0;
        }
    }
    return true;
}

void KPI_ON_LANES(kpi_faces_seek_again)(const struct kpi_wheel_solver *solver,
                                        struct vehicle_block *block,
                                        const struct twist_lanes *motion)
{
    for (uint32_t set = 0; set < block->set_count; set++) {
        struct set_faces *own = block->wheels[set].faces;
        if (own != NULL && own->seeking != 0) {
            const struct ball_lanes ball =
                balls_on_way(block, &block->wheels[set], motion, solver->h, SLACK_OF_A_SUBSTEP);
            own->ball =
                (struct ball_lanes){l3_select(own->looks_often, ball.center, own->ball.center),
                                    l_select(own->looks_often, ball.radius, own->ball.radius),
                                    l_select(own->looks_often, ball.room, own->ball.room)};
            own->seeking &= sane_balls(&ball);
            l_store(own->counts, l_select(own->looks_often, l_set(-1), l_load(own->counts)));
        }
    }
    seek_faces(solver, block);
    block->seeks = false;
    for (uint32_t set = 0; set < block->set_count; set++) {
        struct set_faces *own = block->wheels[set].faces;
        if (own != NULL) {
            own->seeking &= ~l_bits(have_given_up(own));
            block->seeks |= own->seeking != 0;
        }
    }
}
