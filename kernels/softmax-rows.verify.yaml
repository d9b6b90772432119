version: 1
# The vendors approximate exp and log differently.
tolerance: {relative: 2e-5}
