package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.Job;
import io.kernelflux.internal.vendor.VendorLapack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Factorizations by cuSOLVER. Its SVD by QR iteration is as accurate as LAPACK's; those by Jacobi's
 * method and by polar decomposition promise less for matrices of low rank.
 */
record Cusolver(LibraryCalls calls) implements VendorLapack {
  /** A workspace, of a few times the longer side's square, is counted in an int. */
  private static final int LONGEST_SIDE = 16_384;

  private static final byte THIN = 'S';
  private static final int CUSOLVER_EIG_MODE_VECTOR = 1;
  private static final int CUBLAS_FILL_MODE_UPPER = 1;

  /** Stands for each array in a question about the workspace. */
  private static final long NULL = 0;

  @Override
  public String name() {
    return calls.library().title;
  }

  @Override
  public int longestSide() {
    return LONGEST_SIDE;
  }

  @Override
  public Supplier<Integer> workspace(Job job, Problem problem) {
    Steps steps = new Steps(job, problem);
    int m = problem.m();
    int n = problem.n();
    int k = Math.min(m, n);
    return switch (problem.routine()) {
      case SVD -> steps.ask("gesvd", m, n);
      case EIGH ->
          steps.ask("syevd", CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_UPPER, n, NULL, n, NULL);
      case QR -> {
        Supplier<Integer> toReflect = steps.ask("geqrf", m, n, NULL, m);
        Supplier<Integer> toFormQ = steps.ask("orgqr", m, k, k, NULL, m, NULL);
        yield () -> Math.max(toReflect.get(), toFormQ.get());
      }
    };
  }

  @Override
  public Supplier<Answer> factorize(Job job, Problem problem, int workspace, double[] matrix) {
    Steps steps = new Steps(job, problem);
    int m = problem.m();
    int n = problem.n();
    int k = Math.min(m, n);
    DeviceBuffer<double[]> work = steps.elements(Math.max(1, workspace));
    DeviceBuffer<double[]> a = steps.elements((long) m * n);
    job.writeWithoutCopy(a, 0, matrix);
    return switch (problem.routine()) {
      case SVD -> {
        DeviceBuffer<double[]> s = job.scratchUninitialized(DOUBLE, k);
        DeviceBuffer<double[]> u = steps.elements((long) m * k);
        DeviceBuffer<double[]> vh = steps.elements((long) k * n);
        DeviceBuffer<double[]> unconverged = job.scratchUninitialized(DOUBLE, k);
        steps.run("gesvd", THIN, THIN, m, n, a, m, s, u, m, vh, k, work, workspace, unconverged);
        yield steps.answer(u, s, vh);
      }
      case EIGH -> {
        DeviceBuffer<double[]> w = job.scratchUninitialized(DOUBLE, n);
        steps.run(
            "syevd", CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_UPPER, n, a, n, w, work, workspace);
        yield steps.answer(a, w, steps.elements(0));
      }
      case QR -> {
        DeviceBuffer<double[]> tau = steps.elements(k);
        DeviceBuffer<double[]> q = steps.elements((long) m * k);
        steps.run("geqrf", m, n, a, m, tau, work, workspace);
        job.copy(a, 0, q, 0, q.length());
        steps.run("orgqr", m, k, k, q, m, tau, work, workspace);
        yield steps.answer(q, steps.elements(0), a);
      }
    };
  }

  /** Adds one problem's steps to a job. Routines go by their real names. */
  private final class Steps {
    private static final Map<String, String> COMPLEX_NAMES =
        Map.of("syevd", "heevd", "orgqr", "ungqr");

    private final Job job;
    private final boolean complex;
    private final List<BooleanSupplier> successes = new ArrayList<>();

    Steps(Job job, Problem problem) {
      this.job = job;
      this.complex = problem.complex();
    }

    DeviceBuffer<double[]> elements(long count) {
      return job.scratchUninitialized(DOUBLE, complex ? 2 * count : count);
    }

    Supplier<Integer> ask(String routine, Object... arguments) {
      int[] elements = {0};
      call(nameOf(routine) + "_bufferSize", arguments, elements);
      return () -> elements[0];
    }

    /** Each routine ends with {@code info}, which is negative for a bad argument. */
    void run(String routine, Object... arguments) {
      DeviceBuffer<int[]> info = job.scratch(INT, 1);
      call(nameOf(routine), arguments, info);
      Supplier<int[]> read = job.read(info, 0, 1);
      successes.add(
          () -> {
            int status = read.get()[0];
            if (status < 0) {
              throw new DeviceException(
                  "%s refused argument %s of %s. %s"
                      .formatted(name(), -status, nameOf(routine), calls.library().advice()));
            }
            return status == 0;
          });
    }

    Supplier<Answer> answer(
        DeviceBuffer<double[]> left, DeviceBuffer<double[]> values, DeviceBuffer<double[]> right) {
      List<Supplier<double[]>> read =
          Stream.of(left, values, right).map(all -> job.read(all, 0, (int) all.length())).toList();
      return () ->
          new Answer(
              successes.stream().allMatch(BooleanSupplier::getAsBoolean),
              read.get(0).get(),
              read.get(1).get(),
              read.get(2).get());
    }

    private void call(String function, Object[] arguments, Object last) {
      Object[] all = Stream.concat(Stream.of(arguments), Stream.of(last)).toArray();
      List<DeviceBuffer<?>> buffers =
          Stream.of(all)
              .filter(DeviceBuffer.class::isInstance)
              .<DeviceBuffer<?>>map(each -> (DeviceBuffer<?>) each)
              .toList();
      job.borrow(List.of(), buffers, lent -> calls.call(lent, function, all));
    }

    private String nameOf(String routine) {
      return complex ? "Z" + COMPLEX_NAMES.getOrDefault(routine, routine) : "D" + routine;
    }
  }
}
