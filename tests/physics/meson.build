# Whole worlds, through the public API, against mechanics.
test_programs += {'physics': [
  'cameras',
  'collision_flags',
  'drawing',
  'driveline',
  'driver',
  'presets',
  'vehicle_files',
  'joint_axes',
  'joint_breaking',
  'joint_contacts',
  'joint_loads',
  'queries',
  'rubble',
  'time_step',
  'standing',
]}
