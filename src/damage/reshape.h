// Keeps an owner's collision shapes and its wheels as its dents have left them.
#ifndef KPI_DAMAGE_RESHAPE_H
#define KPI_DAMAGE_RESHAPE_H

#include "damage/carve.h"
#include "damage/store.h"

// An owner's shapes share this many lobes.
#define KPI_LOBES_OF_A_BODY 32U

// Room is kept for this many of an owner's shapes to be dented, and one more for each part.
#define KPI_DENTED_SHAPES_OF_A_BODY 8U

// For an owner with this many dented shapes. A shape gets its new pieces before it gives up the
// old.
KPI_INLINE uint32_t kpi_most_polytopes(uint32_t shapes)
{
    return shapes + kpi_min_u32(shapes * KPI_MOST_LOBES, KPI_LOBES_OF_A_BODY) + 1 + KPI_MOST_LOBES;
}

// Makes sure that the next call has room for any dents.
kp_result kpi_reshape_reserve(struct kpi_core *core, uint32_t index, kp_error *error);

// Does nothing if they are up to date. Returns false if there was no memory for all of it; the
// next step tries again.
bool kpi_component_reshape(struct kpi_core *core, uint32_t index);

// Gives a part's shapes back the forms that they were made with. Returns false if that puts them
// into or through something.
bool kpi_part_unshape(struct kpi_core *core, uint32_t index);

// An owner as it was made, with all its parts.
struct kpi_outline {
    struct kpi_box box;
    float level; // m: the least product of its points with the direction that was asked for.
};

struct kpi_outline kpi_component_outline(const struct kpi_damage *damage,
                                         const struct kpi_scene *scene, uint32_t index,
                                         kp_vec3 direction);

#endif
