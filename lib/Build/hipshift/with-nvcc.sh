# hipshift: off
# shellcheck shell=sh
# sh with-nvcc.sh COMMAND...
#
# Runs a build for CUDA as it is, and builds for AMD. The command finds a folder that looks like
# the CUDA Toolkit, whose nvcc is hipcc.sh and whose libraries lead to ROCm's.
#
#   ROCM_PATH    where ROCm is installed
#   HIPCXX       the Clang that compiles HIP
#   HIPFLAGS     more flags for it
#   GPU_TARGETS  the GPUs to build for
#
# With --lay-out [FOLDER] in place of a command, it only makes the folder and prints its path.

set -e
here=$(CDPATH='' cd "$(dirname "$0")" && pwd)
[ -d /opt/rocm ] && rocm=/opt/rocm || rocm=/usr
rocm=${ROCM_PATH:-$rocm}
[ -x "$rocm/llvm/bin/clang++" ] && clang=$rocm/llvm/bin/clang++ || clang='clang++'
clang=${HIPCXX:-$clang}
gpus=${CMAKE_HIP_ARCHITECTURES:-${GPU_TARGETS:-${AMDGPU_TARGETS:-${PYTORCH_ROCM_ARCH:-gfx90a gfx942 gfx1100}}}}

fail() {
  echo "hipshift: error: $*" >&2
  exit 1
}

quote() { printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"; }

# put_program NAME: its text comes from standard input.
put_program() {
  { echo '#!/bin/sh' && cat; } >"$new/bin/$1"
  chmod +x "$new/bin/$1"
}

lay_out_programs() {
  # shellcheck disable=SC2046 # The GPUs are a list.
  put_program nvcc <<END
export HIPSHIFT_CUDA=$(quote "$toolkit") ${HIPSHIFT_NVCC_HABITS+HIPSHIFT_NVCC_HABITS=$(quote "$HIPSHIFT_NVCC_HABITS")}
exec sh $(quote "$here/hipcc.sh") $clang --rocm-path=$(quote "$rocm") \\
  $(printf -- '--offload-arch=%s ' $(echo "$gpus" | tr ',;' '  ')) ${HIPFLAGS:-} \\
  \${NVCC_PREPEND_FLAGS:-} "\$@" \${NVCC_APPEND_FLAGS:-} -idirafter "\$HIPSHIFT_CUDA/include"
END
  # CMake links with this what the stand-in has compiled.
  echo "exec $(command -v g++ || echo "$clang") \"\$@\" -L$(quote "$toolkit/lib64") -L$(quote "$rocm/lib")" |
    put_program host-link
  [ ! -f "$here/as_hip.h" ] || for name in c++ g++ gcc; do
    compiler=$(command -v "$name") || continue
    echo "exec sh $(quote "$here/as-hip.sh") $(quote "$toolkit/bin/nvcc") $(quote "$compiler") \"\$@\"" |
      put_program "$name"
  done
  # Builds ask these for the architecture, which is the one that the sources get from arch.h.
  echo 'echo 90' | put_program __nvcc_device_query
  put_program nvidia-smi <<'END'
case $* in
*--query-gpu=*)
  fields=$(printf '%s\n' "$@" | sed -n 's/^--query-gpu=//p')
  case $* in *noheader*) ;; *) echo "$fields" ;; esac
  echo "$fields" | sed 's/compute_cap/9.0/; s/[a-z_]*name/AMD GPU/; s/index/0/; s/count/1/; s/,/, /g' |
    sed 's/[a-z][a-z_.]*/[N\/A]/g'
  ;;
*) echo "GPU 0: AMD GPU (hipshift stands in for nvidia-smi) CUDA Version: 12.8" ;;
esac
END
  # Meson asks this for its version.
  echo "exec $(quote "$toolkit/bin/nvcc") --version" | put_program nvlink
}

lay_out_headers() {
  for folder in "$rocm"/include/hip* "$rocm"/include/roc* "$rocm"/include/rccl "$rocm"/include/thrust; do
    [ ! -e "$folder" ] || ln -s "$folder" "$new/include/"
  done
  for name in cuda cuda_runtime cuda_runtime_api cuda_fp16 device_functions cublas cublas_v2 cufft \
    curand curand_kernel cusolverDn cusparse nvrtc; do
    cp "$here/nvcc-probes.h" "$new/include/$name.h"
  done
  # GCC reads this before every source, so host sources can include HIP's headers, and
  # ignore its [[nodiscard]] statuses under -Werror.
  printf '%s\n' '#pragma GCC system_header' '#ifndef __HIP_PLATFORM_AMD__' '#define __HIP_PLATFORM_AMD__ 1' \
    '#endif' '#if defined __cplusplus' '#pragma GCC diagnostic warning "-Wunused-result"' \
    '#endif' '#if __has_include_next(<stdc-predef.h>)' '#include_next <stdc-predef.h>' '#endif' \
    >"$new/include/stdc-predef.h"
}

# The functions by which configure scripts try a library, as CUDA's name=HIP's.
probed_functions() {
  case $1 in
  cudart) for name in Malloc Free GetDeviceCount GetDevice SetDevice GetLastError DeviceSynchronize \
    RuntimeGetVersion; do echo "cuda$name=hip$name"; done ;;
  cuda) echo cuInit=hipInit cuDeviceGetCount=hipGetDeviceCount cuMemAlloc=hipMalloc ;;
  cublas) echo cublasCreate_v2=hipblasCreate ;;
  cufft) echo cufftPlan1d=hipfftPlan1d cufftPlan3d=hipfftPlan3d ;;
  curand) echo curandCreateGenerator=hiprandCreateGenerator ;;
  cusolver) echo cusolverDnCreate=hipsolverDnCreate ;;
  cusparse) echo cusparseCreate=hipsparseCreate ;;
  esac
}

# lay_out_library CUDA [HIP]: a linker script. It is empty if this ROCm lacks the library, so that
# a program which names it and makes no call still links.
lay_out_library() {
  files=
  for file in "$rocm/lib/lib$2.so" "$rocm"/lib/*-linux-gnu/"lib$2.so" "$rocm/lib64/lib$2.so"; do
    [ ! -e "$file" ] || files="AS_NEEDED(\"$file\")"
  done
  if [ "$files" ] && [ "$(probed_functions "$1")" ]; then
    for pair in $(probed_functions "$1"); do
      echo "int ${pair#*=}(long, long, long, long, long);"
      echo "int ${pair%=*}(long a, long b, long c, long d, long e) { return ${pair#*=}(a, b, c, d, e); }"
    done | $clang -x c -fPIC -w -c - -o "$new/probes.o"
    ar rcs "$new/lib64/$1-probes.a" "$new/probes.o" && rm "$new/probes.o"
    files="\"$toolkit/lib64/$1-probes.a\" $files"
  fi
  # ROCm 7's host code calls conversions that an older libgcc lacks.
  [ "$1" != cudart ] || [ ! -f "$builtins" ] || files="$files -lgcc \"$builtins\""
  for file in "lib$1.so" "lib$1.a" "lib$1_static.a"; do
    echo "/* $1 */ ${files:+GROUP($files)}" >"$new/lib64/$file"
  done
}

lay_out() {
  new=$toolkit.$$
  trap 'rm -rf "$new"' EXIT
  mkdir -p "$new/bin" "$new/include" "$new/lib64" "$new/nvvm/libdevice" "$new/targets"
  ln -s .. "$new/targets/$(uname -m)-linux"
  ln -s lib64 "$new/lib"
  ln -s . "$new/lib64/stubs"
  echo "CUDA Version 12.8.99" >"$new/version.txt"
  lay_out_programs
  lay_out_headers
  builtins=$($clang --rtlib=compiler-rt -print-libgcc-file-name)
  awk -f "$here/nvcc-flags.awk" -- "$here/nvcc-flags.txt" libraries |
    while read -r cuda hip; do lay_out_library "$cuda" "$hip"; done

  # Clang's OpenMP runtime runs GCC's code too, and a program must have only one.
  openmp=$($clang -print-file-name=libomp.so)
  [ -e "$openmp" ] || openmp=$($clang -print-resource-dir)/../../libomp.so
  run_path=$rocm/lib
  if [ -e "$openmp" ]; then
    ln -s "$openmp" "$new/lib64/libgomp.so"
    run_path=$run_path:$(cd "${openmp%/*}" && pwd -P)
  fi
  echo "$run_path" >"$new/run-path"
  echo "$toolkit/lib64:$rocm/lib" >"$new/library-path"
  # For a Make whose $(shell) does not see exported variables.
  echo "PATH=$(quote "$toolkit/bin"):\$PATH; eval \"shift; \$1\"" >"$new/shell"
  echo "$settings" >"$new/made-by-hipshift"
  # Another job of the same build may have been quicker.
  mv -T "$new" "$toolkit" 2>/dev/null || rm -rf "$new"
}

[ $# != 0 ] || fail "name a command, as in 'sh $0 make'"
[ -d "$rocm/include/hip" ] || fail "there is no ROCm in '$rocm'; set ROCM_PATH"
settings=$({
  echo "$here $rocm $clang $gpus ${HIPFLAGS:-} ${HIPSHIFT_NVCC_HABITS-unset}" "$rocm"/lib/lib[hr][ioc]*.so "$here"/as_hip.[h]
  cat "$here/with-nvcc.sh" "$here/nvcc-flags.txt" "$here/nvcc-probes.h"
} | cksum | cut -d ' ' -f 1)
toolkit=${XDG_CACHE_HOME:-$HOME/.cache}/hipshift/cuda/$settings
[ "$1" != --lay-out ] || toolkit=${2:-$toolkit}
if [ -f "$toolkit/made-by-hipshift" ] && [ "$(cat "$toolkit/made-by-hipshift")" != "$settings" ]; then rm -rf "$toolkit"; fi
[ -f "$toolkit/made-by-hipshift" ] || lay_out
[ -f "$toolkit/made-by-hipshift" ] || fail "'$toolkit' is in the way; remove it"
if [ "$1" = --lay-out ]; then
  echo "$toolkit"
  exit
fi

export HIPSHIFT_CUDA="$toolkit" CUDA_HOME="$toolkit" CUDA_PATH="$toolkit" CUDA_ROOT="$toolkit"
export CUDAToolkit_ROOT="$toolkit" CUDACXX="$toolkit/bin/nvcc" PATH="$toolkit/bin:$PATH"
export C_INCLUDE_PATH="$toolkit/include${C_INCLUDE_PATH:+:$C_INCLUDE_PATH}"
export CPLUS_INCLUDE_PATH="$toolkit/include${CPLUS_INCLUDE_PATH:+:$CPLUS_INCLUDE_PATH}"
LIBRARY_PATH=$(cat "$toolkit/library-path")${LIBRARY_PATH:+:$LIBRARY_PATH}
LD_RUN_PATH=$(cat "$toolkit/run-path")${LD_RUN_PATH:+:$LD_RUN_PATH}
# Clang as the host compiler does not read stdc-predef.h.
CCC_OVERRIDE_OPTIONS="${CCC_OVERRIDE_OPTIONS:-#} ^-D__HIP_PLATFORM_AMD__ ^-Wno-error=unused-value"
export LIBRARY_PATH LD_RUN_PATH CCC_OVERRIDE_OPTIONS
exec "$@"
