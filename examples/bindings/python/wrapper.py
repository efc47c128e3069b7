"""A small object layer over the generated binding, as a binding's author would write, and a use.

Every call that lists or writes takes an array, its capacity and a count, so one helper serves each.
"""

import ctypes
import sys
from collections.abc import Callable
from typing import Any

import kingpin as kp


def read_list(kind: Any, call: Callable[[Any, int, Any], None]) -> list[Any]:
    """Asks how many items there are, and then for the items."""
    count = ctypes.c_uint32()
    call(None, 0, count)
    items = (kind * count.value)()
    call(items, len(items), count)
    return list(items)


def read_bytes(call: Callable[[Any, int, Any], None]) -> bytes:
    """Asks for the length, and then for the bytes."""
    length = ctypes.c_uint64()
    call(None, 0, length)
    data = (ctypes.c_uint8 * length.value)()
    call(data, len(data), length)
    return bytes(data)


def as_array(data: bytes) -> Any:
    return (ctypes.c_uint8 * len(data)).from_buffer_copy(data)


class World:
    """Owns the C world. A vehicle keeps its world alive."""

    def __init__(self) -> None:
        self.pointer = kp.World()
        kp.world_create(None, None, None, self.pointer)

    def __del__(self) -> None:
        kp.world_destroy(self.pointer)

    def add_shape(self, **settings: Any) -> None:
        body = kp.Body()
        kp.body_create(self.pointer, None, body)
        kp.shape_create(self.pointer, body, kp.ShapeDef(**settings), None, None)

    def add_sedan(self) -> "Vehicle":
        handle = kp.Vehicle()
        kp.crash_sedan_spawn(self.pointer, None, handle)
        return Vehicle(self, handle.value)

    def step(self, dt: float) -> list[kp.Event]:
        kp.world_step(self.pointer, dt)
        stride = ctypes.sizeof(kp.Event)
        return read_list(kp.Event, lambda out, capacity, count: kp.world_get_events(
            self.pointer, out, capacity, stride, count))

    def vehicle_of(self, body: int) -> "Vehicle | None":
        handle = kp.Vehicle()
        kp.body_get_vehicle(self.pointer, body, handle)
        return Vehicle(self, handle.value) if handle.value else None

    def save(self) -> bytes:
        return read_bytes(lambda *out: kp.world_save(self.pointer, 0, *out))

    def load(self, data: bytes) -> None:
        kp.world_load(self.pointer, as_array(data), len(data), None, 0)


class Vehicle:
    """A handle is a plain number: it can be compared, and it outlives its object safely."""

    def __init__(self, world: World, handle: int) -> None:
        self.world = world
        self.handle = handle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vehicle) and vars(self) == vars(other)

    @property
    def state(self) -> kp.VehicleState:
        state = kp.VehicleState()
        kp.vehicle_get_state(self.world.pointer, self.handle, state)
        return state

    @property
    def parts(self) -> list[int]:
        chassis = self.state.chassis
        return read_list(kp.Part, lambda *out: kp.body_get_parts(self.world.pointer, chassis, *out))

    @property
    def motion(self) -> bytes:
        return read_bytes(
            lambda *out: kp.vehicle_get_record(self.world.pointer, self.handle, 0, *out))

    @property
    def damage(self) -> bytes:
        chassis = self.state.chassis
        return read_bytes(lambda *out: kp.body_get_damage_record(self.world.pointer, chassis, *out))

    def drive(self, **pedals: float) -> None:
        kp.vehicle_set_input(self.world.pointer, self.handle, kp.VehicleInput(**pedals))

    def destroy(self) -> None:
        kp.body_destroy(self.world.pointer, self.state.chassis)


def main() -> None:
    if kp.version() < kp.VERSION:
        sys.exit("the library is older than this binding")
    world = World()
    world.add_shape(kind=kp.SHAPE_PLANE)
    world.add_shape(position=kp.Vec3(0, 0.5, 10), flags=kp.SHAPE_EVENTS)
    car = world.add_sedan()
    undamaged = car.damage
    car.drive(throttle=1)
    hits = [event for _ in range(240) for event in world.step(1 / 60) if event.kind == kp.EVENT_HIT]
    assert car in (world.vehicle_of(hits[0].body_a), world.vehicle_of(hits[0].body_b))
    assert len(car.parts) == kp.SEDAN_PARTS and car.damage != undamaged

    # Handles mean the same in a world that is loaded from a save.
    copy = Vehicle(World(), car.handle)
    copy.world.load(world.save())
    assert (copy.motion, copy.damage) == (car.motion, car.damage)

    car.destroy()
    try:
        car.drive(brake=1)
    except kp.KingpinError as error:
        assert error.code == kp.ERROR_STALE_HANDLE
        print(f"hit at {hits[0].speed:.1f} m/s; once it is destroyed: {error}")
    else:
        sys.exit("a destroyed car can be driven")


if __name__ == "__main__":
    main()
