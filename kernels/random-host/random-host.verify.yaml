version: 1
sources: [main.cu, from_cxx.cpp, from_c.c]
nvidia-flags: [-lcurand]
# Normal values come from approximate sines.
tolerance: {absolute: 2e-5}
