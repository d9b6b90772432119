version: 1
# Normal values come from approximate sines.
tolerance: {absolute: 2e-5}
