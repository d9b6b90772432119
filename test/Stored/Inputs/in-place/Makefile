HIPSHIFT_DEFAULT_ARCHITECTURES := gfx90a gfx942 gfx1100
include $(dir $(lastword $(MAKEFILE_LIST)))hipshift/hip.mk

mask: mask.cu
	$(HIPSHIFT_CC) -O2 mask.cu -o mask
