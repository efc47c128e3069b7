"""The drive of examples/preset_drive.c, from Python."""

import ctypes

import kingpin as kp

world, ground, car = kp.World(), kp.Body(), kp.Vehicle()
kp.world_create(None, None, None, world)
kp.body_create(world, kp.BodyDef(), ground)
kp.shape_create(world, ground, kp.ShapeDef(kind=kp.SHAPE_PLANE), None, None)
kp.preset_spawn(world, kp.PRESET_SEDAN, None, car)
kp.vehicle_set_input(world, car, kp.VehicleInput(throttle=1, steer=0.125))
for _ in range(300):
    kp.world_step(world, 1 / 60)

state, state_hash = kp.VehicleState(), ctypes.c_uint64()
kp.vehicle_get_state(world, car, state)
kp.world_hash(world, state_hash)
print(f"{state.speed:.2f} m/s, hash {state_hash.value:016x}")
kp.world_destroy(world)
