// Most of the time, a tire rests on one flat face and is clear of everything else, or is in the
// air. So the few faces near its way are found once a step, and each substep checks on lanes
// whether that holds. If it does, the wheel gets that face as its ground, or none, just as follow.c
// would find. If not, follow.c takes over for that substep. Where the way of a whole step has too
// many faces, they are found for each substep.
//
// Positions are from where the chassis' centre of mass was when the step began, in world axes.
#ifndef KPI_VEHICLE_CONTACT_FACES_H
#define KPI_VEHICLE_CONTACT_FACES_H

#include "vehicle/contact/candidates.h"
#include "vehicle/contact/nearby.h"

#define KPI_MOST_FACES 12U

// A plane, and three more at right angles to it that bound the face. A point is in front of one by
// dot(normal, point) - offset. The three face outward. Exists twice, of floats and of lanes.
#define KPI_FACE(real, real3)                                                                      \
    struct {                                                                                       \
        real3 normal;                                                                              \
        real offset;                                                                               \
    } planes[4];

// A face is stored as rows of lanes: those of its planes, and then these.
enum {
    KPI_FACE_GRIP = 16,
    KPI_FACE_ROLLING,
    KPI_FACE_SHAPE,
    KPI_FACE_MATERIAL,
    KPI_FACE_ROWS
};

// One wheel's part in a search. Its faces are those within a ball that holds the tire all along its
// way.
struct kpi_face_ball {
    kp_vec3 center;
    float radius;   // m
    float *rows;    // Its lane in the first row of its first face.
    uint32_t count; // Of its faces.
};

// A mesh or height field, from the world's origin.
struct kpi_face_terrain {
    uint32_t shape; // Or KPI_NONE.
    bool is_mapped; // It is turned or scaled.
    kp_vec3 scale;
    struct kpi_solid solid;
};

// The wheels of a vehicle look together, so that they share the walk down a mesh's tree.
struct kpi_face_search {
    const struct kpi_scene *scene;
    const struct kpi_triangles_kernel *triangles;
    const kp_position *origin; // The chassis' centre of mass.
    uint32_t width;            // Of the rows.
    uint32_t wheels;           // A bit for each that looks. One that gives up is taken out.
    uint32_t near_sides; // For each by a box's or hull's sides, which are not among its faces.
    kp_vec3 up;          // The vehicle's.
    struct kpi_box box;  // Around all the balls.
    bool has_terrain;    // It has yet to look at this:
    struct kpi_face_terrain terrain;
    const struct kpi_face_terrain *known; // That of the search before, which is mostly the same.
    struct kpi_face_ball balls[KP_MAX_WHEELS];
};

// The numbers of the face's planes are `stride` floats apart, and `width` is the search's. With too
// many, the wheel gives up.
KPI_INLINE void kpi_face_add(struct kpi_face_search *search, uint32_t wheel, const float *planes,
                             size_t stride, size_t width, uint32_t shape, uint32_t slot)
{
    struct kpi_face_ball *ball = &search->balls[wheel];
    if (ball->count == KPI_MOST_FACES) {
        search->wheels &= ~(1U << wheel);
        return;
    }
    const uint32_t index =
        kpi_shape_material(search->scene, kpi_shape_at(search->scene, shape), slot);
    const struct kpi_material *material = kpi_material_at(search->scene, index);
    float *rows = ball->rows + width * KPI_FACE_ROWS * ball->count++;
    KPI_UNROLLED
    for (size_t row = 0; row < KPI_FACE_GRIP; row++) {
        memcpy(&rows[row * width], &planes[row * stride], sizeof(float));
    }
    memcpy(&rows[KPI_FACE_GRIP * width], &material->grip, sizeof(float));
    memcpy(&rows[KPI_FACE_ROLLING * width], &material->rolling_resistance, sizeof(float));
    memcpy(&rows[KPI_FACE_SHAPE * width], &shape, sizeof(float));
    memcpy(&rows[KPI_FACE_MATERIAL * width], &index, sizeof(float));
}

// Among all that is still. A wheel gives up if its ball holds anything that is not flat. One
// terrain may be left, so that those of several vehicles can be walked together.
void kpi_vehicle_find_faces(const struct kpi_wheel_caster *caster,
                            const struct kpi_vehicle *vehicle, struct kpi_face_search *search);

#endif
