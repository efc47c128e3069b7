sources += files(
  'crowding.c',
  'crumpled.c',
  'debris.c',
  'easing.c',
  'field.c',
  'impacts.c',
  'masses.c',
  'record.c',
  'settings.c',
  'survey.c',
)
