package io.kernelflux.benchmarks.suite;

import io.kernelflux.DeviceInfo;

/** The kinds of device that tables have rows for. The first device of each kind is measured. */
public enum Place {
  ONE_THREAD("JVM, one thread"),
  ALL_THREADS("JVM, all threads"),
  OPENCL_CPU("OpenCL, CPU"),
  OPENCL_GPU("OpenCL, GPU"),
  CUDA("CUDA");

  private final String label;

  Place(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** The name of an entry that ran here. */
  public String entry(Object name) {
    return label + ": " + name;
  }

  public boolean isJvm() {
    return this == ONE_THREAD || this == ALL_THREADS;
  }

  public boolean isGpu() {
    return this == OPENCL_GPU || this == CUDA;
  }

  boolean fits(DeviceInfo device) {
    return switch (this) {
      case ONE_THREAD, ALL_THREADS -> device.type() == DeviceInfo.Type.JVM;
      case OPENCL_CPU -> device.type() == DeviceInfo.Type.CPU;
      case OPENCL_GPU -> device.type() == DeviceInfo.Type.GPU && device.id().startsWith("opencl");
      case CUDA -> device.id().startsWith("cuda");
    };
  }
}
