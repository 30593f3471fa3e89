// The kernel language in CUDA C++. It includes no header, so NVRTC needs none installed.
#define KERNEL extern "C" __global__ __launch_bounds__(KF_BOUNDS)
// Not static, or each unused function would add a warning to the log of a real error.
#define FUNCTION __device__ __forceinline__
#define boolean bool
#define IN(T) const T* __restrict__
#define OUT(T) T* __restrict__
#define INOUT(T) T*
#define ARRAY(T, name, N) T name[N]

#define GROUP ((int) blockIdx.x)
#define GROUPS ((int) gridDim.x)
#define LANE ((int) threadIdx.x)
#define SHARED(T, name, N) __shared__ __align__(16) T name[N]
#define BARRIER __syncthreads()

#define atomicAdd(x, i, v) atomicAdd(&(x)[i], v)
#define atomicMin(x, i, v) atomicMin(&(x)[i], v)
#define atomicMax(x, i, v) atomicMax(&(x)[i], v)
#define atomicOr(x, i, v) atomicOr(&(x)[i], v)
#define atomicXor(x, i, v) atomicXor(&(x)[i], v)

// For generated code.
#define KF_LANE_LIMIT 1024
#define KF_BODY FUNCTION
#define KF_GLOBAL
#define KF_LOCAL
#define KF_GROUP_MEMORY __shared__
#define KF_ALIGNED __align__(16)
#define KF_LOAD(x, i) (((volatile int*) (x))[i])
#define KF_STORE(x, i, v) (((volatile int*) (x))[i] = (v))
#define KF_FENCE __threadfence()

FUNCTION int popcount(int v) { return __popc(v); }
FUNCTION int popcount(long long v) { return __popcll(v); }
FUNCTION int ctz(int v) { return __clz(__brev(v)); }
FUNCTION int ctz(long long v) { return __clzll(__brevll(v)); }
FUNCTION int ushr(int v, int by) { return (int) ((unsigned) v >> by); }
FUNCTION long long ushr(long long v, int by) { return (long long) ((unsigned long long) v >> by); }

// C++'s own long has 32 bits on Windows. The library writes each literal 1L as ((long) 1).
#define long long long
