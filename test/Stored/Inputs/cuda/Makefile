mask: mask.cu
	nvcc -O2 mask.cu -o mask
