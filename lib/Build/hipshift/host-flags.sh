# hipshift: off
# shellcheck shell=sh
# sh host-flags.sh COMMAND...
#
# Runs a compiler, and keeps from device code the flags that nvcc gives to the host compiler
# alone. To give one to device code, put -Xarch_device before it.

previous=''
for word; do
  shift
  case $previous in
  -X*) ;;
  *)
    case $word in
    -Ofast) set -- "$@" -O3 -Xarch_host && word=-ffast-math ;;
    -ffp-contract=off) ;; # This is what --fmad=false becomes.
    -ffast-math | -fno-fast-math | -funsafe-math-optimizations | -ffinite-math-only | \
      -fassociative-math | -freciprocal-math | -fno-signed-zeros | -fapprox-func | \
      -fno-honor-nans | -fno-honor-infinities | -frounding-math | -fcx-limited-range | \
      -ffp-contract=* | -ffp-model=* | -fdenormal-fp-math=* | -fstrict-aliasing | \
      -funsigned-char | -fno-signed-char | -fshort-enums | -fpack-struct | -fpack-struct=*)
      set -- "$@" -Xarch_host
      ;;
    esac
    ;;
  esac
  set -- "$@" "$word"
  previous=$word
done
exec "$@"
