// Mocks of the functions of cuBLAS and cuSOLVER that the back end calls. They refuse what NVIDIA's
// manuals rule out, spoil what those leave undefined, and run in their stream's order.
#include <cmath>
#include <cstring>

#include "algebra.h"
#include "driver/calls.h"

namespace {

using Turn = std::shared_ptr<Ticket>;

struct LibraryHandle {
  Handle stream = 0;
};
struct BlasHandle : LibraryHandle {};
struct SolverHandle : LibraryHandle {};

template <class Kind>
void enqueueFor(Handle handle, const char* name, Stream::Transfer work) {
  findStream(find<Kind>(handle)->stream)->enqueue(name, work);
}

// A column-major matrix of T in device memory.
template <class T>
struct OnDevice {
  int rows, columns, pitch;
  DeviceRange range;

  OnDevice(uint64_t address, int rows, int columns, int pitch)
      : rows(rows),
        columns(columns),
        pitch(pitch),
        range(address, sizeof(T) * (size_t(pitch) * (columns - 1) + rows)) {
    require(rows > 0 && columns > 0, INVALID_VALUE, "the mock takes no empty matrix");
    require(pitch >= rows, INVALID_VALUE, "a leading dimension is less than the rows");
    require(address % sizeof(T) == 0, INVALID_VALUE, "a matrix is not aligned to its elements");
  }

  OnDevice(uint64_t address, int length) : OnDevice(address, length, 1, length) {}

  Matrix read(const Turn& turn) const {
    T* from = reinterpret_cast<T*>(range.use(turn, false));
    Matrix matrix{rows, columns};
    for (int j = 0; j < columns; j++) std::copy_n(from + size_t(pitch) * j, rows, &matrix(0, j));
    return matrix;
  }

  void write(const Turn& turn, Matrix matrix) const {
    T* to = reinterpret_cast<T*>(range.use(turn, true));
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < rows; i++) {
        if constexpr (std::is_scalar_v<T>) {
          to[i + size_t(pitch) * j] = matrix(i, j).real();
        } else {
          to[i + size_t(pitch) * j] = T(matrix(i, j));
        }
      }
    }
  }

  void spoil(const Turn& turn) const { memset(range.use(turn, true), 0xff, range.size); }
};

template <class T>
void gemm(Handle handle, int transposeA, int transposeB, int m, int n, int k, const T* alpha,
          uint64_t a, int lda, uint64_t b, int ldb, const T* beta, uint64_t c, int ldc) {
  require(transposeA == 0 && transposeB == 0, NOT_SUPPORTED, "the mock does not transpose");
  require(uint64_t(alpha) % sizeof(T) == 0 && uint64_t(beta) % sizeof(T) == 0, INVALID_VALUE,
          "a factor is not aligned");
  OnDevice<T> left(a, m, k, lda), right(b, k, n, ldb), target(c, m, n, ldc);
  enqueueFor<BlasHandle>(handle, "gemm", [=, x = Number(*alpha), y = Number(*beta)](auto& turn) {
    Matrix first = left.read(turn), second = right.read(turn), sums = target.read(turn);
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < m; i++) {
        Number sum = 0;
        for (int l = 0; l < k; l++) sum += first(i, l) * second(l, j);
        sums(i, j) = x * sum + (y == 0.0 ? 0 : y * sums(i, j));
      }
    }
    target.write(turn, sums);
  });
}

// The sizes of workspaces are arbitrary, but differ from routine to routine.
int gesvdSize(int m, int n) {
  require(m >= n, INVALID_VALUE, "gesvd supports only m >= n");
  return m * n + 64;
}
int geqrfSize(int m, int n) { return 40 * n; }
int orgqrSize(int m, int n, int k) {
  require(m >= n && n >= k, INVALID_VALUE, "orgqr needs m >= n >= k");
  return 32 * m;
}
int syevdSize(int job, int triangle, int n) {
  require(job == 1 && triangle == 1, NOT_SUPPORTED, "the mock finds vectors, from the upper half");
  return 2 * n * n + 7;
}

// What the routines of cuSOLVER share: a workspace of so many elements, and an int for the outcome.
template <class T>
void solve(Handle handle, uint64_t work, int given, int needed, uint64_t info,
           Stream::Transfer routine) {
  require(given >= needed, INVALID_VALUE, "the workspace is smaller than bufferSize asked for");
  OnDevice<T> workspace(work, given);
  OnDevice<int> outcome(info, 1);
  enqueueFor<SolverHandle>(handle, "a solver", [=, value = Driver::get().solverInfo](auto& turn) {
    routine(turn);
    workspace.spoil(turn);
    outcome.write(turn, Matrix{1, 1, {double(value)}});
  });
}

template <class T>
void gesvd(Handle handle, signed char jobU, signed char jobVt, int m, int n, uint64_t a, int lda,
           uint64_t s, uint64_t u, int ldu, uint64_t vt, int ldvt, uint64_t work, int lwork,
           uint64_t rwork, uint64_t info) {
  require(jobU == 'S' && jobVt == 'S', NOT_SUPPORTED, "the mock finds only thin factors");
  OnDevice<T> matrix(a, m, n, lda), left(u, m, n, ldu), right(vt, n, n, ldvt);
  OnDevice<double> values(s, n), unconverged(rwork, std::max(1, n - 1));
  solve<T>(handle, work, lwork, gesvdSize(m, n), info, [=](auto& turn) {
    Matrix x = matrix.read(turn), v = orthogonalize(x);
    // With orthogonal columns, R is diagonal, and Q is U but for signs.
    Matrix tau = triangulate(x), sigma{n, 1}, adjoint{n, n};
    for (int i = 0; i < n; i++) {
      sigma(i, 0) = abs(x(i, i));
      for (int j = 0; j < n; j++) adjoint(i, j) = conj(x(i, i).real() < 0 ? -v(j, i) : v(j, i));
    }
    left.write(turn, formQ(x, tau));
    values.write(turn, sigma);
    right.write(turn, adjoint);
    matrix.spoil(turn);
    unconverged.spoil(turn);
  });
}

template <class T>
void geqrf(Handle handle, int m, int n, uint64_t a, int lda, uint64_t tau, uint64_t work, int lwork,
           uint64_t info) {
  OnDevice<T> matrix(a, m, n, lda), factors(tau, std::min(m, n));
  solve<T>(handle, work, lwork, geqrfSize(m, n), info, [=](auto& turn) {
    Matrix x = matrix.read(turn);
    factors.write(turn, triangulate(x));
    matrix.write(turn, x);
  });
}

template <class T>
void orgqr(Handle handle, int m, int n, int k, uint64_t a, int lda, uint64_t tau, uint64_t work,
           int lwork, uint64_t info) {
  OnDevice<T> matrix(a, m, n, lda), factors(tau, k);
  solve<T>(handle, work, lwork, orgqrSize(m, n, k), info, [=](auto& turn) {
    Matrix x = matrix.read(turn), taus = factors.read(turn);
    matrix.write(turn, formQ(x, taus));
  });
}

template <class T>
void syevd(Handle handle, int job, int triangle, int n, uint64_t a, int lda, uint64_t w,
           uint64_t work, int lwork, uint64_t info) {
  OnDevice<T> matrix(a, n, n, lda);
  OnDevice<double> values(w, n);
  solve<T>(handle, work, lwork, syevdSize(job, triangle, n), info, [=](auto& turn) {
    // The matrix (shift - A) is positive, so its singular vectors are A's eigenvectors.
    Matrix upper = matrix.read(turn), x{n, n}, lambda{n, 1};
    double shift = 0;
    for (int j = 0; j < n; j++) {
      for (int i = 0; i <= j; i++) {
        x(i, j) = -upper(i, j);
        x(j, i) = conj(x(i, j));
        shift += 2 * abs(x(i, j));
      }
    }
    for (int i = 0; i < n; i++) x(i, i) += shift;
    matrix.write(turn, orthogonalize(x));
    for (int i = 0; i < n; i++) lambda(i, 0) = shift - std::sqrt(x.dot(i, i).real());
    values.write(turn, lambda);
  });
}

}  // namespace

#define MOCK(name, parameters, body) \
  EXPORT Result name parameters { return call(__func__, Needs::NO_CAPTURE, [&] { body; }); }

#define HANDLES(Kind, create, setStream, destroy)                                               \
  MOCK(create, (Handle * h), *h = keep(std::make_shared<Kind>()))                               \
  MOCK(setStream, (Handle h, Handle stream), findStream(stream); find<Kind>(h)->stream = stream) \
  EXPORT Result destroy(Handle h) {                                                             \
    return release(__func__, Needs::NO_CAPTURE, [&] { forget<Kind>(h); });                      \
  }

HANDLES(BlasHandle, cublasCreate_v2, cublasSetStream_v2, cublasDestroy_v2)
HANDLES(SolverHandle, cusolverDnCreate, cusolverDnSetStream, cusolverDnDestroy)

#define GEMM(L, T)                                                                              \
  MOCK(cublas##L##gemm_v2,                                                                      \
       (Handle h, int opA, int opB, int m, int n, int k, const T* alpha, uint64_t a, int lda,   \
        uint64_t b, int ldb, const T* beta, uint64_t c, int ldc),                               \
       gemm<T>(h, opA, opB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc))

GEMM(S, float)
GEMM(D, double)
GEMM(C, std::complex<float>)
GEMM(Z, Number)

#define SOLVERS(L, T, ORGQR, SYEVD)                                                             \
  MOCK(cusolverDn##L##gesvd_bufferSize, (Handle h, int m, int n, int* lwork),                   \
       find<SolverHandle>(h); *lwork = gesvdSize(m, n))                                         \
  MOCK(cusolverDn##L##geqrf_bufferSize, (Handle h, int m, int n, uint64_t, int, int* lwork),    \
       find<SolverHandle>(h); *lwork = geqrfSize(m, n))                                         \
  MOCK(cusolverDn##L##ORGQR##_bufferSize,                                                       \
       (Handle h, int m, int n, int k, uint64_t, int, uint64_t, int* lwork),                    \
       find<SolverHandle>(h); *lwork = orgqrSize(m, n, k))                                      \
  MOCK(cusolverDn##L##SYEVD##_bufferSize,                                                       \
       (Handle h, int job, int triangle, int n, uint64_t, int, uint64_t, int* lwork),           \
       find<SolverHandle>(h); *lwork = syevdSize(job, triangle, n))                             \
  MOCK(cusolverDn##L##gesvd,                                                                    \
       (Handle h, signed char jobU, signed char jobVt, int m, int n, uint64_t a, int lda,       \
        uint64_t s, uint64_t u, int ldu, uint64_t vt, int ldvt, uint64_t work, int lwork,       \
        uint64_t rwork, uint64_t info),                                                         \
       gesvd<T>(h, jobU, jobVt, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, rwork, info))   \
  MOCK(cusolverDn##L##geqrf,                                                                    \
       (Handle h, int m, int n, uint64_t a, int lda, uint64_t tau, uint64_t work, int lwork,    \
        uint64_t info),                                                                         \
       geqrf<T>(h, m, n, a, lda, tau, work, lwork, info))                                       \
  MOCK(cusolverDn##L##ORGQR,                                                                    \
       (Handle h, int m, int n, int k, uint64_t a, int lda, uint64_t tau, uint64_t work,        \
        int lwork, uint64_t info),                                                              \
       orgqr<T>(h, m, n, k, a, lda, tau, work, lwork, info))                                    \
  MOCK(cusolverDn##L##SYEVD,                                                                    \
       (Handle h, int job, int triangle, int n, uint64_t a, int lda, uint64_t w, uint64_t work, \
        int lwork, uint64_t info),                                                              \
       syevd<T>(h, job, triangle, n, a, lda, w, work, lwork, info))

SOLVERS(D, double, orgqr, syevd)
SOLVERS(Z, Number, ungqr, heevd)
