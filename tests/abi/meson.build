# The promises of the public API: struct sizes, handles, errors and memory.
test_programs += {'abi': [
  'joints',
  'struct_sizes',
]}
