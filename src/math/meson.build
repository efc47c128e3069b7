sources += files('cpu.c', 'functions.c')
