# Seeded random input.
test_programs += {'fuzz': [
  'rigid_calls',
  'saves',
]}
