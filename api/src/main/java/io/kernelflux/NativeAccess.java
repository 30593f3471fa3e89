package io.kernelflux;

/**
 * The driver's own handles, for a library such as cuBLAS. Valid only during the call given to
 * {@link Job#borrow}.
 *
 * <table>
 *   <caption>Handles</caption>
 *   <tr><th>Device<th>Buffer<th>Stream
 *   <tr><td>CUDA<td>{@code jcuda.driver.CUdeviceptr}<td>{@code jcuda.driver.CUstream}
 *   <tr><td>OpenCL<td>{@code org.jocl.cl_mem}<td>{@code org.jocl.cl_command_queue}
 *   <tr><td>JVM<td>the array, such as {@code float[]}<td>none
 * </table>
 */
public interface NativeAccess {
  /** The handle of a buffer that was borrowed. */
  <H> H handle(DeviceBuffer<?> buffer, Class<H> type);

  /** The stream to enqueue on. The job's later steps and its lease wait for what is put there. */
  <H> H stream(Class<H> type);
}
