// An open world. Tiles stream around a player, who walks to a car, drives through a ford among
// traffic, and gets out. All the way the game rolls back and replays, as for late input in net
// play. Build: cc open_world.c -lkingpin -lm
#include <kingpin/kingpin.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define DT (1.0 / 60)
#define TILE_SIZE 64.0  // m
#define FORD_Z 400.0    // m
#define JOURNEY 900.0   // m
#define LANE 2.5        // m from the middle of the road.
#define LAY_BY 8.0      // m
#define NEAR_RANGE 80.0 // m within which traffic is simulated,
#define FAR_RANGE 95.0  // and beyond which it is distant. Tiles reach at least 128 m.
#define TOP_SPEED 15.0F // m/s
#define FORD_SPEED 5.0F // m/s

enum {
    TILE_SAMPLES = 33,
    TREES = 60, // To a tile, at most.
    WINDOW = 5, // Tiles to a side of those that are loaded.
    TRAFFIC = 20,
    ROAD_POINTS = 600, // At most.
    HISTORY = 8,       // Frames.
    LONGEST_GAME = 60 * 180
};

static kp_error error;

static void check(kp_result result)
{
    if (result != KP_OK) {
        fprintf(stderr, "error: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// Counts the bytes of the world, its geometry and its snapshots.
static void *count_bytes(void *context, void *block, uint64_t size)
{
    uint64_t *bytes = context;
    if (block != NULL) {
        *bytes -= size;
        free(block);
        return NULL;
    }
    *bytes += size;
    return malloc((size_t)size);
}

// ---- The land. The road runs along z, and dips into a stream.

static double land_height(double x, double z)
{
    const double along = (z - FORD_Z) / 14;
    const double calm = (z - FORD_Z) * (z - FORD_Z) / (1e4 + (z - FORD_Z) * (z - FORD_Z));
    return calm * (2 + 2 * kp_sin(z / 45) + x * x / (900 + x * x) * 3 * kp_sin(x / 20 + z / 30)) +
           1 - 1 / (1 + along * along);
}

struct tile {
    int32_t column;
    int32_t row;
    uint32_t count; // 0 if it is not loaded.
    kp_body bodies[1 + TREES];
};

// Its ground and its trees, in one call. They are streamed, so rollback leaves them alone.
static void load_tile(kp_world *world, struct tile *tile, uint64_t *bytes)
{
    const double cell = TILE_SIZE / (TILE_SAMPLES - 1);
    const kp_position corner = {tile->column * TILE_SIZE, 0, tile->row * TILE_SIZE};
    float heights[TILE_SAMPLES][TILE_SAMPLES];
    for (int j = 0; j < TILE_SAMPLES; j++) {
        for (int i = 0; i < TILE_SAMPLES; i++) {
            heights[j][i] = (float)land_height(corner.x + i * cell, corner.z + j * cell);
        }
    }
    kp_geometry *field = NULL;
    check(kp_height_field_create(heights[0], NULL, TILE_SAMPLES, TILE_SAMPLES, (float)cell,
                                 (float)cell, count_bytes, bytes, &field, &error));
    const kp_geometry *geometries[] = {field, NULL};
    kp_shape_def shapes[2];
    kp_shape_def_init(&shapes[0], sizeof *shapes);
    shapes[1] = shapes[0];
    shapes[0].kind = KP_SHAPE_HEIGHT_FIELD;
    shapes[1].kind = KP_SHAPE_CAPSULE;
    shapes[1].radius = 0.25F;
    shapes[1].half_height = 4;

    kp_prop props[1 + TREES];
    kp_prop_init(&props[0], sizeof *props);
    props[0].flags = KP_PROP_STREAMED;
    props[0].pose.position = corner;
    tile->count = 1;
    uint32_t seed = (uint32_t)(tile->column * 7919 + tile->row * 104729);
    for (int i = 0; i < TREES; i++) {
        seed = seed * 1664525U + 1013904223U;
        const double x = corner.x + TILE_SIZE * (seed >> 20) / 4096;
        const double z = corner.z + TILE_SIZE * (i + 0.5) / TREES;
        if (fabs(x) > 3 * LAY_BY) {
            props[tile->count] = props[0];
            props[tile->count].first_shape = 1;
            props[tile->count++].pose.position = (kp_position){x, land_height(x, z) + 3, z};
        }
    }
    check(kp_props_create(world, shapes, geometries, 2, sizeof *shapes, props, tile->count,
                          sizeof *props, tile->bodies, &error));
    kp_geometry_release(field);
}

// Each place in the window has one slot, so a new tile takes that of the one which has dropped out.
// Returns how many it has loaded.
static uint32_t stream_tiles(kp_world *world, struct tile tiles[WINDOW][WINDOW], kp_position around,
                             uint64_t *bytes)
{
    uint32_t loaded = 0;
    for (int i = 0; i < WINDOW * WINDOW; i++) {
        const int32_t column = (int32_t)floor(around.x / TILE_SIZE) - WINDOW / 2 + i % WINDOW;
        const int32_t row = (int32_t)floor(around.z / TILE_SIZE) - WINDOW / 2 + i / WINDOW;
        struct tile *tile =
            &tiles[(row % WINDOW + WINDOW) % WINDOW][(column % WINDOW + WINDOW) % WINDOW];
        if (tile->count == 0 || tile->column != column || tile->row != row) {
            check(kp_bodies_destroy(world, tile->bodies, tile->count, &error));
            *tile = (struct tile){.column = column, .row = row};
            load_tile(world, tile, bytes);
            loaded++;
        }
    }
    return loaded;
}

struct road {
    uint32_t count;
    kp_position points[ROAD_POINTS];
    float speeds[ROAD_POINTS];
};

static void add_point(struct road *road, double x, double z)
{
    road->speeds[road->count] = fabs(z - FORD_Z) < 25 ? FORD_SPEED : TOP_SPEED;
    road->points[road->count++] = (kp_position){x, land_height(x, z), z};
}

// Traffic goes out in one lane and back in the other. The player goes from lay-by to lay-by.
static kp_path *make_path(bool for_traffic)
{
    static struct road road;
    road.count = 0;
    const int first = for_traffic ? -200 : 30;
    const int last = (int)JOURNEY - first;
    add_point(&road, -LAY_BY, for_traffic ? first - 20 : 0);
    for (int z = first; z <= last; z += 5) {
        add_point(&road, -LANE, z);
    }
    add_point(&road, -LAY_BY, last + 20);
    add_point(&road, for_traffic ? LAY_BY : -LAY_BY, last + 30);
    if (for_traffic) {
        for (int z = last; z >= first; z -= 5) {
            add_point(&road, LANE, z);
        }
        add_point(&road, LAY_BY, first - 30);
    }
    const kp_path_def def = {.size = sizeof def, .closed = for_traffic, .corner_cut = 3};
    kp_path *path = NULL;
    check(kp_path_create(&def, road.points, road.speeds, road.count, NULL, NULL, &path, &error));
    return path;
}

// ---- The game. What a frame does depends only on the world and on `struct progress`.

enum phase {
    WALKING_TO_THE_CAR,
    DRIVING,
    WALKING_AWAY,
    DONE
};

struct progress {
    enum phase phase;
    uint32_t handovers;
    float deepest; // m of water that the car has been in.
};

struct game {
    kp_world *world;
    kp_body player;
    kp_vehicle cars[1 + TRAFFIC]; // The first is the player's.
    kp_path *journey;
    kp_path *circuit;
    struct progress progress;
};

static kp_body_state chassis_of(const struct game *game, int car)
{
    kp_vehicle_state vehicle = {.size = sizeof vehicle};
    kp_body_state body = {.size = sizeof body};
    check(kp_vehicle_get_state(game->world, game->cars[car], &vehicle, &error));
    check(kp_body_get_state(game->world, vehicle.chassis, &body, &error));
    return body;
}

static kp_position player_position(const struct game *game)
{
    kp_character_state state = {.size = sizeof state};
    check(kp_character_get_state(game->world, game->player, &state, &error));
    return game->progress.phase == DRIVING ? chassis_of(game, 0).center : state.position;
}

static double level_distance(kp_position a, kp_position b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static void spawn_on_path(struct game *game, int car, const kp_path *path, double distance)
{
    kp_pose pose;
    kp_vec3 direction;
    check(kp_path_get_point(path, distance, &pose.position, &direction, &error));
    check(kp_quat_from_directions(&direction, NULL, &pose.rotation, &error));
    const uint32_t preset = car % 3 == 0 ? KP_PRESET_4X4 : KP_PRESET_SEDAN;
    check(kp_preset_spawn(game->world, preset, &pose, &game->cars[car], &error));
}

static struct game start_game(uint64_t *bytes)
{
    struct game game = {.journey = make_path(false), .circuit = make_path(true)};
    const uint32_t room = WINDOW * WINDOW * (1 + TREES);
    check(kp_world_create(NULL, count_bytes, bytes, &game.world, &error));
    check(kp_world_reserve_streamed(game.world, room, room, &error));

    kp_water_def stream;
    kp_water_def_init(&stream, sizeof stream);
    stream.half_extents = (kp_vec3){200, 1, 20};
    stream.pose.position = (kp_position){0, 0.4 - stream.half_extents.y, FORD_Z};
    stream.flow.x = 1;
    kp_body water = 0;
    check(kp_water_create(game.world, &stream, &water, &error));

    const kp_position start = {-20, land_height(-20, -15) + 0.1, -15};
    check(kp_character_create(game.world, NULL, &start, &game.player, &error));
    spawn_on_path(&game, 0, game.journey, 0);
    for (int car = 1; car <= TRAFFIC; car++) {
        spawn_on_path(&game, car, game.circuit,
                      kp_path_length(game.circuit) * (car - 0.5) / TRAFFIC);
        check(kp_vehicle_set_distant(game.world, game.cars[car], 1, &error));
    }
    return game;
}

// Follows a path, a second behind whatever is ahead in its lane. Returns whether it has arrived.
static bool drive(const struct game *game, int car, const kp_path *path, const kp_pose *poses)
{
    kp_follow_def style;
    kp_follow_def_init(&style, sizeof style);
    style.speed = TOP_SPEED;
    for (int other = 0; other <= TRAFFIC; other++) {
        kp_vec3 seen;
        kp_pose_to_local(&poses[car], &poses[other].position, &seen);
        if (other != car && seen.z > 0 && fabsf(seen.x) < LANE) {
            style.speed = fminf(style.speed, fmaxf(seen.z - 10, 0) / 3);
        }
    }
    kp_follow_status status = {.size = sizeof status};
    check(kp_vehicle_follow_path(game->world, game->cars[car], path, &style, DT, &status, &error));
    return status.arrived != 0;
}

// Only what is near the player is simulated, and so only that needs tiles.
static void move_traffic(struct game *game, const kp_pose *poses)
{
    const kp_position player = player_position(game);
    for (int car = 1; car <= TRAFFIC; car++) {
        uint32_t was = 0;
        check(kp_vehicle_get_distant(game->world, game->cars[car], &was, &error));
        const uint32_t distant =
            level_distance(poses[car].position, player) > (was != 0 ? NEAR_RANGE : FAR_RANGE);
        check(kp_vehicle_set_distant(game->world, game->cars[car], distant, &error));
        game->progress.handovers += distant != was;
        (void)drive(game, car, game->circuit, poses);
    }
}

// Returns whether the player is there.
static bool walk_to(const struct game *game, kp_position goal)
{
    const kp_position at = player_position(game);
    const double left = level_distance(at, goal);
    const double pace = left > 0.2 ? 3 / left : 0;
    const kp_character_input input = {
        .size = sizeof input,
        .velocity = {(float)((goal.x - at.x) * pace), 0, (float)((goal.z - at.z) * pace)}};
    check(kp_character_set_input(game->world, game->player, &input, &error));
    return pace == 0;
}

static void move_player(struct game *game, const kp_pose *poses)
{
    struct progress *progress = &game->progress;
    kp_pose door = {.rotation = {0, 0, 0, 1}};
    kp_pose_to_world(&poses[0], &(kp_vec3){-1.6F, 0.1F, 0}, &door.position);
    if (progress->phase == DRIVING) {
        kp_water_sample water = {.size = sizeof water};
        check(kp_world_sample_water(game->world, &poses[0].position, &water, &error));
        progress->deepest = fmaxf(progress->deepest, water.depth);
        if (drive(game, 0, game->journey, poses)) {
            check(kp_body_set_pose(game->world, game->player, &door, &error));
            check(kp_body_set_enabled(game->world, game->player, 1, &error));
            progress->phase = WALKING_AWAY;
        }
        return;
    }
    const kp_vehicle_input parked = {.size = sizeof parked, .brake = 1};
    check(kp_vehicle_set_input(game->world, game->cars[0], &parked, &error));
    if (progress->phase == WALKING_TO_THE_CAR && walk_to(game, door.position)) {
        check(kp_body_set_enabled(game->world, game->player, 0, &error));
        progress->phase = DRIVING;
    } else if (progress->phase == WALKING_AWAY && walk_to(game, (kp_position){-20, 0, JOURNEY})) {
        progress->phase = DONE;
    }
}

static void play_frame(struct game *game)
{
    kp_pose poses[1 + TRAFFIC];
    for (int car = 0; car <= TRAFFIC; car++) {
        poses[car] = chassis_of(game, car).pose;
    }
    move_player(game, poses);
    move_traffic(game, poses);
    check(kp_world_step(game->world, DT, &error));
}

// ---- Rollback.

struct moment {
    kp_snapshot *snapshot;
    struct progress progress;
};

static void record_and_play(struct game *game, struct moment *moment)
{
    check(kp_snapshot_take(game->world, moment->snapshot, &error));
    moment->progress = game->progress;
    play_frame(game);
}

// Goes back some frames from `now` and plays them again, among the tiles that are loaded now.
// Returns whether that gives the same world.
static bool replay(struct game *game, struct moment *history, int now, int frames)
{
    uint64_t before = 0;
    uint64_t after = 0;
    check(kp_world_hash(game->world, &before, &error));
    check(kp_snapshot_restore(game->world, history[(now - frames) % HISTORY].snapshot, &error));
    game->progress = history[(now - frames) % HISTORY].progress;
    for (int frame = now - frames; frame < now; frame++) {
        record_and_play(game, &history[frame % HISTORY]);
    }
    check(kp_world_hash(game->world, &after, &error));
    return before == after;
}

int main(void)
{
    static const char *const news[] = {"sets out on foot", "gets in", "gets out", "has arrived"};
    static struct tile tiles[WINDOW][WINDOW];
    uint64_t bytes = 0;
    struct game game = start_game(&bytes);
    struct moment history[HISTORY];
    for (int i = 0; i < HISTORY; i++) {
        check(kp_snapshot_create(count_bytes, &bytes, &history[i].snapshot, &error));
    }

    uint32_t loads = 0;
    uint32_t rollbacks = 0;
    uint32_t mismatches = 0;
    uint64_t most_bytes[2] = {0, 0}; // Up to the far bank of the ford, and after it.
    for (int frame = 0, told = -1; told != DONE && frame < LONGEST_GAME; frame++) {
        const kp_position at = player_position(&game);
        loads += stream_tiles(game.world, tiles, at, &bytes);
        if (frame >= HISTORY && frame % 6 == 0) {
            mismatches += !replay(&game, history, frame, 1 + frame / 6 % HISTORY);
            rollbacks++;
        }
        if (told != (int)game.progress.phase) {
            told = (int)game.progress.phase;
            printf("%5.1f s, %3.0f m along: the player %s\n", frame * DT, at.z, news[told]);
        }
        record_and_play(&game, &history[frame % HISTORY]);
        uint64_t *most = &most_bytes[at.z > FORD_Z + 20];
        *most = bytes > *most ? bytes : *most;
    }
    printf("%u tiles loaded; %u cars changed over; %.2f m of water forded\n", loads,
           game.progress.handovers, game.progress.deepest);
    printf("%u rollbacks, of which %u differed\n", rollbacks, mismatches);
    printf("at most %.0f KB up to the ford, and %.0f KB after it\n", (double)most_bytes[0] / 1000,
           (double)most_bytes[1] / 1000);

    for (int i = 0; i < HISTORY; i++) {
        kp_snapshot_destroy(history[i].snapshot);
    }
    kp_path_destroy(game.journey);
    kp_path_destroy(game.circuit);
    kp_world_destroy(game.world);
    const bool is_flat = most_bytes[1] < most_bytes[0] + most_bytes[0] / 50 && bytes == 0;
    return game.progress.phase == DONE && game.progress.deepest > 0.3F && mismatches == 0 && is_flat
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}
