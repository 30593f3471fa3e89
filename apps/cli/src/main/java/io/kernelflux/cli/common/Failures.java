package io.kernelflux.cli.common;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.FileFormatException;
import io.kernelflux.dec.SimulationException;
import io.kernelflux.dec.SolverException;
import io.kernelflux.tensor.ConvergenceException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import picocli.CommandLine.ParameterException;
import reactor.core.Exceptions;

/** Turns a failure into one message and an exit status. Only a bug gets a stack trace. */
public final class Failures {
  private static final int SUCCESS = 0;
  private static final int FAILED_RUN = 1;
  private static final int BAD_INPUT = 2;
  private static final int INTERRUPTED = 130;

  private Failures() {}

  /** The exit status for a question that has been answered. */
  public static int answer(boolean yes) {
    return yes ? SUCCESS : FAILED_RUN;
  }

  public static int report(Throwable thrown, PrintStream err) {
    Throwable failure = Exceptions.unwrap(thrown);
    if (failure instanceof InterruptedException) {
      return INTERRUPTED;
    }
    if (isBadInput(failure)) {
      err.println("kernelflux: " + describe(failure));
      return BAD_INPUT;
    }
    if (isFailedRun(failure)) {
      err.println("kernelflux: " + describe(failure));
    } else {
      err.print("kernelflux: internal error: ");
      failure.printStackTrace(err);
    }
    return FAILED_RUN;
  }

  /** For one of many files, which the message must name. */
  public static int reportOn(Path file, Throwable failure, PrintStream err) {
    String message = describe(failure);
    err.println("kernelflux: " + (message.contains(file.toString()) ? "" : file + ": ") + message);
    return isBadInput(failure) ? BAD_INPUT : FAILED_RUN;
  }

  /** A script's author needs the stack trace, unless the library has put the failure into words. */
  public static int reportOfScript(Throwable thrown, PrintStream err) {
    Throwable failure = Exceptions.unwrap(thrown);
    if (failure instanceof InterruptedException
        || failure instanceof FileFormatException
        || isFailedRun(failure)
        || failure instanceof OutOfMemoryError) {
      return report(failure, err);
    }
    failure.printStackTrace(err);
    return FAILED_RUN;
  }

  private static boolean isFailedRun(Throwable failure) {
    return failure instanceof DeviceException
        || failure instanceof UncheckedIOException
        || failure instanceof SimulationException
        || failure instanceof SolverException
        || failure instanceof ConvergenceException;
  }

  private static boolean isBadInput(Throwable failure) {
    return failure instanceof ParameterException
        || failure instanceof IllegalArgumentException
        || failure instanceof DeviceUnavailableException
        || failure instanceof DeviceMemoryException
        || failure instanceof OutOfMemoryError;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof ParameterException misuse) {
      String command = misuse.getCommandLine().getCommandSpec().qualifiedName();
      return "%s. See '%s --help'.".formatted(misuse.getMessage(), command);
    }
    if (failure instanceof OutOfMemoryError) {
      return "The job does not fit the Java heap of %d MiB. Give it more with JAVA_OPTS=-Xmx<size>."
          .formatted(Runtime.getRuntime().maxMemory() >> 20);
    }
    return String.valueOf(failure.getMessage());
  }
}
