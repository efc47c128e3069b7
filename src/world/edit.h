// Changes to bodies and shapes between steps, with all that has to follow: mass, bounds, pairs,
// features and sleep. Arguments have been checked, and room reserved, so none of these can fail.
#ifndef KPI_WORLD_EDIT_H
#define KPI_WORLD_EDIT_H

#include "body/body_def.h"
#include "world/core.h"

// Makes room for this many more bodies and shapes, of any type.
kp_result kpi_world_reserve(struct kpi_core *core, uint32_t bodies, uint32_t shapes,
                            kp_error *error);

// That keeps some spare, for features that make bodies in a step. This does not.
kp_result kpi_world_reserve_just(struct kpi_core *core, uint32_t bodies, uint32_t shapes,
                                 kp_error *error);

// Makes room for static bodies, their shapes, and more shapes that are streamed.
kp_result kpi_world_reserve_static(struct kpi_core *core, uint32_t bodies, uint32_t shapes,
                                   uint32_t streamed_shapes, kp_error *error);

// Makes room for a body to take this type.
kp_result kpi_body_reserve_type(struct kpi_core *core, uint32_t index, uint32_t type,
                                kp_error *error);

uint32_t kpi_body_add(struct kpi_core *core, const kp_body_def *def);
uint32_t kpi_body_add_static(struct kpi_core *core, const kp_pose *pose, uint64_t tag,
                             bool streamed);
void kpi_body_remove(struct kpi_core *core, uint32_t index);
kp_body_def kpi_body_get_def(const struct kpi_body *body);
void kpi_body_set_def(struct kpi_core *core, uint32_t index, const kp_body_def *def);
void kpi_body_teleport(struct kpi_core *core, uint32_t index, const kp_pose *pose);

// It is not so already. To enable it, room has been reserved in the broad phase.
void kpi_body_set_enabled(struct kpi_core *core, uint32_t index, bool enabled);

// Call after changing a body's pose in place.
void kpi_body_moved(struct kpi_core *core, uint32_t index);

// Null returns to the shapes' mass.
void kpi_body_give_mass(struct kpi_core *core, uint32_t index, const kp_mass *mass);

// Call after changing a body's shapes, mass, links or attached records in place.
void kpi_body_changed(struct kpi_core *core, uint32_t index);

uint32_t kpi_shape_add(struct kpi_core *core, uint32_t body, const kp_shape_def *def,
                       const kp_geometry *geometry);

// For a new static body. The shape still needs kpi_leaf_stage().
uint32_t kpi_shape_add_leafless(struct kpi_scene *scene, uint32_t body, const kp_shape_def *def,
                                const kp_geometry *geometry);

// The same, and quicker, for a shape like `model`, which the call above has just made.
uint32_t kpi_shape_copy_leafless(struct kpi_scene *scene, uint32_t body, uint32_t model,
                                 uint64_t tag);

// The shape takes over `geometry`, which is what its record is to hold.
uint32_t kpi_shape_add_on_slot(struct kpi_core *core, uint32_t body, const kp_shape_def *def,
                               uint32_t geometry);
void kpi_shape_remove(struct kpi_core *core, uint32_t index);

// Hands a shape without a collider to a body, which may be its own, and switches it on or off.
void kpi_shape_move(struct kpi_core *core, uint32_t index, uint32_t body, bool cut);

// Only frees the shape, for when its whole body goes.
void kpi_shape_discard(struct kpi_scene *scene, uint32_t index);
kp_shape_def kpi_shape_get_def(const struct kpi_scene *scene, const struct kpi_shape *shape);

void kpi_shape_set_def(struct kpi_core *core, uint32_t index, const kp_shape_def *def);

// Gives a shape a new version of its geometry, which differs only within `changed`, a box in the
// geometry's frame. The shape takes over the caller's reference.
void kpi_shape_renew_geometry(struct kpi_core *core, uint32_t index, const kp_geometry *geometry,
                              struct kpi_box changed);

// The shape takes over a chain of the scene's polytopes, and frees the one that it had. With
// KPI_NONE it collides as it was made.
void kpi_shape_set_polytopes(struct kpi_core *core, uint32_t index, uint32_t first);

// Room has been reserved in kpi_shape_slots().
void kpi_shape_set_materials(struct kpi_core *core, uint32_t index, const kp_material *materials,
                             uint32_t count);

// Call after changing a collider's flags or shapes.
void kpi_collider_changed(struct kpi_core *core, uint32_t index);

// Call after changing a material's fields.
void kpi_material_changed(struct kpi_core *core, uint32_t index);

// Drops the manifolds of one of the body's shapes, or all its pairs for KPI_NONE, tells the
// features, and wakes what is near.
void kpi_body_let_go(struct kpi_core *core, uint32_t index, uint32_t shape);

// Ends a pair with a streamed shape of `other`, which is leaving or has left. It wakes only a body
// that was touching that. `near` is whether their boxes overlapped.
void kpi_streamed_pair_end(struct kpi_core *core, uint32_t index, uint32_t other, bool near);

#endif
