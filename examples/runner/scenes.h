// The runner's scenes. Each is a `struct scene` named NAME_scene, in a file of scenes/.
#ifndef RUNNER_SCENES_H
#define RUNNER_SCENES_H

#include "runner/run.h"

struct scene {
    const char *name;
    const char *summary;

    // Fills `run->world`, steps it with run_step(), calls run_finish(), and reports its figures.
    void (*play)(struct run *run);
};

// The first is the showcase.
// clang-format off
#define SCENES(X) \
    X(showcase) \
    X(crash) \
    X(terrain) \
    X(skittles) \
    X(articulate) \
    X(haul) \
    X(hydros) \
    /* A new scene goes above this line. */
// clang-format on

#define DECLARE_SCENE(name) extern const struct scene name##_scene;
SCENES(DECLARE_SCENE)

#endif
