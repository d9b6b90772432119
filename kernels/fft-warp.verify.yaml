version: 1
# Products may be fused differently, and sincosf is approximate.
tolerance: {absolute: 1e-4}
