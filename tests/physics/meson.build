# Whole worlds, through the public API, against mechanics.
test_programs += {'physics': [
  'cameras',
  'collision_flags',
  'drawing',
  'driveline',
  'driver',
  'presets',
  'vehicle_files',
  'queries',
  'time_step',
  'standing',
]}
