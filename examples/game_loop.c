// A game's loop. A sedan tows a trailer into a wall, loses parts, and is repaired at the start
// line. The world steps at 60 Hz, and the picture is drawn at 144 Hz between its last two steps.
#include <kingpin/kingpin.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double step_time = 1.0 / 60;   // s
static const double frame_time = 1.0 / 144; // s: a game reads it from its clock.

enum {
    PLAYER = 1, // A tag.
    MOST_EVENTS = 64
};

struct game {
    kp_world *world;
    kp_vehicle car;
    kp_body chassis;
    kp_joint hitch;
    kp_camera camera;
    double banked;     // s that have passed, and are not yet stepped.
    float hardest_hit; // m/s
    uint32_t loosened; // Parts that swung or fell.
    kp_vec3 nose;      // m: one vertex of the car's mesh, crumpled.
};

static const kp_vec3 undented_nose = {0, 0.42F, 2.05F};
static kp_error error;

static void check(kp_result result)
{
    if (result != KP_OK) {
        fprintf(stderr, "error: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void build_level(kp_world *world)
{
    kp_body level = 0;
    kp_shape_def shape;
    kp_shape_def_init(&shape, sizeof shape);
    check(kp_body_create(world, NULL, &level, &error));
    shape.kind = KP_SHAPE_PLANE;
    check(kp_shape_create(world, level, &shape, NULL, NULL, &error));
    shape.kind = KP_SHAPE_BOX;
    shape.position = (kp_vec3){0, 1, 30};
    shape.half_extents = (kp_vec3){10, 1, 0.5F};
    shape.flags = KP_SHAPE_EVENTS;
    check(kp_shape_create(world, level, &shape, NULL, NULL, &error));
}

static void spawn_player(struct game *game)
{
    kp_hitch_def hitch;
    kp_hitch_def_init(&hitch, sizeof hitch);
    hitch.flags = KP_HITCH_LINE_UP;
    check(kp_crash_sedan_spawn(game->world, NULL, &hitch.tower, &error));
    check(kp_preset_spawn(game->world, KP_PRESET_CAR_TRAILER, NULL, &hitch.trailer, &error));
    check(kp_hitch_def_fit(game->world, &hitch, &error));
    check(kp_hitch_create(game->world, &hitch, &game->hitch, &error));

    kp_vehicle_state state = {.size = sizeof state};
    game->car = hitch.tower;
    check(kp_vehicle_get_state(game->world, game->car, &state, &error));
    check(kp_handle_set_tag(game->world, game->car, PLAYER, &error));
    game->chassis = state.chassis;
    kp_camera_init(&game->camera, sizeof game->camera);
}

static int is_player(const kp_world *world, kp_body body)
{
    kp_vehicle vehicle = 0;
    uint64_t tag = 0;
    check(kp_body_get_vehicle(world, body, &vehicle, &error));
    if (vehicle) {
        check(kp_handle_get_tag(world, vehicle, &tag, &error));
    }
    return tag == PLAYER;
}

static void answer_events(struct game *game)
{
    kp_event events[MOST_EVENTS];
    uint32_t count = 0;
    check(kp_world_get_events(game->world, events, MOST_EVENTS, sizeof *events, &count, &error));
    for (const kp_event *event = events; event < events + count; event++) {
        if (event->kind == KP_EVENT_HIT &&
            (is_player(game->world, event->body_a) || is_player(game->world, event->body_b))) {
            game->hardest_hit = fmaxf(game->hardest_hit, event->speed);
        } else if (event->kind == KP_EVENT_PART_SWINGING || event->kind == KP_EVENT_PART_DETACHED) {
            game->loosened++;
        } else if (event->kind == KP_EVENT_DAMAGE_CHANGED) {
            check(kp_body_crumple(game->world, event->a, &undented_nose, 1, sizeof undented_nose,
                                  &game->nose, &error));
        }
    }
}

// Finds all that a renderer needs, and returns how far the camera is from the car, in m.
static double draw(struct game *game)
{
    const float share = (float)(game->banked / step_time);
    kp_part parts[KP_MAX_PARTS];
    kp_body bodies[1 + KP_MAX_PARTS] = {game->chassis};
    uint32_t part_count = 0;
    uint32_t body_count = 1;
    check(kp_body_get_parts(game->world, game->chassis, parts, KP_MAX_PARTS, &part_count, &error));
    for (uint32_t i = 0; i < part_count; i++) {
        kp_part_state part = {.size = sizeof part};
        check(kp_part_get_state(game->world, parts[i], &part, &error));
        if (!(part.flags & KP_PART_HIDDEN)) {
            bodies[body_count++] = part.body;
        }
    }

    kp_pose poses[1 + KP_MAX_PARTS];
    kp_pose wheels[KP_MAX_WHEELS];
    uint32_t wheel_count = 0;
    kp_camera_view view = {.size = sizeof view};
    check(kp_bodies_interpolate_poses(game->world, bodies, body_count, share, poses, &error));
    check(kp_vehicle_interpolate_wheels(game->world, game->car, share, wheels, KP_MAX_WHEELS,
                                        &wheel_count, &error));
    check(
        kp_camera_update(game->world, game->car, &game->camera, frame_time, share, &view, &error));
    return poses[0].position.z - view.pose.position.z;
}

// Returns the most that the car jumped in the picture from one frame to the next, in m.
static double play(struct game *game, float throttle, double seconds)
{
    const kp_vehicle_input input = {.size = sizeof input, .throttle = throttle};
    double judder = 0;
    double before = draw(game);
    for (int frame = 0; frame < (int)(seconds / frame_time); frame++) {
        game->banked += frame_time;
        while (game->banked >= step_time) {
            check(kp_vehicle_set_input(game->world, game->car, &input, &error));
            check(kp_world_step(game->world, step_time, &error));
            answer_events(game);
            game->banked -= step_time;
        }
        const double now = draw(game);
        judder = fmax(judder, fabs(now - before));
        before = now;
    }
    return judder;
}

int main(void)
{
    struct game game = {.nose = undented_nose};
    check(kp_world_create(NULL, NULL, NULL, &game.world, &error));
    build_level(game.world);
    spawn_player(&game);

    const double judder = play(&game, 1, 3.5);
    play(&game, 1, 2.5);
    play(&game, -1, 2);
    const float dent = undented_nose.z - game.nose.z;
    printf("hit the wall at %.1f m/s: a dent of %.2f m, and %u times a part came loose\n",
           game.hardest_hit, dent, (unsigned)game.loosened);

    // Back to the start line, as new. The trailer comes too.
    const kp_pose start = {.rotation = {0, 0, 0, 1}};
    check(kp_body_repair(game.world, game.chassis, &error));
    check(kp_vehicle_teleport(game.world, game.car, &start, &error));
    check(kp_vehicle_set_speed(game.world, game.car, 0, &error));
    game.camera.following = 0;
    play(&game, 0, 1);
    const int as_new = game.nose.z == undented_nose.z && kp_handle_is_valid(game.world, game.hitch);
    printf("%s; the camera juddered by %.1f mm\n", as_new ? "repaired" : "wrecked", judder * 1000);

    kp_world_destroy(game.world);
    const int crashed = game.hardest_hit > 5 && dent > 0.1F && game.loosened > 0;
    return crashed && as_new && judder < 0.005 ? EXIT_SUCCESS : EXIT_FAILURE;
}
