# Repacks the tarball for conda. `tools/dev package` builds this with rattler-build, and sets the variables.
package:
  name: hipshift
  version: ${{ env.get("HIPSHIFT_VERSION") }}

source:
  path: ${{ env.get("HIPSHIFT_TARBALL") }}

build:
  number: 0
  script: cp -R bin lib share "$PREFIX"
  # Every run path is relative already, and no file names its prefix.
  dynamic_linking:
    binary_relocation: false
  prefix_detection:
    ignore: true

requirements:
  run:
    - __glibc >=2.28
    - libgcc

tests:
  - script:
      - echo 'int main() { return cudaDeviceSynchronize(); }' > main.cu
      - hipshift translate main.cu -o hip
      - grep -r hipDeviceSynchronize hip
      - test -s "$PREFIX/lib/libhipshift-sim.so"

about:
  summary: CUDA-to-HIP translator that keeps results the same
  license: ${{ env.get("HIPSHIFT_LICENSE") }}
  license_file:
    - share/doc/hipshift/copyright
    - share/doc/hipshift/licenses/
