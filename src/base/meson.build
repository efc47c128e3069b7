sources += files('error.c', 'fields.c', 'memory.c', 'pool.c', 'sort.c', 'text.c')
