package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_CUBIN;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_LIBRARY;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;

import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import io.kernelflux.DeviceException;
import java.io.File;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins a kernel that launches others with the device runtime. It calls the driver through JNA,
 * since the driver keeps the address of the log, and JCuda's options last for only one call.
 */
final class Linker {
  private static final int LOG_BYTES = 16 << 10;

  /** The linker's part of cuda.h. No input has options of its own. */
  interface Calls extends Library {
    int cuLinkCreate_v2(int options, Pointer keys, Pointer values, PointerByReference state);

    int cuLinkAddData_v2(
        Pointer state,
        int type,
        byte[] data,
        long bytes,
        String name,
        int options,
        @Nullable Pointer keys,
        @Nullable Pointer values);

    int cuLinkAddFile_v2(
        Pointer state,
        int type,
        String path,
        int options,
        @Nullable Pointer keys,
        @Nullable Pointer values);

    int cuLinkComplete(Pointer state, PointerByReference image, LongByReference bytes);

    int cuLinkDestroy(Pointer state);
  }

  private final Calls driver = Native.load(Installation.DRIVER_LIBRARY, Calls.class);
  private final PointerByReference state = new PointerByReference();
  private final Memory log;

  private Linker(Memory log) {
    this.log = log;
  }

  /** Blocking. A failure has the linker's log in its message. */
  static byte[] link(byte[] cubin, File deviceRuntime) {
    try (Memory log = new Memory(LOG_BYTES);
        Memory keys = new Memory(2L * Integer.BYTES);
        Memory values = new Memory(2L * Long.BYTES)) {
      log.clear();
      keys.write(0, new int[] {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES}, 0, 2);
      values.write(0, new long[] {Pointer.nativeValue(log), LOG_BYTES - 1}, 0, 2);
      Linker linker = new Linker(log);
      check("cuLinkCreate", () -> linker.driver.cuLinkCreate_v2(2, keys, values, linker.state));
      return CudaErrors.makeThenDiscard(
          () -> linker.join(cubin, deviceRuntime.getPath()), linker::destroy, image -> {});
    }
  }

  private byte[] join(byte[] cubin, String runtime) {
    Pointer link = state.getValue();
    step(
        "cuLinkAddData",
        () ->
            driver.cuLinkAddData_v2(
                link, CU_JIT_INPUT_CUBIN, cubin, cubin.length, "kernel", 0, null, null));
    step(
        "cuLinkAddFile",
        () -> driver.cuLinkAddFile_v2(link, CU_JIT_INPUT_LIBRARY, runtime, 0, null, null));
    PointerByReference image = new PointerByReference();
    LongByReference bytes = new LongByReference();
    step("cuLinkComplete", () -> driver.cuLinkComplete(link, image, bytes));
    return image.getValue().getByteArray(0, Math.toIntExact(bytes.getValue()));
  }

  private void step(String name, IntSupplier call) {
    try {
      check(name, call);
    } catch (DeviceException failure) {
      String said = log.getString(0, UTF_8.name()).strip();
      throw said.isEmpty() || failure.getClass() != DeviceException.class
          ? failure
          : new DeviceException(failure.getMessage() + " The linker said:\n" + said);
    }
  }

  private void destroy() {
    check("cuLinkDestroy", () -> driver.cuLinkDestroy(state.getValue()));
  }
}
