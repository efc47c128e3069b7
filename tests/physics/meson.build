# Whole worlds, through the public API, against mechanics.
test_programs += {'physics': [
  'time_step',
  'standing',
]}
