# hipshift: off
# shellcheck shell=sh
# sh host-flags.sh COMMAND...
#
# Runs Clang. It keeps from device code the flags that nvcc gives to the host compiler alone, and
# translates those of nvcc's that only the finished command shows. To give a flag such as
# -ffast-math to device code, put -Xarch_device before it.

command=$(awk -f "${0%/*}/nvcc-flags.awk" -- "${0%/*}/nvcc-flags.txt" filter "$@") || exit
eval "exec $command"
