# hipshift: off
# shellcheck shell=sh
# sh as-hip.sh NVCC COMPILER ARGUMENT...
#
# Runs the host compiler, or the stand-in for nvcc if a source includes as_hip.h.

nvcc=$1 compiler=$2
shift 2
for word; do
  case $word in
  *.cc | *.cpp | *.cxx | *.C) ! grep -qs 'include.*hipshift/as_hip\.h' "$word" || exec "$nvcc" "$@" ;;
  esac
done
exec "$compiler" "$@"
