# The promises of the public API: struct sizes, handles, errors and memory.
test_programs += {'abi': [
  'bad_input',
  'damage',
  'joints',
  'struct_sizes',
]}
