# The promises of the public API: struct sizes, handles, errors and memory.
test_programs += {'abi': [
  'bad_input',
  'conventions',
  'damage',
  'joints',
  'stored_data',
  'struct_sizes',
]}
