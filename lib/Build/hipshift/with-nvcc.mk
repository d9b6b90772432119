# hipshift: off
# Lets a Makefile for CUDA run as it is, and build for AMD. It gets the environment of with-nvcc.sh,
# whose settings apply. $(HIPSHIFT_CUDA) is the folder that stands in for the CUDA Toolkit.

ifndef hipshift_with_nvcc
hipshift_quote = '$(subst ','\'',$1)'
hipshift_settings := ROCM_PATH HIPCXX HIPFLAGS HIPSHIFT_NVCC_HABITS \
  CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS PYTORCH_ROCM_ARCH
hipshift_with_nvcc := env PYTORCH_ROCM_ARCH='$(HIPSHIFT_DEFAULT_ARCHITECTURES)' \
  $(foreach name,$(hipshift_settings),$(if $(filter undefined,$(origin $(name))),,$(name)=$(call hipshift_quote,$($(name))))) \
  sh '$(dir $(lastword $(MAKEFILE_LIST)))with-nvcc.sh'

export HIPSHIFT_CUDA := $(shell $(hipshift_with_nvcc) --lay-out)
ifneq ($(words $(HIPSHIFT_CUDA)),1)
$(error $(if $(HIPSHIFT_CUDA),Make cannot use '$(HIPSHIFT_CUDA)'; set XDG_CACHE_HOME to a folder without blanks,nothing stands in for nvcc))
endif

$(foreach name,CUDA_HOME CUDA_PATH CUDA_ROOT CUDAToolkit_ROOT,$(eval export $(name) := $$(HIPSHIFT_CUDA)))
export CUDACXX := $(HIPSHIFT_CUDA)/bin/nvcc
export PATH := $(HIPSHIFT_CUDA)/bin:$(PATH)
hipshift_prepend = $(eval export $1 := $$2$$(if $$($1),:$$($1)))
$(call hipshift_prepend,C_INCLUDE_PATH,$(HIPSHIFT_CUDA)/include)
$(call hipshift_prepend,CPLUS_INCLUDE_PATH,$(HIPSHIFT_CUDA)/include)
$(call hipshift_prepend,LIBRARY_PATH,$(shell cat $(HIPSHIFT_CUDA)/library-path))
$(call hipshift_prepend,LD_RUN_PATH,$(shell cat $(HIPSHIFT_CUDA)/run-path))
export CCC_OVERRIDE_OPTIONS := $(or $(CCC_OVERRIDE_OPTIONS),$(shell printf '\043')) ^-D__HIP_PLATFORM_AMD__ ^-Wno-error=unused-value

# Before Make 4.4, $(shell which nvcc) does not see the exported PATH.
ifeq ($(filter shell-export,$(.FEATURES)),)
.SHELLFLAGS := $(HIPSHIFT_CUDA)/shell
endif
endif

# Makefiles take the last name in this list for their own.
MAKEFILE_LIST := $(filter-out %hipshift/with-nvcc.mk,$(MAKEFILE_LIST))
