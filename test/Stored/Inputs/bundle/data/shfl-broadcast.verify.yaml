version: 1
timeout: 120
tolerance: {absolute: 0}
