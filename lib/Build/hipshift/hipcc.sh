# hipshift: off
# shellcheck shell=sh
# sh hipcc.sh CLANG ARGUMENT...
#
# Runs Clang with the habits of nvcc that Makefiles rely on: .cu files are GPU code, even beside
# objects and host sources; host sources find the runtime's headers; code is optimised; and a
# link adds the runtime and joins relocatable device code.

rocm=/opt/rocm links=yes optimise=-O3 relocatable='' language=none previous=''
for word; do
  shift
  case $previous:$word in
  -o:* | -M[FTQ]:* | -include:* | -Xlinker:*) ;;
  -Xarch_host:-O*) optimise=${optimise:+-Xarch_device -O3} ;;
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
# shellcheck disable=SC2086 # $optimise is a list of flags.
exec sh "${0%/*}/host-flags.sh" "$@" $optimise -D__HIP_PLATFORM_AMD__ -idirafter "$rocm/include" \
  -Wno-unused-command-line-argument
