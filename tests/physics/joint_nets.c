// Nets and ragdolls, whose joints are iterated on lanes.
#include "support/linkage.h"

#include <math.h>

enum {
    WIDE = 19, // Knots along the side of a net that is too wide for the direct solve.
    WIDEST = 20
};

struct net {
    uint32_t side;
    uint32_t extra_rows; // Beyond those of a square.
    bool ropes;          // Between the knots' centres. Otherwise ball joints half way.
    bool level;          // Otherwise it hangs straight down.
    bool framed;         // It is held all round. Otherwise by its first row.
    float pitch;         // m
    float knot_size;     // As a share of the pitch.
    float knot_mass;
    float middle_mass; // Of the knot in the middle, or 0 for the same.
    float break_force;
    uint32_t joint_count;
    kp_body knots[WIDEST * WIDEST];
    kp_joint joints[2 * WIDEST * WIDEST + 4 * WIDEST];
};

static struct net random_net(struct random *random, uint32_t seed)
{
    struct net net = {.ropes = seed / 4 % 2 == 1};
    net.side = seed / 8 % 2 == 0 ? WIDE + random_below(random, WIDEST - WIDE + 1)
                                 : 6 + random_below(random, 5);
    net.pitch = linkage_spread(random, 0.15F, 1);
    net.knot_size = random_between(random, 0.2F, 0.8F);
    net.knot_mass = linkage_spread(random, 0.05F, 20);
    return net;
}

static kp_position place_in_net(const struct net *net, double column, double row)
{
    const double along = row * net->pitch;
    return (kp_position){column * net->pitch, net->level ? 0 : -along, net->level ? along : 0};
}

static void join_knots(const struct linkage *l, struct net *net, kp_body a, kp_body b,
                       kp_position at)
{
    kp_joint_def def = linkage_def(l, KP_JOINT_BALL, a, b, at, ALONG_X);
    def.break_force = net->break_force;
    const bool rope = net->ropes && a != l->ground;
    if (rope) {
        def.kind = KP_JOINT_DISTANCE;
        def.anchor_a = def.anchor_b = STILL;
    }
    net->joints[net->joint_count++] =
        linkage_join(l, def, rope ? &AXIS(.mode = KP_AXIS_LIMITED, .high = net->pitch) : NULL);
}

static void build_net(struct linkage *l, struct net *net)
{
    const uint32_t side = net->side;
    const float size = net->knot_size * net->pitch;
    for (uint32_t i = 0; i < side * (side + net->extra_rows); i++) {
        const uint32_t column = i % side;
        const uint32_t row = i / side;
        const kp_position at = place_in_net(net, column, row);
        const bool loaded = column == side / 2 && row == column && net->middle_mass > 0;
        const kp_body knot = net->knots[i] = linkage_body(
            l, at, loaded ? net->middle_mass : net->knot_mass, (kp_vec3){size, size, size});
        if (column > 0) {
            join_knots(l, net, net->knots[i - 1], knot, place_in_net(net, column - 0.5, row));
        }
        if (row > 0) {
            join_knots(l, net, net->knots[i - side], knot, place_in_net(net, column, row - 0.5));
        }
        if (row == 0 || (net->framed && (row == side - 1 || column % (side - 1) == 0))) {
            join_knots(l, net, l->ground, knot, at);
        }
    }
}

static double mass_of_linkage(const struct linkage *l)
{
    double mass = 0;
    for (uint32_t i = 0; i < l->count; i++) {
        mass += l->masses[i];
    }
    return mass;
}

// m/s: the root of the mean square, by mass.
static double mean_speed(const struct linkage *l)
{
    return sqrt(2 * linkage_totals(l).kinetic / mass_of_linkage(l));
}

struct outcome {
    double gain;   // J: the most that the energy has been above its start.
    double widest; // m of any joint's gap.
};

static struct outcome watch_joints(const struct linkage *l, const kp_joint *joints, uint32_t count,
                                   double seconds)
{
    const double start = linkage_energy(l);
    struct outcome outcome = {0};
    for (uint32_t look = 0; look < 15 * seconds; look++) {
        linkage_run(l, 1.0 / 15);
        const double gain = linkage_energy(l) - start;
        assert_true(isfinite(gain));
        outcome.gain = fmax(outcome.gain, gain);
        outcome.widest = fmax(outcome.widest, linkage_worst_gap(l, joints, count));
    }
    return outcome;
}

static void a_hanging_net_stays_at_rest_and_its_top_row_bears_its_weight(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 16; seed++) {
        struct random random = {seed};
        struct linkage l = linkage_begin(GRAVITY);
        l.hz = linkage_rate(seed);
        struct net net = random_net(&random, seed);
        build_net(&l, &net);
        assert_below(watch_joints(&l, net.joints, net.joint_count, 2).widest, 5e-3);
        assert_below(mean_speed(&l), 0.01);
        double borne = 0;
        for (uint32_t column = 0; column < net.side; column++) {
            borne += joint_now(l.world, net.joints[2 * (size_t)column]).force.y;
        }
        assert_within_percent(borne, mass_of_linkage(&l) * GRAVITY, 1);
        linkage_end(&l);
    }
}

// It bounces as its weight comes on, slowly, and sweeps that lag behind would keep that up.
static void a_tall_net_gives_little_and_comes_to_rest(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 3; seed++) {
        struct random random = {seed};
        struct linkage l = linkage_begin(GRAVITY);
        l.hz = linkage_rate(seed);
        struct net net = random_net(&random, seed);
        net.side = 5;
        net.extra_rows = 75;
        net.pitch = 0.5F;
        build_net(&l, &net);
        const struct outcome outcome = watch_joints(&l, net.joints, net.joint_count, 4);
        assert_below(outcome.widest, 5e-3);
        assert_below(outcome.gain, mass_of_linkage(&l) * GRAVITY * 1e-3);
        assert_below(mean_speed(&l), 0.01);
        linkage_end(&l);
    }
}

static void a_net_that_swings_down_and_whips_gains_no_energy(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 16; seed++) {
        struct random random = {seed};
        struct linkage l = linkage_begin(GRAVITY);
        l.hz = linkage_rate(seed);
        struct net net = random_net(&random, seed);
        net.level = true;
        build_net(&l, &net);
        const struct outcome outcome = watch_joints(&l, net.joints, net.joint_count, 2);
        const double fall = mass_of_linkage(&l) * GRAVITY * net.pitch * net.side / 2;
        assert_below(outcome.gain, 0.01 * fall);
        assert_below(outcome.widest, 0.02);
        linkage_end(&l);
    }
}

static void a_taut_net_holds_a_load_up_to_a_thousand_times_a_knot(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 16; seed++) {
        struct random random = {seed};
        struct linkage l = linkage_begin(GRAVITY);
        l.hz = linkage_rate(seed);
        struct net net = random_net(&random, seed);
        net.level = net.framed = true;
        net.side = net.side < WIDE ? net.side : WIDE;
        net.middle_mass = net.knot_mass * linkage_spread(&random, 10, 1000);
        build_net(&l, &net);
        const struct outcome outcome = watch_joints(&l, net.joints, net.joint_count, 1);
        // It cannot fall without stretching, so the gain is set against a fall of 1 cm.
        assert_below(outcome.gain, mass_of_linkage(&l) * GRAVITY * 0.01);
        assert_below(outcome.widest, 0.02);
        linkage_end(&l);
    }
}

// A net that changed its method at every bounce would lift the crate each time.
static void a_crate_that_is_dropped_on_a_net_comes_to_rest(void **state)
{
    (void)state;
    for (uint32_t seed = 8; seed < 15; seed++) {
        struct random random = {seed};
        struct linkage l = linkage_begin(GRAVITY);
        l.hz = linkage_rate(seed % 3);
        struct net net = random_net(&random, seed);
        net.level = net.framed = true;
        net.ropes = false;
        net.knot_size = 0.7F;
        build_net(&l, &net);
        const float half = net.knot_size * net.pitch / 2;
        for (uint32_t i = 0; i < l.count; i++) {
            linkage_box(&l, l.bodies[i], STILL, (kp_vec3){half, half, half});
        }
        kp_position at = place_in_net(&net, (net.side - 1) / 2.0, (net.side - 1) / 2.0);
        at.y = 0.3 + half + net.pitch;
        const float mass = net.knot_mass * linkage_spread(&random, 5, 100);
        const float width = 2 * net.pitch;
        const kp_body crate = linkage_body(&l, at, mass, (kp_vec3){width, width, width});
        linkage_box(&l, crate, STILL, (kp_vec3){net.pitch, net.pitch, net.pitch});
        assert_below(watch_joints(&l, net.joints, net.joint_count, 4).gain, 0.01 * mass * GRAVITY);
        assert_below(length_of(fixture_state(l.world, crate).linear_velocity), 0.05);
        assert_above(fixture_state(l.world, crate).center.y, 0);
        linkage_end(&l);
    }
}

static void a_wide_net_tears_only_under_more_than_its_strength(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 6; trial++) {
        struct linkage l = linkage_begin(GRAVITY);
        l.hz = linkage_rate(trial / 2);
        // Each joint of the top row bears a column, and up to twice that as the load comes on.
        const bool weak = trial % 2 == 1;
        struct net net = {.side = WIDE, .pitch = 0.5F, .knot_size = 0.5F, .knot_mass = 2};
        net.break_force = (float)(WIDE * 2 * GRAVITY * (weak ? 0.9 : 2.1));
        build_net(&l, &net);
        uint32_t broken = 0;
        for (uint32_t step = 0; step < l.hz; step++) {
            linkage_step(&l);
            broken += fixture_events(l.world, KP_EVENT_JOINT_BROKE, NULL);
        }
        assert_true(weak ? broken >= WIDE : broken == 0);
        // Once it has torn off, it falls freely.
        const kp_body_state corner = fixture_state(l.world, net.knots[WIDE * WIDE - 1]);
        assert_near(corner.linear_velocity.y, weak ? -GRAVITY : 0, weak ? 2 : 0.05);
        linkage_end(&l);
    }
}

// A joint between a post and a weight of 2 kg that starts 0.5 m along x from it.
struct trial {
    uint32_t kind;
    kp_vec3 direction;
    kp_joint_axis axis;
    double position; // Where that axis comes to rest.
};

// The post is tied to a wide net, so that the joint is solved as a part of that.
static kp_joint add_trial(struct linkage *l, kp_body knot, const struct trial *trial)
{
    const kp_position top = {0, 1, 0};
    const kp_body post = linkage_body(l, top, 100, (kp_vec3){1, 1, 1});
    const kp_body weight = linkage_body(l, (kp_position){0.5, 1, 0}, 2, (kp_vec3){1, 1, 1});
    linkage_join(l, linkage_def(l, KP_JOINT_WELD, l->ground, post, top, ALONG_X), NULL);
    linkage_tether(l, knot, post, &AXIS(.mode = KP_AXIS_LIMITED, .high = 100));
    if (trial->kind == KP_JOINT_DISTANCE) {
        return linkage_tether(l, post, weight, &trial->axis);
    }
    kp_joint_def def = linkage_def(l, trial->kind, post, weight, top, trial->direction);
    def.flags = trial->axis.mode == KP_AXIS_LIMITED ? KP_JOINT_STOP_EVENTS : 0;
    return linkage_join(l, def, &trial->axis);
}

static void every_setting_of_an_axis_works_within_a_wide_net(void **state)
{
    (void)state;
    const float weight = (float)(2 * GRAVITY);
    const struct trial trials[] = {
        {KP_JOINT_HINGE, ALONG_Z, AXIS(.mode = KP_AXIS_LIMITED, .low = -0.4F, .high = 1), -0.4},
        {KP_JOINT_BALL, ALONG_X, AXIS(.mode = KP_AXIS_LOCKED, .rest = 0.3F), 0.3},
        {KP_JOINT_SLIDER, ALONG_Y, AXIS(.stiffness = 200, .damping = 40), -weight / 200},
        {KP_JOINT_SLIDER, ALONG_Y, AXIS(.stiffness = 1e7F), -weight / 1e7},
        {KP_JOINT_SLIDER, ALONG_Y, AXIS(.friction = 1.1F * weight), 0},
        {KP_JOINT_SLIDER, ALONG_Y, AXIS(.friction = 0.99F * weight), -0.01 * GRAVITY * 2 * 2 / 2},
        {KP_JOINT_SLIDER, ALONG_Y,
         AXIS(.motor = KP_MOTOR_VELOCITY, .target = 0.1F, .max_force = 500, .friction = 100), 0.2},
        {KP_JOINT_HINGE, ALONG_Y, AXIS(.motor = KP_MOTOR_POSITION, .target = 4, .max_speed = 3), 4},
        {KP_JOINT_SLIDER, ALONG_Y,
         AXIS(.mode = KP_AXIS_LIMITED, .low = -0.3F, .high = 1, .motor = KP_MOTOR_POSITION,
              .target = 0.5F, .max_force = 0.5F * weight),
         -0.3},
        {KP_JOINT_DISTANCE, ALONG_X, AXIS(.mode = KP_AXIS_LOCKED, .rest = 0.7F), 0.7},
    };
    for (uint32_t rate = 0; rate < 4; rate++) {
        struct linkage l = linkage_begin(GRAVITY);
        l.hz = linkage_rate(rate);
        struct net net = {.side = WIDE, .pitch = 0.5F, .knot_size = 0.5F, .knot_mass = 2};
        build_net(&l, &net);
        kp_joint joints[COUNT(trials)];
        for (uint32_t i = 0; i < COUNT(trials); i++) {
            joints[i] = add_trial(&l, net.knots[i], &trials[i]);
        }
        uint32_t hits = 0;
        for (uint32_t step = 0; step < 2 * l.hz; step++) {
            linkage_step(&l);
            hits += fixture_events(l.world, KP_EVENT_JOINT_HIT_STOP, NULL);
        }
        for (uint32_t i = 0; i < COUNT(trials); i++) {
            assert_near(joint_now(l.world, joints[i]).position, trials[i].position, 3e-3);
            assert_below(joint_now(l.world, joints[i]).gap, 1e-3);
        }
        assert_int_equal(hits, 2);
        linkage_end(&l);
    }
}

// Limbs of like mass, each joined to one of the few before it. Returns how many joints it makes.
static uint32_t build_ragdoll(struct linkage *l, struct random *random, kp_joint *joints)
{
    static const uint32_t kinds[] = {KP_JOINT_BALL, KP_JOINT_BALL, KP_JOINT_HINGE,
                                     KP_JOINT_DISTANCE};
    const uint32_t first = l->count;
    const uint32_t count = 8 + random_below(random, 12);
    const float mass = linkage_spread(random, 0.5F, 50);
    const float size = random_between(random, 0.2F, 0.5F);
    kp_shape_def box = fixture_box(size / 4, size / 4, size / 4);
    box.group = -1;
    for (uint32_t i = 0; i < count; i++) {
        const kp_body parent =
            i == 0 ? l->ground : l->bodies[first + i - 1 - random_below(random, i < 3 ? i : 3)];
        const kp_position from = fixture_state(l->world, parent).center;
        const kp_vec3 way = random_direction(random);
        const kp_position at = {from.x + size * way.x, from.y + size * fabsf(way.y),
                                from.z + size * way.z};
        const kp_body limb = linkage_body(l, at, mass * linkage_spread(random, 1, 20),
                                          (kp_vec3){size / 2, size / 2, size / 2});
        assert_ok(kp_shape_create(l->world, limb, &box, NULL, NULL, ERR));
        if (i == 0) {
            continue;
        }
        const uint32_t kind = kinds[random_below(random, COUNT(kinds))];
        kp_joint_axis axis = linkage_passive_axis(random, kind);
        axis.mode = axis.mode == KP_AXIS_FREE ? KP_AXIS_FREE : KP_AXIS_LIMITED;
        const kp_position point = {(from.x + at.x) / 2, (from.y + at.y) / 2, (from.z + at.z) / 2};
        kp_joint_def def = linkage_def(l, kind, parent, limb, point, random_direction(random));
        def.cone_angle = kind == KP_JOINT_BALL ? random_between(random, 0.3F, 1.5F) : 0;
        joints[i - 1] = kind == KP_JOINT_DISTANCE ? linkage_tether(l, parent, limb, &axis)
                                                  : linkage_join(l, def, &axis);
    }
    return count - 1;
}

static void shake_linkage(const struct linkage *l, struct random *random)
{
    for (uint32_t i = 0; i < l->count; i++) {
        const kp_vec3 linear = random_vector(random, 3);
        fixture_set_velocity(l->world, l->bodies[i], linear, random_vector(random, 6));
    }
}

static void a_ragdoll_in_flight_keeps_its_momentum_and_gains_no_energy(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 60; seed++) {
        struct random random = {seed};
        struct linkage l = linkage_begin(0);
        l.hz = linkage_rate(seed);
        kp_joint joints[20];
        const uint32_t count = build_ragdoll(&l, &random, joints);
        shake_linkage(&l, &random);
        const struct linkage_totals start = linkage_totals(&l);
        const struct outcome outcome = watch_joints(&l, joints, count, 2);
        assert_below(outcome.gain, 1e-3 * start.kinetic);
        assert_below(outcome.widest, 0.02);
        const double scale = sqrt(2 * mass_of_linkage(&l) * start.kinetic); // kg m/s
        for (uint32_t i = 0; i < 3; i++) {
            assert_near(linkage_totals(&l).momentum[i], start.momentum[i], 1e-4 * scale);
        }
        linkage_end(&l);
    }
}

static void a_ragdoll_that_is_dropped_gains_no_energy(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 40; seed++) {
        struct random random = {seed};
        struct linkage l = linkage_begin(GRAVITY);
        l.hz = linkage_rate(seed);
        linkage_box(&l, l.ground, (kp_vec3){0, -2, 0}, (kp_vec3){50, 1, 50});
        kp_joint joints[20];
        const uint32_t count = build_ragdoll(&l, &random, joints);
        const double fall = linkage_energy(&l) + mass_of_linkage(&l) * GRAVITY;
        const struct outcome outcome = watch_joints(&l, joints, count, 3);
        assert_below(outcome.gain, 1e-3 * fall);
        assert_below(outcome.widest, 0.062);
        assert_below(linkage_totals(&l).kinetic, 0.02 * fall);
        assert_below(linkage_worst_gap(&l, joints, count), 0.01);
        linkage_end(&l);
    }
}

// A string of like links turns about its middle as if it were rigid, so nothing in it can rub.
static void a_string_that_spins_keeps_its_speed(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 8; trial++) {
        struct linkage l = linkage_begin(0);
        l.hz = linkage_rate(trial);
        const float spin = 5; // rad/s
        for (uint32_t i = 0; i < 9; i++) {
            const float x = 0.3F * ((float)i - 4);
            const kp_body link =
                linkage_body(&l, (kp_position){x, 0, 0}, 1, (kp_vec3){0.2F, 0.1F, 0.1F});
            fixture_set_velocity(l.world, link, (kp_vec3){0, spin * x, 0}, (kp_vec3){0, 0, spin});
            const kp_position at = {x - 0.15, 0, 0};
            if (i > 0 && trial < 4) {
                linkage_join(&l, linkage_def(&l, KP_JOINT_BALL, l.bodies[i - 1], link, at, ALONG_X),
                             NULL);
            } else if (i > 0) {
                linkage_tether(&l, l.bodies[i - 1], link,
                               &AXIS(.mode = KP_AXIS_LIMITED, .high = 0.3F));
            }
        }
        const double start = mean_speed(&l);
        linkage_run(&l, 5);
        assert_within_percent(mean_speed(&l), start, 0.5);
        linkage_end(&l);
    }
}

// Iterated, its joints would open by 6 cm.
static void a_string_of_like_links_does_not_stretch_under_a_great_pull(void **state)
{
    (void)state;
    for (uint32_t rate = 0; rate < 4; rate++) {
        struct linkage l = linkage_begin(0);
        l.hz = linkage_rate(rate);
        kp_joint joints[11];
        for (uint32_t i = 0; i <= COUNT(joints); i++) {
            const kp_body link = linkage_weight(&l, (kp_position){0.3 * i, 0, 0}, 1);
            const kp_position at = {0.3 * i - 0.15, 0, 0};
            if (i > 0) {
                joints[i - 1] = linkage_join(
                    &l, linkage_def(&l, KP_JOINT_BALL, l.bodies[i - 1], link, at, ALONG_X), NULL);
            }
        }
        for (uint32_t step = 0; step < l.hz; step++) {
            const kp_body last = l.bodies[l.count - 1];
            assert_ok(
                kp_body_apply_force(l.world, l.bodies[0], &(kp_vec3){-5e3F, 0, 0}, NULL, ERR));
            assert_ok(kp_body_apply_force(l.world, last, &(kp_vec3){5e3F, 0, 0}, NULL, ERR));
            linkage_step(&l);
        }
        assert_below(linkage_worst_gap(&l, joints, COUNT(joints)), 1e-4);
        assert_within_percent(joint_now(l.world, joints[5]).force.x, -5e3, 0.1);
        linkage_end(&l);
    }
}

// The first ragdoll's bodies come first, and the same calls build it whatever follows. Returns
// false if this machine lacks the lanes.
static bool run_among(uint32_t lanes, uint32_t others, uint64_t *hash, kp_position *limb)
{
    kp_world_def def;
    kp_world *world = NULL;
    kp_world_def_init(&def, sizeof def);
    def.lanes = lanes;
    if (kp_world_create(&def, NULL, NULL, &world, ERR) == KP_ERROR_UNSUPPORTED) {
        return false;
    }
    struct random random = {7};
    struct linkage l = linkage_in(world, GRAVITY);
    linkage_box(&l, l.ground, (kp_vec3){0, -2, 0}, (kp_vec3){50, 1, 50});
    kp_joint joints[20];
    for (uint32_t i = 0; i <= others; i++) {
        build_ragdoll(&l, &random, joints);
    }
    if (others > 0) {
        struct net net = {.side = WIDE,
                          .ropes = true,
                          .level = true,
                          .pitch = 0.3F,
                          .knot_size = 0.5F,
                          .knot_mass = 1,
                          .middle_mass = 50,
                          .break_force = 300};
        build_net(&l, &net);
    }
    linkage_run(&l, 1);
    *hash = fixture_hash(world);
    *limb = fixture_state(world, l.bodies[7]).center;
    linkage_end(&l);
    return true;
}

static void iterated_joints_give_the_same_bits_on_all_lanes_and_in_any_company(void **state)
{
    (void)state;
    uint64_t expected = 0;
    uint64_t hash = 0;
    kp_position alone = ORIGIN;
    kp_position among = ORIGIN;
    assert_true(run_among(KP_LANES_WIDEST, 0, &hash, &alone));
    assert_true(run_among(KP_LANES_SCALAR, 9, &expected, &among));
    assert_near(distance_between(alone, among), 0, 0);
    for (uint32_t lanes = KP_LANES_SSE2; lanes <= KP_LANES_NEON; lanes++) {
        assert_true(!run_among(lanes, 9, &hash, &among) || hash == expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hanging_net_stays_at_rest_and_its_top_row_bears_its_weight),
        cmocka_unit_test(a_tall_net_gives_little_and_comes_to_rest),
        cmocka_unit_test(a_net_that_swings_down_and_whips_gains_no_energy),
        cmocka_unit_test(a_taut_net_holds_a_load_up_to_a_thousand_times_a_knot),
        cmocka_unit_test(a_crate_that_is_dropped_on_a_net_comes_to_rest),
        cmocka_unit_test(a_wide_net_tears_only_under_more_than_its_strength),
        cmocka_unit_test(every_setting_of_an_axis_works_within_a_wide_net),
        cmocka_unit_test(a_ragdoll_in_flight_keeps_its_momentum_and_gains_no_energy),
        cmocka_unit_test(a_ragdoll_that_is_dropped_gains_no_energy),
        cmocka_unit_test(a_string_that_spins_keeps_its_speed),
        cmocka_unit_test(a_string_of_like_links_does_not_stretch_under_a_great_pull),
        cmocka_unit_test(iterated_joints_give_the_same_bits_on_all_lanes_and_in_any_company),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
