// The list of features. No other file of the core names one; docs/architecture.md tells how to add
// one.
#ifndef KPI_BASE_FEATURES_H
#define KPI_BASE_FEATURES_H

// Each line has a feature's constant, its name and the type of its store. The feature defines
// kpi_<name>_feature and kpi_plan_<name>(). Features are called, hashed and saved in this order.
//
// A feature that is ON_DEMAND enters a world when it is first used, so a program that never names
// it does not link it. Its line also has the value of its store until then.
#define KPI_FEATURES(ALWAYS, ON_DEMAND)                                                            \
    ALWAYS(JOINTS, joints, struct kpi_joints)                                                      \
    ALWAYS(VEHICLES, vehicles, struct kpi_vehicles)                                                \
    ALWAYS(ARCADES, arcades, struct kpi_pool)                                                      \
    ALWAYS(TOWINGS, towings, struct kpi_pool)                                                      \
    ON_DEMAND(SOFTS, softs, struct kpi_soft_store, KPI_NO_SOFT_BODIES)                             \
    ON_DEMAND(DAMAGE, damage, struct kpi_damage, KPI_NO_DAMAGE)                                    \
    ON_DEMAND(WATERS, waters, struct kpi_pool, KPI_NO_WATERS)                                      \
    ON_DEMAND(CHARACTERS, characters, struct kpi_pool, KPI_NO_CHARACTERS)                          \
    ON_DEMAND(TRAFFIC, traffic, struct kpi_pool, KPI_NO_TRAFFIC)

#define KPI_FEATURE_ID(id, ...) KPI_FEATURE_##id,
enum kpi_feature_id {
    KPI_FEATURES(KPI_FEATURE_ID, KPI_FEATURE_ID) KPI_FEATURE_COUNT
};

// The features that drive a chassis without wheels. Each is a section of vehicle files and an item
// of blueprints; vehicle/store.h says what it defines.
#define KPI_CHASSIS_MODELS(MODEL) MODEL(ARCADE, arcade)

// Bodies, shapes and vehicles have an array `attached`. Each slot of it is the index of a record in
// one feature's pool, or KPI_NONE.
enum {
    KPI_ON_BODY_VEHICLE,
    KPI_ON_BODY_DAMAGE,
    KPI_ON_BODY_PART, // The part that it is the body of.
    KPI_ON_BODY_FLUID,
    KPI_ON_BODY_CHARACTER,
    KPI_BODY_SLOTS
};

enum {
    KPI_ON_SHAPE_PART, // The part that takes it along when it comes loose.
    KPI_SHAPE_SLOTS
};

enum {
    KPI_ON_VEHICLE_ARCADE,
    KPI_ON_VEHICLE_TOWING,
    KPI_ON_VEHICLE_DISTANT,
    KPI_VEHICLE_SLOTS
};

// The slots' lines in the tables of state (state/tables.h).
#define KPI_BODY_SLOT_MEMBERS                                                                      \
    KPI_OWNS("vehicle", attached[KPI_ON_BODY_VEHICLE], "vehicle"),                                 \
        KPI_OWNS("owner", attached[KPI_ON_BODY_DAMAGE], "damage"),                                 \
        KPI_MAYBE("part", attached[KPI_ON_BODY_PART], "part"),                                     \
        KPI_OWNS("fluid", attached[KPI_ON_BODY_FLUID], "fluid"),                                   \
        KPI_OWNS("character", attached[KPI_ON_BODY_CHARACTER], "character")
#define KPI_SHAPE_SLOT_MEMBERS KPI_MAYBE("part", attached[KPI_ON_SHAPE_PART], "part")

// The kinds of handle. Saves hold these numbers, so a new one goes last.
enum kpi_kind {
    KPI_KIND_INTERNAL, // Has no handles, so its generations never run out.
    KPI_KIND_BODY,
    KPI_KIND_SHAPE,
    KPI_KIND_MATERIAL,
    KPI_KIND_COLLIDER,
    KPI_KIND_JOINT,
    KPI_KIND_TIRE,
    KPI_KIND_VEHICLE,
    KPI_KIND_SOFTBODY,
    KPI_KIND_PART
};

// What errors call them.
#define KPI_KIND_NAMES                                                                             \
    "record", "body", "shape", "material", "collider", "joint", "tire", "vehicle", "soft body",    \
        "part"

#endif
