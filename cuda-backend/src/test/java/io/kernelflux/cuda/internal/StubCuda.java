package io.kernelflux.cuda.internal;

import com.sun.jna.Library;
import com.sun.jna.Native;
import java.util.List;

/** The controls of stub_cuda.c. Usable only in a test that runs {@link OnStubDriver}. */
interface StubCuda extends Library {
  static StubCuda load() {
    return Native.load("libcuda.so.1", StubCuda.class);
  }

  void setGpuCount(int count);

  void setArchitecture(int architecture);

  void setDriverVersion(int version);

  void setCooperative(boolean supported);

  /** While busy, a stream's work finishes only for a call that waits. */
  void setBusy(boolean busy);

  /** How to log launches: i, l, f or d for a scalar, and p for a buffer, shown by its first int. */
  void setSignature(String types);

  /** Lets {@code spared} calls pass, and answers the next {@code count} with this code. */
  void failCalls(int spared, int count, int code);

  void forgetCalls();

  String callLog();

  String launchLog();

  /** Calls with no current context, a released handle, a range out of bounds or the like. */
  String misuseLog();

  /** How many waits would have put their thread to sleep. */
  int sleepingWaits();

  int liveHandles();

  int unfinishedWork();

  default List<String> calls() {
    return callLog().lines().toList();
  }
}
