# hipshift: off
# The AMD toolchain for a translated Makefile.
#
#   ROCM_PATH    where ROCm is installed
#   HIPCXX       the Clang that compiles HIP
#   HIPFLAGS     more flags for it
#   GPU_TARGETS  the GPUs to build for

ifndef HIPSHIFT_CC
hipshift_folder := $(abspath $(dir $(lastword $(MAKEFILE_LIST))))
hipshift_comma := ,

ROCM_PATH ?= $(firstword $(wildcard /opt/rocm) /usr)
HIPCXX ?= $(firstword $(wildcard $(ROCM_PATH)/llvm/bin/clang++) clang++)

hipshift_list = $(or $(CMAKE_HIP_ARCHITECTURES),$(GPU_TARGETS),$(AMDGPU_TARGETS),$(PYTORCH_ROCM_ARCH),$(HIPSHIFT_DEFAULT_ARCHITECTURES))
hipshift_architectures = $(subst $(hipshift_comma), ,$(subst ;, ,$(hipshift_list)))

# If set, this replaces the flags under [habits] in nvcc-flags.txt.
ifneq ($(origin HIPSHIFT_NVCC_HABITS),undefined)
export HIPSHIFT_NVCC_HABITS
endif

# Takes the place of nvcc.
HIPSHIFT_CC = sh '$(hipshift_folder)/hipcc.sh' $(HIPCXX) --rocm-path='$(ROCM_PATH)' \
  $(addprefix --offload-arch=,$(hipshift_architectures)) $(HIPFLAGS)

# What a host compiler needs for HIP's headers. Make's built-in rules get it too.
HIPSHIFT_HOST_FLAGS = -D__HIP_PLATFORM_AMD__ -I'$(ROCM_PATH)/include' \
  -Wno-error=unused-result -Wno-error=unused-value
COMPILE.c += $(HIPSHIFT_HOST_FLAGS)
COMPILE.cc += $(HIPSHIFT_HOST_FLAGS)
export LIBRARY_PATH := $(ROCM_PATH)/lib$(if $(LIBRARY_PATH),:$(LIBRARY_PATH))
endif

# Makefiles take the last name in this list for their own.
MAKEFILE_LIST := $(filter-out %hipshift/hip.mk,$(MAKEFILE_LIST))
