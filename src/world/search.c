#include "world/search.h"

#include "world/interpolate.h"

// Larger boxes give more pairs but fewer tree updates. Pairs are found in parallel and tree updates
// are serial, so with several workers larger boxes are cheaper.
#define ROOM_ALONE ((struct kpi_leaf_room){.in_a_crowd = 0.15F, .ahead = 1})
#define ROOM_WITH_WORKERS ((struct kpi_leaf_room){.in_a_crowd = 0.3F, .ahead = 1.5F})

enum {
    FEW_STRAYS = 8, // Are not worth sharing.
    STRAYS_A_PAGE = 4
};

static void sweep_some(const struct kpi_step *step, uint32_t first, uint32_t count)
{
    const struct kpi_core *core = step->core;
    const struct kpi_scene *scene = &core->scene;
    struct kpi_body *bodies[KPI_BODIES_AT_ONCE];
    kpi_bodies_fetch(scene, kpi_array_at(&scene->woken, first), count, bodies);
    for (uint32_t i = 0; i < count; i++) {
        struct kpi_body *body = bodies[i];
        uint16_t *marks = kpi_marks_at(scene, first + i);
        kpi_body_enlist(scene, first + i);
        kpi_body_remember(core, body);
        body->flags &= ~(uint32_t)KPI_BODY_STOPPED;
        if (body->type == KP_BODY_KINEMATIC) {
            *marks |= KPI_MARK_KINEMATIC;
        }
        if (!kpi_body_check_loads(body, step->dt)) {
            *marks |= KPI_MARK_BLEW_UP;
        }
    }
    const struct kpi_bounds_kernels *kernels = kpi_kernels_for(&core->kernels, count).bounds;
    for (uint32_t left = kernels->sweep(&core->broad.moving, bodies, count, step->dt); left != 0;
         left &= left - 1) {
        *kpi_marks_at(scene, first + kpi_lowest_bit(left)) |= KPI_MARK_STRAYED;
    }
}

static void sweep_bodies(void *step, uint32_t worker, uint32_t first, uint32_t end)
{
    (void)worker;
    for (; first < end; first += KPI_BODIES_AT_ONCE) {
        sweep_some(step, first, kpi_min_u32(end - first, KPI_BODIES_AT_ONCE));
    }
}

// Returns how many leaves it has moved.
static uint32_t follow_sweeps(struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    const struct kpi_scene *scene = &core->scene;
    const uint32_t wanted = KPI_MARK_KINEMATIC | KPI_MARK_BLEW_UP | KPI_MARK_STRAYED;
    uint32_t strays = 0;
    for (uint32_t i = kpi_marked_next(scene, 0, wanted); i != KPI_NONE;
         i = kpi_marked_next(scene, i + 1, wanted)) {
        const uint32_t index = kpi_woken_at(scene, i);
        step->has_kinematics |= kpi_mark_take(scene, i, KPI_MARK_KINEMATIC);
        if (kpi_mark_take(scene, i, KPI_MARK_BLEW_UP)) {
            kpi_body_stop(core, index);
            kpi_broad_phase_sweep(&core->broad, scene, index, step->dt);
        }
        if (kpi_mark_take(scene, i, KPI_MARK_STRAYED)) {
            kpi_broad_phase_cover(&core->broad, scene, index,
                                  core->workers.count > 1 ? ROOM_WITH_WORKERS : ROOM_ALONE);
            strays++;
        }
    }
    return strays;
}

static void survey_pairs(void *context, struct kpi_page *page)
{
    const struct kpi_core *core = context;
    kpi_pairs_survey(&core->broad, &core->scene, page);
}

// A body whose pairs find no room stays among those that have to look.
static void commit_pairs(void *context, struct kpi_page *page)
{
    struct kpi_core *core = context;
    (void)kpi_pairs_commit(&core->broad, &core->scene, page);
}

bool kpi_bodies_begin(struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    struct kpi_scene *scene = &core->scene;
    uint32_t count = 0;
    for (uint32_t word = 0; word < scene->awake.count; word++) {
        for (uint32_t left = ((const uint32_t *)scene->awake.items)[word]; left != 0;
             left &= left - 1) {
            ((uint32_t *)scene->woken.items)[count++] = 32 * word + kpi_lowest_bit(left);
        }
    }
    scene->woken.count = count;
    kpi_workers_range(&core->workers, 0, count, 2 * KPI_BODY_GRAIN, sweep_bodies, step);

    const uint32_t strays = follow_sweeps(step);
    if (strays > FEW_STRAYS && core->workers.count > 1) {
        // The bodies before and after those that are awake are mostly scenery.
        const struct kpi_page awake =
            kpi_page_of(kpi_woken_at(scene, 0), kpi_woken_at(scene, count - 1) + 1);
        const uint32_t grain = (awake.end - awake.first) / strays * STRAYS_A_PAGE;
        kpi_workers_pages(&core->workers, &core->step_arena, awake,
                          kpi_max_u32(grain, KPI_BODY_GRAIN), survey_pairs, commit_pairs, core);
    }
    return kpi_pairs_find(&core->broad, scene);
}

static void survey_wake_pass(void *visit, struct kpi_page *page)
{
    kpi_wake_pass_survey(visit, page);
}

static void commit_wake_pass(void *visit, struct kpi_page *page)
{
    kpi_wake_pass_commit(visit, page);
}

void kpi_wake_pass_collide(struct kpi_core *core, struct kpi_visit *visit)
{
    kpi_wake_pass_begin(visit);
    kpi_workers_pages(&core->workers, &core->step_arena, kpi_page_of(visit->first, visit->end),
                      KPI_BODY_GRAIN, survey_wake_pass, commit_wake_pass, visit);
}
