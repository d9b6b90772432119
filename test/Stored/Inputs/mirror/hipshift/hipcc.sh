# hipshift: off
# shellcheck shell=sh
# sh hipcc.sh CLANG ARGUMENT...
#
# Runs Clang with the habits of nvcc that Makefiles rely on: .cu files are GPU code, even beside
# objects and host sources; host sources find the runtime's headers; code is optimised; and a
# link adds the runtime and joins relocatable device code. Written by hipshift, which replaces
# this file.

rocm=/opt/rocm links=yes optimise=-O3 relocatable='' language=none previous=''
for word; do
  shift
  case $previous:$word in
  -o:* | -M[FTQ]:* | -include:* | -Xlinker:*) ;;
  -x:*) language=$word ;;
  *:-x?*) language=${word#-x} ;;
  *:--rocm-path=*) rocm=${word#*=} ;;
  *:-[cES] | *:-M | *:-MM | *:-fsyntax-only | *:--version) links='' ;;
  *:-O*) optimise='' ;;
  *:-*) ;;
  *.cu)
    set -- "$@" -x hip "$word" -x "$language"
    previous=$word
    continue
    ;;
  *.o | *.a | *.so | *.so.[0-9]*)
    if grep -qs __CLANG_OFFLOAD_BUNDLE__hip "$word"; then relocatable=-fgpu-rdc; fi
    set -- "$@" -x none "$word" -x "$language"
    previous=$word
    continue
    ;;
  esac
  set -- "$@" "$word"
  previous=$word
done

if [ "$links" ]; then
  set -- "$@" --hip-link ${relocatable:+"$relocatable"} "-L$rocm/lib" -Xlinker "-rpath=$rocm/lib" -lamdhip64
fi
exec "$@" ${optimise:+"$optimise"} -D__HIP_PLATFORM_AMD__ -idirafter "$rocm/include" \
  -Wno-unused-command-line-argument
