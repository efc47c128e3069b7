# Whole worlds, through the public API, against mechanics.
test_programs += {'physics': [
  'collision_flags',
  'drawing',
  'queries',
  'time_step',
  'standing',
]}
