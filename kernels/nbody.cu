/* All-pairs gravity with shared-memory tiles and a leapfrog step. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <cuda_runtime.h>
#include <vector_types.h>

inline __host__ __device__ float3 make_float3(float4 a) { return make_float3(a.x, a.y, a.z); }
inline __host__ __device__ float3 operator-(float3 a, float3 b) { return make_float3(a.x - b.x, a.y - b.y, a.z - b.z); }
inline __host__ __device__ float3 operator*(float3 a, float s) { return make_float3(a.x * s, a.y * s, a.z * s); }
inline __host__ __device__ void operator+=(float3 &a, float3 b)
{
    a.x += b.x;
    a.y += b.y;
    a.z += b.z;
}
inline __host__ __device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

__constant__ float softeningSquared;

template <class T> struct SharedMemory
{
    __device__ inline operator T *()
    {
        extern __shared__ int __smem[];
        return (T *)__smem;
    }
};

__device__ float3 bodyBodyInteraction(float3 position, float4 other)
{
    float3 r       = make_float3(other) - position;
    float  invDist = rsqrtf(dot(r, r) + softeningSquared);
    return r * (other.w * invDist * invDist * invDist);
}

__global__ void integrateBodies(float4 *newPos, const float4 *oldPos, float3 *velocity, float dt, int numTiles)
{
    float4 *tile     = SharedMemory<float4>();
    int     index    = __mul24(blockIdx.x, blockDim.x) + threadIdx.x;
    float3  position = make_float3(oldPos[index]);
    float3  accel    = {0.0f, 0.0f, 0.0f};

    for (int t = 0; t < numTiles; t++) {
        tile[threadIdx.x] = oldPos[t * blockDim.x + threadIdx.x];
        __syncthreads();
#pragma unroll 4
        for (unsigned int j = 0; j < blockDim.x; j++)
            accel += bodyBodyInteraction(position, tile[j]);
        __syncthreads();
    }

    velocity[index] += accel * dt;
    position += velocity[index] * dt;
    newPos[index] = make_float4(position.x, position.y, position.z, oldPos[index].w);
}

int main(int argc, char **argv)
{
    const int   numBodies = 192, blockSize = 96;
    const float softening = 0.25f;
    float4     *hPos, *dPos[2];
    float3     *dVel;

    cudaHostAlloc((void **)&hPos, numBodies * sizeof(float4), cudaHostAllocPortable);
    for (int i = 0; i < numBodies; i++)
        hPos[i] = make_float4(i * 7 % 23 / 4.0f, i * 5 % 19 / 4.0f, i * 3 % 17 / 4.0f, 0.125f * (1 + i % 4));

    cudaMalloc((void **)&dPos[0], numBodies * sizeof(float4));
    cudaMalloc((void **)&dPos[1], numBodies * sizeof(float4));
    cudaMalloc((void **)&dVel, numBodies * sizeof(float3));
    cudaMemset(dVel, 0, numBodies * sizeof(float3));
    cudaMemcpy(dPos[0], hPos, numBodies * sizeof(float4), cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(softeningSquared, &softening, sizeof(float), 0, cudaMemcpyHostToDevice);

    for (int step = 0; step < 6; step++)
        integrateBodies<< <numBodies / blockSize, blockSize, blockSize * sizeof(float4)>> >(
            dPos[1 - step % 2], dPos[step % 2], dVel, 0.03125f, numBodies / blockSize);

    if (cudaMemcpy(hPos, dPos[0], numBodies * sizeof(float4), cudaMemcpyDeviceToHost) != cudaSuccess)
        exit(EXIT_FAILURE);
    for (int i = 0; i < numBodies; i += 19)
        printf("body %3d at (%.6f, %.6f, %.6f)\n", i, hPos[i].x, hPos[i].y, hPos[i].z);

    cudaFreeHost(hPos);
    exit(EXIT_SUCCESS);
}
