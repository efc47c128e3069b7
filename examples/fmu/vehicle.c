// A preset vehicle on a level road, as an FMI 2.0 co-simulation unit. modelDescription.xml lists
// the variables. The unit takes fixed steps of its own, so its results do not depend on the
// master's.

// An importer that compiles these sources may link several units together, so nothing but the FMI
// functions is visible, and those have a prefix.
#define KP_PRIVATE
#include "kingpin.c" // NOLINT(bugprone-suspicious-include)

#ifndef DISABLE_PREFIX
#define FMI2_FUNCTION_PREFIX kingpin_vehicle_
#endif
#include "fmi2Functions.h"

#include <stdio.h>

#define UNIT_GUID "{6f1d3c52-8a47-4b0e-9c35-2e7b5d90a4c1}"
#define UNIT_SHORTEST_STEP 1e-6 // s
#define UNIT_STEP_SLACK 1e-6    // Of a step: forgives the rounding of the master's clock.
#define UNIT_MOST_STEPS 1e9

// Value references of the reals: parameters, then inputs, then outputs.
enum {
    REAL_STEP_SIZE,
    REAL_INITIAL_SPEED,
    REAL_ROAD_GRIP,
    REAL_THROTTLE,
    REAL_BRAKE,
    REAL_HANDBRAKE,
    REAL_STEER,
    REAL_X,
    REAL_Y,
    REAL_Z,
    REAL_SPEED,
    REAL_YAW_RATE,
    REAL_FORWARD_ACCELERATION,
    REAL_LATERAL_ACCELERATION,
    REAL_COUNT
};

// And of the integers, and the string.
enum {
    INTEGER_PRESET = 0,
    STRING_STATE_HASH = 0
};

struct fmi_unit {
    fmi2CallbackFunctions host;
    char *name;
    kp_world *world; // Null until it is initialised.
    kp_vehicle car;
    double reals[REAL_COUNT];
    int preset;
    bool running;      // Initialisation is over.
    double start_time; // s
    uint64_t steps;
    char hash[17];
};

static fmi2Status unit_fail(const struct fmi_unit *unit, const char *message)
{
    if (unit != NULL && unit->host.logger != NULL) {
        unit->host.logger(unit->host.componentEnvironment, unit->name, fmi2Error, "logStatusError",
                          "%s", message);
    }
    return fmi2Error;
}

static void *unit_allocate(void *context, void *block, uint64_t size)
{
    const struct fmi_unit *unit = context;
    if (block == NULL) {
        return unit->host.allocateMemory(1, (size_t)size);
    }
    unit->host.freeMemory(block);
    return NULL;
}

static kp_result unit_build(struct fmi_unit *unit, kp_error *error)
{
    kp_body ground = 0;
    kp_body_def body;
    kp_shape_def plane;
    kp_material_def road;
    kp_body_def_init(&body, sizeof body);
    kp_shape_def_init(&plane, sizeof plane);
    kp_material_def_init(&road, sizeof road);
    plane.kind = KP_SHAPE_PLANE;
    KPI_TRY(kp_world_create(NULL, unit_allocate, unit, &unit->world, error));
    if (unit->reals[REAL_ROAD_GRIP] != road.grip) {
        road.grip = (float)unit->reals[REAL_ROAD_GRIP];
        KPI_TRY(kp_material_create(unit->world, &road, &plane.material, error));
    }
    KPI_TRY(kp_body_create(unit->world, &body, &ground, error));
    KPI_TRY(kp_shape_create(unit->world, ground, &plane, NULL, NULL, error));
    KPI_TRY(kp_preset_spawn(unit->world, (uint32_t)unit->preset, NULL, &unit->car, error));
    const float speed = (float)unit->reals[REAL_INITIAL_SPEED];
    return speed != 0 ? kp_vehicle_set_speed(unit->world, unit->car, speed, error) : KP_OK;
}

static void unit_clear(struct fmi_unit *unit)
{
    kp_world_destroy(unit->world);
    unit->world = NULL;
}

// Builds the world if it is not there, since outputs can be read during initialisation.
static fmi2Status unit_prepare(struct fmi_unit *unit)
{
    kp_error error;
    if (unit == NULL || unit->world != NULL) {
        return unit != NULL ? fmi2OK : fmi2Error;
    }
    if (!(unit->reals[REAL_STEP_SIZE] >= UNIT_SHORTEST_STEP && unit->reals[REAL_STEP_SIZE] <= 1)) {
        return unit_fail(unit, "step_size must be from 1e-6 s to 1 s");
    }
    if (unit_build(unit, &error) != KP_OK) {
        unit_clear(unit);
        return unit_fail(unit, error.message);
    }
    return fmi2OK;
}

static void unit_read_outputs(struct fmi_unit *unit)
{
    kp_vehicle_state state = {.size = sizeof state};
    kp_pose pose = {.rotation.w = 1};
    kp_vehicle_get_state(unit->world, unit->car, &state, NULL);
    kp_bodies_get_poses(unit->world, &state.chassis, 1, &pose, NULL);

    // A preset faces +Z with +Y up. The outputs are in the axes of ISO 8855.
    unit->reals[REAL_X] = pose.position.z;
    unit->reals[REAL_Y] = pose.position.x;
    unit->reals[REAL_Z] = pose.position.y;
    unit->reals[REAL_SPEED] = state.speed;
    unit->reals[REAL_YAW_RATE] = state.yaw_rate;
    unit->reals[REAL_FORWARD_ACCELERATION] = state.forward_acceleration;
    unit->reals[REAL_LATERAL_ACCELERATION] = state.lateral_acceleration;
}

const char *fmi2GetTypesPlatform(void)
{
    return fmi2TypesPlatform;
}

const char *fmi2GetVersion(void)
{
    return fmi2Version;
}

fmi2Component fmi2Instantiate(fmi2String name, fmi2Type type, fmi2String guid, fmi2String resources,
                              const fmi2CallbackFunctions *host, fmi2Boolean visible,
                              fmi2Boolean logging)
{
    (void)resources, (void)visible, (void)logging;
    if (name == NULL || host == NULL || host->allocateMemory == NULL || host->freeMemory == NULL) {
        return NULL;
    }
    struct fmi_unit *unit = host->allocateMemory(1, sizeof *unit + strlen(name) + 1);
    if (unit == NULL) {
        return NULL;
    }
    memcpy(&unit->host, host, sizeof *host);
    unit->name = memcpy(unit + 1, name, strlen(name) + 1);
    if (type != fmi2CoSimulation || guid == NULL || strcmp(guid, UNIT_GUID) != 0) {
        unit_fail(unit, "this is a co-simulation unit whose GUID is " UNIT_GUID);
        host->freeMemory(unit);
        return NULL;
    }
    fmi2Reset(unit);
    return unit;
}

void fmi2FreeInstance(fmi2Component component)
{
    struct fmi_unit *unit = component;
    if (unit != NULL) {
        unit_clear(unit);
        unit->host.freeMemory(unit);
    }
}

fmi2Status fmi2Reset(fmi2Component component)
{
    struct fmi_unit *unit = component;
    if (unit == NULL) {
        return fmi2Error;
    }
    unit_clear(unit);
    memset(unit->reals, 0, sizeof unit->reals);
    unit->reals[REAL_STEP_SIZE] = 0.001;
    unit->reals[REAL_ROAD_GRIP] = 1;
    unit->preset = KP_PRESET_SEDAN;
    unit->running = false;
    unit->start_time = 0;
    unit->steps = 0;
    return fmi2OK;
}

fmi2Status fmi2SetupExperiment(fmi2Component component, fmi2Boolean has_tolerance,
                               fmi2Real tolerance, fmi2Real start, fmi2Boolean has_stop,
                               fmi2Real stop)
{
    (void)has_tolerance, (void)tolerance, (void)has_stop, (void)stop;
    struct fmi_unit *unit = component;
    if (unit == NULL) {
        return fmi2Error;
    }
    unit->start_time = start;
    return fmi2OK;
}

fmi2Status fmi2ExitInitializationMode(fmi2Component component)
{
    struct fmi_unit *unit = component;
    if (unit_prepare(unit) != fmi2OK) {
        return fmi2Error;
    }
    unit->running = true;
    return fmi2OK;
}

fmi2Status fmi2DoStep(fmi2Component component, fmi2Real time, fmi2Real interval,
                      fmi2Boolean no_going_back)
{
    (void)no_going_back;
    struct fmi_unit *unit = component;
    if (unit == NULL || !unit->running) {
        return unit_fail(unit, "it must be initialised before it is stepped");
    }
    const double *reals = unit->reals;
    const double due = (time + interval - unit->start_time) / reals[REAL_STEP_SIZE];
    if (!(interval >= 0 && due - (double)unit->steps <= UNIT_MOST_STEPS)) {
        return unit_fail(unit, "a communication step must span from 0 to 1e9 steps");
    }
    kp_error error;
    const kp_vehicle_input input = {.size = sizeof input,
                                    .throttle = (float)reals[REAL_THROTTLE],
                                    .brake = (float)reals[REAL_BRAKE],
                                    .handbrake = (float)reals[REAL_HANDBRAKE],
                                    .steer = (float)reals[REAL_STEER]};
    kp_result result = kp_vehicle_set_input(unit->world, unit->car, &input, &error);
    for (; result == KP_OK && (double)(unit->steps + 1) <= due + UNIT_STEP_SLACK; unit->steps++) {
        result = kp_world_step(unit->world, reals[REAL_STEP_SIZE], &error);
    }
    return result == KP_OK ? fmi2OK : unit_fail(unit, error.message);
}

fmi2Status fmi2GetReal(fmi2Component component, const fmi2ValueReference references[], size_t count,
                       fmi2Real values[])
{
    struct fmi_unit *unit = component;
    if (unit_prepare(unit) != fmi2OK) {
        return fmi2Error;
    }
    unit_read_outputs(unit);
    for (size_t i = 0; i < count; i++) {
        if (references[i] >= REAL_COUNT) {
            return unit_fail(unit, "no real has that value reference");
        }
        values[i] = unit->reals[references[i]];
    }
    return fmi2OK;
}

fmi2Status fmi2SetReal(fmi2Component component, const fmi2ValueReference references[], size_t count,
                       const fmi2Real values[])
{
    struct fmi_unit *unit = component;
    for (size_t i = 0; i < count; i++) {
        const bool is_parameter = references[i] < REAL_THROTTLE;
        if (unit == NULL || references[i] >= REAL_X || (is_parameter && unit->running)) {
            return unit_fail(unit, "only inputs can be set, and parameters before the start");
        }
        if (is_parameter) {
            unit_clear(unit);
        }
        unit->reals[references[i]] = values[i];
    }
    return fmi2OK;
}

fmi2Status fmi2GetInteger(fmi2Component component, const fmi2ValueReference references[],
                          size_t count, fmi2Integer values[])
{
    const struct fmi_unit *unit = component;
    for (size_t i = 0; i < count; i++) {
        if (unit == NULL || references[i] != INTEGER_PRESET) {
            return unit_fail(unit, "no integer has that value reference");
        }
        values[i] = unit->preset;
    }
    return fmi2OK;
}

fmi2Status fmi2SetInteger(fmi2Component component, const fmi2ValueReference references[],
                          size_t count, const fmi2Integer values[])
{
    struct fmi_unit *unit = component;
    for (size_t i = 0; i < count; i++) {
        if (unit == NULL || references[i] != INTEGER_PRESET || unit->running) {
            return unit_fail(unit, "of the integers only preset can be set, before the start");
        }
        unit_clear(unit);
        unit->preset = values[i];
    }
    return fmi2OK;
}

fmi2Status fmi2GetString(fmi2Component component, const fmi2ValueReference references[],
                         size_t count, fmi2String values[])
{
    struct fmi_unit *unit = component;
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = 0;
        if (references[i] != STRING_STATE_HASH || unit_prepare(unit) != fmi2OK) {
            return unit_fail(unit, "that string cannot be read");
        }
        kp_world_hash(unit->world, &hash, NULL);
        snprintf(unit->hash, sizeof unit->hash, "%016llx", (unsigned long long)hash);
        values[i] = unit->hash;
    }
    return fmi2OK;
}

#include "unused_functions.h"
