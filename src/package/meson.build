# What `meson install` lays beside the libraries: headers, and files for pkg-config and CMake.
install_subdir('../../include/kingpin', install_dir: get_option('includedir'))

import('pkgconfig').generate(
  kingpin.get_shared_lib(),
  name: 'Kingpin',
  filebase: 'kingpin',
  description: 'Vehicle physics with a stable C ABI',
)

# The CMake package finds the files from its own place, so that the prefix can move.
fs = import('fs')
cmake_folder = get_option('libdir') / 'cmake' / 'kingpin'
prefix_from_cmake = get_option('prefix')
if not fs.is_absolute(cmake_folder)
  prefix_from_cmake = '${CMAKE_CURRENT_LIST_DIR}'
  foreach part : cmake_folder.split('/')
    prefix_from_cmake = prefix_from_cmake / '..'
  endforeach
endif

shared_folder = get_option('libdir')
import_library = ''
if host_machine.system() in ['windows', 'cygwin']
  shared_folder = get_option('bindir')
  import_library = cc.get_argument_syntax() == 'msvc' ? 'kingpin.lib' : 'libkingpin.dll.a'
  import_library = prefix_from_cmake / get_option('libdir') / import_library
endif
shared_name = fs.name(kingpin.get_shared_lib().full_path())
static_name = fs.name(kingpin.get_static_lib().full_path())

foreach name : ['kingpin-config.cmake', 'kingpin-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'MAJOR': meson.project_version().split('.')[0],
      'POINTER_SIZE': cc.sizeof('void *'),
      'INCLUDE_FOLDER': prefix_from_cmake / get_option('includedir'),
      'SHARED_LIBRARY': prefix_from_cmake / shared_folder / shared_name,
      'IMPORT_LIBRARY': import_library,
      'STATIC_LIBRARY': prefix_from_cmake / get_option('libdir') / static_name,
      'LIBM': libm.found() ? 'm' : '',
    },
    install_dir: cmake_folder,
  )
endforeach
