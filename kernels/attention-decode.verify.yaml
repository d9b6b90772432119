version: 1
# The vendors approximate exp2f differently.
tolerance: {absolute: 1e-5}
