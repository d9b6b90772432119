version: 1
sources: [main.cpp, stencil.cu, residual.cu]
include-dirs: [include]
defines: [ROWS_PER_BLOCK=4]
arguments: [sources.txt, 20, field.csv]
inputs: [sources.txt]
outputs: [field.csv]
# The compilers fuse different multiplications and additions.
tolerance: {absolute: 1e-4, relative: 1e-5}
