# Seeded random input.
test_programs += {'fuzz': [
  'saves',
]}
