// Local sequence alignment. Each lane owns a query letter, and scores flow up the warp along anti-diagonals.
#include <cstdio>
#include <string>

#include "cuda_runtime.h"
#include "device_launch_parameters.h"

#define CUERR { cudaError_t err; if ((err = cudaGetLastError()) != cudaSuccess) { \
    printf("CUDA error: %s, line %d\n", cudaGetErrorName(err), __LINE__); return 1; } }

static const int QUERY_LENGTH = 32, SUBJECT_LENGTH = 90, SUBJECTS = 10;

struct Scoring { short gapOpen, gapExtend; signed char substitution[4][4]; };

__constant__ Scoring cScoring;
__constant__ char cQuery[QUERY_LENGTH];

__device__ int encode(char base);

__global__ void alignKernel(const char* subjects, int2* hits) {
    const unsigned int FULL = 0xFFFFFFFF;
    const int lane = threadIdx.x & 0x1f;
    const int id = (blockIdx.x * blockDim.x + threadIdx.x) >> 5;
    if (id >= SUBJECTS) return;

    const int letter = encode(cQuery[lane]);
    int H = 0, E = 0, F = 0, diagonal = 0, best = 0, bestColumn = 0;
    for (int step = 0; step < SUBJECT_LENGTH + warpSize - 1; step++) {
        int upH = __shfl_up_sync(FULL, H, 1);
        int upF = __shfl_up_sync(FULL, F, 1);
        if (lane == 0) upH = upF = 0;

        const int column = step - lane;
        if (column >= 0 && column < SUBJECT_LENGTH) {
            const int score = cScoring.substitution[letter][encode(subjects[id * SUBJECT_LENGTH + column])];
#if (__CUDACC_VER_MAJOR__ >= 12)
            E = __viaddmax_s32(E, cScoring.gapExtend, H + cScoring.gapOpen);
            F = __viaddmax_s32(upF, cScoring.gapExtend, upH + cScoring.gapOpen);
            H = __vimax3_s32_relu(diagonal + score, E, F);
#else
            E = max(E + cScoring.gapExtend, H + cScoring.gapOpen);
            F = max(upF + cScoring.gapExtend, upH + cScoring.gapOpen);
            H = max(max(diagonal + score, 0), max(E, F));
#endif
            if (H > best) best = H, bestColumn = column;
        }
        diagonal = upH;
    }

    int top = best;
    for (int i = 16; i > 0; i /= 2) top = max(top, __shfl_xor_sync(FULL, top, i));
    // Of the lanes with the top score, the last reports.
    if (__clz(__ballot_sync(FULL, best == top)) == 31 - lane) hits[id] = make_int2(top, lane << 16 | bestColumn);
}

__device__ int encode(char base) { return base >> 1 & 3; }

int main() {
    const std::string query = "GATTACACCGTTAGGCTAACGTTGCAGTCCAT";
    std::string subjects;
    unsigned x = 88172645;
    for (int i = 0; i < SUBJECTS * SUBJECT_LENGTH; i++) {
        x ^= x << 13, x ^= x >> 17, x ^= x << 5;
        const bool mutate = x % 16 < unsigned(i / SUBJECT_LENGTH + 1);
        subjects += mutate ? "ACGT"[x >> 8 & 3] : query[(i + i / 41) % QUERY_LENGTH];
    }
    Scoring scoring = {-5, -1};
    for (int a = 0; a < 4; a++)
        for (int b = 0; b < 4; b++) scoring.substitution[a][b] = a == b ? 3 : -2;

    char* dSubjects; int2* dHits; int2 hits[SUBJECTS];
    cudaSetDevice(0); CUERR
    cudaMalloc(&dSubjects, subjects.size()); CUERR
    cudaMalloc(&dHits, sizeof(hits)); CUERR
    cudaMemcpy(dSubjects, subjects.data(), subjects.size(), cudaMemcpyHostToDevice); CUERR
    cudaMemcpyToSymbol(cScoring, &scoring, sizeof(scoring)); CUERR
    cudaMemcpyToSymbol(cQuery, query.data(), QUERY_LENGTH); CUERR
    alignKernel<<<(SUBJECTS + 2) / 3, 96>>>(dSubjects, dHits); CUERR
    cudaMemcpy(hits, dHits, sizeof(hits), cudaMemcpyDeviceToHost); CUERR

    for (int i = 0; i < SUBJECTS; i++)
        printf("subject %d: score %d ends at %d,%d\n", i, hits[i].x, hits[i].y >> 16, hits[i].y & 0xffff);
    cudaDeviceReset();
}
