# The promises of the public API: struct sizes, handles, errors and memory.
test_programs += {'abi': [
  'bad_input',
  'conventions',
  'damage',
  'joints',
  'stored_data',
  'limits',
  'struct_sizes',
  'traps',
]}

# Its own copy of memory.c leaves no slack, so that each request reaches the allocator.
test(
  'abi/no_memory',
  executable(
    'no_memory',
    ['no_memory.c', '../../src/base/memory.c'],
    c_args: '-DKPI_SLACK=0',
    include_directories: private_include,
    dependencies: support_dep,
  ),
  suite: 'abi',
  timeout: 300,
)
