package io.kernelflux.conformance;

import io.kernelflux.DeviceUnavailableException;
import java.util.Arrays;
import org.opentest4j.TestAbortedException;

/** What a machine may lack, unless {@code KERNELFLUX_REQUIRE} lists it. */
enum Requirement {
  OPENCL,
  CUDA,
  INTEL,
  OCLGRIND;

  private static final String VARIABLE = "KERNELFLUX_REQUIRE";

  void skipOrFail(DeviceUnavailableException absence) {
    String[] required = System.getenv().getOrDefault(VARIABLE, "").split(",", -1);
    if (Arrays.stream(required).map(String::strip).anyMatch(name()::equalsIgnoreCase)) {
      throw new AssertionError(VARIABLE + " lists " + this + ". " + absence.getMessage(), absence);
    }
    throw new TestAbortedException(absence.getMessage());
  }
}
