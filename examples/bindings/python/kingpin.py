# flake8: noqa
"""Kingpin for Python. Generated from kingpin.json by generator/bind.py.

The library is the file that $KINGPIN_LIBRARY names, the package's own, or else the installed one.
Names lose their kp_. A struct starts with its defaults. A call that fails raises KingpinError.
Where C takes a pointer, pass the ctypes object, an array of them, or None. Keep a callback alive
while it is used.
"""

from __future__ import annotations

import ctypes as c
import ctypes.util
import os
import pathlib
import typing as t

_own = next(map(str, pathlib.Path(__file__).parent.glob("libkingpin.*")), None)
_path = os.environ.get("KINGPIN_LIBRARY") or _own or ctypes.util.find_library("kingpin")
if _path is None:
    raise ImportError("libkingpin is not installed; set KINGPIN_LIBRARY to its path")
_library = c.CDLL(_path)


class KingpinError(Exception):
    """`code` is an ERROR_ value, and `line` that of the file at fault, or 0."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.message.decode(errors="replace"))
        self.code = error.code
        self.line = error.line


class _Struct(c.Structure):
    def __setattr__(self, name: str, value: object) -> None:
        if not hasattr(type(self), name):
            raise AttributeError(f"{type(self).__name__} has no field {name}")
        super().__setattr__(name, value)


def _declare(name: str, result: t.Any, *parameters: t.Any) -> None:
    function = getattr(_library, name)
    function.restype = result
    function.argtypes = parameters


def _try(function: t.Any, *arguments: object) -> None:
    error = Error()
    if function(*arguments, error) != OK:
        raise KingpinError(error)


def _whole(count: t.Any) -> int:
    number = int(getattr(count, "value", count))
    if number < 0:
        raise ValueError(f"a count or stride is {number}; it must not be negative")
    return number


def _need(name: str, given: t.Any, needed: int) -> None:
    """The length behind a bare address cannot be known."""
    if isinstance(given, (bytes, c.Array, c.Structure, c.c_uint32, c.c_uint64, c.c_float)):
        length = len(given) if isinstance(given, bytes) else c.sizeof(given)
        if length < needed:
            raise ValueError(f"{name} has {length} bytes; it needs {needed}")


_T = t.TypeVar("_T", bound=c.Structure)


def array(kind: type[_T], count: int) -> c.Array[_T]:
    """`count` structs with their defaults. Their stride is ctypes.sizeof(kind)."""
    return (kind * count)(*(kind() for _ in range(count)))


# The release of these headers.
VERSION: t.Final = 10100  # major * 10000 + minor * 100 + patch. See kp_version().

# Results. Later releases may add errors.
OK: t.Final = 0  # It was done.
ERROR_NULL: t.Final = 1  # A required pointer is null.
ERROR_STALE_HANDLE: t.Final = 2  # The object is gone, or the handle is of another kind.
ERROR_INVALID: t.Final = 3  # A value is not finite, out of range or contradictory.
ERROR_NO_MEMORY: t.Final = 4  # The allocator refused.
ERROR_LIMIT: t.Final = 5  # A documented limit of size or number is passed.
ERROR_PARSE: t.Final = 6  # A file, save or record cannot be read.
ERROR_UNSUPPORTED: t.Final = 7  # This CPU, build or release cannot do what was asked.
ERROR_IN_USE: t.Final = 8  # Another object still refers to this one.
ERROR_TOO_SMALL: t.Final = 9  # An output array is too short; the count needed is reported.
ERROR_OVERFLOW: t.Final = 10  # The step finished, but dropped work for lack of memory.
ERROR_MISSING: t.Final = 11  # A save needs geometry that it was not given.

# Limits.
MAX_WHEELS: t.Final = 32  # Of one vehicle.

# A wheel's shape.
CAST_RAY: t.Final = 0  # A ray along the strut, with no sides: cheap, for distant traffic.
CAST_SPHERE: t.Final = 1  # Of the wheel's radius.
CAST_CYLINDER: t.Final = 2  # A car tire's true shape. Climbs kerbs, bridges gaps, meets walls.
CAST_TORUS: t.Final = 3  # Likewise, with a half circle as its profile: for wheels that lean.

# What works a wheel's brake.
BRAKE_NONE: t.Final = 0  # Nothing but kp_wheel_control.
BRAKE_FOOT: t.Final = 1  # The pedal.
BRAKE_FOOT_HAND: t.Final = 2  # The pedal and the handbrake.
BRAKE_SKID_LEFT: t.Final = 3  # Both, and steering to the left.
BRAKE_SKID_RIGHT: t.Final = 4  # Both, and steering to the right.

# Limits of one driveline.
MAX_AXLES: t.Final = 16  # Axles.
MAX_GEARS: t.Final = 24  # Forward gears.
MAX_TORQUE_POINTS: t.Final = 32  # Points of the torque curve.
MAX_DIFFERENTIAL_KINDS: t.Final = 8  # Entries of the list that a differential cycles through.

# Sources of power.
SOURCE_WHEEL_CURVE: t.Final = 0  # Torque at the wheels, by the size of their mean spin.
SOURCE_ENGINE: t.Final = 1  # An engine, a clutch and a gearbox.
SOURCE_MOTORS: t.Final = 2  # Only the motors of motor.h. No shaft joins the axles.

# Who works the gearbox.
GEARBOX_AUTOMATIC: t.Final = 0  # It shifts by road speed and throttle. The throttle's sign picks forward or reverse.
GEARBOX_MANUAL: t.Final = 1  # The host shifts; the clutch works itself. The throttle's sign is ignored, but for the one-axis mode, where it still picks forward or reverse.
GEARBOX_MANUAL_CLUTCH: t.Final = 2  # The same, but only the input's `clutch` opens the clutch.

# Kinds of differential.
DIFFERENTIAL_OPEN: t.Final = 0  # Fixed shares of torque; the shaft turns at the mean speed.
DIFFERENTIAL_LOCKED: t.Final = 1  # Equal speeds, with whatever torques that takes.
DIFFERENTIAL_SPLIT: t.Final = 2  # Fixed shares of torque, and the source sees the slower side. The faster one gets no more than its share of the power, and no torque past the source's top speed.
DIFFERENTIAL_LIMITED_SLIP: t.Final = 3  # Locked, up to its preload or its bias ratio.
DIFFERENTIAL_VISCOUS: t.Final = 4  # Open, with a drag between its two sides.

# As the axle of kp_vehicle_cycle_differential() and the like.
ALL_AXLES: t.Final = 2147483647  # Each of them.

# Ready-made vehicles. Each faces +Z with +Y up, and its origin is on the ground under its centre of mass, so one that is put on the ground stands at its ride height.
PRESET_HOTROD: t.Final = 0  # Soft; rolls in turns, spins its tires, does not flip.
PRESET_EASY_HOTROD: t.Final = 1  # Turns tighter, stops sooner, pulls harder, harder to flip.
PRESET_TOW_TRUCK: t.Final = 2  # Heavy, strong, stiff and slow.
PRESET_SEDAN: t.Final = 3  # Front drive, automatic, with ABS and stability control.
PRESET_4X4: t.Final = 4  # Long travel; differentials cycle open, locked and split.
PRESET_SKID_STEER: t.Final = 5  # No wheel steers: it turns by braking one side.
PRESET_ARCADE: t.Final = 6  # The arcade chassis.
PRESET_CAR_TRAILER: t.Final = 7  # Two wheels, two ramps and their lever; carries the hotrod.
PRESET_SEMI: t.Final = 8  # A tractor, with the semi-trailer hitched on its fifth wheel.
PRESET_SEMI_TRAILER: t.Final = 9  # That trailer alone: 20 t on three axles.
PRESET_ELECTRIC_CAR: t.Final = 10  # A motor on each axle; regenerates off the throttle.
PRESET_RACER: t.Final = 11  # Open wheels and wings: the faster it goes, the more it grips.
PRESET_MOTORCYCLE: t.Final = 12  # 270 kg with its rider, who balances it and leans into turns.
PRESET_TANK: t.Final = 13  # On tracks. A differential steers it, also on the spot.
PRESET_DOZER: t.Final = 14  # On tracks, slow and strong. It turns by braking one.

# Which wheels of a car are driven.
DRIVE_FRONT: t.Final = 0  # The front pair.
DRIVE_REAR: t.Final = 1  # The rear pair.
DRIVE_ALL: t.Final = 2  # All four.

# Types of body.
BODY_STATIC: t.Final = 0  # Never moves.
BODY_KINEMATIC: t.Final = 1  # Moves at the velocity that it is given, whatever is in its way.
BODY_DYNAMIC: t.Final = 2  # Moves under forces.

# Flags of a body.
BODY_NO_SLEEP: t.Final = 1  # Never sleeps, nor does anything that it touches.
BODY_NO_GYROSCOPIC: t.Final = 2  # Keeps its angular velocity, not its angular momentum.

# Modes of a camera.
CAMERA_CHASE: t.Final = 0  # Behind the vehicle, level, and never behind a wall.
CAMERA_FIRST_PERSON: t.Final = 1  # Fixed to the chassis.
CAMERA_MANUAL: t.Final = 2  # In orbit around it, and never behind a wall.

# What a character is doing. Later releases may add modes.
CHARACTER_IN_AIR: t.Final = 0  # It jumps or falls.
CHARACTER_ON_GROUND: t.Final = 1  # It stands or walks.
CHARACTER_SLIDING: t.Final = 2  # It is on ground that is too steep.
CHARACTER_SWIMMING: t.Final = 3  # Water carries its weight.
CHARACTER_KNOCKED: t.Final = 4  # It has been struck, and ignores input until it has slowed.

# Kinds of shape. Each is centred on its own origin.
SHAPE_BOX: t.Final = 0  # By its half extents.
SHAPE_SPHERE: t.Final = 1  # By its radius.
SHAPE_CAPSULE: t.Final = 2  # All within the radius of the Y axis, up to the half height.
SHAPE_CYLINDER: t.Final = 3  # Along Y, by its radius and half height.
SHAPE_HULL: t.Final = 4  # From kp_hull_create().
SHAPE_MESH: t.Final = 5  # From kp_mesh_create().
SHAPE_HEIGHT_FIELD: t.Final = 6  # From kp_height_field_create().
SHAPE_PLANE: t.Final = 7  # Endless, and solid below Y = 0.

# As the material slot of a height field's triangle.
SLOT_HOLE: t.Final = 255  # There is no triangle.

# Flags of a material.
MATERIAL_NO_COLLISION: t.Final = 1  # Triangles of this material meet nothing.

# Flags of a shape.
SHAPE_SENSOR: t.Final = 1  # Stops nothing and has no mass; reports bodies entering and leaving.
SHAPE_EVENTS: t.Final = 2  # Reports its touches and hits. Presets' shapes do not.
SHAPE_TWO_SIDED: t.Final = 4  # Of a mesh: each triangle stops things from behind too.

# Flags of a collider.
COLLIDER_COLLIDE: t.Final = 1  # Off: it meets nothing, and reports no touch.
COLLIDER_BLOCK_LINES: t.Final = 2  # Off: lines pass.
COLLIDER_BLOCK_SWEEPS: t.Final = 4  # Off: swept volumes pass.
COLLIDER_BLOCK_RIGID_BODIES: t.Final = 8  # Off: bodies, wheels and nodes pass.
COLLIDER_USE_CYLINDER: t.Final = 16  # On: lines, sweeps and touch meet the cylinder.
COLLIDER_PATH_COLLIDING: t.Final = 32  # Off: paths pass, if it moves and blocks actors.
COLLIDER_WORLD_GEOMETRY: t.Final = 64  # On: the next four flags let nothing pass.
COLLIDER_BLOCK_ACTORS: t.Final = 128  # Off: sweeps by actors other than players pass.
COLLIDER_BLOCK_PLAYERS: t.Final = 256  # Off: sweeps by players pass.
COLLIDER_PROJECTILE_TARGET: t.Final = 512  # Off: projectiles pass.
COLLIDER_COLLIDE_WORLD: t.Final = 1024  # Off: while dynamic, it passes world geometry.
COLLIDER_SIMPLE_RIGID_BODIES: t.Final = 2048  # On: bodies meet the model, or nothing if it has none.
COLLIDER_SIMPLE_SWEEPS: t.Final = 4096  # On: sweeps meet a convex model.
COLLIDER_SIMPLE_LINES: t.Final = 8192  # On: lines meet a convex model.
COLLIDER_DEFAULTS: t.Final = 6223  # Those that are on by default.

# What is asking whether it collides.
QUESTION_USUAL: t.Final = 0  # In a query: a line for a ray, and otherwise a sweep.
QUESTION_RIGID_BODY: t.Final = 1  # A body, a wheel or a soft body's node.
QUESTION_PLAYER_SWEEP: t.Final = 2  # A volume swept by a player.
QUESTION_ACTOR_SWEEP: t.Final = 3  # A volume swept by another actor.
QUESTION_SWEEP: t.Final = 4  # A volume swept by neither.
QUESTION_LINE: t.Final = 5  # A line that is not a projectile.
QUESTION_PROJECTILE: t.Final = 6  # A projectile or an instant-hit shot.
QUESTION_PATH: t.Final = 7  # Path building.
QUESTION_TOUCH: t.Final = 8  # Touching, which stops nothing.
QUESTION_WORLD: t.Final = 9  # Only in the resolver: world geometry that the collider runs into.

# Kinds of simple model.
MODEL_NONE: t.Final = 0  # There is none.
MODEL_CONVEX: t.Final = 1  # Hulls or k-DOPs.
MODEL_PRIMITIVE: t.Final = 2  # Boxes, spheres, capsules and cylinders.

# Which of a collider's representations is met.
MEETS_NONE: t.Final = 0  # It is passed.
MEETS_TRIANGLES: t.Final = 1  # Those triangles whose material collides.
MEETS_MODEL: t.Final = 2  # The simple model.
MEETS_CYLINDER: t.Final = 3  # The upright cylinder.

# Kinds of k-DOP: a box, with some of its edges and corners cut off at 45 degrees.
DOP_6: t.Final = 0  # The box.
DOP_10_X: t.Final = 1  # Less its four edges along X.
DOP_10_Y: t.Final = 2  # Less its four edges along Y.
DOP_10_Z: t.Final = 3  # Less its four edges along Z.
DOP_18: t.Final = 4  # Less all its edges.
DOP_26: t.Final = 5  # Less all its edges and corners.

# Limits of one vehicle's cues.
MAX_GEAR_SPINS: t.Final = 16  # Bounds of fake gears.
MAX_PIPES: t.Final = 8  # Exhaust pipes.

# Limits of size.
MAX_PARTS: t.Final = 64  # Of one owner.
MAX_PART_SHAPES: t.Final = 256  # Of one part.
MAX_MOUNTS: t.Final = 8  # Of one part.
MAX_DENT_ZONES: t.Final = 16  # Of one dent field.
MAX_DAMAGE_RECORD: t.Final = 512  # Bytes: no damage record is longer.
DENT_NUMBERS: t.Final = 516  # Floats that kp_body_get_dent_numbers() writes.

# An owner's switches. Both are on at first.
DAMAGE_DECIDES_DETACHES: t.Final = 1  # Hinges tear, and parts and wheels come off.
DAMAGE_IMPACT_SOURCE: t.Final = 2  # Bump response acts.

# Which of a world's settings a part has its own value for.
OVERRIDE_SWING_DAMPING: t.Final = 1  # `swing_damping`.
OVERRIDE_SWING_SPRING: t.Final = 2  # `swing_spring`.
OVERRIDE_STOP_BOUNCE: t.Final = 4  # `stop_bounce`.
OVERRIDE_BUMP_RESPONSE: t.Final = 8  # `bump_response`.
OVERRIDE_DENTED_COLLISION: t.Final = 16  # `dented_collision`.

# States of a part.
PART_ATTACHED: t.Final = 0  # Its shapes and mass are the owner's.
PART_SWINGING: t.Final = 1  # It is a body on a hinge, which passes through the owner.
PART_DETACHED: t.Final = 2  # It is a loose body, or hidden.

# What else is true of a part.
PART_BLOCKED: t.Final = 1  # Attached, and a foreign shape overlaps or touches it.
PART_CROWDED: t.Final = 2  # Blocked, or another vehicle is near or soon will be.
PART_HELD: t.Final = 4  # Closed, and due to fall, but crowded or awaiting its cut.
PART_AWAITING_CUT: t.Final = 8  # See kp_part_await_cut().
PART_DETACHING_AFTER_CUT: t.Final = 16  # It swings, and falls once it no longer awaits its cut.
PART_BREAKABLE: t.Final = 32  # It swings, and may tear or shake off.
PART_ARMING: t.Final = 64  # Its hinge can tear once its load has been quiet.
PART_ARMED: t.Final = 128  # Its hinge can tear.
PART_HIDDEN: t.Final = 256  # Detached and gone: it has no body, and is not drawn.

# Flags of kp_part_detach() and kp_body_set_damage_record().
DETACH_HIDE_AT_ONCE: t.Final = 1  # It does not fall, nor wait: it is gone. For a late joiner.
DETACH_AFTER_CUT: t.Final = 2  # It awaits its cut first, swinging on if it swings.

# The parts of kp_crash_sedan_spawn(), in the order of kp_body_get_parts().
SEDAN_LEFT_DOOR: t.Final = 0  # On +X.
SEDAN_RIGHT_DOOR: t.Final = 1  # On -X.
SEDAN_HOOD: t.Final = 2  # Hinged at the windscreen.
SEDAN_TAILGATE: t.Final = 3  # Hinged at the rear window.
SEDAN_FRONT_BUMPER: t.Final = 4  # With a mount at each end, the left first.
SEDAN_REAR_BUMPER: t.Final = 5  # Likewise.
SEDAN_PARTS: t.Final = 6  # How many there are.

# What to draw.
DRAW_SHAPES: t.Final = 1  # Outlines of shapes.
DRAW_FACES: t.Final = 2  # Their surfaces, and those of wheels, as triangles.
DRAW_CONTACTS: t.Final = 4  # Each point, with a line along its normal of 0.1 m and 1 m a 10 kN.
DRAW_JOINTS: t.Final = 8  # The frame at each anchor, and lines to the two bodies.
DRAW_WHEELS: t.Final = 16  # Rims, suspension, and the force on the ground.
DRAW_HYDROS: t.Final = 32  # Those that are not invisible.
DRAW_CENTERS: t.Final = 64  # The axes of each moving body, at its centre of mass.
DRAW_BOUNDS: t.Final = 128  # The world-aligned box around each shape.
DRAW_BEAMS: t.Final = 256  # Of soft bodies: bluer as they are pulled, redder as pushed.

# Kinds of event. Later releases add more; ignore those that you do not know.
EVENT_TOUCH_BEGAN: t.Final = 1  # Shapes `a` and `b`, one with KP_SHAPE_EVENTS, began to touch. Has all of the contact.
EVENT_TOUCH_ENDED: t.Final = 2  # They no longer touch, or one is gone.
EVENT_HIT: t.Final = 3  # They struck each other at the world's `hit_speed` or more. Has all of the contact.
EVENT_SENSOR_ENTERED: t.Final = 4  # Body `b`, or its wheels, entered the sensor shape `a`.
EVENT_SENSOR_LEFT: t.Final = 5  # It left, or one of them is gone.
EVENT_BODY_STOPPED: t.Final = 6  # The motion of body `a` was not finite, or passed 1e5 m/s or rad/s. It has been stopped at its last good pose. `b` is its vehicle, if it has one.
EVENT_JOINT_BROKE: t.Final = 7  # Joint `a`, between `body_a` and `body_b`, broke at `point`, and is gone.
EVENT_JOINT_HIT_STOP: t.Final = 8  # Joint `a`, with KP_JOINT_STOP_EVENTS, ran into a limit at `speed`, in m/s or rad/s; at most once a step. `detail` is twice the axis, plus 1 for the high limit. A ball's cone is 7.
EVENT_PART_SWINGING: t.Final = 9  # Part `a` of body `b` began to swing, on pin `detail`, which is at `point`.
EVENT_PART_HIT_STOP: t.Final = 10  # It ran into a stop at `speed` rad/s. `detail` is 0 for closed and 1 for open.
EVENT_PART_TORN: t.Final = 11  # Its hinge tore. It is detached or restored in the same step.
EVENT_PART_DETACHED: t.Final = 12  # It came off; once, until it is repaired. `detail` is 1 if it was hidden at once.
EVENT_PART_RESTORED: t.Final = 13  # It is closed and attached again.
EVENT_DAMAGE_CHANGED: t.Final = 14  # The dents or parts of body `a` changed, and so did its damage record.
EVENT_WHEEL_LOST: t.Final = 15  # A dent took wheel `detail` off the vehicle `a`. It is now the body `b`, as after kp_wheel_release(); `b` is 0 if it was hidden at once.
EVENT_BEAM_BROKE: t.Final = 16  # Beam `detail` of the soft body `a` broke.
EVENT_SLIDE_BROKE: t.Final = 17  # Slide node `detail` of the soft body `a` came off its rail.
EVENT_COUPLED: t.Final = 18  # Coupler `detail` of the soft body `a`, automatic or triggered, took the soft body `b`.
EVENT_UNCOUPLED: t.Final = 19  # Coupler `detail` of the soft body `a` was torn, or triggered, from the soft body `b`.
EVENT_WHEEL_HIT: t.Final = 20  # Wheel `detail` of the vehicle `a` struck shape `b` at the world's `hit_speed` or more. That shape, or the chassis' oldest solid one, has KP_SHAPE_EVENTS. Has all of the contact.

# Frames: where x, y and z point, the unit of length, and how a triangle winds when it is seen from its front.
FRAME_KINGPIN: t.Final = 0  # Left, up, forward; m; counter-clockwise. As the presets have it.
FRAME_UNITY: t.Final = 1  # Right, up, forward; m; clockwise.
FRAME_UNREAL: t.Final = 2  # Forward, right, up; cm; counter-clockwise.
FRAME_GODOT: t.Final = 3  # Right, up, backward; m; clockwise.
FRAME_ISO_8855: t.Final = 4  # Forward, left, up; m; counter-clockwise.

# What a vector stands for. Masses are in kg, times in s and angles in rad in every frame.
VECTOR_LINEAR: t.Final = 0  # A vertex, offset, velocity, acceleration, force or impulse.
VECTOR_DIRECTION: t.Final = 1  # A direction or normal, which has no unit.
VECTOR_ANGULAR: t.Final = 2  # An angular velocity or acceleration, or the axis of a turn.
VECTOR_TORQUE: t.Final = 3  # A torque or angular impulse.
VECTOR_EXTENTS: t.Final = 4  # Sizes along the axes, which keep their signs.

# What a hydro follows.
HYDRO_STEERING: t.Final = 0  # Its vehicle's steering, after smoothing and the speed curve.
HYDRO_THROTTLE: t.Final = 1  # Its vehicle's throttle.
HYDRO_BRAKE: t.Final = 2  # Its vehicle's foot brake.
HYDRO_HOST: t.Final = 3  # What kp_hydro_set_input() last gave it.

# Flags of a hydro.
HYDRO_SPEED_FADE: t.Final = 1  # The factor falls from full at 20 km/h of its vehicle's planar speed to 0 at 40 km/h.
HYDRO_INVISIBLE: t.Final = 2  # It is left out of debug drawing.
HYDRO_COLLIDE: t.Final = 4  # It does not keep its two bodies from colliding.

# Kinds of joint, each with the axes that a kp_joint_axis can set, in order.
JOINT_BALL: t.Final = 0  # Twist about x; swing about y; swing about z. It also has a cone.
JOINT_HINGE: t.Final = 1  # The angle about x.
JOINT_SLIDER: t.Final = 2  # The position along x.
JOINT_WELD: t.Final = 3  # None.
JOINT_DISTANCE: t.Final = 4  # The length: locked for a rod, limited for a rope, or free.
JOINT_SIX_AXIS: t.Final = 5  # Positions along x, y and z; then angles about x, y and z.

# Flags of a joint.
JOINT_COLLIDE: t.Final = 1  # Its two bodies collide with each other.
JOINT_INVISIBLE: t.Final = 2  # It is left out of debug drawing.
JOINT_STOP_EVENTS: t.Final = 4  # It raises KP_EVENT_JOINT_HIT_STOP.

# How far an axis moves.
AXIS_FREE: t.Final = 0  # Without end.
AXIS_LIMITED: t.Final = 1  # From `low` to `high`.
AXIS_LOCKED: t.Final = 2  # Not at all: it is held at `rest`.

# What drives an axis.
MOTOR_OFF: t.Final = 0  # Nothing.
MOTOR_VELOCITY: t.Final = 1  # `target` is a speed. At 0 it is a brake.
MOTOR_POSITION: t.Final = 2  # `target` is a position. On a hinge, this is a controlled hinge.

# Instruction sets for the hot kernels. All give the same bits.
LANES_WIDEST: t.Final = 0  # The widest that this CPU has.
LANES_SCALAR: t.Final = 1  # Plain C, on any CPU.
LANES_SSE2: t.Final = 2  # Four lanes, on x86-64.
LANES_AVX2: t.Final = 3  # Eight lanes, on x86-64.
LANES_AVX512: t.Final = 4  # Sixteen lanes, on x86-64.
LANES_NEON: t.Final = 5  # Four lanes, on AArch64.
LANES_WASM: t.Final = 6  # Four lanes, in WebAssembly compiled with -msimd128.

# Flags of a world.
WORLD_NO_SLEEP: t.Final = 1  # Bodies at rest go on being simulated.

# Limits.
MAX_CAPACITY: t.Final = 4194304  # Of each count in a kp_capacity.

# Limits of motors.
MAX_MOTORS: t.Final = 32  # Of one vehicle.

# Limits.
MAX_PATH_POINTS: t.Final = 1000000  # Of one path.

# Flags of a query.
QUERY_FRONTS_ONLY: t.Final = 1  # Rays and sweeps pass triangles that face away.
QUERY_SKIP_INSIDE: t.Final = 2  # They pass what they start in, instead of hitting it at 0.
QUERY_SENSORS: t.Final = 4  # Sensors are found too.
QUERY_NO_STATIC: t.Final = 8  # Static bodies are passed.
QUERY_NO_MOVING: t.Final = 16  # Kinematic and dynamic bodies are passed.
QUERY_WHEELS: t.Final = 32  # Wheels are found too, as their chassis' oldest shape would be.

# Flags of a prop.
PROP_STREAMED: t.Final = 1  # Snapshots and the hash leave it out: a restore neither removes it, nor brings it back, nor undoes a change to it. It stays static, and takes no joint, vehicle, collider or damage.

# Flags of kp_world_save().
SAVE_NO_GEOMETRY: t.Final = 1  # Names hulls, meshes and height fields by their hashes alone.

# Flags of kp_vehicle_get_record().
RECORD_RIG: t.Final = 1  # With every dynamic body that is joined to it, and the joints.

# Limits of one model. It has at most KP_MAX_NODE_WHEELS wheels.
MAX_NODES: t.Final = 131072  # Those of wheels included.
MAX_BEAMS: t.Final = 1048576  # Those of wheels included.
MAX_SOFT_PARTS: t.Final = 262144  # Of triangles, shocks, actuators, slides and rail nodes.
MAX_ROTATORS: t.Final = 1024  # Turntables.
MAX_TRIGGERS: t.Final = 1024  # Of all kinds together.
MAX_COUPLERS: t.Final = 1024  # Hooks, ropes and ties together.
MAX_NODE_WHEELS: t.Final = 64  # Only the first KP_MAX_WHEELS can be driven.
MAX_WHEEL_RAYS: t.Final = 256  # Of one wheel.
MAX_COMMAND_KEY: t.Final = 84  # Keys count from 1.

# Flags of a model.
SOFT_FORWARDS_COMMANDS: t.Final = 1  # Passes its brakes and keys to the bodies it has hooked.
SOFT_IMPORTS_COMMANDS: t.Final = 2  # Obeys the keys that are passed to it.

# Flags of a node.
NODE_FIXED: t.Final = 1  # Never moves.
NODE_NO_GROUND: t.Final = 2  # Passes through shapes, and so do its beams.
NODE_CONTACTER: t.Final = 4  # Meets the triangles of every soft body, its own included.
NODE_TIRE: t.Final = 8  # Grips as a tire, and meets the triangles of other soft bodies.
NODE_RIM: t.Final = 16  # Turns with a wheel, inside the tire.
NODE_ROPABLE: t.Final = 32  # One rope or tie can take it.
NODE_SHARED: t.Final = 64  # With KP_NODE_ROPABLE: any number can.
NODE_NO_HOOK: t.Final = 128  # Hooks never take it.
NODE_FRAME: t.Final = 256  # The body's pose follows these nodes, if they span a plane.

# Kinds of beam.
BEAM_PLAIN: t.Final = 0  # Pushes and pulls.
BEAM_ROPE: t.Final = 1  # Only pulls. Slack, it keeps a tenth of its damping.
BEAM_SUPPORT: t.Final = 2  # Only pushes, and snaps when stretched past its long limit.
BEAM_SHOCK: t.Final = 3  # Past its limits, reaches its stop's values over one metre.

# Flags of a beam.
BEAM_INVISIBLE: t.Final = 1  # Left out of debug drawing.
BEAM_INFLATED: t.Final = 2  # Its spring follows the tire pressure.

# Kinds of shock curve.
SHOCK_PROGRESSIVE: t.Final = 0  # Stiffens with travel; past the limits the stop acts at once.
SHOCK_CUSHIONED: t.Final = 1  # The same, and stiffens further over the last fifth of travel.
SHOCK_TWO_SPEED: t.Final = 2  # Damps slow and fast motion differently.

# Kinds of actuator.
ACTUATOR_HYDRO: t.Final = 0  # length = rest * (1 + factor * steering).
ACTUATOR_COMMAND: t.Final = 1  # Shortens and lengthens while its keys are held.
ACTUATOR_LEVELLER: t.Final = 2  # Changes by up to `factor` of rest, against roll to the left.
ACTUATOR_ANIMATOR: t.Final = 3  # length = rest * (1 + factor * the mean of its readings).

# What an animator reads. Each is 0 on a level vehicle that stands with nothing pressed, but for the engine's speed and the gear.
READS_ROLL: t.Final = 1  # The lean to the right; 1 is half a turn.
READS_PITCH: t.Final = 2  # How far the nose points down; 1 is straight down.
READS_STEERING: t.Final = 4  # As a hydro does.
READS_THROTTLE: t.Final = 8  # From 0 to 1.
READS_BRAKE: t.Final = 16  # From 0 to 1.
READS_HANDBRAKE: t.Final = 32  # From 0 to 1.
READS_CLUTCH: t.Final = 64  # From 0, closed, to 1.
READS_WHEEL_SPEED: t.Final = 128  # That of the driven wheels' treads, over `full_speed`.
READS_SPEED: t.Final = 256  # That of the body, over `full_speed`.
READS_CLIMB: t.Final = 512  # Its upward speed, over `full_speed`.
READS_ENGINE_SPEED: t.Final = 1024  # Over `full_engine_speed`.
READS_GEAR: t.Final = 2048  # (gear + 2) / (forward gears + 2); reverse is gear -1.

# Flags of an actuator.
ACTUATOR_SPEED_FADE: t.Final = 1  # Hydro: fades from full at 20 km/h to nothing at 40 km/h.
ACTUATOR_HALF_FADE: t.Final = 2  # Hydro: half the sum, clamped, of faded and plain steering.
ACTUATOR_CENTERS: t.Final = 4  # Command: left alone, returns to the middle of its range.
ACTUATOR_LATCHES: t.Final = 8  # Command: one press starts it, and another stops it.
ACTUATOR_HALTS: t.Final = 16  # Command that latches: also stops at the middle.
ACTUATOR_ENGINE_FED: t.Final = 32  # Command: up to five times as fast as the engine revs.

# Kinds of trigger: what it does while its beam is past its short or long limit.
TRIGGER_KEYS: t.Final = 0  # Presses the command key of that limit.
TRIGGER_KEY_BLOCKER: t.Final = 1  # Only then can triggers press its two keys.
TRIGGER_BLOCKER: t.Final = 2  # Blocks the next `short_action` triggers. Between its limits, frees `long_action` of them.
TRIGGER_RELEASER: t.Final = 3  # Frees the next `long_action` triggers. Between its limits, blocks `short_action` of them.
TRIGGER_SWITCH: t.Final = 4  # Swaps the two keys of each other trigger that has its own two.
TRIGGER_COUPLE: t.Final = 5  # Has the hooks of that limit's group take what is in reach.
TRIGGER_UNCOUPLE: t.Final = 6  # Has them let go.
TRIGGER_CLUTCH: t.Final = 7  # Closes the clutch. A continuous one opens it, toward short.
TRIGGER_BRAKE: t.Final = 8  # Presses the brake.
TRIGGER_THROTTLE: t.Final = 9  # Presses the throttle.
TRIGGER_SHIFT_UP: t.Final = 10  # Shifts once, on passing a limit.
TRIGGER_SHIFT_DOWN: t.Final = 11  # Likewise.

# Flags of a trigger.
TRIGGER_CONTINUOUS: t.Final = 1  # It presses both keys, or its pedal, by 0 at its short limit, rising to 1 at its long one.
TRIGGER_BLOCKED: t.Final = 2  # It does nothing until another frees it.

# Kinds of coupler.
COUPLER_HOOK: t.Final = 0  # Takes the nearest node of another body.
COUPLER_ROPE: t.Final = 1  # Brings its node to the ropable node that is nearest to `root`.
COUPLER_TIE: t.Final = 2  # Takes the nearest ropable node, and tightens.

# Flags of a coupler.
COUPLER_OWN_BODY: t.Final = 1  # May take a node of its own body.
COUPLER_AUTOMATIC: t.Final = 2  # Takes whatever comes in reach, unasked.
COUPLER_PUSHES: t.Final = 4  # Is a rod, not a rope.
COUPLER_HOLDS_ON: t.Final = 8  # At `max_force` it stops reeling, instead of letting go.

# Kinds of node wheel, with the nodes and beams that each ray adds.
NODE_WHEEL_SPOKED: t.Final = 0  # A tread on spokes: 2 and 8.
NODE_WHEEL_INFLATED: t.Final = 1  # A rim inside a tire whose pressure can change: 4 and 24.
NODE_WHEEL_FLEXIBLE: t.Final = 2  # A rim inside a tire with a stiff tread: 4 and 20.

# Whether a node wheel is driven.
DRIVE_NONE: t.Final = 0  # It rolls freely.
DRIVE_FORWARD: t.Final = 1  # It shares the driveline's torque, where there are no axles.
DRIVE_REVERSED: t.Final = 2  # The same, turning the other way.

# Limits, and a wildcard.
MAX_TIRE_PRESSURE: t.Final = 100  # Of inflated wheels.
ALL_GROUPS: t.Final = 2147483647  # As a group of couplers: each of them.

# Flags of a soft body.
SOFTBODY_NO_SLEEP: t.Final = 1  # Never sleeps.
SOFTBODY_PASSES_WORLD: t.Final = 2  # World geometry does not stop it: "collide world" is off.
SOFTBODY_EVENTS: t.Final = 4  # Its stand-in's shape has KP_SHAPE_EVENTS.
SOFTBODY_OPEN_FRAME: t.Final = 8  # Its beams meet nothing: for braces across a cargo space.

# Limits.
MAX_STEERING_POINTS: t.Final = 16  # Of a steering curve.

# Curves that scale the steering by planar speed over the ground.
STEERING_FLAT: t.Final = 0  # 1 at any speed.
STEERING_SIMULATION: t.Final = 1  # 1 up to 9 m/s, 0.7 at 31.5 m/s, 0.4 from 54 m/s.
STEERING_ARCADE: t.Final = 2  # 1 up to 9 m/s, 0.775 at 31.5 m/s, 0.55 from 54 m/s.

# Limits.
MAX_SUSPENSION_POINTS: t.Final = 16  # Of each table and curve.

# Kinds of linkage.
LINKAGE_DOUBLE_WISHBONE: t.Final = 0  # Two arms and a tie rod.
LINKAGE_STRUT: t.Final = 1  # MacPherson: one arm, a strut and a tie rod.

# The side of the vehicle that a tire's data describes. Wheels on the other side mirror it.
TIRE_LEFT: t.Final = 0  # Measured as a left tire.
TIRE_RIGHT: t.Final = 1  # Measured as a right tire.

# Families of the Magic Formula. They differ in how camber shifts the side force.
TIRE_PAC2002: t.Final = 0  # PAC2002 and MF-Tyre 5.
TIRE_MF6: t.Final = 1  # MF-Tyre 6.1 and 6.2.

# Limits.
MAX_TRACK_WHEELS: t.Final = 16  # Of one track.

# Limits.
MAX_DISTANT_RIG: t.Final = 64  # Vehicles in one rig that is distant.

# Limits.
MAX_RIG_BODIES: t.Final = 1024  # That brakes are copied along, or that are teleported at once.
MAX_RAMPS: t.Final = 2  # Of one vehicle.

# Kinds of hitch.
HITCH_BALL: t.Final = 0  # Passes no torque.
HITCH_FIFTH_WHEEL: t.Final = 1  # Passes roll; pitch and yaw are free.

# Flags of a hitch.
HITCH_COLLIDE: t.Final = 1  # The two chassis collide with each other.
HITCH_LINE_UP: t.Final = 2  # First teleports the trailer's rig straight behind, at equal speed.

# Limits, beside those of a soft model.
MAX_TRUCK_BYTES: t.Final = 268435456  # Of a file.
MAX_TRUCK_WARNINGS: t.Final = 1000  # Any more are only counted.
MAX_TRUCK_VARIANTS: t.Final = 256  # Any more are not listed.
MAX_TRANSFER_RATIOS: t.Final = 8  # Any more are not listed.
TRUCK_NAME_SIZE: t.Final = 128  # Bytes of a title or a variant's name, with the zero.

Result = c.c_int32  # KP_OK or one of the KP_ERROR_ values.
Body = c.c_uint64  # A rigid body.
Shape = c.c_uint64  # One shape of a body.
Material = c.c_uint64  # A surface.
Collider = c.c_uint64  # Shapes governed by collision flags.
Joint = c.c_uint64  # A joint between two bodies.
Tire = c.c_uint64  # A tire model, shared by wheels.
Vehicle = c.c_uint64  # A chassis body with wheels.
Part = c.c_uint64  # A door, hood, tailgate or bumper.
Hydro = Joint  # The handle of the hydro's joint.
Softbody = c.c_uint64  # A soft body.


class World(c.c_void_p):
    """Owns every object that has a handle."""


class Geometry(c.c_void_p):
    """A convex hull, triangle mesh or height field: immutable, and shared between worlds."""


class Blueprint(c.c_void_p):
    """A whole vehicle, described."""


class Path(c.c_void_p):
    """A line to drive along: straight from point to point, with its corners rounded."""


class Snapshot(c.c_void_p):
    """A copy of a world's state in this process' memory. It keeps the world's geometry alive, and
    does not need the world itself."""


class SoftModel(c.c_void_p):
    """The parts of a soft body, ready to be put in a world any number of times."""


class Truck(c.c_void_p):
    """A file, once read: plain data that belongs to no world."""


class Error(_Struct):
    """Why a call failed. Written only on failure. Never grows."""

    code: int  # The value that the call returned.
    line: int  # Line of the file at fault, from 1; otherwise 0.
    message: bytes  # One sentence, ended by a zero byte.
    _fields_ = [
        ("code", Result),
        ("line", c.c_uint32),
        ("message", c.c_char * 248),
    ]


class Vec3(_Struct):
    """A direction, offset or velocity. Never grows."""

    x: float  # Along each axis, in the unit of what holds it.
    y: float  # Along each axis, in the unit of what holds it.
    z: float  # Along each axis, in the unit of what holds it.
    _fields_ = [
        ("x", c.c_float),
        ("y", c.c_float),
        ("z", c.c_float),
    ]


class Quat(_Struct):
    """A rotation. The library normalises those that it is given. Never grows."""

    x: float  # No unit. Identity is (0, 0, 0, 1); all zero is refused.
    y: float  # No unit. Identity is (0, 0, 0, 1); all zero is refused.
    z: float  # No unit. Identity is (0, 0, 0, 1); all zero is refused.
    w: float  # No unit. Identity is (0, 0, 0, 1); all zero is refused.
    _fields_ = [
        ("x", c.c_float),
        ("y", c.c_float),
        ("z", c.c_float),
        ("w", c.c_float),
    ]


class Position(_Struct):
    """A point in the world. Never grows."""

    x: float  # m, each within 1e9 of the origin.
    y: float  # m, each within 1e9 of the origin.
    z: float  # m, each within 1e9 of the origin.
    _fields_ = [
        ("x", c.c_double),
        ("y", c.c_double),
        ("z", c.c_double),
    ]


class Pose(_Struct):
    """A place and an orientation in the world. Never grows."""

    position: Position  # m.
    rotation: Quat  # From the object's axes to the world's.
    _fields_ = [
        ("position", Position),
        ("rotation", Quat),
    ]


class WheelDef(_Struct):
    """One wheel on its spring. It slides along the vehicle's up axis, or as suspension.h says."""

    size: int  # Set by kp_wheel_def_init().
    cast: int  # A KP_CAST_ value. Default cylinder.
    tire: int  # Default 0: the tire of kp_tire_def_init().
    position: Vec3  # m: the hub at full extension, in the chassis' frame.
    radius: float  # m: the hub's height at rest, and the rolling radius. Default 0.3.
    width: float  # m, of a cylinder or torus. Default 0.2.
    inertia: float  # kg m^2 about the axle. Default 1.
    unsprung_mass: float  # kg of the chassis' mass that moves with the wheel. 0: derived.
    travel: float  # m from full extension to the hard stop; 0 is rigid. Default 0.25.
    preload: float  # N that the spring gives at full extension.
    spring: float  # N/m. Default 35000.
    bump_damping: float  # N s/m while compressing. Default 3500.
    rebound_damping: float  # N s/m while extending. Default 3500.
    anti_roll: float  # N per m of compression more than the partner's.
    partner: int  # The wheel at the other end of its axle and bar. Default -1: none.
    toe: float  # rad, positive when the front points in.
    camber: float  # rad, positive when the top leans out.
    max_steer: float  # rad at full steering, before Ackermann. Negative for rear steering.
    brake_mode: int  # A KP_BRAKE_ value. Default foot and handbrake.
    brake_torque: float  # N m at full pedal. Default 2000.
    handbrake_torque: float  # N m at full handbrake.
    driven: int  # 1: shares the driveline's torque, where there are no axles.
    reaction_arm: float  # m ahead of the axle at which torque reacts. Default 0: none.
    pressure: float  # Times the tire's own pressure, 0.05 to 4. Default 1.
    grip_scale: float  # Multiplies the tire's friction. Default 1.
    slip_stiffness_scale: float  # Multiplies its longitudinal stiffness. Default 1.
    cornering_stiffness_scale: float  # Multiplies its lateral stiffness. Default 1.
    tire_rate: float  # N/m, radial. 0: the tire's `vertical_stiffness`, or else derived.
    tire_damping: float  # N s/m, radial. 0: the tire's `vertical_damping`, or else derived.
    carried_mass: float  # kg on the tire with the hub at `radius`. 0: its share at rest.
    select_low: int  # 1: the pedal brakes it no harder than ABS lets its partner be.
    _fields_ = [
        ("size", c.c_uint32),
        ("cast", c.c_uint32),
        ("tire", Tire),
        ("position", Vec3),
        ("radius", c.c_float),
        ("width", c.c_float),
        ("inertia", c.c_float),
        ("unsprung_mass", c.c_float),
        ("travel", c.c_float),
        ("preload", c.c_float),
        ("spring", c.c_float),
        ("bump_damping", c.c_float),
        ("rebound_damping", c.c_float),
        ("anti_roll", c.c_float),
        ("partner", c.c_int32),
        ("toe", c.c_float),
        ("camber", c.c_float),
        ("max_steer", c.c_float),
        ("brake_mode", c.c_uint32),
        ("brake_torque", c.c_float),
        ("handbrake_torque", c.c_float),
        ("driven", c.c_uint32),
        ("reaction_arm", c.c_float),
        ("pressure", c.c_float),
        ("grip_scale", c.c_float),
        ("slip_stiffness_scale", c.c_float),
        ("cornering_stiffness_scale", c.c_float),
        ("tire_rate", c.c_float),
        ("tire_damping", c.c_float),
        ("carried_mass", c.c_float),
        ("select_low", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_wheel_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class VehicleDef(_Struct):
    """A vehicle's settings.  Its wheels pass or meet a shape just as the chassis' oldest solid
    shape would."""

    size: int  # Set by kp_vehicle_def_init().
    forward: Vec3  # A direction in the chassis' axes. Default (0, 0, 1).
    up: Vec3  # A direction at right angles to that. Default (0, 1, 0).
    ackermann: float  # From 0, parallel, to 1, the default: all wheels turn about one centre.
    drag_area: float  # m^2: the drag coefficient times the frontal area.
    downforce_area: float  # m^2: the same for downforce, by forward speed. Negative lifts.
    downforce_offset: float  # m ahead of the centre of mass at which it acts.
    anti_lock_slip: float  # The slip ratio that braking is held to, below 1. 0: no ABS.
    traction_slip: float  # The slip ratio that the driveline is held to. 0: no control.
    minimum_brake: float  # N m that each wheel keeps off the brake: calms a trailer's sway.
    tag: int  # The host's.
    side_area: float  # m^2: the side force's coefficient for each rad of yaw, times its area.
    side_offset: float  # m ahead of the centre of mass at which that acts.
    side_height: float  # m above it.
    stability_slip: float  # rad of rear slip angle that stability control holds. 0: none.
    _fields_ = [
        ("size", c.c_uint32),
        ("forward", Vec3),
        ("up", Vec3),
        ("ackermann", c.c_float),
        ("drag_area", c.c_float),
        ("downforce_area", c.c_float),
        ("downforce_offset", c.c_float),
        ("anti_lock_slip", c.c_float),
        ("traction_slip", c.c_float),
        ("minimum_brake", c.c_float),
        ("tag", c.c_uint64),
        ("side_area", c.c_float),
        ("side_offset", c.c_float),
        ("side_height", c.c_float),
        ("stability_slip", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_vehicle_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class VehicleInput(_Struct):
    """What the driver does. It holds until it is set again. Values past their range are clamped."""

    size: int  # Set by kp_vehicle_input_init().
    throttle: float  # From -1, full reverse, to 1.
    brake: float  # From 0 to 1.
    handbrake: float  # From 0 to 1.
    steer: float  # From -1, left, to 1.
    clutch: float  # The pedal, from 0 to 1, which opens the clutch.
    _fields_ = [
        ("size", c.c_uint32),
        ("throttle", c.c_float),
        ("brake", c.c_float),
        ("handbrake", c.c_float),
        ("steer", c.c_float),
        ("clutch", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_vehicle_input_init(self, c.sizeof(self))
        super().__init__(**fields)


class WheelControl(_Struct):
    """For a host with its own powertrain or controller. It adds to what the driver does, and holds
    until it is set again."""

    size: int  # Set by kp_wheel_control_init().
    drive_torque: float  # N m, positive forward.
    brake_torque: float  # N m, not negative.
    steer_angle: float  # rad, positive to the right.
    _fields_ = [
        ("size", c.c_uint32),
        ("drive_torque", c.c_float),
        ("brake_torque", c.c_float),
        ("steer_angle", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_wheel_control_init(self, c.sizeof(self))
        super().__init__(**fields)


class WheelState(_Struct):
    """A wheel after the last step."""

    size: int  # Set by kp_wheel_state_init().
    grounded: int  # 1 if it carries load, else 0. The ground's fields are 0 otherwise.
    pose: Pose  # Of the hub: the chassis' axes, steered, cambered and spun.
    ground_point: Position  # m: where the tire's forces act.
    ground_body: int  # What it stands on.
    ground_shape: int  # Which shape of that.
    ground_material: int  # Its material there; 0 for the default.
    ground_normal: Vec3  # Unit, out of the ground.
    force: Vec3  # N: all that the ground exerts on it, in world axes.
    spin: float  # rad/s relative to the chassis, positive rolling forward.
    angle: float  # rad turned about the axle, from -pi to pi.
    steer_angle: float  # rad, positive to the right, without toe.
    compression: float  # m from full extension, up to the travel.
    load: float  # N along the ground's normal.
    slip_ratio: float  # (tread speed - ground speed) / |ground speed|, or over 1 m/s.
    slip_angle: float  # rad, positive when it moves to its left.
    sliding_speed: float  # m/s of the tread over the ground.
    force_x: float  # N forward.
    force_y: float  # N to the left.
    aligning_torque: float  # N m about the normal. It acts in full from 1 m/s on.
    drive_torque: float  # N m that it was given.
    brake_torque: float  # N m that brake and rolling resistance took, against the spin.
    released: int  # 1 once it has come off, else 0.
    compression_speed: float  # m/s.
    deflection: float  # m that the tire is pressed in, from its unloaded radius.
    rim_force: float  # N on the rim, as a mean over the step; 0 unless it was struck.
    side_force: Vec3  # N on its sidewalls and from other wheels, as a mean over the step.
    side_shape: int  # What that came from, or 0. For a wheel, its chassis' oldest shape.
    unsprung_mass: float  # kg: the value in use, given or derived.
    tire_rate: float  # N/m: the same, at its present pressure.
    _fields_ = [
        ("size", c.c_uint32),
        ("grounded", c.c_uint32),
        ("pose", Pose),
        ("ground_point", Position),
        ("ground_body", Body),
        ("ground_shape", Shape),
        ("ground_material", Material),
        ("ground_normal", Vec3),
        ("force", Vec3),
        ("spin", c.c_float),
        ("angle", c.c_float),
        ("steer_angle", c.c_float),
        ("compression", c.c_float),
        ("load", c.c_float),
        ("slip_ratio", c.c_float),
        ("slip_angle", c.c_float),
        ("sliding_speed", c.c_float),
        ("force_x", c.c_float),
        ("force_y", c.c_float),
        ("aligning_torque", c.c_float),
        ("drive_torque", c.c_float),
        ("brake_torque", c.c_float),
        ("released", c.c_uint32),
        ("compression_speed", c.c_float),
        ("deflection", c.c_float),
        ("rim_force", c.c_float),
        ("side_force", Vec3),
        ("side_shape", Shape),
        ("unsprung_mass", c.c_float),
        ("tire_rate", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_wheel_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class VehicleState(_Struct):
    """A vehicle after the last step."""

    size: int  # Set by kp_vehicle_state_init().
    wheel_count: int  # Released wheels included.
    chassis: int  # Its body.
    speed: float  # m/s of the centre of mass.
    forward_speed: float  # m/s along its forward axis.
    lateral_speed: float  # m/s to its left.
    planar_speed: float  # m/s at right angles to its up axis.
    yaw_rate: float  # rad/s about its up axis, positive to the left.
    acceleration: Vec3  # m/s^2 of the centre of mass over the last step, in world axes.
    forward_acceleration: float  # m/s^2: the part of that along its forward axis.
    lateral_acceleration: float  # m/s^2: the part to its left.
    grounded_wheels: int  # How many carry load.
    ready: int  # 0 from a KP_EVENT_BODY_STOPPED until after the next good step, else 1.
    _fields_ = [
        ("size", c.c_uint32),
        ("wheel_count", c.c_uint32),
        ("chassis", Body),
        ("speed", c.c_float),
        ("forward_speed", c.c_float),
        ("lateral_speed", c.c_float),
        ("planar_speed", c.c_float),
        ("yaw_rate", c.c_float),
        ("acceleration", Vec3),
        ("forward_acceleration", c.c_float),
        ("lateral_acceleration", c.c_float),
        ("grounded_wheels", c.c_uint32),
        ("ready", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_vehicle_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class ArcadeDef(_Struct):
    """The forces of an arcade chassis. The defaults suit 1200 kg."""

    size: int  # Set by kp_arcade_def_init().
    drive_force: float  # N at full throttle. Default 9000.
    reverse_force: float  # N at full reverse. Default 5000.
    brake_force: float  # N at full brake or handbrake. Default 14000.
    coast_force: float  # N against its motion, off the throttle. Default 1200.
    grip_force: float  # The most N against sliding sideways. Default 24000.
    handbrake_grip: float  # The share of that grip left at full handbrake. Default 0.3.
    yaw_torque: float  # N m at full steering and authority. Default 14000.
    yaw_damping: float  # N m against each rad/s of yaw. Default 12000.
    authority_speed: float  # m/s from which steering has all its authority. Default 9.
    _fields_ = [
        ("size", c.c_uint32),
        ("drive_force", c.c_float),
        ("reverse_force", c.c_float),
        ("brake_force", c.c_float),
        ("coast_force", c.c_float),
        ("grip_force", c.c_float),
        ("handbrake_grip", c.c_float),
        ("yaw_torque", c.c_float),
        ("yaw_damping", c.c_float),
        ("authority_speed", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_arcade_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class DrivelineDef(_Struct):
    """The source of power. The defaults describe a petrol engine with five gears."""

    size: int  # Set by kp_driveline_def_init().
    source: int  # A KP_SOURCE_ value. Default engine.
    peak_torque: float  # N m at the crank, or at all the wheels together. Default 250.
    curve_count: int  # Points of the torque curve. Default 0: flat.
    curve_speeds: c.Array[c.c_float]  # rad/s. They may repeat but not fall. The curve is linear between them and flat outside.
    curve_shares: c.Array[c.c_float]  # Shares of the peak torque, at full throttle.
    reverse_share: float  # Wheel curve: the largest share of the peak in reverse. Default 1.
    reverse_speed: float  # Wheel curve: rad/s at which reverse is cut. Default 0: never.
    inertia: float  # kg m^2 of the engine and flywheel. Default 0.2.
    idle_speed: float  # rad/s that a governor holds; 0 for a motor. Default 85.
    limit_speed: float  # rad/s at which the limiter closes the throttle. Default 680.
    braking_torque: float  # N m of drag at the limit, throttle closed. Default 50.
    clutch_torque: float  # N m that the closed clutch holds. Default 0: twice the peak.
    launch_speed: float  # rad/s at which a self-working clutch holds the peak torque; it opens at idle. Default 0: a quarter of the way to the limit. A motor's is always closed.
    gearbox: int  # A KP_GEARBOX_ value. Default automatic.
    gear_count: int  # Forward gears. Default 5.
    gear_ratios: c.Array[c.c_float]  # The ratio of engine turns to gearbox turns, by gear. Default 3.5, 2.1, 1.4, 1, 0.8.
    reverse_ratio: float  # That ratio, also above 0. Default 3.4.
    final_drive: float  # Multiplies every gear's ratio. Default 3.7.
    efficiency: float  # The share of power that the gears pass, either way. Default 1.
    upshift_speed: float  # rad/s at full throttle. Default 0, and at most: 95% of the limit.
    downshift_speed: float  # rad/s when cruising. Default 0: the launch speed.
    shift_time: float  # s without drive at each change of gear. Default 0.25.
    clutch_time: float  # s that the clutch then takes to close. Default 0.15.
    transfer_ratio: float  # Of a transfer case; multiplies the final drive. Default 0: as 1.
    converter_factor: float  # A torque converter's K, in rad/s per root of N m: against a held output, it takes a torque T at K times the root of T. Default 0: there is none.
    converter_ratio: float  # Its ratio of torque there, from 1 to 3. Default 0: as 2.
    stall_speed: float  # Manual clutch: rad/s below which the engine dies. Default 0: never.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("source", c.c_uint32),
        ("peak_torque", c.c_float),
        ("curve_count", c.c_uint32),
        ("curve_speeds", c.c_float * 32),
        ("curve_shares", c.c_float * 32),
        ("reverse_share", c.c_float),
        ("reverse_speed", c.c_float),
        ("inertia", c.c_float),
        ("idle_speed", c.c_float),
        ("limit_speed", c.c_float),
        ("braking_torque", c.c_float),
        ("clutch_torque", c.c_float),
        ("launch_speed", c.c_float),
        ("gearbox", c.c_uint32),
        ("gear_count", c.c_uint32),
        ("gear_ratios", c.c_float * 24),
        ("reverse_ratio", c.c_float),
        ("final_drive", c.c_float),
        ("efficiency", c.c_float),
        ("upshift_speed", c.c_float),
        ("downshift_speed", c.c_float),
        ("shift_time", c.c_float),
        ("clutch_time", c.c_float),
        ("transfer_ratio", c.c_float),
        ("converter_factor", c.c_float),
        ("converter_ratio", c.c_float),
        ("stall_speed", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_driveline_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class AxleDef(_Struct):
    """Two driven wheels, the differential between them, and the centre differential between this
    axle and all the axles after it. The last axle's centre differential is not used."""

    size: int  # Set by kp_axle_def_init().
    wheel_a: int  # One wheel, on either side. Default 0.
    wheel_b: int  # The other. Default 1.
    connected: int  # Default 1. With 0 the source lets both wheels turn freely.
    kind_count: int  # Entries of `kinds`; at least 1. Default 2.
    kinds: c.Array[c.c_uint32]  # KP_DIFFERENTIAL_ kinds to cycle through; they may repeat. Default open, then locked.
    selected: int  # The entry of `kinds` that is in use.
    preload: float  # Limited slip: N m by which the torques can always differ. Default 50.
    bias_ratio: float  # Limited slip: the ratio of the slower side's torque to the faster's. Default 3.
    viscosity: float  # Viscous: N m moved to the slower side, per rad/s. Default 50.
    center_kind_count: int  # At least 1. Default 1.
    center_kinds: c.Array[c.c_uint32]  # Likewise. Default locked.
    center_selected: int  # The entry of `center_kinds` that is in use.
    center_share: float  # This axle's share of the torque. Default 0: as much as each other.
    center_preload: float  # N m. Default 50.
    center_bias_ratio: float  # That ratio for the centre. Default 3.
    center_viscosity: float  # N m per rad/s. Default 50.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("wheel_a", c.c_uint32),
        ("wheel_b", c.c_uint32),
        ("connected", c.c_uint32),
        ("kind_count", c.c_uint32),
        ("kinds", c.c_uint32 * 8),
        ("selected", c.c_uint32),
        ("preload", c.c_float),
        ("bias_ratio", c.c_float),
        ("viscosity", c.c_float),
        ("center_kind_count", c.c_uint32),
        ("center_kinds", c.c_uint32 * 8),
        ("center_selected", c.c_uint32),
        ("center_share", c.c_float),
        ("center_preload", c.c_float),
        ("center_bias_ratio", c.c_float),
        ("center_viscosity", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_axle_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class DrivelineState(_Struct):
    """The driveline after the last step."""

    size: int  # Set by kp_driveline_state_init().
    axle_count: int  # Connected or not.
    gear: int  # -1 reverse, 0 neutral, 1 first. Without an engine, -1 or 1.
    shifting: int  # 1 while a change of gear interrupts the drive, else 0.
    engine_speed: float  # rad/s; 0 without an engine.
    engine_rpm: float  # The same in a tachometer's unit: turns per minute.
    engine_torque: float  # N m at the crank, less engine braking.
    clutch: float  # From 0, open, to 1, as the pedal and a change of gear leave it.
    shaft_speed: float  # rad/s: the speed of the driven wheels that the source sees.
    shaft_torque: float  # N m sent to all the wheels together, positive forward.
    stalled: int  # 1 from when the engine dies until it runs again, else 0.
    motor_count: int  # Of its electric motors.
    _fields_ = [
        ("size", c.c_uint32),
        ("axle_count", c.c_uint32),
        ("gear", c.c_int32),
        ("shifting", c.c_uint32),
        ("engine_speed", c.c_float),
        ("engine_rpm", c.c_float),
        ("engine_torque", c.c_float),
        ("clutch", c.c_float),
        ("shaft_speed", c.c_float),
        ("shaft_torque", c.c_float),
        ("stalled", c.c_uint32),
        ("motor_count", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_driveline_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class DataSheet(_Struct):
    """A car or van as its maker describes it. Fields that say '0: derived' are optional."""

    size: int  # Set by kp_data_sheet_init().
    drive: int  # A KP_DRIVE_ value. Default front.
    mass: float  # kg, with its driver and load.
    front_share: float  # The share of the weight on the front axle, from 0.25 to 0.75.
    wheelbase: float  # m.
    track: float  # m.
    height: float  # m overall. 0: derived.
    center_height: float  # m, of the centre of mass. 0: derived.
    tire_width: float  # m: 0.195 for 195/50R16.
    tire_aspect: float  # The sidewall's height over that width, a ratio: 0.5.
    rim_diameter: float  # m: 16 times 0.0254.
    rear_tire_width: float  # m. 0: as at the front.
    rear_tire_aspect: float  # A ratio. 0: as at the front.
    rear_rim_diameter: float  # m. 0: as at the front.
    ride_frequency: float  # Hz at the front; the rear is a tenth higher. Default 1.3.
    power: float  # W: the engine's most.
    power_speed: float  # rad/s at which it gives that. 0: derived.
    peak_torque: float  # N m. 0: derived.
    limit_speed: float  # rad/s. 0: derived.
    final_drive: float  # A ratio. 0: top gear reaches the top speed at `power_speed`.
    gear_count: int  # Forward gears. Default 0: six usual ones.
    gear_ratios: c.Array[c.c_float]  # The ratio of engine turns to gearbox turns, by gear.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("drive", c.c_uint32),
        ("mass", c.c_float),
        ("front_share", c.c_float),
        ("wheelbase", c.c_float),
        ("track", c.c_float),
        ("height", c.c_float),
        ("center_height", c.c_float),
        ("tire_width", c.c_float),
        ("tire_aspect", c.c_float),
        ("rim_diameter", c.c_float),
        ("rear_tire_width", c.c_float),
        ("rear_tire_aspect", c.c_float),
        ("rear_rim_diameter", c.c_float),
        ("ride_frequency", c.c_float),
        ("power", c.c_float),
        ("power_speed", c.c_float),
        ("peak_torque", c.c_float),
        ("limit_speed", c.c_float),
        ("final_drive", c.c_float),
        ("gear_count", c.c_uint32),
        ("gear_ratios", c.c_float * 24),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_data_sheet_init(self, c.sizeof(self))
        super().__init__(**fields)


class BodyDef(_Struct):
    """A body, as it is created and as it is now."""

    size: int  # Set by kp_body_def_init().
    type: int  # A KP_BODY_ type. Default static.
    pose: Pose  # Of the body's origin, which its shapes are placed from.
    linear_velocity: Vec3  # m/s, of the centre of mass.
    angular_velocity: Vec3  # rad/s, in world axes.
    mass: float  # kg, spread over the shapes. Default 0: from their densities.
    linear_damping: float  # 1/s.
    angular_damping: float  # 1/s.
    gravity_scale: float  # Multiplies the world's gravity. Default 1.
    flags: int  # KP_BODY_ flags.
    padding: int  # 0.
    tag: int  # The host's.
    _fields_ = [
        ("size", c.c_uint32),
        ("type", c.c_uint32),
        ("pose", Pose),
        ("linear_velocity", Vec3),
        ("angular_velocity", Vec3),
        ("mass", c.c_float),
        ("linear_damping", c.c_float),
        ("angular_damping", c.c_float),
        ("gravity_scale", c.c_float),
        ("flags", c.c_uint32),
        ("padding", c.c_uint32),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_body_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class Mass(_Struct):
    """A body's mass and how it is spread. A body without volume has 1 kg and 1 kg m^2 until
    told."""

    size: int  # Set by kp_mass_init().
    mass: float  # kg. Default 1.
    center: Vec3  # m, in the body's frame.
    inertia: Vec3  # kg m^2 about the centre: xx, yy and zz in body axes. Default 1 each.
    products: Vec3  # kg m^2: the tensor's xy, xz and yz.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("mass", c.c_float),
        ("center", Vec3),
        ("inertia", Vec3),
        ("products", Vec3),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_mass_init(self, c.sizeof(self))
        super().__init__(**fields)


class BodyState(_Struct):
    """A body's motion."""

    size: int  # Set by kp_body_state_init().
    awake: int  # 1 or 0.
    pose: Pose  # Of the body's origin.
    center: Position  # m: the centre of mass.
    linear_velocity: Vec3  # m/s, of the centre of mass.
    angular_velocity: Vec3  # rad/s, in world axes.
    angular_momentum: Vec3  # kg m^2/s about the centre of mass, in world axes.
    kinetic_energy: float  # J. Both leave out the spin of a vehicle's wheels.
    tag: int  # The host's.
    enabled: int  # 1, or 0 after kp_body_set_enabled().
    streamed: int  # 1 if it was made with KP_PROP_STREAMED, or 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("awake", c.c_uint32),
        ("pose", Pose),
        ("center", Position),
        ("linear_velocity", Vec3),
        ("angular_velocity", Vec3),
        ("angular_momentum", Vec3),
        ("kinetic_energy", c.c_float),
        ("tag", c.c_uint64),
        ("enabled", c.c_uint32),
        ("streamed", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_body_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class Camera(_Struct):
    """A camera's settings, and the little that it remembers. Change any of them at any time."""

    size: int  # Set by kp_camera_init().
    mode: int  # A KP_CAMERA_ value. Default chase.
    rear_view: int  # 1 looks back, in the chase and first-person modes.
    mask: int  # The categories of shape that stop it. Default all.
    up: Vec3  # The world's up direction. Default zero: against gravity, or else +Y.
    half_size: float  # m, of the box that is swept to its place. Default 0.1.
    chase_pivot: Vec3  # m, level with the world. Default 3 ahead and 2 up.
    chase_distance: float  # m back from the pivot. Default 9.
    chase_pitch: float  # rad. Default -5.5 degrees.
    chase_ratio: float  # The share of its lag in yaw left after 1 s. Default 0.02.
    seat: Vec3  # m. Default 0.3 to the left, 1.2 up and 0.5 ahead.
    rear_seat: Vec3  # m, for the first-person rear view. Default 2 up and 2 ahead.
    rear_pitch: float  # rad, of that view. Default -11 degrees.
    orbit_pivot: Vec3  # m, level with the world. Default 1 up.
    orbit_yaw: float  # rad from the way that the vehicle points.
    orbit_pitch: float  # rad. Default -15 degrees.
    orbit_distance: float  # m. Default 9.
    yaw: float  # Remembered: rad about `up` that the chase camera points.
    following: int  # Remembered. With 0, as at first, the next update does not lag.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("mode", c.c_uint32),
        ("rear_view", c.c_uint32),
        ("mask", c.c_uint32),
        ("up", Vec3),
        ("half_size", c.c_float),
        ("chase_pivot", Vec3),
        ("chase_distance", c.c_float),
        ("chase_pitch", c.c_float),
        ("chase_ratio", c.c_float),
        ("seat", Vec3),
        ("rear_seat", Vec3),
        ("rear_pitch", c.c_float),
        ("orbit_pivot", Vec3),
        ("orbit_yaw", c.c_float),
        ("orbit_pitch", c.c_float),
        ("orbit_distance", c.c_float),
        ("yaw", c.c_float),
        ("following", c.c_uint32),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_camera_init(self, c.sizeof(self))
        super().__init__(**fields)


class CameraView(_Struct):
    """Where a camera is, and where it looks."""

    size: int  # Set by kp_camera_view_init().
    distance: float  # m from its pivot; less than was asked for where something stopped it.
    pose: Pose  # It looks along its own -Z, with +Y up and +X to the right.
    forward: Vec3  # Unit: the way that it looks.
    up: Vec3  # Unit: the top of the picture.
    _fields_ = [
        ("size", c.c_uint32),
        ("distance", c.c_float),
        ("pose", Pose),
        ("forward", Vec3),
        ("up", Vec3),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_camera_view_init(self, c.sizeof(self))
        super().__init__(**fields)


class CharacterDef(_Struct):
    """A character's build and strength."""

    size: int  # Set by kp_character_def_init().
    radius: float  # m. Default 0.3.
    height: float  # m from its feet to the top of its head. Default 1.8.
    crouch_height: float  # m, from twice the radius to the height. Default 1.2.
    mass: float  # kg. Default 80.
    step_height: float  # m that it steps up or down, below crouch_height. Default 0.35.
    max_slope: float  # rad that it can stand on, up to 1.4. Default 0.8.
    acceleration: float  # m/s^2 on ground with a friction of 0.6 or more. Default 20.
    air_acceleration: float  # m/s^2 in the air and in water. Default 4.
    jump_speed: float  # m/s. Default 4.5.
    push_force: float  # N with which it pushes, and resists a push. Default 400.
    knock_speed: float  # m/s: a blow that gives it more knocks it aside. Default 2.5.
    _fields_ = [
        ("size", c.c_uint32),
        ("radius", c.c_float),
        ("height", c.c_float),
        ("crouch_height", c.c_float),
        ("mass", c.c_float),
        ("step_height", c.c_float),
        ("max_slope", c.c_float),
        ("acceleration", c.c_float),
        ("air_acceleration", c.c_float),
        ("jump_speed", c.c_float),
        ("push_force", c.c_float),
        ("knock_speed", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_character_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class CharacterInput(_Struct):
    """What a character is asked to do. It lasts until it is set again."""

    size: int  # Set by kp_character_input_init().
    velocity: Vec3  # m/s over its ground, in world axes. Up and down count only in water.
    crouch: int  # 1 or 0. It stands up again only where there is room.
    jump: int  # 1 to jump in the next step, if it can. That step sets it back to 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("velocity", Vec3),
        ("crouch", c.c_uint32),
        ("jump", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_character_input_init(self, c.sizeof(self))
        super().__init__(**fields)


class CharacterState(_Struct):
    """A character after the last step."""

    size: int  # Set by kp_character_state_init().
    mode: int  # A KP_CHARACTER_ mode.
    position: Position  # m: of its feet.
    ground_body: int  # What was under its feet when the step began, or 0.
    ground_shape: int  # That body's shape, or 0.
    ground_material: int  # Of the triangle, or else of the shape.
    ground_normal: Vec3  # Unit, of the face that it is on. Without ground, its up.
    ground_velocity: Vec3  # m/s of its ground, or of the last that it had.
    velocity: Vec3  # m/s in the world.
    ground_turn_rate: float  # rad/s of its ground about its up: add it to the heading.
    height: float  # m now.
    crouched: int  # 1 or 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("mode", c.c_uint32),
        ("position", Position),
        ("ground_body", Body),
        ("ground_shape", Shape),
        ("ground_material", Material),
        ("ground_normal", Vec3),
        ("ground_velocity", Vec3),
        ("velocity", Vec3),
        ("ground_turn_rate", c.c_float),
        ("height", c.c_float),
        ("crouched", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_character_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class GeometryInfo(_Struct):
    """What a geometry is."""

    size: int  # Set by kp_geometry_info_init().
    kind: int  # KP_SHAPE_HULL, KP_SHAPE_MESH or KP_SHAPE_HEIGHT_FIELD.
    low: Vec3  # m: the low corner of a box around it, in its own frame.
    high: Vec3  # m: the high corner. Edits of a height field never shrink the box.
    columns: int  # Of a height field's samples. This and the rest are 0 for other kinds.
    rows: int  # Of its samples.
    spacing_x: float  # m between its columns.
    spacing_z: float  # m between its rows.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("low", Vec3),
        ("high", Vec3),
        ("columns", c.c_uint32),
        ("rows", c.c_uint32),
        ("spacing_x", c.c_float),
        ("spacing_z", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_geometry_info_init(self, c.sizeof(self))
        super().__init__(**fields)


class MaterialDef(_Struct):
    """A surface. Wherever a material is asked for, 0 means these defaults."""

    size: int  # Set by kp_material_def_init().
    flags: int  # KP_MATERIAL_ flags.
    friction: float  # No unit. Default 0.6. A contact uses the geometric mean of its two.
    restitution: float  # From 0, the default, to 1. A contact uses the larger of its two.
    grip: float  # Multiplies a tire's friction. Default 1.
    rolling_resistance: float  # Adds to a tire's, as a share of the load. Default 0.
    tag: int  # The host's.
    surface_velocity: Vec3  # m/s at which the surface runs, as a conveyor's does, in the axes of the shape that has it. Only the part along the surface counts.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("friction", c.c_float),
        ("restitution", c.c_float),
        ("grip", c.c_float),
        ("rolling_resistance", c.c_float),
        ("tag", c.c_uint64),
        ("surface_velocity", Vec3),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_material_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class ShapeDef(_Struct):
    """One shape of a body.  Two shapes with the same `group`, other than 0, always meet if it is
    positive and never if it is negative. Otherwise they meet if each one's `category` shares a bit
    with the other's `mask`."""

    size: int  # Set by kp_shape_def_init().
    kind: int  # A KP_SHAPE_ kind, from geometry.h. Default box.
    position: Vec3  # m, in the body's frame.
    rotation: Quat  # From the shape's axes to the body's.
    half_extents: Vec3  # m, of a box. Default 0.5 each.
    radius: float  # m, of a sphere, capsule or cylinder. Default 0.5.
    half_height: float  # m: half a cylinder, or half a capsule without its caps. Default 0.5.
    density: float  # kg/m^3. Default 1000.
    flags: int  # KP_SHAPE_SENSOR, KP_SHAPE_EVENTS and KP_SHAPE_TWO_SIDED.
    category: int  # What it is, as bits. Default 1.
    mask: int  # The categories that it meets. Default all.
    group: int  # Default 0: none.
    padding: int  # 0.
    material: int  # Also of triangles whose slot has no other.
    tag: int  # The host's.
    scale: Vec3  # No unit. Along the shape's own axes, before `rotation` and `position`. Default 1 each; none may be 0, and a negative one mirrors. A sphere, a capsule and a cylinder's rim must stay round.
    has_scale: int  # Default 1. With 0, a `scale` of all zeros means no scale.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("position", Vec3),
        ("rotation", Quat),
        ("half_extents", Vec3),
        ("radius", c.c_float),
        ("half_height", c.c_float),
        ("density", c.c_float),
        ("flags", c.c_uint32),
        ("category", c.c_uint32),
        ("mask", c.c_uint32),
        ("group", c.c_int32),
        ("padding", c.c_uint32),
        ("material", Material),
        ("tag", c.c_uint64),
        ("scale", Vec3),
        ("has_scale", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_shape_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class CollisionSetup(_Struct):
    """All that the resolver needs to know of a collider."""

    size: int  # Set by kp_collision_setup_init().
    flags: int  # KP_COLLIDER_ flags. Default KP_COLLIDER_DEFAULTS.
    model: int  # A KP_MODEL_ kind. Default none.
    body_type: int  # A KP_BODY_ type. Default static.
    has_triangles: int  # 1, the default, or 0.
    has_cylinder: int  # 1, the default, or 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("model", c.c_uint32),
        ("body_type", c.c_uint32),
        ("has_triangles", c.c_uint32),
        ("has_cylinder", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_collision_setup_init(self, c.sizeof(self))
        super().__init__(**fields)


class Resolution(_Struct):
    """The resolver's answer."""

    size: int  # Set by kp_resolution_init().
    meets: int  # A KP_MEETS_ value.
    flag: int  # The one KP_COLLIDER_ that decided.
    padding: int  # 0.
    reason: bytes  # Why, as one sentence ended by a zero byte.
    _fields_ = [
        ("size", c.c_uint32),
        ("meets", c.c_uint32),
        ("flag", c.c_uint32),
        ("padding", c.c_uint32),
        ("reason", c.c_char * 128),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_resolution_init(self, c.sizeof(self))
        super().__init__(**fields)


class ColliderDef(_Struct):
    """A collider. Its shapes are made with kp_shape_create(), all on one body."""

    size: int  # Set by kp_collider_def_init().
    flags: int  # KP_COLLIDER_ flags. Default KP_COLLIDER_DEFAULTS.
    triangles: int  # A mesh or height field, or 0. Beside a model, it has no mass.
    cylinder: int  # A cylinder, or 0. It has no mass, and stays upright: its rotation is taken in the world's axes, however the body turns.
    tag: int  # The host's.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("triangles", Shape),
        ("cylinder", Shape),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_collider_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class Contact(_Struct):
    """One point at which a body touches another. Two shapes that lie flat on each other have up to
    four."""

    size: int  # Set by the library.
    load: float  # N along the normal, as a mean over the last step.
    shape: int  # The body's own.
    other_shape: int  # What that touches.
    other_body: int  # The body of that.
    material: int  # Of `shape` there; 0 for the default.
    other_material: int  # Of `other_shape` there.
    point: Position  # m.
    normal: Vec3  # Unit, out of the other body.
    separation: float  # m between the two; negative where they overlap.
    force: Vec3  # N on the body, in world axes: the load and friction.
    sliding_speed: float  # m/s: the size of `sliding_velocity`.
    sliding_velocity: Vec3  # m/s of the body's surface over the other's.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("load", c.c_float),
        ("shape", Shape),
        ("other_shape", Shape),
        ("other_body", Body),
        ("material", Material),
        ("other_material", Material),
        ("point", Position),
        ("normal", Vec3),
        ("separation", c.c_float),
        ("force", Vec3),
        ("sliding_speed", c.c_float),
        ("sliding_velocity", Vec3),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_contact_init(self, c.sizeof(self))
        super().__init__(**fields)


class CuesDef(_Struct):
    """The settings of a vehicle's cues. The defaults are the hotrod's, without pipes."""

    size: int  # Set by kp_cues_def_init().
    spin_count: int  # At least 2: one more than there are fake gears. Default 5.
    gear_spins: c.Array[c.c_float]  # rad/s of the rear wheels at which first gear begins, and each gear ends. They do not fall. Not used with a real gearbox. Default 0, 29, 58, 105, 201.
    shake_rate: float  # The engine's animation rate at a playback ratio of 1. Default 1.
    stop_speed: float  # m/s below which flames are off and fully charged. Default 1.
    burn_time: float  # s that a full charge burns. Default 1.
    recharge_rate: float  # s of charge gained each second off the throttle. Default 0.5.
    squeal_threshold: float  # m/s: the rear tires' sliding speeds, summed. Default 4.
    volume_rate: float  # Change of the squeal's volume per s. Default 500.
    pipe_count: int  # Exhaust pipes.
    pipe_positions: c.Array[Vec3]  # m, in the chassis' frame.
    pipe_rotations: c.Array[Quat]  # To the chassis' axes. A flame leaves along +Z.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("spin_count", c.c_uint32),
        ("gear_spins", c.c_float * 16),
        ("shake_rate", c.c_float),
        ("stop_speed", c.c_float),
        ("burn_time", c.c_float),
        ("recharge_rate", c.c_float),
        ("squeal_threshold", c.c_float),
        ("volume_rate", c.c_float),
        ("pipe_count", c.c_uint32),
        ("pipe_positions", Vec3 * 8),
        ("pipe_rotations", Quat * 8),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_cues_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class CuesState(_Struct):
    """A vehicle's cues after the last step."""

    size: int  # Set by kp_cues_state_init().
    gear: int  # The fake gear, from 1; or the real one, as the driveline has it.
    engine_pitch: float  # From 30 to 130.
    engine_ratio: float  # Its playback ratio.
    engine_volume: float  # From 0 to 255: full, or 64 while the clutch dips.
    engine_gain: float  # Its gain, from 0 to 1.
    shake_rate: float  # Follows the playback ratio; a hundredth of that with no driver.
    flames: int  # 1 while they burn, else 0.
    flame_charge: float  # s of burning that are left.
    squeal_pitch: float  # From 0 to 80. It holds while the squeal fades.
    squeal_ratio: float  # Its playback ratio.
    squeal_volume: float  # From 0 to 254.
    squeal_gain: float  # Its gain, from 0 to 1.
    head_lights: int  # 1 or 0, as kp_vehicle_set_head_lights() left them.
    brake_lights: int  # 1 while the foot brake is on, else 0.
    reverse_light: int  # 1 from when the direction is -1 until it is next 1, else 0.
    pipe_count: int  # How many of `pipes` are filled in.
    padding: int  # 0.
    pipes: c.Array[Pose]  # In the world.
    _fields_ = [
        ("size", c.c_uint32),
        ("gear", c.c_int32),
        ("engine_pitch", c.c_float),
        ("engine_ratio", c.c_float),
        ("engine_volume", c.c_float),
        ("engine_gain", c.c_float),
        ("shake_rate", c.c_float),
        ("flames", c.c_uint32),
        ("flame_charge", c.c_float),
        ("squeal_pitch", c.c_float),
        ("squeal_ratio", c.c_float),
        ("squeal_volume", c.c_float),
        ("squeal_gain", c.c_float),
        ("head_lights", c.c_uint32),
        ("brake_lights", c.c_uint32),
        ("reverse_light", c.c_uint32),
        ("pipe_count", c.c_uint32),
        ("padding", c.c_uint32),
        ("pipes", Pose * 8),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_cues_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class DamageDef(_Struct):
    """A world's settings for parts. A part can override the first five."""

    size: int  # Set by kp_damage_def_init().
    swing_damping: float  # 1/s, per unit of inertia. Default 1.
    swing_spring: float  # 1/s^2, per unit of inertia, toward closed. Default 0.
    stop_bounce: float  # Restitution at either end of travel, from 0 to 1. Default 0.
    bump_response: float  # Extra push, times that of the owner's acceleration. Default 0.
    dented_collision: int  # 1: a loose part is its crumpled hull. Read at its creation.
    arming_share: float  # The share of its limits that a hinge's load stays within. Default 0.5.
    arming_time: float  # s for which it must, before it can tear. Default 0.25.
    slowest_shake: float  # rad/s: slower turning does not count. Default 30 degrees/s.
    settle_time: float  # s of swinging before a part can shake off. Default 2.
    hold_margin: float  # m within which another vehicle crowds a part. Default 0.5.
    look_ahead: float  # s within which it will come that near. Default 0.5.
    loose_lifetime: float  # s until a loose part is hidden. Default 30; 0 is for ever.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("swing_damping", c.c_float),
        ("swing_spring", c.c_float),
        ("stop_bounce", c.c_float),
        ("bump_response", c.c_float),
        ("dented_collision", c.c_uint32),
        ("arming_share", c.c_float),
        ("arming_time", c.c_float),
        ("slowest_shake", c.c_float),
        ("settle_time", c.c_float),
        ("hold_margin", c.c_float),
        ("look_ahead", c.c_float),
        ("loose_lifetime", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_damage_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class DentFieldDef(_Struct):
    """A body's dent field."""

    size: int  # Set by kp_dent_field_def_init().
    max_displacement: float  # m that no point passes. Default 1.2. At 0 nothing dents.
    stiffness: float  # N/m. A dent of depth d takes stiffness d^2 / 2. Default 1e6.
    threshold_speed: float  # m/s of approach below which no contact dents. Default 2.
    radius: float  # m beside an obstacle at which a deep dent fades. Default 0.8.
    padding: int  # 0.
    wheel_bend: float  # rad of toe-out and of negative camber for each m of dent at a wheel. Default 0: none.
    wheel_detach_dent: float  # m of dent at a wheel that takes it off. Default 0: none does.
    _fields_ = [
        ("size", c.c_uint32),
        ("max_displacement", c.c_float),
        ("stiffness", c.c_float),
        ("threshold_speed", c.c_float),
        ("radius", c.c_float),
        ("padding", c.c_uint32),
        ("wheel_bend", c.c_float),
        ("wheel_detach_dent", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_dent_field_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class DentZone(_Struct):
    """A box of a dent field that is stiffer or softer. Where zones overlap, the later one holds."""

    size: int  # Set by kp_dent_zone_init().
    center: Vec3  # m, in the body's frame.
    half_extents: Vec3  # m. Default 0.5 each.
    stiffness: float  # Divides the depth of dents inside it. Default 1.
    max_depth: float  # m that no point inside it passes. Default 1e6: the field's limit.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("center", Vec3),
        ("half_extents", Vec3),
        ("stiffness", c.c_float),
        ("max_depth", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_dent_zone_init(self, c.sizeof(self))
        super().__init__(**fields)


class DamageState(_Struct):
    """An owner now."""

    size: int  # Set by kp_damage_state_init().
    switches: int  # KP_DAMAGE_ switches.
    dent_count: int  # How many the field holds; near ones merge.
    deepest_dent: float  # m.
    part_count: int  # In any state.
    swinging: int  # How many of them swing.
    detached: int  # How many are off, loose or hidden.
    zone_count: int  # Of the dent field.
    _fields_ = [
        ("size", c.c_uint32),
        ("switches", c.c_uint32),
        ("dent_count", c.c_uint32),
        ("deepest_dent", c.c_float),
        ("part_count", c.c_uint32),
        ("swinging", c.c_uint32),
        ("detached", c.c_uint32),
        ("zone_count", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_damage_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class Mount(_Struct):
    """One of several pins that a part can swing on."""

    size: int  # Set by kp_mount_init().
    position: Vec3  # m, in the owner's frame.
    rotation: Quat  # From the pin's axes to the owner's. The part turns about the pin's Z.
    open_angle: float  # rad, from -pi to pi; negative opens the other way. Default 70 degrees.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("position", Vec3),
        ("rotation", Quat),
        ("open_angle", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_mount_init(self, c.sizeof(self))
        super().__init__(**fields)


class PartDef(_Struct):
    """A part's settings."""

    size: int  # Set by kp_part_def_init().
    pin_position: Vec3  # m: its one pin, if it has no mounts. See kp_mount.
    pin_rotation: Quat  # It turns about this frame's Z.
    open_angle: float  # rad, from -pi to pi. Default 70 degrees.
    mass: float  # kg that it takes out of the owner's mass. Default 20.
    swing_dent: float  # m: the peak depth on it that unlatches it. Default 0.08.
    detach_mean_dent: float  # m: the mean depth across it that detaches it. Default 0.2.
    detach_pin_dent: float  # m: the peak near the pivot that detaches it. Default 0.3.
    pin_radius: float  # m that count as near a pin. Default 0.4.
    break_force: float  # N on the hinge, as a mean over 1/60 s. Default 9200; 0 none.
    break_torque: float  # N m, likewise. Default 5200; 0 none.
    shake_off_angle: float  # rad of turning in all that shake it off. Default 0: never.
    overrides: int  # KP_OVERRIDE_ bits: which of the next five count.
    swing_damping: float  # 1/s. See kp_damage_def. Default 1.
    swing_spring: float  # 1/s^2.
    stop_bounce: float  # From 0 to 1.
    bump_response: float  # Times the push of the owner's acceleration.
    dented_collision: int  # 1 or 0.
    padding: int  # 0.
    tag: int  # The host's.
    _fields_ = [
        ("size", c.c_uint32),
        ("pin_position", Vec3),
        ("pin_rotation", Quat),
        ("open_angle", c.c_float),
        ("mass", c.c_float),
        ("swing_dent", c.c_float),
        ("detach_mean_dent", c.c_float),
        ("detach_pin_dent", c.c_float),
        ("pin_radius", c.c_float),
        ("break_force", c.c_float),
        ("break_torque", c.c_float),
        ("shake_off_angle", c.c_float),
        ("overrides", c.c_uint32),
        ("swing_damping", c.c_float),
        ("swing_spring", c.c_float),
        ("stop_bounce", c.c_float),
        ("bump_response", c.c_float),
        ("dented_collision", c.c_uint32),
        ("padding", c.c_uint32),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_part_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class PartState(_Struct):
    """A part now."""

    size: int  # Set by kp_part_state_init().
    state: int  # Attached, swinging or detached.
    flags: int  # KP_PART_BLOCKED and those that follow it.
    switches: int  # The owner's KP_DAMAGE_ switches.
    pin_count: int  # Its mounts, or 1.
    pin: int  # The one in use; 0 while attached.
    angle: float  # rad, with the sign of the open angle; 0 unless it swings.
    turning: float  # rad of shaking since it began to swing.
    peak_dent: float  # m on the part.
    mean_dent: float  # m across it.
    pose: Pose  # Where to draw it: the pose of `body`.
    owner: int  # The body that it is or was on.
    body: int  # The body that it follows: its own, or else the owner.
    joint: int  # Its hinge, or 0.
    tag: int  # The host's.
    _fields_ = [
        ("size", c.c_uint32),
        ("state", c.c_uint32),
        ("flags", c.c_uint32),
        ("switches", c.c_uint32),
        ("pin_count", c.c_uint32),
        ("pin", c.c_uint32),
        ("angle", c.c_float),
        ("turning", c.c_float),
        ("peak_dent", c.c_float),
        ("mean_dent", c.c_float),
        ("pose", Pose),
        ("owner", Body),
        ("body", Body),
        ("joint", Joint),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_part_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class DrawDef(_Struct):
    """What to draw, and from where."""

    size: int  # Set by kp_draw_def_init().
    flags: int  # KP_DRAW_ flags. Default: all but faces, centres and bounds.
    origin: Position  # m. All points are given from here: put it near the camera.
    range: float  # m along each axis from the origin. What lies wholly beyond is left out, and planes end there. Default 100.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("origin", Position),
        ("range", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_draw_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class DrawLine(_Struct):
    """A line. Never grows."""

    points: c.Array[Vec3]  # m from the origin.
    color: int  # 0xRRGGBB.
    kind: int  # The KP_DRAW_ flag that it is drawn for.
    _fields_ = [
        ("points", Vec3 * 2),
        ("color", c.c_uint32),
        ("kind", c.c_uint32),
    ]


class DrawTriangle(_Struct):
    """A triangle. Never grows."""

    points: c.Array[Vec3]  # m from the origin, counter-clockwise seen from outside.
    color: int  # 0xRRGGBB.
    _fields_ = [
        ("points", Vec3 * 3),
        ("color", c.c_uint32),
    ]


class Event(_Struct):
    """One event. Its handles may have gone stale since."""

    size: int  # Set by the library.
    kind: int  # A KP_EVENT_ value.
    a: int  # A handle; the kind says of what.
    b: int  # Another, or 0.
    tag_a: int  # The user tag of `a`.
    tag_b: int  # The user tag of `b`.
    body_a: int  # The body that `a` is or belongs to.
    body_b: int  # The same for `b`.
    point: Position  # m: where it happened.
    normal: Vec3  # Unit, of a contact, from `a` to `b`.
    speed: float  # m/s of approach, before the impact.
    impulse: float  # N s along the normal, over the step.
    detail: int  # As the kind says; otherwise 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("a", c.c_uint64),
        ("b", c.c_uint64),
        ("tag_a", c.c_uint64),
        ("tag_b", c.c_uint64),
        ("body_a", Body),
        ("body_b", Body),
        ("point", Position),
        ("normal", Vec3),
        ("speed", c.c_float),
        ("impulse", c.c_float),
        ("detail", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_event_init(self, c.sizeof(self))
        super().__init__(**fields)


class Grid(_Struct):
    """Where the samples of a height field stand. Sample (i, j) is item `j * columns + i`. It stands
    i column spacings along the grid's x, and j row spacings along its other level axis. Never
    grows."""

    pose: Pose  # Of sample (0, 0) at height 0.
    columns: int  # Samples in each row.
    rows: int  # Samples in each column.
    column_spacing: float  # In the frame's unit of length.
    row_spacing: float  # In the frame's unit of length.
    _fields_ = [
        ("pose", Pose),
        ("columns", c.c_uint32),
        ("rows", c.c_uint32),
        ("column_spacing", c.c_float),
        ("row_spacing", c.c_float),
    ]


class HydroDef(_Struct):
    """A strut whose length follows an input: length = rest * (1 + factor * input)."""

    size: int  # Set by kp_hydro_def_init().
    input: int  # What it follows. Default steering.
    body_a: int  # Of any type.
    body_b: int  # Another.
    vehicle: int  # Default 0: that of body a, or else of b. Once it is gone, all is 0.
    anchor_a: Vec3  # m, in the frame of body a.
    anchor_b: Vec3  # m, in the frame of body b.
    rest: float  # m. Default 0: the length that it has now.
    factor: float  # Change of length at full input, as a share of rest. May be negative.
    max_rate: float  # m/s. Default 0: no limit.
    max_force: float  # N. Default 0: no limit.
    flags: int  # KP_HYDRO_ flags.
    padding: int  # 0.
    tag: int  # The host's.
    _fields_ = [
        ("size", c.c_uint32),
        ("input", c.c_uint32),
        ("body_a", Body),
        ("body_b", Body),
        ("vehicle", Vehicle),
        ("anchor_a", Vec3),
        ("anchor_b", Vec3),
        ("rest", c.c_float),
        ("factor", c.c_float),
        ("max_rate", c.c_float),
        ("max_force", c.c_float),
        ("flags", c.c_uint32),
        ("padding", c.c_uint32),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_hydro_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class JointDef(_Struct):
    """A joint's settings."""

    size: int  # Set by kp_joint_def_init().
    kind: int  # A KP_JOINT_ kind. Default ball.
    body_a: int  # Of any type.
    body_b: int  # Another.
    anchor_a: Vec3  # m, in the frame of body a.
    anchor_b: Vec3  # m, in the frame of body b.
    axis: Vec3  # The direction of the joint's x, in body a's axes. Default (1, 0, 0).
    normal: Vec3  # The direction of its y. Default zero: the nearest to that body's y.
    cone_angle: float  # rad that a ball's x may swing, up to 2.7. Default 0: no cone, or the widest if the ball has a limit, lock, spring or motor.
    cone_restitution: float  # From 0, the default, to 1.
    break_force: float  # N, as a mean over 1/60 s. Default 0: never breaks.
    break_torque: float  # N m about the anchor, likewise.
    flags: int  # KP_JOINT_ flags.
    padding: int  # 0.
    tag: int  # The host's.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("body_a", Body),
        ("body_b", Body),
        ("anchor_a", Vec3),
        ("anchor_b", Vec3),
        ("axis", Vec3),
        ("normal", Vec3),
        ("cone_angle", c.c_float),
        ("cone_restitution", c.c_float),
        ("break_force", c.c_float),
        ("break_torque", c.c_float),
        ("flags", c.c_uint32),
        ("padding", c.c_uint32),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_joint_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class JointAxis(_Struct):
    """One axis of a joint. Its limits, spring, friction and motor all act together.  Units are
    given for a position. For an angle, read rad for m, and N m for N."""

    size: int  # Set by kp_joint_axis_init().
    mode: int  # A KP_AXIS_ value. Default free.
    low: float  # m. An angle's limits lie from -pi to pi; a length's from 0.
    high: float  # m, not below `low`.
    restitution: float  # At either limit, from 0, the default, to 1.
    rest: float  # m, of the spring or the lock. For a length, 0 means as it is now.
    stiffness: float  # N/m.
    damping: float  # N s/m.
    friction: float  # N that it takes to move it.
    motor: int  # A KP_MOTOR_ value.
    target: float  # m/s or m, as the motor says.
    max_force: float  # N of the motor. Default 0: no limit.
    max_speed: float  # m/s of a position motor. Default 0: no limit.
    slow_gap: float  # m from its target within which that speed falls in proportion.
    _fields_ = [
        ("size", c.c_uint32),
        ("mode", c.c_uint32),
        ("low", c.c_float),
        ("high", c.c_float),
        ("restitution", c.c_float),
        ("rest", c.c_float),
        ("stiffness", c.c_float),
        ("damping", c.c_float),
        ("friction", c.c_float),
        ("motor", c.c_uint32),
        ("target", c.c_float),
        ("max_force", c.c_float),
        ("max_speed", c.c_float),
        ("slow_gap", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_joint_axis_init(self, c.sizeof(self))
        super().__init__(**fields)


class JointState(_Struct):
    """A joint after the last step."""

    size: int  # Set by kp_joint_state_init().
    gap: float  # m by which the anchors are out of what the joint allows.
    point: Position  # m: the anchor on body b.
    position: float  # m or rad of its first axis: a hinge's angle, a rope's length.
    speed: float  # m/s or rad/s of that axis.
    offset: Vec3  # m along the joint's x, y and z. A distance joint has its length in x.
    angles: Vec3  # rad about them. Whole turns count under a spring or position motor.
    force: Vec3  # N on body b, in world axes: the mean over the last step.
    torque: Vec3  # N m on body b about `point`, likewise.
    load_force: float  # N: the mean over 1/60 s that `break_force` is judged on.
    load_torque: float  # N m: the same for `break_torque`.
    _fields_ = [
        ("size", c.c_uint32),
        ("gap", c.c_float),
        ("point", Position),
        ("position", c.c_float),
        ("speed", c.c_float),
        ("offset", Vec3),
        ("angles", Vec3),
        ("force", Vec3),
        ("torque", Vec3),
        ("load_force", c.c_float),
        ("load_torque", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_joint_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class WorldDef(_Struct):
    """A world's settings."""

    size: int  # Set by kp_world_def_init().
    flags: int  # KP_WORLD_ flags.
    lanes: int  # A KP_LANES_ value. Read back, it is the set in use.
    gravity: Vec3  # m/s^2. Default (0, -9.81, 0).
    air_density: float  # kg/m^3, for drag and downforce. Default 1.2.
    hit_speed: float  # m/s: the slowest impact that raises KP_EVENT_HIT. Default 1.
    tag: int  # The host's.
    wind: Vec3  # m/s of the air. While it is 0, plain rigid bodies have no drag.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("lanes", c.c_uint32),
        ("gravity", Vec3),
        ("air_density", c.c_float),
        ("hit_speed", c.c_float),
        ("tag", c.c_uint64),
        ("wind", Vec3),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_world_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class WorldCounts(_Struct):
    """What a world holds now."""

    size: int  # Set by kp_world_counts_init().
    bodies: int  # Of every type.
    awake_bodies: int  # Dynamic and awake, or kinematic and moving.
    shapes: int  # Of every body.
    vehicles: int  # Trailers included.
    pairs: int  # Bodies near enough to be checked for contact.
    contacts: int  # Patches of up to four points, touching or nearly.
    padding: int  # 0.
    bytes: int  # Held from the allocator, not counting shared geometry.
    time: float  # s simulated so far.
    _fields_ = [
        ("size", c.c_uint32),
        ("bodies", c.c_uint32),
        ("awake_bodies", c.c_uint32),
        ("shapes", c.c_uint32),
        ("vehicles", c.c_uint32),
        ("pairs", c.c_uint32),
        ("contacts", c.c_uint32),
        ("padding", c.c_uint32),
        ("bytes", c.c_uint64),
        ("time", c.c_double),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_world_counts_init(self, c.sizeof(self))
        super().__init__(**fields)


class StepProfile(_Struct):
    """What the last call of kp_world_step() did, and how long its stages took. A long call is
    several steps, and these are their sums. Times are 0 without kp_world_set_clock(). None of it is
    state."""

    size: int  # Set by kp_step_profile_init().
    substeps: int  # Of rigid bodies.
    contacts: int  # Those that were solved, and so not the sleeping ones.
    islands: int  # Sets of awake bodies that act on each other.
    soft_bodies: float  # s for all the work of soft bodies.
    broad_phase: float  # s to bound the moving bodies and find new pairs.
    narrow_phase: float  # s to find the contacts of the pairs.
    wheel_casts: float  # s for drivers, steering and finding the ground.
    grouping: float  # s to sort bodies, contacts and joints into islands.
    solver: float  # s for the substeps: wheels, joints, contacts and motion.
    damage: float  # s for dents and breaking.
    finish: float  # s for holding fast bodies back, events and sleep.
    _fields_ = [
        ("size", c.c_uint32),
        ("substeps", c.c_uint32),
        ("contacts", c.c_uint32),
        ("islands", c.c_uint32),
        ("soft_bodies", c.c_double),
        ("broad_phase", c.c_double),
        ("narrow_phase", c.c_double),
        ("wheel_casts", c.c_double),
        ("grouping", c.c_double),
        ("solver", c.c_double),
        ("damage", c.c_double),
        ("finish", c.c_double),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_step_profile_init(self, c.sizeof(self))
        super().__init__(**fields)


class Capacity(_Struct):
    """How much a world in one block is sure to hold at once. The defaults suit a car with a
    trailer.  What goes beyond a count takes from `spare_bytes`. When those are gone too, a call
    fails with KP_ERROR_NO_MEMORY, and a step reports KP_ERROR_OVERFLOW."""

    size: int  # Set by kp_capacity_init().
    bodies: int  # With ramps, and wheels that have come off. Default 8.
    shapes: int  # Of every body. Default 16.
    materials: int  # With those of presets and blueprints. Default 4.
    slots: int  # Material slots of all meshes and height fields. Default 0.
    colliders: int  # Default 0.
    tires: int  # Tire models. Default 2.
    vehicles: int  # Trailers included. Default 2.
    wheels: int  # Of all vehicles. Default 8.
    joints: int  # With hitches, hydros and the hinges of ramps. Default 1.
    pairs: int  # As kp_world_counts has them. Default 16.
    contacts: int  # As kp_world_counts has them. Default 12.
    events: int  # Of one step and of the calls before the next. Default 16.
    soft_bodies: int  # Each also counts as a body and a shape. Default 0.
    nodes: int  # Of all soft bodies. Each has room for about two contacts. Default 0.
    beams: int  # Of all soft bodies. Default 0.
    triangles: int  # Of all soft bodies. Default 0.
    fittings: int  # All else that their kp_soft_counts count, summed. Default 0.
    damaged_bodies: int  # Those that have a dent field or parts. Default 0.
    parts: int  # Each brings room for its body, hinge and hull. Default 0.
    spare_bytes: int  # For anything else, up to 2^40. Default 0.
    motors: int  # Electric motors of all vehicles. Default 0.
    characters: int  # Each also counts as a body and a shape. Default 0.
    waters: int  # Likewise. A body with a kp_buoyancy_def counts too. Default 0.
    distant_vehicles: int  # Of the vehicles, at one time. Default 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("bodies", c.c_uint32),
        ("shapes", c.c_uint32),
        ("materials", c.c_uint32),
        ("slots", c.c_uint32),
        ("colliders", c.c_uint32),
        ("tires", c.c_uint32),
        ("vehicles", c.c_uint32),
        ("wheels", c.c_uint32),
        ("joints", c.c_uint32),
        ("pairs", c.c_uint32),
        ("contacts", c.c_uint32),
        ("events", c.c_uint32),
        ("soft_bodies", c.c_uint32),
        ("nodes", c.c_uint32),
        ("beams", c.c_uint32),
        ("triangles", c.c_uint32),
        ("fittings", c.c_uint32),
        ("damaged_bodies", c.c_uint32),
        ("parts", c.c_uint32),
        ("spare_bytes", c.c_uint64),
        ("motors", c.c_uint32),
        ("characters", c.c_uint32),
        ("waters", c.c_uint32),
        ("distant_vehicles", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_capacity_init(self, c.sizeof(self))
        super().__init__(**fields)


class MotorDef(_Struct):
    """A motor with its reduction gear. Its limits hold in both directions, and when it
    regenerates."""

    size: int  # Set by kp_motor_def_init().
    axle: int  # The axle whose differential it drives. Default 0.
    wheel: int  # The wheel that it drives instead. Default -1: none.
    peak_torque: float  # N m at the rotor. Default 300.
    peak_power: float  # W at the rotor. Default 100000.
    limit_speed: float  # rad/s of the rotor, past which it does not drive. Default 1600.
    ratio: float  # The ratio of rotor turns to wheel turns. Default 9.
    efficiency: float  # The share of power that it converts, either way. Default 0.9.
    coast_share: float  # The share of its torque that it brakes with, off the throttle.
    brake_share: float  # The share that it adds to that at full brake pedal.
    _fields_ = [
        ("size", c.c_uint32),
        ("axle", c.c_uint32),
        ("wheel", c.c_int32),
        ("peak_torque", c.c_float),
        ("peak_power", c.c_float),
        ("limit_speed", c.c_float),
        ("ratio", c.c_float),
        ("efficiency", c.c_float),
        ("coast_share", c.c_float),
        ("brake_share", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_motor_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class MotorState(_Struct):
    """A motor after the last step."""

    size: int  # Set by kp_motor_state_init().
    speed: float  # rad/s of the rotor, positive forward.
    torque: float  # N m at the rotor, positive forward.
    power: float  # W that it draws from the battery; negative while it regenerates.
    drawn: float  # J that it has drawn since it was fitted.
    regenerated: float  # J that it has given back since then.
    _fields_ = [
        ("size", c.c_uint32),
        ("speed", c.c_float),
        ("torque", c.c_float),
        ("power", c.c_float),
        ("drawn", c.c_double),
        ("regenerated", c.c_double),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_motor_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class PathDef(_Struct):
    """How points become a path."""

    size: int  # Set by kp_path_def_init().
    closed: int  # 1: the last point leads to the first. 0: vehicles stop at the last.
    corner_cut: float  # m by which a rounded corner may miss its point. Default 3.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("closed", c.c_uint32),
        ("corner_cut", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_path_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class FollowDef(_Struct):
    """How a path is driven."""

    size: int  # Set by kp_follow_def_init().
    speed: float  # m/s wherever the path allows it. Default 10. With 0 the vehicle stops.
    lateral_acceleration: float  # m/s^2 that it slows down to in bends. Default 3.
    acceleration: float  # m/s^2 at which it gains speed, if it can. Default 2.
    deceleration: float  # m/s^2 at which it plans to brake. Default 3.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("speed", c.c_float),
        ("lateral_acceleration", c.c_float),
        ("acceleration", c.c_float),
        ("deceleration", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_follow_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class FollowStatus(_Struct):
    """Where a vehicle is on its path, and the input that it was given."""

    size: int  # Set by kp_follow_status_init().
    arrived: int  # 1 if it stands at the end of an open path, else 0.
    distance: float  # m along the path, from 0 to its length.
    offset: float  # m of the centre of mass to the left of the path.
    wanted_speed: float  # m/s here, after bends, limits and the end of the path.
    throttle: float  # From 0 to 1.
    brake: float  # From 0 to 1.
    steer: float  # From -1, left, to 1.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("arrived", c.c_uint32),
        ("distance", c.c_double),
        ("offset", c.c_float),
        ("wanted_speed", c.c_float),
        ("throttle", c.c_float),
        ("brake", c.c_float),
        ("steer", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_follow_status_init(self, c.sizeof(self))
        super().__init__(**fields)


class QueryFilter(_Struct):
    """What a query can find. Wherever a filter is asked for, null means these defaults. One that no
    shape could match, such as one filled with zeros, is refused."""

    size: int  # Set by kp_query_filter_init().
    flags: int  # KP_QUERY_ flags.
    question: int  # The KP_QUESTION_ that colliders answer. Default KP_QUESTION_USUAL.
    category: int  # As of a shape. Default all.
    mask: int  # As of a shape. Default all.
    group: int  # As of a shape. Default 0.
    ignored: int  # A body to pass, such as the one that is asking; or 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("question", c.c_uint32),
        ("category", c.c_uint32),
        ("mask", c.c_uint32),
        ("group", c.c_int32),
        ("ignored", Body),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_query_filter_init(self, c.sizeof(self))
        super().__init__(**fields)


class Ray(_Struct):
    """A ray. Never grows."""

    origin: Position  # m.
    direction: Vec3  # No unit, and of any length but 0.
    distance: float  # m that it reaches, from 0 to 1e9.
    _fields_ = [
        ("origin", Position),
        ("direction", Vec3),
        ("distance", c.c_float),
    ]


class Volume(_Struct):
    """A convex shape to sweep, or to test for overlap."""

    size: int  # Set by kp_volume_init().
    kind: int  # A box, the default; or a sphere, capsule, cylinder or hull.
    pose: Pose  # Where it starts.
    half_extents: Vec3  # m, of a box. Default 0.5 each.
    radius: float  # m, of a sphere, capsule or cylinder. Default 0.5.
    half_height: float  # m, as of a shape. Default 0.5.
    direction: Vec3  # A sweep's direction, of any length but 0. Default (0, -1, 0).
    distance: float  # m that a sweep goes, from 0 to 1e6. Default 1.
    padding: int  # 0.
    scale: Vec3  # No unit; as of a shape. Default 1 each.
    has_scale: int  # Default 1. With 0, a `scale` of all zeros means no scale.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("pose", Pose),
        ("half_extents", Vec3),
        ("radius", c.c_float),
        ("half_height", c.c_float),
        ("direction", Vec3),
        ("distance", c.c_float),
        ("padding", c.c_uint32),
        ("scale", Vec3),
        ("has_scale", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_volume_init(self, c.sizeof(self))
        super().__init__(**fields)


class Hit(_Struct):
    """What a query found. A hit at distance 0 has a normal against the direction. An overlap has
    the volume's position as its point, and no distance or normal."""

    size: int  # Set by kp_hit_init(), or by the library in an array.
    triangle: int  # Its index in a mesh or height field; otherwise -1.
    shape: int  # 0 if nothing was hit. Then all else is 0 but `triangle`.
    body: int  # The shape's.
    material: int  # Of the triangle, or else of the shape.
    tag: int  # The shape's.
    point: Position  # m, on the shape. Where a line or face touches, its middle.
    normal: Vec3  # Unit, out of the shape.
    distance: float  # m along the ray or sweep.
    vehicle: int  # Of the wheel that was hit, or 0. `shape` is then its chassis'.
    wheel: int  # That wheel's index.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("triangle", c.c_int32),
        ("shape", Shape),
        ("body", Body),
        ("material", Material),
        ("tag", c.c_uint64),
        ("point", Position),
        ("normal", Vec3),
        ("distance", c.c_float),
        ("vehicle", Vehicle),
        ("wheel", c.c_uint32),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_hit_init(self, c.sizeof(self))
        super().__init__(**fields)


class Prop(_Struct):
    """One static body, whose shapes come from a list that all props of a call share."""

    size: int  # Set by kp_prop_init().
    flags: int  # KP_PROP_ flags.
    first_shape: int  # Where its shapes start in the list.
    shape_count: int  # How many of them it has. Default 1.
    pose: Pose  # Of the body's origin.
    tag: int  # The host's, for the body and for each shape whose own tag is 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("first_shape", c.c_uint32),
        ("shape_count", c.c_uint32),
        ("pose", Pose),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_prop_init(self, c.sizeof(self))
        super().__init__(**fields)


class Difference(_Struct):
    """The first place in which two worlds differ."""

    size: int  # Set by kp_difference_init().
    differs: int  # 0 if they are the same; then all the rest is zero.
    handle: int  # The object in the first world, or what it is part of; or 0.
    index: int  # Which of its kind it is; for a part of `handle`, which part.
    element: int  # Which number of the field: for a vector, 0 is x.
    value_a: float  # That number in the first world, in its own unit.
    value_b: float  # That in the second, in the same unit.
    object: bytes  # Its kind, such as "body" or "wheel"; ended by a zero byte.
    field: bytes  # Such as "position" or "motion.spin"; "count" if one has more of the kind.
    _fields_ = [
        ("size", c.c_uint32),
        ("differs", c.c_uint32),
        ("handle", c.c_uint64),
        ("index", c.c_uint32),
        ("element", c.c_uint32),
        ("value_a", c.c_double),
        ("value_b", c.c_double),
        ("object", c.c_char * 24),
        ("field", c.c_char * 64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_difference_init(self, c.sizeof(self))
        super().__init__(**fields)


class SoftModelDef(_Struct):
    """What holds for a whole model."""

    size: int  # Set by kp_soft_model_def_init().
    flags: int  # KP_SOFT_FORWARDS_COMMANDS and KP_SOFT_IMPORTS_COMMANDS.
    forward: Vec3  # A direction in the model's axes. Default (0, 0, 1).
    up: Vec3  # A direction at right angles to that. Default (0, 1, 0).
    node_drag: float  # N s^2/m^2: air drag on each node, by its speed squared. Default 0.
    drag_area: float  # m^2: drag coefficient times frontal area, shared by all nodes.
    skin: float  # m that things are kept from a collision triangle. Default 0.02.
    skin_friction: float  # No unit: that of collision triangles. Default 0.6.
    sliding_grip: float  # The share of friction left when sliding fast. Default 1.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("forward", Vec3),
        ("up", Vec3),
        ("node_drag", c.c_float),
        ("drag_area", c.c_float),
        ("skin", c.c_float),
        ("skin_friction", c.c_float),
        ("sliding_grip", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_soft_model_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class NodeDef(_Struct):
    """A point of mass."""

    size: int  # Set by kp_node_def_init().
    flags: int  # KP_NODE_ flags.
    position: Vec3  # m, in the model's frame.
    mass: float  # kg. Default 50.
    friction: float  # No unit. Default 0.6. A tire node's is times the material's grip.
    lock_group: int  # For hooks that take only one group. Default -1: none.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("position", Vec3),
        ("mass", c.c_float),
        ("friction", c.c_float),
        ("lock_group", c.c_int32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_node_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class BeamDef(_Struct):
    """A spring and damper between two nodes."""

    size: int  # Set by kp_beam_def_init().
    kind: int  # A KP_BEAM_ kind.
    flags: int  # KP_BEAM_INVISIBLE and KP_BEAM_INFLATED.
    node_a: int  # One end.
    node_b: int  # The other.
    rest_length: float  # m. Default 0: the distance between the nodes.
    spring: float  # N/m. Default 9e6.
    damping: float  # N s/m. Default 12000.
    yield_: float  # N past which it changes length for good; 0 is never. Default 4e5.
    strength: float  # N past which it breaks; 0 is never. Default 1e6.
    plasticity: float  # From 0 to 1: the share of elastic strain lost on yielding.
    short_limit: float  # Free compression of a shock, as a share of rest. Default 1.
    long_limit: float  # Free extension of a shock or support, as a share too. Default 4.
    stop_spring: float  # N/m of a shock's stop. Default 9e6.
    stop_damping: float  # N s/m of a shock's stop. Default 12000.
    detach_group: int  # When a beam of group g > 0 breaks, so do all of g and -g.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("flags", c.c_uint32),
        ("node_a", c.c_uint32),
        ("node_b", c.c_uint32),
        ("rest_length", c.c_float),
        ("spring", c.c_float),
        ("damping", c.c_float),
        ("yield_", c.c_float),
        ("strength", c.c_float),
        ("plasticity", c.c_float),
        ("short_limit", c.c_float),
        ("long_limit", c.c_float),
        ("stop_spring", c.c_float),
        ("stop_damping", c.c_float),
        ("detach_group", c.c_int32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_beam_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class SoftTriangleDef(_Struct):
    """A two-sided collision triangle."""

    size: int  # Set by kp_soft_triangle_def_init().
    nodes: c.Array[c.c_uint32]  # Its corners, all different.
    _fields_ = [
        ("size", c.c_uint32),
        ("nodes", c.c_uint32 * 3),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_soft_triangle_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class ShockStroke(_Struct):
    """One direction of a shock curve. Never grows."""

    spring: float  # N/m.
    damping: float  # N s/m.
    spring_gain: float  # Progressive: the share that the spring has gained at full travel.
    damping_gain: float  # That share for the damping.
    slow: float  # Two-speed: multiplies the damping below `split`.
    split: float  # m/s.
    fast: float  # Multiplies it above.
    _fields_ = [
        ("spring", c.c_float),
        ("damping", c.c_float),
        ("spring_gain", c.c_float),
        ("damping_gain", c.c_float),
        ("slow", c.c_float),
        ("split", c.c_float),
        ("fast", c.c_float),
    ]


class ShockDef(_Struct):
    """Replaces the spring and damping of a KP_BEAM_SHOCK with curves."""

    size: int  # Set by kp_shock_def_init().
    kind: int  # A KP_SHOCK_ kind.
    beam: int  # Which beam.
    padding: int  # 0.
    bump: ShockStroke  # While it shortens. By default `slow` and `fast` are 1.
    rebound: ShockStroke  # While it lengthens, with the same defaults.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("beam", c.c_uint32),
        ("padding", c.c_uint32),
        ("bump", ShockStroke),
        ("rebound", ShockStroke),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_shock_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class ActuatorDef(_Struct):
    """Changes the rest length of a beam."""

    size: int  # Set by kp_actuator_def_init().
    kind: int  # A KP_ACTUATOR_ kind.
    flags: int  # KP_ACTUATOR_ flags.
    beam: int  # Which beam. It no longer yields.
    factor: float  # A share of rest, for all but a command. May be negative.
    shorten_rate: float  # m/s of a command, or of an animator at most. Default 0.1.
    lengthen_rate: float  # m/s. Default 0.1.
    shortest: float  # The least length of either, as a share of rest. Default 0.5.
    longest: float  # Its greatest, as a share too. Default 1.5.
    shorten_key: int  # Up to KP_MAX_COMMAND_KEY; 0 is none.
    lengthen_key: int  # The same.
    padding: int  # 0.
    readings: int  # An animator's KP_READS_ flags.
    full_speed: float  # m/s that it reads as 1. 0 means 50.
    full_engine_speed: float  # rad/s that it reads as 1. 0 means 500.
    padding_2: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("flags", c.c_uint32),
        ("beam", c.c_uint32),
        ("factor", c.c_float),
        ("shorten_rate", c.c_float),
        ("lengthen_rate", c.c_float),
        ("shortest", c.c_float),
        ("longest", c.c_float),
        ("shorten_key", c.c_uint32),
        ("lengthen_key", c.c_uint32),
        ("padding", c.c_uint32),
        ("readings", c.c_uint32),
        ("full_speed", c.c_float),
        ("full_engine_speed", c.c_float),
        ("padding_2", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_actuator_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class RotatorDef(_Struct):
    """A turntable: holds a plate of four nodes at an angle to a base of four, about an axis. Beams
    have to keep both on that axis. Each node of the plate is modelled over that of the base."""

    size: int  # Set by kp_rotator_def_init().
    flags: int  # 0 or KP_ACTUATOR_ENGINE_FED.
    axis: c.Array[c.c_uint32]  # It turns forward right-handed, about the way from the first node.
    base: c.Array[c.c_uint32]  # Nodes around the axis.
    plate: c.Array[c.c_uint32]  # Likewise.
    rate: float  # rad/s while a key is held. May be negative. Default 0.1.
    spring: float  # N m/rad. Default 1e7.
    forward_key: int  # Up to KP_MAX_COMMAND_KEY; 0 is none.
    back_key: int  # The same.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("axis", c.c_uint32 * 2),
        ("base", c.c_uint32 * 4),
        ("plate", c.c_uint32 * 4),
        ("rate", c.c_float),
        ("spring", c.c_float),
        ("forward_key", c.c_uint32),
        ("back_key", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_rotator_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class TriggerDef(_Struct):
    """A switch that is worked by the length of a beam."""

    size: int  # Set by kp_trigger_def_init().
    kind: int  # A KP_TRIGGER_ kind.
    flags: int  # KP_TRIGGER_CONTINUOUS and KP_TRIGGER_BLOCKED.
    beam: int  # Which beam; often one without spring. Broken, it works nothing.
    short_limit: float  # Compression, as a share of its modelled rest length. Default 0.1.
    long_limit: float  # Extension, as a share too. Default 0.1.
    short_action: int  # A key, a group or a count, as the kind says. A key of 0 is none.
    long_action: int  # The same.
    hold_time: float  # s before a switch that is held acts again. Default 1.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("flags", c.c_uint32),
        ("beam", c.c_uint32),
        ("short_limit", c.c_float),
        ("long_limit", c.c_float),
        ("short_action", c.c_int32),
        ("long_action", c.c_int32),
        ("hold_time", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_trigger_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class SlideDef(_Struct):
    """Holds a node on a rail: a line through other nodes."""

    size: int  # Set by kp_slide_def_init().
    node: int  # Which slides.
    rail_first: int  # Where its rail begins among the model's rail nodes.
    rail_count: int  # At least 2. Default 2.
    spring: float  # N/m toward the rail's nearest point. Default 9e6.
    strength: float  # N past which it comes off. Default 0: never.
    slack: float  # m that it may stray freely.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("node", c.c_uint32),
        ("rail_first", c.c_uint32),
        ("rail_count", c.c_uint32),
        ("spring", c.c_float),
        ("strength", c.c_float),
        ("slack", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_slide_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class CouplerDef(_Struct):
    """On request, links its node to another and reels that in."""

    size: int  # Set by kp_coupler_def_init().
    kind: int  # A KP_COUPLER_ kind.
    flags: int  # KP_COUPLER_ flags.
    node: int  # Where it pulls.
    root: int  # Of a rope: the node that its reach is measured from.
    group: int  # For working some couplers and not others. Default -1.
    lock_group: int  # A hook takes only nodes of this group. Default -1: any.
    reach: float  # m. Default 0.4.
    rate: float  # m/s of reeling. Default 0.5.
    shortest: float  # m at which reeling ends. Default 0.001.
    max_force: float  # N while reeling. Default 1e7.
    spring: float  # N/m. Default 9e6.
    damping: float  # N s/m. Default 1200.
    strength: float  # N past which it lets go; 0 is never. Default 1e8.
    relock_time: float  # s after letting go before it is automatic again. Default 5.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("flags", c.c_uint32),
        ("node", c.c_uint32),
        ("root", c.c_uint32),
        ("group", c.c_int32),
        ("lock_group", c.c_int32),
        ("reach", c.c_float),
        ("rate", c.c_float),
        ("shortest", c.c_float),
        ("max_force", c.c_float),
        ("spring", c.c_float),
        ("damping", c.c_float),
        ("strength", c.c_float),
        ("relock_time", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_coupler_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class NodeWheelDef(_Struct):
    """A wheel made of nodes and beams, around an axle between two nodes."""

    size: int  # Set by kp_node_wheel_def_init().
    kind: int  # A KP_NODE_WHEEL_ kind.
    rays: int  # From 3 to KP_MAX_WHEEL_RAYS. Default 12.
    node_a: int  # One end of the axle. Read back, it is the right one.
    node_b: int  # The other.
    rigidity_node: int  # Is held on the axle's line, by a beam a ray. Default -1: none.
    arm_node: int  # Takes up to half of the torque's reaction. Default -1: none.
    brake_mode: int  # A KP_BRAKE_ value. Default foot and handbrake.
    drive: int  # A KP_DRIVE_ value.
    radius: float  # m. Default 0.5.
    rim_radius: float  # m, where there is a rim. Default 0.3.
    mass: float  # kg. With a rim, tire and rim have half each. Default 200.
    friction: float  # No unit: that of the tire's nodes. Default 1.
    spring: float  # N/m of spokes and sidewalls. Default 4e5.
    damping: float  # N s/m. Default 3000.
    tread_spring: float  # N/m; an inflated wheel uses `spring`. Default 4e5.
    tread_damping: float  # N s/m. Default 3000.
    rim_spring: float  # N/m. Default 9e5.
    rim_damping: float  # N s/m. Default 200.
    growth: float  # The share that spokes stretch before they stiffen. Default 0.
    yield_: float  # N, as for a beam. Default 4e5.
    strength: float  # N, as for a beam. Default 1e6.
    plasticity: float  # From 0 to 1, as for a beam.
    brake_torque: float  # N m at full pedal. Default 30000.
    handbrake_torque: float  # N m at full handbrake. Default 60000.
    detach_group: int  # When this group breaks, it loses drive and brakes. 0: none.
    first_node: int  # Read back: the first of the nodes that it added.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("rays", c.c_uint32),
        ("node_a", c.c_uint32),
        ("node_b", c.c_uint32),
        ("rigidity_node", c.c_int32),
        ("arm_node", c.c_int32),
        ("brake_mode", c.c_uint32),
        ("drive", c.c_uint32),
        ("radius", c.c_float),
        ("rim_radius", c.c_float),
        ("mass", c.c_float),
        ("friction", c.c_float),
        ("spring", c.c_float),
        ("damping", c.c_float),
        ("tread_spring", c.c_float),
        ("tread_damping", c.c_float),
        ("rim_spring", c.c_float),
        ("rim_damping", c.c_float),
        ("growth", c.c_float),
        ("yield_", c.c_float),
        ("strength", c.c_float),
        ("plasticity", c.c_float),
        ("brake_torque", c.c_float),
        ("handbrake_torque", c.c_float),
        ("detach_group", c.c_int32),
        ("first_node", c.c_uint32),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_node_wheel_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class SoftCounts(_Struct):
    """How much a model holds."""

    size: int  # Set by kp_soft_counts_init().
    nodes: int  # Those of wheels included.
    beams: int  # Those of wheels included.
    triangles: int  # Collision triangles.
    shocks: int  # Shock curves.
    actuators: int  # Hydros, commands, levellers and animators.
    rail_nodes: int  # Of all rails together.
    slides: int  # Slide nodes.
    couplers: int  # Hooks, ropes and ties.
    wheels: int  # Node wheels.
    mass: float  # kg of all nodes.
    padding: int  # 0.
    rotators: int  # Turntables.
    triggers: int  # Of all kinds.
    _fields_ = [
        ("size", c.c_uint32),
        ("nodes", c.c_uint32),
        ("beams", c.c_uint32),
        ("triangles", c.c_uint32),
        ("shocks", c.c_uint32),
        ("actuators", c.c_uint32),
        ("rail_nodes", c.c_uint32),
        ("slides", c.c_uint32),
        ("couplers", c.c_uint32),
        ("wheels", c.c_uint32),
        ("mass", c.c_float),
        ("padding", c.c_uint32),
        ("rotators", c.c_uint32),
        ("triggers", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_soft_counts_init(self, c.sizeof(self))
        super().__init__(**fields)


class SoftbodyDef(_Struct):
    """A soft body's place and settings. Its filter works as a shape's does."""

    size: int  # Set by kp_softbody_def_init().
    flags: int  # KP_SOFTBODY_ flags.
    pose: Pose  # Of the model's origin.
    linear_velocity: Vec3  # m/s, of the centre of mass.
    angular_velocity: Vec3  # rad/s, in world axes.
    category: int  # Default 1.
    mask: int  # Default all.
    group: int  # Default 0: none.
    padding: int  # 0.
    tag: int  # The host's. Its stand-in and vehicle start with it too.
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("pose", Pose),
        ("linear_velocity", Vec3),
        ("angular_velocity", Vec3),
        ("category", c.c_uint32),
        ("mask", c.c_uint32),
        ("group", c.c_int32),
        ("padding", c.c_uint32),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_softbody_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class SoftbodyState(_Struct):
    """A soft body after the last step."""

    size: int  # Set by kp_softbody_state_init().
    awake: int  # 1 or 0.
    body: int  # Its stand-in.
    vehicle: int  # 0 if it has no wheels.
    pose: Pose  # Of the model's origin, as best it fits.
    center: Position  # m: the centre of mass, less pieces that it has left behind.
    linear_velocity: Vec3  # m/s, of the centre of mass.
    mass: float  # kg.
    node_count: int  # How many it has.
    beam_count: int  # Broken or not.
    broken_beams: int  # Since it was created or repaired.
    coupler_count: int  # Holding or not.
    substep: float  # s: the longest that it takes, as its stiffness allows.
    pressure: float  # Of its inflated wheels, from 0 to 100.
    _fields_ = [
        ("size", c.c_uint32),
        ("awake", c.c_uint32),
        ("body", Body),
        ("vehicle", Vehicle),
        ("pose", Pose),
        ("center", Position),
        ("linear_velocity", Vec3),
        ("mass", c.c_float),
        ("node_count", c.c_uint32),
        ("beam_count", c.c_uint32),
        ("broken_beams", c.c_uint32),
        ("coupler_count", c.c_uint32),
        ("substep", c.c_float),
        ("pressure", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_softbody_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class BeamState(_Struct):
    """A beam after the last step."""

    size: int  # Set by the library.
    broken: int  # 1 or 0.
    length: float  # m.
    rest_length: float  # m, as yielding and actuators have left it.
    tension: float  # N; negative in compression.
    stress: float  # The size of that as a share of its strength; 0 if it cannot break.
    _fields_ = [
        ("size", c.c_uint32),
        ("broken", c.c_uint32),
        ("length", c.c_float),
        ("rest_length", c.c_float),
        ("tension", c.c_float),
        ("stress", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_beam_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class CouplerState(_Struct):
    """A hook, rope or tie after the last step."""

    size: int  # Set by kp_coupler_state_init().
    node: int  # Which node of `held`.
    held: int  # What it holds, or 0.
    length: float  # m that it has reeled in to.
    force: float  # N of tension.
    _fields_ = [
        ("size", c.c_uint32),
        ("node", c.c_uint32),
        ("held", Softbody),
        ("length", c.c_float),
        ("force", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_coupler_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class DriverDef(_Struct):
    """How input is shaped. The defaults pass it on as it is."""

    size: int  # Set by kp_driver_def_init().
    one_axis: int  # 1: throttle against the motion brakes until the vehicle has stopped, and then drives.
    stop_speed: float  # m/s below which the vehicle counts as stopped. Default 1.
    steer_rate: float  # Full steering per s, away from the middle. Default 0: at once.
    return_rate: float  # The same per s towards the middle. Default 0: as `steer_rate`.
    throttle_rate: float  # Full throttle per s, when pressed. Default 0: at once.
    curve: int  # A KP_STEERING_ value. Default flat.
    curve_count: int  # Points that replace that curve. Default 0: none.
    curve_speeds: c.Array[c.c_float]  # m/s. They may repeat but not fall. The curve is linear between them and flat outside.
    curve_shares: c.Array[c.c_float]  # Of the steering, from 0 to 1.
    steering_torque: float  # The most N m that the hands put on a fork; see suspension.h. Without a `max_lean`, the steering gives its share of this. Default 0: hands off.
    max_lean: float  # rad that a rider leans the centre of mass at full steering. Default 0: nobody balances.
    max_wheelie: float  # rad of pitch at which the rider has shut the throttle. 0: never.
    foot_force: float  # The most N with which the rider's foot props it up at walking pace.
    _fields_ = [
        ("size", c.c_uint32),
        ("one_axis", c.c_uint32),
        ("stop_speed", c.c_float),
        ("steer_rate", c.c_float),
        ("return_rate", c.c_float),
        ("throttle_rate", c.c_float),
        ("curve", c.c_uint32),
        ("curve_count", c.c_uint32),
        ("curve_speeds", c.c_float * 16),
        ("curve_shares", c.c_float * 16),
        ("steering_torque", c.c_float),
        ("max_lean", c.c_float),
        ("max_wheelie", c.c_float),
        ("foot_force", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_driver_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class DriverState(_Struct):
    """What the driver did in the last step."""

    size: int  # Set by kp_driver_state_init().
    direction: int  # 1 when asking for forward and not rolling back, -1 likewise in reverse, otherwise 0.
    throttle: float  # From -1 to 1, after the one-axis mode and smoothing.
    brake: float  # From 0 to 1, after the one-axis mode.
    handbrake: float  # From 0 to 1.
    steering: float  # From -1, left, to 1, after smoothing and the curve.
    stability: float  # The most that stability control adds to a brake, as a share of the pedal.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("direction", c.c_int32),
        ("throttle", c.c_float),
        ("brake", c.c_float),
        ("handbrake", c.c_float),
        ("steering", c.c_float),
        ("stability", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_driver_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class SuspensionDef(_Struct):
    """One wheel's geometry, compliance and curves.  A slope and its table add up, and both add to
    the wheel's own place, toe and camber. Tables are smooth between their points, and curves are
    straight. Both go on straight past their ends."""

    size: int  # Set by kp_suspension_def_init().
    solid_axle: int  # 1: it and the wheel's `partner`, which has it too, are the ends of one beam. Toe, camber and the sideways path then go by half the difference of their travels; the rest by the mean.
    design_compression: float  # m at which the travel is 0. 0: where it rests when it is set.
    roll_center_height: float  # m over the ground. The patch moves out by this / half track.
    toe_gain: float  # rad per m of travel: bump steer, positive toward toe-in.
    camber_gain: float  # rad per m of travel. Negative leans the top in.
    caster_gain: float  # rad per m of travel that the hub carrier turns backward.
    patch_ahead_gain: float  # m forward per m of travel. In front, positive is anti-dive.
    spring_track: float  # m between a solid axle's springs. 0: they are at the wheels.
    caster: float  # rad that the steering axis leans back, seen from the side.
    kingpin_inclination: float  # rad that it leans in, seen from the front.
    scrub_radius: float  # m that the patch is outside where it meets the ground.
    trail: float  # m that the patch is behind there.
    steering_ratio: float  # Steering wheel to front wheels; no unit. 0: not linked.
    toe_by_side_force: float  # rad per N inward on this tire. Negative steers away from it.
    toe_by_brake_force: float  # rad per N backward on this tire.
    toe_by_aligning_torque: float  # rad per N m toward toe-in. Positive gives way to it.
    camber_by_side_force: float  # rad per N inward. Positive gives way to it.
    camber_by_brake_force: float  # rad per N backward.
    camber_by_aligning_torque: float  # rad per N m toward toe-in.
    fork_inertia: float  # kg m^2 of all that steers, wheel included, about a line through its own centre of mass along the steering axis. Above 0 the wheel is on a *fork*: it turns freely about that axis, as far as its `max_steer`. The rake is `caster`. Default 0: the steering sets its angle.
    fork_mass: float  # kg of the chassis' mass that steers with the fork.
    fork_offset: float  # m that its centre is ahead of the steering axis.
    fork_damping: float  # N m for each rad/s: the steering damper.
    travel_count: int  # Points of the six tables: 0, or at least 2.
    spring_count: int  # Of a curve in place of the wheel's `preload` and `spring`, or 0.
    bump_stop_count: int  # Of a curve in place of the usual bump stop, or 0.
    damper_count: int  # Of two curves in place of the wheel's dampings, or 0.
    travels: c.Array[c.c_float]  # m, rising.
    toes: c.Array[c.c_float]  # rad more toe-in.
    cambers: c.Array[c.c_float]  # rad more camber.
    casters: c.Array[c.c_float]  # rad more caster.
    patch_out: c.Array[c.c_float]  # m that the patch has moved out.
    patch_ahead: c.Array[c.c_float]  # m forward, on a locked wheel.
    spring_compressions: c.Array[c.c_float]  # m, rising.
    spring_forces: c.Array[c.c_float]  # N at the wheel, never falling.
    bump_stop_compressions: c.Array[c.c_float]  # m, rising from where it touches.
    bump_stop_forces: c.Array[c.c_float]  # N from 0, never falling.
    damper_speeds: c.Array[c.c_float]  # m/s of the wheel, rising from 0.
    bump_forces: c.Array[c.c_float]  # N from 0, never falling.
    rebound_forces: c.Array[c.c_float]  # N from 0, never falling.
    _fields_ = [
        ("size", c.c_uint32),
        ("solid_axle", c.c_uint32),
        ("design_compression", c.c_float),
        ("roll_center_height", c.c_float),
        ("toe_gain", c.c_float),
        ("camber_gain", c.c_float),
        ("caster_gain", c.c_float),
        ("patch_ahead_gain", c.c_float),
        ("spring_track", c.c_float),
        ("caster", c.c_float),
        ("kingpin_inclination", c.c_float),
        ("scrub_radius", c.c_float),
        ("trail", c.c_float),
        ("steering_ratio", c.c_float),
        ("toe_by_side_force", c.c_float),
        ("toe_by_brake_force", c.c_float),
        ("toe_by_aligning_torque", c.c_float),
        ("camber_by_side_force", c.c_float),
        ("camber_by_brake_force", c.c_float),
        ("camber_by_aligning_torque", c.c_float),
        ("fork_inertia", c.c_float),
        ("fork_mass", c.c_float),
        ("fork_offset", c.c_float),
        ("fork_damping", c.c_float),
        ("travel_count", c.c_uint32),
        ("spring_count", c.c_uint32),
        ("bump_stop_count", c.c_uint32),
        ("damper_count", c.c_uint32),
        ("travels", c.c_float * 16),
        ("toes", c.c_float * 16),
        ("cambers", c.c_float * 16),
        ("casters", c.c_float * 16),
        ("patch_out", c.c_float * 16),
        ("patch_ahead", c.c_float * 16),
        ("spring_compressions", c.c_float * 16),
        ("spring_forces", c.c_float * 16),
        ("bump_stop_compressions", c.c_float * 16),
        ("bump_stop_forces", c.c_float * 16),
        ("damper_speeds", c.c_float * 16),
        ("bump_forces", c.c_float * 16),
        ("rebound_forces", c.c_float * 16),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_suspension_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class HardPoints(_Struct):
    """The joints of one wheel's linkage, left or right, in its design position. Their axes are x
    forward, y left and z up, from any origin."""

    size: int  # Set by kp_hard_points_init().
    kind: int  # A KP_LINKAGE_ value. Default double wishbone.
    design_compression: float  # m from full extension up to this position, above 0: often the `compression` at rest.
    hub: Vec3  # m: the middle of the wheel.
    lower_front: Vec3  # m: the lower arm's front pivot on the chassis.
    lower_rear: Vec3  # m: its rear pivot.
    lower_ball: Vec3  # m: its joint on the hub carrier.
    upper_front: Vec3  # m: the upper arm's front pivot. Not for a strut.
    upper_rear: Vec3  # m: its rear pivot.
    upper_ball: Vec3  # m: its joint on the hub carrier.
    strut_top: Vec3  # m: a strut's mount on the chassis. Not for a double wishbone.
    strut_bottom: Vec3  # m: a point of the strut's axis on the hub carrier.
    tie_inner: Vec3  # m: the tie rod's joint on the rack or the chassis.
    tie_outer: Vec3  # m: its joint on the hub carrier.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("design_compression", c.c_float),
        ("hub", Vec3),
        ("lower_front", Vec3),
        ("lower_rear", Vec3),
        ("lower_ball", Vec3),
        ("upper_front", Vec3),
        ("upper_rear", Vec3),
        ("upper_ball", Vec3),
        ("strut_top", Vec3),
        ("strut_bottom", Vec3),
        ("tie_inner", Vec3),
        ("tie_outer", Vec3),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_hard_points_init(self, c.sizeof(self))
        super().__init__(**fields)


class SuspensionState(_Struct):
    """A wheel's alignment after the last step, relative to the chassis, and its steering torque."""

    size: int  # Set by kp_suspension_state_init().
    travel: float  # m up from the design position; without a suspension, the compression.
    toe: float  # rad, positive in: the wheel's own, and that of travel and compliance.
    camber: float  # rad, positive out: the same, and that of steering.
    caster: float  # rad.
    kingpin_torque: float  # N m of the ground about the steering axis, positive to the right.
    parking_torque: float  # N m: the part of that from twisting the patch on the ground.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("travel", c.c_float),
        ("toe", c.c_float),
        ("camber", c.c_float),
        ("caster", c.c_float),
        ("kingpin_torque", c.c_float),
        ("parking_torque", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_suspension_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class WheelRoad(_Struct):
    """The road under one wheel, as a plane."""

    size: int  # Set by kp_wheel_road_init().
    grip: float  # Times the tire's friction. Default 1.
    point: Position  # m: any point of it. It moves on with the plane.
    normal: Vec3  # A direction out of the road. Default (0, 1, 0).
    velocity: Vec3  # m/s of its surface, as of a shaker's pad or a belt.
    rolling_resistance: float  # A share of the load, added to the tire's.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("grip", c.c_float),
        ("point", Position),
        ("normal", Vec3),
        ("velocity", Vec3),
        ("rolling_resistance", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_wheel_road_init(self, c.sizeof(self))
        super().__init__(**fields)


class WheelForces(_Struct):
    """The host's tire, as forces at given slips and their slopes there. Axes and signs are those of
    kp_wheel_state. The slopes let a step follow the slips, and so keep long steps stable."""

    size: int  # Set by kp_wheel_forces_init().
    force_x: float  # N forward.
    force_y: float  # N to the left.
    aligning_torque: float  # N m about the road's normal.
    slip_ratio: float  # No unit: the slip at which those hold.
    slip_angle: float  # rad: the same, up to 1.57 either way.
    slip_stiffness: float  # N by which `force_x` grows for each unit of slip ratio.
    cornering_stiffness: float  # N by which `force_y` falls for each unit of the angle's tangent.
    _fields_ = [
        ("size", c.c_uint32),
        ("force_x", c.c_float),
        ("force_y", c.c_float),
        ("aligning_torque", c.c_float),
        ("slip_ratio", c.c_float),
        ("slip_angle", c.c_float),
        ("slip_stiffness", c.c_float),
        ("cornering_stiffness", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_wheel_forces_init(self, c.sizeof(self))
        super().__init__(**fields)


class InertialReading(_Struct):
    """What an accelerometer and a gyro read. The axes are the vehicle's: x forward, y left, z
    up."""

    size: int  # Set by kp_inertial_reading_init().
    specific_force: Vec3  # m/s^2: acceleration less gravity, as a mean over the last step.
    angular_velocity: Vec3  # rad/s.
    angular_acceleration: Vec3  # rad/s^2, as a mean over the last step.
    _fields_ = [
        ("size", c.c_uint32),
        ("specific_force", Vec3),
        ("angular_velocity", Vec3),
        ("angular_acceleration", Vec3),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_inertial_reading_init(self, c.sizeof(self))
        super().__init__(**fields)


class TireDef(_Struct):
    """A tire model: Pacejka's Magic Formula, with the usual names of its coefficients and any
    scaling factors multiplied in. 'By load' means by (load - nominal) / nominal, and 'by pressure'
    likewise. Inputs are held within the limits from `min_pressure` to `max_camber`, of which 0
    means none.  A coefficient has no unit, and applies to angles in rad. The defaults are the tire
    of the default short form.  Unless `rbx1`, `rcx1`, `rby1` and `rcy1` are all given, combined
    slip follows the friction ellipse: each force is its pure curve at the size of the whole slip,
    times its share of it."""

    size: int  # Set by kp_tire_def_init().
    side: int  # KP_TIRE_LEFT or KP_TIRE_RIGHT.
    tag: int  # The host's.
    nominal_load: float  # N.
    radius: float  # m, unloaded: scales the trail. A wheel has its own radius.
    width: float  # m. For the host; a wheel has its own.
    vertical_stiffness: float  # N/m, for wheels that give no `tire_rate`; or 0.
    relaxation_x: float  # m rolled, at nominal load, for 63% of a change of force. 0: rigid.
    relaxation_y: float  # m: the same, sideways.
    rolling_resistance: float  # As a share of the load, at rest.
    pcx1: float  # Longitudinal shape factor.
    pdx1: float  # Peak friction.
    pdx2: float  # Peak friction by load.
    pdx3: float  # Peak friction by camber squared.
    pex1: float  # Curvature.
    pex2: float  # Curvature by load.
    pex3: float  # Curvature by load squared.
    pex4: float  # Curvature by the sign of the slip.
    pkx1: float  # Slip stiffness over load.
    pkx2: float  # Slip stiffness by load.
    pkx3: float  # Exponent of slip stiffness by load.
    phx1: float  # Shift of the slip.
    phx2: float  # Shift of the slip by load.
    pvx1: float  # Shift of the force, over load.
    pvx2: float  # Shift of the force by load.
    rbx1: float  # Slope of the loss of Fx with side slip.
    rbx2: float  # That slope by slip ratio.
    rcx1: float  # Shape of that loss.
    rex1: float  # Its curvature.
    rex2: float  # Its curvature by load.
    rhx1: float  # Its shift.
    pcy1: float  # Lateral shape factor.
    pdy1: float  # Peak friction.
    pdy2: float  # Peak friction by load.
    pdy3: float  # Peak friction by camber squared.
    pey1: float  # Curvature.
    pey2: float  # Curvature by load.
    pey3: float  # Curvature by the sign of the slip.
    pey4: float  # The same, by camber.
    pky1: float  # Largest cornering stiffness over nominal load. Negative: force opposes slip.
    pky2: float  # The load at which it is reached, over nominal load.
    pky3: float  # Cornering stiffness by camber.
    phy1: float  # Shift of the slip.
    phy2: float  # Shift of the slip by load.
    phy3: float  # Shift of the slip by camber.
    pvy1: float  # Shift of the force, over load.
    pvy2: float  # Shift of the force by load.
    pvy3: float  # Shift of the force by camber.
    pvy4: float  # Shift of the force by camber and load.
    rby1: float  # Slope of the loss of Fy with slip ratio.
    rby2: float  # That slope by side slip.
    rby3: float  # Shift of that side slip.
    rcy1: float  # Shape of that loss.
    rey1: float  # Its curvature.
    rey2: float  # Its curvature by load.
    rhy1: float  # Its shift.
    rhy2: float  # Its shift by load.
    rvy1: float  # Side force caused by slip ratio.
    rvy2: float  # That force by load.
    rvy3: float  # That force by camber.
    rvy4: float  # That force by side slip.
    rvy5: float  # Its shape.
    rvy6: float  # Its slope.
    qbz1: float  # Slope of the pneumatic trail.
    qbz2: float  # That slope by load.
    qbz3: float  # That slope by load squared.
    qcz1: float  # Shape of the trail.
    qdz1: float  # Peak trail, over the radius.
    qdz2: float  # Peak trail by load.
    qez1: float  # Curvature of the trail.
    qez2: float  # That curvature by load.
    formula: int  # KP_TIRE_PAC2002 or KP_TIRE_MF6.
    vertical_damping: float  # N s/m, for wheels that give no `tire_damping`; or 0.
    reference_speed: float  # m/s that `qsy3` and `qsy4` measure speed by. 0: 16.7.
    inflation: float  # The pressure at a wheel's `pressure` of 1, over the nominal. 0: 1.
    min_pressure: float  # As a share of the nominal. 0: a half, or `inflation` if less.
    max_pressure: float  # As a share of the nominal. 0: 1.5, or `inflation` if more.
    min_load: float  # N. Below it, forces are in proportion to the load.
    max_load: float  # N. More load gives no more force.
    min_slip_ratio: float  # A ratio, not positive.
    max_slip_ratio: float  # A ratio, not negative.
    min_slip_angle: float  # rad, not positive.
    max_slip_angle: float  # rad, not negative.
    min_camber: float  # rad, not positive.
    max_camber: float  # rad, not negative.
    pfz1: float  # Vertical stiffness by pressure.
    qsy8: float  # Exponent of rolling resistance by pressure.
    ppx1: float  # Slip stiffness by pressure.
    ppx2: float  # Slip stiffness by pressure squared.
    ppx3: float  # Longitudinal friction by pressure.
    ppx4: float  # That friction by pressure squared.
    ppy1: float  # Largest cornering stiffness by pressure.
    ppy2: float  # The load at which it is reached, by pressure.
    ppy3: float  # Lateral friction by pressure.
    ppy4: float  # That friction by pressure squared.
    ppy5: float  # MF6: camber stiffness by pressure.
    ppz1: float  # Loss of trail by pressure.
    ppz2: float  # Torque from camber, by pressure.
    rbx3: float  # Adds to `rbx1`, by camber squared.
    rby4: float  # Adds to `rby1`, by camber squared.
    pey5: float  # Lateral curvature by camber squared.
    pky4: float  # Shape of cornering stiffness against load. 0: 2.
    pky5: float  # Adds to `pky2`, by camber squared.
    pky6: float  # MF6: camber stiffness over load. Negative: thrust follows the lean.
    pky7: float  # MF6: camber stiffness by load.
    qbz4: float  # Slope of the trail by camber.
    qbz5: float  # Slope of the trail by the size of camber.
    qbz9: float  # Slope of the residual torque.
    qbz10: float  # That slope by the slope of the side force.
    qdz3: float  # Peak trail by camber.
    qdz4: float  # Peak trail by camber squared.
    qdz6: float  # Peak residual torque, over load and radius.
    qdz7: float  # That peak by load.
    qdz8: float  # That peak by camber.
    qdz9: float  # That peak by camber and load.
    qdz10: float  # That peak by camber times its size.
    qdz11: float  # The same, by load.
    qez3: float  # Curvature of the trail by load squared.
    qez4: float  # That curvature by the sign of the slip.
    qez5: float  # The same, by camber.
    qhz1: float  # Shift of the trail's slip.
    qhz2: float  # That shift by load.
    qhz3: float  # That shift by camber.
    qhz4: float  # That shift by camber and load.
    ssz1: float  # Arm of Fx about z, over the radius.
    ssz2: float  # That arm by Fy over the nominal load.
    ssz3: float  # That arm by camber.
    ssz4: float  # That arm by camber and load.
    qsy2: float  # Adds to `rolling_resistance`, by Fx over the nominal load.
    qsy3: float  # The same by speed.
    qsy4: float  # The same by speed to the fourth power.
    qsy5: float  # The same by camber squared.
    qsy6: float  # The same by camber squared, times load over the nominal.
    rolling_exponent: float  # Their sum is multiplied by load over the nominal, to this power.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("side", c.c_uint32),
        ("tag", c.c_uint64),
        ("nominal_load", c.c_float),
        ("radius", c.c_float),
        ("width", c.c_float),
        ("vertical_stiffness", c.c_float),
        ("relaxation_x", c.c_float),
        ("relaxation_y", c.c_float),
        ("rolling_resistance", c.c_float),
        ("pcx1", c.c_float),
        ("pdx1", c.c_float),
        ("pdx2", c.c_float),
        ("pdx3", c.c_float),
        ("pex1", c.c_float),
        ("pex2", c.c_float),
        ("pex3", c.c_float),
        ("pex4", c.c_float),
        ("pkx1", c.c_float),
        ("pkx2", c.c_float),
        ("pkx3", c.c_float),
        ("phx1", c.c_float),
        ("phx2", c.c_float),
        ("pvx1", c.c_float),
        ("pvx2", c.c_float),
        ("rbx1", c.c_float),
        ("rbx2", c.c_float),
        ("rcx1", c.c_float),
        ("rex1", c.c_float),
        ("rex2", c.c_float),
        ("rhx1", c.c_float),
        ("pcy1", c.c_float),
        ("pdy1", c.c_float),
        ("pdy2", c.c_float),
        ("pdy3", c.c_float),
        ("pey1", c.c_float),
        ("pey2", c.c_float),
        ("pey3", c.c_float),
        ("pey4", c.c_float),
        ("pky1", c.c_float),
        ("pky2", c.c_float),
        ("pky3", c.c_float),
        ("phy1", c.c_float),
        ("phy2", c.c_float),
        ("phy3", c.c_float),
        ("pvy1", c.c_float),
        ("pvy2", c.c_float),
        ("pvy3", c.c_float),
        ("pvy4", c.c_float),
        ("rby1", c.c_float),
        ("rby2", c.c_float),
        ("rby3", c.c_float),
        ("rcy1", c.c_float),
        ("rey1", c.c_float),
        ("rey2", c.c_float),
        ("rhy1", c.c_float),
        ("rhy2", c.c_float),
        ("rvy1", c.c_float),
        ("rvy2", c.c_float),
        ("rvy3", c.c_float),
        ("rvy4", c.c_float),
        ("rvy5", c.c_float),
        ("rvy6", c.c_float),
        ("qbz1", c.c_float),
        ("qbz2", c.c_float),
        ("qbz3", c.c_float),
        ("qcz1", c.c_float),
        ("qdz1", c.c_float),
        ("qdz2", c.c_float),
        ("qez1", c.c_float),
        ("qez2", c.c_float),
        ("formula", c.c_uint32),
        ("vertical_damping", c.c_float),
        ("reference_speed", c.c_float),
        ("inflation", c.c_float),
        ("min_pressure", c.c_float),
        ("max_pressure", c.c_float),
        ("min_load", c.c_float),
        ("max_load", c.c_float),
        ("min_slip_ratio", c.c_float),
        ("max_slip_ratio", c.c_float),
        ("min_slip_angle", c.c_float),
        ("max_slip_angle", c.c_float),
        ("min_camber", c.c_float),
        ("max_camber", c.c_float),
        ("pfz1", c.c_float),
        ("qsy8", c.c_float),
        ("ppx1", c.c_float),
        ("ppx2", c.c_float),
        ("ppx3", c.c_float),
        ("ppx4", c.c_float),
        ("ppy1", c.c_float),
        ("ppy2", c.c_float),
        ("ppy3", c.c_float),
        ("ppy4", c.c_float),
        ("ppy5", c.c_float),
        ("ppz1", c.c_float),
        ("ppz2", c.c_float),
        ("rbx3", c.c_float),
        ("rby4", c.c_float),
        ("pey5", c.c_float),
        ("pky4", c.c_float),
        ("pky5", c.c_float),
        ("pky6", c.c_float),
        ("pky7", c.c_float),
        ("qbz4", c.c_float),
        ("qbz5", c.c_float),
        ("qbz9", c.c_float),
        ("qbz10", c.c_float),
        ("qdz3", c.c_float),
        ("qdz4", c.c_float),
        ("qdz6", c.c_float),
        ("qdz7", c.c_float),
        ("qdz8", c.c_float),
        ("qdz9", c.c_float),
        ("qdz10", c.c_float),
        ("qdz11", c.c_float),
        ("qez3", c.c_float),
        ("qez4", c.c_float),
        ("qez5", c.c_float),
        ("qhz1", c.c_float),
        ("qhz2", c.c_float),
        ("qhz3", c.c_float),
        ("qhz4", c.c_float),
        ("ssz1", c.c_float),
        ("ssz2", c.c_float),
        ("ssz3", c.c_float),
        ("ssz4", c.c_float),
        ("qsy2", c.c_float),
        ("qsy3", c.c_float),
        ("qsy4", c.c_float),
        ("qsy5", c.c_float),
        ("qsy6", c.c_float),
        ("rolling_exponent", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_tire_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class TireShortForm(_Struct):
    """A tire for people who have no tire data."""

    size: int  # Set by kp_tire_short_form_init().
    peak_grip: float  # Friction at the peak; no unit. Default 1.
    stiffness: float  # Force per load, per unit of slip or radian. Default 20.
    sliding_share: float  # Locked grip as a share of the peak, 0.3 to 1. Default 0.8.
    nominal_load: float  # N that it usually carries. Default 4000.
    radius: float  # m. Default 0.3.
    _fields_ = [
        ("size", c.c_uint32),
        ("peak_grip", c.c_float),
        ("stiffness", c.c_float),
        ("sliding_share", c.c_float),
        ("nominal_load", c.c_float),
        ("radius", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_tire_short_form_init(self, c.sizeof(self))
        super().__init__(**fields)


class TireSample(_Struct):
    """A point on a tire's steady curves. Axes: x forward, y left, z up."""

    size: int  # Set by kp_tire_sample_init().
    load: float  # In: N.
    slip_ratio: float  # In: a ratio, positive when driving and -1 when locked.
    slip_angle: float  # In: rad, positive when the tire moves to its left.
    camber: float  # In: rad about x, so positive when the top leans right.
    force_x: float  # Out: N on the tire.
    force_y: float  # Out: N on the tire.
    aligning_torque: float  # Out: N m about z.
    pressure: float  # In: times its own, as on a wheel. 0: 1.
    speed: float  # In: m/s. It changes only the rolling resistance.
    rolling_resistance: float  # Out: as a share of the load.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("load", c.c_float),
        ("slip_ratio", c.c_float),
        ("slip_angle", c.c_float),
        ("camber", c.c_float),
        ("force_x", c.c_float),
        ("force_y", c.c_float),
        ("aligning_torque", c.c_float),
        ("pressure", c.c_float),
        ("speed", c.c_float),
        ("rolling_resistance", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_tire_sample_init(self, c.sizeof(self))
        super().__init__(**fields)


class TracksDef(_Struct):
    """A vehicle's two tracks, and the differential that may steer them."""

    size: int  # Set by kp_tracks_def_init().
    left_count: int  # Entries of `left_wheels`; at least 1.
    left_wheels: c.Array[c.c_uint32]  # The wheels that the left belt passes under, in any order.
    right_count: int  # Entries of `right_wheels`; at least 1.
    right_wheels: c.Array[c.c_uint32]  # The same for the right belt.
    stiffness: float  # N/m of a belt against what presses in between two wheels. Default 0, and at most: the `tire_rate` of the softer of them.
    steer_speed: float  # m/s by which the steering differential makes the left belt faster than the right, at full steering to the right.
    steer_force: float  # N that it can add to one belt and take from the other. Default 0: there is none.
    _fields_ = [
        ("size", c.c_uint32),
        ("left_count", c.c_uint32),
        ("left_wheels", c.c_uint32 * 16),
        ("right_count", c.c_uint32),
        ("right_wheels", c.c_uint32 * 16),
        ("stiffness", c.c_float),
        ("steer_speed", c.c_float),
        ("steer_force", c.c_float),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_tracks_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class HitchDef(_Struct):
    """A hitch between two vehicles. Its angles are 0 when the two are in line."""

    size: int  # Set by kp_hitch_def_init().
    kind: int  # A KP_HITCH_ kind. Default ball.
    tower: int  # The one in front. It may be a trailer itself.
    trailer: int  # The one behind.
    tower_anchor: Vec3  # m, in the frame of the tower's chassis.
    trailer_anchor: Vec3  # m, in the frame of the trailer's.
    yaw_limit: float  # rad to either side, up to pi. Default 0: none.
    break_force: float  # N, as a mean over 1/60 s. Default 0: never breaks.
    break_torque: float  # N m, likewise.
    flags: int  # KP_HITCH_ flags.
    tag: int  # The host's.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("tower", Vehicle),
        ("trailer", Vehicle),
        ("tower_anchor", Vec3),
        ("trailer_anchor", Vec3),
        ("yaw_limit", c.c_float),
        ("break_force", c.c_float),
        ("break_torque", c.c_float),
        ("flags", c.c_uint32),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_hitch_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class TowingDef(_Struct):
    """A vehicle's fittings for towing and being towed. Points are in the chassis' frame.  Each ramp
    is a body of its own on a controlled hinge, and is destroyed with the vehicle."""

    size: int  # Set by kp_towing_def_init().
    kind: int  # The KP_HITCH_ kind that it is towed by. Default ball.
    hitch: Vec3  # m: where it tows from.
    coupler: Vec3  # m: where it is towed by.
    ramp_count: int  # Up to KP_MAX_RAMPS, at the back. Default 0.
    ramp_hinge: Vec3  # m: the middle of the edge from which their top faces lead.
    ramp_spacing: float  # m between their middles. Default 1.6.
    ramp_length: float  # m. Default 2.
    ramp_width: float  # m. Default 0.6.
    ramp_mass: float  # kg each. Default 30.
    ramp_up_angle: float  # rad above level. Default 1.4.
    ramp_down_angle: float  # rad above level; the ground may stop them sooner. Default -0.4.
    ramp_speed: float  # rad/s. Default 0.288.
    ramp_slow_gap: float  # rad within which they slow in proportion. Default 0.0575.
    ramp_torque: float  # N m that each hinge gives at most. Default 600.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("hitch", Vec3),
        ("coupler", Vec3),
        ("ramp_count", c.c_uint32),
        ("ramp_hinge", Vec3),
        ("ramp_spacing", c.c_float),
        ("ramp_length", c.c_float),
        ("ramp_width", c.c_float),
        ("ramp_mass", c.c_float),
        ("ramp_up_angle", c.c_float),
        ("ramp_down_angle", c.c_float),
        ("ramp_speed", c.c_float),
        ("ramp_slow_gap", c.c_float),
        ("ramp_torque", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_towing_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class TowingState(_Struct):
    """A vehicle as a part of a rig."""

    size: int  # Set by kp_towing_state_init().
    ramps_down: int  # 1 if its ramps are down or on their way there, else 0.
    leader: int  # Of its rig. Alone, that is itself.
    tower: int  # The next vehicle on the way to the leader, or 0.
    towed: int  # The vehicle on the newest hitch behind it, or 0.
    hitch: int  # The first joint on that way, or 0.
    lever: int  # The sensor of its chassis, which marks the ramps' lever; or 0.
    ramps: c.Array[Body]  # 0 where it has none.
    ramp_angles: c.Array[c.c_float]  # rad above level.
    hitch_angle: float  # rad by which the tower points to the left of it.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("ramps_down", c.c_uint32),
        ("leader", Vehicle),
        ("tower", Vehicle),
        ("towed", Vehicle),
        ("hitch", Joint),
        ("lever", Shape),
        ("ramps", Body * 2),
        ("ramp_angles", c.c_float * 2),
        ("hitch_angle", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_towing_state_init(self, c.sizeof(self))
        super().__init__(**fields)


class TruckWarning(_Struct):
    """Something in a file that was skipped or mended."""

    size: int  # Set by the library.
    line: int  # From 1.
    message: bytes  # One sentence in ASCII, ended by a zero byte.
    _fields_ = [
        ("size", c.c_uint32),
        ("line", c.c_uint32),
        ("message", c.c_char * 184),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_truck_warning_init(self, c.sizeof(self))
        super().__init__(**fields)


class TruckInfo(_Struct):
    """What a file holds, beside its model."""

    size: int  # Set by kp_truck_info_init().
    drives: int  # 1 if it has an engine and driven wheels, else 0.
    warning_count: int  # How many are listed.
    unlisted_warnings: int  # How many more there were.
    variant_count: int  # How many configurations it names.
    axle_count: int  # Those of its `axles` block that are in use.
    transfer_ratios: c.Array[c.c_float]  # Each ratio of its transfer case, up to the first 0, for kp_vehicle_set_transfer_ratio().
    title: bytes  # In UTF-8, ended by a zero byte.
    _fields_ = [
        ("size", c.c_uint32),
        ("drives", c.c_uint32),
        ("warning_count", c.c_uint32),
        ("unlisted_warnings", c.c_uint32),
        ("variant_count", c.c_uint32),
        ("axle_count", c.c_uint32),
        ("transfer_ratios", c.c_float * 8),
        ("title", c.c_char * 128),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_truck_info_init(self, c.sizeof(self))
        super().__init__(**fields)


class WaterDef(_Struct):
    """A box of water. The face that points most nearly against gravity is its surface. A shape is
    in it if its middle is within the sides and above the bottom. Of several, the highest counts."""

    size: int  # Set by kp_water_def_init().
    density: float  # kg/m^3. Default 1000.
    pose: Pose  # Of the middle of the box.
    half_extents: Vec3  # m. Default (50, 5, 50).
    flow: Vec3  # m/s, in world axes.
    drag: float  # Multiplies all drag and damping in it. Default 1.
    padding: int  # 0.
    tag: int  # The host's, for its body and its shape.
    _fields_ = [
        ("size", c.c_uint32),
        ("density", c.c_float),
        ("pose", Pose),
        ("half_extents", Vec3),
        ("flow", Vec3),
        ("drag", c.c_float),
        ("padding", c.c_uint32),
        ("tag", c.c_uint64),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_water_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class BuoyancyDef(_Struct):
    """How one body, rigid or soft, behaves in water."""

    size: int  # Set by kp_buoyancy_def_init().
    density: float  # kg/m^3: its mass over the volume that it displaces when it is all under. Default 0: that of its shapes; but a vehicle floods, and so has at least 2000, and a character has 880.
    drag: float  # Multiplies its drag and damping in water. Default 1.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("density", c.c_float),
        ("drag", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_buoyancy_def_init(self, c.sizeof(self))
        super().__init__(**fields)


class WaterSample(_Struct):
    """The water at a point."""

    size: int  # Set by kp_water_sample_init().
    depth: float  # m of the point under the surface.
    water: int  # 0 if the point is dry. Then all else is 0.
    normal: Vec3  # Unit, of the surface.
    flow: Vec3  # m/s.
    _fields_ = [
        ("size", c.c_uint32),
        ("depth", c.c_float),
        ("water", Body),
        ("normal", Vec3),
        ("flow", Vec3),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_water_sample_init(self, c.sizeof(self))
        super().__init__(**fields)


class Immersion(_Struct):
    """How much of a body is under water."""

    size: int  # Set by kp_immersion_init().
    share: float  # Of its volume, from 0 to 1.
    water: int  # One that it is in, or 0. Then all else is 0.
    center: Position  # m: the centre of buoyancy.
    displaced: float  # kg of water.
    padding: int  # 0.
    _fields_ = [
        ("size", c.c_uint32),
        ("share", c.c_float),
        ("water", Body),
        ("center", Position),
        ("displaced", c.c_float),
        ("padding", c.c_uint32),
    ]

    def __init__(self, **fields: t.Any) -> None:
        _library.kp_immersion_init(self, c.sizeof(self))
        super().__init__(**fields)


if t.TYPE_CHECKING:
    class Allocator:
        """An allocator. With a null `block` it returns `size` bytes aligned to 8, or null if it
        cannot. Otherwise it frees `block`, which has `size` bytes. Where one is asked for, null
        means malloc and free."""
        def __init__(self, function: t.Callable[..., object] = ...) -> None: ...
        def __call__(self, *arguments: object) -> t.Any: ...
else:
    Allocator = c.CFUNCTYPE(c.c_void_p, c.c_void_p, c.c_void_p, c.c_uint64)


if t.TYPE_CHECKING:
    class Task:
        """One share of a stage of the step."""
        def __init__(self, function: t.Callable[..., object] = ...) -> None: ...
        def __call__(self, *arguments: object) -> t.Any: ...
else:
    Task = c.CFUNCTYPE(None, c.c_void_p, c.c_uint32)


if t.TYPE_CHECKING:
    class ParallelFor:
        """The host's threads. It calls `task(task_context, i)` once for each `i` below `count`, in
        any order and on any threads, and returns when all are done. Tasks need not run at the same
        time: one may spin for another that is running, but gives up within a fraction of a
        millisecond. A step makes many such calls, microseconds apart, so it pays to keep the
        threads spinning between them, and to give each `i` the same thread every time."""
        def __init__(self, function: t.Callable[..., object] = ...) -> None: ...
        def __call__(self, *arguments: object) -> t.Any: ...
else:
    ParallelFor = c.CFUNCTYPE(None, c.c_void_p, Task, c.c_void_p, c.c_uint32)


if t.TYPE_CHECKING:
    class Clock:
        """The host's clock: seconds since any fixed moment. It may not call into the world."""
        def __init__(self, function: t.Callable[..., object] = ...) -> None: ...
        def __call__(self, *arguments: object) -> t.Any: ...
else:
    Clock = c.CFUNCTYPE(c.c_double, c.c_void_p)


_declare("kp_version", c.c_uint32)
def version() -> int:
    """The KP_VERSION of the library. It runs any program built with that version or an earlier
    one."""
    return t.cast("int", _library.kp_version())


_declare("kp_simulation_version", c.c_uint32)
def simulation_version() -> int:
    """Builds with equal simulation versions give equal bits for equal calls."""
    return t.cast("int", _library.kp_simulation_version())


_declare("kp_quat_from_axis_angle", Result, c.POINTER(Vec3), c.c_float, c.POINTER(Quat), c.POINTER(Error))
def quat_from_axis_angle(axis: Vec3 | c.Array[Vec3] | None, angle: float, out: Quat | c.Array[Quat] | None) -> None:
    """A turn by `angle` rad about `axis`, counter-clockwise seen from its tip. Unlike the C
    library's sine, it gives the same bits on every machine."""
    _try(_library.kp_quat_from_axis_angle, axis, angle, out)


_declare("kp_quat_from_directions", Result, c.POINTER(Vec3), c.POINTER(Vec3), c.POINTER(Quat), c.POINTER(Error))
def quat_from_directions(forward: Vec3 | c.Array[Vec3] | None, up: Vec3 | c.Array[Vec3] | None, out: Quat | c.Array[Quat] | None) -> None:
    """The rotation that faces a preset along `forward`, with its roof as near to `up` as that
    allows: it turns +Z to the first, and +Y toward the second. A null `up` is +Y. They may have any
    length, but may not be parallel."""
    _try(_library.kp_quat_from_directions, forward, up, out)


_declare("kp_quat_multiply", None, c.POINTER(Quat), c.POINTER(Quat), c.POINTER(Quat))
def quat_multiply(second: Quat | c.Array[Quat] | None, first: Quat | c.Array[Quat] | None, out: Quat | c.Array[Quat] | None) -> None:
    """The rotation `second` applied after `first`. Does nothing if a pointer is null."""
    _library.kp_quat_multiply(second, first, out)


_declare("kp_quat_rotate", None, c.POINTER(Quat), c.POINTER(Vec3), c.POINTER(Vec3))
def quat_rotate(rotation: Quat | c.Array[Quat] | None, vector: Vec3 | c.Array[Vec3] | None, out: Vec3 | c.Array[Vec3] | None) -> None:
    """Turns a vector. Does nothing if a pointer is null."""
    _library.kp_quat_rotate(rotation, vector, out)


_declare("kp_pose_to_world", None, c.POINTER(Pose), c.POINTER(Vec3), c.POINTER(Position))
def pose_to_world(pose: Pose | c.Array[Pose] | None, local: Vec3 | c.Array[Vec3] | None, out: Position | c.Array[Position] | None) -> None:
    """Takes a point from a pose's frame to the world. Does nothing if a pointer is null."""
    _library.kp_pose_to_world(pose, local, out)


_declare("kp_pose_to_local", None, c.POINTER(Pose), c.POINTER(Position), c.POINTER(Vec3))
def pose_to_local(pose: Pose | c.Array[Pose] | None, point: Position | c.Array[Position] | None, out: Vec3 | c.Array[Vec3] | None) -> None:
    """Takes a point from the world to a pose's frame. Does nothing if a pointer is null."""
    _library.kp_pose_to_local(pose, point, out)


_declare("kp_pose_interpolate", None, c.POINTER(Pose), c.POINTER(Pose), c.c_float, c.POINTER(Pose))
def pose_interpolate(a: Pose | c.Array[Pose] | None, b: Pose | c.Array[Pose] | None, share: float, out: Pose | c.Array[Pose] | None) -> None:
    """The pose that is `share` of the way from `a` to `b`, turning the shorter way round. Does
    nothing if a pointer is null."""
    _library.kp_pose_interpolate(a, b, share, out)


_declare("kp_sin", c.c_double, c.c_double)
def sin(angle: float) -> float:
    """The sine, with the same bits on every machine; 0 unless |angle| is at most 1e9."""
    return t.cast("float", _library.kp_sin(angle))


_declare("kp_cos", c.c_double, c.c_double)
def cos(angle: float) -> float:
    """The cosine, with the same bits on every machine; 1 unless |angle| is at most 1e9."""
    return t.cast("float", _library.kp_cos(angle))


_declare("kp_atan2", c.c_double, c.c_double, c.c_double)
def atan2(y: float, x: float) -> float:
    """The angle of the point (x, y), from -pi to pi, with the same bits on every machine."""
    return t.cast("float", _library.kp_atan2(y, x))


_declare("kp_wheel_def_init", None, c.POINTER(WheelDef), c.c_uint32)
def wheel_def_init(def_: WheelDef | c.Array[WheelDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_wheel_def_init(def_, size)


_declare("kp_vehicle_def_init", None, c.POINTER(VehicleDef), c.c_uint32)
def vehicle_def_init(def_: VehicleDef | c.Array[VehicleDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_vehicle_def_init(def_, size)


_declare("kp_vehicle_input_init", None, c.POINTER(VehicleInput), c.c_uint32)
def vehicle_input_init(input: VehicleInput | c.Array[VehicleInput] | None, size: int) -> None:
    """Fills in neutral input."""
    _library.kp_vehicle_input_init(input, size)


_declare("kp_wheel_control_init", None, c.POINTER(WheelControl), c.c_uint32)
def wheel_control_init(control: WheelControl | c.Array[WheelControl] | None, size: int) -> None:
    """Fills in zero."""
    _library.kp_wheel_control_init(control, size)


_declare("kp_wheel_state_init", None, c.POINTER(WheelState), c.c_uint32)
def wheel_state_init(state: WheelState | c.Array[WheelState] | None, size: int) -> None:
    """Readies the struct for kp_wheel_get_state()."""
    _library.kp_wheel_state_init(state, size)


_declare("kp_vehicle_state_init", None, c.POINTER(VehicleState), c.c_uint32)
def vehicle_state_init(state: VehicleState | c.Array[VehicleState] | None, size: int) -> None:
    """Readies the struct for kp_vehicle_get_state()."""
    _library.kp_vehicle_state_init(state, size)


_declare("kp_vehicle_create", Result, World, Body, c.POINTER(VehicleDef), c.POINTER(WheelDef), c.c_uint32, c.c_uint32, c.POINTER(Vehicle), c.POINTER(Error))
def vehicle_create(world: World | None, chassis: int | Body, def_: VehicleDef | c.Array[VehicleDef] | None, wheels: WheelDef | c.Array[WheelDef] | None, count: int, stride: int, out: Vehicle | c.Array[Vehicle] | None) -> None:
    """Puts wheels on a body that has none. `wheels` has `count` items, `stride` bytes apart. They
    act while the body is dynamic."""
    _need("wheels", wheels, _whole(count) * _whole(stride))
    _try(_library.kp_vehicle_create, world, chassis, def_, wheels, count, stride, out)


_declare("kp_vehicle_destroy", Result, World, Vehicle, c.POINTER(Error))
def vehicle_destroy(world: World | None, vehicle: int | Vehicle) -> None:
    """Takes the wheels off. The chassis stays; destroy that instead to be rid of both."""
    _try(_library.kp_vehicle_destroy, world, vehicle)


_declare("kp_body_get_vehicle", Result, World, Body, c.POINTER(Vehicle), c.POINTER(Error))
def body_get_vehicle(world: World | None, body: int | Body, out: Vehicle | c.Array[Vehicle] | None) -> None:
    """Finds the vehicle whose chassis a body is, or 0."""
    _try(_library.kp_body_get_vehicle, world, body, out)


_declare("kp_vehicle_get_def", Result, World, Vehicle, c.POINTER(VehicleDef), c.POINTER(Error))
def vehicle_get_def(world: World | None, vehicle: int | Vehicle, out: VehicleDef | c.Array[VehicleDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_vehicle_get_def, world, vehicle, out)


_declare("kp_vehicle_set_def", Result, World, Vehicle, c.POINTER(VehicleDef), c.POINTER(Error))
def vehicle_set_def(world: World | None, vehicle: int | Vehicle, def_: VehicleDef | c.Array[VehicleDef] | None) -> None:
    """Changes the settings, also while driving."""
    _try(_library.kp_vehicle_set_def, world, vehicle, def_)


_declare("kp_wheel_get_def", Result, World, Vehicle, c.c_uint32, c.POINTER(WheelDef), c.POINTER(Error))
def wheel_get_def(world: World | None, vehicle: int | Vehicle, wheel: int, out: WheelDef | c.Array[WheelDef] | None) -> None:
    """Reads one wheel's settings."""
    _try(_library.kp_wheel_get_def, world, vehicle, wheel, out)


_declare("kp_wheel_set_def", Result, World, Vehicle, c.c_uint32, c.POINTER(WheelDef), c.POINTER(Error))
def wheel_set_def(world: World | None, vehicle: int | Vehicle, wheel: int, def_: WheelDef | c.Array[WheelDef] | None) -> None:
    """Changes one wheel's settings, also while driving."""
    _try(_library.kp_wheel_set_def, world, vehicle, wheel, def_)


_declare("kp_vehicle_set_input", Result, World, Vehicle, c.POINTER(VehicleInput), c.POINTER(Error))
def vehicle_set_input(world: World | None, vehicle: int | Vehicle, input: VehicleInput | c.Array[VehicleInput] | None) -> None:
    """Sets the driver's input. A change wakes the vehicle."""
    _try(_library.kp_vehicle_set_input, world, vehicle, input)


_declare("kp_vehicles_set_inputs", Result, World, c.POINTER(Vehicle), c.c_uint32, c.POINTER(VehicleInput), c.c_uint32, c.POINTER(Error))
def vehicles_set_inputs(world: World | None, vehicles: Vehicle | c.Array[Vehicle] | None, count: int, inputs: VehicleInput | c.Array[VehicleInput] | None, stride: int) -> None:
    """Sets the input of `count` vehicles from `inputs`, whose items are `stride` bytes apart."""
    _need("vehicles", vehicles, _whole(count) * c.sizeof(Vehicle))
    _need("inputs", inputs, _whole(count) * _whole(stride))
    _try(_library.kp_vehicles_set_inputs, world, vehicles, count, inputs, stride)


_declare("kp_wheel_set_control", Result, World, Vehicle, c.c_uint32, c.POINTER(WheelControl), c.POINTER(Error))
def wheel_set_control(world: World | None, vehicle: int | Vehicle, wheel: int, control: WheelControl | c.Array[WheelControl] | None) -> None:
    """Sets one wheel's torques and angle. A change wakes the vehicle."""
    _try(_library.kp_wheel_set_control, world, vehicle, wheel, control)


_declare("kp_vehicles_set_controls", Result, World, c.POINTER(Vehicle), c.c_uint32, c.POINTER(WheelControl), c.c_uint32, c.c_uint32, c.POINTER(Error))
def vehicles_set_controls(world: World | None, vehicles: Vehicle | c.Array[Vehicle] | None, count: int, controls: WheelControl | c.Array[WheelControl] | None, control_count: int, stride: int) -> None:
    """Sets the controls of all wheels of `count` vehicles, in order. `controls` has `control_count`
    items, `stride` bytes apart: one for each wheel."""
    _need("vehicles", vehicles, _whole(count) * c.sizeof(Vehicle))
    _need("controls", controls, _whole(control_count) * _whole(stride))
    _try(_library.kp_vehicles_set_controls, world, vehicles, count, controls, control_count, stride)


_declare("kp_vehicle_set_speed", Result, World, Vehicle, c.c_float, c.POINTER(Error))
def vehicle_set_speed(world: World | None, vehicle: int | Vehicle, speed: float) -> None:
    """Sets the chassis moving forward at `speed` m/s, without turning, and its wheels rolling. The
    rest of its rig, such as a trailer, gets that speed too."""
    _try(_library.kp_vehicle_set_speed, world, vehicle, speed)


_declare("kp_vehicle_teleport", Result, World, Vehicle, c.POINTER(Pose), c.POINTER(Error))
def vehicle_teleport(world: World | None, vehicle: int | Vehicle, pose: Pose | c.Array[Pose] | None) -> None:
    """Puts a vehicle's chassis at `pose`, and with it its parts, its whole rig (see trailer.h) and
    whatever rides on that. Their velocities turn with them. Fails if the rig is joined to a body
    that is not dynamic."""
    _try(_library.kp_vehicle_teleport, world, vehicle, pose)


_declare("kp_vehicle_set_upright", Result, World, Vehicle, c.POINTER(Error))
def vehicle_set_upright(world: World | None, vehicle: int | Vehicle) -> None:
    """Stands a vehicle on its wheels, at rest, square to the ground that it lies on and facing the
    way it faced. In the air, it is levelled against gravity. Its parts and trailers come with it,
    and it fails as kp_vehicle_teleport() does."""
    _try(_library.kp_vehicle_set_upright, world, vehicle)


_declare("kp_wheel_set_spin", Result, World, Vehicle, c.c_uint32, c.c_float, c.POINTER(Error))
def wheel_set_spin(world: World | None, vehicle: int | Vehicle, wheel: int, spin: float) -> None:
    """Sets one wheel's spin, in rad/s."""
    _try(_library.kp_wheel_set_spin, world, vehicle, wheel, spin)


_declare("kp_vehicle_get_state", Result, World, Vehicle, c.POINTER(VehicleState), c.POINTER(Error))
def vehicle_get_state(world: World | None, vehicle: int | Vehicle, out: VehicleState | c.Array[VehicleState] | None) -> None:
    """Reads the vehicle."""
    _try(_library.kp_vehicle_get_state, world, vehicle, out)


_declare("kp_wheel_get_state", Result, World, Vehicle, c.c_uint32, c.POINTER(WheelState), c.POINTER(Error))
def wheel_get_state(world: World | None, vehicle: int | Vehicle, wheel: int, out: WheelState | c.Array[WheelState] | None) -> None:
    """Reads one wheel."""
    _try(_library.kp_wheel_get_state, world, vehicle, wheel, out)


_declare("kp_vehicles_get_wheel_states", Result, World, c.POINTER(Vehicle), c.c_uint32, c.POINTER(WheelState), c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def vehicles_get_wheel_states(world: World | None, vehicles: Vehicle | c.Array[Vehicle] | None, count: int, out: WheelState | c.Array[WheelState] | None, capacity: int, stride: int, wheel_count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists all wheels of `count` vehicles, in order."""
    _need("vehicles", vehicles, _whole(count) * c.sizeof(Vehicle))
    _need("out", out, _whole(capacity) * _whole(stride))
    _try(_library.kp_vehicles_get_wheel_states, world, vehicles, count, out, capacity, stride, wheel_count)


_declare("kp_vehicle_interpolate_wheels", Result, World, Vehicle, c.c_float, c.POINTER(Pose), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def vehicle_interpolate_wheels(world: World | None, vehicle: int | Vehicle, share: float, out: Pose | c.Array[Pose] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the poses of a vehicle's wheels for drawing, as kp_bodies_interpolate_poses() does.
    They follow the chassis, with their spin and compression at that time and their present
    steering."""
    _need("out", out, _whole(capacity) * c.sizeof(Pose))
    _try(_library.kp_vehicle_interpolate_wheels, world, vehicle, share, out, capacity, count)


_declare("kp_wheel_release", Result, World, Vehicle, c.c_uint32, c.POINTER(Body), c.POINTER(Error))
def wheel_release(world: World | None, vehicle: int | Vehicle, wheel: int, out: Body | c.Array[Body] | None) -> None:
    """Lets a wheel come off, as a new body with one cylinder that keeps the wheel's velocity and
    spin. It takes the wheel's unsprung mass from the chassis."""
    _try(_library.kp_wheel_release, world, vehicle, wheel, out)


_declare("kp_wheel_attach", Result, World, Vehicle, c.c_uint32, c.POINTER(Error))
def wheel_attach(world: World | None, vehicle: int | Vehicle, wheel: int) -> None:
    """Puts a released wheel back on, rolling with the chassis, which gets back the mass that it
    lost. The body that the wheel became stays until the host destroys it."""
    _try(_library.kp_wheel_attach, world, vehicle, wheel)


_declare("kp_vehicle_get_input", Result, World, Vehicle, c.POINTER(VehicleInput), c.POINTER(Error))
def vehicle_get_input(world: World | None, vehicle: int | Vehicle, out: VehicleInput | c.Array[VehicleInput] | None) -> None:
    """Reads the driver's input as it was last set, clamped to its range."""
    _try(_library.kp_vehicle_get_input, world, vehicle, out)


_declare("kp_wheel_get_control", Result, World, Vehicle, c.c_uint32, c.POINTER(WheelControl), c.POINTER(Error))
def wheel_get_control(world: World | None, vehicle: int | Vehicle, wheel: int, out: WheelControl | c.Array[WheelControl] | None) -> None:
    """Reads one wheel's torques and angle as they were last set."""
    _try(_library.kp_wheel_get_control, world, vehicle, wheel, out)


_declare("kp_world_get_vehicles", Result, World, c.POINTER(Vehicle), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_get_vehicles(world: World | None, out: Vehicle | c.Array[Vehicle] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists all vehicles, by their index. Trailers, and those of soft bodies, are among them."""
    _need("out", out, _whole(capacity) * c.sizeof(Vehicle))
    _try(_library.kp_world_get_vehicles, world, out, capacity, count)


_declare("kp_arcade_def_init", None, c.POINTER(ArcadeDef), c.c_uint32)
def arcade_def_init(def_: ArcadeDef | c.Array[ArcadeDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_arcade_def_init(def_, size)


_declare("kp_arcade_create", Result, World, Body, c.POINTER(VehicleDef), c.POINTER(ArcadeDef), c.POINTER(Vehicle), c.POINTER(Error))
def arcade_create(world: World | None, chassis: int | Body, vehicle_def: VehicleDef | c.Array[VehicleDef] | None, def_: ArcadeDef | c.Array[ArcadeDef] | None, out: Vehicle | c.Array[Vehicle] | None) -> None:
    """Makes an arcade chassis of a body that is not yet a vehicle. It takes the calls of any
    vehicle but those for wheels and drivelines, and steers by the arcade curve. Of `vehicle_def`,
    the axes, the drag and the tag count."""
    _try(_library.kp_arcade_create, world, chassis, vehicle_def, def_, out)


_declare("kp_arcade_get_def", Result, World, Vehicle, c.POINTER(ArcadeDef), c.POINTER(Error))
def arcade_get_def(world: World | None, vehicle: int | Vehicle, out: ArcadeDef | c.Array[ArcadeDef] | None) -> None:
    """Reads the forces. Like the call below, it fails with KP_ERROR_INVALID on a wheeled
    vehicle."""
    _try(_library.kp_arcade_get_def, world, vehicle, out)


_declare("kp_arcade_set_def", Result, World, Vehicle, c.POINTER(ArcadeDef), c.POINTER(Error))
def arcade_set_def(world: World | None, vehicle: int | Vehicle, def_: ArcadeDef | c.Array[ArcadeDef] | None) -> None:
    """Changes the forces, also while driving."""
    _try(_library.kp_arcade_set_def, world, vehicle, def_)


_declare("kp_driveline_def_init", None, c.POINTER(DrivelineDef), c.c_uint32)
def driveline_def_init(def_: DrivelineDef | c.Array[DrivelineDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_driveline_def_init(def_, size)


_declare("kp_axle_def_init", None, c.POINTER(AxleDef), c.c_uint32)
def axle_def_init(def_: AxleDef | c.Array[AxleDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_axle_def_init(def_, size)


_declare("kp_driveline_state_init", None, c.POINTER(DrivelineState), c.c_uint32)
def driveline_state_init(state: DrivelineState | c.Array[DrivelineState] | None, size: int) -> None:
    """Readies the struct for kp_vehicle_get_driveline_state()."""
    _library.kp_driveline_state_init(state, size)


_declare("kp_vehicle_set_driveline", Result, World, Vehicle, c.POINTER(DrivelineDef), c.POINTER(AxleDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def vehicle_set_driveline(world: World | None, vehicle: int | Vehicle, def_: DrivelineDef | c.Array[DrivelineDef] | None, axles: AxleDef | c.Array[AxleDef] | None, axle_count: int, stride: int) -> None:
    """Gives a vehicle a driveline, or changes the one it has, also while driving. A null `def`
    takes it out. `axles` has `axle_count` items, `stride` bytes apart. With no axles, the wheels
    that are marked as driven share the torque equally; with any, only wheels on axles are driven.
    To keep the axles that it has, read them with kp_vehicle_get_axle() and pass them again. Its
    motors stay, so their axles must; they go when the driveline is taken out."""
    _need("axles", axles, _whole(axle_count) * _whole(stride))
    _try(_library.kp_vehicle_set_driveline, world, vehicle, def_, axles, axle_count, stride)


_declare("kp_vehicle_get_driveline", Result, World, Vehicle, c.POINTER(DrivelineDef), c.POINTER(Error))
def vehicle_get_driveline(world: World | None, vehicle: int | Vehicle, out: DrivelineDef | c.Array[DrivelineDef] | None) -> None:
    """Reads the source's settings. Like the calls below, it fails with KP_ERROR_INVALID if the
    vehicle has no driveline."""
    _try(_library.kp_vehicle_get_driveline, world, vehicle, out)


_declare("kp_vehicle_get_driveline_state", Result, World, Vehicle, c.POINTER(DrivelineState), c.POINTER(Error))
def vehicle_get_driveline_state(world: World | None, vehicle: int | Vehicle, out: DrivelineState | c.Array[DrivelineState] | None) -> None:
    """Reads the gear, the engine and the torque."""
    _try(_library.kp_vehicle_get_driveline_state, world, vehicle, out)


_declare("kp_vehicle_get_axle", Result, World, Vehicle, c.c_uint32, c.POINTER(AxleDef), c.POINTER(Error))
def vehicle_get_axle(world: World | None, vehicle: int | Vehicle, axle: int, out: AxleDef | c.Array[AxleDef] | None) -> None:
    """Reads one axle, with the kinds that are selected now."""
    _try(_library.kp_vehicle_get_axle, world, vehicle, axle, out)


_declare("kp_vehicle_set_axle", Result, World, Vehicle, c.c_uint32, c.POINTER(AxleDef), c.POINTER(Error))
def vehicle_set_axle(world: World | None, vehicle: int | Vehicle, axle: int, def_: AxleDef | c.Array[AxleDef] | None) -> None:
    """Changes one axle, also while driving."""
    _try(_library.kp_vehicle_set_axle, world, vehicle, axle, def_)


_declare("kp_vehicle_cycle_differential", Result, World, Vehicle, c.c_uint32, c.POINTER(Error))
def vehicle_cycle_differential(world: World | None, vehicle: int | Vehicle, axle: int) -> None:
    """Moves the differential of an axle, or of KP_ALL_AXLES, on to the next kind in its list."""
    _try(_library.kp_vehicle_cycle_differential, world, vehicle, axle)


_declare("kp_vehicle_cycle_center_differential", Result, World, Vehicle, c.c_uint32, c.POINTER(Error))
def vehicle_cycle_center_differential(world: World | None, vehicle: int | Vehicle, axle: int) -> None:
    """The same for the centre differential between an axle and those after it."""
    _try(_library.kp_vehicle_cycle_center_differential, world, vehicle, axle)


_declare("kp_vehicle_set_gear", Result, World, Vehicle, c.c_int32, c.POINTER(Error))
def vehicle_set_gear(world: World | None, vehicle: int | Vehicle, gear: int) -> None:
    """Changes to a gear: -1 reverse, 0 neutral, 1 first. An automatic stays in neutral until it is
    given another gear, and from any other goes on shifting by itself."""
    _try(_library.kp_vehicle_set_gear, world, vehicle, gear)


_declare("kp_vehicle_shift", Result, World, Vehicle, c.c_int32, c.POINTER(Error))
def vehicle_shift(world: World | None, vehicle: int | Vehicle, steps: int) -> None:
    """Changes up by `steps` gears, or down if that is negative, stopping at top gear and
    reverse."""
    _try(_library.kp_vehicle_shift, world, vehicle, steps)


_declare("kp_vehicle_set_transfer_ratio", Result, World, Vehicle, c.c_float, c.POINTER(Error))
def vehicle_set_transfer_ratio(world: World | None, vehicle: int | Vehicle, ratio: float) -> None:
    """Changes an engine's `transfer_ratio` at once, as the lever of a low range does."""
    _try(_library.kp_vehicle_set_transfer_ratio, world, vehicle, ratio)


_declare("kp_vehicle_start_engine", Result, World, Vehicle, c.POINTER(Error))
def vehicle_start_engine(world: World | None, vehicle: int | Vehicle) -> None:
    """Starts an engine that has stalled, at its idle speed. One that runs is left as it is."""
    _try(_library.kp_vehicle_start_engine, world, vehicle)


_declare("kp_data_sheet_init", None, c.POINTER(DataSheet), c.c_uint32)
def data_sheet_init(sheet: DataSheet | c.Array[DataSheet] | None, size: int) -> None:
    """Fills in the defaults. The mass, its share, the sizes and the power have none."""
    _library.kp_data_sheet_init(sheet, size)


_declare("kp_blueprint_from_data_sheet", Result, c.POINTER(DataSheet), Allocator, c.c_void_p, c.POINTER(Blueprint), c.POINTER(Error))
def blueprint_from_data_sheet(sheet: DataSheet | c.Array[DataSheet] | None, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Blueprint | c.Array[Blueprint] | None) -> None:
    """Works out a whole car from its data sheet: body, inertia, springs, dampers, bars, tires,
    brakes and driveline. It understeers as a road car does, and is placed and numbered as the
    presets are."""
    _try(_library.kp_blueprint_from_data_sheet, sheet, allocator or Allocator(), context, out)


_declare("kp_preset_name", c.c_char_p, c.c_uint32)
def preset_name(preset: int) -> bytes | None:
    """A preset's name in files, such as 'tow_truck'; null past the last preset."""
    return t.cast("bytes | None", _library.kp_preset_name(preset))


_declare("kp_preset_find", Result, c.c_char_p, c.POINTER(c.c_uint32), c.POINTER(Error))
def preset_find(name: bytes | None, out: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Finds a preset by its name. Letter case is ignored, and a space or '-' can stand for '_'."""
    _try(_library.kp_preset_find, name, out)


_declare("kp_preset_spawn", Result, World, c.c_uint32, c.POINTER(Pose), c.POINTER(Vehicle), c.POINTER(Error))
def preset_spawn(world: World | None, preset: int, pose: Pose | c.Array[Pose] | None, out: Vehicle | c.Array[Vehicle] | None) -> None:
    """Creates a KP_PRESET_'s chassis and vehicle at `pose`. To be rid of both, destroy the chassis.
    The semi's trailer is another vehicle; kp_vehicle_get_towing_state() names it."""
    _try(_library.kp_preset_spawn, world, preset, pose, out)


_declare("kp_blueprint_from_preset", Result, c.c_uint32, Allocator, c.c_void_p, c.POINTER(Blueprint), c.POINTER(Error))
def blueprint_from_preset(preset: int, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Blueprint | c.Array[Blueprint] | None) -> None:
    """The blueprint of a preset."""
    _try(_library.kp_blueprint_from_preset, preset, allocator or Allocator(), context, out)


_declare("kp_blueprint_from_vehicle", Result, World, Vehicle, Allocator, c.c_void_p, c.POINTER(Blueprint), c.POINTER(Error))
def blueprint_from_vehicle(world: World | None, vehicle: int | Vehicle, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Blueprint | c.Array[Blueprint] | None) -> None:
    """The blueprint of a rigid vehicle as it is set up now. It leaves out its motion, input, tags
    and joints, and the materials of a mesh's slots. A damaged vehicle is described as if
    repaired."""
    _try(_library.kp_blueprint_from_vehicle, world, vehicle, allocator or Allocator(), context, out)


_declare("kp_blueprint_read", Result, c.c_char_p, c.c_uint64, Allocator, c.c_void_p, c.POINTER(Blueprint), c.POINTER(Error))
def blueprint_read(text: bytes | None, length: int, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Blueprint | c.Array[Blueprint] | None) -> None:
    """Reads the text of a vehicle file of up to 16 MB. A fault in it is a KP_ERROR_PARSE, which
    gives the line."""
    _need("text", text, _whole(length) * c.sizeof(c.c_char))
    _try(_library.kp_blueprint_read, text, length, allocator or Allocator(), context, out)


_declare("kp_blueprint_write", Result, Blueprint, c.POINTER(c.c_char), c.c_uint64, c.POINTER(c.c_uint64), c.POINTER(Error))
def blueprint_write(blueprint: Blueprint | None, text: c.c_char | c.Array[c.c_char] | None, capacity: int, length: c.c_uint64 | c.Array[c.c_uint64] | None) -> None:
    """Writes a vehicle file that reads back to the same numbers, ended by a zero byte. `length`
    leaves that byte out, so `capacity` must be one more."""
    _need("text", text, _whole(capacity) * c.sizeof(c.c_char))
    _try(_library.kp_blueprint_write, blueprint, text, capacity, length)


_declare("kp_blueprint_spawn", Result, World, Blueprint, c.POINTER(Pose), c.POINTER(Vehicle), c.POINTER(Error))
def blueprint_spawn(world: World | None, blueprint: Blueprint | None, pose: Pose | c.Array[Pose] | None, out: Vehicle | c.Array[Vehicle] | None) -> None:
    """Creates a dynamic chassis and its vehicle at `pose`.  Vehicles made from blueprints or
    presets share equal tires and materials, which stay in the world. While several have one, it
    cannot be changed by mistake: call kp_vehicle_unshare() to tune one vehicle, or give it a tag of
    your own to tune them all. Later vehicles then no longer take it."""
    _try(_library.kp_blueprint_spawn, world, blueprint, pose, out)


_declare("kp_vehicle_unshare", Result, World, Vehicle, c.POINTER(Error))
def vehicle_unshare(world: World | None, vehicle: int | Vehicle) -> None:
    """Gives a rigid vehicle its own copy of each tire and material that spawned vehicles share, so
    that changing those changes no other vehicle. Read its wheels and shapes again for the new
    handles. The copies are the host's, to destroy once the vehicle is gone."""
    _try(_library.kp_vehicle_unshare, world, vehicle)


_declare("kp_blueprint_destroy", None, Blueprint)
def blueprint_destroy(blueprint: Blueprint | None) -> None:
    """Frees it. Vehicles spawned from it stay. Null is ignored."""
    _library.kp_blueprint_destroy(blueprint)
    if isinstance(blueprint, c.c_void_p):
        blueprint.value = None


_declare("kp_body_def_init", None, c.POINTER(BodyDef), c.c_uint32)
def body_def_init(def_: BodyDef | c.Array[BodyDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_body_def_init(def_, size)


_declare("kp_mass_init", None, c.POINTER(Mass), c.c_uint32)
def mass_init(mass: Mass | c.Array[Mass] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_mass_init(mass, size)


_declare("kp_body_state_init", None, c.POINTER(BodyState), c.c_uint32)
def body_state_init(state: BodyState | c.Array[BodyState] | None, size: int) -> None:
    """Readies the struct for kp_body_get_state()."""
    _library.kp_body_state_init(state, size)


_declare("kp_body_create", Result, World, c.POINTER(BodyDef), c.POINTER(Body), c.POINTER(Error))
def body_create(world: World | None, def_: BodyDef | c.Array[BodyDef] | None, out: Body | c.Array[Body] | None) -> None:
    """Creates a body without shapes."""
    _try(_library.kp_body_create, world, def_, out)


_declare("kp_body_destroy", Result, World, Body, c.POINTER(Error))
def body_destroy(world: World | None, body: int | Body) -> None:
    """Destroys the body with its shapes, joints, vehicle and parts, and wakes what was near it.
    Fails with KP_ERROR_IN_USE for the body of a part."""
    _try(_library.kp_body_destroy, world, body)


_declare("kp_body_get_def", Result, World, Body, c.POINTER(BodyDef), c.POINTER(Error))
def body_get_def(world: World | None, body: int | Body, out: BodyDef | c.Array[BodyDef] | None) -> None:
    """Reads the settings, with the pose and velocity of now. If the body was given its mass by
    kp_body_set_mass(), as a preset is, `mass` is that of now too."""
    _try(_library.kp_body_get_def, world, body, out)


_declare("kp_body_set_def", Result, World, Body, c.POINTER(BodyDef), c.POINTER(Error))
def body_set_def(world: World | None, body: int | Body, def_: BodyDef | c.Array[BodyDef] | None) -> None:
    """Changes any of the settings, the type included. A new `mass` above 0 scales the inertia with
    it, and leaves the centre of mass where it is."""
    _try(_library.kp_body_set_def, world, body, def_)


_declare("kp_body_get_state", Result, World, Body, c.POINTER(BodyState), c.POINTER(Error))
def body_get_state(world: World | None, body: int | Body, out: BodyState | c.Array[BodyState] | None) -> None:
    """Reads the motion."""
    _try(_library.kp_body_get_state, world, body, out)


_declare("kp_bodies_get_poses", Result, World, c.POINTER(Body), c.c_uint32, c.POINTER(Pose), c.POINTER(Error))
def bodies_get_poses(world: World | None, bodies: Body | c.Array[Body] | None, count: int, out: Pose | c.Array[Pose] | None) -> None:
    """Reads the poses of `count` bodies into `out`."""
    _need("bodies", bodies, _whole(count) * c.sizeof(Body))
    _need("out", out, _whole(count) * c.sizeof(Pose))
    _try(_library.kp_bodies_get_poses, world, bodies, count, out)


_declare("kp_bodies_get_states", Result, World, c.POINTER(Body), c.c_uint32, c.POINTER(BodyState), c.c_uint32, c.POINTER(Error))
def bodies_get_states(world: World | None, bodies: Body | c.Array[Body] | None, count: int, out: BodyState | c.Array[BodyState] | None, stride: int) -> None:
    """Reads the motion of `count` bodies into `out`, whose items are `stride` bytes apart."""
    _need("bodies", bodies, _whole(count) * c.sizeof(Body))
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_bodies_get_states, world, bodies, count, out, stride)


_declare("kp_bodies_interpolate_poses", Result, World, c.POINTER(Body), c.c_uint32, c.c_float, c.POINTER(Pose), c.POINTER(Error))
def bodies_interpolate_poses(world: World | None, bodies: Body | c.Array[Body] | None, count: int, share: float, out: Pose | c.Array[Pose] | None) -> None:
    """Poses for drawing, `share` of the way through the last step: 0 is where it began and 1 is
    now. A body that has been made, teleported or loaded since is where it is now."""
    _need("bodies", bodies, _whole(count) * c.sizeof(Body))
    _need("out", out, _whole(count) * c.sizeof(Pose))
    _try(_library.kp_bodies_interpolate_poses, world, bodies, count, share, out)


_declare("kp_body_set_pose", Result, World, Body, c.POINTER(Pose), c.POINTER(Error))
def body_set_pose(world: World | None, body: int | Body, pose: Pose | c.Array[Pose] | None) -> None:
    """Teleports the body. Its velocity stays as it is."""
    _try(_library.kp_body_set_pose, world, body, pose)


_declare("kp_body_set_velocity", Result, World, Body, c.POINTER(Vec3), c.POINTER(Vec3), c.POINTER(Error))
def body_set_velocity(world: World | None, body: int | Body, linear: Vec3 | c.Array[Vec3] | None, angular: Vec3 | c.Array[Vec3] | None) -> None:
    """Sets the velocity of a body that is not static. A null part stays as it is."""
    _try(_library.kp_body_set_velocity, world, body, linear, angular)


_declare("kp_body_move_to", Result, World, Body, c.POINTER(Pose), c.c_double, c.POINTER(Error))
def body_move_to(world: World | None, body: int | Body, target: Pose | c.Array[Pose] | None, dt: float) -> None:
    """Gives a kinematic body the velocity that takes it to `target` in `dt` seconds."""
    _try(_library.kp_body_move_to, world, body, target, dt)


_declare("kp_body_get_mass", Result, World, Body, c.POINTER(Mass), c.POINTER(Error))
def body_get_mass(world: World | None, body: int | Body, out: Mass | c.Array[Mass] | None) -> None:
    """Reads the mass."""
    _try(_library.kp_body_get_mass, world, body, out)


_declare("kp_body_set_mass", Result, World, Body, c.POINTER(Mass), c.POINTER(Error))
def body_set_mass(world: World | None, body: int | Body, mass: Mass | c.Array[Mass] | None) -> None:
    """Sets the mass, whatever shapes the body has or gets. Null returns to the shapes' mass."""
    _try(_library.kp_body_set_mass, world, body, mass)


_declare("kp_body_apply_force", Result, World, Body, c.POINTER(Vec3), c.POINTER(Position), c.POINTER(Error))
def body_apply_force(world: World | None, body: int | Body, force: Vec3 | c.Array[Vec3] | None, point: Position | c.Array[Position] | None) -> None:
    """Pushes a dynamic body throughout the next step, in N, at `point` or, if that is null, at its
    centre of mass. Like the three calls below, it wakes the body, and other types ignore it."""
    _try(_library.kp_body_apply_force, world, body, force, point)


_declare("kp_body_apply_torque", Result, World, Body, c.POINTER(Vec3), c.POINTER(Error))
def body_apply_torque(world: World | None, body: int | Body, torque: Vec3 | c.Array[Vec3] | None) -> None:
    """Turns a dynamic body throughout the next step, in N m."""
    _try(_library.kp_body_apply_torque, world, body, torque)


_declare("kp_body_apply_impulse", Result, World, Body, c.POINTER(Vec3), c.POINTER(Position), c.POINTER(Error))
def body_apply_impulse(world: World | None, body: int | Body, impulse: Vec3 | c.Array[Vec3] | None, point: Position | c.Array[Position] | None) -> None:
    """Changes a dynamic body's momentum at once, in N s, at `point` or, if that is null, at its
    centre of mass."""
    _try(_library.kp_body_apply_impulse, world, body, impulse, point)


_declare("kp_body_apply_angular_impulse", Result, World, Body, c.POINTER(Vec3), c.POINTER(Error))
def body_apply_angular_impulse(world: World | None, body: int | Body, impulse: Vec3 | c.Array[Vec3] | None) -> None:
    """Changes a dynamic body's angular momentum at once, in N m s."""
    _try(_library.kp_body_apply_angular_impulse, world, body, impulse)


_declare("kp_body_wake", Result, World, Body, c.POINTER(Error))
def body_wake(world: World | None, body: int | Body) -> None:
    """Wakes the body, and all that fell asleep with it."""
    _try(_library.kp_body_wake, world, body)


_declare("kp_body_get_point_velocity", Result, World, Body, c.POINTER(Position), c.POINTER(Vec3), c.POINTER(Error))
def body_get_point_velocity(world: World | None, body: int | Body, point: Position | c.Array[Position] | None, out: Vec3 | c.Array[Vec3] | None) -> None:
    """Reads the velocity, in m/s, of the point of a body that is now at `point`. For a soft body's
    stand-in, it is that of the rigid motion that fits best."""
    _try(_library.kp_body_get_point_velocity, world, body, point, out)


_declare("kp_body_set_ignored", Result, World, Body, Body, c.c_uint32, c.POINTER(Error))
def body_set_ignored(world: World | None, body: int | Body, other: int | Body, ignored: int) -> None:
    """With `ignored` 1, two bodies of any type pass through each other, wheels and nodes included,
    until either is destroyed. With 0 they collide again as soon as they do not overlap. Queries and
    sensors still find both."""
    _try(_library.kp_body_set_ignored, world, body, other, ignored)


_declare("kp_body_get_ignored", Result, World, Body, c.POINTER(Body), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def body_get_ignored(world: World | None, body: int | Body, out: Body | c.Array[Body] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the bodies that kp_body_set_ignored() has a body pass through."""
    _need("out", out, _whole(capacity) * c.sizeof(Body))
    _try(_library.kp_body_get_ignored, world, body, out, capacity, count)


_declare("kp_world_get_bodies", Result, World, c.POINTER(Body), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_get_bodies(world: World | None, out: Body | c.Array[Body] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists all bodies, by their index (a handle's low 24 bits). Those of parts and ramps, and the
    stand-ins of soft bodies, are among them."""
    _need("out", out, _whole(capacity) * c.sizeof(Body))
    _try(_library.kp_world_get_bodies, world, out, capacity, count)


_declare("kp_body_sleep", Result, World, Body, c.POINTER(Error))
def body_sleep(world: World | None, body: int | Body) -> None:
    """Stops a dynamic body and all dynamic bodies that are joined to it, and puts them to sleep
    where they are. Whatever wakes a sleeper wakes them. Fails if the world or one of them may not
    sleep."""
    _try(_library.kp_body_sleep, world, body)


_declare("kp_body_set_enabled", Result, World, Body, c.c_uint32, c.POINTER(Error))
def body_set_enabled(world: World | None, body: int | Body, enabled: int) -> None:
    """With 0, takes a body out of play, with its whole rig: all dynamic bodies that are joined to
    it. They keep their handles, poses and velocities, and can be changed and teleported; but they
    do not move, take no forces, and nothing meets, finds or draws them. With 1 they are back, and
    awake."""
    _try(_library.kp_body_set_enabled, world, body, enabled)


_declare("kp_camera_init", None, c.POINTER(Camera), c.c_uint32)
def camera_init(camera: Camera | c.Array[Camera] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_camera_init(camera, size)


_declare("kp_camera_view_init", None, c.POINTER(CameraView), c.c_uint32)
def camera_view_init(view: CameraView | c.Array[CameraView] | None, size: int) -> None:
    """Readies the struct for kp_camera_update()."""
    _library.kp_camera_view_init(view, size)


_declare("kp_camera_cycle", Result, c.POINTER(Camera), c.POINTER(Error))
def camera_cycle(camera: Camera | c.Array[Camera] | None) -> None:
    """Goes on to the next mode, and from the last to the first."""
    _try(_library.kp_camera_cycle, camera)


_declare("kp_camera_update", Result, World, Vehicle, c.POINTER(Camera), c.c_double, c.c_float, c.POINTER(CameraView), c.POINTER(Error))
def camera_update(world: World | None, vehicle: int | Vehicle, camera: Camera | c.Array[Camera] | None, dt: float, share: float, out: CameraView | c.Array[CameraView] | None) -> None:
    """Moves the camera on by `dt` seconds, and gives its view of the vehicle. Pass the `share` that
    the vehicle is drawn at (see kp_bodies_interpolate_poses()), or 1 for where it is now."""
    _try(_library.kp_camera_update, world, vehicle, camera, dt, share, out)


_declare("kp_character_def_init", None, c.POINTER(CharacterDef), c.c_uint32)
def character_def_init(def_: CharacterDef | c.Array[CharacterDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_character_def_init(def_, size)


_declare("kp_character_input_init", None, c.POINTER(CharacterInput), c.c_uint32)
def character_input_init(input: CharacterInput | c.Array[CharacterInput] | None, size: int) -> None:
    """Fills in the defaults: it stands still."""
    _library.kp_character_input_init(input, size)


_declare("kp_character_state_init", None, c.POINTER(CharacterState), c.c_uint32)
def character_state_init(state: CharacterState | c.Array[CharacterState] | None, size: int) -> None:
    """Readies the struct for kp_character_get_state()."""
    _library.kp_character_state_init(state, size)


_declare("kp_character_create", Result, World, c.POINTER(CharacterDef), c.POINTER(Position), c.POINTER(Body), c.POINTER(Error))
def character_create(world: World | None, def_: CharacterDef | c.Array[CharacterDef] | None, position: Position | c.Array[Position] | None, out: Body | c.Array[Body] | None) -> None:
    """Creates a character with its feet at `position`, or at the origin if that is null. It stands
    against the world's gravity, or along Y if there is none."""
    _try(_library.kp_character_create, world, def_, position, out)


_declare("kp_character_get_def", Result, World, Body, c.POINTER(CharacterDef), c.POINTER(Error))
def character_get_def(world: World | None, character: int | Body, out: CharacterDef | c.Array[CharacterDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_character_get_def, world, character, out)


_declare("kp_character_set_def", Result, World, Body, c.POINTER(CharacterDef), c.POINTER(Error))
def character_set_def(world: World | None, character: int | Body, def_: CharacterDef | c.Array[CharacterDef] | None) -> None:
    """Changes any of the settings. Its feet stay where they are."""
    _try(_library.kp_character_set_def, world, character, def_)


_declare("kp_character_set_input", Result, World, Body, c.POINTER(CharacterInput), c.POINTER(Error))
def character_set_input(world: World | None, character: int | Body, input: CharacterInput | c.Array[CharacterInput] | None) -> None:
    """Sets what it is to do."""
    _try(_library.kp_character_set_input, world, character, input)


_declare("kp_character_get_input", Result, World, Body, c.POINTER(CharacterInput), c.POINTER(Error))
def character_get_input(world: World | None, character: int | Body, out: CharacterInput | c.Array[CharacterInput] | None) -> None:
    """Reads that."""
    _try(_library.kp_character_get_input, world, character, out)


_declare("kp_character_get_state", Result, World, Body, c.POINTER(CharacterState), c.POINTER(Error))
def character_get_state(world: World | None, character: int | Body, out: CharacterState | c.Array[CharacterState] | None) -> None:
    """Reads its motion and its ground."""
    _try(_library.kp_character_get_state, world, character, out)


_declare("kp_hull_create", Result, c.POINTER(Vec3), c.c_uint32, Allocator, c.c_void_p, c.POINTER(Geometry), c.POINTER(Error))
def hull_create(points: Vec3 | c.Array[Vec3] | None, count: int, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Geometry | c.Array[Geometry] | None) -> None:
    """The convex hull of the points, in m, which must not all lie in one plane. It takes 4 to
    1,000,000 points, each within 1e6 m of the origin. A hull keeps at most 256 corners: of more,
    those that stand out farthest."""
    _need("points", points, _whole(count) * c.sizeof(Vec3))
    _try(_library.kp_hull_create, points, count, allocator or Allocator(), context, out)


_declare("kp_mesh_create", Result, c.POINTER(Vec3), c.c_uint32, c.POINTER(c.c_uint32), c.c_void_p, c.c_uint32, Allocator, c.c_void_p, c.POINTER(Geometry), c.POINTER(Error))
def mesh_create(vertices: Vec3 | c.Array[Vec3] | None, vertex_count: int, indices: c.c_uint32 | c.Array[c.c_uint32] | None, slots: c.Array[t.Any] | c.c_void_p | int | None | bytes, triangle_count: int, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Geometry | c.Array[Geometry] | None) -> None:
    """A triangle mesh. `indices` has three for each triangle, counter-clockwise seen from its
    front; bodies and wheels meet only fronts. `slots` is null, or gives each triangle a material
    slot below 32 (see kp_shape_set_materials()). Vertices at the same place count as one, and
    triangles without area are left out. It takes up to 50,000,000 triangles, within 1e6 m of the
    origin."""
    _need("vertices", vertices, _whole(vertex_count) * c.sizeof(Vec3))
    _need("indices", indices, 3 * _whole(triangle_count) * c.sizeof(c.c_uint32))
    _need("slots", slots, _whole(triangle_count) * c.sizeof(c.c_uint8))
    _try(_library.kp_mesh_create, vertices, vertex_count, indices, slots, triangle_count, allocator or Allocator(), context, out)


_declare("kp_height_field_create", Result, c.POINTER(c.c_float), c.c_void_p, c.c_uint32, c.c_uint32, c.c_float, c.c_float, Allocator, c.c_void_p, c.POINTER(Geometry), c.POINTER(Error))
def height_field_create(heights: c.c_float | c.Array[c.c_float] | None, slots: c.Array[t.Any] | c.c_void_p | int | None | bytes, columns: int, rows: int, spacing_x: float, spacing_z: float, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Geometry | c.Array[Geometry] | None) -> None:
    """A height field. Sample (i, j) is `heights[j * columns + i]`, and stands at x = i * spacing_x,
    z = j * spacing_z. Cell c = j * (columns - 1) + i is cut from (i, j) to (i + 1, j + 1) into
    triangle 2c, which has corner (i, j + 1), and 2c + 1. `slots` is null, or gives each triangle a
    material slot below 32, or KP_SLOT_HOLE. It takes up to 2^26 cells (8193 by 8193 samples), at
    least 0.1 mm wide, and at most 1e6 m in all."""
    _need("heights", heights, _whole(columns) * _whole(rows) * c.sizeof(c.c_float))
    _need("slots", slots, 2 * (_whole(columns) - 1) * (_whole(rows) - 1) * c.sizeof(c.c_uint8))
    _try(_library.kp_height_field_create, heights, slots, columns, rows, spacing_x, spacing_z, allocator or Allocator(), context, out)


_declare("kp_geometry_info_init", None, c.POINTER(GeometryInfo), c.c_uint32)
def geometry_info_init(info: GeometryInfo | c.Array[GeometryInfo] | None, size: int) -> None:
    """Readies the struct for kp_geometry_get_info()."""
    _library.kp_geometry_info_init(info, size)


_declare("kp_geometry_get_info", Result, Geometry, c.POINTER(GeometryInfo), c.POINTER(Error))
def geometry_get_info(geometry: Geometry | None, out: GeometryInfo | c.Array[GeometryInfo] | None) -> None:
    """Describes a geometry, such as one that has been loaded."""
    _try(_library.kp_geometry_get_info, geometry, out)


_declare("kp_geometry_save", Result, Geometry, c.c_void_p, c.c_uint64, c.POINTER(c.c_uint64), c.POINTER(Error))
def geometry_save(geometry: Geometry | None, bytes: c.Array[t.Any] | c.c_void_p | int | None, capacity: int, length: c.c_uint64 | c.Array[c.c_uint64] | None) -> None:
    """Writes a geometry as it is built, in portable bytes that this and every later release load.
    With null `bytes` it only gives the length."""
    _need("bytes", bytes, _whole(capacity) * c.sizeof(c.c_uint8))
    _try(_library.kp_geometry_save, geometry, bytes, capacity, length)


_declare("kp_geometry_load", Result, c.c_void_p, c.c_uint64, Allocator, c.c_void_p, c.POINTER(Geometry), c.POINTER(Error))
def geometry_load(bytes: c.Array[t.Any] | c.c_void_p | int | None | bytes, length: int, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Geometry | c.Array[Geometry] | None) -> None:
    """Makes the geometry that was saved, with the same hash, and without building it again. Fails
    with KP_ERROR_PARSE if the bytes are cut short or corrupt, and KP_ERROR_UNSUPPORTED if they are
    of a newer format."""
    _need("bytes", bytes, _whole(length) * c.sizeof(c.c_uint8))
    _try(_library.kp_geometry_load, bytes, length, allocator or Allocator(), context, out)


_declare("kp_geometry_release", None, Geometry)
def geometry_release(geometry: Geometry | None) -> None:
    """Gives up the caller's reference. Shapes keep theirs. Null is ignored."""
    _library.kp_geometry_release(geometry)
    if isinstance(geometry, c.c_void_p):
        geometry.value = None


_declare("kp_geometry_hash", c.c_uint64, Geometry)
def geometry_hash(geometry: Geometry | None) -> int:
    """The hash of a geometry's content, by which a save names it; 0 for null."""
    return t.cast("int", _library.kp_geometry_hash(geometry))


_declare("kp_material_def_init", None, c.POINTER(MaterialDef), c.c_uint32)
def material_def_init(def_: MaterialDef | c.Array[MaterialDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_material_def_init(def_, size)


_declare("kp_shape_def_init", None, c.POINTER(ShapeDef), c.c_uint32)
def shape_def_init(def_: ShapeDef | c.Array[ShapeDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_shape_def_init(def_, size)


_declare("kp_material_create", Result, World, c.POINTER(MaterialDef), c.POINTER(Material), c.POINTER(Error))
def material_create(world: World | None, def_: MaterialDef | c.Array[MaterialDef] | None, out: Material | c.Array[Material] | None) -> None:
    """Creates a material."""
    _try(_library.kp_material_create, world, def_, out)


_declare("kp_material_destroy", Result, World, Material, c.POINTER(Error))
def material_destroy(world: World | None, material: int | Material) -> None:
    """Destroys a material. Fails with KP_ERROR_IN_USE while a shape has it."""
    _try(_library.kp_material_destroy, world, material)


_declare("kp_material_get_def", Result, World, Material, c.POINTER(MaterialDef), c.POINTER(Error))
def material_get_def(world: World | None, material: int | Material, out: MaterialDef | c.Array[MaterialDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_material_get_def, world, material, out)


_declare("kp_material_set_def", Result, World, Material, c.POINTER(MaterialDef), c.POINTER(Error))
def material_set_def(world: World | None, material: int | Material, def_: MaterialDef | c.Array[MaterialDef] | None) -> None:
    """Changes the settings, and wakes what is near shapes that have the material. Fails with
    KP_ERROR_IN_USE for one that several spawned vehicles share: see kp_vehicle_unshare()."""
    _try(_library.kp_material_set_def, world, material, def_)


_declare("kp_shape_create", Result, World, Body, c.POINTER(ShapeDef), Geometry, c.POINTER(Shape), c.POINTER(Error))
def shape_create(world: World | None, body: int | Body, def_: ShapeDef | c.Array[ShapeDef] | None, geometry: Geometry | None, out: Shape | c.Array[Shape] | None) -> None:
    """Adds a shape to a body. `geometry` is the hull, mesh or height field, and null for the other
    kinds; the shape keeps its own reference. `out` may be null.  A body that is not static has at
    most 4096 shapes. A plane, a height field or a mesh that is not closed has no mass. Planes and
    height fields do not meet each other."""
    _try(_library.kp_shape_create, world, body, def_, geometry, out)


_declare("kp_shape_destroy", Result, World, Shape, c.POINTER(Error))
def shape_destroy(world: World | None, shape: int | Shape) -> None:
    """Takes the shape off its body, and wakes what was near."""
    _try(_library.kp_shape_destroy, world, shape)


_declare("kp_shape_get_def", Result, World, Shape, c.POINTER(ShapeDef), c.POINTER(Error))
def shape_get_def(world: World | None, shape: int | Shape, out: ShapeDef | c.Array[ShapeDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_shape_get_def, world, shape, out)


_declare("kp_shape_set_def", Result, World, Shape, c.POINTER(ShapeDef), c.POINTER(Error))
def shape_set_def(world: World | None, shape: int | Shape, def_: ShapeDef | c.Array[ShapeDef] | None) -> None:
    """Changes any of the settings but the kind."""
    _try(_library.kp_shape_set_def, world, shape, def_)


_declare("kp_shape_set_materials", Result, World, Shape, c.POINTER(Material), c.c_uint32, c.POINTER(Error))
def shape_set_materials(world: World | None, shape: int | Shape, materials: Material | c.Array[Material] | None, count: int) -> None:
    """Gives the first `count` material slots of a mesh or height field their materials; up to
    32."""
    _need("materials", materials, _whole(count) * c.sizeof(Material))
    _try(_library.kp_shape_set_materials, world, shape, materials, count)


_declare("kp_shape_get_body", Result, World, Shape, c.POINTER(Body), c.POINTER(Error))
def shape_get_body(world: World | None, shape: int | Shape, out: Body | c.Array[Body] | None) -> None:
    """Finds the body that a shape belongs to."""
    _try(_library.kp_shape_get_body, world, shape, out)


_declare("kp_body_get_shapes", Result, World, Body, c.POINTER(Shape), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def body_get_shapes(world: World | None, body: int | Body, out: Shape | c.Array[Shape] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists a body's shapes, newest first."""
    _need("out", out, _whole(capacity) * c.sizeof(Shape))
    _try(_library.kp_body_get_shapes, world, body, out, capacity, count)


_declare("kp_shape_get_materials", Result, World, Shape, c.POINTER(Material), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def shape_get_materials(world: World | None, shape: int | Shape, out: Material | c.Array[Material] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the materials that kp_shape_set_materials() gave to a shape's slots."""
    _need("out", out, _whole(capacity) * c.sizeof(Material))
    _try(_library.kp_shape_get_materials, world, shape, out, capacity, count)


_declare("kp_shape_get_geometry", Result, World, Shape, c.POINTER(Geometry), c.POINTER(Error))
def shape_get_geometry(world: World | None, shape: int | Shape, out: Geometry | c.Array[Geometry] | None) -> None:
    """Finds a shape's hull, mesh or height field, which other shapes can then be made from. It is
    the shape's reference, which an edit of the field gives up: do not release it. It is null for
    the other kinds, and for the dented hull that a loose part is given."""
    _try(_library.kp_shape_get_geometry, world, shape, out)


_declare("kp_world_get_materials", Result, World, c.POINTER(Material), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_get_materials(world: World | None, out: Material | c.Array[Material] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists all materials but the default, by their index."""
    _need("out", out, _whole(capacity) * c.sizeof(Material))
    _try(_library.kp_world_get_materials, world, out, capacity, count)


_declare("kp_collision_setup_init", None, c.POINTER(CollisionSetup), c.c_uint32)
def collision_setup_init(setup: CollisionSetup | c.Array[CollisionSetup] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_collision_setup_init(setup, size)


_declare("kp_resolution_init", None, c.POINTER(Resolution), c.c_uint32)
def resolution_init(resolution: Resolution | c.Array[Resolution] | None, size: int) -> None:
    """Readies the struct for kp_collision_resolve() or kp_collider_resolve()."""
    _library.kp_resolution_init(resolution, size)


_declare("kp_collider_def_init", None, c.POINTER(ColliderDef), c.c_uint32)
def collider_def_init(def_: ColliderDef | c.Array[ColliderDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_collider_def_init(def_, size)


_declare("kp_collision_resolve", Result, c.POINTER(CollisionSetup), c.c_uint32, c.POINTER(Resolution), c.POINTER(Error))
def collision_resolve(setup: CollisionSetup | c.Array[CollisionSetup] | None, question: int, out: Resolution | c.Array[Resolution] | None) -> None:
    """Says what a KP_QUESTION_ meets on such a collider, and why. It needs no world."""
    _try(_library.kp_collision_resolve, setup, question, out)


_declare("kp_collider_create", Result, World, c.POINTER(ColliderDef), c.POINTER(Shape), c.c_uint32, c.POINTER(Collider), c.POINTER(Error))
def collider_create(world: World | None, def_: ColliderDef | c.Array[ColliderDef] | None, model: Shape | c.Array[Shape] | None, model_count: int, out: Collider | c.Array[Collider] | None) -> None:
    """Puts shapes under collision flags. `model` has `model_count` shapes, or is null: either all
    hulls, or all primitives, and at most 4096. No shape may be a sensor, or belong to another
    collider.  A shape that is later destroyed leaves the collider, which goes with the last of
    them."""
    _need("model", model, _whole(model_count) * c.sizeof(Shape))
    _try(_library.kp_collider_create, world, def_, model, model_count, out)


_declare("kp_collider_destroy", Result, World, Collider, c.POINTER(Error))
def collider_destroy(world: World | None, collider: int | Collider) -> None:
    """Destroys the collider with its shapes."""
    _try(_library.kp_collider_destroy, world, collider)


_declare("kp_collider_get_def", Result, World, Collider, c.POINTER(ColliderDef), c.POINTER(Error))
def collider_get_def(world: World | None, collider: int | Collider, out: ColliderDef | c.Array[ColliderDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_collider_get_def, world, collider, out)


_declare("kp_collider_set_flags", Result, World, Collider, c.c_uint32, c.POINTER(Error))
def collider_set_flags(world: World | None, collider: int | Collider, flags: int) -> None:
    """Changes the flags. Queries follow at once; contacts and sleeping bodies at the next step."""
    _try(_library.kp_collider_set_flags, world, collider, flags)


_declare("kp_collider_resolve", Result, World, Collider, c.c_uint32, c.POINTER(Resolution), c.POINTER(Error))
def collider_resolve(world: World | None, collider: int | Collider, question: int, out: Resolution | c.Array[Resolution] | None) -> None:
    """kp_collision_resolve() for a collider as it is now."""
    _try(_library.kp_collider_resolve, world, collider, question, out)


_declare("kp_shape_get_collider", Result, World, Shape, c.POINTER(Collider), c.POINTER(Error))
def shape_get_collider(world: World | None, shape: int | Shape, out: Collider | c.Array[Collider] | None) -> None:
    """Finds the collider that a shape belongs to, or 0."""
    _try(_library.kp_shape_get_collider, world, shape, out)


_declare("kp_dop_create", Result, c.POINTER(Vec3), c.c_uint32, c.c_uint32, Allocator, c.c_void_p, c.POINTER(Geometry), c.POINTER(Error))
def dop_create(points: Vec3 | c.Array[Vec3] | None, count: int, kind: int, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Geometry | c.Array[Geometry] | None) -> None:
    """The tightest k-DOP of a KP_DOP_ kind around a mesh's vertices, as a hull. Around a flat mesh
    it is a thousandth as thick as it is wide."""
    _need("points", points, _whole(count) * c.sizeof(Vec3))
    _try(_library.kp_dop_create, points, count, kind, allocator or Allocator(), context, out)


_declare("kp_shape_def_fit", Result, c.POINTER(Vec3), c.c_uint32, c.c_uint32, Allocator, c.c_void_p, c.POINTER(ShapeDef), c.POINTER(Error))
def shape_def_fit(points: Vec3 | c.Array[Vec3] | None, count: int, kind: int, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, def_: ShapeDef | c.Array[ShapeDef] | None) -> None:
    """Fits a KP_SHAPE_BOX, KP_SHAPE_SPHERE or KP_SHAPE_CYLINDER around up to 1,000,000 vertices of
    a mesh. Sets the kind, position, rotation and size in `def`, and leaves the rest. The sphere is
    the smallest; the others are the smallest that are square to the axes, or to a face or edge of
    the vertices' hull. The allocator is for scratch."""
    _need("points", points, _whole(count) * c.sizeof(Vec3))
    _try(_library.kp_shape_def_fit, points, count, kind, allocator or Allocator(), context, def_)


_declare("kp_contact_init", None, c.POINTER(Contact), c.c_uint32)
def contact_init(contact: Contact | c.Array[Contact] | None, size: int) -> None:
    """Fills in zero. The items of an output array do not need it."""
    _library.kp_contact_init(contact, size)


_declare("kp_body_get_contacts", Result, World, Body, c.POINTER(Contact), c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def body_get_contacts(world: World | None, body: int | Body, out: Contact | c.Array[Contact] | None, capacity: int, stride: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the points at which the last step left a rigid body touching others: those that carry
    load, or are within 1 mm. It may be of any type, and asleep; its shapes need no flag. What
    wheels touch is in kp_wheel_state, and what soft bodies touch is not listed."""
    _need("out", out, _whole(capacity) * _whole(stride))
    _try(_library.kp_body_get_contacts, world, body, out, capacity, stride, count)


_declare("kp_cues_def_init", None, c.POINTER(CuesDef), c.c_uint32)
def cues_def_init(def_: CuesDef | c.Array[CuesDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_cues_def_init(def_, size)


_declare("kp_cues_state_init", None, c.POINTER(CuesState), c.c_uint32)
def cues_state_init(state: CuesState | c.Array[CuesState] | None, size: int) -> None:
    """Readies the struct for kp_vehicle_get_cues_state()."""
    _library.kp_cues_state_init(state, size)


_declare("kp_vehicle_set_cues", Result, World, Vehicle, c.POINTER(CuesDef), c.POINTER(Error))
def vehicle_set_cues(world: World | None, vehicle: int | Vehicle, def_: CuesDef | c.Array[CuesDef] | None) -> None:
    """Asks each step to compute a vehicle's cues, or changes their settings. Null stops them."""
    _try(_library.kp_vehicle_set_cues, world, vehicle, def_)


_declare("kp_vehicle_get_cues", Result, World, Vehicle, c.POINTER(CuesDef), c.POINTER(Error))
def vehicle_get_cues(world: World | None, vehicle: int | Vehicle, out: CuesDef | c.Array[CuesDef] | None) -> None:
    """Reads the settings. Fails with KP_ERROR_INVALID if cues were not asked for."""
    _try(_library.kp_vehicle_get_cues, world, vehicle, out)


_declare("kp_vehicle_get_cues_state", Result, World, Vehicle, c.POINTER(CuesState), c.POINTER(Error))
def vehicle_get_cues_state(world: World | None, vehicle: int | Vehicle, out: CuesState | c.Array[CuesState] | None) -> None:
    """Reads the cues. If they were not asked for, all but the lights read as 0."""
    _try(_library.kp_vehicle_get_cues_state, world, vehicle, out)


_declare("kp_vehicle_set_head_lights", Result, World, Vehicle, c.c_uint32, c.POINTER(Error))
def vehicle_set_head_lights(world: World | None, vehicle: int | Vehicle, on: int) -> None:
    """Switches the head lights on with 1 and off with 0. They start off."""
    _try(_library.kp_vehicle_set_head_lights, world, vehicle, on)


_declare("kp_vehicle_set_occupied", Result, World, Vehicle, c.c_uint32, c.POINTER(Error))
def vehicle_set_occupied(world: World | None, vehicle: int | Vehicle, occupied: int) -> None:
    """Says with 1 that someone is at the wheel, as at first, and with 0 that nobody is. Only the
    engine's shake depends on it."""
    _try(_library.kp_vehicle_set_occupied, world, vehicle, occupied)


_declare("kp_vehicle_get_occupied", Result, World, Vehicle, c.POINTER(c.c_uint32), c.POINTER(Error))
def vehicle_get_occupied(world: World | None, vehicle: int | Vehicle, out: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Reads whether someone is at the wheel, as 1 or 0."""
    _try(_library.kp_vehicle_get_occupied, world, vehicle, out)


_declare("kp_damage_def_init", None, c.POINTER(DamageDef), c.c_uint32)
def damage_def_init(def_: DamageDef | c.Array[DamageDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_damage_def_init(def_, size)


_declare("kp_dent_field_def_init", None, c.POINTER(DentFieldDef), c.c_uint32)
def dent_field_def_init(def_: DentFieldDef | c.Array[DentFieldDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_dent_field_def_init(def_, size)


_declare("kp_dent_zone_init", None, c.POINTER(DentZone), c.c_uint32)
def dent_zone_init(zone: DentZone | c.Array[DentZone] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_dent_zone_init(zone, size)


_declare("kp_damage_state_init", None, c.POINTER(DamageState), c.c_uint32)
def damage_state_init(state: DamageState | c.Array[DamageState] | None, size: int) -> None:
    """Readies the struct for kp_body_get_damage_state()."""
    _library.kp_damage_state_init(state, size)


_declare("kp_mount_init", None, c.POINTER(Mount), c.c_uint32)
def mount_init(mount: Mount | c.Array[Mount] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_mount_init(mount, size)


_declare("kp_part_def_init", None, c.POINTER(PartDef), c.c_uint32)
def part_def_init(def_: PartDef | c.Array[PartDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_part_def_init(def_, size)


_declare("kp_part_state_init", None, c.POINTER(PartState), c.c_uint32)
def part_state_init(state: PartState | c.Array[PartState] | None, size: int) -> None:
    """Readies the struct for kp_part_get_state()."""
    _library.kp_part_state_init(state, size)


_declare("kp_world_set_damage", Result, World, c.POINTER(DamageDef), c.POINTER(Error))
def world_set_damage(world: World | None, def_: DamageDef | c.Array[DamageDef] | None) -> None:
    """Changes the world's settings, also for parts that already swing. Null means the defaults."""
    _try(_library.kp_world_set_damage, world, def_)


_declare("kp_world_get_damage", Result, World, c.POINTER(DamageDef), c.POINTER(Error))
def world_get_damage(world: World | None, out: DamageDef | c.Array[DamageDef] | None) -> None:
    """Reads the world's settings."""
    _try(_library.kp_world_get_damage, world, out)


_declare("kp_body_set_dent_field", Result, World, Body, c.POINTER(DentFieldDef), c.POINTER(DentZone), c.c_uint32, c.c_uint32, c.POINTER(Error))
def body_set_dent_field(world: World | None, body: int | Body, def_: DentFieldDef | c.Array[DentFieldDef] | None, zones: DentZone | c.Array[DentZone] | None, count: int, stride: int) -> None:
    """Gives a body a dent field, or changes the one that it has, keeping its dents. A null `def`
    means the defaults. The items of `zones` are `stride` bytes apart."""
    _need("zones", zones, _whole(count) * _whole(stride))
    _try(_library.kp_body_set_dent_field, world, body, def_, zones, count, stride)


_declare("kp_body_get_dent_field", Result, World, Body, c.POINTER(DentFieldDef), c.POINTER(Error))
def body_get_dent_field(world: World | None, body: int | Body, out: DentFieldDef | c.Array[DentFieldDef] | None) -> None:
    """Reads the field's settings. This and the other calls on an owner fail with KP_ERROR_INVALID
    for a body that has no dent field."""
    _try(_library.kp_body_get_dent_field, world, body, out)


_declare("kp_body_get_dent_zone", Result, World, Body, c.c_uint32, c.POINTER(DentZone), c.POINTER(Error))
def body_get_dent_zone(world: World | None, body: int | Body, index: int, out: DentZone | c.Array[DentZone] | None) -> None:
    """Reads one of the field's zones."""
    _try(_library.kp_body_get_dent_zone, world, body, index, out)


_declare("kp_body_add_dent", Result, World, Body, c.POINTER(Vec3), c.POINTER(Vec3), c.c_float, c.POINTER(Error))
def body_add_dent(world: World | None, body: int | Body, point: Vec3 | c.Array[Vec3] | None, displacement: Vec3 | c.Array[Vec3] | None, radius: float) -> None:
    """Pushes `point` in by `displacement`, in m in the body's frame, and its surroundings by less,
    out to `radius` m; 0 means the field's. Zones and limits apply. Parts answer in the next
    step."""
    _try(_library.kp_body_add_dent, world, body, point, displacement, radius)


_declare("kp_body_get_dent_depth", Result, World, Body, c.POINTER(Vec3), c.POINTER(c.c_float), c.POINTER(Error))
def body_get_dent_depth(world: World | None, body: int | Body, point: Vec3 | c.Array[Vec3] | None, out: c.c_float | c.Array[c.c_float] | None) -> None:
    """Reads how far a point of the body's frame is displaced, in m."""
    _try(_library.kp_body_get_dent_depth, world, body, point, out)


_declare("kp_body_crumple", Result, World, Body, c.POINTER(Vec3), c.c_uint32, c.c_uint32, c.POINTER(Vec3), c.POINTER(Error))
def body_crumple(world: World | None, body: int | Body, vertices: Vec3 | c.Array[Vec3] | None, count: int, stride: int, out: Vec3 | c.Array[Vec3] | None) -> None:
    """Displaces `count` undented vertices, in m in the body's frame, into `out`, which may be the
    same array. In both, vertices are `stride` bytes apart, and what lies between them is left
    alone."""
    _need("vertices", vertices, _whole(count) * _whole(stride) - _whole(stride) + c.sizeof(Vec3) * (_whole(count) > 0))
    _need("out", out, _whole(count) * _whole(stride) - _whole(stride) + c.sizeof(Vec3) * (_whole(count) > 0))
    _try(_library.kp_body_crumple, world, body, vertices, count, stride, out)


_declare("kp_body_crumple_with_normals", Result, World, Body, c.POINTER(Vec3), c.POINTER(Vec3), c.c_uint32, c.c_uint32, c.c_uint32, c.POINTER(Vec3), c.POINTER(Vec3), c.POINTER(Error))
def body_crumple_with_normals(world: World | None, body: int | Body, vertices: Vec3 | c.Array[Vec3] | None, normals: Vec3 | c.Array[Vec3] | None, count: int, stride: int, normal_stride: int, out: Vec3 | c.Array[Vec3] | None, out_normals: Vec3 | c.Array[Vec3] | None) -> None:
    """The same with a unit normal for each vertex, which goes into `out_normals` turned as the
    surface is. In `normals` and `out_normals`, which may be the same, they are `normal_stride`
    bytes apart."""
    _need("vertices", vertices, _whole(count) * _whole(stride) - _whole(stride) + c.sizeof(Vec3) * (_whole(count) > 0))
    _need("normals", normals, _whole(count) * _whole(normal_stride) - _whole(normal_stride) + c.sizeof(Vec3) * (_whole(count) > 0))
    _need("out", out, _whole(count) * _whole(stride) - _whole(stride) + c.sizeof(Vec3) * (_whole(count) > 0))
    _need("out_normals", out_normals, _whole(count) * _whole(stride) - _whole(stride) + c.sizeof(Vec3) * (_whole(count) > 0))
    _try(_library.kp_body_crumple_with_normals, world, body, vertices, normals, count, stride, normal_stride, out, out_normals)


_declare("kp_body_get_dent_numbers", Result, World, Body, c.POINTER(c.c_float), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def body_get_dent_numbers(world: World | None, body: int | Body, out: c.c_float | c.Array[c.c_float] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Writes the dents as KP_DENT_NUMBERS floats, from which the shader function in the manual
    gives the shape that kp_body_crumple() does. They change only with a KP_EVENT_DAMAGE_CHANGED."""
    _need("out", out, _whole(capacity) * c.sizeof(c.c_float))
    _try(_library.kp_body_get_dent_numbers, world, body, out, capacity, count)


_declare("kp_body_get_damage_state", Result, World, Body, c.POINTER(DamageState), c.POINTER(Error))
def body_get_damage_state(world: World | None, body: int | Body, out: DamageState | c.Array[DamageState] | None) -> None:
    """Reads the switches, and a summary of the damage."""
    _try(_library.kp_body_get_damage_state, world, body, out)


_declare("kp_body_set_damage_switches", Result, World, Body, c.c_uint32, c.POINTER(Error))
def body_set_damage_switches(world: World | None, body: int | Body, switches: int) -> None:
    """Sets the KP_DAMAGE_ switches."""
    _try(_library.kp_body_set_damage_switches, world, body, switches)


_declare("kp_body_repair", Result, World, Body, c.POINTER(Error))
def body_repair(world: World | None, body: int | Body) -> None:
    """Takes out every dent, repairs every part, and fits new wheels for those that dents took
    off."""
    _try(_library.kp_body_repair, world, body)


_declare("kp_body_get_damage_record", Result, World, Body, c.c_void_p, c.c_uint64, c.POINTER(c.c_uint64), c.POINTER(Error))
def body_get_damage_record(world: World | None, body: int | Body, bytes: c.Array[t.Any] | c.c_void_p | int | None, capacity: int, length: c.c_uint64 | c.Array[c.c_uint64] | None) -> None:
    """Writes the dents and the states of the parts as portable bytes, which this and every later
    release read. KP_MAX_DAMAGE_RECORD is always room enough."""
    _need("bytes", bytes, _whole(capacity) * c.sizeof(c.c_uint8))
    _try(_library.kp_body_get_damage_record, world, body, bytes, capacity, length)


_declare("kp_body_set_damage_record", Result, World, Body, c.c_void_p, c.c_uint64, c.c_uint32, c.POINTER(Error))
def body_set_damage_record(world: World | None, body: int | Body, bytes: c.Array[t.Any] | c.c_void_p | int | None | bytes, length: int, flags: int) -> None:
    """Makes the dents and parts those of a record from a body that was built in the same way.
    `flags` is 0 or KP_DETACH_HIDE_AT_ONCE. A record that is cut short or corrupt is a
    KP_ERROR_PARSE; one made for another body is a KP_ERROR_INVALID."""
    _need("bytes", bytes, _whole(length) * c.sizeof(c.c_uint8))
    _try(_library.kp_body_set_damage_record, world, body, bytes, length, flags)


_declare("kp_body_get_parts", Result, World, Body, c.POINTER(Part), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def body_get_parts(world: World | None, body: int | Body, out: Part | c.Array[Part] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists a body's parts, oldest first."""
    _need("out", out, _whole(capacity) * c.sizeof(Part))
    _try(_library.kp_body_get_parts, world, body, out, capacity, count)


_declare("kp_part_create", Result, World, c.POINTER(PartDef), c.POINTER(Shape), c.c_uint32, c.POINTER(Mount), c.c_uint32, c.c_uint32, c.POINTER(Part), c.POINTER(c.c_char), c.c_uint64, c.POINTER(Error))
def part_create(world: World | None, def_: PartDef | c.Array[PartDef] | None, shapes: Shape | c.Array[Shape] | None, shape_count: int, mounts: Mount | c.Array[Mount] | None, mount_count: int, stride: int, out: Part | c.Array[Part] | None, warnings: c.c_char | c.Array[c.c_char] | None, capacity: int) -> None:
    """Makes a part of one or more shapes of one body, which gets the default dent field if it has
    none. The body's mass stays as it is, and includes the part's. The items of `mounts` are
    `stride` bytes apart; without any, the part has the pin in `def`.  `warnings` may be null. It
    receives up to `capacity` bytes of text, a line for each threshold that cannot work as meant.
    Destroying the owner destroys its parts, wherever they lie."""
    _need("shapes", shapes, _whole(shape_count) * c.sizeof(Shape))
    _need("mounts", mounts, _whole(mount_count) * _whole(stride))
    _need("warnings", warnings, _whole(capacity) * c.sizeof(c.c_char))
    _try(_library.kp_part_create, world, def_, shapes, shape_count, mounts, mount_count, stride, out, warnings, capacity)


_declare("kp_shape_get_part", Result, World, Shape, c.POINTER(Part), c.POINTER(Error))
def shape_get_part(world: World | None, shape: int | Shape, out: Part | c.Array[Part] | None) -> None:
    """Finds the part that a shape belongs to, or 0."""
    _try(_library.kp_shape_get_part, world, shape, out)


_declare("kp_part_destroy", Result, World, Part, c.POINTER(Error))
def part_destroy(world: World | None, part: int | Part) -> None:
    """An attached part leaves its shapes and mass to the owner. Any other takes them with it."""
    _try(_library.kp_part_destroy, world, part)


_declare("kp_part_get_def", Result, World, Part, c.POINTER(PartDef), c.POINTER(Error))
def part_get_def(world: World | None, part: int | Part, out: PartDef | c.Array[PartDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_part_get_def, world, part, out)


_declare("kp_part_set_def", Result, World, Part, c.POINTER(PartDef), c.POINTER(Error))
def part_set_def(world: World | None, part: int | Part, def_: PartDef | c.Array[PartDef] | None) -> None:
    """Changes the settings, but for the pin, its open angle and `dented_collision`, which are
    ignored. A new mass counts from when the part next leaves its owner."""
    _try(_library.kp_part_set_def, world, part, def_)


_declare("kp_part_get_state", Result, World, Part, c.POINTER(PartState), c.POINTER(Error))
def part_get_state(world: World | None, part: int | Part, out: PartState | c.Array[PartState] | None) -> None:
    """Reads the part."""
    _try(_library.kp_part_get_state, world, part, out)


_declare("kp_part_get_pin", Result, World, Part, c.c_uint32, c.POINTER(Pose), c.POINTER(c.c_float), c.POINTER(Error))
def part_get_pin(world: World | None, part: int | Part, pin: int, frame: Pose | c.Array[Pose] | None, open_angle: c.c_float | c.Array[c.c_float] | None) -> None:
    """Reads where a pin is on the owner, in the world, and its open angle in rad. Either output may
    be null. A `pin` out of range means pin 0."""
    _try(_library.kp_part_get_pin, world, part, pin, frame, open_angle)


_declare("kp_part_swing", Result, World, Part, c.c_uint32, c.c_uint32, c.POINTER(Error))
def part_swing(world: World | None, part: int | Part, pin: int, breakable: int) -> None:
    """Unlatches the part on a pin; one out of range means pin 0. `breakable` is 1 or 0. Fails with
    KP_ERROR_INVALID unless the part is attached and not blocked, and its owner is dynamic."""
    _try(_library.kp_part_swing, world, part, pin, breakable)


_declare("kp_part_set_breakable", Result, World, Part, c.c_uint32, c.POINTER(Error))
def part_set_breakable(world: World | None, part: int | Part, breakable: int) -> None:
    """Says whether a swinging part may tear or shake off. Switched on, it has to arm again."""
    _try(_library.kp_part_set_breakable, world, part, breakable)


_declare("kp_part_detach", Result, World, Part, c.c_uint32, c.POINTER(Error))
def part_detach(world: World | None, part: int | Part, flags: int) -> None:
    """Takes the part off. `flags` is 0 or one KP_DETACH_ flag. A closed part that is crowded is
    held until it no longer is. One that is off already can only be hidden."""
    _try(_library.kp_part_detach, world, part, flags)


_declare("kp_part_await_cut", Result, World, Part, c.c_uint32, c.POINTER(Error))
def part_await_cut(world: World | None, part: int | Part, awaiting: int) -> None:
    """For a host that rebuilds the owner's collision itself. While `awaiting` is 1 the part does
    not come off, unless its hinge tears. With 0 it is released, and falls if it was due to."""
    _try(_library.kp_part_await_cut, world, part, awaiting)


_declare("kp_part_repair", Result, World, Part, c.POINTER(Error))
def part_repair(world: World | None, part: int | Part) -> None:
    """Returns the part to new: closed, attached and visible. The dents stay, and do not move it
    until another one reaches it."""
    _try(_library.kp_part_repair, world, part)


_declare("kp_crash_sedan_spawn", Result, World, c.POINTER(Pose), c.POINTER(Vehicle), c.POINTER(Error))
def crash_sedan_spawn(world: World | None, pose: Pose | c.Array[Pose] | None, out: Vehicle | c.Array[Vehicle] | None) -> None:
    """Creates KP_PRESET_SEDAN with a dent field and the KP_SEDAN_ parts, at `pose`. A vehicle file
    starts from it with 'preset = crash_sedan'."""
    _try(_library.kp_crash_sedan_spawn, world, pose, out)


_declare("kp_draw_def_init", None, c.POINTER(DrawDef), c.c_uint32)
def draw_def_init(def_: DrawDef | c.Array[DrawDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_draw_def_init(def_, size)


_declare("kp_world_draw", Result, World, c.POINTER(DrawDef), c.POINTER(DrawLine), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(DrawTriangle), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_draw(world: World | None, def_: DrawDef | c.Array[DrawDef] | None, lines: DrawLine | c.Array[DrawLine] | None, line_capacity: int, line_count: c.c_uint32 | c.Array[c.c_uint32] | None, triangles: DrawTriangle | c.Array[DrawTriangle] | None, triangle_capacity: int, triangle_count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the lines and triangles of the world as it is now. A null `def` means the defaults."""
    _need("lines", lines, _whole(line_capacity) * c.sizeof(DrawLine))
    _need("triangles", triangles, _whole(triangle_capacity) * c.sizeof(DrawTriangle))
    _try(_library.kp_world_draw, world, def_, lines, line_capacity, line_count, triangles, triangle_capacity, triangle_count)


_declare("kp_event_init", None, c.POINTER(Event), c.c_uint32)
def event_init(event: Event | c.Array[Event] | None, size: int) -> None:
    """Fills in zero. The items of an output array do not need it."""
    _library.kp_event_init(event, size)


_declare("kp_world_get_events", Result, World, c.POINTER(Event), c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_get_events(world: World | None, out: Event | c.Array[Event] | None, capacity: int, stride: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the events of the last step. What a call between steps causes is listed after the
    next."""
    _need("out", out, _whole(capacity) * _whole(stride))
    _try(_library.kp_world_get_events, world, out, capacity, stride, count)


_declare("kp_convert_poses", Result, c.c_uint32, c.c_uint32, c.POINTER(Pose), c.c_uint32, c.POINTER(Pose), c.POINTER(Error))
def convert_poses(source: int, target: int, poses: Pose | c.Array[Pose] | None, count: int, out: Pose | c.Array[Pose] | None) -> None:
    """Converts `count` poses."""
    _need("poses", poses, _whole(count) * c.sizeof(Pose))
    _need("out", out, _whole(count) * c.sizeof(Pose))
    _try(_library.kp_convert_poses, source, target, poses, count, out)


_declare("kp_convert_positions", Result, c.c_uint32, c.c_uint32, c.POINTER(Position), c.c_uint32, c.POINTER(Position), c.POINTER(Error))
def convert_positions(source: int, target: int, positions: Position | c.Array[Position] | None, count: int, out: Position | c.Array[Position] | None) -> None:
    """Converts `count` points of the world."""
    _need("positions", positions, _whole(count) * c.sizeof(Position))
    _need("out", out, _whole(count) * c.sizeof(Position))
    _try(_library.kp_convert_positions, source, target, positions, count, out)


_declare("kp_convert_vectors", Result, c.c_uint32, c.c_uint32, c.c_uint32, c.POINTER(Vec3), c.c_uint32, c.POINTER(Vec3), c.POINTER(Error))
def convert_vectors(source: int, target: int, kind: int, vectors: Vec3 | c.Array[Vec3] | None, count: int, out: Vec3 | c.Array[Vec3] | None) -> None:
    """Converts `count` vectors of a KP_VECTOR_ kind."""
    _need("vectors", vectors, _whole(count) * c.sizeof(Vec3))
    _need("out", out, _whole(count) * c.sizeof(Vec3))
    _try(_library.kp_convert_vectors, source, target, kind, vectors, count, out)


_declare("kp_convert_triangles", Result, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def convert_triangles(source: int, target: int, indices: c.c_uint32 | c.Array[c.c_uint32] | None, triangle_count: int, out: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Winds a mesh's triangles so that they keep their fronts. `indices` has three for each.
    Convert its vertices as KP_VECTOR_LINEAR."""
    _need("indices", indices, 3 * _whole(triangle_count) * c.sizeof(c.c_uint32))
    _need("out", out, 3 * _whole(triangle_count) * c.sizeof(c.c_uint32))
    _try(_library.kp_convert_triangles, source, target, indices, triangle_count, out)


_declare("kp_convert_grid", Result, c.c_uint32, c.c_uint32, c.POINTER(Grid), c.POINTER(Grid), c.POINTER(Error))
def convert_grid(source: int, target: int, grid: Grid | c.Array[Grid] | None, out: Grid | c.Array[Grid] | None) -> None:
    """Converts the grid of a height field. The result may be turned about the vertical, with
    columns and rows exchanged: that keeps each cell's diagonal, and so the very same surface."""
    _try(_library.kp_convert_grid, source, target, grid, out)


_declare("kp_convert_heights", Result, c.c_uint32, c.c_uint32, c.POINTER(c.c_float), c.c_uint32, c.c_uint32, c.c_float, c.POINTER(c.c_float), c.POINTER(Error))
def convert_heights(source: int, target: int, heights: c.c_float | c.Array[c.c_float] | None, columns: int, rows: int, scale: float, out: c.c_float | c.Array[c.c_float] | None) -> None:
    """Converts the heights of a grid, each times `scale`, and orders them for the converted grid.
    `columns` and `rows` are those of the source. `out` must be another array."""
    _need("heights", heights, _whole(columns) * _whole(rows) * c.sizeof(c.c_float))
    _need("out", out, _whole(columns) * _whole(rows) * c.sizeof(c.c_float))
    _try(_library.kp_convert_heights, source, target, heights, columns, rows, scale, out)


_declare("kp_convert_slots", Result, c.c_uint32, c.c_uint32, c.c_void_p, c.c_uint32, c.c_uint32, c.c_void_p, c.POINTER(Error))
def convert_slots(source: int, target: int, slots: c.Array[t.Any] | c.c_void_p | int | None | bytes, columns: int, rows: int, out: c.Array[t.Any] | c.c_void_p | int | None) -> None:
    """The same for its material slots, two for each cell as in kp_height_field_create()."""
    _need("slots", slots, 2 * (_whole(columns) - 1) * (_whole(rows) - 1) * c.sizeof(c.c_uint8))
    _need("out", out, 2 * (_whole(columns) - 1) * (_whole(rows) - 1) * c.sizeof(c.c_uint8))
    _try(_library.kp_convert_slots, source, target, slots, columns, rows, out)


_declare("kp_hydro_def_init", None, c.POINTER(HydroDef), c.c_uint32)
def hydro_def_init(def_: HydroDef | c.Array[HydroDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_hydro_def_init(def_, size)


_declare("kp_hydro_create", Result, World, c.POINTER(HydroDef), c.POINTER(Hydro), c.POINTER(Error))
def hydro_create(world: World | None, def_: HydroDef | c.Array[HydroDef] | None, out: Hydro | c.Array[Hydro] | None) -> None:
    """Joins two bodies by a hydro. Fails if it needs a vehicle, for its input or its fade, and has
    none."""
    _try(_library.kp_hydro_create, world, def_, out)


_declare("kp_hydro_get_def", Result, World, Hydro, c.POINTER(HydroDef), c.POINTER(Error))
def hydro_get_def(world: World | None, hydro: int | Hydro, out: HydroDef | c.Array[HydroDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_hydro_get_def, world, hydro, out)


_declare("kp_hydro_set_def", Result, World, Hydro, c.POINTER(HydroDef), c.POINTER(Error))
def hydro_set_def(world: World | None, hydro: int | Hydro, def_: HydroDef | c.Array[HydroDef] | None) -> None:
    """Changes any of the settings but the bodies."""
    _try(_library.kp_hydro_set_def, world, hydro, def_)


_declare("kp_hydro_set_input", Result, World, Hydro, c.c_float, c.POINTER(Error))
def hydro_set_input(world: World | None, hydro: int | Hydro, input: float) -> None:
    """Sets what KP_HYDRO_HOST follows. It is clamped to -1 to 1, and holds until it is set
    again."""
    _try(_library.kp_hydro_set_input, world, hydro, input)


_declare("kp_hydro_get_input", Result, World, Hydro, c.POINTER(c.c_float), c.POINTER(Error))
def hydro_get_input(world: World | None, hydro: int | Hydro, out: c.c_float | c.Array[c.c_float] | None) -> None:
    """Reads what kp_hydro_set_input() last gave it."""
    _try(_library.kp_hydro_get_input, world, hydro, out)


_declare("kp_joint_def_init", None, c.POINTER(JointDef), c.c_uint32)
def joint_def_init(def_: JointDef | c.Array[JointDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_joint_def_init(def_, size)


_declare("kp_joint_axis_init", None, c.POINTER(JointAxis), c.c_uint32)
def joint_axis_init(axis: JointAxis | c.Array[JointAxis] | None, size: int) -> None:
    """Fills in a free axis."""
    _library.kp_joint_axis_init(axis, size)


_declare("kp_joint_state_init", None, c.POINTER(JointState), c.c_uint32)
def joint_state_init(state: JointState | c.Array[JointState] | None, size: int) -> None:
    """Readies the struct for kp_joint_get_state()."""
    _library.kp_joint_state_init(state, size)


_declare("kp_joint_def_place", Result, World, c.POINTER(JointDef), c.POINTER(Position), c.POINTER(Vec3), c.POINTER(Error))
def joint_def_place(world: World | None, def_: JointDef | c.Array[JointDef] | None, point: Position | c.Array[Position] | None, axis: Vec3 | c.Array[Vec3] | None) -> None:
    """Sets both anchors of `def` to one point of the world, where its two bodies are now. Unless
    `axis` is null, also sets the axis from that direction in the world."""
    _try(_library.kp_joint_def_place, world, def_, point, axis)


_declare("kp_joint_create", Result, World, c.POINTER(JointDef), c.POINTER(JointAxis), c.c_uint32, c.c_uint32, c.POINTER(Joint), c.POINTER(Error))
def joint_create(world: World | None, def_: JointDef | c.Array[JointDef] | None, axes: JointAxis | c.Array[JointAxis] | None, count: int, stride: int, out: Joint | c.Array[Joint] | None) -> None:
    """Joins two bodies, and wakes them. `axes` sets the first `count` axes of the kind, and its
    items are `stride` bytes apart; it may be null if `count` is 0. The other axes are free, except
    that a distance joint is then a rod of the length that it has now.  A joint is gone, and its
    handle stale, once it breaks or either body is destroyed."""
    _need("axes", axes, _whole(count) * _whole(stride))
    _try(_library.kp_joint_create, world, def_, axes, count, stride, out)


_declare("kp_joint_destroy", Result, World, Joint, c.POINTER(Error))
def joint_destroy(world: World | None, joint: int | Joint) -> None:
    """Parts the bodies, and wakes them. If they overlap, they do not collide until they are
    clear."""
    _try(_library.kp_joint_destroy, world, joint)


_declare("kp_joint_get_def", Result, World, Joint, c.POINTER(JointDef), c.POINTER(Error))
def joint_get_def(world: World | None, joint: int | Joint, out: JointDef | c.Array[JointDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_joint_get_def, world, joint, out)


_declare("kp_joint_set_def", Result, World, Joint, c.POINTER(JointDef), c.POINTER(Error))
def joint_set_def(world: World | None, joint: int | Joint, def_: JointDef | c.Array[JointDef] | None) -> None:
    """Changes any of the settings but the kind and the bodies."""
    _try(_library.kp_joint_set_def, world, joint, def_)


_declare("kp_joint_get_axis", Result, World, Joint, c.c_uint32, c.POINTER(JointAxis), c.POINTER(Error))
def joint_get_axis(world: World | None, joint: int | Joint, index: int, out: JointAxis | c.Array[JointAxis] | None) -> None:
    """Reads the settings of the axis at `index` among those of the joint's kind."""
    _try(_library.kp_joint_get_axis, world, joint, index, out)


_declare("kp_joint_set_axis", Result, World, Joint, c.c_uint32, c.POINTER(JointAxis), c.POINTER(Error))
def joint_set_axis(world: World | None, joint: int | Joint, index: int, axis: JointAxis | c.Array[JointAxis] | None) -> None:
    """Changes the settings of one axis. A change wakes the bodies."""
    _try(_library.kp_joint_set_axis, world, joint, index, axis)


_declare("kp_joint_set_target", Result, World, Joint, c.c_uint32, c.c_float, c.POINTER(Error))
def joint_set_target(world: World | None, joint: int | Joint, index: int, target: float) -> None:
    """Changes only the `target` of one axis' motor. A change wakes the bodies."""
    _try(_library.kp_joint_set_target, world, joint, index, target)


_declare("kp_joint_get_state", Result, World, Joint, c.POINTER(JointState), c.POINTER(Error))
def joint_get_state(world: World | None, joint: int | Joint, out: JointState | c.Array[JointState] | None) -> None:
    """Reads the joint."""
    _try(_library.kp_joint_get_state, world, joint, out)


_declare("kp_body_get_joints", Result, World, Body, c.POINTER(Joint), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def body_get_joints(world: World | None, body: int | Body, out: Joint | c.Array[Joint] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists a body's joints, newest first."""
    _need("out", out, _whole(capacity) * c.sizeof(Joint))
    _try(_library.kp_body_get_joints, world, body, out, capacity, count)


_declare("kp_world_get_joints", Result, World, c.POINTER(Joint), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_get_joints(world: World | None, out: Joint | c.Array[Joint] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists all joints, by their index. Hitches, hydros and the hinges of parts are among them."""
    _need("out", out, _whole(capacity) * c.sizeof(Joint))
    _try(_library.kp_world_get_joints, world, out, capacity, count)


_declare("kp_world_def_init", None, c.POINTER(WorldDef), c.c_uint32)
def world_def_init(def_: WorldDef | c.Array[WorldDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_world_def_init(def_, size)


_declare("kp_world_counts_init", None, c.POINTER(WorldCounts), c.c_uint32)
def world_counts_init(counts: WorldCounts | c.Array[WorldCounts] | None, size: int) -> None:
    """Readies the struct for kp_world_get_counts()."""
    _library.kp_world_counts_init(counts, size)


_declare("kp_step_profile_init", None, c.POINTER(StepProfile), c.c_uint32)
def step_profile_init(profile: StepProfile | c.Array[StepProfile] | None, size: int) -> None:
    """Readies the struct for kp_world_get_profile()."""
    _library.kp_step_profile_init(profile, size)


_declare("kp_world_create", Result, c.POINTER(WorldDef), Allocator, c.c_void_p, c.POINTER(World), c.POINTER(Error))
def world_create(def_: WorldDef | c.Array[WorldDef] | None, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: World | c.Array[World] | None) -> None:
    """Creates an empty world. Fails with KP_ERROR_UNSUPPORTED if the CPU lacks the lanes asked for,
    or if the library was compiled to fuse multiplications and additions."""
    _try(_library.kp_world_create, def_, allocator or Allocator(), context, out)


_declare("kp_world_destroy", None, World)
def world_destroy(world: World | None) -> None:
    """Frees the world and all in it. Null is ignored."""
    _library.kp_world_destroy(world)
    if isinstance(world, c.c_void_p):
        world.value = None


_declare("kp_world_get_def", Result, World, c.POINTER(WorldDef), c.POINTER(Error))
def world_get_def(world: World | None, out: WorldDef | c.Array[WorldDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_world_get_def, world, out)


_declare("kp_world_set_def", Result, World, c.POINTER(WorldDef), c.POINTER(Error))
def world_set_def(world: World | None, def_: WorldDef | c.Array[WorldDef] | None) -> None:
    """Changes the settings. New gravity or flags wake every body, and a new wind those that it
    could move."""
    _try(_library.kp_world_set_def, world, def_)


_declare("kp_world_set_workers", Result, World, c.c_uint32, ParallelFor, c.c_void_p, c.POINTER(Error))
def world_set_workers(world: World | None, workers: int, parallel_for: ParallelFor | None, context: c.Array[t.Any] | c.c_void_p | int | None) -> None:
    """Has steps share their work among `workers` tasks, from 1 to 64. Results are the same for any
    number. Only the thread that called the step uses the allocator. With 1, `parallel_for` is not
    called, and may be null."""
    _try(_library.kp_world_set_workers, world, workers, parallel_for or ParallelFor(), context)


_declare("kp_world_set_clock", Result, World, Clock, c.c_void_p, c.POINTER(Error))
def world_set_clock(world: World | None, timer: Clock | None, context: c.Array[t.Any] | c.c_void_p | int | None) -> None:
    """Has steps time their stages, by reading `timer` about ten times on the thread that called
    them. Null turns that off. No result depends on it."""
    _try(_library.kp_world_set_clock, world, timer or Clock(), context)


_declare("kp_world_step", Result, World, c.c_double, c.POINTER(Error))
def world_step(world: World | None, dt: float) -> None:
    """Advances by `dt` seconds, from 0 (which does nothing) to 1, in substeps of at most 1/240 s.
    Applied forces and events span the whole call. If memory runs out the step still finishes,
    without the contacts or islands that had no room, and returns KP_ERROR_OVERFLOW."""
    _try(_library.kp_world_step, world, dt)


_declare("kp_world_get_counts", Result, World, c.POINTER(WorldCounts), c.POINTER(Error))
def world_get_counts(world: World | None, out: WorldCounts | c.Array[WorldCounts] | None) -> None:
    """Reads the counts."""
    _try(_library.kp_world_get_counts, world, out)


_declare("kp_world_get_profile", Result, World, c.POINTER(StepProfile), c.POINTER(Error))
def world_get_profile(world: World | None, out: StepProfile | c.Array[StepProfile] | None) -> None:
    """Reads the profile of the last step whose `dt` was above 0. Before the first it is all 0."""
    _try(_library.kp_world_get_profile, world, out)


_declare("kp_world_hash", Result, World, c.POINTER(c.c_uint64), c.POINTER(Error))
def world_hash(world: World | None, out: c.c_uint64 | c.Array[c.c_uint64] | None) -> None:
    """A hash of the state that affects later steps. Equal calls give equal hashes on every machine,
    with any lanes."""
    _try(_library.kp_world_hash, world, out)


_declare("kp_handle_is_valid", c.c_uint32, World, c.c_uint64)
def handle_is_valid(world: World | None, handle: int) -> int:
    """Returns 1 if `handle`, of any kind, names an object that exists, and otherwise 0."""
    return t.cast("int", _library.kp_handle_is_valid(world, handle))


_declare("kp_handle_get_tag", Result, World, c.c_uint64, c.POINTER(c.c_uint64), c.POINTER(Error))
def handle_get_tag(world: World | None, handle: int, out: c.c_uint64 | c.Array[c.c_uint64] | None) -> None:
    """Reads the user tag of an object of any kind."""
    _try(_library.kp_handle_get_tag, world, handle, out)


_declare("kp_handle_set_tag", Result, World, c.c_uint64, c.c_uint64, c.POINTER(Error))
def handle_set_tag(world: World | None, handle: int, tag: int) -> None:
    """Changes the user tag of an object of any kind."""
    _try(_library.kp_handle_set_tag, world, handle, tag)


_declare("kp_world_get_workers", Result, World, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_get_workers(world: World | None, out: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Reads among how many workers steps share their work."""
    _try(_library.kp_world_get_workers, world, out)


_declare("kp_capacity_init", None, c.POINTER(Capacity), c.c_uint32)
def capacity_init(capacity: Capacity | c.Array[Capacity] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_capacity_init(capacity, size)


_declare("kp_world_bytes_needed", Result, c.POINTER(WorldDef), c.POINTER(Capacity), c.POINTER(c.c_uint64), c.POINTER(Error))
def world_bytes_needed(def_: WorldDef | c.Array[WorldDef] | None, capacity: Capacity | c.Array[Capacity] | None, out: c.c_uint64 | c.Array[c.c_uint64] | None) -> None:
    """The size of the block that kp_world_create_in() needs. It depends on the release, on the CPU
    and on the lanes of `def`; scalar lanes need the least. Here and below, either struct may be
    null, for its defaults."""
    _try(_library.kp_world_bytes_needed, def_, capacity, out)


_declare("kp_world_create_in", Result, c.POINTER(WorldDef), c.POINTER(Capacity), c.c_void_p, c.c_uint64, c.POINTER(World), c.POINTER(Error))
def world_create_in(def_: WorldDef | c.Array[WorldDef] | None, capacity: Capacity | c.Array[Capacity] | None, block: c.Array[t.Any] | c.c_void_p | int | None, size: int, out: World | c.Array[World] | None) -> None:
    """Creates a world that uses no memory but the `size` bytes of `block`, which needs no
    alignment. Bytes beyond those needed are spare; with too few the result is KP_ERROR_TOO_SMALL.
    The block must stay in place until kp_world_destroy(), which releases the geometry that the
    world refers to."""
    _try(_library.kp_world_create_in, def_, capacity, block, size, out)


_declare("kp_heap_create", Result, c.c_void_p, c.c_uint64, c.POINTER(Error))
def heap_create(block: c.Array[t.Any] | c.c_void_p | int | None, size: int) -> None:
    """Makes `block`, of at least 64 bytes, a heap for kp_heap_allocate(). It needs no
    destroying."""
    _try(_library.kp_heap_create, block, size)


_declare("kp_heap_allocate", c.c_void_p, c.c_void_p, c.c_void_p, c.c_uint64)
def heap_allocate(context: c.Array[t.Any] | c.c_void_p | int | None, block: c.Array[t.Any] | c.c_void_p | int | None, size: int) -> int | None:
    """A kp_allocator whose context is the block of kp_heap_create(), for geometry, blueprints and
    models where there is no malloc. One heap serves one thread at a time."""
    return t.cast("int | None", _library.kp_heap_allocate(context, block, size))


_declare("kp_motor_def_init", None, c.POINTER(MotorDef), c.c_uint32)
def motor_def_init(def_: MotorDef | c.Array[MotorDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_motor_def_init(def_, size)


_declare("kp_motor_state_init", None, c.POINTER(MotorState), c.c_uint32)
def motor_state_init(state: MotorState | c.Array[MotorState] | None, size: int) -> None:
    """Readies the struct for kp_vehicle_get_motor_state()."""
    _library.kp_motor_state_init(state, size)


_declare("kp_vehicle_set_motors", Result, World, Vehicle, c.POINTER(MotorDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def vehicle_set_motors(world: World | None, vehicle: int | Vehicle, motors: MotorDef | c.Array[MotorDef] | None, count: int, stride: int) -> None:
    """Replaces all motors of a vehicle, also while driving. `motors` has `count` items, `stride`
    bytes apart, with at most one on each axle and each wheel. If the count stays the same, each
    keeps its energy and its request. Fails with KP_ERROR_INVALID if the vehicle has no
    driveline."""
    _need("motors", motors, _whole(count) * _whole(stride))
    _try(_library.kp_vehicle_set_motors, world, vehicle, motors, count, stride)


_declare("kp_vehicle_get_motor", Result, World, Vehicle, c.c_uint32, c.POINTER(MotorDef), c.POINTER(Error))
def vehicle_get_motor(world: World | None, vehicle: int | Vehicle, motor: int, out: MotorDef | c.Array[MotorDef] | None) -> None:
    """Reads one motor's settings."""
    _try(_library.kp_vehicle_get_motor, world, vehicle, motor, out)


_declare("kp_vehicle_get_motor_state", Result, World, Vehicle, c.c_uint32, c.POINTER(MotorState), c.POINTER(Error))
def vehicle_get_motor_state(world: World | None, vehicle: int | Vehicle, motor: int, out: MotorState | c.Array[MotorState] | None) -> None:
    """Reads one motor's speed, torque, power and energy."""
    _try(_library.kp_vehicle_get_motor_state, world, vehicle, motor, out)


_declare("kp_vehicle_set_motor_request", Result, World, Vehicle, c.c_uint32, c.c_float, c.POINTER(Error))
def vehicle_set_motor_request(world: World | None, vehicle: int | Vehicle, motor: int, share: float) -> None:
    """Adds a share of its torque, from -1 to 1 and positive forward, to what the pedals ask of one
    motor, as for torque vectoring. It holds until it is set again or the input is released."""
    _try(_library.kp_vehicle_set_motor_request, world, vehicle, motor, share)


_declare("kp_vehicle_get_motor_request", Result, World, Vehicle, c.c_uint32, c.POINTER(c.c_float), c.POINTER(Error))
def vehicle_get_motor_request(world: World | None, vehicle: int | Vehicle, motor: int, out: c.c_float | c.Array[c.c_float] | None) -> None:
    """Reads the share that kp_vehicle_set_motor_request() last gave one motor."""
    _try(_library.kp_vehicle_get_motor_request, world, vehicle, motor, out)


_declare("kp_path_def_init", None, c.POINTER(PathDef), c.c_uint32)
def path_def_init(def_: PathDef | c.Array[PathDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_path_def_init(def_, size)


_declare("kp_follow_def_init", None, c.POINTER(FollowDef), c.c_uint32)
def follow_def_init(def_: FollowDef | c.Array[FollowDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_follow_def_init(def_, size)


_declare("kp_follow_status_init", None, c.POINTER(FollowStatus), c.c_uint32)
def follow_status_init(status: FollowStatus | c.Array[FollowStatus] | None, size: int) -> None:
    """Readies the struct for kp_vehicle_follow_path()."""
    _library.kp_follow_status_init(status, size)


_declare("kp_path_create", Result, c.POINTER(PathDef), c.POINTER(Position), c.POINTER(c.c_float), c.c_uint32, Allocator, c.c_void_p, c.POINTER(Path), c.POINTER(Error))
def path_create(def_: PathDef | c.Array[PathDef] | None, points: Position | c.Array[Position] | None, speeds: c.c_float | c.Array[c.c_float] | None, count: int, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Path | c.Array[Path] | None) -> None:
    """A path through `count` points. `speeds` is null, or gives each point the speed limit in m/s
    from there to the next. A point within 1 cm of the one before it is left out. At least two must
    remain, and the path may not turn straight back at any of them."""
    _need("points", points, _whole(count) * c.sizeof(Position))
    _need("speeds", speeds, _whole(count) * c.sizeof(c.c_float))
    _try(_library.kp_path_create, def_, points, speeds, count, allocator or Allocator(), context, out)


_declare("kp_path_destroy", None, Path)
def path_destroy(path: Path | None) -> None:
    """Frees it. Null is ignored."""
    _library.kp_path_destroy(path)
    if isinstance(path, c.c_void_p):
        path.value = None


_declare("kp_path_length", c.c_double, Path)
def path_length(path: Path | None) -> float:
    """Its length in m; 0 for null."""
    return t.cast("float", _library.kp_path_length(path))


_declare("kp_path_get_point", Result, Path, c.c_double, c.POINTER(Position), c.POINTER(Vec3), c.POINTER(Error))
def path_get_point(path: Path | None, distance: float, position: Position | c.Array[Position] | None, direction: Vec3 | c.Array[Vec3] | None) -> None:
    """The point at `distance` m along a path, and the unit direction there: to draw the path, or to
    put a vehicle on it with kp_quat_from_directions(). Either output may be null. A closed path
    repeats, and an open one goes straight on beyond its ends."""
    _try(_library.kp_path_get_point, path, distance, position, direction)


_declare("kp_vehicle_follow_path", Result, World, Vehicle, Path, c.POINTER(FollowDef), c.c_double, c.POINTER(FollowStatus), c.POINTER(Error))
def vehicle_follow_path(world: World | None, vehicle: int | Vehicle, path: Path | None, def_: FollowDef | c.Array[FollowDef] | None, dt: float, out: FollowStatus | c.Array[FollowStatus] | None) -> None:
    """Sets a vehicle's throttle, brake and steering for a step of `dt` seconds, so that its centre
    of mass follows the path forwards. Call it before every step. With a null `path` it holds the
    speed and leaves the steering alone. A null `def` means the defaults, and `out` may be null.  A
    distant vehicle (traffic.h) is moved along the path instead, at the height of its points. It
    needs a path, and a call only every `dt` seconds, which may be several steps.  It lets off the
    handbrake. To steer or to work the clutch yourself, set the input before this call. What the
    driver remembers is part of the vehicle's state in the world, and kp_vehicle_release_input()
    clears it."""
    _try(_library.kp_vehicle_follow_path, world, vehicle, path, def_, dt, out)


_declare("kp_query_filter_init", None, c.POINTER(QueryFilter), c.c_uint32)
def query_filter_init(filter: QueryFilter | c.Array[QueryFilter] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_query_filter_init(filter, size)


_declare("kp_volume_init", None, c.POINTER(Volume), c.c_uint32)
def volume_init(volume: Volume | c.Array[Volume] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_volume_init(volume, size)


_declare("kp_hit_init", None, c.POINTER(Hit), c.c_uint32)
def hit_init(hit: Hit | c.Array[Hit] | None, size: int) -> None:
    """Readies the struct for kp_world_cast_ray() or kp_world_sweep()."""
    _library.kp_hit_init(hit, size)


_declare("kp_world_cast_ray", Result, World, c.POINTER(Ray), c.POINTER(QueryFilter), c.POINTER(Hit), c.POINTER(Error))
def world_cast_ray(world: World | None, ray: Ray | c.Array[Ray] | None, filter: QueryFilter | c.Array[QueryFilter] | None, out: Hit | c.Array[Hit] | None) -> None:
    """Finds the nearest hit. A miss is KP_OK, with a `shape` of 0."""
    _try(_library.kp_world_cast_ray, world, ray, filter, out)


_declare("kp_world_cast_rays", Result, World, c.POINTER(Ray), c.c_uint32, c.POINTER(QueryFilter), c.POINTER(Hit), c.c_uint32, c.POINTER(Error))
def world_cast_rays(world: World | None, rays: Ray | c.Array[Ray] | None, count: int, filter: QueryFilter | c.Array[QueryFilter] | None, out: Hit | c.Array[Hit] | None, stride: int) -> None:
    """The same for `count` rays. The items of `out` are `stride` bytes apart."""
    _need("rays", rays, _whole(count) * c.sizeof(Ray))
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_world_cast_rays, world, rays, count, filter, out, stride)


_declare("kp_world_cast_ray_all", Result, World, c.POINTER(Ray), c.POINTER(QueryFilter), c.POINTER(Hit), c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_cast_ray_all(world: World | None, ray: Ray | c.Array[Ray] | None, filter: QueryFilter | c.Array[QueryFilter] | None, out: Hit | c.Array[Hit] | None, capacity: int, stride: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the nearest hit on each shape along the ray, nearest first."""
    _need("out", out, _whole(capacity) * _whole(stride))
    _try(_library.kp_world_cast_ray_all, world, ray, filter, out, capacity, stride, count)


_declare("kp_world_sweep", Result, World, c.POINTER(Volume), Geometry, c.POINTER(QueryFilter), c.POINTER(Hit), c.POINTER(Error))
def world_sweep(world: World | None, volume: Volume | c.Array[Volume] | None, hull: Geometry | None, filter: QueryFilter | c.Array[QueryFilter] | None, out: Hit | c.Array[Hit] | None) -> None:
    """Moves a volume without turning it, and finds what it first touches. `hull` is its geometry,
    and null for the other kinds."""
    _try(_library.kp_world_sweep, world, volume, hull, filter, out)


_declare("kp_world_sweeps", Result, World, c.POINTER(Volume), c.POINTER(Geometry), c.c_uint32, c.c_uint32, c.POINTER(QueryFilter), c.POINTER(Hit), c.c_uint32, c.POINTER(Error))
def world_sweeps(world: World | None, volumes: Volume | c.Array[Volume] | None, hulls: Geometry | c.Array[Geometry] | None, count: int, volume_stride: int, filter: QueryFilter | c.Array[QueryFilter] | None, out: Hit | c.Array[Hit] | None, stride: int) -> None:
    """The same for `count` volumes, `volume_stride` bytes apart. `hulls` is null, or has one for
    each."""
    _need("volumes", volumes, _whole(count) * _whole(volume_stride))
    _need("hulls", hulls, _whole(count) * c.sizeof(Geometry))
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_world_sweeps, world, volumes, hulls, count, volume_stride, filter, out, stride)


_declare("kp_world_sweep_all", Result, World, c.POINTER(Volume), Geometry, c.POINTER(QueryFilter), c.POINTER(Hit), c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_sweep_all(world: World | None, volume: Volume | c.Array[Volume] | None, hull: Geometry | None, filter: QueryFilter | c.Array[QueryFilter] | None, out: Hit | c.Array[Hit] | None, capacity: int, stride: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the first touch of each shape on the volume's way, nearest first."""
    _need("out", out, _whole(capacity) * _whole(stride))
    _try(_library.kp_world_sweep_all, world, volume, hull, filter, out, capacity, stride, count)


_declare("kp_world_overlap", Result, World, c.POINTER(Volume), Geometry, c.POINTER(QueryFilter), c.POINTER(Hit), c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_overlap(world: World | None, volume: Volume | c.Array[Volume] | None, hull: Geometry | None, filter: QueryFilter | c.Array[QueryFilter] | None, out: Hit | c.Array[Hit] | None, capacity: int, stride: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the shapes that share a point with the volume, by their index, each with its lowest
    such triangle. A mesh is a surface, with no inside."""
    _need("out", out, _whole(capacity) * _whole(stride))
    _try(_library.kp_world_overlap, world, volume, hull, filter, out, capacity, stride, count)


_declare("kp_world_overlaps", Result, World, c.POINTER(Volume), c.POINTER(Geometry), c.c_uint32, c.c_uint32, c.POINTER(QueryFilter), c.POINTER(Hit), c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_overlaps(world: World | None, volumes: Volume | c.Array[Volume] | None, hulls: Geometry | c.Array[Geometry] | None, count: int, volume_stride: int, filter: QueryFilter | c.Array[QueryFilter] | None, out: Hit | c.Array[Hit] | None, capacity: int, stride: int, ends: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """The same for `count` volumes, whose lists follow each other in `out`. `ends[i]` receives
    where the list of volume i ends, even beyond `capacity`: the last is the room needed."""
    _need("volumes", volumes, _whole(count) * _whole(volume_stride))
    _need("hulls", hulls, _whole(count) * c.sizeof(Geometry))
    _need("out", out, _whole(capacity) * _whole(stride))
    _need("ends", ends, _whole(count) * c.sizeof(c.c_uint32))
    _try(_library.kp_world_overlaps, world, volumes, hulls, count, volume_stride, filter, out, capacity, stride, ends)


_declare("kp_prop_init", None, c.POINTER(Prop), c.c_uint32)
def prop_init(prop: Prop | c.Array[Prop] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_prop_init(prop, size)


_declare("kp_world_reserve_streamed", Result, World, c.c_uint32, c.c_uint32, c.POINTER(Error))
def world_reserve_streamed(world: World | None, bodies: int, shapes: int) -> None:
    """Sets aside room for this many streamed bodies and shapes at once, each rounded up to a
    multiple of 32. Call it once, before the world's first body, and alike on every machine of a
    game. The handles of all else then do not depend on what is streamed in."""
    _try(_library.kp_world_reserve_streamed, world, bodies, shapes)


_declare("kp_props_create", Result, World, c.POINTER(ShapeDef), c.POINTER(Geometry), c.c_uint32, c.c_uint32, c.POINTER(Prop), c.c_uint32, c.c_uint32, c.POINTER(Body), c.POINTER(Error))
def props_create(world: World | None, shapes: ShapeDef | c.Array[ShapeDef] | None, geometries: Geometry | c.Array[Geometry] | None, shape_count: int, shape_stride: int, props: Prop | c.Array[Prop] | None, count: int, stride: int, out: Body | c.Array[Body] | None) -> None:
    """Creates a static body for each of `count` props, which are `stride` bytes apart: all, or
    none. `shapes` is their list of `shape_count` shapes, `shape_stride` bytes apart. `geometries`
    has an entry for each of those, or is null if none needs one. `out` gets the bodies, and may be
    null. Fails with KP_ERROR_LIMIT if the streamed ones do not fit in the room for them."""
    _need("shapes", shapes, _whole(shape_count) * _whole(shape_stride))
    _need("geometries", geometries, _whole(shape_count) * c.sizeof(Geometry))
    _need("props", props, _whole(count) * _whole(stride))
    _try(_library.kp_props_create, world, shapes, geometries, shape_count, shape_stride, props, count, stride, out)


_declare("kp_bodies_destroy", Result, World, c.POINTER(Body), c.c_uint32, c.POINTER(Error))
def bodies_destroy(world: World | None, bodies: Body | c.Array[Body] | None, count: int) -> None:
    """Destroys `count` bodies of any type, as kp_body_destroy() does: all, or none. A body may be
    named more than once."""
    _need("bodies", bodies, _whole(count) * c.sizeof(Body))
    _try(_library.kp_bodies_destroy, world, bodies, count)


_declare("kp_shape_edit_height_field", Result, World, Shape, c.c_uint32, c.c_uint32, c.c_uint32, c.c_uint32, c.POINTER(c.c_float), c.c_void_p, c.POINTER(Error))
def shape_edit_height_field(world: World | None, shape: int | Shape, column: int, row: int, columns: int, rows: int, heights: c.c_float | c.Array[c.c_float] | None, slots: c.Array[t.Any] | c.c_void_p | int | None | bytes) -> None:
    """Changes `columns` by `rows` samples of a shape's height field, from sample (`column`, `row`)
    on. `heights` and `slots` are as for a field of that size in kp_height_field_create(); either
    may be null, and is then left as it is. The shape gets a new version of its geometry, from the
    allocator of the old; other shapes and snapshots keep theirs. Bodies near the change wake."""
    _need("heights", heights, _whole(columns) * _whole(rows) * c.sizeof(c.c_float))
    _need("slots", slots, 2 * (_whole(columns) - 1) * (_whole(rows) - 1) * c.sizeof(c.c_uint8))
    _try(_library.kp_shape_edit_height_field, world, shape, column, row, columns, rows, heights, slots)


_declare("kp_height_field_read", Result, Geometry, c.c_uint32, c.c_uint32, c.c_uint32, c.c_uint32, c.POINTER(c.c_float), c.c_void_p, c.POINTER(Error))
def height_field_read(field: Geometry | None, column: int, row: int, columns: int, rows: int, heights: c.c_float | c.Array[c.c_float] | None, slots: c.Array[t.Any] | c.c_void_p | int | None) -> None:
    """Reads such a part of a height field, into either array or both. For a field with its edits,
    pass what kp_shape_get_geometry() finds."""
    _need("heights", heights, _whole(columns) * _whole(rows) * c.sizeof(c.c_float))
    _need("slots", slots, 2 * (_whole(columns) - 1) * (_whole(rows) - 1) * c.sizeof(c.c_uint8))
    _try(_library.kp_height_field_read, field, column, row, columns, rows, heights, slots)


_declare("kp_snapshot_create", Result, Allocator, c.c_void_p, c.POINTER(Snapshot), c.POINTER(Error))
def snapshot_create(allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Snapshot | c.Array[Snapshot] | None) -> None:
    """Makes an empty snapshot."""
    _try(_library.kp_snapshot_create, allocator or Allocator(), context, out)


_declare("kp_snapshot_destroy", None, Snapshot)
def snapshot_destroy(snapshot: Snapshot | None) -> None:
    """Frees a snapshot. Null is ignored."""
    _library.kp_snapshot_destroy(snapshot)
    if isinstance(snapshot, c.c_void_p):
        snapshot.value = None


_declare("kp_snapshot_take", Result, World, Snapshot, c.POINTER(Error))
def snapshot_take(world: World | None, snapshot: Snapshot | None) -> None:
    """Replaces what the snapshot holds with the world's state: every object, setting and event. It
    leaves out streamed scenery, and shares other scenery with the world's snapshots that have the
    same allocator. It allocates only if the state is larger than any that it has held, or if
    scenery has changed. It holds up to 2 GiB of its own."""
    _try(_library.kp_snapshot_take, world, snapshot)


_declare("kp_snapshot_restore", Result, World, Snapshot, c.POINTER(Error))
def snapshot_restore(world: World | None, snapshot: Snapshot | None) -> None:
    """Puts any world in the state that was taken; it keeps its allocator, lanes and workers.
    Handles are as they were then, so those made since must be forgotten: they may come to name
    other objects. It allocates only if the world has never been as large."""
    _try(_library.kp_snapshot_restore, world, snapshot)


_declare("kp_snapshot_size", c.c_uint64, Snapshot)
def snapshot_size(snapshot: Snapshot | None) -> int:
    """The bytes that the snapshot's present state takes, not counting geometry or shared scenery; 0
    for null."""
    return t.cast("int", _library.kp_snapshot_size(snapshot))


_declare("kp_world_save", Result, World, c.c_uint32, c.c_void_p, c.c_uint64, c.POINTER(c.c_uint64), c.POINTER(Error))
def world_save(world: World | None, flags: int, bytes: c.Array[t.Any] | c.c_void_p | int | None, capacity: int, length: c.c_uint64 | c.Array[c.c_uint64] | None) -> None:
    """Writes the world as portable bytes, which this and every later release load. `flags` has
    KP_SAVE_ flags. Saving geometry or its edits borrows a little memory from the world's allocator,
    so no other thread may save that world meanwhile."""
    _need("bytes", bytes, _whole(capacity) * c.sizeof(c.c_uint8))
    _try(_library.kp_world_save, world, flags, bytes, capacity, length)


_declare("kp_world_load", Result, World, c.c_void_p, c.c_uint64, c.POINTER(Geometry), c.c_uint32, c.POINTER(Error))
def world_load(world: World | None, bytes: c.Array[t.Any] | c.c_void_p | int | None | bytes, length: int, geometries: Geometry | c.Array[Geometry] | None, geometry_count: int) -> None:
    """Replaces the world's state with a save's; it keeps its allocator, lanes and workers. Handles
    are those of the world that was saved. Geometry is looked for by its content among `geometries`,
    which may be null if the count is 0, then in the world, and last in the save, from which it is
    made with the world's allocator. Fails with KP_ERROR_PARSE if the bytes are cut short or
    corrupt, KP_ERROR_UNSUPPORTED if they are of a newer version, and KP_ERROR_MISSING if it lacks
    geometry."""
    _need("bytes", bytes, _whole(length) * c.sizeof(c.c_uint8))
    _need("geometries", geometries, _whole(geometry_count) * c.sizeof(Geometry))
    _try(_library.kp_world_load, world, bytes, length, geometries, geometry_count)


_declare("kp_difference_init", None, c.POINTER(Difference), c.c_uint32)
def difference_init(difference: Difference | c.Array[Difference] | None, size: int) -> None:
    """Readies the struct for kp_world_compare()."""
    _library.kp_difference_init(difference, size)


_declare("kp_world_compare", Result, World, World, c.POINTER(Difference), c.POINTER(Error))
def world_compare(a: World | None, b: World | None, out: Difference | c.Array[Difference] | None) -> None:
    """Finds the first object and field in which two worlds differ, of all that kp_world_hash()
    covers. To compare with another machine's world, load its save."""
    _try(_library.kp_world_compare, a, b, out)


_declare("kp_vehicle_get_record", Result, World, Vehicle, c.c_uint32, c.c_void_p, c.c_uint64, c.POINTER(c.c_uint64), c.POINTER(Error))
def vehicle_get_record(world: World | None, vehicle: int | Vehicle, flags: int, bytes: c.Array[t.Any] | c.c_void_p | int | None, capacity: int, length: c.c_uint64 | c.Array[c.c_uint64] | None) -> None:
    """Writes a vehicle's motion as a few hundred portable bytes: its chassis, wheels, input and
    driveline, but no settings, contacts or handles. `flags` has KP_RECORD_ flags."""
    _need("bytes", bytes, _whole(capacity) * c.sizeof(c.c_uint8))
    _try(_library.kp_vehicle_get_record, world, vehicle, flags, bytes, capacity, length)


_declare("kp_vehicle_set_record", Result, World, Vehicle, c.c_void_p, c.c_uint64, c.POINTER(Error))
def vehicle_set_record(world: World | None, vehicle: int | Vehicle, bytes: c.Array[t.Any] | c.c_void_p | int | None | bytes, length: int) -> None:
    """Gives a vehicle, or its rig, the motion in a record, and wakes it. It may be in any world of
    the same simulation version, but must be built alike, with its joints made in the same order; if
    not, the result is KP_ERROR_INVALID. Corrupt bytes give KP_ERROR_PARSE."""
    _need("bytes", bytes, _whole(length) * c.sizeof(c.c_uint8))
    _try(_library.kp_vehicle_set_record, world, vehicle, bytes, length)


_declare("kp_soft_model_def_init", None, c.POINTER(SoftModelDef), c.c_uint32)
def soft_model_def_init(def_: SoftModelDef | c.Array[SoftModelDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_soft_model_def_init(def_, size)


_declare("kp_node_def_init", None, c.POINTER(NodeDef), c.c_uint32)
def node_def_init(def_: NodeDef | c.Array[NodeDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_node_def_init(def_, size)


_declare("kp_beam_def_init", None, c.POINTER(BeamDef), c.c_uint32)
def beam_def_init(def_: BeamDef | c.Array[BeamDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_beam_def_init(def_, size)


_declare("kp_soft_triangle_def_init", None, c.POINTER(SoftTriangleDef), c.c_uint32)
def soft_triangle_def_init(def_: SoftTriangleDef | c.Array[SoftTriangleDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_soft_triangle_def_init(def_, size)


_declare("kp_shock_def_init", None, c.POINTER(ShockDef), c.c_uint32)
def shock_def_init(def_: ShockDef | c.Array[ShockDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_shock_def_init(def_, size)


_declare("kp_actuator_def_init", None, c.POINTER(ActuatorDef), c.c_uint32)
def actuator_def_init(def_: ActuatorDef | c.Array[ActuatorDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_actuator_def_init(def_, size)


_declare("kp_rotator_def_init", None, c.POINTER(RotatorDef), c.c_uint32)
def rotator_def_init(def_: RotatorDef | c.Array[RotatorDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_rotator_def_init(def_, size)


_declare("kp_trigger_def_init", None, c.POINTER(TriggerDef), c.c_uint32)
def trigger_def_init(def_: TriggerDef | c.Array[TriggerDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_trigger_def_init(def_, size)


_declare("kp_slide_def_init", None, c.POINTER(SlideDef), c.c_uint32)
def slide_def_init(def_: SlideDef | c.Array[SlideDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_slide_def_init(def_, size)


_declare("kp_coupler_def_init", None, c.POINTER(CouplerDef), c.c_uint32)
def coupler_def_init(def_: CouplerDef | c.Array[CouplerDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_coupler_def_init(def_, size)


_declare("kp_node_wheel_def_init", None, c.POINTER(NodeWheelDef), c.c_uint32)
def node_wheel_def_init(def_: NodeWheelDef | c.Array[NodeWheelDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_node_wheel_def_init(def_, size)


_declare("kp_soft_counts_init", None, c.POINTER(SoftCounts), c.c_uint32)
def soft_counts_init(counts: SoftCounts | c.Array[SoftCounts] | None, size: int) -> None:
    """Readies the struct for kp_soft_model_get_counts()."""
    _library.kp_soft_counts_init(counts, size)


_declare("kp_soft_model_create", Result, c.POINTER(SoftModelDef), Allocator, c.c_void_p, c.POINTER(SoftModel), c.POINTER(Error))
def soft_model_create(def_: SoftModelDef | c.Array[SoftModelDef] | None, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: SoftModel | c.Array[SoftModel] | None) -> None:
    """Creates an empty model."""
    _try(_library.kp_soft_model_create, def_, allocator or Allocator(), context, out)


_declare("kp_soft_model_destroy", None, SoftModel)
def soft_model_destroy(model: SoftModel | None) -> None:
    """Frees it. Soft bodies that were made from it live on. Null is ignored."""
    _library.kp_soft_model_destroy(model)
    if isinstance(model, c.c_void_p):
        model.value = None


_declare("kp_soft_model_get_def", Result, SoftModel, c.POINTER(SoftModelDef), c.POINTER(Error))
def soft_model_get_def(model: SoftModel | None, out: SoftModelDef | c.Array[SoftModelDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_soft_model_get_def, model, out)


_declare("kp_soft_model_get_counts", Result, SoftModel, c.POINTER(SoftCounts), c.POINTER(Error))
def soft_model_get_counts(model: SoftModel | None, out: SoftCounts | c.Array[SoftCounts] | None) -> None:
    """Reads the counts."""
    _try(_library.kp_soft_model_get_counts, model, out)


_declare("kp_soft_model_add_rail_nodes", Result, SoftModel, c.POINTER(c.c_uint32), c.c_uint32, c.POINTER(Error))
def soft_model_add_rail_nodes(model: SoftModel | None, nodes: c.c_uint32 | c.Array[c.c_uint32] | None, count: int) -> None:
    """Adds node numbers to the list that slides take their rails from."""
    _need("nodes", nodes, _whole(count) * c.sizeof(c.c_uint32))
    _try(_library.kp_soft_model_add_rail_nodes, model, nodes, count)


_declare("kp_soft_model_get_rail_nodes", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def soft_model_get_rail_nodes(model: SoftModel | None, first: int, count: int, out: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Reads from that list."""
    _need("out", out, _whole(count) * c.sizeof(c.c_uint32))
    _try(_library.kp_soft_model_get_rail_nodes, model, first, count, out)


_declare("kp_soft_model_add_nodes", Result, SoftModel, c.POINTER(NodeDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_nodes(model: SoftModel | None, defs: NodeDef | c.Array[NodeDef] | None, count: int, stride: int) -> None:
    """Adds nodes."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_nodes, model, defs, count, stride)


_declare("kp_soft_model_get_nodes", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(NodeDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_nodes(model: SoftModel | None, first: int, count: int, out: NodeDef | c.Array[NodeDef] | None, stride: int) -> None:
    """Reads nodes."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_nodes, model, first, count, out, stride)


_declare("kp_soft_model_add_beams", Result, SoftModel, c.POINTER(BeamDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_beams(model: SoftModel | None, defs: BeamDef | c.Array[BeamDef] | None, count: int, stride: int) -> None:
    """Adds beams."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_beams, model, defs, count, stride)


_declare("kp_soft_model_get_beams", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(BeamDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_beams(model: SoftModel | None, first: int, count: int, out: BeamDef | c.Array[BeamDef] | None, stride: int) -> None:
    """Reads beams."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_beams, model, first, count, out, stride)


_declare("kp_soft_model_add_triangles", Result, SoftModel, c.POINTER(SoftTriangleDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_triangles(model: SoftModel | None, defs: SoftTriangleDef | c.Array[SoftTriangleDef] | None, count: int, stride: int) -> None:
    """Adds collision triangles."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_triangles, model, defs, count, stride)


_declare("kp_soft_model_get_triangles", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(SoftTriangleDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_triangles(model: SoftModel | None, first: int, count: int, out: SoftTriangleDef | c.Array[SoftTriangleDef] | None, stride: int) -> None:
    """Reads collision triangles."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_triangles, model, first, count, out, stride)


_declare("kp_soft_model_add_shocks", Result, SoftModel, c.POINTER(ShockDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_shocks(model: SoftModel | None, defs: ShockDef | c.Array[ShockDef] | None, count: int, stride: int) -> None:
    """Adds shock curves."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_shocks, model, defs, count, stride)


_declare("kp_soft_model_get_shocks", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(ShockDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_shocks(model: SoftModel | None, first: int, count: int, out: ShockDef | c.Array[ShockDef] | None, stride: int) -> None:
    """Reads shock curves."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_shocks, model, first, count, out, stride)


_declare("kp_soft_model_add_actuators", Result, SoftModel, c.POINTER(ActuatorDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_actuators(model: SoftModel | None, defs: ActuatorDef | c.Array[ActuatorDef] | None, count: int, stride: int) -> None:
    """Adds actuators."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_actuators, model, defs, count, stride)


_declare("kp_soft_model_get_actuators", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(ActuatorDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_actuators(model: SoftModel | None, first: int, count: int, out: ActuatorDef | c.Array[ActuatorDef] | None, stride: int) -> None:
    """Reads actuators."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_actuators, model, first, count, out, stride)


_declare("kp_soft_model_add_rotators", Result, SoftModel, c.POINTER(RotatorDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_rotators(model: SoftModel | None, defs: RotatorDef | c.Array[RotatorDef] | None, count: int, stride: int) -> None:
    """Adds rotators."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_rotators, model, defs, count, stride)


_declare("kp_soft_model_get_rotators", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(RotatorDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_rotators(model: SoftModel | None, first: int, count: int, out: RotatorDef | c.Array[RotatorDef] | None, stride: int) -> None:
    """Reads rotators."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_rotators, model, first, count, out, stride)


_declare("kp_soft_model_add_triggers", Result, SoftModel, c.POINTER(TriggerDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_triggers(model: SoftModel | None, defs: TriggerDef | c.Array[TriggerDef] | None, count: int, stride: int) -> None:
    """Adds triggers."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_triggers, model, defs, count, stride)


_declare("kp_soft_model_get_triggers", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(TriggerDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_triggers(model: SoftModel | None, first: int, count: int, out: TriggerDef | c.Array[TriggerDef] | None, stride: int) -> None:
    """Reads triggers."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_triggers, model, first, count, out, stride)


_declare("kp_soft_model_add_slides", Result, SoftModel, c.POINTER(SlideDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_slides(model: SoftModel | None, defs: SlideDef | c.Array[SlideDef] | None, count: int, stride: int) -> None:
    """Adds slide nodes."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_slides, model, defs, count, stride)


_declare("kp_soft_model_get_slides", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(SlideDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_slides(model: SoftModel | None, first: int, count: int, out: SlideDef | c.Array[SlideDef] | None, stride: int) -> None:
    """Reads slide nodes."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_slides, model, first, count, out, stride)


_declare("kp_soft_model_add_couplers", Result, SoftModel, c.POINTER(CouplerDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_couplers(model: SoftModel | None, defs: CouplerDef | c.Array[CouplerDef] | None, count: int, stride: int) -> None:
    """Adds couplers."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_couplers, model, defs, count, stride)


_declare("kp_soft_model_get_couplers", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(CouplerDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_couplers(model: SoftModel | None, first: int, count: int, out: CouplerDef | c.Array[CouplerDef] | None, stride: int) -> None:
    """Reads couplers."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_couplers, model, first, count, out, stride)


_declare("kp_soft_model_add_wheels", Result, SoftModel, c.POINTER(NodeWheelDef), c.c_uint32, c.c_uint32, c.POINTER(Error))
def soft_model_add_wheels(model: SoftModel | None, defs: NodeWheelDef | c.Array[NodeWheelDef] | None, count: int, stride: int) -> None:
    """Adds wheels, each with its nodes and beams."""
    _need("defs", defs, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_add_wheels, model, defs, count, stride)


_declare("kp_soft_model_get_wheels", Result, SoftModel, c.c_uint32, c.c_uint32, c.POINTER(NodeWheelDef), c.c_uint32, c.POINTER(Error))
def soft_model_get_wheels(model: SoftModel | None, first: int, count: int, out: NodeWheelDef | c.Array[NodeWheelDef] | None, stride: int) -> None:
    """Reads wheels."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_soft_model_get_wheels, model, first, count, out, stride)


_declare("kp_softbody_def_init", None, c.POINTER(SoftbodyDef), c.c_uint32)
def softbody_def_init(def_: SoftbodyDef | c.Array[SoftbodyDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_softbody_def_init(def_, size)


_declare("kp_softbody_state_init", None, c.POINTER(SoftbodyState), c.c_uint32)
def softbody_state_init(state: SoftbodyState | c.Array[SoftbodyState] | None, size: int) -> None:
    """Readies the struct for kp_softbody_get_state()."""
    _library.kp_softbody_state_init(state, size)


_declare("kp_beam_state_init", None, c.POINTER(BeamState), c.c_uint32)
def beam_state_init(state: BeamState | c.Array[BeamState] | None, size: int) -> None:
    """Fills in zero."""
    _library.kp_beam_state_init(state, size)


_declare("kp_coupler_state_init", None, c.POINTER(CouplerState), c.c_uint32)
def coupler_state_init(state: CouplerState | c.Array[CouplerState] | None, size: int) -> None:
    """Readies the struct for kp_softbody_get_coupler_state()."""
    _library.kp_coupler_state_init(state, size)


_declare("kp_softbody_create", Result, World, SoftModel, c.POINTER(SoftbodyDef), c.POINTER(Softbody), c.POINTER(Error))
def softbody_create(world: World | None, model: SoftModel | None, def_: SoftbodyDef | c.Array[SoftbodyDef] | None, out: Softbody | c.Array[Softbody] | None) -> None:
    """Puts a copy of a model in the world. A model that is too stiff for substeps of 0.5 ms gets
    shorter ones; one that needs less than 0.01 ms is refused, with the node at fault named."""
    _try(_library.kp_softbody_create, world, model, def_, out)


_declare("kp_softbody_destroy", Result, World, Softbody, c.POINTER(Error))
def softbody_destroy(world: World | None, softbody: int | Softbody) -> None:
    """Destroys it with its stand-in and vehicle. Couplers that hold it let go."""
    _try(_library.kp_softbody_destroy, world, softbody)


_declare("kp_body_get_softbody", Result, World, Body, c.POINTER(Softbody), c.POINTER(Error))
def body_get_softbody(world: World | None, body: int | Body, out: Softbody | c.Array[Softbody] | None) -> None:
    """Finds the soft body that a body stands in for, or 0 for an ordinary body."""
    _try(_library.kp_body_get_softbody, world, body, out)


_declare("kp_softbody_get_def", Result, World, Softbody, c.POINTER(SoftbodyDef), c.POINTER(Error))
def softbody_get_def(world: World | None, softbody: int | Softbody, out: SoftbodyDef | c.Array[SoftbodyDef] | None) -> None:
    """Reads the settings, with the pose and velocity of now."""
    _try(_library.kp_softbody_get_def, world, softbody, out)


_declare("kp_softbody_set_def", Result, World, Softbody, c.POINTER(SoftbodyDef), c.POINTER(Error))
def softbody_set_def(world: World | None, softbody: int | Softbody, def_: SoftbodyDef | c.Array[SoftbodyDef] | None) -> None:
    """Changes any of the settings. A new pose carries it there as it is, bent or not."""
    _try(_library.kp_softbody_set_def, world, softbody, def_)


_declare("kp_softbody_get_state", Result, World, Softbody, c.POINTER(SoftbodyState), c.POINTER(Error))
def softbody_get_state(world: World | None, softbody: int | Softbody, out: SoftbodyState | c.Array[SoftbodyState] | None) -> None:
    """Reads the soft body."""
    _try(_library.kp_softbody_get_state, world, softbody, out)


_declare("kp_softbody_get_nodes", Result, World, Softbody, c.c_uint32, c.c_uint32, c.POINTER(Position), c.POINTER(Vec3), c.POINTER(Error))
def softbody_get_nodes(world: World | None, softbody: int | Softbody, first: int, count: int, positions: Position | c.Array[Position] | None, velocities: Vec3 | c.Array[Vec3] | None) -> None:
    """Reads `count` nodes from `first` on: positions in m, and velocities in m/s. Either array may
    be null."""
    _need("positions", positions, _whole(count) * c.sizeof(Position))
    _need("velocities", velocities, _whole(count) * c.sizeof(Vec3))
    _try(_library.kp_softbody_get_nodes, world, softbody, first, count, positions, velocities)


_declare("kp_softbody_get_beam_states", Result, World, Softbody, c.c_uint32, c.c_uint32, c.POINTER(BeamState), c.c_uint32, c.POINTER(Error))
def softbody_get_beam_states(world: World | None, softbody: int | Softbody, first: int, count: int, out: BeamState | c.Array[BeamState] | None, stride: int) -> None:
    """Reads `count` beams from `first` on into `out`, whose items are `stride` bytes apart."""
    _need("out", out, _whole(count) * _whole(stride))
    _try(_library.kp_softbody_get_beam_states, world, softbody, first, count, out, stride)


_declare("kp_softbody_apply_force", Result, World, Softbody, c.c_uint32, c.POINTER(Vec3), c.POINTER(Error))
def softbody_apply_force(world: World | None, softbody: int | Softbody, node: int, force: Vec3 | c.Array[Vec3] | None) -> None:
    """Adds a force, in N, to one node for the next step."""
    _try(_library.kp_softbody_apply_force, world, softbody, node, force)


_declare("kp_softbody_repair", Result, World, Softbody, c.POINTER(Pose), c.POINTER(Error))
def softbody_repair(world: World | None, softbody: int | Softbody, pose: Pose | c.Array[Pose] | None) -> None:
    """Makes it as new, at rest at `pose`, or where it is if that is null. Couplers let go, its own
    and those that hold it."""
    _try(_library.kp_softbody_repair, world, softbody, pose)


_declare("kp_softbody_set_command", Result, World, Softbody, c.c_uint32, c.c_float, c.POINTER(Error))
def softbody_set_command(world: World | None, softbody: int | Softbody, key: int, amount: float) -> None:
    """Holds a command key down by `amount`, from 0 to 1, until it is set again."""
    _try(_library.kp_softbody_set_command, world, softbody, key, amount)


_declare("kp_softbody_set_pressure", Result, World, Softbody, c.c_float, c.POINTER(Error))
def softbody_set_pressure(world: World | None, softbody: int | Softbody, pressure: float) -> None:
    """Sets the pressure of its inflated wheels, from 0 to KP_MAX_TIRE_PRESSURE; it starts at 50.
    From then on their beams have 10000 (1 + pressure) N/m. Less pressure gives more grip."""
    _try(_library.kp_softbody_set_pressure, world, softbody, pressure)


_declare("kp_softbody_couple", Result, World, Softbody, c.c_uint32, c.c_int32, c.POINTER(c.c_uint32), c.POINTER(Error))
def softbody_couple(world: World | None, softbody: int | Softbody, kind: int, group: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Has each free coupler of a KP_COUPLER_ kind and a group, or KP_ALL_GROUPS, take what is in
    reach. `count`, which may be null, receives how many did."""
    _try(_library.kp_softbody_couple, world, softbody, kind, group, count)


_declare("kp_softbody_uncouple", Result, World, Softbody, c.c_uint32, c.c_int32, c.POINTER(c.c_uint32), c.POINTER(Error))
def softbody_uncouple(world: World | None, softbody: int | Softbody, kind: int, group: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Has them let go."""
    _try(_library.kp_softbody_uncouple, world, softbody, kind, group, count)


_declare("kp_softbody_get_coupler_state", Result, World, Softbody, c.c_uint32, c.POINTER(CouplerState), c.POINTER(Error))
def softbody_get_coupler_state(world: World | None, softbody: int | Softbody, coupler: int, out: CouplerState | c.Array[CouplerState] | None) -> None:
    """Reads one coupler."""
    _try(_library.kp_softbody_get_coupler_state, world, softbody, coupler, out)


_declare("kp_softbody_get_command", Result, World, Softbody, c.c_uint32, c.POINTER(c.c_float), c.POINTER(Error))
def softbody_get_command(world: World | None, softbody: int | Softbody, key: int, out: c.c_float | c.Array[c.c_float] | None) -> None:
    """Reads how far a command key is held down."""
    _try(_library.kp_softbody_get_command, world, softbody, key, out)


_declare("kp_world_get_softbodies", Result, World, c.POINTER(Softbody), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_get_softbodies(world: World | None, out: Softbody | c.Array[Softbody] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists all soft bodies, by their index."""
    _need("out", out, _whole(capacity) * c.sizeof(Softbody))
    _try(_library.kp_world_get_softbodies, world, out, capacity, count)


_declare("kp_driver_def_init", None, c.POINTER(DriverDef), c.c_uint32)
def driver_def_init(def_: DriverDef | c.Array[DriverDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_driver_def_init(def_, size)


_declare("kp_driver_state_init", None, c.POINTER(DriverState), c.c_uint32)
def driver_state_init(state: DriverState | c.Array[DriverState] | None, size: int) -> None:
    """Readies the struct for kp_vehicle_get_driver_state()."""
    _library.kp_driver_state_init(state, size)


_declare("kp_steering_shape", c.c_float, c.POINTER(DriverDef), c.c_float, c.c_float)
def steering_shape(def_: DriverDef | c.Array[DriverDef] | None, axis: float, speed: float) -> float:
    """The steering for an axis, which is clamped to -1 to 1, at a planar speed in m/s. It is 0 if
    the speed is negative, if either is not finite, or if `def` is not valid. Needs no world."""
    return t.cast("float", _library.kp_steering_shape(def_, axis, speed))


_declare("kp_vehicle_set_driver", Result, World, Vehicle, c.POINTER(DriverDef), c.POINTER(Error))
def vehicle_set_driver(world: World | None, vehicle: int | Vehicle, def_: DriverDef | c.Array[DriverDef] | None) -> None:
    """Changes how a vehicle's input is shaped, also while driving."""
    _try(_library.kp_vehicle_set_driver, world, vehicle, def_)


_declare("kp_vehicle_get_driver", Result, World, Vehicle, c.POINTER(DriverDef), c.POINTER(Error))
def vehicle_get_driver(world: World | None, vehicle: int | Vehicle, out: DriverDef | c.Array[DriverDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_vehicle_get_driver, world, vehicle, out)


_declare("kp_vehicle_get_driver_state", Result, World, Vehicle, c.POINTER(DriverState), c.POINTER(Error))
def vehicle_get_driver_state(world: World | None, vehicle: int | Vehicle, out: DriverState | c.Array[DriverState] | None) -> None:
    """Reads the direction, the pedals and the steering."""
    _try(_library.kp_vehicle_get_driver_state, world, vehicle, out)


_declare("kp_vehicle_release_input", Result, World, Vehicle, c.POINTER(Error))
def vehicle_release_input(world: World | None, vehicle: int | Vehicle) -> None:
    """Lets go of all input, wheel controls included, and of what smoothing remembers: for a pause
    or lost focus."""
    _try(_library.kp_vehicle_release_input, world, vehicle)


_declare("kp_suspension_def_init", None, c.POINTER(SuspensionDef), c.c_uint32)
def suspension_def_init(def_: SuspensionDef | c.Array[SuspensionDef] | None, size: int) -> None:
    """Fills in a wheel that slides straight."""
    _library.kp_suspension_def_init(def_, size)


_declare("kp_hard_points_init", None, c.POINTER(HardPoints), c.c_uint32)
def hard_points_init(points: HardPoints | c.Array[HardPoints] | None, size: int) -> None:
    """Fills in zero."""
    _library.kp_hard_points_init(points, size)


_declare("kp_suspension_state_init", None, c.POINTER(SuspensionState), c.c_uint32)
def suspension_state_init(state: SuspensionState | c.Array[SuspensionState] | None, size: int) -> None:
    """Readies the struct for kp_wheel_get_suspension_state()."""
    _library.kp_suspension_state_init(state, size)


_declare("kp_suspension_build", Result, c.POINTER(HardPoints), c.POINTER(WheelDef), c.POINTER(SuspensionDef), c.POINTER(Error))
def suspension_build(points: HardPoints | c.Array[HardPoints] | None, wheel: WheelDef | c.Array[WheelDef] | None, def_: SuspensionDef | c.Array[SuspensionDef] | None) -> None:
    """Moves a linkage through the `travel` of `wheel`, whose radius, toe and camber it reads too.
    Sets the design position, tables and steering axis of `def`, clears its slopes and `solid_axle`,
    and leaves the rest. Fails if the linkage locks before either end of the travel."""
    _try(_library.kp_suspension_build, points, wheel, def_)


_declare("kp_wheel_set_suspension", Result, World, Vehicle, c.c_uint32, c.POINTER(SuspensionDef), c.POINTER(Error))
def wheel_set_suspension(world: World | None, vehicle: int | Vehicle, wheel: int, def_: SuspensionDef | c.Array[SuspensionDef] | None) -> None:
    """Gives one wheel a suspension, also while driving. Null takes it away."""
    _try(_library.kp_wheel_set_suspension, world, vehicle, wheel, def_)


_declare("kp_wheel_get_suspension", Result, World, Vehicle, c.c_uint32, c.POINTER(SuspensionDef), c.POINTER(Error))
def wheel_get_suspension(world: World | None, vehicle: int | Vehicle, wheel: int, out: SuspensionDef | c.Array[SuspensionDef] | None) -> None:
    """Reads it, with the `design_compression` in use. A wheel that has none gives the defaults."""
    _try(_library.kp_wheel_get_suspension, world, vehicle, wheel, out)


_declare("kp_wheel_get_suspension_state", Result, World, Vehicle, c.c_uint32, c.POINTER(SuspensionState), c.POINTER(Error))
def wheel_get_suspension_state(world: World | None, vehicle: int | Vehicle, wheel: int, out: SuspensionState | c.Array[SuspensionState] | None) -> None:
    """Reads one wheel's alignment and steering torque."""
    _try(_library.kp_wheel_get_suspension_state, world, vehicle, wheel, out)


_declare("kp_vehicle_get_steering_torque", Result, World, Vehicle, c.POINTER(c.c_float), c.POINTER(Error))
def vehicle_get_steering_torque(world: World | None, vehicle: int | Vehicle, out: c.c_float | c.Array[c.c_float] | None) -> None:
    """The torque of the ground on the steering wheel, in N m, positive to the right and without
    power assistance. It comes from the wheels that have a `max_steer` and a `steering_ratio`, so it
    is 0 for a car from a data sheet until its suspension is given one."""
    _try(_library.kp_vehicle_get_steering_torque, world, vehicle, out)


_declare("kp_wheel_road_init", None, c.POINTER(WheelRoad), c.c_uint32)
def wheel_road_init(road: WheelRoad | c.Array[WheelRoad] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_wheel_road_init(road, size)


_declare("kp_wheel_forces_init", None, c.POINTER(WheelForces), c.c_uint32)
def wheel_forces_init(forces: WheelForces | c.Array[WheelForces] | None, size: int) -> None:
    """Fills in zero."""
    _library.kp_wheel_forces_init(forces, size)


_declare("kp_inertial_reading_init", None, c.POINTER(InertialReading), c.c_uint32)
def inertial_reading_init(reading: InertialReading | c.Array[InertialReading] | None, size: int) -> None:
    """Readies the struct for kp_vehicle_read_inertial()."""
    _library.kp_inertial_reading_init(reading, size)


_declare("kp_wheel_set_road", Result, World, Vehicle, c.c_uint32, c.POINTER(WheelRoad), c.POINTER(Error))
def wheel_set_road(world: World | None, vehicle: int | Vehicle, wheel: int, road: WheelRoad | c.Array[WheelRoad] | None) -> None:
    """Puts a wheel of a rigid vehicle on the host's road, where it meets nothing else. Null gives
    it back to the world's shapes."""
    _try(_library.kp_wheel_set_road, world, vehicle, wheel, road)


_declare("kp_wheel_set_forces", Result, World, Vehicle, c.c_uint32, c.POINTER(WheelForces), c.POINTER(Error))
def wheel_set_forces(world: World | None, vehicle: int | Vehicle, wheel: int, forces: WheelForces | c.Array[WheelForces] | None) -> None:
    """Gives a wheel of a rigid vehicle the host's forces in place of its tire's formula. They act
    while it carries load. Null gives it its own tire back."""
    _try(_library.kp_wheel_set_forces, world, vehicle, wheel, forces)


_declare("kp_vehicle_read_inertial", Result, World, Vehicle, c.POINTER(Vec3), c.POINTER(InertialReading), c.POINTER(Error))
def vehicle_read_inertial(world: World | None, vehicle: int | Vehicle, point: Vec3 | c.Array[Vec3] | None, out: InertialReading | c.Array[InertialReading] | None) -> None:
    """Reads a sensor at `point`, in m in the chassis' frame. Null is the centre of mass."""
    _try(_library.kp_vehicle_read_inertial, world, vehicle, point, out)


_declare("kp_wheel_get_road", Result, World, Vehicle, c.c_uint32, c.POINTER(WheelRoad), c.POINTER(Error))
def wheel_get_road(world: World | None, vehicle: int | Vehicle, wheel: int, out: WheelRoad | c.Array[WheelRoad] | None) -> None:
    """Reads the host's road under a wheel, where it is now. Fails with KP_ERROR_INVALID if the
    wheel has none."""
    _try(_library.kp_wheel_get_road, world, vehicle, wheel, out)


_declare("kp_wheel_get_forces", Result, World, Vehicle, c.c_uint32, c.POINTER(WheelForces), c.POINTER(Error))
def wheel_get_forces(world: World | None, vehicle: int | Vehicle, wheel: int, out: WheelForces | c.Array[WheelForces] | None) -> None:
    """Reads the host's forces on a wheel. Fails with KP_ERROR_INVALID if it has none."""
    _try(_library.kp_wheel_get_forces, world, vehicle, wheel, out)


_declare("kp_tire_def_init", None, c.POINTER(TireDef), c.c_uint32)
def tire_def_init(def_: TireDef | c.Array[TireDef] | None, size: int) -> None:
    """Fills in the tire of the default short form."""
    _library.kp_tire_def_init(def_, size)


_declare("kp_tire_short_form_init", None, c.POINTER(TireShortForm), c.c_uint32)
def tire_short_form_init(form: TireShortForm | c.Array[TireShortForm] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_tire_short_form_init(form, size)


_declare("kp_tire_sample_init", None, c.POINTER(TireSample), c.c_uint32)
def tire_sample_init(sample: TireSample | c.Array[TireSample] | None, size: int) -> None:
    """Fills in zero."""
    _library.kp_tire_sample_init(sample, size)


_declare("kp_tire_def_from_short_form", Result, c.POINTER(TireShortForm), c.POINTER(TireDef), c.POINTER(Error))
def tire_def_from_short_form(form: TireShortForm | c.Array[TireShortForm] | None, out: TireDef | c.Array[TireDef] | None) -> None:
    """Fills a tire's coefficients from the short form."""
    _try(_library.kp_tire_def_from_short_form, form, out)


_declare("kp_tire_def_read", Result, c.c_char_p, c.c_uint64, c.POINTER(TireDef), c.POINTER(c.c_char), c.c_uint64, c.POINTER(Error))
def tire_def_read(text: bytes | None, length: int, out: TireDef | c.Array[TireDef] | None, warnings: c.c_char | c.Array[c.c_char] | None, capacity: int) -> None:
    """Fills a tire from the text of a property file (.tir) of up to 16 MB: PAC2002, or MF-Tyre 5,
    6.1 or 6.2. `warnings` may be null; it receives a line for each warning, cut off at `capacity`
    bytes."""
    _need("text", text, _whole(length) * c.sizeof(c.c_char))
    _need("warnings", warnings, _whole(capacity) * c.sizeof(c.c_char))
    _try(_library.kp_tire_def_read, text, length, out, warnings, capacity)


_declare("kp_tire_evaluate", Result, c.POINTER(TireDef), c.POINTER(TireSample), c.POINTER(Error))
def tire_evaluate(def_: TireDef | c.Array[TireDef] | None, sample: TireSample | c.Array[TireSample] | None) -> None:
    """Computes the sample's forces, with the code that the step uses. Needs no world."""
    _try(_library.kp_tire_evaluate, def_, sample)


_declare("kp_tire_create", Result, World, c.POINTER(TireDef), c.POINTER(Tire), c.POINTER(Error))
def tire_create(world: World | None, def_: TireDef | c.Array[TireDef] | None, out: Tire | c.Array[Tire] | None) -> None:
    """Creates a tire model that any number of wheels can share."""
    _try(_library.kp_tire_create, world, def_, out)


_declare("kp_tire_destroy", Result, World, Tire, c.POINTER(Error))
def tire_destroy(world: World | None, tire: int | Tire) -> None:
    """Destroys a tire model. Fails with KP_ERROR_IN_USE while a wheel has it."""
    _try(_library.kp_tire_destroy, world, tire)


_declare("kp_tire_get_def", Result, World, Tire, c.POINTER(TireDef), c.POINTER(Error))
def tire_get_def(world: World | None, tire: int | Tire, out: TireDef | c.Array[TireDef] | None) -> None:
    """Reads the model."""
    _try(_library.kp_tire_get_def, world, tire, out)


_declare("kp_tire_set_def", Result, World, Tire, c.POINTER(TireDef), c.POINTER(Error))
def tire_set_def(world: World | None, tire: int | Tire, def_: TireDef | c.Array[TireDef] | None) -> None:
    """Changes the model, for every wheel that has it. Fails with KP_ERROR_IN_USE for one that
    several spawned vehicles share: see kp_vehicle_unshare()."""
    _try(_library.kp_tire_set_def, world, tire, def_)


_declare("kp_world_get_tires", Result, World, c.POINTER(Tire), c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def world_get_tires(world: World | None, out: Tire | c.Array[Tire] | None, capacity: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists all tire models but the default, by their index."""
    _need("out", out, _whole(capacity) * c.sizeof(Tire))
    _try(_library.kp_world_get_tires, world, out, capacity, count)


_declare("kp_tracks_def_init", None, c.POINTER(TracksDef), c.c_uint32)
def tracks_def_init(def_: TracksDef | c.Array[TracksDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_tracks_def_init(def_, size)


_declare("kp_vehicle_set_tracks", Result, World, Vehicle, c.POINTER(TracksDef), c.POINTER(Error))
def vehicle_set_tracks(world: World | None, vehicle: int | Vehicle, def_: TracksDef | c.Array[TracksDef] | None) -> None:
    """Gives a vehicle tracks, or changes them, also while driving. A null `def` takes them off. It
    refuses a track with no wheels, and a wheel in both tracks."""
    _try(_library.kp_vehicle_set_tracks, world, vehicle, def_)


_declare("kp_vehicle_get_tracks", Result, World, Vehicle, c.POINTER(TracksDef), c.POINTER(Error))
def vehicle_get_tracks(world: World | None, vehicle: int | Vehicle, out: TracksDef | c.Array[TracksDef] | None) -> None:
    """Reads them, with the wheels in rising order. Both counts are 0 if the vehicle has none."""
    _try(_library.kp_vehicle_get_tracks, world, vehicle, out)


_declare("kp_vehicle_set_distant", Result, World, Vehicle, c.c_uint32, c.POINTER(Error))
def vehicle_set_distant(world: World | None, vehicle: int | Vehicle, distant: int) -> None:
    """With 1, makes a rigid vehicle distant, with the vehicles that are joined to it. They keep
    their velocities. With 0 they are simulated again: they are seated on any ground within 1 m of
    their tires, and their wheels, steering and gear match their motion."""
    _try(_library.kp_vehicle_set_distant, world, vehicle, distant)


_declare("kp_vehicle_get_distant", Result, World, Vehicle, c.POINTER(c.c_uint32), c.POINTER(Error))
def vehicle_get_distant(world: World | None, vehicle: int | Vehicle, out: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Reads that, as 1 or 0."""
    _try(_library.kp_vehicle_get_distant, world, vehicle, out)


_declare("kp_vehicle_move_to", Result, World, Vehicle, c.POINTER(Position), c.POINTER(Vec3), c.POINTER(Vec3), c.c_double, c.POINTER(Error))
def vehicle_move_to(world: World | None, vehicle: int | Vehicle, point: Position | c.Array[Position] | None, direction: Vec3 | c.Array[Vec3] | None, up: Vec3 | c.Array[Vec3] | None, dt: float) -> None:
    """Moves a distant vehicle, so that after `dt` seconds its centre of mass is over `point` on the
    road, and it faces `direction`. `up` is the road's normal, or null for no banking. Its trailers
    follow. `dt` may cover several steps, and the vehicle keeps its velocity until the next call.
    The first calls take it over as it is, and it then eases on to its course in about 2 s. To put
    it somewhere at once, teleport it."""
    _try(_library.kp_vehicle_move_to, world, vehicle, point, direction, up, dt)


_declare("kp_hitch_def_init", None, c.POINTER(HitchDef), c.c_uint32)
def hitch_def_init(def_: HitchDef | c.Array[HitchDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_hitch_def_init(def_, size)


_declare("kp_towing_def_init", None, c.POINTER(TowingDef), c.c_uint32)
def towing_def_init(def_: TowingDef | c.Array[TowingDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_towing_def_init(def_, size)


_declare("kp_towing_state_init", None, c.POINTER(TowingState), c.c_uint32)
def towing_state_init(state: TowingState | c.Array[TowingState] | None, size: int) -> None:
    """Readies the struct for kp_vehicle_get_towing_state()."""
    _library.kp_towing_state_init(state, size)


_declare("kp_hitch_def_fit", Result, World, c.POINTER(HitchDef), c.POINTER(Error))
def hitch_def_fit(world: World | None, def_: HitchDef | c.Array[HitchDef] | None) -> None:
    """Sets the kind and both anchors of `def` from the fittings of its tower and its trailer, which
    presets have. If `yaw_limit` is 0 and the two do not collide, it becomes the angle at which
    their shapes would meet. A soft vehicle has no such shapes, so then it stays 0."""
    _try(_library.kp_hitch_def_fit, world, def_)


_declare("kp_hitch_create", Result, World, c.POINTER(HitchDef), c.POINTER(Joint), c.POINTER(Error))
def hitch_create(world: World | None, def_: HitchDef | c.Array[HitchDef] | None, out: Joint | c.Array[Joint] | None) -> None:
    """Hitches, at any time. Anchors that are apart are drawn together at 0.5 m/s, and the hitch
    cannot break until they have met. To unhitch, destroy the joint."""
    _try(_library.kp_hitch_create, world, def_, out)


_declare("kp_vehicle_set_towing", Result, World, Vehicle, c.POINTER(TowingDef), c.POINTER(Error))
def vehicle_set_towing(world: World | None, vehicle: int | Vehicle, def_: TowingDef | c.Array[TowingDef] | None) -> None:
    """Gives a vehicle its fittings. Any ramps that it had are replaced by new ones, which are
    up."""
    _try(_library.kp_vehicle_set_towing, world, vehicle, def_)


_declare("kp_vehicle_get_towing", Result, World, Vehicle, c.POINTER(TowingDef), c.POINTER(Error))
def vehicle_get_towing(world: World | None, vehicle: int | Vehicle, out: TowingDef | c.Array[TowingDef] | None) -> None:
    """Reads the fittings; the defaults, if it has none."""
    _try(_library.kp_vehicle_get_towing, world, vehicle, out)


_declare("kp_vehicle_toggle_ramps", Result, World, Vehicle, c.POINTER(Error))
def vehicle_toggle_ramps(world: World | None, vehicle: int | Vehicle) -> None:
    """Starts the ramps down if they were sent up, and up if they were sent down."""
    _try(_library.kp_vehicle_toggle_ramps, world, vehicle)


_declare("kp_vehicle_get_towing_state", Result, World, Vehicle, c.POINTER(TowingState), c.POINTER(Error))
def vehicle_get_towing_state(world: World | None, vehicle: int | Vehicle, out: TowingState | c.Array[TowingState] | None) -> None:
    """Reads any vehicle's place in its rig."""
    _try(_library.kp_vehicle_get_towing_state, world, vehicle, out)


_declare("kp_vehicle_set_ramps", Result, World, Vehicle, c.c_uint32, c.POINTER(Error))
def vehicle_set_ramps(world: World | None, vehicle: int | Vehicle, down: int) -> None:
    """Sends the ramps down with 1, and up with 0. kp_towing_state tells where they were sent."""
    _try(_library.kp_vehicle_set_ramps, world, vehicle, down)


_declare("kp_truck_warning_init", None, c.POINTER(TruckWarning), c.c_uint32)
def truck_warning_init(warning: TruckWarning | c.Array[TruckWarning] | None, size: int) -> None:
    """Fills in zero. The items of an output array do not need it."""
    _library.kp_truck_warning_init(warning, size)


_declare("kp_truck_info_init", None, c.POINTER(TruckInfo), c.c_uint32)
def truck_info_init(info: TruckInfo | c.Array[TruckInfo] | None, size: int) -> None:
    """Readies the struct for kp_truck_get_info()."""
    _library.kp_truck_info_init(info, size)


_declare("kp_truck_read", Result, c.c_char_p, c.c_uint64, c.c_char_p, Allocator, c.c_void_p, c.POINTER(Truck), c.POINTER(Error))
def truck_read(text: bytes | None, length: int, variant: bytes | None, allocator: Allocator | None, context: c.Array[t.Any] | c.c_void_p | int | None, out: Truck | c.Array[Truck] | None) -> None:
    """Reads `length` bytes of text. `variant` names one of the file's configurations; null means
    the first. Rows that make no sense are skipped, with warnings. Fails with KP_ERROR_PARSE if
    there are no nodes or a number is not finite, and with KP_ERROR_LIMIT past a limit of size."""
    _need("text", text, _whole(length) * c.sizeof(c.c_char))
    _try(_library.kp_truck_read, text, length, variant, allocator or Allocator(), context, out)


_declare("kp_truck_destroy", None, Truck)
def truck_destroy(truck: Truck | None) -> None:
    """Frees it, with its model. What was spawned from it lives on. Null is ignored."""
    _library.kp_truck_destroy(truck)
    if isinstance(truck, c.c_void_p):
        truck.value = None


_declare("kp_truck_spawn", Result, World, Truck, c.POINTER(SoftbodyDef), c.POINTER(Softbody), c.POINTER(Error))
def truck_spawn(world: World | None, truck: Truck | None, def_: SoftbodyDef | c.Array[SoftbodyDef] | None, out: Softbody | c.Array[Softbody] | None) -> None:
    """Puts it in a world as a soft body, with its driveline and its driving aids. `def` places the
    file's origin; null means the defaults."""
    _try(_library.kp_truck_spawn, world, truck, def_, out)


_declare("kp_truck_get_info", Result, Truck, c.POINTER(TruckInfo), c.POINTER(Error))
def truck_get_info(truck: Truck | None, out: TruckInfo | c.Array[TruckInfo] | None) -> None:
    """Reads the title and counts."""
    _try(_library.kp_truck_get_info, truck, out)


_declare("kp_truck_get_model", Result, Truck, c.POINTER(SoftModel), c.POINTER(Error))
def truck_get_model(truck: Truck | None, out: SoftModel | c.Array[SoftModel] | None) -> None:
    """Finds its nodes, beams and wheels, in the file's coordinates. The truck owns the model."""
    _try(_library.kp_truck_get_model, truck, out)


_declare("kp_truck_get_driveline", Result, Truck, c.POINTER(DrivelineDef), c.POINTER(Error))
def truck_get_driveline(truck: Truck | None, out: DrivelineDef | c.Array[DrivelineDef] | None) -> None:
    """Reads the engine and gearbox. Fails with KP_ERROR_INVALID if it has none."""
    _try(_library.kp_truck_get_driveline, truck, out)


_declare("kp_truck_get_axle", Result, Truck, c.c_uint32, c.POINTER(AxleDef), c.POINTER(Error))
def truck_get_axle(truck: Truck | None, axle: int, out: AxleDef | c.Array[AxleDef] | None) -> None:
    """Reads one axle of a truck that has an engine. They are in the file's order, unless its
    `interaxles` need another."""
    _try(_library.kp_truck_get_axle, truck, axle, out)


_declare("kp_truck_get_warnings", Result, Truck, c.POINTER(TruckWarning), c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.POINTER(Error))
def truck_get_warnings(truck: Truck | None, out: TruckWarning | c.Array[TruckWarning] | None, capacity: int, stride: int, count: c.c_uint32 | c.Array[c.c_uint32] | None) -> None:
    """Lists the warnings, by line."""
    _need("out", out, _whole(capacity) * _whole(stride))
    _try(_library.kp_truck_get_warnings, truck, out, capacity, stride, count)


_declare("kp_truck_get_variant", Result, Truck, c.c_uint32, c.POINTER(c.POINTER(c.c_char)), c.POINTER(Error))
def truck_get_variant(truck: Truck | None, index: int, out: t.Any) -> None:
    """Finds the name of a configuration, in UTF-8. The truck owns the text."""
    _try(_library.kp_truck_get_variant, truck, index, out)


_declare("kp_water_def_init", None, c.POINTER(WaterDef), c.c_uint32)
def water_def_init(def_: WaterDef | c.Array[WaterDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_water_def_init(def_, size)


_declare("kp_buoyancy_def_init", None, c.POINTER(BuoyancyDef), c.c_uint32)
def buoyancy_def_init(def_: BuoyancyDef | c.Array[BuoyancyDef] | None, size: int) -> None:
    """Fills in the defaults."""
    _library.kp_buoyancy_def_init(def_, size)


_declare("kp_water_sample_init", None, c.POINTER(WaterSample), c.c_uint32)
def water_sample_init(sample: WaterSample | c.Array[WaterSample] | None, size: int) -> None:
    """Readies the struct for kp_world_sample_water()."""
    _library.kp_water_sample_init(sample, size)


_declare("kp_immersion_init", None, c.POINTER(Immersion), c.c_uint32)
def immersion_init(immersion: Immersion | c.Array[Immersion] | None, size: int) -> None:
    """Readies the struct for kp_body_get_immersion()."""
    _library.kp_immersion_init(immersion, size)


_declare("kp_water_create", Result, World, c.POINTER(WaterDef), c.POINTER(Body), c.POINTER(Error))
def water_create(world: World | None, def_: WaterDef | c.Array[WaterDef] | None, out: Body | c.Array[Body] | None) -> None:
    """Creates a water, and wakes what is in it. It acts for as long as its body is static."""
    _try(_library.kp_water_create, world, def_, out)


_declare("kp_water_get_def", Result, World, Body, c.POINTER(WaterDef), c.POINTER(Error))
def water_get_def(world: World | None, water: int | Body, out: WaterDef | c.Array[WaterDef] | None) -> None:
    """Reads the settings."""
    _try(_library.kp_water_get_def, world, water, out)


_declare("kp_water_set_def", Result, World, Body, c.POINTER(WaterDef), c.POINTER(Error))
def water_set_def(world: World | None, water: int | Body, def_: WaterDef | c.Array[WaterDef] | None) -> None:
    """Changes any of the settings, as for a tide, and wakes what is in it."""
    _try(_library.kp_water_set_def, world, water, def_)


_declare("kp_world_sample_water", Result, World, c.POINTER(Position), c.POINTER(WaterSample), c.POINTER(Error))
def world_sample_water(world: World | None, point: Position | c.Array[Position] | None, out: WaterSample | c.Array[WaterSample] | None) -> None:
    """Finds the water that a point is in."""
    _try(_library.kp_world_sample_water, world, point, out)


_declare("kp_body_set_buoyancy", Result, World, Body, c.POINTER(BuoyancyDef), c.POINTER(Error))
def body_set_buoyancy(world: World | None, body: int | Body, def_: BuoyancyDef | c.Array[BuoyancyDef] | None) -> None:
    """Sets how a body that is not static behaves in water. Null returns to the defaults."""
    _try(_library.kp_body_set_buoyancy, world, body, def_)


_declare("kp_body_get_buoyancy", Result, World, Body, c.POINTER(BuoyancyDef), c.POINTER(Error))
def body_get_buoyancy(world: World | None, body: int | Body, out: BuoyancyDef | c.Array[BuoyancyDef] | None) -> None:
    """Reads that."""
    _try(_library.kp_body_get_buoyancy, world, body, out)


_declare("kp_body_get_immersion", Result, World, Body, c.POINTER(Immersion), c.POINTER(Error))
def body_get_immersion(world: World | None, body: int | Body, out: Immersion | c.Array[Immersion] | None) -> None:
    """Measures the submerged part of a body, rigid or soft, as it lies now."""
    _try(_library.kp_body_get_immersion, world, body, out)
