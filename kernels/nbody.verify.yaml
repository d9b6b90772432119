version: 1
# Sums may be fused differently, and rsqrtf is approximate.
tolerance: {absolute: 2e-5}
