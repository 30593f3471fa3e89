// "echelonize N": the reduced echelon form of N by 2N random bits, by the faster of M4RI's two
// methods. M4RI is under the GPL, so this is a program of its own that only the suite builds.
#include <m4ri/m4ri.h>

#include "worker.h"

static mzd_t *input, *work;

static double time_method(int pluq) {
  mzd_copy(work, input);
  double start = now_ms();
  if (pluq) {
    mzd_echelonize_pluq(work, 1);
  } else {
    mzd_echelonize_m4ri(work, 1, 0);
  }
  return now_ms() - start;
}

static double call(const char *name, int size) {
  (void)name;
  if (!input || input->nrows != size) {
    if (input) {
      mzd_free(input);
      mzd_free(work);
    }
    input = mzd_init(size, 2 * size);
    work = mzd_init(size, 2 * size);
    mzd_randomize(input);
  }
  double russians = time_method(0), pluq = time_method(1);
  return russians < pluq ? russians : pluq;
}
