sources += files('layouts.c', 'model.c', 'wheel_model.c')
