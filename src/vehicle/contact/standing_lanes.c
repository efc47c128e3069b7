// Stands round wheels on their faces, or finds them clear of those, a wheel to a lane.
#include "vehicle/contact/set_faces.h"
#include "vehicle/contact/tire_support.h"

// The sine of the most that a wheel may lean on its face, where the tread still touches it.
#define MOST_FACE_LEAN 0.25F

// How far beside its face a tire may touch that face's plane. Even over an open edge, the crown of
// its tread would let it sink no more than KPI_TIRE_IS_CLEAR.
#define FACE_OVERHANG (KPI_TIRE_IS_CLEAR / KPI_TREAD_CROWN) // m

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
    lane_mask is_soft; // The tire stays short of every face's plane by all that it can give.
    lanes lift;        // m that the tire is in the face's plane, or 0.
};

// Toward a plane whose normal has the sine s with its axle, what is rigid in a tire reaches at most
// `upright + by_square s^2` from the hub.
struct rim_reach {
    lanes upright; // m
    lanes by_square;
};

// Its width adds at most |s| of that, and |s| is at most 1/8 + 2 s^2.
KPI_INLINE struct rim_reach reach_of_rim(const struct set_faces *own, lanes radius)
{
    const lanes give = l_scale(radius, KPI_RIM_SHARE);
    const lanes wide =
        l_add_mul(own->tire.half_width, own->tire.radius, l_set(KPI_SIDEWALL_CROWN / 2));
    const lanes rim = l_sub(l_add(own->tire.radius, own->tire.rounding), give);
    return (struct rim_reach){l_add(rim, l_scale(wide, 1.0F / 8)),
                              l_add(l_scale(give, 1 / KPI_TREAD_SINE_SQUARED), l_scale(wide, 2))};
}

KPI_INLINE void choose_face(const struct set_faces *own, lanes radius, struct stance *stance)
{
    const struct rim_reach rim = reach_of_rim(own, radius);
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

        const lanes reach =
            l_add_mul(rim.upright, rim.by_square, l_square(l3_dot(normal, stance->axle)));
        const lanes lowest = l_add(height, l_min(l3_dot(normal, stance->shift), l_zero()));
        spare = l_min(spare, l_sub(lowest, l_min(reach, own->tire.bound)));
    }
    stance->is_soft = l_less(l_set(KPI_TIRE_MARGIN), spare);
}

KPI_INLINE struct tire_support_lanes support_on(const struct set_faces *own, lanes sine)
{
    return l_tire_support((struct tire_shape_lanes){own->tire.radius, own->tire.half_width,
                                                    own->tire.crown, own->tire.rounding},
                          l_min(l_abs(sine), l_one()));
}

// How far the tire is from a face's plane, with its hub at `hub`.
KPI_INLINE lanes gap_over(const struct set_faces *own, const struct face_lanes *face, lanes3 hub,
                          lanes3 axle)
{
    return l_sub(height_over(face, 0, hub),
                 support_on(own, l3_dot(face->planes[0].normal, axle)).reach);
}

// Whether the tire touches its own face at `point`, and no other. It lies within the flattest ball
// that touches there too. Near a hollow that ball is too wide, which `closely` makes up for.
KPI_INLINE lane_mask touches_one_face(const struct set_faces *own, const struct stance *stance,
                                      lanes3 point, bool closely)
{
    const lanes radius = own->tire.flattest;
    const lanes3 center = l3_add_scaled(point, stance->normal, radius);
    const lanes3 hub = l3_add_scaled(stance->hub, stance->normal, stance->lift);
    lanes least = l_set(FLT_MAX);
    lanes off_its_own = l_zero();
    // Its own is the last that is not after it.
    lanes ahead = stance->index;
    for (uint32_t i = 0; i < own->count; i++) {
        const struct face_lanes *face = &own->faces[i];
        const lanes height = height_over(face, 0, center);
        const lanes beside = distance_beside(face, center);
        const lanes nearer = l_min(least, l_add_mul(l_square(height), beside, beside));
        least = closely
                    ? l_select(l_positive(gap_over(own, face, hub, stance->axle)), least, nearer)
                    : nearer;
        off_its_own = l_select(l_at_most(l_zero(), ahead), beside, off_its_own);
        ahead = l_offset(ahead, -1);
    }
    return l_both(l_less(l_square(l_offset(radius, -KPI_TIRE_IS_CLEAR)), least),
                  l_less(off_its_own, l_set(FACE_OVERHANG)));
}

// Whether the hub, lifted out of the ground by `lift`, keeps to the ball as it goes on by `shift`.
KPI_INLINE lane_mask keeps_to_ball(const struct set_faces *own, const struct stance *stance,
                                   lanes lift, lanes3 shift)
{
    const lanes3 from = l3_sub(l3_add_scaled(stance->hub, stance->normal, lift), own->ball.center);
    const lanes3 to = l3_add(from, shift);
    return l_less(l_max(l3_dot(from, from), l3_dot(to, to)), l_square(own->ball.room));
}

// Sets the ground of the wheels that stand on one face, as set_ground() in follow.c would, and
// returns them.
KPI_INLINE lane_mask stand_on_face(const struct set_faces *own, struct wheel_lanes *wheel,
                                   const lanes3x3 *axes, struct stance *stance)
{
    choose_face(own, wheel->strut.radius, stance);
    const lanes sine = l3_dot(stance->normal, stance->axle);
    const struct tire_support_lanes support = support_on(own, sine);
    const lanes depth = l_sub(support.reach, stance->height);
    const lanes lift = stance->lift = l_at_least(depth, 0);
    const lanes3 up =
        l3_scale(l3_sub_scaled(stance->normal, stance->axle, sine), l_inverse(support.cosine));
    const lanes3 aside = l3_scale(stance->axle, l_mul(l_neg(l_sign(sine)), support.along));
    const lanes3 point = l3_add_scaled(l3_sub_scaled(l3_add(stance->hub, aside), up, support.out),
                                       stance->normal, lift);
    const lane_mask on_tread =
        l_both(l_less(l_abs(sine), l_set(MOST_FACE_LEAN)), l_less(l_set(-KPI_TIRE_MARGIN), depth));
    const lanes3 rolled =
        l3_sub_scaled(stance->shift, stance->normal, l3_dot(stance->shift, stance->normal));
    const lane_mask may_stand =
        l_both(l_both(stance->is_soft, on_tread), keeps_to_ball(own, stance, lift, rolled));
    lane_mask stands = l_both(may_stand, touches_one_face(own, stance, point, false));
    if (l_bits(stands) != l_bits(may_stand)) {
        stands = l_both(may_stand, touches_one_face(own, stance, point, true));
    }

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

// How far the tire is from every face, at least.
KPI_INLINE lanes gap_to_faces(const struct set_faces *own, const struct stance *stance)
{
    lanes least = l_set(FLT_MAX);
    for (uint32_t i = 0; i < own->count; i++) {
        const struct face_lanes *face = &own->faces[i];
        const lanes beside = distance_beside(face, stance->hub);
        const lanes distance =
            l_sqrt(l_add_mul(l_square(height_over(face, 0, stance->hub)), beside, beside));
        least = l_min(least, l_max(l_sub(distance, own->tire.bound),
                                   gap_over(own, face, stance->hub, stance->axle)));
    }
    return least;
}

// Of the wheels that do not stand, notes those that are soft. Takes the ground from those that are
// clear of everything, as kpi_wheel_lose_ground() does, and counts them as standing.
static void find_wheels_in_the_air(struct set_faces *own, struct wheel_lanes *wheel,
                                   const lanes3x3 *axes, const struct stance *stance,
                                   lane_mask stands)
{
    // Its sidewall may strike what no face shows: a low kerb's side, or the open edge of a mesh.
    const lanes aside = l_abs(l3_dot(stance->shift, stance->axle));
    const lane_mask is_off = l_less(l_offset(aside, KPI_TIRE_MARGIN),
                                    l_select(stands, l_zero(), gap_to_faces(own, stance)));
    const lanes lift = l_select(is_off, l_zero(), stance->lift);
    const lane_mask is_soft =
        l_both(stance->is_soft, keeps_to_ball(own, stance, lift, stance->shift));
    // A hub that is in front of all the faces is under none.
    const lanes3 top =
        l3_sub(l3_add_scaled(stance->hub, axes->z, strut_headroom(wheel)), own->ball.center);
    const lane_mask clear =
        l_both(l_both(is_soft, is_off), l_less(l3_dot(top, top), l_square(own->ball.radius)));
    wheel->ground.normal = l3_select(clear, axes->z, wheel->ground.normal);
    wheel->ground.plane = l_select(clear, l_set(KPI_NO_GROUND), wheel->ground.plane);
    wheel->ground.offset = l3_select(
        clear, (lanes3){l_zero(), l_zero(), l_neg(wheel->strut.radius)}, wheel->ground.offset);
    wheel->ground.grip = l_select(clear, l_zero(), wheel->ground.grip);
    wheel->ground.rolling = l_select(clear, l_zero(), wheel->ground.rolling);
    own->index = l_select(clear, l_set(-1), own->index);
    own->standing |= own->looking & l_bits(clear);
    const lane_mask rolls = l_less(aside, l_set(KPI_TIRE_MARGIN));
    own->soft = own->looking & ~(own->standing | own->near_sides) & l_bits(l_both(is_soft, rolls));
}

// Writes the ground of each wheel that stands to its record.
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
        const float index = value_in_lane(&own->index, lane);
        struct kpi_wheel *record = wheel->records[lane];
        record->ground_shape = index < 0 ? KPI_NONE : own->faces[(uint32_t)index].shapes[lane];
        record->ground_material = index < 0 ? 0 : own->faces[(uint32_t)index].materials[lane];
        grounds[lane] = &record->ground;
        entry_in_lane(block, lane)->standing |= 1U << l_wheel_in(block, set, lane);
    }
    L_SCATTER(grounds, 0, wheel->ground);
    for (uint32_t left = own->soft; left != 0; left &= left - 1) {
        const uint32_t lane = kpi_lowest_bit(left);
        entry_in_lane(block, lane)->soft |= 1U << l_wheel_in(block, set, lane);
    }
}

void KPI_ON_LANES(kpi_faces_share)(const struct vehicle_block *block)
{
    for (uint32_t set = 0; set < block->set_count; set++) {
        if (block->wheels[set].faces != NULL) {
            note_standing(block, set);
        }
    }
}

bool KPI_ON_LANES(kpi_faces_stand)(const struct kpi_wheel_solver *solver,
                                   struct vehicle_block *block)
{
    struct motion_lanes chassis;
    if (block->has_begun) {
        l_place_chassis(block);
    }
    const struct twist_lanes motion = l_read_chassis(block, &chassis);
    if (block->seeks) {
        KPI_ON_LANES(kpi_faces_seek_again)(solver, block, &motion);
    }
    bool all_stand = true;
    for (uint32_t set = 0; set < block->set_count; set++) {
        struct wheel_lanes *wheel = &block->wheels[set];
        struct set_faces *own = wheel->faces;
        if (own != NULL) {
            const lanes3 shift = l3_scale(l_hub_velocity(wheel, &motion), l_set(solver->h));
            struct stance stance = {
                .hub = l3_add(block->displacement, l3_apply(&block->axes, l_hub(wheel))),
                .axle = l3_apply(&block->axes, wheel->axle),
                .shift = l3_apply(&block->axes, shift),
                .height = l_set(-KPI_NO_GROUND)};
            const lane_mask stands = stand_on_face(own, wheel, &block->axes, &stance);
            own->standing = own->looking & l_bits(stands);
            own->index = stance.index;
            own->soft = 0;
            if (own->standing != own->looking) {
                find_wheels_in_the_air(own, wheel, &block->axes, &stance, stands);
            }
        }
        all_stand &= own == NULL || own->standing == own->looking;
    }
    return all_stand;
}
