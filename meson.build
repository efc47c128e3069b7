project(
  'kingpin',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=0.62',
  default_options: ['c_std=c11', 'warning_level=3', 'optimization=2', 'debug=true'],
)

cc = meson.get_compiler('c')
libm = cc.find_library('m', required: false)

# Equal bits need every product rounded before it is added, in the tests and examples too.
add_project_arguments(
  cc.get_supported_arguments(
    '-ffp-contract=off',
    '-fno-math-errno',
    '-Wshadow',
    '-Wvla',
    '-Wundef',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wfloat-conversion',
    '-Wsign-conversion',
    '-Wformat=2',
  ),
  language: 'c',
)
if cc.has_argument('-ffp-contract=off')
  add_project_arguments('-DKPI_CONTRACTION_IS_OFF', language: 'c')
endif

# gcc for Windows may spill AVX registers to a stack that it has not aligned for them.
if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  add_project_arguments(cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move'), language: 'c')
endif

public_include = include_directories('include')
subdir('src')

if get_option('examples') or get_option('benchmark')
  subdir('examples/common')
endif
if get_option('benchmark')
  subdir('tests/bench')
endif
if get_option('examples')
  subdir('examples')
endif
if get_option('tests')
  subdir('tests')
endif
