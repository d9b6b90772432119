# Counts the letters in a generated text. Try `make run`.

CUDA_PATH ?= /usr/local/cuda

NVCC      := $(CUDA_PATH)/bin/nvcc
NVCCFLAGS := -O2 -std=c++17 -arch=sm_80 -lineinfo -Xcompiler -Wall
CXXFLAGS  := -O2 -std=c++17 -Wall -I$(CUDA_PATH)/include
LDLIBS    := -L$(CUDA_PATH)/lib64 -lcudart

histogram: main.o histogram.o
	$(CXX) $(LDFLAGS) -o $@ $^ $(LDLIBS)

%.o: %.cu histogram.h
	$(NVCC) $(NVCCFLAGS) -c -o $@ $<

%.o: %.cpp histogram.h
	$(CXX) $(CXXFLAGS) -c -o $@ $<

.PHONY: run clean

run: histogram
	./histogram

clean:
	$(RM) histogram *.o
