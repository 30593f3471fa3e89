package io.kernelflux.cuda.internal;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.NativeAccess;
import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jcuda.NativePointerObject;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;

/** Calls the functions of cuBLAS or cuSOLVER, each of which takes a handle and gives a status. */
record LibraryCalls(ToolkitLibrary library, File file) {
  private static final int SUCCESS = 0;

  /** Held for good, since JNA unloads a library that is no longer reachable. */
  private static final Map<File, NativeLibrary> LOADED = new ConcurrentHashMap<>();

  /** A handle holds a workspace, so streams that run side by side need one each. */
  private static final Map<CUstream, Map<LibraryCalls, Pointer>> HANDLES =
      new ConcurrentHashMap<>();

  /** JCuda lets only a subclass read a stream's value. */
  private static final class StreamValue extends NativePointerObject {
    StreamValue(CUstream stream) {
      super(stream);
    }

    long get() {
      return getNativePointer();
    }
  }

  /** Blocking. Destroys the stream's handles, before the stream is destroyed. */
  static void release(CUstream stream) {
    Map<LibraryCalls, Pointer> handles = HANDLES.remove(stream);
    if (handles != null) {
      Captures.excludeDuring(
          () -> handles.forEach((calls, handle) -> calls.invoke("Destroy", handle)));
    }
  }

  /**
   * Blocking. Calls a function with the lent stream's handle and then these arguments, of which a
   * borrowed buffer stands for its address.
   */
  void call(NativeAccess lent, String function, Object... arguments) {
    CUstream stream = lent.stream(CUstream.class);
    Map<LibraryCalls, Pointer> handles = HANDLES.computeIfAbsent(stream, first -> new HashMap<>());
    Stream<Object> values =
        Stream.of(arguments)
            .map(each -> each instanceof DeviceBuffer<?> buffer ? address(lent, buffer) : each);
    // Two jobs can borrow one stream at once.
    synchronized (handles) {
      Pointer handle = handles.computeIfAbsent(this, first -> create());
      invoke("SetStream", handle, new StreamValue(stream).get());
      invoke(function, Stream.concat(Stream.of(handle), values).toArray());
    }
  }

  static long address(NativeAccess lent, DeviceBuffer<?> buffer) {
    return new DevicePointer(lent.handle(buffer, CUdeviceptr.class)).address();
  }

  /** Making a handle, like destroying one, may wait for the whole context. */
  private Pointer create() {
    PointerByReference handle = new PointerByReference();
    Captures.excludeDuring(() -> invoke("Create", handle));
    return handle.getValue();
  }

  private void invoke(String function, Object... arguments) {
    String symbol = library.symbol(function);
    int status;
    try {
      status =
          LOADED
              .computeIfAbsent(file, first -> NativeLibrary.getInstance(file.getPath()))
              .getFunction(symbol)
              .invokeInt(arguments);
    } catch (LinkageError e) {
      throw new DeviceException(
          "%s does not load from %s. %s".formatted(library.title, file, library.advice()), e);
    }
    if (status != SUCCESS) {
      throw new DeviceException(
          "%s of %s failed with the status %s. %s"
              .formatted(symbol, file, status, library.advice()));
    }
  }
}
