//! Kingpin for Rust. Generated from kingpin.json by generator/bind.py.
//!
//! `Default` gives a struct the library's defaults and its size.
#![allow(non_camel_case_types, dead_code)]

use std::mem::{size_of, zeroed};
use std::os::raw::{c_char, c_void};

// Edition 2024 demands `unsafe extern`, which older compilers refuse. Only there is `_` an `expr`.
macro_rules! declare {
    ($edition_2024:expr; $($item:tt)*) => {
        #[link(name = "kingpin")]
        unsafe extern "C" { $($item)* }
    };
    (_; $($item:tt)*) => {
        #[link(name = "kingpin")]
        extern "C" { $($item)* }
    };
}

/// major * 10000 + minor * 100 + patch. See kp_version().
pub const KP_VERSION: u32 = 10100;

/// It was done.
pub const KP_OK: kp_result = 0;
/// A required pointer is null.
pub const KP_ERROR_NULL: kp_result = 1;
/// The object is gone, or the handle is of another kind.
pub const KP_ERROR_STALE_HANDLE: kp_result = 2;
/// A value is not finite, out of range or contradictory.
pub const KP_ERROR_INVALID: kp_result = 3;
/// The allocator refused.
pub const KP_ERROR_NO_MEMORY: kp_result = 4;
/// A documented limit of size or number is passed.
pub const KP_ERROR_LIMIT: kp_result = 5;
/// A file, save or record cannot be read.
pub const KP_ERROR_PARSE: kp_result = 6;
/// This CPU, build or release cannot do what was asked.
pub const KP_ERROR_UNSUPPORTED: kp_result = 7;
/// Another object still refers to this one.
pub const KP_ERROR_IN_USE: kp_result = 8;
/// An output array is too short; the count needed is reported.
pub const KP_ERROR_TOO_SMALL: kp_result = 9;
/// The step finished, but dropped work for lack of memory.
pub const KP_ERROR_OVERFLOW: kp_result = 10;
/// A save needs geometry that it was not given.
pub const KP_ERROR_MISSING: kp_result = 11;

/// Of one vehicle.
pub const KP_MAX_WHEELS: u32 = 32;

/// A ray along the strut, with no sides: cheap, for distant traffic.
pub const KP_CAST_RAY: u32 = 0;
/// Of the wheel's radius.
pub const KP_CAST_SPHERE: u32 = 1;
/// A car tire's true shape. Climbs kerbs, bridges gaps, meets walls.
pub const KP_CAST_CYLINDER: u32 = 2;
/// Likewise, with a half circle as its profile: for wheels that lean.
pub const KP_CAST_TORUS: u32 = 3;

/// Nothing but kp_wheel_control.
pub const KP_BRAKE_NONE: u32 = 0;
/// The pedal.
pub const KP_BRAKE_FOOT: u32 = 1;
/// The pedal and the handbrake.
pub const KP_BRAKE_FOOT_HAND: u32 = 2;
/// Both, and steering to the left.
pub const KP_BRAKE_SKID_LEFT: u32 = 3;
/// Both, and steering to the right.
pub const KP_BRAKE_SKID_RIGHT: u32 = 4;

/// Axles.
pub const KP_MAX_AXLES: u32 = 16;
/// Forward gears.
pub const KP_MAX_GEARS: u32 = 24;
/// Points of the torque curve.
pub const KP_MAX_TORQUE_POINTS: u32 = 32;
/// Entries of the list that a differential cycles through.
pub const KP_MAX_DIFFERENTIAL_KINDS: u32 = 8;

/// Torque at the wheels, by the size of their mean spin.
pub const KP_SOURCE_WHEEL_CURVE: u32 = 0;
/// An engine, a clutch and a gearbox.
pub const KP_SOURCE_ENGINE: u32 = 1;
/// Only the motors of motor.h. No shaft joins the axles.
pub const KP_SOURCE_MOTORS: u32 = 2;

/// It shifts by road speed and throttle. The throttle's sign picks forward or reverse.
pub const KP_GEARBOX_AUTOMATIC: u32 = 0;
/// The host shifts; the clutch works itself. The throttle's sign is ignored, but for the one-axis
/// mode, where it still picks forward or reverse.
pub const KP_GEARBOX_MANUAL: u32 = 1;
/// The same, but only the input's `clutch` opens the clutch.
pub const KP_GEARBOX_MANUAL_CLUTCH: u32 = 2;

/// Fixed shares of torque; the shaft turns at the mean speed.
pub const KP_DIFFERENTIAL_OPEN: u32 = 0;
/// Equal speeds, with whatever torques that takes.
pub const KP_DIFFERENTIAL_LOCKED: u32 = 1;
/// Fixed shares of torque, and the source sees the slower side. The faster one gets no more than
/// its share of the power, and no torque past the source's top speed.
pub const KP_DIFFERENTIAL_SPLIT: u32 = 2;
/// Locked, up to its preload or its bias ratio.
pub const KP_DIFFERENTIAL_LIMITED_SLIP: u32 = 3;
/// Open, with a drag between its two sides.
pub const KP_DIFFERENTIAL_VISCOUS: u32 = 4;

/// Each of them.
pub const KP_ALL_AXLES: u32 = 2147483647;

/// Soft; rolls in turns, spins its tires, does not flip.
pub const KP_PRESET_HOTROD: u32 = 0;
/// Turns tighter, stops sooner, pulls harder, harder to flip.
pub const KP_PRESET_EASY_HOTROD: u32 = 1;
/// Heavy, strong, stiff and slow.
pub const KP_PRESET_TOW_TRUCK: u32 = 2;
/// Front drive, automatic, with ABS and stability control.
pub const KP_PRESET_SEDAN: u32 = 3;
/// Long travel; differentials cycle open, locked and split.
pub const KP_PRESET_4X4: u32 = 4;
/// No wheel steers: it turns by braking one side.
pub const KP_PRESET_SKID_STEER: u32 = 5;
/// The arcade chassis.
pub const KP_PRESET_ARCADE: u32 = 6;
/// Two wheels, two ramps and their lever; carries the hotrod.
pub const KP_PRESET_CAR_TRAILER: u32 = 7;
/// A tractor, with the semi-trailer hitched on its fifth wheel.
pub const KP_PRESET_SEMI: u32 = 8;
/// That trailer alone: 20 t on three axles.
pub const KP_PRESET_SEMI_TRAILER: u32 = 9;
/// A motor on each axle; regenerates off the throttle.
pub const KP_PRESET_ELECTRIC_CAR: u32 = 10;
/// Open wheels and wings: the faster it goes, the more it grips.
pub const KP_PRESET_RACER: u32 = 11;
/// 270 kg with its rider, who balances it and leans into turns.
pub const KP_PRESET_MOTORCYCLE: u32 = 12;
/// On tracks. A differential steers it, also on the spot.
pub const KP_PRESET_TANK: u32 = 13;
/// On tracks, slow and strong. It turns by braking one.
pub const KP_PRESET_DOZER: u32 = 14;

/// The front pair.
pub const KP_DRIVE_FRONT: u32 = 0;
/// The rear pair.
pub const KP_DRIVE_REAR: u32 = 1;
/// All four.
pub const KP_DRIVE_ALL: u32 = 2;

/// Never moves.
pub const KP_BODY_STATIC: u32 = 0;
/// Moves at the velocity that it is given, whatever is in its way.
pub const KP_BODY_KINEMATIC: u32 = 1;
/// Moves under forces.
pub const KP_BODY_DYNAMIC: u32 = 2;

/// Never sleeps, nor does anything that it touches.
pub const KP_BODY_NO_SLEEP: u32 = 1;
/// Keeps its angular velocity, not its angular momentum.
pub const KP_BODY_NO_GYROSCOPIC: u32 = 2;

/// Behind the vehicle, level, and never behind a wall.
pub const KP_CAMERA_CHASE: u32 = 0;
/// Fixed to the chassis.
pub const KP_CAMERA_FIRST_PERSON: u32 = 1;
/// In orbit around it, and never behind a wall.
pub const KP_CAMERA_MANUAL: u32 = 2;

/// It jumps or falls.
pub const KP_CHARACTER_IN_AIR: u32 = 0;
/// It stands or walks.
pub const KP_CHARACTER_ON_GROUND: u32 = 1;
/// It is on ground that is too steep.
pub const KP_CHARACTER_SLIDING: u32 = 2;
/// Water carries its weight.
pub const KP_CHARACTER_SWIMMING: u32 = 3;
/// It has been struck, and ignores input until it has slowed.
pub const KP_CHARACTER_KNOCKED: u32 = 4;

/// By its half extents.
pub const KP_SHAPE_BOX: u32 = 0;
/// By its radius.
pub const KP_SHAPE_SPHERE: u32 = 1;
/// All within the radius of the Y axis, up to the half height.
pub const KP_SHAPE_CAPSULE: u32 = 2;
/// Along Y, by its radius and half height.
pub const KP_SHAPE_CYLINDER: u32 = 3;
/// From kp_hull_create().
pub const KP_SHAPE_HULL: u32 = 4;
/// From kp_mesh_create().
pub const KP_SHAPE_MESH: u32 = 5;
/// From kp_height_field_create().
pub const KP_SHAPE_HEIGHT_FIELD: u32 = 6;
/// Endless, and solid below Y = 0.
pub const KP_SHAPE_PLANE: u32 = 7;

/// There is no triangle.
pub const KP_SLOT_HOLE: u32 = 255;

/// Triangles of this material meet nothing.
pub const KP_MATERIAL_NO_COLLISION: u32 = 1;

/// Stops nothing and has no mass; reports bodies entering and leaving.
pub const KP_SHAPE_SENSOR: u32 = 1;
/// Reports its touches and hits. Presets' shapes do not.
pub const KP_SHAPE_EVENTS: u32 = 2;
/// Of a mesh: each triangle stops things from behind too.
pub const KP_SHAPE_TWO_SIDED: u32 = 4;

/// Off: it meets nothing, and reports no touch.
pub const KP_COLLIDER_COLLIDE: u32 = 1;
/// Off: lines pass.
pub const KP_COLLIDER_BLOCK_LINES: u32 = 2;
/// Off: swept volumes pass.
pub const KP_COLLIDER_BLOCK_SWEEPS: u32 = 4;
/// Off: bodies, wheels and nodes pass.
pub const KP_COLLIDER_BLOCK_RIGID_BODIES: u32 = 8;
/// On: lines, sweeps and touch meet the cylinder.
pub const KP_COLLIDER_USE_CYLINDER: u32 = 16;
/// Off: paths pass, if it moves and blocks actors.
pub const KP_COLLIDER_PATH_COLLIDING: u32 = 32;
/// On: the next four flags let nothing pass.
pub const KP_COLLIDER_WORLD_GEOMETRY: u32 = 64;
/// Off: sweeps by actors other than players pass.
pub const KP_COLLIDER_BLOCK_ACTORS: u32 = 128;
/// Off: sweeps by players pass.
pub const KP_COLLIDER_BLOCK_PLAYERS: u32 = 256;
/// Off: projectiles pass.
pub const KP_COLLIDER_PROJECTILE_TARGET: u32 = 512;
/// Off: while dynamic, it passes world geometry.
pub const KP_COLLIDER_COLLIDE_WORLD: u32 = 1024;
/// On: bodies meet the model, or nothing if it has none.
pub const KP_COLLIDER_SIMPLE_RIGID_BODIES: u32 = 2048;
/// On: sweeps meet a convex model.
pub const KP_COLLIDER_SIMPLE_SWEEPS: u32 = 4096;
/// On: lines meet a convex model.
pub const KP_COLLIDER_SIMPLE_LINES: u32 = 8192;
/// Those that are on by default.
pub const KP_COLLIDER_DEFAULTS: u32 = 6223;

/// In a query: a line for a ray, and otherwise a sweep.
pub const KP_QUESTION_USUAL: u32 = 0;
/// A body, a wheel or a soft body's node.
pub const KP_QUESTION_RIGID_BODY: u32 = 1;
/// A volume swept by a player.
pub const KP_QUESTION_PLAYER_SWEEP: u32 = 2;
/// A volume swept by another actor.
pub const KP_QUESTION_ACTOR_SWEEP: u32 = 3;
/// A volume swept by neither.
pub const KP_QUESTION_SWEEP: u32 = 4;
/// A line that is not a projectile.
pub const KP_QUESTION_LINE: u32 = 5;
/// A projectile or an instant-hit shot.
pub const KP_QUESTION_PROJECTILE: u32 = 6;
/// Path building.
pub const KP_QUESTION_PATH: u32 = 7;
/// Touching, which stops nothing.
pub const KP_QUESTION_TOUCH: u32 = 8;
/// Only in the resolver: world geometry that the collider runs into.
pub const KP_QUESTION_WORLD: u32 = 9;

/// There is none.
pub const KP_MODEL_NONE: u32 = 0;
/// Hulls or k-DOPs.
pub const KP_MODEL_CONVEX: u32 = 1;
/// Boxes, spheres, capsules and cylinders.
pub const KP_MODEL_PRIMITIVE: u32 = 2;

/// It is passed.
pub const KP_MEETS_NONE: u32 = 0;
/// Those triangles whose material collides.
pub const KP_MEETS_TRIANGLES: u32 = 1;
/// The simple model.
pub const KP_MEETS_MODEL: u32 = 2;
/// The upright cylinder.
pub const KP_MEETS_CYLINDER: u32 = 3;

/// The box.
pub const KP_DOP_6: u32 = 0;
/// Less its four edges along X.
pub const KP_DOP_10_X: u32 = 1;
/// Less its four edges along Y.
pub const KP_DOP_10_Y: u32 = 2;
/// Less its four edges along Z.
pub const KP_DOP_10_Z: u32 = 3;
/// Less all its edges.
pub const KP_DOP_18: u32 = 4;
/// Less all its edges and corners.
pub const KP_DOP_26: u32 = 5;

/// Bounds of fake gears.
pub const KP_MAX_GEAR_SPINS: u32 = 16;
/// Exhaust pipes.
pub const KP_MAX_PIPES: u32 = 8;

/// Of one owner.
pub const KP_MAX_PARTS: u32 = 64;
/// Of one part.
pub const KP_MAX_PART_SHAPES: u32 = 256;
/// Of one part.
pub const KP_MAX_MOUNTS: u32 = 8;
/// Of one dent field.
pub const KP_MAX_DENT_ZONES: u32 = 16;
/// Bytes: no damage record is longer.
pub const KP_MAX_DAMAGE_RECORD: u32 = 512;
/// Floats that kp_body_get_dent_numbers() writes.
pub const KP_DENT_NUMBERS: u32 = 516;

/// Hinges tear, and parts and wheels come off.
pub const KP_DAMAGE_DECIDES_DETACHES: u32 = 1;
/// Bump response acts.
pub const KP_DAMAGE_IMPACT_SOURCE: u32 = 2;

/// `swing_damping`.
pub const KP_OVERRIDE_SWING_DAMPING: u32 = 1;
/// `swing_spring`.
pub const KP_OVERRIDE_SWING_SPRING: u32 = 2;
/// `stop_bounce`.
pub const KP_OVERRIDE_STOP_BOUNCE: u32 = 4;
/// `bump_response`.
pub const KP_OVERRIDE_BUMP_RESPONSE: u32 = 8;
/// `dented_collision`.
pub const KP_OVERRIDE_DENTED_COLLISION: u32 = 16;

/// Its shapes and mass are the owner's.
pub const KP_PART_ATTACHED: u32 = 0;
/// It is a body on a hinge, which passes through the owner.
pub const KP_PART_SWINGING: u32 = 1;
/// It is a loose body, or hidden.
pub const KP_PART_DETACHED: u32 = 2;

/// Attached, and a foreign shape overlaps or touches it.
pub const KP_PART_BLOCKED: u32 = 1;
/// Blocked, or another vehicle is near or soon will be.
pub const KP_PART_CROWDED: u32 = 2;
/// Closed, and due to fall, but crowded or awaiting its cut.
pub const KP_PART_HELD: u32 = 4;
/// See kp_part_await_cut().
pub const KP_PART_AWAITING_CUT: u32 = 8;
/// It swings, and falls once it no longer awaits its cut.
pub const KP_PART_DETACHING_AFTER_CUT: u32 = 16;
/// It swings, and may tear or shake off.
pub const KP_PART_BREAKABLE: u32 = 32;
/// Its hinge can tear once its load has been quiet.
pub const KP_PART_ARMING: u32 = 64;
/// Its hinge can tear.
pub const KP_PART_ARMED: u32 = 128;
/// Detached and gone: it has no body, and is not drawn.
pub const KP_PART_HIDDEN: u32 = 256;

/// It does not fall, nor wait: it is gone. For a late joiner.
pub const KP_DETACH_HIDE_AT_ONCE: u32 = 1;
/// It awaits its cut first, swinging on if it swings.
pub const KP_DETACH_AFTER_CUT: u32 = 2;

/// On +X.
pub const KP_SEDAN_LEFT_DOOR: u32 = 0;
/// On -X.
pub const KP_SEDAN_RIGHT_DOOR: u32 = 1;
/// Hinged at the windscreen.
pub const KP_SEDAN_HOOD: u32 = 2;
/// Hinged at the rear window.
pub const KP_SEDAN_TAILGATE: u32 = 3;
/// With a mount at each end, the left first.
pub const KP_SEDAN_FRONT_BUMPER: u32 = 4;
/// Likewise.
pub const KP_SEDAN_REAR_BUMPER: u32 = 5;
/// How many there are.
pub const KP_SEDAN_PARTS: u32 = 6;

/// Outlines of shapes.
pub const KP_DRAW_SHAPES: u32 = 1;
/// Their surfaces, and those of wheels, as triangles.
pub const KP_DRAW_FACES: u32 = 2;
/// Each point, with a line along its normal of 0.1 m and 1 m a 10 kN.
pub const KP_DRAW_CONTACTS: u32 = 4;
/// The frame at each anchor, and lines to the two bodies.
pub const KP_DRAW_JOINTS: u32 = 8;
/// Rims, suspension, and the force on the ground.
pub const KP_DRAW_WHEELS: u32 = 16;
/// Those that are not invisible.
pub const KP_DRAW_HYDROS: u32 = 32;
/// The axes of each moving body, at its centre of mass.
pub const KP_DRAW_CENTERS: u32 = 64;
/// The world-aligned box around each shape.
pub const KP_DRAW_BOUNDS: u32 = 128;
/// Of soft bodies: bluer as they are pulled, redder as pushed.
pub const KP_DRAW_BEAMS: u32 = 256;

/// Shapes `a` and `b`, one with KP_SHAPE_EVENTS, began to touch. Has all of the contact.
pub const KP_EVENT_TOUCH_BEGAN: u32 = 1;
/// They no longer touch, or one is gone.
pub const KP_EVENT_TOUCH_ENDED: u32 = 2;
/// They struck each other at the world's `hit_speed` or more. Has all of the contact.
pub const KP_EVENT_HIT: u32 = 3;
/// Body `b`, or its wheels, entered the sensor shape `a`.
pub const KP_EVENT_SENSOR_ENTERED: u32 = 4;
/// It left, or one of them is gone.
pub const KP_EVENT_SENSOR_LEFT: u32 = 5;
/// The motion of body `a` was not finite, or passed 1e5 m/s or rad/s. It has been stopped at its
/// last good pose. `b` is its vehicle, if it has one.
pub const KP_EVENT_BODY_STOPPED: u32 = 6;
/// Joint `a`, between `body_a` and `body_b`, broke at `point`, and is gone.
pub const KP_EVENT_JOINT_BROKE: u32 = 7;
/// Joint `a`, with KP_JOINT_STOP_EVENTS, ran into a limit at `speed`, in m/s or rad/s; at most once
/// a step. `detail` is twice the axis, plus 1 for the high limit. A ball's cone is 7.
pub const KP_EVENT_JOINT_HIT_STOP: u32 = 8;
/// Part `a` of body `b` began to swing, on pin `detail`, which is at `point`.
pub const KP_EVENT_PART_SWINGING: u32 = 9;
/// It ran into a stop at `speed` rad/s. `detail` is 0 for closed and 1 for open.
pub const KP_EVENT_PART_HIT_STOP: u32 = 10;
/// Its hinge tore. It is detached or restored in the same step.
pub const KP_EVENT_PART_TORN: u32 = 11;
/// It came off; once, until it is repaired. `detail` is 1 if it was hidden at once.
pub const KP_EVENT_PART_DETACHED: u32 = 12;
/// It is closed and attached again.
pub const KP_EVENT_PART_RESTORED: u32 = 13;
/// The dents or parts of body `a` changed, and so did its damage record.
pub const KP_EVENT_DAMAGE_CHANGED: u32 = 14;
/// A dent took wheel `detail` off the vehicle `a`. It is now the body `b`, as after
/// kp_wheel_release(); `b` is 0 if it was hidden at once.
pub const KP_EVENT_WHEEL_LOST: u32 = 15;
/// Beam `detail` of the soft body `a` broke.
pub const KP_EVENT_BEAM_BROKE: u32 = 16;
/// Slide node `detail` of the soft body `a` came off its rail.
pub const KP_EVENT_SLIDE_BROKE: u32 = 17;
/// Coupler `detail` of the soft body `a`, automatic or triggered, took the soft body `b`.
pub const KP_EVENT_COUPLED: u32 = 18;
/// Coupler `detail` of the soft body `a` was torn, or triggered, from the soft body `b`.
pub const KP_EVENT_UNCOUPLED: u32 = 19;
/// Wheel `detail` of the vehicle `a` struck shape `b` at the world's `hit_speed` or more. That
/// shape, or the chassis' oldest solid one, has KP_SHAPE_EVENTS. Has all of the contact.
pub const KP_EVENT_WHEEL_HIT: u32 = 20;

/// Left, up, forward; m; counter-clockwise. As the presets have it.
pub const KP_FRAME_KINGPIN: u32 = 0;
/// Right, up, forward; m; clockwise.
pub const KP_FRAME_UNITY: u32 = 1;
/// Forward, right, up; cm; counter-clockwise.
pub const KP_FRAME_UNREAL: u32 = 2;
/// Right, up, backward; m; clockwise.
pub const KP_FRAME_GODOT: u32 = 3;
/// Forward, left, up; m; counter-clockwise.
pub const KP_FRAME_ISO_8855: u32 = 4;

/// A vertex, offset, velocity, acceleration, force or impulse.
pub const KP_VECTOR_LINEAR: u32 = 0;
/// A direction or normal, which has no unit.
pub const KP_VECTOR_DIRECTION: u32 = 1;
/// An angular velocity or acceleration, or the axis of a turn.
pub const KP_VECTOR_ANGULAR: u32 = 2;
/// A torque or angular impulse.
pub const KP_VECTOR_TORQUE: u32 = 3;
/// Sizes along the axes, which keep their signs.
pub const KP_VECTOR_EXTENTS: u32 = 4;

/// Its vehicle's steering, after smoothing and the speed curve.
pub const KP_HYDRO_STEERING: u32 = 0;
/// Its vehicle's throttle.
pub const KP_HYDRO_THROTTLE: u32 = 1;
/// Its vehicle's foot brake.
pub const KP_HYDRO_BRAKE: u32 = 2;
/// What kp_hydro_set_input() last gave it.
pub const KP_HYDRO_HOST: u32 = 3;

/// The factor falls from full at 20 km/h of its vehicle's planar speed to 0 at 40 km/h.
pub const KP_HYDRO_SPEED_FADE: u32 = 1;
/// It is left out of debug drawing.
pub const KP_HYDRO_INVISIBLE: u32 = 2;
/// It does not keep its two bodies from colliding.
pub const KP_HYDRO_COLLIDE: u32 = 4;

/// Twist about x; swing about y; swing about z. It also has a cone.
pub const KP_JOINT_BALL: u32 = 0;
/// The angle about x.
pub const KP_JOINT_HINGE: u32 = 1;
/// The position along x.
pub const KP_JOINT_SLIDER: u32 = 2;
/// None.
pub const KP_JOINT_WELD: u32 = 3;
/// The length: locked for a rod, limited for a rope, or free.
pub const KP_JOINT_DISTANCE: u32 = 4;
/// Positions along x, y and z; then angles about x, y and z.
pub const KP_JOINT_SIX_AXIS: u32 = 5;

/// Its two bodies collide with each other.
pub const KP_JOINT_COLLIDE: u32 = 1;
/// It is left out of debug drawing.
pub const KP_JOINT_INVISIBLE: u32 = 2;
/// It raises KP_EVENT_JOINT_HIT_STOP.
pub const KP_JOINT_STOP_EVENTS: u32 = 4;

/// Without end.
pub const KP_AXIS_FREE: u32 = 0;
/// From `low` to `high`.
pub const KP_AXIS_LIMITED: u32 = 1;
/// Not at all: it is held at `rest`.
pub const KP_AXIS_LOCKED: u32 = 2;

/// Nothing.
pub const KP_MOTOR_OFF: u32 = 0;
/// `target` is a speed. At 0 it is a brake.
pub const KP_MOTOR_VELOCITY: u32 = 1;
/// `target` is a position. On a hinge, this is a controlled hinge.
pub const KP_MOTOR_POSITION: u32 = 2;

/// The widest that this CPU has.
pub const KP_LANES_WIDEST: u32 = 0;
/// Plain C, on any CPU.
pub const KP_LANES_SCALAR: u32 = 1;
/// Four lanes, on x86-64.
pub const KP_LANES_SSE2: u32 = 2;
/// Eight lanes, on x86-64.
pub const KP_LANES_AVX2: u32 = 3;
/// Sixteen lanes, on x86-64.
pub const KP_LANES_AVX512: u32 = 4;
/// Four lanes, on AArch64.
pub const KP_LANES_NEON: u32 = 5;
/// Four lanes, in WebAssembly compiled with -msimd128.
pub const KP_LANES_WASM: u32 = 6;

/// Bodies at rest go on being simulated.
pub const KP_WORLD_NO_SLEEP: u32 = 1;

/// Of each count in a kp_capacity.
pub const KP_MAX_CAPACITY: u32 = 4194304;

/// Of one vehicle.
pub const KP_MAX_MOTORS: u32 = 32;

/// Of one path.
pub const KP_MAX_PATH_POINTS: u32 = 1000000;

/// Rays and sweeps pass triangles that face away.
pub const KP_QUERY_FRONTS_ONLY: u32 = 1;
/// They pass what they start in, instead of hitting it at 0.
pub const KP_QUERY_SKIP_INSIDE: u32 = 2;
/// Sensors are found too.
pub const KP_QUERY_SENSORS: u32 = 4;
/// Static bodies are passed.
pub const KP_QUERY_NO_STATIC: u32 = 8;
/// Kinematic and dynamic bodies are passed.
pub const KP_QUERY_NO_MOVING: u32 = 16;
/// Wheels are found too, as their chassis' oldest shape would be.
pub const KP_QUERY_WHEELS: u32 = 32;

/// Snapshots and the hash leave it out: a restore neither removes it, nor brings it back, nor
/// undoes a change to it. It stays static, and takes no joint, vehicle, collider or damage.
pub const KP_PROP_STREAMED: u32 = 1;

/// Names hulls, meshes and height fields by their hashes alone.
pub const KP_SAVE_NO_GEOMETRY: u32 = 1;

/// With every dynamic body that is joined to it, and the joints.
pub const KP_RECORD_RIG: u32 = 1;

/// Those of wheels included.
pub const KP_MAX_NODES: u32 = 131072;
/// Those of wheels included.
pub const KP_MAX_BEAMS: u32 = 1048576;
/// Of triangles, shocks, actuators, slides and rail nodes.
pub const KP_MAX_SOFT_PARTS: u32 = 262144;
/// Turntables.
pub const KP_MAX_ROTATORS: u32 = 1024;
/// Of all kinds together.
pub const KP_MAX_TRIGGERS: u32 = 1024;
/// Hooks, ropes and ties together.
pub const KP_MAX_COUPLERS: u32 = 1024;
/// Only the first KP_MAX_WHEELS can be driven.
pub const KP_MAX_NODE_WHEELS: u32 = 64;
/// Of one wheel.
pub const KP_MAX_WHEEL_RAYS: u32 = 256;
/// Keys count from 1.
pub const KP_MAX_COMMAND_KEY: u32 = 84;

/// Passes its brakes and keys to the bodies it has hooked.
pub const KP_SOFT_FORWARDS_COMMANDS: u32 = 1;
/// Obeys the keys that are passed to it.
pub const KP_SOFT_IMPORTS_COMMANDS: u32 = 2;

/// Never moves.
pub const KP_NODE_FIXED: u32 = 1;
/// Passes through shapes, and so do its beams.
pub const KP_NODE_NO_GROUND: u32 = 2;
/// Meets the triangles of every soft body, its own included.
pub const KP_NODE_CONTACTER: u32 = 4;
/// Grips as a tire, and meets the triangles of other soft bodies.
pub const KP_NODE_TIRE: u32 = 8;
/// Turns with a wheel, inside the tire.
pub const KP_NODE_RIM: u32 = 16;
/// One rope or tie can take it.
pub const KP_NODE_ROPABLE: u32 = 32;
/// With KP_NODE_ROPABLE: any number can.
pub const KP_NODE_SHARED: u32 = 64;
/// Hooks never take it.
pub const KP_NODE_NO_HOOK: u32 = 128;
/// The body's pose follows these nodes, if they span a plane.
pub const KP_NODE_FRAME: u32 = 256;

/// Pushes and pulls.
pub const KP_BEAM_PLAIN: u32 = 0;
/// Only pulls. Slack, it keeps a tenth of its damping.
pub const KP_BEAM_ROPE: u32 = 1;
/// Only pushes, and snaps when stretched past its long limit.
pub const KP_BEAM_SUPPORT: u32 = 2;
/// Past its limits, reaches its stop's values over one metre.
pub const KP_BEAM_SHOCK: u32 = 3;

/// Left out of debug drawing.
pub const KP_BEAM_INVISIBLE: u32 = 1;
/// Its spring follows the tire pressure.
pub const KP_BEAM_INFLATED: u32 = 2;

/// Stiffens with travel; past the limits the stop acts at once.
pub const KP_SHOCK_PROGRESSIVE: u32 = 0;
/// The same, and stiffens further over the last fifth of travel.
pub const KP_SHOCK_CUSHIONED: u32 = 1;
/// Damps slow and fast motion differently.
pub const KP_SHOCK_TWO_SPEED: u32 = 2;

/// length = rest * (1 + factor * steering).
pub const KP_ACTUATOR_HYDRO: u32 = 0;
/// Shortens and lengthens while its keys are held.
pub const KP_ACTUATOR_COMMAND: u32 = 1;
/// Changes by up to `factor` of rest, against roll to the left.
pub const KP_ACTUATOR_LEVELLER: u32 = 2;
/// length = rest * (1 + factor * the mean of its readings).
pub const KP_ACTUATOR_ANIMATOR: u32 = 3;

/// The lean to the right; 1 is half a turn.
pub const KP_READS_ROLL: u32 = 1;
/// How far the nose points down; 1 is straight down.
pub const KP_READS_PITCH: u32 = 2;
/// As a hydro does.
pub const KP_READS_STEERING: u32 = 4;
/// From 0 to 1.
pub const KP_READS_THROTTLE: u32 = 8;
/// From 0 to 1.
pub const KP_READS_BRAKE: u32 = 16;
/// From 0 to 1.
pub const KP_READS_HANDBRAKE: u32 = 32;
/// From 0, closed, to 1.
pub const KP_READS_CLUTCH: u32 = 64;
/// That of the driven wheels' treads, over `full_speed`.
pub const KP_READS_WHEEL_SPEED: u32 = 128;
/// That of the body, over `full_speed`.
pub const KP_READS_SPEED: u32 = 256;
/// Its upward speed, over `full_speed`.
pub const KP_READS_CLIMB: u32 = 512;
/// Over `full_engine_speed`.
pub const KP_READS_ENGINE_SPEED: u32 = 1024;
/// (gear + 2) / (forward gears + 2); reverse is gear -1.
pub const KP_READS_GEAR: u32 = 2048;

/// Hydro: fades from full at 20 km/h to nothing at 40 km/h.
pub const KP_ACTUATOR_SPEED_FADE: u32 = 1;
/// Hydro: half the sum, clamped, of faded and plain steering.
pub const KP_ACTUATOR_HALF_FADE: u32 = 2;
/// Command: left alone, returns to the middle of its range.
pub const KP_ACTUATOR_CENTERS: u32 = 4;
/// Command: one press starts it, and another stops it.
pub const KP_ACTUATOR_LATCHES: u32 = 8;
/// Command that latches: also stops at the middle.
pub const KP_ACTUATOR_HALTS: u32 = 16;
/// Command: up to five times as fast as the engine revs.
pub const KP_ACTUATOR_ENGINE_FED: u32 = 32;

/// Presses the command key of that limit.
pub const KP_TRIGGER_KEYS: u32 = 0;
/// Only then can triggers press its two keys.
pub const KP_TRIGGER_KEY_BLOCKER: u32 = 1;
/// Blocks the next `short_action` triggers. Between its limits, frees `long_action` of them.
pub const KP_TRIGGER_BLOCKER: u32 = 2;
/// Frees the next `long_action` triggers. Between its limits, blocks `short_action` of them.
pub const KP_TRIGGER_RELEASER: u32 = 3;
/// Swaps the two keys of each other trigger that has its own two.
pub const KP_TRIGGER_SWITCH: u32 = 4;
/// Has the hooks of that limit's group take what is in reach.
pub const KP_TRIGGER_COUPLE: u32 = 5;
/// Has them let go.
pub const KP_TRIGGER_UNCOUPLE: u32 = 6;
/// Closes the clutch. A continuous one opens it, toward short.
pub const KP_TRIGGER_CLUTCH: u32 = 7;
/// Presses the brake.
pub const KP_TRIGGER_BRAKE: u32 = 8;
/// Presses the throttle.
pub const KP_TRIGGER_THROTTLE: u32 = 9;
/// Shifts once, on passing a limit.
pub const KP_TRIGGER_SHIFT_UP: u32 = 10;
/// Likewise.
pub const KP_TRIGGER_SHIFT_DOWN: u32 = 11;

/// It presses both keys, or its pedal, by 0 at its short limit, rising to 1 at its long one.
pub const KP_TRIGGER_CONTINUOUS: u32 = 1;
/// It does nothing until another frees it.
pub const KP_TRIGGER_BLOCKED: u32 = 2;

/// Takes the nearest node of another body.
pub const KP_COUPLER_HOOK: u32 = 0;
/// Brings its node to the ropable node that is nearest to `root`.
pub const KP_COUPLER_ROPE: u32 = 1;
/// Takes the nearest ropable node, and tightens.
pub const KP_COUPLER_TIE: u32 = 2;

/// May take a node of its own body.
pub const KP_COUPLER_OWN_BODY: u32 = 1;
/// Takes whatever comes in reach, unasked.
pub const KP_COUPLER_AUTOMATIC: u32 = 2;
/// Is a rod, not a rope.
pub const KP_COUPLER_PUSHES: u32 = 4;
/// At `max_force` it stops reeling, instead of letting go.
pub const KP_COUPLER_HOLDS_ON: u32 = 8;

/// A tread on spokes: 2 and 8.
pub const KP_NODE_WHEEL_SPOKED: u32 = 0;
/// A rim inside a tire whose pressure can change: 4 and 24.
pub const KP_NODE_WHEEL_INFLATED: u32 = 1;
/// A rim inside a tire with a stiff tread: 4 and 20.
pub const KP_NODE_WHEEL_FLEXIBLE: u32 = 2;

/// It rolls freely.
pub const KP_DRIVE_NONE: u32 = 0;
/// It shares the driveline's torque, where there are no axles.
pub const KP_DRIVE_FORWARD: u32 = 1;
/// The same, turning the other way.
pub const KP_DRIVE_REVERSED: u32 = 2;

/// Of inflated wheels.
pub const KP_MAX_TIRE_PRESSURE: u32 = 100;
/// As a group of couplers: each of them.
pub const KP_ALL_GROUPS: u32 = 2147483647;

/// Never sleeps.
pub const KP_SOFTBODY_NO_SLEEP: u32 = 1;
/// World geometry does not stop it: "collide world" is off.
pub const KP_SOFTBODY_PASSES_WORLD: u32 = 2;
/// Its stand-in's shape has KP_SHAPE_EVENTS.
pub const KP_SOFTBODY_EVENTS: u32 = 4;
/// Its beams meet nothing: for braces across a cargo space.
pub const KP_SOFTBODY_OPEN_FRAME: u32 = 8;

/// Of a steering curve.
pub const KP_MAX_STEERING_POINTS: u32 = 16;

/// 1 at any speed.
pub const KP_STEERING_FLAT: u32 = 0;
/// 1 up to 9 m/s, 0.7 at 31.5 m/s, 0.4 from 54 m/s.
pub const KP_STEERING_SIMULATION: u32 = 1;
/// 1 up to 9 m/s, 0.775 at 31.5 m/s, 0.55 from 54 m/s.
pub const KP_STEERING_ARCADE: u32 = 2;

/// Of each table and curve.
pub const KP_MAX_SUSPENSION_POINTS: u32 = 16;

/// Two arms and a tie rod.
pub const KP_LINKAGE_DOUBLE_WISHBONE: u32 = 0;
/// MacPherson: one arm, a strut and a tie rod.
pub const KP_LINKAGE_STRUT: u32 = 1;

/// Measured as a left tire.
pub const KP_TIRE_LEFT: u32 = 0;
/// Measured as a right tire.
pub const KP_TIRE_RIGHT: u32 = 1;

/// PAC2002 and MF-Tyre 5.
pub const KP_TIRE_PAC2002: u32 = 0;
/// MF-Tyre 6.1 and 6.2.
pub const KP_TIRE_MF6: u32 = 1;

/// Of one track.
pub const KP_MAX_TRACK_WHEELS: u32 = 16;

/// Vehicles in one rig that is distant.
pub const KP_MAX_DISTANT_RIG: u32 = 64;

/// That brakes are copied along, or that are teleported at once.
pub const KP_MAX_RIG_BODIES: u32 = 1024;
/// Of one vehicle.
pub const KP_MAX_RAMPS: u32 = 2;

/// Passes no torque.
pub const KP_HITCH_BALL: u32 = 0;
/// Passes roll; pitch and yaw are free.
pub const KP_HITCH_FIFTH_WHEEL: u32 = 1;

/// The two chassis collide with each other.
pub const KP_HITCH_COLLIDE: u32 = 1;
/// First teleports the trailer's rig straight behind, at equal speed.
pub const KP_HITCH_LINE_UP: u32 = 2;

/// Of a file.
pub const KP_MAX_TRUCK_BYTES: u32 = 268435456;
/// Any more are only counted.
pub const KP_MAX_TRUCK_WARNINGS: u32 = 1000;
/// Any more are not listed.
pub const KP_MAX_TRUCK_VARIANTS: u32 = 256;
/// Any more are not listed.
pub const KP_MAX_TRANSFER_RATIOS: u32 = 8;
/// Bytes of a title or a variant's name, with the zero.
pub const KP_TRUCK_NAME_SIZE: u32 = 128;

/// KP_OK or one of the KP_ERROR_ values.
pub type kp_result = i32;

/// A rigid body.
pub type kp_body = u64;

/// One shape of a body.
pub type kp_shape = u64;

/// A surface.
pub type kp_material = u64;

/// Shapes governed by collision flags.
pub type kp_collider = u64;

/// A joint between two bodies.
pub type kp_joint = u64;

/// A tire model, shared by wheels.
pub type kp_tire = u64;

/// A chassis body with wheels.
pub type kp_vehicle = u64;

/// A door, hood, tailgate or bumper.
pub type kp_part = u64;

/// The handle of the hydro's joint.
pub type kp_hydro = kp_joint;

/// A soft body.
pub type kp_softbody = u64;

/// Owns every object that has a handle.
#[repr(C)]
pub struct kp_world {
    _private: [u8; 0],
}

/// A convex hull, triangle mesh or height field: immutable, and shared between worlds.
#[repr(C)]
pub struct kp_geometry {
    _private: [u8; 0],
}

/// A whole vehicle, described.
#[repr(C)]
pub struct kp_blueprint {
    _private: [u8; 0],
}

/// A line to drive along: straight from point to point, with its corners rounded.
#[repr(C)]
pub struct kp_path {
    _private: [u8; 0],
}

/// A copy of a world's state in this process' memory. It keeps the world's geometry alive, and does
/// not need the world itself.
#[repr(C)]
pub struct kp_snapshot {
    _private: [u8; 0],
}

/// The parts of a soft body, ready to be put in a world any number of times.
#[repr(C)]
pub struct kp_soft_model {
    _private: [u8; 0],
}

/// A file, once read: plain data that belongs to no world.
#[repr(C)]
pub struct kp_truck {
    _private: [u8; 0],
}

/// An allocator. With a null `block` it returns `size` bytes aligned to 8, or null if it cannot.
/// Otherwise it frees `block`, which has `size` bytes. Where one is asked for, null means malloc
/// and free.
pub type kp_allocator = Option<unsafe extern "C" fn(context: *mut c_void, block: *mut c_void, size: u64) -> *mut c_void>;

/// One share of a stage of the step.
pub type kp_task = Option<unsafe extern "C" fn(task_context: *mut c_void, index: u32)>;

/// The host's threads. It calls `task(task_context, i)` once for each `i` below `count`, in any
/// order and on any threads, and returns when all are done. Tasks need not run at the same time:
/// one may spin for another that is running, but gives up within a fraction of a millisecond. A
/// step makes many such calls, microseconds apart, so it pays to keep the threads spinning between
/// them, and to give each `i` the same thread every time.
pub type kp_parallel_for = Option<unsafe extern "C" fn(context: *mut c_void, task: kp_task, task_context: *mut c_void, count: u32)>;

/// The host's clock: seconds since any fixed moment. It may not call into the world.
pub type kp_clock = Option<unsafe extern "C" fn(context: *mut c_void) -> f64>;

/// Why a call failed. Written only on failure. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_error {
    /// The value that the call returned.
    pub code: kp_result,
    /// Line of the file at fault, from 1; otherwise 0.
    pub line: u32,
    /// One sentence, ended by a zero byte.
    pub message: [c_char; 248],
}
const _: () = assert!(size_of::<kp_error>() == 256);

impl Default for kp_error {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// A direction, offset or velocity. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_vec3 {
    /// Along each axis, in the unit of what holds it.
    pub x: f32,
    /// Along each axis, in the unit of what holds it.
    pub y: f32,
    /// Along each axis, in the unit of what holds it.
    pub z: f32,
}
const _: () = assert!(size_of::<kp_vec3>() == 12);

impl Default for kp_vec3 {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// A rotation. The library normalises those that it is given. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_quat {
    /// No unit. Identity is (0, 0, 0, 1); all zero is refused.
    pub x: f32,
    /// No unit. Identity is (0, 0, 0, 1); all zero is refused.
    pub y: f32,
    /// No unit. Identity is (0, 0, 0, 1); all zero is refused.
    pub z: f32,
    /// No unit. Identity is (0, 0, 0, 1); all zero is refused.
    pub w: f32,
}
const _: () = assert!(size_of::<kp_quat>() == 16);

impl Default for kp_quat {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// A point in the world. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_position {
    /// m, each within 1e9 of the origin.
    pub x: f64,
    /// m, each within 1e9 of the origin.
    pub y: f64,
    /// m, each within 1e9 of the origin.
    pub z: f64,
}
const _: () = assert!(size_of::<kp_position>() == 24);

impl Default for kp_position {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// A place and an orientation in the world. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_pose {
    /// m.
    pub position: kp_position,
    /// From the object's axes to the world's.
    pub rotation: kp_quat,
}
const _: () = assert!(size_of::<kp_pose>() == 40);

impl Default for kp_pose {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// One wheel on its spring. It slides along the vehicle's up axis, or as suspension.h says.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_wheel_def {
    /// Set by kp_wheel_def_init().
    pub size: u32,
    /// A KP_CAST_ value. Default cylinder.
    pub cast: u32,
    /// Default 0: the tire of kp_tire_def_init().
    pub tire: kp_tire,
    /// m: the hub at full extension, in the chassis' frame.
    pub position: kp_vec3,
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
const _: () = assert!(size_of::<kp_wheel_def>() == 136);

impl Default for kp_wheel_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_wheel_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle's settings.
///
/// Its wheels pass or meet a shape just as the chassis' oldest solid shape would.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_vehicle_def {
    /// Set by kp_vehicle_def_init().
    pub size: u32,
    /// A direction in the chassis' axes. Default (0, 0, 1).
    pub forward: kp_vec3,
    /// A direction at right angles to that. Default (0, 1, 0).
    pub up: kp_vec3,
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
const _: () = assert!(size_of::<kp_vehicle_def>() == 80);

impl Default for kp_vehicle_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_vehicle_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What the driver does. It holds until it is set again. Values past their range are clamped.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_vehicle_input {
    /// Set by kp_vehicle_input_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_vehicle_input>() == 24);

impl Default for kp_vehicle_input {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_vehicle_input_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// For a host with its own powertrain or controller. It adds to what the driver does, and holds
/// until it is set again.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_wheel_control {
    /// Set by kp_wheel_control_init().
    pub size: u32,
    /// N m, positive forward.
    pub drive_torque: f32,
    /// N m, not negative.
    pub brake_torque: f32,
    /// rad, positive to the right.
    pub steer_angle: f32,
}
const _: () = assert!(size_of::<kp_wheel_control>() == 16);

impl Default for kp_wheel_control {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_wheel_control_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A wheel after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_wheel_state {
    /// Set by kp_wheel_state_init().
    pub size: u32,
    /// 1 if it carries load, else 0. The ground's fields are 0 otherwise.
    pub grounded: u32,
    /// Of the hub: the chassis' axes, steered, cambered and spun.
    pub pose: kp_pose,
    /// m: where the tire's forces act.
    pub ground_point: kp_position,
    /// What it stands on.
    pub ground_body: kp_body,
    /// Which shape of that.
    pub ground_shape: kp_shape,
    /// Its material there; 0 for the default.
    pub ground_material: kp_material,
    /// Unit, out of the ground.
    pub ground_normal: kp_vec3,
    /// N: all that the ground exerts on it, in world axes.
    pub force: kp_vec3,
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
    pub side_force: kp_vec3,
    /// What that came from, or 0. For a wheel, its chassis' oldest shape.
    pub side_shape: kp_shape,
    /// kg: the value in use, given or derived.
    pub unsprung_mass: f32,
    /// N/m: the same, at its present pressure.
    pub tire_rate: f32,
}
const _: () = assert!(size_of::<kp_wheel_state>() == 216);

impl Default for kp_wheel_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_wheel_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_vehicle_state {
    /// Set by kp_vehicle_state_init().
    pub size: u32,
    /// Released wheels included.
    pub wheel_count: u32,
    /// Its body.
    pub chassis: kp_body,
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
    pub acceleration: kp_vec3,
    /// m/s^2: the part of that along its forward axis.
    pub forward_acceleration: f32,
    /// m/s^2: the part to its left.
    pub lateral_acceleration: f32,
    /// How many carry load.
    pub grounded_wheels: u32,
    /// 0 from a KP_EVENT_BODY_STOPPED until after the next good step, else 1.
    pub ready: u32,
}
const _: () = assert!(size_of::<kp_vehicle_state>() == 64);

impl Default for kp_vehicle_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_vehicle_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The forces of an arcade chassis. The defaults suit 1200 kg.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_arcade_def {
    /// Set by kp_arcade_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_arcade_def>() == 40);

impl Default for kp_arcade_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_arcade_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The source of power. The defaults describe a petrol engine with five gears.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_driveline_def {
    /// Set by kp_driveline_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_driveline_def>() == 456);

impl Default for kp_driveline_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_driveline_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// Two driven wheels, the differential between them, and the centre differential between this axle
/// and all the axles after it. The last axle's centre differential is not used.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_axle_def {
    /// Set by kp_axle_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_axle_def>() == 128);

impl Default for kp_axle_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_axle_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The driveline after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_driveline_state {
    /// Set by kp_driveline_state_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_driveline_state>() == 48);

impl Default for kp_driveline_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_driveline_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A car or van as its maker describes it. Fields that say "0: derived" are optional.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_data_sheet {
    /// Set by kp_data_sheet_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_data_sheet>() == 184);

impl Default for kp_data_sheet {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_data_sheet_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A body, as it is created and as it is now.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_body_def {
    /// Set by kp_body_def_init().
    pub size: u32,
    /// A KP_BODY_ type. Default static.
    pub r#type: u32,
    /// Of the body's origin, which its shapes are placed from.
    pub pose: kp_pose,
    /// m/s, of the centre of mass.
    pub linear_velocity: kp_vec3,
    /// rad/s, in world axes.
    pub angular_velocity: kp_vec3,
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
const _: () = assert!(size_of::<kp_body_def>() == 104);

impl Default for kp_body_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_body_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A body's mass and how it is spread. A body without volume has 1 kg and 1 kg m^2 until told.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_mass {
    /// Set by kp_mass_init().
    pub size: u32,
    /// kg. Default 1.
    pub mass: f32,
    /// m, in the body's frame.
    pub center: kp_vec3,
    /// kg m^2 about the centre: xx, yy and zz in body axes. Default 1 each.
    pub inertia: kp_vec3,
    /// kg m^2: the tensor's xy, xz and yz.
    pub products: kp_vec3,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_mass>() == 48);

impl Default for kp_mass {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_mass_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A body's motion.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_body_state {
    /// Set by kp_body_state_init().
    pub size: u32,
    /// 1 or 0.
    pub awake: u32,
    /// Of the body's origin.
    pub pose: kp_pose,
    /// m: the centre of mass.
    pub center: kp_position,
    /// m/s, of the centre of mass.
    pub linear_velocity: kp_vec3,
    /// rad/s, in world axes.
    pub angular_velocity: kp_vec3,
    /// kg m^2/s about the centre of mass, in world axes.
    pub angular_momentum: kp_vec3,
    /// J. Both leave out the spin of a vehicle's wheels.
    pub kinetic_energy: f32,
    /// The host's.
    pub tag: u64,
    /// 1, or 0 after kp_body_set_enabled().
    pub enabled: u32,
    /// 1 if it was made with KP_PROP_STREAMED, or 0.
    pub streamed: u32,
}
const _: () = assert!(size_of::<kp_body_state>() == 128);

impl Default for kp_body_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_body_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A camera's settings, and the little that it remembers. Change any of them at any time.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_camera {
    /// Set by kp_camera_init().
    pub size: u32,
    /// A KP_CAMERA_ value. Default chase.
    pub mode: u32,
    /// 1 looks back, in the chase and first-person modes.
    pub rear_view: u32,
    /// The categories of shape that stop it. Default all.
    pub mask: u32,
    /// The world's up direction. Default zero: against gravity, or else +Y.
    pub up: kp_vec3,
    /// m, of the box that is swept to its place. Default 0.1.
    pub half_size: f32,
    /// m, level with the world. Default 3 ahead and 2 up.
    pub chase_pivot: kp_vec3,
    /// m back from the pivot. Default 9.
    pub chase_distance: f32,
    /// rad. Default -5.5 degrees.
    pub chase_pitch: f32,
    /// The share of its lag in yaw left after 1 s. Default 0.02.
    pub chase_ratio: f32,
    /// m. Default 0.3 to the left, 1.2 up and 0.5 ahead.
    pub seat: kp_vec3,
    /// m, for the first-person rear view. Default 2 up and 2 ahead.
    pub rear_seat: kp_vec3,
    /// rad, of that view. Default -11 degrees.
    pub rear_pitch: f32,
    /// m, level with the world. Default 1 up.
    pub orbit_pivot: kp_vec3,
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
const _: () = assert!(size_of::<kp_camera>() == 120);

impl Default for kp_camera {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_camera_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// Where a camera is, and where it looks.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_camera_view {
    /// Set by kp_camera_view_init().
    pub size: u32,
    /// m from its pivot; less than was asked for where something stopped it.
    pub distance: f32,
    /// It looks along its own -Z, with +Y up and +X to the right.
    pub pose: kp_pose,
    /// Unit: the way that it looks.
    pub forward: kp_vec3,
    /// Unit: the top of the picture.
    pub up: kp_vec3,
}
const _: () = assert!(size_of::<kp_camera_view>() == 72);

impl Default for kp_camera_view {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_camera_view_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A character's build and strength.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_character_def {
    /// Set by kp_character_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_character_def>() == 48);

impl Default for kp_character_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_character_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What a character is asked to do. It lasts until it is set again.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_character_input {
    /// Set by kp_character_input_init().
    pub size: u32,
    /// m/s over its ground, in world axes. Up and down count only in water.
    pub velocity: kp_vec3,
    /// 1 or 0. It stands up again only where there is room.
    pub crouch: u32,
    /// 1 to jump in the next step, if it can. That step sets it back to 0.
    pub jump: u32,
}
const _: () = assert!(size_of::<kp_character_input>() == 24);

impl Default for kp_character_input {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_character_input_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A character after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_character_state {
    /// Set by kp_character_state_init().
    pub size: u32,
    /// A KP_CHARACTER_ mode.
    pub mode: u32,
    /// m: of its feet.
    pub position: kp_position,
    /// What was under its feet when the step began, or 0.
    pub ground_body: kp_body,
    /// That body's shape, or 0.
    pub ground_shape: kp_shape,
    /// Of the triangle, or else of the shape.
    pub ground_material: kp_material,
    /// Unit, of the face that it is on. Without ground, its up.
    pub ground_normal: kp_vec3,
    /// m/s of its ground, or of the last that it had.
    pub ground_velocity: kp_vec3,
    /// m/s in the world.
    pub velocity: kp_vec3,
    /// rad/s of its ground about its up: add it to the heading.
    pub ground_turn_rate: f32,
    /// m now.
    pub height: f32,
    /// 1 or 0.
    pub crouched: u32,
}
const _: () = assert!(size_of::<kp_character_state>() == 104);

impl Default for kp_character_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_character_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What a geometry is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_geometry_info {
    /// Set by kp_geometry_info_init().
    pub size: u32,
    /// KP_SHAPE_HULL, KP_SHAPE_MESH or KP_SHAPE_HEIGHT_FIELD.
    pub kind: u32,
    /// m: the low corner of a box around it, in its own frame.
    pub low: kp_vec3,
    /// m: the high corner. Edits of a height field never shrink the box.
    pub high: kp_vec3,
    /// Of a height field's samples. This and the rest are 0 for other kinds.
    pub columns: u32,
    /// Of its samples.
    pub rows: u32,
    /// m between its columns.
    pub spacing_x: f32,
    /// m between its rows.
    pub spacing_z: f32,
}
const _: () = assert!(size_of::<kp_geometry_info>() == 48);

impl Default for kp_geometry_info {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_geometry_info_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A surface. Wherever a material is asked for, 0 means these defaults.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_material_def {
    /// Set by kp_material_def_init().
    pub size: u32,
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
    pub surface_velocity: kp_vec3,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_material_def>() == 48);

impl Default for kp_material_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_material_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// One shape of a body.
///
/// Two shapes with the same `group`, other than 0, always meet if it is positive and never if it is
/// negative. Otherwise they meet if each one's `category` shares a bit with the other's `mask`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_shape_def {
    /// Set by kp_shape_def_init().
    pub size: u32,
    /// A KP_SHAPE_ kind, from geometry.h. Default box.
    pub kind: u32,
    /// m, in the body's frame.
    pub position: kp_vec3,
    /// From the shape's axes to the body's.
    pub rotation: kp_quat,
    /// m, of a box. Default 0.5 each.
    pub half_extents: kp_vec3,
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
    pub material: kp_material,
    /// The host's.
    pub tag: u64,
    /// No unit. Along the shape's own axes, before `rotation` and `position`. Default 1 each; none
    /// may be 0, and a negative one mirrors. A sphere, a capsule and a cylinder's rim must stay
    /// round.
    pub scale: kp_vec3,
    /// Default 1. With 0, a `scale` of all zeros means no scale.
    pub has_scale: u32,
}
const _: () = assert!(size_of::<kp_shape_def>() == 112);

impl Default for kp_shape_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_shape_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// All that the resolver needs to know of a collider.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_collision_setup {
    /// Set by kp_collision_setup_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_collision_setup>() == 24);

impl Default for kp_collision_setup {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_collision_setup_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The resolver's answer.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_resolution {
    /// Set by kp_resolution_init().
    pub size: u32,
    /// A KP_MEETS_ value.
    pub meets: u32,
    /// The one KP_COLLIDER_ that decided.
    pub flag: u32,
    /// 0.
    pub padding: u32,
    /// Why, as one sentence ended by a zero byte.
    pub reason: [c_char; 128],
}
const _: () = assert!(size_of::<kp_resolution>() == 144);

impl Default for kp_resolution {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_resolution_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A collider. Its shapes are made with kp_shape_create(), all on one body.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_collider_def {
    /// Set by kp_collider_def_init().
    pub size: u32,
    /// KP_COLLIDER_ flags. Default KP_COLLIDER_DEFAULTS.
    pub flags: u32,
    /// A mesh or height field, or 0. Beside a model, it has no mass.
    pub triangles: kp_shape,
    /// A cylinder, or 0. It has no mass, and stays upright: its rotation is taken in the world's
    /// axes, however the body turns.
    pub cylinder: kp_shape,
    /// The host's.
    pub tag: u64,
}
const _: () = assert!(size_of::<kp_collider_def>() == 32);

impl Default for kp_collider_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_collider_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// One point at which a body touches another. Two shapes that lie flat on each other have up to
/// four.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_contact {
    /// Set by the library.
    pub size: u32,
    /// N along the normal, as a mean over the last step.
    pub load: f32,
    /// The body's own.
    pub shape: kp_shape,
    /// What that touches.
    pub other_shape: kp_shape,
    /// The body of that.
    pub other_body: kp_body,
    /// Of `shape` there; 0 for the default.
    pub material: kp_material,
    /// Of `other_shape` there.
    pub other_material: kp_material,
    /// m.
    pub point: kp_position,
    /// Unit, out of the other body.
    pub normal: kp_vec3,
    /// m between the two; negative where they overlap.
    pub separation: f32,
    /// N on the body, in world axes: the load and friction.
    pub force: kp_vec3,
    /// m/s: the size of `sliding_velocity`.
    pub sliding_speed: f32,
    /// m/s of the body's surface over the other's.
    pub sliding_velocity: kp_vec3,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_contact>() == 120);

impl Default for kp_contact {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_contact_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The settings of a vehicle's cues. The defaults are the hotrod's, without pipes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_cues_def {
    /// Set by kp_cues_def_init().
    pub size: u32,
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
    pub pipe_positions: [kp_vec3; 8],
    /// To the chassis' axes. A flame leaves along +Z.
    pub pipe_rotations: [kp_quat; 8],
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_cues_def>() == 328);

impl Default for kp_cues_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_cues_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle's cues after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_cues_state {
    /// Set by kp_cues_state_init().
    pub size: u32,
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
    pub pipes: [kp_pose; 8],
}
const _: () = assert!(size_of::<kp_cues_state>() == 392);

impl Default for kp_cues_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_cues_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A world's settings for parts. A part can override the first five.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_damage_def {
    /// Set by kp_damage_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_damage_def>() == 56);

impl Default for kp_damage_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_damage_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A body's dent field.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_dent_field_def {
    /// Set by kp_dent_field_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_dent_field_def>() == 32);

impl Default for kp_dent_field_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_dent_field_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A box of a dent field that is stiffer or softer. Where zones overlap, the later one holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_dent_zone {
    /// Set by kp_dent_zone_init().
    pub size: u32,
    /// m, in the body's frame.
    pub center: kp_vec3,
    /// m. Default 0.5 each.
    pub half_extents: kp_vec3,
    /// Divides the depth of dents inside it. Default 1.
    pub stiffness: f32,
    /// m that no point inside it passes. Default 1e6: the field's limit.
    pub max_depth: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_dent_zone>() == 40);

impl Default for kp_dent_zone {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_dent_zone_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// An owner now.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_damage_state {
    /// Set by kp_damage_state_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_damage_state>() == 32);

impl Default for kp_damage_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_damage_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// One of several pins that a part can swing on.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_mount {
    /// Set by kp_mount_init().
    pub size: u32,
    /// m, in the owner's frame.
    pub position: kp_vec3,
    /// From the pin's axes to the owner's. The part turns about the pin's Z.
    pub rotation: kp_quat,
    /// rad, from -pi to pi; negative opens the other way. Default 70 degrees.
    pub open_angle: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_mount>() == 40);

impl Default for kp_mount {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_mount_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A part's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_part_def {
    /// Set by kp_part_def_init().
    pub size: u32,
    /// m: its one pin, if it has no mounts. See kp_mount.
    pub pin_position: kp_vec3,
    /// It turns about this frame's Z.
    pub pin_rotation: kp_quat,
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
const _: () = assert!(size_of::<kp_part_def>() == 104);

impl Default for kp_part_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_part_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A part now.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_part_state {
    /// Set by kp_part_state_init().
    pub size: u32,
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
    pub pose: kp_pose,
    /// The body that it is or was on.
    pub owner: kp_body,
    /// The body that it follows: its own, or else the owner.
    pub body: kp_body,
    /// Its hinge, or 0.
    pub joint: kp_joint,
    /// The host's.
    pub tag: u64,
}
const _: () = assert!(size_of::<kp_part_state>() == 112);

impl Default for kp_part_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_part_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What to draw, and from where.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_draw_def {
    /// Set by kp_draw_def_init().
    pub size: u32,
    /// KP_DRAW_ flags. Default: all but faces, centres and bounds.
    pub flags: u32,
    /// m. All points are given from here: put it near the camera.
    pub origin: kp_position,
    /// m along each axis from the origin. What lies wholly beyond is left out, and planes end
    /// there. Default 100.
    pub range: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_draw_def>() == 40);

impl Default for kp_draw_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_draw_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A line. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_draw_line {
    /// m from the origin.
    pub points: [kp_vec3; 2],
    /// 0xRRGGBB.
    pub color: u32,
    /// The KP_DRAW_ flag that it is drawn for.
    pub kind: u32,
}
const _: () = assert!(size_of::<kp_draw_line>() == 32);

impl Default for kp_draw_line {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// A triangle. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_draw_triangle {
    /// m from the origin, counter-clockwise seen from outside.
    pub points: [kp_vec3; 3],
    /// 0xRRGGBB.
    pub color: u32,
}
const _: () = assert!(size_of::<kp_draw_triangle>() == 40);

impl Default for kp_draw_triangle {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// One event. Its handles may have gone stale since.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_event {
    /// Set by the library.
    pub size: u32,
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
    pub body_a: kp_body,
    /// The same for `b`.
    pub body_b: kp_body,
    /// m: where it happened.
    pub point: kp_position,
    /// Unit, of a contact, from `a` to `b`.
    pub normal: kp_vec3,
    /// m/s of approach, before the impact.
    pub speed: f32,
    /// N s along the normal, over the step.
    pub impulse: f32,
    /// As the kind says; otherwise 0.
    pub detail: u32,
}
const _: () = assert!(size_of::<kp_event>() == 104);

impl Default for kp_event {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_event_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// Where the samples of a height field stand. Sample (i, j) is item `j * columns + i`. It stands i
/// column spacings along the grid's x, and j row spacings along its other level axis. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_grid {
    /// Of sample (0, 0) at height 0.
    pub pose: kp_pose,
    /// Samples in each row.
    pub columns: u32,
    /// Samples in each column.
    pub rows: u32,
    /// In the frame's unit of length.
    pub column_spacing: f32,
    /// In the frame's unit of length.
    pub row_spacing: f32,
}
const _: () = assert!(size_of::<kp_grid>() == 56);

impl Default for kp_grid {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// A strut whose length follows an input: length = rest * (1 + factor * input).
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_hydro_def {
    /// Set by kp_hydro_def_init().
    pub size: u32,
    /// What it follows. Default steering.
    pub input: u32,
    /// Of any type.
    pub body_a: kp_body,
    /// Another.
    pub body_b: kp_body,
    /// Default 0: that of body a, or else of b. Once it is gone, all is 0.
    pub vehicle: kp_vehicle,
    /// m, in the frame of body a.
    pub anchor_a: kp_vec3,
    /// m, in the frame of body b.
    pub anchor_b: kp_vec3,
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
const _: () = assert!(size_of::<kp_hydro_def>() == 88);

impl Default for kp_hydro_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_hydro_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A joint's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_joint_def {
    /// Set by kp_joint_def_init().
    pub size: u32,
    /// A KP_JOINT_ kind. Default ball.
    pub kind: u32,
    /// Of any type.
    pub body_a: kp_body,
    /// Another.
    pub body_b: kp_body,
    /// m, in the frame of body a.
    pub anchor_a: kp_vec3,
    /// m, in the frame of body b.
    pub anchor_b: kp_vec3,
    /// The direction of the joint's x, in body a's axes. Default (1, 0, 0).
    pub axis: kp_vec3,
    /// The direction of its y. Default zero: the nearest to that body's y.
    pub normal: kp_vec3,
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
const _: () = assert!(size_of::<kp_joint_def>() == 104);

impl Default for kp_joint_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_joint_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// One axis of a joint. Its limits, spring, friction and motor all act together.
///
/// Units are given for a position. For an angle, read rad for m, and N m for N.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_joint_axis {
    /// Set by kp_joint_axis_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_joint_axis>() == 56);

impl Default for kp_joint_axis {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_joint_axis_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A joint after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_joint_state {
    /// Set by kp_joint_state_init().
    pub size: u32,
    /// m by which the anchors are out of what the joint allows.
    pub gap: f32,
    /// m: the anchor on body b.
    pub point: kp_position,
    /// m or rad of its first axis: a hinge's angle, a rope's length.
    pub position: f32,
    /// m/s or rad/s of that axis.
    pub speed: f32,
    /// m along the joint's x, y and z. A distance joint has its length in x.
    pub offset: kp_vec3,
    /// rad about them. Whole turns count under a spring or position motor.
    pub angles: kp_vec3,
    /// N on body b, in world axes: the mean over the last step.
    pub force: kp_vec3,
    /// N m on body b about `point`, likewise.
    pub torque: kp_vec3,
    /// N: the mean over 1/60 s that `break_force` is judged on.
    pub load_force: f32,
    /// N m: the same for `break_torque`.
    pub load_torque: f32,
}
const _: () = assert!(size_of::<kp_joint_state>() == 96);

impl Default for kp_joint_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_joint_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A world's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_world_def {
    /// Set by kp_world_def_init().
    pub size: u32,
    /// KP_WORLD_ flags.
    pub flags: u32,
    /// A KP_LANES_ value. Read back, it is the set in use.
    pub lanes: u32,
    /// m/s^2. Default (0, -9.81, 0).
    pub gravity: kp_vec3,
    /// kg/m^3, for drag and downforce. Default 1.2.
    pub air_density: f32,
    /// m/s: the slowest impact that raises KP_EVENT_HIT. Default 1.
    pub hit_speed: f32,
    /// The host's.
    pub tag: u64,
    /// m/s of the air. While it is 0, plain rigid bodies have no drag.
    pub wind: kp_vec3,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_world_def>() == 56);

impl Default for kp_world_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_world_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What a world holds now.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_world_counts {
    /// Set by kp_world_counts_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_world_counts>() == 48);

impl Default for kp_world_counts {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_world_counts_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What the last call of kp_world_step() did, and how long its stages took. A long call is several
/// steps, and these are their sums. Times are 0 without kp_world_set_clock(). None of it is state.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_step_profile {
    /// Set by kp_step_profile_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_step_profile>() == 80);

impl Default for kp_step_profile {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_step_profile_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// How much a world in one block is sure to hold at once. The defaults suit a car with a trailer.
///
/// What goes beyond a count takes from `spare_bytes`. When those are gone too, a call fails with
/// KP_ERROR_NO_MEMORY, and a step reports KP_ERROR_OVERFLOW.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_capacity {
    /// Set by kp_capacity_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_capacity>() == 104);

impl Default for kp_capacity {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_capacity_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A motor with its reduction gear. Its limits hold in both directions, and when it regenerates.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_motor_def {
    /// Set by kp_motor_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_motor_def>() == 40);

impl Default for kp_motor_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_motor_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A motor after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_motor_state {
    /// Set by kp_motor_state_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_motor_state>() == 32);

impl Default for kp_motor_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_motor_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// How points become a path.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_path_def {
    /// Set by kp_path_def_init().
    pub size: u32,
    /// 1: the last point leads to the first. 0: vehicles stop at the last.
    pub closed: u32,
    /// m by which a rounded corner may miss its point. Default 3.
    pub corner_cut: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_path_def>() == 16);

impl Default for kp_path_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_path_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// How a path is driven.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_follow_def {
    /// Set by kp_follow_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_follow_def>() == 24);

impl Default for kp_follow_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_follow_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// Where a vehicle is on its path, and the input that it was given.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_follow_status {
    /// Set by kp_follow_status_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_follow_status>() == 40);

impl Default for kp_follow_status {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_follow_status_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What a query can find. Wherever a filter is asked for, null means these defaults. One that no
/// shape could match, such as one filled with zeros, is refused.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_query_filter {
    /// Set by kp_query_filter_init().
    pub size: u32,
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
    pub ignored: kp_body,
}
const _: () = assert!(size_of::<kp_query_filter>() == 32);

impl Default for kp_query_filter {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_query_filter_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A ray. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_ray {
    /// m.
    pub origin: kp_position,
    /// No unit, and of any length but 0.
    pub direction: kp_vec3,
    /// m that it reaches, from 0 to 1e9.
    pub distance: f32,
}
const _: () = assert!(size_of::<kp_ray>() == 40);

impl Default for kp_ray {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// A convex shape to sweep, or to test for overlap.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_volume {
    /// Set by kp_volume_init().
    pub size: u32,
    /// A box, the default; or a sphere, capsule, cylinder or hull.
    pub kind: u32,
    /// Where it starts.
    pub pose: kp_pose,
    /// m, of a box. Default 0.5 each.
    pub half_extents: kp_vec3,
    /// m, of a sphere, capsule or cylinder. Default 0.5.
    pub radius: f32,
    /// m, as of a shape. Default 0.5.
    pub half_height: f32,
    /// A sweep's direction, of any length but 0. Default (0, -1, 0).
    pub direction: kp_vec3,
    /// m that a sweep goes, from 0 to 1e6. Default 1.
    pub distance: f32,
    /// 0.
    pub padding: u32,
    /// No unit; as of a shape. Default 1 each.
    pub scale: kp_vec3,
    /// Default 1. With 0, a `scale` of all zeros means no scale.
    pub has_scale: u32,
}
const _: () = assert!(size_of::<kp_volume>() == 104);

impl Default for kp_volume {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_volume_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What a query found. A hit at distance 0 has a normal against the direction. An overlap has the
/// volume's position as its point, and no distance or normal.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_hit {
    /// Set by kp_hit_init(), or by the library in an array.
    pub size: u32,
    /// Its index in a mesh or height field; otherwise -1.
    pub triangle: i32,
    /// 0 if nothing was hit. Then all else is 0 but `triangle`.
    pub shape: kp_shape,
    /// The shape's.
    pub body: kp_body,
    /// Of the triangle, or else of the shape.
    pub material: kp_material,
    /// The shape's.
    pub tag: u64,
    /// m, on the shape. Where a line or face touches, its middle.
    pub point: kp_position,
    /// Unit, out of the shape.
    pub normal: kp_vec3,
    /// m along the ray or sweep.
    pub distance: f32,
    /// Of the wheel that was hit, or 0. `shape` is then its chassis'.
    pub vehicle: kp_vehicle,
    /// That wheel's index.
    pub wheel: u32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_hit>() == 96);

impl Default for kp_hit {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_hit_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// One static body, whose shapes come from a list that all props of a call share.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_prop {
    /// Set by kp_prop_init().
    pub size: u32,
    /// KP_PROP_ flags.
    pub flags: u32,
    /// Where its shapes start in the list.
    pub first_shape: u32,
    /// How many of them it has. Default 1.
    pub shape_count: u32,
    /// Of the body's origin.
    pub pose: kp_pose,
    /// The host's, for the body and for each shape whose own tag is 0.
    pub tag: u64,
}
const _: () = assert!(size_of::<kp_prop>() == 64);

impl Default for kp_prop {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_prop_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The first place in which two worlds differ.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_difference {
    /// Set by kp_difference_init().
    pub size: u32,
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
    pub object: [c_char; 24],
    /// Such as "position" or "motion.spin"; "count" if one has more of the kind.
    pub field: [c_char; 64],
}
const _: () = assert!(size_of::<kp_difference>() == 128);

impl Default for kp_difference {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_difference_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What holds for a whole model.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_soft_model_def {
    /// Set by kp_soft_model_def_init().
    pub size: u32,
    /// KP_SOFT_FORWARDS_COMMANDS and KP_SOFT_IMPORTS_COMMANDS.
    pub flags: u32,
    /// A direction in the model's axes. Default (0, 0, 1).
    pub forward: kp_vec3,
    /// A direction at right angles to that. Default (0, 1, 0).
    pub up: kp_vec3,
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
const _: () = assert!(size_of::<kp_soft_model_def>() == 56);

impl Default for kp_soft_model_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_soft_model_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A point of mass.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_node_def {
    /// Set by kp_node_def_init().
    pub size: u32,
    /// KP_NODE_ flags.
    pub flags: u32,
    /// m, in the model's frame.
    pub position: kp_vec3,
    /// kg. Default 50.
    pub mass: f32,
    /// No unit. Default 0.6. A tire node's is times the material's grip.
    pub friction: f32,
    /// For hooks that take only one group. Default -1: none.
    pub lock_group: i32,
}
const _: () = assert!(size_of::<kp_node_def>() == 32);

impl Default for kp_node_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_node_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A spring and damper between two nodes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_beam_def {
    /// Set by kp_beam_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_beam_def>() == 64);

impl Default for kp_beam_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_beam_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A two-sided collision triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_soft_triangle_def {
    /// Set by kp_soft_triangle_def_init().
    pub size: u32,
    /// Its corners, all different.
    pub nodes: [u32; 3],
}
const _: () = assert!(size_of::<kp_soft_triangle_def>() == 16);

impl Default for kp_soft_triangle_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_soft_triangle_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// One direction of a shock curve. Never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_shock_stroke {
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
const _: () = assert!(size_of::<kp_shock_stroke>() == 28);

impl Default for kp_shock_stroke {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// Replaces the spring and damping of a KP_BEAM_SHOCK with curves.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_shock_def {
    /// Set by kp_shock_def_init().
    pub size: u32,
    /// A KP_SHOCK_ kind.
    pub kind: u32,
    /// Which beam.
    pub beam: u32,
    /// 0.
    pub padding: u32,
    /// While it shortens. By default `slow` and `fast` are 1.
    pub bump: kp_shock_stroke,
    /// While it lengthens, with the same defaults.
    pub rebound: kp_shock_stroke,
}
const _: () = assert!(size_of::<kp_shock_def>() == 72);

impl Default for kp_shock_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_shock_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// Changes the rest length of a beam.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_actuator_def {
    /// Set by kp_actuator_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_actuator_def>() == 64);

impl Default for kp_actuator_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_actuator_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A turntable: holds a plate of four nodes at an angle to a base of four, about an axis. Beams
/// have to keep both on that axis. Each node of the plate is modelled over that of the base.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_rotator_def {
    /// Set by kp_rotator_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_rotator_def>() == 64);

impl Default for kp_rotator_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_rotator_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A switch that is worked by the length of a beam.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_trigger_def {
    /// Set by kp_trigger_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_trigger_def>() == 40);

impl Default for kp_trigger_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_trigger_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// Holds a node on a rail: a line through other nodes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_slide_def {
    /// Set by kp_slide_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_slide_def>() == 32);

impl Default for kp_slide_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_slide_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// On request, links its node to another and reels that in.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_coupler_def {
    /// Set by kp_coupler_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_coupler_def>() == 64);

impl Default for kp_coupler_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_coupler_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A wheel made of nodes and beams, around an axle between two nodes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_node_wheel_def {
    /// Set by kp_node_wheel_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_node_wheel_def>() == 112);

impl Default for kp_node_wheel_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_node_wheel_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// How much a model holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_soft_counts {
    /// Set by kp_soft_counts_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_soft_counts>() == 56);

impl Default for kp_soft_counts {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_soft_counts_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A soft body's place and settings. Its filter works as a shape's does.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_softbody_def {
    /// Set by kp_softbody_def_init().
    pub size: u32,
    /// KP_SOFTBODY_ flags.
    pub flags: u32,
    /// Of the model's origin.
    pub pose: kp_pose,
    /// m/s, of the centre of mass.
    pub linear_velocity: kp_vec3,
    /// rad/s, in world axes.
    pub angular_velocity: kp_vec3,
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
const _: () = assert!(size_of::<kp_softbody_def>() == 96);

impl Default for kp_softbody_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_softbody_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A soft body after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_softbody_state {
    /// Set by kp_softbody_state_init().
    pub size: u32,
    /// 1 or 0.
    pub awake: u32,
    /// Its stand-in.
    pub body: kp_body,
    /// 0 if it has no wheels.
    pub vehicle: kp_vehicle,
    /// Of the model's origin, as best it fits.
    pub pose: kp_pose,
    /// m: the centre of mass, less pieces that it has left behind.
    pub center: kp_position,
    /// m/s, of the centre of mass.
    pub linear_velocity: kp_vec3,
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
const _: () = assert!(size_of::<kp_softbody_state>() == 128);

impl Default for kp_softbody_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_softbody_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A beam after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_beam_state {
    /// Set by the library.
    pub size: u32,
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
const _: () = assert!(size_of::<kp_beam_state>() == 24);

impl Default for kp_beam_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_beam_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A hook, rope or tie after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_coupler_state {
    /// Set by kp_coupler_state_init().
    pub size: u32,
    /// Which node of `held`.
    pub node: u32,
    /// What it holds, or 0.
    pub held: kp_softbody,
    /// m that it has reeled in to.
    pub length: f32,
    /// N of tension.
    pub force: f32,
}
const _: () = assert!(size_of::<kp_coupler_state>() == 24);

impl Default for kp_coupler_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_coupler_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// How input is shaped. The defaults pass it on as it is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_driver_def {
    /// Set by kp_driver_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_driver_def>() == 176);

impl Default for kp_driver_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_driver_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What the driver did in the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_driver_state {
    /// Set by kp_driver_state_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_driver_state>() == 32);

impl Default for kp_driver_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_driver_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// One wheel's geometry, compliance and curves.
///
/// A slope and its table add up, and both add to the wheel's own place, toe and camber. Tables are
/// smooth between their points, and curves are straight. Both go on straight past their ends.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_suspension_def {
    /// Set by kp_suspension_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_suspension_def>() == 944);

impl Default for kp_suspension_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_suspension_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The joints of one wheel's linkage, left or right, in its design position. Their axes are x
/// forward, y left and z up, from any origin.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_hard_points {
    /// Set by kp_hard_points_init().
    pub size: u32,
    /// A KP_LINKAGE_ value. Default double wishbone.
    pub kind: u32,
    /// m from full extension up to this position, above 0: often the `compression` at rest.
    pub design_compression: f32,
    /// m: the middle of the wheel.
    pub hub: kp_vec3,
    /// m: the lower arm's front pivot on the chassis.
    pub lower_front: kp_vec3,
    /// m: its rear pivot.
    pub lower_rear: kp_vec3,
    /// m: its joint on the hub carrier.
    pub lower_ball: kp_vec3,
    /// m: the upper arm's front pivot. Not for a strut.
    pub upper_front: kp_vec3,
    /// m: its rear pivot.
    pub upper_rear: kp_vec3,
    /// m: its joint on the hub carrier.
    pub upper_ball: kp_vec3,
    /// m: a strut's mount on the chassis. Not for a double wishbone.
    pub strut_top: kp_vec3,
    /// m: a point of the strut's axis on the hub carrier.
    pub strut_bottom: kp_vec3,
    /// m: the tie rod's joint on the rack or the chassis.
    pub tie_inner: kp_vec3,
    /// m: its joint on the hub carrier.
    pub tie_outer: kp_vec3,
}
const _: () = assert!(size_of::<kp_hard_points>() == 144);

impl Default for kp_hard_points {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_hard_points_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A wheel's alignment after the last step, relative to the chassis, and its steering torque.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_suspension_state {
    /// Set by kp_suspension_state_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_suspension_state>() == 32);

impl Default for kp_suspension_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_suspension_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The road under one wheel, as a plane.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_wheel_road {
    /// Set by kp_wheel_road_init().
    pub size: u32,
    /// Times the tire's friction. Default 1.
    pub grip: f32,
    /// m: any point of it. It moves on with the plane.
    pub point: kp_position,
    /// A direction out of the road. Default (0, 1, 0).
    pub normal: kp_vec3,
    /// m/s of its surface, as of a shaker's pad or a belt.
    pub velocity: kp_vec3,
    /// A share of the load, added to the tire's.
    pub rolling_resistance: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_wheel_road>() == 64);

impl Default for kp_wheel_road {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_wheel_road_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The host's tire, as forces at given slips and their slopes there. Axes and signs are those of
/// kp_wheel_state. The slopes let a step follow the slips, and so keep long steps stable.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_wheel_forces {
    /// Set by kp_wheel_forces_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_wheel_forces>() == 32);

impl Default for kp_wheel_forces {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_wheel_forces_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What an accelerometer and a gyro read. The axes are the vehicle's: x forward, y left, z up.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_inertial_reading {
    /// Set by kp_inertial_reading_init().
    pub size: u32,
    /// m/s^2: acceleration less gravity, as a mean over the last step.
    pub specific_force: kp_vec3,
    /// rad/s.
    pub angular_velocity: kp_vec3,
    /// rad/s^2, as a mean over the last step.
    pub angular_acceleration: kp_vec3,
}
const _: () = assert!(size_of::<kp_inertial_reading>() == 40);

impl Default for kp_inertial_reading {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_inertial_reading_init(&mut value, size_of::<Self>() as u32) };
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
pub struct kp_tire_def {
    /// Set by kp_tire_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_tire_def>() == 544);

impl Default for kp_tire_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_tire_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A tire for people who have no tire data.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_tire_short_form {
    /// Set by kp_tire_short_form_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_tire_short_form>() == 24);

impl Default for kp_tire_short_form {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_tire_short_form_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A point on a tire's steady curves. Axes: x forward, y left, z up.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_tire_sample {
    /// Set by kp_tire_sample_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_tire_sample>() == 48);

impl Default for kp_tire_sample {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_tire_sample_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle's two tracks, and the differential that may steer them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_tracks_def {
    /// Set by kp_tracks_def_init().
    pub size: u32,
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
const _: () = assert!(size_of::<kp_tracks_def>() == 152);

impl Default for kp_tracks_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_tracks_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A hitch between two vehicles. Its angles are 0 when the two are in line.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_hitch_def {
    /// Set by kp_hitch_def_init().
    pub size: u32,
    /// A KP_HITCH_ kind. Default ball.
    pub kind: u32,
    /// The one in front. It may be a trailer itself.
    pub tower: kp_vehicle,
    /// The one behind.
    pub trailer: kp_vehicle,
    /// m, in the frame of the tower's chassis.
    pub tower_anchor: kp_vec3,
    /// m, in the frame of the trailer's.
    pub trailer_anchor: kp_vec3,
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
const _: () = assert!(size_of::<kp_hitch_def>() == 72);

impl Default for kp_hitch_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_hitch_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle's fittings for towing and being towed. Points are in the chassis' frame.
///
/// Each ramp is a body of its own on a controlled hinge, and is destroyed with the vehicle.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_towing_def {
    /// Set by kp_towing_def_init().
    pub size: u32,
    /// The KP_HITCH_ kind that it is towed by. Default ball.
    pub kind: u32,
    /// m: where it tows from.
    pub hitch: kp_vec3,
    /// m: where it is towed by.
    pub coupler: kp_vec3,
    /// Up to KP_MAX_RAMPS, at the back. Default 0.
    pub ramp_count: u32,
    /// m: the middle of the edge from which their top faces lead.
    pub ramp_hinge: kp_vec3,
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
const _: () = assert!(size_of::<kp_towing_def>() == 88);

impl Default for kp_towing_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_towing_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A vehicle as a part of a rig.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_towing_state {
    /// Set by kp_towing_state_init().
    pub size: u32,
    /// 1 if its ramps are down or on their way there, else 0.
    pub ramps_down: u32,
    /// Of its rig. Alone, that is itself.
    pub leader: kp_vehicle,
    /// The next vehicle on the way to the leader, or 0.
    pub tower: kp_vehicle,
    /// The vehicle on the newest hitch behind it, or 0.
    pub towed: kp_vehicle,
    /// The first joint on that way, or 0.
    pub hitch: kp_joint,
    /// The sensor of its chassis, which marks the ramps' lever; or 0.
    pub lever: kp_shape,
    /// 0 where it has none.
    pub ramps: [kp_body; 2],
    /// rad above level.
    pub ramp_angles: [f32; 2],
    /// rad by which the tower points to the left of it.
    pub hitch_angle: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_towing_state>() == 80);

impl Default for kp_towing_state {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_towing_state_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// Something in a file that was skipped or mended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_truck_warning {
    /// Set by the library.
    pub size: u32,
    /// From 1.
    pub line: u32,
    /// One sentence in ASCII, ended by a zero byte.
    pub message: [c_char; 184],
}
const _: () = assert!(size_of::<kp_truck_warning>() == 192);

impl Default for kp_truck_warning {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_truck_warning_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// What a file holds, beside its model.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_truck_info {
    /// Set by kp_truck_info_init().
    pub size: u32,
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
    pub title: [c_char; 128],
}
const _: () = assert!(size_of::<kp_truck_info>() == 184);

impl Default for kp_truck_info {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_truck_info_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// A box of water. The face that points most nearly against gravity is its surface. A shape is in
/// it if its middle is within the sides and above the bottom. Of several, the highest counts.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_water_def {
    /// Set by kp_water_def_init().
    pub size: u32,
    /// kg/m^3. Default 1000.
    pub density: f32,
    /// Of the middle of the box.
    pub pose: kp_pose,
    /// m. Default (50, 5, 50).
    pub half_extents: kp_vec3,
    /// m/s, in world axes.
    pub flow: kp_vec3,
    /// Multiplies all drag and damping in it. Default 1.
    pub drag: f32,
    /// 0.
    pub padding: u32,
    /// The host's, for its body and its shape.
    pub tag: u64,
}
const _: () = assert!(size_of::<kp_water_def>() == 88);

impl Default for kp_water_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_water_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// How one body, rigid or soft, behaves in water.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_buoyancy_def {
    /// Set by kp_buoyancy_def_init().
    pub size: u32,
    /// kg/m^3: its mass over the volume that it displaces when it is all under. Default 0: that of
    /// its shapes; but a vehicle floods, and so has at least 2000, and a character has 880.
    pub density: f32,
    /// Multiplies its drag and damping in water. Default 1.
    pub drag: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_buoyancy_def>() == 16);

impl Default for kp_buoyancy_def {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_buoyancy_def_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// The water at a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_water_sample {
    /// Set by kp_water_sample_init().
    pub size: u32,
    /// m of the point under the surface.
    pub depth: f32,
    /// 0 if the point is dry. Then all else is 0.
    pub water: kp_body,
    /// Unit, of the surface.
    pub normal: kp_vec3,
    /// m/s.
    pub flow: kp_vec3,
}
const _: () = assert!(size_of::<kp_water_sample>() == 40);

impl Default for kp_water_sample {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_water_sample_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

/// How much of a body is under water.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct kp_immersion {
    /// Set by kp_immersion_init().
    pub size: u32,
    /// Of its volume, from 0 to 1.
    pub share: f32,
    /// One that it is in, or 0. Then all else is 0.
    pub water: kp_body,
    /// m: the centre of buoyancy.
    pub center: kp_position,
    /// kg of water.
    pub displaced: f32,
    /// 0.
    pub padding: u32,
}
const _: () = assert!(size_of::<kp_immersion>() == 48);

impl Default for kp_immersion {
    fn default() -> Self {
        let mut value: Self = unsafe { zeroed() };
        unsafe { kp_immersion_init(&mut value, size_of::<Self>() as u32) };
        value
    }
}

declare! {
    _;
    /// The KP_VERSION of the library. It runs any program built with that version or an earlier
    /// one.
    pub fn kp_version() -> u32;
    /// Builds with equal simulation versions give equal bits for equal calls.
    pub fn kp_simulation_version() -> u32;
    /// A turn by `angle` rad about `axis`, counter-clockwise seen from its tip. Unlike the C
    /// library's sine, it gives the same bits on every machine.
    pub fn kp_quat_from_axis_angle(axis: *const kp_vec3, angle: f32, out: *mut kp_quat, error: *mut kp_error) -> kp_result;
    /// The rotation that faces a preset along `forward`, with its roof as near to `up` as that
    /// allows: it turns +Z to the first, and +Y toward the second. A null `up` is +Y. They may have
    /// any length, but may not be parallel.
    pub fn kp_quat_from_directions(forward: *const kp_vec3, up: *const kp_vec3, out: *mut kp_quat, error: *mut kp_error) -> kp_result;
    /// The rotation `second` applied after `first`. Does nothing if a pointer is null.
    pub fn kp_quat_multiply(second: *const kp_quat, first: *const kp_quat, out: *mut kp_quat);
    /// Turns a vector. Does nothing if a pointer is null.
    pub fn kp_quat_rotate(rotation: *const kp_quat, vector: *const kp_vec3, out: *mut kp_vec3);
    /// Takes a point from a pose's frame to the world. Does nothing if a pointer is null.
    pub fn kp_pose_to_world(pose: *const kp_pose, local: *const kp_vec3, out: *mut kp_position);
    /// Takes a point from the world to a pose's frame. Does nothing if a pointer is null.
    pub fn kp_pose_to_local(pose: *const kp_pose, point: *const kp_position, out: *mut kp_vec3);
    /// The pose that is `share` of the way from `a` to `b`, turning the shorter way round. Does
    /// nothing if a pointer is null.
    pub fn kp_pose_interpolate(a: *const kp_pose, b: *const kp_pose, share: f32, out: *mut kp_pose);
    /// The sine, with the same bits on every machine; 0 unless |angle| is at most 1e9.
    pub fn kp_sin(angle: f64) -> f64;
    /// The cosine, with the same bits on every machine; 1 unless |angle| is at most 1e9.
    pub fn kp_cos(angle: f64) -> f64;
    /// The angle of the point (x, y), from -pi to pi, with the same bits on every machine.
    pub fn kp_atan2(y: f64, x: f64) -> f64;
    /// Fills in the defaults.
    pub fn kp_wheel_def_init(def: *mut kp_wheel_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_vehicle_def_init(def: *mut kp_vehicle_def, size: u32);
    /// Fills in neutral input.
    pub fn kp_vehicle_input_init(input: *mut kp_vehicle_input, size: u32);
    /// Fills in zero.
    pub fn kp_wheel_control_init(control: *mut kp_wheel_control, size: u32);
    /// Readies the struct for kp_wheel_get_state().
    pub fn kp_wheel_state_init(state: *mut kp_wheel_state, size: u32);
    /// Readies the struct for kp_vehicle_get_state().
    pub fn kp_vehicle_state_init(state: *mut kp_vehicle_state, size: u32);
    /// Puts wheels on a body that has none. `wheels` has `count` items, `stride` bytes apart. They
    /// act while the body is dynamic.
    pub fn kp_vehicle_create(world: *mut kp_world, chassis: kp_body, def: *const kp_vehicle_def, wheels: *const kp_wheel_def, count: u32, stride: u32, out: *mut kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Takes the wheels off. The chassis stays; destroy that instead to be rid of both.
    pub fn kp_vehicle_destroy(world: *mut kp_world, vehicle: kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Finds the vehicle whose chassis a body is, or 0.
    pub fn kp_body_get_vehicle(world: *const kp_world, body: kp_body, out: *mut kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_vehicle_get_def(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_vehicle_def, error: *mut kp_error) -> kp_result;
    /// Changes the settings, also while driving.
    pub fn kp_vehicle_set_def(world: *mut kp_world, vehicle: kp_vehicle, def: *const kp_vehicle_def, error: *mut kp_error) -> kp_result;
    /// Reads one wheel's settings.
    pub fn kp_wheel_get_def(world: *const kp_world, vehicle: kp_vehicle, wheel: u32, out: *mut kp_wheel_def, error: *mut kp_error) -> kp_result;
    /// Changes one wheel's settings, also while driving.
    pub fn kp_wheel_set_def(world: *mut kp_world, vehicle: kp_vehicle, wheel: u32, def: *const kp_wheel_def, error: *mut kp_error) -> kp_result;
    /// Sets the driver's input. A change wakes the vehicle.
    pub fn kp_vehicle_set_input(world: *mut kp_world, vehicle: kp_vehicle, input: *const kp_vehicle_input, error: *mut kp_error) -> kp_result;
    /// Sets the input of `count` vehicles from `inputs`, whose items are `stride` bytes apart.
    pub fn kp_vehicles_set_inputs(world: *mut kp_world, vehicles: *const kp_vehicle, count: u32, inputs: *const kp_vehicle_input, stride: u32, error: *mut kp_error) -> kp_result;
    /// Sets one wheel's torques and angle. A change wakes the vehicle.
    pub fn kp_wheel_set_control(world: *mut kp_world, vehicle: kp_vehicle, wheel: u32, control: *const kp_wheel_control, error: *mut kp_error) -> kp_result;
    /// Sets the controls of all wheels of `count` vehicles, in order. `controls` has
    /// `control_count` items, `stride` bytes apart: one for each wheel.
    pub fn kp_vehicles_set_controls(world: *mut kp_world, vehicles: *const kp_vehicle, count: u32, controls: *const kp_wheel_control, control_count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Sets the chassis moving forward at `speed` m/s, without turning, and its wheels rolling. The
    /// rest of its rig, such as a trailer, gets that speed too.
    pub fn kp_vehicle_set_speed(world: *mut kp_world, vehicle: kp_vehicle, speed: f32, error: *mut kp_error) -> kp_result;
    /// Puts a vehicle's chassis at `pose`, and with it its parts, its whole rig (see trailer.h) and
    /// whatever rides on that. Their velocities turn with them. Fails if the rig is joined to a
    /// body that is not dynamic.
    pub fn kp_vehicle_teleport(world: *mut kp_world, vehicle: kp_vehicle, pose: *const kp_pose, error: *mut kp_error) -> kp_result;
    /// Stands a vehicle on its wheels, at rest, square to the ground that it lies on and facing the
    /// way it faced. In the air, it is levelled against gravity. Its parts and trailers come with
    /// it, and it fails as kp_vehicle_teleport() does.
    pub fn kp_vehicle_set_upright(world: *mut kp_world, vehicle: kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Sets one wheel's spin, in rad/s.
    pub fn kp_wheel_set_spin(world: *mut kp_world, vehicle: kp_vehicle, wheel: u32, spin: f32, error: *mut kp_error) -> kp_result;
    /// Reads the vehicle.
    pub fn kp_vehicle_get_state(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_vehicle_state, error: *mut kp_error) -> kp_result;
    /// Reads one wheel.
    pub fn kp_wheel_get_state(world: *const kp_world, vehicle: kp_vehicle, wheel: u32, out: *mut kp_wheel_state, error: *mut kp_error) -> kp_result;
    /// Lists all wheels of `count` vehicles, in order.
    pub fn kp_vehicles_get_wheel_states(world: *const kp_world, vehicles: *const kp_vehicle, count: u32, out: *mut kp_wheel_state, capacity: u32, stride: u32, wheel_count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Lists the poses of a vehicle's wheels for drawing, as kp_bodies_interpolate_poses() does.
    /// They follow the chassis, with their spin and compression at that time and their present
    /// steering.
    pub fn kp_vehicle_interpolate_wheels(world: *const kp_world, vehicle: kp_vehicle, share: f32, out: *mut kp_pose, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Lets a wheel come off, as a new body with one cylinder that keeps the wheel's velocity and
    /// spin. It takes the wheel's unsprung mass from the chassis.
    pub fn kp_wheel_release(world: *mut kp_world, vehicle: kp_vehicle, wheel: u32, out: *mut kp_body, error: *mut kp_error) -> kp_result;
    /// Puts a released wheel back on, rolling with the chassis, which gets back the mass that it
    /// lost. The body that the wheel became stays until the host destroys it.
    pub fn kp_wheel_attach(world: *mut kp_world, vehicle: kp_vehicle, wheel: u32, error: *mut kp_error) -> kp_result;
    /// Reads the driver's input as it was last set, clamped to its range.
    pub fn kp_vehicle_get_input(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_vehicle_input, error: *mut kp_error) -> kp_result;
    /// Reads one wheel's torques and angle as they were last set.
    pub fn kp_wheel_get_control(world: *const kp_world, vehicle: kp_vehicle, wheel: u32, out: *mut kp_wheel_control, error: *mut kp_error) -> kp_result;
    /// Lists all vehicles, by their index. Trailers, and those of soft bodies, are among them.
    pub fn kp_world_get_vehicles(world: *const kp_world, out: *mut kp_vehicle, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_arcade_def_init(def: *mut kp_arcade_def, size: u32);
    /// Makes an arcade chassis of a body that is not yet a vehicle. It takes the calls of any
    /// vehicle but those for wheels and drivelines, and steers by the arcade curve. Of
    /// `vehicle_def`, the axes, the drag and the tag count.
    pub fn kp_arcade_create(world: *mut kp_world, chassis: kp_body, vehicle_def: *const kp_vehicle_def, def: *const kp_arcade_def, out: *mut kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Reads the forces. Like the call below, it fails with KP_ERROR_INVALID on a wheeled vehicle.
    pub fn kp_arcade_get_def(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_arcade_def, error: *mut kp_error) -> kp_result;
    /// Changes the forces, also while driving.
    pub fn kp_arcade_set_def(world: *mut kp_world, vehicle: kp_vehicle, def: *const kp_arcade_def, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_driveline_def_init(def: *mut kp_driveline_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_axle_def_init(def: *mut kp_axle_def, size: u32);
    /// Readies the struct for kp_vehicle_get_driveline_state().
    pub fn kp_driveline_state_init(state: *mut kp_driveline_state, size: u32);
    /// Gives a vehicle a driveline, or changes the one it has, also while driving. A null `def`
    /// takes it out. `axles` has `axle_count` items, `stride` bytes apart. With no axles, the
    /// wheels that are marked as driven share the torque equally; with any, only wheels on axles
    /// are driven. To keep the axles that it has, read them with kp_vehicle_get_axle() and pass
    /// them again. Its motors stay, so their axles must; they go when the driveline is taken out.
    pub fn kp_vehicle_set_driveline(world: *mut kp_world, vehicle: kp_vehicle, def: *const kp_driveline_def, axles: *const kp_axle_def, axle_count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads the source's settings. Like the calls below, it fails with KP_ERROR_INVALID if the
    /// vehicle has no driveline.
    pub fn kp_vehicle_get_driveline(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_driveline_def, error: *mut kp_error) -> kp_result;
    /// Reads the gear, the engine and the torque.
    pub fn kp_vehicle_get_driveline_state(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_driveline_state, error: *mut kp_error) -> kp_result;
    /// Reads one axle, with the kinds that are selected now.
    pub fn kp_vehicle_get_axle(world: *const kp_world, vehicle: kp_vehicle, axle: u32, out: *mut kp_axle_def, error: *mut kp_error) -> kp_result;
    /// Changes one axle, also while driving.
    pub fn kp_vehicle_set_axle(world: *mut kp_world, vehicle: kp_vehicle, axle: u32, def: *const kp_axle_def, error: *mut kp_error) -> kp_result;
    /// Moves the differential of an axle, or of KP_ALL_AXLES, on to the next kind in its list.
    pub fn kp_vehicle_cycle_differential(world: *mut kp_world, vehicle: kp_vehicle, axle: u32, error: *mut kp_error) -> kp_result;
    /// The same for the centre differential between an axle and those after it.
    pub fn kp_vehicle_cycle_center_differential(world: *mut kp_world, vehicle: kp_vehicle, axle: u32, error: *mut kp_error) -> kp_result;
    /// Changes to a gear: -1 reverse, 0 neutral, 1 first. An automatic stays in neutral until it is
    /// given another gear, and from any other goes on shifting by itself.
    pub fn kp_vehicle_set_gear(world: *mut kp_world, vehicle: kp_vehicle, gear: i32, error: *mut kp_error) -> kp_result;
    /// Changes up by `steps` gears, or down if that is negative, stopping at top gear and reverse.
    pub fn kp_vehicle_shift(world: *mut kp_world, vehicle: kp_vehicle, steps: i32, error: *mut kp_error) -> kp_result;
    /// Changes an engine's `transfer_ratio` at once, as the lever of a low range does.
    pub fn kp_vehicle_set_transfer_ratio(world: *mut kp_world, vehicle: kp_vehicle, ratio: f32, error: *mut kp_error) -> kp_result;
    /// Starts an engine that has stalled, at its idle speed. One that runs is left as it is.
    pub fn kp_vehicle_start_engine(world: *mut kp_world, vehicle: kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults. The mass, its share, the sizes and the power have none.
    pub fn kp_data_sheet_init(sheet: *mut kp_data_sheet, size: u32);
    /// Works out a whole car from its data sheet: body, inertia, springs, dampers, bars, tires,
    /// brakes and driveline. It understeers as a road car does, and is placed and numbered as the
    /// presets are.
    pub fn kp_blueprint_from_data_sheet(sheet: *const kp_data_sheet, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_blueprint, error: *mut kp_error) -> kp_result;
    /// A preset's name in files, such as "tow_truck"; null past the last preset.
    pub fn kp_preset_name(preset: u32) -> *const c_char;
    /// Finds a preset by its name. Letter case is ignored, and a space or "-" can stand for "_".
    pub fn kp_preset_find(name: *const c_char, out: *mut u32, error: *mut kp_error) -> kp_result;
    /// Creates a KP_PRESET_'s chassis and vehicle at `pose`. To be rid of both, destroy the
    /// chassis. The semi's trailer is another vehicle; kp_vehicle_get_towing_state() names it.
    pub fn kp_preset_spawn(world: *mut kp_world, preset: u32, pose: *const kp_pose, out: *mut kp_vehicle, error: *mut kp_error) -> kp_result;
    /// The blueprint of a preset.
    pub fn kp_blueprint_from_preset(preset: u32, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_blueprint, error: *mut kp_error) -> kp_result;
    /// The blueprint of a rigid vehicle as it is set up now. It leaves out its motion, input, tags
    /// and joints, and the materials of a mesh's slots. A damaged vehicle is described as if
    /// repaired.
    pub fn kp_blueprint_from_vehicle(world: *const kp_world, vehicle: kp_vehicle, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_blueprint, error: *mut kp_error) -> kp_result;
    /// Reads the text of a vehicle file of up to 16 MB. A fault in it is a KP_ERROR_PARSE, which
    /// gives the line.
    pub fn kp_blueprint_read(text: *const c_char, length: u64, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_blueprint, error: *mut kp_error) -> kp_result;
    /// Writes a vehicle file that reads back to the same numbers, ended by a zero byte. `length`
    /// leaves that byte out, so `capacity` must be one more.
    pub fn kp_blueprint_write(blueprint: *const kp_blueprint, text: *mut c_char, capacity: u64, length: *mut u64, error: *mut kp_error) -> kp_result;
    /// Creates a dynamic chassis and its vehicle at `pose`.
    ///
    /// Vehicles made from blueprints or presets share equal tires and materials, which stay in the
    /// world. While several have one, it cannot be changed by mistake: call kp_vehicle_unshare() to
    /// tune one vehicle, or give it a tag of your own to tune them all. Later vehicles then no
    /// longer take it.
    pub fn kp_blueprint_spawn(world: *mut kp_world, blueprint: *const kp_blueprint, pose: *const kp_pose, out: *mut kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Gives a rigid vehicle its own copy of each tire and material that spawned vehicles share, so
    /// that changing those changes no other vehicle. Read its wheels and shapes again for the new
    /// handles. The copies are the host's, to destroy once the vehicle is gone.
    pub fn kp_vehicle_unshare(world: *mut kp_world, vehicle: kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Frees it. Vehicles spawned from it stay. Null is ignored.
    pub fn kp_blueprint_destroy(blueprint: *mut kp_blueprint);
    /// Fills in the defaults.
    pub fn kp_body_def_init(def: *mut kp_body_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_mass_init(mass: *mut kp_mass, size: u32);
    /// Readies the struct for kp_body_get_state().
    pub fn kp_body_state_init(state: *mut kp_body_state, size: u32);
    /// Creates a body without shapes.
    pub fn kp_body_create(world: *mut kp_world, def: *const kp_body_def, out: *mut kp_body, error: *mut kp_error) -> kp_result;
    /// Destroys the body with its shapes, joints, vehicle and parts, and wakes what was near it.
    /// Fails with KP_ERROR_IN_USE for the body of a part.
    pub fn kp_body_destroy(world: *mut kp_world, body: kp_body, error: *mut kp_error) -> kp_result;
    /// Reads the settings, with the pose and velocity of now. If the body was given its mass by
    /// kp_body_set_mass(), as a preset is, `mass` is that of now too.
    pub fn kp_body_get_def(world: *const kp_world, body: kp_body, out: *mut kp_body_def, error: *mut kp_error) -> kp_result;
    /// Changes any of the settings, the type included. A new `mass` above 0 scales the inertia with
    /// it, and leaves the centre of mass where it is.
    pub fn kp_body_set_def(world: *mut kp_world, body: kp_body, def: *const kp_body_def, error: *mut kp_error) -> kp_result;
    /// Reads the motion.
    pub fn kp_body_get_state(world: *const kp_world, body: kp_body, out: *mut kp_body_state, error: *mut kp_error) -> kp_result;
    /// Reads the poses of `count` bodies into `out`.
    pub fn kp_bodies_get_poses(world: *const kp_world, bodies: *const kp_body, count: u32, out: *mut kp_pose, error: *mut kp_error) -> kp_result;
    /// Reads the motion of `count` bodies into `out`, whose items are `stride` bytes apart.
    pub fn kp_bodies_get_states(world: *const kp_world, bodies: *const kp_body, count: u32, out: *mut kp_body_state, stride: u32, error: *mut kp_error) -> kp_result;
    /// Poses for drawing, `share` of the way through the last step: 0 is where it began and 1 is
    /// now. A body that has been made, teleported or loaded since is where it is now.
    pub fn kp_bodies_interpolate_poses(world: *const kp_world, bodies: *const kp_body, count: u32, share: f32, out: *mut kp_pose, error: *mut kp_error) -> kp_result;
    /// Teleports the body. Its velocity stays as it is.
    pub fn kp_body_set_pose(world: *mut kp_world, body: kp_body, pose: *const kp_pose, error: *mut kp_error) -> kp_result;
    /// Sets the velocity of a body that is not static. A null part stays as it is.
    pub fn kp_body_set_velocity(world: *mut kp_world, body: kp_body, linear: *const kp_vec3, angular: *const kp_vec3, error: *mut kp_error) -> kp_result;
    /// Gives a kinematic body the velocity that takes it to `target` in `dt` seconds.
    pub fn kp_body_move_to(world: *mut kp_world, body: kp_body, target: *const kp_pose, dt: f64, error: *mut kp_error) -> kp_result;
    /// Reads the mass.
    pub fn kp_body_get_mass(world: *const kp_world, body: kp_body, out: *mut kp_mass, error: *mut kp_error) -> kp_result;
    /// Sets the mass, whatever shapes the body has or gets. Null returns to the shapes' mass.
    pub fn kp_body_set_mass(world: *mut kp_world, body: kp_body, mass: *const kp_mass, error: *mut kp_error) -> kp_result;
    /// Pushes a dynamic body throughout the next step, in N, at `point` or, if that is null, at its
    /// centre of mass. Like the three calls below, it wakes the body, and other types ignore it.
    pub fn kp_body_apply_force(world: *mut kp_world, body: kp_body, force: *const kp_vec3, point: *const kp_position, error: *mut kp_error) -> kp_result;
    /// Turns a dynamic body throughout the next step, in N m.
    pub fn kp_body_apply_torque(world: *mut kp_world, body: kp_body, torque: *const kp_vec3, error: *mut kp_error) -> kp_result;
    /// Changes a dynamic body's momentum at once, in N s, at `point` or, if that is null, at its
    /// centre of mass.
    pub fn kp_body_apply_impulse(world: *mut kp_world, body: kp_body, impulse: *const kp_vec3, point: *const kp_position, error: *mut kp_error) -> kp_result;
    /// Changes a dynamic body's angular momentum at once, in N m s.
    pub fn kp_body_apply_angular_impulse(world: *mut kp_world, body: kp_body, impulse: *const kp_vec3, error: *mut kp_error) -> kp_result;
    /// Wakes the body, and all that fell asleep with it.
    pub fn kp_body_wake(world: *mut kp_world, body: kp_body, error: *mut kp_error) -> kp_result;
    /// Reads the velocity, in m/s, of the point of a body that is now at `point`. For a soft body's
    /// stand-in, it is that of the rigid motion that fits best.
    pub fn kp_body_get_point_velocity(world: *const kp_world, body: kp_body, point: *const kp_position, out: *mut kp_vec3, error: *mut kp_error) -> kp_result;
    /// With `ignored` 1, two bodies of any type pass through each other, wheels and nodes included,
    /// until either is destroyed. With 0 they collide again as soon as they do not overlap. Queries
    /// and sensors still find both.
    pub fn kp_body_set_ignored(world: *mut kp_world, body: kp_body, other: kp_body, ignored: u32, error: *mut kp_error) -> kp_result;
    /// Lists the bodies that kp_body_set_ignored() has a body pass through.
    pub fn kp_body_get_ignored(world: *const kp_world, body: kp_body, out: *mut kp_body, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Lists all bodies, by their index (a handle's low 24 bits). Those of parts and ramps, and the
    /// stand-ins of soft bodies, are among them.
    pub fn kp_world_get_bodies(world: *const kp_world, out: *mut kp_body, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Stops a dynamic body and all dynamic bodies that are joined to it, and puts them to sleep
    /// where they are. Whatever wakes a sleeper wakes them. Fails if the world or one of them may
    /// not sleep.
    pub fn kp_body_sleep(world: *mut kp_world, body: kp_body, error: *mut kp_error) -> kp_result;
    /// With 0, takes a body out of play, with its whole rig: all dynamic bodies that are joined to
    /// it. They keep their handles, poses and velocities, and can be changed and teleported; but
    /// they do not move, take no forces, and nothing meets, finds or draws them. With 1 they are
    /// back, and awake.
    pub fn kp_body_set_enabled(world: *mut kp_world, body: kp_body, enabled: u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_camera_init(camera: *mut kp_camera, size: u32);
    /// Readies the struct for kp_camera_update().
    pub fn kp_camera_view_init(view: *mut kp_camera_view, size: u32);
    /// Goes on to the next mode, and from the last to the first.
    pub fn kp_camera_cycle(camera: *mut kp_camera, error: *mut kp_error) -> kp_result;
    /// Moves the camera on by `dt` seconds, and gives its view of the vehicle. Pass the `share`
    /// that the vehicle is drawn at (see kp_bodies_interpolate_poses()), or 1 for where it is now.
    pub fn kp_camera_update(world: *const kp_world, vehicle: kp_vehicle, camera: *mut kp_camera, dt: f64, share: f32, out: *mut kp_camera_view, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_character_def_init(def: *mut kp_character_def, size: u32);
    /// Fills in the defaults: it stands still.
    pub fn kp_character_input_init(input: *mut kp_character_input, size: u32);
    /// Readies the struct for kp_character_get_state().
    pub fn kp_character_state_init(state: *mut kp_character_state, size: u32);
    /// Creates a character with its feet at `position`, or at the origin if that is null. It stands
    /// against the world's gravity, or along Y if there is none.
    pub fn kp_character_create(world: *mut kp_world, def: *const kp_character_def, position: *const kp_position, out: *mut kp_body, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_character_get_def(world: *const kp_world, character: kp_body, out: *mut kp_character_def, error: *mut kp_error) -> kp_result;
    /// Changes any of the settings. Its feet stay where they are.
    pub fn kp_character_set_def(world: *mut kp_world, character: kp_body, def: *const kp_character_def, error: *mut kp_error) -> kp_result;
    /// Sets what it is to do.
    pub fn kp_character_set_input(world: *mut kp_world, character: kp_body, input: *const kp_character_input, error: *mut kp_error) -> kp_result;
    /// Reads that.
    pub fn kp_character_get_input(world: *const kp_world, character: kp_body, out: *mut kp_character_input, error: *mut kp_error) -> kp_result;
    /// Reads its motion and its ground.
    pub fn kp_character_get_state(world: *const kp_world, character: kp_body, out: *mut kp_character_state, error: *mut kp_error) -> kp_result;
    /// The convex hull of the points, in m, which must not all lie in one plane. It takes 4 to
    /// 1,000,000 points, each within 1e6 m of the origin. A hull keeps at most 256 corners: of
    /// more, those that stand out farthest.
    pub fn kp_hull_create(points: *const kp_vec3, count: u32, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_geometry, error: *mut kp_error) -> kp_result;
    /// A triangle mesh. `indices` has three for each triangle, counter-clockwise seen from its
    /// front; bodies and wheels meet only fronts. `slots` is null, or gives each triangle a
    /// material slot below 32 (see kp_shape_set_materials()). Vertices at the same place count as
    /// one, and triangles without area are left out. It takes up to 50,000,000 triangles, within
    /// 1e6 m of the origin.
    pub fn kp_mesh_create(vertices: *const kp_vec3, vertex_count: u32, indices: *const u32, slots: *const u8, triangle_count: u32, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_geometry, error: *mut kp_error) -> kp_result;
    /// A height field. Sample (i, j) is `heights[j * columns + i]`, and stands at x = i *
    /// spacing_x, z = j * spacing_z. Cell c = j * (columns - 1) + i is cut from (i, j) to (i + 1, j
    /// \+ 1) into triangle 2c, which has corner (i, j + 1), and 2c + 1. `slots` is null, or gives
    /// each triangle a material slot below 32, or KP_SLOT_HOLE. It takes up to 2^26 cells (8193 by
    /// 8193 samples), at least 0.1 mm wide, and at most 1e6 m in all.
    pub fn kp_height_field_create(heights: *const f32, slots: *const u8, columns: u32, rows: u32, spacing_x: f32, spacing_z: f32, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_geometry, error: *mut kp_error) -> kp_result;
    /// Readies the struct for kp_geometry_get_info().
    pub fn kp_geometry_info_init(info: *mut kp_geometry_info, size: u32);
    /// Describes a geometry, such as one that has been loaded.
    pub fn kp_geometry_get_info(geometry: *const kp_geometry, out: *mut kp_geometry_info, error: *mut kp_error) -> kp_result;
    /// Writes a geometry as it is built, in portable bytes that this and every later release load.
    /// With null `bytes` it only gives the length.
    pub fn kp_geometry_save(geometry: *const kp_geometry, bytes: *mut u8, capacity: u64, length: *mut u64, error: *mut kp_error) -> kp_result;
    /// Makes the geometry that was saved, with the same hash, and without building it again. Fails
    /// with KP_ERROR_PARSE if the bytes are cut short or corrupt, and KP_ERROR_UNSUPPORTED if they
    /// are of a newer format.
    pub fn kp_geometry_load(bytes: *const u8, length: u64, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_geometry, error: *mut kp_error) -> kp_result;
    /// Gives up the caller's reference. Shapes keep theirs. Null is ignored.
    pub fn kp_geometry_release(geometry: *mut kp_geometry);
    /// The hash of a geometry's content, by which a save names it; 0 for null.
    pub fn kp_geometry_hash(geometry: *const kp_geometry) -> u64;
    /// Fills in the defaults.
    pub fn kp_material_def_init(def: *mut kp_material_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_shape_def_init(def: *mut kp_shape_def, size: u32);
    /// Creates a material.
    pub fn kp_material_create(world: *mut kp_world, def: *const kp_material_def, out: *mut kp_material, error: *mut kp_error) -> kp_result;
    /// Destroys a material. Fails with KP_ERROR_IN_USE while a shape has it.
    pub fn kp_material_destroy(world: *mut kp_world, material: kp_material, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_material_get_def(world: *const kp_world, material: kp_material, out: *mut kp_material_def, error: *mut kp_error) -> kp_result;
    /// Changes the settings, and wakes what is near shapes that have the material. Fails with
    /// KP_ERROR_IN_USE for one that several spawned vehicles share: see kp_vehicle_unshare().
    pub fn kp_material_set_def(world: *mut kp_world, material: kp_material, def: *const kp_material_def, error: *mut kp_error) -> kp_result;
    /// Adds a shape to a body. `geometry` is the hull, mesh or height field, and null for the other
    /// kinds; the shape keeps its own reference. `out` may be null.
    ///
    /// A body that is not static has at most 4096 shapes. A plane, a height field or a mesh that is
    /// not closed has no mass. Planes and height fields do not meet each other.
    pub fn kp_shape_create(world: *mut kp_world, body: kp_body, def: *const kp_shape_def, geometry: *const kp_geometry, out: *mut kp_shape, error: *mut kp_error) -> kp_result;
    /// Takes the shape off its body, and wakes what was near.
    pub fn kp_shape_destroy(world: *mut kp_world, shape: kp_shape, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_shape_get_def(world: *const kp_world, shape: kp_shape, out: *mut kp_shape_def, error: *mut kp_error) -> kp_result;
    /// Changes any of the settings but the kind.
    pub fn kp_shape_set_def(world: *mut kp_world, shape: kp_shape, def: *const kp_shape_def, error: *mut kp_error) -> kp_result;
    /// Gives the first `count` material slots of a mesh or height field their materials; up to 32.
    pub fn kp_shape_set_materials(world: *mut kp_world, shape: kp_shape, materials: *const kp_material, count: u32, error: *mut kp_error) -> kp_result;
    /// Finds the body that a shape belongs to.
    pub fn kp_shape_get_body(world: *const kp_world, shape: kp_shape, out: *mut kp_body, error: *mut kp_error) -> kp_result;
    /// Lists a body's shapes, newest first.
    pub fn kp_body_get_shapes(world: *const kp_world, body: kp_body, out: *mut kp_shape, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Lists the materials that kp_shape_set_materials() gave to a shape's slots.
    pub fn kp_shape_get_materials(world: *const kp_world, shape: kp_shape, out: *mut kp_material, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Finds a shape's hull, mesh or height field, which other shapes can then be made from. It is
    /// the shape's reference, which an edit of the field gives up: do not release it. It is null
    /// for the other kinds, and for the dented hull that a loose part is given.
    pub fn kp_shape_get_geometry(world: *const kp_world, shape: kp_shape, out: *mut *const kp_geometry, error: *mut kp_error) -> kp_result;
    /// Lists all materials but the default, by their index.
    pub fn kp_world_get_materials(world: *const kp_world, out: *mut kp_material, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_collision_setup_init(setup: *mut kp_collision_setup, size: u32);
    /// Readies the struct for kp_collision_resolve() or kp_collider_resolve().
    pub fn kp_resolution_init(resolution: *mut kp_resolution, size: u32);
    /// Fills in the defaults.
    pub fn kp_collider_def_init(def: *mut kp_collider_def, size: u32);
    /// Says what a KP_QUESTION_ meets on such a collider, and why. It needs no world.
    pub fn kp_collision_resolve(setup: *const kp_collision_setup, question: u32, out: *mut kp_resolution, error: *mut kp_error) -> kp_result;
    /// Puts shapes under collision flags. `model` has `model_count` shapes, or is null: either all
    /// hulls, or all primitives, and at most 4096. No shape may be a sensor, or belong to another
    /// collider.
    ///
    /// A shape that is later destroyed leaves the collider, which goes with the last of them.
    pub fn kp_collider_create(world: *mut kp_world, def: *const kp_collider_def, model: *const kp_shape, model_count: u32, out: *mut kp_collider, error: *mut kp_error) -> kp_result;
    /// Destroys the collider with its shapes.
    pub fn kp_collider_destroy(world: *mut kp_world, collider: kp_collider, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_collider_get_def(world: *const kp_world, collider: kp_collider, out: *mut kp_collider_def, error: *mut kp_error) -> kp_result;
    /// Changes the flags. Queries follow at once; contacts and sleeping bodies at the next step.
    pub fn kp_collider_set_flags(world: *mut kp_world, collider: kp_collider, flags: u32, error: *mut kp_error) -> kp_result;
    /// kp_collision_resolve() for a collider as it is now.
    pub fn kp_collider_resolve(world: *const kp_world, collider: kp_collider, question: u32, out: *mut kp_resolution, error: *mut kp_error) -> kp_result;
    /// Finds the collider that a shape belongs to, or 0.
    pub fn kp_shape_get_collider(world: *const kp_world, shape: kp_shape, out: *mut kp_collider, error: *mut kp_error) -> kp_result;
    /// The tightest k-DOP of a KP_DOP_ kind around a mesh's vertices, as a hull. Around a flat mesh
    /// it is a thousandth as thick as it is wide.
    pub fn kp_dop_create(points: *const kp_vec3, count: u32, kind: u32, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_geometry, error: *mut kp_error) -> kp_result;
    /// Fits a KP_SHAPE_BOX, KP_SHAPE_SPHERE or KP_SHAPE_CYLINDER around up to 1,000,000 vertices of
    /// a mesh. Sets the kind, position, rotation and size in `def`, and leaves the rest. The sphere
    /// is the smallest; the others are the smallest that are square to the axes, or to a face or
    /// edge of the vertices' hull. The allocator is for scratch.
    pub fn kp_shape_def_fit(points: *const kp_vec3, count: u32, kind: u32, allocator: kp_allocator, context: *mut c_void, def: *mut kp_shape_def, error: *mut kp_error) -> kp_result;
    /// Fills in zero. The items of an output array do not need it.
    pub fn kp_contact_init(contact: *mut kp_contact, size: u32);
    /// Lists the points at which the last step left a rigid body touching others: those that carry
    /// load, or are within 1 mm. It may be of any type, and asleep; its shapes need no flag. What
    /// wheels touch is in kp_wheel_state, and what soft bodies touch is not listed.
    pub fn kp_body_get_contacts(world: *const kp_world, body: kp_body, out: *mut kp_contact, capacity: u32, stride: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_cues_def_init(def: *mut kp_cues_def, size: u32);
    /// Readies the struct for kp_vehicle_get_cues_state().
    pub fn kp_cues_state_init(state: *mut kp_cues_state, size: u32);
    /// Asks each step to compute a vehicle's cues, or changes their settings. Null stops them.
    pub fn kp_vehicle_set_cues(world: *mut kp_world, vehicle: kp_vehicle, def: *const kp_cues_def, error: *mut kp_error) -> kp_result;
    /// Reads the settings. Fails with KP_ERROR_INVALID if cues were not asked for.
    pub fn kp_vehicle_get_cues(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_cues_def, error: *mut kp_error) -> kp_result;
    /// Reads the cues. If they were not asked for, all but the lights read as 0.
    pub fn kp_vehicle_get_cues_state(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_cues_state, error: *mut kp_error) -> kp_result;
    /// Switches the head lights on with 1 and off with 0. They start off.
    pub fn kp_vehicle_set_head_lights(world: *mut kp_world, vehicle: kp_vehicle, on: u32, error: *mut kp_error) -> kp_result;
    /// Says with 1 that someone is at the wheel, as at first, and with 0 that nobody is. Only the
    /// engine's shake depends on it.
    pub fn kp_vehicle_set_occupied(world: *mut kp_world, vehicle: kp_vehicle, occupied: u32, error: *mut kp_error) -> kp_result;
    /// Reads whether someone is at the wheel, as 1 or 0.
    pub fn kp_vehicle_get_occupied(world: *const kp_world, vehicle: kp_vehicle, out: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_damage_def_init(def: *mut kp_damage_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_dent_field_def_init(def: *mut kp_dent_field_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_dent_zone_init(zone: *mut kp_dent_zone, size: u32);
    /// Readies the struct for kp_body_get_damage_state().
    pub fn kp_damage_state_init(state: *mut kp_damage_state, size: u32);
    /// Fills in the defaults.
    pub fn kp_mount_init(mount: *mut kp_mount, size: u32);
    /// Fills in the defaults.
    pub fn kp_part_def_init(def: *mut kp_part_def, size: u32);
    /// Readies the struct for kp_part_get_state().
    pub fn kp_part_state_init(state: *mut kp_part_state, size: u32);
    /// Changes the world's settings, also for parts that already swing. Null means the defaults.
    pub fn kp_world_set_damage(world: *mut kp_world, def: *const kp_damage_def, error: *mut kp_error) -> kp_result;
    /// Reads the world's settings.
    pub fn kp_world_get_damage(world: *const kp_world, out: *mut kp_damage_def, error: *mut kp_error) -> kp_result;
    /// Gives a body a dent field, or changes the one that it has, keeping its dents. A null `def`
    /// means the defaults. The items of `zones` are `stride` bytes apart.
    pub fn kp_body_set_dent_field(world: *mut kp_world, body: kp_body, def: *const kp_dent_field_def, zones: *const kp_dent_zone, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads the field's settings. This and the other calls on an owner fail with KP_ERROR_INVALID
    /// for a body that has no dent field.
    pub fn kp_body_get_dent_field(world: *const kp_world, body: kp_body, out: *mut kp_dent_field_def, error: *mut kp_error) -> kp_result;
    /// Reads one of the field's zones.
    pub fn kp_body_get_dent_zone(world: *const kp_world, body: kp_body, index: u32, out: *mut kp_dent_zone, error: *mut kp_error) -> kp_result;
    /// Pushes `point` in by `displacement`, in m in the body's frame, and its surroundings by less,
    /// out to `radius` m; 0 means the field's. Zones and limits apply. Parts answer in the next
    /// step.
    pub fn kp_body_add_dent(world: *mut kp_world, body: kp_body, point: *const kp_vec3, displacement: *const kp_vec3, radius: f32, error: *mut kp_error) -> kp_result;
    /// Reads how far a point of the body's frame is displaced, in m.
    pub fn kp_body_get_dent_depth(world: *const kp_world, body: kp_body, point: *const kp_vec3, out: *mut f32, error: *mut kp_error) -> kp_result;
    /// Displaces `count` undented vertices, in m in the body's frame, into `out`, which may be the
    /// same array. In both, vertices are `stride` bytes apart, and what lies between them is left
    /// alone.
    pub fn kp_body_crumple(world: *const kp_world, body: kp_body, vertices: *const kp_vec3, count: u32, stride: u32, out: *mut kp_vec3, error: *mut kp_error) -> kp_result;
    /// The same with a unit normal for each vertex, which goes into `out_normals` turned as the
    /// surface is. In `normals` and `out_normals`, which may be the same, they are `normal_stride`
    /// bytes apart.
    pub fn kp_body_crumple_with_normals(world: *const kp_world, body: kp_body, vertices: *const kp_vec3, normals: *const kp_vec3, count: u32, stride: u32, normal_stride: u32, out: *mut kp_vec3, out_normals: *mut kp_vec3, error: *mut kp_error) -> kp_result;
    /// Writes the dents as KP_DENT_NUMBERS floats, from which the shader function in the manual
    /// gives the shape that kp_body_crumple() does. They change only with a
    /// KP_EVENT_DAMAGE_CHANGED.
    pub fn kp_body_get_dent_numbers(world: *const kp_world, body: kp_body, out: *mut f32, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Reads the switches, and a summary of the damage.
    pub fn kp_body_get_damage_state(world: *const kp_world, body: kp_body, out: *mut kp_damage_state, error: *mut kp_error) -> kp_result;
    /// Sets the KP_DAMAGE_ switches.
    pub fn kp_body_set_damage_switches(world: *mut kp_world, body: kp_body, switches: u32, error: *mut kp_error) -> kp_result;
    /// Takes out every dent, repairs every part, and fits new wheels for those that dents took off.
    pub fn kp_body_repair(world: *mut kp_world, body: kp_body, error: *mut kp_error) -> kp_result;
    /// Writes the dents and the states of the parts as portable bytes, which this and every later
    /// release read. KP_MAX_DAMAGE_RECORD is always room enough.
    pub fn kp_body_get_damage_record(world: *const kp_world, body: kp_body, bytes: *mut u8, capacity: u64, length: *mut u64, error: *mut kp_error) -> kp_result;
    /// Makes the dents and parts those of a record from a body that was built in the same way.
    /// `flags` is 0 or KP_DETACH_HIDE_AT_ONCE. A record that is cut short or corrupt is a
    /// KP_ERROR_PARSE; one made for another body is a KP_ERROR_INVALID.
    pub fn kp_body_set_damage_record(world: *mut kp_world, body: kp_body, bytes: *const u8, length: u64, flags: u32, error: *mut kp_error) -> kp_result;
    /// Lists a body's parts, oldest first.
    pub fn kp_body_get_parts(world: *const kp_world, body: kp_body, out: *mut kp_part, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Makes a part of one or more shapes of one body, which gets the default dent field if it has
    /// none. The body's mass stays as it is, and includes the part's. The items of `mounts` are
    /// `stride` bytes apart; without any, the part has the pin in `def`.
    ///
    /// `warnings` may be null. It receives up to `capacity` bytes of text, a line for each
    /// threshold that cannot work as meant. Destroying the owner destroys its parts, wherever they
    /// lie.
    pub fn kp_part_create(world: *mut kp_world, def: *const kp_part_def, shapes: *const kp_shape, shape_count: u32, mounts: *const kp_mount, mount_count: u32, stride: u32, out: *mut kp_part, warnings: *mut c_char, capacity: u64, error: *mut kp_error) -> kp_result;
    /// Finds the part that a shape belongs to, or 0.
    pub fn kp_shape_get_part(world: *const kp_world, shape: kp_shape, out: *mut kp_part, error: *mut kp_error) -> kp_result;
    /// An attached part leaves its shapes and mass to the owner. Any other takes them with it.
    pub fn kp_part_destroy(world: *mut kp_world, part: kp_part, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_part_get_def(world: *const kp_world, part: kp_part, out: *mut kp_part_def, error: *mut kp_error) -> kp_result;
    /// Changes the settings, but for the pin, its open angle and `dented_collision`, which are
    /// ignored. A new mass counts from when the part next leaves its owner.
    pub fn kp_part_set_def(world: *mut kp_world, part: kp_part, def: *const kp_part_def, error: *mut kp_error) -> kp_result;
    /// Reads the part.
    pub fn kp_part_get_state(world: *const kp_world, part: kp_part, out: *mut kp_part_state, error: *mut kp_error) -> kp_result;
    /// Reads where a pin is on the owner, in the world, and its open angle in rad. Either output
    /// may be null. A `pin` out of range means pin 0.
    pub fn kp_part_get_pin(world: *const kp_world, part: kp_part, pin: u32, frame: *mut kp_pose, open_angle: *mut f32, error: *mut kp_error) -> kp_result;
    /// Unlatches the part on a pin; one out of range means pin 0. `breakable` is 1 or 0. Fails with
    /// KP_ERROR_INVALID unless the part is attached and not blocked, and its owner is dynamic.
    pub fn kp_part_swing(world: *mut kp_world, part: kp_part, pin: u32, breakable: u32, error: *mut kp_error) -> kp_result;
    /// Says whether a swinging part may tear or shake off. Switched on, it has to arm again.
    pub fn kp_part_set_breakable(world: *mut kp_world, part: kp_part, breakable: u32, error: *mut kp_error) -> kp_result;
    /// Takes the part off. `flags` is 0 or one KP_DETACH_ flag. A closed part that is crowded is
    /// held until it no longer is. One that is off already can only be hidden.
    pub fn kp_part_detach(world: *mut kp_world, part: kp_part, flags: u32, error: *mut kp_error) -> kp_result;
    /// For a host that rebuilds the owner's collision itself. While `awaiting` is 1 the part does
    /// not come off, unless its hinge tears. With 0 it is released, and falls if it was due to.
    pub fn kp_part_await_cut(world: *mut kp_world, part: kp_part, awaiting: u32, error: *mut kp_error) -> kp_result;
    /// Returns the part to new: closed, attached and visible. The dents stay, and do not move it
    /// until another one reaches it.
    pub fn kp_part_repair(world: *mut kp_world, part: kp_part, error: *mut kp_error) -> kp_result;
    /// Creates KP_PRESET_SEDAN with a dent field and the KP_SEDAN_ parts, at `pose`. A vehicle file
    /// starts from it with "preset = crash_sedan".
    pub fn kp_crash_sedan_spawn(world: *mut kp_world, pose: *const kp_pose, out: *mut kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_draw_def_init(def: *mut kp_draw_def, size: u32);
    /// Lists the lines and triangles of the world as it is now. A null `def` means the defaults.
    pub fn kp_world_draw(world: *const kp_world, def: *const kp_draw_def, lines: *mut kp_draw_line, line_capacity: u32, line_count: *mut u32, triangles: *mut kp_draw_triangle, triangle_capacity: u32, triangle_count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in zero. The items of an output array do not need it.
    pub fn kp_event_init(event: *mut kp_event, size: u32);
    /// Lists the events of the last step. What a call between steps causes is listed after the
    /// next.
    pub fn kp_world_get_events(world: *const kp_world, out: *mut kp_event, capacity: u32, stride: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Converts `count` poses.
    pub fn kp_convert_poses(source: u32, target: u32, poses: *const kp_pose, count: u32, out: *mut kp_pose, error: *mut kp_error) -> kp_result;
    /// Converts `count` points of the world.
    pub fn kp_convert_positions(source: u32, target: u32, positions: *const kp_position, count: u32, out: *mut kp_position, error: *mut kp_error) -> kp_result;
    /// Converts `count` vectors of a KP_VECTOR_ kind.
    pub fn kp_convert_vectors(source: u32, target: u32, kind: u32, vectors: *const kp_vec3, count: u32, out: *mut kp_vec3, error: *mut kp_error) -> kp_result;
    /// Winds a mesh's triangles so that they keep their fronts. `indices` has three for each.
    /// Convert its vertices as KP_VECTOR_LINEAR.
    pub fn kp_convert_triangles(source: u32, target: u32, indices: *const u32, triangle_count: u32, out: *mut u32, error: *mut kp_error) -> kp_result;
    /// Converts the grid of a height field. The result may be turned about the vertical, with
    /// columns and rows exchanged: that keeps each cell's diagonal, and so the very same surface.
    pub fn kp_convert_grid(source: u32, target: u32, grid: *const kp_grid, out: *mut kp_grid, error: *mut kp_error) -> kp_result;
    /// Converts the heights of a grid, each times `scale`, and orders them for the converted grid.
    /// `columns` and `rows` are those of the source. `out` must be another array.
    pub fn kp_convert_heights(source: u32, target: u32, heights: *const f32, columns: u32, rows: u32, scale: f32, out: *mut f32, error: *mut kp_error) -> kp_result;
    /// The same for its material slots, two for each cell as in kp_height_field_create().
    pub fn kp_convert_slots(source: u32, target: u32, slots: *const u8, columns: u32, rows: u32, out: *mut u8, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_hydro_def_init(def: *mut kp_hydro_def, size: u32);
    /// Joins two bodies by a hydro. Fails if it needs a vehicle, for its input or its fade, and has
    /// none.
    pub fn kp_hydro_create(world: *mut kp_world, def: *const kp_hydro_def, out: *mut kp_hydro, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_hydro_get_def(world: *const kp_world, hydro: kp_hydro, out: *mut kp_hydro_def, error: *mut kp_error) -> kp_result;
    /// Changes any of the settings but the bodies.
    pub fn kp_hydro_set_def(world: *mut kp_world, hydro: kp_hydro, def: *const kp_hydro_def, error: *mut kp_error) -> kp_result;
    /// Sets what KP_HYDRO_HOST follows. It is clamped to -1 to 1, and holds until it is set again.
    pub fn kp_hydro_set_input(world: *mut kp_world, hydro: kp_hydro, input: f32, error: *mut kp_error) -> kp_result;
    /// Reads what kp_hydro_set_input() last gave it.
    pub fn kp_hydro_get_input(world: *const kp_world, hydro: kp_hydro, out: *mut f32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_joint_def_init(def: *mut kp_joint_def, size: u32);
    /// Fills in a free axis.
    pub fn kp_joint_axis_init(axis: *mut kp_joint_axis, size: u32);
    /// Readies the struct for kp_joint_get_state().
    pub fn kp_joint_state_init(state: *mut kp_joint_state, size: u32);
    /// Sets both anchors of `def` to one point of the world, where its two bodies are now. Unless
    /// `axis` is null, also sets the axis from that direction in the world.
    pub fn kp_joint_def_place(world: *const kp_world, def: *mut kp_joint_def, point: *const kp_position, axis: *const kp_vec3, error: *mut kp_error) -> kp_result;
    /// Joins two bodies, and wakes them. `axes` sets the first `count` axes of the kind, and its
    /// items are `stride` bytes apart; it may be null if `count` is 0. The other axes are free,
    /// except that a distance joint is then a rod of the length that it has now.
    ///
    /// A joint is gone, and its handle stale, once it breaks or either body is destroyed.
    pub fn kp_joint_create(world: *mut kp_world, def: *const kp_joint_def, axes: *const kp_joint_axis, count: u32, stride: u32, out: *mut kp_joint, error: *mut kp_error) -> kp_result;
    /// Parts the bodies, and wakes them. If they overlap, they do not collide until they are clear.
    pub fn kp_joint_destroy(world: *mut kp_world, joint: kp_joint, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_joint_get_def(world: *const kp_world, joint: kp_joint, out: *mut kp_joint_def, error: *mut kp_error) -> kp_result;
    /// Changes any of the settings but the kind and the bodies.
    pub fn kp_joint_set_def(world: *mut kp_world, joint: kp_joint, def: *const kp_joint_def, error: *mut kp_error) -> kp_result;
    /// Reads the settings of the axis at `index` among those of the joint's kind.
    pub fn kp_joint_get_axis(world: *const kp_world, joint: kp_joint, index: u32, out: *mut kp_joint_axis, error: *mut kp_error) -> kp_result;
    /// Changes the settings of one axis. A change wakes the bodies.
    pub fn kp_joint_set_axis(world: *mut kp_world, joint: kp_joint, index: u32, axis: *const kp_joint_axis, error: *mut kp_error) -> kp_result;
    /// Changes only the `target` of one axis' motor. A change wakes the bodies.
    pub fn kp_joint_set_target(world: *mut kp_world, joint: kp_joint, index: u32, target: f32, error: *mut kp_error) -> kp_result;
    /// Reads the joint.
    pub fn kp_joint_get_state(world: *const kp_world, joint: kp_joint, out: *mut kp_joint_state, error: *mut kp_error) -> kp_result;
    /// Lists a body's joints, newest first.
    pub fn kp_body_get_joints(world: *const kp_world, body: kp_body, out: *mut kp_joint, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Lists all joints, by their index. Hitches, hydros and the hinges of parts are among them.
    pub fn kp_world_get_joints(world: *const kp_world, out: *mut kp_joint, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_world_def_init(def: *mut kp_world_def, size: u32);
    /// Readies the struct for kp_world_get_counts().
    pub fn kp_world_counts_init(counts: *mut kp_world_counts, size: u32);
    /// Readies the struct for kp_world_get_profile().
    pub fn kp_step_profile_init(profile: *mut kp_step_profile, size: u32);
    /// Creates an empty world. Fails with KP_ERROR_UNSUPPORTED if the CPU lacks the lanes asked
    /// for, or if the library was compiled to fuse multiplications and additions.
    pub fn kp_world_create(def: *const kp_world_def, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_world, error: *mut kp_error) -> kp_result;
    /// Frees the world and all in it. Null is ignored.
    pub fn kp_world_destroy(world: *mut kp_world);
    /// Reads the settings.
    pub fn kp_world_get_def(world: *const kp_world, out: *mut kp_world_def, error: *mut kp_error) -> kp_result;
    /// Changes the settings. New gravity or flags wake every body, and a new wind those that it
    /// could move.
    pub fn kp_world_set_def(world: *mut kp_world, def: *const kp_world_def, error: *mut kp_error) -> kp_result;
    /// Has steps share their work among `workers` tasks, from 1 to 64. Results are the same for any
    /// number. Only the thread that called the step uses the allocator. With 1, `parallel_for` is
    /// not called, and may be null.
    pub fn kp_world_set_workers(world: *mut kp_world, workers: u32, parallel_for: kp_parallel_for, context: *mut c_void, error: *mut kp_error) -> kp_result;
    /// Has steps time their stages, by reading `timer` about ten times on the thread that called
    /// them. Null turns that off. No result depends on it.
    pub fn kp_world_set_clock(world: *mut kp_world, timer: kp_clock, context: *mut c_void, error: *mut kp_error) -> kp_result;
    /// Advances by `dt` seconds, from 0 (which does nothing) to 1, in substeps of at most 1/240 s.
    /// Applied forces and events span the whole call. If memory runs out the step still finishes,
    /// without the contacts or islands that had no room, and returns KP_ERROR_OVERFLOW.
    pub fn kp_world_step(world: *mut kp_world, dt: f64, error: *mut kp_error) -> kp_result;
    /// Reads the counts.
    pub fn kp_world_get_counts(world: *const kp_world, out: *mut kp_world_counts, error: *mut kp_error) -> kp_result;
    /// Reads the profile of the last step whose `dt` was above 0. Before the first it is all 0.
    pub fn kp_world_get_profile(world: *const kp_world, out: *mut kp_step_profile, error: *mut kp_error) -> kp_result;
    /// A hash of the state that affects later steps. Equal calls give equal hashes on every
    /// machine, with any lanes.
    pub fn kp_world_hash(world: *const kp_world, out: *mut u64, error: *mut kp_error) -> kp_result;
    /// Returns 1 if `handle`, of any kind, names an object that exists, and otherwise 0.
    pub fn kp_handle_is_valid(world: *const kp_world, handle: u64) -> u32;
    /// Reads the user tag of an object of any kind.
    pub fn kp_handle_get_tag(world: *const kp_world, handle: u64, out: *mut u64, error: *mut kp_error) -> kp_result;
    /// Changes the user tag of an object of any kind.
    pub fn kp_handle_set_tag(world: *mut kp_world, handle: u64, tag: u64, error: *mut kp_error) -> kp_result;
    /// Reads among how many workers steps share their work.
    pub fn kp_world_get_workers(world: *const kp_world, out: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_capacity_init(capacity: *mut kp_capacity, size: u32);
    /// The size of the block that kp_world_create_in() needs. It depends on the release, on the CPU
    /// and on the lanes of `def`; scalar lanes need the least. Here and below, either struct may be
    /// null, for its defaults.
    pub fn kp_world_bytes_needed(def: *const kp_world_def, capacity: *const kp_capacity, out: *mut u64, error: *mut kp_error) -> kp_result;
    /// Creates a world that uses no memory but the `size` bytes of `block`, which needs no
    /// alignment. Bytes beyond those needed are spare; with too few the result is
    /// KP_ERROR_TOO_SMALL. The block must stay in place until kp_world_destroy(), which releases
    /// the geometry that the world refers to.
    pub fn kp_world_create_in(def: *const kp_world_def, capacity: *const kp_capacity, block: *mut c_void, size: u64, out: *mut *mut kp_world, error: *mut kp_error) -> kp_result;
    /// Makes `block`, of at least 64 bytes, a heap for kp_heap_allocate(). It needs no destroying.
    pub fn kp_heap_create(block: *mut c_void, size: u64, error: *mut kp_error) -> kp_result;
    /// A kp_allocator whose context is the block of kp_heap_create(), for geometry, blueprints and
    /// models where there is no malloc. One heap serves one thread at a time.
    pub fn kp_heap_allocate(context: *mut c_void, block: *mut c_void, size: u64) -> *mut c_void;
    /// Fills in the defaults.
    pub fn kp_motor_def_init(def: *mut kp_motor_def, size: u32);
    /// Readies the struct for kp_vehicle_get_motor_state().
    pub fn kp_motor_state_init(state: *mut kp_motor_state, size: u32);
    /// Replaces all motors of a vehicle, also while driving. `motors` has `count` items, `stride`
    /// bytes apart, with at most one on each axle and each wheel. If the count stays the same, each
    /// keeps its energy and its request. Fails with KP_ERROR_INVALID if the vehicle has no
    /// driveline.
    pub fn kp_vehicle_set_motors(world: *mut kp_world, vehicle: kp_vehicle, motors: *const kp_motor_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads one motor's settings.
    pub fn kp_vehicle_get_motor(world: *const kp_world, vehicle: kp_vehicle, motor: u32, out: *mut kp_motor_def, error: *mut kp_error) -> kp_result;
    /// Reads one motor's speed, torque, power and energy.
    pub fn kp_vehicle_get_motor_state(world: *const kp_world, vehicle: kp_vehicle, motor: u32, out: *mut kp_motor_state, error: *mut kp_error) -> kp_result;
    /// Adds a share of its torque, from -1 to 1 and positive forward, to what the pedals ask of one
    /// motor, as for torque vectoring. It holds until it is set again or the input is released.
    pub fn kp_vehicle_set_motor_request(world: *mut kp_world, vehicle: kp_vehicle, motor: u32, share: f32, error: *mut kp_error) -> kp_result;
    /// Reads the share that kp_vehicle_set_motor_request() last gave one motor.
    pub fn kp_vehicle_get_motor_request(world: *const kp_world, vehicle: kp_vehicle, motor: u32, out: *mut f32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_path_def_init(def: *mut kp_path_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_follow_def_init(def: *mut kp_follow_def, size: u32);
    /// Readies the struct for kp_vehicle_follow_path().
    pub fn kp_follow_status_init(status: *mut kp_follow_status, size: u32);
    /// A path through `count` points. `speeds` is null, or gives each point the speed limit in m/s
    /// from there to the next. A point within 1 cm of the one before it is left out. At least two
    /// must remain, and the path may not turn straight back at any of them.
    pub fn kp_path_create(def: *const kp_path_def, points: *const kp_position, speeds: *const f32, count: u32, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_path, error: *mut kp_error) -> kp_result;
    /// Frees it. Null is ignored.
    pub fn kp_path_destroy(path: *mut kp_path);
    /// Its length in m; 0 for null.
    pub fn kp_path_length(path: *const kp_path) -> f64;
    /// The point at `distance` m along a path, and the unit direction there: to draw the path, or
    /// to put a vehicle on it with kp_quat_from_directions(). Either output may be null. A closed
    /// path repeats, and an open one goes straight on beyond its ends.
    pub fn kp_path_get_point(path: *const kp_path, distance: f64, position: *mut kp_position, direction: *mut kp_vec3, error: *mut kp_error) -> kp_result;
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
    pub fn kp_vehicle_follow_path(world: *mut kp_world, vehicle: kp_vehicle, path: *const kp_path, def: *const kp_follow_def, dt: f64, out: *mut kp_follow_status, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_query_filter_init(filter: *mut kp_query_filter, size: u32);
    /// Fills in the defaults.
    pub fn kp_volume_init(volume: *mut kp_volume, size: u32);
    /// Readies the struct for kp_world_cast_ray() or kp_world_sweep().
    pub fn kp_hit_init(hit: *mut kp_hit, size: u32);
    /// Finds the nearest hit. A miss is KP_OK, with a `shape` of 0.
    pub fn kp_world_cast_ray(world: *const kp_world, ray: *const kp_ray, filter: *const kp_query_filter, out: *mut kp_hit, error: *mut kp_error) -> kp_result;
    /// The same for `count` rays. The items of `out` are `stride` bytes apart.
    pub fn kp_world_cast_rays(world: *const kp_world, rays: *const kp_ray, count: u32, filter: *const kp_query_filter, out: *mut kp_hit, stride: u32, error: *mut kp_error) -> kp_result;
    /// Lists the nearest hit on each shape along the ray, nearest first.
    pub fn kp_world_cast_ray_all(world: *const kp_world, ray: *const kp_ray, filter: *const kp_query_filter, out: *mut kp_hit, capacity: u32, stride: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Moves a volume without turning it, and finds what it first touches. `hull` is its geometry,
    /// and null for the other kinds.
    pub fn kp_world_sweep(world: *const kp_world, volume: *const kp_volume, hull: *const kp_geometry, filter: *const kp_query_filter, out: *mut kp_hit, error: *mut kp_error) -> kp_result;
    /// The same for `count` volumes, `volume_stride` bytes apart. `hulls` is null, or has one for
    /// each.
    pub fn kp_world_sweeps(world: *const kp_world, volumes: *const kp_volume, hulls: *const *const kp_geometry, count: u32, volume_stride: u32, filter: *const kp_query_filter, out: *mut kp_hit, stride: u32, error: *mut kp_error) -> kp_result;
    /// Lists the first touch of each shape on the volume's way, nearest first.
    pub fn kp_world_sweep_all(world: *const kp_world, volume: *const kp_volume, hull: *const kp_geometry, filter: *const kp_query_filter, out: *mut kp_hit, capacity: u32, stride: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Lists the shapes that share a point with the volume, by their index, each with its lowest
    /// such triangle. A mesh is a surface, with no inside.
    pub fn kp_world_overlap(world: *const kp_world, volume: *const kp_volume, hull: *const kp_geometry, filter: *const kp_query_filter, out: *mut kp_hit, capacity: u32, stride: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// The same for `count` volumes, whose lists follow each other in `out`. `ends[i]` receives
    /// where the list of volume i ends, even beyond `capacity`: the last is the room needed.
    pub fn kp_world_overlaps(world: *const kp_world, volumes: *const kp_volume, hulls: *const *const kp_geometry, count: u32, volume_stride: u32, filter: *const kp_query_filter, out: *mut kp_hit, capacity: u32, stride: u32, ends: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_prop_init(prop: *mut kp_prop, size: u32);
    /// Sets aside room for this many streamed bodies and shapes at once, each rounded up to a
    /// multiple of 32. Call it once, before the world's first body, and alike on every machine of a
    /// game. The handles of all else then do not depend on what is streamed in.
    pub fn kp_world_reserve_streamed(world: *mut kp_world, bodies: u32, shapes: u32, error: *mut kp_error) -> kp_result;
    /// Creates a static body for each of `count` props, which are `stride` bytes apart: all, or
    /// none. `shapes` is their list of `shape_count` shapes, `shape_stride` bytes apart.
    /// `geometries` has an entry for each of those, or is null if none needs one. `out` gets the
    /// bodies, and may be null. Fails with KP_ERROR_LIMIT if the streamed ones do not fit in the
    /// room for them.
    pub fn kp_props_create(world: *mut kp_world, shapes: *const kp_shape_def, geometries: *const *const kp_geometry, shape_count: u32, shape_stride: u32, props: *const kp_prop, count: u32, stride: u32, out: *mut kp_body, error: *mut kp_error) -> kp_result;
    /// Destroys `count` bodies of any type, as kp_body_destroy() does: all, or none. A body may be
    /// named more than once.
    pub fn kp_bodies_destroy(world: *mut kp_world, bodies: *const kp_body, count: u32, error: *mut kp_error) -> kp_result;
    /// Changes `columns` by `rows` samples of a shape's height field, from sample (`column`, `row`)
    /// on. `heights` and `slots` are as for a field of that size in kp_height_field_create();
    /// either may be null, and is then left as it is. The shape gets a new version of its geometry,
    /// from the allocator of the old; other shapes and snapshots keep theirs. Bodies near the
    /// change wake.
    pub fn kp_shape_edit_height_field(world: *mut kp_world, shape: kp_shape, column: u32, row: u32, columns: u32, rows: u32, heights: *const f32, slots: *const u8, error: *mut kp_error) -> kp_result;
    /// Reads such a part of a height field, into either array or both. For a field with its edits,
    /// pass what kp_shape_get_geometry() finds.
    pub fn kp_height_field_read(field: *const kp_geometry, column: u32, row: u32, columns: u32, rows: u32, heights: *mut f32, slots: *mut u8, error: *mut kp_error) -> kp_result;
    /// Makes an empty snapshot.
    pub fn kp_snapshot_create(allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_snapshot, error: *mut kp_error) -> kp_result;
    /// Frees a snapshot. Null is ignored.
    pub fn kp_snapshot_destroy(snapshot: *mut kp_snapshot);
    /// Replaces what the snapshot holds with the world's state: every object, setting and event. It
    /// leaves out streamed scenery, and shares other scenery with the world's snapshots that have
    /// the same allocator. It allocates only if the state is larger than any that it has held, or
    /// if scenery has changed. It holds up to 2 GiB of its own.
    pub fn kp_snapshot_take(world: *const kp_world, snapshot: *mut kp_snapshot, error: *mut kp_error) -> kp_result;
    /// Puts any world in the state that was taken; it keeps its allocator, lanes and workers.
    /// Handles are as they were then, so those made since must be forgotten: they may come to name
    /// other objects. It allocates only if the world has never been as large.
    pub fn kp_snapshot_restore(world: *mut kp_world, snapshot: *const kp_snapshot, error: *mut kp_error) -> kp_result;
    /// The bytes that the snapshot's present state takes, not counting geometry or shared scenery;
    /// 0 for null.
    pub fn kp_snapshot_size(snapshot: *const kp_snapshot) -> u64;
    /// Writes the world as portable bytes, which this and every later release load. `flags` has
    /// KP_SAVE_ flags. Saving geometry or its edits borrows a little memory from the world's
    /// allocator, so no other thread may save that world meanwhile.
    pub fn kp_world_save(world: *const kp_world, flags: u32, bytes: *mut u8, capacity: u64, length: *mut u64, error: *mut kp_error) -> kp_result;
    /// Replaces the world's state with a save's; it keeps its allocator, lanes and workers. Handles
    /// are those of the world that was saved. Geometry is looked for by its content among
    /// `geometries`, which may be null if the count is 0, then in the world, and last in the save,
    /// from which it is made with the world's allocator. Fails with KP_ERROR_PARSE if the bytes are
    /// cut short or corrupt, KP_ERROR_UNSUPPORTED if they are of a newer version, and
    /// KP_ERROR_MISSING if it lacks geometry.
    pub fn kp_world_load(world: *mut kp_world, bytes: *const u8, length: u64, geometries: *const *const kp_geometry, geometry_count: u32, error: *mut kp_error) -> kp_result;
    /// Readies the struct for kp_world_compare().
    pub fn kp_difference_init(difference: *mut kp_difference, size: u32);
    /// Finds the first object and field in which two worlds differ, of all that kp_world_hash()
    /// covers. To compare with another machine's world, load its save.
    pub fn kp_world_compare(a: *const kp_world, b: *const kp_world, out: *mut kp_difference, error: *mut kp_error) -> kp_result;
    /// Writes a vehicle's motion as a few hundred portable bytes: its chassis, wheels, input and
    /// driveline, but no settings, contacts or handles. `flags` has KP_RECORD_ flags.
    pub fn kp_vehicle_get_record(world: *const kp_world, vehicle: kp_vehicle, flags: u32, bytes: *mut u8, capacity: u64, length: *mut u64, error: *mut kp_error) -> kp_result;
    /// Gives a vehicle, or its rig, the motion in a record, and wakes it. It may be in any world of
    /// the same simulation version, but must be built alike, with its joints made in the same
    /// order; if not, the result is KP_ERROR_INVALID. Corrupt bytes give KP_ERROR_PARSE.
    pub fn kp_vehicle_set_record(world: *mut kp_world, vehicle: kp_vehicle, bytes: *const u8, length: u64, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_soft_model_def_init(def: *mut kp_soft_model_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_node_def_init(def: *mut kp_node_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_beam_def_init(def: *mut kp_beam_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_soft_triangle_def_init(def: *mut kp_soft_triangle_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_shock_def_init(def: *mut kp_shock_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_actuator_def_init(def: *mut kp_actuator_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_rotator_def_init(def: *mut kp_rotator_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_trigger_def_init(def: *mut kp_trigger_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_slide_def_init(def: *mut kp_slide_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_coupler_def_init(def: *mut kp_coupler_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_node_wheel_def_init(def: *mut kp_node_wheel_def, size: u32);
    /// Readies the struct for kp_soft_model_get_counts().
    pub fn kp_soft_counts_init(counts: *mut kp_soft_counts, size: u32);
    /// Creates an empty model.
    pub fn kp_soft_model_create(def: *const kp_soft_model_def, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_soft_model, error: *mut kp_error) -> kp_result;
    /// Frees it. Soft bodies that were made from it live on. Null is ignored.
    pub fn kp_soft_model_destroy(model: *mut kp_soft_model);
    /// Reads the settings.
    pub fn kp_soft_model_get_def(model: *const kp_soft_model, out: *mut kp_soft_model_def, error: *mut kp_error) -> kp_result;
    /// Reads the counts.
    pub fn kp_soft_model_get_counts(model: *const kp_soft_model, out: *mut kp_soft_counts, error: *mut kp_error) -> kp_result;
    /// Adds node numbers to the list that slides take their rails from.
    pub fn kp_soft_model_add_rail_nodes(model: *mut kp_soft_model, nodes: *const u32, count: u32, error: *mut kp_error) -> kp_result;
    /// Reads from that list.
    pub fn kp_soft_model_get_rail_nodes(model: *const kp_soft_model, first: u32, count: u32, out: *mut u32, error: *mut kp_error) -> kp_result;
    /// Adds nodes.
    pub fn kp_soft_model_add_nodes(model: *mut kp_soft_model, defs: *const kp_node_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads nodes.
    pub fn kp_soft_model_get_nodes(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_node_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds beams.
    pub fn kp_soft_model_add_beams(model: *mut kp_soft_model, defs: *const kp_beam_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads beams.
    pub fn kp_soft_model_get_beams(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_beam_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds collision triangles.
    pub fn kp_soft_model_add_triangles(model: *mut kp_soft_model, defs: *const kp_soft_triangle_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads collision triangles.
    pub fn kp_soft_model_get_triangles(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_soft_triangle_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds shock curves.
    pub fn kp_soft_model_add_shocks(model: *mut kp_soft_model, defs: *const kp_shock_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads shock curves.
    pub fn kp_soft_model_get_shocks(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_shock_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds actuators.
    pub fn kp_soft_model_add_actuators(model: *mut kp_soft_model, defs: *const kp_actuator_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads actuators.
    pub fn kp_soft_model_get_actuators(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_actuator_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds rotators.
    pub fn kp_soft_model_add_rotators(model: *mut kp_soft_model, defs: *const kp_rotator_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads rotators.
    pub fn kp_soft_model_get_rotators(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_rotator_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds triggers.
    pub fn kp_soft_model_add_triggers(model: *mut kp_soft_model, defs: *const kp_trigger_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads triggers.
    pub fn kp_soft_model_get_triggers(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_trigger_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds slide nodes.
    pub fn kp_soft_model_add_slides(model: *mut kp_soft_model, defs: *const kp_slide_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads slide nodes.
    pub fn kp_soft_model_get_slides(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_slide_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds couplers.
    pub fn kp_soft_model_add_couplers(model: *mut kp_soft_model, defs: *const kp_coupler_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads couplers.
    pub fn kp_soft_model_get_couplers(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_coupler_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds wheels, each with its nodes and beams.
    pub fn kp_soft_model_add_wheels(model: *mut kp_soft_model, defs: *const kp_node_wheel_def, count: u32, stride: u32, error: *mut kp_error) -> kp_result;
    /// Reads wheels.
    pub fn kp_soft_model_get_wheels(model: *const kp_soft_model, first: u32, count: u32, out: *mut kp_node_wheel_def, stride: u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_softbody_def_init(def: *mut kp_softbody_def, size: u32);
    /// Readies the struct for kp_softbody_get_state().
    pub fn kp_softbody_state_init(state: *mut kp_softbody_state, size: u32);
    /// Fills in zero.
    pub fn kp_beam_state_init(state: *mut kp_beam_state, size: u32);
    /// Readies the struct for kp_softbody_get_coupler_state().
    pub fn kp_coupler_state_init(state: *mut kp_coupler_state, size: u32);
    /// Puts a copy of a model in the world. A model that is too stiff for substeps of 0.5 ms gets
    /// shorter ones; one that needs less than 0.01 ms is refused, with the node at fault named.
    pub fn kp_softbody_create(world: *mut kp_world, model: *const kp_soft_model, def: *const kp_softbody_def, out: *mut kp_softbody, error: *mut kp_error) -> kp_result;
    /// Destroys it with its stand-in and vehicle. Couplers that hold it let go.
    pub fn kp_softbody_destroy(world: *mut kp_world, softbody: kp_softbody, error: *mut kp_error) -> kp_result;
    /// Finds the soft body that a body stands in for, or 0 for an ordinary body.
    pub fn kp_body_get_softbody(world: *const kp_world, body: kp_body, out: *mut kp_softbody, error: *mut kp_error) -> kp_result;
    /// Reads the settings, with the pose and velocity of now.
    pub fn kp_softbody_get_def(world: *const kp_world, softbody: kp_softbody, out: *mut kp_softbody_def, error: *mut kp_error) -> kp_result;
    /// Changes any of the settings. A new pose carries it there as it is, bent or not.
    pub fn kp_softbody_set_def(world: *mut kp_world, softbody: kp_softbody, def: *const kp_softbody_def, error: *mut kp_error) -> kp_result;
    /// Reads the soft body.
    pub fn kp_softbody_get_state(world: *const kp_world, softbody: kp_softbody, out: *mut kp_softbody_state, error: *mut kp_error) -> kp_result;
    /// Reads `count` nodes from `first` on: positions in m, and velocities in m/s. Either array may
    /// be null.
    pub fn kp_softbody_get_nodes(world: *const kp_world, softbody: kp_softbody, first: u32, count: u32, positions: *mut kp_position, velocities: *mut kp_vec3, error: *mut kp_error) -> kp_result;
    /// Reads `count` beams from `first` on into `out`, whose items are `stride` bytes apart.
    pub fn kp_softbody_get_beam_states(world: *const kp_world, softbody: kp_softbody, first: u32, count: u32, out: *mut kp_beam_state, stride: u32, error: *mut kp_error) -> kp_result;
    /// Adds a force, in N, to one node for the next step.
    pub fn kp_softbody_apply_force(world: *mut kp_world, softbody: kp_softbody, node: u32, force: *const kp_vec3, error: *mut kp_error) -> kp_result;
    /// Makes it as new, at rest at `pose`, or where it is if that is null. Couplers let go, its own
    /// and those that hold it.
    pub fn kp_softbody_repair(world: *mut kp_world, softbody: kp_softbody, pose: *const kp_pose, error: *mut kp_error) -> kp_result;
    /// Holds a command key down by `amount`, from 0 to 1, until it is set again.
    pub fn kp_softbody_set_command(world: *mut kp_world, softbody: kp_softbody, key: u32, amount: f32, error: *mut kp_error) -> kp_result;
    /// Sets the pressure of its inflated wheels, from 0 to KP_MAX_TIRE_PRESSURE; it starts at 50.
    /// From then on their beams have 10000 (1 + pressure) N/m. Less pressure gives more grip.
    pub fn kp_softbody_set_pressure(world: *mut kp_world, softbody: kp_softbody, pressure: f32, error: *mut kp_error) -> kp_result;
    /// Has each free coupler of a KP_COUPLER_ kind and a group, or KP_ALL_GROUPS, take what is in
    /// reach. `count`, which may be null, receives how many did.
    pub fn kp_softbody_couple(world: *mut kp_world, softbody: kp_softbody, kind: u32, group: i32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Has them let go.
    pub fn kp_softbody_uncouple(world: *mut kp_world, softbody: kp_softbody, kind: u32, group: i32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Reads one coupler.
    pub fn kp_softbody_get_coupler_state(world: *const kp_world, softbody: kp_softbody, coupler: u32, out: *mut kp_coupler_state, error: *mut kp_error) -> kp_result;
    /// Reads how far a command key is held down.
    pub fn kp_softbody_get_command(world: *const kp_world, softbody: kp_softbody, key: u32, out: *mut f32, error: *mut kp_error) -> kp_result;
    /// Lists all soft bodies, by their index.
    pub fn kp_world_get_softbodies(world: *const kp_world, out: *mut kp_softbody, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_driver_def_init(def: *mut kp_driver_def, size: u32);
    /// Readies the struct for kp_vehicle_get_driver_state().
    pub fn kp_driver_state_init(state: *mut kp_driver_state, size: u32);
    /// The steering for an axis, which is clamped to -1 to 1, at a planar speed in m/s. It is 0 if
    /// the speed is negative, if either is not finite, or if `def` is not valid. Needs no world.
    pub fn kp_steering_shape(def: *const kp_driver_def, axis: f32, speed: f32) -> f32;
    /// Changes how a vehicle's input is shaped, also while driving.
    pub fn kp_vehicle_set_driver(world: *mut kp_world, vehicle: kp_vehicle, def: *const kp_driver_def, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_vehicle_get_driver(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_driver_def, error: *mut kp_error) -> kp_result;
    /// Reads the direction, the pedals and the steering.
    pub fn kp_vehicle_get_driver_state(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_driver_state, error: *mut kp_error) -> kp_result;
    /// Lets go of all input, wheel controls included, and of what smoothing remembers: for a pause
    /// or lost focus.
    pub fn kp_vehicle_release_input(world: *mut kp_world, vehicle: kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Fills in a wheel that slides straight.
    pub fn kp_suspension_def_init(def: *mut kp_suspension_def, size: u32);
    /// Fills in zero.
    pub fn kp_hard_points_init(points: *mut kp_hard_points, size: u32);
    /// Readies the struct for kp_wheel_get_suspension_state().
    pub fn kp_suspension_state_init(state: *mut kp_suspension_state, size: u32);
    /// Moves a linkage through the `travel` of `wheel`, whose radius, toe and camber it reads too.
    /// Sets the design position, tables and steering axis of `def`, clears its slopes and
    /// `solid_axle`, and leaves the rest. Fails if the linkage locks before either end of the
    /// travel.
    pub fn kp_suspension_build(points: *const kp_hard_points, wheel: *const kp_wheel_def, def: *mut kp_suspension_def, error: *mut kp_error) -> kp_result;
    /// Gives one wheel a suspension, also while driving. Null takes it away.
    pub fn kp_wheel_set_suspension(world: *mut kp_world, vehicle: kp_vehicle, wheel: u32, def: *const kp_suspension_def, error: *mut kp_error) -> kp_result;
    /// Reads it, with the `design_compression` in use. A wheel that has none gives the defaults.
    pub fn kp_wheel_get_suspension(world: *const kp_world, vehicle: kp_vehicle, wheel: u32, out: *mut kp_suspension_def, error: *mut kp_error) -> kp_result;
    /// Reads one wheel's alignment and steering torque.
    pub fn kp_wheel_get_suspension_state(world: *const kp_world, vehicle: kp_vehicle, wheel: u32, out: *mut kp_suspension_state, error: *mut kp_error) -> kp_result;
    /// The torque of the ground on the steering wheel, in N m, positive to the right and without
    /// power assistance. It comes from the wheels that have a `max_steer` and a `steering_ratio`,
    /// so it is 0 for a car from a data sheet until its suspension is given one.
    pub fn kp_vehicle_get_steering_torque(world: *const kp_world, vehicle: kp_vehicle, out: *mut f32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_wheel_road_init(road: *mut kp_wheel_road, size: u32);
    /// Fills in zero.
    pub fn kp_wheel_forces_init(forces: *mut kp_wheel_forces, size: u32);
    /// Readies the struct for kp_vehicle_read_inertial().
    pub fn kp_inertial_reading_init(reading: *mut kp_inertial_reading, size: u32);
    /// Puts a wheel of a rigid vehicle on the host's road, where it meets nothing else. Null gives
    /// it back to the world's shapes.
    pub fn kp_wheel_set_road(world: *mut kp_world, vehicle: kp_vehicle, wheel: u32, road: *const kp_wheel_road, error: *mut kp_error) -> kp_result;
    /// Gives a wheel of a rigid vehicle the host's forces in place of its tire's formula. They act
    /// while it carries load. Null gives it its own tire back.
    pub fn kp_wheel_set_forces(world: *mut kp_world, vehicle: kp_vehicle, wheel: u32, forces: *const kp_wheel_forces, error: *mut kp_error) -> kp_result;
    /// Reads a sensor at `point`, in m in the chassis' frame. Null is the centre of mass.
    pub fn kp_vehicle_read_inertial(world: *const kp_world, vehicle: kp_vehicle, point: *const kp_vec3, out: *mut kp_inertial_reading, error: *mut kp_error) -> kp_result;
    /// Reads the host's road under a wheel, where it is now. Fails with KP_ERROR_INVALID if the
    /// wheel has none.
    pub fn kp_wheel_get_road(world: *const kp_world, vehicle: kp_vehicle, wheel: u32, out: *mut kp_wheel_road, error: *mut kp_error) -> kp_result;
    /// Reads the host's forces on a wheel. Fails with KP_ERROR_INVALID if it has none.
    pub fn kp_wheel_get_forces(world: *const kp_world, vehicle: kp_vehicle, wheel: u32, out: *mut kp_wheel_forces, error: *mut kp_error) -> kp_result;
    /// Fills in the tire of the default short form.
    pub fn kp_tire_def_init(def: *mut kp_tire_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_tire_short_form_init(form: *mut kp_tire_short_form, size: u32);
    /// Fills in zero.
    pub fn kp_tire_sample_init(sample: *mut kp_tire_sample, size: u32);
    /// Fills a tire's coefficients from the short form.
    pub fn kp_tire_def_from_short_form(form: *const kp_tire_short_form, out: *mut kp_tire_def, error: *mut kp_error) -> kp_result;
    /// Fills a tire from the text of a property file (.tir) of up to 16 MB: PAC2002, or MF-Tyre 5,
    /// 6.1 or 6.2. `warnings` may be null; it receives a line for each warning, cut off at
    /// `capacity` bytes.
    pub fn kp_tire_def_read(text: *const c_char, length: u64, out: *mut kp_tire_def, warnings: *mut c_char, capacity: u64, error: *mut kp_error) -> kp_result;
    /// Computes the sample's forces, with the code that the step uses. Needs no world.
    pub fn kp_tire_evaluate(def: *const kp_tire_def, sample: *mut kp_tire_sample, error: *mut kp_error) -> kp_result;
    /// Creates a tire model that any number of wheels can share.
    pub fn kp_tire_create(world: *mut kp_world, def: *const kp_tire_def, out: *mut kp_tire, error: *mut kp_error) -> kp_result;
    /// Destroys a tire model. Fails with KP_ERROR_IN_USE while a wheel has it.
    pub fn kp_tire_destroy(world: *mut kp_world, tire: kp_tire, error: *mut kp_error) -> kp_result;
    /// Reads the model.
    pub fn kp_tire_get_def(world: *const kp_world, tire: kp_tire, out: *mut kp_tire_def, error: *mut kp_error) -> kp_result;
    /// Changes the model, for every wheel that has it. Fails with KP_ERROR_IN_USE for one that
    /// several spawned vehicles share: see kp_vehicle_unshare().
    pub fn kp_tire_set_def(world: *mut kp_world, tire: kp_tire, def: *const kp_tire_def, error: *mut kp_error) -> kp_result;
    /// Lists all tire models but the default, by their index.
    pub fn kp_world_get_tires(world: *const kp_world, out: *mut kp_tire, capacity: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_tracks_def_init(def: *mut kp_tracks_def, size: u32);
    /// Gives a vehicle tracks, or changes them, also while driving. A null `def` takes them off. It
    /// refuses a track with no wheels, and a wheel in both tracks.
    pub fn kp_vehicle_set_tracks(world: *mut kp_world, vehicle: kp_vehicle, def: *const kp_tracks_def, error: *mut kp_error) -> kp_result;
    /// Reads them, with the wheels in rising order. Both counts are 0 if the vehicle has none.
    pub fn kp_vehicle_get_tracks(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_tracks_def, error: *mut kp_error) -> kp_result;
    /// With 1, makes a rigid vehicle distant, with the vehicles that are joined to it. They keep
    /// their velocities. With 0 they are simulated again: they are seated on any ground within 1 m
    /// of their tires, and their wheels, steering and gear match their motion.
    pub fn kp_vehicle_set_distant(world: *mut kp_world, vehicle: kp_vehicle, distant: u32, error: *mut kp_error) -> kp_result;
    /// Reads that, as 1 or 0.
    pub fn kp_vehicle_get_distant(world: *const kp_world, vehicle: kp_vehicle, out: *mut u32, error: *mut kp_error) -> kp_result;
    /// Moves a distant vehicle, so that after `dt` seconds its centre of mass is over `point` on
    /// the road, and it faces `direction`. `up` is the road's normal, or null for no banking. Its
    /// trailers follow. `dt` may cover several steps, and the vehicle keeps its velocity until the
    /// next call.
    ///
    /// The first calls take it over as it is, and it then eases on to its course in about 2 s. To
    /// put it somewhere at once, teleport it.
    pub fn kp_vehicle_move_to(world: *mut kp_world, vehicle: kp_vehicle, point: *const kp_position, direction: *const kp_vec3, up: *const kp_vec3, dt: f64, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_hitch_def_init(def: *mut kp_hitch_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_towing_def_init(def: *mut kp_towing_def, size: u32);
    /// Readies the struct for kp_vehicle_get_towing_state().
    pub fn kp_towing_state_init(state: *mut kp_towing_state, size: u32);
    /// Sets the kind and both anchors of `def` from the fittings of its tower and its trailer,
    /// which presets have. If `yaw_limit` is 0 and the two do not collide, it becomes the angle at
    /// which their shapes would meet. A soft vehicle has no such shapes, so then it stays 0.
    pub fn kp_hitch_def_fit(world: *const kp_world, def: *mut kp_hitch_def, error: *mut kp_error) -> kp_result;
    /// Hitches, at any time. Anchors that are apart are drawn together at 0.5 m/s, and the hitch
    /// cannot break until they have met. To unhitch, destroy the joint.
    pub fn kp_hitch_create(world: *mut kp_world, def: *const kp_hitch_def, out: *mut kp_joint, error: *mut kp_error) -> kp_result;
    /// Gives a vehicle its fittings. Any ramps that it had are replaced by new ones, which are up.
    pub fn kp_vehicle_set_towing(world: *mut kp_world, vehicle: kp_vehicle, def: *const kp_towing_def, error: *mut kp_error) -> kp_result;
    /// Reads the fittings; the defaults, if it has none.
    pub fn kp_vehicle_get_towing(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_towing_def, error: *mut kp_error) -> kp_result;
    /// Starts the ramps down if they were sent up, and up if they were sent down.
    pub fn kp_vehicle_toggle_ramps(world: *mut kp_world, vehicle: kp_vehicle, error: *mut kp_error) -> kp_result;
    /// Reads any vehicle's place in its rig.
    pub fn kp_vehicle_get_towing_state(world: *const kp_world, vehicle: kp_vehicle, out: *mut kp_towing_state, error: *mut kp_error) -> kp_result;
    /// Sends the ramps down with 1, and up with 0. kp_towing_state tells where they were sent.
    pub fn kp_vehicle_set_ramps(world: *mut kp_world, vehicle: kp_vehicle, down: u32, error: *mut kp_error) -> kp_result;
    /// Fills in zero. The items of an output array do not need it.
    pub fn kp_truck_warning_init(warning: *mut kp_truck_warning, size: u32);
    /// Readies the struct for kp_truck_get_info().
    pub fn kp_truck_info_init(info: *mut kp_truck_info, size: u32);
    /// Reads `length` bytes of text. `variant` names one of the file's configurations; null means
    /// the first. Rows that make no sense are skipped, with warnings. Fails with KP_ERROR_PARSE if
    /// there are no nodes or a number is not finite, and with KP_ERROR_LIMIT past a limit of size.
    pub fn kp_truck_read(text: *const c_char, length: u64, variant: *const c_char, allocator: kp_allocator, context: *mut c_void, out: *mut *mut kp_truck, error: *mut kp_error) -> kp_result;
    /// Frees it, with its model. What was spawned from it lives on. Null is ignored.
    pub fn kp_truck_destroy(truck: *mut kp_truck);
    /// Puts it in a world as a soft body, with its driveline and its driving aids. `def` places the
    /// file's origin; null means the defaults.
    pub fn kp_truck_spawn(world: *mut kp_world, truck: *const kp_truck, def: *const kp_softbody_def, out: *mut kp_softbody, error: *mut kp_error) -> kp_result;
    /// Reads the title and counts.
    pub fn kp_truck_get_info(truck: *const kp_truck, out: *mut kp_truck_info, error: *mut kp_error) -> kp_result;
    /// Finds its nodes, beams and wheels, in the file's coordinates. The truck owns the model.
    pub fn kp_truck_get_model(truck: *const kp_truck, out: *mut *const kp_soft_model, error: *mut kp_error) -> kp_result;
    /// Reads the engine and gearbox. Fails with KP_ERROR_INVALID if it has none.
    pub fn kp_truck_get_driveline(truck: *const kp_truck, out: *mut kp_driveline_def, error: *mut kp_error) -> kp_result;
    /// Reads one axle of a truck that has an engine. They are in the file's order, unless its
    /// `interaxles` need another.
    pub fn kp_truck_get_axle(truck: *const kp_truck, axle: u32, out: *mut kp_axle_def, error: *mut kp_error) -> kp_result;
    /// Lists the warnings, by line.
    pub fn kp_truck_get_warnings(truck: *const kp_truck, out: *mut kp_truck_warning, capacity: u32, stride: u32, count: *mut u32, error: *mut kp_error) -> kp_result;
    /// Finds the name of a configuration, in UTF-8. The truck owns the text.
    pub fn kp_truck_get_variant(truck: *const kp_truck, index: u32, out: *mut *const c_char, error: *mut kp_error) -> kp_result;
    /// Fills in the defaults.
    pub fn kp_water_def_init(def: *mut kp_water_def, size: u32);
    /// Fills in the defaults.
    pub fn kp_buoyancy_def_init(def: *mut kp_buoyancy_def, size: u32);
    /// Readies the struct for kp_world_sample_water().
    pub fn kp_water_sample_init(sample: *mut kp_water_sample, size: u32);
    /// Readies the struct for kp_body_get_immersion().
    pub fn kp_immersion_init(immersion: *mut kp_immersion, size: u32);
    /// Creates a water, and wakes what is in it. It acts for as long as its body is static.
    pub fn kp_water_create(world: *mut kp_world, def: *const kp_water_def, out: *mut kp_body, error: *mut kp_error) -> kp_result;
    /// Reads the settings.
    pub fn kp_water_get_def(world: *const kp_world, water: kp_body, out: *mut kp_water_def, error: *mut kp_error) -> kp_result;
    /// Changes any of the settings, as for a tide, and wakes what is in it.
    pub fn kp_water_set_def(world: *mut kp_world, water: kp_body, def: *const kp_water_def, error: *mut kp_error) -> kp_result;
    /// Finds the water that a point is in.
    pub fn kp_world_sample_water(world: *const kp_world, point: *const kp_position, out: *mut kp_water_sample, error: *mut kp_error) -> kp_result;
    /// Sets how a body that is not static behaves in water. Null returns to the defaults.
    pub fn kp_body_set_buoyancy(world: *mut kp_world, body: kp_body, def: *const kp_buoyancy_def, error: *mut kp_error) -> kp_result;
    /// Reads that.
    pub fn kp_body_get_buoyancy(world: *const kp_world, body: kp_body, out: *mut kp_buoyancy_def, error: *mut kp_error) -> kp_result;
    /// Measures the submerged part of a body, rigid or soft, as it lies now.
    pub fn kp_body_get_immersion(world: *const kp_world, body: kp_body, out: *mut kp_immersion, error: *mut kp_error) -> kp_result;
}
