# hipshift: off
# shellcheck shell=sh disable=SC2154 # nvcc-flags.awk sets the variables.
# sh hipcc.sh CLANG ARGUMENT...
#
# Stands in for nvcc: takes its command line, and Clang's flags too, and runs Clang.
# flags, c_flags, gpus, inputs, libraries, folders and objects are lists of quoted words, for eval.
# Only HIP code gets the gpus. Elsewhere, with -fopenmp, they would turn OpenMP's offloading on.

here=${0%/*} clang=$1
shift
variables=$(awk -f "$here/nvcc-flags.awk" -- "$here/nvcc-flags.txt" driver "$@") || exit
eval "$variables"
flags="-D__HIP_PLATFORM_AMD__ -Wno-unknown-warning-option -Wno-ignored-optimization-argument $flags"
flags="$flags -Wno-unused-command-line-argument -idirafter \"\$rocm/include\""
device_link='-fgpu-rdc --no-offload-new-driver --hip-link'

fail() {
  echo "hipshift: error: $*" >&2
  exit 1
}

run() {
  [ -z "$verbose" ] || echo "#\$ $*" >&2
  [ "$dry" ] || "$@" || exit
}

make_scratch() {
  scratch=$(mktemp -d) || exit
  trap 'rm -rf "$scratch"' EXIT
  trap 'exit 1' HUP INT TERM
}

# Whether a build wrote this source to try the compiler, so that it was never translated.
is_probe() {
  case $1 in */CMakeCUDACompiler*.cu | CMakeCUDACompiler*.cu) return 0 ;; esac
  [ -f "$1" ] && ! grep -q 'hip[/A-Zs]' "$1" || return
  grep -q 'include *[<"]cuda\(_runtime\)\{0,1\}\(_api\)\{0,1\}\.h' "$1" ||
    ! grep '# *include' "$1" | grep -qvE '<(c?std[a-z]*(\.h)?|iostream)>'
}

# compile SOURCE FLAG...
compile() {
  source=$1
  shift
  kind=${language:-.${source##*.}}
  [ ! -f "$source" ] || ! grep -q 'include.*hipshift/as_hip\.h' "$source" || kind=hip
  case $kind in
  c | .c)
    # As under nvcc, since Clang rejects or reads otherwise some of what GCC tolerates.
    eval "run gcc -x c -D__HIP_PLATFORM_AMD__ $c_flags -idirafter \"\$rocm/include\" \"\$@\" \"\$source\""
    return
    ;;
  hip | .cu | .hip)
    eval "set -- -x hip $gpus \${standard:+\"\$standard\"} \"\$@\""
    # -E shows both sides, since ccache takes it for all that the compiler sees.
    case $flags in *" '-M' "* | *" '-MM' "*) set -- --offload-host-only "$@" ;; esac
    if is_probe "$source"; then
      set -- -include "$here/nvcc-probes.h" "$@"
      case $source in *conftest* | *CMake* | *meson-private*) ;; *)
        ! grep -qs __global__ "$source" || echo "hipshift: warning: '$source' is not translated" >&2 ;;
      esac
    fi
    ;;
  *) set -- ${language:+-x "$language"} ${standard:+"$standard"} "$@" ;;
  esac
  eval "run \"\$clang\" $flags \"\$@\" \"\$source\""
}

# compile_each SUFFIX: one output for each input.
compile_each() {
  suffix=$1
  eval "set -- $inputs"
  [ $# = 1 ] || [ -z "$output" ] || fail "-o takes a single source here"
  for input; do
    name=${input##*/}
    name=${output_folder:+$output_folder/}${name%.*}.$suffix
    if [ "$step" != preprocess ]; then
      compile "$input" -c -o "${output:-$name}"
    else
      compile "$input" ${output:+-o "$output"} ${output_folder:+-MT "$name"}
    fi
  done
}

# Compiles the sources among the inputs, and lists all objects.
make_objects() {
  make_scratch
  objects='' number=0
  eval "set -- $inputs"
  for input; do
    number=$((number + 1))
    case ${language:+chosen}:$input in
    *.o | *.obj | *.lo) ;;
    chosen:* | *.cu | *.hip | *.c | *.cc | *.cpp | *.cxx | *.C | *.i | *.ii)
      compile "$input" -c -o "$scratch/$number.o"
      input=$scratch/$number.o
      ;;
    esac
    eval "object$number=\$input"
    objects="$objects \"\$object$number\""
  done
}

# Lists in device_code the objects and archives whose device code is yet to be linked.
find_device_code() {
  device_code='' number=0 listed='' is_linked=''
  eval "set -- $objects $libraries"
  for file; do
    case $file in
    -l*) eval "for folder in $folders; do [ ! -f \"\$folder/lib\${file#-l}.a\" ] || file=\$folder/lib\${file#-l}.a; done" ;;
    esac
    case $listed in *"<$file>"*) continue ;; esac
    case $file in -* | *.so | *.so.*) continue ;; esac
    listed="$listed<$file>" number=$((number + 1))
    ! grep -qsF .hip_gpubin_handle "$file" || is_linked=yes
    # Whoever links with a shared library brings GCC's OpenMP runtime, and not Clang's.
    ! grep -qsF __kmpc_fork_call "$file" || flags="$flags -fopenmp"
    grep -qs __CLANG_OFFLOAD_BUNDLE__hip "$file" || continue
    eval "device$number=\$file"
    device_code="$device_code \"\$device$number\""
  done
}

link_device_code() {
  make_objects
  find_device_code
  if [ -z "$device_code" ]; then
    run "$clang" -x c -c /dev/null -o "$output"
    return
  fi
  # Clang links device code only if an object is among its inputs, so it gets an empty one.
  # It gives the result only as the last member of an archive.
  run "$clang" -x c -c /dev/null -o "$scratch/empty.o"
  eval "run \"\$clang\" $flags $gpus $device_link --emit-static-lib \"\$scratch/empty.o\" $device_code -o \"\$scratch/all.a\""
  [ "$dry" ] || ar p "$scratch/all.a" "$(ar t "$scratch/all.a" | tail -n 1)" >"$output"
}

link_program() {
  make_objects
  find_device_code
  if [ "$device_code" ] && [ -z "$is_linked" ]; then
    flags="$flags $gpus $device_link"
  else
    flags="$flags -fno-gpu-rdc"
  fi
  # With nvcc the order of libraries does not matter. Groups do not nest.
  case $libraries in *-group*) ;; *) libraries="-Wl,--start-group $libraries -Wl,--end-group" ;; esac
  case $flags in *" '-r' "*) ;; *)
    libraries="$libraries \"-L\$rocm/lib\" -Xlinker \"-rpath=\$rocm/lib\${LD_RUN_PATH:+:\$LD_RUN_PATH}\" -lamdhip64 -lrt -lpthread -ldl" ;;
  esac
  # ROCm 7's host code calls conversions that an older libgcc lacks.
  builtins=$("$clang" --rtlib=compiler-rt -print-libgcc-file-name)
  [ ! -f "$builtins" ] || libraries="$libraries -lgcc \"\$builtins\""
  eval "run \"\$clang\" $flags $objects $libraries -o \"\$output\""
  [ -z "$runs" ] || run_program "$output"
}

run_program() {
  # Meson puts the name in quotes, for the shell that nvcc would run it with.
  program=${1#\"} && program=${program%\"}
  case $program in /*) ;; *) program=./$program ;; esac
  eval "run \"\$program\" $run_arguments"
}

# CMake reads the toolkit's folders, the default architecture and the host's linker from this.
describe_toolkit() {
  cat >&2 <<END
#\$ TOP=$HIPSHIFT_CUDA
#\$ PATH=$PATH
#\$ INCLUDES="-I$HIPSHIFT_CUDA/include"
#\$ LIBRARIES="-L$HIPSHIFT_CUDA/lib64"
#\$ cicc -arch compute_90
#\$ "$HIPSHIFT_CUDA/bin/host-link" "-L$HIPSHIFT_CUDA/lib64" -lcudadevrt -lcudart_static
END
}

# A compiler of MPI's in the host compiler's place brings MPI's folders and libraries.
case ${host_compiler##*/} in
mpi*) for word in $("$host_compiler" -show); do
  case $word in
  *\'*) ;;
  -[ID]* | -pthread) flags="$flags '$word'" c_flags="$c_flags '$word'" ;;
  -[Ll]* | -Wl,*) libraries="$libraries '$word'" ;;
  esac
done ;;
esac

[ -z "$verbose" ] || [ -z "${HIPSHIFT_CUDA:-}" ] || describe_toolkit
case $step:$inputs$libraries in
version:*)
  # The release is the one that the sources get from version.h. Builds look for these words.
  echo "nvcc: NVIDIA (R) Cuda compiler driver, stood in for by hipshift"
  echo "This runs $clang, and builds for AMD GPUs."
  echo "It is not NVIDIA's program."
  echo "Cuda compilation tools, release 12.8, V12.8.99"
  echo "Build cuda_12.8.r12.8/hipshift"
  ;;
help:*) sed -n '/^--/s/ *|.*//; /^--/p' "$here/nvcc-flags.txt" | uniq && printf "'%s'\n" compute_90 sm_90 ;;
list-gpu-code:*) printf 'sm_%s\n' 50 52 53 60 61 62 70 72 75 80 86 87 89 90 ;;
list-gpu-arch:*) printf 'compute_%s\n' 50 52 53 60 61 62 70 72 75 80 86 87 89 90 ;;
clean-targets:*) run rm -f -- ${output:+"$output"} ;;
*:) fail "no input files" ;;
ptx:* | cubin:* | fatbin:*) compile_each "$step" ;;
compile:* | preprocess:*) compile_each o ;;
device-link:*) output=${output:-a_dlink.o} && link_device_code ;;
run:*) eval "run_program $inputs" ;;
lib:*)
  make_objects
  run rm -f -- "${output:=a.a}"
  eval "run ar qcs \"\$output\" $objects"
  ;;
link:*) output=${output:-a.out} && link_program ;;
esac
