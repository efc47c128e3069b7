"""The Python binding against the description, and every growing struct at every size."""

import ctypes
import json
import keyword
import unittest
from pathlib import Path

import kingpin as kp

API = json.loads(Path("kingpin.json").read_text(encoding="utf-8"))
UNTOUCHED = b"\xa5"


def class_of(name: str) -> type[ctypes.Structure]:
    found: type[ctypes.Structure] = getattr(kp, name[3:].title().replace("_", ""))
    return found


class Binding(unittest.TestCase):
    def test_every_function_is_there(self) -> None:
        for function in API["functions"]:
            self.assertTrue(callable(getattr(kp, function["name"][3:])))

    def test_every_field_lies_where_it_is_described(self) -> None:
        for struct in API["structs"]:
            kind = class_of(struct["name"])
            self.assertEqual(ctypes.sizeof(kind), struct["size"])
            for field in struct["fields"]:
                bound = getattr(kind, field["name"] + "_" * keyword.iskeyword(field["name"]))
                self.assertEqual((bound.offset, bound.size), (field["offset"], field["size"]))

    def test_every_init_fills_just_the_size_that_it_is_given(self) -> None:
        for struct in (struct for struct in API["structs"] if struct["grows"]):
            kind = class_of(struct["name"])
            defaults = bytes(kind()) + bytes(16)
            for size in range(8, len(defaults) + 1, 8):
                room = bytearray(UNTOUCHED * (len(defaults) + 8))
                getattr(kp, struct["init"][3:])(kind.from_buffer(room), size)
                self.assertEqual(kind.from_buffer(room).size, size, struct["name"])
                self.assertEqual(room[4:], defaults[4:size].ljust(len(room) - 4, UNTOUCHED))

    def test_a_failure_raises_its_sentence(self) -> None:
        with self.assertRaisesRegex(kp.KingpinError, "air_density is -1") as raised:
            kp.world_create(kp.WorldDef(air_density=-1), None, None, kp.World())
        self.assertEqual(raised.exception.code, kp.ERROR_INVALID)

    def test_a_misspelt_field_is_refused(self) -> None:
        with self.assertRaisesRegex(AttributeError, "throtle"):
            kp.VehicleInput(throtle=1)

    def test_callbacks_text_and_arrays_cross_over(self) -> None:
        blocks: dict[int, object] = {}

        def allocate(_context: int | None, block: int | None, size: int) -> int | None:
            if block is not None:
                del blocks[block]
                return None
            fresh = (ctypes.c_uint64 * (size // 8 + 1))()
            blocks[ctypes.addressof(fresh)] = fresh
            return ctypes.addressof(fresh)

        allocator = kp.Allocator(allocate)
        world, car = kp.World(), kp.Vehicle()
        preset, count = ctypes.c_uint32(), ctypes.c_uint32()
        kp.world_create(None, allocator, None, world)
        kp.preset_find(b"sedan", preset)
        self.assertEqual(kp.preset_name(preset.value), b"sedan")
        kp.preset_spawn(world, preset.value, None, car)
        wheels = kp.array(kp.WheelState, 4)
        kp.vehicles_get_wheel_states(world, car, 1, wheels, 4, ctypes.sizeof(kp.WheelState), count)
        self.assertEqual(sorted(w.pose.position.x > 0 for w in wheels), [False, False, True, True])
        self.assertTrue(blocks)
        kp.world_destroy(world)
        self.assertFalse(blocks)


if __name__ == "__main__":
    unittest.main()
