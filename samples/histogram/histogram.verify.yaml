version: 1
sources: [main.cpp, histogram.cu]
