package io.kernelflux.conformance;

import java.util.HashSet;
import java.util.Set;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Prints each failure, each reason to skip once, and a line of counts for each device. */
final class Report implements TestExecutionListener {
  private final Set<String> reasonsGiven = new HashSet<>();
  private int passed;
  private int failed;
  private int skipped;
  private boolean anyPassed;
  private boolean anyFailed;

  boolean isSuccess() {
    return anyPassed && !anyFailed;
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    switch (result.getStatus()) {
      case SUCCESSFUL -> passed += test.isTest() ? 1 : 0;
      case ABORTED -> skip(result.getThrowable().map(Throwable::getMessage).orElse(""));
      case FAILED -> fail(test, result);
    }
    if (test.getSource().orElse(null) instanceof ClassSource) {
      System.out.printf(
          "%s: %d passed, %d failed, %d skipped%n", test.getDisplayName(), passed, failed, skipped);
      anyPassed |= passed > 0;
      passed = 0;
      failed = 0;
      skipped = 0;
    }
  }

  private void skip(String reason) {
    skipped++;
    if (reasonsGiven.add(reason)) {
      System.out.println("Skipping: " + reason);
    }
  }

  private void fail(TestIdentifier test, TestExecutionResult result) {
    failed++;
    anyFailed = true;
    System.out.println("FAILED " + test.getLegacyReportingName());
    result.getThrowable().ifPresent(failure -> failure.printStackTrace(System.out));
  }
}
