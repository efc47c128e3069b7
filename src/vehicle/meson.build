sources += files('tire_def.c', 'tire_file.c')
sources += files(
  'arcade.c',
  'controls.c',
  'readings.c',
  'support.c',
  'tire.c',
  'vehicle.c',
  'vehicle_def.c',
  'wheel_cast.c',
  'wheel_rays.c',
  'wheel_solver.c',
  'wheel_type.c',
)
lane_sources += files('suspension_lanes.c', 'tire_lanes.c', 'commands_lanes.c', 'wheel_block_lanes.c', 'wheel_rays_lanes.c')
sources += files('towing_def.c')
