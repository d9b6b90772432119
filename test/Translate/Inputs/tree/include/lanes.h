#pragma once
constexpr unsigned kAllLanes = 0xffffffffu;
cudaError_t launchSum(const float *in, float *out, int n);
