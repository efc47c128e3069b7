"""kingpin_vehicle.fmu as an importer sees it. Also makes rebuilt.fmu, from its sources alone."""

import shutil
import subprocess
import unittest
from pathlib import Path
from typing import Any

import fmpy
from fmpy.validation import validate_fmu

UNIT = "kingpin_vehicle.fmu"
GRAVITY = 9.81


def last_row(interval: float = 0.01, seconds: float = 2, **start_values: float) -> Any:
    return fmpy.simulate_fmu(UNIT, stop_time=seconds, output_interval=interval,
                             start_values=start_values)[-1]


class Unit(unittest.TestCase):
    def test_it_is_valid(self) -> None:
        self.assertEqual(validate_fmu(UNIT), [])

    def test_the_masters_step_does_not_matter(self) -> None:
        self.assertEqual(last_row(0.001, throttle=1), last_row(0.5, throttle=1))

    def test_a_left_turn_is_positive_and_centripetal(self) -> None:
        row = last_row(seconds=4, initial_speed=10, steer=-0.1)
        self.assertGreater(min(row["x"], row["y"], row["yaw_rate"]), 0)
        self.assertAlmostEqual(row["lateral_acceleration"] / row["speed"] / row["yaw_rate"], 1,
                               delta=0.05)

    def test_ice_limits_the_braking(self) -> None:
        row = last_row(initial_speed=20, brake=1, road_grip=0.1)
        self.assertAlmostEqual((20 - row["speed"]) / 2 / GRAVITY, 0.1, delta=0.04)

    def test_bad_parameters_are_errors(self) -> None:
        for name, value in (("preset", 9999), ("step_size", 0), ("road_grip", -1)):
            with self.assertRaisesRegex(Exception, "ExitInitializationMode"):
                last_row(**{name: value})

    def test_its_sources_build(self) -> None:
        folder = Path(fmpy.extract(UNIT, Path("rebuilt").resolve()))
        binary = folder / "binaries" / "linux64" / "kingpin_vehicle.so"
        binary.unlink()
        listed = fmpy.read_model_description(UNIT).buildConfigurations[0].sourceFileSets[0]
        subprocess.run(["cc", "-shared", "-fPIC", "-DDISABLE_PREFIX", *listed.sourceFiles, "-lm",
                        f"-I{fmpy.__path__[0]}/c-code", "-o", binary],
                       cwd=folder / "sources", check=True)
        Path(shutil.make_archive("rebuilt", "zip", folder)).rename("rebuilt.fmu")


if __name__ == "__main__":
    unittest.main()
