private_include = include_directories('.')

# Each folder adds to these. `lane_sources` are compiled once for each instruction set.
sources = []
lane_sources = []
subdir('base')
subdir('math')
subdir('geometry')
subdir('body')
subdir('collision')
subdir('solver')
subdir('driveline')
subdir('cues')
subdir('vehicle')
subdir('pilot')
subdir('blueprint')
subdir('joint')
subdir('towing')
subdir('softbody')
subdir('truck')
subdir('damage')
subdir('fluid')
subdir('character')
subdir('traffic')
subdir('world')
subdir('state')
subdir('assembly')
subdir('api')

lane_sets = {'scalar': []}
if host_machine.cpu_family() == 'x86_64'
  lane_sets += {
    'sse2': ['-DKPI_LANES_SSE2'],
    'avx2': ['-DKPI_LANES_AVX2', cc.get_argument_syntax() == 'msvc' ? '/arch:AVX2' : '-mavx2'],
    'avx512': ['-DKPI_LANES_AVX512', cc.get_argument_syntax() == 'msvc' ? '/arch:AVX512' : '-mavx512dq'],
  }
elif host_machine.cpu_family() == 'aarch64'
  lane_sets += {'neon': ['-DKPI_LANES_NEON']}
elif cc.get_define('__wasm_simd128__') != ''
  lane_sets += {'wasm': ['-DKPI_LANES_WASM']}
endif

# Kernels are long chains of arithmetic, which gcc interleaves on x86 only if it is asked to.
wide_arguments = []
if cc.get_id() == 'gcc' and get_option('optimization') in ['2', '3']
  wide_arguments = ['-fschedule-insns', '-fsched-pressure']
endif

lane_libraries = []
foreach name, arguments : lane_sets
  if lane_sources.length() > 0
    lane_libraries += static_library(
      'lanes_' + name,
      lane_sources,
      c_args: arguments + (name.startswith('avx') ? wide_arguments : []),
      include_directories: [public_include, private_include],
      gnu_symbol_visibility: 'hidden',
      pic: true,
    )
  endif
endforeach

kingpin = both_libraries(
  'kingpin',
  sources,
  c_args: '-DKP_BUILD_SHARED',
  include_directories: [public_include, private_include],
  link_whole: lane_libraries,
  dependencies: libm,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
subdir('package')

kingpin_dep = declare_dependency(
  link_with: kingpin.get_static_lib(),
  include_directories: public_include,
  dependencies: libm,
)
meson.override_dependency('kingpin', kingpin_dep)
