# One module at a time, in folders that mirror src/. These may include the library's own headers.
test_programs += {'unit': [
  'base/text',
  'driveline/driver',
  'driveline/shafts',
  'vehicle/tire_def',
  'vehicle/tire_file',
]}
