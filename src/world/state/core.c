// The stores of the core. Bodies come early, so that a difference is named by a body if it can be.
#include "world/state/core.h"

static const struct kpi_store core_stores[] = {
    {"world", &kpi_world_record, .kind = KPI_STORE_WORLD, .check = kpi_audit_settings},
    {KPI_STORE("body", scene.bodies, POOL, &kpi_body_record), .check = kpi_audit_body},
    {KPI_STORE("awake", scene.awake, BITSET, &kpi_word_record)},
    {KPI_STORE("shape", scene.shapes, POOL, &kpi_shape_record), .check = kpi_audit_shape,
     .uses = 1},
    {KPI_STORE("slot_material", scene.slot_materials, RUNS, &kpi_word_record), .uses = 1},
    {KPI_STORE("geometry", scene.geometries, ARRAY, &kpi_geometry_slot_record),
     .check = kpi_audit_geometry_slot, .uses = 1},
    {KPI_STORE("material", scene.materials, POOL, &kpi_material_record),
     .check = kpi_audit_material},
    {KPI_STORE("collider", scene.colliders, POOL, &kpi_collider_record),
     .check = kpi_audit_collider},
    {KPI_STORE("link", scene.links, POOL, &kpi_link_record), .check = kpi_audit_link, .uses = 2},
    {KPI_STORE("joint", joints.pool, POOL, &kpi_joint_record), .check = kpi_audit_joint, .uses = 1},
    {KPI_STORE("contact", contacts.manifolds, POOL, &kpi_manifold_record),
     .check = kpi_audit_manifold},

    {KPI_STORE("tire", vehicles.tires, POOL, &kpi_tire_record), .check = kpi_audit_tire},
    {KPI_STORE("driveline", vehicles.drivelines.pool, POOL, &kpi_driveline_record),
     .check = kpi_audit_driveline, .uses = 1},
    {KPI_STORE("axle", vehicles.drivelines.axles, RUNS, &kpi_axle_record), .uses = 1},
    {KPI_STORE("vehicle", vehicles.pool, POOL, &kpi_vehicle_record), .check = kpi_audit_vehicle,
     .uses = 1},
    {KPI_STORE("wheel", vehicles.wheels, RUNS, &kpi_wheel_record), .uses = 1},
    {KPI_STORE("wheel_type", vehicles.wheel_types, POOL, &kpi_wheel_type_record),
     .check = kpi_audit_wheel_type},
    {KPI_STORE("cues", vehicles.cues, POOL, &kpi_cues_record), .check = kpi_audit_cues, .uses = 1},
    {KPI_STORE("arcade", vehicles.arcades, POOL, &kpi_arcade_record), .check = kpi_audit_arcade,
     .uses = 1},
    {KPI_STORE("towing", towings, POOL, &kpi_towing_record), .check = kpi_audit_towing, .uses = 1},
    {KPI_STORE("event", events.queue, ARRAY, &kpi_event_record), .check = kpi_audit_event},

    {KPI_STORE("fixed tree", broad.fixed.nodes, ARRAY, NULL)},
    {KPI_STORE("moving tree", broad.moving.nodes, ARRAY, NULL)},
    {KPI_STORE("pair", broad.pairs, POOL, NULL)},
    {KPI_STORE("moved", broad.moved, BITSET, NULL)},
};

const struct kpi_state kpi_core_state = {core_stores, KPI_COUNT(core_stores),
                                         .rebuild = kpi_core_rebuild};
