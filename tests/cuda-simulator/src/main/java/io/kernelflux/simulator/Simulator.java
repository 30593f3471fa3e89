package io.kernelflux.simulator;

import com.sun.jna.Library;
import java.util.List;

/** The simulator's controls, which are in {@code controls.cpp}. */
public interface Simulator extends Library {
  /**
   * Builds the simulator if need be, and makes it this JVM's CUDA driver for good. No other may
   * have been loaded. Where it cannot be built, this skips the calling test.
   */
  static Simulator get() {
    return Installer.install();
  }

  void setGpuCount(int count);

  void setArchitecture(int architecture);

  void setDriverVersion(int version);

  void setCooperative(boolean supported);

  /** While busy, a stream's work runs only for a call that waits. */
  void setBusy(boolean busy);

  /** Chooses the order of streams, groups and lanes from now on. */
  void setSeed(long seed);

  /** Lets {@code spared} calls pass, and answers the next {@code count} with this code. */
  void failCalls(int spared, int count, int code);

  /** What the mock of cuSOLVER's routines write to {@code info}. */
  void setSolverInfo(int info);

  /** Begins a new log of the driver's calls. */
  void logCalls();

  String callLog();

  default List<String> calls() {
    return callLog().lines().toList();
  }

  /** Counts what kernels do, until a restart. Lanes are then no longer shuffled. */
  void startCounting();

  /** A line of headings, and one for each kernel. */
  String counts();

  /** What the program and its kernels have done wrong, a line each. */
  String complaints();

  void forgetComplaints();

  /** How many waits would have put their thread to sleep. */
  int sleepingWaits();

  /** Holds on contexts, and all that was made in one and not released. */
  int liveHandles();

  int unfinishedStreams();

  /** As a new process would find it: no handles, no sticky error, and the default settings. */
  void restart();
}
