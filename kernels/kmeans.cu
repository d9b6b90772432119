// Lloyd's k-means in the style of older code: implicit runtime header, `register`, a hand-made double atomic.
// Centres are rounded to sixteenths, so distances and sums are exact.
#include <stdio.h>

#define NPOINTS 1000
#define NCLUSTERS 5
#define THREADS 64

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
#else
static __inline__ __device__ double atomicAdd(double *address, double val)
{
	unsigned long long int *bits = (unsigned long long int *)address;
	unsigned long long int old = *bits, assumed;
	do {
		assumed = old;
		old = atomicCAS(bits, assumed, __double_as_longlong(val + __longlong_as_double(assumed)));
	} while (assumed != old);
	return __longlong_as_double(old);
}
#endif

__device__ double2 centres[NCLUSTERS];
__device__ double3 sums[NCLUSTERS];
__device__ int moved;

__device__ double shuffle_down(double x, int delta)
{
	int lo = __shfl_down_sync(0xffffffff, __double2loint(x), delta);
	int hi = __shfl_down_sync(0xffffffff, __double2hiint(x), delta);
	return __hiloint2double(hi, lo);
}

__device__ double warp_total(double x)
{
	for (int delta = warpSize >> 1; delta; delta >>= 1)
		x += shuffle_down(x, delta);
	return x;
}

__global__ void assign(const double2 *points, int *membership)
{
	register int i = blockIdx.x * blockDim.x + threadIdx.x;
	double2 p = points[min(i, NPOINTS - 1)];
	double nearest = 1e300;
	int k, cluster = -1;

	for (k = 0; i < NPOINTS && k < NCLUSTERS; k++) {
		double dx = p.x - centres[k].x, dy = p.y - centres[k].y;
		if (dx * dx + dy * dy < nearest)
			nearest = dx * dx + dy * dy, cluster = k;
	}
	if (__syncthreads_or(i < NPOINTS && membership[i] != cluster) && threadIdx.x == 0)
		atomicOr(&moved, 1);
	if (i < NPOINTS)
		membership[i] = cluster;

	for (k = 0; k < NCLUSTERS; k++) {
		unsigned voters = __ballot_sync(0xffffffff, cluster == k);
		if (!voters)
			continue;
		double x = warp_total(cluster == k ? p.x : 0), y = warp_total(cluster == k ? p.y : 0);
		if ((threadIdx.x & (warpSize - 1)) == 0) {
			atomicAdd(&sums[k].x, x);
			atomicAdd(&sums[k].y, y);
			atomicAdd(&sums[k].z, (double)__popc(voters));
		}
	}
}

__global__ void recentre(int report)
{
	double3 s = sums[threadIdx.x], zero = {0};
	if (s.z > 0)
		centres[threadIdx.x] = make_double2(__double2int_rd(16 * s.x / s.z) / 16.0, __double2int_rd(16 * s.y / s.z) / 16.0);
	sums[threadIdx.x] = zero;
	if (threadIdx.x == report)
		printf("cluster %d has %d points\n", report, (int)s.z);
}

int main(void)
{
	static double2 points[NPOINTS], result[NCLUSTERS];
	double2 *d_points;
	int i, *d_membership, *d_moved, again = 1;

	for (i = 0; i < NPOINTS; i++)
		points[i] = make_double2(i % 4 * 30 + i * i % 41 - 60, i % 3 * 25 + i * 17 % 37 - 40);
	cudaMalloc((void **)&d_points, sizeof points);
	cudaMalloc((void **)&d_membership, NPOINTS * sizeof(int));
	cudaMemcpy(d_points, points, sizeof points, cudaMemcpyHostToDevice);
	cudaMemset(d_membership, -1, NPOINTS * sizeof(int));
	cudaMemcpyToSymbol(centres, points, sizeof result);
	cudaGetSymbolAddress((void **)&d_moved, moved);

	for (i = 0; again && i < 8; i++) {
		cudaMemset(d_moved, 0, sizeof(int));
		assign<<<(NPOINTS + THREADS - 1) / THREADS, THREADS>>>(d_points, d_membership);
		recentre<<<1, NCLUSTERS>>>(i % NCLUSTERS);
		if (cudaDeviceSynchronize() || cudaMemcpyFromSymbol(&again, moved, sizeof again))
			return 1;
	}
	cudaMemcpyFromSymbol(result, centres, sizeof result);
	for (i = 0; i < NCLUSTERS; i++)
		printf("centre %d: %.4f %.4f\n", i, result[i].x, result[i].y);
	return 0;
}
