# One module at a time, in folders that mirror src/. These may include the library's own headers.
test_programs += {'unit': [
  'base/pool',
  'base/text',
  'geometry/building',
  'geometry/casts',
  'geometry/contacts',
  'geometry/dops',
  'geometry/fitting',
  'geometry/rays',
  'cues/cues',
  'driveline/driver',
  'driveline/shafts',
  'softbody/model',
  'truck/reader',
  'vehicle/tire_def',
  'vehicle/tire_file',
  'world/registry',
]}
