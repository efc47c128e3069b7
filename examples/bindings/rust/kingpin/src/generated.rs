// Generated from kingpin.json by generator/bind.py.
#![allow(clippy::too_many_arguments, clippy::type_complexity, clippy::derivable_impls)]

use crate::support::*;
use crate::{sys, Borrowed, Result, Size, Text};
use std::mem::{size_of, zeroed};
use std::ptr::{null, null_mut};

pub use sys::KP_VERSION as VERSION;
pub use sys::KP_OK as OK;
pub use sys::KP_ERROR_NULL as ERROR_NULL;
pub use sys::KP_ERROR_STALE_HANDLE as ERROR_STALE_HANDLE;
pub use sys::KP_ERROR_INVALID as ERROR_INVALID;
pub use sys::KP_ERROR_NO_MEMORY as ERROR_NO_MEMORY;
pub use sys::KP_ERROR_LIMIT as ERROR_LIMIT;
pub use sys::KP_ERROR_PARSE as ERROR_PARSE;
pub use sys::KP_ERROR_UNSUPPORTED as ERROR_UNSUPPORTED;
pub use sys::KP_ERROR_IN_USE as ERROR_IN_USE;
pub use sys::KP_ERROR_TOO_SMALL as ERROR_TOO_SMALL;
pub use sys::KP_ERROR_OVERFLOW as ERROR_OVERFLOW;
pub use sys::KP_ERROR_MISSING as ERROR_MISSING;
pub use sys::KP_MAX_WHEELS as MAX_WHEELS;
pub use sys::KP_CAST_RAY as CAST_RAY;
pub use sys::KP_CAST_SPHERE as CAST_SPHERE;
pub use sys::KP_CAST_CYLINDER as CAST_CYLINDER;
pub use sys::KP_CAST_TORUS as CAST_TORUS;
pub use sys::KP_BRAKE_NONE as BRAKE_NONE;
pub use sys::KP_BRAKE_FOOT as BRAKE_FOOT;
pub use sys::KP_BRAKE_FOOT_HAND as BRAKE_FOOT_HAND;
pub use sys::KP_BRAKE_SKID_LEFT as BRAKE_SKID_LEFT;
pub use sys::KP_BRAKE_SKID_RIGHT as BRAKE_SKID_RIGHT;
pub use sys::KP_MAX_AXLES as MAX_AXLES;
pub use sys::KP_MAX_GEARS as MAX_GEARS;
pub use sys::KP_MAX_TORQUE_POINTS as MAX_TORQUE_POINTS;
pub use sys::KP_MAX_DIFFERENTIAL_KINDS as MAX_DIFFERENTIAL_KINDS;
pub use sys::KP_SOURCE_WHEEL_CURVE as SOURCE_WHEEL_CURVE;
pub use sys::KP_SOURCE_ENGINE as SOURCE_ENGINE;
pub use sys::KP_SOURCE_MOTORS as SOURCE_MOTORS;
pub use sys::KP_GEARBOX_AUTOMATIC as GEARBOX_AUTOMATIC;
pub use sys::KP_GEARBOX_MANUAL as GEARBOX_MANUAL;
pub use sys::KP_GEARBOX_MANUAL_CLUTCH as GEARBOX_MANUAL_CLUTCH;
pub use sys::KP_DIFFERENTIAL_OPEN as DIFFERENTIAL_OPEN;
pub use sys::KP_DIFFERENTIAL_LOCKED as DIFFERENTIAL_LOCKED;
pub use sys::KP_DIFFERENTIAL_SPLIT as DIFFERENTIAL_SPLIT;
pub use sys::KP_DIFFERENTIAL_LIMITED_SLIP as DIFFERENTIAL_LIMITED_SLIP;
pub use sys::KP_DIFFERENTIAL_VISCOUS as DIFFERENTIAL_VISCOUS;
pub use sys::KP_ALL_AXLES as ALL_AXLES;
pub use sys::KP_PRESET_HOTROD as PRESET_HOTROD;
pub use sys::KP_PRESET_EASY_HOTROD as PRESET_EASY_HOTROD;
pub use sys::KP_PRESET_TOW_TRUCK as PRESET_TOW_TRUCK;
pub use sys::KP_PRESET_SEDAN as PRESET_SEDAN;
pub use sys::KP_PRESET_4X4 as PRESET_4X4;
pub use sys::KP_PRESET_SKID_STEER as PRESET_SKID_STEER;
pub use sys::KP_PRESET_ARCADE as PRESET_ARCADE;
pub use sys::KP_PRESET_CAR_TRAILER as PRESET_CAR_TRAILER;
pub use sys::KP_PRESET_SEMI as PRESET_SEMI;
pub use sys::KP_PRESET_SEMI_TRAILER as PRESET_SEMI_TRAILER;
pub use sys::KP_PRESET_ELECTRIC_CAR as PRESET_ELECTRIC_CAR;
pub use sys::KP_PRESET_RACER as PRESET_RACER;
pub use sys::KP_PRESET_MOTORCYCLE as PRESET_MOTORCYCLE;
pub use sys::KP_PRESET_TANK as PRESET_TANK;
pub use sys::KP_PRESET_DOZER as PRESET_DOZER;
pub use sys::KP_DRIVE_FRONT as DRIVE_FRONT;
pub use sys::KP_DRIVE_REAR as DRIVE_REAR;
pub use sys::KP_DRIVE_ALL as DRIVE_ALL;
pub use sys::KP_BODY_STATIC as BODY_STATIC;
pub use sys::KP_BODY_KINEMATIC as BODY_KINEMATIC;
pub use sys::KP_BODY_DYNAMIC as BODY_DYNAMIC;
pub use sys::KP_BODY_NO_SLEEP as BODY_NO_SLEEP;
pub use sys::KP_BODY_NO_GYROSCOPIC as BODY_NO_GYROSCOPIC;
pub use sys::KP_CAMERA_CHASE as CAMERA_CHASE;
pub use sys::KP_CAMERA_FIRST_PERSON as CAMERA_FIRST_PERSON;
pub use sys::KP_CAMERA_MANUAL as CAMERA_MANUAL;
pub use sys::KP_CHARACTER_IN_AIR as CHARACTER_IN_AIR;
pub use sys::KP_CHARACTER_ON_GROUND as CHARACTER_ON_GROUND;
pub use sys::KP_CHARACTER_SLIDING as CHARACTER_SLIDING;
pub use sys::KP_CHARACTER_SWIMMING as CHARACTER_SWIMMING;
pub use sys::KP_CHARACTER_KNOCKED as CHARACTER_KNOCKED;
pub use sys::KP_SHAPE_BOX as SHAPE_BOX;
pub use sys::KP_SHAPE_SPHERE as SHAPE_SPHERE;
pub use sys::KP_SHAPE_CAPSULE as SHAPE_CAPSULE;
pub use sys::KP_SHAPE_CYLINDER as SHAPE_CYLINDER;
pub use sys::KP_SHAPE_HULL as SHAPE_HULL;
pub use sys::KP_SHAPE_MESH as SHAPE_MESH;
pub use sys::KP_SHAPE_HEIGHT_FIELD as SHAPE_HEIGHT_FIELD;
pub use sys::KP_SHAPE_PLANE as SHAPE_PLANE;
pub use sys::KP_SLOT_HOLE as SLOT_HOLE;
pub use sys::KP_MATERIAL_NO_COLLISION as MATERIAL_NO_COLLISION;
pub use sys::KP_SHAPE_SENSOR as SHAPE_SENSOR;
pub use sys::KP_SHAPE_EVENTS as SHAPE_EVENTS;
pub use sys::KP_SHAPE_TWO_SIDED as SHAPE_TWO_SIDED;
pub use sys::KP_COLLIDER_COLLIDE as COLLIDER_COLLIDE;
pub use sys::KP_COLLIDER_BLOCK_LINES as COLLIDER_BLOCK_LINES;
pub use sys::KP_COLLIDER_BLOCK_SWEEPS as COLLIDER_BLOCK_SWEEPS;
pub use sys::KP_COLLIDER_BLOCK_RIGID_BODIES as COLLIDER_BLOCK_RIGID_BODIES;
pub use sys::KP_COLLIDER_USE_CYLINDER as COLLIDER_USE_CYLINDER;
pub use sys::KP_COLLIDER_PATH_COLLIDING as COLLIDER_PATH_COLLIDING;
pub use sys::KP_COLLIDER_WORLD_GEOMETRY as COLLIDER_WORLD_GEOMETRY;
pub use sys::KP_COLLIDER_BLOCK_ACTORS as COLLIDER_BLOCK_ACTORS;
pub use sys::KP_COLLIDER_BLOCK_PLAYERS as COLLIDER_BLOCK_PLAYERS;
pub use sys::KP_COLLIDER_PROJECTILE_TARGET as COLLIDER_PROJECTILE_TARGET;
pub use sys::KP_COLLIDER_COLLIDE_WORLD as COLLIDER_COLLIDE_WORLD;
pub use sys::KP_COLLIDER_SIMPLE_RIGID_BODIES as COLLIDER_SIMPLE_RIGID_BODIES;
pub use sys::KP_COLLIDER_SIMPLE_SWEEPS as COLLIDER_SIMPLE_SWEEPS;
pub use sys::KP_COLLIDER_SIMPLE_LINES as COLLIDER_SIMPLE_LINES;
pub use sys::KP_COLLIDER_DEFAULTS as COLLIDER_DEFAULTS;
pub use sys::KP_QUESTION_USUAL as QUESTION_USUAL;
pub use sys::KP_QUESTION_RIGID_BODY as QUESTION_RIGID_BODY;
pub use sys::KP_QUESTION_PLAYER_SWEEP as QUESTION_PLAYER_SWEEP;
pub use sys::KP_QUESTION_ACTOR_SWEEP as QUESTION_ACTOR_SWEEP;
pub use sys::KP_QUESTION_SWEEP as QUESTION_SWEEP;
pub use sys::KP_QUESTION_LINE as QUESTION_LINE;
pub use sys::KP_QUESTION_PROJECTILE as QUESTION_PROJECTILE;
pub use sys::KP_QUESTION_PATH as QUESTION_PATH;
pub use sys::KP_QUESTION_TOUCH as QUESTION_TOUCH;
pub use sys::KP_QUESTION_WORLD as QUESTION_WORLD;
pub use sys::KP_MODEL_NONE as MODEL_NONE;
pub use sys::KP_MODEL_CONVEX as MODEL_CONVEX;
pub use sys::KP_MODEL_PRIMITIVE as MODEL_PRIMITIVE;
pub use sys::KP_MEETS_NONE as MEETS_NONE;
pub use sys::KP_MEETS_TRIANGLES as MEETS_TRIANGLES;
pub use sys::KP_MEETS_MODEL as MEETS_MODEL;
pub use sys::KP_MEETS_CYLINDER as MEETS_CYLINDER;
pub use sys::KP_DOP_6 as DOP_6;
pub use sys::KP_DOP_10_X as DOP_10_X;
pub use sys::KP_DOP_10_Y as DOP_10_Y;
pub use sys::KP_DOP_10_Z as DOP_10_Z;
pub use sys::KP_DOP_18 as DOP_18;
pub use sys::KP_DOP_26 as DOP_26;
pub use sys::KP_MAX_GEAR_SPINS as MAX_GEAR_SPINS;
pub use sys::KP_MAX_PIPES as MAX_PIPES;
pub use sys::KP_MAX_PARTS as MAX_PARTS;
pub use sys::KP_MAX_PART_SHAPES as MAX_PART_SHAPES;
pub use sys::KP_MAX_MOUNTS as MAX_MOUNTS;
pub use sys::KP_MAX_DENT_ZONES as MAX_DENT_ZONES;
pub use sys::KP_MAX_DAMAGE_RECORD as MAX_DAMAGE_RECORD;
pub use sys::KP_DENT_NUMBERS as DENT_NUMBERS;
pub use sys::KP_DAMAGE_DECIDES_DETACHES as DAMAGE_DECIDES_DETACHES;
pub use sys::KP_DAMAGE_IMPACT_SOURCE as DAMAGE_IMPACT_SOURCE;
pub use sys::KP_OVERRIDE_SWING_DAMPING as OVERRIDE_SWING_DAMPING;
pub use sys::KP_OVERRIDE_SWING_SPRING as OVERRIDE_SWING_SPRING;
pub use sys::KP_OVERRIDE_STOP_BOUNCE as OVERRIDE_STOP_BOUNCE;
pub use sys::KP_OVERRIDE_BUMP_RESPONSE as OVERRIDE_BUMP_RESPONSE;
pub use sys::KP_OVERRIDE_DENTED_COLLISION as OVERRIDE_DENTED_COLLISION;
pub use sys::KP_PART_ATTACHED as PART_ATTACHED;
pub use sys::KP_PART_SWINGING as PART_SWINGING;
pub use sys::KP_PART_DETACHED as PART_DETACHED;
pub use sys::KP_PART_BLOCKED as PART_BLOCKED;
pub use sys::KP_PART_CROWDED as PART_CROWDED;
pub use sys::KP_PART_HELD as PART_HELD;
pub use sys::KP_PART_AWAITING_CUT as PART_AWAITING_CUT;
pub use sys::KP_PART_DETACHING_AFTER_CUT as PART_DETACHING_AFTER_CUT;
pub use sys::KP_PART_BREAKABLE as PART_BREAKABLE;
pub use sys::KP_PART_ARMING as PART_ARMING;
pub use sys::KP_PART_ARMED as PART_ARMED;
pub use sys::KP_PART_HIDDEN as PART_HIDDEN;
pub use sys::KP_DETACH_HIDE_AT_ONCE as DETACH_HIDE_AT_ONCE;
pub use sys::KP_DETACH_AFTER_CUT as DETACH_AFTER_CUT;
pub use sys::KP_SEDAN_LEFT_DOOR as SEDAN_LEFT_DOOR;
pub use sys::KP_SEDAN_RIGHT_DOOR as SEDAN_RIGHT_DOOR;
pub use sys::KP_SEDAN_HOOD as SEDAN_HOOD;
pub use sys::KP_SEDAN_TAILGATE as SEDAN_TAILGATE;
pub use sys::KP_SEDAN_FRONT_BUMPER as SEDAN_FRONT_BUMPER;
pub use sys::KP_SEDAN_REAR_BUMPER as SEDAN_REAR_BUMPER;
pub use sys::KP_SEDAN_PARTS as SEDAN_PARTS;
pub use sys::KP_DRAW_SHAPES as DRAW_SHAPES;
pub use sys::KP_DRAW_FACES as DRAW_FACES;
pub use sys::KP_DRAW_CONTACTS as DRAW_CONTACTS;
pub use sys::KP_DRAW_JOINTS as DRAW_JOINTS;
pub use sys::KP_DRAW_WHEELS as DRAW_WHEELS;
pub use sys::KP_DRAW_HYDROS as DRAW_HYDROS;
pub use sys::KP_DRAW_CENTERS as DRAW_CENTERS;
pub use sys::KP_DRAW_BOUNDS as DRAW_BOUNDS;
pub use sys::KP_DRAW_BEAMS as DRAW_BEAMS;
pub use sys::KP_EVENT_TOUCH_BEGAN as EVENT_TOUCH_BEGAN;
pub use sys::KP_EVENT_TOUCH_ENDED as EVENT_TOUCH_ENDED;
pub use sys::KP_EVENT_HIT as EVENT_HIT;
pub use sys::KP_EVENT_SENSOR_ENTERED as EVENT_SENSOR_ENTERED;
pub use sys::KP_EVENT_SENSOR_LEFT as EVENT_SENSOR_LEFT;
pub use sys::KP_EVENT_BODY_STOPPED as EVENT_BODY_STOPPED;
pub use sys::KP_EVENT_JOINT_BROKE as EVENT_JOINT_BROKE;
pub use sys::KP_EVENT_JOINT_HIT_STOP as EVENT_JOINT_HIT_STOP;
pub use sys::KP_EVENT_PART_SWINGING as EVENT_PART_SWINGING;
pub use sys::KP_EVENT_PART_HIT_STOP as EVENT_PART_HIT_STOP;
pub use sys::KP_EVENT_PART_TORN as EVENT_PART_TORN;
pub use sys::KP_EVENT_PART_DETACHED as EVENT_PART_DETACHED;
pub use sys::KP_EVENT_PART_RESTORED as EVENT_PART_RESTORED;
pub use sys::KP_EVENT_DAMAGE_CHANGED as EVENT_DAMAGE_CHANGED;
pub use sys::KP_EVENT_WHEEL_LOST as EVENT_WHEEL_LOST;
pub use sys::KP_EVENT_BEAM_BROKE as EVENT_BEAM_BROKE;
pub use sys::KP_EVENT_SLIDE_BROKE as EVENT_SLIDE_BROKE;
pub use sys::KP_EVENT_COUPLED as EVENT_COUPLED;
pub use sys::KP_EVENT_UNCOUPLED as EVENT_UNCOUPLED;
pub use sys::KP_EVENT_WHEEL_HIT as EVENT_WHEEL_HIT;
pub use sys::KP_FRAME_KINGPIN as FRAME_KINGPIN;
pub use sys::KP_FRAME_UNITY as FRAME_UNITY;
pub use sys::KP_FRAME_UNREAL as FRAME_UNREAL;
pub use sys::KP_FRAME_GODOT as FRAME_GODOT;
pub use sys::KP_FRAME_ISO_8855 as FRAME_ISO_8855;
pub use sys::KP_VECTOR_LINEAR as VECTOR_LINEAR;
pub use sys::KP_VECTOR_DIRECTION as VECTOR_DIRECTION;
pub use sys::KP_VECTOR_ANGULAR as VECTOR_ANGULAR;
pub use sys::KP_VECTOR_TORQUE as VECTOR_TORQUE;
pub use sys::KP_VECTOR_EXTENTS as VECTOR_EXTENTS;
pub use sys::KP_HYDRO_STEERING as HYDRO_STEERING;
pub use sys::KP_HYDRO_THROTTLE as HYDRO_THROTTLE;
pub use sys::KP_HYDRO_BRAKE as HYDRO_BRAKE;
pub use sys::KP_HYDRO_HOST as HYDRO_HOST;
pub use sys::KP_HYDRO_SPEED_FADE as HYDRO_SPEED_FADE;
pub use sys::KP_HYDRO_INVISIBLE as HYDRO_INVISIBLE;
pub use sys::KP_HYDRO_COLLIDE as HYDRO_COLLIDE;
pub use sys::KP_JOINT_BALL as JOINT_BALL;
pub use sys::KP_JOINT_HINGE as JOINT_HINGE;
pub use sys::KP_JOINT_SLIDER as JOINT_SLIDER;
pub use sys::KP_JOINT_WELD as JOINT_WELD;
pub use sys::KP_JOINT_DISTANCE as JOINT_DISTANCE;
pub use sys::KP_JOINT_SIX_AXIS as JOINT_SIX_AXIS;
pub use sys::KP_JOINT_COLLIDE as JOINT_COLLIDE;
pub use sys::KP_JOINT_INVISIBLE as JOINT_INVISIBLE;
pub use sys::KP_JOINT_STOP_EVENTS as JOINT_STOP_EVENTS;
pub use sys::KP_AXIS_FREE as AXIS_FREE;
pub use sys::KP_AXIS_LIMITED as AXIS_LIMITED;
pub use sys::KP_AXIS_LOCKED as AXIS_LOCKED;
pub use sys::KP_MOTOR_OFF as MOTOR_OFF;
pub use sys::KP_MOTOR_VELOCITY as MOTOR_VELOCITY;
pub use sys::KP_MOTOR_POSITION as MOTOR_POSITION;
pub use sys::KP_LANES_WIDEST as LANES_WIDEST;
pub use sys::KP_LANES_SCALAR as LANES_SCALAR;
pub use sys::KP_LANES_SSE2 as LANES_SSE2;
pub use sys::KP_LANES_AVX2 as LANES_AVX2;
pub use sys::KP_LANES_AVX512 as LANES_AVX512;
pub use sys::KP_LANES_NEON as LANES_NEON;
pub use sys::KP_LANES_WASM as LANES_WASM;
pub use sys::KP_WORLD_NO_SLEEP as WORLD_NO_SLEEP;
pub use sys::KP_MAX_CAPACITY as MAX_CAPACITY;
pub use sys::KP_MAX_MOTORS as MAX_MOTORS;
pub use sys::KP_MAX_PATH_POINTS as MAX_PATH_POINTS;
pub use sys::KP_QUERY_FRONTS_ONLY as QUERY_FRONTS_ONLY;
pub use sys::KP_QUERY_SKIP_INSIDE as QUERY_SKIP_INSIDE;
pub use sys::KP_QUERY_SENSORS as QUERY_SENSORS;
pub use sys::KP_QUERY_NO_STATIC as QUERY_NO_STATIC;
pub use sys::KP_QUERY_NO_MOVING as QUERY_NO_MOVING;
pub use sys::KP_QUERY_WHEELS as QUERY_WHEELS;
pub use sys::KP_PROP_STREAMED as PROP_STREAMED;
pub use sys::KP_SAVE_NO_GEOMETRY as SAVE_NO_GEOMETRY;
pub use sys::KP_RECORD_RIG as RECORD_RIG;
pub use sys::KP_MAX_NODES as MAX_NODES;
pub use sys::KP_MAX_BEAMS as MAX_BEAMS;
pub use sys::KP_MAX_SOFT_PARTS as MAX_SOFT_PARTS;
pub use sys::KP_MAX_ROTATORS as MAX_ROTATORS;
pub use sys::KP_MAX_TRIGGERS as MAX_TRIGGERS;
pub use sys::KP_MAX_COUPLERS as MAX_COUPLERS;
pub use sys::KP_MAX_NODE_WHEELS as MAX_NODE_WHEELS;
pub use sys::KP_MAX_WHEEL_RAYS as MAX_WHEEL_RAYS;
pub use sys::KP_MAX_COMMAND_KEY as MAX_COMMAND_KEY;
pub use sys::KP_SOFT_FORWARDS_COMMANDS as SOFT_FORWARDS_COMMANDS;
pub use sys::KP_SOFT_IMPORTS_COMMANDS as SOFT_IMPORTS_COMMANDS;
pub use sys::KP_NODE_FIXED as NODE_FIXED;
pub use sys::KP_NODE_NO_GROUND as NODE_NO_GROUND;
pub use sys::KP_NODE_CONTACTER as NODE_CONTACTER;
pub use sys::KP_NODE_TIRE as NODE_TIRE;
pub use sys::KP_NODE_RIM as NODE_RIM;
pub use sys::KP_NODE_ROPABLE as NODE_ROPABLE;
pub use sys::KP_NODE_SHARED as NODE_SHARED;
pub use sys::KP_NODE_NO_HOOK as NODE_NO_HOOK;
pub use sys::KP_NODE_FRAME as NODE_FRAME;
pub use sys::KP_BEAM_PLAIN as BEAM_PLAIN;
pub use sys::KP_BEAM_ROPE as BEAM_ROPE;
pub use sys::KP_BEAM_SUPPORT as BEAM_SUPPORT;
pub use sys::KP_BEAM_SHOCK as BEAM_SHOCK;
pub use sys::KP_BEAM_INVISIBLE as BEAM_INVISIBLE;
pub use sys::KP_BEAM_INFLATED as BEAM_INFLATED;
pub use sys::KP_SHOCK_PROGRESSIVE as SHOCK_PROGRESSIVE;
pub use sys::KP_SHOCK_CUSHIONED as SHOCK_CUSHIONED;
pub use sys::KP_SHOCK_TWO_SPEED as SHOCK_TWO_SPEED;
pub use sys::KP_ACTUATOR_HYDRO as ACTUATOR_HYDRO;
pub use sys::KP_ACTUATOR_COMMAND as ACTUATOR_COMMAND;
pub use sys::KP_ACTUATOR_LEVELLER as ACTUATOR_LEVELLER;
pub use sys::KP_ACTUATOR_ANIMATOR as ACTUATOR_ANIMATOR;
pub use sys::KP_READS_ROLL as READS_ROLL;
pub use sys::KP_READS_PITCH as READS_PITCH;
pub use sys::KP_READS_STEERING as READS_STEERING;
pub use sys::KP_READS_THROTTLE as READS_THROTTLE;
pub use sys::KP_READS_BRAKE as READS_BRAKE;
pub use sys::KP_READS_HANDBRAKE as READS_HANDBRAKE;
pub use sys::KP_READS_CLUTCH as READS_CLUTCH;
pub use sys::KP_READS_WHEEL_SPEED as READS_WHEEL_SPEED;
pub use sys::KP_READS_SPEED as READS_SPEED;
pub use sys::KP_READS_CLIMB as READS_CLIMB;
pub use sys::KP_READS_ENGINE_SPEED as READS_ENGINE_SPEED;
pub use sys::KP_READS_GEAR as READS_GEAR;
pub use sys::KP_ACTUATOR_SPEED_FADE as ACTUATOR_SPEED_FADE;
pub use sys::KP_ACTUATOR_HALF_FADE as ACTUATOR_HALF_FADE;
pub use sys::KP_ACTUATOR_CENTERS as ACTUATOR_CENTERS;
pub use sys::KP_ACTUATOR_LATCHES as ACTUATOR_LATCHES;
pub use sys::KP_ACTUATOR_HALTS as ACTUATOR_HALTS;
pub use sys::KP_ACTUATOR_ENGINE_FED as ACTUATOR_ENGINE_FED;
pub use sys::KP_TRIGGER_KEYS as TRIGGER_KEYS;
pub use sys::KP_TRIGGER_KEY_BLOCKER as TRIGGER_KEY_BLOCKER;
pub use sys::KP_TRIGGER_BLOCKER as TRIGGER_BLOCKER;
pub use sys::KP_TRIGGER_RELEASER as TRIGGER_RELEASER;
pub use sys::KP_TRIGGER_SWITCH as TRIGGER_SWITCH;
pub use sys::KP_TRIGGER_COUPLE as TRIGGER_COUPLE;
pub use sys::KP_TRIGGER_UNCOUPLE as TRIGGER_UNCOUPLE;
pub use sys::KP_TRIGGER_CLUTCH as TRIGGER_CLUTCH;
pub use sys::KP_TRIGGER_BRAKE as TRIGGER_BRAKE;
pub use sys::KP_TRIGGER_THROTTLE as TRIGGER_THROTTLE;
pub use sys::KP_TRIGGER_SHIFT_UP as TRIGGER_SHIFT_UP;
pub use sys::KP_TRIGGER_SHIFT_DOWN as TRIGGER_SHIFT_DOWN;
pub use sys::KP_TRIGGER_CONTINUOUS as TRIGGER_CONTINUOUS;
pub use sys::KP_TRIGGER_BLOCKED as TRIGGER_BLOCKED;
pub use sys::KP_COUPLER_HOOK as COUPLER_HOOK;
pub use sys::KP_COUPLER_ROPE as COUPLER_ROPE;
pub use sys::KP_COUPLER_TIE as COUPLER_TIE;
pub use sys::KP_COUPLER_OWN_BODY as COUPLER_OWN_BODY;
pub use sys::KP_COUPLER_AUTOMATIC as COUPLER_AUTOMATIC;
pub use sys::KP_COUPLER_PUSHES as COUPLER_PUSHES;
pub use sys::KP_COUPLER_HOLDS_ON as COUPLER_HOLDS_ON;
pub use sys::KP_NODE_WHEEL_SPOKED as NODE_WHEEL_SPOKED;
pub use sys::KP_NODE_WHEEL_INFLATED as NODE_WHEEL_INFLATED;
pub use sys::KP_NODE_WHEEL_FLEXIBLE as NODE_WHEEL_FLEXIBLE;
pub use sys::KP_DRIVE_NONE as DRIVE_NONE;
pub use sys::KP_DRIVE_FORWARD as DRIVE_FORWARD;
pub use sys::KP_DRIVE_REVERSED as DRIVE_REVERSED;
pub use sys::KP_MAX_TIRE_PRESSURE as MAX_TIRE_PRESSURE;
pub use sys::KP_ALL_GROUPS as ALL_GROUPS;
pub use sys::KP_SOFTBODY_NO_SLEEP as SOFTBODY_NO_SLEEP;
pub use sys::KP_SOFTBODY_PASSES_WORLD as SOFTBODY_PASSES_WORLD;
pub use sys::KP_SOFTBODY_EVENTS as SOFTBODY_EVENTS;
pub use sys::KP_SOFTBODY_OPEN_FRAME as SOFTBODY_OPEN_FRAME;
pub use sys::KP_MAX_STEERING_POINTS as MAX_STEERING_POINTS;
pub use sys::KP_STEERING_FLAT as STEERING_FLAT;
pub use sys::KP_STEERING_SIMULATION as STEERING_SIMULATION;
pub use sys::KP_STEERING_ARCADE as STEERING_ARCADE;
pub use sys::KP_MAX_SUSPENSION_POINTS as MAX_SUSPENSION_POINTS;
pub use sys::KP_LINKAGE_DOUBLE_WISHBONE as LINKAGE_DOUBLE_WISHBONE;
pub use sys::KP_LINKAGE_STRUT as LINKAGE_STRUT;
pub use sys::KP_TIRE_LEFT as TIRE_LEFT;
pub use sys::KP_TIRE_RIGHT as TIRE_RIGHT;
pub use sys::KP_TIRE_PAC2002 as TIRE_PAC2002;
pub use sys::KP_TIRE_MF6 as TIRE_MF6;
pub use sys::KP_MAX_TRACK_WHEELS as MAX_TRACK_WHEELS;
pub use sys::KP_MAX_DISTANT_RIG as MAX_DISTANT_RIG;
pub use sys::KP_MAX_RIG_BODIES as MAX_RIG_BODIES;
pub use sys::KP_MAX_RAMPS as MAX_RAMPS;
pub use sys::KP_HITCH_BALL as HITCH_BALL;
pub use sys::KP_HITCH_FIFTH_WHEEL as HITCH_FIFTH_WHEEL;
pub use sys::KP_HITCH_COLLIDE as HITCH_COLLIDE;
pub use sys::KP_HITCH_LINE_UP as HITCH_LINE_UP;
pub use sys::KP_MAX_TRUCK_BYTES as MAX_TRUCK_BYTES;
pub use sys::KP_MAX_TRUCK_WARNINGS as MAX_TRUCK_WARNINGS;
pub use sys::KP_MAX_TRUCK_VARIANTS as MAX_TRUCK_VARIANTS;
pub use sys::KP_MAX_TRANSFER_RATIOS as MAX_TRANSFER_RATIOS;
pub use sys::KP_TRUCK_NAME_SIZE as TRUCK_NAME_SIZE;
handle! {
    /// A rigid body.
    Body
}
handle! {
    /// One shape of a body.
    Shape
}
handle! {
    /// A surface.
    Material
}
handle! {
    /// Shapes governed by collision flags.
    Collider
}
handle! {
    /// A joint between two bodies.
    Joint
}
handle! {
    /// A tire model, shared by wheels.
    Tire
}
handle! {
    /// A chassis body with wheels.
    Vehicle
}
handle! {
    /// A door, hood, tailgate or bumper.
    Part
}
/// The handle of the hydro's joint.
pub type Hydro = Joint;
handle! {
    /// A soft body.
    Softbody
}
/// A direction, offset or velocity. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vec3 {
    /// Along each axis, in the unit of what holds it.
    pub x: f32,
    /// Along each axis, in the unit of what holds it.
    pub y: f32,
    /// Along each axis, in the unit of what holds it.
    pub z: f32,
}
const _: () = assert!(size_of::<Vec3>() == 12);

impl Default for Vec3 {
    fn default() -> Self {
        Self { x: Default::default(), y: Default::default(), z: Default::default() }
    }
}

/// A rotation. The library normalises those that it is given. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quat {
    /// No unit. Identity is (0, 0, 0, 1); all zero is refused.
    pub x: f32,
    /// No unit. Identity is (0, 0, 0, 1); all zero is refused.
    pub y: f32,
    /// No unit. Identity is (0, 0, 0, 1); all zero is refused.
    pub z: f32,
    /// No unit. Identity is (0, 0, 0, 1); all zero is refused.
    pub w: f32,
}
const _: () = assert!(size_of::<Quat>() == 16);

impl Default for Quat {
    fn default() -> Self {
        Self { x: 0.0, y: 0.0, z: 0.0, w: 1.0 }
    }
}

/// A point in the world. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// m, each within 1e9 of the origin.
    pub x: f64,
    /// m, each within 1e9 of the origin.
    pub y: f64,
    /// m, each within 1e9 of the origin.
    pub z: f64,
}
const _: () = assert!(size_of::<Position>() == 24);

impl Default for Position {
    fn default() -> Self {
        Self { x: Default::default(), y: Default::default(), z: Default::default() }
    }
}

/// A place and an orientation in the world. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// m.
    pub position: Position,
    /// From the object's axes to the world's.
    pub rotation: Quat,
}
const _: () = assert!(size_of::<Pose>() == 40);

impl Default for Pose {
    fn default() -> Self {
        Self { position: Default::default(), rotation: Default::default() }
    }
}

/// One wheel on its spring. It slides along the vehicle's up axis, or as suspension.h says.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WheelDef {
    /// Set by kp_wheel_def_init().
    pub size: Size<Self>,
    /// A KP_CAST_ value. Default cylinder.
    pub cast: u32,
    /// Default 0: the tire of kp_tire_def_init().
    pub tire: Tire,
    /// m: the hub at full extension, in the chassis' frame.
    pub position: Vec3,
    /// m: the hub's height at rest, and the rolling radius. Default 0.3.
    pub radius: f32,
    /// m, of a cylinder or torus. Default 0.2.
    pub width: f32,
    /// kg m^2 about the axle. Default 1.
    pub inertia: f32,
    /// kg of the chassis' mass that moves with the wheel. 0: derived.
    pub unsprung_mass: f32,
    /// m from full extension to the hard stop; 0 is rigid. Default 0.25.
    pub travel: f32,
    /// N that the spring gives at full extension.
    pub preload: f32,
    /// N/m. Default 35000.
    pub spring: f32,
    /// N s/m while compressing. Default 3500.
    pub bump_damping: f32,
    /// N s/m while extending. Default 3500.
    pub rebound_damping: f32,
    /// N per m of compression more than the partner's.
    pub anti_roll: f32,
    /// The wheel at the other end of its axle and bar. Default -1: none.
    pub partner: i32,
    /// rad, positive when the front points in.
    pub toe: f32,
    /// rad, positive when the top leans out.
    pub camber: f32,
    /// rad at full steering, before Ackermann. Negative for rear steering.
    pub max_steer: f32,
    /// A KP_BRAKE_ value. Default foot and handbrake.
    pub brake_mode: u32,
    /// N m at full pedal. Default 2000.
    pub brake_torque: f32,
    /// N m at full handbrake.
    pub handbrake_torque: f32,
    /// 1: shares the driveline's torque, where there are no axles.
    pub driven: u32,
    /// m ahead of the axle at which torque reacts. Default 0: none.
    pub reaction_arm: f32,
    /// Times the tire's own pressure, 0.05 to 4. Default 1.
    pub pressure: f32,
    /// Multiplies the tire's friction. Default 1.
    pub grip_scale: f32,
    /// Multiplies its longitudinal stiffness. Default 1.
    pub slip_stiffness_scale: f32,
    /// Multiplies its lateral stiffness. Default 1.
    pub cornering_stiffness_scale: f32,
    /// N/m, radial. 0: the tire's `vertical_stiffness`, or else derived.
    pub tire_rate: f32,
    /// N s/m, radial. 0: the tire's `vertical_damping`, or else derived.
    pub tire_damping: f32,
    /// kg on the tire with the hub at `radius`. 0: its share at rest.
    pub carried_mass: f32,
    /// 1: the pedal brakes it no harder than ABS lets its partner be.
    pub select_low: u32,
}
const _: () = assert!(size_of::<WheelDef>() == 136);

impl Default for WheelDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_wheel_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle's settings.
///
/// Its wheels pass or meet a shape just as the chassis' oldest solid shape would.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VehicleDef {
    /// Set by kp_vehicle_def_init().
    pub size: Size<Self>,
    /// A direction in the chassis' axes. Default (0, 0, 1).
    pub forward: Vec3,
    /// A direction at right angles to that. Default (0, 1, 0).
    pub up: Vec3,
    /// From 0, parallel, to 1, the default: all wheels turn about one centre.
    pub ackermann: f32,
    /// m^2: the drag coefficient times the frontal area.
    pub drag_area: f32,
    /// m^2: the same for downforce, by forward speed. Negative lifts.
    pub downforce_area: f32,
    /// m ahead of the centre of mass at which it acts.
    pub downforce_offset: f32,
    /// The slip ratio that braking is held to, below 1. 0: no ABS.
    pub anti_lock_slip: f32,
    /// The slip ratio that the driveline is held to. 0: no control.
    pub traction_slip: f32,
    /// N m that each wheel keeps off the brake: calms a trailer's sway.
    pub minimum_brake: f32,
    /// The host's.
    pub tag: u64,
    /// m^2: the side force's coefficient for each rad of yaw, times its area.
    pub side_area: f32,
    /// m ahead of the centre of mass at which that acts.
    pub side_offset: f32,
    /// m above it.
    pub side_height: f32,
    /// rad of rear slip angle that stability control holds. 0: none.
    pub stability_slip: f32,
}
const _: () = assert!(size_of::<VehicleDef>() == 80);

impl Default for VehicleDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_vehicle_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What the driver does. It holds until it is set again. Values past their range are clamped.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VehicleInput {
    /// Set by kp_vehicle_input_init().
    pub size: Size<Self>,
    /// From -1, full reverse, to 1.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From 0 to 1.
    pub handbrake: f32,
    /// From -1, left, to 1.
    pub steer: f32,
    /// The pedal, from 0 to 1, which opens the clutch.
    pub clutch: f32,
}
const _: () = assert!(size_of::<VehicleInput>() == 24);

impl Default for VehicleInput {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_vehicle_input_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// For a host with its own powertrain or controller. It adds to what the driver does, and holds
/// until it is set again.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WheelControl {
    /// Set by kp_wheel_control_init().
    pub size: Size<Self>,
    /// N m, positive forward.
    pub drive_torque: f32,
    /// N m, not negative.
    pub brake_torque: f32,
    /// rad, positive to the right.
    pub steer_angle: f32,
}
const _: () = assert!(size_of::<WheelControl>() == 16);

impl Default for WheelControl {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_wheel_control_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A wheel after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WheelState {
    /// Set by kp_wheel_state_init().
    pub size: Size<Self>,
    /// 1 if it carries load, else 0. The ground's fields are 0 otherwise.
    pub grounded: u32,
    /// Of the hub: the chassis' axes, steered, cambered and spun.
    pub pose: Pose,
    /// m: where the tire's forces act.
    pub ground_point: Position,
    /// What it stands on.
    pub ground_body: Body,
    /// Which shape of that.
    pub ground_shape: Shape,
    /// Its material there; 0 for the default.
    pub ground_material: Material,
    /// Unit, out of the ground.
    pub ground_normal: Vec3,
    /// N: all that the ground exerts on it, in world axes.
    pub force: Vec3,
    /// rad/s relative to the chassis, positive rolling forward.
    pub spin: f32,
    /// rad turned about the axle, from -pi to pi.
    pub angle: f32,
    /// rad, positive to the right, without toe.
    pub steer_angle: f32,
    /// m from full extension, up to the travel.
    pub compression: f32,
    /// N along the ground's normal.
    pub load: f32,
    /// (tread speed - ground speed) / |ground speed|, or over 1 m/s.
    pub slip_ratio: f32,
    /// rad, positive when it moves to its left.
    pub slip_angle: f32,
    /// m/s of the tread over the ground.
    pub sliding_speed: f32,
    /// N forward.
    pub force_x: f32,
    /// N to the left.
    pub force_y: f32,
    /// N m about the normal. It acts in full from 1 m/s on.
    pub aligning_torque: f32,
    /// N m that it was given.
    pub drive_torque: f32,
    /// N m that brake and rolling resistance took, against the spin.
    pub brake_torque: f32,
    /// 1 once it has come off, else 0.
    pub released: u32,
    /// m/s.
    pub compression_speed: f32,
    /// m that the tire is pressed in, from its unloaded radius.
    pub deflection: f32,
    /// N on the rim, as a mean over the step; 0 unless it was struck.
    pub rim_force: f32,
    /// N on its sidewalls and from other wheels, as a mean over the step.
    pub side_force: Vec3,
    /// What that came from, or 0. For a wheel, its chassis' oldest shape.
    pub side_shape: Shape,
    /// kg: the value in use, given or derived.
    pub unsprung_mass: f32,
    /// N/m: the same, at its present pressure.
    pub tire_rate: f32,
}
const _: () = assert!(size_of::<WheelState>() == 216);

impl Default for WheelState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_wheel_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VehicleState {
    /// Set by kp_vehicle_state_init().
    pub size: Size<Self>,
    /// Released wheels included.
    pub wheel_count: u32,
    /// Its body.
    pub chassis: Body,
    /// m/s of the centre of mass.
    pub speed: f32,
    /// m/s along its forward axis.
    pub forward_speed: f32,
    /// m/s to its left.
    pub lateral_speed: f32,
    /// m/s at right angles to its up axis.
    pub planar_speed: f32,
    /// rad/s about its up axis, positive to the left.
    pub yaw_rate: f32,
    /// m/s^2 of the centre of mass over the last step, in world axes.
    pub acceleration: Vec3,
    /// m/s^2: the part of that along its forward axis.
    pub forward_acceleration: f32,
    /// m/s^2: the part to its left.
    pub lateral_acceleration: f32,
    /// How many carry load.
    pub grounded_wheels: u32,
    /// 0 from a KP_EVENT_BODY_STOPPED until after the next good step, else 1.
    pub ready: u32,
}
const _: () = assert!(size_of::<VehicleState>() == 64);

impl Default for VehicleState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_vehicle_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The forces of an arcade chassis. The defaults suit 1200 kg.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArcadeDef {
    /// Set by kp_arcade_def_init().
    pub size: Size<Self>,
    /// N at full throttle. Default 9000.
    pub drive_force: f32,
    /// N at full reverse. Default 5000.
    pub reverse_force: f32,
    /// N at full brake or handbrake. Default 14000.
    pub brake_force: f32,
    /// N against its motion, off the throttle. Default 1200.
    pub coast_force: f32,
    /// The most N against sliding sideways. Default 24000.
    pub grip_force: f32,
    /// The share of that grip left at full handbrake. Default 0.3.
    pub handbrake_grip: f32,
    /// N m at full steering and authority. Default 14000.
    pub yaw_torque: f32,
    /// N m against each rad/s of yaw. Default 12000.
    pub yaw_damping: f32,
    /// m/s from which steering has all its authority. Default 9.
    pub authority_speed: f32,
}
const _: () = assert!(size_of::<ArcadeDef>() == 40);

impl Default for ArcadeDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_arcade_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The source of power. The defaults describe a petrol engine with five gears.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrivelineDef {
    /// Set by kp_driveline_def_init().
    pub size: Size<Self>,
    /// A KP_SOURCE_ value. Default engine.
    pub source: u32,
    /// N m at the crank, or at all the wheels together. Default 250.
    pub peak_torque: f32,
    /// Points of the torque curve. Default 0: flat.
    pub curve_count: u32,
    /// rad/s. They may repeat but not fall. The curve is linear between them and flat outside.
    pub curve_speeds: [f32; 32],
    /// Shares of the peak torque, at full throttle.
    pub curve_shares: [f32; 32],
    /// Wheel curve: the largest share of the peak in reverse. Default 1.
    pub reverse_share: f32,
    /// Wheel curve: rad/s at which reverse is cut. Default 0: never.
    pub reverse_speed: f32,
    /// kg m^2 of the engine and flywheel. Default 0.2.
    pub inertia: f32,
    /// rad/s that a governor holds; 0 for a motor. Default 85.
    pub idle_speed: f32,
    /// rad/s at which the limiter closes the throttle. Default 680.
    pub limit_speed: f32,
    /// N m of drag at the limit, throttle closed. Default 50.
    pub braking_torque: f32,
    /// N m that the closed clutch holds. Default 0: twice the peak.
    pub clutch_torque: f32,
    /// rad/s at which a self-working clutch holds the peak torque; it opens at idle. Default 0: a
    /// quarter of the way to the limit. A motor's is always closed.
    pub launch_speed: f32,
    /// A KP_GEARBOX_ value. Default automatic.
    pub gearbox: u32,
    /// Forward gears. Default 5.
    pub gear_count: u32,
    /// The ratio of engine turns to gearbox turns, by gear. Default 3.5, 2.1, 1.4, 1, 0.8.
    pub gear_ratios: [f32; 24],
    /// That ratio, also above 0. Default 3.4.
    pub reverse_ratio: f32,
    /// Multiplies every gear's ratio. Default 3.7.
    pub final_drive: f32,
    /// The share of power that the gears pass, either way. Default 1.
    pub efficiency: f32,
    /// rad/s at full throttle. Default 0, and at most: 95% of the limit.
    pub upshift_speed: f32,
    /// rad/s when cruising. Default 0: the launch speed.
    pub downshift_speed: f32,
    /// s without drive at each change of gear. Default 0.25.
    pub shift_time: f32,
    /// s that the clutch then takes to close. Default 0.15.
    pub clutch_time: f32,
    /// Of a transfer case; multiplies the final drive. Default 0: as 1.
    pub transfer_ratio: f32,
    /// A torque converter's K, in rad/s per root of N m: against a held output, it takes a torque T
    /// at K times the root of T. Default 0: there is none.
    pub converter_factor: f32,
    /// Its ratio of torque there, from 1 to 3. Default 0: as 2.
    pub converter_ratio: f32,
    /// Manual clutch: rad/s below which the engine dies. Default 0: never.
    pub stall_speed: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<DrivelineDef>() == 456);

impl Default for DrivelineDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_driveline_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// Two driven wheels, the differential between them, and the centre differential between this axle
/// and all the axles after it. The last axle's centre differential is not used.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AxleDef {
    /// Set by kp_axle_def_init().
    pub size: Size<Self>,
    /// One wheel, on either side. Default 0.
    pub wheel_a: u32,
    /// The other. Default 1.
    pub wheel_b: u32,
    /// Default 1. With 0 the source lets both wheels turn freely.
    pub connected: u32,
    /// Entries of `kinds`; at least 1. Default 2.
    pub kind_count: u32,
    /// KP_DIFFERENTIAL_ kinds to cycle through; they may repeat. Default open, then locked.
    pub kinds: [u32; 8],
    /// The entry of `kinds` that is in use.
    pub selected: u32,
    /// Limited slip: N m by which the torques can always differ. Default 50.
    pub preload: f32,
    /// Limited slip: the ratio of the slower side's torque to the faster's. Default 3.
    pub bias_ratio: f32,
    /// Viscous: N m moved to the slower side, per rad/s. Default 50.
    pub viscosity: f32,
    /// At least 1. Default 1.
    pub center_kind_count: u32,
    /// Likewise. Default locked.
    pub center_kinds: [u32; 8],
    /// The entry of `center_kinds` that is in use.
    pub center_selected: u32,
    /// This axle's share of the torque. Default 0: as much as each other.
    pub center_share: f32,
    /// N m. Default 50.
    pub center_preload: f32,
    /// That ratio for the centre. Default 3.
    pub center_bias_ratio: f32,
    /// N m per rad/s. Default 50.
    pub center_viscosity: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<AxleDef>() == 128);

impl Default for AxleDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_axle_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The driveline after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrivelineState {
    /// Set by kp_driveline_state_init().
    pub size: Size<Self>,
    /// Connected or not.
    pub axle_count: u32,
    /// -1 reverse, 0 neutral, 1 first. Without an engine, -1 or 1.
    pub gear: i32,
    /// 1 while a change of gear interrupts the drive, else 0.
    pub shifting: u32,
    /// rad/s; 0 without an engine.
    pub engine_speed: f32,
    /// The same in a tachometer's unit: turns per minute.
    pub engine_rpm: f32,
    /// N m at the crank, less engine braking.
    pub engine_torque: f32,
    /// From 0, open, to 1, as the pedal and a change of gear leave it.
    pub clutch: f32,
    /// rad/s: the speed of the driven wheels that the source sees.
    pub shaft_speed: f32,
    /// N m sent to all the wheels together, positive forward.
    pub shaft_torque: f32,
    /// 1 from when the engine dies until it runs again, else 0.
    pub stalled: u32,
    /// Of its electric motors.
    pub motor_count: u32,
}
const _: () = assert!(size_of::<DrivelineState>() == 48);

impl Default for DrivelineState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_driveline_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A car or van as its maker describes it. Fields that say "0: derived" are optional.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DataSheet {
    /// Set by kp_data_sheet_init().
    pub size: Size<Self>,
    /// A KP_DRIVE_ value. Default front.
    pub drive: u32,
    /// kg, with its driver and load.
    pub mass: f32,
    /// The share of the weight on the front axle, from 0.25 to 0.75.
    pub front_share: f32,
    /// m.
    pub wheelbase: f32,
    /// m.
    pub track: f32,
    /// m overall. 0: derived.
    pub height: f32,
    /// m, of the centre of mass. 0: derived.
    pub center_height: f32,
    /// m: 0.195 for 195/50R16.
    pub tire_width: f32,
    /// The sidewall's height over that width, a ratio: 0.5.
    pub tire_aspect: f32,
    /// m: 16 times 0.0254.
    pub rim_diameter: f32,
    /// m. 0: as at the front.
    pub rear_tire_width: f32,
    /// A ratio. 0: as at the front.
    pub rear_tire_aspect: f32,
    /// m. 0: as at the front.
    pub rear_rim_diameter: f32,
    /// Hz at the front; the rear is a tenth higher. Default 1.3.
    pub ride_frequency: f32,
    /// W: the engine's most.
    pub power: f32,
    /// rad/s at which it gives that. 0: derived.
    pub power_speed: f32,
    /// N m. 0: derived.
    pub peak_torque: f32,
    /// rad/s. 0: derived.
    pub limit_speed: f32,
    /// A ratio. 0: top gear reaches the top speed at `power_speed`.
    pub final_drive: f32,
    /// Forward gears. Default 0: six usual ones.
    pub gear_count: u32,
    /// The ratio of engine turns to gearbox turns, by gear.
    pub gear_ratios: [f32; 24],
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<DataSheet>() == 184);

impl Default for DataSheet {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_data_sheet_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A body, as it is created and as it is now.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyDef {
    /// Set by kp_body_def_init().
    pub size: Size<Self>,
    /// A KP_BODY_ type. Default static.
    pub r#type: u32,
    /// Of the body's origin, which its shapes are placed from.
    pub pose: Pose,
    /// m/s, of the centre of mass.
    pub linear_velocity: Vec3,
    /// rad/s, in world axes.
    pub angular_velocity: Vec3,
    /// kg, spread over the shapes. Default 0: from their densities.
    pub mass: f32,
    /// 1/s.
    pub linear_damping: f32,
    /// 1/s.
    pub angular_damping: f32,
    /// Multiplies the world's gravity. Default 1.
    pub gravity_scale: f32,
    /// KP_BODY_ flags.
    pub flags: u32,
    /// 0.
    pub padding: u32,
    /// The host's.
    pub tag: u64,
}
const _: () = assert!(size_of::<BodyDef>() == 104);

impl Default for BodyDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_body_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A body's mass and how it is spread. A body without volume has 1 kg and 1 kg m^2 until told.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mass {
    /// Set by kp_mass_init().
    pub size: Size<Self>,
    /// kg. Default 1.
    pub mass: f32,
    /// m, in the body's frame.
    pub center: Vec3,
    /// kg m^2 about the centre: xx, yy and zz in body axes. Default 1 each.
    pub inertia: Vec3,
    /// kg m^2: the tensor's xy, xz and yz.
    pub products: Vec3,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<Mass>() == 48);

impl Default for Mass {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_mass_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A body's motion.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyState {
    /// Set by kp_body_state_init().
    pub size: Size<Self>,
    /// 1 or 0.
    pub awake: u32,
    /// Of the body's origin.
    pub pose: Pose,
    /// m: the centre of mass.
    pub center: Position,
    /// m/s, of the centre of mass.
    pub linear_velocity: Vec3,
    /// rad/s, in world axes.
    pub angular_velocity: Vec3,
    /// kg m^2/s about the centre of mass, in world axes.
    pub angular_momentum: Vec3,
    /// J. Both leave out the spin of a vehicle's wheels.
    pub kinetic_energy: f32,
    /// The host's.
    pub tag: u64,
    /// 1, or 0 after kp_body_set_enabled().
    pub enabled: u32,
    /// 1 if it was made with KP_PROP_STREAMED, or 0.
    pub streamed: u32,
}
const _: () = assert!(size_of::<BodyState>() == 128);

impl Default for BodyState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_body_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A camera's settings, and the little that it remembers. Change any of them at any time.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Set by kp_camera_init().
    pub size: Size<Self>,
    /// A KP_CAMERA_ value. Default chase.
    pub mode: u32,
    /// 1 looks back, in the chase and first-person modes.
    pub rear_view: u32,
    /// The categories of shape that stop it. Default all.
    pub mask: u32,
    /// The world's up direction. Default zero: against gravity, or else +Y.
    pub up: Vec3,
    /// m, of the box that is swept to its place. Default 0.1.
    pub half_size: f32,
    /// m, level with the world. Default 3 ahead and 2 up.
    pub chase_pivot: Vec3,
    /// m back from the pivot. Default 9.
    pub chase_distance: f32,
    /// rad. Default -5.5 degrees.
    pub chase_pitch: f32,
    /// The share of its lag in yaw left after 1 s. Default 0.02.
    pub chase_ratio: f32,
    /// m. Default 0.3 to the left, 1.2 up and 0.5 ahead.
    pub seat: Vec3,
    /// m, for the first-person rear view. Default 2 up and 2 ahead.
    pub rear_seat: Vec3,
    /// rad, of that view. Default -11 degrees.
    pub rear_pitch: f32,
    /// m, level with the world. Default 1 up.
    pub orbit_pivot: Vec3,
    /// rad from the way that the vehicle points.
    pub orbit_yaw: f32,
    /// rad. Default -15 degrees.
    pub orbit_pitch: f32,
    /// m. Default 9.
    pub orbit_distance: f32,
    /// Remembered: rad about `up` that the chase camera points.
    pub yaw: f32,
    /// Remembered. With 0, as at first, the next update does not lag.
    pub following: u32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<Camera>() == 120);

impl Default for Camera {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_camera_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// Where a camera is, and where it looks.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraView {
    /// Set by kp_camera_view_init().
    pub size: Size<Self>,
    /// m from its pivot; less than was asked for where something stopped it.
    pub distance: f32,
    /// It looks along its own -Z, with +Y up and +X to the right.
    pub pose: Pose,
    /// Unit: the way that it looks.
    pub forward: Vec3,
    /// Unit: the top of the picture.
    pub up: Vec3,
}
const _: () = assert!(size_of::<CameraView>() == 72);

impl Default for CameraView {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_camera_view_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A character's build and strength.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharacterDef {
    /// Set by kp_character_def_init().
    pub size: Size<Self>,
    /// m. Default 0.3.
    pub radius: f32,
    /// m from its feet to the top of its head. Default 1.8.
    pub height: f32,
    /// m, from twice the radius to the height. Default 1.2.
    pub crouch_height: f32,
    /// kg. Default 80.
    pub mass: f32,
    /// m that it steps up or down, below crouch_height. Default 0.35.
    pub step_height: f32,
    /// rad that it can stand on, up to 1.4. Default 0.8.
    pub max_slope: f32,
    /// m/s^2 on ground with a friction of 0.6 or more. Default 20.
    pub acceleration: f32,
    /// m/s^2 in the air and in water. Default 4.
    pub air_acceleration: f32,
    /// m/s. Default 4.5.
    pub jump_speed: f32,
    /// N with which it pushes, and resists a push. Default 400.
    pub push_force: f32,
    /// m/s: a blow that gives it more knocks it aside. Default 2.5.
    pub knock_speed: f32,
}
const _: () = assert!(size_of::<CharacterDef>() == 48);

impl Default for CharacterDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_character_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What a character is asked to do. It lasts until it is set again.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharacterInput {
    /// Set by kp_character_input_init().
    pub size: Size<Self>,
    /// m/s over its ground, in world axes. Up and down count only in water.
    pub velocity: Vec3,
    /// 1 or 0. It stands up again only where there is room.
    pub crouch: u32,
    /// 1 to jump in the next step, if it can. That step sets it back to 0.
    pub jump: u32,
}
const _: () = assert!(size_of::<CharacterInput>() == 24);

impl Default for CharacterInput {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_character_input_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A character after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharacterState {
    /// Set by kp_character_state_init().
    pub size: Size<Self>,
    /// A KP_CHARACTER_ mode.
    pub mode: u32,
    /// m: of its feet.
    pub position: Position,
    /// What was under its feet when the step began, or 0.
    pub ground_body: Body,
    /// That body's shape, or 0.
    pub ground_shape: Shape,
    /// Of the triangle, or else of the shape.
    pub ground_material: Material,
    /// Unit, of the face that it is on. Without ground, its up.
    pub ground_normal: Vec3,
    /// m/s of its ground, or of the last that it had.
    pub ground_velocity: Vec3,
    /// m/s in the world.
    pub velocity: Vec3,
    /// rad/s of its ground about its up: add it to the heading.
    pub ground_turn_rate: f32,
    /// m now.
    pub height: f32,
    /// 1 or 0.
    pub crouched: u32,
}
const _: () = assert!(size_of::<CharacterState>() == 104);

impl Default for CharacterState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_character_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What a geometry is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeometryInfo {
    /// Set by kp_geometry_info_init().
    pub size: Size<Self>,
    /// KP_SHAPE_HULL, KP_SHAPE_MESH or KP_SHAPE_HEIGHT_FIELD.
    pub kind: u32,
    /// m: the low corner of a box around it, in its own frame.
    pub low: Vec3,
    /// m: the high corner. Edits of a height field never shrink the box.
    pub high: Vec3,
    /// Of a height field's samples. This and the rest are 0 for other kinds.
    pub columns: u32,
    /// Of its samples.
    pub rows: u32,
    /// m between its columns.
    pub spacing_x: f32,
    /// m between its rows.
    pub spacing_z: f32,
}
const _: () = assert!(size_of::<GeometryInfo>() == 48);

impl Default for GeometryInfo {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_geometry_info_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A surface. Wherever a material is asked for, 0 means these defaults.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaterialDef {
    /// Set by kp_material_def_init().
    pub size: Size<Self>,
    /// KP_MATERIAL_ flags.
    pub flags: u32,
    /// No unit. Default 0.6. A contact uses the geometric mean of its two.
    pub friction: f32,
    /// From 0, the default, to 1. A contact uses the larger of its two.
    pub restitution: f32,
    /// Multiplies a tire's friction. Default 1.
    pub grip: f32,
    /// Adds to a tire's, as a share of the load. Default 0.
    pub rolling_resistance: f32,
    /// The host's.
    pub tag: u64,
    /// m/s at which the surface runs, as a conveyor's does, in the axes of the shape that has it.
    /// Only the part along the surface counts.
    pub surface_velocity: Vec3,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<MaterialDef>() == 48);

impl Default for MaterialDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_material_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// One shape of a body.
///
/// Two shapes with the same `group`, other than 0, always meet if it is positive and never if it is
/// negative. Otherwise they meet if each one's `category` shares a bit with the other's `mask`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeDef {
    /// Set by kp_shape_def_init().
    pub size: Size<Self>,
    /// A KP_SHAPE_ kind, from geometry.h. Default box.
    pub kind: u32,
    /// m, in the body's frame.
    pub position: Vec3,
    /// From the shape's axes to the body's.
    pub rotation: Quat,
    /// m, of a box. Default 0.5 each.
    pub half_extents: Vec3,
    /// m, of a sphere, capsule or cylinder. Default 0.5.
    pub radius: f32,
    /// m: half a cylinder, or half a capsule without its caps. Default 0.5.
    pub half_height: f32,
    /// kg/m^3. Default 1000.
    pub density: f32,
    /// KP_SHAPE_SENSOR, KP_SHAPE_EVENTS and KP_SHAPE_TWO_SIDED.
    pub flags: u32,
    /// What it is, as bits. Default 1.
    pub category: u32,
    /// The categories that it meets. Default all.
    pub mask: u32,
    /// Default 0: none.
    pub group: i32,
    /// 0.
    pub padding: u32,
    /// Also of triangles whose slot has no other.
    pub material: Material,
    /// The host's.
    pub tag: u64,
    /// No unit. Along the shape's own axes, before `rotation` and `position`. Default 1 each; none
    /// may be 0, and a negative one mirrors. A sphere, a capsule and a cylinder's rim must stay
    /// round.
    pub scale: Vec3,
    /// Default 1. With 0, a `scale` of all zeros means no scale.
    pub has_scale: u32,
}
const _: () = assert!(size_of::<ShapeDef>() == 112);

impl Default for ShapeDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_shape_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// All that the resolver needs to know of a collider.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CollisionSetup {
    /// Set by kp_collision_setup_init().
    pub size: Size<Self>,
    /// KP_COLLIDER_ flags. Default KP_COLLIDER_DEFAULTS.
    pub flags: u32,
    /// A KP_MODEL_ kind. Default none.
    pub model: u32,
    /// A KP_BODY_ type. Default static.
    pub body_type: u32,
    /// 1, the default, or 0.
    pub has_triangles: u32,
    /// 1, the default, or 0.
    pub has_cylinder: u32,
}
const _: () = assert!(size_of::<CollisionSetup>() == 24);

impl Default for CollisionSetup {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_collision_setup_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The resolver's answer.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resolution {
    /// Set by kp_resolution_init().
    pub size: Size<Self>,
    /// A KP_MEETS_ value.
    pub meets: u32,
    /// The one KP_COLLIDER_ that decided.
    pub flag: u32,
    /// 0.
    pub padding: u32,
    /// Why, as one sentence ended by a zero byte.
    pub reason: Text<128>,
}
const _: () = assert!(size_of::<Resolution>() == 144);

impl Default for Resolution {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_resolution_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A collider. Its shapes are made with kp_shape_create(), all on one body.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColliderDef {
    /// Set by kp_collider_def_init().
    pub size: Size<Self>,
    /// KP_COLLIDER_ flags. Default KP_COLLIDER_DEFAULTS.
    pub flags: u32,
    /// A mesh or height field, or 0. Beside a model, it has no mass.
    pub triangles: Shape,
    /// A cylinder, or 0. It has no mass, and stays upright: its rotation is taken in the world's
    /// axes, however the body turns.
    pub cylinder: Shape,
    /// The host's.
    pub tag: u64,
}
const _: () = assert!(size_of::<ColliderDef>() == 32);

impl Default for ColliderDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_collider_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// One point at which a body touches another. Two shapes that lie flat on each other have up to
/// four.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Set by the library.
    pub size: Size<Self>,
    /// N along the normal, as a mean over the last step.
    pub load: f32,
    /// The body's own.
    pub shape: Shape,
    /// What that touches.
    pub other_shape: Shape,
    /// The body of that.
    pub other_body: Body,
    /// Of `shape` there; 0 for the default.
    pub material: Material,
    /// Of `other_shape` there.
    pub other_material: Material,
    /// m.
    pub point: Position,
    /// Unit, out of the other body.
    pub normal: Vec3,
    /// m between the two; negative where they overlap.
    pub separation: f32,
    /// N on the body, in world axes: the load and friction.
    pub force: Vec3,
    /// m/s: the size of `sliding_velocity`.
    pub sliding_speed: f32,
    /// m/s of the body's surface over the other's.
    pub sliding_velocity: Vec3,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<Contact>() == 120);

impl Default for Contact {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_contact_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The settings of a vehicle's cues. The defaults are the hotrod's, without pipes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CuesDef {
    /// Set by kp_cues_def_init().
    pub size: Size<Self>,
    /// At least 2: one more than there are fake gears. Default 5.
    pub spin_count: u32,
    /// rad/s of the rear wheels at which first gear begins, and each gear ends. They do not fall.
    /// Not used with a real gearbox. Default 0, 29, 58, 105, 201.
    pub gear_spins: [f32; 16],
    /// The engine's animation rate at a playback ratio of 1. Default 1.
    pub shake_rate: f32,
    /// m/s below which flames are off and fully charged. Default 1.
    pub stop_speed: f32,
    /// s that a full charge burns. Default 1.
    pub burn_time: f32,
    /// s of charge gained each second off the throttle. Default 0.5.
    pub recharge_rate: f32,
    /// m/s: the rear tires' sliding speeds, summed. Default 4.
    pub squeal_threshold: f32,
    /// Change of the squeal's volume per s. Default 500.
    pub volume_rate: f32,
    /// Exhaust pipes.
    pub pipe_count: u32,
    /// m, in the chassis' frame.
    pub pipe_positions: [Vec3; 8],
    /// To the chassis' axes. A flame leaves along +Z.
    pub pipe_rotations: [Quat; 8],
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<CuesDef>() == 328);

impl Default for CuesDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_cues_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle's cues after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CuesState {
    /// Set by kp_cues_state_init().
    pub size: Size<Self>,
    /// The fake gear, from 1; or the real one, as the driveline has it.
    pub gear: i32,
    /// From 30 to 130.
    pub engine_pitch: f32,
    /// Its playback ratio.
    pub engine_ratio: f32,
    /// From 0 to 255: full, or 64 while the clutch dips.
    pub engine_volume: f32,
    /// Its gain, from 0 to 1.
    pub engine_gain: f32,
    /// Follows the playback ratio; a hundredth of that with no driver.
    pub shake_rate: f32,
    /// 1 while they burn, else 0.
    pub flames: u32,
    /// s of burning that are left.
    pub flame_charge: f32,
    /// From 0 to 80. It holds while the squeal fades.
    pub squeal_pitch: f32,
    /// Its playback ratio.
    pub squeal_ratio: f32,
    /// From 0 to 254.
    pub squeal_volume: f32,
    /// Its gain, from 0 to 1.
    pub squeal_gain: f32,
    /// 1 or 0, as kp_vehicle_set_head_lights() left them.
    pub head_lights: u32,
    /// 1 while the foot brake is on, else 0.
    pub brake_lights: u32,
    /// 1 from when the direction is -1 until it is next 1, else 0.
    pub reverse_light: u32,
    /// How many of `pipes` are filled in.
    pub pipe_count: u32,
    /// 0.
    pub padding: u32,
    /// In the world.
    pub pipes: [Pose; 8],
}
const _: () = assert!(size_of::<CuesState>() == 392);

impl Default for CuesState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_cues_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A world's settings for parts. A part can override the first five.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamageDef {
    /// Set by kp_damage_def_init().
    pub size: Size<Self>,
    /// 1/s, per unit of inertia. Default 1.
    pub swing_damping: f32,
    /// 1/s^2, per unit of inertia, toward closed. Default 0.
    pub swing_spring: f32,
    /// Restitution at either end of travel, from 0 to 1. Default 0.
    pub stop_bounce: f32,
    /// Extra push, times that of the owner's acceleration. Default 0.
    pub bump_response: f32,
    /// 1: a loose part is its crumpled hull. Read at its creation.
    pub dented_collision: u32,
    /// The share of its limits that a hinge's load stays within. Default 0.5.
    pub arming_share: f32,
    /// s for which it must, before it can tear. Default 0.25.
    pub arming_time: f32,
    /// rad/s: slower turning does not count. Default 30 degrees/s.
    pub slowest_shake: f32,
    /// s of swinging before a part can shake off. Default 2.
    pub settle_time: f32,
    /// m within which another vehicle crowds a part. Default 0.5.
    pub hold_margin: f32,
    /// s within which it will come that near. Default 0.5.
    pub look_ahead: f32,
    /// s until a loose part is hidden. Default 30; 0 is for ever.
    pub loose_lifetime: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<DamageDef>() == 56);

impl Default for DamageDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_damage_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A body's dent field.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DentFieldDef {
    /// Set by kp_dent_field_def_init().
    pub size: Size<Self>,
    /// m that no point passes. Default 1.2. At 0 nothing dents.
    pub max_displacement: f32,
    /// N/m. A dent of depth d takes stiffness d^2 / 2. Default 1e6.
    pub stiffness: f32,
    /// m/s of approach below which no contact dents. Default 2.
    pub threshold_speed: f32,
    /// m beside an obstacle at which a deep dent fades. Default 0.8.
    pub radius: f32,
    /// 0.
    pub padding: u32,
    /// rad of toe-out and of negative camber for each m of dent at a wheel. Default 0: none.
    pub wheel_bend: f32,
    /// m of dent at a wheel that takes it off. Default 0: none does.
    pub wheel_detach_dent: f32,
}
const _: () = assert!(size_of::<DentFieldDef>() == 32);

impl Default for DentFieldDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_dent_field_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A box of a dent field that is stiffer or softer. Where zones overlap, the later one holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DentZone {
    /// Set by kp_dent_zone_init().
    pub size: Size<Self>,
    /// m, in the body's frame.
    pub center: Vec3,
    /// m. Default 0.5 each.
    pub half_extents: Vec3,
    /// Divides the depth of dents inside it. Default 1.
    pub stiffness: f32,
    /// m that no point inside it passes. Default 1e6: the field's limit.
    pub max_depth: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<DentZone>() == 40);

impl Default for DentZone {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_dent_zone_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// An owner now.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamageState {
    /// Set by kp_damage_state_init().
    pub size: Size<Self>,
    /// KP_DAMAGE_ switches.
    pub switches: u32,
    /// How many the field holds; near ones merge.
    pub dent_count: u32,
    /// m.
    pub deepest_dent: f32,
    /// In any state.
    pub part_count: u32,
    /// How many of them swing.
    pub swinging: u32,
    /// How many are off, loose or hidden.
    pub detached: u32,
    /// Of the dent field.
    pub zone_count: u32,
}
const _: () = assert!(size_of::<DamageState>() == 32);

impl Default for DamageState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_damage_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// One of several pins that a part can swing on.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mount {
    /// Set by kp_mount_init().
    pub size: Size<Self>,
    /// m, in the owner's frame.
    pub position: Vec3,
    /// From the pin's axes to the owner's. The part turns about the pin's Z.
    pub rotation: Quat,
    /// rad, from -pi to pi; negative opens the other way. Default 70 degrees.
    pub open_angle: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<Mount>() == 40);

impl Default for Mount {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_mount_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A part's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartDef {
    /// Set by kp_part_def_init().
    pub size: Size<Self>,
    /// m: its one pin, if it has no mounts. See kp_mount.
    pub pin_position: Vec3,
    /// It turns about this frame's Z.
    pub pin_rotation: Quat,
    /// rad, from -pi to pi. Default 70 degrees.
    pub open_angle: f32,
    /// kg that it takes out of the owner's mass. Default 20.
    pub mass: f32,
    /// m: the peak depth on it that unlatches it. Default 0.08.
    pub swing_dent: f32,
    /// m: the mean depth across it that detaches it. Default 0.2.
    pub detach_mean_dent: f32,
    /// m: the peak near the pivot that detaches it. Default 0.3.
    pub detach_pin_dent: f32,
    /// m that count as near a pin. Default 0.4.
    pub pin_radius: f32,
    /// N on the hinge, as a mean over 1/60 s. Default 9200; 0 none.
    pub break_force: f32,
    /// N m, likewise. Default 5200; 0 none.
    pub break_torque: f32,
    /// rad of turning in all that shake it off. Default 0: never.
    pub shake_off_angle: f32,
    /// KP_OVERRIDE_ bits: which of the next five count.
    pub overrides: u32,
    /// 1/s. See kp_damage_def. Default 1.
    pub swing_damping: f32,
    /// 1/s^2.
    pub swing_spring: f32,
    /// From 0 to 1.
    pub stop_bounce: f32,
    /// Times the push of the owner's acceleration.
    pub bump_response: f32,
    /// 1 or 0.
    pub dented_collision: u32,
    /// 0.
    pub padding: u32,
    /// The host's.
    pub tag: u64,
}
const _: () = assert!(size_of::<PartDef>() == 104);

impl Default for PartDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_part_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A part now.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartState {
    /// Set by kp_part_state_init().
    pub size: Size<Self>,
    /// Attached, swinging or detached.
    pub state: u32,
    /// KP_PART_BLOCKED and those that follow it.
    pub flags: u32,
    /// The owner's KP_DAMAGE_ switches.
    pub switches: u32,
    /// Its mounts, or 1.
    pub pin_count: u32,
    /// The one in use; 0 while attached.
    pub pin: u32,
    /// rad, with the sign of the open angle; 0 unless it swings.
    pub angle: f32,
    /// rad of shaking since it began to swing.
    pub turning: f32,
    /// m on the part.
    pub peak_dent: f32,
    /// m across it.
    pub mean_dent: f32,
    /// Where to draw it: the pose of `body`.
    pub pose: Pose,
    /// The body that it is or was on.
    pub owner: Body,
    /// The body that it follows: its own, or else the owner.
    pub body: Body,
    /// Its hinge, or 0.
    pub joint: Joint,
    /// The host's.
    pub tag: u64,
}
const _: () = assert!(size_of::<PartState>() == 112);

impl Default for PartState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_part_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What to draw, and from where.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawDef {
    /// Set by kp_draw_def_init().
    pub size: Size<Self>,
    /// KP_DRAW_ flags. Default: all but faces, centres and bounds.
    pub flags: u32,
    /// m. All points are given from here: put it near the camera.
    pub origin: Position,
    /// m along each axis from the origin. What lies wholly beyond is left out, and planes end
    /// there. Default 100.
    pub range: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<DrawDef>() == 40);

impl Default for DrawDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_draw_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A line. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawLine {
    /// m from the origin.
    pub points: [Vec3; 2],
    /// 0xRRGGBB.
    pub color: u32,
    /// The KP_DRAW_ flag that it is drawn for.
    pub kind: u32,
}
const _: () = assert!(size_of::<DrawLine>() == 32);

impl Default for DrawLine {
    fn default() -> Self {
        Self { points: [Default::default(); 2], color: Default::default(), kind: Default::default() }
    }
}

/// A triangle. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawTriangle {
    /// m from the origin, counter-clockwise seen from outside.
    pub points: [Vec3; 3],
    /// 0xRRGGBB.
    pub color: u32,
}
const _: () = assert!(size_of::<DrawTriangle>() == 40);

impl Default for DrawTriangle {
    fn default() -> Self {
        Self { points: [Default::default(); 3], color: Default::default() }
    }
}

/// One event. Its handles may have gone stale since.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// Set by the library.
    pub size: Size<Self>,
    /// A KP_EVENT_ value.
    pub kind: u32,
    /// A handle; the kind says of what.
    pub a: u64,
    /// Another, or 0.
    pub b: u64,
    /// The user tag of `a`.
    pub tag_a: u64,
    /// The user tag of `b`.
    pub tag_b: u64,
    /// The body that `a` is or belongs to.
    pub body_a: Body,
    /// The same for `b`.
    pub body_b: Body,
    /// m: where it happened.
    pub point: Position,
    /// Unit, of a contact, from `a` to `b`.
    pub normal: Vec3,
    /// m/s of approach, before the impact.
    pub speed: f32,
    /// N s along the normal, over the step.
    pub impulse: f32,
    /// As the kind says; otherwise 0.
    pub detail: u32,
}
const _: () = assert!(size_of::<Event>() == 104);

impl Default for Event {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_event_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// Where the samples of a height field stand. Sample (i, j) is item `j * columns + i`. It stands i
/// column spacings along the grid's x, and j row spacings along its other level axis. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Of sample (0, 0) at height 0.
    pub pose: Pose,
    /// Samples in each row.
    pub columns: u32,
    /// Samples in each column.
    pub rows: u32,
    /// In the frame's unit of length.
    pub column_spacing: f32,
    /// In the frame's unit of length.
    pub row_spacing: f32,
}
const _: () = assert!(size_of::<Grid>() == 56);

impl Default for Grid {
    fn default() -> Self {
        Self { pose: Default::default(), columns: Default::default(), rows: Default::default(), column_spacing: Default::default(), row_spacing: Default::default() }
    }
}

/// A strut whose length follows an input: length = rest * (1 + factor * input).
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HydroDef {
    /// Set by kp_hydro_def_init().
    pub size: Size<Self>,
    /// What it follows. Default steering.
    pub input: u32,
    /// Of any type.
    pub body_a: Body,
    /// Another.
    pub body_b: Body,
    /// Default 0: that of body a, or else of b. Once it is gone, all is 0.
    pub vehicle: Vehicle,
    /// m, in the frame of body a.
    pub anchor_a: Vec3,
    /// m, in the frame of body b.
    pub anchor_b: Vec3,
    /// m. Default 0: the length that it has now.
    pub rest: f32,
    /// Change of length at full input, as a share of rest. May be negative.
    pub factor: f32,
    /// m/s. Default 0: no limit.
    pub max_rate: f32,
    /// N. Default 0: no limit.
    pub max_force: f32,
    /// KP_HYDRO_ flags.
    pub flags: u32,
    /// 0.
    pub padding: u32,
    /// The host's.
    pub tag: u64,
}
const _: () = assert!(size_of::<HydroDef>() == 88);

impl Default for HydroDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_hydro_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A joint's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    /// Set by kp_joint_def_init().
    pub size: Size<Self>,
    /// A KP_JOINT_ kind. Default ball.
    pub kind: u32,
    /// Of any type.
    pub body_a: Body,
    /// Another.
    pub body_b: Body,
    /// m, in the frame of body a.
    pub anchor_a: Vec3,
    /// m, in the frame of body b.
    pub anchor_b: Vec3,
    /// The direction of the joint's x, in body a's axes. Default (1, 0, 0).
    pub axis: Vec3,
    /// The direction of its y. Default zero: the nearest to that body's y.
    pub normal: Vec3,
    /// rad that a ball's x may swing, up to 2.7. Default 0: no cone, or the widest if the ball has
    /// a limit, lock, spring or motor.
    pub cone_angle: f32,
    /// From 0, the default, to 1.
    pub cone_restitution: f32,
    /// N, as a mean over 1/60 s. Default 0: never breaks.
    pub break_force: f32,
    /// N m about the anchor, likewise.
    pub break_torque: f32,
    /// KP_JOINT_ flags.
    pub flags: u32,
    /// 0.
    pub padding: u32,
    /// The host's.
    pub tag: u64,
}
const _: () = assert!(size_of::<JointDef>() == 104);

impl Default for JointDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_joint_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// One axis of a joint. Its limits, spring, friction and motor all act together.
///
/// Units are given for a position. For an angle, read rad for m, and N m for N.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointAxis {
    /// Set by kp_joint_axis_init().
    pub size: Size<Self>,
    /// A KP_AXIS_ value. Default free.
    pub mode: u32,
    /// m. An angle's limits lie from -pi to pi; a length's from 0.
    pub low: f32,
    /// m, not below `low`.
    pub high: f32,
    /// At either limit, from 0, the default, to 1.
    pub restitution: f32,
    /// m, of the spring or the lock. For a length, 0 means as it is now.
    pub rest: f32,
    /// N/m.
    pub stiffness: f32,
    /// N s/m.
    pub damping: f32,
    /// N that it takes to move it.
    pub friction: f32,
    /// A KP_MOTOR_ value.
    pub motor: u32,
    /// m/s or m, as the motor says.
    pub target: f32,
    /// N of the motor. Default 0: no limit.
    pub max_force: f32,
    /// m/s of a position motor. Default 0: no limit.
    pub max_speed: f32,
    /// m from its target within which that speed falls in proportion.
    pub slow_gap: f32,
}
const _: () = assert!(size_of::<JointAxis>() == 56);

impl Default for JointAxis {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_joint_axis_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A joint after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointState {
    /// Set by kp_joint_state_init().
    pub size: Size<Self>,
    /// m by which the anchors are out of what the joint allows.
    pub gap: f32,
    /// m: the anchor on body b.
    pub point: Position,
    /// m or rad of its first axis: a hinge's angle, a rope's length.
    pub position: f32,
    /// m/s or rad/s of that axis.
    pub speed: f32,
    /// m along the joint's x, y and z. A distance joint has its length in x.
    pub offset: Vec3,
    /// rad about them. Whole turns count under a spring or position motor.
    pub angles: Vec3,
    /// N on body b, in world axes: the mean over the last step.
    pub force: Vec3,
    /// N m on body b about `point`, likewise.
    pub torque: Vec3,
    /// N: the mean over 1/60 s that `break_force` is judged on.
    pub load_force: f32,
    /// N m: the same for `break_torque`.
    pub load_torque: f32,
}
const _: () = assert!(size_of::<JointState>() == 96);

impl Default for JointState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_joint_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A world's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldDef {
    /// Set by kp_world_def_init().
    pub size: Size<Self>,
    /// KP_WORLD_ flags.
    pub flags: u32,
    /// A KP_LANES_ value. Read back, it is the set in use.
    pub lanes: u32,
    /// m/s^2. Default (0, -9.81, 0).
    pub gravity: Vec3,
    /// kg/m^3, for drag and downforce. Default 1.2.
    pub air_density: f32,
    /// m/s: the slowest impact that raises KP_EVENT_HIT. Default 1.
    pub hit_speed: f32,
    /// The host's.
    pub tag: u64,
    /// m/s of the air. While it is 0, plain rigid bodies have no drag.
    pub wind: Vec3,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<WorldDef>() == 56);

impl Default for WorldDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_world_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What a world holds now.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldCounts {
    /// Set by kp_world_counts_init().
    pub size: Size<Self>,
    /// Of every type.
    pub bodies: u32,
    /// Dynamic and awake, or kinematic and moving.
    pub awake_bodies: u32,
    /// Of every body.
    pub shapes: u32,
    /// Trailers included.
    pub vehicles: u32,
    /// Bodies near enough to be checked for contact.
    pub pairs: u32,
    /// Patches of up to four points, touching or nearly.
    pub contacts: u32,
    /// 0.
    pub padding: u32,
    /// Held from the allocator, not counting shared geometry.
    pub bytes: u64,
    /// s simulated so far.
    pub time: f64,
}
const _: () = assert!(size_of::<WorldCounts>() == 48);

impl Default for WorldCounts {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_world_counts_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What the last call of kp_world_step() did, and how long its stages took. A long call is several
/// steps, and these are their sums. Times are 0 without kp_world_set_clock(). None of it is state.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepProfile {
    /// Set by kp_step_profile_init().
    pub size: Size<Self>,
    /// Of rigid bodies.
    pub substeps: u32,
    /// Those that were solved, and so not the sleeping ones.
    pub contacts: u32,
    /// Sets of awake bodies that act on each other.
    pub islands: u32,
    /// s for all the work of soft bodies.
    pub soft_bodies: f64,
    /// s to bound the moving bodies and find new pairs.
    pub broad_phase: f64,
    /// s to find the contacts of the pairs.
    pub narrow_phase: f64,
    /// s for drivers, steering and finding the ground.
    pub wheel_casts: f64,
    /// s to sort bodies, contacts and joints into islands.
    pub grouping: f64,
    /// s for the substeps: wheels, joints, contacts and motion.
    pub solver: f64,
    /// s for dents and breaking.
    pub damage: f64,
    /// s for holding fast bodies back, events and sleep.
    pub finish: f64,
}
const _: () = assert!(size_of::<StepProfile>() == 80);

impl Default for StepProfile {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_step_profile_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// How much a world in one block is sure to hold at once. The defaults suit a car with a trailer.
///
/// What goes beyond a count takes from `spare_bytes`. When those are gone too, a call fails with
/// KP_ERROR_NO_MEMORY, and a step reports KP_ERROR_OVERFLOW.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capacity {
    /// Set by kp_capacity_init().
    pub size: Size<Self>,
    /// With ramps, and wheels that have come off. Default 8.
    pub bodies: u32,
    /// Of every body. Default 16.
    pub shapes: u32,
    /// With those of presets and blueprints. Default 4.
    pub materials: u32,
    /// Material slots of all meshes and height fields. Default 0.
    pub slots: u32,
    /// Default 0.
    pub colliders: u32,
    /// Tire models. Default 2.
    pub tires: u32,
    /// Trailers included. Default 2.
    pub vehicles: u32,
    /// Of all vehicles. Default 8.
    pub wheels: u32,
    /// With hitches, hydros and the hinges of ramps. Default 1.
    pub joints: u32,
    /// As kp_world_counts has them. Default 16.
    pub pairs: u32,
    /// As kp_world_counts has them. Default 12.
    pub contacts: u32,
    /// Of one step and of the calls before the next. Default 16.
    pub events: u32,
    /// Each also counts as a body and a shape. Default 0.
    pub soft_bodies: u32,
    /// Of all soft bodies. Each has room for about two contacts. Default 0.
    pub nodes: u32,
    /// Of all soft bodies. Default 0.
    pub beams: u32,
    /// Of all soft bodies. Default 0.
    pub triangles: u32,
    /// All else that their kp_soft_counts count, summed. Default 0.
    pub fittings: u32,
    /// Those that have a dent field or parts. Default 0.
    pub damaged_bodies: u32,
    /// Each brings room for its body, hinge and hull. Default 0.
    pub parts: u32,
    /// For anything else, up to 2^40. Default 0.
    pub spare_bytes: u64,
    /// Electric motors of all vehicles. Default 0.
    pub motors: u32,
    /// Each also counts as a body and a shape. Default 0.
    pub characters: u32,
    /// Likewise. A body with a kp_buoyancy_def counts too. Default 0.
    pub waters: u32,
    /// Of the vehicles, at one time. Default 0.
    pub distant_vehicles: u32,
}
const _: () = assert!(size_of::<Capacity>() == 104);

impl Default for Capacity {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_capacity_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A motor with its reduction gear. Its limits hold in both directions, and when it regenerates.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotorDef {
    /// Set by kp_motor_def_init().
    pub size: Size<Self>,
    /// The axle whose differential it drives. Default 0.
    pub axle: u32,
    /// The wheel that it drives instead. Default -1: none.
    pub wheel: i32,
    /// N m at the rotor. Default 300.
    pub peak_torque: f32,
    /// W at the rotor. Default 100000.
    pub peak_power: f32,
    /// rad/s of the rotor, past which it does not drive. Default 1600.
    pub limit_speed: f32,
    /// The ratio of rotor turns to wheel turns. Default 9.
    pub ratio: f32,
    /// The share of power that it converts, either way. Default 0.9.
    pub efficiency: f32,
    /// The share of its torque that it brakes with, off the throttle.
    pub coast_share: f32,
    /// The share that it adds to that at full brake pedal.
    pub brake_share: f32,
}
const _: () = assert!(size_of::<MotorDef>() == 40);

impl Default for MotorDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_motor_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A motor after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotorState {
    /// Set by kp_motor_state_init().
    pub size: Size<Self>,
    /// rad/s of the rotor, positive forward.
    pub speed: f32,
    /// N m at the rotor, positive forward.
    pub torque: f32,
    /// W that it draws from the battery; negative while it regenerates.
    pub power: f32,
    /// J that it has drawn since it was fitted.
    pub drawn: f64,
    /// J that it has given back since then.
    pub regenerated: f64,
}
const _: () = assert!(size_of::<MotorState>() == 32);

impl Default for MotorState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_motor_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// How points become a path.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathDef {
    /// Set by kp_path_def_init().
    pub size: Size<Self>,
    /// 1: the last point leads to the first. 0: vehicles stop at the last.
    pub closed: u32,
    /// m by which a rounded corner may miss its point. Default 3.
    pub corner_cut: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<PathDef>() == 16);

impl Default for PathDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_path_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// How a path is driven.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowDef {
    /// Set by kp_follow_def_init().
    pub size: Size<Self>,
    /// m/s wherever the path allows it. Default 10. With 0 the vehicle stops.
    pub speed: f32,
    /// m/s^2 that it slows down to in bends. Default 3.
    pub lateral_acceleration: f32,
    /// m/s^2 at which it gains speed, if it can. Default 2.
    pub acceleration: f32,
    /// m/s^2 at which it plans to brake. Default 3.
    pub deceleration: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<FollowDef>() == 24);

impl Default for FollowDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_follow_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// Where a vehicle is on its path, and the input that it was given.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowStatus {
    /// Set by kp_follow_status_init().
    pub size: Size<Self>,
    /// 1 if it stands at the end of an open path, else 0.
    pub arrived: u32,
    /// m along the path, from 0 to its length.
    pub distance: f64,
    /// m of the centre of mass to the left of the path.
    pub offset: f32,
    /// m/s here, after bends, limits and the end of the path.
    pub wanted_speed: f32,
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From -1, left, to 1.
    pub steer: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<FollowStatus>() == 40);

impl Default for FollowStatus {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_follow_status_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What a query can find. Wherever a filter is asked for, null means these defaults. One that no
/// shape could match, such as one filled with zeros, is refused.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QueryFilter {
    /// Set by kp_query_filter_init().
    pub size: Size<Self>,
    /// KP_QUERY_ flags.
    pub flags: u32,
    /// The KP_QUESTION_ that colliders answer. Default KP_QUESTION_USUAL.
    pub question: u32,
    /// As of a shape. Default all.
    pub category: u32,
    /// As of a shape. Default all.
    pub mask: u32,
    /// As of a shape. Default 0.
    pub group: i32,
    /// A body to pass, such as the one that is asking; or 0.
    pub ignored: Body,
}
const _: () = assert!(size_of::<QueryFilter>() == 32);

impl Default for QueryFilter {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_query_filter_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A ray. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// m.
    pub origin: Position,
    /// No unit, and of any length but 0.
    pub direction: Vec3,
    /// m that it reaches, from 0 to 1e9.
    pub distance: f32,
}
const _: () = assert!(size_of::<Ray>() == 40);

impl Default for Ray {
    fn default() -> Self {
        Self { origin: Default::default(), direction: Default::default(), distance: Default::default() }
    }
}

/// A convex shape to sweep, or to test for overlap.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    /// Set by kp_volume_init().
    pub size: Size<Self>,
    /// A box, the default; or a sphere, capsule, cylinder or hull.
    pub kind: u32,
    /// Where it starts.
    pub pose: Pose,
    /// m, of a box. Default 0.5 each.
    pub half_extents: Vec3,
    /// m, of a sphere, capsule or cylinder. Default 0.5.
    pub radius: f32,
    /// m, as of a shape. Default 0.5.
    pub half_height: f32,
    /// A sweep's direction, of any length but 0. Default (0, -1, 0).
    pub direction: Vec3,
    /// m that a sweep goes, from 0 to 1e6. Default 1.
    pub distance: f32,
    /// 0.
    pub padding: u32,
    /// No unit; as of a shape. Default 1 each.
    pub scale: Vec3,
    /// Default 1. With 0, a `scale` of all zeros means no scale.
    pub has_scale: u32,
}
const _: () = assert!(size_of::<Volume>() == 104);

impl Default for Volume {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_volume_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What a query found. A hit at distance 0 has a normal against the direction. An overlap has the
/// volume's position as its point, and no distance or normal.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Set by kp_hit_init(), or by the library in an array.
    pub size: Size<Self>,
    /// Its index in a mesh or height field; otherwise -1.
    pub triangle: i32,
    /// 0 if nothing was hit. Then all else is 0 but `triangle`.
    pub shape: Shape,
    /// The shape's.
    pub body: Body,
    /// Of the triangle, or else of the shape.
    pub material: Material,
    /// The shape's.
    pub tag: u64,
    /// m, on the shape. Where a line or face touches, its middle.
    pub point: Position,
    /// Unit, out of the shape.
    pub normal: Vec3,
    /// m along the ray or sweep.
    pub distance: f32,
    /// Of the wheel that was hit, or 0. `shape` is then its chassis'.
    pub vehicle: Vehicle,
    /// That wheel's index.
    pub wheel: u32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<Hit>() == 96);

impl Default for Hit {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_hit_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// One static body, whose shapes come from a list that all props of a call share.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    /// Set by kp_prop_init().
    pub size: Size<Self>,
    /// KP_PROP_ flags.
    pub flags: u32,
    /// Where its shapes start in the list.
    pub first_shape: u32,
    /// How many of them it has. Default 1.
    pub shape_count: u32,
    /// Of the body's origin.
    pub pose: Pose,
    /// The host's, for the body and for each shape whose own tag is 0.
    pub tag: u64,
}
const _: () = assert!(size_of::<Prop>() == 64);

impl Default for Prop {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_prop_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The first place in which two worlds differ.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// Set by kp_difference_init().
    pub size: Size<Self>,
    /// 0 if they are the same; then all the rest is zero.
    pub differs: u32,
    /// The object in the first world, or what it is part of; or 0.
    pub handle: u64,
    /// Which of its kind it is; for a part of `handle`, which part.
    pub index: u32,
    /// Which number of the field: for a vector, 0 is x.
    pub element: u32,
    /// That number in the first world, in its own unit.
    pub value_a: f64,
    /// That in the second, in the same unit.
    pub value_b: f64,
    /// Its kind, such as "body" or "wheel"; ended by a zero byte.
    pub object: Text<24>,
    /// Such as "position" or "motion.spin"; "count" if one has more of the kind.
    pub field: Text<64>,
}
const _: () = assert!(size_of::<Difference>() == 128);

impl Default for Difference {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_difference_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What holds for a whole model.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoftModelDef {
    /// Set by kp_soft_model_def_init().
    pub size: Size<Self>,
    /// KP_SOFT_FORWARDS_COMMANDS and KP_SOFT_IMPORTS_COMMANDS.
    pub flags: u32,
    /// A direction in the model's axes. Default (0, 0, 1).
    pub forward: Vec3,
    /// A direction at right angles to that. Default (0, 1, 0).
    pub up: Vec3,
    /// N s^2/m^2: air drag on each node, by its speed squared. Default 0.
    pub node_drag: f32,
    /// m^2: drag coefficient times frontal area, shared by all nodes.
    pub drag_area: f32,
    /// m that things are kept from a collision triangle. Default 0.02.
    pub skin: f32,
    /// No unit: that of collision triangles. Default 0.6.
    pub skin_friction: f32,
    /// The share of friction left when sliding fast. Default 1.
    pub sliding_grip: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<SoftModelDef>() == 56);

impl Default for SoftModelDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_soft_model_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A point of mass.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeDef {
    /// Set by kp_node_def_init().
    pub size: Size<Self>,
    /// KP_NODE_ flags.
    pub flags: u32,
    /// m, in the model's frame.
    pub position: Vec3,
    /// kg. Default 50.
    pub mass: f32,
    /// No unit. Default 0.6. A tire node's is times the material's grip.
    pub friction: f32,
    /// For hooks that take only one group. Default -1: none.
    pub lock_group: i32,
}
const _: () = assert!(size_of::<NodeDef>() == 32);

impl Default for NodeDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_node_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A spring and damper between two nodes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BeamDef {
    /// Set by kp_beam_def_init().
    pub size: Size<Self>,
    /// A KP_BEAM_ kind.
    pub kind: u32,
    /// KP_BEAM_INVISIBLE and KP_BEAM_INFLATED.
    pub flags: u32,
    /// One end.
    pub node_a: u32,
    /// The other.
    pub node_b: u32,
    /// m. Default 0: the distance between the nodes.
    pub rest_length: f32,
    /// N/m. Default 9e6.
    pub spring: f32,
    /// N s/m. Default 12000.
    pub damping: f32,
    /// N past which it changes length for good; 0 is never. Default 4e5.
    pub r#yield: f32,
    /// N past which it breaks; 0 is never. Default 1e6.
    pub strength: f32,
    /// From 0 to 1: the share of elastic strain lost on yielding.
    pub plasticity: f32,
    /// Free compression of a shock, as a share of rest. Default 1.
    pub short_limit: f32,
    /// Free extension of a shock or support, as a share too. Default 4.
    pub long_limit: f32,
    /// N/m of a shock's stop. Default 9e6.
    pub stop_spring: f32,
    /// N s/m of a shock's stop. Default 12000.
    pub stop_damping: f32,
    /// When a beam of group g > 0 breaks, so do all of g and -g.
    pub detach_group: i32,
}
const _: () = assert!(size_of::<BeamDef>() == 64);

impl Default for BeamDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_beam_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A two-sided collision triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoftTriangleDef {
    /// Set by kp_soft_triangle_def_init().
    pub size: Size<Self>,
    /// Its corners, all different.
    pub nodes: [u32; 3],
}
const _: () = assert!(size_of::<SoftTriangleDef>() == 16);

impl Default for SoftTriangleDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_soft_triangle_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// One direction of a shock curve. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShockStroke {
    /// N/m.
    pub spring: f32,
    /// N s/m.
    pub damping: f32,
    /// Progressive: the share that the spring has gained at full travel.
    pub spring_gain: f32,
    /// That share for the damping.
    pub damping_gain: f32,
    /// Two-speed: multiplies the damping below `split`.
    pub slow: f32,
    /// m/s.
    pub split: f32,
    /// Multiplies it above.
    pub fast: f32,
}
const _: () = assert!(size_of::<ShockStroke>() == 28);

impl Default for ShockStroke {
    fn default() -> Self {
        Self { spring: Default::default(), damping: Default::default(), spring_gain: Default::default(), damping_gain: Default::default(), slow: Default::default(), split: Default::default(), fast: Default::default() }
    }
}

/// Replaces the spring and damping of a KP_BEAM_SHOCK with curves.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShockDef {
    /// Set by kp_shock_def_init().
    pub size: Size<Self>,
    /// A KP_SHOCK_ kind.
    pub kind: u32,
    /// Which beam.
    pub beam: u32,
    /// 0.
    pub padding: u32,
    /// While it shortens. By default `slow` and `fast` are 1.
    pub bump: ShockStroke,
    /// While it lengthens, with the same defaults.
    pub rebound: ShockStroke,
}
const _: () = assert!(size_of::<ShockDef>() == 72);

impl Default for ShockDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_shock_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// Changes the rest length of a beam.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActuatorDef {
    /// Set by kp_actuator_def_init().
    pub size: Size<Self>,
    /// A KP_ACTUATOR_ kind.
    pub kind: u32,
    /// KP_ACTUATOR_ flags.
    pub flags: u32,
    /// Which beam. It no longer yields.
    pub beam: u32,
    /// A share of rest, for all but a command. May be negative.
    pub factor: f32,
    /// m/s of a command, or of an animator at most. Default 0.1.
    pub shorten_rate: f32,
    /// m/s. Default 0.1.
    pub lengthen_rate: f32,
    /// The least length of either, as a share of rest. Default 0.5.
    pub shortest: f32,
    /// Its greatest, as a share too. Default 1.5.
    pub longest: f32,
    /// Up to KP_MAX_COMMAND_KEY; 0 is none.
    pub shorten_key: u32,
    /// The same.
    pub lengthen_key: u32,
    /// 0.
    pub padding: u32,
    /// An animator's KP_READS_ flags.
    pub readings: u32,
    /// m/s that it reads as 1. 0 means 50.
    pub full_speed: f32,
    /// rad/s that it reads as 1. 0 means 500.
    pub full_engine_speed: f32,
    /// 0.
    pub padding_2: u32,
}
const _: () = assert!(size_of::<ActuatorDef>() == 64);

impl Default for ActuatorDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_actuator_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A turntable: holds a plate of four nodes at an angle to a base of four, about an axis. Beams
/// have to keep both on that axis. Each node of the plate is modelled over that of the base.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RotatorDef {
    /// Set by kp_rotator_def_init().
    pub size: Size<Self>,
    /// 0 or KP_ACTUATOR_ENGINE_FED.
    pub flags: u32,
    /// It turns forward right-handed, about the way from the first node.
    pub axis: [u32; 2],
    /// Nodes around the axis.
    pub base: [u32; 4],
    /// Likewise.
    pub plate: [u32; 4],
    /// rad/s while a key is held. May be negative. Default 0.1.
    pub rate: f32,
    /// N m/rad. Default 1e7.
    pub spring: f32,
    /// Up to KP_MAX_COMMAND_KEY; 0 is none.
    pub forward_key: u32,
    /// The same.
    pub back_key: u32,
}
const _: () = assert!(size_of::<RotatorDef>() == 64);

impl Default for RotatorDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_rotator_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A switch that is worked by the length of a beam.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TriggerDef {
    /// Set by kp_trigger_def_init().
    pub size: Size<Self>,
    /// A KP_TRIGGER_ kind.
    pub kind: u32,
    /// KP_TRIGGER_CONTINUOUS and KP_TRIGGER_BLOCKED.
    pub flags: u32,
    /// Which beam; often one without spring. Broken, it works nothing.
    pub beam: u32,
    /// Compression, as a share of its modelled rest length. Default 0.1.
    pub short_limit: f32,
    /// Extension, as a share too. Default 0.1.
    pub long_limit: f32,
    /// A key, a group or a count, as the kind says. A key of 0 is none.
    pub short_action: i32,
    /// The same.
    pub long_action: i32,
    /// s before a switch that is held acts again. Default 1.
    pub hold_time: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<TriggerDef>() == 40);

impl Default for TriggerDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_trigger_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// Holds a node on a rail: a line through other nodes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlideDef {
    /// Set by kp_slide_def_init().
    pub size: Size<Self>,
    /// Which slides.
    pub node: u32,
    /// Where its rail begins among the model's rail nodes.
    pub rail_first: u32,
    /// At least 2. Default 2.
    pub rail_count: u32,
    /// N/m toward the rail's nearest point. Default 9e6.
    pub spring: f32,
    /// N past which it comes off. Default 0: never.
    pub strength: f32,
    /// m that it may stray freely.
    pub slack: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<SlideDef>() == 32);

impl Default for SlideDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_slide_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// On request, links its node to another and reels that in.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CouplerDef {
    /// Set by kp_coupler_def_init().
    pub size: Size<Self>,
    /// A KP_COUPLER_ kind.
    pub kind: u32,
    /// KP_COUPLER_ flags.
    pub flags: u32,
    /// Where it pulls.
    pub node: u32,
    /// Of a rope: the node that its reach is measured from.
    pub root: u32,
    /// For working some couplers and not others. Default -1.
    pub group: i32,
    /// A hook takes only nodes of this group. Default -1: any.
    pub lock_group: i32,
    /// m. Default 0.4.
    pub reach: f32,
    /// m/s of reeling. Default 0.5.
    pub rate: f32,
    /// m at which reeling ends. Default 0.001.
    pub shortest: f32,
    /// N while reeling. Default 1e7.
    pub max_force: f32,
    /// N/m. Default 9e6.
    pub spring: f32,
    /// N s/m. Default 1200.
    pub damping: f32,
    /// N past which it lets go; 0 is never. Default 1e8.
    pub strength: f32,
    /// s after letting go before it is automatic again. Default 5.
    pub relock_time: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<CouplerDef>() == 64);

impl Default for CouplerDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_coupler_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A wheel made of nodes and beams, around an axle between two nodes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeWheelDef {
    /// Set by kp_node_wheel_def_init().
    pub size: Size<Self>,
    /// A KP_NODE_WHEEL_ kind.
    pub kind: u32,
    /// From 3 to KP_MAX_WHEEL_RAYS. Default 12.
    pub rays: u32,
    /// One end of the axle. Read back, it is the right one.
    pub node_a: u32,
    /// The other.
    pub node_b: u32,
    /// Is held on the axle's line, by a beam a ray. Default -1: none.
    pub rigidity_node: i32,
    /// Takes up to half of the torque's reaction. Default -1: none.
    pub arm_node: i32,
    /// A KP_BRAKE_ value. Default foot and handbrake.
    pub brake_mode: u32,
    /// A KP_DRIVE_ value.
    pub drive: u32,
    /// m. Default 0.5.
    pub radius: f32,
    /// m, where there is a rim. Default 0.3.
    pub rim_radius: f32,
    /// kg. With a rim, tire and rim have half each. Default 200.
    pub mass: f32,
    /// No unit: that of the tire's nodes. Default 1.
    pub friction: f32,
    /// N/m of spokes and sidewalls. Default 4e5.
    pub spring: f32,
    /// N s/m. Default 3000.
    pub damping: f32,
    /// N/m; an inflated wheel uses `spring`. Default 4e5.
    pub tread_spring: f32,
    /// N s/m. Default 3000.
    pub tread_damping: f32,
    /// N/m. Default 9e5.
    pub rim_spring: f32,
    /// N s/m. Default 200.
    pub rim_damping: f32,
    /// The share that spokes stretch before they stiffen. Default 0.
    pub growth: f32,
    /// N, as for a beam. Default 4e5.
    pub r#yield: f32,
    /// N, as for a beam. Default 1e6.
    pub strength: f32,
    /// From 0 to 1, as for a beam.
    pub plasticity: f32,
    /// N m at full pedal. Default 30000.
    pub brake_torque: f32,
    /// N m at full handbrake. Default 60000.
    pub handbrake_torque: f32,
    /// When this group breaks, it loses drive and brakes. 0: none.
    pub detach_group: i32,
    /// Read back: the first of the nodes that it added.
    pub first_node: u32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<NodeWheelDef>() == 112);

impl Default for NodeWheelDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_node_wheel_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// How much a model holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoftCounts {
    /// Set by kp_soft_counts_init().
    pub size: Size<Self>,
    /// Those of wheels included.
    pub nodes: u32,
    /// Those of wheels included.
    pub beams: u32,
    /// Collision triangles.
    pub triangles: u32,
    /// Shock curves.
    pub shocks: u32,
    /// Hydros, commands, levellers and animators.
    pub actuators: u32,
    /// Of all rails together.
    pub rail_nodes: u32,
    /// Slide nodes.
    pub slides: u32,
    /// Hooks, ropes and ties.
    pub couplers: u32,
    /// Node wheels.
    pub wheels: u32,
    /// kg of all nodes.
    pub mass: f32,
    /// 0.
    pub padding: u32,
    /// Turntables.
    pub rotators: u32,
    /// Of all kinds.
    pub triggers: u32,
}
const _: () = assert!(size_of::<SoftCounts>() == 56);

impl Default for SoftCounts {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_soft_counts_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A soft body's place and settings. Its filter works as a shape's does.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoftbodyDef {
    /// Set by kp_softbody_def_init().
    pub size: Size<Self>,
    /// KP_SOFTBODY_ flags.
    pub flags: u32,
    /// Of the model's origin.
    pub pose: Pose,
    /// m/s, of the centre of mass.
    pub linear_velocity: Vec3,
    /// rad/s, in world axes.
    pub angular_velocity: Vec3,
    /// Default 1.
    pub category: u32,
    /// Default all.
    pub mask: u32,
    /// Default 0: none.
    pub group: i32,
    /// 0.
    pub padding: u32,
    /// The host's. Its stand-in and vehicle start with it too.
    pub tag: u64,
}
const _: () = assert!(size_of::<SoftbodyDef>() == 96);

impl Default for SoftbodyDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_softbody_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A soft body after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoftbodyState {
    /// Set by kp_softbody_state_init().
    pub size: Size<Self>,
    /// 1 or 0.
    pub awake: u32,
    /// Its stand-in.
    pub body: Body,
    /// 0 if it has no wheels.
    pub vehicle: Vehicle,
    /// Of the model's origin, as best it fits.
    pub pose: Pose,
    /// m: the centre of mass, less pieces that it has left behind.
    pub center: Position,
    /// m/s, of the centre of mass.
    pub linear_velocity: Vec3,
    /// kg.
    pub mass: f32,
    /// How many it has.
    pub node_count: u32,
    /// Broken or not.
    pub beam_count: u32,
    /// Since it was created or repaired.
    pub broken_beams: u32,
    /// Holding or not.
    pub coupler_count: u32,
    /// s: the longest that it takes, as its stiffness allows.
    pub substep: f32,
    /// Of its inflated wheels, from 0 to 100.
    pub pressure: f32,
}
const _: () = assert!(size_of::<SoftbodyState>() == 128);

impl Default for SoftbodyState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_softbody_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A beam after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BeamState {
    /// Set by the library.
    pub size: Size<Self>,
    /// 1 or 0.
    pub broken: u32,
    /// m.
    pub length: f32,
    /// m, as yielding and actuators have left it.
    pub rest_length: f32,
    /// N; negative in compression.
    pub tension: f32,
    /// The size of that as a share of its strength; 0 if it cannot break.
    pub stress: f32,
}
const _: () = assert!(size_of::<BeamState>() == 24);

impl Default for BeamState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_beam_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A hook, rope or tie after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CouplerState {
    /// Set by kp_coupler_state_init().
    pub size: Size<Self>,
    /// Which node of `held`.
    pub node: u32,
    /// What it holds, or 0.
    pub held: Softbody,
    /// m that it has reeled in to.
    pub length: f32,
    /// N of tension.
    pub force: f32,
}
const _: () = assert!(size_of::<CouplerState>() == 24);

impl Default for CouplerState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_coupler_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// How input is shaped. The defaults pass it on as it is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DriverDef {
    /// Set by kp_driver_def_init().
    pub size: Size<Self>,
    /// 1: throttle against the motion brakes until the vehicle has stopped, and then drives.
    pub one_axis: u32,
    /// m/s below which the vehicle counts as stopped. Default 1.
    pub stop_speed: f32,
    /// Full steering per s, away from the middle. Default 0: at once.
    pub steer_rate: f32,
    /// The same per s towards the middle. Default 0: as `steer_rate`.
    pub return_rate: f32,
    /// Full throttle per s, when pressed. Default 0: at once.
    pub throttle_rate: f32,
    /// A KP_STEERING_ value. Default flat.
    pub curve: u32,
    /// Points that replace that curve. Default 0: none.
    pub curve_count: u32,
    /// m/s. They may repeat but not fall. The curve is linear between them and flat outside.
    pub curve_speeds: [f32; 16],
    /// Of the steering, from 0 to 1.
    pub curve_shares: [f32; 16],
    /// The most N m that the hands put on a fork; see suspension.h. Without a `max_lean`, the
    /// steering gives its share of this. Default 0: hands off.
    pub steering_torque: f32,
    /// rad that a rider leans the centre of mass at full steering. Default 0: nobody balances.
    pub max_lean: f32,
    /// rad of pitch at which the rider has shut the throttle. 0: never.
    pub max_wheelie: f32,
    /// The most N with which the rider's foot props it up at walking pace.
    pub foot_force: f32,
}
const _: () = assert!(size_of::<DriverDef>() == 176);

impl Default for DriverDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_driver_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What the driver did in the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DriverState {
    /// Set by kp_driver_state_init().
    pub size: Size<Self>,
    /// 1 when asking for forward and not rolling back, -1 likewise in reverse, otherwise 0.
    pub direction: i32,
    /// From -1 to 1, after the one-axis mode and smoothing.
    pub throttle: f32,
    /// From 0 to 1, after the one-axis mode.
    pub brake: f32,
    /// From 0 to 1.
    pub handbrake: f32,
    /// From -1, left, to 1, after smoothing and the curve.
    pub steering: f32,
    /// The most that stability control adds to a brake, as a share of the pedal.
    pub stability: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<DriverState>() == 32);

impl Default for DriverState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_driver_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// One wheel's geometry, compliance and curves.
///
/// A slope and its table add up, and both add to the wheel's own place, toe and camber. Tables are
/// smooth between their points, and curves are straight. Both go on straight past their ends.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SuspensionDef {
    /// Set by kp_suspension_def_init().
    pub size: Size<Self>,
    /// 1: it and the wheel's `partner`, which has it too, are the ends of one beam. Toe, camber and
    /// the sideways path then go by half the difference of their travels; the rest by the mean.
    pub solid_axle: u32,
    /// m at which the travel is 0. 0: where it rests when it is set.
    pub design_compression: f32,
    /// m over the ground. The patch moves out by this / half track.
    pub roll_center_height: f32,
    /// rad per m of travel: bump steer, positive toward toe-in.
    pub toe_gain: f32,
    /// rad per m of travel. Negative leans the top in.
    pub camber_gain: f32,
    /// rad per m of travel that the hub carrier turns backward.
    pub caster_gain: f32,
    /// m forward per m of travel. In front, positive is anti-dive.
    pub patch_ahead_gain: f32,
    /// m between a solid axle's springs. 0: they are at the wheels.
    pub spring_track: f32,
    /// rad that the steering axis leans back, seen from the side.
    pub caster: f32,
    /// rad that it leans in, seen from the front.
    pub kingpin_inclination: f32,
    /// m that the patch is outside where it meets the ground.
    pub scrub_radius: f32,
    /// m that the patch is behind there.
    pub trail: f32,
    /// Steering wheel to front wheels; no unit. 0: not linked.
    pub steering_ratio: f32,
    /// rad per N inward on this tire. Negative steers away from it.
    pub toe_by_side_force: f32,
    /// rad per N backward on this tire.
    pub toe_by_brake_force: f32,
    /// rad per N m toward toe-in. Positive gives way to it.
    pub toe_by_aligning_torque: f32,
    /// rad per N inward. Positive gives way to it.
    pub camber_by_side_force: f32,
    /// rad per N backward.
    pub camber_by_brake_force: f32,
    /// rad per N m toward toe-in.
    pub camber_by_aligning_torque: f32,
    /// kg m^2 of all that steers, wheel included, about a line through its own centre of mass along
    /// the steering axis. Above 0 the wheel is on a *fork*: it turns freely about that axis, as far
    /// as its `max_steer`. The rake is `caster`. Default 0: the steering sets its angle.
    pub fork_inertia: f32,
    /// kg of the chassis' mass that steers with the fork.
    pub fork_mass: f32,
    /// m that its centre is ahead of the steering axis.
    pub fork_offset: f32,
    /// N m for each rad/s: the steering damper.
    pub fork_damping: f32,
    /// Points of the six tables: 0, or at least 2.
    pub travel_count: u32,
    /// Of a curve in place of the wheel's `preload` and `spring`, or 0.
    pub spring_count: u32,
    /// Of a curve in place of the usual bump stop, or 0.
    pub bump_stop_count: u32,
    /// Of two curves in place of the wheel's dampings, or 0.
    pub damper_count: u32,
    /// m, rising.
    pub travels: [f32; 16],
    /// rad more toe-in.
    pub toes: [f32; 16],
    /// rad more camber.
    pub cambers: [f32; 16],
    /// rad more caster.
    pub casters: [f32; 16],
    /// m that the patch has moved out.
    pub patch_out: [f32; 16],
    /// m forward, on a locked wheel.
    pub patch_ahead: [f32; 16],
    /// m, rising.
    pub spring_compressions: [f32; 16],
    /// N at the wheel, never falling.
    pub spring_forces: [f32; 16],
    /// m, rising from where it touches.
    pub bump_stop_compressions: [f32; 16],
    /// N from 0, never falling.
    pub bump_stop_forces: [f32; 16],
    /// m/s of the wheel, rising from 0.
    pub damper_speeds: [f32; 16],
    /// N from 0, never falling.
    pub bump_forces: [f32; 16],
    /// N from 0, never falling.
    pub rebound_forces: [f32; 16],
}
const _: () = assert!(size_of::<SuspensionDef>() == 944);

impl Default for SuspensionDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_suspension_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The joints of one wheel's linkage, left or right, in its design position. Their axes are x
/// forward, y left and z up, from any origin.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HardPoints {
    /// Set by kp_hard_points_init().
    pub size: Size<Self>,
    /// A KP_LINKAGE_ value. Default double wishbone.
    pub kind: u32,
    /// m from full extension up to this position, above 0: often the `compression` at rest.
    pub design_compression: f32,
    /// m: the middle of the wheel.
    pub hub: Vec3,
    /// m: the lower arm's front pivot on the chassis.
    pub lower_front: Vec3,
    /// m: its rear pivot.
    pub lower_rear: Vec3,
    /// m: its joint on the hub carrier.
    pub lower_ball: Vec3,
    /// m: the upper arm's front pivot. Not for a strut.
    pub upper_front: Vec3,
    /// m: its rear pivot.
    pub upper_rear: Vec3,
    /// m: its joint on the hub carrier.
    pub upper_ball: Vec3,
    /// m: a strut's mount on the chassis. Not for a double wishbone.
    pub strut_top: Vec3,
    /// m: a point of the strut's axis on the hub carrier.
    pub strut_bottom: Vec3,
    /// m: the tie rod's joint on the rack or the chassis.
    pub tie_inner: Vec3,
    /// m: its joint on the hub carrier.
    pub tie_outer: Vec3,
}
const _: () = assert!(size_of::<HardPoints>() == 144);

impl Default for HardPoints {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_hard_points_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A wheel's alignment after the last step, relative to the chassis, and its steering torque.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SuspensionState {
    /// Set by kp_suspension_state_init().
    pub size: Size<Self>,
    /// m up from the design position; without a suspension, the compression.
    pub travel: f32,
    /// rad, positive in: the wheel's own, and that of travel and compliance.
    pub toe: f32,
    /// rad, positive out: the same, and that of steering.
    pub camber: f32,
    /// rad.
    pub caster: f32,
    /// N m of the ground about the steering axis, positive to the right.
    pub kingpin_torque: f32,
    /// N m: the part of that from twisting the patch on the ground.
    pub parking_torque: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<SuspensionState>() == 32);

impl Default for SuspensionState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_suspension_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The road under one wheel, as a plane.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WheelRoad {
    /// Set by kp_wheel_road_init().
    pub size: Size<Self>,
    /// Times the tire's friction. Default 1.
    pub grip: f32,
    /// m: any point of it. It moves on with the plane.
    pub point: Position,
    /// A direction out of the road. Default (0, 1, 0).
    pub normal: Vec3,
    /// m/s of its surface, as of a shaker's pad or a belt.
    pub velocity: Vec3,
    /// A share of the load, added to the tire's.
    pub rolling_resistance: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<WheelRoad>() == 64);

impl Default for WheelRoad {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_wheel_road_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The host's tire, as forces at given slips and their slopes there. Axes and signs are those of
/// kp_wheel_state. The slopes let a step follow the slips, and so keep long steps stable.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WheelForces {
    /// Set by kp_wheel_forces_init().
    pub size: Size<Self>,
    /// N forward.
    pub force_x: f32,
    /// N to the left.
    pub force_y: f32,
    /// N m about the road's normal.
    pub aligning_torque: f32,
    /// No unit: the slip at which those hold.
    pub slip_ratio: f32,
    /// rad: the same, up to 1.57 either way.
    pub slip_angle: f32,
    /// N by which `force_x` grows for each unit of slip ratio.
    pub slip_stiffness: f32,
    /// N by which `force_y` falls for each unit of the angle's tangent.
    pub cornering_stiffness: f32,
}
const _: () = assert!(size_of::<WheelForces>() == 32);

impl Default for WheelForces {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_wheel_forces_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What an accelerometer and a gyro read. The axes are the vehicle's: x forward, y left, z up.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InertialReading {
    /// Set by kp_inertial_reading_init().
    pub size: Size<Self>,
    /// m/s^2: acceleration less gravity, as a mean over the last step.
    pub specific_force: Vec3,
    /// rad/s.
    pub angular_velocity: Vec3,
    /// rad/s^2, as a mean over the last step.
    pub angular_acceleration: Vec3,
}
const _: () = assert!(size_of::<InertialReading>() == 40);

impl Default for InertialReading {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_inertial_reading_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A tire model: Pacejka's Magic Formula, with the usual names of its coefficients and any scaling
/// factors multiplied in. "By load" means by (load - nominal) / nominal, and "by pressure"
/// likewise. Inputs are held within the limits from `min_pressure` to `max_camber`, of which 0
/// means none.
///
/// A coefficient has no unit, and applies to angles in rad. The defaults are the tire of the
/// default short form.
///
/// Unless `rbx1`, `rcx1`, `rby1` and `rcy1` are all given, combined slip follows the friction
/// ellipse: each force is its pure curve at the size of the whole slip, times its share of it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TireDef {
    /// Set by kp_tire_def_init().
    pub size: Size<Self>,
    /// KP_TIRE_LEFT or KP_TIRE_RIGHT.
    pub side: u32,
    /// The host's.
    pub tag: u64,
    /// N.
    pub nominal_load: f32,
    /// m, unloaded: scales the trail. A wheel has its own radius.
    pub radius: f32,
    /// m. For the host; a wheel has its own.
    pub width: f32,
    /// N/m, for wheels that give no `tire_rate`; or 0.
    pub vertical_stiffness: f32,
    /// m rolled, at nominal load, for 63% of a change of force. 0: rigid.
    pub relaxation_x: f32,
    /// m: the same, sideways.
    pub relaxation_y: f32,
    /// As a share of the load, at rest.
    pub rolling_resistance: f32,
    /// Longitudinal shape factor.
    pub pcx1: f32,
    /// Peak friction.
    pub pdx1: f32,
    /// Peak friction by load.
    pub pdx2: f32,
    /// Peak friction by camber squared.
    pub pdx3: f32,
    /// Curvature.
    pub pex1: f32,
    /// Curvature by load.
    pub pex2: f32,
    /// Curvature by load squared.
    pub pex3: f32,
    /// Curvature by the sign of the slip.
    pub pex4: f32,
    /// Slip stiffness over load.
    pub pkx1: f32,
    /// Slip stiffness by load.
    pub pkx2: f32,
    /// Exponent of slip stiffness by load.
    pub pkx3: f32,
    /// Shift of the slip.
    pub phx1: f32,
    /// Shift of the slip by load.
    pub phx2: f32,
    /// Shift of the force, over load.
    pub pvx1: f32,
    /// Shift of the force by load.
    pub pvx2: f32,
    /// Slope of the loss of Fx with side slip.
    pub rbx1: f32,
    /// That slope by slip ratio.
    pub rbx2: f32,
    /// Shape of that loss.
    pub rcx1: f32,
    /// Its curvature.
    pub rex1: f32,
    /// Its curvature by load.
    pub rex2: f32,
    /// Its shift.
    pub rhx1: f32,
    /// Lateral shape factor.
    pub pcy1: f32,
    /// Peak friction.
    pub pdy1: f32,
    /// Peak friction by load.
    pub pdy2: f32,
    /// Peak friction by camber squared.
    pub pdy3: f32,
    /// Curvature.
    pub pey1: f32,
    /// Curvature by load.
    pub pey2: f32,
    /// Curvature by the sign of the slip.
    pub pey3: f32,
    /// The same, by camber.
    pub pey4: f32,
    /// Largest cornering stiffness over nominal load. Negative: force opposes slip.
    pub pky1: f32,
    /// The load at which it is reached, over nominal load.
    pub pky2: f32,
    /// Cornering stiffness by camber.
    pub pky3: f32,
    /// Shift of the slip.
    pub phy1: f32,
    /// Shift of the slip by load.
    pub phy2: f32,
    /// Shift of the slip by camber.
    pub phy3: f32,
    /// Shift of the force, over load.
    pub pvy1: f32,
    /// Shift of the force by load.
    pub pvy2: f32,
    /// Shift of the force by camber.
    pub pvy3: f32,
    /// Shift of the force by camber and load.
    pub pvy4: f32,
    /// Slope of the loss of Fy with slip ratio.
    pub rby1: f32,
    /// That slope by side slip.
    pub rby2: f32,
    /// Shift of that side slip.
    pub rby3: f32,
    /// Shape of that loss.
    pub rcy1: f32,
    /// Its curvature.
    pub rey1: f32,
    /// Its curvature by load.
    pub rey2: f32,
    /// Its shift.
    pub rhy1: f32,
    /// Its shift by load.
    pub rhy2: f32,
    /// Side force caused by slip ratio.
    pub rvy1: f32,
    /// That force by load.
    pub rvy2: f32,
    /// That force by camber.
    pub rvy3: f32,
    /// That force by side slip.
    pub rvy4: f32,
    /// Its shape.
    pub rvy5: f32,
    /// Its slope.
    pub rvy6: f32,
    /// Slope of the pneumatic trail.
    pub qbz1: f32,
    /// That slope by load.
    pub qbz2: f32,
    /// That slope by load squared.
    pub qbz3: f32,
    /// Shape of the trail.
    pub qcz1: f32,
    /// Peak trail, over the radius.
    pub qdz1: f32,
    /// Peak trail by load.
    pub qdz2: f32,
    /// Curvature of the trail.
    pub qez1: f32,
    /// That curvature by load.
    pub qez2: f32,
    /// KP_TIRE_PAC2002 or KP_TIRE_MF6.
    pub formula: u32,
    /// N s/m, for wheels that give no `tire_damping`; or 0.
    pub vertical_damping: f32,
    /// m/s that `qsy3` and `qsy4` measure speed by. 0: 16.7.
    pub reference_speed: f32,
    /// The pressure at a wheel's `pressure` of 1, over the nominal. 0: 1.
    pub inflation: f32,
    /// As a share of the nominal. 0: a half, or `inflation` if less.
    pub min_pressure: f32,
    /// As a share of the nominal. 0: 1.5, or `inflation` if more.
    pub max_pressure: f32,
    /// N. Below it, forces are in proportion to the load.
    pub min_load: f32,
    /// N. More load gives no more force.
    pub max_load: f32,
    /// A ratio, not positive.
    pub min_slip_ratio: f32,
    /// A ratio, not negative.
    pub max_slip_ratio: f32,
    /// rad, not positive.
    pub min_slip_angle: f32,
    /// rad, not negative.
    pub max_slip_angle: f32,
    /// rad, not positive.
    pub min_camber: f32,
    /// rad, not negative.
    pub max_camber: f32,
    /// Vertical stiffness by pressure.
    pub pfz1: f32,
    /// Exponent of rolling resistance by pressure.
    pub qsy8: f32,
    /// Slip stiffness by pressure.
    pub ppx1: f32,
    /// Slip stiffness by pressure squared.
    pub ppx2: f32,
    /// Longitudinal friction by pressure.
    pub ppx3: f32,
    /// That friction by pressure squared.
    pub ppx4: f32,
    /// Largest cornering stiffness by pressure.
    pub ppy1: f32,
    /// The load at which it is reached, by pressure.
    pub ppy2: f32,
    /// Lateral friction by pressure.
    pub ppy3: f32,
    /// That friction by pressure squared.
    pub ppy4: f32,
    /// MF6: camber stiffness by pressure.
    pub ppy5: f32,
    /// Loss of trail by pressure.
    pub ppz1: f32,
    /// Torque from camber, by pressure.
    pub ppz2: f32,
    /// Adds to `rbx1`, by camber squared.
    pub rbx3: f32,
    /// Adds to `rby1`, by camber squared.
    pub rby4: f32,
    /// Lateral curvature by camber squared.
    pub pey5: f32,
    /// Shape of cornering stiffness against load. 0: 2.
    pub pky4: f32,
    /// Adds to `pky2`, by camber squared.
    pub pky5: f32,
    /// MF6: camber stiffness over load. Negative: thrust follows the lean.
    pub pky6: f32,
    /// MF6: camber stiffness by load.
    pub pky7: f32,
    /// Slope of the trail by camber.
    pub qbz4: f32,
    /// Slope of the trail by the size of camber.
    pub qbz5: f32,
    /// Slope of the residual torque.
    pub qbz9: f32,
    /// That slope by the slope of the side force.
    pub qbz10: f32,
    /// Peak trail by camber.
    pub qdz3: f32,
    /// Peak trail by camber squared.
    pub qdz4: f32,
    /// Peak residual torque, over load and radius.
    pub qdz6: f32,
    /// That peak by load.
    pub qdz7: f32,
    /// That peak by camber.
    pub qdz8: f32,
    /// That peak by camber and load.
    pub qdz9: f32,
    /// That peak by camber times its size.
    pub qdz10: f32,
    /// The same, by load.
    pub qdz11: f32,
    /// Curvature of the trail by load squared.
    pub qez3: f32,
    /// That curvature by the sign of the slip.
    pub qez4: f32,
    /// The same, by camber.
    pub qez5: f32,
    /// Shift of the trail's slip.
    pub qhz1: f32,
    /// That shift by load.
    pub qhz2: f32,
    /// That shift by camber.
    pub qhz3: f32,
    /// That shift by camber and load.
    pub qhz4: f32,
    /// Arm of Fx about z, over the radius.
    pub ssz1: f32,
    /// That arm by Fy over the nominal load.
    pub ssz2: f32,
    /// That arm by camber.
    pub ssz3: f32,
    /// That arm by camber and load.
    pub ssz4: f32,
    /// Adds to `rolling_resistance`, by Fx over the nominal load.
    pub qsy2: f32,
    /// The same by speed.
    pub qsy3: f32,
    /// The same by speed to the fourth power.
    pub qsy4: f32,
    /// The same by camber squared.
    pub qsy5: f32,
    /// The same by camber squared, times load over the nominal.
    pub qsy6: f32,
    /// Their sum is multiplied by load over the nominal, to this power.
    pub rolling_exponent: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<TireDef>() == 544);

impl Default for TireDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_tire_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A tire for people who have no tire data.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TireShortForm {
    /// Set by kp_tire_short_form_init().
    pub size: Size<Self>,
    /// Friction at the peak; no unit. Default 1.
    pub peak_grip: f32,
    /// Force per load, per unit of slip or radian. Default 20.
    pub stiffness: f32,
    /// Locked grip as a share of the peak, 0.3 to 1. Default 0.8.
    pub sliding_share: f32,
    /// N that it usually carries. Default 4000.
    pub nominal_load: f32,
    /// m. Default 0.3.
    pub radius: f32,
}
const _: () = assert!(size_of::<TireShortForm>() == 24);

impl Default for TireShortForm {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_tire_short_form_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A point on a tire's steady curves. Axes: x forward, y left, z up.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TireSample {
    /// Set by kp_tire_sample_init().
    pub size: Size<Self>,
    /// In: N.
    pub load: f32,
    /// In: a ratio, positive when driving and -1 when locked.
    pub slip_ratio: f32,
    /// In: rad, positive when the tire moves to its left.
    pub slip_angle: f32,
    /// In: rad about x, so positive when the top leans right.
    pub camber: f32,
    /// Out: N on the tire.
    pub force_x: f32,
    /// Out: N on the tire.
    pub force_y: f32,
    /// Out: N m about z.
    pub aligning_torque: f32,
    /// In: times its own, as on a wheel. 0: 1.
    pub pressure: f32,
    /// In: m/s. It changes only the rolling resistance.
    pub speed: f32,
    /// Out: as a share of the load.
    pub rolling_resistance: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<TireSample>() == 48);

impl Default for TireSample {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_tire_sample_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle's two tracks, and the differential that may steer them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TracksDef {
    /// Set by kp_tracks_def_init().
    pub size: Size<Self>,
    /// Entries of `left_wheels`; at least 1.
    pub left_count: u32,
    /// The wheels that the left belt passes under, in any order.
    pub left_wheels: [u32; 16],
    /// Entries of `right_wheels`; at least 1.
    pub right_count: u32,
    /// The same for the right belt.
    pub right_wheels: [u32; 16],
    /// N/m of a belt against what presses in between two wheels. Default 0, and at most: the
    /// `tire_rate` of the softer of them.
    pub stiffness: f32,
    /// m/s by which the steering differential makes the left belt faster than the right, at full
    /// steering to the right.
    pub steer_speed: f32,
    /// N that it can add to one belt and take from the other. Default 0: there is none.
    pub steer_force: f32,
}
const _: () = assert!(size_of::<TracksDef>() == 152);

impl Default for TracksDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_tracks_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A hitch between two vehicles. Its angles are 0 when the two are in line.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitchDef {
    /// Set by kp_hitch_def_init().
    pub size: Size<Self>,
    /// A KP_HITCH_ kind. Default ball.
    pub kind: u32,
    /// The one in front. It may be a trailer itself.
    pub tower: Vehicle,
    /// The one behind.
    pub trailer: Vehicle,
    /// m, in the frame of the tower's chassis.
    pub tower_anchor: Vec3,
    /// m, in the frame of the trailer's.
    pub trailer_anchor: Vec3,
    /// rad to either side, up to pi. Default 0: none.
    pub yaw_limit: f32,
    /// N, as a mean over 1/60 s. Default 0: never breaks.
    pub break_force: f32,
    /// N m, likewise.
    pub break_torque: f32,
    /// KP_HITCH_ flags.
    pub flags: u32,
    /// The host's.
    pub tag: u64,
}
const _: () = assert!(size_of::<HitchDef>() == 72);

impl Default for HitchDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_hitch_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle's fittings for towing and being towed. Points are in the chassis' frame.
///
/// Each ramp is a body of its own on a controlled hinge, and is destroyed with the vehicle.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TowingDef {
    /// Set by kp_towing_def_init().
    pub size: Size<Self>,
    /// The KP_HITCH_ kind that it is towed by. Default ball.
    pub kind: u32,
    /// m: where it tows from.
    pub hitch: Vec3,
    /// m: where it is towed by.
    pub coupler: Vec3,
    /// Up to KP_MAX_RAMPS, at the back. Default 0.
    pub ramp_count: u32,
    /// m: the middle of the edge from which their top faces lead.
    pub ramp_hinge: Vec3,
    /// m between their middles. Default 1.6.
    pub ramp_spacing: f32,
    /// m. Default 2.
    pub ramp_length: f32,
    /// m. Default 0.6.
    pub ramp_width: f32,
    /// kg each. Default 30.
    pub ramp_mass: f32,
    /// rad above level. Default 1.4.
    pub ramp_up_angle: f32,
    /// rad above level; the ground may stop them sooner. Default -0.4.
    pub ramp_down_angle: f32,
    /// rad/s. Default 0.288.
    pub ramp_speed: f32,
    /// rad within which they slow in proportion. Default 0.0575.
    pub ramp_slow_gap: f32,
    /// N m that each hinge gives at most. Default 600.
    pub ramp_torque: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<TowingDef>() == 88);

impl Default for TowingDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_towing_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle as a part of a rig.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TowingState {
    /// Set by kp_towing_state_init().
    pub size: Size<Self>,
    /// 1 if its ramps are down or on their way there, else 0.
    pub ramps_down: u32,
    /// Of its rig. Alone, that is itself.
    pub leader: Vehicle,
    /// The next vehicle on the way to the leader, or 0.
    pub tower: Vehicle,
    /// The vehicle on the newest hitch behind it, or 0.
    pub towed: Vehicle,
    /// The first joint on that way, or 0.
    pub hitch: Joint,
    /// The sensor of its chassis, which marks the ramps' lever; or 0.
    pub lever: Shape,
    /// 0 where it has none.
    pub ramps: [Body; 2],
    /// rad above level.
    pub ramp_angles: [f32; 2],
    /// rad by which the tower points to the left of it.
    pub hitch_angle: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<TowingState>() == 80);

impl Default for TowingState {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_towing_state_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// Something in a file that was skipped or mended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TruckWarning {
    /// Set by the library.
    pub size: Size<Self>,
    /// From 1.
    pub line: u32,
    /// One sentence in ASCII, ended by a zero byte.
    pub message: Text<184>,
}
const _: () = assert!(size_of::<TruckWarning>() == 192);

impl Default for TruckWarning {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_truck_warning_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// What a file holds, beside its model.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TruckInfo {
    /// Set by kp_truck_info_init().
    pub size: Size<Self>,
    /// 1 if it has an engine and driven wheels, else 0.
    pub drives: u32,
    /// How many are listed.
    pub warning_count: u32,
    /// How many more there were.
    pub unlisted_warnings: u32,
    /// How many configurations it names.
    pub variant_count: u32,
    /// Those of its `axles` block that are in use.
    pub axle_count: u32,
    /// Each ratio of its transfer case, up to the first 0, for kp_vehicle_set_transfer_ratio().
    pub transfer_ratios: [f32; 8],
    /// In UTF-8, ended by a zero byte.
    pub title: Text<128>,
}
const _: () = assert!(size_of::<TruckInfo>() == 184);

impl Default for TruckInfo {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_truck_info_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// A box of water. The face that points most nearly against gravity is its surface. A shape is in
/// it if its middle is within the sides and above the bottom. Of several, the highest counts.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterDef {
    /// Set by kp_water_def_init().
    pub size: Size<Self>,
    /// kg/m^3. Default 1000.
    pub density: f32,
    /// Of the middle of the box.
    pub pose: Pose,
    /// m. Default (50, 5, 50).
    pub half_extents: Vec3,
    /// m/s, in world axes.
    pub flow: Vec3,
    /// Multiplies all drag and damping in it. Default 1.
    pub drag: f32,
    /// 0.
    pub padding: u32,
    /// The host's, for its body and its shape.
    pub tag: u64,
}
const _: () = assert!(size_of::<WaterDef>() == 88);

impl Default for WaterDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_water_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// How one body, rigid or soft, behaves in water.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BuoyancyDef {
    /// Set by kp_buoyancy_def_init().
    pub size: Size<Self>,
    /// kg/m^3: its mass over the volume that it displaces when it is all under. Default 0: that of
    /// its shapes; but a vehicle floods, and so has at least 2000, and a character has 880.
    pub density: f32,
    /// Multiplies its drag and damping in water. Default 1.
    pub drag: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<BuoyancyDef>() == 16);

impl Default for BuoyancyDef {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_buoyancy_def_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// The water at a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterSample {
    /// Set by kp_water_sample_init().
    pub size: Size<Self>,
    /// m of the point under the surface.
    pub depth: f32,
    /// 0 if the point is dry. Then all else is 0.
    pub water: Body,
    /// Unit, of the surface.
    pub normal: Vec3,
    /// m/s.
    pub flow: Vec3,
}
const _: () = assert!(size_of::<WaterSample>() == 40);

impl Default for WaterSample {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_water_sample_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

/// How much of a body is under water.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Immersion {
    /// Set by kp_immersion_init().
    pub size: Size<Self>,
    /// Of its volume, from 0 to 1.
    pub share: f32,
    /// One that it is in, or 0. Then all else is 0.
    pub water: Body,
    /// m: the centre of buoyancy.
    pub center: Position,
    /// kg of water.
    pub displaced: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<Immersion>() == 48);

impl Default for Immersion {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { sys::kp_immersion_init(one_mut(&mut value), size_of::<Self>() as u32) };
        value
    }
}

owner! {
    /// Owns every object that has a handle.
    World, kp_world, kp_world_destroy
}

impl World {
    /// Puts wheels on a body that has none. `wheels` has `count` items, `stride` bytes apart. They
    /// act while the body is dynamic.
    pub fn vehicle_create<'a>(&mut self, chassis: Body, def: impl Into<Option<&'a VehicleDef>>, wheels: &[WheelDef]) -> Result<Vehicle> {
        let def = def.into();
        let count: u32 = count_of("wheels", wheels.len(), 1)?;
        let mut out = Vehicle::default();
        attempt(|error| unsafe { sys::kp_vehicle_create(self.0, chassis.0, def.map_or(null(), one), items(wheels), count, size_of::<WheelDef>() as u32, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Takes the wheels off. The chassis stays; destroy that instead to be rid of both.
    pub fn vehicle_destroy(&mut self, vehicle: Vehicle) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_destroy(self.0, vehicle.0, error) })?;
        Ok(())
    }

    /// Finds the vehicle whose chassis a body is, or 0.
    pub fn body_get_vehicle(&self, body: Body) -> Result<Vehicle> {
        let mut out = Vehicle::default();
        attempt(|error| unsafe { sys::kp_body_get_vehicle(self.0, body.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the settings.
    pub fn vehicle_get_def(&self, vehicle: Vehicle) -> Result<VehicleDef> {
        let mut out = VehicleDef::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_def(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the settings, also while driving.
    pub fn vehicle_set_def(&mut self, vehicle: Vehicle, def: &VehicleDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_def(self.0, vehicle.0, one(def), error) })?;
        Ok(())
    }

    /// Reads one wheel's settings.
    pub fn wheel_get_def(&self, vehicle: Vehicle, wheel: u32) -> Result<WheelDef> {
        let mut out = WheelDef::default();
        attempt(|error| unsafe { sys::kp_wheel_get_def(self.0, vehicle.0, wheel, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes one wheel's settings, also while driving.
    pub fn wheel_set_def(&mut self, vehicle: Vehicle, wheel: u32, def: &WheelDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_wheel_set_def(self.0, vehicle.0, wheel, one(def), error) })?;
        Ok(())
    }

    /// Sets the driver's input. A change wakes the vehicle.
    pub fn vehicle_set_input(&mut self, vehicle: Vehicle, input: &VehicleInput) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_input(self.0, vehicle.0, one(input), error) })?;
        Ok(())
    }

    /// Sets the input of `count` vehicles from `inputs`, whose items are `stride` bytes apart.
    pub fn vehicles_set_inputs(&mut self, vehicles: &[Vehicle], inputs: &[VehicleInput]) -> Result<()> {
        let count: u32 = count_of("vehicles", vehicles.len(), 1)?;
        check_length("inputs", inputs.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_vehicles_set_inputs(self.0, items(vehicles), count, items(inputs), size_of::<VehicleInput>() as u32, error) })?;
        Ok(())
    }

    /// Sets one wheel's torques and angle. A change wakes the vehicle.
    pub fn wheel_set_control(&mut self, vehicle: Vehicle, wheel: u32, control: &WheelControl) -> Result<()> {
        attempt(|error| unsafe { sys::kp_wheel_set_control(self.0, vehicle.0, wheel, one(control), error) })?;
        Ok(())
    }

    /// Sets the controls of all wheels of `count` vehicles, in order. `controls` has
    /// `control_count` items, `stride` bytes apart: one for each wheel.
    pub fn vehicles_set_controls(&mut self, vehicles: &[Vehicle], controls: &[WheelControl]) -> Result<()> {
        let count: u32 = count_of("vehicles", vehicles.len(), 1)?;
        let control_count: u32 = count_of("controls", controls.len(), 1)?;
        attempt(|error| unsafe { sys::kp_vehicles_set_controls(self.0, items(vehicles), count, items(controls), control_count, size_of::<WheelControl>() as u32, error) })?;
        Ok(())
    }

    /// Sets the chassis moving forward at `speed` m/s, without turning, and its wheels rolling. The
    /// rest of its rig, such as a trailer, gets that speed too.
    pub fn vehicle_set_speed(&mut self, vehicle: Vehicle, speed: f32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_speed(self.0, vehicle.0, speed, error) })?;
        Ok(())
    }

    /// Puts a vehicle's chassis at `pose`, and with it its parts, its whole rig (see trailer.h) and
    /// whatever rides on that. Their velocities turn with them. Fails if the rig is joined to a
    /// body that is not dynamic.
    pub fn vehicle_teleport(&mut self, vehicle: Vehicle, pose: &Pose) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_teleport(self.0, vehicle.0, one(pose), error) })?;
        Ok(())
    }

    /// Stands a vehicle on its wheels, at rest, square to the ground that it lies on and facing the
    /// way it faced. In the air, it is levelled against gravity. Its parts and trailers come with
    /// it, and it fails as kp_vehicle_teleport() does.
    pub fn vehicle_set_upright(&mut self, vehicle: Vehicle) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_upright(self.0, vehicle.0, error) })?;
        Ok(())
    }

    /// Sets one wheel's spin, in rad/s.
    pub fn wheel_set_spin(&mut self, vehicle: Vehicle, wheel: u32, spin: f32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_wheel_set_spin(self.0, vehicle.0, wheel, spin, error) })?;
        Ok(())
    }

    /// Reads the vehicle.
    pub fn vehicle_get_state(&self, vehicle: Vehicle) -> Result<VehicleState> {
        let mut out = VehicleState::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_state(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads one wheel.
    pub fn wheel_get_state(&self, vehicle: Vehicle, wheel: u32) -> Result<WheelState> {
        let mut out = WheelState::default();
        attempt(|error| unsafe { sys::kp_wheel_get_state(self.0, vehicle.0, wheel, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Lists all wheels of `count` vehicles, in order.
    pub fn vehicles_get_wheel_states(&self, vehicles: &[Vehicle]) -> Result<Vec<WheelState>> {
        let count: u32 = count_of("vehicles", vehicles.len(), 1)?;
        let mut out = vec![WheelState::default(); FIRST_ROOM];
        let mut wheel_count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_vehicles_get_wheel_states(self.0, items(vehicles), count, items_mut(&mut out), room_in(&out), size_of::<WheelState>() as u32, &mut wheel_count, error) }) {
            let room = more_room(error, out.len(), &[wheel_count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, wheel_count as usize))
    }

    /// Lists the poses of a vehicle's wheels for drawing, as kp_bodies_interpolate_poses() does.
    /// They follow the chassis, with their spin and compression at that time and their present
    /// steering.
    pub fn vehicle_interpolate_wheels(&self, vehicle: Vehicle, share: f32) -> Result<Vec<Pose>> {
        let mut out = vec![Pose::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_vehicle_interpolate_wheels(self.0, vehicle.0, share, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Lets a wheel come off, as a new body with one cylinder that keeps the wheel's velocity and
    /// spin. It takes the wheel's unsprung mass from the chassis.
    pub fn wheel_release(&mut self, vehicle: Vehicle, wheel: u32) -> Result<Body> {
        let mut out = Body::default();
        attempt(|error| unsafe { sys::kp_wheel_release(self.0, vehicle.0, wheel, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Puts a released wheel back on, rolling with the chassis, which gets back the mass that it
    /// lost. The body that the wheel became stays until the host destroys it.
    pub fn wheel_attach(&mut self, vehicle: Vehicle, wheel: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_wheel_attach(self.0, vehicle.0, wheel, error) })?;
        Ok(())
    }

    /// Reads the driver's input as it was last set, clamped to its range.
    pub fn vehicle_get_input(&self, vehicle: Vehicle) -> Result<VehicleInput> {
        let mut out = VehicleInput::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_input(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads one wheel's torques and angle as they were last set.
    pub fn wheel_get_control(&self, vehicle: Vehicle, wheel: u32) -> Result<WheelControl> {
        let mut out = WheelControl::default();
        attempt(|error| unsafe { sys::kp_wheel_get_control(self.0, vehicle.0, wheel, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Lists all vehicles, by their index. Trailers, and those of soft bodies, are among them.
    pub fn get_vehicles(&self) -> Result<Vec<Vehicle>> {
        let mut out = vec![Vehicle::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_get_vehicles(self.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Makes an arcade chassis of a body that is not yet a vehicle. It takes the calls of any
    /// vehicle but those for wheels and drivelines, and steers by the arcade curve. Of
    /// `vehicle_def`, the axes, the drag and the tag count.
    pub fn arcade_create<'a>(&mut self, chassis: Body, vehicle_def: impl Into<Option<&'a VehicleDef>>, def: impl Into<Option<&'a ArcadeDef>>) -> Result<Vehicle> {
        let vehicle_def = vehicle_def.into();
        let def = def.into();
        let mut out = Vehicle::default();
        attempt(|error| unsafe { sys::kp_arcade_create(self.0, chassis.0, vehicle_def.map_or(null(), one), def.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the forces. Like the call below, it fails with KP_ERROR_INVALID on a wheeled vehicle.
    pub fn arcade_get_def(&self, vehicle: Vehicle) -> Result<ArcadeDef> {
        let mut out = ArcadeDef::default();
        attempt(|error| unsafe { sys::kp_arcade_get_def(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the forces, also while driving.
    pub fn arcade_set_def(&mut self, vehicle: Vehicle, def: &ArcadeDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_arcade_set_def(self.0, vehicle.0, one(def), error) })?;
        Ok(())
    }

    /// Gives a vehicle a driveline, or changes the one it has, also while driving. A null `def`
    /// takes it out. `axles` has `axle_count` items, `stride` bytes apart. With no axles, the
    /// wheels that are marked as driven share the torque equally; with any, only wheels on axles
    /// are driven. To keep the axles that it has, read them with kp_vehicle_get_axle() and pass
    /// them again. Its motors stay, so their axles must; they go when the driveline is taken out.
    pub fn vehicle_set_driveline<'a>(&mut self, vehicle: Vehicle, def: impl Into<Option<&'a DrivelineDef>>, axles: &[AxleDef]) -> Result<()> {
        let def = def.into();
        let axle_count: u32 = count_of("axles", axles.len(), 1)?;
        attempt(|error| unsafe { sys::kp_vehicle_set_driveline(self.0, vehicle.0, def.map_or(null(), one), items(axles), axle_count, size_of::<AxleDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads the source's settings. Like the calls below, it fails with KP_ERROR_INVALID if the
    /// vehicle has no driveline.
    pub fn vehicle_get_driveline(&self, vehicle: Vehicle) -> Result<DrivelineDef> {
        let mut out = DrivelineDef::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_driveline(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the gear, the engine and the torque.
    pub fn vehicle_get_driveline_state(&self, vehicle: Vehicle) -> Result<DrivelineState> {
        let mut out = DrivelineState::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_driveline_state(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads one axle, with the kinds that are selected now.
    pub fn vehicle_get_axle(&self, vehicle: Vehicle, axle: u32) -> Result<AxleDef> {
        let mut out = AxleDef::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_axle(self.0, vehicle.0, axle, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes one axle, also while driving.
    pub fn vehicle_set_axle(&mut self, vehicle: Vehicle, axle: u32, def: &AxleDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_axle(self.0, vehicle.0, axle, one(def), error) })?;
        Ok(())
    }

    /// Moves the differential of an axle, or of KP_ALL_AXLES, on to the next kind in its list.
    pub fn vehicle_cycle_differential(&mut self, vehicle: Vehicle, axle: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_cycle_differential(self.0, vehicle.0, axle, error) })?;
        Ok(())
    }

    /// The same for the centre differential between an axle and those after it.
    pub fn vehicle_cycle_center_differential(&mut self, vehicle: Vehicle, axle: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_cycle_center_differential(self.0, vehicle.0, axle, error) })?;
        Ok(())
    }

    /// Changes to a gear: -1 reverse, 0 neutral, 1 first. An automatic stays in neutral until it is
    /// given another gear, and from any other goes on shifting by itself.
    pub fn vehicle_set_gear(&mut self, vehicle: Vehicle, gear: i32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_gear(self.0, vehicle.0, gear, error) })?;
        Ok(())
    }

    /// Changes up by `steps` gears, or down if that is negative, stopping at top gear and reverse.
    pub fn vehicle_shift(&mut self, vehicle: Vehicle, steps: i32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_shift(self.0, vehicle.0, steps, error) })?;
        Ok(())
    }

    /// Changes an engine's `transfer_ratio` at once, as the lever of a low range does.
    pub fn vehicle_set_transfer_ratio(&mut self, vehicle: Vehicle, ratio: f32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_transfer_ratio(self.0, vehicle.0, ratio, error) })?;
        Ok(())
    }

    /// Starts an engine that has stalled, at its idle speed. One that runs is left as it is.
    pub fn vehicle_start_engine(&mut self, vehicle: Vehicle) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_start_engine(self.0, vehicle.0, error) })?;
        Ok(())
    }

    /// Creates a KP_PRESET_'s chassis and vehicle at `pose`. To be rid of both, destroy the
    /// chassis. The semi's trailer is another vehicle; kp_vehicle_get_towing_state() names it.
    pub fn preset_spawn<'a>(&mut self, preset: u32, pose: impl Into<Option<&'a Pose>>) -> Result<Vehicle> {
        let pose = pose.into();
        let mut out = Vehicle::default();
        attempt(|error| unsafe { sys::kp_preset_spawn(self.0, preset, pose.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// The blueprint of a rigid vehicle as it is set up now. It leaves out its motion, input, tags
    /// and joints, and the materials of a mesh's slots. A damaged vehicle is described as if
    /// repaired.
    pub fn blueprint_from_vehicle(&self, vehicle: Vehicle) -> Result<Blueprint> {
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_blueprint_from_vehicle(self.0, vehicle.0, None, null_mut(), &mut out, error) })?;
        Ok(Blueprint(out))
    }

    /// Creates a dynamic chassis and its vehicle at `pose`.
    ///
    /// Vehicles made from blueprints or presets share equal tires and materials, which stay in the
    /// world. While several have one, it cannot be changed by mistake: call kp_vehicle_unshare() to
    /// tune one vehicle, or give it a tag of your own to tune them all. Later vehicles then no
    /// longer take it.
    pub fn blueprint_spawn<'a>(&mut self, blueprint: &Blueprint, pose: impl Into<Option<&'a Pose>>) -> Result<Vehicle> {
        let pose = pose.into();
        let mut out = Vehicle::default();
        attempt(|error| unsafe { sys::kp_blueprint_spawn(self.0, blueprint.0, pose.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Gives a rigid vehicle its own copy of each tire and material that spawned vehicles share, so
    /// that changing those changes no other vehicle. Read its wheels and shapes again for the new
    /// handles. The copies are the host's, to destroy once the vehicle is gone.
    pub fn vehicle_unshare(&mut self, vehicle: Vehicle) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_unshare(self.0, vehicle.0, error) })?;
        Ok(())
    }

    /// Creates a body without shapes.
    pub fn body_create<'a>(&mut self, def: impl Into<Option<&'a BodyDef>>) -> Result<Body> {
        let def = def.into();
        let mut out = Body::default();
        attempt(|error| unsafe { sys::kp_body_create(self.0, def.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Destroys the body with its shapes, joints, vehicle and parts, and wakes what was near it.
    /// Fails with KP_ERROR_IN_USE for the body of a part.
    pub fn body_destroy(&mut self, body: Body) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_destroy(self.0, body.0, error) })?;
        Ok(())
    }

    /// Reads the settings, with the pose and velocity of now. If the body was given its mass by
    /// kp_body_set_mass(), as a preset is, `mass` is that of now too.
    pub fn body_get_def(&self, body: Body) -> Result<BodyDef> {
        let mut out = BodyDef::default();
        attempt(|error| unsafe { sys::kp_body_get_def(self.0, body.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes any of the settings, the type included. A new `mass` above 0 scales the inertia with
    /// it, and leaves the centre of mass where it is.
    pub fn body_set_def(&mut self, body: Body, def: &BodyDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_set_def(self.0, body.0, one(def), error) })?;
        Ok(())
    }

    /// Reads the motion.
    pub fn body_get_state(&self, body: Body) -> Result<BodyState> {
        let mut out = BodyState::default();
        attempt(|error| unsafe { sys::kp_body_get_state(self.0, body.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the poses of `count` bodies into `out`.
    pub fn bodies_get_poses(&self, bodies: &[Body], out: &mut [Pose]) -> Result<()> {
        let count: u32 = count_of("bodies", bodies.len(), 1)?;
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_bodies_get_poses(self.0, items(bodies), count, items_mut(out), error) })?;
        Ok(())
    }

    /// Reads the motion of `count` bodies into `out`, whose items are `stride` bytes apart.
    pub fn bodies_get_states(&self, bodies: &[Body], out: &mut [BodyState]) -> Result<()> {
        let count: u32 = count_of("bodies", bodies.len(), 1)?;
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_bodies_get_states(self.0, items(bodies), count, items_mut(out), size_of::<BodyState>() as u32, error) })?;
        Ok(())
    }

    /// Poses for drawing, `share` of the way through the last step: 0 is where it began and 1 is
    /// now. A body that has been made, teleported or loaded since is where it is now.
    pub fn bodies_interpolate_poses(&self, bodies: &[Body], share: f32, out: &mut [Pose]) -> Result<()> {
        let count: u32 = count_of("bodies", bodies.len(), 1)?;
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_bodies_interpolate_poses(self.0, items(bodies), count, share, items_mut(out), error) })?;
        Ok(())
    }

    /// Teleports the body. Its velocity stays as it is.
    pub fn body_set_pose(&mut self, body: Body, pose: &Pose) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_set_pose(self.0, body.0, one(pose), error) })?;
        Ok(())
    }

    /// Sets the velocity of a body that is not static. A null part stays as it is.
    pub fn body_set_velocity<'a>(&mut self, body: Body, linear: impl Into<Option<&'a Vec3>>, angular: impl Into<Option<&'a Vec3>>) -> Result<()> {
        let linear = linear.into();
        let angular = angular.into();
        attempt(|error| unsafe { sys::kp_body_set_velocity(self.0, body.0, linear.map_or(null(), one), angular.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Gives a kinematic body the velocity that takes it to `target` in `dt` seconds.
    pub fn body_move_to(&mut self, body: Body, target: &Pose, dt: f64) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_move_to(self.0, body.0, one(target), dt, error) })?;
        Ok(())
    }

    /// Reads the mass.
    pub fn body_get_mass(&self, body: Body) -> Result<Mass> {
        let mut out = Mass::default();
        attempt(|error| unsafe { sys::kp_body_get_mass(self.0, body.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Sets the mass, whatever shapes the body has or gets. Null returns to the shapes' mass.
    pub fn body_set_mass<'a>(&mut self, body: Body, mass: impl Into<Option<&'a Mass>>) -> Result<()> {
        let mass = mass.into();
        attempt(|error| unsafe { sys::kp_body_set_mass(self.0, body.0, mass.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Pushes a dynamic body throughout the next step, in N, at `point` or, if that is null, at its
    /// centre of mass. Like the three calls below, it wakes the body, and other types ignore it.
    pub fn body_apply_force<'a>(&mut self, body: Body, force: &Vec3, point: impl Into<Option<&'a Position>>) -> Result<()> {
        let point = point.into();
        attempt(|error| unsafe { sys::kp_body_apply_force(self.0, body.0, one(force), point.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Turns a dynamic body throughout the next step, in N m.
    pub fn body_apply_torque(&mut self, body: Body, torque: &Vec3) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_apply_torque(self.0, body.0, one(torque), error) })?;
        Ok(())
    }

    /// Changes a dynamic body's momentum at once, in N s, at `point` or, if that is null, at its
    /// centre of mass.
    pub fn body_apply_impulse<'a>(&mut self, body: Body, impulse: &Vec3, point: impl Into<Option<&'a Position>>) -> Result<()> {
        let point = point.into();
        attempt(|error| unsafe { sys::kp_body_apply_impulse(self.0, body.0, one(impulse), point.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Changes a dynamic body's angular momentum at once, in N m s.
    pub fn body_apply_angular_impulse(&mut self, body: Body, impulse: &Vec3) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_apply_angular_impulse(self.0, body.0, one(impulse), error) })?;
        Ok(())
    }

    /// Wakes the body, and all that fell asleep with it.
    pub fn body_wake(&mut self, body: Body) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_wake(self.0, body.0, error) })?;
        Ok(())
    }

    /// Reads the velocity, in m/s, of the point of a body that is now at `point`. For a soft body's
    /// stand-in, it is that of the rigid motion that fits best.
    pub fn body_get_point_velocity(&self, body: Body, point: &Position) -> Result<Vec3> {
        let mut out = Vec3::default();
        attempt(|error| unsafe { sys::kp_body_get_point_velocity(self.0, body.0, one(point), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// With `ignored` 1, two bodies of any type pass through each other, wheels and nodes included,
    /// until either is destroyed. With 0 they collide again as soon as they do not overlap. Queries
    /// and sensors still find both.
    pub fn body_set_ignored(&mut self, body: Body, other: Body, ignored: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_set_ignored(self.0, body.0, other.0, ignored, error) })?;
        Ok(())
    }

    /// Lists the bodies that kp_body_set_ignored() has a body pass through.
    pub fn body_get_ignored(&self, body: Body) -> Result<Vec<Body>> {
        let mut out = vec![Body::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_body_get_ignored(self.0, body.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Lists all bodies, by their index (a handle's low 24 bits). Those of parts and ramps, and the
    /// stand-ins of soft bodies, are among them.
    pub fn get_bodies(&self) -> Result<Vec<Body>> {
        let mut out = vec![Body::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_get_bodies(self.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Stops a dynamic body and all dynamic bodies that are joined to it, and puts them to sleep
    /// where they are. Whatever wakes a sleeper wakes them. Fails if the world or one of them may
    /// not sleep.
    pub fn body_sleep(&mut self, body: Body) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_sleep(self.0, body.0, error) })?;
        Ok(())
    }

    /// With 0, takes a body out of play, with its whole rig: all dynamic bodies that are joined to
    /// it. They keep their handles, poses and velocities, and can be changed and teleported; but
    /// they do not move, take no forces, and nothing meets, finds or draws them. With 1 they are
    /// back, and awake.
    pub fn body_set_enabled(&mut self, body: Body, enabled: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_set_enabled(self.0, body.0, enabled, error) })?;
        Ok(())
    }

    /// Moves the camera on by `dt` seconds, and gives its view of the vehicle. Pass the `share`
    /// that the vehicle is drawn at (see kp_bodies_interpolate_poses()), or 1 for where it is now.
    pub fn camera_update(&self, vehicle: Vehicle, camera: &mut Camera, dt: f64, share: f32) -> Result<CameraView> {
        let mut out = CameraView::default();
        attempt(|error| unsafe { sys::kp_camera_update(self.0, vehicle.0, one_mut(camera), dt, share, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Creates a character with its feet at `position`, or at the origin if that is null. It stands
    /// against the world's gravity, or along Y if there is none.
    pub fn character_create<'a>(&mut self, def: impl Into<Option<&'a CharacterDef>>, position: impl Into<Option<&'a Position>>) -> Result<Body> {
        let def = def.into();
        let position = position.into();
        let mut out = Body::default();
        attempt(|error| unsafe { sys::kp_character_create(self.0, def.map_or(null(), one), position.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the settings.
    pub fn character_get_def(&self, character: Body) -> Result<CharacterDef> {
        let mut out = CharacterDef::default();
        attempt(|error| unsafe { sys::kp_character_get_def(self.0, character.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes any of the settings. Its feet stay where they are.
    pub fn character_set_def(&mut self, character: Body, def: &CharacterDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_character_set_def(self.0, character.0, one(def), error) })?;
        Ok(())
    }

    /// Sets what it is to do.
    pub fn character_set_input(&mut self, character: Body, input: &CharacterInput) -> Result<()> {
        attempt(|error| unsafe { sys::kp_character_set_input(self.0, character.0, one(input), error) })?;
        Ok(())
    }

    /// Reads that.
    pub fn character_get_input(&self, character: Body) -> Result<CharacterInput> {
        let mut out = CharacterInput::default();
        attempt(|error| unsafe { sys::kp_character_get_input(self.0, character.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads its motion and its ground.
    pub fn character_get_state(&self, character: Body) -> Result<CharacterState> {
        let mut out = CharacterState::default();
        attempt(|error| unsafe { sys::kp_character_get_state(self.0, character.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Creates a material.
    pub fn material_create<'a>(&mut self, def: impl Into<Option<&'a MaterialDef>>) -> Result<Material> {
        let def = def.into();
        let mut out = Material::default();
        attempt(|error| unsafe { sys::kp_material_create(self.0, def.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Destroys a material. Fails with KP_ERROR_IN_USE while a shape has it.
    pub fn material_destroy(&mut self, material: Material) -> Result<()> {
        attempt(|error| unsafe { sys::kp_material_destroy(self.0, material.0, error) })?;
        Ok(())
    }

    /// Reads the settings.
    pub fn material_get_def(&self, material: Material) -> Result<MaterialDef> {
        let mut out = MaterialDef::default();
        attempt(|error| unsafe { sys::kp_material_get_def(self.0, material.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the settings, and wakes what is near shapes that have the material. Fails with
    /// KP_ERROR_IN_USE for one that several spawned vehicles share: see kp_vehicle_unshare().
    pub fn material_set_def(&mut self, material: Material, def: &MaterialDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_material_set_def(self.0, material.0, one(def), error) })?;
        Ok(())
    }

    /// Adds a shape to a body. `geometry` is the hull, mesh or height field, and null for the other
    /// kinds; the shape keeps its own reference. `out` may be null.
    ///
    /// A body that is not static has at most 4096 shapes. A plane, a height field or a mesh that is
    /// not closed has no mass. Planes and height fields do not meet each other.
    pub fn shape_create<'a>(&mut self, body: Body, def: impl Into<Option<&'a ShapeDef>>, geometry: impl Into<Option<&'a Geometry>>) -> Result<Shape> {
        let def = def.into();
        let geometry = geometry.into();
        let mut out = Shape::default();
        attempt(|error| unsafe { sys::kp_shape_create(self.0, body.0, def.map_or(null(), one), geometry.map_or(null_mut(), |object| object.0), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Takes the shape off its body, and wakes what was near.
    pub fn shape_destroy(&mut self, shape: Shape) -> Result<()> {
        attempt(|error| unsafe { sys::kp_shape_destroy(self.0, shape.0, error) })?;
        Ok(())
    }

    /// Reads the settings.
    pub fn shape_get_def(&self, shape: Shape) -> Result<ShapeDef> {
        let mut out = ShapeDef::default();
        attempt(|error| unsafe { sys::kp_shape_get_def(self.0, shape.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes any of the settings but the kind.
    pub fn shape_set_def(&mut self, shape: Shape, def: &ShapeDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_shape_set_def(self.0, shape.0, one(def), error) })?;
        Ok(())
    }

    /// Gives the first `count` material slots of a mesh or height field their materials; up to 32.
    pub fn shape_set_materials(&mut self, shape: Shape, materials: &[Material]) -> Result<()> {
        let count: u32 = count_of("materials", materials.len(), 1)?;
        attempt(|error| unsafe { sys::kp_shape_set_materials(self.0, shape.0, items(materials), count, error) })?;
        Ok(())
    }

    /// Finds the body that a shape belongs to.
    pub fn shape_get_body(&self, shape: Shape) -> Result<Body> {
        let mut out = Body::default();
        attempt(|error| unsafe { sys::kp_shape_get_body(self.0, shape.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Lists a body's shapes, newest first.
    pub fn body_get_shapes(&self, body: Body) -> Result<Vec<Shape>> {
        let mut out = vec![Shape::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_body_get_shapes(self.0, body.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Lists the materials that kp_shape_set_materials() gave to a shape's slots.
    pub fn shape_get_materials(&self, shape: Shape) -> Result<Vec<Material>> {
        let mut out = vec![Material::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_shape_get_materials(self.0, shape.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Finds a shape's hull, mesh or height field, which other shapes can then be made from. It is
    /// the shape's reference, which an edit of the field gives up: do not release it. It is null
    /// for the other kinds, and for the dented hull that a loose part is given.
    pub fn shape_get_geometry(&self, shape: Shape) -> Result<Option<Borrowed<'_, Geometry>>> {
        let mut out = null();
        attempt(|error| unsafe { sys::kp_shape_get_geometry(self.0, shape.0, &mut out, error) })?;
        Ok((!out.is_null()).then(|| Borrowed::new(Geometry(out as *mut _))))
    }

    /// Lists all materials but the default, by their index.
    pub fn get_materials(&self) -> Result<Vec<Material>> {
        let mut out = vec![Material::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_get_materials(self.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Puts shapes under collision flags. `model` has `model_count` shapes, or is null: either all
    /// hulls, or all primitives, and at most 4096. No shape may be a sensor, or belong to another
    /// collider.
    ///
    /// A shape that is later destroyed leaves the collider, which goes with the last of them.
    pub fn collider_create<'a>(&mut self, def: impl Into<Option<&'a ColliderDef>>, model: &[Shape]) -> Result<Collider> {
        let def = def.into();
        let model_count: u32 = count_of("model", model.len(), 1)?;
        let mut out = Collider::default();
        attempt(|error| unsafe { sys::kp_collider_create(self.0, def.map_or(null(), one), items(model), model_count, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Destroys the collider with its shapes.
    pub fn collider_destroy(&mut self, collider: Collider) -> Result<()> {
        attempt(|error| unsafe { sys::kp_collider_destroy(self.0, collider.0, error) })?;
        Ok(())
    }

    /// Reads the settings.
    pub fn collider_get_def(&self, collider: Collider) -> Result<ColliderDef> {
        let mut out = ColliderDef::default();
        attempt(|error| unsafe { sys::kp_collider_get_def(self.0, collider.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the flags. Queries follow at once; contacts and sleeping bodies at the next step.
    pub fn collider_set_flags(&mut self, collider: Collider, flags: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_collider_set_flags(self.0, collider.0, flags, error) })?;
        Ok(())
    }

    /// kp_collision_resolve() for a collider as it is now.
    pub fn collider_resolve(&self, collider: Collider, question: u32) -> Result<Resolution> {
        let mut out = Resolution::default();
        attempt(|error| unsafe { sys::kp_collider_resolve(self.0, collider.0, question, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Finds the collider that a shape belongs to, or 0.
    pub fn shape_get_collider(&self, shape: Shape) -> Result<Collider> {
        let mut out = Collider::default();
        attempt(|error| unsafe { sys::kp_shape_get_collider(self.0, shape.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Lists the points at which the last step left a rigid body touching others: those that carry
    /// load, or are within 1 mm. It may be of any type, and asleep; its shapes need no flag. What
    /// wheels touch is in kp_wheel_state, and what soft bodies touch is not listed.
    pub fn body_get_contacts(&self, body: Body) -> Result<Vec<Contact>> {
        let mut out = vec![Contact::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_body_get_contacts(self.0, body.0, items_mut(&mut out), room_in(&out), size_of::<Contact>() as u32, &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Asks each step to compute a vehicle's cues, or changes their settings. Null stops them.
    pub fn vehicle_set_cues<'a>(&mut self, vehicle: Vehicle, def: impl Into<Option<&'a CuesDef>>) -> Result<()> {
        let def = def.into();
        attempt(|error| unsafe { sys::kp_vehicle_set_cues(self.0, vehicle.0, def.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Reads the settings. Fails with KP_ERROR_INVALID if cues were not asked for.
    pub fn vehicle_get_cues(&self, vehicle: Vehicle) -> Result<CuesDef> {
        let mut out = CuesDef::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_cues(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the cues. If they were not asked for, all but the lights read as 0.
    pub fn vehicle_get_cues_state(&self, vehicle: Vehicle) -> Result<CuesState> {
        let mut out = CuesState::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_cues_state(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Switches the head lights on with 1 and off with 0. They start off.
    pub fn vehicle_set_head_lights(&mut self, vehicle: Vehicle, on: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_head_lights(self.0, vehicle.0, on, error) })?;
        Ok(())
    }

    /// Says with 1 that someone is at the wheel, as at first, and with 0 that nobody is. Only the
    /// engine's shake depends on it.
    pub fn vehicle_set_occupied(&mut self, vehicle: Vehicle, occupied: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_occupied(self.0, vehicle.0, occupied, error) })?;
        Ok(())
    }

    /// Reads whether someone is at the wheel, as 1 or 0.
    pub fn vehicle_get_occupied(&self, vehicle: Vehicle) -> Result<u32> {
        let mut out = u32::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_occupied(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the world's settings, also for parts that already swing. Null means the defaults.
    pub fn set_damage<'a>(&mut self, def: impl Into<Option<&'a DamageDef>>) -> Result<()> {
        let def = def.into();
        attempt(|error| unsafe { sys::kp_world_set_damage(self.0, def.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Reads the world's settings.
    pub fn get_damage(&self) -> Result<DamageDef> {
        let mut out = DamageDef::default();
        attempt(|error| unsafe { sys::kp_world_get_damage(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Gives a body a dent field, or changes the one that it has, keeping its dents. A null `def`
    /// means the defaults. The items of `zones` are `stride` bytes apart.
    pub fn body_set_dent_field<'a>(&mut self, body: Body, def: impl Into<Option<&'a DentFieldDef>>, zones: &[DentZone]) -> Result<()> {
        let def = def.into();
        let count: u32 = count_of("zones", zones.len(), 1)?;
        attempt(|error| unsafe { sys::kp_body_set_dent_field(self.0, body.0, def.map_or(null(), one), items(zones), count, size_of::<DentZone>() as u32, error) })?;
        Ok(())
    }

    /// Reads the field's settings. This and the other calls on an owner fail with KP_ERROR_INVALID
    /// for a body that has no dent field.
    pub fn body_get_dent_field(&self, body: Body) -> Result<DentFieldDef> {
        let mut out = DentFieldDef::default();
        attempt(|error| unsafe { sys::kp_body_get_dent_field(self.0, body.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads one of the field's zones.
    pub fn body_get_dent_zone(&self, body: Body, index: u32) -> Result<DentZone> {
        let mut out = DentZone::default();
        attempt(|error| unsafe { sys::kp_body_get_dent_zone(self.0, body.0, index, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Pushes `point` in by `displacement`, in m in the body's frame, and its surroundings by less,
    /// out to `radius` m; 0 means the field's. Zones and limits apply. Parts answer in the next
    /// step.
    pub fn body_add_dent(&mut self, body: Body, point: &Vec3, displacement: &Vec3, radius: f32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_add_dent(self.0, body.0, one(point), one(displacement), radius, error) })?;
        Ok(())
    }

    /// Reads how far a point of the body's frame is displaced, in m.
    pub fn body_get_dent_depth(&self, body: Body, point: &Vec3) -> Result<f32> {
        let mut out = f32::default();
        attempt(|error| unsafe { sys::kp_body_get_dent_depth(self.0, body.0, one(point), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Displaces `count` undented vertices, in m in the body's frame, into `out`, which may be the
    /// same array. In both, vertices are `stride` bytes apart, and what lies between them is left
    /// alone.
    pub fn body_crumple(&self, body: Body, vertices: &[Vec3], out: &mut [Vec3]) -> Result<()> {
        let count: u32 = count_of("vertices", vertices.len(), 1)?;
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_body_crumple(self.0, body.0, items(vertices), count, size_of::<Vec3>() as u32, items_mut(out), error) })?;
        Ok(())
    }

    /// The same with a unit normal for each vertex, which goes into `out_normals` turned as the
    /// surface is. In `normals` and `out_normals`, which may be the same, they are `normal_stride`
    /// bytes apart.
    pub fn body_crumple_with_normals(&self, body: Body, vertices: &[Vec3], normals: &[Vec3], out: &mut [Vec3], out_normals: &mut [Vec3]) -> Result<()> {
        let count: u32 = count_of("vertices", vertices.len(), 1)?;
        check_length("normals", normals.len(), i128::from(count), false)?;
        check_length("out", out.len(), i128::from(count), false)?;
        check_length("out_normals", out_normals.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_body_crumple_with_normals(self.0, body.0, items(vertices), items(normals), count, size_of::<Vec3>() as u32, size_of::<Vec3>() as u32, items_mut(out), items_mut(out_normals), error) })?;
        Ok(())
    }

    /// Writes the dents as KP_DENT_NUMBERS floats, from which the shader function in the manual
    /// gives the shape that kp_body_crumple() does. They change only with a
    /// KP_EVENT_DAMAGE_CHANGED.
    pub fn body_get_dent_numbers(&self, body: Body) -> Result<Vec<f32>> {
        let mut out = vec![f32::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_body_get_dent_numbers(self.0, body.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Reads the switches, and a summary of the damage.
    pub fn body_get_damage_state(&self, body: Body) -> Result<DamageState> {
        let mut out = DamageState::default();
        attempt(|error| unsafe { sys::kp_body_get_damage_state(self.0, body.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Sets the KP_DAMAGE_ switches.
    pub fn body_set_damage_switches(&mut self, body: Body, switches: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_set_damage_switches(self.0, body.0, switches, error) })?;
        Ok(())
    }

    /// Takes out every dent, repairs every part, and fits new wheels for those that dents took off.
    pub fn body_repair(&mut self, body: Body) -> Result<()> {
        attempt(|error| unsafe { sys::kp_body_repair(self.0, body.0, error) })?;
        Ok(())
    }

    /// Writes the dents and the states of the parts as portable bytes, which this and every later
    /// release read. KP_MAX_DAMAGE_RECORD is always room enough.
    pub fn body_get_damage_record(&self, body: Body) -> Result<Vec<u8>> {
        let mut bytes = vec![u8::default(); FIRST_ROOM];
        let mut length = u64::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_body_get_damage_record(self.0, body.0, items_mut(&mut bytes), room_in(&bytes), &mut length, error) }) {
            let room = more_room(error, bytes.len(), &[length as usize])?;
            bytes.resize(room, Default::default());
        }
        Ok(first(bytes, length as usize))
    }

    /// Makes the dents and parts those of a record from a body that was built in the same way.
    /// `flags` is 0 or KP_DETACH_HIDE_AT_ONCE. A record that is cut short or corrupt is a
    /// KP_ERROR_PARSE; one made for another body is a KP_ERROR_INVALID.
    pub fn body_set_damage_record(&mut self, body: Body, bytes: &[u8], flags: u32) -> Result<()> {
        let length: u64 = count_of("bytes", bytes.len(), 1)?;
        attempt(|error| unsafe { sys::kp_body_set_damage_record(self.0, body.0, items(bytes), length, flags, error) })?;
        Ok(())
    }

    /// Lists a body's parts, oldest first.
    pub fn body_get_parts(&self, body: Body) -> Result<Vec<Part>> {
        let mut out = vec![Part::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_body_get_parts(self.0, body.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Makes a part of one or more shapes of one body, which gets the default dent field if it has
    /// none. The body's mass stays as it is, and includes the part's. The items of `mounts` are
    /// `stride` bytes apart; without any, the part has the pin in `def`.
    ///
    /// `warnings` may be null. It receives up to `capacity` bytes of text, a line for each
    /// threshold that cannot work as meant. Destroying the owner destroys its parts, wherever they
    /// lie.
    pub fn part_create<'a>(&mut self, def: impl Into<Option<&'a PartDef>>, shapes: &[Shape], mounts: &[Mount]) -> Result<(Part, String)> {
        let def = def.into();
        let shape_count: u32 = count_of("shapes", shapes.len(), 1)?;
        let mount_count: u32 = count_of("mounts", mounts.len(), 1)?;
        let mut out = Part::default();
        let mut warnings = vec![0u8; NOTES_BYTES];
        attempt(|error| unsafe { sys::kp_part_create(self.0, def.map_or(null(), one), items(shapes), shape_count, items(mounts), mount_count, size_of::<Mount>() as u32, one_mut(&mut out), items_mut(&mut warnings), room_in(&warnings), error) })?;
        Ok((out, string_in(&warnings)))
    }

    /// Finds the part that a shape belongs to, or 0.
    pub fn shape_get_part(&self, shape: Shape) -> Result<Part> {
        let mut out = Part::default();
        attempt(|error| unsafe { sys::kp_shape_get_part(self.0, shape.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// An attached part leaves its shapes and mass to the owner. Any other takes them with it.
    pub fn part_destroy(&mut self, part: Part) -> Result<()> {
        attempt(|error| unsafe { sys::kp_part_destroy(self.0, part.0, error) })?;
        Ok(())
    }

    /// Reads the settings.
    pub fn part_get_def(&self, part: Part) -> Result<PartDef> {
        let mut out = PartDef::default();
        attempt(|error| unsafe { sys::kp_part_get_def(self.0, part.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the settings, but for the pin, its open angle and `dented_collision`, which are
    /// ignored. A new mass counts from when the part next leaves its owner.
    pub fn part_set_def(&mut self, part: Part, def: &PartDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_part_set_def(self.0, part.0, one(def), error) })?;
        Ok(())
    }

    /// Reads the part.
    pub fn part_get_state(&self, part: Part) -> Result<PartState> {
        let mut out = PartState::default();
        attempt(|error| unsafe { sys::kp_part_get_state(self.0, part.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads where a pin is on the owner, in the world, and its open angle in rad. Either output
    /// may be null. A `pin` out of range means pin 0.
    pub fn part_get_pin(&self, part: Part, pin: u32) -> Result<(Pose, f32)> {
        let mut frame = Pose::default();
        let mut open_angle = f32::default();
        attempt(|error| unsafe { sys::kp_part_get_pin(self.0, part.0, pin, one_mut(&mut frame), one_mut(&mut open_angle), error) })?;
        Ok((frame, open_angle))
    }

    /// Unlatches the part on a pin; one out of range means pin 0. `breakable` is 1 or 0. Fails with
    /// KP_ERROR_INVALID unless the part is attached and not blocked, and its owner is dynamic.
    pub fn part_swing(&mut self, part: Part, pin: u32, breakable: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_part_swing(self.0, part.0, pin, breakable, error) })?;
        Ok(())
    }

    /// Says whether a swinging part may tear or shake off. Switched on, it has to arm again.
    pub fn part_set_breakable(&mut self, part: Part, breakable: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_part_set_breakable(self.0, part.0, breakable, error) })?;
        Ok(())
    }

    /// Takes the part off. `flags` is 0 or one KP_DETACH_ flag. A closed part that is crowded is
    /// held until it no longer is. One that is off already can only be hidden.
    pub fn part_detach(&mut self, part: Part, flags: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_part_detach(self.0, part.0, flags, error) })?;
        Ok(())
    }

    /// For a host that rebuilds the owner's collision itself. While `awaiting` is 1 the part does
    /// not come off, unless its hinge tears. With 0 it is released, and falls if it was due to.
    pub fn part_await_cut(&mut self, part: Part, awaiting: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_part_await_cut(self.0, part.0, awaiting, error) })?;
        Ok(())
    }

    /// Returns the part to new: closed, attached and visible. The dents stay, and do not move it
    /// until another one reaches it.
    pub fn part_repair(&mut self, part: Part) -> Result<()> {
        attempt(|error| unsafe { sys::kp_part_repair(self.0, part.0, error) })?;
        Ok(())
    }

    /// Creates KP_PRESET_SEDAN with a dent field and the KP_SEDAN_ parts, at `pose`. A vehicle file
    /// starts from it with "preset = crash_sedan".
    pub fn crash_sedan_spawn<'a>(&mut self, pose: impl Into<Option<&'a Pose>>) -> Result<Vehicle> {
        let pose = pose.into();
        let mut out = Vehicle::default();
        attempt(|error| unsafe { sys::kp_crash_sedan_spawn(self.0, pose.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Lists the lines and triangles of the world as it is now. A null `def` means the defaults.
    pub fn draw<'a>(&self, def: impl Into<Option<&'a DrawDef>>) -> Result<(Vec<DrawLine>, Vec<DrawTriangle>)> {
        let def = def.into();
        let mut lines = vec![DrawLine::default(); FIRST_ROOM];
        let mut line_count = u32::default();
        let mut triangles = vec![DrawTriangle::default(); FIRST_ROOM];
        let mut triangle_count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_draw(self.0, def.map_or(null(), one), items_mut(&mut lines), room_in(&lines), &mut line_count, items_mut(&mut triangles), room_in(&triangles), &mut triangle_count, error) }) {
            let room = more_room(error, lines.len(), &[line_count as usize, triangle_count as usize])?;
            lines.resize(room, Default::default());
            triangles.resize(room, Default::default());
        }
        Ok((first(lines, line_count as usize), first(triangles, triangle_count as usize)))
    }

    /// Lists the events of the last step. What a call between steps causes is listed after the
    /// next.
    pub fn get_events(&self) -> Result<Vec<Event>> {
        let mut out = vec![Event::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_get_events(self.0, items_mut(&mut out), room_in(&out), size_of::<Event>() as u32, &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Joins two bodies by a hydro. Fails if it needs a vehicle, for its input or its fade, and has
    /// none.
    pub fn hydro_create<'a>(&mut self, def: impl Into<Option<&'a HydroDef>>) -> Result<Hydro> {
        let def = def.into();
        let mut out = Hydro::default();
        attempt(|error| unsafe { sys::kp_hydro_create(self.0, def.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the settings.
    pub fn hydro_get_def(&self, hydro: Hydro) -> Result<HydroDef> {
        let mut out = HydroDef::default();
        attempt(|error| unsafe { sys::kp_hydro_get_def(self.0, hydro.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes any of the settings but the bodies.
    pub fn hydro_set_def(&mut self, hydro: Hydro, def: &HydroDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_hydro_set_def(self.0, hydro.0, one(def), error) })?;
        Ok(())
    }

    /// Sets what KP_HYDRO_HOST follows. It is clamped to -1 to 1, and holds until it is set again.
    pub fn hydro_set_input(&mut self, hydro: Hydro, input: f32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_hydro_set_input(self.0, hydro.0, input, error) })?;
        Ok(())
    }

    /// Reads what kp_hydro_set_input() last gave it.
    pub fn hydro_get_input(&self, hydro: Hydro) -> Result<f32> {
        let mut out = f32::default();
        attempt(|error| unsafe { sys::kp_hydro_get_input(self.0, hydro.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Sets both anchors of `def` to one point of the world, where its two bodies are now. Unless
    /// `axis` is null, also sets the axis from that direction in the world.
    pub fn joint_def_place<'a>(&self, def: &mut JointDef, point: &Position, axis: impl Into<Option<&'a Vec3>>) -> Result<()> {
        let axis = axis.into();
        attempt(|error| unsafe { sys::kp_joint_def_place(self.0, one_mut(def), one(point), axis.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Joins two bodies, and wakes them. `axes` sets the first `count` axes of the kind, and its
    /// items are `stride` bytes apart; it may be null if `count` is 0. The other axes are free,
    /// except that a distance joint is then a rod of the length that it has now.
    ///
    /// A joint is gone, and its handle stale, once it breaks or either body is destroyed.
    pub fn joint_create<'a>(&mut self, def: impl Into<Option<&'a JointDef>>, axes: &[JointAxis]) -> Result<Joint> {
        let def = def.into();
        let count: u32 = count_of("axes", axes.len(), 1)?;
        let mut out = Joint::default();
        attempt(|error| unsafe { sys::kp_joint_create(self.0, def.map_or(null(), one), items(axes), count, size_of::<JointAxis>() as u32, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Parts the bodies, and wakes them. If they overlap, they do not collide until they are clear.
    pub fn joint_destroy(&mut self, joint: Joint) -> Result<()> {
        attempt(|error| unsafe { sys::kp_joint_destroy(self.0, joint.0, error) })?;
        Ok(())
    }

    /// Reads the settings.
    pub fn joint_get_def(&self, joint: Joint) -> Result<JointDef> {
        let mut out = JointDef::default();
        attempt(|error| unsafe { sys::kp_joint_get_def(self.0, joint.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes any of the settings but the kind and the bodies.
    pub fn joint_set_def(&mut self, joint: Joint, def: &JointDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_joint_set_def(self.0, joint.0, one(def), error) })?;
        Ok(())
    }

    /// Reads the settings of the axis at `index` among those of the joint's kind.
    pub fn joint_get_axis(&self, joint: Joint, index: u32) -> Result<JointAxis> {
        let mut out = JointAxis::default();
        attempt(|error| unsafe { sys::kp_joint_get_axis(self.0, joint.0, index, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the settings of one axis. A change wakes the bodies.
    pub fn joint_set_axis(&mut self, joint: Joint, index: u32, axis: &JointAxis) -> Result<()> {
        attempt(|error| unsafe { sys::kp_joint_set_axis(self.0, joint.0, index, one(axis), error) })?;
        Ok(())
    }

    /// Changes only the `target` of one axis' motor. A change wakes the bodies.
    pub fn joint_set_target(&mut self, joint: Joint, index: u32, target: f32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_joint_set_target(self.0, joint.0, index, target, error) })?;
        Ok(())
    }

    /// Reads the joint.
    pub fn joint_get_state(&self, joint: Joint) -> Result<JointState> {
        let mut out = JointState::default();
        attempt(|error| unsafe { sys::kp_joint_get_state(self.0, joint.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Lists a body's joints, newest first.
    pub fn body_get_joints(&self, body: Body) -> Result<Vec<Joint>> {
        let mut out = vec![Joint::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_body_get_joints(self.0, body.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Lists all joints, by their index. Hitches, hydros and the hinges of parts are among them.
    pub fn get_joints(&self) -> Result<Vec<Joint>> {
        let mut out = vec![Joint::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_get_joints(self.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Creates an empty world. Fails with KP_ERROR_UNSUPPORTED if the CPU lacks the lanes asked
    /// for, or if the library was compiled to fuse multiplications and additions.
    pub fn new<'a>(def: impl Into<Option<&'a WorldDef>>) -> Result<World> {
        let def = def.into();
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_world_create(def.map_or(null(), one), None, null_mut(), &mut out, error) })?;
        Ok(World(out))
    }

    /// Reads the settings.
    pub fn get_def(&self) -> Result<WorldDef> {
        let mut out = WorldDef::default();
        attempt(|error| unsafe { sys::kp_world_get_def(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the settings. New gravity or flags wake every body, and a new wind those that it
    /// could move.
    pub fn set_def(&mut self, def: &WorldDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_world_set_def(self.0, one(def), error) })?;
        Ok(())
    }

    /// Advances by `dt` seconds, from 0 (which does nothing) to 1, in substeps of at most 1/240 s.
    /// Applied forces and events span the whole call. If memory runs out the step still finishes,
    /// without the contacts or islands that had no room, and returns KP_ERROR_OVERFLOW.
    pub fn step(&mut self, dt: f64) -> Result<()> {
        attempt(|error| unsafe { sys::kp_world_step(self.0, dt, error) })?;
        Ok(())
    }

    /// Reads the counts.
    pub fn get_counts(&self) -> Result<WorldCounts> {
        let mut out = WorldCounts::default();
        attempt(|error| unsafe { sys::kp_world_get_counts(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the profile of the last step whose `dt` was above 0. Before the first it is all 0.
    pub fn get_profile(&self) -> Result<StepProfile> {
        let mut out = StepProfile::default();
        attempt(|error| unsafe { sys::kp_world_get_profile(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// A hash of the state that affects later steps. Equal calls give equal hashes on every
    /// machine, with any lanes.
    pub fn hash(&self) -> Result<u64> {
        let mut out = u64::default();
        attempt(|error| unsafe { sys::kp_world_hash(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Returns 1 if `handle`, of any kind, names an object that exists, and otherwise 0.
    pub fn handle_is_valid(&self, handle: impl Into<u64>) -> u32 {
        let handle = handle.into();
        unsafe { sys::kp_handle_is_valid(self.0, handle) }
    }

    /// Reads the user tag of an object of any kind.
    pub fn handle_get_tag(&self, handle: impl Into<u64>) -> Result<u64> {
        let handle = handle.into();
        let mut out = u64::default();
        attempt(|error| unsafe { sys::kp_handle_get_tag(self.0, handle, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the user tag of an object of any kind.
    pub fn handle_set_tag(&mut self, handle: impl Into<u64>, tag: u64) -> Result<()> {
        let handle = handle.into();
        attempt(|error| unsafe { sys::kp_handle_set_tag(self.0, handle, tag, error) })?;
        Ok(())
    }

    /// Reads among how many workers steps share their work.
    pub fn get_workers(&self) -> Result<u32> {
        let mut out = u32::default();
        attempt(|error| unsafe { sys::kp_world_get_workers(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Replaces all motors of a vehicle, also while driving. `motors` has `count` items, `stride`
    /// bytes apart, with at most one on each axle and each wheel. If the count stays the same, each
    /// keeps its energy and its request. Fails with KP_ERROR_INVALID if the vehicle has no
    /// driveline.
    pub fn vehicle_set_motors(&mut self, vehicle: Vehicle, motors: &[MotorDef]) -> Result<()> {
        let count: u32 = count_of("motors", motors.len(), 1)?;
        attempt(|error| unsafe { sys::kp_vehicle_set_motors(self.0, vehicle.0, items(motors), count, size_of::<MotorDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads one motor's settings.
    pub fn vehicle_get_motor(&self, vehicle: Vehicle, motor: u32) -> Result<MotorDef> {
        let mut out = MotorDef::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_motor(self.0, vehicle.0, motor, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads one motor's speed, torque, power and energy.
    pub fn vehicle_get_motor_state(&self, vehicle: Vehicle, motor: u32) -> Result<MotorState> {
        let mut out = MotorState::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_motor_state(self.0, vehicle.0, motor, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Adds a share of its torque, from -1 to 1 and positive forward, to what the pedals ask of one
    /// motor, as for torque vectoring. It holds until it is set again or the input is released.
    pub fn vehicle_set_motor_request(&mut self, vehicle: Vehicle, motor: u32, share: f32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_motor_request(self.0, vehicle.0, motor, share, error) })?;
        Ok(())
    }

    /// Reads the share that kp_vehicle_set_motor_request() last gave one motor.
    pub fn vehicle_get_motor_request(&self, vehicle: Vehicle, motor: u32) -> Result<f32> {
        let mut out = f32::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_motor_request(self.0, vehicle.0, motor, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Sets a vehicle's throttle, brake and steering for a step of `dt` seconds, so that its centre
    /// of mass follows the path forwards. Call it before every step. With a null `path` it holds
    /// the speed and leaves the steering alone. A null `def` means the defaults, and `out` may be
    /// null.
    ///
    /// A distant vehicle (traffic.h) is moved along the path instead, at the height of its points.
    /// It needs a path, and a call only every `dt` seconds, which may be several steps.
    ///
    /// It lets off the handbrake. To steer or to work the clutch yourself, set the input before
    /// this call. What the driver remembers is part of the vehicle's state in the world, and
    /// kp_vehicle_release_input() clears it.
    pub fn vehicle_follow_path<'a>(&mut self, vehicle: Vehicle, path: impl Into<Option<&'a Path>>, def: impl Into<Option<&'a FollowDef>>, dt: f64) -> Result<FollowStatus> {
        let path = path.into();
        let def = def.into();
        let mut out = FollowStatus::default();
        attempt(|error| unsafe { sys::kp_vehicle_follow_path(self.0, vehicle.0, path.map_or(null_mut(), |object| object.0), def.map_or(null(), one), dt, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Finds the nearest hit. A miss is KP_OK, with a `shape` of 0.
    pub fn cast_ray<'a>(&self, ray: &Ray, filter: impl Into<Option<&'a QueryFilter>>) -> Result<Hit> {
        let filter = filter.into();
        let mut out = Hit::default();
        attempt(|error| unsafe { sys::kp_world_cast_ray(self.0, one(ray), filter.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// The same for `count` rays. The items of `out` are `stride` bytes apart.
    pub fn cast_rays<'a>(&self, rays: &[Ray], filter: impl Into<Option<&'a QueryFilter>>, out: &mut [Hit]) -> Result<()> {
        let filter = filter.into();
        let count: u32 = count_of("rays", rays.len(), 1)?;
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_world_cast_rays(self.0, items(rays), count, filter.map_or(null(), one), items_mut(out), size_of::<Hit>() as u32, error) })?;
        Ok(())
    }

    /// Lists the nearest hit on each shape along the ray, nearest first.
    pub fn cast_ray_all<'a>(&self, ray: &Ray, filter: impl Into<Option<&'a QueryFilter>>) -> Result<Vec<Hit>> {
        let filter = filter.into();
        let mut out = vec![Hit::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_cast_ray_all(self.0, one(ray), filter.map_or(null(), one), items_mut(&mut out), room_in(&out), size_of::<Hit>() as u32, &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Moves a volume without turning it, and finds what it first touches. `hull` is its geometry,
    /// and null for the other kinds.
    pub fn sweep<'a>(&self, volume: &Volume, hull: impl Into<Option<&'a Geometry>>, filter: impl Into<Option<&'a QueryFilter>>) -> Result<Hit> {
        let hull = hull.into();
        let filter = filter.into();
        let mut out = Hit::default();
        attempt(|error| unsafe { sys::kp_world_sweep(self.0, one(volume), hull.map_or(null_mut(), |object| object.0), filter.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// The same for `count` volumes, `volume_stride` bytes apart. `hulls` is null, or has one for
    /// each.
    pub fn sweeps<'a>(&self, volumes: &[Volume], hulls: &[Option<&Geometry>], filter: impl Into<Option<&'a QueryFilter>>, out: &mut [Hit]) -> Result<()> {
        let hulls: &[_] = &hulls.iter().map(|item| item.map_or(null_mut(), |item| item.0)).collect::<Vec<_>>();
        let filter = filter.into();
        let count: u32 = count_of("volumes", volumes.len(), 1)?;
        check_length("hulls", hulls.len(), i128::from(count), true)?;
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_world_sweeps(self.0, items(volumes), items(hulls), count, size_of::<Volume>() as u32, filter.map_or(null(), one), items_mut(out), size_of::<Hit>() as u32, error) })?;
        Ok(())
    }

    /// Lists the first touch of each shape on the volume's way, nearest first.
    pub fn sweep_all<'a>(&self, volume: &Volume, hull: impl Into<Option<&'a Geometry>>, filter: impl Into<Option<&'a QueryFilter>>) -> Result<Vec<Hit>> {
        let hull = hull.into();
        let filter = filter.into();
        let mut out = vec![Hit::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_sweep_all(self.0, one(volume), hull.map_or(null_mut(), |object| object.0), filter.map_or(null(), one), items_mut(&mut out), room_in(&out), size_of::<Hit>() as u32, &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Lists the shapes that share a point with the volume, by their index, each with its lowest
    /// such triangle. A mesh is a surface, with no inside.
    pub fn overlap<'a>(&self, volume: &Volume, hull: impl Into<Option<&'a Geometry>>, filter: impl Into<Option<&'a QueryFilter>>) -> Result<Vec<Hit>> {
        let hull = hull.into();
        let filter = filter.into();
        let mut out = vec![Hit::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_overlap(self.0, one(volume), hull.map_or(null_mut(), |object| object.0), filter.map_or(null(), one), items_mut(&mut out), room_in(&out), size_of::<Hit>() as u32, &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// The same for `count` volumes, whose lists follow each other in `out`. `ends[i]` receives
    /// where the list of volume i ends, even beyond `capacity`: the last is the room needed.
    pub fn overlaps<'a>(&self, volumes: &[Volume], hulls: &[Option<&Geometry>], filter: impl Into<Option<&'a QueryFilter>>, ends: &mut [u32]) -> Result<Vec<Hit>> {
        let hulls: &[_] = &hulls.iter().map(|item| item.map_or(null_mut(), |item| item.0)).collect::<Vec<_>>();
        let filter = filter.into();
        let count: u32 = count_of("volumes", volumes.len(), 1)?;
        check_length("hulls", hulls.len(), i128::from(count), true)?;
        check_length("ends", ends.len(), i128::from(count), false)?;
        let mut out = vec![Hit::default(); FIRST_ROOM];
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_overlaps(self.0, items(volumes), items(hulls), count, size_of::<Volume>() as u32, filter.map_or(null(), one), items_mut(&mut out), room_in(&out), size_of::<Hit>() as u32, items_mut(ends), error) }) {
            let room = more_room(error, out.len(), &[last_of(ends, count)])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, last_of(ends, count)))
    }

    /// Sets aside room for this many streamed bodies and shapes at once, each rounded up to a
    /// multiple of 32. Call it once, before the world's first body, and alike on every machine of a
    /// game. The handles of all else then do not depend on what is streamed in.
    pub fn reserve_streamed(&mut self, bodies: u32, shapes: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_world_reserve_streamed(self.0, bodies, shapes, error) })?;
        Ok(())
    }

    /// Creates a static body for each of `count` props, which are `stride` bytes apart: all, or
    /// none. `shapes` is their list of `shape_count` shapes, `shape_stride` bytes apart.
    /// `geometries` has an entry for each of those, or is null if none needs one. `out` gets the
    /// bodies, and may be null. Fails with KP_ERROR_LIMIT if the streamed ones do not fit in the
    /// room for them.
    pub fn props_create(&mut self, shapes: &[ShapeDef], geometries: &[Option<&Geometry>], props: &[Prop]) -> Result<Body> {
        let geometries: &[_] = &geometries.iter().map(|item| item.map_or(null_mut(), |item| item.0)).collect::<Vec<_>>();
        let shape_count: u32 = count_of("shapes", shapes.len(), 1)?;
        let count: u32 = count_of("props", props.len(), 1)?;
        check_length("geometries", geometries.len(), i128::from(shape_count), true)?;
        let mut out = Body::default();
        attempt(|error| unsafe { sys::kp_props_create(self.0, items(shapes), items(geometries), shape_count, size_of::<ShapeDef>() as u32, items(props), count, size_of::<Prop>() as u32, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Destroys `count` bodies of any type, as kp_body_destroy() does: all, or none. A body may be
    /// named more than once.
    pub fn bodies_destroy(&mut self, bodies: &[Body]) -> Result<()> {
        let count: u32 = count_of("bodies", bodies.len(), 1)?;
        attempt(|error| unsafe { sys::kp_bodies_destroy(self.0, items(bodies), count, error) })?;
        Ok(())
    }

    /// Changes `columns` by `rows` samples of a shape's height field, from sample (`column`, `row`)
    /// on. `heights` and `slots` are as for a field of that size in kp_height_field_create();
    /// either may be null, and is then left as it is. The shape gets a new version of its geometry,
    /// from the allocator of the old; other shapes and snapshots keep theirs. Bodies near the
    /// change wake.
    pub fn shape_edit_height_field(&mut self, shape: Shape, column: u32, row: u32, columns: u32, rows: u32, heights: &[f32], slots: &[u8]) -> Result<()> {
        check_length("heights", heights.len(), i128::from(columns) * i128::from(rows), true)?;
        check_length("slots", slots.len(), 2 * (i128::from(columns) - 1) * (i128::from(rows) - 1), true)?;
        attempt(|error| unsafe { sys::kp_shape_edit_height_field(self.0, shape.0, column, row, columns, rows, items(heights), items(slots), error) })?;
        Ok(())
    }

    /// Replaces what the snapshot holds with the world's state: every object, setting and event. It
    /// leaves out streamed scenery, and shares other scenery with the world's snapshots that have
    /// the same allocator. It allocates only if the state is larger than any that it has held, or
    /// if scenery has changed. It holds up to 2 GiB of its own.
    pub fn snapshot_take(&self, snapshot: &mut Snapshot) -> Result<()> {
        attempt(|error| unsafe { sys::kp_snapshot_take(self.0, snapshot.0, error) })?;
        Ok(())
    }

    /// Puts any world in the state that was taken; it keeps its allocator, lanes and workers.
    /// Handles are as they were then, so those made since must be forgotten: they may come to name
    /// other objects. It allocates only if the world has never been as large.
    pub fn snapshot_restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        attempt(|error| unsafe { sys::kp_snapshot_restore(self.0, snapshot.0, error) })?;
        Ok(())
    }

    /// Writes the world as portable bytes, which this and every later release load. `flags` has
    /// KP_SAVE_ flags. Saving geometry or its edits borrows a little memory from the world's
    /// allocator, so no other thread may save that world meanwhile.
    pub fn save(&mut self, flags: u32) -> Result<Vec<u8>> {
        let mut bytes = vec![u8::default(); FIRST_ROOM];
        let mut length = u64::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_save(self.0, flags, items_mut(&mut bytes), room_in(&bytes), &mut length, error) }) {
            let room = more_room(error, bytes.len(), &[length as usize])?;
            bytes.resize(room, Default::default());
        }
        Ok(first(bytes, length as usize))
    }

    /// Replaces the world's state with a save's; it keeps its allocator, lanes and workers. Handles
    /// are those of the world that was saved. Geometry is looked for by its content among
    /// `geometries`, which may be null if the count is 0, then in the world, and last in the save,
    /// from which it is made with the world's allocator. Fails with KP_ERROR_PARSE if the bytes are
    /// cut short or corrupt, KP_ERROR_UNSUPPORTED if they are of a newer version, and
    /// KP_ERROR_MISSING if it lacks geometry.
    pub fn load(&mut self, bytes: &[u8], geometries: &[Option<&Geometry>]) -> Result<()> {
        let geometries: &[_] = &geometries.iter().map(|item| item.map_or(null_mut(), |item| item.0)).collect::<Vec<_>>();
        let length: u64 = count_of("bytes", bytes.len(), 1)?;
        let geometry_count: u32 = count_of("geometries", geometries.len(), 1)?;
        attempt(|error| unsafe { sys::kp_world_load(self.0, items(bytes), length, items(geometries), geometry_count, error) })?;
        Ok(())
    }

    /// Finds the first object and field in which two worlds differ, of all that kp_world_hash()
    /// covers. To compare with another machine's world, load its save.
    pub fn compare(&self, b: &World) -> Result<Difference> {
        let mut out = Difference::default();
        attempt(|error| unsafe { sys::kp_world_compare(self.0, b.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Writes a vehicle's motion as a few hundred portable bytes: its chassis, wheels, input and
    /// driveline, but no settings, contacts or handles. `flags` has KP_RECORD_ flags.
    pub fn vehicle_get_record(&self, vehicle: Vehicle, flags: u32) -> Result<Vec<u8>> {
        let mut bytes = vec![u8::default(); FIRST_ROOM];
        let mut length = u64::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_vehicle_get_record(self.0, vehicle.0, flags, items_mut(&mut bytes), room_in(&bytes), &mut length, error) }) {
            let room = more_room(error, bytes.len(), &[length as usize])?;
            bytes.resize(room, Default::default());
        }
        Ok(first(bytes, length as usize))
    }

    /// Gives a vehicle, or its rig, the motion in a record, and wakes it. It may be in any world of
    /// the same simulation version, but must be built alike, with its joints made in the same
    /// order; if not, the result is KP_ERROR_INVALID. Corrupt bytes give KP_ERROR_PARSE.
    pub fn vehicle_set_record(&mut self, vehicle: Vehicle, bytes: &[u8]) -> Result<()> {
        let length: u64 = count_of("bytes", bytes.len(), 1)?;
        attempt(|error| unsafe { sys::kp_vehicle_set_record(self.0, vehicle.0, items(bytes), length, error) })?;
        Ok(())
    }

    /// Puts a copy of a model in the world. A model that is too stiff for substeps of 0.5 ms gets
    /// shorter ones; one that needs less than 0.01 ms is refused, with the node at fault named.
    pub fn softbody_create<'a>(&mut self, model: &SoftModel, def: impl Into<Option<&'a SoftbodyDef>>) -> Result<Softbody> {
        let def = def.into();
        let mut out = Softbody::default();
        attempt(|error| unsafe { sys::kp_softbody_create(self.0, model.0, def.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Destroys it with its stand-in and vehicle. Couplers that hold it let go.
    pub fn softbody_destroy(&mut self, softbody: Softbody) -> Result<()> {
        attempt(|error| unsafe { sys::kp_softbody_destroy(self.0, softbody.0, error) })?;
        Ok(())
    }

    /// Finds the soft body that a body stands in for, or 0 for an ordinary body.
    pub fn body_get_softbody(&self, body: Body) -> Result<Softbody> {
        let mut out = Softbody::default();
        attempt(|error| unsafe { sys::kp_body_get_softbody(self.0, body.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the settings, with the pose and velocity of now.
    pub fn softbody_get_def(&self, softbody: Softbody) -> Result<SoftbodyDef> {
        let mut out = SoftbodyDef::default();
        attempt(|error| unsafe { sys::kp_softbody_get_def(self.0, softbody.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes any of the settings. A new pose carries it there as it is, bent or not.
    pub fn softbody_set_def(&mut self, softbody: Softbody, def: &SoftbodyDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_softbody_set_def(self.0, softbody.0, one(def), error) })?;
        Ok(())
    }

    /// Reads the soft body.
    pub fn softbody_get_state(&self, softbody: Softbody) -> Result<SoftbodyState> {
        let mut out = SoftbodyState::default();
        attempt(|error| unsafe { sys::kp_softbody_get_state(self.0, softbody.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads `count` nodes from `first` on: positions in m, and velocities in m/s. Either array may
    /// be null.
    pub fn softbody_get_nodes(&self, softbody: Softbody, first: u32, count: u32, positions: &mut [Position], velocities: &mut [Vec3]) -> Result<()> {
        check_length("positions", positions.len(), i128::from(count), true)?;
        check_length("velocities", velocities.len(), i128::from(count), true)?;
        attempt(|error| unsafe { sys::kp_softbody_get_nodes(self.0, softbody.0, first, count, items_mut(positions), items_mut(velocities), error) })?;
        Ok(())
    }

    /// Reads `count` beams from `first` on into `out`, whose items are `stride` bytes apart.
    pub fn softbody_get_beam_states(&self, softbody: Softbody, first: u32, count: u32, out: &mut [BeamState]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_softbody_get_beam_states(self.0, softbody.0, first, count, items_mut(out), size_of::<BeamState>() as u32, error) })?;
        Ok(())
    }

    /// Adds a force, in N, to one node for the next step.
    pub fn softbody_apply_force(&mut self, softbody: Softbody, node: u32, force: &Vec3) -> Result<()> {
        attempt(|error| unsafe { sys::kp_softbody_apply_force(self.0, softbody.0, node, one(force), error) })?;
        Ok(())
    }

    /// Makes it as new, at rest at `pose`, or where it is if that is null. Couplers let go, its own
    /// and those that hold it.
    pub fn softbody_repair<'a>(&mut self, softbody: Softbody, pose: impl Into<Option<&'a Pose>>) -> Result<()> {
        let pose = pose.into();
        attempt(|error| unsafe { sys::kp_softbody_repair(self.0, softbody.0, pose.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Holds a command key down by `amount`, from 0 to 1, until it is set again.
    pub fn softbody_set_command(&mut self, softbody: Softbody, key: u32, amount: f32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_softbody_set_command(self.0, softbody.0, key, amount, error) })?;
        Ok(())
    }

    /// Sets the pressure of its inflated wheels, from 0 to KP_MAX_TIRE_PRESSURE; it starts at 50.
    /// From then on their beams have 10000 (1 + pressure) N/m. Less pressure gives more grip.
    pub fn softbody_set_pressure(&mut self, softbody: Softbody, pressure: f32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_softbody_set_pressure(self.0, softbody.0, pressure, error) })?;
        Ok(())
    }

    /// Has each free coupler of a KP_COUPLER_ kind and a group, or KP_ALL_GROUPS, take what is in
    /// reach. `count`, which may be null, receives how many did.
    pub fn softbody_couple(&mut self, softbody: Softbody, kind: u32, group: i32) -> Result<u32> {
        let mut count = u32::default();
        attempt(|error| unsafe { sys::kp_softbody_couple(self.0, softbody.0, kind, group, one_mut(&mut count), error) })?;
        Ok(count)
    }

    /// Has them let go.
    pub fn softbody_uncouple(&mut self, softbody: Softbody, kind: u32, group: i32) -> Result<u32> {
        let mut count = u32::default();
        attempt(|error| unsafe { sys::kp_softbody_uncouple(self.0, softbody.0, kind, group, one_mut(&mut count), error) })?;
        Ok(count)
    }

    /// Reads one coupler.
    pub fn softbody_get_coupler_state(&self, softbody: Softbody, coupler: u32) -> Result<CouplerState> {
        let mut out = CouplerState::default();
        attempt(|error| unsafe { sys::kp_softbody_get_coupler_state(self.0, softbody.0, coupler, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads how far a command key is held down.
    pub fn softbody_get_command(&self, softbody: Softbody, key: u32) -> Result<f32> {
        let mut out = f32::default();
        attempt(|error| unsafe { sys::kp_softbody_get_command(self.0, softbody.0, key, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Lists all soft bodies, by their index.
    pub fn get_softbodies(&self) -> Result<Vec<Softbody>> {
        let mut out = vec![Softbody::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_get_softbodies(self.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Changes how a vehicle's input is shaped, also while driving.
    pub fn vehicle_set_driver(&mut self, vehicle: Vehicle, def: &DriverDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_driver(self.0, vehicle.0, one(def), error) })?;
        Ok(())
    }

    /// Reads the settings.
    pub fn vehicle_get_driver(&self, vehicle: Vehicle) -> Result<DriverDef> {
        let mut out = DriverDef::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_driver(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the direction, the pedals and the steering.
    pub fn vehicle_get_driver_state(&self, vehicle: Vehicle) -> Result<DriverState> {
        let mut out = DriverState::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_driver_state(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Lets go of all input, wheel controls included, and of what smoothing remembers: for a pause
    /// or lost focus.
    pub fn vehicle_release_input(&mut self, vehicle: Vehicle) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_release_input(self.0, vehicle.0, error) })?;
        Ok(())
    }

    /// Gives one wheel a suspension, also while driving. Null takes it away.
    pub fn wheel_set_suspension<'a>(&mut self, vehicle: Vehicle, wheel: u32, def: impl Into<Option<&'a SuspensionDef>>) -> Result<()> {
        let def = def.into();
        attempt(|error| unsafe { sys::kp_wheel_set_suspension(self.0, vehicle.0, wheel, def.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Reads it, with the `design_compression` in use. A wheel that has none gives the defaults.
    pub fn wheel_get_suspension(&self, vehicle: Vehicle, wheel: u32) -> Result<SuspensionDef> {
        let mut out = SuspensionDef::default();
        attempt(|error| unsafe { sys::kp_wheel_get_suspension(self.0, vehicle.0, wheel, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads one wheel's alignment and steering torque.
    pub fn wheel_get_suspension_state(&self, vehicle: Vehicle, wheel: u32) -> Result<SuspensionState> {
        let mut out = SuspensionState::default();
        attempt(|error| unsafe { sys::kp_wheel_get_suspension_state(self.0, vehicle.0, wheel, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// The torque of the ground on the steering wheel, in N m, positive to the right and without
    /// power assistance. It comes from the wheels that have a `max_steer` and a `steering_ratio`,
    /// so it is 0 for a car from a data sheet until its suspension is given one.
    pub fn vehicle_get_steering_torque(&self, vehicle: Vehicle) -> Result<f32> {
        let mut out = f32::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_steering_torque(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Puts a wheel of a rigid vehicle on the host's road, where it meets nothing else. Null gives
    /// it back to the world's shapes.
    pub fn wheel_set_road<'a>(&mut self, vehicle: Vehicle, wheel: u32, road: impl Into<Option<&'a WheelRoad>>) -> Result<()> {
        let road = road.into();
        attempt(|error| unsafe { sys::kp_wheel_set_road(self.0, vehicle.0, wheel, road.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Gives a wheel of a rigid vehicle the host's forces in place of its tire's formula. They act
    /// while it carries load. Null gives it its own tire back.
    pub fn wheel_set_forces<'a>(&mut self, vehicle: Vehicle, wheel: u32, forces: impl Into<Option<&'a WheelForces>>) -> Result<()> {
        let forces = forces.into();
        attempt(|error| unsafe { sys::kp_wheel_set_forces(self.0, vehicle.0, wheel, forces.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Reads a sensor at `point`, in m in the chassis' frame. Null is the centre of mass.
    pub fn vehicle_read_inertial<'a>(&self, vehicle: Vehicle, point: impl Into<Option<&'a Vec3>>) -> Result<InertialReading> {
        let point = point.into();
        let mut out = InertialReading::default();
        attempt(|error| unsafe { sys::kp_vehicle_read_inertial(self.0, vehicle.0, point.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the host's road under a wheel, where it is now. Fails with KP_ERROR_INVALID if the
    /// wheel has none.
    pub fn wheel_get_road(&self, vehicle: Vehicle, wheel: u32) -> Result<WheelRoad> {
        let mut out = WheelRoad::default();
        attempt(|error| unsafe { sys::kp_wheel_get_road(self.0, vehicle.0, wheel, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the host's forces on a wheel. Fails with KP_ERROR_INVALID if it has none.
    pub fn wheel_get_forces(&self, vehicle: Vehicle, wheel: u32) -> Result<WheelForces> {
        let mut out = WheelForces::default();
        attempt(|error| unsafe { sys::kp_wheel_get_forces(self.0, vehicle.0, wheel, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Creates a tire model that any number of wheels can share.
    pub fn tire_create<'a>(&mut self, def: impl Into<Option<&'a TireDef>>) -> Result<Tire> {
        let def = def.into();
        let mut out = Tire::default();
        attempt(|error| unsafe { sys::kp_tire_create(self.0, def.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Destroys a tire model. Fails with KP_ERROR_IN_USE while a wheel has it.
    pub fn tire_destroy(&mut self, tire: Tire) -> Result<()> {
        attempt(|error| unsafe { sys::kp_tire_destroy(self.0, tire.0, error) })?;
        Ok(())
    }

    /// Reads the model.
    pub fn tire_get_def(&self, tire: Tire) -> Result<TireDef> {
        let mut out = TireDef::default();
        attempt(|error| unsafe { sys::kp_tire_get_def(self.0, tire.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes the model, for every wheel that has it. Fails with KP_ERROR_IN_USE for one that
    /// several spawned vehicles share: see kp_vehicle_unshare().
    pub fn tire_set_def(&mut self, tire: Tire, def: &TireDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_tire_set_def(self.0, tire.0, one(def), error) })?;
        Ok(())
    }

    /// Lists all tire models but the default, by their index.
    pub fn get_tires(&self) -> Result<Vec<Tire>> {
        let mut out = vec![Tire::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_world_get_tires(self.0, items_mut(&mut out), room_in(&out), &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Gives a vehicle tracks, or changes them, also while driving. A null `def` takes them off. It
    /// refuses a track with no wheels, and a wheel in both tracks.
    pub fn vehicle_set_tracks<'a>(&mut self, vehicle: Vehicle, def: impl Into<Option<&'a TracksDef>>) -> Result<()> {
        let def = def.into();
        attempt(|error| unsafe { sys::kp_vehicle_set_tracks(self.0, vehicle.0, def.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Reads them, with the wheels in rising order. Both counts are 0 if the vehicle has none.
    pub fn vehicle_get_tracks(&self, vehicle: Vehicle) -> Result<TracksDef> {
        let mut out = TracksDef::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_tracks(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// With 1, makes a rigid vehicle distant, with the vehicles that are joined to it. They keep
    /// their velocities. With 0 they are simulated again: they are seated on any ground within 1 m
    /// of their tires, and their wheels, steering and gear match their motion.
    pub fn vehicle_set_distant(&mut self, vehicle: Vehicle, distant: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_distant(self.0, vehicle.0, distant, error) })?;
        Ok(())
    }

    /// Reads that, as 1 or 0.
    pub fn vehicle_get_distant(&self, vehicle: Vehicle) -> Result<u32> {
        let mut out = u32::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_distant(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Moves a distant vehicle, so that after `dt` seconds its centre of mass is over `point` on
    /// the road, and it faces `direction`. `up` is the road's normal, or null for no banking. Its
    /// trailers follow. `dt` may cover several steps, and the vehicle keeps its velocity until the
    /// next call.
    ///
    /// The first calls take it over as it is, and it then eases on to its course in about 2 s. To
    /// put it somewhere at once, teleport it.
    pub fn vehicle_move_to<'a>(&mut self, vehicle: Vehicle, point: &Position, direction: &Vec3, up: impl Into<Option<&'a Vec3>>, dt: f64) -> Result<()> {
        let up = up.into();
        attempt(|error| unsafe { sys::kp_vehicle_move_to(self.0, vehicle.0, one(point), one(direction), up.map_or(null(), one), dt, error) })?;
        Ok(())
    }

    /// Sets the kind and both anchors of `def` from the fittings of its tower and its trailer,
    /// which presets have. If `yaw_limit` is 0 and the two do not collide, it becomes the angle at
    /// which their shapes would meet. A soft vehicle has no such shapes, so then it stays 0.
    pub fn hitch_def_fit(&self, def: &mut HitchDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_hitch_def_fit(self.0, one_mut(def), error) })?;
        Ok(())
    }

    /// Hitches, at any time. Anchors that are apart are drawn together at 0.5 m/s, and the hitch
    /// cannot break until they have met. To unhitch, destroy the joint.
    pub fn hitch_create<'a>(&mut self, def: impl Into<Option<&'a HitchDef>>) -> Result<Joint> {
        let def = def.into();
        let mut out = Joint::default();
        attempt(|error| unsafe { sys::kp_hitch_create(self.0, def.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Gives a vehicle its fittings. Any ramps that it had are replaced by new ones, which are up.
    pub fn vehicle_set_towing(&mut self, vehicle: Vehicle, def: &TowingDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_towing(self.0, vehicle.0, one(def), error) })?;
        Ok(())
    }

    /// Reads the fittings; the defaults, if it has none.
    pub fn vehicle_get_towing(&self, vehicle: Vehicle) -> Result<TowingDef> {
        let mut out = TowingDef::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_towing(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Starts the ramps down if they were sent up, and up if they were sent down.
    pub fn vehicle_toggle_ramps(&mut self, vehicle: Vehicle) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_toggle_ramps(self.0, vehicle.0, error) })?;
        Ok(())
    }

    /// Reads any vehicle's place in its rig.
    pub fn vehicle_get_towing_state(&self, vehicle: Vehicle) -> Result<TowingState> {
        let mut out = TowingState::default();
        attempt(|error| unsafe { sys::kp_vehicle_get_towing_state(self.0, vehicle.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Sends the ramps down with 1, and up with 0. kp_towing_state tells where they were sent.
    pub fn vehicle_set_ramps(&mut self, vehicle: Vehicle, down: u32) -> Result<()> {
        attempt(|error| unsafe { sys::kp_vehicle_set_ramps(self.0, vehicle.0, down, error) })?;
        Ok(())
    }

    /// Puts it in a world as a soft body, with its driveline and its driving aids. `def` places the
    /// file's origin; null means the defaults.
    pub fn truck_spawn<'a>(&mut self, truck: &Truck, def: impl Into<Option<&'a SoftbodyDef>>) -> Result<Softbody> {
        let def = def.into();
        let mut out = Softbody::default();
        attempt(|error| unsafe { sys::kp_truck_spawn(self.0, truck.0, def.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Creates a water, and wakes what is in it. It acts for as long as its body is static.
    pub fn water_create<'a>(&mut self, def: impl Into<Option<&'a WaterDef>>) -> Result<Body> {
        let def = def.into();
        let mut out = Body::default();
        attempt(|error| unsafe { sys::kp_water_create(self.0, def.map_or(null(), one), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the settings.
    pub fn water_get_def(&self, water: Body) -> Result<WaterDef> {
        let mut out = WaterDef::default();
        attempt(|error| unsafe { sys::kp_water_get_def(self.0, water.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Changes any of the settings, as for a tide, and wakes what is in it.
    pub fn water_set_def(&mut self, water: Body, def: &WaterDef) -> Result<()> {
        attempt(|error| unsafe { sys::kp_water_set_def(self.0, water.0, one(def), error) })?;
        Ok(())
    }

    /// Finds the water that a point is in.
    pub fn sample_water(&self, point: &Position) -> Result<WaterSample> {
        let mut out = WaterSample::default();
        attempt(|error| unsafe { sys::kp_world_sample_water(self.0, one(point), one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Sets how a body that is not static behaves in water. Null returns to the defaults.
    pub fn body_set_buoyancy<'a>(&mut self, body: Body, def: impl Into<Option<&'a BuoyancyDef>>) -> Result<()> {
        let def = def.into();
        attempt(|error| unsafe { sys::kp_body_set_buoyancy(self.0, body.0, def.map_or(null(), one), error) })?;
        Ok(())
    }

    /// Reads that.
    pub fn body_get_buoyancy(&self, body: Body) -> Result<BuoyancyDef> {
        let mut out = BuoyancyDef::default();
        attempt(|error| unsafe { sys::kp_body_get_buoyancy(self.0, body.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Measures the submerged part of a body, rigid or soft, as it lies now.
    pub fn body_get_immersion(&self, body: Body) -> Result<Immersion> {
        let mut out = Immersion::default();
        attempt(|error| unsafe { sys::kp_body_get_immersion(self.0, body.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

}

owner! {
    /// A convex hull, triangle mesh or height field: immutable, and shared between worlds.
    Geometry, kp_geometry, kp_geometry_release
}

impl Geometry {
    /// The convex hull of the points, in m, which must not all lie in one plane. It takes 4 to
    /// 1,000,000 points, each within 1e6 m of the origin. A hull keeps at most 256 corners: of
    /// more, those that stand out farthest.
    pub fn hull_create(points: &[Vec3]) -> Result<Geometry> {
        let count: u32 = count_of("points", points.len(), 1)?;
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_hull_create(items(points), count, None, null_mut(), &mut out, error) })?;
        Ok(Geometry(out))
    }

    /// A triangle mesh. `indices` has three for each triangle, counter-clockwise seen from its
    /// front; bodies and wheels meet only fronts. `slots` is null, or gives each triangle a
    /// material slot below 32 (see kp_shape_set_materials()). Vertices at the same place count as
    /// one, and triangles without area are left out. It takes up to 50,000,000 triangles, within
    /// 1e6 m of the origin.
    pub fn mesh_create(vertices: &[Vec3], indices: &[u32], slots: &[u8]) -> Result<Geometry> {
        let vertex_count: u32 = count_of("vertices", vertices.len(), 1)?;
        let triangle_count: u32 = count_of("indices", indices.len(), 3)?;
        check_length("slots", slots.len(), i128::from(triangle_count), true)?;
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_mesh_create(items(vertices), vertex_count, items(indices), items(slots), triangle_count, None, null_mut(), &mut out, error) })?;
        Ok(Geometry(out))
    }

    /// A height field. Sample (i, j) is `heights[j * columns + i]`, and stands at x = i *
    /// spacing_x, z = j * spacing_z. Cell c = j * (columns - 1) + i is cut from (i, j) to (i + 1, j
    /// \+ 1) into triangle 2c, which has corner (i, j + 1), and 2c + 1. `slots` is null, or gives
    /// each triangle a material slot below 32, or KP_SLOT_HOLE. It takes up to 2^26 cells (8193 by
    /// 8193 samples), at least 0.1 mm wide, and at most 1e6 m in all.
    pub fn height_field_create(heights: &[f32], slots: &[u8], columns: u32, rows: u32, spacing_x: f32, spacing_z: f32) -> Result<Geometry> {
        check_length("heights", heights.len(), i128::from(columns) * i128::from(rows), false)?;
        check_length("slots", slots.len(), 2 * (i128::from(columns) - 1) * (i128::from(rows) - 1), true)?;
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_height_field_create(items(heights), items(slots), columns, rows, spacing_x, spacing_z, None, null_mut(), &mut out, error) })?;
        Ok(Geometry(out))
    }

    /// Describes a geometry, such as one that has been loaded.
    pub fn get_info(&self) -> Result<GeometryInfo> {
        let mut out = GeometryInfo::default();
        attempt(|error| unsafe { sys::kp_geometry_get_info(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Writes a geometry as it is built, in portable bytes that this and every later release load.
    /// With null `bytes` it only gives the length.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut bytes = vec![u8::default(); FIRST_ROOM];
        let mut length = u64::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_geometry_save(self.0, items_mut(&mut bytes), room_in(&bytes), &mut length, error) }) {
            let room = more_room(error, bytes.len(), &[length as usize])?;
            bytes.resize(room, Default::default());
        }
        Ok(first(bytes, length as usize))
    }

    /// Makes the geometry that was saved, with the same hash, and without building it again. Fails
    /// with KP_ERROR_PARSE if the bytes are cut short or corrupt, and KP_ERROR_UNSUPPORTED if they
    /// are of a newer format.
    pub fn load(bytes: &[u8]) -> Result<Geometry> {
        let length: u64 = count_of("bytes", bytes.len(), 1)?;
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_geometry_load(items(bytes), length, None, null_mut(), &mut out, error) })?;
        Ok(Geometry(out))
    }

    /// The hash of a geometry's content, by which a save names it; 0 for null.
    pub fn hash(&self) -> u64 {
        unsafe { sys::kp_geometry_hash(self.0) }
    }

    /// The tightest k-DOP of a KP_DOP_ kind around a mesh's vertices, as a hull. Around a flat mesh
    /// it is a thousandth as thick as it is wide.
    pub fn dop_create(points: &[Vec3], kind: u32) -> Result<Geometry> {
        let count: u32 = count_of("points", points.len(), 1)?;
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_dop_create(items(points), count, kind, None, null_mut(), &mut out, error) })?;
        Ok(Geometry(out))
    }

    /// Reads such a part of a height field, into either array or both. For a field with its edits,
    /// pass what kp_shape_get_geometry() finds.
    pub fn height_field_read(&self, column: u32, row: u32, columns: u32, rows: u32, heights: &mut [f32], slots: &mut [u8]) -> Result<()> {
        check_length("heights", heights.len(), i128::from(columns) * i128::from(rows), false)?;
        check_length("slots", slots.len(), 2 * (i128::from(columns) - 1) * (i128::from(rows) - 1), false)?;
        attempt(|error| unsafe { sys::kp_height_field_read(self.0, column, row, columns, rows, items_mut(heights), items_mut(slots), error) })?;
        Ok(())
    }

}

owner! {
    /// A whole vehicle, described.
    Blueprint, kp_blueprint, kp_blueprint_destroy
}

impl Blueprint {
    /// Works out a whole car from its data sheet: body, inertia, springs, dampers, bars, tires,
    /// brakes and driveline. It understeers as a road car does, and is placed and numbered as the
    /// presets are.
    pub fn from_data_sheet(sheet: &DataSheet) -> Result<Blueprint> {
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_blueprint_from_data_sheet(one(sheet), None, null_mut(), &mut out, error) })?;
        Ok(Blueprint(out))
    }

    /// The blueprint of a preset.
    pub fn from_preset(preset: u32) -> Result<Blueprint> {
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_blueprint_from_preset(preset, None, null_mut(), &mut out, error) })?;
        Ok(Blueprint(out))
    }

    /// Reads the text of a vehicle file of up to 16 MB. A fault in it is a KP_ERROR_PARSE, which
    /// gives the line.
    pub fn read(text: impl AsRef<[u8]>) -> Result<Blueprint> {
        let text = text.as_ref();
        let length: u64 = count_of("text", text.len(), 1)?;
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_blueprint_read(items(text), length, None, null_mut(), &mut out, error) })?;
        Ok(Blueprint(out))
    }

    /// Writes a vehicle file that reads back to the same numbers, ended by a zero byte. `length`
    /// leaves that byte out, so `capacity` must be one more.
    pub fn write(&self) -> Result<String> {
        let mut text = vec![u8::default(); FIRST_ROOM];
        let mut length = u64::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_blueprint_write(self.0, items_mut(&mut text), room_in(&text), &mut length, error) }) {
            let room = more_room(error, text.len(), &[length as usize])?;
            text.resize(room, Default::default());
        }
        Ok(string_in(&text))
    }

}

owner! {
    /// A line to drive along: straight from point to point, with its corners rounded.
    Path, kp_path, kp_path_destroy
}

impl Path {
    /// A path through `count` points. `speeds` is null, or gives each point the speed limit in m/s
    /// from there to the next. A point within 1 cm of the one before it is left out. At least two
    /// must remain, and the path may not turn straight back at any of them.
    pub fn new<'a>(def: impl Into<Option<&'a PathDef>>, points: &[Position], speeds: &[f32]) -> Result<Path> {
        let def = def.into();
        let count: u32 = count_of("points", points.len(), 1)?;
        check_length("speeds", speeds.len(), i128::from(count), true)?;
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_path_create(def.map_or(null(), one), items(points), items(speeds), count, None, null_mut(), &mut out, error) })?;
        Ok(Path(out))
    }

    /// Its length in m; 0 for null.
    pub fn length(&self) -> f64 {
        unsafe { sys::kp_path_length(self.0) }
    }

    /// The point at `distance` m along a path, and the unit direction there: to draw the path, or
    /// to put a vehicle on it with kp_quat_from_directions(). Either output may be null. A closed
    /// path repeats, and an open one goes straight on beyond its ends.
    pub fn get_point(&self, distance: f64) -> Result<(Position, Vec3)> {
        let mut position = Position::default();
        let mut direction = Vec3::default();
        attempt(|error| unsafe { sys::kp_path_get_point(self.0, distance, one_mut(&mut position), one_mut(&mut direction), error) })?;
        Ok((position, direction))
    }

}

owner! {
    /// A copy of a world's state in this process' memory. It keeps the world's geometry alive, and
    /// does not need the world itself.
    Snapshot, kp_snapshot, kp_snapshot_destroy
}

impl Snapshot {
    /// Makes an empty snapshot.
    pub fn new() -> Result<Snapshot> {
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_snapshot_create(None, null_mut(), &mut out, error) })?;
        Ok(Snapshot(out))
    }

    /// The bytes that the snapshot's present state takes, not counting geometry or shared scenery;
    /// 0 for null.
    pub fn size(&self) -> u64 {
        unsafe { sys::kp_snapshot_size(self.0) }
    }

}

owner! {
    /// The parts of a soft body, ready to be put in a world any number of times.
    SoftModel, kp_soft_model, kp_soft_model_destroy
}

impl SoftModel {
    /// Creates an empty model.
    pub fn new<'a>(def: impl Into<Option<&'a SoftModelDef>>) -> Result<SoftModel> {
        let def = def.into();
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_soft_model_create(def.map_or(null(), one), None, null_mut(), &mut out, error) })?;
        Ok(SoftModel(out))
    }

    /// Reads the settings.
    pub fn get_def(&self) -> Result<SoftModelDef> {
        let mut out = SoftModelDef::default();
        attempt(|error| unsafe { sys::kp_soft_model_get_def(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads the counts.
    pub fn get_counts(&self) -> Result<SoftCounts> {
        let mut out = SoftCounts::default();
        attempt(|error| unsafe { sys::kp_soft_model_get_counts(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Adds node numbers to the list that slides take their rails from.
    pub fn add_rail_nodes(&mut self, nodes: &[u32]) -> Result<()> {
        let count: u32 = count_of("nodes", nodes.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_rail_nodes(self.0, items(nodes), count, error) })?;
        Ok(())
    }

    /// Reads from that list.
    pub fn get_rail_nodes(&self, first: u32, count: u32, out: &mut [u32]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_rail_nodes(self.0, first, count, items_mut(out), error) })?;
        Ok(())
    }

    /// Adds nodes.
    pub fn add_nodes(&mut self, defs: &[NodeDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_nodes(self.0, items(defs), count, size_of::<NodeDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads nodes.
    pub fn get_nodes(&self, first: u32, count: u32, out: &mut [NodeDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_nodes(self.0, first, count, items_mut(out), size_of::<NodeDef>() as u32, error) })?;
        Ok(())
    }

    /// Adds beams.
    pub fn add_beams(&mut self, defs: &[BeamDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_beams(self.0, items(defs), count, size_of::<BeamDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads beams.
    pub fn get_beams(&self, first: u32, count: u32, out: &mut [BeamDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_beams(self.0, first, count, items_mut(out), size_of::<BeamDef>() as u32, error) })?;
        Ok(())
    }

    /// Adds collision triangles.
    pub fn add_triangles(&mut self, defs: &[SoftTriangleDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_triangles(self.0, items(defs), count, size_of::<SoftTriangleDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads collision triangles.
    pub fn get_triangles(&self, first: u32, count: u32, out: &mut [SoftTriangleDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_triangles(self.0, first, count, items_mut(out), size_of::<SoftTriangleDef>() as u32, error) })?;
        Ok(())
    }

    /// Adds shock curves.
    pub fn add_shocks(&mut self, defs: &[ShockDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_shocks(self.0, items(defs), count, size_of::<ShockDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads shock curves.
    pub fn get_shocks(&self, first: u32, count: u32, out: &mut [ShockDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_shocks(self.0, first, count, items_mut(out), size_of::<ShockDef>() as u32, error) })?;
        Ok(())
    }

    /// Adds actuators.
    pub fn add_actuators(&mut self, defs: &[ActuatorDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_actuators(self.0, items(defs), count, size_of::<ActuatorDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads actuators.
    pub fn get_actuators(&self, first: u32, count: u32, out: &mut [ActuatorDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_actuators(self.0, first, count, items_mut(out), size_of::<ActuatorDef>() as u32, error) })?;
        Ok(())
    }

    /// Adds rotators.
    pub fn add_rotators(&mut self, defs: &[RotatorDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_rotators(self.0, items(defs), count, size_of::<RotatorDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads rotators.
    pub fn get_rotators(&self, first: u32, count: u32, out: &mut [RotatorDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_rotators(self.0, first, count, items_mut(out), size_of::<RotatorDef>() as u32, error) })?;
        Ok(())
    }

    /// Adds triggers.
    pub fn add_triggers(&mut self, defs: &[TriggerDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_triggers(self.0, items(defs), count, size_of::<TriggerDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads triggers.
    pub fn get_triggers(&self, first: u32, count: u32, out: &mut [TriggerDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_triggers(self.0, first, count, items_mut(out), size_of::<TriggerDef>() as u32, error) })?;
        Ok(())
    }

    /// Adds slide nodes.
    pub fn add_slides(&mut self, defs: &[SlideDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_slides(self.0, items(defs), count, size_of::<SlideDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads slide nodes.
    pub fn get_slides(&self, first: u32, count: u32, out: &mut [SlideDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_slides(self.0, first, count, items_mut(out), size_of::<SlideDef>() as u32, error) })?;
        Ok(())
    }

    /// Adds couplers.
    pub fn add_couplers(&mut self, defs: &[CouplerDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_couplers(self.0, items(defs), count, size_of::<CouplerDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads couplers.
    pub fn get_couplers(&self, first: u32, count: u32, out: &mut [CouplerDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_couplers(self.0, first, count, items_mut(out), size_of::<CouplerDef>() as u32, error) })?;
        Ok(())
    }

    /// Adds wheels, each with its nodes and beams.
    pub fn add_wheels(&mut self, defs: &[NodeWheelDef]) -> Result<()> {
        let count: u32 = count_of("defs", defs.len(), 1)?;
        attempt(|error| unsafe { sys::kp_soft_model_add_wheels(self.0, items(defs), count, size_of::<NodeWheelDef>() as u32, error) })?;
        Ok(())
    }

    /// Reads wheels.
    pub fn get_wheels(&self, first: u32, count: u32, out: &mut [NodeWheelDef]) -> Result<()> {
        check_length("out", out.len(), i128::from(count), false)?;
        attempt(|error| unsafe { sys::kp_soft_model_get_wheels(self.0, first, count, items_mut(out), size_of::<NodeWheelDef>() as u32, error) })?;
        Ok(())
    }

}

owner! {
    /// A file, once read: plain data that belongs to no world.
    Truck, kp_truck, kp_truck_destroy
}

impl Truck {
    /// Reads `length` bytes of text. `variant` names one of the file's configurations; null means
    /// the first. Rows that make no sense are skipped, with warnings. Fails with KP_ERROR_PARSE if
    /// there are no nodes or a number is not finite, and with KP_ERROR_LIMIT past a limit of size.
    pub fn read<'a>(text: impl AsRef<[u8]>, variant: impl Into<Option<&'a str>>) -> Result<Truck> {
        let text = text.as_ref();
        let variant = zero_ended("variant", variant.into())?;
        let length: u64 = count_of("text", text.len(), 1)?;
        let mut out = null_mut();
        attempt(|error| unsafe { sys::kp_truck_read(items(text), length, variant.as_deref().map_or(null(), |text| text.as_ptr()), None, null_mut(), &mut out, error) })?;
        Ok(Truck(out))
    }

    /// Reads the title and counts.
    pub fn get_info(&self) -> Result<TruckInfo> {
        let mut out = TruckInfo::default();
        attempt(|error| unsafe { sys::kp_truck_get_info(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Finds its nodes, beams and wheels, in the file's coordinates. The truck owns the model.
    pub fn get_model(&self) -> Result<Borrowed<'_, SoftModel>> {
        let mut out = null();
        attempt(|error| unsafe { sys::kp_truck_get_model(self.0, &mut out, error) })?;
        Ok(Borrowed::new(SoftModel(out as *mut _)))
    }

    /// Reads the engine and gearbox. Fails with KP_ERROR_INVALID if it has none.
    pub fn get_driveline(&self) -> Result<DrivelineDef> {
        let mut out = DrivelineDef::default();
        attempt(|error| unsafe { sys::kp_truck_get_driveline(self.0, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Reads one axle of a truck that has an engine. They are in the file's order, unless its
    /// `interaxles` need another.
    pub fn get_axle(&self, axle: u32) -> Result<AxleDef> {
        let mut out = AxleDef::default();
        attempt(|error| unsafe { sys::kp_truck_get_axle(self.0, axle, one_mut(&mut out), error) })?;
        Ok(out)
    }

    /// Lists the warnings, by line.
    pub fn get_warnings(&self) -> Result<Vec<TruckWarning>> {
        let mut out = vec![TruckWarning::default(); FIRST_ROOM];
        let mut count = u32::default();
        while let Err(error) = attempt(|error| unsafe { sys::kp_truck_get_warnings(self.0, items_mut(&mut out), room_in(&out), size_of::<TruckWarning>() as u32, &mut count, error) }) {
            let room = more_room(error, out.len(), &[count as usize])?;
            out.resize(room, Default::default());
        }
        Ok(first(out, count as usize))
    }

    /// Finds the name of a configuration, in UTF-8. The truck owns the text.
    pub fn get_variant(&self, index: u32) -> Result<String> {
        let mut out = null();
        attempt(|error| unsafe { sys::kp_truck_get_variant(self.0, index, &mut out, error) })?;
        Ok(unsafe { string_at(out) }.unwrap_or_default())
    }

}

/// The KP_VERSION of the library. It runs any program built with that version or an earlier
/// one.
pub fn version() -> u32 {
    unsafe { sys::kp_version() }
}

/// Builds with equal simulation versions give equal bits for equal calls.
pub fn simulation_version() -> u32 {
    unsafe { sys::kp_simulation_version() }
}

/// A turn by `angle` rad about `axis`, counter-clockwise seen from its tip. Unlike the C
/// library's sine, it gives the same bits on every machine.
pub fn quat_from_axis_angle(axis: &Vec3, angle: f32) -> Result<Quat> {
    let mut out = Quat::default();
    attempt(|error| unsafe { sys::kp_quat_from_axis_angle(one(axis), angle, one_mut(&mut out), error) })?;
    Ok(out)
}

/// The rotation that faces a preset along `forward`, with its roof as near to `up` as that
/// allows: it turns +Z to the first, and +Y toward the second. A null `up` is +Y. They may have
/// any length, but may not be parallel.
pub fn quat_from_directions<'a>(forward: &Vec3, up: impl Into<Option<&'a Vec3>>) -> Result<Quat> {
    let up = up.into();
    let mut out = Quat::default();
    attempt(|error| unsafe { sys::kp_quat_from_directions(one(forward), up.map_or(null(), one), one_mut(&mut out), error) })?;
    Ok(out)
}

/// The rotation `second` applied after `first`. Does nothing if a pointer is null.
pub fn quat_multiply(second: &Quat, first: &Quat) -> Quat {
    let mut out = Quat::default();
    unsafe { sys::kp_quat_multiply(one(second), one(first), one_mut(&mut out)) };
    out
}

/// Turns a vector. Does nothing if a pointer is null.
pub fn quat_rotate(rotation: &Quat, vector: &Vec3) -> Vec3 {
    let mut out = Vec3::default();
    unsafe { sys::kp_quat_rotate(one(rotation), one(vector), one_mut(&mut out)) };
    out
}

/// Takes a point from a pose's frame to the world. Does nothing if a pointer is null.
pub fn pose_to_world(pose: &Pose, local: &Vec3) -> Position {
    let mut out = Position::default();
    unsafe { sys::kp_pose_to_world(one(pose), one(local), one_mut(&mut out)) };
    out
}

/// Takes a point from the world to a pose's frame. Does nothing if a pointer is null.
pub fn pose_to_local(pose: &Pose, point: &Position) -> Vec3 {
    let mut out = Vec3::default();
    unsafe { sys::kp_pose_to_local(one(pose), one(point), one_mut(&mut out)) };
    out
}

/// The pose that is `share` of the way from `a` to `b`, turning the shorter way round. Does
/// nothing if a pointer is null.
pub fn pose_interpolate(a: &Pose, b: &Pose, share: f32) -> Pose {
    let mut out = Pose::default();
    unsafe { sys::kp_pose_interpolate(one(a), one(b), share, one_mut(&mut out)) };
    out
}

/// The sine, with the same bits on every machine; 0 unless |angle| is at most 1e9.
pub fn sin(angle: f64) -> f64 {
    unsafe { sys::kp_sin(angle) }
}

/// The cosine, with the same bits on every machine; 1 unless |angle| is at most 1e9.
pub fn cos(angle: f64) -> f64 {
    unsafe { sys::kp_cos(angle) }
}

/// The angle of the point (x, y), from -pi to pi, with the same bits on every machine.
pub fn atan2(y: f64, x: f64) -> f64 {
    unsafe { sys::kp_atan2(y, x) }
}

/// A preset's name in files, such as "tow_truck"; null past the last preset.
pub fn preset_name(preset: u32) -> Option<String> {
    let result = unsafe { sys::kp_preset_name(preset) };
    unsafe { string_at(result) }
}

/// Finds a preset by its name. Letter case is ignored, and a space or "-" can stand for "_".
pub fn preset_find(name: &str) -> Result<u32> {
    let name = zero_ended("name", Some(name))?;
    let mut out = u32::default();
    attempt(|error| unsafe { sys::kp_preset_find(name.as_deref().map_or(null(), |text| text.as_ptr()), one_mut(&mut out), error) })?;
    Ok(out)
}

/// Goes on to the next mode, and from the last to the first.
pub fn camera_cycle(camera: &mut Camera) -> Result<()> {
    attempt(|error| unsafe { sys::kp_camera_cycle(one_mut(camera), error) })?;
    Ok(())
}

/// Says what a KP_QUESTION_ meets on such a collider, and why. It needs no world.
pub fn collision_resolve(setup: &CollisionSetup, question: u32) -> Result<Resolution> {
    let mut out = Resolution::default();
    attempt(|error| unsafe { sys::kp_collision_resolve(one(setup), question, one_mut(&mut out), error) })?;
    Ok(out)
}

/// Fits a KP_SHAPE_BOX, KP_SHAPE_SPHERE or KP_SHAPE_CYLINDER around up to 1,000,000 vertices of
/// a mesh. Sets the kind, position, rotation and size in `def`, and leaves the rest. The sphere
/// is the smallest; the others are the smallest that are square to the axes, or to a face or
/// edge of the vertices' hull. The allocator is for scratch.
pub fn shape_def_fit(points: &[Vec3], kind: u32, def: &mut ShapeDef) -> Result<()> {
    let count: u32 = count_of("points", points.len(), 1)?;
    attempt(|error| unsafe { sys::kp_shape_def_fit(items(points), count, kind, None, null_mut(), one_mut(def), error) })?;
    Ok(())
}

/// Converts `count` poses.
pub fn convert_poses(source: u32, target: u32, poses: &[Pose], out: &mut [Pose]) -> Result<()> {
    let count: u32 = count_of("poses", poses.len(), 1)?;
    check_length("out", out.len(), i128::from(count), false)?;
    attempt(|error| unsafe { sys::kp_convert_poses(source, target, items(poses), count, items_mut(out), error) })?;
    Ok(())
}

/// Converts `count` points of the world.
pub fn convert_positions(source: u32, target: u32, positions: &[Position], out: &mut [Position]) -> Result<()> {
    let count: u32 = count_of("positions", positions.len(), 1)?;
    check_length("out", out.len(), i128::from(count), false)?;
    attempt(|error| unsafe { sys::kp_convert_positions(source, target, items(positions), count, items_mut(out), error) })?;
    Ok(())
}

/// Converts `count` vectors of a KP_VECTOR_ kind.
pub fn convert_vectors(source: u32, target: u32, kind: u32, vectors: &[Vec3], out: &mut [Vec3]) -> Result<()> {
    let count: u32 = count_of("vectors", vectors.len(), 1)?;
    check_length("out", out.len(), i128::from(count), false)?;
    attempt(|error| unsafe { sys::kp_convert_vectors(source, target, kind, items(vectors), count, items_mut(out), error) })?;
    Ok(())
}

/// Winds a mesh's triangles so that they keep their fronts. `indices` has three for each.
/// Convert its vertices as KP_VECTOR_LINEAR.
pub fn convert_triangles(source: u32, target: u32, indices: &[u32], out: &mut [u32]) -> Result<()> {
    let triangle_count: u32 = count_of("indices", indices.len(), 3)?;
    check_length("out", out.len(), 3 * i128::from(triangle_count), false)?;
    attempt(|error| unsafe { sys::kp_convert_triangles(source, target, items(indices), triangle_count, items_mut(out), error) })?;
    Ok(())
}

/// Converts the grid of a height field. The result may be turned about the vertical, with
/// columns and rows exchanged: that keeps each cell's diagonal, and so the very same surface.
pub fn convert_grid(source: u32, target: u32, grid: &Grid) -> Result<Grid> {
    let mut out = Grid::default();
    attempt(|error| unsafe { sys::kp_convert_grid(source, target, one(grid), one_mut(&mut out), error) })?;
    Ok(out)
}

/// Converts the heights of a grid, each times `scale`, and orders them for the converted grid.
/// `columns` and `rows` are those of the source. `out` must be another array.
pub fn convert_heights(source: u32, target: u32, heights: &[f32], columns: u32, rows: u32, scale: f32, out: &mut [f32]) -> Result<()> {
    check_length("heights", heights.len(), i128::from(columns) * i128::from(rows), false)?;
    check_length("out", out.len(), i128::from(columns) * i128::from(rows), false)?;
    attempt(|error| unsafe { sys::kp_convert_heights(source, target, items(heights), columns, rows, scale, items_mut(out), error) })?;
    Ok(())
}

/// The same for its material slots, two for each cell as in kp_height_field_create().
pub fn convert_slots(source: u32, target: u32, slots: &[u8], columns: u32, rows: u32, out: &mut [u8]) -> Result<()> {
    check_length("slots", slots.len(), 2 * (i128::from(columns) - 1) * (i128::from(rows) - 1), false)?;
    check_length("out", out.len(), 2 * (i128::from(columns) - 1) * (i128::from(rows) - 1), false)?;
    attempt(|error| unsafe { sys::kp_convert_slots(source, target, items(slots), columns, rows, items_mut(out), error) })?;
    Ok(())
}

/// The size of the block that kp_world_create_in() needs. It depends on the release, on the CPU
/// and on the lanes of `def`; scalar lanes need the least. Here and below, either struct may be
/// null, for its defaults.
pub fn world_bytes_needed<'a>(def: impl Into<Option<&'a WorldDef>>, capacity: impl Into<Option<&'a Capacity>>) -> Result<u64> {
    let def = def.into();
    let capacity = capacity.into();
    let mut out = u64::default();
    attempt(|error| unsafe { sys::kp_world_bytes_needed(def.map_or(null(), one), capacity.map_or(null(), one), one_mut(&mut out), error) })?;
    Ok(out)
}

/// The steering for an axis, which is clamped to -1 to 1, at a planar speed in m/s. It is 0 if
/// the speed is negative, if either is not finite, or if `def` is not valid. Needs no world.
pub fn steering_shape(def: &DriverDef, axis: f32, speed: f32) -> f32 {
    unsafe { sys::kp_steering_shape(one(def), axis, speed) }
}

/// Moves a linkage through the `travel` of `wheel`, whose radius, toe and camber it reads too.
/// Sets the design position, tables and steering axis of `def`, clears its slopes and
/// `solid_axle`, and leaves the rest. Fails if the linkage locks before either end of the
/// travel.
pub fn suspension_build(points: &HardPoints, wheel: &WheelDef, def: &mut SuspensionDef) -> Result<()> {
    attempt(|error| unsafe { sys::kp_suspension_build(one(points), one(wheel), one_mut(def), error) })?;
    Ok(())
}

/// Fills a tire's coefficients from the short form.
pub fn tire_def_from_short_form(form: &TireShortForm) -> Result<TireDef> {
    let mut out = TireDef::default();
    attempt(|error| unsafe { sys::kp_tire_def_from_short_form(one(form), one_mut(&mut out), error) })?;
    Ok(out)
}

/// Fills a tire from the text of a property file (.tir) of up to 16 MB: PAC2002, or MF-Tyre 5,
/// 6.1 or 6.2. `warnings` may be null; it receives a line for each warning, cut off at
/// `capacity` bytes.
pub fn tire_def_read(text: impl AsRef<[u8]>) -> Result<(TireDef, String)> {
    let text = text.as_ref();
    let length: u64 = count_of("text", text.len(), 1)?;
    let mut out = TireDef::default();
    let mut warnings = vec![0u8; NOTES_BYTES];
    attempt(|error| unsafe { sys::kp_tire_def_read(items(text), length, one_mut(&mut out), items_mut(&mut warnings), room_in(&warnings), error) })?;
    Ok((out, string_in(&warnings)))
}

/// Computes the sample's forces, with the code that the step uses. Needs no world.
pub fn tire_evaluate(def: &TireDef, sample: &mut TireSample) -> Result<()> {
    attempt(|error| unsafe { sys::kp_tire_evaluate(one(def), one_mut(sample), error) })?;
    Ok(())
}
